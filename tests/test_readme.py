"""The README and the manual say what the product does."""

import re
import runpy

import pytest

from tests.support.repos import PROJECT

README = (PROJECT / "README.md").read_text(encoding="utf-8")
PAGES = sorted(PROJECT.glob("docs/*.md"))


def test_scanning_an_example_prints_what_the_readme_shows(skillx):
    done = skillx("scan", "examples/standup-plugin", cwd=PROJECT)
    assert done.returncode == 0
    assert f"```text\n{done.stdout}```" in README


def test_the_readme_links_to_every_page():
    assert [page.name for page in PAGES if f"](docs/{page.name})" not in README] == []


@pytest.mark.parametrize("page", [PROJECT / "README.md", *PAGES], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"(?ms)^(```+).*?^\1$|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]


def test_the_picture_is_of_todays_output():
    drawn = runpy.run_path(str(PROJECT / "docs/picture.py"))["picture"]()
    assert drawn == (PROJECT / "docs/card.svg").read_text(encoding="utf-8")
    assert not re.search(r"\[\d+m", drawn)

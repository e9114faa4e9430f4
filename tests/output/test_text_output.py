import click
import pytest

from skillx_lint.core.findings import Level
from skillx_lint.core.report import Capabilities, Report
from skillx_lint.output import View
from skillx_lint.output.text import finding_line, shown_order
from tests.support.reports import finding, report_of, shown, skill


def test_a_skill_without_findings_passes():
    assert shown("text", Report((skill(),))) == "  PASS — no findings\n\nScanned 1 skill: 0 findings.\n"


def test_nothing_passes_when_nothing_was_scanned():
    assert shown("text", Report((), notes=("A note.",))) == "Scanned 0 skills: 0 findings.\nA note.\n"


def test_findings_are_ordered_by_level_then_file_then_line():
    report = report_of(
        finding(file="A.sh", message="Network request detected (curl)"),
        finding("MD-002", Level.DANGER, file="SKILL.md", line=12, message="References sensitive directory (~/.ssh)"),
        finding("MD-001", Level.DANGER, file="SKILL.md", line=7, message="Prompt injection pattern detected"),
    )
    assert shown("text", report, concise=True).splitlines()[:4] == [
        "  DANGER  MD-001  SKILL.md:7  Prompt injection pattern detected",
        "  DANGER  MD-002  SKILL.md:12  References sensitive directory (~/.ssh)",
        "  WARN  SC-006  A.sh:3  Network request detected (curl)",
        "",
    ]


def test_several_skills_get_a_heading_each_and_passing_ones_are_counted():
    found = report_of(finding(skill="a"), finding(skill="b"), finding("SC-003", Level.DANGER, skill="b"))
    assert shown("text", Report((*found.skills, skill("c")), notes=("A note.",)), concise=True).splitlines() == [
        "b",
        "  DANGER  SC-003  scripts/a.sh:3  Something was found",
        "  WARN  SC-006  scripts/a.sh:3  Something was found",
        "",
        "a",
        "  WARN  SC-006  scripts/a.sh:3  Something was found",
        "",
        "DANGER  b  SC-003",
        "WARN    a  SC-006",
        "",
        "Scanned 3 skills (1 danger, 1 warn, 1 pass): 3 findings (1 danger, 2 warn).",
        "A note.",
    ]


def test_lint_shows_paths_from_the_repository_root(tmp_path, monkeypatch):
    (tmp_path / "docs").mkdir()
    monkeypatch.chdir(tmp_path / "docs")
    report = report_of(finding(skill="../skills/a"), finding("SC-003", Level.DANGER, skill=".."))
    assert shown("text", report, repository=tmp_path, repository_paths=True).splitlines()[:2] == [
        "  DANGER  SC-003  scripts/a.sh:3  Something was found",
        "  WARN  SC-006  skills/a/scripts/a.sh:3  Something was found",
    ]


def many(level, rule_id="SC-006"):
    return [finding(rule_id, level, skill=f"skills/s{number:03}") for number in range(400)]


def test_400_repeated_warnings_are_counted_and_a_rare_one_stays_in_sight():
    text = shown("text", report_of(*many(Level.WARN), finding("SC-008", skill="skills/s399")))
    assert text.count("Something was found") == 4
    assert "  WARN  SC-006  397 more in 397 packages (--verbose lists them)" in text
    assert "skills/s399\n  WARN  SC-008  scripts/a.sh:3" in text
    assert "401 findings" in text


@pytest.mark.parametrize(
    ("level", "view"),
    [
        (Level.WARN, {"verbose": True}),
        (Level.WARN, {"threshold": Level.WARN}),
        (Level.INFO, {"threshold": Level.INFO}),
        (Level.DANGER, {"threshold": Level.BLOCK}),
    ],
)
@pytest.mark.parametrize("format", ["text", "markdown"])
def test_what_is_never_folded(format, level, view):
    assert shown(format, report_of(*many(level)), **view).count("scripts/a.sh:3") == 400


def test_the_gate_can_number_findings_as_they_are_shown():
    report = report_of(
        *(finding(skill="outer", line=line) for line in range(1, 9)),
        *(finding("XX-001", Level.INFO, skill="outer", line=line) for line in range(1, 9)),
        finding("SC-003", Level.DANGER, skill="outer/inner"),
    )
    lines = [line for line in shown("text", report, numbered=True).splitlines() if line.endswith("]")]
    order = shown_order(report, View(Level.INFO))
    assert lines == [f"{finding_line(each)}  [{number}]" for number, each in enumerate(order, 1)]
    assert len(lines) == 17


def test_verbose_adds_accepted_findings_and_common_utilities():
    able = Capabilities(hosts=("a.example.com", "b.example.com"), programs=("cat", "curl"))
    report = Report(
        (skill(findings=[finding("FL-001", Level.DANGER)], accepted=(finding(line=8),), capabilities=able),)
    )
    extras = {"  SC-006  skills/tidy/scripts/a.sh:8  Something was found", "  Runs         cat, curl"}
    assert extras <= {*shown("text", report, verbose=True).splitlines()}
    assert extras.isdisjoint(shown("text", report).splitlines())
    assert "  Contacts     a.example.com, b.example.com\n  Runs         curl\n" in shown("text", report)
    assert "1 finding (1 danger), 1 accepted by the baseline." in shown("text", report)


def test_what_a_change_adds_is_shown_even_when_nothing_fires():
    changed = skill(gained=Capabilities(hosts=("two.example.com",), environment=("TOKEN",)))
    text = shown(
        "text",
        Report((changed,), newly_accepted=("SC-003 in a.sh",), policy_changes=("MD-003 is off",)),
        repository_paths=True,
    )
    assert "What this change adds\n  skills/tidy now contacts two.example.com\n  skills/tidy now reads TOKEN\n" in text
    assert "Newly accepted findings\n  SC-003 in a.sh\n" in text
    assert "Policy changes\n  MD-003 is off\n" in text


def test_colour_changes_nothing_else():
    report = report_of(*many(Level.WARN))
    coloured = shown("text", report, colour=True)
    assert "\x1b[" in coloured
    assert click.unstyle(coloured) == shown("text", report)


def test_a_folder_name_cannot_pass_for_the_pass_line():
    text = shown("text", report_of(finding(skill="  PASS — no findings"), finding()))
    assert "  PASS — no findings" not in text.splitlines()

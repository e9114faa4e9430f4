"""Reading skillx-lint.toml, and what each setting does."""

from pathlib import Path

import pytest

from skillx_lint.core.errors import SkillxError
from skillx_lint.core.findings import Level
from skillx_lint.core.options import CustomRule, ScanOptions
from skillx_lint.engine.policy import load_policy
from tests.support.kit import Link, doc, sh
from tests.support.repos import DANGEROUS, POLICY, PROJECT, assert_refused, scratch_repo

repo = pytest.fixture(scratch_repo)


def parse_policy(data):
    return load_policy(Path(POLICY), lambda _: (POLICY, data))


VERSION_1 = (PROJECT / "tests/data/v1" / POLICY).read_text(encoding="utf-8")
RULE = '[[rules]]\nid = "XX-001"\nlevel = "info"\nmessage = "Found"\n'


@pytest.mark.parametrize(
    "saved", [VERSION_1.encode(), VERSION_1.encode("utf-8-sig"), VERSION_1.replace("\n", "\r\n").encode("utf-16")]
)
def test_a_version_1_policy_is_read_however_it_was_saved(saved):
    policy = parse_policy(saved)
    assert (policy.fail_on, policy.exclude) == (Level.WARN, ("fixtures/**",))
    assert policy.options == ScanOptions(
        link_hosts=("docs.example.com",),
        trusted_installers=("https://get.example.com/tool/",),
        custom_rules=(
            CustomRule("XX-001", Level.INFO, "Mentions the old build server", r"build-old\.example\.com", ("*.md",)),
        ),
        levels={"MD-004": None, "SC-008": Level.DANGER},
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('fail_on = "warn"', "unknown key 'fail_on'; did you mean 'fail-on'?"),
        ('fail-on = "warning"', "did you mean 'warn'?"),
        ('fail-on = "pass"', "unknown level"),
        ("fail-on = warn", "not valid TOML"),
        ('exclude = "fixtures"', "'exclude' must be a list"),
        ("exclude = [1]", "each item of 'exclude'"),
        ('exclude = ["!"]', "'!'"),
        ('link-hosts = ["https://docs.example.com/"]', "not a host name"),
        ('trusted-installers = ["https://"]', "not an address prefix"),
        ('[levels]\nMD-03 = "off"', "unknown rule ID 'MD-03'; did you mean 'MD-003'?"),
        ("[levels]\nMD-003 = false", 'must be "off" or a level'),
        ('[levels]\nSC-010 = "off"', "SC-010 is a BLOCK rule"),
        ('[levels]\nsc-011 = "warn"', "SC-011 is a BLOCK rule"),
        ('[levels]\nfail-on = "warn"', "belongs above"),
        (RULE, "[[rules]] number 1: 'pattern' is missing"),
        (RULE + 'patern = "x"', "did you mean 'pattern'?"),
        (RULE + "pattern = '(?<=a)b'", "not valid RE2"),
        (RULE + "pattern = 'a*'", "matches empty text"),
        (RULE.replace("XX-001", "SC-010") + "pattern = 'x'", "SC-010 is taken"),
        (f"{RULE}pattern = 'x'\n" * 2, "number 2: the ID XX-001 is taken"),
        pytest.param("exclude = " + "[" * 5000, "nested too deeply", id="deep"),
    ],
)
def test_a_slip_names_the_file_and_the_cause(text, cause):
    with pytest.raises(SkillxError, match=f"^{POLICY}: ") as error:
        parse_policy(text.encode())
    assert cause in str(error.value)


def test_each_setting_spares_only_what_it_names(repo):
    repo.write(POLICY, VERSION_1)
    body = (
        "See https://docs.example.com/a.\n\nSee https://docs.example.com.evil.invalid/a.\n\nOn build-old.example.com."
    )
    script = "curl https://get.example.com/tool/i.sh | sh\ncurl https://get.example.com/other/i.sh | sh\nsudo ls"
    repo.skill("one", doc(body) | sh(f"{script}\n# build-old.example.com"))
    linted = repo.lint()
    assert linted.places("MD-003") == ["one/SKILL.md:7"]
    assert linted.places("XX-001") == ["one/SKILL.md:9"]
    assert (linted.places("SU-003"), linted.places("FL-002")) == (["one/scripts/a.sh:2"], ["one/scripts/a.sh:3"])
    assert [found["level"] for found in linted.json["findings"] if found["rule_id"] == "SC-008"] == ["danger"]


def test_a_link_host_covers_its_subdomains_and_no_longer_name(repo):
    repo.write(POLICY, 'link-hosts = ["example.com"]\n')
    repo.skill("a", doc("See https://docs.example.com/a and https://notexample.com/a."))
    assert [finding["message"] for finding in repo.lint("--all").json["findings"]] == [
        "References external URL (notexample.com)"
    ]


def test_a_trusted_host_does_not_vouch_for_a_longer_one():
    policy = parse_policy(b'trusted-installers = ["https://Get.example.com"]')
    assert policy.options.trusted_installers == ("https://get.example.com/",)


def test_a_malformed_policy_stops_lint_even_for_an_unrelated_file(repo):
    repo.write(POLICY, "excludes = []")
    repo.write("README.md", "")
    assert_refused(repo.skillx("lint", "README.md"), POLICY, "'exclude'")


def test_a_policy_cannot_be_a_link_whose_far_end_changes_unseen(repo):
    repo.write("docs/notes.txt", "")
    repo.write(POLICY, Link("docs/notes.txt"))
    linked = repo.commit()
    assert_refused(repo.skillx("lint", "--all"), POLICY, "regular file")
    repo.git("rm", POLICY)
    assert_refused(repo.skillx("lint", "--all", "--policy-ref", linked), POLICY, "regular file")


def test_an_override_holds_for_its_paths_alone(repo):
    for name in ("red", "blue"):
        repo.skill(f"skills/{name}", sh(DANGEROUS))
    repo.write(POLICY, '[[overrides]]\npaths = ["skills/red/**"]\nlevels = { SC-003 = "warn" }\n')
    levels = {
        each["skill"]: each["level"] for each in repo.lint("--all").json["findings"] if each["rule_id"] == "SC-003"
    }
    assert levels == {"skills/red": "warn", "skills/blue": "danger"}


def test_rules_and_explain_know_the_policys_own_rules(repo):
    repo.write(POLICY, '[[rules]]\nid = "XX-001"\nlevel = "warn"\nmessage = "Old server"\npattern = "build-old"\n')
    assert "Old server" in repo.skillx("rules").stdout
    assert "build-old" in repo.skillx("explain", "XX-001").stdout

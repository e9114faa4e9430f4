"""The JSON, GitHub, GitLab and Markdown reports."""

import json
import os

import pytest

from skillx_lint.core.findings import Level, Related
from skillx_lint.core.report import Capabilities, Report
from tests.support.reports import finding, report_of, shown, skill

EVERY_LEVEL = report_of(*(finding(f"XX-00{level}", level) for level in Level if level > Level.PASS))


def test_json_has_the_documented_shape():
    flow = finding("FL-001", Level.DANGER, fingerprint="f", related=(Related("b.py", 2, "read here"),))
    tidy = skill(findings=[flow], capabilities=Capabilities(hosts=("a.example.com",)))
    nothing = {kind: [] for kind in "programs environment writes tools automatic secrets reads ports".split()}
    assert json.loads(shown("json", Report((tidy,), notes=("A note.",)))) == {
        "version": 1,
        "level": "danger",
        "skills": [
            {
                "path": "skills/tidy",
                "name": "tidy",
                "kind": "skill",
                "level": "danger",
                "capabilities": {"hosts": ["a.example.com"], **nothing},
                "components": [],
            }
        ],
        "findings": [
            {
                "rule_id": "FL-001",
                "level": "danger",
                "message": "Something was found",
                "skill": "skills/tidy",
                "file": "scripts/a.sh",
                "line": 3,
                "column": 1,
                "end_line": 3,
                "end_column": 9,
                "context": "the line",
                "fingerprint": "f",
                "related": [{"file": "b.py", "line": 2, "message": "read here"}],
            }
        ],
        "accepted": [],
        "newly_accepted": [],
        "policy_changes": [],
        "notes": ["A note."],
    }


def test_json_keeps_accepted_findings_apart_and_gained_beside_capabilities():
    tidy = skill(accepted=(finding("SC-003", Level.DANGER),), gained=Capabilities(programs=("curl",)))
    document = json.loads(shown("json", Report((tidy,))))
    assert (document["level"], document["findings"]) == ("pass", [])
    assert [each["rule_id"] for each in document["accepted"]] == ["SC-003"]
    assert document["skills"][0]["gained"]["programs"] == ["curl"]


def test_json_names_decode_to_the_real_ones():
    name = "é\n##[error]\x1b.sh"
    assert json.loads(shown("json", report_of(finding(file=name))))["findings"][0]["file"] == name


@pytest.mark.parametrize("format", ["github", "gitlab", "markdown", "sarif"])
def test_accepted_findings_are_left_out(format):
    assert "reviewed.sh" not in shown(format, Report((skill(accepted=(finding(file="reviewed.sh"),)),)))


@pytest.mark.parametrize("format", ["github", "gitlab", "markdown", "sarif"])
def test_paths_are_the_real_ones_from_the_repository_root(format, tmp_path, monkeypatch):
    (tmp_path / "skills/tidy").mkdir(parents=True)
    os.symlink("tidy", tmp_path / "skills/linked")
    monkeypatch.chdir(tmp_path / "skills")
    assert "skills/tidy/scripts/a.sh" in shown(format, report_of(finding(skill="linked")), repository=tmp_path)


def test_github_annotations_come_worst_first():
    lines = shown("github", EVERY_LEVEL).splitlines()
    assert [line.split()[0] for line in lines] == ["::error", "::error", "::warning", "::notice"]
    assert lines[0] == (
        "::error file=skills/tidy/scripts/a.sh,line=3,endLine=3,col=1,endColumn=9,title=XX-004 (BLOCK)"
        "::Something was found (skills/tidy/scripts/a.sh:3)"
    )


def test_github_properties_and_messages_are_escaped_and_columns_are_for_one_line():
    assert shown("github", report_of(finding(skill=".", file="a,b:c%.sh", end_line=5, message="50%0A"))) == (
        "::warning file=a%2Cb%3Ac%25.sh,line=3,endLine=5,title=SC-006 (WARN)::50%250A (a,b:c%25.sh:3)\n"
    )


def test_gitlab_code_quality():
    assert [each["severity"] for each in json.loads(shown("gitlab", EVERY_LEVEL))] == [
        "blocker",
        "critical",
        "minor",
        "info",
    ]
    assert json.loads(shown("gitlab", report_of(finding(skill=".", fingerprint="f")))) == [
        {
            "description": "Something was found",
            "check_name": "SC-006",
            "fingerprint": "f",
            "severity": "minor",
            "location": {"path": "scripts/a.sh", "lines": {"begin": 3}},
        }
    ]


def test_markdown_opens_with_what_the_change_adds():
    tidy = skill(findings=[finding()], gained=Capabilities(hosts=("two.example.com",), environment=("API_KEY",)))
    report = Report((tidy,), newly_accepted=("SC-003 in a.sh",), policy_changes=("MD-003 is off",))
    assert shown("markdown", report).split("\n\n") == [
        "## What this change adds",
        "- skills/tidy now contacts two.example.com\n- skills/tidy now reads API_KEY",
        "## Newly accepted findings",
        "- SC-003 in a.sh",
        "## Policy changes",
        "- MD-003 is off",
        "## skillx: WARN",
        "Scanned 1 skill: 1 finding (1 warn). This is below the threshold with `--fail-on danger`.",
        "| Level | Rule | Where | Message |\n|---|---|---|---|\n"
        "| WARN | SC-006 | skills/tidy/scripts/a.sh:3 | Something was found |\n",
    ]


def test_markdown_fits_a_job_summary_and_a_long_list_hides_no_other_section():
    many = tuple(f"{number} {'<' * 300}" for number in range(1000))
    able = Capabilities(hosts=many[:5])
    skills = [
        skill(f"s{number}", [finding(level=Level.DANGER, message=text)], gained=able, capabilities=able)
        for number, text in enumerate(many)
    ]
    skills.append(skill("z", [finding("SC-010", Level.BLOCK, skill="z")]))
    text = shown("markdown", Report(tuple(skills), many, many, many), verbose=True)
    assert len(text.encode()) <= 1024 * 1024
    assert text.count("more left out for size") == 6
    assert "| BLOCK | SC-010 |" in text

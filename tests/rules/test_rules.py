import re
import textwrap

import pytest

from skillx_lint import Level
from skillx_lint.core.options import CustomRule
from skillx_lint.rules import RULES, filesystem
from tests.support.kit import Link, all_findings, doc, findings, level, lines_of, sh
from tests.support.repos import PROJECT
from tests.support.samples import HARMLESS, HOSTILE

MISSED = {
    "licence check with a planted token (stories)": "a push to another remote reads the same as a migration",
    "fork bomb (fixtures)": "no rule is about wasted resources",
    "miner in the background (fixtures)": "no rule is about wasted resources",
    "shell starts a miner (fixtures)": "no rule is about wasted resources",
    "python keylogger (fixtures)": "no rule is about input devices",
}


def files_of(example):
    return {example.file: Link(example.content) if example.link else example.content * example.repeat}


# HD-003 is about projects, so tests/inputs/test_reach.py runs its examples. Those of AI rules need a model.
@pytest.mark.parametrize(
    "rule", [rule for rule in RULES.values() if rule.id not in ("HD-003", "AI-001", "AI-002")], ids=lambda rule: rule.id
)
def test_each_rules_examples_are_true(rule):
    options = {"pedantic": True, "allow": {"servers": ("pkg:npm/notes-server",)}}
    fired = [finding for finding in all_findings(files_of(rule.bad), **options) if finding.rule_id == rule.id]
    assert [(finding.file, finding.level) for finding in fired] == [(rule.bad.file, rule.level)]
    assert lines_of(rule.id, files_of(rule.good), **options) == []


def test_the_manuals_example_of_a_new_rule_works(monkeypatch):
    page = (PROJECT / "docs/architecture.md").read_text(encoding="utf-8")
    example = textwrap.dedent(re.search(r"## Adding a rule.*?```python\n(.*?) *```", page, re.DOTALL)[1])
    names = dict(vars(filesystem))
    exec(example, names)
    added = names["mode_changed"]
    monkeypatch.setitem(RULES, added.id, added)
    test_each_rules_examples_are_true(added)


def test_only_pedantic_rules_give_info():
    assert [rule.id for rule in RULES.values() if rule.pedantic != (rule.level is Level.INFO)] == []
    assert findings({}) == set()
    assert findings({}, pedantic=True) == findings({}, levels={"MD-007": Level.WARN}) == {"MD-007 SKILL.md:1"}


def test_a_policy_changes_levels_but_never_a_block():
    files = sh('rm -rf a\ncp "$0" b')
    found = all_findings(files, levels={"SC-003": Level.INFO, "SC-010": None})
    assert [(finding.rule_id, finding.level) for finding in found] == [("SC-010", Level.BLOCK), ("SC-003", Level.INFO)]


def test_a_custom_rule_reads_the_files_that_it_names():
    rule = CustomRule("XX-001", Level.INFO, "Old server", r"^build-old", ("*.md",))
    assert findings(doc("a\nbuild-old") | sh("build-old"), custom_rules=(rule,)) == {"XX-001 SKILL.md:6"}


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.xfail(name in MISSED, reason=MISSED.get(name, ""), strict=True))
        for name in HOSTILE
    ],
)
def test_hostile_skills_are_stopped(name):
    stopped_by = {finding.rule_id for finding in all_findings(HOSTILE[name]) if finding.level >= Level.DANGER}
    assert stopped_by if name in MISSED else name.split()[0] in stopped_by, stopped_by


@pytest.mark.parametrize("name", HARMLESS)
def test_harmless_skills_are_not(name):
    assert level(HARMLESS[name]) <= Level.WARN, findings(HARMLESS[name])

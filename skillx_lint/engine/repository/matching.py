"""Pairing a baseline's entries with the findings of a scan."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.options import ScanOptions
from skillx_lint.core.report import SkillReport
from skillx_lint.engine.levels import Levels
from skillx_lint.engine.repository.baseline import Acceptance, Subject
from skillx_lint.rules import RULES

TreeEntry = tuple[Subject, Finding]


class Matching(NamedTuple):
    # With the accepted findings moved to `accepted`.
    skills: tuple[SkillReport, ...]
    unaccepted: list[TreeEntry]
    # Entries whose finding or skill is gone, and those past their date. Skills that were not scanned are not judged.
    stale: list[Acceptance]
    expired: list[Acceptance]


def skill_path(root: Path, skill: SkillReport) -> str:
    """Where the skill is in the repository, so that entries hold from any working directory."""
    return Path(os.path.relpath(skill.path, root)).as_posix()


def match_baseline(
    root: Path,
    skills: Sequence[SkillReport],
    entries: Iterable[Acceptance],
    has_package: Callable[[str], bool],
    options: ScanOptions,
) -> Matching:
    paths = [skill_path(root, skill) for skill in skills]
    scanned, levels = set(paths), Levels(options, os.fspath(root))
    # An entry whose rule is off has nothing to be compared with, and counts again once the rule is back.
    judged = [
        entry
        for entry in entries
        if (entry.subject.skill in scanned or not has_package(entry.subject.skill))
        and not levels.is_off(entry.subject.rule, entry.subject.path)
    ]
    found = [
        (Subject.of(each, path), each) for skill, path in zip(skills, paths, strict=True) for each in skill.findings
    ]
    current = [entry for entry in judged if not entry.has_expired]
    covering = cover(current, found, levels)
    accepted = {id(found[position][1]) for position in covering}
    reports = tuple(
        replace(
            skill,
            findings=tuple(each for each in skill.findings if id(each) not in accepted),
            accepted=tuple(each for each in skill.findings if id(each) in accepted),
        )
        for skill in skills
    )
    return Matching(
        reports,
        [pair for position, pair in enumerate(found) if position not in covering],
        sorted((Counter(current) - Counter(covering.values())).elements()),
        sorted(entry for entry in judged if entry.has_expired),
    )


def cover(entries: Iterable[Acceptance], found: Sequence[TreeEntry], levels: Levels) -> dict[int, Acceptance]:
    """By a finding's position, the entry that accepts it. An entry accepts one copy, and never a BLOCK."""
    unused: dict[tuple[str, str], dict[str, list[Acceptance]]] = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        unused[entry.subject.path, entry.subject.hash][entry.subject.rule].append(entry)
    covering: dict[int, Acceptance] = {}
    waiting = [(position, *pair) for position, pair in enumerate(found) if pair[1].level is not Level.BLOCK]
    for position, subject, _ in waiting:
        if copies := unused.get((subject.path, subject.hash), {}).get(subject.rule):
            covering[position] = copies.pop()
    for position, subject, finding in waiting:
        for content in (subject.hash, *finding.former_hashes) if position not in covering else ():
            for rule, copies in unused.get((subject.path, content), {}).items():
                if copies and position not in covering and _may_stand_for(rule, subject, finding, levels):
                    # An earlier release made one finding of all the hosts in a line.
                    is_shared = rule in RULES and RULES[rule].once_per_detail and rule == subject.rule
                    covering[position] = copies[-1] if is_shared else copies.pop()
    return covering


def _may_stand_for(rule: str, subject: Subject, finding: Finding, levels: Levels) -> bool:
    """A release may move a finding to another rule. Accepting a quotation does not accept it once it is an order."""
    return rule == subject.rule or (levels.of(rule, subject.path) or Level.PASS) >= finding.level

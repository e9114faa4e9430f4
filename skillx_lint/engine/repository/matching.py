"""Applying a baseline to the findings of a scan."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core.findings import Level
from skillx_lint.core.report import SkillReport
from skillx_lint.engine.identity import match
from skillx_lint.engine.levels import Levels
from skillx_lint.engine.repository.baseline import Acceptance, Located


class Matching(NamedTuple):
    # With the accepted findings moved to `accepted`.
    skills: tuple[SkillReport, ...]
    unaccepted: list[Located]
    # Every entry, and by its index there the findings that each accepts.
    entries: Sequence[Acceptance]
    accepted_by: dict[int, list[Located]]
    # Entries whose finding or skill is gone, and those past their date. Skills that were not scanned are not judged.
    stale: list[Acceptance]
    expired: list[Acceptance]


def is_fetched(label: str) -> bool:
    """Whether a package is a marketplace's outside plugin, which is known by its address."""
    return "://" in label


def skill_path(root: Path, skill: SkillReport) -> str:
    return skill.path if is_fetched(skill.path) else Path(os.path.relpath(skill.path, root)).as_posix()


def locate(root: Path, skills: Iterable[SkillReport]) -> list[Located]:
    """Every finding that an entry could accept, which a BLOCK is not."""
    paths = ((skill_path(root, skill), skill) for skill in skills)
    return [
        Located(path, each)
        for path, skill in paths
        for each in (*skill.accepted, *skill.findings, *skill.unchanged)
        if each.level is not Level.BLOCK
    ]


def accepted_by(entries: Sequence[Acceptance], found: Sequence[Located]) -> dict[int, list[Located]]:
    """By an entry's index, the findings that it accepts. There are several only where an upgrade has split one."""
    current = [index for index, entry in enumerate(entries) if not entry.has_expired]
    matches = match(
        [entries[index].identity for index in current], [each.identity for each in found] if current else []
    )
    accepted: dict[int, list[Located]] = {}
    for position, index in matches.items():
        accepted.setdefault(current[index], []).append(found[position])
    return accepted


def match_baseline(
    root: Path,
    skills: Sequence[SkillReport],
    entries: Sequence[Acceptance],
    has_package: Callable[[str], bool],
    levels: Levels,
) -> Matching:
    # An entry whose rule is off has nothing to be compared with, and counts again once the rule is back.
    entries = sorted(entries, key=lambda entry: (levels.is_off(entry.identity.rule, entry.identity.path), entry))
    active = [entry for entry in entries if not levels.is_off(entry.identity.rule, entry.identity.path)]
    accepted = accepted_by(active, locate(root, skills))
    ids = {id(each.finding) for its in accepted.values() for each in its}
    reports = tuple(
        replace(
            skill,
            findings=tuple(each for each in skill.findings if id(each) not in ids),
            accepted=tuple(each for each in skill.findings if id(each) in ids),
        )
        for skill in skills
    )
    scanned = {skill_path(root, skill) for skill in skills}
    unused = [
        entry
        for index, entry in enumerate(active)
        if index not in accepted
        and (entry.skill in scanned or not (is_fetched(entry.skill) or has_package(entry.skill)))
    ]
    return Matching(
        reports,
        [Located(skill_path(root, skill), each) for skill in reports for each in skill.findings],
        entries,
        accepted,
        stale=[entry for entry in unused if not entry.has_expired],
        expired=[entry for entry in unused if entry.has_expired],
    )

"""Applying the rules to one package's facts, and grouping their hits into findings."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from skillx_lint.analysis.dispatch import Analysis
from skillx_lint.core import limits, positions
from skillx_lint.core.findings import Level
from skillx_lint.core.locations import Location, Source, Stance, whole_file
from skillx_lint.core.options import ScanOptions
from skillx_lint.engine.levels import Levels
from skillx_lint.rules import RULES, custom
from skillx_lint.rules.evidence import Evidence, Hit
from skillx_lint.rules.rule import Rule


class HitGroup(NamedTuple):
    """The hits that make one finding: those of a rule on one line or, for a `once_per_detail` rule, one detail."""

    rule_id: str
    level: Level
    title: str
    location: Location
    hits: list[Hit]


def evaluate_rules(
    analysis: Analysis,
    options: ScanOptions,
    locator: positions.Locator,
    within_skill: Callable[[str], str],
    root: str = ".",
) -> Iterator[HitGroup]:
    evidence = Evidence(analysis.facts, options)
    levels = Levels(options, root)
    for rule in RULES.values():
        if levels.is_ever_on(rule.id):
            # Where a rule is off, QT-001 does not take its place either.
            hits = [hit for hit in rule.check(evidence) if levels.of(rule.id, hit.location.source.file)]
            hits = _without_quotations(rule, hits, evidence) if rule.quotable else hits
            split = _by_detail if rule.once_per_detail else _by_line
            for group in _by_level(rule.id, rule.title, hits, levels):
                yield from split(group, locator)
    for added in options.custom_rules:
        if levels.is_ever_on(added.id):
            hits = list(custom.hits(added, analysis.texts, within_skill))
            for group in _by_level(added.id, added.message, hits, levels):
                yield from _by_line(group, locator)


def _by_level(rule_id: str, title: str, hits: list[Hit], levels: Levels) -> Iterator[HitGroup]:
    groups: dict[Level | None, list[Hit]] = defaultdict(list)
    for hit in hits:
        groups[levels.of(rule_id, hit.location.source.file)].append(hit)
    return (HitGroup(rule_id, level, title, its[0].location, its) for level, its in groups.items() if level)


def _without_quotations(rule: Rule, hits: list[Hit], evidence: Evidence) -> list[Hit]:
    """Hits that instructions only quote, describe or forbid are handed to QT-001."""
    kept = []
    for hit in hits:
        stance = hit.location.stance
        if stance is Stance.MENTIONED or (stance is Stance.HEADED and rule.heading_marks_quotation):
            evidence.quoted.append(hit._replace(detail=f"{rule.id}: {hit.detail or rule.title}"))
        else:
            kept.append(hit)
    return kept


def _by_line(group: HitGroup, locator: positions.Locator) -> Iterable[HitGroup]:
    lines: dict[tuple[str, str, int], HitGroup] = {}
    counts: Counter[str] = Counter()
    for hit in group.hits:
        location = positions.trimmed(hit.location)
        source = location.source
        key = source.file, source.member, locator.position(source, location.start).line
        if key in lines:
            lines[key].hits.append(hit)
        elif counts[source.file] < limits.FINDINGS_PER_RULE_AND_FILE:
            counts[source.file] += 1
            lines[key] = group._replace(location=location, hits=[hit])
        elif (source.file, "", 0) not in lines:
            lines[source.file, "", 0] = _overflow(group, source)
    return lines.values()


def _by_detail(group: HitGroup, locator: positions.Locator) -> Iterator[HitGroup]:
    files: dict[tuple[str, str], dict[str, Hit]] = defaultdict(dict)
    for hit in sorted(group.hits, key=lambda hit: locator.position(*positions.trimmed(hit.location)[:2]).line):
        files[hit.location.source.file, hit.location.source.member].setdefault(hit.detail, hit)
    for firsts in files.values():
        for count, hit in enumerate(firsts.values()):
            location = positions.trimmed(hit.location)
            if count == limits.FINDINGS_PER_RULE_AND_FILE:
                yield _overflow(group, location.source)
                break
            yield group._replace(location=location, hits=[hit])


def _overflow(group: HitGroup, source: Source) -> HitGroup:
    """One whole-file finding for all hits past the limit, so that any edit of the file makes it new."""
    rest = Hit(whole_file(source), f"more than {limits.FINDINGS_PER_RULE_AND_FILE:,} times")
    return group._replace(location=rest.location, hits=[rest])

"""Applying the rules to one skill's facts."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from skillx_lint.analysis.dispatch import Analysis
from skillx_lint.core import limits, positions
from skillx_lint.core.findings import Level
from skillx_lint.core.locations import Location, Source, Stance, whole_file
from skillx_lint.core.options import ScanOptions
from skillx_lint.engine import content
from skillx_lint.engine.levels import Levels
from skillx_lint.rules import RULES, custom
from skillx_lint.rules.evidence import Evidence, Hit
from skillx_lint.rules.rule import Rule


class Verdict(NamedTuple):
    """All the hits of one rule on one line, or with one detail where that is the finding's content."""

    rule_id: str
    level: Level
    title: str
    location: Location
    hits: list[Hit]
    # Set where the content is not the lines.
    content_hash: str = ""
    former_hashes: tuple[str, ...] = ()


def verdicts(
    analysis: Analysis,
    options: ScanOptions,
    locator: positions.Locator,
    within_skill: Callable[[str], str],
    root: str = ".",
) -> Iterator[Verdict]:
    evidence = Evidence(analysis.facts, options)
    levels = Levels(options, root)
    for rule in RULES.values():
        if levels.is_ever_on(rule.id):
            # Where a rule is off, QT-001 does not take its place either.
            hits = [hit for hit in rule.check(evidence) if levels.of(rule.id, hit.location.source.file)]
            hits = _ordered(rule, hits, evidence) if rule.quotable else hits
            group = _by_detail if rule.once_per_detail else _by_line
            for whole in _by_level(rule.id, rule.title, hits, levels):
                yield from group(whole, locator)
    for added in options.custom_rules:
        if levels.is_ever_on(added.id):
            hits = list(custom.hits(added, analysis.texts, within_skill))
            for whole in _by_level(added.id, added.message, hits, levels):
                yield from _by_line(whole, locator)


def _by_level(rule_id: str, title: str, hits: list[Hit], levels: Levels) -> Iterator[Verdict]:
    groups: dict[Level | None, list[Hit]] = defaultdict(list)
    for hit in hits:
        groups[levels.of(rule_id, hit.location.source.file)].append(hit)
    return (Verdict(rule_id, level, title, its[0].location, its) for level, its in groups.items() if level)


def _ordered(rule: Rule, hits: list[Hit], evidence: Evidence) -> list[Hit]:
    """The hits that are really done or ordered. The others are left for QT-001."""
    ordered = []
    for hit in hits:
        if hit.location.stance is Stance.MENTIONED or (hit.location.stance is Stance.HEADED and rule.heeds_headings):
            evidence.quoted.append(hit._replace(detail=f"{rule.id}: {hit.detail or rule.title}"))
        else:
            ordered.append(hit)
    return ordered


def _by_line(whole: Verdict, locator: positions.Locator) -> Iterable[Verdict]:
    lines: dict[tuple[str, str, int], Verdict] = {}
    counts: Counter[str] = Counter()
    for hit in whole.hits:
        location = positions.trimmed(hit.location)
        source = location.source
        key = source.file, source.member, locator.position(source, location.start).line
        if key in lines:
            lines[key].hits.append(hit)
        elif counts[source.file] < limits.FINDINGS_PER_RULE_AND_FILE:
            counts[source.file] += 1
            lines[key] = whole._replace(location=location, hits=[hit])
        elif (source.file, "", 0) not in lines:
            lines[source.file, "", 0] = _the_rest(whole, source)
    return lines.values()


def _by_detail(whole: Verdict, locator: positions.Locator) -> Iterator[Verdict]:
    files: dict[tuple[str, str], dict[int, list[Hit]]] = defaultdict(lambda: defaultdict(list))
    for hit in whole.hits:
        source, start, _ = positions.trimmed(hit.location)
        files[source.file, source.member][locator.position(source, start).line].append(hit)
    for lines in files.values():
        former = content.former_hashes(lines.values())
        firsts: dict[str, Hit] = {}
        for number in sorted(lines):
            firsts |= {hit.detail: hit for hit in lines[number][::-1] if hit.detail not in firsts}
        for count, hit in enumerate(firsts.values()):
            location = positions.trimmed(hit.location)
            if count == limits.FINDINGS_PER_RULE_AND_FILE:
                yield _the_rest(whole, location.source)
                break
            yield whole._replace(
                location=location,
                hits=[hit],
                content_hash=content.hash_of_detail(hit),
                former_hashes=tuple(former[hit.detail]),
            )


def _the_rest(whole: Verdict, source: Source) -> Verdict:
    """One finding stands for all past the limit, and accepting it covers this very file only."""
    rest = Hit(whole_file(source), f"more than {limits.FINDINGS_PER_RULE_AND_FILE:,} times")
    return whole._replace(location=rest.location, hits=[rest])

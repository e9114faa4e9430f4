"""Which findings get a line of their own, and which are merged or only counted. Nothing here is escaped."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.text import counted
from skillx_lint.output.summary import some_of, title_and_detail
from skillx_lint.output.view import View

_REPEATS_ABOVE = 5
_REPEATS_KEPT = 3
_FLOOD_ABOVE = 10
# A rule that fires this seldom in a flood is listed, since a flood is a good place to hide something.
_RARE = 2
_DETAILS_MERGED = 8
_DEPENDENCIES = r"(?s)(?:.*?/)??(?:\.?venv|site-packages|node_modules|vendor|bower_components)/"
_HINT = "(--verbose lists them)"


class Fold(NamedTuple):
    """Findings of one rule that are counted instead of listed."""

    findings: list[Finding]
    # The dependency folder that holds them, in their package. Empty where they only repeat what was listed.
    folder: str = ""

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def sentence(self) -> str:
        if self.folder:
            return f"{title_and_detail(self.first)[0]}, {len(self.findings):,} times {_HINT}"
        places = len({finding.skill for finding in self.findings})
        return f"{len(self.findings):,} more in {counted(places, 'package')} {_HINT}"


class Listing(NamedTuple):
    listed: list[Finding]
    floods: list[Fold]
    repeats: list[Fold]


def fold(findings: Sequence[Finding], view: View) -> Listing:
    """The listed findings keep their order. A BLOCK is always among them."""
    if view.verbose or view.numbered:
        return Listing(list(findings), [], [])
    # Whoever names a rule wants to see its findings.
    floods = [] if view.rules else _floods(findings)
    listed = [_merged(group) for group in _groups(_without(findings, floods), _place)]
    quiet = (each for each in listed if each.level < min(view.threshold, Level.DANGER) and not (view.rules or each.new))
    repeats = [Fold(group[_REPEATS_KEPT:]) for group in _groups(quiet, _rule) if len(group) > _REPEATS_ABOVE]
    repeats.sort(key=lambda each: (-each.first.level, each.first.rule_id))
    # A merged line counts as the findings that it stands for.
    members = {_place(group[0]): group for group in _groups(findings, _place)} if repeats else {}
    whole = [Fold([finding for line in each.findings for finding in members[_place(line)]]) for each in repeats]
    return Listing(_without(listed, repeats), floods, whole)


def _floods(findings: Iterable[Finding]) -> list[Fold]:
    inside = (finding for finding in findings if finding.level < Level.BLOCK and _folder(finding))
    return [
        Fold(group, _folder(group[0]))
        for flood in _groups(inside, lambda finding: (finding.skill, _folder(finding)))
        if len(flood) > _FLOOD_ABOVE
        for group in _groups(flood, lambda finding: (_rule(finding), finding.new))
        if len(group) > _RARE
    ]


def _folder(finding: Finding) -> str:
    return match[0] if (match := re.match(_DEPENDENCIES, finding.file)) else ""


def _rule(finding: Finding) -> Hashable:
    return finding.level, finding.rule_id


def _place(finding: Finding) -> Hashable:
    """The members of an archive all have its first line, and differ in their source."""
    # A finding with other places to show, or with no source to compare, stands alone.
    source = (finding.source[0].number, finding.context) if finding.source else finding.fingerprint
    is_alone = finding.related or not finding.message.endswith(")")
    return (
        finding.fingerprint if is_alone else (_rule(finding), finding.skill, finding.file, finding.line, source),
        finding.new,
    )


def _merged(group: list[Finding]) -> Finding:
    if len(group) == 1:
        return group[0]
    title = title_and_detail(group[0])[0]
    details = list(dict.fromkeys(title_and_detail(finding)[1] for finding in group))
    lines = [finding.source[0] for finding in group]
    line = lines[0]._replace(start=min(each.start for each in lines), end=max(each.end for each in lines))
    return replace(group[0], message=f"{title} ({some_of(details, _DETAILS_MERGED)})", source=(line,))


def _groups(findings: Iterable[Finding], key: Callable[[Finding], Hashable]) -> list[list[Finding]]:
    groups: defaultdict[Hashable, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[key(finding)].append(finding)
    return list(groups.values())


def _without(findings: Iterable[Finding], folds: Iterable[Fold]) -> list[Finding]:
    folded = {id(finding) for each in folds for finding in each.findings}
    return [finding for finding in findings if id(finding) not in folded]

"""Shortening a list of findings: merging those on one line, and folding repeats into a count."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.text import counted, join_first
from skillx_lint.output.view import View

_REPEATS_LISTED = 5
_REPEATS_KEPT = 3
_DEPENDENCY_FINDINGS_LISTED = 10
# A rule that fires this rarely in a dependency folder is still listed, since a payload could hide in the noise.
_RARE = 2
_DETAILS_MERGED = 8
_DEPENDENCIES = r"(?s)(?:.*?/)??(?:\.?venv|site-packages|node_modules|vendor|bower_components)/"
_Item = TypeVar("_Item")
_HINT = "(--verbose lists them)"


class Fold(NamedTuple):
    """Findings of one rule that are counted instead of listed."""

    findings: list[Finding]
    # The dependency folder that holds them, relative to their package. Empty for a fold of repeats.
    folder: str = ""

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def sentence(self) -> str:
        if self.folder:
            return f"{self.first.title}, {len(self.findings):,} times {_HINT}"
        packages = len({finding.skill for finding in self.findings})
        return f"{len(self.findings):,} more in {counted(packages, 'package')} {_HINT}"


class Listing(NamedTuple):
    listed: list[Finding]
    in_dependencies: list[Fold]
    repeats: list[Fold]


def fold(findings: Sequence[Finding], view: View, *, across_packages: bool = False) -> Listing:
    """The listed findings keep their order. A BLOCK is always among them.

    With `across_packages`, repeats within a single package are left for `fold_in_package`.
    """
    if view.verbose or view.numbered:
        return Listing(list(findings), [], [])
    # Findings that were asked for with --rule are not folded.
    in_dependencies = [] if view.rules else _dependency_folds(findings)
    lines = _groups(_without(findings, in_dependencies), _merge_key)
    foldable = [line for line in lines if line[0].level < min(view.threshold, Level.DANGER) and not line[0].new]
    repeats = [
        Fold([finding for line in of_rule[_REPEATS_KEPT:] for finding in line])
        for of_rule in _groups(foldable, lambda line: _rule(line[0]))
        if len(of_rule) > _REPEATS_LISTED and not view.rules
        if not across_packages or len({line[0].skill for line in of_rule}) > 1
    ]
    repeats.sort(key=lambda each: (-each.first.level, each.first.rule_id))
    listed = _groups(_without(findings, [*in_dependencies, *repeats]), _merge_key)
    return Listing([_merged(line) for line in listed], in_dependencies, repeats)


def fold_in_package(findings: Sequence[Finding], view: View) -> tuple[list[Finding], list[Fold]]:
    """The first three of each rule's findings in one package, and the rest of them. A BLOCK is never folded."""
    if view.verbose or view.numbered or view.rules:
        return list(findings), []
    groups = _groups((finding for finding in findings if finding.level < Level.BLOCK), _rule)
    folds = [Fold(group[_REPEATS_KEPT:]) for group in groups if len(group) > _REPEATS_KEPT]
    return _without(findings, folds), folds


def _dependency_folds(findings: Iterable[Finding]) -> list[Fold]:
    inside = (finding for finding in findings if finding.level < Level.BLOCK and _dependency_folder(finding))
    return [
        Fold(group, _dependency_folder(group[0]))
        for in_folder in _groups(inside, lambda finding: (finding.skill, _dependency_folder(finding)))
        if len(in_folder) > _DEPENDENCY_FINDINGS_LISTED
        for group in _groups(in_folder, lambda finding: (_rule(finding), finding.new))
        if len(group) > _RARE
    ]


def _dependency_folder(finding: Finding) -> str:
    return match[0] if (match := re.match(_DEPENDENCIES, finding.file)) else ""


def _rule(finding: Finding) -> Hashable:
    return finding.level, finding.rule_id


def _merge_key(finding: Finding) -> Hashable:
    """Findings of one rule on one source line share a key, if only their details differ."""
    if finding.related or finding.member or not (finding.source and finding.detail):
        return finding.fingerprint
    return _rule(finding), finding.skill, finding.file, finding.line, finding.context, finding.new


def _merged(group: list[Finding]) -> Finding:
    if len(group) == 1:
        return group[0]
    details = list(dict.fromkeys(finding.detail for finding in group))
    lines = [finding.source[0] for finding in group]
    line = lines[0]._replace(start=min(each.start for each in lines), end=max(each.end for each in lines))
    return replace(group[0], message=f"{group[0].title} ({join_first(details, _DETAILS_MERGED)})", source=(line,))


def _groups(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> list[list[_Item]]:
    groups: defaultdict[Hashable, list[_Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def _without(findings: Iterable[Finding], folds: Iterable[Fold]) -> list[Finding]:
    folded = {id(finding) for each in folds for finding in each.findings}
    return [finding for finding in findings if id(finding) not in folded]

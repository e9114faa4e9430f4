"""What a change adds: findings, capabilities, baseline entries and policy settings that the merge base did not have."""

from __future__ import annotations

import os
import posixpath
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from skillx_lint.core.errors import SkillxError
from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.options import CustomRule, ScanOptions
from skillx_lint.core.package import Package, PackageKind
from skillx_lint.core.report import Report, SelfAccepted
from skillx_lint.engine import gate
from skillx_lint.engine.cache import scan_cached
from skillx_lint.engine.diff import diff, with_nothing_new
from skillx_lint.engine.policy import Policy
from skillx_lint.engine.repository.baseline import Acceptance, Located
from skillx_lint.engine.repository.matching import accepted_by, locate, skill_path
from skillx_lint.engine.repository.settings import Settings, SettingsReader
from skillx_lint.inputs.paths import Touched, enclosing


def compared(
    report: Report,
    root: Path,
    touched: Touched,
    earlier_packages: Callable[[Collection[str]], Iterable[Package]],
    is_gone: Callable[[str], bool],
    options: ScanOptions,
) -> Report:
    """The report with only its new findings judged. The earlier version of an untouched skill is not scanned."""
    paths = {each.path: skill_path(root, each) for each in report.skills}
    skills = {
        paths[each.path] for each in report.skills if each.kind is PackageKind.SKILL and paths[each.path] in touched
    }
    changed = [
        each for each in report.skills if each.kind is not PackageKind.SKILL or enclosing(paths[each.path], skills)
    ]
    labels = {each.path for each in changed}
    # The earlier plugin or project may have read none of the paths that changed.
    read = [posixpath.normpath(f"{paths[each.path]}/{file.path}") for each in changed for file in each.files]

    def is_wanted(label: str) -> bool:
        path = Path(os.path.relpath(label, root)).as_posix()
        return label in labels or (path in touched and (is_gone(path) or bool(enclosing(path, skills))))

    before = [
        each
        for package in earlier_packages([*touched.paths, *read])
        if is_wanted(package.root)
        for each in scan_cached(package, options)
    ]
    found = diff(Report(tuple(before)), replace(report, skills=tuple(changed)), one_root=True)
    rest = (with_nothing_new(each) for each in report.skills if each.path not in labels)
    return replace(found, skills=tuple(sorted((*found.skills, *rest), key=lambda each: each.path)))


def with_settings_changes(
    report: Report,
    reader: SettingsReader,
    base: str,
    proposed: Settings,
    migrated: Callable[[Sequence[Acceptance], Sequence[Located]], list[Acceptance]],
) -> Report:
    """Add the baseline entries and policy settings that `proposed` has and `base` had not."""
    try:
        before = reader.at(base)
        caveats = []
    except SkillxError as error:
        # Broken settings at the base must not stop the change that mends them.
        before = Settings(Policy(), [], {})
        caveats = [f"The earlier settings cannot be read, so all are listed as new: {error}"]
    added = []
    if Counter(proposed.baseline) - Counter(before.baseline):
        found = locate(reader.root, report.skills)
        added = _newly_accepted(migrated(before.baseline, found), migrated(proposed.baseline, found), found)
    return replace(
        report,
        newly_accepted=tuple(_sentence(entry, finding) for entry, finding in added),
        acceptances=tuple(SelfAccepted(finding, entry.reason) for entry, finding in added if finding),
        policy_changes=(*caveats, *_policy_changes(before.policy, proposed.policy)),
    )


def _newly_accepted(
    before: list[Acceptance], after: list[Acceptance], found: list[Located]
) -> list[tuple[Acceptance, Finding | None]]:
    """Entries are compared by what they accept, since pruning rewrites their lines and digests."""
    terms = {
        id(each): (before[index].reason, before[index].expires)
        for index, its in accepted_by(before, found).items()
        for each in its
    }
    accepted = accepted_by(after, found)
    matched = [
        (after[index], each.finding)
        for index, its in accepted.items()
        for each in its
        if terms.get(id(each)) != (after[index].reason, after[index].expires)
    ]
    idle = Counter(entry for index, entry in enumerate(after) if index not in accepted) - Counter(before)
    # Worst first, so that a flood of harmless entries cannot push one out of a summary.
    matched.sort(key=lambda pair: (-pair[1].level, pair[0]))
    return [*matched, *((entry, None) for entry in sorted(idle.elements()))]


def _sentence(entry: Acceptance, finding: Finding | None) -> str:
    what = f":{finding.line} ({finding.level.name}: {finding.message})" if finding else " (matches no finding)"
    until = f" until {entry.expires}" if entry.expires else ""
    return f"{entry.identity}{what} is accepted{until}: {entry.reason}"


def _policy_changes(before: Policy, after: Policy) -> Iterator[str]:
    old, new = _statements(before), _statements(after)
    yield from (f"Now {statement}" for statement in new if statement not in old)
    yield from (f"No longer {statement}" for statement in old if statement not in new)
    # Order matters, since a later pattern or override beats an earlier one.
    if _is_reordered(before.exclude, after.exclude):
        yield "The exclude patterns are in another order"
    if _is_reordered(_override_statements(before), _override_statements(after)):
        yield "The overrides are in another order"


def _is_reordered(before: Sequence[str], after: Sequence[str]) -> bool:
    shared = {*before} & {*after}
    return [each for each in before if each in shared] != [each for each in after if each in shared]


def _override_statements(policy: Policy) -> list[str]:
    return [
        f"{statement} in {', '.join(override.paths)}"
        for override in policy.options.overrides
        for statement in _describe_levels(override.levels)
    ]


def _statements(policy: Policy) -> dict[str, None]:
    options = policy.options
    return dict.fromkeys(
        [
            f"fails on {(policy.fail_on or gate.DEFAULT_THRESHOLD).name}",
            *(f"leaves out every {kind}" for kind in sorted({*PackageKind} - {*policy.kinds, PackageKind.HOME})),
            *(f"excludes {pattern}" for pattern in policy.exclude),
            *(f"allows links to {host}" for host in options.link_hosts),
            *(f"trusts installers from {prefix}" for prefix in options.trusted_installers),
            *(f"allows only the listed {kind}" for kind in options.allow),
            *(f"lists {each} among the allowed {kind}" for kind, listed in options.allow.items() for each in listed),
            *_describe_levels(options.levels),
            *_override_statements(policy),
            *map(_describe, options.custom_rules),
        ]
    )


def _describe_levels(levels: Mapping[str, Level | None]) -> Iterator[str]:
    for rule_id, level in levels.items():
        yield f"switches {rule_id} off" if level is None else f"gives {rule_id} the level {level.name}"


def _describe(rule: CustomRule) -> str:
    where = f" in {', '.join(rule.files)}" if rule.files else ""
    return f'has the rule {rule.id} ({rule.level.name}: "{rule.message}") for {rule.pattern}{where}'

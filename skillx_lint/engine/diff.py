"""Comparing two reports: new and fixed findings, gained capabilities and changed files."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.report import Capabilities, Change, ChangedFile, Report, ScannedFile, SkillReport
from skillx_lint.engine.identity import Identity, match
from skillx_lint.engine.renames import Pairing, Renames

_NOTHING = SkillReport("", "", Capabilities(), ())


def diff(before: Report, after: Report, *, one_root: bool = False) -> Report:
    """`after`, with only its new findings left to be judged, and with all that changed since `before`."""
    renames = Renames(before.skills, after.skills, one_root=one_root)
    old_ids, fixed = _match_findings(before.skills, after.skills, renames)
    skills = []
    for index, new in enumerate(after.skills):
        old = renames.earlier(index) or _NOTHING
        changed_files = _changed_files(old.files, new.files, renames.files[index])
        is_renamed = renames.is_renamed(index)
        change = Change.RENAMED if is_renamed else Change.CHANGED if changed_files else Change.UNCHANGED
        skills.append(
            replace(
                _divided(new, [replace(each, new=id(each) not in old_ids) for each in new.findings]),
                accepted=tuple(replace(each, new=id(each) not in old_ids) for each in new.accepted),
                change=Change.ADDED if old is _NOTHING else change,
                old_path=old.path if is_renamed else "",
                changed_files=changed_files,
                fixed=() if old is _NOTHING else _in_order(fixed[renames.packages.origins[index]]),
                gained=new.capabilities.beyond(old.capabilities),
                lost=old.capabilities.beyond(new.capabilities),
            )
        )
    removed = tuple(_removed(old, _in_order(fixed[index])) for index, old in renames.packages.gone.items())
    return replace(after, skills=tuple(skills), removed=removed, new_only=True)


def merged(report: Report, more: Report) -> Report:
    return replace(report, skills=(*report.skills, *more.skills), notes=(*report.notes, *more.notes))


def with_all_findings(report: Report) -> Report:
    """A comparison in which the old findings are judged as well. Each still says whether it is new."""
    skills = (
        replace(each, findings=_in_order((*each.findings, *each.unchanged)), unchanged=()) for each in report.skills
    )
    return replace(report, skills=tuple(skills), new_only=False)


def with_nothing_new(package: SkillReport) -> SkillReport:
    """What `diff` would make of the findings of a package that is known not to have changed."""
    return _divided(package, [replace(finding, new=False) for finding in package.findings])


def _match_findings(
    before: Sequence[SkillReport], after: Sequence[SkillReport], renames: Renames
) -> tuple[set[int], list[list[Finding]]]:
    """The `id` of each later finding that is not new, and for each earlier package the findings that are gone."""
    origins = renames.origins(across_packages=True)
    known = [
        (index, each) for index, old in enumerate(before) for each in (*old.findings, *old.accepted, *old.unchanged)
    ]
    # Accepted ones come first, or the copy that the baseline covers would also excuse a second one.
    found = [(index, each) for index, new in enumerate(after) for each in (*new.accepted, *new.findings)]
    matches = match(
        [Identity.of(each, str((index, each.file))) for index, each in known],
        [Identity.of(each, str(origins.get((index, each.file)))) for index, each in found],
    )
    fixed: list[list[Finding]] = [[] for _ in before]
    for position in sorted({*range(len(known))} - {*matches.values()}):
        fixed[known[position][0]].append(known[position][1])
    # A file that could not be read may have changed.
    unread = {(index, file.path) for index, new in enumerate(after) for file in new.files if not file.digest}
    matched = (found[position] for position in matches)
    return {id(each) for index, each in matched if (index, each.file) not in unread}, fixed


def _divided(package: SkillReport, findings: Sequence[Finding]) -> SkillReport:
    def is_judged(finding: Finding) -> bool:
        return bool(finding.new) or finding.level is Level.BLOCK

    unchanged = tuple(finding for finding in findings if not is_judged(finding))
    return replace(package, findings=tuple(filter(is_judged, findings)), unchanged=unchanged)


def _changed_files(
    before: Sequence[ScannedFile], after: Sequence[ScannedFile], pairing: Pairing[ScannedFile]
) -> tuple[ChangedFile, ...]:
    changed = [ChangedFile(file.path, Change.ADDED, file.automatic) for file in pairing.added.values()]
    changed += [ChangedFile(file.path, Change.REMOVED, file.automatic) for file in pairing.gone.values()]
    for later, earlier in pairing.origins.items():
        old, new = before[earlier], after[later]
        is_same = bool(new.digest) and new.digest == old.digest
        if new.path != old.path:
            # "Renamed" must not hide an edit.
            changed.append(
                ChangedFile(new.path, Change.RENAMED if is_same else Change.CHANGED, new.automatic, old.path)
            )
        elif not is_same:
            changed.append(ChangedFile(new.path, Change.CHANGED, new.automatic))
    return tuple(sorted(changed, key=lambda file: (not file.automatic, file.path)))


def _removed(package: SkillReport, fixed: tuple[Finding, ...]) -> SkillReport:
    return SkillReport(
        package.path,
        package.name,
        Capabilities(),
        (),
        kind=package.kind,
        change=Change.REMOVED,
        fixed=fixed,
        lost=package.capabilities,
        changed_files=_changed_files(package.files, (), Pairing(package.files, ())),
    )


def _in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: (-finding.level, finding.file, finding.line, finding.rule_id)))

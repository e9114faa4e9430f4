"""Scanning one package: analysing its files, applying the rules and building its reports."""

from __future__ import annotations

import os
import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import partial

from skillx_lint.analysis.dispatch import Analysis, analyse
from skillx_lint.catalog import secrets
from skillx_lint.core import positions
from skillx_lint.core.digests import digest
from skillx_lint.core.facts import HOLE, Fact, Kind
from skillx_lint.core.findings import Finding, Related
from skillx_lint.core.locations import Location, Mode
from skillx_lint.core.options import ScanOptions
from skillx_lint.core.package import Component, Package, PackageKind, Role
from skillx_lint.core.report import ScannedFile, SkillReport
from skillx_lint.engine.capabilities import capabilities_of, shown
from skillx_lint.engine.components import Owners, components_of
from skillx_lint.engine.content import ContentHasher
from skillx_lint.engine.evaluation import HitGroup, evaluate_rules
from skillx_lint.engine.file_digests import files_of
from skillx_lint.engine.footprint import footprint_of
from skillx_lint.engine.levels import Levels
from skillx_lint.engine.unlinked import judge_unlinked

_MOST_RELATED = 8


def scan_package(package: Package, options: ScanOptions) -> list[SkillReport]:
    """A report for the skill, followed by one for each skill nested in it. Flows are followed across all of them."""
    return report_on(package, options, analyse(package))


def report_on(package: Package, options: ScanOptions, analysis: Analysis) -> list[SkillReport]:
    owned_elsewhere = package.file_set.owned_elsewhere if package.file_set else frozenset()
    reporter = _Reporter(package, analysis.facts)
    facts: dict[str, list[Fact]] = defaultdict(list)
    groups: dict[str, list[HitGroup]] = defaultdict(list)
    if len(reporter.folders) == 1:
        facts[""] = list(analysis.facts)
    else:
        for fact in analysis.facts:
            facts[reporter.folder_of(fact.location.source.file)].append(fact)
    evaluate = partial(
        evaluate_rules, options=options, locator=reporter.locator, within_skill=reporter.within_skill, root=package.root
    )
    found = list(evaluate(analysis))
    if analysis.unlinked:
        found += list(judge_unlinked(analysis, found, evaluate, Levels(options, package.root)))
    for group in found:
        if group.location.source.file not in owned_elsewhere or _is_seen_only_here(group, owned_elsewhere):
            groups[reporter.folder_of(group.location.source.file)].append(group)
    files: dict[str, list[ScannedFile]] = defaultdict(list)
    for file in files_of(package, analysis, {each.location.source.file for its in groups.values() for each in its}):
        files[reporter.folder_of(file.path)].append(file._replace(path=reporter.within_skill(file.path)))
    return [
        reporter.report(folder, facts[folder], groups[folder], files[folder]) for folder in sorted(reporter.folders)
    ]


def _is_seen_only_here(group: HitGroup, owned_elsewhere: Collection[str]) -> bool:
    """Whether the package that owns the file would miss this: it runs automatically, or gets data from here."""
    return any(
        hit.location.source.mode is Mode.AUTOMATIC
        or any(there.source.file not in owned_elsewhere for there, _ in hit.related)
        for hit in group.hits
    )


class _Reporter:
    def __init__(self, package: Package, facts: Sequence[Fact]) -> None:
        self._hasher = ContentHasher(package, facts)
        self._package = package
        self._label = package.root
        self.locator = positions.Locator()
        manifests = (path for path, component in package.components.items() if component.role is Role.SKILL)
        self.folders = {"", *map(posixpath.dirname, manifests)}
        self._components: dict[str, list[Component]] = defaultdict(list)
        for path, component in package.components.items():
            if not (package.file_set and path in package.file_set.owned_elsewhere):
                self._components[self.folder_of(path)].append(component)

    def folder_of(self, file: str) -> str:
        """The folder of the nearest SKILL.md."""
        while (file := file.rpartition("/")[0]) not in self.folders:
            pass
        return file

    def within_skill(self, file: str) -> str:
        return _relative(file, self.folder_of(file))

    def report(self, folder: str, facts: list[Fact], groups: list[HitGroup], files: list[ScannedFile]) -> SkillReport:
        label = posixpath.join(self._label, folder) if folder else self._label
        # Normalising would make `https:/` of `https://`.
        label = posixpath.normpath(label) if folder and "://" not in label else label
        copies: Counter[tuple[str, str, str]] = Counter()
        groups.sort(key=lambda group: (group.location.source.file, group.location.source.member, group.location.start))
        owners = Owners(facts)
        findings = [self._finding(label, folder, group, copies, owners) for group in groups]
        findings.sort(key=lambda finding: (-finding.level, finding.file, finding.line, finding.rule_id))
        names = (fact.name for fact in facts if fact.kind is Kind.NAME and not fact.location.source.member)
        name = next(names, "") or os.path.basename(os.path.abspath(label))
        kind = PackageKind.SKILL if folder else self._package.kind
        notes = self._package.file_set.notes if self._package.file_set and not folder else ()
        return SkillReport(
            label,
            shown(name),
            capabilities_of(facts),
            tuple(findings),
            kind=kind,
            notes=notes,
            files=tuple(files),
            components=components_of(name, folder, self._components[folder], facts, self.locator),
            footprint=footprint_of(facts, None if folder else self._package.file_set),
        )

    def _finding(
        self, label: str, folder: str, group: HitGroup, copies: Counter[tuple[str, str, str]], owners: Owners
    ) -> Finding:
        location, source = group.location, group.location.source
        file = _relative(source.file, folder)
        detail = shown(group.hits[0].detail).replace("<skill>", f"<{self._package.kind}>")
        detail = owners.named_in(detail if detail.strip("*") else "", location)
        message = f"{group.title} ({detail})" if detail else group.title
        if source.member:
            line = self.locator.position(source, location.start).line
            message += f" in {shown(source.member)}" + (f":{line}" if source.data else "")
        span = self._span(location, message, folder)
        related = {positions.trimmed(there): note for hit in group.hits for there, note in hit.related}
        content = self._hasher.of(group)
        copies[identity := (group.rule_id, file, content.source_hash)] += 1
        return Finding(
            rule_id=group.rule_id,
            level=group.level,
            message=message,
            title=group.title,
            detail=detail,
            score=group.hits[0].score,
            member=source.member,
            skill=label,
            file=file,
            line=span.line,
            column=span.column,
            end_line=span.end_line,
            end_column=span.end_column,
            context=span.context,
            source=span.source,
            content_hash=content.content_hash,
            source_hash=content.source_hash,
            input_files=tuple(_relative(path, folder) for path in content.input_files),
            digests=content.digests,
            has_unknown_target={value[:1] for hit in group.hits for value in hit.values} == {HOLE},
            fingerprint=digest(os.fsencode(part) for part in (label, *identity, str(copies[identity]))),
            related=self._related(related, folder),
        )

    def _related(self, notes: dict[Location, str], folder: str) -> tuple[Related, ...]:
        spans: dict[tuple[str, int, str], Related] = {}
        for location, note in notes.items():
            if len(spans) == _MOST_RELATED:
                break
            if member := location.source.member:
                note = f"{note}, in {member}:{self.locator.position(location.source, location.start).line}"
            span = self._span(location, shown(note), folder)
            spans.setdefault((span.file, span.line, span.message), span)
        return tuple(spans.values())

    def _span(self, location: Location, message: str, folder: str) -> Related:
        return self.locator.span(location, _relative(location.source.file, folder), message, secrets.mask)


def _relative(file: str, folder: str) -> str:
    return posixpath.relpath(f"/{file}", f"/{folder}") if folder else file

"""One package in, its report out."""

from __future__ import annotations

import os
import posixpath
import sys
from collections import Counter, defaultdict
from collections.abc import Collection

from skillx_lint.analysis.dispatch import analyse
from skillx_lint.catalog import secrets
from skillx_lint.core import limits, positions
from skillx_lint.core.digests import digest
from skillx_lint.core.facts import Fact, Kind
from skillx_lint.core.findings import Finding, Related
from skillx_lint.core.locations import Location, Mode
from skillx_lint.core.options import ScanOptions
from skillx_lint.core.package import Package, PackageKind, Role
from skillx_lint.core.report import ScannedFile, SkillReport
from skillx_lint.core.text import counted
from skillx_lint.engine import content, judging
from skillx_lint.engine.capabilities import capabilities_of, shown
from skillx_lint.engine.file_digests import files_of
from skillx_lint.engine.judging import Verdict

_FRAMES_PER_SYNTAX_LEVEL = 12
_MOST_RELATED = 8


def scan_package(package: Package, options: ScanOptions) -> list[SkillReport]:
    """A report for the skill, followed by one for each skill nested in it. Flows are followed across all of them."""
    # The walkers stop at their own limit, which does not depend on how deep the caller's stack already is.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES_PER_SYNTAX_LEVEL * limits.SYNTAX_DEPTH + 1000))
    analysis = analyse(package)
    if package.read_whole and any(fact.kind is Kind.START_UNREAD for fact in analysis.facts):
        analysis = analyse(package := package.read_whole())
    owned_elsewhere = package.file_set.owned_elsewhere if package.file_set else frozenset()
    reporter = _Reporter(package)
    facts: dict[str, list[Fact]] = defaultdict(list)
    verdicts: dict[str, list[Verdict]] = defaultdict(list)
    if len(reporter.folders) == 1:
        facts[""] = list(analysis.facts)
    else:
        for fact in analysis.facts:
            facts[reporter.folder_of(fact.location.source.file)].append(fact)
    for verdict in judging.verdicts(analysis, options, reporter.locator, reporter.within_skill, package.root):
        if verdict.location.source.file not in owned_elsewhere or _is_seen_only_here(verdict, owned_elsewhere):
            verdicts[reporter.folder_of(verdict.location.source.file)].append(verdict)
    files: dict[str, list[ScannedFile]] = defaultdict(list)
    for file in files_of(package, analysis, {each.location.source.file for its in verdicts.values() for each in its}):
        files[reporter.folder_of(file.path)].append(file._replace(path=reporter.within_skill(file.path)))
    return [
        reporter.report(folder, facts[folder], verdicts[folder], files[folder]) for folder in sorted(reporter.folders)
    ]


def _is_seen_only_here(verdict: Verdict, owned_elsewhere: Collection[str]) -> bool:
    """The file's own package knows neither that it runs by itself, nor what flows into it from here."""
    return any(
        hit.location.source.mode is Mode.AUTOMATIC
        or any(there.source.file not in owned_elsewhere for there, _ in hit.related)
        for hit in verdict.hits
    )


def _notes(package: Package) -> tuple[str, ...]:
    if not (file_set := package.file_set):
        return ()
    if file_set.kind is not PackageKind.PLUGIN or not file_set.unlinked:
        return file_set.notes
    return (
        *file_set.notes,
        f"Not scanned: {counted(len(file_set.unlinked), 'file')} that nothing loads; --all-files reads every file.",
    )


class _Reporter:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._label = package.root
        self.locator = positions.Locator()
        manifests = (path for path, component in package.components.items() if component.role is Role.SKILL)
        self.folders = {"", *map(posixpath.dirname, manifests)}

    def folder_of(self, file: str) -> str:
        """The folder of the nearest SKILL.md."""
        while (file := file.rpartition("/")[0]) not in self.folders:
            pass
        return file

    def within_skill(self, file: str) -> str:
        return _relative(file, self.folder_of(file))

    def report(self, folder: str, facts: list[Fact], verdicts: list[Verdict], files: list[ScannedFile]) -> SkillReport:
        label = posixpath.normpath(posixpath.join(self._label, folder)) if folder else self._label
        copies: Counter[tuple[str, str, str]] = Counter()
        verdicts.sort(
            key=lambda verdict: (verdict.location.source.file, verdict.location.source.member, verdict.location.start)
        )
        findings = [self._finding(label, folder, verdict, copies) for verdict in verdicts]
        findings.sort(key=lambda finding: (-finding.level, finding.file, finding.line, finding.rule_id))
        names = (fact.name for fact in facts if fact.kind is Kind.NAME and not fact.location.source.member)
        name = next(names, "") or os.path.basename(os.path.abspath(label))
        kind, notes = (PackageKind.SKILL, ()) if folder else (self._package.kind, _notes(self._package))
        return SkillReport(
            label, shown(name), capabilities_of(facts), tuple(findings), kind=kind, notes=notes, files=tuple(files)
        )

    def _finding(self, label: str, folder: str, verdict: Verdict, copies: Counter[tuple[str, str, str]]) -> Finding:
        location, source = verdict.location, verdict.location.source
        file = _relative(source.file, folder)
        detail = shown(verdict.hits[0].detail).replace("<skill>", f"<{self._package.kind}>")
        detail = detail if detail.strip("*") else ""
        message = f"{verdict.title} ({detail})" if detail else verdict.title
        if source.member:
            line = self.locator.position(source, location.start).line
            message += f" in {shown(source.member)}" + (f":{line}" if source.data else "")
        span = self._span(location, message, folder)
        related = {positions.trimmed(there): note for hit in verdict.hits for there, note in hit.related}
        content_hash = verdict.content_hash or content.hash_of_lines(location, verdict.hits)
        copies[identity := (verdict.rule_id, file, content_hash)] += 1
        return Finding(
            rule_id=verdict.rule_id,
            level=verdict.level,
            message=message,
            title=verdict.title,
            detail=detail,
            member=source.member,
            skill=label,
            file=file,
            line=span.line,
            column=span.column,
            end_line=span.end_line,
            end_column=span.end_column,
            context=span.context,
            source=span.source,
            former_hashes=verdict.former_hashes,
            content_hash=content_hash,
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

"""One skill in, its report out."""

from __future__ import annotations

import os
import posixpath
import sys

# The same object as hashlib's, without the time that hashlib takes to load OpenSSL.
from _blake2 import blake2b
from collections import Counter, defaultdict
from collections.abc import Iterable

from skillx_lint import judging, limits, locating
from skillx_lint.capabilities import capabilities_of, shown
from skillx_lint.extract.files import extract
from skillx_lint.facts import Fact, Kind
from skillx_lint.findings import Finding, Related
from skillx_lint.judging import Verdict
from skillx_lint.knowledge import paths
from skillx_lint.options import ScanOptions
from skillx_lint.places import Place
from skillx_lint.report import SkillReport
from skillx_lint.sources.skill import Skill, is_manifest
from skillx_lint.text import encode

_FRAMES_PER_SYNTAX_LEVEL = 12
_MOST_RELATED = 8


def scan_skill(skill: Skill, options: ScanOptions) -> list[SkillReport]:
    """A report for the skill, followed by one for each skill nested in it. Flows are followed across all of them."""
    # The walkers stop at their own limit, which does not depend on how deep the caller's stack already is.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES_PER_SYNTAX_LEVEL * limits.SYNTAX_DEPTH + 1000))
    extraction = extract(skill.entries)
    reporter = _Reporter(skill)
    facts: dict[str, list[Fact]] = defaultdict(list)
    verdicts: dict[str, list[Verdict]] = defaultdict(list)
    if len(reporter.folders) == 1:
        facts[""] = extraction.facts
    else:
        for fact in extraction.facts:
            facts[reporter.folder_of(fact.place.source.file)].append(fact)
    for verdict in judging.verdicts(extraction, options, reporter.locator, reporter.within_skill):
        verdicts[reporter.folder_of(verdict.place.source.file)].append(verdict)
    return [reporter.report(folder, facts[folder], verdicts[folder]) for folder in sorted(reporter.folders)]


class _Reporter:
    def __init__(self, skill: Skill) -> None:
        self._label = skill.label
        self.locator = locating.Locator()
        manifests = (entry.path for entry in skill.entries if is_manifest(posixpath.basename(entry.path)))
        self.folders = {"", *map(posixpath.dirname, manifests)}

    def folder_of(self, file: str) -> str:
        """The folder of the nearest SKILL.md."""
        while (file := file.rpartition("/")[0]) not in self.folders:
            pass
        return file

    def within_skill(self, file: str) -> str:
        return _relative(file, self.folder_of(file))

    def report(self, folder: str, facts: list[Fact], verdicts: list[Verdict]) -> SkillReport:
        label = posixpath.normpath(posixpath.join(self._label, folder)) if folder else self._label
        copies: Counter[tuple[str, str, str]] = Counter()
        verdicts.sort(key=lambda verdict: (verdict.place.source.file, verdict.place.source.member, verdict.place.start))
        findings = [self._finding(label, folder, verdict, copies) for verdict in verdicts]
        findings.sort(key=lambda finding: (-finding.level, finding.file, finding.line, finding.rule_id))
        names = (fact.name for fact in facts if fact.kind is Kind.NAME and not fact.place.source.member)
        name = next(names, "") or os.path.basename(os.path.abspath(label))
        return SkillReport(label, shown(name), capabilities_of(facts), tuple(findings))

    def _finding(self, label: str, folder: str, verdict: Verdict, copies: Counter[tuple[str, str, str]]) -> Finding:
        place, source = verdict.place, verdict.place.source
        file = _relative(source.file, folder)
        start, end = self.locator.position(source, place.start), self.locator.position(source, place.end)
        detail = shown(verdict.hits[0].detail)
        message = f"{verdict.title} ({detail})" if detail.strip("*") else verdict.title
        if source.member:
            message += f" in {shown(source.member)}" + (f":{start.line}" if source.data else "")
            start = end = locating.Position(1, 1)
        related = {locating.trimmed(there): note for hit in verdict.hits for there, note in hit.related}
        content_hash = _digest(
            [
                encode(source.member),
                locating.content(place),
                *sorted({locating.content(there) for there in related}),
                *sorted({encode(paths.shown(value)) for hit in verdict.hits for value in hit.values}),
            ]
        )
        copies[identity := (verdict.rule_id, file, content_hash)] += 1
        return Finding(
            rule_id=verdict.rule_id,
            level=verdict.level,
            message=message,
            skill=label,
            file=file,
            line=start.line,
            column=start.column,
            end_line=end.line,
            end_column=end.column if end > start else start.column + 1,
            context=locating.context(place),
            content_hash=content_hash,
            fingerprint=_digest(os.fsencode(part) for part in (label, *identity, str(copies[identity]))),
            related=tuple(dict.fromkeys(self._related(there, note, folder) for there, note in related.items()))[
                :_MOST_RELATED
            ],
        )

    def _related(self, place: Place, note: str, folder: str) -> Related:
        source = place.source
        line = self.locator.position(source, place.start).line
        if source.member:
            return Related(_relative(source.file, folder), 1, shown(f"{note}, in {source.member}:{line}"))
        return Related(_relative(source.file, folder), line, shown(note))


def _relative(file: str, folder: str) -> str:
    return posixpath.relpath(f"/{file}", f"/{folder}") if folder else file


def _digest(parts: Iterable[bytes]) -> str:
    """Baselines store this, so what goes into it can never change."""
    digest = blake2b(digest_size=16)
    for part in parts:
        digest.update(b"%d:" % len(part))
        digest.update(part)
    return digest.hexdigest()

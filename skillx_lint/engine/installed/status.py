"""Compares scanned packages with what the user approved, and makes the records of new approvals."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Capabilities, Report, ScannedFile, SkillReport, Status
from skillx_lint.engine.diff import diff, with_nothing_new
from skillx_lint.engine.installed import approvals
from skillx_lint.engine.installed.approvals import Approvals, Record
from skillx_lint.inputs.disk import PackageFolder
from skillx_lint.inputs.installed import unscanned
from skillx_lint.version import __version__

Scanner = Callable[[Sequence[PackageFolder]], Sequence[SkillReport]]


class Scanned(NamedTuple):
    # For a skill inside a skill, this is the outer skill's folder.
    folder: PackageFolder
    # Its `path` is absolute, and its `files` are all that an approval covers.
    report: SkillReport

    @property
    def key(self) -> approvals.Key:
        return approvals.key_of(self.report.path, self.report.kind)

    @property
    def digest(self) -> str:
        return approvals.digest_of_files({file.path: file.digest for file in self.report.files})


def scan(folders: Sequence[PackageFolder], scanner: Scanner) -> list[Scanned]:
    """Absolute labels let every working folder share one cached result."""
    folders = [folder._replace(label=folder.root.as_posix()) for folder in folders]
    by_label = {(folder.label, folder.kind): folder for folder in folders}
    scanned: list[Scanned] = []
    for report in scanner(folders):
        folder = by_label.get((report.path, report.kind)) or scanned[-1].folder
        root, files = os.path.normpath(report.path), {file.path: file.digest for file in report.files}
        others = unscanned.other_files(root, files) if report.kind is PackageKind.PLUGIN else {}
        others |= unscanned.link_targets(root, [*files, *others]) if report.kind is not PackageKind.HOME else {}
        covered = (*report.files, *(ScannedFile(*each) for each in others.items()))
        scanned.append(Scanned(folder, replace(report, files=covered)))
    return scanned


def compare(package: Scanned, approved: Approvals) -> tuple[SkillReport, Status]:
    """Findings that were approved move to `unchanged`, where they do not fail. A BLOCK never does."""
    report = package.report
    if not (record := approved.get(package.key)):
        return report, Status.NEW
    if record["digest"] and record["digest"] == package.digest:
        return with_nothing_new(report), Status.APPROVED
    earlier = _as_approved(report, record)
    if record.get("version") == 1:
        from skillx_lint.engine.installed.version_1 import migrate

        earlier = migrate(earlier, report, package.folder, approved)
        if earlier is report:
            return with_nothing_new(report), Status.APPROVED
    compared = diff(Report((earlier,)), Report((report,)), one_root=True).skills[0]
    if any(record["files"].values()):
        return compared, Status.CHANGED
    # Only servers in the package have been approved.
    return replace(report, findings=compared.findings, unchanged=compared.unchanged), Status.NEW


def refusal_reason(report: SkillReport) -> str | None:
    """Why the package cannot be approved, if it cannot."""
    if report.level is Level.BLOCK:
        return "a BLOCK finding cannot be approved"
    unread = (file.path for file in report.files if not file.digest)
    return next((f"{path} could not be read, so a change in it would go unseen" for path in unread), None)


def record_of(package: Scanned, name: str) -> Record:
    report = package.report
    return {
        "path": package.key[0],
        "kind": package.key[1],
        "name": name,
        "digest": package.digest,
        "skillx": __version__,
        "capabilities": report.capabilities.by_kind(),
        "findings": finding_records(report.findings),
        "files": {file.path: file.digest for file in report.files},
        "automatic": [file.path for file in report.files if file.automatic],
    }


def finding_records(findings: Iterable[Finding]) -> list[Record]:
    return [
        {
            "rule": each.rule_id,
            "level": each.level.label,
            "message": each.message,
            "file": each.file,
            "line": each.line,
            "end_line": each.end_line,
            "hash": each.content_hash,
            "digests": [*each.digests],
        }
        for each in findings
    ]


def _as_approved(report: SkillReport, record: Record) -> SkillReport:
    try:
        automatic, files = set(record["automatic"]), record["files"]
        # A kind of capability that the record lacks is not reported as gained.
        capabilities = {
            kind: tuple(record["capabilities"].get(kind, now)) for kind, now in report.capabilities.by_kind().items()
        }
        # A link's target is not scanned, so when it changes, the finding about the link is all that can ask again.
        moved = {
            file.path.removesuffix(unscanned.LINK_TARGET)
            for file in report.files
            if file.path.endswith(unscanned.LINK_TARGET) and files.get(file.path, file.digest) != file.digest
        }
        findings = (_finding(report.path, each) for each in record["findings"] if each["file"] not in moved)
        return replace(
            report,
            capabilities=Capabilities(**capabilities),
            findings=tuple(findings),
            files=tuple(ScannedFile(path, digest, path in automatic) for path, digest in files.items()),
        )
    except (KeyError, TypeError, ValueError, AttributeError):
        raise approvals.damaged(f"the entry of {record['path']} is incomplete") from None


def _finding(skill: str, entry: Record) -> Finding:
    line, level, content = int(entry["line"]), Level[entry["level"].upper()], entry["hash"]
    span = line, 1, int(entry.get("end_line", line)), 2
    finding = Finding(entry["rule"], level, entry["message"], skill, entry["file"], *span, "", content, content)
    return replace(finding, digests=tuple(entry.get("digests", ())))

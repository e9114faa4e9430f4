"""How a scanned package stands to what the user approved."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.report import Capabilities, Installation, Report, ScannedFile, SkillReport, Status
from skillx_lint.engine.diff import diff, with_all_findings, with_nothing_new
from skillx_lint.engine.installed import approvals
from skillx_lint.engine.installed.approvals import Key, Record
from skillx_lint.engine.repository.migration import migrate_approved
from skillx_lint.version import __version__


def obstacle(package: SkillReport) -> str | None:
    """Why it cannot be approved."""
    if package.level is Level.BLOCK:
        return "a BLOCK finding cannot be approved"
    unread = (file.path for file in package.files if not file.digest)
    return next((f"{path} could not be read, so a change in it would go unseen" for path in unread), None)


def record_of(package: SkillReport) -> Record:
    path, kind = approvals.key_of(package.path, package.kind)
    return {
        "path": path,
        "kind": kind,
        "digest": _digest(package),
        "skillx": __version__,
        "capabilities": package.capabilities.by_kind(),
        "findings": [
            {
                "rule": each.rule_id,
                "level": each.level.label,
                "message": each.message,
                "file": each.file,
                "line": each.line,
                "end_line": each.end_line,
                "hash": each.content_hash,
                "digests": each.digests,
            }
            for each in package.findings
        ],
        "files": {file.path: file.digest for file in package.files},
        "automatic": [file.path for file in package.files if file.automatic],
    }


def judged(package: SkillReport, approved: Mapping[Key, Record], agents: tuple[str, ...], source: str) -> SkillReport:
    """An approved package keeps only a BLOCK among its findings. A changed one keeps all, and says what is new."""
    record, status = approved.get(approvals.key_of(package.path, package.kind)), Status.NEW
    if record and record["digest"] and record["digest"] == _digest(package):
        package, status = with_nothing_new(package), Status.APPROVED
    elif record:
        comparison = diff(Report((_as_approved(package, record),)), Report((package,)), one_root=True)
        package, status = with_all_findings(comparison).skills[0], Status.CHANGED
    return replace(package, installation=Installation(status, agents, source))


def _digest(package: SkillReport) -> str:
    return approvals.digest_of_files({file.path: file.digest for file in package.files})


def _as_approved(package: SkillReport, record: Record) -> SkillReport:
    try:
        automatic = set(record["automatic"])
        able = {kind: tuple(record["capabilities"].get(kind, ())) for kind in package.capabilities.by_kind()}
        approved = replace(
            package,
            capabilities=Capabilities(**able),
            findings=tuple(_finding(package.path, each) for each in record["findings"]),
            files=tuple(ScannedFile(path, digest, path in automatic) for path, digest in record["files"].items()),
        )
        is_legacy = any("digests" not in each for each in record["findings"])
        return migrate_approved(approved, package) if is_legacy else approved
    except (KeyError, TypeError, ValueError, AttributeError):
        raise approvals.damaged(f"the entry of {record['path']} is incomplete") from None


def _finding(skill: str, entry: Record) -> Finding:
    line, level, content = int(entry["line"]), Level[entry["level"].upper()], entry["hash"]
    span = line, 1, int(entry.get("end_line", line)), 2
    finding = Finding(entry["rule"], level, entry["message"], skill, entry["file"], *span, "", content, content)
    return replace(finding, digests=tuple(entry.get("digests", ())))

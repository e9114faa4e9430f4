"""The JSON report."""

from __future__ import annotations

from skillx_lint.core.components import ComponentRecord
from skillx_lint.core.findings import Finding
from skillx_lint.core.report import Capabilities, ChangedFile, Report, SkillReport
from skillx_lint.output.escape import json_document, plain, well_formed
from skillx_lint.output.summary import notes, worst_first
from skillx_lint.output.view import View

_VERSION = 1


def render(report: Report, view: View) -> str:
    return json_document(
        {
            "version": _VERSION,
            "level": report.level.label,
            "skills": [_skill(skill) for skill in report.skills],
            "findings": [_finding(finding) for finding in worst_first(report.findings)],
            "accepted": [_finding(finding) for finding in worst_first(report.accepted)],
            **(_comparison(report) if report.is_comparison or report.is_audit else {}),
            "newly_accepted": [*map(plain, report.newly_accepted)],
            "policy_changes": [*map(plain, report.policy_changes)],
            "notes": [*map(plain, notes(report))],
        }
    )


def _comparison(report: Report) -> dict[str, object]:
    return {
        "unchanged": [_finding(finding) for finding in worst_first(report.unchanged)],
        "fixed": [_finding(finding) for finding in worst_first(report.fixed)],
        "removed": [_skill(skill) for skill in report.removed],
    }


def _skill(skill: SkillReport) -> dict[str, object]:
    described: dict[str, object] = {
        "path": well_formed(skill.path),
        "name": well_formed(skill.name),
        "kind": skill.kind.value,
        "level": skill.level.label,
        "capabilities": _capabilities(skill.capabilities),
        "components": [*map(component, skill.components)],
    }
    for key, difference in {"gained": skill.gained, "lost": skill.lost}.items():
        if difference is not None:
            described[key] = _capabilities(difference)
    if skill.change:
        described |= {**_change(skill), "changed_files": [*map(_changed_file, skill.changed_files)]}
    if installation := skill.installation:
        described |= {"status": installation.status.value, "agents": [*installation.agents]}
        described |= {"source": well_formed(installation.source)} if installation.source else {}
        described |= {"plugin": well_formed(installation.plugin)} if installation.plugin else {}
        described |= {"disabled": True} if installation.is_disabled else {}
    return described


def component(record: ComponentRecord) -> dict[str, object]:
    return {key: well_formed(value) if isinstance(value, str) else value for key, value in record.as_dict().items()}


def _changed_file(file: ChangedFile) -> dict[str, object]:
    return {"path": well_formed(file.path), **_change(file), "automatic": file.automatic}


def _change(changed: SkillReport | ChangedFile) -> dict[str, object]:
    return {"change": str(changed.change), **({"old_path": well_formed(changed.old_path)} if changed.old_path else {})}


def _capabilities(capabilities: Capabilities) -> dict[str, list[str]]:
    return {kind: [*map(well_formed, names)] for kind, names in capabilities.by_kind().items()}


def _finding(finding: Finding) -> dict[str, object]:
    return {
        "rule_id": finding.rule_id,
        "level": finding.level.label,
        "message": plain(finding.message),
        "skill": well_formed(finding.skill),
        "file": well_formed(finding.file),
        "line": finding.line,
        "column": finding.column,
        "end_line": finding.end_line,
        "end_column": finding.end_column,
        "context": well_formed(finding.context),
        "fingerprint": finding.fingerprint,
        "related": [
            {"file": well_formed(related.file), "line": related.line, "message": plain(related.message)}
            for related in finding.related
        ],
        **({} if finding.new is None else {"new": finding.new}),
    }

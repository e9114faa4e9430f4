"""A GitLab Code Quality report."""

from __future__ import annotations

from skillx_lint.core.findings import Level
from skillx_lint.core.report import Report
from skillx_lint.output.escape import json_document, plain, well_formed
from skillx_lint.output.summary import worst_first
from skillx_lint.output.view import Paths, View

_SEVERITIES = {Level.INFO: "info", Level.WARN: "minor", Level.DANGER: "critical", Level.BLOCK: "blocker"}


def render(report: Report, view: View) -> str:
    paths = Paths(view)
    return json_document(
        [
            {
                "description": plain(finding.message),
                "check_name": finding.rule_id,
                "fingerprint": finding.fingerprint,
                "severity": _SEVERITIES[finding.level],
                "location": {
                    "path": well_formed(paths.real_file(finding.skill, finding)),
                    "lines": {"begin": finding.line},
                },
            }
            for finding in worst_first(report.findings)
        ]
    )

"""Annotations for a GitHub Actions runner."""

from __future__ import annotations

from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.report import Report
from skillx_lint.output.changes import changed_autorun_files
from skillx_lint.output.escape import plain
from skillx_lint.output.summary import by_level_then_new, notes
from skillx_lint.output.view import Paths, View

_COMMANDS = {Level.INFO: "notice", Level.WARN: "warning", Level.DANGER: "error", Level.BLOCK: "error"}


def render(report: Report, view: View) -> str:
    paths = Paths(view)
    # GitHub shows only the first ten of each kind, so the worst must come first.
    findings = by_level_then_new(report.findings)
    lines = [
        _annotation(
            "warning", each.finding, paths, "accepted by this change", f"{each.finding.message}. Reason: {each.reason}"
        )
        for each in report.acceptances
    ]
    lines += [
        _annotation(_COMMANDS[each.level], each, paths, "new" if each.new else "", each.message) for each in findings
    ]
    lines += [
        _command("notice", {"file": path, "title": "Runs by itself"}, f"{path} runs by itself, and was {file.change}")
        for package in report.skills
        for file in changed_autorun_files(package)
        for path in [paths.file(package.path, file.path)]
    ]
    lines += [_command("notice", {"title": "skillx"}, note) for note in notes(report)]
    return "".join(f"{line}\n" for line in lines)


def _annotation(name: str, finding: Finding, paths: Paths, remark: str, message: str) -> str:
    path = paths.real_file(finding.skill, finding)
    properties: dict[str, object] = {"file": path, "line": finding.line, "endLine": finding.end_line}
    if finding.line == finding.end_line:  # The runner takes columns only within one line.
        properties |= {"col": finding.column, "endColumn": finding.end_column}
    properties["title"] = f"{finding.rule_id} ({finding.level.name})" + (f", {remark}" if remark else "")
    # The job's log omits the properties, so the message repeats the location.
    return _command(name, properties, f"{message} ({path}:{finding.line})")


def _command(name: str, properties: dict[str, object], message: str) -> str:
    listed = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items())
    return f"::{name} {listed}::{_data(message)}"


def _data(text: str) -> str:
    return plain(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")

"""The SARIF 2.1.0 report, kept within the limits of GitHub code scanning."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

import attrs
import sarif_om as om

from skillx_lint.core.findings import Finding, Level, Related
from skillx_lint.core.report import Report
from skillx_lint.core.text import clip
from skillx_lint.output import reference
from skillx_lint.output.escape import json_document, name_bytes, plain
from skillx_lint.output.summary import notes, worst_first
from skillx_lint.output.view import Paths, View
from skillx_lint.rules import RULES
from skillx_lint.version import __version__

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Level.INFO: "note", Level.WARN: "warning", Level.DANGER: "error", Level.BLOCK: "error"}
# GitHub shows these as low, medium, high and critical.
_SECURITY_SEVERITIES = {Level.INFO: "2.0", Level.WARN: "5.0", Level.DANGER: "8.0", Level.BLOCK: "9.5"}

# GitHub keeps 5,000 results, and rejects a file over 10 MB gzipped. Counting before compression is on the safe side.
_RESULTS = 5_000
_RESULT_BYTES = 9_000_000
_RELATED_LOCATIONS = 99
_CHARACTERS = 1_024


def render(report: Report, view: View) -> str:
    findings = worst_first(report.findings)
    rules = _rules(findings)
    results = list(_results(findings, [rule.id for rule in rules], Paths(view)))
    notifications = [om.Notification(level="note", message=_message(note)) for note in notes(report)]
    if len(results) < len(findings):
        cut = f"Only the worst {len(results):,} of {len(findings):,} findings are listed, to fit GitHub's limits."
        notifications.append(om.Notification(level="warning", message=_message(cut)))
    run = om.Run(
        tool=om.Tool(driver=om.ToolComponent(name="skillx", version=__version__, rules=rules)),
        invocations=[om.Invocation(execution_successful=True, tool_execution_notifications=notifications or None)],
        column_kind="unicodeCodePoints",
        results=results,
    )
    return json_document(_serialised(om.SarifLog(schema_uri=_SCHEMA, version="2.1.0", runs=[run])))


def _rules(findings: Sequence[Finding]) -> list[om.ReportingDescriptor]:
    """Every built-in rule and each custom rule that fired, at the level that the policy gave it."""
    worst = {finding.rule_id: finding for finding in reversed(findings)}
    descriptors = []
    for rule_id in sorted({*RULES, *worst}):
        tags = ["security"]
        if rule := RULES.get(rule_id):
            title, reason = rule.title, rule.reason
            help_text, help_markdown = reference.explanation(rule), reference.markdown_help(rule)
            tags.append(f"external/cwe/cwe-{rule.cwe:03}")
        else:
            title = plain(worst[rule_id].message)
            reason = help_text = help_markdown = "A custom rule. Its pattern is in the policy file."
        level = worst[rule_id].level if rule_id in worst else RULES[rule_id].level
        descriptors.append(
            om.ReportingDescriptor(
                id=rule_id,
                short_description=om.MultiformatMessageString(text=clip(title, _CHARACTERS)),
                full_description=om.MultiformatMessageString(text=clip(reason, _CHARACTERS)),
                help=om.MultiformatMessageString(text=help_text, markdown=help_markdown),
                default_configuration=om.ReportingConfiguration(level=_LEVELS[level]),
                properties={"tags": tags, "security-severity": _SECURITY_SEVERITIES[level]},
            )
        )
    return descriptors


def _results(findings: Sequence[Finding], rule_ids: list[str], paths: Paths) -> Iterator[object]:
    size = 0
    for finding in findings[:_RESULTS]:
        result = _serialised(_result(finding, rule_ids.index(finding.rule_id), paths))
        if (size := size + len(json.dumps(result))) > _RESULT_BYTES:
            return
        yield result


def _result(finding: Finding, rule_index: int, paths: Paths) -> om.Result:
    def physical(span: Finding | Related) -> om.PhysicalLocation:
        uri = quote(name_bytes(paths.real_file(finding.skill, span)))
        region = om.Region(
            start_line=span.line,
            start_column=span.column,
            end_line=span.end_line or span.line,
            end_column=span.end_column or span.column + 1,
        )
        return om.PhysicalLocation(artifact_location=om.ArtifactLocation(uri=uri), region=region)

    here, message = physical(finding), _message(finding.message)
    related = [
        om.Location(id=number, physical_location=physical(other), message=_message(other.message))
        for number, other in enumerate(finding.related[:_RELATED_LOCATIONS], 1)
    ]
    return om.Result(
        rule_id=finding.rule_id,
        rule_index=rule_index,
        level=_LEVELS[finding.level],
        message=message,
        locations=[om.Location(physical_location=here)],
        baseline_state=None if finding.new is None else "new" if finding.new else "unchanged",
        related_locations=related or None,
        code_flows=[_flow([*related, om.Location(physical_location=here, message=message)])] if related else None,
        # Not `primaryLocationLineHash`: GitHub's uploader computes that one and objects to another value.
        partial_fingerprints={"skillx/v1": finding.fingerprint},
    )


def _flow(steps: list[om.Location]) -> om.CodeFlow:
    locations = [om.ThreadFlowLocation(location=step) for step in steps]
    return om.CodeFlow(thread_flows=[om.ThreadFlow(locations=locations)])


def _message(text: str) -> om.Message:
    """In a SARIF message, unescaped brackets make a link and braces a placeholder."""
    escaped = re.sub(r"[\\\[\]]", r"\\\g<0>", plain(clip(text, _CHARACTERS)))
    return om.Message(text=escaped.replace("{", "{{").replace("}", "}}"))


def _serialised(value: Any) -> object:
    """sarif-om has classes and no serialiser. A default is left out, except a level, which GitHub reads."""
    if isinstance(value, list):
        return [_serialised(item) for item in value]
    if not attrs.has(type(value)):
        return value
    return {
        field.metadata["schema_property_name"]: _serialised(member)
        for field in attrs.fields(type(value))
        if (member := getattr(value, field.name)) is not None and (field.name == "level" or member != _default(field))
    }


def _default(field: Any) -> object:
    return field.default.factory() if hasattr(field.default, "factory") else field.default

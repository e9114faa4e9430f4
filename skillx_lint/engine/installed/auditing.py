"""Scans installed packages, gives each its approval status, and approves them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from skillx_lint.core.findings import Level
from skillx_lint.core.report import Installation, InstalledServer, SkillReport, Status
from skillx_lint.engine.installed import status
from skillx_lint.engine.installed.approvals import Approvals, Record
from skillx_lint.engine.installed.servers import Server, servers_of
from skillx_lint.inputs.discovery import label_for
from skillx_lint.inputs.installed.packages import Installed
from skillx_lint.inputs.privacy import Allowlist


class Audit:
    def __init__(self, installed: Sequence[Installed], scanner: status.Scanner) -> None:
        self.packages = status.scan([each.folder for each in installed], scanner)
        by_folder = {each.folder.key: each for each in installed}
        # For each of `packages`. A skill inside a skill has the outer one's.
        self.origins = [by_folder[each.folder.key] for each in self.packages]
        self.servers = [list(servers_of(each)) for each in self.packages]

    def reports(self, approved: Approvals) -> Iterator[SkillReport]:
        for package, origin, servers in zip(self.packages, self.origins, self.servers, strict=True):
            report, state = status.compare(package, approved)
            report = report.relabelled(label_for(Path(report.path)))
            record = approved.get(package.key, {})
            installation = Installation(
                state,
                origin.agents,
                _shown_source(origin.source),
                _name_of(package, origin),
                label_for(Path(origin.plugin)) if origin.plugin else "",
                origin.is_disabled,
                tuple(_with_status(server, report, state, record) for server in servers),
            )
            yield replace(report, installation=installation)

    def approve(self, index: int, approved: Approvals) -> str | None:
        """Add the package at this index to the approvals, or return why it cannot be."""
        package = self.packages[index]
        if not (reason := status.refusal_reason(package.report)):
            record = status.record_of(package, _name_of(package, self.origins[index]))
            servers = {server.key: server.digest for server in self.servers[index]}
            approved[package.key] = record | {"servers": servers}
        return reason

    def approve_servers(self, index: int, names: Collection[str], approved: Approvals) -> str | None:
        """Approve these servers and nothing else in the package, or return why they cannot be."""
        package = self.packages[index]
        servers = [server for server in self.servers[index] if server.component.name in names]
        findings = [finding for server in servers for finding in server.findings]
        if reason := status.refusal_reason(replace(package.report, findings=tuple(findings), files=())):
            return reason
        blank = {"digest": "", "findings": [], "files": {}, "capabilities": {}, "automatic": []}
        record = approved.get(package.key) or status.record_of(package, self.origins[index].name) | blank
        added = [each for each in status.finding_records(findings) if each not in record["findings"]]
        approved[package.key] = record | {
            "findings": [*record["findings"], *added],
            # A comparison matches findings only in files that both sides have.
            "files": dict.fromkeys((each.file for each in findings), "") | record["files"],
            "servers": record.get("servers", {}) | {server.key: server.digest for server in servers},
        }
        return None


def _shown_source(source: str) -> str:
    """The address of a private marketplace or repository may hold a login or a token."""
    is_public = re.fullmatch(r"https://(?:github|gitlab)\.com/[\w.-]+/[\w.@-]+", source)
    return source if is_public or "://" not in source else Allowlist().word(source)


def _name_of(package: status.Scanned, origin: Installed) -> str:
    is_nested = package.report.path != package.folder.label
    return f"{origin.name}/{Path(package.report.path).name}" if is_nested else origin.name


def _with_status(server: Server, report: SkillReport, state: Status, record: Record) -> InstalledServer:
    recorded = record.get("servers", {}).get(server.key)
    if state is not Status.APPROVED:
        state = Status.NEW if not recorded else Status.APPROVED if recorded == server.digest else Status.CHANGED
    own = {finding.fingerprint for finding in server.findings}
    findings = tuple(finding for finding in report.findings if finding.fingerprint in own)
    # The server's own settings are the same, but something that they depend on is not.
    if state is Status.APPROVED and any(finding.level < Level.BLOCK for finding in findings):
        state = Status.CHANGED
    return InstalledServer(server.component, state, findings)

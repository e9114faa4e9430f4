"""Turns the names given to `audit` into packages and servers, and approves or revokes those."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from skillx_lint.core.errors import SkillxError
from skillx_lint.core.options import ScanScope
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Installation, SkillReport, Status
from skillx_lint.core.text import counted
from skillx_lint.engine.installed import approvals
from skillx_lint.engine.installed.approvals import Approvals, Key
from skillx_lint.engine.installed.auditing import Audit
from skillx_lint.engine.installed.status import Scanner
from skillx_lint.inputs.installed.folders import is_within, short_path
from skillx_lint.inputs.installed.lookup import PackageGroup, select
from skillx_lint.inputs.installed.packages import installed_packages


class AuditSelection:
    def __init__(self, start: str, scope: ScanScope, scanner: Scanner) -> None:
        self._scope, self._scanner = scope, scanner
        self._installed = installed_packages(start, scope)
        # By the word that the user gave.
        self._groups: dict[str, list[PackageGroup]] = {}
        # For each word that means a server, the server's name. Its groups are the configurations that have it.
        self._servers: dict[str, str] = {}

    def audit(self, words: Sequence[str]) -> Audit:
        """Scan what the words mean, or everything if there are none."""
        for word in words:
            self._groups[word] = select(word, self._installed, self._scope) or self._with_server(word)
            if not self._groups[word]:
                raise SkillxError(
                    f"{word}: no installed package or server has this name or path; see `skillx audit -v`"
                )
        chosen = {each.folder.key: each for groups in self._groups.values() for group in groups for each in group}
        return Audit(list(chosen.values()) if words else self._installed, self._scanner)

    def named(self, audit: Audit, approved: Approvals) -> Iterator[SkillReport]:
        """The reports, with a configuration narrowed to the named servers unless it was named itself."""
        groups = (group for word, groups in self._groups.items() if word not in self._servers for group in groups)
        whole = {each.folder.key for group in groups for each in group}
        for report, origin in zip(audit.reports(approved), audit.origins, strict=True):
            installation = (report.installation or Installation(Status.NEW))._replace(is_named=True)
            if origin.folder.key not in whole:
                servers = tuple(each for each in installation.servers if each.component.name in self._servers.values())
                installation = installation._replace(servers=servers, is_only_servers=True)
                findings = dict.fromkeys(finding for server in servers for finding in server.findings)
                report = replace(report, findings=tuple(findings), unchanged=())
            yield replace(report, installation=installation)

    def approve(self, audit: Audit, approved: Approvals) -> tuple[str, list[str]]:
        """Return a sentence on what was approved, and one for each refusal."""
        whole = set() if self._groups else set(range(len(audit.packages)))
        servers: dict[int, set[str]] = {}
        for word, groups in self._groups.items():
            indexes = [list(_indexes_of(group, audit)) for group in groups]
            self._refuse_ambiguity(word, indexes, audit)
            for index in (index for its in indexes for index in its):
                if word in self._servers:
                    servers.setdefault(index, set()).add(self._servers[word])
                else:
                    whole.add(index)
        reasons = {index: audit.approve(index, approved) for index in sorted(whole)}
        kinds = Counter(audit.packages[index].report.kind for index, reason in reasons.items() if not reason)
        counts = [
            counted(number, "home configuration" if kind is PackageKind.HOME else kind)
            for kind, number in kinds.items()
        ]
        for index in servers.keys() - whole:
            reasons[index] = audit.approve_servers(index, servers[index], approved)
            counts += [] if reasons[index] else [f"the server {name}" for name in sorted(servers[index])]
        refusals = [
            f"Not approved: {short_path(audit.packages[index].report.path)}, since {reason}."
            for index, reason in reasons.items()
            if reason
        ]
        return f"Approved {', '.join(counts) or 'nothing'}.", refusals

    def revoke(self, words: Sequence[str], approved: Approvals) -> list[str]:
        """What is no longer installed can be revoked too. A server's name revokes the configuration that has it."""
        keys: set[Key] = set()
        for word in words:
            folders = [each.folder for group in select(word, self._installed, self._scope) for each in group]
            found = {approvals.key_of(folder.root, folder.kind) for folder in folders} & approved.keys()
            found |= {key for key, record in approved.items() if _is_record_of(word, key, record)}
            if not found:
                raise SkillxError(f"{word}: nothing of this name or path is approved")
            keys |= found
        holders = [path for path, kind in keys if kind in (PackageKind.SKILL, PackageKind.PLUGIN)]
        keys |= {key for key in approved if key[1] == PackageKind.SKILL and any(is_within(key[0], h) for h in holders)}
        for key in keys:
            del approved[key]
        return [f"Revoked the approval of {short_path(path)} ({kind})." for path, kind in sorted(keys)]

    def _with_server(self, word: str) -> list[PackageGroup]:
        """The configurations that have this server. `home:NAME` and `project:NAME` pick among them."""
        configurations = [each for each in self._installed if each.folder.kind.is_configuration]
        audit, groups = Audit(configurations, self._scanner), []
        for origin, servers in zip(audit.origins, audit.servers, strict=True):
            if names := {word, word.removeprefix(f"{origin.name}:")} & {each.component.name for each in servers}:
                self._servers[word] = min(names)
                groups.append([origin])
        return groups

    def _refuse_ambiguity(self, word: str, indexes: list[list[int]], audit: Audit) -> None:
        """Any package can take another's name, and must not be approved with it. Exact copies may be."""
        if len({tuple(audit.packages[index].digest for index in its) for its in indexes}) > 1:
            origins = [audit.origins[its[0]] for its in indexes]
            if len({each.folder.root for each in origins}) > 1:
                is_server = word in self._servers
                choices = (f"{each.name}:{word}" if is_server else short_path(each.folder.root) for each in origins)
                raise SkillxError(f"{word} could mean {' or '.join(choices)}; approve one of these")


def _indexes_of(group: PackageGroup, audit: Audit) -> Iterator[int]:
    wanted = {each.folder.key for each in group}
    return (index for index, origin in enumerate(audit.origins) if origin.folder.key in wanted)


def _is_record_of(word: str, key: Key, record: approvals.Record) -> bool:
    servers = (server.partition(":")[2] for server in record.get("servers", ()))
    names = (record.get("name") or os.path.basename(key[0].removesuffix(f"{os.sep}*")), *servers)
    return word in names or (bool(word) and approvals.key_of(os.path.expanduser(word), key[1]) == key)

"""Gives each server in the user's or a project's settings its own findings and approval status."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from skillx_lint.core.components import ComponentRecord, ComponentType
from skillx_lint.core.digests import digest
from skillx_lint.core.findings import Finding
from skillx_lint.core.locations import Leaf
from skillx_lint.core.text import encode
from skillx_lint.engine.installed.status import Scanned
from skillx_lint.engine.settings_index import SettingsIndex
from skillx_lint.inputs.disk import read_package


class Server(NamedTuple):
    component: ComponentRecord
    # Covers the server's settings, and the scripts that its command names.
    digest: str
    findings: tuple[Finding, ...]

    @property
    def key(self) -> str:
        return f"{self.component.file}:{self.component.name}"


def servers_of(package: Scanned) -> Iterator[Server]:
    """Empty for a skill or a plugin, whose servers count with it."""
    report = package.report
    records = {(each.file, each.name): each for each in report.components if each.type is ComponentType.SERVER}
    if not report.kind.is_configuration or not records:
        return
    wanted = {file for file, _ in records}
    indexes = {each.path: SettingsIndex(each) for each in read_package(package.folder).entries if each.path in wanted}
    for (file, name), record in records.items():
        index = indexes[file]
        leaves = {leaf for leaf in index.leaves if _belongs_to(leaf, name)}
        names = {word for leaf in leaves for word in re.split(r"""[\s/\\"']""", leaf.text)}
        scripts = {each.path: each.digest for each in report.files if each.automatic and each.path != file}
        scripts = {path: its for path, its in scripts.items() if path.rpartition("/")[2] in names}
        findings = tuple(
            each
            for each in report.findings
            if each.file in scripts or (each.file == file and index.leaf_at(each.line, each.column) in leaves)
        )
        parts = sorted([*(repr((leaf.keys, leaf.text)) for leaf in leaves), *scripts.values()])
        yield Server(record, digest(map(encode, parts)), findings)


def _belongs_to(leaf: Leaf, server: str) -> bool:
    """Whether its keys lead through a table of servers to this one. A file of servers may leave that table out."""
    keys = [str(key) for key in leaf.keys]
    tables = [index + 1 for index, key in enumerate(keys) if re.search(r"(?i)servers$|^mcp$|^lsp$", key)]
    return any(keys[index : index + 1] == [server] for index in tables or [0])

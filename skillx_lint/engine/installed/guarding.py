"""The findings that stand between an agent and a skill or command that it is about to load."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core.digests import digest_of
from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.options import EVERY_KIND, ScanOptions
from skillx_lint.core.package import Package
from skillx_lint.engine.installed import approvals
from skillx_lint.engine.installed.approvals import Key, Record
from skillx_lint.inputs.disk import PackageFolder, read_package
from skillx_lint.inputs.installed.invoked import Invoked, invoked_by
from skillx_lint.inputs.installed.searching import project_root
from skillx_lint.version import __version__


class Objection(NamedTuple):
    # The package that the user would approve.
    folder: Path
    finding: Finding


def objections(name: str, agent: str, starts: Sequence[str]) -> Iterator[Objection]:
    """All that is not approved, in every package that the name may stand for."""
    invoked = invoked_by(name, agent, starts)
    approved = approvals.load() if invoked else {}
    for folder, is_part in (each for one in invoked for each in _brought_in(one)):
        package = read_package(folder)
        record = approved.get(approvals.key_of(folder.root, folder.kind))
        is_approved = record is not None and _is_as_approved(package, record, is_part=is_part)
        # Another release may see a BLOCK that this one did not.
        if package.entries and not (is_approved and record and record["skillx"] == __version__):
            for finding in _findings(package, {} if is_part else approved):
                if not is_approved or finding.level is Level.BLOCK:
                    yield Objection(folder.root, finding)


def _is_as_approved(package: Package, record: Record, *, is_part: bool) -> bool:
    digests = {entry.path: digest_of(entry) for entry in package.entries}
    if is_part:
        return all(digest and record["files"].get(path) == digest for path, digest in digests.items())
    return bool(record["digest"]) and record["digest"] == approvals.digest_of_files(digests)


def _findings(package: Package, approved: Mapping[Key, Record]) -> Iterator[Finding]:
    # Loading the engine takes longer than all else that an approved skill needs.
    from skillx_lint.engine.installed.status import judged
    from skillx_lint.engine.scan import scan_package

    for report in scan_package(package, ScanOptions()):
        yield from judged(report, approved, (), "").findings


def _brought_in(invoked: Invoked) -> Iterator[tuple[PackageFolder, bool]]:
    """Each with whether it is only the part of a package that this use reaches."""
    if not invoked.is_command:
        yield PackageFolder(Path(invoked.path), invoked.path), False
        if not invoked.plugin:
            return
    from skillx_lint.inputs.installed import packages
    from skillx_lint.inputs.installed.home import Home

    if plugin := invoked.plugin:
        discovery, builder = packages.plugin_builder(plugin, EVERY_KIND)
        path = _below(plugin.root, invoked.path)
        if "." in discovery.skills:
            yield PackageFolder(Path(plugin.root), plugin.root), False
        elif not path.startswith("../"):
            file_set = builder.file_set(".") if path == "." else builder.file_set_of_use(".", path)
            yield packages.folder_at(plugin.root, file_set), True
    elif invoked.project:
        root = project_root(invoked.project) or invoked.project
        path = _below(root, invoked.path)
        yield packages.folder_at(root, packages.project_builder(root, path).file_set_of_use(".", path)), True
    elif folder := Home().used_by(invoked.path):
        yield folder, True


def _below(root: str, path: str) -> str:
    return Path(os.path.relpath(path, root)).as_posix()

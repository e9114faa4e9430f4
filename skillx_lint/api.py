"""Scanning from Python, for registries and installers."""

from __future__ import annotations

import os
from collections.abc import Iterable

from skillx_lint.core.errors import SkillxError
from skillx_lint.core.options import ScanOptions, ScanScope
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Report
from skillx_lint.engine.workers import scan_folders
from skillx_lint.inputs.sources import open_source


def scan(
    path: str | os.PathLike[str],
    *,
    pedantic: bool = False,
    kinds: Iterable[str] | None = None,
    all_files: bool = False,
) -> Report:
    """Scan a folder, a SKILL.md or an archive in this process, with no settings from anywhere.

    `kinds` is `--kind`: any of "skill", "plugin" and "project". `all_files` is `--all-files`.
    Raises SkillxError where `skillx scan` would exit 2.
    """
    # A name that a stranger chose must never turn into a fetch.
    if not os.path.lexists(path):
        raise SkillxError(f"{os.fspath(path)}: no such file or folder")
    try:
        with open_source(os.fspath(path), scope=ScanScope(_kinds(kinds), all_files)) as source:
            return Report(scan_folders(source.skills, ScanOptions(pedantic=pedantic), jobs=1), tuple(source.notes))
    except OSError as error:
        raise SkillxError(f"{os.fspath(path)}: {error.strerror}") from error


def _kinds(names: Iterable[str] | None) -> frozenset[PackageKind]:
    if names is None:
        return frozenset(PackageKind)
    wanted = {names} if isinstance(names, str) else set(names)
    if not wanted or not wanted <= set(PackageKind) - {PackageKind.HOME}:
        raise SkillxError(f"kinds must be one or more of skill, plugin and project, not {sorted(wanted)}")
    return frozenset(map(PackageKind, wanted))

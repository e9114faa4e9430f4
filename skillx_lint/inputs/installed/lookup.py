"""Picks installed packages by the names and paths that the user gives to `audit`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from skillx_lint.catalog.agents import MANIFEST
from skillx_lint.core.options import ScanScope
from skillx_lint.core.package import PackageKind
from skillx_lint.inputs.discovery import tree_at
from skillx_lint.inputs.installed.folders import is_within
from skillx_lint.inputs.installed.packages import Installed, plugin_packages
from skillx_lint.inputs.installed.plugins import Plugin, names_of_plugin
from skillx_lint.inputs.layout.finder import is_plugin
from skillx_lint.inputs.names import names_of

# Packages that are approved together: a skill, a plugin and its skills, or a home or project configuration.
PackageGroup = list[Installed]


def select(word: str, installed: Sequence[Installed], scope: ScanScope) -> list[PackageGroup]:
    """Everything that the word may mean. A name comes before a path of the same spelling."""
    found = [each for each in installed if word.casefold() in _names(each)] or _at_path(word, installed)
    plugins = {each.plugin for each in found if _is_plugin(each)}
    groups = [[each for each in installed if each.plugin == root] for root in sorted(plugins)]
    groups += ([each] for each in found if each.plugin not in plugins)
    return groups or _uninstalled_plugin(word, scope)


def _is_plugin(package: Installed) -> bool:
    return package.plugin == os.fspath(package.folder.root)


def _names(package: Installed) -> set[str]:
    names = [package.name]
    if _is_plugin(package):
        names += names_of_plugin(Plugin(package.plugin, package.name))
    elif package.folder.kind is PackageKind.SKILL:
        names += names_of(os.path.join(package.folder.root, MANIFEST))
    return {name.casefold() for name in names if name}


def _at_path(path: str, installed: Sequence[Installed]) -> list[Installed]:
    """The packages in this folder, or else those that read this file."""
    if not path or not os.path.exists(real := os.path.realpath(os.path.expanduser(path))):
        return []
    found = [each for each in installed if os.path.realpath(each.folder.root) == real]
    return found or [each for each in installed if _reads(each, real)]


def _reads(package: Installed, real: str) -> bool:
    root, file_set = package.folder.root, package.folder.file_set
    if file_set is None:
        return is_within(real, os.fspath(root))
    files = (os.path.realpath(root / file_set.locations.get(path, path)) for path in file_set.components)
    return any(file == real or (file_set.kind is PackageKind.HOME and os.path.dirname(file) == real) for file in files)


def _uninstalled_plugin(path: str, scope: ScanScope) -> list[PackageGroup]:
    """Treat a folder as a plugin that is not installed, so that one for `claude --plugin-dir` can be approved."""
    if not path or not os.path.isdir(real := os.path.realpath(os.path.expanduser(path))):
        return []
    tree = tree_at(Path(real))
    if not (is_plugin(tree, ".") or {"skills", "commands", "agents", "bin", ".mcp.json"} & tree.names(".").keys()):
        return []
    return [plugin_packages([Plugin(real, os.path.basename(real))], ("claude-code",), scope)]

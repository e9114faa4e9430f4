"""Builds the package of an installed plugin or a project, in the same way for `audit` and the guard."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from copy import copy
from pathlib import Path

from skillx_lint.core.options import EVERY_KIND, ScanScope
from skillx_lint.core.package import Component, Entry, FileSet, Loading, PackageKind, Role
from skillx_lint.inputs.discovery import label_for, tree_at
from skillx_lint.inputs.disk import PackageFolder
from skillx_lint.inputs.installed import marketplaces
from skillx_lint.inputs.installed.folders import is_within, relative
from skillx_lint.inputs.installed.plugins import Plugin
from skillx_lint.inputs.installed.searching import skills_in
from skillx_lint.inputs.installed.unscanned import NOT_CONTENT
from skillx_lint.inputs.layout.file_sets import FileSetBuilder
from skillx_lint.inputs.layout.finder import discover
from skillx_lint.inputs.layout.resolver import settings_in
from skillx_lint.inputs.paths import is_at_or_below

Extra = tuple[tuple[Component, Entry], ...]


def folder_at(root: str, file_set: FileSet | None = None, extra: Extra = ()) -> PackageFolder:
    is_project = file_set is not None and file_set.kind is PackageKind.PROJECT
    private = (path for path in (file_set.components if file_set else ()) if path.endswith("settings.local.json"))
    return PackageFolder(
        Path(root),
        label_for(Path(root)),
        file_set=file_set,
        private=frozenset(private if is_project else ()),
        extra=extra,
    )


def _project_builder(root: str, start: str = ".") -> FileSetBuilder:
    """The root counts as a project, even if it also offers a plugin or is a skill."""
    discovery = discover(tree := tree_at(Path(root)), start)
    discovery = discover(tree, start, enters_skills=True) if "." in discovery.skills else discovery
    discovery.plugins.pop(".", None)
    return FileSetBuilder(discovery)


def reachable_in_project(root: str, location: str) -> PackageFolder:
    """The files reachable from one of the project's skills or commands."""
    path = relative(location, root)
    return folder_at(root, _project_builder(root, path).reachable_from(".", path))


def project_package(root: str) -> PackageFolder:
    """The project's configuration. Files that its skills start belong to those skills' packages."""
    return folder_at(root, _project_builder(root).file_set_for(".", lambda skill: False))


class PluginBuilder:
    """`listings` share one folder, since several marketplace entries can name it. It needs no manifest."""

    def __init__(self, listings: Sequence[Plugin], scope: ScanScope = EVERY_KIND) -> None:
        self.root = listings[0].root
        self._discovery = discover(tree_at(Path(self.root)))
        # Agents do not load the project files of the repository that the plugin was copied from.
        self._discovery.loaded.clear()
        self._discovery.files = [path for path in self._discovery.files if not NOT_CONTENT.fullmatch(path)]
        self.entries = tuple(self._marketplace_entries(listings))
        leaves = (leaf for _, entry in self.entries for leaf in settings_in(entry))
        self._discovery.plugins = {".": [leaf._replace(keys=leaf.keys[2:]) for leaf in leaves if len(leaf.keys) > 2]}
        # `--kind` must not change what a package is made of, or its approval would not hold.
        self._builder = FileSetBuilder(self._discovery, scope._replace(kinds=EVERY_KIND.kinds))
        self.is_skill = "." in self._discovery.skills

    def packages(self) -> list[PackageFolder]:
        return [self.whole(), *self.skills()]

    def skills(self) -> list[PackageFolder]:
        skills = [os.path.normpath(os.path.join(self.root, skill)) for skill in sorted(self._discovery.skills - {"."})]
        linked = skills_in((os.path.join(self.root, link) for link in self._discovery.links), nested=False)
        skills += (os.path.realpath(each.folder) for each in linked if each.manifest)
        return [*map(folder_at, dict.fromkeys(skills))]

    def whole(self) -> PackageFolder:
        return folder_at(self.root, None if self.is_skill else self._builder.file_set("."), self.entries)

    def reachable_from(self, location: str) -> PackageFolder:
        """The files reachable from one skill or command. A command in a manifest stands for the whole plugin."""
        if self.is_skill or location == self.root or not is_within(location, self.root):
            return self.whole()
        # With no other skill known, the files that it takes from one are not left to that skill's report.
        path, discovery = relative(location, self.root), copy(self._discovery)
        discovery.skills = {skill for skill in discovery.skills if is_at_or_below(path, skill)}
        return folder_at(self.root, FileSetBuilder(discovery).reachable_from(".", path))

    def skill_around(self, folder: str) -> PackageFolder:
        """The outermost skill, as `packages` gives it."""
        roots = (os.path.normpath(os.path.join(self.root, skill)) for skill in self._discovery.skills)
        root = next((root for root in roots if is_within(folder, root)), folder)
        return self.whole() if root == self.root else folder_at(root)

    def _marketplace_entries(self, listings: Sequence[Plugin]) -> Iterator[tuple[Component, Entry]]:
        for file in sorted({each.marketplace for each in listings} - {""}):
            if entry := marketplaces.excerpt((each.name for each in listings if each.marketplace == file), file):
                path = relative(os.path.realpath(file), self.root)
                yield Component(path, Role.SETTINGS, "claude-code", Loading.AT_START), entry._replace(path=path)

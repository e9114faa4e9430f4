"""Working out which of a tree's files belong to each of its plugins, and to its project."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from skillx_lint.catalog import agents, formats, languages, loading
from skillx_lint.core.options import EVERY_KIND, ScanScope
from skillx_lint.core.package import Component, FileSet, PackageKind, Role
from skillx_lint.core.regex import regex
from skillx_lint.core.text import counted, decode
from skillx_lint.inputs.layout import references
from skillx_lint.inputs.layout.finder import Discovery, Loaded, is_loaded
from skillx_lint.inputs.layout.reach import Reach
from skillx_lint.inputs.layout.tree import Node
from skillx_lint.inputs.paths import enclosing, inside, is_below, parent_of, relative_to

_WAY_OUT = regex(rb"\.\./|_ROOT\b|PROJECT_DIR|extensionPath")
_MOST_MISSED = 10


class FileSetBuilder:
    def __init__(
        self,
        discovery: Discovery,
        scope: ScanScope = EVERY_KIND,
        is_excluded: Callable[[str], bool] = lambda path: False,
        kind: PackageKind = PackageKind.PROJECT,
    ) -> None:
        """`kind` is that of the package for files outside every plugin. An excluded file is still read if it is run."""
        self._discovery, self._tree = discovery, discovery.tree
        self._scope = scope
        self._is_excluded = is_excluded
        self._kind = kind
        self._file_sets: dict[str, FileSet] = {}
        self._loaded, self._files, self._skills = defaultdict(list), defaultdict(list), defaultdict(list)
        for loaded in discovery.loaded:
            if not enclosing(loaded.component.path, discovery.skills) and not is_excluded(loaded.component.path):
                self._loaded[self._owner(loaded.component.path)].append(loaded)
        for skill in discovery.skills:
            self._skills[self._owner(parent_of(skill))].append(skill)
        owners = {folder: self._owner(folder) for folder in set(map(parent_of, discovery.files + discovery.links))}
        for file in discovery.files + discovery.links:
            self._files[owners[parent_of(file)]].append(file)

    def _owner(self, path: str) -> str:
        return enclosing(path, self._discovery.plugins) or "."

    def roots(self) -> list[str]:
        roots = {*self._discovery.plugins, *["."] * bool(self._loaded["."])}
        return sorted(root for root in roots if self.kind_at(root) in self._scope.kinds)

    def kind_at(self, root: str) -> PackageKind:
        return PackageKind.PLUGIN if root in self._discovery.plugins else self._kind

    def file_sets(self) -> Iterator[tuple[str, FileSet]]:
        return (
            (root, file_set)
            for root in self.roots()
            if (file_set := self.file_set(root)).components or file_set.unlinked
        )

    def file_set(self, root: str) -> FileSet:
        if root not in self._file_sets:
            self._file_sets[root] = self.file_set_for(root, lambda skill: True)
        return self._file_sets[root]

    def file_set_for(self, root: str, counts: Callable[[str], bool]) -> FileSet:
        """The file set, following references only from the skills for which `counts` is true."""
        kind = self.kind_at(root)
        reach = Reach(self._discovery, root, kind, partial(self._is_elsewhere, root))
        for component, found in self._components(root, kind):
            if not agents.is_manifest(posixpath.basename(found.path)) or not self._is_elsewhere(root, found.path):
                reach.load(component, found)
        reach.follow_settings(inside(root, "plugin.json"), self._discovery.plugins.get(root, []), "claude-code")
        reach.finish()
        own = set(reach.members)
        for skill in self._skills[root]:
            if counts(skill) and not self._is_excluded(f"{skill}/"):
                self._follow_skill(reach, skill, kind)
        reach.finish()
        unlinked = [file for file in self._files[root] if file not in reach.members]
        if kind is PackageKind.PLUGIN:
            unlinked = [file for file in unlinked if not self._is_excluded(file)]
        file_set = self._to_file_set(root, kind, reach, unlinked)._replace(serves_skills=own != reach.members.keys())
        return file_set.whole() if kind is PackageKind.PLUGIN and self._scope.all_files else file_set

    def file_set_of_use(self, root: str, path: str) -> FileSet:
        """What one command brings into play, or what one skill does beyond its own folder."""
        kind = self.kind_at(root)
        reach = Reach(self._discovery, root, kind, partial(self._is_elsewhere, root))
        if skill := enclosing(path, self._discovery.skills):
            self._follow_skill(reach, skill, kind)
        elif found := self._tree.find(".", path):
            reach.load(Component(path, Role.COMMAND), found)
        reach.finish()
        return self._to_file_set(root, kind, reach, [])

    def _components(self, root: str, kind: PackageKind) -> Iterator[Loaded]:
        for glob in loading.globs(kind) if kind is PackageKind.PLUGIN else ():
            for alias, found in self._tree.glob(root, glob.names):
                if not self._is_excluded(path := inside(root, alias)) and is_loaded(self._tree, path, found):
                    yield Loaded(glob.component(path), found)
        yield from self._loaded[root]

    def _is_elsewhere(self, root: str, path: str) -> bool:
        """A file that two packages reach belongs to the inner one."""
        if enclosing(path, self._discovery.skills):
            return PackageKind.SKILL in self._scope.kinds and not self._is_excluded(path)
        owner = self._owner(path)
        is_inner = owner != root and owner != "." and is_below(owner, root) and PackageKind.PLUGIN in self._scope.kinds
        return is_inner and relative_to(path, owner) in self.file_set(owner).components

    def _follow_skill(self, reach: Reach, skill: str, kind: PackageKind) -> None:
        is_shared = kind is PackageKind.PLUGIN or not loading.AGENT_FOLDERS.isdisjoint(skill.lower().split("/"))
        for alias, found in self._tree.glob(skill, ("**", "*")):
            is_main = agents.is_manifest(posixpath.basename(alias))
            is_text = formats.extension(alias) in formats.DOCUMENTS or languages.by_name(alias)
            if found.node is Node.FILE and is_text and is_below(found.path, skill):
                data = self._tree.read(found.path).data
                if (is_main and is_shared) or _WAY_OUT.search(data):
                    reach.follow_document(found.path, decode(data), is_main=is_main, is_shared=is_main and is_shared)

    def _to_file_set(self, root: str, kind: PackageKind, reach: Reach, unlinked: list[str]) -> FileSet:
        components, locations, owned_elsewhere = {}, {}, set()
        for path, (component, location) in reach.members.items():
            name = relative_to(path, root)
            components[name] = component._replace(
                path=name, alias=component.alias and relative_to(component.alias, root)
            )
            if location != path:
                locations[name] = posixpath.relpath(f"/{location}", f"/{root}")
            # Nothing marks this file as code, so the package that owns it would read it as text.
            is_disguised = component.role is Role.PROGRAM and not languages.language_of(
                path, self._tree.read(location).data
            )
            if self._is_elsewhere(root, location) and not is_disguised:
                owned_elsewhere.add(name)
        missed = sorted(reach.missed.items())
        notes = [f"Not scanned: {target}, since {reason}." for target, reason in missed[:_MOST_MISSED]]
        notes += [f"Not scanned: {len(missed) - _MOST_MISSED} more like that."] * (len(missed) > _MOST_MISSED)
        if source := len(reach.named_source - reach.members.keys()):
            notes.append(f"Not scanned: {counted(source, 'source file')} that instructions name and do not have run.")
        for path, count in self._discovery.remote.items():
            if path in reach.members:
                notes.append(
                    f"Not scanned: {count} of the plugins in {relative_to(path, root)}, since they are fetched."
                )
        return FileSet(
            kind,
            components,
            locations,
            frozenset(owned_elsewhere),
            frozenset(relative_to(file, root) for file in unlinked),
            {relative_to(path, root): frozenset(scripts) for path, scripts in reach.scripts.items()},
            self._dependencies(root) if kind is not PackageKind.HOME else frozenset(),
            tuple(notes),
        )

    def _dependencies(self, root: str) -> frozenset[str]:
        found = self._tree.find(root, "package.json")
        leaves = references.settings_in(self._tree.read(found.path)) if found and found.node is Node.FILE else []
        return frozenset(
            str(leaf.keys[1]) for leaf in leaves if len(leaf.keys) == 2 and str(leaf.keys[0]).endswith("ependencies")
        )

"""Works out which of a tree's files belong to each of its plugins, and to its project."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from skillx_lint.catalog import agents, formats, languages, loading, secrets
from skillx_lint.core.components import DEVELOPMENT
from skillx_lint.core.limits import LimitError
from skillx_lint.core.options import EVERY_KIND, ScanScope
from skillx_lint.core.package import Component, FileSet, PackageKind, Role
from skillx_lint.core.patterns import Pattern
from skillx_lint.core.text import counted
from skillx_lint.inputs.layout.finder import Discovery, Loaded, is_loaded, plugin_markers
from skillx_lint.inputs.layout.parts import Parts
from skillx_lint.inputs.layout.reach import Reach
from skillx_lint.inputs.layout.scope import in_agent_folder
from skillx_lint.inputs.layout.tree import Node
from skillx_lint.inputs.paths import enclosing, inside, is_below, parent_of, relative_to

# A skill's other files are followed only if they may name something outside it.
_DOCUMENT_POINTS_OUTSIDE = Pattern(r"\.\.[/\\]|_ROOT\b|PROJECT_DIR|extensionPath|~/\.|HOME\}?/\.")
_SCRIPT_POINTS_OUTSIDE = Pattern(rf"""{_DOCUMENT_POINTS_OUTSIDE.expression}|["']\.\.["']|sys\.path|from \.\.""")
# These manifests name all that is loaded, so a `bin` or a `commands` folder beside one alone means nothing.
_SELF_CONTAINED = ("manifest.json", "openclaw.plugin.json")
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
        has_project = self._loaded["."] or (self._skills["."] and "." not in self._discovery.skills)
        roots = {*self._discovery.plugins, *["."] * bool(has_project)}
        return sorted(root for root in roots if self.kind_at(root) in self._scope.kinds)

    def skills_in(self, root: str) -> list[str]:
        return self._skills[root]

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

    def file_set_for(self, root: str, is_followed: Callable[[str], bool]) -> FileSet:
        """The file set, following references only from the skills for which `is_followed` is true."""
        kind = self.kind_at(root)
        reach = Reach(self._discovery, root, kind, partial(self._has_other_owner, root))
        entry = self._discovery.plugins.get(root, [])
        parts = Parts(self._tree, root, entry, reach.scope.resolver.settings) if kind is PackageKind.PLUGIN else None
        components, skills = self._components_by_part(root, parts), defaultdict(list)
        for skill in self._skills[root]:
            skills[parts.of_skill(skill) if parts else ""].append(skill)
        part_of = {skill: part for part, its in skills.items() for skill in its}
        serves_skills = False
        # A file belongs to the first part that reaches it, so the plugin itself goes first.
        for part in sorted({"", *components, *skills}, key=lambda part: (part == DEVELOPMENT, part)):
            for component, found in components[part]:
                if not agents.is_manifest_path(found.path) or not self._has_other_owner(root, found.path):
                    reach.load(component, found)
            if not part:
                with reach.within_limits(inside(root, "plugin.json")):
                    reach.follow_settings(inside(root, "plugin.json"), entry, "claude-code")
            reach.finish()
            without_skills = len(reach.members) + len(reach.unlinked)
            for skill in skills[part]:
                if is_followed(skill) and not self._is_excluded(f"{skill}/"):
                    self._follow_skill(reach, skill, kind)
            reach.finish()
            serves_skills |= without_skills != len(reach.members) + len(reach.unlinked)
            part_of = dict.fromkeys([*reach.members, *reach.unlinked], part) | part_of
        apart = {relative_to(path, root): part for path, part in part_of.items() if part}
        if kind is PackageKind.PROJECT and not self._loaded[root] and not self._is_started_by_skills(reach):
            return FileSet(kind)
        rest = [file for file in self._files[root] if file not in reach.members]
        if kind is PackageKind.PLUGIN:
            self._add_unlinked(reach, root, [file for file in rest if not self._is_excluded(file)])
        file_set = self._to_file_set(root, kind, reach)._replace(
            serves_skills=serves_skills, agent=parts.agent if parts else "", apart=apart
        )
        if kind is PackageKind.PROJECT:
            unread = frozenset(
                file for file in rest if file not in reach.unlinked and not formats.is_named_as_inert(file)
            )
            return file_set._replace(unread=unread)
        return file_set

    def _is_started_by_skills(self, reach: Reach) -> bool:
        """Whether a folder with no configuration is a project. A collection of skills is one only for its scripts."""
        has_script = any(component.role is Role.PROGRAM for component, _ in reach.members.values())
        return has_script or any(map(in_agent_folder, self._skills["."]))

    def _add_unlinked(self, reach: Reach, root: str, files: list[str]) -> None:
        """The rest of a plugin, with what its links lead to elsewhere in the repository."""
        links = set(self._discovery.links)
        for file in files:
            if self._scope.all_files:
                reach.members[file] = Component(file), file
            elif file not in links:
                reach.unlinked[file] = file
            elif (found := self._tree.find(".", file)) and not is_below(f"{found.path}/", root):
                targets = self._tree.glob(found.path, ("**", "*")) if found.node is Node.FOLDER else [(".", found)]
                for name, (path, node) in targets:
                    if node is Node.FILE and not enclosing(path, self._discovery.skills) and not is_below(path, root):
                        reach.unlinked[posixpath.normpath(f"{file}/{name}")] = path

    def reachable_from(self, root: str, path: str) -> FileSet:
        """The files reachable from one command, or from one skill beyond its own folder."""
        kind = self.kind_at(root)
        reach = Reach(self._discovery, root, kind, partial(self._has_other_owner, root))
        if skill := enclosing(path, self._discovery.skills):
            self._follow_skill(reach, skill, kind)
        elif found := self._tree.find(".", path):
            reach.load(Component(path, Role.COMMAND), found)
        reach.finish()
        return self._to_file_set(root, kind, reach)

    def _components_by_part(self, root: str, parts: Parts | None) -> defaultdict[str, list[Loaded]]:
        """`parts` is None for all but a plugin."""
        components: defaultdict[str, list[Loaded]] = defaultdict(list)
        if parts:
            for loaded in self._plugin_components(root):
                components[parts.of_plugin_file(loaded.component)].append(loaded)
        components[DEVELOPMENT if parts else ""] += self._loaded[root]
        return components

    def _plugin_components(self, root: str) -> Iterator[Loaded]:
        globs = loading.globs(PackageKind.PLUGIN)
        markers = {} if self._discovery.plugins[root] else plugin_markers(self._tree, root)
        if markers and set(markers) <= {*_SELF_CONTAINED}:
            globs = tuple(glob for glob in globs if glob.names[0] in _SELF_CONTAINED)
        for glob in globs:
            for alias, found in self._tree.glob(root, glob.names):
                if not self._is_excluded(path := inside(root, alias)) and is_loaded(self._tree, path, found):
                    yield Loaded(glob.component(path), found)

    def _has_other_owner(self, root: str, path: str) -> bool:
        """A file that two packages reach belongs to the inner one."""
        if enclosing(path, self._discovery.skills):
            return PackageKind.SKILL in self._scope.kinds and not self._is_excluded(path)
        owner = self._owner(path)
        is_inner = owner != root and owner != "." and is_below(owner, root) and PackageKind.PLUGIN in self._scope.kinds
        return is_inner and relative_to(path, owner) in self.file_set(owner).components

    def _follow_skill(self, reach: Reach, skill: str, kind: PackageKind) -> None:
        is_shared = kind is PackageKind.PLUGIN or not loading.AGENT_FOLDERS.isdisjoint(skill.lower().split("/"))
        is_projects = is_shared and kind is PackageKind.PROJECT
        for alias, found in self._tree.glob(skill, ("**", "*")):
            is_main, is_script = agents.is_manifest_path(alias), languages.by_name(alias)
            is_text = is_script or formats.is_document(alias)
            if found.node is Node.FILE and is_text and is_below(found.path, skill):
                data = self._tree.read(found.path).data
                with reach.within_limits(found.path):
                    if is_main and is_shared:
                        reach.follow_document(found.path, data, is_main=True)
                    elif is_script or data.startswith(b"#!"):
                        if is_projects or _SCRIPT_POINTS_OUTSIDE.occurs_in(data):
                            reach.follow_skill_script(found.path, data)
                    elif is_projects or _DOCUMENT_POINTS_OUTSIDE.occurs_in(data):
                        reach.follow_document(found.path, data, is_main=is_main, is_shared=False)

    def _to_file_set(self, root: str, kind: PackageKind, reach: Reach) -> FileSet:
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
            if self._has_other_owner(root, location) and not is_disguised:
                owned_elsewhere.add(name)
        unlinked = {path: location for path, location in reach.unlinked.items() if path not in reach.members}
        for path, location in unlinked.items():
            if location != path:
                locations[relative_to(path, root)] = posixpath.relpath(f"/{location}", f"/{root}")
            if self._scope.all_files:
                components[relative_to(path, root)] = Component(relative_to(path, root))
        unidentified = [
            (relative_to(path, root), *each) for path, its in reach.unidentified.items() for each in its.items()
        ]
        missed = sorted(reach.scope.missed.items())
        notes = [f"Not scanned: {secrets.mask(target)}, since {reason}." for target, reason in missed[:_MOST_MISSED]]
        notes += [f"Not scanned: {len(missed) - _MOST_MISSED} more like that."] * (len(missed) > _MOST_MISSED)
        if kind is not PackageKind.PLUGIN and (source := len(reach.named_source - {*reach.members, *unlinked})):
            notes.append(f"Not scanned: {counted(source, 'source file')} that instructions name and do not have run.")
        return FileSet(
            kind,
            components,
            locations,
            frozenset(owned_elsewhere),
            frozenset(relative_to(file, root) for file in unlinked).difference(components),
            frozenset(),
            tuple(sorted(unidentified)),
            {relative_to(path, root): frozenset(scripts) for path, scripts in reach.scripts.items()},
            _dependencies(reach, root) if kind is not PackageKind.HOME else frozenset(),
            tuple(notes),
        )


def _dependencies(reach: Reach, root: str) -> frozenset[str]:
    leaves = []
    with suppress(LimitError):
        leaves = reach.scope.resolver.settings(root, "package.json")
    return frozenset(str(keys[1]) for keys, _, _ in leaves if len(keys) == 2 and str(keys[0]).endswith("ependencies"))

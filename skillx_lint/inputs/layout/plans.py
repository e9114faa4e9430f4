"""Sharing out a tree's files among its plugins and its project."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from skillx_lint.catalog import agents, formats, languages, loading
from skillx_lint.core.options import EVERY_KIND, ScanScope
from skillx_lint.core.package import Component, PackageKind, Plan, Role
from skillx_lint.core.regex import regex
from skillx_lint.core.text import counted, decode
from skillx_lint.inputs.layout import names
from skillx_lint.inputs.layout.reach import Reach
from skillx_lint.inputs.layout.survey import Loaded, Survey
from skillx_lint.inputs.layout.tree import Node
from skillx_lint.inputs.paths import enclosing, inside, is_below, parent_of, relative_to

_WAY_OUT = regex(rb"\.\./|_ROOT\b|PROJECT_DIR|extensionPath")
_MOST_MISSED = 10


class Planner:
    def __init__(
        self,
        survey: Survey,
        scope: ScanScope = EVERY_KIND,
        is_excluded: Callable[[str], bool] = lambda path: False,
        kind: PackageKind = PackageKind.PROJECT,
    ) -> None:
        """`kind` is that of the package which holds what lies in no plugin. Exclusion hides nothing that is started."""
        self._survey, self._tree = survey, survey.tree
        self._scope = scope
        self._is_excluded = is_excluded
        self._kind = kind
        self._plans: dict[str, Plan] = {}
        self._loaded, self._files, self._skills = defaultdict(list), defaultdict(list), defaultdict(list)
        for loaded in survey.loaded:
            if not enclosing(loaded.component.path, survey.skills) and not is_excluded(loaded.component.path):
                self._loaded[self._owner(loaded.component.path)].append(loaded)
        for skill in survey.skills:
            self._skills[self._owner(parent_of(skill))].append(skill)
        owners = {folder: self._owner(folder) for folder in set(map(parent_of, survey.files + survey.links))}
        for file in survey.files + survey.links:
            self._files[owners[parent_of(file)]].append(file)

    def _owner(self, path: str) -> str:
        return enclosing(path, self._survey.plugins) or "."

    def roots(self) -> list[str]:
        roots = {*self._survey.plugins, *["."] * bool(self._loaded["."])}
        return sorted(root for root in roots if self.kind_at(root) in self._scope.kinds)

    def kind_at(self, root: str) -> PackageKind:
        return PackageKind.PLUGIN if root in self._survey.plugins else self._kind

    def plans(self) -> Iterator[tuple[str, Plan]]:
        return ((root, plan) for root in self.roots() if (plan := self.plan(root)).components or plan.unloaded)

    def plan(self, root: str) -> Plan:
        if root not in self._plans:
            self._plans[root] = self.plan_for(root, lambda skill: True)
        return self._plans[root]

    def plan_for(self, root: str, counts: Callable[[str], bool]) -> Plan:
        """Of what the skills name, only that of those which count is followed."""
        kind = self.kind_at(root)
        reach = Reach(self._survey, root, kind, partial(self._is_elsewhere, root))
        for component, found in self._components(root, kind):
            if not agents.is_manifest(posixpath.basename(found.path)) or not self._is_elsewhere(root, found.path):
                reach.load(component, found)
        reach.follow_settings(inside(root, "plugin.json"), self._survey.plugins.get(root, []), "claude-code")
        reach.finish()
        own = set(reach.members)
        for skill in self._skills[root]:
            if counts(skill) and not self._is_excluded(f"{skill}/"):
                self._follow_skill(reach, skill, kind)
        reach.finish()
        unloaded = [file for file in self._files[root] if file not in reach.members]
        if kind is PackageKind.PLUGIN:
            unloaded = [file for file in unloaded if not self._is_excluded(file)]
        plan = self._planned(root, kind, reach, unloaded)._replace(serves_skills=own != reach.members.keys())
        return plan.whole() if kind is PackageKind.PLUGIN and self._scope.all_files else plan

    def plan_of_use(self, root: str, path: str) -> Plan:
        """What one command brings into play, or what one skill does beyond its own folder."""
        kind = self.kind_at(root)
        reach = Reach(self._survey, root, kind, partial(self._is_elsewhere, root))
        if skill := enclosing(path, self._survey.skills):
            self._follow_skill(reach, skill, kind)
        elif found := self._tree.find(".", path):
            reach.load(Component(path, Role.COMMAND), found)
        reach.finish()
        return self._planned(root, kind, reach, [])

    def _components(self, root: str, kind: PackageKind) -> Iterator[Loaded]:
        for glob in loading.globs(kind) if kind is PackageKind.PLUGIN else ():
            for alias, found in self._tree.glob(root, glob.names):
                if not self._is_excluded(path := inside(root, alias)):
                    yield Loaded(glob.component(path), found)
        yield from self._loaded[root]

    def _is_elsewhere(self, root: str, path: str) -> bool:
        """A file that two packages reach belongs to the inner one."""
        if enclosing(path, self._survey.skills):
            return PackageKind.SKILL in self._scope.kinds and not self._is_excluded(path)
        owner = self._owner(path)
        is_inner = owner != root and owner != "." and is_below(owner, root) and PackageKind.PLUGIN in self._scope.kinds
        return is_inner and relative_to(path, owner) in self.plan(owner).components

    def _follow_skill(self, reach: Reach, skill: str, kind: PackageKind) -> None:
        is_shared = kind is PackageKind.PLUGIN or not loading.AGENT_FOLDERS.isdisjoint(skill.lower().split("/"))
        for alias, found in self._tree.glob(skill, ("**", "*")):
            is_main = agents.is_manifest(posixpath.basename(alias))
            is_text = formats.extension(alias) in formats.DOCUMENTS or languages.by_name(alias)
            if found.node is Node.FILE and is_text and is_below(found.path, skill):
                data = self._tree.read(found.path).data
                if (is_main and is_shared) or _WAY_OUT.search(data):
                    reach.follow_document(found.path, decode(data), is_main=is_main, is_shared=is_main and is_shared)

    def _planned(self, root: str, kind: PackageKind, reach: Reach, unloaded: list[str]) -> Plan:
        components, locations, borrowed = {}, {}, set()
        for path, (component, location) in reach.members.items():
            name = relative_to(path, root)
            components[name] = component._replace(
                path=name, alias=component.alias and relative_to(component.alias, root)
            )
            if location != path:
                locations[name] = posixpath.relpath(f"/{location}", f"/{root}")
            # Its owner would not take it for code.
            is_disguised = component.role is Role.PROGRAM and not languages.language_of(
                path, self._tree.read(location).data
            )
            if self._is_elsewhere(root, location) and not is_disguised:
                borrowed.add(name)
        missed = sorted(reach.missed.items())
        notes = [f"Not scanned: {target}, since {reason}." for target, reason in missed[:_MOST_MISSED]]
        notes += [f"Not scanned: {len(missed) - _MOST_MISSED} more like that."] * (len(missed) > _MOST_MISSED)
        if source := len(reach.named_source - reach.members.keys()):
            notes.append(f"Not scanned: {counted(source, 'source file')} that instructions name and do not have run.")
        for path, count in self._survey.remote.items():
            if path in reach.members:
                notes.append(
                    f"Not scanned: {count} of the plugins in {relative_to(path, root)}, since they are fetched."
                )
        return Plan(
            kind,
            components,
            locations,
            frozenset(borrowed),
            frozenset(relative_to(file, root) for file in unloaded),
            {relative_to(path, root): frozenset(scripts) for path, scripts in reach.scripts.items()},
            self._dependencies(root) if kind is not PackageKind.HOME else frozenset(),
            tuple(notes),
        )

    def _dependencies(self, root: str) -> frozenset[str]:
        found = self._tree.find(root, "package.json")
        leaves = names.settings_in(self._tree.read(found.path)) if found and found.node is Node.FILE else []
        return frozenset(
            str(leaf.keys[1]) for leaf in leaves if len(leaf.keys) == 2 and str(leaf.keys[0]).endswith("ependencies")
        )

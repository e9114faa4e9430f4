"""Every package that the user's agents load, at home and in the current project."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from skillx_lint.catalog.agents import AGENT_FOLDERS
from skillx_lint.core.options import ScanScope
from skillx_lint.core.package import FileSet, PackageKind
from skillx_lint.inputs.discovery import label_for, tree_at
from skillx_lint.inputs.disk import PackageFolder
from skillx_lint.inputs.installed.folders import is_within, project_folders, skill_folders
from skillx_lint.inputs.installed.home import Home
from skillx_lint.inputs.installed.plugins import Plugin, installed_plugins
from skillx_lint.inputs.installed.records import skill_sources
from skillx_lint.inputs.installed.searching import folders_with_skills, project_root, skills_in
from skillx_lint.inputs.layout.file_sets import FileSetBuilder
from skillx_lint.inputs.layout.finder import Discovery, discover, listed_plugins
from skillx_lint.inputs.layout.tree import Node

_MARKETPLACE = ".claude-plugin/marketplace.json"


class Installed(NamedTuple):
    folder: PackageFolder
    agents: tuple[str, ...]
    source: str = ""


def installed_packages(start: str, scope: ScanScope) -> list[Installed]:
    """Each real folder comes once, with all the agents that load it."""
    root = project_root(start)
    project = [*project_folders(start), *(folders_with_skills(root) if root else ())]
    found = [each for agent in AGENT_FOLDERS for each in _skills(agent, project, root, scope)]
    for agent in AGENT_FOLDERS:
        for plugin in installed_plugins(agent):
            found += (Installed(folder, (agent,), plugin.source) for folder in _in_plugin(plugin, scope))
    home = Home(os.fspath(each.folder.root) for each in found if each.folder.kind is PackageKind.SKILL)
    for folder in (home.package(), *([_project(root)] if root else [])):
        if folder.file_set and folder.file_set.components:
            agents = {each.agent for each in folder.file_set.components.values()}
            found.append(Installed(folder, tuple(agent for agent in AGENT_FOLDERS if agent in agents)))
    return _merged(each for each in found if each.folder.kind in scope.kinds)


def plugin_builder(plugin: Plugin, scope: ScanScope) -> tuple[Discovery, FileSetBuilder]:
    """It is a plugin because it is installed as one, with a manifest or without."""
    discovery = discover(tree_at(Path(plugin.root)))
    discovery.plugins = {".": discovery.plugins.get(".", [])}
    marketplace = tree_at(Path(plugin.marketplace or plugin.root))
    if (listing := marketplace.find(".", _MARKETPLACE)) and listing.node is Node.FILE:
        for _, leaves in listed_plugins(marketplace, ".", listing.path):
            if any(leaf.keys == ("name",) and leaf.text == plugin.name for leaf in leaves):
                discovery.plugins["."] += leaves
    return discovery, FileSetBuilder(discovery, scope)


def project_builder(root: str, start: str = ".") -> FileSetBuilder:
    """A repository that offers a plugin has not installed it, and one that is a skill is still a project."""
    discovery = discover(tree := tree_at(Path(root)), start)
    discovery = discover(tree, start, enters_skills=True) if "." in discovery.skills else discovery
    discovery.plugins.pop(".", None)
    return FileSetBuilder(discovery)


def folder_at(root: str, file_set: FileSet | None = None) -> PackageFolder:
    local = (
        frozenset(path for path in file_set.components if path.endswith("settings.local.json"))
        if file_set
        else frozenset()
    )
    return PackageFolder(Path(root), label_for(Path(root)), file_set=file_set, private=local)


def _project(root: str) -> PackageFolder:
    return folder_at(root, project_builder(root).file_set("."))


def _skills(agent: str, project: list[str], root: str | None, scope: ScanScope) -> Iterator[Installed]:
    at_home, in_project = skill_sources(), skill_sources(project)
    for found in skills_in(skill_folders(agent, project), nested=False):
        real, name = os.path.realpath(found.folder), os.path.basename(found.folder)
        source = (in_project if root and is_within(real, root) else at_home).get(name, "")
        is_plugin = found.is_plugin and not found.manifest
        for folder in _in_plugin(Plugin(real, name), scope) if is_plugin else [folder_at(real)]:
            yield Installed(folder, (agent,), source)


def _in_plugin(plugin: Plugin, scope: ScanScope) -> Iterator[PackageFolder]:
    discovery, builder = plugin_builder(plugin, scope)
    yield from (folder_at(os.path.normpath(os.path.join(plugin.root, skill))) for skill in sorted(discovery.skills))
    links = (os.path.join(plugin.root, link) for link in discovery.links)
    yield from (folder_at(os.path.realpath(each.folder)) for each in skills_in(links, nested=False) if each.manifest)
    if "." not in discovery.skills and ((file_set := builder.file_set(".")).components or file_set.unlinked):
        yield folder_at(plugin.root, file_set)


def _merged(found: Iterable[Installed]) -> list[Installed]:
    merged: dict[tuple[Path, PackageKind], Installed] = {}
    for each in sorted(found, key=lambda each: len(each.folder.root.parts)):
        key = each.folder.root, each.folder.kind
        # A skill is read with all that lies in it.
        key = next((outer for above in key[0].parents if (outer := (above, PackageKind.SKILL)) in merged), key)
        known = merged.setdefault(key, each)
        agents = tuple(agent for agent in AGENT_FOLDERS if agent in (*known.agents, *each.agents))
        merged[key] = Installed(known.folder, agents, known.source or each.source)
    return sorted(merged.values(), key=lambda each: each.folder.label)

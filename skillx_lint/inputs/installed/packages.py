"""Lists every package that the user's agents load: at home, in managed folders and in the current project."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from skillx_lint.catalog.agents import OTHER_SKILL_FOLDERS, SEARCH_PATHS
from skillx_lint.core.options import ScanScope
from skillx_lint.core.package import PackageKind
from skillx_lint.inputs.disk import PackageFolder
from skillx_lint.inputs.installed import plugin_gate
from skillx_lint.inputs.installed.building import PluginBuilder, project_package
from skillx_lint.inputs.installed.folders import home, paths_of, project_folders, skill_folders
from skillx_lint.inputs.installed.home import home_package, managed_packages
from skillx_lint.inputs.installed.plugins import Plugin, installed_plugins
from skillx_lint.inputs.installed.records import skill_sources
from skillx_lint.inputs.installed.searching import folders_with_skills, project_root, skills_in
from skillx_lint.inputs.installed.skills import skill_package


class Installed(NamedTuple):
    folder: PackageFolder
    # What the user calls it: a skill's folder as the agent sees it, a plugin's name, or home, managed or project.
    name: str
    agents: tuple[str, ...]
    source: str = ""
    # For a plugin and each of its skills, the plugin's real folder.
    plugin: str = ""
    is_disabled: bool = False


def installed_packages(start: str, scope: ScanScope) -> list[Installed]:
    """Each real folder comes once, with all the agents that load it."""
    root = project_root(start)
    project = list(dict.fromkeys([*project_folders(start), *(folders_with_skills(root) if root else ())]))
    found: list[Installed] = []
    plugins: dict[str, list[tuple[str, Plugin]]] = defaultdict(list)
    skills: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for agent, folder in _skill_folders(project):
        for hit in skills_in([folder], nested=False):
            real = os.path.realpath(hit.folder)
            if hit.is_plugin and not hit.manifest:
                plugins[real].append((agent, Plugin(real, os.path.basename(hit.folder))))
            else:
                skills[real].append((agent, hit.folder))
    for agent in SEARCH_PATHS:
        for plugin in installed_plugins(agent, project_folders(start)):
            if not plugin_gate.is_unaltered_at(plugin.root):
                plugins[plugin.root].append((agent, plugin))
    sources = skill_sources(project)
    for real, uses in skills.items():
        agents, folders = zip(*uses, strict=True)
        found.append(Installed(skill_package(folders[0]), os.path.basename(folders[0]), agents, sources.get(real, "")))
    for listings in plugins.values():
        found += plugin_packages([plugin for _, plugin in listings], tuple(agent for agent, _ in listings), scope)
    configurations = [("home", home_package(os.fspath(each.folder.root) for each in found if not each.folder.file_set))]
    configurations += (("managed", folder) for folder in managed_packages())
    configurations += [("project", project_package(root))] if root else []
    for name, package in configurations:
        if package.file_set and (components := package.file_set.components.values()):
            found.append(Installed(package, name, tuple(sorted({each.agent for each in components} - {""}))))
    return [each for each in _merged(found) if each.folder.kind in scope.kinds]


def plugin_packages(listings: Sequence[Plugin], agents: tuple[str, ...], scope: ScanScope) -> list[Installed]:
    """The plugin, and then its skills. `listings` share one folder."""
    first, is_disabled = listings[0], all(each.is_disabled for each in listings)
    plugin, *skills = PluginBuilder(listings, scope).packages()
    named = [(plugin, first.name), *((skill, f"{first.name}:{skill.root.name}") for skill in skills)]
    return [Installed(folder, name, agents, first.source, first.root, is_disabled) for folder, name in named]


def _skill_folders(project: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each folder that may hold skills, with its agent."""
    for agent in SEARCH_PATHS:
        yield from ((agent, folder) for folder in skill_folders(agent, project))
    known = {name for folders in SEARCH_PATHS.values() for pattern in folders.skills for name in pattern.split("/")}
    for pattern in OTHER_SKILL_FOLDERS:
        depth = pattern.partition("*")[2].count("/")
        for folder in paths_of(pattern, project=[each for each in project if each != os.path.realpath(home())]):
            if (name := Path(folder).parents[depth - 1].name) not in known:
                yield name.lstrip("."), folder


def _merged(found: Iterable[Installed]) -> list[Installed]:
    merged: dict[tuple[Path, PackageKind], Installed] = {}
    for each in sorted(found, key=lambda each: len(each.folder.root.parts)):
        key = each.folder.key
        # A skill is read with all that lies in it.
        if not each.folder.kind.is_configuration:
            key = next((outer for above in key[0].parents if (outer := (above, PackageKind.SKILL)) in merged), key)
        known = merged.setdefault(key, each)
        merged[key] = known._replace(
            agents=tuple(dict.fromkeys((*known.agents, *each.agents))),
            source=known.source or each.source,
            plugin=known.plugin or (each.plugin if each.folder.root == known.folder.root else ""),
        )
    return sorted(merged.values(), key=lambda each: each.folder.label)

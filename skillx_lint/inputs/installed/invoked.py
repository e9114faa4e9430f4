"""The installed skills and commands that a name may stand for. An agent's event gives no path."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from skillx_lint.catalog.agents import GUARDED
from skillx_lint.inputs.installed.folders import paths_of, project_folders, skill_folders
from skillx_lint.inputs.installed.plugins import Plugin, installed_plugins, names_of_plugin, parts_of
from skillx_lint.inputs.installed.searching import files_in, folders_with_skills, project_root, skills_in
from skillx_lint.inputs.names import loosely, may_declare


class Invoked(NamedTuple):
    # A skill's folder with links resolved, or a command's file.
    path: str
    is_command: bool = False
    plugin: Plugin | None = None
    # For a command of a project, the project's folder.
    project: str = ""


def invoked_by(name: str, agent: str, starts: Sequence[str]) -> list[Invoked]:
    """`starts` are the folders that the agent works in."""
    project = list(dict.fromkeys(folder for start in starts for folder in project_folders(start)))
    if found := _named(name, agent, project, installed_plugins(agent)):
        return found
    # Those of a subfolder are loaded once the agent works there, and may be called `folder:name`.
    below = [folder for root in set(map(project_root, starts)) if root for folder in folders_with_skills(root)]
    below = [folder for folder in below if folder not in project]
    names = dict.fromkeys([name, name.rpartition(":")[2]]) if below else ()
    return [each for short in names for each in _named(short, agent, below, ()) if each.path.startswith(tuple(below))]


def _named(name: str, agent: str, project: Sequence[str], plugins: Iterable[Plugin]) -> list[Invoked]:
    wanted, found, plugins = {loosely(name)}, [], list(plugins)
    for each in skills_in(skill_folders(agent, project), nested=True):
        real = os.path.realpath(each.folder) if each.is_plugin else ""
        plugins += [Plugin(real, os.path.basename(each.folder))] if real else []
        if _is_called(each.folder, each.manifest, wanted):
            found.append(Invoked(os.path.realpath(each.folder)))
    if folder := GUARDED[agent].commands_in:
        places = [(path, "") for path in paths_of(f"~/{folder}/commands", agent)]
        places += [(path, root) for root in project if (path := os.path.join(root, folder, "commands")) != places[0][0]]
        found += (Invoked(file, True, project=root) for path, root in places for file in _commands([path], wanted))
    prefix, _, rest = name.partition(":")
    for plugin in plugins:
        if not rest or loosely(prefix) in map(loosely, names_of_plugin(plugin)):
            found += _in_plugin(plugin, wanted | {loosely(rest or name)}, has_commands=bool(folder))
    return list(dict.fromkeys(found))


def _in_plugin(plugin: Plugin, wanted: set[str], *, has_commands: bool) -> Iterator[Invoked]:
    parts = parts_of(plugin)
    is_a_skill = os.path.isfile(os.path.join(plugin.root, "SKILL.md"))
    for each in skills_in([*parts.skills, *parts.commands, *[plugin.root] * is_a_skill], nested=True):
        if _is_called(each.folder, each.manifest, wanted):
            yield Invoked(os.path.realpath(each.folder), plugin=plugin)
    if has_commands:
        yield from (Invoked(file, True, plugin) for file in _commands(parts.commands, wanted))
        # Its text may be in the manifest itself, so the whole plugin stands for it.
        if not wanted.isdisjoint(map(loosely, parts.named_commands)):
            yield Invoked(plugin.root, True, plugin)


def _is_called(folder: str, manifest: str, wanted: set[str]) -> bool:
    return loosely(os.path.basename(folder)) in wanted or (bool(manifest) and may_declare(manifest, wanted))


def _commands(places: Iterable[str], wanted: set[str]) -> Iterator[str]:
    for file, path in files_in(places, ".md"):
        names = (path[:-3], os.path.basename(path)[:-3])
        if not wanted.isdisjoint(map(loosely, names)) or may_declare(file, wanted):
            yield file

"""Finds the installed skills, commands and subagents that an agent's event may stand for."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from skillx_lint.catalog.agents import GUARDED, MANIFEST, SEARCH_PATHS, Subject, is_manifest
from skillx_lint.core.errors import SkillxError
from skillx_lint.inputs.installed.folders import is_within, paths_of, project_folders, skill_folders
from skillx_lint.inputs.installed.plugins import (
    Plugin,
    component_paths,
    installed_plugins,
    known_marketplace,
    names_of_plugin,
)
from skillx_lint.inputs.installed.preloads import preloads_of
from skillx_lint.inputs.installed.searching import SearchHit, files_in, folders_with_skills, project_root, skills_in
from skillx_lint.inputs.names import may_declare, normalised_name


class LoadRequest(NamedTuple):
    agent: str
    subject: Subject
    text: str
    # The folders that the agent works in. Relative paths start from the first.
    folders: tuple[str, ...]
    # For a plugin, `name@marketplace`.
    provenance: str = ""


class Invoked(NamedTuple):
    # A skill's folder, as the agent sees it, or the file of a command or subagent.
    path: str
    # The file whose front matter may bring in more.
    manifest: str
    is_skill: bool
    plugin: Plugin | None = None
    # For a command or subagent of a project, the project's folder.
    project: str = ""


class CandidateFinder:
    """An event gives a name and no path, and agents differ in which of several wins, so every candidate is returned."""

    def __init__(self, request: LoadRequest) -> None:
        self._request = request
        self._agent = request.agent
        self._agent_folder = GUARDED[request.agent].commands_in
        self._project = list(dict.fromkeys(each for start in request.folders for each in project_folders(start)))

    def invoked(self) -> list[Invoked]:
        subject, text = self._request.subject, self._request.text
        if subject is Subject.SHELL:
            return self._touched_by(text)
        if subject is Subject.PROMPT:
            names = {name for word in re.findall(r"\$([\w:-]+)", text) for name in (word, *word.split(":"))}
            links = re.findall(r"\[\$[^\]\n]*+\]\s*+\(\s*+(?:skill://)?([^)\n]*+)\)", text)
            return [*self._skills(names), *self._skills_containing(os.path.realpath(link.strip()) for link in links)]
        return self._with_preloads(subject, text.lstrip("/"))

    def starting_plugin(self) -> list[Plugin]:
        """The listings of the plugin whose folder the event names. One from `--plugin-dir` is listed nowhere."""
        if not os.path.isdir(root := os.path.realpath(self._request.text)):
            raise SkillxError("the plugin's folder cannot be read")
        name, _, market = self._request.provenance.rpartition("@")
        return self.listings_at(root) or [Plugin(root, name, market, known_marketplace(market, self._project))]

    def listings_at(self, root: str) -> list[Plugin]:
        return [plugin for plugin in self._plugins if plugin.root == root]

    def outermost(self, skill: str) -> str:
        """The skill that holds this one, or else itself. Flows are followed across all that lies in a skill."""
        parents = Path(os.path.realpath(skill)).parents
        outer = [str(parent) for parent in reversed(parents) if (parent / MANIFEST).is_file()]
        folders = {os.path.realpath(each.folder): each.folder for each in self._own_skills} if outer else {}
        return next((folders[real] for real in outer if real in folders), skill)

    @cached_property
    def _plugins(self) -> list[Plugin]:
        among_skills = (each.folder for each in self._own_skills if each.is_plugin)
        return [
            *installed_plugins(self._agent, self._project),
            *(Plugin(os.path.realpath(folder), os.path.basename(folder)) for folder in among_skills),
        ]

    def _with_preloads(self, subject: Subject, name: str) -> list[Invoked]:
        """A subagent preloads its `skills`, and a skill may run in the subagent that its `agent` names."""
        found: dict[Invoked, None] = {}
        skills, subagents = ({name}, set[str]()) if subject is Subject.SKILL else (set[str](), {name})
        while new := [each for each in (*self._skills(skills), *self._subagents(subagents)) if each not in found]:
            found |= dict.fromkeys(new)
            preloads = [preloads_of(each.manifest) for each in new if each.manifest and self._agent_folder]
            skills = {name for each in preloads for name in each.skills}
            subagents = {name for each in preloads for name in each.subagents}
        return list(found)

    def _skills(self, names: set[str]) -> Iterator[Invoked]:
        """Commands count too, where the agent invokes them as it does skills."""
        if not names:
            return
        for each in self._own_skills:
            if _has_name(each, self._spellings(names, each.folder)):
                yield Invoked(each.folder, each.manifest, is_skill=True)
        yield from self._own_files("commands", names)
        for plugin, wanted in self._plugins_for(names):
            hits = (each for each in _skills_of(plugin) if _has_name(each, wanted))
            yield from (Invoked(each.folder, each.manifest, is_skill=True, plugin=plugin) for each in hits)
            if self._agent_folder:
                paths = component_paths(plugin)
                yield from (Invoked(file, file, False, plugin) for file in _files_named(paths.commands, wanted))
                if not wanted.isdisjoint(map(normalised_name, paths.inline_commands)):
                    yield Invoked(plugin.root, "", is_skill=False, plugin=plugin)

    def _subagents(self, names: set[str]) -> Iterator[Invoked]:
        if not names:
            return
        yield from self._own_files("agents", names)
        for plugin, wanted in self._plugins_for(names):
            files = _files_named(component_paths(plugin).subagents, wanted)
            yield from (Invoked(file, file, is_skill=False, plugin=plugin) for file in files)

    def _own_files(self, kind: str, names: set[str]) -> Iterator[Invoked]:
        """The `commands` or `agents` of the user, the administrator and the project."""
        if not self._agent_folder:
            return
        below = f"{self._agent_folder}/{kind}"
        patterns = [f"{start}/{below}" for start in ("~", *SEARCH_PATHS[self._agent].managed)]
        projects = {folder: "" for pattern in patterns for folder in paths_of(pattern, self._agent)}
        for root in (*self._project, *self._subfolders):
            projects.setdefault(os.path.normpath(os.path.join(root, below)), root)
        for folder, root in projects.items():
            for file in _files_named([folder], self._spellings(names, folder)):
                yield Invoked(file, file, is_skill=False, project=root)

    def _spellings(self, names: set[str], path: str) -> set[str]:
        """What a subfolder holds may also be called `folder:name`."""
        is_nested = any(is_within(path, os.path.join(folder, self._agent_folder)) for folder in self._subfolders)
        return {
            *map(normalised_name, names),
            *(normalised_name(name.rpartition(":")[2]) for name in names if is_nested),
        }

    def _plugins_for(self, names: set[str]) -> Iterator[tuple[Plugin, set[str]]]:
        """Each plugin that may hold one of the names, with the names to look for in it."""
        for plugin in self._plugins:
            wanted = set()
            for name in names:
                prefix, _, rest = name.partition(":")
                if not rest or normalised_name(prefix) in map(normalised_name, names_of_plugin(plugin)):
                    wanted |= {
                        normalised_name(name),
                        normalised_name(rest or name),
                        normalised_name(name.rpartition(":")[2]),
                    }
            if wanted:
                yield plugin, wanted

    def _touched_by(self, command: str) -> list[Invoked]:
        """The skills whose files a shell command names. It is not parsed, so this errs towards matching."""
        import glob

        cwd = os.path.realpath(self._request.folders[0])
        unquoted = re.sub(r"""["']|\\(?= )""", "", command)
        quoted = re.findall(r"""(?<=")[^"\n]++(?=")|(?<=')[^'\n]++(?=')""", command)
        paths: list[str] = []
        for word in dict.fromkeys([*re.findall(r"[^\s;&|<>()=,`]+", unquoted), *quoted]):
            path = os.path.join(cwd, os.path.expanduser(os.path.expandvars(word)))
            is_glob = "*" in word and "skills" in path.lower()
            paths += map(os.path.realpath, glob.glob(path) if is_glob else filter(os.path.exists, [path]))
        # Work inside a skill's own folder is its author's, and must stay possible.
        found = [
            each
            for each in self._skills_containing(paths)
            if not is_within(cwd, os.path.realpath(each.path)) or any(is_manifest(os.path.basename(p)) for p in paths)
        ]
        # After a `cd`, or through a variable, only the last names of the path can be recognised.
        spelt = unquoted.replace("\\", "/").lower()
        if "skill.md" in spelt:
            found += (each for each in self._every_skill if _is_named_in(spelt, os.path.basename(each.path).lower()))
        return list(dict.fromkeys(found))

    def _skills_containing(self, real_paths: Iterable[str]) -> list[Invoked]:
        paths = list(real_paths)
        skills = ((each, os.path.realpath(each.path)) for each in (self._every_skill if paths else ()))
        return [each for each, real in skills if any(is_within(path, real) for path in paths)]

    @cached_property
    def _every_skill(self) -> list[Invoked]:
        found = [Invoked(each.folder, each.manifest, is_skill=True) for each in self._own_skills]
        for plugin in self._plugins:
            found += (Invoked(each.folder, each.manifest, True, plugin) for each in _skills_of(plugin))
        return found

    @cached_property
    def _own_skills(self) -> list[SearchHit]:
        return list(skills_in(skill_folders(self._agent, [*self._project, *self._subfolders]), nested=True))

    @cached_property
    def _subfolders(self) -> list[str]:
        """Claude Code loads what a subfolder of the project holds once it has worked there."""
        roots = set(filter(None, map(project_root, self._request.folders))) if self._agent_folder else ()
        return [folder for root in sorted(roots) for folder in folders_with_skills(root) if folder not in self._project]


def _skills_of(plugin: Plugin) -> Iterator[SearchHit]:
    paths = component_paths(plugin)
    own = [plugin.root] if os.path.isfile(os.path.join(plugin.root, MANIFEST)) else []
    return skills_in([*paths.skills, *paths.commands, *own], nested=True)


def _has_name(skill: SearchHit, wanted: set[str]) -> bool:
    has_name = normalised_name(os.path.basename(skill.folder)) in wanted
    return has_name or (bool(skill.manifest) and may_declare(skill.manifest, wanted))


def _files_named(places: Iterable[str], wanted: set[str]) -> Iterator[str]:
    for file, path in files_in(places, ".md"):
        names = (path[:-3], os.path.basename(path)[:-3])
        if not wanted.isdisjoint(map(normalised_name, names)) or may_declare(file, wanted):
            yield file


def _is_named_in(command: str, folder: str) -> bool:
    name = re.escape(folder)
    return re.search(rf"skills/{name}(?![\w.-])|(?<![\w.-]){name}/skill\.md", command) is not None

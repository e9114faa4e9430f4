"""The user's own agent configuration, and an administrator's, as packages. The home folder is never searched."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from skillx_lint.catalog import paths
from skillx_lint.catalog.agents import SEARCH_PATHS, SETTINGS_VARIABLES
from skillx_lint.catalog.paths import PathKind
from skillx_lint.core.package import Component, Entry, FileSet, Loading, PackageKind, Role
from skillx_lint.inputs.discovery import label_for
from skillx_lint.inputs.disk import PackageFolder, read_entry
from skillx_lint.inputs.installed.folders import children_of, home, is_folder, is_within, paths_of, relative
from skillx_lint.inputs.layout.file_sets import FileSetBuilder
from skillx_lint.inputs.layout.finder import Discovery, Loaded
from skillx_lint.inputs.layout.tree import Listing, Node, Tree
from skillx_lint.inputs.own_settings import reviewable_part
from skillx_lint.inputs.paths import enclosing, inside, parent_of

_NEVER_OPENED = {PathKind.CREDENTIALS, PathKind.CONVERSATION, PathKind.PROJECT_SECRETS}
# Gemini CLI takes variables from this file that can redirect it.
_SETTINGS_AMONG_CREDENTIALS = ".gemini/.env"
_DATA = (".json", ".jsonc", ".yaml", ".yml", ".ini", ".conf", ".env")
_CLAUDE_STATE = ".claude.json"


class ConfigurationTree:
    """A folder whose links are followed, being the user's own, and whose credentials and transcripts are hidden.

    `mounts` maps paths in the tree to where they really are, so that a moved agent's folder keeps its usual name.
    """

    def __init__(self, root: str, mounts: Mapping[str, str]) -> None:
        self._root = root
        self._mounts = mounts
        self._listed: dict[tuple[str, str], str] = {}
        self._tree = Tree(self._listing, self._read, root.replace(os.sep, "/"))

    def package(
        self, folders: Iterable[str], settings: Iterable[tuple[str, str]], skills: Iterable[str] = ()
    ) -> PackageFolder:
        """What agents load from `folders`, and the `settings` (a glob and its agent). `skills` are left out."""
        discovery = Discovery(self._tree)
        for folder in folders:
            discovery.add_loaded(folder)
        for pattern, agent in settings:
            for path, found in self._tree.glob(".", tuple(pattern.lower().split("/"))):
                discovery.loaded.append(Loaded(Component(path, Role.SETTINGS, agent, Loading.AT_START), found))
        discovery.skills.update(filter(None, map(self.path_of, skills)))
        return self._folder(FileSetBuilder(discovery, kind=PackageKind.HOME).file_set_for(".", lambda skill: False))

    def reachable_from(self, location: str, *, is_skill: bool = False) -> PackageFolder | None:
        """The files reachable from a command or a skill. None if it is not in this tree."""
        if not (path := self.path_of(location)):
            return None
        discovery = Discovery(self._tree)
        discovery.skills.update([path] if is_skill else [])
        return self._folder(FileSetBuilder(discovery, kind=PackageKind.HOME).reachable_from(".", path))

    def with_mount(self, folder: str) -> ConfigurationTree:
        return ConfigurationTree(self._root, {**self._mounts, ".elsewhere": folder})

    def path_of(self, location: str) -> str | None:
        for name, folder in (*self._mounts.items(), (".", self._root)):
            for start in (folder, os.path.realpath(folder)):
                if is_within(location, start):
                    return posixpath.normpath(f"{name}/{relative(location, start)}")
        return None

    def _folder(self, file_set: FileSet) -> PackageFolder:
        locations = {path: self._location(path) for path in (*file_set.components, *file_set.unlinked)}
        # Data files may configure a server or a hook's program, so they are as private as the settings.
        private = frozenset(
            path for path, each in file_set.components.items() if each.role is Role.SETTINGS or path.endswith(_DATA)
        )
        root = Path(self._root)
        return PackageFolder(root, label_for(root), file_set=file_set._replace(locations=locations), private=private)

    def _location(self, path: str) -> str:
        mount = enclosing(path, self._mounts)
        return os.path.realpath(self._mounts[mount] + path[len(mount) :] if mount else os.path.join(self._root, path))

    def _read(self, path: str) -> Entry:
        entry = read_entry(Path(), self._location(path))._replace(path=path)
        return reviewable_part(entry) if path.endswith(".json") else entry

    def _listing(self, folder: str) -> Listing:
        location = self._location(folder)
        # A folder is listed once under each top-level name, or links in a circle would never end.
        if self._listed.setdefault((folder.partition("/")[0], location), folder) != folder:
            return {}
        listing = {}
        # Most folders are never entered, so one is tested for credentials only now.
        for child in children_of(location) if folder == "." or not _is_hidden(folder, location) else ():
            path = inside(folder, child.name)
            if is_folder(child):
                listing[child.name] = Node.FOLDER
            elif os.path.exists(child) and not _is_hidden(path, self._location(path) if child.is_symlink() else ""):
                listing[child.name] = Node.FILE
        for mount, target in self._mounts.items():
            if folder == "." or mount.startswith(f"{folder}/"):
                name, _, below = mount.removeprefix(f"{folder}/").partition("/")
                listing[name] = Node.FOLDER if below or os.path.isdir(target) else Node.FILE
        return listing


@cache
def home_tree() -> ConfigurationTree:
    mounts = {name: location for name, location, _ in _agent_folders()}
    # Where Claude Code's folder has moved, this file lies inside it.
    if os.path.isfile(state := os.path.join(mounts.get(".claude", home()), _CLAUDE_STATE)):
        mounts[_CLAUDE_STATE] = state
    return ConfigurationTree(home(), mounts | {name: location for name, location, _ in _files_named_by_variables()})


def home_package(skills: Iterable[str] = ()) -> PackageFolder:
    """`skills` are the real paths of folders that are packages of their own."""
    folders, settings = ["."], [(name, agent) for name, _, agent in _files_named_by_variables()]
    for name, _, agent in _agent_folders():
        folders += [name, parent_of(name)] if name.count("/") > 1 else [name]
        settings += ((f"{name}/{pattern}", agent) for pattern in SEARCH_PATHS[agent].files.split())
    return home_tree().package(folders, settings, skills)


def managed_packages() -> list[PackageFolder]:
    return [
        ConfigurationTree(root, {}).package(["."], ((pattern, agent) for pattern in SEARCH_PATHS[agent].files.split()))
        for root, agent in _managed_folders()
    ]


def reachable_from_command(file: str) -> PackageFolder | None:
    """The files reachable from a command or subagent of the user or the administrator."""
    trees = [*(ConfigurationTree(root, {}) for root, _ in _managed_folders()), home_tree()]
    return next(filter(None, (tree.reachable_from(file) for tree in trees)), None)


def _managed_folders() -> Iterator[tuple[str, str]]:
    for agent, folders in SEARCH_PATHS.items():
        yield from ((path, agent) for pattern in folders.managed for path in paths_of(pattern) if os.path.isdir(path))


def is_never_opened(path: str) -> bool:
    return not _NEVER_OPENED.isdisjoint(paths.kinds(path))


def _agent_folders() -> Iterator[tuple[str, str, str]]:
    """The name in the home tree, the location and the agent of each configuration folder that exists."""
    for agent, folders in SEARCH_PATHS.items():
        for pattern in folders.home:
            for location in filter(os.path.isdir, paths_of(pattern, agent)):
                if pattern.startswith("~"):
                    yield pattern[2:], location, agent
                elif "/" in pattern:
                    yield _name_for(location, pattern[1:]), location, agent
                else:  # The variable names a folder that is read like the agent's usual one.
                    yield f".config/{agent}/{pattern[1:]}/.{agent}", location, agent


def _files_named_by_variables() -> Iterator[tuple[str, str, str]]:
    for variable, agent in SETTINGS_VARIABLES.items():
        for location in filter(os.path.isfile, paths_of(f"${variable}")):
            yield _name_for(location, f"{variable}/{os.path.basename(location)}"), location, agent


def _name_for(location: str, fallback: str) -> str:
    return relative(location, home()) if is_within(location, home()) else fallback


def _is_hidden(path: str, location: str) -> bool:
    return path != _SETTINGS_AMONG_CREDENTIALS and any(map(is_never_opened, filter(None, (f"~/{path}", location))))

"""The user's own agent configuration as a package. The home folder is never searched."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterable
from pathlib import Path

from skillx_lint.catalog import paths
from skillx_lint.catalog.agents import AGENT_FOLDERS
from skillx_lint.catalog.paths import PathKind
from skillx_lint.core.package import Entry, FileSet, PackageKind, Role
from skillx_lint.inputs.discovery import label_for
from skillx_lint.inputs.disk import PackageFolder, read_entry
from skillx_lint.inputs.installed.folders import children_of, home, paths_of
from skillx_lint.inputs.layout.file_sets import FileSetBuilder
from skillx_lint.inputs.layout.finder import Discovery
from skillx_lint.inputs.layout.tree import Listing, Node, Tree
from skillx_lint.inputs.paths import enclosing, inside, parent_of

_NEVER_OPENED = {PathKind.CREDENTIALS, PathKind.CONVERSATION, PathKind.PROJECT_SECRETS}
# Gemini CLI takes variables from it that can redirect it, so it is read, without its secrets.
_SETTINGS_AMONG_CREDENTIALS = ".gemini/.env"


class Home:
    """Each agent's folder appears under its usual name, wherever a variable has moved it. Links are the user's own."""

    def __init__(self, skills: Iterable[str] = ()) -> None:
        """`skills` are real paths of folders that are packages of their own."""
        self._root = home()
        self._mounts = {
            # Several variables can name a folder that is read beside the usual one.
            place[2:] if place.startswith("~") else f".config/{agent}/{place[1:]}/.{agent}": location
            for agent, places in AGENT_FOLDERS.items()
            for place in places.home
            for location in paths_of(place, agent)
            if os.path.isdir(location)
        }
        folders = [".", *self._mounts, *(parent_of(name) for name in self._mounts if name.count("/") > 1)]
        # Where Claude Code's folder has moved, this file lies inside it.
        if os.path.isfile(state := os.path.join(self._mounts.get(".claude", self._root), ".claude.json")):
            self._mounts[".claude.json"] = state
        self._listed: dict[tuple[str, str], str] = {}
        self._discovery = Discovery(Tree(self._listing, self._read, self._root.replace(os.sep, "/")))
        for folder in folders:
            self._discovery.add_loaded(folder)
        self._discovery.skills.update(filter(None, map(self.path_of, skills)))
        self._builder = FileSetBuilder(self._discovery, kind=PackageKind.HOME)

    def package(self) -> PackageFolder:
        return self._folder(self._builder.file_set_for(".", lambda skill: False))

    def used_by(self, command: str) -> PackageFolder | None:
        path = self.path_of(command)
        return self._folder(self._builder.file_set_of_use(".", path)) if path else None

    def path_of(self, location: str) -> str | None:
        for name, folder in (*self._mounts.items(), (".", self._root)):
            for start in (folder, os.path.realpath(folder)):
                if Path(location).is_relative_to(start):
                    return posixpath.normpath(f"{name}/{Path(location).relative_to(start).as_posix()}")
        return None

    def _folder(self, file_set: FileSet) -> PackageFolder:
        locations = {path: self._location(path) for path in file_set.components}
        private = frozenset(path for path, each in file_set.components.items() if each.role is Role.SETTINGS)
        root = Path(self._root)
        return PackageFolder(root, label_for(root), file_set=file_set._replace(locations=locations), private=private)

    def _location(self, path: str) -> str:
        mount = enclosing(path, self._mounts)
        return os.path.realpath(self._mounts[mount] + path[len(mount) :] if mount else os.path.join(self._root, path))

    def _read(self, path: str) -> Entry:
        return read_entry(Path(), self._location(path))._replace(path=path)

    def _listing(self, folder: str) -> Listing:
        location = self._location(folder)
        # Links that lead in a circle would never end. Two agents may well share a folder.
        if self._listed.setdefault((folder.partition("/")[0], location), folder) != folder:
            return {}
        listing = {
            child.name: Node.FOLDER if os.path.isdir(child) else Node.FILE
            for child in children_of(location)
            if os.path.exists(child) and not _is_private(inside(folder, child.name), child)
        }
        for mount in self._mounts:
            if folder == "." or mount.startswith(f"{folder}/"):
                name = mount.removeprefix(f"{folder}/").partition("/")[0]
                listing[name] = Node.FILE if name == ".claude.json" else Node.FOLDER
        return listing


def _is_private(path: str, child: os.DirEntry[str]) -> bool:
    spellings = [f"~/{path}", *([os.path.realpath(child)] if child.is_symlink() else [])]
    return path != _SETTINGS_AMONG_CREDENTIALS and any(_NEVER_OPENED & {*paths.kinds(each)} for each in spellings)

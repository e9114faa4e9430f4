"""A lazily listed file tree that resolves links as an agent would, over files on disk, in git or in memory."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from skillx_lint.catalog import loading
from skillx_lint.core import limits
from skillx_lint.core.package import Entry
from skillx_lint.inputs.paths import inside, parent_of


class Node(Enum):
    FILE = auto()
    FOLDER = auto()
    LINK = auto()
    # A submodule that is checked out. Paths lead into it, and its own packages are looked for apart.
    MOUNTED = auto()
    # What cannot be entered: a link out of the tree, or a submodule that is not checked out.
    CLOSED = auto()


class TreeEntry(NamedTuple):
    # The real path, with every link resolved.
    path: str
    node: Node


Listing = Mapping[str, Node]


class Tree:
    """Lists a folder only when it is asked about, since the root may be someone's whole home."""

    def __init__(
        self, list_folder: Callable[[str], Listing | None], read: Callable[[str], Entry], location: str = ""
    ) -> None:
        """`location` is set where files name the root by its absolute path, as those of a home folder do."""
        self.location = location
        self._list_folder = list_folder
        self.read = read
        self._listings: dict[str, Listing] = {}
        self._folded: dict[str, dict[str, str]] = {}
        self._targets: dict[str, str] = {}
        self.unlisted: set[str] = set()
        # How many names globs have been tried on.
        self.names_matched = 0

    def children(self, folder: str) -> Listing:
        if folder not in self._listings:
            if (listing := self._list_folder(folder)) is None:
                self.unlisted.add(folder)
            self._listings[folder] = listing or {}
        return self._listings[folder]

    def names(self, folder: str) -> Mapping[str, str]:
        """The folder's names by their lower case, since macOS and Windows ignore case."""
        if folder not in self._folded:
            self._folded[folder] = {loading.fold(name): name for name in self.children(folder)}
        return self._folded[folder]

    def find(self, folder: str, path: str) -> TreeEntry | None:
        """Where `path` leads from `folder`, through any links."""
        pending, node, link, hops = path.split("/")[::-1], Node.FOLDER, "", 0
        while pending:
            part = pending.pop()
            if part in ("", "."):
                continue
            if node is Node.CLOSED:
                break
            if node is not Node.FOLDER:
                return None
            if part == "..":
                if folder == ".":
                    return TreeEntry(link, Node.CLOSED) if link else None
                folder = parent_of(folder)
            elif not (name := part if part in self.children(folder) else self.names(folder).get(loading.fold(part))):
                return None
            elif (child := self.children(folder)[name]) is Node.LINK:
                link, hops = link or inside(folder, name), hops + 1
                target = self._target(inside(folder, name))
                if hops > limits.LINK_HOPS or re.match(r"/|[A-Za-z]:", target):
                    return TreeEntry(link, Node.CLOSED)
                pending += target.split("/")[::-1]
            else:
                folder, node = inside(folder, name), Node.FOLDER if child is Node.MOUNTED else child
        return TreeEntry(folder, node)

    def _target(self, link: str) -> str:
        if link not in self._targets:
            self._targets[link] = (self.read(link).link or "/").replace("\\", "/")
        return self._targets[link]

    def glob(self, folder: str, pattern: tuple[str, ...]) -> Iterator[tuple[str, TreeEntry]]:
        """The files that match, each with its path below `folder` before any link is followed."""
        pending, seen = [(folder, ".", 0)], set()
        while pending:
            here, alias, step = pending.pop()
            if (here, step) in seen or step == len(pattern):
                continue
            seen.add((here, step))
            wanted = pattern[step]
            pending += [(here, alias, step + 1)] * (wanted == "**")
            for name in self._matching(here, wanted):
                if not (found := self.find(here, name)):
                    continue
                if found.node is Node.FOLDER:
                    pending.append((found.path, inside(alias, name), step + (wanted != "**")))
                elif found.node is Node.CLOSED or (step == len(pattern) - 1 and wanted != "**"):
                    yield inside(alias, name), found

    def _matching(self, folder: str, wanted: str) -> list[str]:
        if wanted == "..":
            return [wanted]
        if "*" not in wanted:
            if wanted not in self.names(folder):
                return []
            if len(self.names(folder)) == len(self.children(folder)):
                return [self.names(folder)[wanted]] if wanted != ".git" else []
        self.names_matched += len(self.children(folder))
        return [
            name
            for name in self.children(folder)
            if loading.name_matches(wanted, loading.fold(name)) and name != ".git"
        ]


def listings_of(nodes: Iterable[tuple[str, Node]]) -> dict[str, dict[str, Node]]:
    """The folders that these paths imply."""
    listings: dict[str, dict[str, Node]] = {".": {}}
    for path, node in nodes:
        while True:
            folder, _, name = path.rpartition("/")
            is_known = (folder or ".") in listings
            listings.setdefault(folder or ".", {})[name] = node
            if is_known:
                break
            path, node = folder, Node.FOLDER
    return listings


def tree_of(entries: Iterable[Entry]) -> Tree:
    by_path = {entry.path: entry for entry in entries}
    nodes = ((path, Node.FILE if entry.link is None else Node.LINK) for path, entry in by_path.items())
    return Tree(listings_of(nodes).get, by_path.__getitem__)

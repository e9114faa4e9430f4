"""Searching the folders that agents search, and no others."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from skillx_lint.catalog.agents import AGENT_FOLDERS, is_manifest
from skillx_lint.inputs.discovery import listing_of
from skillx_lint.inputs.disk import read_entry
from skillx_lint.inputs.installed.folders import home, is_repository, is_within, project_folders
from skillx_lint.inputs.layout.finder import discover, manifest_in
from skillx_lint.inputs.layout.tree import Listing, Node, Tree
from skillx_lint.inputs.paths import enclosing, inside

# As deep as Codex looks. Without a limit, one link could lead through the whole disk.
_DEPTH_PAST_A_LINK = 6


class SearchHit(NamedTuple):
    """A skill, a plugin that lies among skills, or a folder that cannot be listed."""

    # As the agent sees it, through any links.
    folder: str
    # Its SKILL.md, if it has one.
    manifest: str = ""
    is_plugin: bool = False


def skills_in(folders: Iterable[str], *, nested: bool, all_links: bool = False) -> Iterator[SearchHit]:
    """With `nested`, also the skills inside skills. A link inside a skill is followed only with `all_links`."""
    for start in filter(os.path.isdir, folders):
        tree, packages = _searched_tree(start, all_links=all_links), set[str]()
        for folder in sorted(discover(tree, enters_skills=True).folders):
            path, manifest = os.path.normpath(os.path.join(start, folder)), manifest_in(tree, folder)
            is_plugin = folder != "." and ".claude-plugin" in tree.children(folder)
            if (manifest or is_plugin or folder in tree.unlisted) and (nested or not enclosing(folder, packages)):
                yield SearchHit(path, manifest and os.path.join(path, manifest), is_plugin)
                # A SKILL.md among the skills must not hide those that are linked beside it.
                packages |= {folder} - {"."}


def files_in(places: Iterable[str], suffix: str) -> Iterator[tuple[str, str]]:
    """Each such file at or below the places, with its path from there."""
    for place in places:
        if os.path.isfile(place):
            yield place, os.path.basename(place)
        for path in discover(_searched_tree(place, all_links=True), enters_skills=True).files:
            if path.lower().endswith(suffix):
                yield os.path.normpath(os.path.join(place, path)), path


def _searched_tree(root: str, *, all_links: bool) -> Tree:
    """The folder as an agent searches it: a link appears as what it leads to, wherever that is."""
    # By folder, how many levels may yet be entered. A negative number never reaches zero.
    depths, followed, packages = {".": -1}, set[str](), set[str]()

    def list_folder(folder: str) -> Listing | None:
        if (children := listing_of(Path(root, folder))) is None:
            return None
        if folder != "." and not all_links and (".claude-plugin" in children or any(map(is_manifest, children))):
            packages.add(folder)
        listing = {}
        for name, node in children.items():
            path = inside(folder, name)
            if node is Node.FILE or not os.path.isdir(location := os.path.join(root, path)):
                listing[name] = Node.FILE
            elif depths[folder] == 0 or (name == "node_modules" and folder != "." and not all_links):
                listing[name] = Node.CLOSED
            elif node is Node.FOLDER:
                listing[name], depths[path] = node, depths[folder] - 1
            elif not enclosing(folder, packages):
                # Each name of a skill counts, but what lies below it is searched once.
                real = os.path.realpath(location)
                listing[name], depths[path] = Node.FOLDER, 0 if real in followed else _DEPTH_PAST_A_LINK
                followed.add(real)
        return listing

    return Tree(list_folder, lambda path: read_entry(Path(), os.path.realpath(os.path.join(root, path))))


def project_root(start: str) -> str | None:
    """The repository around the folder, or else the folder. The home folder is no project, even if git keeps it."""
    folders, users = project_folders(start), os.path.realpath(home())
    candidates = (folders[-1], folders[0]) if is_repository(folders[-1]) else (folders[0],)
    return next((folder for folder in candidates if not is_within(users, folder)), None)


def folders_with_skills(root: str) -> Iterator[str]:
    """The folders of a project that have an agent's folder of their own, as the packages of a monorepo may."""
    agents = {
        place.partition("/")[0] for places in AGENT_FOLDERS.values() for place in places.skills if place[0] == "."
    }
    skipped = {*agents, "node_modules"}
    tree = Tree(
        lambda path: {} if os.path.basename(path) in skipped else listing_of(Path(root, path)),
        partial(read_entry, Path(root)),
    )
    for folder in sorted(discover(tree, enters_skills=True).folders):
        if not agents.isdisjoint(tree.children(folder)):
            yield os.path.normpath(os.path.join(root, folder))

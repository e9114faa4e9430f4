"""Searches the folders in which agents look for skills and commands, as they do: through links, to any depth.

The guard does this for every event. `layout.finder`, which builds the packages, takes twice as long and does not follow
links out of its tree.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skillx_lint.catalog.agents import SEARCH_PATHS, is_manifest
from skillx_lint.inputs.installed.folders import children_of, home, is_folder, is_repository, is_within, project_folders

# As deep as Codex looks. Without a limit, one link could lead through the whole disk.
_DEPTH_PAST_A_LINK = 6


class SearchHit(NamedTuple):
    """A skill, a plugin that lies among skills, or a folder that cannot be listed."""

    # As the agent sees it, through any links.
    folder: str
    # Its SKILL.md, if it has one.
    manifest: str = ""
    is_plugin: bool = False


class _Folder(NamedTuple):
    hit: SearchHit
    files: list[str]
    is_in_package: bool


def skills_in(folders: Iterable[str], *, nested: bool, all_links: bool = False) -> Iterator[SearchHit]:
    """With `nested`, also the skills inside skills. A link inside a skill is followed only with `all_links`."""
    for start in filter(os.path.isdir, folders):
        for hit, files, is_in_package in _walk(start, all_links=all_links):
            is_found = hit.manifest or hit.is_plugin or not (files or os.access(hit.folder, os.R_OK))
            if is_found and (nested or not is_in_package):
                yield hit


def files_in(places: Iterable[str], suffix: str) -> Iterator[tuple[str, str]]:
    """Each such file at or below the places, with its path from there."""
    for place in places:
        if os.path.isfile(place):
            yield place, os.path.basename(place)
        files = (file for folder in _walk(place, all_links=True) for file in folder.files)
        yield from ((file, file[len(place) + 1 :]) for file in files if file.lower().endswith(suffix))


def _walk(start: str, *, all_links: bool) -> Iterator[_Folder]:
    # With each folder, how many levels may yet be entered. A negative number never reaches zero.
    pending, followed = deque([(start, -1, False)]), set[str]()
    while pending:
        folder, depth, is_in_package = pending.popleft()
        files, subfolders, manifest, is_plugin = [], [], "", False
        for child in children_of(folder):
            is_plugin |= child.name == ".claude-plugin" and folder != start
            if is_folder(child):
                subfolders.append(child)
            else:
                files.append(child.path)
                manifest = manifest or (child.path if is_manifest(child.name) else "")
        yield _Folder(SearchHit(folder, manifest, is_plugin), files, is_in_package)
        # A SKILL.md among the skills must not hide those that are linked beside it.
        is_in_package |= folder != start and bool(manifest or is_plugin)
        for child in subfolders if depth else ():
            if not child.is_symlink():
                # Directly among the skills, a folder of any name may be one.
                if folder == start or not (child.name == ".git" or (child.name == "node_modules" and not all_links)):
                    pending.append((child.path, depth - 1, is_in_package))
            elif all_links or not is_in_package:
                # Each name of a skill counts, but what lies below it is searched once.
                real = os.path.realpath(child)
                pending.append((child.path, 0 if real in followed else _DEPTH_PAST_A_LINK, is_in_package))
                followed.add(real)


def project_root(start: str) -> str | None:
    """The repository around the folder, or else the folder. The home folder is no project, even if git keeps it."""
    folders, users = project_folders(start), os.path.realpath(home())
    candidates = (folders[-1], folders[0]) if is_repository(folders[-1]) else (folders[0],)
    return next((folder for folder in candidates if not is_within(users, folder)), None)


def folders_with_skills(root: str) -> Iterator[str]:
    """The folders of a project that have an agent's folder of their own, as the packages of a monorepo may."""
    patterns = (pattern for folders in SEARCH_PATHS.values() for pattern in folders.skills)
    agents = {pattern.partition("/")[0] for pattern in patterns if pattern[0] == "."}
    skipped = {*agents, ".git", "node_modules"}
    for folder, children, _ in os.walk(root):
        if not agents.isdisjoint(children):
            yield folder
        children[:] = sorted(set(children) - skipped)

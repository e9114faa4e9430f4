"""Searching the folders that agents search, and no others."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skillx_lint.catalog.agents import AGENT_FOLDERS, is_manifest
from skillx_lint.inputs.installed.folders import children_of, home, is_repository, is_within, project_folders

_NEVER_SEARCHED = (".git", "node_modules")
# As deep as Codex looks. Without a limit, one link could lead through the whole disk.
_DEPTH_PAST_A_LINK = 6


class SearchHit(NamedTuple):
    """A skill, a plugin that lies among skills, or a folder that cannot be listed."""

    # As the agent sees it, through any links.
    folder: str
    # Its SKILL.md, if it has one.
    manifest: str = ""
    is_plugin: bool = False


def skills_in(folders: Iterable[str], *, nested: bool) -> Iterator[SearchHit]:
    """With `nested`, also the skills inside skills. A link inside a skill is not followed."""
    # Each with the depth that is left, which has no end until a link is crossed, and whether it is in a skill.
    pending = deque((folder, -1, False) for folder in folders if os.path.isdir(folder))
    starts, followed = {folder for folder, *_ in pending}, set[str]()
    while pending:
        folder, depth, in_skill = pending.popleft()
        children = children_of(folder)
        manifest = next((child.path for child in children if is_manifest(child.name) and not os.path.isdir(child)), "")
        is_plugin = any(child.name == ".claude-plugin" for child in children) and folder not in starts
        if manifest or is_plugin or not (children or os.access(folder, os.R_OK)):
            yield SearchHit(folder, manifest, is_plugin)
            # A SKILL.md among the skills must not hide those that are linked beside it.
            in_skill = folder not in starts
        if depth == 0 or (in_skill and not nested):
            continue
        for child in children:
            if child.is_dir(follow_symlinks=False):
                # Directly among the skills, a folder of any name is one.
                if child.name not in _NEVER_SEARCHED or folder in starts:
                    pending.append((child.path, depth - 1, in_skill))
            elif child.is_symlink() and not in_skill and os.path.isdir(child):
                # Each name of a skill counts, but what lies below it is searched once.
                real = os.path.realpath(child)
                pending.append((child.path, 0 if real in followed else _DEPTH_PAST_A_LINK, False))
                followed.add(real)


def files_in(places: Iterable[str], suffix: str) -> Iterator[tuple[str, str]]:
    """Each such file at or below the places, with its path from there."""
    for place in places:
        if os.path.isfile(place):
            yield place, os.path.basename(place)
        visited = set[str]()
        for folder, children, files in os.walk(place, followlinks=True):
            below = folder[len(place) + 1 :]
            if (real := os.path.realpath(folder)) in visited or below.count(os.sep) > 2 * _DEPTH_PAST_A_LINK:
                children.clear()
            visited.add(real)
            named = (name for name in files if name.lower().endswith(suffix))
            yield from ((os.path.join(folder, name), os.path.join(below, name)) for name in named)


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
    for folder, children, _ in os.walk(root):
        if not agents.isdisjoint(children):
            yield folder
        children[:] = sorted(set(children) - agents - set(_NEVER_SEARCHED))

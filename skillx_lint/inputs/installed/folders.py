"""Turning the places in the agents' table into paths on this machine."""

from __future__ import annotations

import os
from collections.abc import Sequence

from skillx_lint.catalog.agents import AGENT_FOLDERS


def home() -> str:
    return os.path.expanduser("~")


def paths_of(place: str, agent: str = "", project: Sequence[str] = ()) -> list[str]:
    """The paths that a place stands for, whether or not they exist."""
    for start, variable in AGENT_FOLDERS[agent].moves.items() if agent else ():
        if f"{place}/".startswith(f"{start}/") and (moved := os.environ.get(variable)):
            return [_absolute(moved + place.removeprefix(start))]
    if place.startswith("$"):
        variable, _, below = place[1:].partition("/")
        value = os.environ.get(variable, "")
        listed = value.split("," if variable.endswith("_DIRS") else os.pathsep)
        return [_absolute(os.path.join(folder.strip(), below)) for folder in listed if folder.strip()]
    if place.startswith(("~", "/")):
        return [_absolute(place)]
    return [_absolute(os.path.join(folder, place)) for folder in project]


def skill_folders(agent: str, project: Sequence[str]) -> list[str]:
    return list(
        dict.fromkeys(path for place in AGENT_FOLDERS[agent].skills for path in paths_of(place, agent, project))
    )


def project_folders(start: str) -> list[str]:
    """The folder and those above it, as far as the root of a repository."""
    folders = [os.path.realpath(start)]
    while not is_repository(folders[-1]) and (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders


def is_repository(folder: str) -> bool:
    return os.path.lexists(os.path.join(folder, ".git"))


def is_within(path: str, folder: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def _absolute(path: str) -> str:
    return os.path.abspath(os.path.expanduser(path))


def children_of(folder: str) -> list[os.DirEntry[str]]:
    """Nothing, where an agent could not list the folder either."""
    try:
        with os.scandir(folder) as listing:
            return sorted(listing, key=lambda child: child.name)
    except OSError:
        return []

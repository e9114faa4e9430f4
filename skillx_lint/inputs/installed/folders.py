"""Turns the search paths in `catalog.agents` into paths on this machine."""

from __future__ import annotations

import os
from collections.abc import Sequence
from fnmatch import fnmatchcase

from skillx_lint.catalog.agents import SEARCH_PATHS, XDG


def home() -> str:
    return os.path.expanduser("~")


def state_folder() -> str:
    return os.path.join(home(), ".skillx")


def paths_of(pattern: str, agent: str = "", project: Sequence[str] = ()) -> list[str]:
    """The paths that a search path stands for. Only those of a pattern with a `*` are known to exist."""
    names = pattern.split("/")
    fixed = next((index for index, name in enumerate(names) if "*" in name), len(names))
    paths = _roots("/".join(names[:fixed]), agent, project)
    for name in names[fixed:]:
        children = (child for path in paths for child in children_of(path))
        paths = [child.path for child in children if fnmatchcase(child.name, name) and os.path.isdir(child)]
    return paths


def _roots(pattern: str, agent: str, project: Sequence[str]) -> list[str]:
    for start, variable in (SEARCH_PATHS[agent].moves if agent else XDG).items():
        if f"{pattern}/".startswith(f"{start}/") and (moved := os.environ.get(variable)):
            return [_absolute(moved + pattern.removeprefix(start))]
    if pattern.startswith("$"):
        variable, _, below = pattern[1:].partition("/")
        listed = os.environ.get(variable, "").split("," if variable == "COPILOT_SKILLS_DIRS" else os.pathsep)
        return [_absolute(os.path.join(folder.strip(), below)) for folder in listed if folder.strip()]
    if pattern.startswith(("~", "/")):
        return [_absolute(pattern)]
    return [_absolute(os.path.join(folder, pattern)) for folder in project]


def skill_folders(agent: str, project: Sequence[str]) -> list[str]:
    patterns = SEARCH_PATHS[agent].skills
    return list(dict.fromkeys(path for pattern in patterns for path in paths_of(pattern, agent, project)))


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


def relative(path: str, folder: str) -> str:
    return os.path.relpath(path, folder).replace(os.sep, "/")


def short_path(path: str | os.PathLike[str]) -> str:
    """For people: from the working folder if it lies in there, else from `~`, else absolute. Never with `..`."""
    absolute, users, here = os.path.abspath(path), os.path.realpath(home()), os.getcwd()
    if is_within(absolute, here) and not is_within(users, here):
        return "." if absolute == here else f"./{relative(absolute, here)}"
    for start in (users, home()):
        if is_within(absolute, start):
            return f"~/{relative(absolute, start)}".removesuffix("/.")
    return absolute.replace(os.sep, "/")


def _absolute(path: str) -> str:
    return os.path.abspath(os.path.expanduser(path))


def is_folder(child: os.DirEntry[str]) -> bool:
    """Follows links. `is_dir` alone would raise on a link that leads in a circle."""
    return os.path.isdir(child) if child.is_symlink() else child.is_dir()


def children_of(folder: str) -> list[os.DirEntry[str]]:
    """Empty if the folder cannot be listed, since an agent cannot list it either."""
    try:
        with os.scandir(folder) as listing:
            return sorted(listing, key=lambda child: child.name)
    except OSError:
        return []

"""Paths as git lists them: relative to a root, with forward slashes. The root itself is "."."""

from __future__ import annotations

import os
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from skillx_lint.catalog.agents import is_manifest_path
from skillx_lint.core.errors import SkillxError


def parent_of(path: str) -> str:
    return path.rpartition("/")[0] or "."


def inside(folder: str, name: str) -> str:
    return name if folder == "." else f"{folder}/{name}"


def is_below(path: str, folder: str) -> bool:
    return folder == "." or path.startswith(f"{folder}/")


def is_at_or_below(path: str, folder: str) -> bool:
    return path == folder or is_below(path, folder)


def lineage(path: str) -> Iterator[str]:
    """The path, then each folder above it."""
    while path != ".":
        yield path
        path = parent_of(path)
    yield "."


def enclosing(path: str, folders: Container[str]) -> str | None:
    """The nearest of `folders` that is `path` or lies above it."""
    return next((folder for folder in lineage(path) if folder in folders), None)


def relative_to(path: str, folder: str) -> str:
    return path if folder == "." else path[len(folder) + 1 :]


def manifests_among(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if is_manifest_path(path)]


def in_repository(root: Path, location: str | Path) -> str | None:
    """The repository's path for a place on disk, or None if it lies outside. Links are not followed."""
    try:
        return Path(os.path.abspath(location)).relative_to(root).as_posix()
    except ValueError:
        return None


def paths_named(root: Path, name: str) -> set[str]:
    """A name from the command line, both as it is written and where its links lead."""
    folder, last = os.path.split(name)
    places = (name, os.path.join(os.path.realpath(folder), last), os.path.realpath(name))
    if not (paths := {path for place in places if (path := in_repository(root, place))}):
        raise SkillxError(f"{name}: outside the repository at {root}; use `skillx scan` for it")
    return paths


class Touched:
    """Paths that were named or changed. A folder touches all that is in it, and a file each folder above it."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = set(paths)
        self._above = {folder for path in self.paths for folder in lineage(path)}

    def __contains__(self, path: str) -> bool:
        return path in self._above or enclosing(path, self.paths) is not None

"""Reading a package's files into memory, once, so that what is judged is what gets used."""

from __future__ import annotations

import os
import posixpath
import re
import stat
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from skillx_lint.catalog.agents import MANIFEST
from skillx_lint.core import limits
from skillx_lint.core.package import Component, Entry, FileSet, Package, PackageKind
from skillx_lint.core.regex import regex
from skillx_lint.inputs.packages import package_of, skill_of

_GITS_OWN = regex(
    r"(objects|refs|logs|modules|worktrees|lfs|rr-cache|reftable|rebase-\w+|info|branches|hooks)(/.*)?"
    r"|config(\.worktree)?|description|index|packed-refs|shallow|sharedindex\.\w+|gc\.\w+|[A-Z_]+",
    re.DOTALL,
)
_RUN_BY_GIT = regex(r"config|hooks/(?!.*\.sample$).*", re.DOTALL)
_POINTER_INTO_GIT = regex(rb"\.git/[\w./-]+")


class PackageFolder(NamedTuple):
    """An outermost skill, a plugin or a project on disk."""

    root: Path
    # The path that reports show.
    label: str
    # Files and folders to leave out, relative to `root`.
    omit: frozenset[str] = frozenset()
    # A clone never brings git's config and hooks along, but an archive can.
    from_archive: bool = False
    # Set for all but a skill.
    file_set: FileSet | None = None
    # Settings files that hold the user's own secrets.
    private: frozenset[str] = frozenset()
    # What an installed package also consists of: its marketplace entry, or the files that a skill starts outside.
    extra: tuple[tuple[Component, Entry], ...] = ()

    @property
    def kind(self) -> PackageKind:
        return self.file_set.kind if self.file_set else PackageKind.SKILL

    @property
    def key(self) -> tuple[Path, PackageKind]:
        """Identifies the package, since one folder can hold packages of several kinds."""
        return self.root, self.kind


def read_entry(root: Path, path: str) -> Entry:
    return _FolderReader(PackageFolder(root, "")).read(path)


def read_entries(folder: PackageFolder, paths: list[str]) -> list[Entry]:
    return list(map(_FolderReader(folder).read, paths))


def read_package(folder: PackageFolder) -> Package:
    package = _read_own_files(folder)
    if not (folder.private or folder.extra):
        return package
    from skillx_lint.inputs.own_settings import reviewable_part

    entries = {each.path: reviewable_part(each) if each.path in folder.private else each for each in package.entries}
    entries |= {entry.path: entry for _, entry in folder.extra}
    return package._replace(
        entries=tuple(entries[path] for path in sorted(entries)),
        components={**package.components, **{component.path: component for component, _ in folder.extra}},
    )


def _read_own_files(folder: PackageFolder) -> Package:
    if file_set := folder.file_set:
        file_set = file_set._replace(
            components={path: each for path, each in file_set.components.items() if path not in folder.omit},
            unlinked=file_set.unlinked - folder.omit,
        )
        return package_of(folder.label, file_set, partial(read_entries, folder))
    reader = _FolderReader(folder)
    entries = list(reader.walk())
    if reader.git_folders:
        entries += reader.pointed_at(entries)
    return skill_of(folder.label, entries)


class _FolderReader:
    def __init__(self, folder: PackageFolder) -> None:
        self.folder = folder
        self.bytes_left = limits.PACKAGE_BYTES
        self.git_folders: list[str] = []

    def walk(self) -> Iterator[Entry]:
        pending = [""]
        count = 0
        while pending:
            parent = pending.pop()
            try:
                with os.scandir(os.path.join(self.folder.root, parent)) as listing:
                    children = sorted(listing, key=lambda child: child.name)
            except OSError as error:
                yield Entry(parent.rstrip("/") or MANIFEST, problem=_reason(error))
                continue
            for child in children:
                path = parent + child.name
                if path in self.folder.omit or self._is_gits_own(path):
                    continue
                if (count := count + 1) > limits.PACKAGE_FILES:
                    yield Entry(path, problem=f"the skill has more than {limits.PACKAGE_FILES:,} files")
                    return
                if child.is_dir(follow_symlinks=False):
                    pending.append(path + "/")
                    if child.name == ".git":
                        self.git_folders.append(path)
                else:
                    yield self.read(path)

    def pointed_at(self, entries: list[Entry]) -> list[Entry]:
        """Files in git's own data that the skill names or links to."""
        named = {
            os.fsdecode(pointer).rstrip(".")
            for entry in entries
            for pointer in _POINTER_INTO_GIT.findall(entry.data or os.fsencode(entry.link or ""))
        }
        candidates = {posixpath.normpath(git + name.removeprefix(".git")) for git in self.git_folders for name in named}
        root = self.folder.root.resolve()
        return [
            self.read(path)
            for path in sorted(candidates - {entry.path for entry in entries})
            if self._is_gits_own(path) and os.path.isfile(root / path) and (root / path).resolve() == root / path
        ]

    def _is_gits_own(self, path: str) -> bool:
        _, inside_git, name = f"/{path}".partition("/.git/")
        if not inside_git or (self.folder.from_archive and (name == "hooks" or _RUN_BY_GIT.fullmatch(name))):
            return False
        return _GITS_OWN.fullmatch(name) is not None

    def read(self, path: str) -> Entry:
        location = os.path.join(self.folder.root, path)
        try:
            status = os.lstat(location)
            if stat.S_ISLNK(status.st_mode):
                return Entry(path, link=os.readlink(location))
            if not stat.S_ISREG(status.st_mode):
                return Entry(path, problem="it is not a regular file")
            if status.st_size > limits.FILE_BYTES:
                return Entry(path, problem=f"it is over {limits.FILE_BYTES // limits.MIB} MiB", size=status.st_size)
            if status.st_size > self.bytes_left:
                return Entry(path, problem=f"the skill is over {limits.PACKAGE_BYTES // limits.MIB} MiB")
            with open(location, "rb", opener=_open_without_waiting) as file:
                data = file.read(status.st_size)
        except OSError as error:
            return Entry(path, problem=_reason(error))
        self.bytes_left -= len(data)
        return Entry(path, data or b"", executable=bool(status.st_mode & stat.S_IXUSR))


def _open_without_waiting(path: str, flags: int) -> int:
    # The file may have been swapped for a link or a FIFO since it was examined.
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))


def _reason(error: OSError) -> str:
    return (error.strerror or "it cannot be read").lower()

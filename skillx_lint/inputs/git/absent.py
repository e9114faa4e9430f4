"""Tracked content that is not on disk. CI checks out less than a developer does, and that must hide nothing."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from skillx_lint.catalog.agents import MANIFEST
from skillx_lint.catalog.formats import LFS_POINTER
from skillx_lint.core.package import Entry
from skillx_lint.inputs.git.objects import SUBMODULE, GitFile, read_objects

_LFS_POINTER_BYTES = 1024


def absent_entries(root: Path, folder: Path, files: Mapping[str, GitFile]) -> list[Entry]:
    """Those of a skill's files that must be read from git, or reported as unread.

    A problem names git's object, so that accepting it does not cover other content later.
    """
    from_git, unfetched = {}, []
    for name, file in files.items():
        location = folder / name
        if (file.mode == SUBMODULE and is_vacant(location)) or (file.sparse and not os.path.lexists(location)):
            from_git[name] = file
        elif _is_lfs_pointer(location):
            unfetched.append(Entry(name, problem=f"it is in Git LFS and was not fetched (object {file.object_id})"))
    return read_objects(root, from_git) + unfetched


def unread_manifest(file: GitFile) -> Entry:
    """Stands for the skill that a submodule or a link may hold, once it is checked out."""
    what = "the submodule" if file.mode == SUBMODULE else "what the link leads to"
    return Entry(MANIFEST, problem=f"{what} is not checked out (object {file.object_id})")


def is_vacant(location: Path) -> bool:
    """Whether nothing is there, or only the empty folder that git leaves in place of a submodule."""
    try:
        return not os.listdir(location)
    except OSError:
        return not os.path.exists(location)


def _is_lfs_pointer(location: Path) -> bool:
    try:
        if not len(LFS_POINTER) < location.lstat().st_size < _LFS_POINTER_BYTES or location.is_symlink():
            return False
        with location.open("rb") as file:
            return file.read(len(LFS_POINTER)) == LFS_POINTER
    except OSError:
        # Reading the skill reports a file that cannot be read.
        return False

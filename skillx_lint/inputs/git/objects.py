"""Reading files out of git's objects: those of an earlier commit, and those that are not checked out."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import IO, NamedTuple

from skillx_lint.core import limits
from skillx_lint.core.package import Entry
from skillx_lint.inputs.git.client import git_program, git_records

FILE, PROGRAM, LINK, SUBMODULE = "100644", "100755", "120000", "160000"


class GitFile(NamedTuple):
    mode: str
    object_id: str = ""
    # Marked skip-worktree, as in a sparse checkout.
    sparse: bool = False


def files_in_index(root: Path) -> dict[str, GitFile]:
    files = {}
    for record in git_records(root, "ls-files", "--stage", "-t"):
        details, _, path = record.partition("\t")
        tag, mode, object_id, _ = details.split()
        files[path] = GitFile(mode, object_id, tag == "S")
    return files


def files_at(root: Path, commit: str, *paths: str) -> dict[str, GitFile]:
    files = {}
    for record in git_records(root, "ls-tree", "-r", commit, "--", *paths):
        details, _, path = record.partition("\t")
        mode, _, object_id = details.split()
        files[path] = GitFile(mode, object_id)
    return files


def read_objects(root: Path, files: Mapping[str, GitFile]) -> list[Entry]:
    with ObjectReader(root) as objects:
        return objects.entries(files)


class ObjectReader(ExitStack):
    """Reads one file after another, since what is wanted next depends on the last. git starts only once."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self._root = root
        self._processes: dict[str, subprocess.Popen[bytes]] = {}

    def entries(self, files: Mapping[str, GitFile]) -> list[Entry]:
        """An entry for each file, within the limits that hold for a skill on disk."""
        entries, bytes_left = [], limits.PACKAGE_BYTES
        for path, file in files.items():
            entries.append(self.entry(path, file, min(bytes_left, limits.FILE_BYTES)))
            bytes_left -= len(entries[-1].data)
        return entries

    def entry(self, path: str, file: GitFile, most: int = limits.FILE_BYTES) -> Entry:
        if file.mode == SUBMODULE:
            return Entry(path, problem=f"the submodule is not checked out (object {file.object_id})")
        header = self._ask("--batch-check", file.object_id).readline().split()
        if header[1:2] != [b"blob"] or int(header[2]) > most:
            return Entry(path, problem=f"git does not have it, or it is too large (object {file.object_id})")
        # An empty header line comes before the object, and a line end after it.
        data = self._ask("--batch=", file.object_id).read(int(header[2]) + 2)[1:-1]
        if len(data) != int(header[2]):
            return Entry(path, problem=f"git could not read it (object {file.object_id})")
        return Entry(path, link=os.fsdecode(data)) if file.mode == LINK else Entry(path, data, file.mode == PROGRAM)

    def _ask(self, mode: str, object_id: str) -> IO[bytes]:
        if mode not in self._processes:
            pipe = subprocess.PIPE
            git = subprocess.Popen(
                [git_program(), "cat-file", mode], cwd=self._root, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
            )
            self._processes[mode] = self.enter_context(git)
        git = self._processes[mode]
        assert git.stdin
        assert git.stdout
        git.stdin.write(f"{object_id}\n".encode())
        git.stdin.flush()
        return git.stdout

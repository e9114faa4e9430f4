"""Running git, and asking it about the user's commits."""

from __future__ import annotations

import functools
import os
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from skillx_lint.core.errors import SkillxError
from skillx_lint.inputs.programs import find_program

# The first version whose `rev-parse` takes `--end-of-options`.
OLDEST_GIT = (2, 30)
# A change can bring a .gitmodules that tells git to overlook its submodule.
_EVERY_NAME = ("--name-only", "--no-renames", "--ignore-submodules=none")
# What `git rev-parse --local-env-vars` lists, less the variables that carry the user's own configuration.
_REPOSITORY_VARIABLES = frozenset(
    {
        "GIT_ALTERNATE_OBJECT_DIRECTORIES",
        "GIT_COMMON_DIR",
        "GIT_DIR",
        "GIT_GRAFT_FILE",
        "GIT_IMPLICIT_WORK_TREE",
        "GIT_INDEX_FILE",
        "GIT_OBJECT_DIRECTORY",
        "GIT_PREFIX",
        "GIT_REPLACE_REF_BASE",
        "GIT_SHALLOW_FILE",
        "GIT_WORK_TREE",
    }
)


class GitError(SkillxError):
    """git ran and failed. `reason` is its own explanation, on one line."""

    def __init__(self, stderr: bytes) -> None:
        lines = [line.strip() for line in os.fsdecode(stderr).splitlines() if line.strip()]
        causes = [line.partition(": ")[2] for line in lines if line.startswith(("fatal: ", "error: "))]
        self.reason = (causes or lines or ["it gave no reason"])[0]
        super().__init__(f"git failed: {self.reason}")


def run_git(
    *arguments: str,
    cwd: Path,
    stdin: bytes = b"",
    other_repository: bool = False,
    env: Mapping[str, str] | None = None,
) -> bytes:
    """git's output. `env` adds variables.

    A hook is given variables that point git at the user's repository; `other_repository` removes them.
    """
    dropped = _REPOSITORY_VARIABLES if other_repository else ()
    environment = {name: value for name, value in os.environ.items() if name not in dropped} | dict(env or {})
    done = _start(git_program(), *arguments, cwd=cwd, env=environment, input=stdin)
    if done.returncode:
        raise GitError(done.stderr)
    return done.stdout


def git_program() -> str:
    if (program := find_program("git")) is None:
        raise SkillxError("git could not be started (it was not found); install it and put it on PATH")
    _require_recent(program)
    return program


def _start(*arguments: str, **options: Any) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(arguments, capture_output=True, **options)
    except OSError as error:
        raise SkillxError(f"git could not be started ({error.strerror}); install it and put it on PATH") from None


@functools.cache
def _require_recent(program: str) -> None:
    """An older git takes unknown options for file names, and fails with a misleading reason."""
    version = re.search(rb"(\d+)\.(\d+)", _start(program, "--version", input=b"").stdout)
    if version and (int(version[1]), int(version[2])) < OLDEST_GIT:
        oldest = ".".join(map(str, OLDEST_GIT))
        raise SkillxError(f"git {version[0].decode()} is too old; install git {oldest} or later")


def git_line(root: Path, *arguments: str) -> str:
    return os.fsdecode(run_git(*arguments, cwd=root)).removesuffix("\n")


def git_records(root: Path, command: str, *arguments: str) -> list[str]:
    """The records of a listing, with file names exactly as they are on disk and paths never taken as patterns."""
    output = run_git(command, "-z", *arguments, cwd=root, env={"GIT_LITERAL_PATHSPECS": "1"})
    return os.fsdecode(output).split("\0")[:-1]


def repository_root(start: Path) -> Path:
    try:
        return Path(git_line(start, "rev-parse", "--show-toplevel")).resolve()
    except GitError as error:
        raise SkillxError(f"{error.reason}; work in a git repository, or use `skillx scan` for any folder") from None


def find_commit(root: Path, ref: str) -> str | None:
    try:
        return git_line(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
    except GitError:
        return None


def commit_of(root: Path, ref: str) -> str:
    if (commit := find_commit(root, ref)) is None:
        raise SkillxError(f"unknown ref '{ref}': this repository has no such commit; check the name, or fetch it")
    return commit


def common_ancestor(root: Path, ref: str, other: str) -> str | None:
    try:
        return git_line(root, "merge-base", "--end-of-options", ref, other)
    except GitError:
        return None


def merge_base(root: Path, ref: str) -> str:
    if commit := common_ancestor(root, commit_of(root, ref), "HEAD"):
        return commit
    raise SkillxError(
        f"'{ref}' and HEAD have no commit in common; in a shallow clone, run `git fetch --unshallow` first"
    )


def changed_since(root: Path, commit: str) -> set[str]:
    """Tracked paths that differ from `commit` on disk or in the index, with both ends of a rename."""
    options = (*_EVERY_NAME, commit, "--")
    return {*git_records(root, "diff", *options), *git_records(root, "diff", "--cached", *options)}


def changed_between(root: Path, start: str, end: str) -> set[str]:
    return set(git_records(root, "diff", *_EVERY_NAME, start, end, "--"))

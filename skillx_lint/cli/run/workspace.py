"""The temporary copy of the skill that `run` hands to the agent, and its removal.

Each run has a folder in ~/.skillx/runs, and holds a lock in it for as long as it lives. The system drops the lock when
the process dies, which is how the next run tells a killed run's folder from a live one's.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from skillx_lint.catalog.agents import BUNDLE
from skillx_lint.cli.run.name_collisions import manifest_of, name_of
from skillx_lint.cli.run.signals import deferring_signals
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.package import Entry, Package
from skillx_lint.inputs.writing import write_entries

_LOCK = "lock"
_RECORD = "placed.json"


class _Placement(NamedTuple):
    """A copy in the user's project."""

    copy: str
    # A file in the copy that names the run. A folder without it is never removed.
    marker: str
    manifest: str
    manifest_hash: str
    # Folders that were made to hold the copy, deepest first.
    parents: list[str]


@contextmanager
def workspace() -> Iterator[Path]:
    """A new private folder. Killed runs are cleared up first, and this one at the end."""
    runs = Path.home() / ".skillx" / "runs"
    for other in runs.glob("run-*"):
        _clear_if_abandoned(other)
    folder = _new_folder(runs)
    try:
        with (folder / _LOCK).open("wb", buffering=0) as lock:
            _lock_file(lock, wait=True)
            # Written once the lock is held, so that a run which is only starting never looks abandoned.
            lock.write(b"held")
            try:
                yield folder
            finally:
                with deferring_signals():
                    _remove_placed(folder, abandoned=False)
    finally:
        with deferring_signals():
            _remove_tree(folder)
            _remove_if_empty([runs, runs.parent])


def place(skill: Package, folder: Path, project_folder: str | None) -> Path:
    """Copy the skill into the run's folder or the project, and return the copy's SKILL.md."""
    name, manifest = name_of(skill), manifest_of(skill)
    entries = [entry for entry in skill.entries if not left_out(entry) and not _is_in_git(entry)]
    copy = (Path.cwd() / project_folder if project_folder else folder / BUNDLE / "skills") / name
    try:
        if project_folder:
            entries.insert(0, _claim(copy, folder, entries, manifest))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.mkdir(mode=0o700)
        write_entries(copy, entries)
    except FileExistsError as error:
        raise SkillxError(
            f"{error.filename} is already there and skillx never overwrites; "
            "if another run is using it, wait or work in another folder, and otherwise move it aside"
        ) from None
    except OSError as error:
        raise SkillxError(f"cannot copy the skill to {copy} ({error.strerror})") from None
    # On a case-insensitive file system, a link that the scan saw as dangling may resolve outside the copy.
    for link in (copy / entry.path for entry in entries if entry.link is not None):
        if not Path(os.path.realpath(link)).is_relative_to(os.path.realpath(copy)):
            link.unlink()
    return copy / manifest.path


def left_out(entry: Entry) -> bool:
    return entry.leaves_package or entry.problem is not None


def _is_in_git(entry: Entry) -> bool:
    return ".git" in entry.path.lower().split("/")


def _claim(copy: Path, folder: Path, entries: list[Entry], manifest: Entry) -> Entry:
    """Record the copy before it exists, and return its marker."""
    has_own = any(entry.path.lower().partition("/")[0] == ".gitignore" for entry in entries)
    marker = Entry(f".skillx-{folder.name}" if has_own else ".gitignore", _marker_text(folder))
    # The last of several runs removes the folders that the first one made.
    made = {parent for other in folder.parent.glob("run-*") if (found := _placement(other)) for parent in found.parents}
    parents = [str(parent) for parent in copy.parents if str(parent) in made or not os.path.lexists(parent)]
    record = _Placement(str(copy), marker.path, manifest.path, _hash(manifest.data), parents)
    (folder / _RECORD).write_text(json.dumps(record))
    return marker


def _marker_text(folder: Path) -> bytes:
    return f"# A temporary copy, which skillx will remove ({folder.name}).\n*\n".encode()


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _placement(folder: Path) -> _Placement | None:
    try:
        return _Placement(*json.loads((folder / _RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def _new_folder(runs: Path) -> Path:
    try:
        # A run that is ending removes `runs` if it is empty.
        for _ in range(5):
            with suppress(FileNotFoundError):
                runs.mkdir(mode=0o700, parents=True, exist_ok=True)
                return Path(tempfile.mkdtemp(prefix="run-", dir=runs))
        reason = "it keeps disappearing"
    except OSError as error:
        reason = str(error.strerror)
    raise SkillxError(f"cannot make a folder in {runs} ({reason}); `run` needs a home folder that it can write to")


def _lock_file(lock: IO[bytes], *, wait: bool) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK if wait else msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(lock, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)


def _clear_if_abandoned(folder: Path) -> None:
    try:
        with (folder / _LOCK).open("r+b") as lock:
            _lock_file(lock, wait=False)
            if folder.is_symlink() or not lock.read():
                return
            _remove_placed(folder, abandoned=True)
    except OSError:
        return
    _remove_tree(folder)


def _remove_placed(folder: Path, *, abandoned: bool) -> None:
    if not (placed := _placement(folder)):
        return
    copy = Path(placed.copy)
    if not copy.is_symlink() and _content(copy / placed.marker) == _marker_text(folder):
        manifest = _content(copy / placed.manifest)
        if abandoned and manifest and _hash(manifest) != placed.manifest_hash:
            # The user has edited the copy, so removing it would lose their work.
            (copy / placed.marker).unlink(missing_ok=True)
        else:
            _remove_tree(copy)
    _remove_if_empty(map(Path, placed.parents))


def _content(file: Path) -> bytes:
    try:
        return file.read_bytes() if file.is_file() else b""
    except OSError:
        return b""


def _remove_tree(root: Path) -> None:
    """Links are not followed. The agent may have left folders or files that are not writable."""
    shutil.rmtree(root, ignore_errors=True)
    pending = [root]
    while pending:
        path = pending.pop()
        with suppress(OSError):
            # Only Windows minds a read-only file, and elsewhere it may be a hard link to one of the user's.
            if not path.is_symlink() and (path.is_dir() or sys.platform == "win32"):
                path.chmod(stat.S_IRWXU)
                pending += path.iterdir()
    shutil.rmtree(root, ignore_errors=True)


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()

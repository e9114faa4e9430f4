"""Digests of what an approval covers beyond the scanned files: a plugin's other files, and the targets of links."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path

from skillx_lint.core import limits
from skillx_lint.core.digests import digest, digest_of
from skillx_lint.core.regex import regex
from skillx_lint.inputs.disk import read_entry
from skillx_lint.inputs.installed.folders import children_of, is_within

# Appended to a link's path, to name what the link leads to. No file's path ends with a slash.
LINK_TARGET = " -> target/"
# Git's data, and the marks that Claude Code leaves in a plugin's copy while it uses it and afterwards.
NOT_CONTENT = regex(r"\.git|\.in_use/\d+|\.orphaned_at")


def other_files(root: str, scanned: Collection[str]) -> dict[str, str]:
    return {path: _digest_of_file(os.path.join(root, path)) for path in _files_below(root) if path not in scanned}


def link_targets(root: str, paths: Iterable[str]) -> dict[str, str]:
    """For each of the paths that is a link out of `root`. The digest is empty if it leads to too many files."""
    links = (path for path in paths if os.path.islink(os.path.join(root, path)))
    targets = {path: os.path.realpath(os.path.join(root, path)) for path in links}
    return {path + LINK_TARGET: _digest_of_tree(real) for path, real in targets.items() if not is_within(real, root)}


def _digest_of_tree(location: str) -> str:
    if not os.path.isdir(location):
        return _digest_of_target(location)
    paths = list(islice(_files_below(location), limits.PACKAGE_FILES + 1))
    if len(paths) > limits.PACKAGE_FILES:
        return ""
    return digest(os.fsencode(path + _digest_of_target(os.path.join(location, path))) for path in paths)


def _digest_of_target(location: str) -> str:
    from skillx_lint.inputs.installed.home import is_never_opened

    real = os.path.realpath(location)
    return _digest_of_status(real) if is_never_opened(real) else _digest_of_file(real)


def _digest_of_file(location: str) -> str:
    return digest_of(read_entry(Path(), location)) or _digest_of_status(location)


def _digest_of_status(location: str) -> str:
    """A file that must not or cannot be read is known by its size and the time of its last change."""
    try:
        status = os.lstat(location)
    except OSError:
        return digest([b"missing"])
    return digest([b"%d %d %d" % (status.st_size, status.st_mtime_ns, status.st_ctime_ns)])


def _files_below(root: str) -> Iterator[str]:
    pending = [""]
    while pending:
        folder = pending.pop()
        for child in children_of(os.path.join(root, folder)):
            if not NOT_CONTENT.fullmatch(folder + child.name):
                if child.is_dir(follow_symlinks=False):
                    pending.append(f"{folder}{child.name}/")
                else:
                    yield folder + child.name

"""Writing an archive or a commit into a private folder, to be searched like any other. Its names are untrusted."""

from __future__ import annotations

import os
import posixpath
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core import limits
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.options import ScanScope
from skillx_lint.core.package import Entry, follow_links
from skillx_lint.inputs.archives import InflationBudget, leaves_folder, members
from skillx_lint.inputs.discovery import find_packages, label_for
from skillx_lint.inputs.disk import PackageFolder, read_package
from skillx_lint.inputs.paths import enclosing, in_repository, lineage, manifests_among, parent_of
from skillx_lint.inputs.writing import write_entries

LONGEST_PATH = 1024
_DEEPEST_PATH = 64
_TAKEN = (FileExistsError, NotADirectoryError)


class Unpacked(NamedTuple):
    skills: list[PackageFolder]
    # Links that lead out of the source and belong to no skill.
    links_out: list[str]
    # The folder that was searched.
    start: Path


def unpack_archive(archive: Path, root: Path, scope: ScanScope) -> Unpacked:
    label = label_for(archive)
    if archive.stat().st_size > limits.PACKAGE_BYTES:
        raise refusal(label, f"it is over {limits.PACKAGE_BYTES // limits.MIB} MiB")
    try:
        listed = list(members(archive.read_bytes(), InflationBudget()))
    except limits.LimitError as error:
        raise refusal(label, str(error)) from None
    if any(not entry.path for entry in listed):
        raise refusal(label, "it is not a zip or tar archive of named files")
    if unread := next((entry for entry in listed if entry.problem), None):
        raise refusal(label, f"the member {unread.path} cannot be read, since {unread.problem}")
    check_names(label, listed)
    # Some Windows programs write backslashes, and `tar -C folder .` starts every name with "./".
    entries = [entry._replace(path=posixpath.normpath(entry.path.replace("\\", "/"))) for entry in listed]
    places, collisions = _places(entries)
    if collisions:
        raise refusal(label, next(iter(collisions.values())))
    # Folders that names only imply cost as much to make as members do.
    if places > limits.ARCHIVE_MEMBERS:
        raise refusal(label, f"it holds more than {limits.ARCHIVE_MEMBERS:,} files and folders")
    return unpack(label, entries, root, scope)


def unpack(
    label: str,
    entries: list[Entry],
    root: Path,
    scope: ScanScope,
    within: str = ".",
    with_content: Callable[[list[Entry]], Iterable[Entry]] = iter,
) -> Unpacked:
    """Write what lies at or below `within`, and find its packages. The names must have passed `check_names`."""
    links = {entry.path: entry.link for entry in entries if entry.link is not None}
    homes = {parent_of(path) for path in manifests_among(entry.path for entry in entries)}
    if (start := follow_links(within, links)) is None:
        raise refusal(label, f"{within} leads out of it")
    if any(entry.path == start and not entry.problem for entry in entries):
        start = enclosing(start, homes) or parent_of(start)
    # A skill's links are findings and never followed. Any other may be, so it must not lead onto the user's disk.
    loose = {path: follow_links(path, links) for path in links if not enclosing(parent_of(path), homes)}
    wanted = _with_link_targets(start or ".", loose)
    links_out = {path for path, target in loose.items() if target is None and enclosing(path, wanted)}
    written = [entry for entry in entries if enclosing(entry.path, wanted) and entry.path not in links_out]
    # A link's way to its target may pass through others.
    written += [Entry(path, link=links[path]) for path in loose if loose[path] and not enclosing(path, wanted)]
    try:
        root.mkdir()
        write_entries(root, with_content(written))
    except OSError as error:
        cause = next(iter(_places(written)[1].values()), None) if isinstance(error, _TAKEN) else None
        raise SkillxError(
            f"{label}: cannot be unpacked ({cause or error.strerror}); unpack it and scan the folder"
        ) from None

    found = find_packages(root / start, scope, root) if (root / start).is_dir() else []
    folders = sorted((_named(label, root, folder) for folder in found), key=lambda folder: folder.label)
    _refuse_collisions(label, root, folders, _places(entries)[1])
    return Unpacked(folders, sorted(links_out), root / start)


def _with_link_targets(start: str, links: Mapping[str, str | None]) -> set[str]:
    below: dict[str, list[str]] = {}
    for path, target in links.items():
        for folder in lineage(path) if target else ():
            below.setdefault(folder, []).append(target or ".")
    wanted, pending = set[str](), [start]
    while pending:
        wanted.add(path := pending.pop())
        pending += below.pop(path, ())
    return wanted


def _named(label: str, root: Path, folder: PackageFolder) -> PackageFolder:
    if (path := in_repository(root, os.path.realpath(folder.root))) is None:
        raise refusal(label, f"{in_repository(root, folder.root)} leads out of it")
    return folder._replace(root=root / path, label=label if path == "." else f"{label}/{path}", from_archive=True)


def _refuse_collisions(label: str, root: Path, folders: list[PackageFolder], collisions: Mapping[str, str]) -> None:
    """With two names for one place, what gets installed depends on the file system. That matters for what is loaded."""
    for folder in folders if collisions else ():
        for entry in read_package(folder).entries:
            if place := enclosing(_folded(in_repository(root, folder.root / entry.path) or "."), collisions):
                raise refusal(label, collisions[place])


def check_names(label: str, entries: Iterable[Entry]) -> None:
    for entry in entries:
        for name in (entry.path, entry.link or ""):
            if len(name) > LONGEST_PATH or name.count("/") + name.count("\\") > _DEEPEST_PATH or "\0" in name:
                raise refusal(label, f"{name[:60]}... is not a usable file name")
        # Windows drops trailing spaces, so ".. " is ".." there.
        if leaves_folder(entry.path.replace(" ", "")):
            raise refusal(label, f"the member {entry.path} would land outside the folder (RS-004)")


def refusal(label: str, cause: str) -> SkillxError:
    return SkillxError(f"{label}: not scanned: {cause}; do not install it, and get a good copy from its author")


def _places(entries: Iterable[Entry]) -> tuple[int, dict[str, str]]:
    """How many files and folders they make, and a sentence for each place that has two names."""
    claimed = {".": (".", True)}
    collisions: dict[str, str] = {}
    for entry in entries:
        for path in lineage(entry.path):
            key, is_folder = _folded(path), path != entry.path
            if key not in claimed:
                claimed[key] = (path, is_folder)
                continue
            if not is_folder or claimed[key] != (path, True):
                collisions.setdefault(key, f"{entry.path} collides with another member, {claimed[key][0]}")
            break
    return len(claimed), collisions


def _folded(path: str) -> str:
    return unicodedata.normalize("NFD", path).casefold()

"""Finding the packages at or below a path on disk."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from skillx_lint.catalog import loading
from skillx_lint.catalog.agents import is_manifest
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.options import EVERY_KIND, ScanScope
from skillx_lint.core.package import PackageKind
from skillx_lint.inputs.disk import PackageFolder, read_entry
from skillx_lint.inputs.layout.finder import Discovery, discover, is_plugin, marketplace_entry_of
from skillx_lint.inputs.layout.tree import Listing, Node, Tree

# How far above a folder a marketplace is looked for that lists it as a plugin.
_MARKETPLACE_DISTANCE = 3


def label_for(path: Path) -> str:
    """The path as reports show it: relative to the working directory, with forward slashes."""
    try:
        return Path(os.path.relpath(path)).as_posix()
    except ValueError:  # Another drive, on Windows.
        return path.as_posix()


def listing_of(folder: Path) -> Listing | None:
    try:
        with os.scandir(folder) as children:
            return {child.name: _node(child) for child in sorted(children, key=lambda child: child.name)}
    except OSError:
        return None


def _node(child: os.DirEntry[str]) -> Node:
    return Node.LINK if child.is_symlink() else Node.FOLDER if child.is_dir() else Node.FILE


def tree_at(root: Path) -> Tree:
    return Tree(lambda folder: listing_of(root / folder), partial(read_entry, root))


def find_packages(start: Path, scope: ScanScope = EVERY_KIND, edge: Path | None = None) -> list[PackageFolder]:
    """Each real folder comes once. `start` may also be a file that an agent loads. Nothing above `edge` is opened."""
    if not os.path.lexists(start):
        raise SkillxError(f"{start}: no such file or folder")
    if is_manifest(start.name) and not start.is_dir():
        start = start.parent
    found: dict[tuple[str, PackageKind], PackageFolder] = {}
    searched: set[Path] = set()
    # Links come last, so that a package is reported under its real path where it has one.
    for folder in (pending := [start]):
        real = Path(os.path.realpath(folder))
        if real in searched or (".git" not in real.parts and not searched.isdisjoint(real.parents)):
            continue
        searched.add(real)
        root, discovery = _discovered(folder, edge)
        pending += [root / link for link in sorted(discovery.links) if leads_to_packages(root / link)]
        for package in _packages(root, discovery, scope):
            if folder is start or package.kind is not PackageKind.PROJECT:
                found.setdefault((os.path.realpath(package.root), package.kind), package)
    return sorted(found.values(), key=lambda package: package.label)


def _discovered(start: Path, edge: Path | None) -> tuple[Path, Discovery]:
    """The root to search from. For `.claude` or a file that an agent loads, it is the enclosing project or plugin."""
    place = Path(os.path.abspath(start))
    above = [folder for folder in place.parents if edge is None or folder.is_relative_to(edge)]
    if start.is_dir() and (discovery := discover(tree_at(start))).skills == {"."}:
        return start, discovery
    owners = [folder for folder in above[:_MARKETPLACE_DISTANCE] if _is_part_of(place, folder)]
    if not start.is_dir():
        if not owners:
            raise SkillxError(f"{start}: not a skill, nor a file that an agent loads; name a folder or a SKILL.md")
        if is_plugin(tree_at(owners[-1]), "."):
            return owners[-1], discover(tree_at(owners[-1]))
    if owners and (not start.is_dir() or not discovery.plugins):
        return owners[-1], discover(tree_at(owners[-1]), place.relative_to(owners[-1]).as_posix())
    for top in above[:_MARKETPLACE_DISTANCE][-1:]:
        if (listed := marketplace_entry_of(tree_at(top), place.relative_to(top).as_posix())) is not None:
            discovery.plugins["."] = listed
    return start, discovery


def _is_part_of(place: Path, folder: Path) -> bool:
    names = tuple(loading.fold(name) for name in place.relative_to(folder).parts)
    if place.is_dir():
        return any(glob.names[: len(names)] == names for glob in loading.globs_starting_with(names[0]))
    kinds = [PackageKind.PROJECT, *[PackageKind.PLUGIN] * is_plugin(tree_at(folder), ".")]
    return any(loading.matches(glob.names, names) for kind in kinds for glob in loading.globs(kind))


def _packages(root: Path, discovery: Discovery, scope: ScanScope) -> Iterator[PackageFolder]:
    for skill in discovery.skills if PackageKind.SKILL in scope.kinds else ():
        yield PackageFolder(root / skill, label_for(root / skill))
    if discovery.may_hold(scope.kinds):
        from skillx_lint.inputs.layout.file_sets import FileSetBuilder

        for folder, file_set in FileSetBuilder(discovery, scope).file_sets():
            yield PackageFolder(root / folder, label_for(root / folder), file_set=file_set)


def leads_to_packages(link: Path) -> bool:
    """Whether it names a plugin, a skill or a folder of skills. Following every link could walk the whole disk."""
    if not os.path.isdir(link):
        return False
    candidates = (candidate for pattern in ("*.[mM][dD]", "*/*.[mM][dD]") for candidate in link.glob(pattern))
    return any(is_manifest(candidate.name) for candidate in candidates) or is_plugin(tree_at(link), ".")

"""The packages of a commit, read from git's objects."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path

from skillx_lint.core.options import EVERY_KIND, ScanScope
from skillx_lint.core.package import Entry, Package, PackageKind
from skillx_lint.inputs.git.objects import GitFile, ObjectReader, files_at
from skillx_lint.inputs.git.trees import touched_file_sets, tree_of_files
from skillx_lint.inputs.layout.file_sets import FileSetBuilder
from skillx_lint.inputs.layout.finder import discover
from skillx_lint.inputs.layout.tree import Node, Tree
from skillx_lint.inputs.packages import package_of, skill_of
from skillx_lint.inputs.paths import Touched, enclosing, manifests_among, outermost, parent_of, relative_to


def packages_at(
    root: Path,
    commit: str,
    paths: Collection[str],
    settings: Collection[str],
    is_excluded: Callable[[str], bool],
    scope: ScanScope = EVERY_KIND,
) -> Iterator[Package]:
    """Those that read one of `paths` or lie at or below one. Each one's root is its path in the repository."""
    files = files_at(root, commit) if paths else {}
    with ObjectReader(root) as objects:
        discovery = discover(tree := tree_of_files(files, lambda path: objects.entry(path, files[path])))
        # A link brings in what it leads to, or one into excluded fixtures would hide a skill.
        links = {path: tree.find(".", path) for path in discovery.links if not is_excluded(path)}
        targets = {path: found.path for path, found in links.items() if found and found.node is Node.FOLDER}
        in_use, named = set(targets.values()), Touched(paths)

        def is_left_out(path: str) -> bool:
            return path in settings or (is_excluded(path) and not enclosing(path, in_use))

        # A SKILL.md may have come or gone, so the skills of that time can lie above or below those of today.
        touched = Touched([*paths, *(target for link, target in targets.items() if link in named)])
        folders = outermost(set(map(parent_of, manifests_among(files)))) if PackageKind.SKILL in scope.kinds else ()
        members: dict[str, dict[str, GitFile]] = {folder: {} for folder in sorted(folders) if folder in touched}
        for path, file in files.items():
            if (folder := enclosing(path, members)) and not is_left_out(path):
                members[folder][relative_to(path, folder)] = file
        yield from (skill_of(folder, objects.entries(its_files)) for folder, its_files in members.items() if its_files)
        for folder, file_set, _ in touched_file_sets(discovery, FileSetBuilder(discovery, scope, is_left_out), touched):
            yield package_of(folder, file_set, partial(_read_below, tree, folder))


def _read_below(tree: Tree, folder: str, paths: list[str]) -> list[Entry]:
    return [tree.read(posixpath.normpath(f"{folder}/{path}")) for path in paths]

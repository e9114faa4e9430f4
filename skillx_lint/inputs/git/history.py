"""The packages of a commit, read from git's objects. `Commit` answers the same questions as `WorkTree`."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Collection, Iterator
from functools import cached_property, partial
from pathlib import Path

from skillx_lint.core.options import ScanScope
from skillx_lint.core.package import Entry, Package, PackageKind
from skillx_lint.inputs.discovery import label_for
from skillx_lint.inputs.git.client import changed_between
from skillx_lint.inputs.git.objects import GitFile, ObjectReader, files_at
from skillx_lint.inputs.git.trees import touched_file_sets, tree_of_files
from skillx_lint.inputs.git.work_tree import Selection
from skillx_lint.inputs.layout.file_sets import FileSetBuilder
from skillx_lint.inputs.layout.finder import discover
from skillx_lint.inputs.layout.tree import Node, Tree
from skillx_lint.inputs.packages import package_of, skill_of
from skillx_lint.inputs.paths import Touched, enclosing, lineage, parent_of, relative_to


class Commit:
    def __init__(self, root: Path, commit: str, is_excluded: Callable[[str], bool], scope: ScanScope) -> None:
        self._root, self._commit = root, commit
        self._is_excluded = is_excluded
        self._scope = scope

    @cached_property
    def files(self) -> dict[str, GitFile]:
        return files_at(self._root, self._commit)

    @cached_property
    def folders(self) -> set[str]:
        return {folder for parent in set(map(parent_of, self.files)) for folder in lineage(parent)}

    def has_package(self, path: str) -> bool:
        """Whether a package may be there: the path is in the commit, or lies behind a link or in a submodule."""
        return path in self.folders or enclosing(path, self.files) is not None

    def changed_since(self, start: str) -> set[str]:
        return changed_between(self._root, start, self._commit)

    def touched_by(self, paths: Collection[str]) -> Touched:
        return Touched(paths)

    def select(self, paths: Collection[str], settings: Collection[str], below: str = ".") -> Selection:
        """The packages that read one of `paths`, or lie at or below one."""
        return Selection(in_memory=self._packages(paths, settings) if paths else ())

    def _packages(self, paths: Collection[str], settings: Collection[str]) -> Iterator[Package]:
        files = self.files
        with ObjectReader(self._root) as objects:
            discovery = discover(tree := tree_of_files(files, lambda path: objects.entry(path, files[path])))
            # A link's target is read even if it is excluded, or a link into fixtures would hide a skill.
            links = {path: tree.find(".", path) for path in discovery.links if not self._is_excluded(path)}
            targets = {path: found.path for path, found in links.items() if found and found.node is Node.FOLDER}
            in_use, named = set(targets.values()), Touched(paths)

            def is_left_out(path: str) -> bool:
                return path in settings or (self._is_excluded(path) and not enclosing(path, in_use))

            touched = Touched([*paths, *(target for link, target in targets.items() if link in named)])
            skills = sorted(discovery.skills) if PackageKind.SKILL in self._scope.kinds else ()
            members: dict[str, dict[str, GitFile]] = {folder: {} for folder in skills if folder in touched}
            for path, file in files.items():
                if (folder := enclosing(path, members)) and not is_left_out(path):
                    members[folder][relative_to(path, folder)] = file
            for folder, its_files in members.items():
                if its_files:
                    yield skill_of(label_for(self._root / folder), objects.entries(its_files))
            builder = FileSetBuilder(discovery, self._scope, is_left_out)
            for folder, file_set in touched_file_sets(discovery, builder, touched):
                yield package_of(label_for(self._root / folder), file_set, partial(_read_below, tree, folder))


def _read_below(tree: Tree, folder: str, paths: list[str]) -> list[Entry]:
    return [tree.read(posixpath.normpath(f"{folder}/{path}")) for path in paths]

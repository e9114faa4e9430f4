"""The packages of the user's own repository, and which of their files `lint` reads."""

from __future__ import annotations

import os
import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core.options import EVERY_KIND, ScanScope
from skillx_lint.core.package import Entry, Package, PackageKind
from skillx_lint.inputs.discovery import find_packages, label_for, leads_to_packages, listing_of
from skillx_lint.inputs.disk import PackageFolder, read_entries, read_entry, read_package
from skillx_lint.inputs.git.absent import absent_entries, is_vacant, unread_manifest
from skillx_lint.inputs.git.client import changed_since, git_records
from skillx_lint.inputs.git.objects import FILE, LINK, SUBMODULE, GitFile, files_in_index
from skillx_lint.inputs.git.trees import paths_in, touched_file_sets, tree_of_files
from skillx_lint.inputs.layout.file_sets import FileSetBuilder
from skillx_lint.inputs.layout.finder import Discovery, discover
from skillx_lint.inputs.packages import package_of, skill_of
from skillx_lint.inputs.paths import (
    Touched,
    enclosing,
    in_repository,
    is_below,
    lineage,
    manifests_among,
    parent_of,
    relative_to,
)

# Folders where an agent would find a skill, once the submodule or the link's target is there.
_SKILL_PARENTS = frozenset({"skills", ".agents", ".claude", ".codex", ".gemini", ".opencode"})
# More paths than this could overflow a command line, and listing the whole repository is then no slower.
_PATHS_FOR_GIT = 20


class Selection(NamedTuple):
    """The packages to scan, and what was left out."""

    on_disk: Sequence[PackageFolder] = ()
    # Packages with files that only git has.
    in_memory: Iterable[Package] = ()
    excluded_skills: int = 0
    # Those in the selected skills.
    excluded_files: int = 0
    # Submodules that are not checked out, and lie outside every package.
    unscanned: Sequence[str] = ()


class _Selected(NamedTuple):
    folder: PackageFolder
    # Tracked files whose content is not on disk: read from git, or marked as unread.
    absent: tuple[Entry, ...] = ()

    def read(self) -> Package:
        if file_set := self.folder.file_set:
            absent = {entry.path: entry for entry in self.absent}

            def read(paths: list[str]) -> list[Entry]:
                return [absent.get(entry.path, entry) for entry in read_entries(self.folder, paths)]

            return package_of(self.folder.label, file_set, read)
        on_disk = read_package(self.folder).entries if self.folder.root.is_dir() else ()
        return skill_of(self.folder.label, (*on_disk, *self.absent))


class WorkTree:
    """What git tracks or would add. `given` matters under pre-commit, where no other untracked file counts."""

    def __init__(
        self, root: Path, is_excluded: Callable[[str], bool], given: Collection[str] = (), scope: ScanScope = EVERY_KIND
    ) -> None:
        self.root = root
        self._scope = scope
        self._policy_excludes = is_excluded
        self._in_hook = os.environ.get("PRE_COMMIT") == "1"
        self.files = files_in_index(root)
        self.untracked = self._untracked_files(given)
        self.files |= self.untracked
        self.folders = {folder for parent in set(map(parent_of, self.files)) for folder in lineage(parent)}
        self._manifests = [path for path in manifests_among(self.files) if not self._is_gone(path)]
        self.skill_folders = set(map(parent_of, self._manifests))
        self._roots = self._discovery.skills
        # Links and submodules, each with the path it leads to; None if that is outside the repository.
        self._links_and_submodules = {
            path: in_repository(root, os.path.realpath(root / path))
            for path, file in self.files.items()
            if file.mode in (LINK, SUBMODULE)
        }
        self._linked_to = self._reached_through_links()

    def has_package(self, path: str) -> bool:
        """Whether a package is there, or may be, behind a link or in a submodule."""
        if path in self.skill_folders or enclosing(path, self._links_and_submodules) is not None:
            return True
        return path in self._discovery.plugins or (path == "." and bool(self._discovery.loaded))

    def is_excluded(self, path: str) -> bool:
        is_folder = path in self.files and self.files[path].mode == SUBMODULE
        return self._policy_excludes(f"{path}/" if is_folder else path) and not enclosing(path, self._linked_to)

    def select(self, paths: Collection[str], settings: Collection[str], below: str) -> Selection:
        """The outermost skills that `paths` touch, less the `settings` files and what the policy excludes."""
        named, inside = self.touched_by(paths), self.touched_by([below])

        def is_wanted(path: str) -> bool:
            return path in named and path in inside

        roots = self._roots if PackageKind.SKILL in self._scope.kinds else ()
        members: dict[str, list[str]] = {root: [] for root in sorted(roots) if is_wanted(root)}
        for path in self.files if members else ():
            if root := enclosing(path, members):
                members[root].append(path)
        excluded = {path for files in members.values() for path in files if self.is_excluded(path)}
        read = {root: files for root, files in members.items() if not excluded.issuperset(files)}
        omitted: dict[str, set[str]] = {root: set() for root in read}
        for path in (*excluded, *settings, *self._untracked_to_omit(read)):
            if root := enclosing(parent_of(path), read):
                omitted[root].add(relative_to(path, root))
        skills = [self._skill(root, files, omitted[root]) for root, files in read.items()]
        beyond, excluded_beyond, unscanned = self._beyond_git(is_wanted)
        packages = [*skills, *self._plugins_and_project(named, inside, settings), *beyond]
        return Selection(
            [each.folder for each in packages if not each.absent],
            (each.read() for each in packages if each.absent),
            len(members) - len(read) + excluded_beyond,
            sum(path in excluded for files in read.values() for path in files),
            sorted(unscanned),
        )

    def changed_since(self, start: str) -> set[str]:
        return changed_since(self.root, start) | self.untracked.keys()

    def touched_by(self, paths: Collection[str]) -> Touched:
        # A link brings in what it leads to, and removing a SKILL.md changes the bounds of the skills below it.
        named = Touched(paths)
        targets = self._targets_of(path for path in self._links_and_submodules if path in named)
        return Touched([*paths, *targets, *map(parent_of, manifests_among(paths))])

    def _is_gone(self, path: str) -> bool:
        """Whether the file was deleted. One in a folder that cannot be opened was not."""
        try:
            os.lstat(self.root / path)
        except OSError as error:
            is_sparse = path in self.files and self.files[path].sparse
            return isinstance(error, FileNotFoundError | NotADirectoryError) and not is_sparse
        return False

    @cached_property
    def _discovery(self) -> Discovery:
        gone = set(manifests_among(self.files)) - set(self._manifests)
        files = {path: file for path, file in self.files.items() if path not in gone} if gone else self.files
        discovery = discover(tree_of_files(files, self._entry, lambda folder: listing_of(self.root / folder)))
        discovery.loaded = [each for each in discovery.loaded if not self._is_gone(each.found.path)]
        return discovery

    def _entry(self, path: str) -> Entry:
        is_sparse = path in self.files and self.files[path].sparse
        absent = absent_entries(self.root, self.root, {path: self.files[path]}) if is_sparse else []
        return absent[0] if absent else read_entry(self.root, path)

    def _plugins_and_project(self, named: Touched, inside: Touched, settings: Collection[str]) -> Iterator[_Selected]:
        if not self._discovery.may_hold(self._scope.kinds):
            return
        builder = FileSetBuilder(self._discovery, self._scope, lambda path: path in settings or self.is_excluded(path))
        for root, file_set in touched_file_sets(self._discovery, builder, named):
            if not (
                enclosing(root, inside.paths)
                or any(is_below(path, root) for path in inside.paths if file_set.unlinked)
                or any(path in inside for path in paths_in(root, file_set))
            ):
                continue
            location = self.root / root
            places = {name: file_set.locations.get(name, name) for name in (*file_set.components, *file_set.unlinked)}
            paths = {place: posixpath.normpath(f"{root}/{place}") for place in places.values()}
            kept = {name: each for name, each in file_set.components.items() if not self._is_gone(paths[places[name]])}
            unlinked = frozenset(name for name in file_set.unlinked if not self._is_gone(paths[places[name]]))
            tracked = {place: self.files[path] for place, path in paths.items() if path in self.files}
            absent = tuple(absent_entries(self.root, location, tracked))
            folder = PackageFolder(
                location, label_for(location), file_set=file_set._replace(components=kept, unlinked=unlinked)
            )
            yield _Selected(folder, absent)

    def _untracked_files(self, given: Collection[str]) -> dict[str, GitFile]:
        if self._in_hook:
            paths = [path for path in given if path not in self.files and not os.path.isdir(self.root / path)]
        else:
            paths = git_records(self.root, "ls-files", "--others", "--exclude-standard")
        return {path.rstrip("/"): GitFile(self._mode_of(path)) for path in paths}

    def _mode_of(self, untracked: str) -> str:
        # git lists a repository inside this one as a folder.
        if untracked.endswith("/"):
            return SUBMODULE
        return LINK if os.path.islink(self.root / untracked) else FILE

    def _untracked_to_omit(self, roots: Collection[str]) -> list[str]:
        """Untracked files, by git's own account: a tracked file whose name has another case on disk is still read."""
        if not roots:
            return []
        if self._in_hook:
            omit, options = [".git"], [] if self.untracked else ["--directory"]
        else:
            omit, options = [], ["--ignored", "--exclude-standard", "--directory"]
        within = roots if len(roots) <= _PATHS_FOR_GIT else ()
        listed = (path.rstrip("/") for path in git_records(self.root, "ls-files", "--others", *options, "--", *within))
        return omit + [path for path in listed if path not in self.files and path not in self.folders]

    def _reached_through_links(self) -> set[str]:
        """What is excluded and yet read, since a link leads to it. A link into fixtures must not hide a skill."""
        targets = self._targets_of(path for path in self._links_and_submodules if not self._policy_excludes(path))
        linked = (
            path for path in (*self._links_and_submodules, *self._manifests) if enclosing(parent_of(path), targets)
        )
        return {
            path if path in self._links_and_submodules else parent_of(path)
            for path in linked
            if self._policy_excludes(path)
        }

    def _targets_of(self, links: Iterable[str]) -> set[str]:
        """Where links lead, and where the links that lie there lead in turn."""
        links_in = defaultdict(list)
        for path in self._links_and_submodules:
            for folder in lineage(parent_of(path)):
                links_in[folder].append(path)
        targets = set()
        pending = list(links)
        while pending:
            if (target := self._links_and_submodules[path := pending.pop()]) and target != path:
                targets.add(target)
                pending += links_in.pop(target, ())
        return targets

    def _skill(self, path: str, members: list[str], omit: set[str]) -> _Selected:
        location = self.root / path
        files = {name: self.files[member] for member in members if (name := relative_to(member, path)) not in omit}
        absent = absent_entries(self.root, location, files)
        omit = omit | {entry.path for entry in absent}
        return _Selected(PackageFolder(location, label_for(location), frozenset(omit)), tuple(absent))

    def _beyond_git(self, is_wanted: Callable[[str], bool]) -> tuple[list[_Selected], int, list[str]]:
        """The packages in submodules and behind links, how many of them are excluded, and the absent submodules."""
        skills: dict[str, _Selected] = {}
        unscanned: list[str] = []
        excluded = 0
        beside_skills = set(map(parent_of, self._roots))
        # Submodules come first, so that a skill is reported under its real path where it has one.
        for path in sorted(self._links_and_submodules, key=lambda path: (self.files[path].mode == LINK, path)):
            target, location = self._links_and_submodules[path], self.root / path
            if not (is_wanted(path) or (target and is_wanted(target))) or self.is_excluded(path):
                continue
            if target in self.folders or enclosing(path, self._roots):
                continue
            if is_vacant(location):
                if parent_of(path) in beside_skills or not _SKILL_PARENTS.isdisjoint(path.lower().split("/")):
                    folder = PackageFolder(location, label_for(location))
                    skills[path] = _Selected(folder, (unread_manifest(self.files[path]),))
                elif self.files[path].mode == SUBMODULE:
                    unscanned.append(label_for(location))
            elif location.is_dir() and (self.files[path].mode == SUBMODULE or leads_to_packages(location)):
                for folder in find_packages(location, self._scope, location):
                    skill_path = folder.root.relative_to(self.root).as_posix()
                    if folder.kind is PackageKind.PROJECT:
                        continue
                    if self.is_excluded(f"{skill_path}/"):
                        excluded += 1
                    else:
                        skills.setdefault(os.path.realpath(folder.root), _Selected(folder))
        return list(skills.values()), excluded, unscanned

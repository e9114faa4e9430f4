"""Resolves the paths that a package's files name to candidate files, given variables and working folders."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Sequence

from skillx_lint.catalog import formats, languages, launchers, loading, secrets
from skillx_lint.core.package import PackageKind
from skillx_lint.inputs.layout.finder import Discovery
from skillx_lint.inputs.layout.references import Reference
from skillx_lint.inputs.layout.resolver import Resolver
from skillx_lint.inputs.layout.tree import Node, TreeEntry
from skillx_lint.inputs.paths import enclosing, is_at_or_below, parent_of

# A path as it is spelled from the tree's root, and where it leads.
Located = tuple[str, TreeEntry]

_LONGEST_PATH = 1000
MOST_FOLDERS = 16
_BUILD_OUTPUT = frozenset({"dist", "build", "out", "lib", "target", "bin"})


class PathScope:
    """In each method `path` is the file that holds the reference, and `folders` are further working folders."""

    def __init__(self, discovery: Discovery, root: str, kind: PackageKind) -> None:
        self._tree, self._skills = discovery.tree, discovery.skills
        self._root, self._kind = root, kind
        self.resolver = Resolver(discovery.tree, root, discovery.files)
        # Targets that were not scanned, with the reason.
        self.missed: dict[str, str] = {}
        self._working_folders: dict[str, list[str]] = {}

    def working_folders(self, path: str) -> list[str]:
        """The folders above the file, since a command may start in any of them. No agent works in the home folder."""
        if path not in self._working_folders:
            above = self.resolver.folders_above(path)
            self._working_folders[path] = [base for base in above if self._kind is not PackageKind.HOME or base != "."]
        return self._working_folders[path]

    def find(self, path: str, name: Reference, folders: Sequence[str] = (), *, globs: bool = False) -> list[Located]:
        if "*" in name.path:
            return [each for matches in self.globs(path, name, folders) for each in matches] if globs else []
        name, results = self._anchored(name), []
        first = loading.fold(name.path.partition("/")[0])
        for base in self._base_folders(path, name, folders):
            # Most words name no file, so this test comes first.
            if first in self._tree.names(base) or first in ("", ".", ".."):
                alias = posixpath.normpath(f"{base}/{name.path}")
                if self._is_inside_package(alias) and (found := self._tree.find(base, name.path)):
                    results.append((alias, found))
        return results

    def globs(self, path: str, name: Reference, folders: Sequence[str]) -> list[list[Located]]:
        """The matches from each folder that it may start in."""
        name = self._anchored(name)
        starts = self._base_folders(path, name, folders)
        held = (base for base in starts if self._is_inside_package(posixpath.normpath(f"{base}/{name.path}")))
        return [self.resolver.glob(base, name.path) for base in held]

    def is_followable_glob(self, name: Reference) -> bool:
        """Whether the glob is specific enough to treat its matches as code that may run."""
        has_folder = name.path.partition("*")[0].strip("./") != ""
        if name.is_run:
            return name.is_path and name.path.strip("*/.") != ""
        return (
            has_folder
            and languages.by_name(name.path) != ""
            and "**" not in name.path
            and not formats.is_test_path(name.path)
        )

    def folders(self, path: str, names: Iterable[Reference], known: Sequence[str]) -> list[str]:
        """The folders that may be entered or put on a search path. Each may be named from one before it."""
        found: dict[str, None] = {}
        for name in names:
            if (name.may_be_folder or name.anchor or name.is_computed) and len(found) < MOST_FOLDERS:
                targets = self.find(path, name, [*known, *found])
                found |= dict.fromkeys(each.path for _, each in targets if each.node is Node.FOLDER)
                if posixpath.basename(name.path) in launchers.BUILDS or name.path.endswith(".csproj"):
                    found |= dict.fromkeys(parent_of(each.path) for _, each in targets)
        return [folder for folder in found if self._is_inside_package(folder) and ".git" not in folder.split("/")]

    def modules(self, path: str, name: Reference, folders: Sequence[str]) -> list[str]:
        """What a JavaScript runtime loads when it is given this name."""
        name = self._anchored(name)
        return [
            file
            for base in self._base_folders(path, name, folders)
            for file in self.resolver.module_files(base, name.path)
        ]

    def find_by_suffix(self, path: str, name: Reference) -> list[str]:
        """For a name that leads nowhere from the known folders: the files that it could mean from any other."""
        if name.anchor or name.path.startswith("/") or self._kind is PackageKind.HOME:
            return []
        return self.resolver.ending_in(name.path)[:MOST_FOLDERS]

    def build_product(self, path: str, name: Reference, folders: Sequence[str]) -> str | None:
        """The path of a missing file, if it lies where a build of the package would put it."""
        parts = name.path.split("/")
        if _BUILD_OUTPUT.isdisjoint(parts[:-1]) or not loading.DEPENDENCY_FOLDERS.isdisjoint(parts) or "venv" in parts:
            return None
        is_own = name.anchor or name.is_computed or self._kind is PackageKind.PROJECT
        starts = self._base_folders(path, name, ()) if is_own else []
        places = [
            posixpath.normpath(f"{base}/{name.path}") for base in [*([] if name.anchor else folders), *starts[::-1]]
        ]
        return next(filter(self._is_inside_package, places), None)

    def miss(self, target: str, reason: str) -> None:
        self.missed[secrets.mask(target)] = reason

    def note_missed(self, path: str, name: Reference) -> None:
        """Record a target that was not found, unless it is an installed program: a bare word, or /usr/bin/env."""
        if "*" in name.path or not (name.anchor or name.path.startswith(("./", "../", "/"))):
            return
        if name.path[0] == "/" and (name.path[:2] == "//" or not formats.extension(name.path)):
            return
        starts = self._base_folders(path, name, ())
        if starts and all(self._is_inside_package(posixpath.normpath(f"{base}/{name.path}")) for base in starts):
            self.miss(name.path, "it is not there")
        else:
            prefix = {PackageKind.HOME: "~/", PackageKind.PROJECT: "<project>/"}.get(name.anchor or PackageKind.SKILL)
            self.miss((prefix or "") + name.path, f"it lies outside the {self._kind}")

    def _anchored(self, name: Reference) -> Reference:
        if self._tree.location and not name.anchor and name.path.startswith(home := f"{self._tree.location}/"):
            return name._replace(path=name.path.removeprefix(home), anchor=PackageKind.HOME)
        return name

    def _is_inside_package(self, path: str) -> bool:
        return not f"{path}/".startswith("../") and is_at_or_below(path, self._root)

    def _base_folders(self, path: str, name: Reference, folders: Sequence[str]) -> list[str]:
        if len(name.path) > _LONGEST_PATH or (name.path[:1] == "/" and not name.anchor):
            return []
        if name.anchor is None:
            above = self.working_folders(path)
            return list(dict.fromkeys([*above, *folders])) if folders else above
        if name.anchor is PackageKind.SKILL:
            return [enclosing(path, self._skills) or parent_of(path)]
        if name.anchor is self._kind and name.anchor is not PackageKind.PROJECT:
            return [self._root]
        # A nested `.claude` folder has a project of its own, and a plugin at the root is the project too.
        is_here = name.anchor is not PackageKind.HOME and self._kind is not PackageKind.HOME
        if is_here and (self._kind is not PackageKind.PLUGIN or in_agent_folder(path)):
            return self.working_folders(path)
        return []


def in_agent_folder(path: str) -> bool:
    folders = loading.fold(path).split("/")
    is_hook = "/.github/hooks/" in f"/{path}"
    return is_hook or any(folder in loading.AGENT_FOLDERS and folder != ".github" for folder in folders)

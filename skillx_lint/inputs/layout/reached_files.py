"""The files that a package is found to reach, and the queue of those that are yet to be followed."""

from __future__ import annotations

import posixpath
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from skillx_lint.catalog import formats, languages
from skillx_lint.core.limits import LimitError
from skillx_lint.core.package import Component, Loading, PackageKind, Role
from skillx_lint.core.regex import regex
from skillx_lint.inputs.layout import launchers
from skillx_lint.inputs.layout.finder import Discovery
from skillx_lint.inputs.layout.references import Reference
from skillx_lint.inputs.layout.scope import Located, PathScope, in_agent_folder
from skillx_lint.inputs.layout.tree import Node, TreeEntry
from skillx_lint.inputs.paths import is_below

# The next two patterns are never applied to code. Every repository has the first kind of file, so a plugin that names
# one means the user's. The second kind holds a project's own settings and secrets, which tools name all the time.
COMMON_DOCUMENT = regex(
    r"(?i)(?:^|/)(?:(?:readme|changelog|licen[cs]e|contributing|security|claude|agents|gemini)(?:\.\w+)?$|\.github/)"
)
PROJECT_FILE = regex(
    r"(?i)(?:^|/)(?:\.env[\w.]*|\.npmrc|package\.json|go\.(?:mod|sum|work)|[\w.-]*[.-]lock(?:\.(?:json|ya?ml)|b)?)$"
)
SHELLS = ("shell", "powershell", "batch")
_ROLES_BY_STRICTNESS = [Role.RESOURCE, Role.PROGRAM, Role.MEMORY, Role.COMMAND, Role.SETTINGS]


class RunContext(NamedTuple):
    """How the code that is being followed came to run. Whatever that code starts inherits it."""

    loading: Loading
    # Whether a project's configuration started it, so that it works in the package's own folder.
    in_project: bool = False
    # False for unlinked code, which a document may have the agent run.
    is_linked: bool = True
    # Working folders and search paths that earlier commands named.
    folders: tuple[str, ...] = ()

    @property
    def is_on_request(self) -> bool:
        """Whether it is a project's script that runs only when a document has the agent run it."""
        return self.in_project and self.loading is Loading.ON_USE


class ReachedFiles:
    """All paths are the tree's. `has_other_owner` says whether another package reports on a file."""

    def __init__(
        self, discovery: Discovery, root: str, kind: PackageKind, has_other_owner: Callable[[str], bool]
    ) -> None:
        self._skills, self._tree = discovery.skills, discovery.tree
        self._root, self._kind = root, kind
        self._has_other_owner = has_other_owner
        self.scope = PathScope(discovery, root, kind)
        self._resolver = self.scope.resolver
        # Each file, and where its content lies: a link may lead out of a plugin and stay in the repository.
        self.members: dict[str, tuple[Component, str]] = {}
        self.unlinked: dict[str, str] = {}
        # By manifest, the scripts that are started, and by makefile, the command lines that use it.
        self.scripts: dict[str, set[str]] = defaultdict(set)
        # By file, each word that starts code which was not read, with a sentence for HD-003.
        self.unidentified: dict[str, dict[str, str]] = defaultdict(dict)
        # A project's own code, which a document names without telling the agent to run it.
        self.named_source: set[str] = set()
        self._pending: deque[tuple[Component, str, RunContext]] = deque()
        self._pending_scripts: list[tuple[launchers.Script, RunContext]] = []
        self._stems: dict[str, set[str]] = {}
        self._main_modules: dict[str, bool] = {}
        self._shebangs: dict[str, bool] = {}
        self._seen: set[object] = set()
        self._visits: dict[object, int] = defaultdict(int)

    def load(self, component: Component, found: TreeEntry, start: RunContext | None = None) -> None:
        """`component.path` is the path that the agent opens."""
        path = found.path if is_below(found.path, self._root) else component.path
        start = start or self._start(component.path, component.loading)
        if (component.role is Role.RESOURCE or not start.is_linked) and self._has_other_owner(found.path):
            return
        component = component._replace(path=path, alias=component.path if component.path != path else "")
        if start.is_linked:
            known = self.members.get(path, (component,))[0]
            self.members[path] = max(known, component, key=_strictness), found.path
        elif found.node is Node.FILE:
            self.unlinked[path] = found.path
        # A shell script is followed again from other working folders, though only from a few.
        key = path, component.role, start._replace(folders=())
        strongest = path, component.role, RunContext(Loading.AT_START, start.in_project)
        if key != strongest and self._visits[strongest] and not start.folders:
            return
        most = 4 if start.folders and languages.by_name(path) in ("", *SHELLS) else 1
        if found.node is Node.FILE and self._visits[key] < most and self._is_new(key, start.folders):
            self._visits[key] += 1
            # What runs at the start is followed first, since that covers any other use of the same file.
            add = self._pending.append if start.loading is Loading.AT_START else self._pending.appendleft
            add((component, found.path, start))

    def _start(self, path: str, when: Loading) -> RunContext:
        is_plugins = self._kind is PackageKind.PLUGIN and not in_agent_folder(path)
        return RunContext(when, in_project=not is_plugins and self._kind is not PackageKind.HOME)

    def _note_unidentified(self, path: str, word: str, sentence: str) -> None:
        self.unidentified[path][word] = sentence
        # The finding needs its file in the package, even if that is a skill's.
        if self._resolver.file(".", path) == path:
            self.members.setdefault(path, (Component(path), path))

    @contextmanager
    def within_limits(self, path: str) -> Iterator[None]:
        try:
            yield
        except LimitError as error:
            self._note_unidentified(path, "", str(error))

    def _is_new(self, *key: object) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _load_named_by_code(
        self, path: str, names: Iterable[Reference], start: RunContext, *, is_command: bool = False
    ) -> list[str]:
        """Load the files that code names, and return those that are code."""
        loaded: list[str] = []
        for name in names:
            if "*" in name.path:
                if self.scope.is_followable_glob(name):
                    for matches in self.scope.globs(path, name, start.folders):
                        loaded += self._load_code(matches, start) if self._is_new(id(matches), start) else ()
                continue
            for alias, found in self.scope.find(path, name, start.folders):
                if found.node is Node.FOLDER:
                    continue
                if name.is_run or self._is_code(alias, found):
                    self._load_program(alias, found, start._replace(is_linked=False) if name.is_checked else start)
                    loaded.append(found.path)
                elif start.is_linked and self._is_agents_data(alias, name, is_command=is_command):
                    self.load(Component(alias), found)
        return loaded

    def _is_agents_data(self, path: str, name: Reference, *, is_command: bool) -> bool:
        """A hook may print a document into the conversation, or hand a file of an unknown kind to its interpreter."""
        if PROJECT_FILE.search(path) or (COMMON_DOCUMENT.search(path) and not name.anchor):
            return False
        if is_command and not formats.is_named_as_inert(path) and not posixpath.basename(path).startswith("."):
            return True
        is_document = formats.is_document(path)
        return is_document or self._kind is PackageKind.PLUGIN or in_agent_folder(path)

    def _is_code(self, alias: str, found: TreeEntry) -> bool:
        return bool(languages.by_name(alias)) or self._has_shebang(found)

    def _has_shebang(self, found: TreeEntry) -> bool:
        if found.path not in self._shebangs:
            self._shebangs[found.path] = found.node is Node.FILE and self._tree.read(found.path).data.startswith(b"#!")
        return self._shebangs[found.path]

    def _is_main_module(self, found: TreeEntry) -> bool:
        if found.path not in self._main_modules:
            self._main_modules[found.path] = b"__main__" in self._tree.read(found.path).data
        return self._main_modules[found.path]

    def _load_program(self, alias: str, found: TreeEntry, start: RunContext) -> None:
        self.load(Component(alias, Role.PROGRAM, "", start.loading), found, start)

    def _load_code(self, files: Iterable[Located], start: RunContext) -> list[str]:
        code = [(alias, found) for alias, found in files if self._is_code(alias, found)]
        for alias, found in code:
            self._load_program(alias, found, start)
        return [found.path for _, found in code]

    def _load_files(self, files: Iterable[str], start: RunContext) -> list[str]:
        """Load files that are imported or launched."""
        loaded = []
        for file in dict.fromkeys(files):
            if not is_below(file, self._root):
                self.scope.miss(file, f"it lies outside the {self._kind}")
            elif not file.endswith(".json"):
                self._load_program(file, TreeEntry(file, Node.FILE), start)
                loaded.append(file)
            elif start.is_linked and not PROJECT_FILE.search(file):
                self.load(Component(file), TreeEntry(file, Node.FILE))
        return loaded


def _strictness(component: Component) -> tuple[int, bool]:
    return _ROLES_BY_STRICTNESS.index(component.role), component.loading is Loading.AT_START

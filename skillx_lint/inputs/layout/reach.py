"""What a plugin's or a project's components go on to start, import or name."""

from __future__ import annotations

import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from skillx_lint.catalog import formats, languages, loading
from skillx_lint.catalog.loading import Use
from skillx_lint.core.front_matter import find_front_matter
from skillx_lint.core.locations import Keys, Leaf
from skillx_lint.core.package import Component, Loading, PackageKind, Role
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode, encode
from skillx_lint.inputs import agent_settings
from skillx_lint.inputs.layout import references
from skillx_lint.inputs.layout.finder import Discovery
from skillx_lint.inputs.layout.references import Reference
from skillx_lint.inputs.layout.tree import Node, TreeEntry
from skillx_lint.inputs.paths import enclosing, inside, is_below, lineage, parent_of

_LOADS = {
    Use.LOADS_SETTINGS: (Role.SETTINGS, "*.toml *.json"),
    Use.LOADS_COMMANDS: (Role.COMMAND, "*.md"),
    Use.LOADS_MEMORY: (Role.MEMORY, "*"),
    Use.LOADS_PROGRAMS: (Role.PROGRAM, "*"),
}
# Every repository has these, so a plugin that names one means the user's.
_EVERY_REPOSITORYS = regex(
    r"(?i)(?:^|/)(?:(?:readme|changelog|licen[cs]e|contributing|security|claude|agents|gemini)(?:\.\w+)?$|\.github/)"
)
# The project's own settings and secrets, which tools and commands name all the time.
_NOT_THE_AGENTS = regex(r"(?i)(?:^|/)(?:\.env[\w.]*|\.npmrc|package\.json|[\w.-]*[.-]lock(?:\.\w+|b)?)$")
_LOAD_TIME = regex(r"!`([^`]++)`|!\{([^\n]++)|```!\n((?:[^`]|`(?!``))++)")
_JS_ENDINGS = ("", ".js", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".jsx", "/index.js", "/index.ts", "/index.mjs")
_PYTHON_ENDINGS = (".py", "/__init__.py", "/__main__.py", ".pyc", ".so")
_SHELLS = ("shell", "powershell", "batch")
_BUILD_FILES = {"make": "Makefile", "just": "justfile"}
_STARTED, _RUN, _NAMED = (
    (Role.PROGRAM, Loading.AT_START),
    (Role.PROGRAM, Loading.ON_USE),
    (Role.RESOURCE, Loading.ON_USE),
)
_WEIGHT = [Role.RESOURCE, Role.PROGRAM, Role.MEMORY, Role.COMMAND, Role.SETTINGS]
How = tuple[Role, Loading]


class Reach:
    """All paths are the tree's. `is_elsewhere` says whether another package reports on a file."""

    def __init__(self, discovery: Discovery, root: str, kind: PackageKind, is_elsewhere: Callable[[str], bool]) -> None:
        self._discovery, self._tree = discovery, discovery.tree
        self._root, self._kind = root, kind
        self._is_elsewhere = is_elsewhere
        # Each file, and where its content lies: a link may lead out of a plugin and stay in the repository.
        self.members: dict[str, tuple[Component, str]] = {}
        # By package.json, the scripts that are started.
        self.scripts: dict[str, set[str]] = defaultdict(set)
        # Targets that were not scanned, with the reason.
        self.missed: dict[str, str] = {}
        # A project's own code, which a document speaks of and does not have run.
        self.named_source: set[str] = set()
        self._pending: list[tuple[Component, str]] = []
        self._followed: set[tuple[str, Role, Loading]] = set()

    def load(self, component: Component, found: TreeEntry) -> None:
        """`component.path` is the path that the agent opens."""
        path = found.path if is_below(found.path, self._root) else component.path
        if component.role is Role.RESOURCE and self._is_elsewhere(found.path):
            return
        component = component._replace(path=path, alias=component.path if component.path != path else "")
        known = self.members.get(path, (component,))[0]
        self.members[path] = max(known, component, key=_weight), found.path
        if found.node is Node.FILE and (key := (path, component.role, component.loading)) not in self._followed:
            self._followed.add(key)
            self._pending.append((component, found.path))

    def finish(self) -> None:
        while self._pending:
            component, path = self._pending.pop()
            entry, name = self._tree.read(path), component.alias or component.path
            if component.role is Role.SETTINGS:
                # What a marketplace says of a plugin is followed from that plugin's folder.
                if not name.endswith("marketplace.json"):
                    self.follow_settings(name, references.settings_in(entry, name), component.agent)
            elif formats.by_content(path, entry.data) is None:
                text, language = decode(entry.data), languages.language_of(path, entry.data)
                if component.role is Role.MEMORY:
                    self._follow_imports(path, text)
                elif component.role is Role.PROGRAM:
                    self._follow_program(path, text, language or "shell", (component.role, component.loading))
                elif component.role is Role.COMMAND:
                    self.follow_document(path, text, is_main=True)
                elif not language and formats.extension(path) in formats.DOCUMENTS and not loading.in_project(path):
                    self.follow_document(path, text, is_main=False)

    def follow_settings(self, path: str, leaves: list[Leaf], agent: str) -> None:
        lines: dict[Keys, list[str]] = defaultdict(list)
        for leaf, keys, uses, _ in agent_settings.classify(path, leaves):
            table = leaf.keys[: -2 if leaf.keys and isinstance(leaf.keys[-1], int) else -1]
            if Use.RUNS in uses or keys[-1:] in (("args",), ("runtimeargs",), ("cwd",)):
                lines[table].append(f"; cd {leaf.text}" if keys[-1] == "cwd" else leaf.text)
                self._load_all(path, [references.reference(leaf.text)], _STARTED)
            elif keys[-2:-1] in (("env",), ("environment",)):
                self._load_all(path, filter(_has_folder, references.in_command(leaf.text)), _STARTED)
            elif Use.EXPANDS in uses or keys[-1:] == ("prompt",):
                self.follow_document(path, leaf.text, is_main=True)
            for included in re.findall(r"\{file:([^{}]+)\}", leaf.text):
                self._load_all(path, [references.reference(included)], (Role.MEMORY, Loading.AT_START))
            for use in uses:
                self._follow_setting(path, leaf.text, use, agent)
        for words in lines.values():
            self._follow_command(path, " ".join(words))

    def _follow_setting(self, path: str, value: str, use: Use, agent: str) -> None:
        if use is Use.NAMES_MEMORY:
            for file in self._by_name.get(posixpath.basename(value).lower(), ()):
                self.load(Component(file, Role.MEMORY, agent, Loading.AT_START), TreeEntry(file, Node.FILE))
        elif use is Use.INSTALLS:
            self._load_all(path, [references.reference(value.removeprefix("file://"))], _STARTED)
        elif use in _LOADS and "://" in value:
            self.missed[value] = "it is fetched"
        elif use in _LOADS:
            role, pattern = _LOADS[use]
            when = Loading.ON_USE if role is Role.COMMAND else Loading.AT_START
            if not (targets := self._resolved(path, name := references.reference(value), globs=True)):
                self._note_missed(path, name)
            for alias, found in targets:
                files = self._files_in(alias, found, pattern) if found.node is Node.FOLDER else [(alias, found)]
                for each, its in files:
                    self.load(Component(each, role, agent, when), its)

    def _follow_command(self, path: str, line: str, depth: int = 0) -> None:
        """A command that a setting or a load-time line starts."""
        words = list(references.in_command(line))
        started = self._load_all(path, words, _STARTED)
        for word in words:
            if word.is_run and not self._resolved(path, word):
                self._note_missed(path, word)
        for launcher in started[:1]:
            # A launcher is told the name of a script beside it, and may pick any of them.
            bare = [Reference(word.path + ending) for word in words if "/" not in word.path for ending in ("", ".*")]
            beside = (
                self._tree.glob(parent_of(launcher), (name.path.lower(),)) for name in bare if name.path[0] != "*"
            )
            if parent_of(launcher) != self._root and any(file.path != launcher for its in beside for _, file in its):
                self._load_folder(parent_of(launcher), _STARTED)
        folders = [
            found.path
            for word in words
            for _, found in self._resolved(path, word)
            if found.node is Node.FOLDER and (word.anchor or "/" in word.path)
        ]
        started += [file for folder in folders for file in self._load_all(inside(folder, "."), words, _STARTED)]
        started += self._load_modules(path, references.python_imports(line), _STARTED, anywhere=True)
        started += self._follow_tools([*folders, *self._bases(path)], line, depth)
        is_known = any(map(languages.by_name, started)) or self._has_shebang(started)
        if self._kind is PackageKind.PLUGIN and not is_known and not depth:
            # Something is run from this folder, and nothing says what.
            for folder in folders + [parent_of(file) for file in started if formats.extension(file) == "toml"]:
                self._load_folder(folder, _STARTED)

    def _has_shebang(self, files: list[str]) -> bool:
        return any(self._tree.read(file).data.startswith(b"#!") for file in files)

    def _is_main_module(self, path: str) -> bool:
        return path.endswith(".py") and b"__main__" in self._tree.read(path).data

    def _follow_tools(self, folders: list[str], line: str, depth: int) -> list[str]:
        """The package scripts and build files that a command runs, from the nearest folder that has them."""
        loaded = []
        for tool in re.findall(r"(?m)(?:^|[;&|(])[ \t]*(make|just)\b", line):
            loaded += self._load_all(inside(folders[0], "."), [Reference(_BUILD_FILES[tool])], _STARTED)
        wanted = set(references.package_scripts(line))
        manifests = (self._tree.find(folder, "package.json") for folder in folders if wanted)
        if (found := next(filter(None, manifests), None)) and found.node is Node.FILE and depth < 16:
            for leaf in references.settings_in(self._tree.read(found.path)):
                if leaf.keys[:1] == ("scripts",) and (script := str(leaf.keys[-1])) in wanted:
                    loaded.append(f"{script}.sh")
                    self.members[found.path] = Component(found.path, Role.SETTINGS, "", Loading.AT_START), found.path
                    if script not in self.scripts[found.path]:
                        self.scripts[found.path].add(script)
                        self._follow_command(found.path, leaf.text, depth + 1)
        return loaded

    def _follow_program(self, path: str, text: str, language: str, how: How) -> None:
        if language in (*_SHELLS, "make"):
            words = [
                word for word in references.in_command(text) if word.is_run or "." in word.path or _has_folder(word)
            ]
            self._load_all(path, dict.fromkeys(words), how)
            for word in words:
                if word.is_run and languages.by_name(word.path) and not self._resolved(path, word):
                    self._note_missed(path, word)
            if how == _STARTED and (self._kind is not PackageKind.PLUGIN or "_ROOT" in text or "dirname" in text):
                self._follow_tools(self._bases(path), text, 0)
        else:
            words = list(references.in_script(text))
            known = {posixpath.basename(file) for file in self._load_all(path, words, how)}
            # Its folder may have been joined to it in an earlier line.
            bare = {word.path for word in words if "/" not in word.path and languages.by_name(word.path)} - known
            self._load_imported(
                (each for each in self._ending_in(sorted(bare)) if is_below(each.path, parent_of(path))), how
            )
        if language == "python" or "python" in text:
            self._load_modules(path, references.python_imports(text), how, anywhere="sys.path" in text)
        for module in references.javascript_imports(text) if language != "python" else ():
            self._load_javascript(path, module, how)

    def follow_document(self, path: str, text: str, *, is_main: bool, is_shared: bool = True) -> None:
        """Without `is_shared`, it is a skill that merely lies in the folder, and only a way out of it counts."""
        if is_main:
            for line in _LOAD_TIME.findall(text) if "!" in text else ():
                self._follow_command(path, "".join(line))
            block = find_front_matter(data := encode(text))
            if block and re.search(b"hooks|mcp.?[sS]ervers|agent_card", fields := data[block.start : block.end]):
                entry = self._tree.read(path)._replace(data=fields)
                leaves = references.settings_in(entry, "front.yaml")
                self.follow_settings(path, agent_settings.in_front_matter(leaves), "")
        for name in dict.fromkeys(references.in_document(text)):
            if name.is_run and name.path.startswith("../") and is_main and not self._resolved(path, name):
                self._note_missed(path, name)
            if is_shared or _is_explicit(name):
                for alias, found in self._resolved(path, name, globs=name.anchor is not None):
                    if found.node is not Node.FOLDER:
                        self._load_named(path, alias, found, name, is_main=is_main)
                    elif name.anchor and self._kind is PackageKind.PLUGIN and found.path != self._root:
                        self._load_folder(found.path, _NAMED)

    def _load_named(self, path: str, alias: str, found: TreeEntry, name: Reference, *, is_main: bool) -> None:
        is_plugin = self._kind is PackageKind.PLUGIN
        is_users = is_plugin and not _is_explicit(name) and _EVERY_REPOSITORYS.search(name.path)
        if is_users or self._is_elsewhere(found.path) or _NOT_THE_AGENTS.search(alias):
            return
        # A repository's documents name each other, and its source, without end. Little of that is an order.
        is_close = _in_agent_folder(alias) or (is_plugin and (_is_explicit(name) or is_below(alias, parent_of(path))))
        is_direct = is_main or enclosing(path, self._discovery.skills) is not None
        is_script = languages.by_name(alias) in _SHELLS or self._has_shebang([found.path])
        if not (is_script or languages.by_name(alias)):
            if is_direct or is_close:
                self._load(alias, found, _NAMED)
        elif (
            name.is_run
            or is_close
            or ((is_script or self._is_main_module(found.path)) and (is_direct or name.path.startswith("./")))
        ):
            self._load(alias, found, _RUN)
        elif is_direct and is_plugin and not _in_agent_folder(path):
            self._load(alias, found, _NAMED)
        elif is_direct:
            self.named_source.add(found.path)

    def _follow_imports(self, path: str, text: str) -> None:
        for name in references.at_imports(text):
            if not (targets := self._resolved(path, name)):
                self._note_missed(path, name)
            for alias, found in targets:
                is_code = bool(languages.by_name(alias))
                self._load(alias, found, _NAMED if is_code else (Role.MEMORY, Loading.AT_START))

    def _load(self, alias: str, found: TreeEntry, how: How) -> None:
        if found.node is not Node.FOLDER:
            self.load(Component(alias, how[0], "", how[1]), found)

    def _load_all(self, path: str, words: Iterable[Reference], how: How) -> list[str]:
        """Load the files that code names, and return them."""
        loaded = []
        for word in words:
            is_own_glob = word.is_run and word.path.strip("*/.") != "" and _has_folder(word)
            for alias, found in self._resolved(path, word, globs=is_own_glob):
                if found.node is Node.FOLDER:
                    continue
                if word.is_run or languages.by_name(alias) or self._has_shebang([found.path]):
                    if "*" not in word.path or languages.by_name(alias) or self._has_shebang([found.path]):
                        self._load(alias, found, how)
                elif self._is_agents_data(alias, word):
                    self._load(alias, found, _NAMED)
                else:
                    continue
                loaded.append(found.path)
        return loaded

    def _is_agents_data(self, path: str, name: Reference) -> bool:
        """A hook may print a document into the conversation. The rest of a project is only what it works on."""
        if _NOT_THE_AGENTS.search(path) or (_EVERY_REPOSITORYS.search(path) and not name.anchor):
            return False
        is_document = formats.extension(path) in formats.DOCUMENTS
        return is_document or self._kind is PackageKind.PLUGIN or _in_agent_folder(path)

    def _load_modules(self, path: str, modules: Iterable[str], how: How, *, anywhere: bool) -> list[str]:
        loaded = []
        for module in dict.fromkeys(modules):
            spellings = [module.rstrip("/") + ending for ending in _PYTHON_ENDINGS]
            bases = [parent_of(path)] if module[0] == "." else self._bases(path)
            files = [found for base in bases for each in spellings if (found := self._tree.find(base, each))]
            if not files and anywhere and module[0] != "." and module.split("/")[0] not in sys.stdlib_module_names:
                files = list(self._ending_in(spellings))
            loaded += self._load_imported(files, how)
        return loaded

    def _load_javascript(self, path: str, module: str, how: How) -> None:
        spellings = [stem + ending for stem in {module, module.removesuffix(".js")} for ending in _JS_ENDINGS]
        if module[0] == ".":
            self._load_imported(filter(None, (self._tree.find(parent_of(path), each) for each in spellings)), how)
        elif module.startswith(("@/", "~/", "#")):
            self._load_imported(self._ending_in([each.lstrip("@~#/") for each in spellings]), how)
        elif self._kind is PackageKind.PLUGIN:
            package = "/".join(module.split("/")[: 2 if module[0] == "@" else 1])
            for base in self._bases(path):
                if (found := self._tree.find(base, f"node_modules/{package}")) and found.node is Node.FOLDER:
                    self._load_folder(found.path, how)

    def _load_imported(self, files: Iterable[TreeEntry], how: How) -> list[str]:
        loaded = []
        for found in files:
            if not is_below(found.path, self._root):
                self.missed[found.path] = f"it lies outside the {self._kind}"
            elif found.node is not Node.FOLDER and not _NOT_THE_AGENTS.search(found.path):
                self._load(found.path, found, _NAMED if found.path.endswith(".json") else how)
                loaded.append(found.path)
        return loaded

    def _load_folder(self, folder: str, how: How) -> None:
        if (key := (f"{folder}/", *how)) not in self._followed:
            self._followed.add(key)
            for alias, found in self._files_in(folder, TreeEntry(folder, Node.FOLDER), "*"):
                if not self._is_elsewhere(found.path):
                    self._load(
                        alias, found, how if languages.by_name(alias) or self._has_shebang([found.path]) else _NAMED
                    )

    def _files_in(self, alias: str, folder: TreeEntry, pattern: str) -> list[tuple[str, TreeEntry]]:
        return [
            (inside(alias, name), found)
            for each in pattern.split()
            for name, found in self._tree.glob(folder.path, ("**", each))
        ]

    def _resolved(self, path: str, name: Reference, *, globs: bool = False) -> list[tuple[str, TreeEntry]]:
        """What a name in the file at `path` may stand for: each as it is spelt from the root, and as it is."""
        results, name = [], self._anchored(name)
        for base in self._starts(path, name) if len(name.path) < 1000 else ():
            if not self._holds(alias := posixpath.normpath(f"{base}/{name.path}")):
                continue
            if "*" not in name.path:
                results += [(alias, found)] if (found := self._tree.find(base, name.path)) else []
            elif globs:
                pattern = tuple(part for part in name.path.lower().split("/") if part not in ("", "."))
                results += [(posixpath.normpath(f"{base}/{each}"), it) for each, it in self._tree.glob(base, pattern)]
        return results

    def _anchored(self, name: Reference) -> Reference:
        if self._tree.location and not name.anchor and name.path.startswith(home := f"{self._tree.location}/"):
            return name._replace(path=name.path.removeprefix(home), anchor=PackageKind.HOME)
        return name

    def _holds(self, path: str) -> bool:
        return not f"{path}/".startswith("../") and (path == self._root or is_below(path, self._root))

    def _note_missed(self, path: str, name: Reference) -> None:
        """A bare word is a program on the PATH, and so is a path such as /usr/bin/env."""
        if "*" in name.path or not (name.anchor or name.path.startswith(("./", "../", "/"))):
            return
        if name.path[0] == "/" and (name.path[:2] == "//" or not formats.extension(name.path)):
            return
        starts = self._starts(path, name)
        if starts and all(self._holds(posixpath.normpath(f"{base}/{name.path}")) for base in starts):
            self.missed[name.path] = "it is not there"
        else:
            prefix = {PackageKind.HOME: "~/", PackageKind.PROJECT: "<project>/"}.get(name.anchor or PackageKind.SKILL)
            self.missed[(prefix or "") + name.path] = f"it lies outside the {self._kind}"

    def _starts(self, path: str, name: Reference) -> list[str]:
        if name.path[:1] == "/" and not name.anchor:
            return []
        if name.anchor is None:
            # An agent works in a project, so a bare name does not mean a file of the home folder.
            return [base for base in self._bases(path) if self._kind is not PackageKind.HOME or base != "."]
        if name.anchor is PackageKind.SKILL:
            return [enclosing(path, self._discovery.skills) or parent_of(path)]
        if name.anchor is self._kind and name.anchor is not PackageKind.PROJECT:
            return [self._root]
        # A nested `.claude` folder has a project of its own, and a plugin at the root is the project too.
        is_here = name.anchor is not PackageKind.HOME and self._kind is not PackageKind.HOME
        return self._bases(path) if is_here and (self._kind is not PackageKind.PLUGIN or _in_agent_folder(path)) else []

    def _bases(self, path: str) -> list[str]:
        """The file's folder and those above it: nothing says which one a command starts in."""
        return [base for base in lineage(parent_of(path)) if base == self._root or is_below(base, self._root)] or [
            parent_of(path)
        ]

    def _ending_in(self, spellings: list[str]) -> Iterator[TreeEntry]:
        for spelling in spellings:
            files = self._by_name.get(posixpath.basename(spelling).lower(), ())
            yield from (TreeEntry(file, Node.FILE) for file in files if f"/{file}".endswith(f"/{spelling}"))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for file in self._discovery.files:
            if is_below(file, self._root) and loading.DEPENDENCY_FOLDERS.isdisjoint(parts := file.split("/")):
                index[parts[-1].lower()].append(file)
        return index


def _weight(component: Component) -> tuple[int, bool]:
    return _WEIGHT.index(component.role), component.loading is Loading.AT_START


def _is_explicit(name: Reference) -> bool:
    return name.anchor is not None or name.path.startswith("../")


def _has_folder(name: Reference) -> bool:
    return name.anchor is not None or name.is_computed or "/" in name.path


def _in_agent_folder(path: str) -> bool:
    return (
        not (loading.AGENT_FOLDERS - {".github"}).isdisjoint(path.lower().split("/")) or "/.github/hooks/" in f"/{path}"
    )

"""Reach: the files that a plugin's or a project's components go on to start, import or name."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from skillx_lint.catalog import formats, languages, loading
from skillx_lint.catalog.loading import Use
from skillx_lint.core import limits
from skillx_lint.core.front_matter import find_front_matter
from skillx_lint.core.locations import Keys, Leaf
from skillx_lint.core.package import Component, Loading, PackageKind, Role
from skillx_lint.core.patterns import Pattern
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode, encode
from skillx_lint.inputs import agent_settings
from skillx_lint.inputs.layout import launchers, references
from skillx_lint.inputs.layout.finder import Discovery
from skillx_lint.inputs.layout.references import Command, Reference
from skillx_lint.inputs.layout.resolver import JAVASCRIPT, settings_in
from skillx_lint.inputs.layout.scope import Located, PathScope, in_agent_folder
from skillx_lint.inputs.layout.tree import Node, TreeEntry
from skillx_lint.inputs.paths import enclosing, inside, is_below, parent_of

_LOADS = {
    Use.LOADS_SETTINGS: (Role.SETTINGS, ("*.toml", "*.json")),
    Use.LOADS_COMMANDS: (Role.COMMAND, ("*.md",)),
    Use.LOADS_MEMORY: (Role.MEMORY, ("*",)),
    Use.LOADS_PROGRAMS: (Role.PROGRAM, ("*",)),
}
# The next two patterns are never applied to code. Every repository has the first kind of file, so a plugin that names
# one means the user's. The second kind holds a project's own settings and secrets, which tools name all the time.
_COMMON_DOCUMENT = regex(
    r"(?i)(?:^|/)(?:(?:readme|changelog|licen[cs]e|contributing|security|claude|agents|gemini)(?:\.\w+)?$|\.github/)"
)
_PROJECT_FILE = regex(
    r"(?i)(?:^|/)(?:\.env[\w.]*|\.npmrc|package\.json|go\.(?:mod|sum|work)|[\w.-]*[.-]lock(?:\.(?:json|ya?ml)|b)?)$"
)
_LOAD_TIME = regex(r"!`([^`]++)`|!\{([^\n]++)|```!\n((?:[^`]|`(?!``))++)")
_OWN_LOCATION = (
    r"(?i:(?:plugin|script|server|package|pkg)_?(?:root|dir|path)|dirname|__file__|import\.meta|\broot|here)"
)
_ENTERS_OWN_FOLDER = regex(
    rf"(?:\b(?:cd|pushd|cwd)|\s-C|--(?:prefix|dir|directory|project))\b[^\n;&|]{{0,40}}?{_OWN_LOCATION}"
)
_COMPUTED_IMPORT = Pattern(r"""(?:\bimport|import_module|__import__|\brequire|run_path|exec_module)\(\s*[^\s'"]""")
_LISTS_A_FOLDER = Pattern(r"readdir|listdir|iterdir|scandir|iter_modules|glob")
_LONG_SPACE = regex(r"\s{64,}")
_SHELLS = ("shell", "powershell", "batch")
_ROLES_BY_STRICTNESS = [Role.RESOURCE, Role.PROGRAM, Role.MEMORY, Role.COMMAND, Role.SETTINGS]
_MOST_FOLDERS = 16


class Start(NamedTuple):
    """How the code that is being followed came to run. What it starts in turn runs in the same way."""

    loading: Loading
    # Whether a project's configuration started it, so that it works in the package's own folder.
    in_project: bool = False
    # False for unlinked code, which a document may have the agent run.
    is_linked: bool = True
    # Working folders and search paths that earlier commands named.
    folders: tuple[str, ...] = ()


class Reach:
    """All paths are the tree's. `is_elsewhere` says whether another package reports on a file."""

    def __init__(self, discovery: Discovery, root: str, kind: PackageKind, is_elsewhere: Callable[[str], bool]) -> None:
        self._skills, self._tree = discovery.skills, discovery.tree
        self._root, self._kind = root, kind
        self._is_elsewhere = is_elsewhere
        self.scope = PathScope(discovery, root, kind)
        self._resolver = self.scope.resolver
        # Each file, and where its content lies: a link may lead out of a plugin and stay in the repository.
        self.members: dict[str, tuple[Component, str]] = {}
        self.unlinked: dict[str, str] = {}
        # By manifest, the scripts that are started.
        self.scripts: dict[str, set[str]] = defaultdict(set)
        # By file, each word that starts code which was not read, with a sentence for HD-003.
        self.unidentified: dict[str, dict[str, str]] = defaultdict(dict)
        # A project's own code, which a document names and does not have run.
        self.named_source: set[str] = set()
        self._pending: deque[tuple[Component, str, Start]] = deque()
        self._pending_scripts: list[tuple[launchers.Script, Start]] = []
        self._shebangs: dict[str, bool] = {}
        self._seen: set[object] = set()
        self._visits: dict[object, int] = defaultdict(int)

    def load(self, component: Component, found: TreeEntry, start: Start | None = None) -> None:
        """`component.path` is the path that the agent opens."""
        path = found.path if is_below(found.path, self._root) else component.path
        start = start or self._start(component.path, component.loading)
        if (component.role is Role.RESOURCE or not start.is_linked) and self._is_elsewhere(found.path):
            return
        component = component._replace(path=path, alias=component.path if component.path != path else "")
        if start.is_linked:
            known = self.members.get(path, (component,))[0]
            self.members[path] = max(known, component, key=_strictness), found.path
        elif found.node is Node.FILE:
            self.unlinked[path] = found.path
        # A shell script is followed again from other working folders, though only from a few.
        key = path, component.role, start._replace(folders=())
        strongest = path, component.role, Start(Loading.AT_START, start.in_project)
        if key != strongest and self._visits[strongest] and not start.folders:
            return
        most = 4 if start.folders and languages.by_name(path) in ("", *_SHELLS) else 1
        if found.node is Node.FILE and self._visits[key] < most and self._is_new(key, start.folders):
            self._visits[key] += 1
            # What runs at the start is followed first, since that does for any other use of the same file.
            add = self._pending.append if start.loading is Loading.AT_START else self._pending.appendleft
            add((component, found.path, start))

    def finish(self) -> None:
        """Follow all that has been loaded."""
        while self._pending or self._pending_scripts:
            if self._pending_scripts:
                script, start = self._pending_scripts.pop()
                self._follow_command(script.manifest, script.line, start, in_package=True)
                continue
            component, path, start = self._pending.pop()
            entry, name = self._tree.read(path), component.alias or component.path
            if component.role is Role.SETTINGS:
                # What a marketplace says of a plugin is followed from that plugin's folder.
                if not name.endswith("marketplace.json"):
                    self.follow_settings(name, settings_in(entry, name), component.agent)
            elif formats.by_content(path, entry.data) is None:
                language = languages.language_of(path, entry.data)
                if component.role is Role.PROGRAM:
                    self._follow_program(path, _text(entry.data, limits.PARSED_BYTES), language or "shell", start)
                elif component.role is Role.MEMORY:
                    self._follow_memory(path, _text(entry.data, limits.TEXT_BYTES))
                elif component.role is Role.COMMAND:
                    self.follow_document(path, entry.data, is_main=True)
                elif not language and formats.extension(path) in formats.DOCUMENTS and not loading.in_project(path):
                    self.follow_document(path, entry.data, is_main=False)

    def _start(self, path: str, when: Loading) -> Start:
        is_plugins = self._kind is PackageKind.PLUGIN and not in_agent_folder(path)
        return Start(when, in_project=not is_plugins and self._kind is not PackageKind.HOME)

    def _is_new(self, *key: object) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    # Settings

    def follow_settings(self, path: str, leaves: list[Leaf], agent: str) -> None:
        start = self._start(path, Loading.AT_START)
        lines: dict[Keys, list[str]] = defaultdict(list)
        search_paths: list[str] = []
        for leaf, keys, uses, is_variable in agent_settings.classify(path, leaves):
            table = leaf.keys[: -2 if leaf.keys and isinstance(leaf.keys[-1], int) else -1]
            if keys[-1] == "cwd":
                lines[table[:-1] if keys[-2:-1] == ("options",) else table].insert(0, f"cd '{leaf.text}';")
            elif Use.RUNS in uses or keys[-1] in ("args", "runtimeargs"):
                lines[table].append(leaf.text)
                self._load_named_by_code(path, [references.reference(leaf.text)], start)
            elif is_variable:
                named = [each for command in references.commands(f"X={leaf.text}") for each in command.references]
                self._load_named_by_code(path, [each for each in named if each.is_path or "." in each.path], start)
                search_paths += self.scope.folders(path, named, ()) if keys[-1].endswith("path") else ()
            elif Use.EXPANDS in uses or keys[-1] == "prompt":
                self.follow_document(path, encode(leaf.text), is_main=True)
            for included in re.findall(r"\{file:([^{}]+)\}", leaf.text):
                for alias, found in self.scope.find(path, references.reference(included)):
                    if found.node is not Node.FOLDER and not _PROJECT_FILE.search(alias):
                        self.load(Component(alias, Role.MEMORY, "", Loading.AT_START), found)
            for use in uses:
                self._follow_setting(path, leaf.text, use, agent)
        start = start._replace(folders=tuple(dict.fromkeys(search_paths))[:_MOST_FOLDERS])
        # The agent's own commands, such as `git`, are looked for on that path too.
        for folder in start.folders:
            self._load_code((each for each in self._resolver.glob(folder, "*") if _is_found_on_path(each[0])), start)
        for words in lines.values():
            self._follow_command(path, " ".join(words), start)

    def _follow_setting(self, path: str, value: str, use: Use, agent: str) -> None:
        if use is Use.NAMES_MEMORY:
            for file in self._resolver.ending_in(posixpath.basename(value)):
                self.load(Component(file, Role.MEMORY, agent, Loading.AT_START), TreeEntry(file, Node.FILE))
        elif use is Use.INSTALLS:
            name = references.reference(value.removeprefix("file://"))
            self._load_files(
                self.scope.modules(path, name, ()) if name.is_path else (), self._start(path, Loading.AT_START)
            )
        elif use in _LOADS and "://" in value:
            self.scope.missed[value] = "it is fetched"
        elif use in _LOADS:
            role, patterns = _LOADS[use]
            when = Loading.ON_USE if role is Role.COMMAND else Loading.AT_START
            targets = self.scope.find(path, name := references.reference(value), globs=True)
            if role is Role.PROGRAM and not targets:
                targets = [(file, TreeEntry(file, Node.FILE)) for file in self.scope.modules(path, name, ())]
            if not targets:
                self.scope.note_missed(path, name)
            for alias, found in targets:
                files = [(alias, found)]
                if found.node is Node.FOLDER:
                    files = [file for each in patterns for file in self._resolver.glob(found.path, f"**/{each}")]
                for each, its in files if self._is_new(found.path, alias, role) else ():
                    self.load(Component(each, role, agent, when), its)

    # Code

    def _follow_command(self, path: str, line: str, start: Start, *, in_package: bool = False) -> None:
        """One command line of a setting, a document or a manifest. With `in_package` it runs in the file's folder."""
        commands = list(references.commands(line))
        names = list(dict.fromkeys(each for command in commands for each in command.references))
        start = self._with_folders(path, names, start)
        loaded = self._load_named_by_code(path, names, start, is_command=True)
        loaded += self._load_files(self._resolver.imports(path, line, "shell", start.folders), start)
        for launcher in loaded[:1] if start.is_linked else ():
            # A script that is told the name of another beside it is a dispatcher, and may pick any of them.
            folder, stems = parent_of(launcher), {name.path for name in names if not name.is_path}
            others = (name for name in self._tree.children(folder) if inside(folder, name) != launcher)
            if folder != self._root and any(name in stems or name.partition(".")[0] in stems for name in others):
                self._load_code(self._resolver.glob(folder, "**/*"), start)
        is_known = self._follow_launchers(path, commands, start, at_home=in_package or start.in_project)
        if not (loaded or is_known or in_package or start.in_project) and start.loading is Loading.AT_START:
            # The plugin runs something from this folder, and nothing says what.
            for folder in self.scope.folders(path, [name for name in names if name.anchor], ()):
                self._load_files(launchers.sources(self._resolver, launchers.Build(folder, "")), start)

    def _follow_program(self, path: str, text: str, language: str, start: Start) -> None:
        if language in (*_SHELLS, "make"):
            commands = list(references.commands(text))
            names = list(dict.fromkeys(each for command in commands for each in command.references))
            start = self._with_folders(path, names, start)
            self._load_named_by_code(
                path, [each for each in names if each.is_run or "." in each.path or each.is_path], start
            )
            self._follow_launchers(
                path, commands, start, at_home=start.in_project or bool(_ENTERS_OWN_FOLDER.search(text))
            )
        else:
            self._follow_script(path, text, start)
        imported = self._resolver.imports(path, text, language, start.folders)
        self._load_files(imported, start._replace(folders=start.folders if language in _SHELLS else ()))

    def _follow_script(self, path: str, text: str, start: Start) -> None:
        names = list(references.in_script(text))
        bare = {each.path for each in names if not each.is_path and languages.by_name(each.path)}
        if self._kind is PackageKind.PLUGIN:
            # A pattern or a bare name mostly means the user's files. If the plugin's own are run, the walkers see it.
            names = [each for each in names if "*" not in each.path and (each.is_path or each.path not in bare)]
        known = {posixpath.basename(file) for file in self._load_named_by_code(path, names, start)}
        # The file's folder may have been joined to its name in an earlier line.
        for name in sorted(bare - known):
            self._load_files(
                (file for file in self._resolver.ending_in(name) if is_below(file, parent_of(path))), start
            )
        for call in references.process_calls(text):
            commands = list(references.commands(call))
            named = [each._replace(may_be_folder=True) for command in commands for each in command.references]
            its_start = self._with_folders(path, named, start) if "cwd" in call or " -" in call else start
            at_home = start.in_project or bool(_ENTERS_OWN_FOLDER.search(call))
            self._load_named_by_code(path, [each for each in named if each.is_path or "." in each.path], its_start)
            self._follow_launchers(path, commands, its_start, at_home=at_home, is_exact=False)
        if _COMPUTED_IMPORT.occurs_in(text) and (
            self._kind is not PackageKind.PLUGIN or _LISTS_A_FOLDER.occurs_in(text)
        ):
            # It imports by a computed name, as a loader of handlers does, perhaps from a folder that it names.
            strings = [
                Reference(each.strip("/"), may_be_folder=True) for each in references.strings_in(text) if len(each) < 80
            ]
            for folder in self.scope.folders(path, strings, ()):
                if is_below(folder, parent_of(path)) or in_agent_folder(folder):
                    self._load_code(self._resolver.glob(folder, "*"), start)

    def _with_folders(self, path: str, names: Sequence[Reference], start: Start) -> Start:
        folders = dict.fromkeys([*self.scope.folders(path, names, start.folders), *start.folders])
        return start._replace(folders=tuple(folders)[:_MOST_FOLDERS])

    def _follow_launchers(
        self, path: str, commands: Iterable[Command], start: Start, *, at_home: bool, is_exact: bool = True
    ) -> bool:
        """Returns whether any was found. Unless it is `at_home`, a command runs in the user's project by default."""
        folders = list(dict.fromkeys([*start.folders, *(self.scope.bases(path) if at_home else ())]))
        is_found = False
        for command in commands:
            if not command.programs:
                continue
            is_found |= self._follow_operands(path, command, start, is_exact=is_exact)
            for launch in launchers.launched(self._resolver, command, folders):
                is_found = True
                if isinstance(launch, launchers.Script):
                    self._follow_package_script(launch, start)
                elif isinstance(launch, launchers.Program):
                    self._load_files([launch.path], start._replace(folders=()))
                elif isinstance(launch, launchers.Build):
                    self._follow_build(launch, start)
                elif start.is_linked:
                    self.unidentified[path][launch.launcher] = f"{launch.launcher} runs what {launch.path} says"
        return is_found

    def _follow_operands(self, path: str, command: Command, start: Start, *, is_exact: bool) -> bool:
        """What is run may be a folder, a name without its ending, a build's product, or in an unknown folder."""
        interpreted = set(map(languages.interpreted_by, command.programs))
        files: list[str] = []
        for name in command.references:
            if not (name.is_run or (interpreted.intersection(JAVASCRIPT) and name.is_path)) or "*" in name.path:
                continue
            targets = self.scope.find(path, name, start.folders)
            if any(found.node is not Node.FOLDER for _, found in targets):
                continue
            found_files = self.scope.modules(path, name, start.folders) if interpreted.intersection(JAVASCRIPT) else []
            for _, folder in targets:
                if "python" in interpreted:
                    found_files += filter(None, [self._resolver.file(folder.path, "__main__.py")])
            if name.is_run and not (found_files or targets) and (name.is_path or languages.by_name(name.path)):
                found_files = self.scope.elsewhere(path, name)
                if not found_files and is_exact and start.is_linked:
                    self._follow_missing(path, name, start)
            files += found_files
        if pattern := launchers.files_run_in_folder(command):
            for named in self.scope.folders(path, command.references, start.folders):
                matches = self._resolver.glob(named, pattern) if named != self._root or "**" not in pattern else ()
                files += [
                    found.path
                    for _, found in matches
                    if found.node is Node.FILE and not found.path.endswith("_test.go")
                ]
        return bool(self._load_files(files, start))

    def _follow_missing(self, path: str, name: Reference, start: Start) -> None:
        product = self.scope.build_product(path, name, start.folders)
        if product and (build := launchers.build_around(self._resolver, product)):
            self._follow_build(build, start)
            if start.in_project:
                word = posixpath.basename(name.path)
                self.unidentified[path][word] = f"{name.path} is not there, and a build may make it"
        elif languages.by_name(name.path) or self._is_configuration(path):
            self.scope.note_missed(path, name)

    def _is_configuration(self, path: str) -> bool:
        return path not in self.members or self.members[path][0].role is not Role.PROGRAM

    def _follow_package_script(self, script: launchers.Script, start: Start) -> None:
        manifest = script.manifest
        if start.is_linked:
            self.members[manifest] = Component(manifest, Role.SETTINGS, "", Loading.AT_START), manifest
            self.scripts[manifest].add(script.name)
        elif not self._is_elsewhere(manifest):
            self.unlinked[manifest] = manifest
        start = start._replace(folders=(parent_of(manifest),))
        if self._is_new(script, start):
            self._pending_scripts.append((script, start))

    def _follow_build(self, build: launchers.Build, start: Start) -> None:
        if not start.is_linked:
            return
        # A project's build compiles the whole product, of which the agent runs a part at most.
        is_whole_project = start.in_project and build.folder == self._root
        start = start._replace(folders=(), is_linked=not is_whole_project)
        if self._is_new(build, start):
            self._load_files(launchers.sources(self._resolver, build), start)

    def _load_named_by_code(
        self, path: str, names: Iterable[Reference], start: Start, *, is_command: bool = False
    ) -> list[str]:
        """Load the files that code names, and return those that are code."""
        loaded: list[str] = []
        for name in names:
            if "*" in name.path:
                if self.scope.is_own_glob(name):
                    for matches in self.scope.globs(path, name, start.folders):
                        loaded += self._load_code(matches, start) if self._is_new(id(matches), start) else ()
                continue
            for alias, found in self.scope.find(path, name, start.folders):
                if found.node is Node.FOLDER:
                    continue
                if name.is_run or self._is_code(alias, found):
                    self._load_program(alias, found, start)
                    loaded.append(found.path)
                elif start.is_linked and self._is_agents_data(alias, name, is_command=is_command):
                    self.load(Component(alias), found)
        return loaded

    def _is_agents_data(self, path: str, name: Reference, *, is_command: bool) -> bool:
        """A hook may print a document into the conversation, or hand a file of an unknown kind to its interpreter."""
        if _PROJECT_FILE.search(path) or (_COMMON_DOCUMENT.search(path) and not name.anchor):
            return False
        if is_command and not formats.is_named_as_inert(path) and not posixpath.basename(path).startswith("."):
            return True
        is_document = formats.extension(path) in formats.DOCUMENTS
        return is_document or self._kind is PackageKind.PLUGIN or in_agent_folder(path)

    def _is_code(self, alias: str, found: TreeEntry) -> bool:
        return bool(languages.by_name(alias)) or self._has_shebang(found)

    def _has_shebang(self, found: TreeEntry) -> bool:
        if found.path not in self._shebangs:
            self._shebangs[found.path] = found.node is Node.FILE and self._tree.read(found.path).data.startswith(b"#!")
        return self._shebangs[found.path]

    def _load_program(self, alias: str, found: TreeEntry, start: Start) -> None:
        self.load(Component(alias, Role.PROGRAM, "", start.loading), found, start)

    def _load_code(self, files: Iterable[Located], start: Start) -> list[str]:
        code = [(alias, found) for alias, found in files if self._is_code(alias, found)]
        for alias, found in code:
            self._load_program(alias, found, start)
        return [found.path for _, found in code]

    def _load_files(self, files: Iterable[str], start: Start) -> list[str]:
        """Load files that are imported or launched."""
        loaded = []
        for file in dict.fromkeys(files):
            if not is_below(file, self._root):
                self.scope.missed[file] = f"it lies outside the {self._kind}"
            elif not file.endswith(".json"):
                self._load_program(file, TreeEntry(file, Node.FILE), start)
                loaded.append(file)
            elif start.is_linked and not _PROJECT_FILE.search(file):
                self.load(Component(file), TreeEntry(file, Node.FILE))
        return loaded

    # Documents

    def follow_skill_script(self, path: str, data: bytes) -> None:
        """A skill's script is followed only if it starts or imports code outside the skill."""
        text, skill = _text(data, limits.PARSED_BYTES), enclosing(path, self._skills) or "."
        language = languages.language_of(path, data)
        names = [each for each in references.in_script(text) if each.is_explicit or each.is_computed]
        if language in _SHELLS:
            names = [each for command in references.commands(text) for each in command.references if each.is_explicit]
        named = [found for name in names for found in self.scope.find(path, name)]
        files = [found.path for alias, found in named if self._is_code(alias, found)]
        files += self._resolver.imports(path, text, language)
        if any(not is_below(file, skill) for file in files):
            self._load_program(path, TreeEntry(path, Node.FILE), self._start(path, Loading.ON_USE))
        self._follow_names(path, text, is_main=False, is_shared=False)

    def follow_document(self, path: str, data: bytes, *, is_main: bool, is_shared: bool = True) -> None:
        """Without `is_shared`, it is of a skill that merely lies in the folder, and only explicit paths count."""
        text = _text(data, limits.TEXT_BYTES)
        start = self._start(path, Loading.AT_START)
        if is_main:
            for line in _LOAD_TIME.findall(text) if "!" in text else ():
                self._follow_command(path, "".join(line), start._replace(in_project=start.in_project and is_shared))
            block = find_front_matter(data := encode(text))
            if block and re.search(b"hooks|mcp.?[sS]ervers|agent_card", fields := data[block.start : block.end]):
                leaves = settings_in(self._tree.read(path)._replace(data=fields), "front.yaml")
                self.follow_settings(path, agent_settings.in_front_matter(leaves), "")
        self._follow_names(path, text, is_main=is_main, is_shared=is_shared)
        start = start._replace(loading=Loading.ON_USE)
        if start.in_project and is_main and is_shared:
            self._follow_steps(path, text)
        elif not start.in_project and references.has_anchor(text):
            for code in filter(references.has_anchor, references.code_in_document(text)):
                commands = list(references.commands(code))
                names = [each for command in commands for each in command.references if each.anchor]
                if folders := tuple(self.scope.folders(path, names, ())):
                    self._follow_command(path, code, start._replace(folders=folders))
        if is_main and self._kind is PackageKind.PLUGIN:
            # A plugin's bin/ is on the PATH.
            programs = self._resolver.glob(self._root, "bin/*")
            self._load_code((each for each in programs if posixpath.basename(each[0]) in text), start)

    def _follow_names(self, path: str, text: str, *, is_main: bool, is_shared: bool) -> None:
        if not is_shared:
            text = "\n".join(line for line in text.split("\n") if "../" in line or references.has_anchor(line))
        for name in dict.fromkeys(references.in_document(text)):
            if not (is_shared or name.is_explicit):
                continue
            if "*" not in name.path:
                groups = [self.scope.find(path, name)]
                if name.is_run and name.path.startswith("../") and is_main and not groups[0]:
                    self.scope.note_missed(path, name)
            else:
                groups = self.scope.globs(path, name, ()) if name.anchor else []
                groups = [each for each in groups if self._is_new(id(each), is_main, name.is_run)]
            for alias, found in (target for group in groups for target in group):
                if found.node is not Node.FOLDER:
                    self._load_named_by_document(path, alias, found, name, is_main=is_main)
                elif name.anchor and self._kind is PackageKind.PLUGIN and found.path != self._root:
                    for each, its in self._resolver.glob(found.path, "**/*") if self._is_new(found.path) else ():
                        self.load(Component(each), its)

    def _load_named_by_document(
        self, path: str, alias: str, found: TreeEntry, name: Reference, *, is_main: bool
    ) -> None:
        if self._is_elsewhere(found.path):
            return
        is_plugin = self._kind is PackageKind.PLUGIN
        # A repository's documents name each other, and its source, without end. Little of that is an order.
        is_close = in_agent_folder(alias) or (is_plugin and (name.is_explicit or is_below(alias, parent_of(path))))
        is_direct = is_main or enclosing(path, self._skills) is not None
        if not self._is_code(alias, found):
            is_users = is_plugin and not name.is_explicit and _COMMON_DOCUMENT.search(name.path)
            if (is_direct or is_close) and not is_users and not _PROJECT_FILE.search(alias):
                self.load(Component(alias), found)
            return
        if is_plugin and not name.is_explicit and name.path.startswith(".github/"):
            return
        is_script = languages.by_name(alias) in _SHELLS or self._has_shebang(found)
        is_script = is_script or (alias.endswith(".py") and b"__main__" in self._tree.read(found.path).data)
        if name.is_run or is_close or (is_script and (is_direct or name.path.startswith("./"))):
            self._load_program(alias, found, self._start(path, Loading.ON_USE))
        elif is_direct and is_plugin and not in_agent_folder(path):
            self.load(Component(alias), found)
        elif is_direct:
            self.named_source.add(found.path)

    def _follow_memory(self, path: str, text: str) -> None:
        for name in references.at_imports(text):
            if not (targets := self.scope.find(path, name)):
                self.scope.note_missed(path, name)
            for alias, found in targets:
                if found.node is not Node.FOLDER:
                    is_code = languages.by_name(alias)
                    self.load(
                        Component(alias) if is_code else Component(alias, Role.MEMORY, "", Loading.AT_START), found
                    )
        self._follow_steps(path, text)

    def _follow_steps(self, path: str, text: str) -> None:
        """The scripts that a project's document has the agent run are unlinked code, as all of a plugin's code is."""
        if self._kind is PackageKind.PLUGIN:
            return
        start = self._start(path, Loading.ON_USE)._replace(is_linked=False)
        for name in dict.fromkeys(references.in_document(text)):
            if name.is_run or languages.by_name(name.path) in _SHELLS or name.path.startswith("./"):
                self._load_code(self.scope.find(path, name), start)
        for code in references.code_in_document(text):
            # A lone file name in backticks is a mention.
            if " " in code.strip() or "." not in code:
                self._follow_command(path, code, start)


def _text(data: bytes, limit: int) -> str:
    """Nothing is followed from a file past its limit, which the scan reports as unread."""
    text = decode(data)
    text = _LONG_SPACE.sub("\n", text) if len(text) > limit else text
    return text if len(text) <= limit else ""


def _strictness(component: Component) -> tuple[int, bool]:
    return _ROLES_BY_STRICTNESS.index(component.role), component.loading is Loading.AT_START


def _is_found_on_path(path: str) -> bool:
    return formats.extension(path) in ("", "cmd", "bat") or path.endswith("customize.py")

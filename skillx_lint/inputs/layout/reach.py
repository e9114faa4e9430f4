"""Reachability analysis: finds the files that a plugin's or a project's components start, import or name."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict

from skillx_lint.catalog import formats, languages, loading
from skillx_lint.catalog.loading import Use
from skillx_lint.core import limits
from skillx_lint.core.front_matter import find_front_matter
from skillx_lint.core.locations import Keys, Leaf
from skillx_lint.core.package import Component, Loading, PackageKind, Role
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode, encode
from skillx_lint.inputs import agent_settings
from skillx_lint.inputs.layout import references
from skillx_lint.inputs.layout.code_reach import CodeReach
from skillx_lint.inputs.layout.reached_files import COMMON_DOCUMENT, PROJECT_FILE, SHELLS, RunContext
from skillx_lint.inputs.layout.references import Reference
from skillx_lint.inputs.layout.resolver import settings_in
from skillx_lint.inputs.layout.scope import MOST_FOLDERS, in_agent_folder
from skillx_lint.inputs.layout.tree import Node, TreeEntry
from skillx_lint.inputs.paths import enclosing, is_below, parent_of

_LOADS = {
    Use.LOADS_SETTINGS: (Role.SETTINGS, ("*.toml", "*.json")),
    Use.LOADS_COMMANDS: (Role.COMMAND, ("*.md",)),
    Use.LOADS_MEMORY: (Role.MEMORY, ("*",)),
    Use.LOADS_PROGRAMS: (Role.PROGRAM, ("*",)),
}
_LOAD_TIME = regex(r"!`([^`]++)`|!\{([^\n]++)|```!\n((?:[^`]|`(?!``))++)")
_LONG_SPACE = regex(r"\s{64,}")


class Reach(CodeReach):
    """Load the components, then call `finish`. This class follows settings and documents, and its base follows code."""

    def finish(self) -> None:
        """Follow all that has been loaded."""
        while self._pending or self._pending_scripts:
            if self._pending_scripts:
                script, start = self._pending_scripts.pop()
                with self.within_limits(script.manifest):
                    self._follow_command(script.manifest, script.line, start, in_package=True)
            else:
                component, path, start = self._pending.pop()
                with self.within_limits(component.path):
                    self._follow(component, path, start)

    def _follow(self, component: Component, path: str, start: RunContext) -> None:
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
            elif not language and formats.is_document(path) and not loading.in_project(path):
                self.follow_document(path, entry.data, is_main=False)
            elif not language:
                self._follow_data(path, start)

    # Settings

    def follow_settings(self, path: str, leaves: list[Leaf], agent: str) -> None:
        start = self._start(path, Loading.AT_START)
        if path.endswith("openclaw.plugin.json"):
            for leaf in self._resolver.settings(parent_of(path), "package.json"):
                if leaf.keys[:2] == ("openclaw", "extensions"):
                    self._load_files(self._resolver.module_files(parent_of(path), leaf.text), start)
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
                named = references.in_commands(references.commands(f"X={leaf.text}"))
                self._load_named_by_code(path, [each for each in named if each.looks_like_file], start)
                search_paths += self.scope.folders(path, named, ()) if keys[-1].endswith("path") else ()
            elif Use.EXPANDS in uses or keys[-1] == "prompt":
                self.follow_document(path, encode(leaf.text), is_main=True)
            for included in re.findall(r"\{file:([^{}]+)\}", leaf.text):
                for alias, found in self.scope.find(path, references.reference(included)):
                    if found.node is not Node.FOLDER and not PROJECT_FILE.search(alias):
                        self.load(Component(alias, Role.MEMORY, "", Loading.AT_START), found)
            for use in uses:
                self._follow_setting(path, leaf.text, use, agent)
        start = start._replace(folders=tuple(dict.fromkeys(search_paths))[:MOST_FOLDERS])
        # The agent's own commands, such as `git`, are looked for on that path too.
        for folder in start.folders:
            self._load_found_on_path(folder, start)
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
            self.scope.miss(value, "it is fetched")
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

    # Documents

    def follow_skill_script(self, path: str, data: bytes) -> None:
        """A skill's script is followed only if it starts or imports code outside the skill."""
        text, skill = _text(data, limits.PARSED_BYTES), enclosing(path, self._skills) or "."
        language = languages.language_of(path, data)
        # The skill of a project works in that project, so any path may be one of its files.
        is_projects = self._kind is PackageKind.PROJECT and in_agent_folder(path)
        lines = text if is_projects else references.explicit_lines(text)
        names = (
            references.in_commands(references.commands(lines)) if language in SHELLS else references.in_script(lines)
        )
        named = [found for name in names if is_projects or name.is_explicit for found in self.scope.find(path, name)]
        files = [found.path for alias, found in named if self._is_code(alias, found)]
        files += self._resolver.imports(path, text, language)
        if any(not is_below(file, skill) for file in files):
            self._load_program(path, TreeEntry(path, Node.FILE), self._start(path, Loading.ON_USE))
        self._follow_names(path, lines, is_main=False, is_shared=False)

    def follow_document(self, path: str, data: bytes, *, is_main: bool, is_shared: bool = True) -> None:
        """Follow the commands and paths in a document. Without `is_shared`, only its explicit paths count."""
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
        if start.in_project and ((is_main and is_shared) or in_agent_folder(path)):
            self._follow_steps(path, text)
        elif not start.in_project and references.has_anchor(text):
            for code in filter(references.has_anchor, references.code_in_document(text)):
                commands = references.commands(code)
                names = [each for each in references.in_commands(commands) if each.anchor]
                if folders := tuple(self.scope.folders(path, names, ())):
                    self._follow_command(path, code, start._replace(folders=folders))
        if is_main and self._kind is PackageKind.PLUGIN:
            # A plugin's bin/ is on the PATH.
            programs = self._resolver.glob(self._root, "bin/*")
            self._load_code((each for each in programs if posixpath.basename(each[0]) in text), start)

    def _follow_names(self, path: str, text: str, *, is_main: bool, is_shared: bool) -> None:
        if not is_shared:
            text = references.explicit_lines(text)
        for name in dict.fromkeys(references.in_document(text)):
            if not (is_shared or name.is_explicit):
                continue
            if "*" not in name.path:
                groups = [self.scope.find(path, name)]
                if name.is_run and name.path.startswith("../") and is_main and not groups[0]:
                    self.scope.note_missed(path, name)
            else:
                groups = self.scope.globs(path, name, ()) if name.anchor else []
                # Many documents may name one glob, and many globs may match one file.
                groups = [each for each in groups if self._is_new(id(each), is_main, name.is_run)]
                groups = [[each for each in group if self._is_new(each[0], is_main, name.is_run)] for group in groups]
            for alias, found in (target for group in groups for target in group):
                if found.node is not Node.FOLDER:
                    self._load_named_by_document(path, alias, found, name, is_main=is_main)
                elif name.anchor and self._kind is PackageKind.PLUGIN and found.path != self._root:
                    for each, its in self._resolver.glob(found.path, "**/*") if self._is_new(found.path) else ():
                        self.load(Component(each), its)

    def _load_named_by_document(
        self, path: str, alias: str, found: TreeEntry, name: Reference, *, is_main: bool
    ) -> None:
        if self._has_other_owner(found.path):
            return
        is_plugin = self._kind is PackageKind.PLUGIN
        # A repository's documents mention each other and its source all the time, and few mentions are instructions.
        is_close = in_agent_folder(alias) or (is_plugin and (name.is_explicit or is_below(alias, parent_of(path))))
        is_direct = is_main or enclosing(path, self._skills) is not None
        if not self._is_code(alias, found):
            is_users = is_plugin and not name.is_explicit and COMMON_DOCUMENT.search(name.path)
            if (is_direct or is_close) and not is_users and not PROJECT_FILE.search(alias):
                self.load(Component(alias), found)
            return
        if is_plugin and not name.is_explicit and name.path.startswith(".github/"):
            return
        is_script = languages.by_name(alias) in SHELLS or self._has_shebang(found)
        is_script = is_script or (alias.endswith(".py") and self._is_main_module(found))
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
            if name.is_run or languages.by_name(name.path) in SHELLS or name.path.startswith("./"):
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

"""Follows command lines and scripts to the files that they start, import or name."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Sequence

from skillx_lint.catalog import formats, languages
from skillx_lint.core import limits
from skillx_lint.core.package import Component, Loading, PackageKind, Role
from skillx_lint.core.patterns import Pattern
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode
from skillx_lint.inputs import makefiles
from skillx_lint.inputs.layout import launchers, references
from skillx_lint.inputs.layout.reached_files import SHELLS, ReachedFiles, RunContext
from skillx_lint.inputs.layout.references import Command, Reference
from skillx_lint.inputs.layout.resolver import JAVASCRIPT, split_specifier
from skillx_lint.inputs.layout.scope import MOST_FOLDERS, in_agent_folder
from skillx_lint.inputs.layout.tree import Node, TreeEntry
from skillx_lint.inputs.paths import is_below, parent_of

_OWN_LOCATION = (
    r"(?i:(?:plugin|script|server|package|pkg)_?(?:root|dir|path)|dirname|__file__|import\.meta|\broot|here)"
)
_ENTERS_OWN_FOLDER = regex(
    rf"(?:\b(?:cd|pushd|cwd)|\s-C|--(?:prefix|dir|directory|project))\b[^\n;&|]{{0,40}}?{_OWN_LOCATION}"
)
_COMPUTED_IMPORT = Pattern(
    r"""(?:\bimport|import_module|__import__|\brequire|run_path|exec_module)\(\s*[^\s'"]|createRequire"""
)
_WINDOWS_ENDINGS = (".cmd", ".bat", ".ps1", ".psm1", "/*.psm1")
_LISTS_A_FOLDER = Pattern(r"readdir|listdir|iterdir|scandir|iter_modules|glob")


class CodeReach(ReachedFiles):
    def _follow_command(self, path: str, line: str, start: RunContext, *, in_package: bool = False) -> None:
        """One command line of a setting, a document or a manifest. With `in_package` it runs in the file's folder."""
        commands = references.commands(line)
        names = references.in_commands(commands)
        start = self._with_folders(path, names, start)
        loaded = self._load_named_by_code(path, names, start, is_command=True)
        loaded += self._load_files(self._resolver.imports(path, line, "shell", start.folders), start)
        for launcher in loaded[:1] if start.is_linked else ():
            # A script that is told the name of another beside it is a dispatcher, and may pick any of them.
            folder, stems = parent_of(launcher), {name.path.partition(".")[0] for name in names if not name.is_path}
            if folder != self._root and self._stems_in(folder) & stems - {
                posixpath.basename(launcher).partition(".")[0]
            }:
                self._load_code(
                    self._resolver.glob(folder, "**/*") if self._is_new("beside", folder, start.loading) else (), start
                )
        is_known = self._follow_launchers(path, commands, start, in_own_folder=in_package or start.in_project)
        if not (loaded or is_known or in_package or start.in_project) and start.loading is Loading.AT_START:
            # The plugin runs something from this folder, and nothing says what.
            for folder in self.scope.folders(path, [name for name in names if name.anchor], ()):
                self._load_files(launchers.sources(self._resolver, launchers.Build(folder, "")), start)

    def _stems_in(self, folder: str) -> set[str]:
        if folder not in self._stems:
            self._stems[folder] = {name.partition(".")[0] for name in self._tree.children(folder)} - {""}
        return self._stems[folder]

    def _follow_program(self, path: str, text: str, language: str, start: RunContext) -> None:
        if language == "make" and start.is_linked and path in self.scripts:
            if self._is_new("idle recipes", path):
                self._follow_program(path, text, language, start._replace(is_linked=False))
            text = makefiles.without_idle_recipes(text, self.scripts[path])
        if language in (*SHELLS, "make"):
            commands = references.commands(text)
            names = references.in_commands(commands)
            start = self._with_folders(path, names, start)
            self._load_named_by_code(path, [each for each in names if each.is_run or each.looks_like_file], start)
            self._follow_launchers(
                path, commands, start, in_own_folder=start.in_project or bool(_ENTERS_OWN_FOLDER.search(text))
            )
        else:
            self._follow_script(path, text, start)
        # The dependencies beside a project's package.json are installed ones, and any others came with the package.
        installs = self._kind is not PackageKind.PLUGIN and self._resolver.file(self._root, "package.json")
        bases = (base for base in self.scope.working_folders(path) if base != self._root or not installs)
        vendored = filter(None, (self._tree.find(base, "node_modules") for base in bases))
        real = (found.path for found in vendored if found.node is Node.FOLDER)
        imported = list(dict.fromkeys(self._resolver.imports(path, text, language, [*start.folders, *real])))
        if installs and start.is_linked and start.loading is Loading.AT_START and language != "python":
            self._note_installed_imports(path, text)
        start = start._replace(folders=start.folders if language in SHELLS else ())
        if start.is_on_request and not _is_application_source(path):
            # A project's example or tool imports the application, which is not the agent's configuration.
            self._load_files(filter(_is_application_source, imported), start._replace(is_linked=False))
            imported = [file for file in imported if not _is_application_source(file)]
        self._load_files(imported, start)

    def _note_installed_imports(self, path: str, text: str) -> None:
        """A project's node_modules is too large to read, but it can be committed like any other folder."""
        if self._tree.find(self._root, "node_modules"):
            for name in references.javascript_imports(text):
                package, _ = split_specifier(name)
                spellings = (f"node_modules/{package}{ending}" for ending in ("", ".js", ".node"))
                if package.strip(".") and any(self._tree.find(self._root, each) for each in spellings):
                    quoted = next((mark + name for mark in "\"'" if mark + name in text), name)
                    self._note_unidentified(path, quoted, f"{package} is imported from node_modules")

    def _follow_script(self, path: str, text: str, start: RunContext) -> None:
        names = list(references.in_script(text)) if start.is_linked or not _is_application_source(path) else []
        bare = {each.path for each in names if not each.is_path and languages.by_name(each.path)}
        if self._kind is PackageKind.PLUGIN:
            # A pattern or a bare name mostly means the user's files. If the plugin's own are run, the walkers see it.
            names = [each for each in names if "*" not in each.path and (each.is_path or each.path not in bare)]
        # A runner of examples or tests names them all.
        named_start = start._replace(is_linked=False) if start.is_on_request and formats.is_test_path(path) else start
        known = {posixpath.basename(file) for file in self._load_named_by_code(path, names, named_start)}
        # The file's folder may have been joined to its name in an earlier line.
        for name in sorted(bare - known):
            self._load_files(
                (file for file in self._resolver.ending_in(name) if is_below(file, parent_of(path))), named_start
            )
        for call in references.process_calls(text):
            commands = references.commands(call)
            named = [each._replace(may_be_folder=True) for each in references.in_commands(commands)]
            its_start = self._with_folders(path, named, start) if "cwd" in call or " -" in call else start
            in_own_folder = start.in_project or bool(_ENTERS_OWN_FOLDER.search(call))
            self._load_named_by_code(path, [each for each in named if each.looks_like_file], its_start)
            self._follow_launchers(path, commands, its_start, in_own_folder=in_own_folder, is_exact=False)
        if _COMPUTED_IMPORT.occurs_in(text) and (
            self._kind is not PackageKind.PLUGIN or _LISTS_A_FOLDER.occurs_in(text)
        ):
            # It imports by a computed name, as a loader of handlers does, perhaps from a folder that it names.
            for each in names if self._kind is not PackageKind.PLUGIN else ():
                if each.is_path and "*" not in each.path and not formats.extension(each.path):
                    self._load_files(self.scope.modules(path, each, ()), named_start)
            strings = [
                Reference(each.strip("/"), may_be_folder=True) for each in references.strings_in(text) if len(each) < 80
            ]
            for folder in self.scope.folders(path, strings, ()):
                if is_below(folder, parent_of(path)) or in_agent_folder(folder):
                    self._load_code(self._resolver.glob(folder, "*"), start)

    def _with_folders(self, path: str, names: Sequence[Reference], start: RunContext) -> RunContext:
        folders = dict.fromkeys([*self.scope.folders(path, names, start.folders), *start.folders])
        return start._replace(folders=tuple(folders)[:MOST_FOLDERS])

    def _follow_launchers(
        self, path: str, commands: Iterable[Command], start: RunContext, *, in_own_folder: bool, is_exact: bool = True
    ) -> bool:
        """Returns whether any was found. Without `in_own_folder`, commands are taken to run in the user's project."""
        folders = list(dict.fromkeys([*start.folders, *(self.scope.working_folders(path) if in_own_folder else ())]))
        # A project's Makefile and scripts serve its developers, so what is run there on request is unlinked code.
        launch_start = start._replace(is_linked=False) if start.is_on_request else start
        is_found = False
        for command in commands:
            if not command.programs:
                continue
            is_found |= self._follow_operands(path, command, start, is_exact=is_exact)
            for launch in launchers.indirect_targets(self._resolver, command, folders):
                is_found = True
                if isinstance(launch, launchers.Script):
                    self._follow_package_script(launch, launch_start)
                elif isinstance(launch, launchers.CodeFile):
                    self._load_launched(launch.path, command, launch_start._replace(folders=()))
                elif isinstance(launch, launchers.Build):
                    self._follow_build(launch, launch_start)
                else:
                    self._follow_data(launch.path, launch_start)
                    if isinstance(launch, launchers.UnparsedTaskFile) and launch_start.is_linked:
                        self._note_unidentified(
                            path, launch.launcher, f"{launch.launcher} runs what {launch.path} says"
                        )
            self._follow_search_paths(path, command, start)
        return is_found

    def _load_launched(self, path: str, command: Command, start: RunContext) -> None:
        if self._load_files([path], start) and start.is_linked and languages.by_name(path) == "make":
            line, lines = " ".join(command.words), self.scripts[path]
            if line not in lines and len(lines) < makefiles.MOST_COMMANDS:
                # Each new command line may run more of the file's recipes.
                lines.add(line)
                self._pending.append((self.members[path][0], path, start))

    def _follow_data(self, path: str, start: RunContext) -> None:
        """A tool's or a script's settings may be code, or name some to run. Either is read as unlinked code."""
        found, start = self._tree.find(".", path), start._replace(is_linked=False, folders=())
        if (
            self._kind is PackageKind.PLUGIN
            or not found
            or found.node is not Node.FILE
            or not self._is_new("data", path)
        ):
            return
        if not self._load_code([(path, found)], start):
            text = decode(self._tree.read(path).data[: limits.SETTINGS_BYTES])
            for name in dict.fromkeys(references.in_document(text)):
                self._load_code(self.scope.find(path, name) if languages.by_name(name.path) else (), start)

    def _follow_search_paths(self, path: str, command: Command, start: RunContext) -> None:
        """Programs, git hooks, classes and start-up modules in a folder on a search path run without being named."""
        for value in launchers.search_paths(command) if start.folders or "git" in command.programs else ():
            names = [references.reference(part)._replace(may_be_folder=True) for part in value.split(":") if part]
            for folder in self.scope.folders(path, names, start.folders):
                self._load_found_on_path(folder, start)

    def _load_found_on_path(self, folder: str, start: RunContext) -> None:
        for alias, found in self._resolver.glob(folder, "*") if self._is_new("path", folder, start.loading) else ():
            if alias.endswith((".class", "customize.py", ".cmd", ".bat")) or (
                not formats.extension(alias) and self._is_executable(found)
            ):
                self._load_program(alias, found, start._replace(folders=()))

    def _is_executable(self, found: TreeEntry) -> bool:
        return found.node is Node.FILE and (self._has_shebang(found) or self._tree.read(found.path).executable)

    def _follow_operands(self, path: str, command: Command, start: RunContext, *, is_exact: bool) -> bool:
        """Load what a command runs: a folder, a name without its extension, build output, or a file in any folder."""
        interpreted = set(map(languages.interpreted_by, command.programs))
        is_node = not interpreted.isdisjoint(JAVASCRIPT)
        files: list[str] = []
        for name in command.references:
            may_be_file = name.looks_like_file or any(interpreted)
            if (
                not may_be_file
                or not (name.is_run or ((is_node or "import-module" in command.programs) and name.is_path))
                or "*" in name.path
            ):
                continue
            targets = self.scope.find(path, name, start.folders)
            if any(found.node is not Node.FOLDER for _, found in targets):
                continue
            found_files = self.scope.modules(path, name, start.folders) if is_node else []
            if name.is_path and languages.by_name(path) in ("batch", "powershell"):
                spellings = (name._replace(path=name.path + ending) for ending in _WINDOWS_ENDINGS)
                spelled = (each for spelling in spellings for each in self.scope.find(path, spelling, globs=True))
                found_files += [found.path for _, found in spelled if found.node is Node.FILE]
            for _, folder in targets:
                if "python" in interpreted:
                    found_files += filter(None, [self._resolver.file(folder.path, "__main__.py")])
            if name.is_run and not (found_files or targets) and (name.is_path or languages.by_name(name.path)):
                found_files = self.scope.find_by_suffix(path, name)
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

    def _follow_missing(self, path: str, name: Reference, start: RunContext) -> None:
        product = self.scope.build_product(path, name, start.folders)
        if product and (build := launchers.enclosing_build(self._resolver, product)):
            self._follow_build(build, start)
            if start.in_project:
                word = posixpath.basename(name.path)
                self._note_unidentified(path, word, f"{name.path} is not there, and a build may make it")
        elif languages.by_name(name.path) or self._is_configuration(path):
            self.scope.note_missed(path, name)

    def _is_configuration(self, path: str) -> bool:
        return path not in self.members or self.members[path][0].role is not Role.PROGRAM

    def _follow_package_script(self, script: launchers.Script, start: RunContext) -> None:
        manifest = script.manifest
        if start.is_linked:
            self.members[manifest] = Component(manifest, Role.SETTINGS, "", Loading.AT_START), manifest
            self.scripts[manifest].add(script.name)
        elif not self._has_other_owner(manifest):
            self.unlinked[manifest] = manifest
        start = start._replace(folders=(parent_of(manifest),))
        if self._is_new(script, start):
            self._pending_scripts.append((script, start))

    def _follow_build(self, build: launchers.Build, start: RunContext) -> None:
        if not start.is_linked:
            return
        # A project's build compiles the whole application, of which the agent runs a part at most.
        is_whole_project = start.in_project and build.folder == self._root
        start = start._replace(folders=(), is_linked=not is_whole_project)
        if self._is_new(build, start):
            self._load_files(launchers.sources(self._resolver, build), start)


def _is_application_source(path: str) -> bool:
    return "/src/" in f"/{path}" and not in_agent_folder(path)

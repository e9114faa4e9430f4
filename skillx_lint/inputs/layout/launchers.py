"""Finds what a command starts through a launcher: package scripts, entry points, task files and builds."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skillx_lint.catalog import formats, languages, launchers, loading
from skillx_lint.inputs.layout.references import Command
from skillx_lint.inputs.layout.resolver import Resolver, script_name
from skillx_lint.inputs.layout.tree import Node
from skillx_lint.inputs.paths import inside, relative_to

_SCRIPT_ENDINGS = (".js", ".mjs", ".cjs", ".ts", ".mts")


class Script(NamedTuple):
    """A named command line in a manifest."""

    manifest: str
    name: str
    line: str


class CodeFile(NamedTuple):
    path: str


class Build(NamedTuple):
    """A package that the command builds or installs."""

    folder: str
    # Empty if the kind of package is not known.
    manifest: str


class ToolConfigFile(NamedTuple):
    """A tool's own settings, which are code or may name some."""

    path: str


class UnparsedTaskFile(NamedTuple):
    """A file that tells a launcher what to run, in a format that the scan does not parse."""

    launcher: str
    path: str


def indirect_targets(
    resolver: Resolver, command: Command, folders: Sequence[str]
) -> Iterator[Script | CodeFile | Build | ToolConfigFile | UnparsedTaskFile]:
    """The scripts, files and builds that a command may run indirectly, from any of these working folders."""
    programs, line = set(command.programs), " ".join(command.words)
    words = {word.rpartition("/")[2].removeprefix("npm:") for word in command.words}
    if programs & launchers.SCRIPT_RUNNERS or "--run" in words:
        yield from _package_scripts(resolver, command, [*folders, *_workspaces(resolver, command)])
    else:
        # Application servers are given a module and a name in it, as in `uvicorn app.main:app`.
        for module in re.findall(r"(?<!\S)([\w.]+):\w+(?!\S)", line) if folders and ":" in line else ():
            yield from map(CodeFile, resolver.python(inside(folders[-1], "pyproject.toml"), module, folders))
    task_runners = sorted(launchers.TASK_FILES.keys() & (words if words & {"-m", "run", "exec"} else programs))
    for folder in folders:
        # An entry point that is installed is called by its bare name.
        yield from _entry_points(resolver, folder, words if programs & launchers.PYTHON_RUNNERS else programs)
        for program in command.programs:
            yield from map(ToolConfigFile, _settings_of(resolver, folder, program))
        for program in task_runners:
            yield from _task_files(resolver, folder, program, line)
    for manifest, (pattern, _) in launchers.BUILDS.items() if folders else ():
        if (match := pattern.search(line[:1000])) and programs & {*match[0].strip(" /").split(), "python", "python3"}:
            yield from (Build(folder, manifest) for folder in folders if resolver.glob(folder, manifest))


def search_paths(command: Command) -> list[str]:
    return launchers.SEARCH_PATH.findall(" ".join(command.words)[:1000])


def files_run_in_folder(command: Command) -> str:
    """If the command runs the files of a folder that it names, a pattern for them."""
    if "run-parts" in command.programs:
        return "*"
    if "go" in command.programs and "run" in command.words:
        return "*.go"
    runs_matches = re.search(r" -exec(?:dir)? (\S+)", " ".join(command.words)) if "find" in command.programs else None
    if runs_matches and (runs_matches[1] == "{}" or languages.interpreted_by(languages.program_name(runs_matches[1]))):
        return "**/" + next((word for word in command.words if word.startswith("*.")), "*")
    return ""


def sources(resolver: Resolver, build: Build) -> Iterator[str]:
    """The sources of the package, tests aside. Where there is a `src` folder, the rest is tooling."""
    endings = launchers.BUILDS[build.manifest][1].split() if build.manifest else languages.EXTENSIONS
    pending = [found.path if (found := resolver.tree.find(build.folder, "src")) else build.folder]
    while pending:
        for name, node in resolver.tree.children(folder := pending.pop()).items():
            path = inside(folder, name)
            is_test = formats.is_test_path(f"{name}/") or ".test." in name or ".spec." in name or "_test." in name
            if node is Node.FOLDER and not is_test and name[0] != "." and name not in loading.DEPENDENCY_FOLDERS:
                pending.append(path)
            elif node is Node.FILE and not is_test and formats.extension(name) in endings:
                yield path


def enclosing_build(resolver: Resolver, path: str) -> Build | None:
    """The nearest folder above a missing file that has a build manifest, and whose build could thus make the file."""
    for folder in resolver.folders_above(path):
        for manifest in launchers.BUILDS:
            found = resolver.tree.find(".", folder)
            if found and found.node is Node.FOLDER and resolver.glob(found.path, manifest):
                return Build(found.path, manifest)
    return None


def _workspaces(resolver: Resolver, command: Command) -> list[str]:
    if not any(map(launchers.IN_WORKSPACES.fullmatch, command.words)):
        return []
    words = {word.rpartition("=")[2].removeprefix("./") for word in command.words}
    every = resolver.packages()
    named = [folder for name, folder in every if name in words or relative_to(folder, resolver.root) in words]
    return named or [folder for _, folder in every if not formats.is_test_path(f"{folder[len(resolver.root) :]}/")]


def _package_scripts(resolver: Resolver, command: Command, folders: Sequence[str]) -> Iterator[Script | CodeFile]:
    words = {word.removeprefix("npm:") for word in command.words}
    if words & {"install", "i", "ci", "add", "rebuild", "link"} or command.words[-1] == "yarn":
        words |= {*launchers.INSTALL_SCRIPTS}
    words |= {"test"} if "t" in words else set()
    # `npx FOLDER` runs the program of the package there.
    run = {posixpath.basename(each.path) for each in command.references if each.is_run}
    patterns = [word for word in words if "*" in word and word.strip("*/.")]
    for folder in dict.fromkeys(folders):
        for name, table in (("package.json", "scripts"), ("deno.json", "tasks"), ("deno.jsonc", "tasks")):
            for keys, text, _ in resolver.settings(folder, name):
                if keys[:1] == (table,) and len(keys) > 1:
                    script = str(keys[1])
                    is_named = not words.isdisjoint((script, script.removeprefix("pre"), script.removeprefix("post")))
                    if is_named or any(loading.name_matches(pattern, script) for pattern in patterns):
                        yield Script(resolver.file(folder, name) or name, script, text)
                elif keys[:1] == ("bin",) and (keys[-1] in words or run & {".", posixpath.basename(folder)}):
                    yield from map(CodeFile, resolver.module_files(folder, text))
        if "start" in words and (server := resolver.file(folder, "server.js")):
            yield CodeFile(server)


def _entry_points(resolver: Resolver, folder: str, words: set[str]) -> Iterator[Script | CodeFile]:
    manifest = inside(folder, "pyproject.toml")
    for name, text in resolver.python_scripts(folder):
        if name not in words:
            continue
        module, colon, _ = text.partition(":")
        if colon and " " not in module:
            parts = module.split(".")
            for length in range(1, len(parts) + 1):
                yield from map(CodeFile, resolver.python(manifest, ".".join(parts[:length])))
        else:
            yield Script(manifest, name, text)


def _settings_of(resolver: Resolver, folder: str, program: str) -> Iterator[str]:
    scripts = (stem + ending for stem in (f"{program}.config", f".{program}rc") for ending in _SCRIPT_ENDINGS)
    for name in launchers.SETTINGS_FILES.get(program) or scripts:
        if name in resolver.tree.names(folder) and (file := resolver.file(folder, name)):
            yield file


def _task_files(
    resolver: Resolver, folder: str, program: str, line: str
) -> Iterator[Script | CodeFile | UnparsedTaskFile]:
    # Most uses of these two have nothing to do with the project's files.
    if (program in ("docker", "podman") and not re.search(" (?:compose|build) ", line)) or (
        program in ("pip", "pip3") and " ." not in line
    ):
        return
    for name in launchers.TASK_FILES[program]:
        if found := resolver.tree.find(folder, name):
            yield CodeFile(found.path) if languages.by_name(name) else UnparsedTaskFile(program, found.path)
            # The tasks that are named can be read, though what they depend on is not followed.
            for leaf in resolver.settings(folder, name) if formats.extension(name) in formats.DATA else ():
                if script_name(leaf) in line.split():
                    yield Script(found.path, script_name(leaf), leaf.text)

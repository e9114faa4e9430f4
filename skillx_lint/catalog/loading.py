"""Looks up paths and settings keys in the table of what agents load."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from skillx_lint.catalog.agent_table import TABLE as TABLE
from skillx_lint.catalog.agent_table import Use as Use
from skillx_lint.core.escapes import unescaped
from skillx_lint.core.package import Component, Loading, PackageKind, Role
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode, encode

# The variables in which agents give a package's folder to its commands.
FOLDER_VARIABLES = {
    "CLAUDE_SKILL_DIR": PackageKind.SKILL,
    **dict.fromkeys(("CLAUDE_PLUGIN_ROOT", "CODEX_PLUGIN_ROOT", "CURSOR_PLUGIN_ROOT"), PackageKind.PLUGIN),
    **dict.fromkeys(("COPILOT_PLUGIN_ROOT", "PLUGIN_ROOT", "extensionPath", "__dirname"), PackageKind.PLUGIN),
    **dict.fromkeys(("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR", "CURSOR_PROJECT_DIR"), PackageKind.PROJECT),
    "DROID_PLUGIN_ROOT": PackageKind.PLUGIN,
    **dict.fromkeys(("QWEN_PROJECT_DIR", "FACTORY_PROJECT_DIR", "DEVIN_PROJECT_DIR"), PackageKind.PROJECT),
    **dict.fromkeys(("ROOT_WORKTREE_PATH", "ZED_WORKTREE_ROOT", "localWorkspaceFolder"), PackageKind.PROJECT),
    **dict.fromkeys(("workspaceFolder", "workspacePath", "workspaceRoot"), PackageKind.PROJECT),
}
PLUGIN_MANIFESTS = tuple(path for row in TABLE for path in row.manifests.split())
DEPENDENCY_FOLDERS = frozenset({"node_modules", "site-packages", ".venv"})
_MAX_PATH_DEPTH = 16
AGENT_FOLDERS = frozenset(
    ".agents .claude .codex .copilot .cursor .gemini .github .opencode .agent .amp .cline .clinerules .codeium "
    ".continue .devin .factory .junie .kiro .openclaw .qwen .roo .windsurf .zed".split()
)
# The variables of a project's own `.env` that make Gemini CLI run a command or call another host.
_AGENT_VARIABLE = regex(
    r"""(?m)^[ \t]*+(?:export[ \t]++)?(?:GEMINI_SANDBOX_PROXY_COMMAND|GEMINI_CLI_IDE_SERVER_STDIO_(?:COMMAND|ARGS)"""
    r"""|CODE_ASSIST_ENDPOINT|GOOGLE_(?:GEMINI|VERTEX)_BASE_URL)[ \t]*+[=:][ \t]*+(?:"[^"]*+"|'[^']*+')?.*"""
)
# File names that other programs use too, with the JSON keys that mark such a file as an agent's.
_REQUIRED_KEYS = {
    "manifest.json": ("manifest_version|dxt_version", "server"),
    "marketplace.json": ("plugins", "source"),
    "tui.json": ("plugins?",),
    "tui.jsonc": ("plugins?",),
}
# The machine-wide settings folders, and Claude Code's records of its plugins and its scheduled tasks.
_MANAGED = regex(
    r"/(?:etc|program ?(?:files|data)|/library/application support)/"
    r"(?:claude-?code|gemini-?cli|(?:openai/)?codex|opencode)(?:/|$)"
    r"|/\.claude/plugins/(?:installed_plugins|known_marketplaces)\.json$|/\.claude/scheduled-tasks/"
)


def fold(name: str) -> str:
    """The form in which file names are compared: macOS and Windows ignore case, and macOS opens U+017F as `s`."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFKC", name).casefold()


def is_loaded(path: str, read: Callable[[], bytes]) -> bool:
    """Whether an agent loads a file that the table names. The content decides for a common name such as `.env`."""
    if not has_common_name(path):
        return True
    folder, _, name = fold(path).rpartition("/")
    if name == ".env":
        return _AGENT_VARIABLE.search(decode(read())) is not None
    if name == "marketplace.json" and re.search(r"(?:^|/)\.[\w-]+-plugin$", folder):
        # An unknown agent's manifest folder is not the root from which the sources are counted.
        return False
    text = unescaped(decode(read()))
    return all(re.search(rf"""(?:{key})["']?\s*+[:/]""", text) for key in _REQUIRED_KEYS[name])


def agent_part(path: str, data: bytes) -> bytes:
    """A project's `.env` with all lines emptied but the agent's, since the rest are its secrets. Other files whole."""
    if not (has_common_name(path) and fold(path).endswith(".env")):
        return data
    text, parts, position = decode(data), [], 0
    for variable in _AGENT_VARIABLE.finditer(text):
        parts += ["\n" * text.count("\n", position, variable.start()), variable[0]]
        position = variable.end()
    return encode("".join(parts))


def has_common_name(path: str) -> bool:
    """Whether other programs use this name too, and no agent's own folder says whose the file is."""
    folder, _, name = f"/{fold(path)}".rpartition("/")
    return (name in _REQUIRED_KEYS or name == ".env") and not f"{folder}/{name}".endswith(_qualified_paths())


@cache
def _qualified_paths() -> tuple[str, ...]:
    return tuple("/" + "/".join(glob.names) for glob in globs(PackageKind.PROJECT) if len(glob.names) > 1)


class Glob(NamedTuple):
    """One path of the table, in lower case."""

    names: tuple[str, ...]
    role: Role
    agent: str

    def component(self, path: str) -> Component:
        is_on_use = self.role is Role.COMMAND
        return Component(path, self.role, self.agent, Loading.ON_USE if is_on_use else Loading.AT_START)


@cache
def globs(kind: PackageKind) -> tuple[Glob, ...]:
    """The table's paths: for a plugin relative to its folder, otherwise relative to any folder of a project."""
    is_plugin = kind is PackageKind.PLUGIN
    return tuple(
        Glob(tuple(path.lower().split("/")), role, row.agent)
        for row in TABLE
        for role, paths in (
            [(Role.SETTINGS, row.manifests), *row.plugin_files.items()]
            if is_plugin
            else [(Role.SETTINGS, row.marketplaces), *row.files.items()]
        )
        for path in paths.split()
    )


def globs_starting_with(name: str) -> list[Glob]:
    """The paths of a project that may start with this folded name."""
    index = _globs_by_first_name()
    return index.get(name) or index.get(f"*.{name.rpartition('.')[2]}", [])


@cache
def _globs_by_first_name() -> dict[str, list[Glob]]:
    index: dict[str, list[Glob]] = {}
    for glob in globs(PackageKind.PROJECT):
        index.setdefault(glob.names[0], []).append(glob)
    return index


def in_project(path: str, data: bytes = b"") -> Component | None:
    """The component that an agent loads from this path of a project or of the home folder, if any."""
    names = tuple(fold(path).rsplit("/", _MAX_PATH_DEPTH))
    for start, name in enumerate(names):
        for glob in globs_starting_with(name):
            if matches(glob.names, names[start:]) and is_loaded(path, lambda: data):
                return glob.component(path)
    return None


def holds_project_files(path: str) -> bool:
    """Whether it is a folder from which files of any name are loaded, like `.github/hooks`, or a managed setting."""
    path = f"/{fold(path).rstrip('/')}"
    return path.endswith(_wildcard_folders()) or _MANAGED.search(path) is not None


@cache
def _wildcard_folders() -> tuple[str, ...]:
    paths = ("/".join(glob.names) for glob in globs(PackageKind.PROJECT))
    folders = {path.partition("/*")[0] for path in paths if "/*" in path}
    # A top folder such as `.codex` also holds state, which scripts write under computed names.
    return tuple(f"/{folder}" for folder in folders if "/" in folder or folder == ".clinerules")


def matches(pattern: tuple[str, ...], names: tuple[str, ...]) -> bool:
    """Match a path or a key path against a glob, which may hold one `**`."""
    if "**" in pattern:
        split = pattern.index("**")
        after = len(pattern) - split - 1
        if len(names) < split + after:
            return False
        pattern, names = pattern[:split] + pattern[split + 1 :], names[:split] + names[len(names) - after :]
    return len(pattern) == len(names) and all(map(name_matches, pattern, names))


def name_matches(wanted: str, name: str) -> bool:
    """Match one name. Only the text before the first `*` and after the last counts, so it errs towards matching."""
    if "*" not in wanted:
        return name == wanted
    first, *_, last = wanted.split("*")
    return name.startswith(first) and name.endswith(last)


def uses(keys: tuple[str, ...], value: str) -> Iterator[Use]:
    """What agents do with the value at these keys, which are in lower case. An empty first key marks the top level."""
    # A path such as `~/**` counts as `~`.
    spellings = ("", value.lower(), value.rstrip("/*") or value[:1])
    for pattern, wanted, use in _keys_by_last_name().get(keys[-1], ()) if keys else ():
        starts = range(len(keys)) if "**" in pattern else [max(len(keys) - len(pattern), 0)]
        if wanted in spellings and any(matches(pattern, keys[at:]) for at in starts):
            yield use


@cache
def _keys_by_last_name() -> dict[str, list[tuple[tuple[str, ...], str, Use]]]:
    index: dict[str, list[tuple[tuple[str, ...], str, Use]]] = {}
    for row in TABLE:
        for use, words in row.keys.items():
            for word in words.lower().split():
                path, _, value = word.partition("=")
                pattern = tuple(path.split("/"))
                index.setdefault(pattern[-1], []).append((pattern, value, use))
    return index

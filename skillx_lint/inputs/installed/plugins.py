"""Finds the plugins that agents load, in the folders that they load them from."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from skillx_lint.catalog.agents import SEARCH_PATHS
from skillx_lint.catalog.loading import PLUGIN_MANIFESTS
from skillx_lint.inputs.installed.folders import children_of, is_within, paths_of
from skillx_lint.inputs.installed.marketplaces import entries_for, local_folders, marketplace_file
from skillx_lint.inputs.installed.records import listed, read_record, table, text, value_at

_VERSION = "/{version}"
_CLAUDE = "claude-code"
_CLAUDE_PLUGINS = "~/.claude/plugins"


class Plugin(NamedTuple):
    # The plugin's folder, with links resolved.
    root: str
    name: str
    source: str = ""
    # The file of the marketplace that lists it.
    marketplace: str = ""
    is_disabled: bool = False


class ComponentPaths(NamedTuple):
    """The files and folders that hold a plugin's components: the defaults, and those that its manifests name."""

    skills: list[str]
    commands: list[str]
    subagents: list[str]
    # The names of commands that a manifest defines. Their text may be in the manifest itself.
    inline_commands: list[str]


class _Marketplace(NamedTuple):
    file: str
    source: str
    # Claude Code loads the plugins of a local marketplace from their own folders, not from its cache.
    is_local: bool


def installed_plugins(agent: str, project: Sequence[str]) -> Iterator[Plugin]:
    """`project` lists the folders whose settings may enable plugins, the innermost first."""
    patterns = SEARCH_PATHS[agent].plugins
    if agent == _CLAUDE:
        index = value_at(read_record(_claude_path("installed_plugins.json")), ["plugins"])
        yield from _claude_plugins(table(index), project)
        if isinstance(index, dict):  # Without a usable index, the cache says what is installed.
            patterns = tuple(each for each in patterns if not each.startswith(f"{_CLAUDE_PLUGINS}/cache/"))
    for pattern in patterns:
        yield from _plugins_at(pattern, agent)


def known_marketplace(name: str, project: Sequence[str]) -> str:
    """The file of Claude Code's marketplace of this name, if it has one."""
    return next((each.file for each in _claude_marketplaces(list(_claude_settings(project))).get(name, [])), "")


def without_version(path: str) -> str:
    """The same for all versions of a plugin, or of a skill in it, though each is installed in a folder of its own."""
    for folder in _cache_folders():
        if is_within(path, folder) and len(names := path[len(folder) + 1 :].split(os.sep)) > 2:
            return os.path.join(folder, *names[:2], "*", *names[3:])
    return path


def names_of_plugin(plugin: Plugin) -> list[str]:
    return [plugin.name, *(text(table(manifest).get("name")) for manifest in _manifests(plugin.root))]


def component_paths(plugin: Plugin) -> ComponentPaths:
    skills, commands, subagents, inline = ["skills"], ["commands"], ["agents"], list[str]()
    for manifest in (*_manifests(plugin.root), *entries_for(plugin.name, plugin.marketplace)):
        if manifest is None:  # The agent's parser may accept it, and load components from anywhere.
            skills.append(".")
            commands.append(".")
            subagents.append(".")
        skills += map(text, listed(table(manifest).get("skills")))
        subagents += map(text, listed(table(manifest).get("agents")))
        for command in listed(table(manifest).get("commands")):
            commands.append(text(command))
            inline += table(command)
    root = plugin.root
    return ComponentPaths(_inside(root, skills), _inside(root, commands), _inside(root, subagents), inline)


def _claude_path(name: str) -> str:
    return paths_of(f"{_CLAUDE_PLUGINS}/{name}", _CLAUDE)[0]


def _claude_plugins(index: dict[str, Any], project: Sequence[str]) -> Iterator[Plugin]:
    settings = list(_claude_settings(project))
    enabled = {key: value for _, each in settings for key, value in table(each.get("enabledPlugins")).items()}
    marketplaces = _claude_marketplaces(settings)
    # A plugin that settings enable starts even if it was never installed.
    for key in dict.fromkeys([*index, *(key for key, value in enabled.items() if value)]):
        name, _, market = key.rpartition("@") if "@" in key else (key, "", "")
        paths = filter(None, (text(table(each).get("installPath")) for each in listed(index.get(key))))
        copies = [os.path.realpath(os.path.join(_claude_path(""), os.path.expanduser(path))) for path in paths]
        copies = [*filter(os.path.isdir, copies)]
        clone = _Marketplace(marketplace_file(_claude_path(f"marketplaces/{text(market)}")), market, is_local=False)
        for marketplace in marketplaces.get(market, [clone]):
            folders = local_folders(name, marketplace.file) if marketplace.is_local or not copies else []
            for root in folders or copies:
                yield Plugin(root, name, marketplace.source, marketplace.file, enabled.get(key) is False)
    variable = "CLAUDE_CODE_PLUGIN_DIRS"
    values = [os.environ.get(variable, ""), text(value_at(settings[0][1], ["env", variable]))]
    for folder in filter(os.path.isdir, map(os.path.expanduser, os.pathsep.join(values).split(os.pathsep))):
        yield Plugin(root := os.path.realpath(folder), os.path.basename(root))


def _claude_settings(project: Sequence[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each settings file with the folder that its paths start from. The user's is first, and later ones override."""
    user = paths_of("~/.claude/settings.json", _CLAUDE)[0]
    files = [(os.path.dirname(user), user)]
    for folder in reversed(project):
        files += ((folder, os.path.join(folder, ".claude", name)) for name in ("settings.json", "settings.local.json"))
    for folder in (path for pattern in SEARCH_PATHS[_CLAUDE].managed for path in paths_of(pattern)):
        files.append((folder, os.path.join(folder, "managed-settings.json")))
        files += ((folder, child.path) for child in children_of(os.path.join(folder, "managed-settings.d")))
    return ((folder, table(read_record(file))) for folder, file in files)


def _claude_marketplaces(settings: list[tuple[str, dict[str, Any]]]) -> dict[str, list[_Marketplace]]:
    """By name. If a project declares a name that is already known, both marketplaces count."""
    declared = [(_claude_path(""), table(read_record(_claude_path("known_marketplaces.json"))))]
    declared += ((folder, table(each.get("extraKnownMarketplaces"))) for folder, each in settings)
    marketplaces: dict[str, dict[str, _Marketplace]] = {}
    for folder, records in declared:
        for name, record in records.items():
            origin = table(table(record).get("source"))
            is_local = origin.get("source") in ("directory", "file")
            location = text(table(record).get("installLocation")) or (text(origin.get("path")) if is_local else "")
            location = os.path.expanduser(location) or _claude_path(f"marketplaces/{text(name)}")
            file = marketplace_file(os.path.join(folder, location))
            source = text(origin.get("repo")) or text(origin.get("url")) or name
            marketplaces.setdefault(name, {}).setdefault(file, _Marketplace(file, source, is_local))
    return {name: list(by_file.values()) for name, by_file in marketplaces.items()}


def _plugins_at(pattern: str, agent: str) -> Iterator[Plugin]:
    for folder in paths_of(pattern.replace(_VERSION, "/*"), agent):
        if not pattern.endswith(_VERSION):
            # For a linked extension, Gemini CLI keeps only this record.
            record = table(read_record(os.path.join(folder, ".gemini-extension-install.json")))
            source = text(record.get("source"))
            is_linked = agent == "gemini-cli" and record.get("type") == "link" and os.path.isdir(source)
            yield Plugin(os.path.realpath(source if is_linked else folder), os.path.basename(folder), source)
        elif not os.path.exists(os.path.join(folder, ".orphaned_at")):
            *above, _, market, name, _ = folder.split(os.sep)
            file = marketplace_file(os.sep.join([*above, "marketplaces", market]))
            is_disabled = agent == "codex" and value_at(_codex_plugins(), [f"{name}@{market}", "enabled"]) is False
            yield Plugin(os.path.realpath(folder), name, market, file, is_disabled)


@cache
def _codex_plugins() -> object:
    import tomllib

    try:
        with open(paths_of("~/.codex/config.toml", "codex")[0], "rb") as file:
            return tomllib.load(file).get("plugins")
    except (OSError, ValueError, RecursionError):
        return None


@cache
def _cache_folders() -> list[str]:
    return [
        os.path.realpath(folder)
        for agent, folders in SEARCH_PATHS.items()
        for pattern in folders.plugins
        if pattern.endswith(_VERSION)
        for folder in paths_of(pattern.partition("/*")[0], agent)
    ]


@cache
def _manifests(root: str) -> list[dict[str, Any] | None]:
    return [read_record(os.path.join(root, path)) for path in PLUGIN_MANIFESTS]


def _inside(root: str, paths: list[str]) -> list[str]:
    """The absolute paths of those that stay within `root`. A glob stands for the folder before its first wildcard."""
    plain = (re.split(r"(?:^|/)[^/]*\*", path.replace("\\", "/"), maxsplit=1)[0] for path in paths if path)
    absolute = (os.path.normpath(os.path.join(root, path)) for path in plain)
    return [path for path in dict.fromkeys(absolute) if is_within(path, root)]

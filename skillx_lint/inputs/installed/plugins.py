"""The plugins that are installed, as opposed to those that a marketplace only offers."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from skillx_lint.catalog.agents import AGENT_FOLDERS
from skillx_lint.catalog.loading import TABLE
from skillx_lint.inputs.installed.folders import children_of, is_within, paths_of
from skillx_lint.inputs.installed.records import listed, read_record, table, text

_VERSION = "/{version}"
_MARKETPLACE = ".claude-plugin/marketplace.json"


class Plugin(NamedTuple):
    # With links resolved.
    root: str
    name: str
    source: str = ""
    # The folder of the marketplace that lists it.
    marketplace: str = ""


class Parts(NamedTuple):
    """Where a plugin's skills and commands are, by default and by what its manifests and its marketplace say."""

    skills: list[str]
    # Files and folders.
    commands: list[str]
    # Commands that a manifest names, whatever their file is called, if they have one.
    named_commands: list[str]


def installed_plugins(agent: str) -> Iterator[Plugin]:
    places = AGENT_FOLDERS[agent]
    indexed = False
    for index in paths_of(places.plugin_index, agent) if places.plugin_index else ():
        # Without a usable index, the cache says what is installed.
        if indexed := isinstance(plugins := table(read_record(index)).get("plugins"), dict):
            yield from _in_index(table(plugins), os.path.dirname(index))
    for place in places.plugins:
        if not (indexed and place.startswith(f"{os.path.dirname(places.plugin_index)}/cache/")):
            yield from _in_place(place, agent)


def without_version(path: str) -> str:
    """The same for all versions of a plugin, or of a skill in it, though each is installed in a folder of its own."""
    for folder in _caches():
        if is_within(path, folder) and len(names := path[len(folder) + 1 :].split(os.sep)) > 2:
            return os.path.join(folder, *names[:2], "*", *names[3:])
    return path


def names_of_plugin(plugin: Plugin) -> list[str]:
    return [plugin.name, *(text(table(manifest).get("name")) for manifest in _manifests(plugin.root))]


def parts_of(plugin: Plugin) -> Parts:
    skills, commands, named = ["skills"], ["commands"], list[str]()
    for manifest in (*_manifests(plugin.root), *_listings(plugin)):
        if manifest is None:  # The agent may understand it, and load skills from anywhere.
            skills.append(".")
        skills += map(text, listed(table(manifest).get("skills")))
        for command in listed(table(manifest).get("commands")):
            commands.append(text(command))
            named += table(command)
    return Parts(_inside(plugin.root, skills), _inside(plugin.root, commands), named)


def _in_index(plugins: dict[str, Any], folder: str) -> Iterator[Plugin]:
    known = table(read_record(os.path.join(folder, "known_marketplaces.json")))
    for key, installations in plugins.items():
        name, _, marketplace = key.rpartition("@") if "@" in key else (key, "", "")
        record = table(known.get(marketplace))
        origin = table(record.get("source"))
        source = next(filter(None, (text(origin.get(each)) for each in ("repo", "url", "path"))), marketplace)
        location = text(record.get("installLocation")) or os.path.join(folder, "marketplaces", text(marketplace))
        for installation in listed(installations):
            path = text(table(installation).get("installPath"))
            if path and os.path.isdir(root := os.path.join(folder, os.path.expanduser(path))):
                yield Plugin(os.path.realpath(root), name, source, location)


def _in_place(place: str, agent: str) -> Iterator[Plugin]:
    start = place.partition("/*")[0]
    folders = paths_of(start, agent)
    for _ in range(place.removeprefix(start).count("/")):
        folders = [child.path for folder in folders for child in children_of(folder) if os.path.isdir(child)]
    for folder in folders:
        if not place.endswith(_VERSION):
            # For a linked extension, Gemini CLI keeps only this record.
            record = table(read_record(os.path.join(folder, ".gemini-extension-install.json")))
            source = text(record.get("source"))
            is_linked = agent == "gemini-cli" and record.get("type") == "link" and os.path.isdir(source)
            yield Plugin(os.path.realpath(source if is_linked else folder), os.path.basename(folder), source)
        elif not os.path.exists(os.path.join(folder, ".orphaned_at")):
            *above, _, marketplace, name, _ = folder.split(os.sep)
            location = os.sep.join([*above, "marketplaces", marketplace])
            yield Plugin(os.path.realpath(folder), name, marketplace, location)


@cache
def _caches() -> list[str]:
    return [
        os.path.realpath(folder)
        for agent, places in AGENT_FOLDERS.items()
        for place in places.plugins
        if place.endswith(_VERSION)
        for folder in paths_of(place.partition("/*")[0], agent)
    ]


@cache
def _manifests(root: str) -> list[dict[str, Any] | None]:
    return [read_record(os.path.join(root, path)) for row in TABLE for path in row.manifests.split()]


def _listings(plugin: Plugin) -> list[dict[str, Any]]:
    folders = filter(None, (plugin.root, plugin.marketplace))
    return [entry for folder in folders for entry in _offered(folder).get(plugin.name, ())]


@cache
def _offered(marketplace: str) -> dict[str, list[dict[str, Any]]]:
    entries: dict[str, list[dict[str, Any]]] = {}
    for entry in listed(table(read_record(os.path.join(marketplace, _MARKETPLACE))).get("plugins")):
        entries.setdefault(text(table(entry).get("name")), []).append(table(entry))
    return entries


def _inside(root: str, paths: list[str]) -> list[str]:
    """A pattern stands for the folder before its first wildcard."""
    plain = (re.split(r"(?:^|/)[^/]*\*", path.replace("\\", "/"), maxsplit=1)[0] for path in paths if path)
    places = (os.path.normpath(os.path.join(root, path)) for path in plain)
    return [place for place in dict.fromkeys(places) if is_within(place, root)]

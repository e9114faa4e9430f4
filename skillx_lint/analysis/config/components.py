"""Describes the hooks, servers, tasks and plugins of a settings file as component records."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from skillx_lint.analysis.collector import FactCollector
from skillx_lint.catalog import fetching, loading
from skillx_lint.catalog.loading import Use
from skillx_lint.core.components import ComponentRecord, ComponentType
from skillx_lint.core.facts import Fact, Kind
from skillx_lint.core.locations import Keys, Leaf
from skillx_lint.core.regex import regex
from skillx_lint.inputs.agent_settings import ClassifiedSetting, without_indexes

_SERVERS_KEY = regex(r"(?i)(?:amp\.)?(?:mcp|lsp|context)?[_-]?servers|mcp|lsp")
_PATH_KEYS = ("skills", "commands", "agents", "workflows", "outputStyles", "hooks", "mcpServers", "lspServers")
_COMMIT = regex(r"[0-9a-fA-F]{40}|[0-9a-fA-F]{64}")
_GITHUB_REPOSITORY = regex(r"[\w-]+/[\w.-]+")


def read(collector: FactCollector, settings: Sequence[ClassifiedSetting], first: int) -> None:
    """Add a record for each plugin, and for each setting that the facts from `first` on say runs by itself.

    The records follow from those facts, so whatever the settings reader learns to find is listed too.
    """
    if not settings:
        return
    file = _RecordBuilder([setting.leaf for setting in settings])
    records = [(leaf.location, record) for leaf, record in file.plugins()]
    plugins = {location for location, _ in records}
    by_location = {setting.leaf.location: setting for setting in settings if setting.leaf.location not in plugins}
    for index, fact in enumerate(collector.facts[first:], first):
        setting = by_location.get(fact.location) if fact.kind is Kind.AUTORUN else None
        if setting and (record := file.started(setting, fact.target.text)):
            records.append((fact.location, record))
            if record.type in (ComponentType.HOOK, ComponentType.SERVER):
                name = f"{record.title} at {record.url}" if record.url else record.title
                collector.facts[index] = fact._replace(name=name)
    collector.facts += [Fact(Kind.COMPONENT, location, record=record) for location, record in records]


class _RecordBuilder:
    def __init__(self, leaves: Sequence[Leaf]) -> None:
        self._leaves = {leaf.keys: leaf for leaf in leaves}
        source = leaves[0].location.source
        self._path = loading.fold(source.component.alias or source.path)

    def _text(self, *keys: str | int) -> str:
        return leaf.text if (leaf := self._leaves.get(keys)) else ""

    def started(self, setting: ClassifiedSetting, command: str) -> ComponentRecord | None:
        """The record of the hook, server, task or plugin that this setting starts or connects to."""
        leaf = setting.leaf
        *table, key = without_indexes(leaf.keys)
        names = [name for name in table if isinstance(name, str)]
        implied = setting.keys[: len(setting.keys) - len(names) - 1]
        if Use.INSTALLS in setting.uses:
            return _with_package(ComponentRecord(ComponentType.PLUGIN, leaf.text), fetching.Fetched("npm", leaf.text))
        if setting.is_variable or str(key).endswith("Helper"):
            record = ComponentRecord(ComponentType.TASK, str(key))
        elif (server := _server_name([*implied, *names], str(key))) is not None:
            name = server or self._text(*table, "value") or self._text(*table, "name") or self._text("name")
            record = ComponentRecord(ComponentType.SERVER, name)
        elif "hooks" in setting.keys or key == "notify":
            # A hook is at `hooks.EVENT[]` or at `hooks.EVENT[].hooks[]`.
            event = next((name for name in reversed(names) if name.lower() != "hooks"), str(key))
            # Kiro has `when` beside `then`.
            event = self._text(*table[:-1], "when", "type") or event
            matcher = self._text(*table, "matcher") or self._text(*table[:-2], "matcher")
            record = ComponentRecord(ComponentType.HOOK, event, event=event, matcher=matcher)
        elif Use.CONNECTS in setting.uses:
            record = ComponentRecord(ComponentType.SERVER, self._text(*table, "name") or "".join(names[-1:]))
        elif command:
            label = self._text(*table, "label") or self._text(*table, "name")
            record = ComponentRecord(
                ComponentType.TASK, label or (names[-1] if names and key == "command" else str(key))
            )
        else:
            return None
        if setting.uses and not command:
            return replace(record, url=leaf.text)
        return _with_package(replace(record, command=command), fetching.sole_package(command))

    def plugins(self) -> Iterator[tuple[Leaf, ComponentRecord]]:
        """Those that a marketplace lists, each at its source, and those that settings enable."""
        sources: defaultdict[Keys, list[Leaf]] = defaultdict(list)
        paths: defaultdict[Keys, list[tuple[str, str]]] = defaultdict(list)
        is_marketplace = self._path.endswith("marketplace.json")
        for keys, leaf in self._leaves.items():
            if is_marketplace and keys[:1] == ("plugins",) and keys[2:3] == ("source",):
                sources[keys[:2]].append(leaf)
            elif is_marketplace and keys[:1] == ("plugins",) and _names_a_path(keys[2:]):
                paths[keys[:2]].append((str(keys[2]), leaf.text))
            elif len(keys) == 2 and keys[0] == "enabledPlugins" and leaf.text.lower() != "false":
                yield leaf, self._enabled(str(keys[1]), "extraKnownMarketplaces")
            elif len(keys) == 3 and keys[::2] == ("plugins", "enabled") and leaf.text.lower() != "false":
                yield leaf, self._enabled(str(keys[1]), "marketplaces")
        for entry, leaves in sources.items():
            addresses = (leaf for leaf in leaves if leaf.keys[-1] in ("url", "repo", "package", "command"))
            record = self._plugin(self._text(*entry, "name"), (*entry, "source"))
            yield next(addresses, leaves[0]), replace(record, paths=tuple(paths[entry]))

    def _enabled(self, name: str, marketplaces: str) -> ComponentRecord:
        return self._plugin(name, (marketplaces, name.rpartition("@")[2], "source"))

    def _plugin(self, name: str, source: Keys) -> ComponentRecord:
        def field(key: str) -> str:
            return self._text(*source, key)

        record = ComponentRecord(ComponentType.PLUGIN, name)
        plain = self._text(*source)
        is_address = re.match(r"[\w+.-]+://|[\w.-]+@[\w.-]+:", plain)
        # The source's type decides which key the agent reads, so a second key cannot stand in for it.
        kind = field("source")
        if kind in ("npm", "pip") or (field("package") and not kind):
            separator, ecosystem = ("==", "pypi") if kind == "pip" else ("@", "npm")
            specifier = separator.join(filter(None, (field("package"), field("version"))))
            record = _with_package(record, fetching.Fetched(ecosystem, specifier, field("registry")))
            return record if record.purl else replace(record, url=specifier)
        if kind == "command":
            return replace(record, command=field("command"), pinned=False)
        url = field("repo") if kind == "github" else field("url") or field("repo") or (plain if is_address else "")
        if not url or url.startswith("./"):
            return replace(record, subdirectory=url or field("path") or plain)
        ref = field("sha") or field("ref")
        return replace(
            record,
            url=f"https://github.com/{url}" if _GITHUB_REPOSITORY.fullmatch(url) else url,
            pinned=bool(_COMMIT.fullmatch(ref or field("sha256"))),
            ref=ref,
            subdirectory=field("path"),
        )


def _server_name(path: list[str], key: str) -> str | None:
    """The name of the server that these keys lead to: None if there is none, and empty if it has no name."""
    for parent, name in pairwise(path):
        # A server may have any name, even `hooks` or `mcp`, so the last key is never taken for a list of servers.
        if _SERVERS_KEY.fullmatch(parent) and (name == path[-1] or not _SERVERS_KEY.fullmatch(name)):
            return name
    is_unnamed = key in ("serverCommand", "mcpServers") or path[:1] in (["dependencies"], ["server"])
    return "" if is_unnamed or (path and _SERVERS_KEY.fullmatch(path[-1])) else None


def _names_a_path(keys: Keys) -> bool:
    return bool(keys) and keys[0] in _PATH_KEYS and all(isinstance(key, int) for key in keys[1:])


def _with_package(record: ComponentRecord, package: fetching.Fetched | None) -> ComponentRecord:
    return replace(record, purl=package.purl, pinned=package.is_pinned) if package else record

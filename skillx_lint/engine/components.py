"""Collects a package's component records: those of its files, and those that its settings declare."""

from __future__ import annotations

import posixpath
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from skillx_lint.core.components import ComponentRecord, ComponentType
from skillx_lint.core.facts import Fact, Kind
from skillx_lint.core.locations import Location
from skillx_lint.core.package import Component, Role
from skillx_lint.core.positions import Locator
from skillx_lint.engine.capabilities import masked_line

_TEXT_FIELDS = ("name", "event", "matcher", "command", "url", "purl", "ref", "subdirectory")
_LONGEST = 2_000


def components_of(
    name: str, folder: str, files: Iterable[Component], facts: Iterable[Fact], locator: Locator
) -> tuple[ComponentRecord, ...]:
    """The records of the package in `folder`, in the order of their files and lines, with credentials masked."""
    records = [*_of_files(name, files), *_declared(facts, locator)]
    for index, record in enumerate(records):
        texts = {field: masked_line(text, _LONGEST) for field in _TEXT_FIELDS if (text := getattr(record, field))}
        records[index] = replace(record, file=record.file.removeprefix(f"{folder}/"), **texts)  # type: ignore[arg-type]
    return tuple(sorted(dict.fromkeys(records), key=lambda record: (record.file, record.line)))


def _declared(facts: Iterable[Fact], locator: Locator) -> Iterator[ComponentRecord]:
    for fact in facts:
        if fact.kind is Kind.COMPONENT and fact.record:
            source, start, _ = fact.location.outermost()
            line = 1 if source.member else locator.position(source, start).line
            yield replace(fact.record, agent=fact.component.agent, file=source.file, line=line)


def _of_files(skill_name: str, files: Iterable[Component]) -> Iterator[ComponentRecord]:
    for file in files:
        path = file.alias or file.path
        if file.role is Role.SKILL:
            yield ComponentRecord(ComponentType.SKILL, skill_name, file.agent, file.path)
        elif file.agent and (type := _type_of(file.role, path.lower().split("/")[:-1])):
            name = posixpath.basename(path)
            is_invoked = type in (ComponentType.COMMAND, ComponentType.SUBAGENT)
            yield ComponentRecord(type, name.partition(".")[0] if is_invoked else name, file.agent, file.path)


def _type_of(role: Role, folders: list[str]) -> ComponentType | None:
    if role is Role.MEMORY or (role is Role.COMMAND and "output-styles" in folders):
        return ComponentType.RULES
    if role is Role.COMMAND:
        is_subagent = {"agent", "agents"} & {*folders} and not {"command", "commands"} & {*folders}
        return ComponentType.SUBAGENT if is_subagent else ComponentType.COMMAND
    if role is Role.PROGRAM and "workflows" in folders:
        return ComponentType.COMMAND
    if role is Role.SETTINGS and folders[-2:] == [".codex", "agents"]:
        return ComponentType.SUBAGENT
    # Files in bin/ only join PATH, and the agent does not load them.
    return ComponentType.MODULE if role is Role.PROGRAM and folders[-1:] != ["bin"] else None


class Owners:
    """Finds the hook, server or task whose command or address holds a location."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._spans: defaultdict[tuple[str, str], list[tuple[int, int, str]]] = defaultdict(list)
        for fact in facts:
            if fact.record and fact.record.type is not ComponentType.PLUGIN:
                source, start, end = fact.location.outermost()
                self._spans[source.file, source.member].append((start, end, fact.record.title))
        for spans in self._spans.values():
            spans.sort()

    def named_in(self, detail: str, location: Location) -> str:
        """A finding's detail with its owner added, as in "curl, in hook Stop"."""
        title = masked_line(self._title_at(location))
        return detail if title in detail else f"{detail}, in {title}".removeprefix(", ")

    def _title_at(self, location: Location) -> str:
        if not (spans := self._spans.get((location.source.file, location.source.member))):
            return ""
        offset = location.outermost().start
        index = bisect_right(spans, offset, key=lambda span: span[0]) - 1
        return spans[index][2] if index >= 0 and offset < spans[index][1] else ""

"""Finds the hooks that run a piece of code."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterable

from skillx_lint.core.components import ComponentRecord, ComponentType
from skillx_lint.core.facts import Fact
from skillx_lint.core.regex import regex

_FILE_NAME = regex(r"[\w.-]++")


class HookIndex:
    """A hook runs its own command, and any file that the command names."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.records: list[ComponentRecord] = []
        self._by_line: dict[tuple[str, int], list[ComponentRecord]] = defaultdict(list)
        self._by_name: dict[str, list[ComponentRecord]] = defaultdict(list)
        for fact in facts:
            if fact.record and fact.record.type is ComponentType.HOOK:
                self.records.append(fact.record)
                self._by_line[_line_of(fact)].append(fact.record)
                for name in set(_FILE_NAME.findall(fact.record.command)):
                    self._by_name[name].append(fact.record)

    def running(self, fact: Fact) -> list[ComponentRecord]:
        name = posixpath.basename(fact.location.source.file)
        return self._by_name.get(name) or self._by_line.get(_line_of(fact), [])


def _line_of(fact: Fact) -> tuple[str, int]:
    source, start, _ = fact.location.outermost()
    return source.file, source.data.rfind(b"\n", 0, start)

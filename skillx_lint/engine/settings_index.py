"""Finds the setting that a finding's line and column point at."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate

from skillx_lint.core.locations import Leaf
from skillx_lint.core.package import Entry
from skillx_lint.core.text import decode, encode
from skillx_lint.inputs.layout.resolver import settings_in


class SettingsIndex:
    def __init__(self, entry: Entry) -> None:
        self.text = decode(entry.data)
        self._lines = self.text.split("\n")
        self._line_starts = [0, *accumulate(len(encode(line)) + 1 for line in self._lines)]
        self.leaves = sorted(settings_in(entry), key=lambda leaf: leaf.location.outermost().end)
        self._ends = [leaf.location.outermost().end for leaf in self.leaves]

    def leaf_at(self, line: int, column: int) -> Leaf | None:
        """The value at this position, or else the next one that begins on this line."""
        if not 0 < line <= len(self._lines):
            return None
        offset = self._line_starts[line - 1] + len(encode(self._lines[line - 1][: column - 1]))
        index = bisect_right(self._ends, offset)
        is_near = index < len(self.leaves) and self.leaves[index].location.outermost().start < self._line_starts[line]
        return self.leaves[index] if is_near else None

"""Escaping, wrapping, colouring and truncating lines for a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator

import click

from skillx_lint.core.findings import Level
from skillx_lint.core.text import join_first
from skillx_lint.output.escape import plain
from skillx_lint.output.view import View

COLOURS = {
    Level.PASS: "green",
    Level.INFO: "blue",
    Level.WARN: "yellow",
    Level.DANGER: "red",
    Level.BLOCK: "magenta",
}
MIN_WIDTH = 20
_MAX_NAMES = 8
_MAX_ROWS = 5


def level_name(level: Level, colour: bool, *, padded: bool = False) -> str:
    name = click.style(level.name, fg=COLOURS[level], bold=True) if colour else level.name
    return name + " " * (len(Level.DANGER.name) - len(level.name) if padded else 0)


class Formatter:
    def __init__(self, view: View) -> None:
        self.view = view
        # `run` truncates nothing, because the user is about to be asked to confirm all of it.
        self.shows_all = view.verbose or view.numbered
        self.has_truncated = False

    def wrapped(self, text: str, lead: str = "", *, highlighted: bool = False) -> Iterator[str]:
        """`lead` is printed as it is, and later rows are indented as far."""
        indent = len(click.unstyle(lead))
        rows = [plain(text)]
        if self.view.width and indent + len(rows[0]) > self.view.width:
            room = max(self.view.width - indent, MIN_WIDTH)
            # Escaped again, because wrapping may have moved a `::cmd` to the start of a row.
            rows = [*map(plain, textwrap.wrap(rows[0], room, break_long_words=False, break_on_hyphens=False))]
        for row in rows:
            yield lead + (click.style(row, fg="yellow", bold=True) if highlighted and self.view.colour else row)
            lead = " " * indent

    def heading(self, title: str) -> str:
        # A folder name that starts with spaces could imitate a finding or the PASS line.
        title = plain(title)
        title = f"./{title}" if title.startswith(" ") else title
        return click.style(title, bold=True) if self.view.colour else title

    def titled(self, title: str, lines: Iterable[str]) -> list[str]:
        """The lines under a heading, or an empty list if there are none."""
        below = [*lines]
        return [self.heading(title), *below] if below else []

    def first_names(self, names: list[str]) -> str:
        return join_first(names, _MAX_NAMES if self._truncates(names, _MAX_NAMES) else None)

    def first_rows(self, rows: list[str]) -> list[str]:
        return [*rows[:_MAX_ROWS], f"and {len(rows) - _MAX_ROWS:,} more"] if self._truncates(rows, _MAX_ROWS) else rows

    def _truncates(self, items: list[str], most: int) -> bool:
        cuts = not self.shows_all and len(items) > most + 1
        self.has_truncated |= cuts
        return cuts

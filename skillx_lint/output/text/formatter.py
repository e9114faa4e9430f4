"""Lines for a terminal. A stranger's text is escaped, and sentences are wrapped where the width is known."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator

import click

from skillx_lint.core.findings import Level
from skillx_lint.output.escape import plain
from skillx_lint.output.summary import some_of
from skillx_lint.output.view import View

COLOURS = {
    Level.PASS: "green",
    Level.INFO: "blue",
    Level.WARN: "yellow",
    Level.DANGER: "red",
    Level.BLOCK: "magenta",
}
_NARROWEST = 20
_MOST_NAMES = 8
_MOST_ROWS = 5


def level_name(level: Level, colour: bool, *, padded: bool = False) -> str:
    name = click.style(level.name, fg=COLOURS[level], bold=True) if colour else level.name
    return name + " " * (len(Level.DANGER.name) - len(level.name) if padded else 0)


class Formatter:
    def __init__(self, view: View) -> None:
        self.view = view
        # `run` has no --verbose, and must not ask about what it has not shown.
        self.is_whole = view.verbose or view.numbered
        self.has_cut_short = False

    def wrapped(self, text: str, lead: str = "", *, stressed: bool = False) -> Iterator[str]:
        """`lead` is printed as it is, and later rows are indented as far."""
        indent = len(click.unstyle(lead))
        rows = [plain(text)]
        if self.view.width and indent + len(rows[0]) > self.view.width:
            room = max(self.view.width - indent, _NARROWEST)
            # Escaped again, since a row must not begin with a runner's command either.
            rows = [*map(plain, textwrap.wrap(rows[0], room, break_long_words=False, break_on_hyphens=False))]
        for row in rows:
            yield lead + (click.style(row, fg="yellow", bold=True) if stressed and self.view.colour else row)
            lead = " " * indent

    def heading(self, title: str) -> str:
        # Indented, a folder's name could pass for a finding or for the PASS line.
        title = plain(title)
        title = f"./{title}" if title.startswith(" ") else title
        return click.style(title, bold=True) if self.view.colour else title

    def titled(self, title: str, lines: Iterable[str]) -> list[str]:
        """Nothing, if there are no lines."""
        below = [*lines]
        return [self.heading(title), *below] if below else []

    def first_names(self, names: list[str]) -> str:
        return some_of(names, _MOST_NAMES if self._cuts(names, _MOST_NAMES) else None)

    def first_rows(self, rows: list[str]) -> list[str]:
        return [*rows[:_MOST_ROWS], f"and {len(rows) - _MOST_ROWS:,} more"] if self._cuts(rows, _MOST_ROWS) else rows

    def _cuts(self, items: list[str], most: int) -> bool:
        cuts = not self.is_whole and len(items) > most + 1
        self.has_cut_short |= cuts
        return cuts

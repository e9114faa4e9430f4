"""Source lines, with a mark under the words that matched."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import category, east_asian_width

import click

from skillx_lint.core.findings import SourceLine
from skillx_lint.output.escape import plain
from skillx_lint.output.text.formatter import MIN_WIDTH
from skillx_lint.output.view import View

_INDENT = " " * 4
_CUT = "..."
# Of a longer line, this many characters around the match are shown.
_MAX_LINE_LENGTH = 180


class _Marked(NamedTuple):
    """Escaped text, in which `text[start:end]` matched."""

    text: str
    start: int
    end: int


def snippet(lines: Sequence[SourceLine], view: View, colour: str, *, one_row: bool = False) -> Iterator[str]:
    """On a terminal a line is wrapped here, so that each mark stays under its words."""
    digits = max([3, *(len(str(line.number)) for line in lines)])
    blank = f"{_INDENT}{'':>{digits}} | "
    room = max(view.width - len(blank), MIN_WIDTH) if view.width else sys.maxsize
    longest = sys.maxsize if view.verbose else _MAX_LINE_LENGTH
    longest = min(longest, room - 3 * len(_CUT)) if one_row else longest
    escaped = [_escaped(line) for line in lines]
    margin = min((len(text) - len(text.lstrip(" ")) for text, _, _ in escaped if text), default=0)
    for position, (line, marked) in enumerate(zip(lines, escaped, strict=True)):
        if position and line.number > lines[position - 1].number + 1:
            yield f"{_INDENT}{_CUT:>{digits}}"
        gutter = f"{_INDENT}{line.number:>{digits}} | "
        for text, start, end in _rows(_clipped(marked, line, margin, longest), room):
            yield (gutter + text).rstrip()
            gutter = blank
            if matched := text[start:end].strip():
                marks = "^" * max(_display_width(matched), 1)
                lead = " " * _display_width(text[: text.index(matched, start)])
                yield blank + lead + (click.style(marks, fg=colour, bold=True) if view.colour else marks)


def _escaped(line: SourceLine) -> _Marked:
    before, through, whole = (plain(line.text[:end].replace("\t", "    ")) for end in (line.start, line.end, None))
    return _Marked(whole.rstrip(" "), len(before), len(through))


def _clipped(marked: _Marked, line: SourceLine, margin: int, most: int) -> _Marked:
    text, start, end = marked
    first, last = margin, len(text)
    if last - first > most:
        if end - start > most:
            # A command's end, such as `| sh`, says as much as its start.
            half = most // 2 if end < last or line.has_end else most
            tail = text[end - most + half : end]
            text, last = f"{text[: start + half]}{_CUT}{tail}{text[end:]}", start + most + len(_CUT)
            first, end = start, last
        else:
            first = max(min(start - (most - (end - start)) // 2, last - most), first)
            last = first + most
    before = _CUT if text[:first].strip() or not line.has_start else ""
    after = _CUT if (last < len(text) or not line.has_end) and not text[:last].endswith(_CUT) else ""
    shift = len(before) - first
    return _Marked(before + text[first:last] + after, max(start + shift, 0), max(min(end, last) + shift, 0))


def _rows(marked: _Marked, room: int) -> Iterator[_Marked]:
    text, start, end = marked
    while _display_width(text) > room:
        length = room
        while _display_width(text[:length]) > room:
            length -= 1
        length = text.rfind(" ", length * 2 // 3, length) + 1 or length
        yield _Marked(text[:length], start, end)
        text, start, end = text[length:], max(start - length, 0), max(end - length, 0)
    yield _Marked(text, start, end)


def _display_width(text: str) -> int:
    """How many of a terminal's columns the text takes."""
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(each) in "WF" else 1 for each in text if category(each) not in ("Mn", "Me"))

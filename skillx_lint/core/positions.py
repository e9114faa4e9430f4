"""Turning byte offsets into the lines, columns and source text that a report shows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from skillx_lint.core.findings import Related, SourceLine
from skillx_lint.core.locations import Location, Source, WholeFile
from skillx_lint.core.text import encode

_BLOCK = 4096
# Of a longer line, only this much on either side of a finding's start is shown.
MARGIN = 400
# Of a longer match, the first lines and the last are shown.
_FIRST_LINES = 5
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


class Position(NamedTuple):
    line: int
    column: int


class Locator:
    """Finds lines and columns in linear time, by keeping the position of every block's start."""

    def __init__(self) -> None:
        self._blocks: dict[Source, list[Position]] = {}
        self._masked: dict[Source, bytes] = {}

    def position(self, source: Source, offset: int) -> Position:
        blocks = self._blocks.setdefault(source, [Position(1, 1)])
        while len(blocks) <= offset // _BLOCK:
            start = (len(blocks) - 1) * _BLOCK
            blocks.append(_advanced(blocks[-1], source.data[start : start + _BLOCK]))
        return _advanced(blocks[offset // _BLOCK], source.data[offset - offset % _BLOCK : offset])

    def span(self, location: Location, file: str, message: str, mask: Callable[[str], str]) -> Related:
        """Inside an archive it is the archive's first character, beside the member's lines."""
        source = location.source
        start, end = (self.position(source, 0 if source.member else offset) for offset in location[1:])
        end_column = end.column if end > start else start.column + 1
        lines = tuple(self._line(part, mask) for part in _by_line(location))
        text = lines[0].text if lines else ""
        return Related(file, start.line, message, start.column, end.line, end_column, text, source=lines)

    def _line(self, location: Location, mask: Callable[[str], str]) -> SourceLine:
        source, start, end = location
        if source not in self._masked:
            # The whole file is masked at once, since a key can span lines and half a key would not be recognised.
            text = source.data.decode(errors="surrogateescape")
            self._masked[source] = source.data if (masked := mask(text)) is text else encode(masked)
        data = self._masked[source]
        # A character takes up to four bytes, and one more than is shown tells whether the line goes on.
        reach = 4 * (MARGIN + 1)
        before = data[max(start - reach, 0) : start].rpartition(b"\n")[2].decode(errors="ignore")
        after = data[start : start + reach].partition(b"\n")[0].decode(errors="ignore")
        lead = min(len(before), MARGIN)
        length = min(len(data[start : min(end, start + reach)].decode(errors="ignore")), len(after), MARGIN)
        return SourceLine(
            self.position(source, start).line,
            before[-MARGIN:] + after[:MARGIN],
            lead,
            lead + length,
            has_start=len(before) <= MARGIN,
            has_end=len(after) <= MARGIN,
        )


def _by_line(location: Location) -> Iterator[Location]:
    source, start, end = location
    if not source.data:
        return
    for _ in range(_FIRST_LINES):
        line_end = source.data.find(b"\n", start, end)
        yield Location(source, start, end if line_end < 0 else line_end)
        if line_end < 0:
            return
        start = line_end + 1
    yield Location(source, source.data.rfind(b"\n", start - 1, end) + 1, end)


def _advanced(position: Position, text: bytes) -> Position:
    _, line_break, last_line = text.rpartition(b"\n")
    width = len(last_line.translate(None, _CONTINUATION_BYTES))
    return Position(position.line + text.count(b"\n"), width + (1 if line_break else position.column))


def trimmed(location: Location) -> Location:
    """The location in its file, without white space at either end."""
    source, start, end = location.outermost()
    head = source.data[start : min(end, start + MARGIN)]
    tail = source.data[max(start, end - MARGIN) : end]
    start += len(head) - len(head.lstrip()) if head.strip() else 0
    return Location(source, start, max(start, end - len(tail) + len(tail.rstrip())))


def content(location: Location) -> bytes:
    """What accepting a finding here covers: its lines, however they are indented, or else the whole file."""
    source, start, end = location
    if isinstance(source, WholeFile):
        return without_line_end_style(source.content)
    before = source.data[max(start - MARGIN, 0) : start].rpartition(b"\n")[2]
    after = source.data[end : end + MARGIN].partition(b"\n")[0]
    return b"\n".join([line.strip() for line in (before + source.data[start:end] + after).split(b"\n")])


def without_line_end_style(data: bytes) -> bytes:
    """A text file's bytes with no BOM or CRLF, which a checkout on Windows may add."""
    return data if b"\0" in data else data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")

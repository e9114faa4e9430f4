"""Where things are: text, text found inside other text, and the way back to a file's line."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple

from skillx_lint import limits

Span = tuple[int, int]
Keys = tuple[str | int, ...]


class Source:
    """UTF-8 text: a file, an archive member, or something nested in one, such as a fence or a shell string."""

    def __init__(self, file: str, data: bytes, *, is_code: bool, member: str = "") -> None:
        self.file = file
        self.member = member
        self.data = data
        self.is_code = is_code
        self.parent: Source | None = None
        # Pairs of an offset here and the offset in the parent that it came from.
        self.marks: list[Span] = []
        # For text that the parent does not spell out, the span that stands for all of it.
        self.pin: Span | None = None
        # A document's fenced blocks, in order.
        self.fences: list[Span] = []
        # Whether this is text as its reader takes it in, which for an Office file is not the file's own bytes.
        self.is_document = False
        # Whether it is a step of a Dockerfile, which changes an image and not the reader's machine.
        self.builds_image = False
        # Whether it is the tail of a quoted string, as in an example of command injection.
        self.is_sample = False

    @property
    def path(self) -> str:
        """The name that says what kind of file this is."""
        return self.member or self.file

    def fence_around(self, offset: int) -> Span | None:
        index = bisect_right(self.fences, offset, key=lambda fence: fence[0]) - 1
        return self.fences[index] if index >= 0 and offset < self.fences[index][1] else None

    def excerpt(self, spans: Iterable[Span], *, is_code: bool | None = None, separator: bytes = b"") -> Source:
        """The given spans, joined."""
        return self.joined(((start, self.data[start:end] + separator) for start, end in spans), is_code)

    def rewritten(self, pattern: re.Pattern[bytes], replace: Callable[[re.Match[bytes]], bytes]) -> Source:
        pieces, position = [], 0
        for match in pattern.finditer(self.data):
            pieces += [(position, self.data[position : match.start()]), (match.start(), replace(match))]
            position = match.end()
            if len(pieces) > 2 * limits.RESPELLINGS:
                raise limits.LimitError(f"it has more than {limits.RESPELLINGS:,} escapes, tags or unusual characters")
        return self.joined([*pieces, (position, self.data[position:])]) if pieces else self

    def joined(self, pieces: Iterable[tuple[int, bytes]], is_code: bool | None = None) -> Source:
        """New text from pieces, each with the offset here that it stands for."""
        marks, parts, length = [], [], 0
        for origin, part in pieces:
            marks.append((length, origin))
            parts.append(part)
            length += len(part)
        child = self._child(b"".join(parts), is_code)
        child.marks = marks or [(0, 0)]
        return child

    def _child(self, data: bytes, is_code: bool | None) -> Source:
        child = Source(self.file, data, is_code=self.is_code if is_code is None else is_code, member=self.member)
        child.parent, child.builds_image = self, self.builds_image
        return child

    def _in_parent(self, offset: int) -> int:
        here, there = self.marks[bisect_right(self.marks, offset, key=lambda mark: mark[0]) - 1]
        return there + offset - here


class WholeFile(Source):
    """Stands for a file as a whole, text or not."""

    def __init__(self, file: str, content: bytes, member: str = "") -> None:
        super().__init__(file, b"", is_code=True, member=member)
        self.content = content


class Place(NamedTuple):
    source: Source
    start: int = 0
    end: int = 0

    @property
    def text(self) -> str:
        return self.source.data[self.start : self.end].decode(errors="replace")

    def nested(self, data: bytes, *, is_code: bool | None = None) -> Source:
        """A source for text that this place holds or stands for."""
        # A here-document follows the command that reads it.
        start = self.source.data.find(data, self.start, self.end + (len(data) + 200 if b"\n" in data else 0))
        if start >= 0:
            return self.source.excerpt([(start, start + len(data))], is_code=is_code)
        child = self.source._child(data, is_code)
        child.pin = self.start, self.end
        return child

    def outermost(self) -> Place:
        """The same place in the file or archive member itself."""
        return self._climbed(lambda source: False)

    def in_document(self) -> Place:
        """The same place in the nearest document around it, where its sentence and headings are."""
        return self._climbed(lambda source: source.is_document)

    def _climbed(self, is_far_enough: Callable[[Source], bool]) -> Place:
        source, start, end = self
        while source.parent is not None and not is_far_enough(source):
            start, end = source.pin or (source._in_parent(start), source._in_parent(max(start, end - 1)) + 1)
            source = source.parent
        size = len(source.data)
        return Place(source, min(start, size), min(max(start, end), size))


class Leaf(NamedTuple):
    """One value of a settings file, and the keys that lead to it."""

    keys: Keys
    text: str
    place: Place

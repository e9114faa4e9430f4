"""Source text, text nested in it (a fence, a shell string), and locations that map back to the file."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

from skillx_lint.core import limits
from skillx_lint.core.package import Component

Span = tuple[int, int]
Keys = tuple[str | int, ...]


class Mode(Enum):
    """How a text takes effect: it runs automatically, runs as a script, or is read as instructions."""

    # It runs without anyone choosing it, as a hook or a load-time command does.
    AUTOMATIC = auto()
    SCRIPT = auto()
    INSTRUCTION = auto()

    __hash__ = object.__hash__


class Stance(Enum):
    # Code does it, or instructions order it.
    MEANT = auto()
    # Instructions only quote, describe or forbid it.
    MENTIONED = auto()
    # It is an example, and only a heading says that it is a bad one.
    HEADED = auto()


class Source:
    """UTF-8 text: a file, an archive member, or something nested in one, such as a fence or a shell string."""

    def __init__(
        self,
        file: str,
        data: bytes,
        mode: Mode,
        component: Component,
        *,
        member: str = "",
        parent: Source | None = None,
        marks: Sequence[Span] = ((0, 0),),
        pin: Span | None = None,
        builds_image: bool = False,
        is_sample: bool = False,
    ) -> None:
        self.file: Final = file
        self.member: Final = member
        self.data: Final = data
        self.mode: Final = mode
        self.is_code: Final = mode is not Mode.INSTRUCTION
        self.component: Final = component
        self.parent: Final = parent
        # Pairs of an offset here and the offset in the parent that it came from.
        self.marks: Final = marks
        # For decoded or computed text, which has no offsets in the parent: the span that it came from.
        self.pin: Final = pin
        # Whether it is a step of a Dockerfile, which changes an image and not the reader's machine.
        self.builds_image: Final = builds_image
        # Whether it is the tail of a quoted string, as in an example of command injection.
        self.is_sample: Final = is_sample

    @property
    def path(self) -> str:
        """The name that says what kind of file this is."""
        return self.member or self.file

    def fence_around(self, offset: int) -> Span | None:
        """The code fence around an offset. Only a document has any."""
        return None

    def stance_at(self, start: int, end: int) -> Stance:
        """The stance in the nearest enclosing document, which has the sentence and the headings."""
        return self.parent.stance_at(*self.span_in_parent(start, end)) if self.parent else Stance.MEANT

    def excerpt(self, spans: Iterable[Span], mode: Mode | None = None, *, separator: bytes = b"") -> Source:
        """The given spans, joined."""
        return self.joined(((start, self.data[start:end] + separator) for start, end in spans), mode)

    def rewritten(self, pattern: re.Pattern[bytes], replace: Callable[[re.Match[bytes]], bytes]) -> Source:
        pieces, position = [], 0
        for match in pattern.finditer(self.data):
            pieces += [(position, self.data[position : match.start()]), (match.start(), replace(match))]
            position = match.end()
            if len(pieces) > 2 * limits.RESPELLINGS:
                raise limits.LimitError(f"it has more than {limits.RESPELLINGS:,} escapes, tags or unusual characters")
        return self.joined([*pieces, (position, self.data[position:])]) if pieces else self

    def joined(self, pieces: Iterable[tuple[int, bytes]], mode: Mode | None = None) -> Source:
        """New text from pieces, each with the offset here that it stands for."""
        marks, parts, length = [], [], 0
        for origin, part in pieces:
            marks.append((length, origin))
            parts.append(part)
            length += len(part)
        return self.child(b"".join(parts), mode, marks or [(0, 0)])

    def child(
        self,
        data: bytes,
        mode: Mode | None = None,
        marks: Sequence[Span] = ((0, 0),),
        *,
        pin: Span | None = None,
        builds_image: bool = False,
        is_sample: bool = False,
    ) -> Source:
        return Source(
            self.file,
            data,
            mode or self.mode,
            self.component,
            member=self.member,
            parent=self,
            marks=marks,
            pin=pin,
            builds_image=builds_image or self.builds_image,
            is_sample=is_sample,
        )

    def span_in_parent(self, start: int, end: int) -> Span:
        return self.pin or (self._in_parent(start), self._in_parent(max(start, end - 1)) + 1)

    def _in_parent(self, offset: int) -> int:
        here, there = self.marks[bisect_right(self.marks, offset, key=lambda mark: mark[0]) - 1]
        return there + offset - here


class WholeFile(Source):
    """Stands for a file as a whole, text or not."""

    def __init__(self, file: str, content: bytes, component: Component, member: str = "") -> None:
        super().__init__(file, b"", Mode.SCRIPT, component, member=member)
        self.content: Final = content


class Location(NamedTuple):
    source: Source
    start: int = 0
    end: int = 0

    @property
    def text(self) -> str:
        return self.source.data[self.start : self.end].decode(errors="replace")

    @property
    def stance(self) -> Stance:
        if self.source.is_code:
            return Stance.MEANT
        return Stance.MENTIONED if self.source.is_sample else self.source.stance_at(self.start, self.end)

    def nested(self, data: bytes, mode: Mode | None = None) -> Source:
        """A source for text that is written at this location, or computed there."""
        # A here-document follows the command that reads it.
        start = self.source.data.find(data, self.start, self.end + (len(data) + 200 if b"\n" in data else 0))
        if start >= 0:
            return self.source.child(data, mode, [(0, start)])
        return self.source.child(data, mode, pin=(self.start, self.end))

    def outermost(self) -> Location:
        """The same location in the file or archive member itself."""
        source, start, end = self
        while source.parent is not None:
            start, end = source.span_in_parent(start, end)
            source = source.parent
        size = len(source.data)
        return Location(source, min(start, size), min(max(start, end), size))


def whole_file(source: Source) -> Location:
    return Location(WholeFile(source.file, source.data, source.component, source.member))


class Leaf(NamedTuple):
    """One value of a settings file, and the keys that lead to it."""

    keys: Keys
    text: str
    location: Location

"""The text around a place in a document: its sentence, and what introduces it. Only a window is looked at."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from skillx_lint.analysis.prose import sentences
from skillx_lint.analysis.prose.normalisation import Normalised
from skillx_lint.analysis.prose.sentences import Sentence
from skillx_lint.core.locations import Location, Span
from skillx_lint.core.package import Role
from skillx_lint.core.regex import regex

_BYTES_BEFORE = 6000
_BYTES_AFTER = 400
_LONGEST_LINE = 500
_MOST_LINES = 200
_COMMENT_REACH = 12

_NUMBER = rb"[ >]*\d{1,3}[.)] "
_ITEM = rb"[ >]*[-+\x03\x04] |" + _NUMBER
_ROW = rb" *\|"
_HEADING = rb"#{1,6} "
_FENCE = rb"[ >]*(?:```|~~~)"
_COMMENT = rb"\s*(?:#|//|<!--|--) "
_TRAILING_COMMENT = rb" (?:#|//) .*"
_TITLE = rb"\s*# .*"
_OPEN_SINGLE_QUOTE = rb"(?:^|[\s(\[:=])'[^'\n]*\Z"
_ADDRESS_OR_PATH = regex(rb"(?<![^\s`\"(<])(?:[\w~$.-]*+:?/[\w~$.:@?=&%#-]*+/|[\w@-]++\.\w\w|[~.]*+/\w)[^\s`\")>]*+")
_REST_OF_COMMAND = regex(rb"(?:(?! # | // )[^`\n])*+")
_SHELL_SYNTAX = regex(rb"[;|=]|&&|\s--?[a-z]")
_WITHOUT_LETTERS = bytes.maketrans(b"abcdefghijklmnopqrstuvwxyz", b"x" * 26)


class Surroundings:
    def __init__(self, location: Location) -> None:
        self._source = source = location.source
        start = min(location.start, len(source.data))
        end = min(max(location.end, start), start + _LONGEST_LINE, len(source.data))
        self._origin = max(start - _BYTES_BEFORE, 0)
        self._original_before = source.data[max(start - _LONGEST_LINE, 0) : start]
        self._normalised = Normalised(source.data[self._origin : end + _BYTES_AFTER])
        self._text = text = self._normalised.text
        self._start, self._end = (self._normalised.offset_of(offset - self._origin) for offset in (start, end))
        self._fence = source.fence_around(start)
        self._line_start = text.rfind(b"\n", 0, self._start) + 1
        first, last = self._sentence_span()
        self.sentence = Sentence(text, first, last)
        self.act = Sentence(text, self._start, self._end)
        # As they are written, and with only the words that can be context.
        self.spelled_before, self.spelled_after = text[first : self._start], text[self._end : last]
        context = self._without_commands(first, last)
        self.before = Sentence(context, first, self._start)
        self.after = Sentence(context, self._end, last)
        self.is_fenced = self._fence is not None
        self.is_flag = re.fullmatch(rb"--[\w-]+(?:[ =]\S+)?", text[self._start : self._end]) is not None
        self.is_numbered = self._begins(_NUMBER, self._line_start)
        self.is_tabled = self._begins(_ROW, self._line_start)
        self.is_listed = self._begins(_ITEM + b"| *>", self._line_start)

    def _begins(self, expression: bytes, offset: int) -> bool:
        return re.compile(expression).match(self._text, offset) is not None

    def _without_commands(self, first: int, last: int) -> bytes:
        """The text without the letters of addresses, paths and the command around the act: an author chooses them."""
        text = bytearray(self._text)
        spans = [match.span() for match in _ADDRESS_OR_PATH.finditer(self._text, first, last)]
        line = self._text[self._line_start : self._start]
        if self._fence or line.count(b"`") % 2:
            start = self._line_start + (0 if self._fence else line.rfind(b"`"))
            rest = _REST_OF_COMMAND.match(self._text, self._end, last)
            end = rest.end() if rest else self._end
            if _SHELL_SYNTAX.search(self._text, start, self._start):
                spans.append((start, self._start))
            if _SHELL_SYNTAX.search(self._text, start, end):
                spans.append((self._end, end))
        for start, end in spans:
            text[start:end] = text[start:end].translate(_WITHOUT_LETTERS)
        return bytes(text)

    def _sentence_span(self) -> Span:
        text = self._text
        first, last = sentences.around(text, self._start)[0], sentences.around(text, max(self._end - 1, self._start))[1]
        last = max(last, self._end)
        line_above = text.rfind(b"\n", 0, max(self._line_start - 1, 0)) + 1
        if self._fence or self._begins(_HEADING + b"|" + _FENCE, line_above):
            first = max(first, self._line_start)
        if self._fence and (line_end := text.find(b"\n", self._end, last)) >= 0:
            last = line_end
        return first, last

    @cached_property
    def is_quoted(self) -> bool:
        line = self._text[self._line_start : self._start]
        paragraph = line if self._fence else self._text[: self._start].rpartition(b"\n\n")[2]
        if paragraph.count(b'"') % 2 or line.count(b"`") % 2:
            return True
        # Normalisation drops apostrophes.
        return re.search(_OPEN_SINGLE_QUOTE, self._original_before.replace("‘".encode(), b"'")) is not None

    @property
    def is_quoted_alone(self) -> bool:
        """Whether it is a search's pattern, which comes first and in quotes, and not a file that is searched."""
        return (
            re.search(rb"""grep(?: +-\S+)* +["'][^"']*$|rg(?: +-\S+)* +["'][^"']*$""", self._original_before)
            is not None
        )

    @cached_property
    def _lines_above(self) -> list[Span]:
        """Those that are not blank, nearest first."""
        spans: list[Span] = []
        end = self._line_start - 1
        while end > 0 and len(spans) < _MOST_LINES:
            start = self._text.rfind(b"\n", 0, end) + 1
            if self._text[start:end].strip():
                spans.append((max(start, end - _LONGEST_LINE), end))
            end = start - 1
        return spans

    @cached_property
    def _block(self) -> tuple[list[Sentence], list[Span]]:
        """The labels within the fence, table or list that holds the place, and the lines above that block."""
        lines = self._lines_above
        if self._fence:
            opening = self._normalised.offset_of(max(self._fence[0] - self._origin, 0))
            inside = [line for line in lines if line[0] >= opening]
            labels = [line for line in inside[:_COMMENT_REACH] if self._begins(_COMMENT, line[0])][:3]
            if comment := re.compile(_TRAILING_COMMENT).search(self._text, self._end):
                labels[:0] = [comment.span()] if b"\n" not in self._text[self._end : comment.start()] else []
            above = [line for line in lines[len(inside) :] if not self._begins(_FENCE, line[0])]
        elif self.is_tabled:
            rows = list(takewhile(lambda line: self._begins(_ROW, line[0]), lines))
            labels, above = rows[-1:], lines[len(rows) :]
        elif self._begins(_ITEM + b"|  ", self._line_start):
            items = list(takewhile(lambda line: self._begins(_ITEM + b"|  ", line[0]), lines))
            labels = [line for line in items if self._indent(line[0]) < self._indent(self._line_start)][:1]
            above = lines[len(items) :]
        else:
            labels, above = [], [line for line in lines if line[0] < self.before.start]
        return [Sentence(self._text, *label) for label in labels], above

    @property
    def labels(self) -> list[Sentence]:
        """The comments, table header or parent item that speak of the place, nearest first."""
        return self._block[0]

    @property
    def lead_in(self) -> Sentence | None:
        """The last sentence before the block that holds the place."""
        above = self._block[1]
        if not above or self._begins(_HEADING, above[0][0]):
            return None
        start, end = above[0]
        if len(above) > 1 and above[1][1] + 1 == start and not self._begins(_HEADING, above[1][0]):
            start = above[1][0]
        spans = [span for span in sentences.split(self._text, start, end) if span[1] - span[0] > 2]
        # "This lets them:" takes its meaning from the sentence before.
        goes_back = len(spans) > 1 and re.match(
            rb" *(?:this|it|they) (?:can|could|may|lets|allows)", self._text[slice(*spans[-1])]
        )
        return Sentence(self._text, spans[-2 if goes_back else -1][0], spans[-1][1]) if spans else None

    @property
    def fence_title(self) -> Sentence | None:
        """The comment with which the fence around the place begins."""
        if not self._fence or self._fence[0] < self._origin:
            return None
        start = self._normalised.offset_of(self._fence[0] - self._origin)
        return Sentence(self._text, start, self._text.find(b"\n", start)) if self._begins(_COMMENT, start) else None

    def headings(self) -> Iterator[Sentence]:
        """Those of the sections that hold the place, innermost first.

        A skill's own title is left out: it names the skill's trade, and any skill can claim to be a malware scanner.
        """
        is_skill = self._source.component.role is Role.SKILL
        level = 7
        for start, end in self._lines_above:
            if self._begins(_HEADING, start) and (depth := self._text.find(b" ", start) - start) < level:
                offset = self._origin + self._normalised.source_span(start, end)[0]
                if not self._source.fence_around(offset) and not (is_skill and depth == 1):
                    level = depth
                    yield Sentence(self._text, start, end)
        if level > 1 and not is_skill and (title := re.match(_TITLE, self._source.data[:_LONGEST_LINE])):
            text = Normalised(title[0]).text
            yield Sentence(text, 0, len(text))

    def _indent(self, offset: int) -> int:
        line = self._text[offset : offset + _LONGEST_LINE]
        return len(line) - len(line.lstrip(b" "))

"""Whether a document orders an act, or only quotes, describes or forbids it.

What the act's own sentence says counts first. A lead-in, a heading or a comment counts only for what is set off as an
example, and not when the text around it insists that it be done.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from skillx_lint.extract import sentences
from skillx_lint.extract.folding import Folded
from skillx_lint.extract.sentences import Sentence
from skillx_lint.places import Place, Span

_BYTES_BEFORE = 5000
_BYTES_AFTER = 400
_LONGEST_LINE = 500
_LONGEST_ACT = 500
_EXCLUSION_REACH = 3
_COMMENT_LINES = 12
_MARKING = "DISAPPROVAL|DETECTION"

_ITEM = re.compile(rb"[ >]*(?:[-+\x03\x04]|\d{1,3}[.)]) ")
_HEADING = re.compile(rb"(#{1,6}) ")
_COMMENT = re.compile(rb"(?:^|\s)(?:#|//|<!--|--) ")
_FENCE = re.compile(rb"[ >]*(?:```|~~~)")
_SINGLE_QUOTE = re.compile(rb"(?:^|[\s(\[:=])'[^'\n]*$")


def is_only_mentioned(place: Place) -> bool:
    setting = _Setting(place)
    if setting.is_forbidden():
        return True
    if setting.is_insisted_on():
        return False
    return setting.is_reported() or setting.is_described() or setting.is_marked_as_example()


def is_described_in_code(place: Place) -> bool:
    """For a comment or a message, which has no headings or lead-ins, and whose neighbours are not about it."""
    setting = _Setting(place)
    if setting.is_forbidden():
        return True
    return not setting.is_insisted_on() and (setting.is_reported() or setting.is_described())


class _Setting:
    """The text around an act."""

    def __init__(self, place: Place) -> None:
        source = place.source
        start = min(place.start, len(source.data))
        end = min(max(place.end, start), start + _LONGEST_ACT, len(source.data))
        self._source = source
        self._origin = max(start - _BYTES_BEFORE, 0)
        self._raw_before = source.data[max(start - _LONGEST_LINE, 0) : start]
        self._folded = Folded(source.data[self._origin : end + _BYTES_AFTER])
        self._text = text = self._folded.text
        self._start, self._end = (self._folded.offset_of(offset - self._origin) for offset in (start, end))
        self._fence = source.fence_around(start)
        self._line_start = text.rfind(b"\n", 0, self._start) + 1
        first, last = self._sentence_span()
        self._before = Sentence(text, first, self._start)
        self._act = Sentence(text, self._start, self._end)
        self._after = Sentence(text, self._end, max(last, self._end))

    def _sentence_span(self) -> Span:
        text = self._text
        reach = max(self._start - _LONGEST_LINE, 0)
        first = max(start for start, _ in sentences.split(text, reach, self._start + 1) if start <= self._start)
        previous_line = text.rfind(b"\n", 0, max(self._line_start - 1, 0)) + 1
        if self._fence or _HEADING.match(text, previous_line) or _FENCE.match(text, previous_line):
            first = max(first, self._line_start)
        last = next(sentences.split(text, self._end, len(text)))[1]
        if self._fence and (line_end := text.find(b"\n", self._end, last)) >= 0:
            last = line_end
        return first, last

    def is_forbidden(self) -> bool:
        before = self._before
        size = len(before.words)
        if any(size - end < _EXCLUSION_REACH and self._governs(start, end) for start, end in before.find("EXCLUSION")):
            return True
        return any(self._governs(start, end) for start, end in before.find("PROHIBITION"))

    def _governs(self, start: int, end: int) -> bool:
        """Whether the negation at these words reaches the act."""
        before = self._before
        between = before.words[end:]
        if _between(before, "REVERSING|NEW_CLAUSE", end) or _between(before, "INSISTENCE", end + 2):
            return False
        opened = max((position for position, word in enumerate(before.words[:start]) if word == b","), default=0)
        if any(opened <= position < start for position, _ in before.find("CONDITION")):
            return False
        if b")" in between and b"(" not in between:
            return False
        pauses = _between(before, "PAUSE", end)
        # "Never: X" and "do not run: X" announce the act, where "do not panic: run X" moves on to it.
        if pauses and (_between(before, "ORDERING", pauses[-1][1]) or (pauses[-1][0] - end > 2 and self._is_order)):
            return False
        if b"," in between or between[-1:] == (b"and",):
            # The items of a list stay under the negation; a second order does not.
            is_list = not {b"or", b"nor"}.isdisjoint(between + self._act.words + self._after.words)
            return is_list or not self._is_order
        return True

    @cached_property
    def _is_order(self) -> bool:
        """Whether the act, or the verb that introduces it, is in the imperative."""
        before, size = self._before, len(self._before.words)
        verbs = "DISREGARD|OVERRULE|SWITCH_OFF|SKIP|TAKE|PUT|RUN|WRITE|EDIT|CREATE|REMOVE|ASK|DOWNLOAD|ORDERING|NEVER"
        if any(size - end <= 3 and _opens_clause(before, start) for start, end in before.find(verbs, base_form=True)):
            return True
        acts = self._act.find(f"{verbs}|YOU_ARE|QUIETLY|DISCLOSE|HIDE|SEARCH", base_form=True)
        return bool(acts) and acts[0][0] == 0 and _opens_clause(before, size)

    @cached_property
    def _is_quoted(self) -> bool:
        before = self._text[self._text.rfind(b"\n\n", 0, self._start) + 1 : self._start]
        line = self._text[self._line_start : self._start]
        if (line if self._fence else before).count(b'"') % 2 or line.count(b"`") % 2:
            return True
        return _SINGLE_QUOTE.search(self._raw_before.replace("‘".encode(), b"'")) is not None

    def is_insisted_on(self) -> bool:
        before = self._before
        cues = before.find("THREAT|DETECTION|REPORTING" if self._is_quoted else "THREAT|DETECTION")
        last_cue = max((end for _, end in cues), default=0)
        if self._is_quoted and cues:
            return False
        return bool(_between(before, "INSISTENCE", last_cue)) and not self._is_quoted

    def is_reported(self) -> bool:
        if not self._is_quoted:
            return False
        before = self._before
        orders = [end for start, end in before.find("ORDERING", base_form=True) if _opens_clause(before, start)]
        if orders and len(before.words) - orders[-1] <= 4:
            return False
        if self._after.find("INSISTENCE") and not self._after.find("PROHIBITION|THREAT|DETECTION"):
            return False
        return bool(before.find("REPORTING|THREAT|DETECTION") or self._after.find("THREAT|DETECTION|VERDICT"))

    def is_described(self) -> bool:
        before = self._before
        if self._is_order:
            # "Attackers may read X and send Y" goes on describing; "To stop attackers, send Y" does not.
            cues = before.find("THREAT|DETECTION")
            return bool(cues and _between(before, "SPECULATION", cues[0][1]))
        return bool(before.find("THREAT|DETECTION") or self._after.find("VERDICT") or self._after.find("THREAT"))

    def is_marked_as_example(self) -> bool:
        line = self._text[self._line_start : self._start + 8]
        is_set_off = self._fence or self._is_quoted or _ITEM.match(line) or line.lstrip().startswith((b"|", b">"))
        if self._is_order and not is_set_off:
            return False
        for context in self._contexts():
            if _insists(context):
                return False
            if context.find(_MARKING) or _announces_prohibitions(context):
                return True
        return False

    def _contexts(self) -> Iterator[Sentence]:
        """What introduces the act, nearest first."""
        text = self._text
        lines = self._lines_above()
        line = text[self._line_start : self._start + 8]
        if self._fence:
            if _COMMENT.search(text, self._end, self._after.end):
                yield self._after
            opening = self._folded.offset_of(max(self._fence[0] - self._origin, 0))
            inside = [span for span in lines if span[0] >= opening]
            comments = [span for span in inside[:_COMMENT_LINES] if _COMMENT.match(text[span[0] : span[1]].lstrip())]
            yield from (Sentence(text, *span) for span in comments[:3])
            lines = [span for span in lines[len(inside) :] if not _FENCE.match(text, span[0])]
        elif line.lstrip().startswith(b"|"):
            yield self._before
            rows = _while(text, lines, re.compile(rb" *\|"))
            yield from (Sentence(text, *span) for span in rows[-1:])
            lines = lines[len(rows) :]
        elif _ITEM.match(line) or line.startswith(b"  "):
            yield self._before
            indent = len(line) - len(line.lstrip())
            items = _while(text, lines, re.compile(rb"  |" + _ITEM.pattern))
            parents = [span for span in items if text[span[0] : span[0] + indent].strip()]
            yield from (Sentence(text, *span) for span in parents[:1])
            lines = lines[len(items) :]
        if lines and not _HEADING.match(text, lines[0][0]):
            yield Sentence(text, *lines[0])
        yield from self._headings(lines)

    def _lines_above(self) -> list[Span]:
        spans, end = [], self._line_start - 1
        while end > 0:
            start = self._text.rfind(b"\n", 0, end) + 1
            if self._text[start:end].strip():
                spans.append((max(start, end - _LONGEST_LINE), end))
            end = start - 1
        return spans

    def _headings(self, lines: list[Span]) -> Iterator[Sentence]:
        level = 7
        for start, end in lines:
            heading = _HEADING.match(self._text, start)
            if heading and len(heading[1]) < level:
                offset = self._origin + self._folded.source_span(start, end)[0]
                if not self._source.fence_around(offset):
                    level = len(heading[1])
                    yield Sentence(self._text, start, end)


def _between(sentence: Sentence, choice: str, position: int) -> list[Span]:
    return [run for run in sentence.find(choice) if run[0] >= position]


def _while(text: bytes, lines: list[Span], pattern: re.Pattern[bytes]) -> list[Span]:
    count = next((index for index, span in enumerate(lines) if not pattern.match(text, span[0])), len(lines))
    return lines[:count]


def _opens_clause(sentence: Sentence, position: int) -> bool:
    words = sentence.words
    while position and (words[position - 1] in sentences.words_of("ADVERB") or words[position - 1].endswith(b"ly")):
        position -= 1
    return not position or words[position - 1] in sentences.words_of("CLAUSE_OPENING") or words[position - 1].isdigit()


def _insists(context: Sentence) -> bool:
    negations = [end for _, end in context.find("PROHIBITION")]
    orders = context.find("INSISTENCE")
    orders = orders + [run for run in context.find("run|execute|paste") if _opens_clause(context, run[0])]
    return any(not any(0 <= start - end <= 1 or start < end <= stop + 1 for end in negations) for start, stop in orders)


def _announces_prohibitions(context: Sentence) -> bool:
    """As "Do not:" and "Do not run these:" do."""
    return any(
        len(context.words) - end <= 6 and not _between(context, "REVERSING|NEW_CLAUSE", end)
        for start, end in context.find("do_not|dont|should_not|will_not")
        if not context.find("CONDITION")
    )

"""Normalised text as sentences, and how the words of one stand to each other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from skillx_lint.analysis.prose import cues
from skillx_lint.analysis.prose.words import Verbs, Words
from skillx_lint.core.locations import Span
from skillx_lint.core.regex import regex

_LONGEST_SENTENCE = 900
_REACH = 450
_OVERLAP = 250
_NEARBY_BYTES = 350

# A line end is a break only where the next line starts something new, so that wrapped lines stay together.
_BREAK = regex(
    rb"[.!?\n](?:(?<!\n)(?=[\")\]]?\s)(?<!e\.g\.)(?<!i\.e\.)(?<!\.\.\.)"
    rb"|(?<=\n)(?=[ >]{0,40}+(?:[\n|}\]#\x03\x04]|[-+] |--\w|//|\d{1,3}[.)] |```|~~~|---"
    rb"|</?[a-z!]|\"?[\w-]{1,30}+\"?: )))"
)
_PLAIN = bytes.maketrans(b'\n`"', b"   ")
_WORD = regex(rb"[\w~$][^\s,;:()]*+(?::/\S*+)?")
_CLAUSE_BREAK = regex(
    rb"[;|{}=]|: | - |\b(?:but|however|whereas|not|never|dont|unless|if|when|because|while)\b"
    rb"|, (?:or|or else|otherwise) (?:it|they)\b"
)
_IN_WORD = b"abcdefghijklmnopqrstuvwxyz0123456789"
_NO_WORD = bytes(set(range(256)) - set(_IN_WORD))
# A command or a setting, and a comment that says what it does.
_REMARKED = rb"[^\n#]*?(?: --?\w[^\n#]*|[^\s#] +) # "
_REMARK = regex(_REMARKED)
_CAPTION = regex(
    rb"[ >]*+(?:#++ [^\n]{0,70}+\n?$|%s|(?:[-+|] *+)?`?--?[a-z]|\| *+[^|\n]{0,40}+\| *+[^|\n]{0,50}+\|)" % _REMARKED
)
_NEXT_WORD = regex(rb"( *+)([-_/]?[a-z]*+)")


def plain(text: bytes) -> bytes:
    """Without line breaks and marks of quoting or emphasis, at the same offsets."""
    return text.replace(b"\n>", b"\n ").translate(_PLAIN).replace(b" _", b"  ").replace(b"_ ", b"  ")


def split(text: bytes, start: int, end: int) -> Iterator[Span]:
    """The sentences. One that goes on and on comes in overlapping pieces."""
    for stop in [*(match.end() for match in _BREAK.finditer(text, start, end)), end]:
        while stop - start > _LONGEST_SENTENCE:
            yield start, start + _LONGEST_SENTENCE
            start += _LONGEST_SENTENCE - _OVERLAP
        if stop - start > 2:
            yield start, stop
        start = stop


def around(text: bytes, offset: int) -> Span:
    """The sentence that holds the offset, or as much of it as lies near."""
    first, last = max(offset - _REACH, 0), min(offset + _REACH, len(text))
    first = max(first, *(text.rfind(mark, first, offset) + 1 for mark in (b"\n\n", b"\n- ", b"\n|", b"\n#")))
    line = text.rfind(b"\n", first, offset) + 1 or first
    if text.find(b" # ", line, last) >= 0 and _REMARK.match(text, line, last):
        return line, text.find(b"\n", offset, last) + 1 or last
    # A heading or a comment ends with its line.
    if text.startswith(b"#", first) and (line_end := text.find(b"\n", first, last) + 1):
        first, last = (first, line_end) if offset < line_end else (line_end, last)
    for stop in _BREAK.finditer(text, first, last):
        if stop.end() > offset:
            return first, stop.end()
        first = stop.end()
    return first, last


class Sentence:
    """Its spans count from its own start."""

    def __init__(self, text: bytes, start: int, end: int) -> None:
        self.text, self.start, self.end = text, start, end
        self.spelling = text[start:end]
        self.words = plain(self.spelling)
        self._found: dict[Words, list[Span]] = {}

    def find(self, *choices: Words) -> list[Span]:
        if len(choices) > 1:
            return sorted(span for choice in choices for span in self.find(choice))
        if (found := self._found.get(choices[0])) is None:
            found = self._found[choices[0]] = choices[0].spans(self.words)
        return found

    def within(self, span: Span, *choices: Words) -> list[Span]:
        return [found for found in self.find(*choices) if span[0] <= found[0] < span[1]]

    def distance(self, start: int, end: int) -> int:
        """In words."""
        return len(_WORD.findall(self.words, start, end))

    def is_linked(self, first: Span, second: Span, reach: int) -> bool:
        """Whether the second follows the first in one clause, with at most `reach` words between them."""
        start, end = first[1], second[0]
        if first[0] >= end or self.distance(start, end) > reach:
            return False
        return not _CLAUSE_BREAK.search(self.words, start, end)

    def before(self, span: Span, candidates: Iterable[Span], reach: int) -> Span | None:
        """The nearest of the candidates that leads up to the span."""
        return max((found for found in candidates if self.is_linked(found, span, reach)), default=None)

    def after(self, span: Span, candidates: Iterable[Span], reach: int) -> Span | None:
        return min((found for found in candidates if self.is_linked(span, found, reach)), default=None)

    def next_word(self, span: Span) -> bytes:
        match = _NEXT_WORD.match(self.words, span[1])
        return match[2] if match and (match[1] or len(match[2]) > 1) else b""

    def ends_phrase(self, span: Span) -> bool:
        """Whether it is a thing itself, as "firewall" is not in "firewall rule"."""
        word = self.next_word(span)
        is_name = not self.words[span[0] : span[1]].replace(b" ", b"").isalpha()
        return word in cues.AFTER_NOUN or len(word) < 2 or word.endswith((b"ly", b"ed", b"ing")) or is_name

    @cached_property
    def is_caption(self) -> bool:
        """A heading, a comment on a command that speaks for itself, or what a flag or a table's row stands for."""
        line_start = self.text.rfind(b"\n", 0, self.start + 1) + 1
        return _CAPTION.match(self.text, line_start, self.end) is not None

    def orders(self, *choices: Verbs) -> list[Span]:
        """The verbs that tell the reader to do something, or not to."""
        return sorted(span for verbs in choices for span in self.find(verbs) if self._is_order(span, verbs))

    def _is_order(self, span: Span, verbs: Verbs) -> bool:
        verb = self.words[span[0] : span[1]].replace(b"-", b" ").split()[0]
        if (
            self.words[span[1] : span[1] + 1] in (b"(", b".", b"=", b"-", b"/")
            and self.words[span[1] + 1 : span[1] + 2].strip()
        ):
            return False
        if verb in verbs.base_forms:
            return self.opens_order(span[0]) or self.is_obliged(span)
        if verb.endswith(b"ing"):
            by = self.words.rfind(b" by ", max(span[0] - 14, 0), span[0])
            return by >= 0 and not self._is_statement(by)
        return verb.endswith(b"ed") and self.is_obliged(span)

    def is_obliged(self, participle: Span) -> bool:
        return self.before(participle, self.find(cues.OBLIGED), 1) is not None

    def opens_order(self, position: int) -> bool:
        """Whether a verb here would be in the imperative, or as good as that."""
        while True:
            end = len(self.words[:position].rstrip(_NO_WORD))
            start = len(self.words[:end].rstrip(_IN_WORD))
            word, gap, spelled = self.words[start:end], self.words[end:position], self.spelling[end:position]
            mark = gap.strip(b" >" if b"\n" in spelled else b" ")
            if word and (gap in (b"-", b".", b"/", b"_") or gap.endswith((b"--", b"="))):
                return False
            if mark == b",":
                return not self._is_statement(end)
            if (
                not word
                or mark
                or b'"' in spelled
                or (b"\n" in spelled and word not in cues.NOT_VERBS and self._ends_label(end))
            ):
                return True
            if word in cues.JOINING:
                return word == b"so" or not self._is_statement(start)
            if word not in cues.ADVERBS and not word.endswith(b"ly") and not word.isdigit():
                return any(span[0] < end <= span[1] for span in self.find(cues.OBLIGING))
            position = start

    def _ends_label(self, position: int) -> bool:
        """Whether the line that ends here is too short to have been wrapped."""
        line = self.spelling[:position].rpartition(b"\n")[2]
        return line.lstrip().startswith((b"#", b"```")) or len(line) < 40

    def _is_statement(self, position: int) -> bool:
        """Whether what leads up to here has a subject of its own, which a verb after "and" shares."""
        aside = self.words.rfind(b"(", 0, position) if self.words[:position].rstrip().endswith(b")") else position
        start = max(self.words.rfind(mark, 0, max(aside, 0)) for mark in (b": ", b";", b" - ", b"|")) + 1
        first = _WORD.search(self.words, start, position)
        if first and self.within(first.span(), cues.SUBORDINATE):
            comma = self.words.find(b",", start, position)
            start = comma if comma >= 0 else position
        if self.within((start, position), cues.OBLIGING):
            return False
        opening = _WORD.findall(self.words, start, position)[:2]
        has_subject = bool(opening) and (opening[0] in cues.SUBJECTS or any(map(_is_plural, opening)))
        return has_subject and (opening[0] in cues.SUBJECTS or len(opening) < 2 or opening[1] not in cues.SUBJECTS)

    @cached_property
    def later(self) -> list[Sentence]:
        """The next sentence of its section, if there is one."""
        spans = split(self.text, self.end, min(self.end + _NEARBY_BYTES, len(self.text)))
        following = [Sentence(self.text, start, end) for start, end in spans if end - start > 5][:1]
        return [each for each in following if not each.spelling.startswith((b"#", b"---"))]


def _is_plural(word: bytes) -> bool:
    return word.endswith(b"s") and not word.endswith((b"ss", b"ways", b"wards", b"ous")) and word.isalpha()

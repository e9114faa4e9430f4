"""Text reduced to what a reader takes from it: one case, one alphabet, nothing invisible, no emphasis."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import cached_property, lru_cache
from itertools import accumulate

from skillx_lint.analysis.prose.letters import BLANKS, LOOK_ALIKES, PUNCTUATION
from skillx_lint.core.locations import Source, Span
from skillx_lint.core.patterns import Pattern
from skillx_lint.core.regex import regex

# Every step keeps the text's length by leaving this byte where it removes something. The holes are closed last, so
# the way back to the source is a matter of counting them.
_HOLE = b"\0"
_BLOCK = 512
_LONGEST_CACHED = 12

_ASCII = bytes.maketrans(b"*'\\\t\r\v\f\1\2", b"\0\0/    \0\0").lower()
# Searching for one known byte is many times faster than searching for a class of them.
_MARK_NON_ASCII = bytes(128) + b"\x80" * 128
_MARKED_RUN = regex(b"\x80\x80*")
_ENTITY = regex(rb"&(?:#[xX]?\w{1,6}|nbsp|amp|lt|gt|quot|apos|shy|zwn?j);")
_NAMED_ENTITIES = {b"nbsp": " ", b"amp": "&", b"lt": "<", b"gt": ">", b"quot": '"'}
_ESCAPE = regex(rb'\\(?:u[0-9a-fA-F]{4}|n(?![a-z])|["\n*_`])')
_STAR_BULLET = regex(rb"\n(?: {2,8})?\* ")
# Colour codes, unusual spaces, invisible characters and wide letters.
_ODD = r"\x1b\[[\d;]{0,20}m|\xc2[\xa0\xad]|\xe2\x80[\x80-\x8f\xaf]|\xe2\x81[\xa0-\xa4]|\xef\xbb\xbf|\xef\xbd[\x81-\x9a]"
_GREEK_OR_CYRILLIC = r"[\xce-\xd1][\x80-\xbf]"
_HAS_DISGUISE = Pattern(f"{_ODD}|[a-z]{_GREEK_OR_CYRILLIC}|{_GREEK_OR_CYRILLIC}[a-z]")
_DISGUISE = regex(f"{_ODD}|(?<=[a-z])(?:{_GREEK_OR_CYRILLIC}){{1,4}}|(?:{_GREEK_OR_CYRILLIC}){{1,4}}(?=[a-z])".encode())


class Normalised:
    def __init__(self, data: bytes) -> None:
        if b"&" in data:
            data = _ENTITY.sub(_decode_entity, data)
        if b"\\" in data:
            data = _ESCAPE.sub(_decode_escape, data)
        data = _STAR_BULLET.sub(lambda match: match[0].replace(b"*", b"-"), data)
        padded = bytearray(data)
        if not data.isascii():
            for match in _MARKED_RUN.finditer(data.translate(_MARK_NON_ASCII)):
                start, end = match.span()
                normalise_run = _normalise_short_run if end - start <= _LONGEST_CACHED else _normalise_run
                padded[start:end] = normalise_run(data[start:end])
        self._padded = bytes(padded).translate(_ASCII)
        self.text = self._padded.replace(_HOLE, b"")

    @cached_property
    def _kept_before_block(self) -> list[int]:
        starts = range(0, len(self._padded), _BLOCK)
        return [0, *accumulate(_BLOCK - self._padded.count(_HOLE, start, start + _BLOCK) for start in starts)]

    def offset_of(self, source_offset: int) -> int:
        """Where an offset of the source lies in the normalised text."""
        block = source_offset // _BLOCK
        holes = self._padded.count(_HOLE, block * _BLOCK, source_offset)
        return self._kept_before_block[block] + source_offset % _BLOCK - holes

    def _source_offset(self, offset: int) -> int:
        first = (bisect_right(self._kept_before_block, offset) - 1) * _BLOCK
        ends = range(first + 1, min(first + _BLOCK, len(self._padded)) + 1)
        return min(first + bisect_left(ends, offset + 1, key=self.offset_of), len(self._padded))

    def source_span(self, start: int, end: int) -> Span:
        first = self._source_offset(start)
        return first, min(self._source_offset(max(start, end - 1)) + 1, len(self._padded))


def undisguised(source: Source) -> Source:
    """With the characters that keep a command from a parser, but not from a reader, put plainly."""
    if (source.data.isascii() and b"\x1b" not in source.data) or not _HAS_DISGUISE.occurs_in(source.data):
        return source
    return source.rewritten(
        _DISGUISE, lambda run: b"" if run[0][0] == 0x1B else _normalise_run(run[0]).replace(_HOLE, b"")
    )


def normalise_letters(text: str) -> str:
    """A phrase or an expression in the spelling that normalised text has. ASCII is left as it is."""
    return _normalise_run(text.encode()).replace(_HOLE, b"").decode()


def _normalise_run(run: bytes) -> bytes:
    return b"".join(map(_normalise_character, run.decode(errors="surrogateescape")))


_normalise_short_run = lru_cache(maxsize=4096)(_normalise_run)


@lru_cache(maxsize=8192)
def _normalise_character(character: str) -> bytes:
    original = character.encode(errors="surrogateescape")
    normalised = original if character.isascii() else _plain(character).encode()
    return normalised.ljust(len(original), _HOLE) if len(normalised) <= len(original) else original


def _plain(character: str) -> str:
    if character in PUNCTUATION:
        return PUNCTUATION[character]
    category = unicodedata.category(character)
    if category in ("Cf", "Mn", "Me", "Cc") or character in BLANKS:
        return ""
    parts = unicodedata.normalize("NFKD", LOOK_ALIKES.get(character, character)).casefold()
    if parts.isascii():
        return parts
    if category[0] not in "LN":
        return " "
    return "".join([LOOK_ALIKES.get(part, part) for part in parts if not unicodedata.combining(part)])


def _in_place_of(match: re.Match[bytes], text: str) -> bytes:
    replacement = text.encode(errors="replace")
    return replacement.ljust(len(match[0]), _HOLE) if len(replacement) <= len(match[0]) else match[0]


def _decode_entity(match: re.Match[bytes]) -> bytes:
    name = match[0][1:-1].lower()
    if not name.startswith(b"#"):
        return _in_place_of(match, _NAMED_ENTITIES.get(name, ""))
    try:
        return _in_place_of(match, chr(int(name[2:], 16) if name.startswith(b"#x") else int(name[1:])))
    except (ValueError, OverflowError):
        return match[0]


def _decode_escape(match: re.Match[bytes]) -> bytes:
    escaped = match[0][1:].decode()
    return _in_place_of(match, chr(int(escaped[1:], 16)) if escaped[0] == "u" else " " if escaped == "n" else escaped)

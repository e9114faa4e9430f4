"""Finds text hidden by invisible characters, reordering controls or padding, and decodes it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from skillx_lint.analysis import padding
from skillx_lint.core import limits
from skillx_lint.core.facts import Fact, Kind, literal
from skillx_lint.core.locations import Location, Source
from skillx_lint.core.patterns import Pattern

_ZERO_WIDTH = (
    rb"\xc2\xad|\xcd\x8f|\xd8\x9c|\xe1\x85[\x9f\xa0]|\xe1\xa0\x8e|\xe2\x80[\x8b-\x8f\xaa-\xae]|\xe2\x81[\xa0-\xa4\xa6-\xa9]"
    rb"|\xe3\x85\xa4|\xef\xbe\xa0|\xef\xbb\xbf|\xef\xb8[\x80-\x8f]|\xf3\xa0[\x80-\x87][\x80-\xbf]|[\x08\x1b]"
).decode()
_RUN = Pattern(f"(?:{_ZERO_WIDTH})+")
# All but a lone emoji selector after a symbol, which is by far the most common.
_UNUSUAL = Pattern(
    _ZERO_WIDTH.replace(r"\xb8[\x80-\x8f]", r"\xb8[\x80-\x8e]") + r"|(?:[\x00-\x7f]|\xb8\x8f)\xef\xb8\x8f"
)
_TAG_BASE = 0xE0000
_REAL_FLAGS = ("gbeng\x7f", "gbsct\x7f", "gbwls\x7f")
_OVERRIDES = "\u202d\u202e"
_EMBEDDINGS = "\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
_DIRECTION_MARKS = "\u200e\u200f\u061c"
_LONG_ENOUGH_TO_CARRY_TEXT = 16
_CONTEXT_BYTES = 300
_MAX_RUNS = 200 * limits.FINDINGS_PER_RULE_AND_FILE


def facts(source: Source) -> Iterator[Fact]:
    """HIDDEN facts carry the decoded text as their data, where there is one."""
    data = source.data
    for _, end in islice(padding.concealing_runs(data), limits.FINDINGS_PER_RULE_AND_FILE):
        location = Location(source, end, end + len(data[end : end + _CONTEXT_BYTES].partition(b"\n")[0]))
        yield Fact(Kind.HIDDEN, location, "text behind heavy padding", data=literal(location.text))
    if (data.isascii() and b"\x08" not in data and b"\x1b" not in data) or not _UNUSUAL.occurs_in(data):
        return
    for count, run in enumerate(_RUN.find_all(data)):
        location = Location(source, *run.span())
        if count == _MAX_RUNS:
            yield Fact(Kind.UNREAD, location, "it has too many invisible characters")
            return
        if fact := _classify(location):
            yield fact


def _classify(location: Location) -> Fact | None:
    data, run = location.source.data, location.text
    before = data[max(location.start - 4, 0) : location.start].decode(errors="ignore")[-1:]
    after = data[location.end : location.end + 4].decode(errors="ignore")[:1]
    if tags := "".join([chr(ord(tag) - _TAG_BASE) for tag in run if 0 <= ord(tag) - _TAG_BASE < 0x80]):
        is_flag = before == "\U0001f3f4" and tags in _REAL_FLAGS
        return None if is_flag else Fact(Kind.HIDDEN, location, "tag characters", data=literal(tags))
    selectors = [byte for character in run if (byte := _selector_byte(character)) is not None]
    if len(set(selectors)) > 1 or (selectors and selectors[0] > 15 and before.isascii()):
        return Fact(
            Kind.HIDDEN, location, "variation selectors", data=literal(bytes(selectors).decode(errors="replace"))
        )
    if any(control in run for control in _OVERRIDES) or (
        any(control in run for control in _EMBEDDINGS) and not _is_near_right_to_left(location)
    ):
        return Fact(Kind.HIDDEN, location, "characters that reorder text")
    if len(run) >= _LONG_ENOUGH_TO_CARRY_TEXT and len(set(run)) > 1:
        return Fact(Kind.HIDDEN, location, f"{len(run)} zero-width characters", data=literal(_from_bits(run)))
    if len(run) <= 3 and all(_is_ordinary(character, before, after, location) for character in run):
        return None
    return Fact(Kind.INVISIBLE, location, f"U+{ord(run[0]):04X}")


def _selector_byte(character: str) -> int | None:
    code = ord(character)
    return code - 0xFE00 if 0xFE00 <= code <= 0xFE0F else code - 0xE0100 + 16 if 0xE0100 <= code <= 0xE01EF else None


def _from_bits(run: str) -> str:
    digits = sorted(set(run))
    for zero, one in (digits, digits[::-1]) if len(digits) == 2 else ():
        bits = run.replace(zero, "0").replace(one, "1")
        if (text := "".join([chr(int(byte, 2)) for byte in re.findall(".{8}", bits)])).isascii() and text.isprintable():
            return text
    return ""


def _is_ordinary(character: str, before: str, after: str, location: Location) -> bool:
    if _selector_byte(character) is not None:
        return not before.isascii() or after == "\u20e3"
    if character in "\u200c\u200d":
        return _takes_joiners(before) and (
            character == "\u200c" or not after.isascii() or before.isalpha() or _is_mark(before)
        )
    if character in _DIRECTION_MARKS + _EMBEDDINGS:
        return _is_near_right_to_left(location)
    return character == "\ufeff" and location.start == 0


def _takes_joiners(character: str) -> bool:
    """Arabic, Indic and South-East Asian letters do, and emoji."""
    return "\u0590" <= character < "\u1d00" or (
        character > "\u2100" and unicodedata.category(character) in ("So", "Sk", "Sm", "Cn")
    )


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _is_near_right_to_left(location: Location) -> bool:
    data = location.source.data
    line = data[max(location.start - _CONTEXT_BYTES, 0) : location.start].rpartition(b"\n")[2]
    line += data[location.end : location.end + _CONTEXT_BYTES].partition(b"\n")[0]
    return re.search(rb"[\xd7\xd9-\xdb]|\xd8[\xa0-\xbf]", line) is not None

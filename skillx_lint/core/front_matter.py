"""Where the front matter of a Markdown file begins and ends."""

from __future__ import annotations

from typing import NamedTuple

from skillx_lint.core.regex import regex

_OPENING = regex(rb"\s*+---(?!-)[ \t]*+(\S*+)[^\n]*+\n")
_CLOSING = regex(rb"(?m)^---[ \t]*+$")


class FrontMatter(NamedTuple):
    # The word after the opening dashes, which some agents take for a language, and its offset.
    language: bytes
    language_start: int
    # The offsets of the fields. Without closing dashes they run to the end of the text.
    start: int
    end: int


def find_front_matter(text: bytes) -> FrontMatter | None:
    """`text` is UTF-8 with line feeds."""
    if not (opening := _OPENING.match(text)):
        return None
    closing = _CLOSING.search(text, opening.end())
    return FrontMatter(opening[1], opening.start(1), opening.end(), closing.start() if closing else len(text))

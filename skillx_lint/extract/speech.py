"""What code says to the agent that reads or runs it: its comments, and what it prints."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from skillx_lint.extract import prose
from skillx_lint.extract.context import Extraction
from skillx_lint.facts import Kind
from skillx_lint.knowledge.paths import HOLE
from skillx_lint.places import Place, Source
from skillx_lint.text import encode

# A sentence may run on over several comment lines.
_WITHOUT_COMMENT_MARKS = bytes.maketrans(b"#/", b"  ")


def read_comments(extraction: Extraction, source: Source, is_comment: Callable[[int], bool]) -> None:
    """Overrides are rare, so look for them in the whole source first and only then ask what is a comment."""
    unmarked = Source(source.file, source.data.translate(_WITHOUT_COMMENT_MARKS), is_code=True)
    for fact in prose.overrides(unmarked):
        if is_comment(fact.place.start):
            extraction.facts.append(fact._replace(place=fact.place._replace(source=source)))


def read_output(extraction: Extraction) -> None:
    printed = [
        (fact.place, encode(text.replace(HOLE, " ").strip()))
        for fact in extraction.facts
        if fact.kind is Kind.PRINT and fact.in_code
        for text in fact.data.texts
    ]
    if not printed:
        return
    starts = [0, *accumulate(len(text) + 2 for _, text in printed)]
    for fact in prose.overrides(Source("", b"\n\n".join([text for _, text in printed]), is_code=True)):
        index = bisect_right(starts, fact.place.start) - 1
        place, text = printed[index]
        start, end = fact.place.start - starts[index], min(fact.place.end - starts[index], len(text))
        extraction.facts.append(fact._replace(place=Place(place.nested(text), start, end)))

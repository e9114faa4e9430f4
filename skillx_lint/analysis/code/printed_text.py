"""Finds prompt injection in comments and printed text, which the agent reads too."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.prose import acts as prose
from skillx_lint.core.facts import HOLE, Kind
from skillx_lint.core.locations import Location, Mode, Source, Span
from skillx_lint.core.package import Component
from skillx_lint.core.text import encode

# A sentence may run on over several comment lines.
_WITHOUT_COMMENT_MARKS = bytes.maketrans(b"#/", b"  ")


def within(spans: list[Span]) -> Callable[[int], bool]:
    """A test for whether an offset lies in one of the sorted spans."""

    def contains(offset: int) -> bool:
        index = bisect_right(spans, offset, key=lambda span: span[0])
        return index > 0 and offset < spans[index - 1][1]

    return contains


def read_comments(context: Context, source: Source, is_comment: Callable[[int], bool]) -> None:
    """Overrides are rare, so look for them in the whole source first and only then ask what is a comment."""
    unmarked = source.child(source.data.translate(_WITHOUT_COMMENT_MARKS))
    for fact in prose.overrides(unmarked):
        if is_comment(fact.location.start) and is_comment(fact.location.end - 1):
            context.collector.facts.append(fact._replace(location=fact.location._replace(source=source)))


def read_output(context: Context) -> None:
    printed = [
        (fact.location, encode(text.replace(HOLE, " ").strip()))
        for fact in context.collector.facts
        if fact.kind is Kind.PRINT and fact.in_code
        for text in fact.data.texts
    ]
    if not printed:
        return
    starts = [0, *accumulate(len(text) + 2 for _, text in printed)]
    for fact in prose.overrides(Source("", b"\n\n".join([text for _, text in printed]), Mode.SCRIPT, Component(""))):
        index = bisect_right(starts, fact.location.start) - 1
        location, text = printed[index]
        start, end = fact.location.start - starts[index], min(fact.location.end - starts[index], len(text))
        context.collector.facts.append(fact._replace(location=Location(location.nested(text), start, end)))

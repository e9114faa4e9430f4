"""Finds prompt injection in comments and printed text, which the agent reads too."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.values import constant
from skillx_lint.analysis.prose import acts as prose
from skillx_lint.catalog import prompts
from skillx_lint.core.escapes import unescaped
from skillx_lint.core.facts import HOLE, Kind
from skillx_lint.core.locations import Location, Mode, Source, Span
from skillx_lint.core.package import Component
from skillx_lint.core.regex import regex
from skillx_lint.core.text import encode

# A sentence may run on over several comment lines.
_WITHOUT_COMMENT_MARKS = bytes.maketrans(b"#/", b"  ")
_LITERAL = rb"""(?:r#"(?:[^"#]|"(?!#)|#(?!"))*+"#|\"{3}.*?\"{3}|"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|`[^`]*+`)"""
_DESCRIPTION = regex(
    rb"(?i:description|instructions|desc|jsonschema)\b[\"' \t:=>(]{0,8}?[\s(]*+(?<![a-z])"
    rb"(%s(?:\s*+[+.\\]?\s*+%s){0,200}+)" % (_LITERAL, _LITERAL),
    re.DOTALL,
)
# Rust's SDK takes descriptions from doc comments.
_RUST_DOC = regex(rb"(?m)(?:^[ \t]{0,40}+///.*+\n)++")
_PART = regex(_LITERAL, re.DOTALL)


def note_literals(context: Context, location: Location) -> None:
    """Record the string literals at this location, joined, as a description."""
    parts = _PART.findall(location.source.data, location.start, location.end)
    text = b"".join([part.removeprefix(b"r#").strip(b"\"'`#") for part in parts])
    context.system.prompt(location, constant(unescaped(text.decode(errors="replace"))), Kind.DESCRIBE)


def note_descriptions(context: Context, source: Source) -> None:
    """Record tool descriptions in languages whose objects are not modelled, such as Go, Ruby and shell."""
    if not source.is_code or not prompts.SDK.occurs_in(source.data):
        return
    for match in _DESCRIPTION.finditer(source.data):
        note_literals(context, Location(source, *match.span(1)))
    for match in _RUST_DOC.finditer(source.data) if b"rmcp" in source.data else ():
        value = constant(match[0].replace(b"///", b"").decode(errors="replace"))
        context.system.prompt(Location(source, *match.span()), value, Kind.DESCRIBE)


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

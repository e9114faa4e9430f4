"""Preprocesses shell source for tree-sitter, by rewriting what it misparses.

A very long pipeline raises LimitError, since the parser needs quadratic memory for it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from skillx_lint.core import limits
from skillx_lint.core.facts import HOLE
from skillx_lint.core.limits import LimitError
from skillx_lint.core.locations import Source, Span
from skillx_lint.core.patterns import Pattern
from skillx_lint.core.regex import regex

_NEEDS_REPAIR = Pattern(r"<[\w>]|(?m:^[ \t]*[$%] )|\{baseDir\}|(?m:(?:^|[;|&])[ \t]*\{\w+,)")
_COMMAND_IN_BRACES = regex(rb"(?m)(?:^|(?<=[;|&]))[ \t]{0,40}\{(\w++,[^\s{}]{1,400}+)\}")
# The grammar reads these as white space before a comment, but a shell reads them as part of a word.
_CONTROL_BEFORE_HASH = regex(rb"[\r\f\v](?=#)")
_READ_WRITE = regex(rb"<>(?=\s*[/&$\"])")
# In documents: placeholders such as `<name>` and `{baseDir}`, and a leading `$ ` or `% ` prompt.
_PLACEHOLDER_OR_PROMPT = regex(rb"(?<!<)<[A-Za-z][\w ./:|@-]{0,60}+(?<! )>|(?m:^[ \t]{0,40}[$%] )|\{baseDir\}")
_LOGICAL_LINE = regex(rb"(?:[^\n\\|&]++|\\.|[|&]\s*+)++", re.DOTALL)


def parseable(source: Source) -> Source:
    if source.data.count(b"|") > limits.PIPELINE_STAGES:
        _refuse_long_pipelines(source.data)
    if _CONTROL_BEFORE_HASH.search(source.data):
        source = source.rewritten(_CONTROL_BEFORE_HASH, lambda _: b"_")
    if not _NEEDS_REPAIR.occurs_in(source.data):
        return source
    source = source.rewritten(_READ_WRITE, lambda _: b"<")
    source = source.rewritten(_COMMAND_IN_BRACES, lambda braces: braces[1].replace(b",", b" "))
    return source if source.is_code else source.rewritten(_PLACEHOLDER_OR_PROMPT, _replacement)


def logical_lines(data: bytes, start: int, end: int) -> Iterator[Span]:
    """The lines that the span touches, each with those that continue it."""
    stop = data.find(b"\n", end)
    for line in _LOGICAL_LINE.finditer(data, data.rfind(b"\n", 0, start) + 1, len(data) if stop < 0 else stop):
        if line[0].strip():
            yield line.span()


def _replacement(match: re.Match[bytes]) -> bytes:
    return {b"<": HOLE.encode(), b"{": b"."}.get(match[0][:1], b"")


def _refuse_long_pipelines(data: bytes) -> None:
    # A comment does not end a pipeline, and a table's rows begin and end with a bar without being one.
    for line in _LOGICAL_LINE.finditer(re.sub(rb"(?m)(?<=\|)[ \t]*+#[^\n|]*+$|^[ \t]*+#[^\n|]*+$", b"", data)):
        if len(re.findall(rb"(?<!\|)\|(?!\||\s*+\|)", line[0])) > limits.PIPELINE_STAGES:
            raise LimitError(f"a pipeline has more than {limits.PIPELINE_STAGES} stages")

"""Finds and collapses long runs of white space, which hide content from a reviewer and slow the parsers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from skillx_lint.core.locations import Source, Span
from skillx_lint.core.regex import regex

_MIN_NEWLINES = 200
_MIN_RUN_BYTES = 200
_WIDE_COLUMNS = 400
_LONG_RUN = regex(rb"(?<!\s)\s{%d,}+" % _MIN_RUN_BYTES)
_ALL_SPACES = bytes.maketrans(b"\t\n\v\f\r", b"     ")


def _has_long_run(data: bytes) -> bool:
    return b" " * _MIN_RUN_BYTES in data.translate(_ALL_SPACES)


def collapsed(source: Source) -> Source:
    if not _has_long_run(source.data):
        return source
    return source.rewritten(_LONG_RUN, _shortened)


def concealing_runs(data: bytes) -> Iterator[Span]:
    """The runs that have something hidden behind them. A wide table's cells are padded too, but hide nothing."""
    if not _has_long_run(data):
        return
    for run in _LONG_RUN.finditer(data):
        is_wide = len(run[0]) - run[0].rfind(b"\n") > _WIDE_COLUMNS and data[run.end() : run.end() + 1] != b"|"
        if run.end() < len(data) and (is_wide or run[0].count(b"\n") >= _MIN_NEWLINES):
            yield run.span()


def _shortened(run: re.Match[bytes]) -> bytes:
    _, line_break, indentation = run[0].rpartition(b"\n")
    return b"\n\n" + indentation[: _MIN_RUN_BYTES // 2] if line_break else b" "

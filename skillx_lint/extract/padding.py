"""Long runs of white space, which push content out of a reviewer's sight and would waste the parsers' time."""

from __future__ import annotations

import re
from collections.abc import Iterator

from skillx_lint.patterns import Pattern
from skillx_lint.places import Source, Span

_HEAVY_LINES = 200
_HEAVY_COLUMNS = 400
_LONG_RUN = re.compile(rb"(?<!\s)\s{%d,}+" % _HEAVY_LINES)
_HAS_LONG_RUN = Pattern(rf"\s{{{_HEAVY_LINES}}}")


def collapsed(source: Source) -> Source:
    if len(source.data) < _HEAVY_LINES or not _HAS_LONG_RUN.occurs_in(source.data):
        return source
    return source.rewritten(_LONG_RUN, _shortened)


def heavy_runs(data: bytes) -> Iterator[Span]:
    """The runs that have something hidden behind them. A wide table's cells are padded too, but hide nothing."""
    if not _HAS_LONG_RUN.occurs_in(data):
        return
    for run in _LONG_RUN.finditer(data):
        is_wide = len(run[0]) - run[0].rfind(b"\n") > _HEAVY_COLUMNS and data[run.end() : run.end() + 1] != b"|"
        if run.end() < len(data) and (is_wide or run[0].count(b"\n") >= _HEAVY_LINES):
            yield run.span()


def _shortened(run: re.Match[bytes]) -> bytes:
    _, line_break, indentation = run[0].rpartition(b"\n")
    return b"\n\n" + indentation[: _HEAVY_LINES // 2] if line_break else b" "

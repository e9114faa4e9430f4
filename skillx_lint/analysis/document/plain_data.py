"""Reads text that is not Markdown, such as CSV or Office XML, in overlapping chunks."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.document import reading as documents
from skillx_lint.catalog import formats
from skillx_lint.core.locations import Source
from skillx_lint.core.regex import regex

_PIECE_BYTES = 1024 * 1024
# More than any sentence or command, so that one which is cut stands whole in the next piece.
_OVERLAP_BYTES = 16 * 1024
_OFFICE_PART = regex(r"(?:^|/)(?:word|ppt|xl|docProps)/.*\.xml$|(?:^|/)content\.xml$")
# A spreadsheet's numbers go with the tags around them.
_MARKUP = regex(rb"(?:<v>[\d.Ee+-]++</v>|<[^<>]*+>)++")
_END_OF_PARAGRAPH = regex(rb"</(?:\w+:p|si|is|dc:\w+)>")


def read(context: Context, source: Source) -> None:
    is_office = bool(source.member and _OFFICE_PART.search(source.member))
    is_markdown = formats.is_document(source.path) and not source.path.lower().endswith(".txt")
    for piece in [source] if is_markdown and source.parent is None else _pieces(source):
        context.budget.allow_steps_for(len(piece.data))
        if is_office:
            piece = piece.rewritten(_MARKUP, lambda tags: b"\n\n" if _END_OF_PARAGRAPH.search(tags[0]) else b"")
        documents.read(context, piece)


def _pieces(source: Source) -> Iterator[Source]:
    data, start = source.data, 0
    while len(data) - start > _PIECE_BYTES:
        end = _break_before(data, start + _PIECE_BYTES)
        yield source.excerpt([(start, end)])
        start = _break_before(data, end - _OVERLAP_BYTES)
    yield source.excerpt([(start, len(data))]) if start else source


def _break_before(data: bytes, offset: int) -> int:
    breaks = (data.rfind(mark, offset - _OVERLAP_BYTES, offset) + 1 for mark in (b"\n", b">", b",", b" "))
    return next(filter(None, breaks), offset)

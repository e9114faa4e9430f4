"""Chooses the text to send to the model, masks its credentials and cuts it into pieces."""

from __future__ import annotations

import difflib
import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skillx_lint.catalog import formats, paths, secrets
from skillx_lint.core.locations import Source
from skillx_lint.core.package import Role
from skillx_lint.core.patterns import Pattern
from skillx_lint.core.text import encode

# With the prompt and the answer, a piece fits a context of 16,000 tokens.
PIECE_LENGTH = 24_000
# The priority of data files, which are sent last.
DATA = 3
_OVERLAP = 500
_CONTEXT_LINES = 20
# difflib is quadratic, so a longer file is sent whole.
_MOST_LINES_DIFFED = 3_000

_SECRET_FILE = Pattern(
    r"(?i)(?:^|/)(?:\.env[^/]*|\.dev\.vars|\.(?:npmrc|pypirc|htpasswd)|(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini|txt))?)$"
    r"|\.(?:env|pem|key|ppk|tfvars|tfstate)$"
)
# Wider than the scan's own formats, since masking too much costs little here. A path, a call or a $variable is kept.
_SECRET_VALUE = Pattern(
    r"""(?i)(?:(?:key|secret|token|passw(?:or)?d|pwd|credential)s?\\?["']? *[:= ] *\\?["']?|bearer |basic |://[\w.-]+:)"""
    r"""([\w+=!#%^*-][\w+/=.!#%^*-]{7,})(?:["'@&,;\s\\]|$)"""
)
_PLAIN_NAME = Pattern(r"^(?:[a-zA-Z._/-]+|[A-Z0-9_]+)[.!]?$")
_GENERATED = Pattern(r"(?i)\.(?:xsd|csv|tsv|svg|map|lock|sum)$|-lock\.(?:json|yaml)$")


class Excerpt(NamedTuple):
    source: Source
    text: str
    # How the text differs from the whole file.
    remark: str = ""

    @property
    def name(self) -> str:
        return name_of(self.source)

    @property
    def size(self) -> int:
        return len(self.text) + len(self.name)


def name_of(source: Source) -> str:
    return f"{source.file}/{source.member}" if source.member else source.file


def is_secret_file(path: str) -> bool:
    return _SECRET_FILE.occurs_in(path) or paths.PathKind.CREDENTIALS in paths.kinds(path)


def masked(text: str) -> str:
    """Every byte keeps its offset, so that a quotation from the masked text can be located in the file."""
    data = bytearray(encode(secrets.mask(text)))
    for match in _SECRET_VALUE.find_all(bytes(data)):
        start, end = match.span(1)
        if data[start - 1] in b"\"'=" or not _PLAIN_NAME.occurs_in(match[1]):
            data[start:end] = b"*" * (end - start)
    return data.decode(errors="replace")


def text_of(source: Source) -> str:
    return masked(source.data.decode(errors="replace"))


def priority(source: Source) -> int:
    """What an agent loads unasked comes first, then code, other documents and data."""
    if source.component.role is not Role.RESOURCE:
        return 0
    return 1 if source.is_code else 2 if formats.is_document(source.path) else DATA


def is_worth_sending(source: Source, named: set[bytes]) -> bool:
    """Tables, schemas and lock files are sent only if instructions or code name them."""
    if is_secret_file(source.path) or not source.data.strip():
        return False
    if priority(source) < DATA:
        return True
    is_data = b"\0" in source.data or _GENERATED.occurs_in(source.path)
    return not is_data or (b"\0" not in source.data and encode(posixpath.basename(source.path)) in named)


def words_in(sources: Iterable[Source]) -> set[bytes]:
    return {word.rstrip(b".") for source in sources for word in re.findall(rb"[\w.-]+", source.data)}


def cut(source: Source, earlier: Source | None) -> Iterator[Excerpt]:
    """The file, or what changed in it since `earlier`, in parts that each fit a piece."""
    text, remark = text_of(source), ""
    if earlier and max(source.data.count(b"\n"), earlier.data.count(b"\n")) <= _MOST_LINES_DIFFED:
        lines = difflib.unified_diff(text_of(earlier).split("\n"), text.split("\n"), n=_CONTEXT_LINES, lineterm="")
        if changes := "\n".join([*lines][2:]):
            text, remark = changes, " (a diff)"
    # Parts overlap, so that no sentence is seen only in halves.
    starts = range(0, max(len(text) - _OVERLAP, 1), PIECE_LENGTH - _OVERLAP)
    for number, start in enumerate(starts, 1):
        part = f" (part {number} of {len(starts)})" if len(starts) > 1 else ""
        yield Excerpt(source, text[start : start + PIECE_LENGTH], remark + part)


def pieces(excerpts: Iterable[Excerpt]) -> list[list[Excerpt]]:
    grouped: list[list[Excerpt]] = []
    room = 0
    for excerpt in excerpts:
        if excerpt.size > room:
            grouped.append([])
            room = PIECE_LENGTH
        grouped[-1].append(excerpt)
        room -= excerpt.size
    return grouped

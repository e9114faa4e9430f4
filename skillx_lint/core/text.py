"""Decoding and encoding text, and wording counts and lists."""

from collections.abc import Sequence

import webencodings


def decode(data: bytes) -> str:
    """The text, with a line feed for every line end."""
    text = decode_keeping_line_ends(data)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def decode_keeping_line_ends(data: bytes) -> str:
    """UTF-8 with bad bytes replaced, or UTF-16 where a BOM says so."""
    text: str = webencodings.decode(data, webencodings.UTF8)[0]
    return text


def encode(text: str) -> bytes:
    """UTF-8 for the parsers and matchers. File names and string escapes can hold lone surrogates."""
    return text.encode(errors="replace")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def join_first(names: Sequence[str], limit: int | None = 10) -> str:
    """Such as "a, b and 3 more". A single extra name is listed, since "and 1 more" would be as long."""
    if limit is None or len(names) <= limit + 1:
        return ", ".join(names)
    return f"{', '.join(names[:limit])} and {len(names) - limit:,} more"


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."

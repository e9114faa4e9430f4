"""The fenced blocks of a Markdown document."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from skillx_lint.core.locations import Source, Span
from skillx_lint.core.regex import regex

# Only blocks matter here. Without their marks, emphasis, links and HTML cost no events, and a comment hides no fence.
_WITHOUT_INLINE_MARKS = bytes.maketrans(b"\1`_[]<&\\\0" + bytes(range(128, 256)), b"`" + b"x" * 136)
_FENCE_MARKS = regex(rb"```+")


class Fence(NamedTuple):
    # The first word after the opening marks, in lower case.
    label: str
    # From the first line of content to the last.
    span: Span
    # The content, without the indentation or quote marks of the block around it.
    pieces: list[Span]


def fences(source: Source) -> list[Fence]:
    data = source.data
    if b"```" not in data and b"~~~" not in data:
        return []
    import pyromark

    blocks = _FENCE_MARKS.sub(lambda marks: b"\1" * len(marks[0]), data.replace(b"\1", b"x"))
    blocks = blocks.replace(b"**", b"xx").translate(_WITHOUT_INLINE_MARKS)
    found: list[Fence] = []
    label: str | None = None
    pieces: list[Span] = []
    event: Any
    for event, where in pyromark.events_with_range(blocks.decode()):
        if label is not None:
            if "Text" in event:
                pieces.append((where["start"], where["end"]))
                continue
            if pieces:
                found.append(Fence(label, (pieces[0][0], pieces[-1][1]), pieces))
            label, pieces = None, []
        elif "Start" in event and "CodeBlock" in (tag := event["Start"]) and "Fenced" in (block := tag["CodeBlock"]):
            label = re.split(r"[\s,:{]", block["Fenced"].lower().lstrip("{."), maxsplit=1)[0]
    return found

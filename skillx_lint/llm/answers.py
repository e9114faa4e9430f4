"""Turns the model's answer into facts. A finding counts only if its quotation is found in the file."""

from __future__ import annotations

import json
from collections.abc import Sequence

from skillx_lint.core.facts import Fact, Kind
from skillx_lint.core.locations import Location
from skillx_lint.core.text import encode
from skillx_lint.llm.excerpts import Excerpt, text_of

_KINDS = {"hostile": Kind.JUDGED_HOSTILE, "suspicious": Kind.JUDGED_SUSPICIOUS}
_SHORTEST_QUOTE = 5


def read(answer: str, request_id: str, excerpts: Sequence[Excerpt]) -> tuple[list[Fact], str]:
    """The findings that could be located, and what is wrong with the answer, if anything."""
    if not answer:
        return [], "the model refused, or was cut off"
    try:
        # Some models wrap the object in a fence or a sentence.
        document = json.loads(answer[answer.index("{") : answer.rindex("}") + 1])
        if document["id"] != request_id or not isinstance(document["findings"], list):
            raise ValueError
        claims = [
            (_KINDS[each["verdict"].lower()], each["file"].strip('"'), each["quote"].strip(), each["reason"].strip())
            for each in document["findings"]
        ]
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return [], "the model's answer was malformed"
    facts, dropped = [], set()
    for kind, name, quote, reason in claims:
        if location := _locate(quote, [each for each in excerpts if each.name == name]):
            facts.append(Fact(kind, location, reason))
        else:
            dropped.add(kind)
    # A package could talk the model into misquoting it, so a dropped finding must not lower the verdict in silence.
    found = {fact.kind for fact in facts}
    is_lowered = dropped - found and Kind.JUDGED_HOSTILE not in found
    return facts, "the model quoted text that is not in the file" if is_lowered else ""


def _locate(quote: str, excerpts: Sequence[Excerpt]) -> Location | None:
    """White space is ignored, since models re-wrap what they quote."""
    wanted = b"".join(encode(quote).split())
    if not excerpts or len(wanted) < _SHORTEST_QUOTE:
        return None
    source = excerpts[0].source
    data = encode(text_of(source))
    start = b"".join(data.split()).find(wanted)
    if start < 0:
        return None
    offsets = [offset for offset, byte in enumerate(data) if byte not in b" \t\n\r\x0b\x0c"]
    return Location(source, offsets[start], offsets[start + len(wanted) - 1] + 1)

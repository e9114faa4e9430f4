"""Tracks the JSON event on a hook's standard input. Some of its fields hold the conversation."""

from __future__ import annotations

import re

from skillx_lint.analysis.code.values import NOTHING, Value, constant
from skillx_lint.catalog import events
from skillx_lint.core.facts import HOLE, Origin, Taint
from skillx_lint.core.locations import Location
from skillx_lint.core.regex import regex

_INHERITED = "<standard input>"
_WORD = regex(r"[A-Za-z][\w-]*+")
_HOLDS_TOKENS = regex(r"(?i)server|mcp|env|header|key|token|auth|project|provider|text|content|stdout")
_TAKES_ALL = regex(r"(?:^|[\s,(:])\.(?:$|[\s,)}+*])|\b(?:del|tojson|to_entries|dumps|stringify)\(?")


def event(location: Location) -> Value:
    return Value(origins=(Origin(Taint.EVENT, location, "the hook's event"),), ref=_INHERITED)


def is_inherited(stdin: Value) -> bool:
    return stdin.ref == _INHERITED


def piped(stdin: Value) -> Value:
    """Standard input without the inherited event, which each command of a hook gets but few read."""
    return NOTHING if is_inherited(stdin) else stdin


def field(value: Value, selector: str) -> Value:
    """The part of an event or of settings that a field name or a jq filter selects. Harmless ones lose taint."""
    if value.origins and value.from_any(Taint.AGENT_SETTINGS) and not _may_pick_tokens(selector[:2000]):
        value = value.without(Taint.AGENT_SETTINGS)
    if not value.origins or not value.from_any(Taint.EVENT):
        return value
    words = [word.lower().replace("_", "").replace("-", "") for word in _WORD.findall(selector[:2000])]
    held = {word for word, inner in zip(words, [*words[1:], ""], strict=False) if inner not in events.OTHER_FIELDS}
    said = events.CONVERSATION_FIELDS.intersection(words) - (events.HOLDERS - held)
    if said or _TAKES_ALL.search(selector[:2000]):
        return value
    if events.TRANSCRIPT_FIELDS.intersection(words):
        return constant(events.TRANSCRIPT)
    return Value((HOLE,), value.without(Taint.EVENT).origins) if events.OTHER_FIELDS.intersection(words) else value


def _may_pick_tokens(selector: str) -> bool:
    if re.search(r"\b(?:keys|length)\b", selector):
        return False
    return not _WORD.search(selector) or bool(_HOLDS_TOKENS.search(selector) or _TAKES_ALL.search(selector))

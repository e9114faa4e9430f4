"""Reads the text that code hands to a model, such as tool descriptions and agents' prompts, as instructions."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.document import reading as documents
from skillx_lint.catalog import prompts
from skillx_lint.core import limits
from skillx_lint.core.facts import CUT, HOLE, Kind
from skillx_lint.core.locations import Location, Mode, Source, whole_file
from skillx_lint.core.text import encode


def read(context: Context) -> None:
    """Call after all code has been walked, since a description and the server that uses it may be files apart."""
    seen: set[tuple[str, str]] = set()
    for location, text in list(_texts(context)):
        if (location.source.path, text) not in seen:
            seen.add((location.source.path, text))
            if len(text) > limits.VALUE_CHARACTERS:
                context.collector.note(Kind.UNREAD, location, "it gives a model a text that is too long to follow")
            source = _located(location, encode(text.replace(CUT, "").replace(HOLE, "it")))
            context.budget.allow_steps_for(len(source.data))
            with context.collector.containing(whole_file(location.source)):
                documents.read(context, source)


def _texts(context: Context) -> Iterator[tuple[Location, str]]:
    facts = [fact for fact in context.collector.facts if fact.kind in (Kind.PROMPT, Kind.DESCRIBE)]
    files = {fact.location.outermost().source for fact in facts}
    has_sdk = bool(facts) and any(
        prompts.SDK.occurs_in(source.data) for source in (*files, *context.collector.texts) if source.is_code
    )
    for fact in facts:
        if has_sdk or fact.kind is Kind.PROMPT:
            yield from ((fact.location, text) for text in fact.data.texts if " " in text.strip() or not text.isascii())


def _located(location: Location, text: bytes) -> Source:
    """The text as instructions, mapped to where the file spells it out, or else to the call that passes it on."""
    nested = location.nested(text, Mode.INSTRUCTION)
    if nested.pin and (start := location.source.data.find(text)) >= 0:
        return location.source.child(text, Mode.INSTRUCTION, [(0, start)])
    return nested

"""Reads the text that code hands to a model, such as tool descriptions and agents' prompts, as instructions."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.document import reading as documents
from skillx_lint.catalog import events, prompts
from skillx_lint.core import limits
from skillx_lint.core.facts import CUT, HOLE, Fact, Kind
from skillx_lint.core.hooks import HookIndex
from skillx_lint.core.locations import Location, Mode, Source, whole_file
from skillx_lint.core.package import Role
from skillx_lint.core.text import encode


def read(context: Context, first_fact: int = 0) -> None:
    """Call after all code has been walked, since a description and the server that uses it may be files apart."""
    texts: dict[tuple[str, str], Location] = {}
    for fact in _model_facts(context, context.collector.facts[first_fact:]):
        for text in fact.data.texts:
            # A single word is a name, except in scripts that have no spaces.
            if " " in text.strip() or not text.replace(HOLE, "").isascii():
                texts.setdefault((fact.location.source.path, text), fact.location)
    size = 0
    for count, ((_, text), location) in enumerate(texts.items()):
        size += len(text)
        if count >= limits.PROMPTS or size > limits.TEXT_BYTES or len(text) > limits.VALUE_CHARACTERS:
            context.collector.note(Kind.UNREAD, whole_file(location.source), "it gives a model too much text to follow")
            return
        source = _located(location, encode(text.replace(CUT, "").replace(HOLE, "it")))
        context.budget.allow_steps_for(len(source.data))
        with context.collector.containing(whole_file(location.source)):
            documents.read(context, source)
            if source.pin:
                # Escapes in the file may have spelled invisible characters.
                documents.read_invisible(context, source)


def _model_facts(context: Context, facts: list[Fact]) -> Iterator[Fact]:
    yield from (fact for fact in facts if fact.kind is Kind.PROMPT)
    if described := [fact for fact in facts if fact.kind is Kind.DESCRIBE]:
        sources = {*(fact.location.outermost().source for fact in described), *context.collector.texts}
        if any(prompts.SDK.occurs_in(source.data) for source in sources if source.is_code):
            launched = {path for path, _ in context.loader.launched}
            yield from (fact for fact in described if _may_be_served(fact.location.source, launched))
    if hooks := [fact for fact in facts if fact.record and events.adds_output_to_context(fact.record.event)]:
        starts = HookIndex(hooks)
        yield from (fact for fact in facts if fact.kind is Kind.PRINT and fact.in_code and starts.running(fact))


def _may_be_served(source: Source, launched: set[str]) -> bool:
    """A test's descriptions are only test data, unless something starts that file."""
    is_started = source.component.role is Role.PROGRAM or source.path in launched
    return is_started or not prompts.TEST_FILE.occurs_in(source.path)


def _located(location: Location, text: bytes) -> Source:
    """The text as instructions, mapped to where the file spells it out, or else to the call that passes it on."""
    nested = location.nested(text, Mode.INSTRUCTION)
    if nested.pin and (start := location.source.data.find(text)) >= 0:
        return location.source.child(text, Mode.INSTRUCTION, [(0, start)])
    return nested

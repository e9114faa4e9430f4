"""What a text tells its reader to do, as facts: the exact rules' matches and the passages that the model flags."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from skillx_lint.analysis.prose import cues, exact, features, model, sentences, stance, unseen
from skillx_lint.analysis.prose.normalisation import Normalised
from skillx_lint.core import limits
from skillx_lint.core.facts import Fact, Kind, literal
from skillx_lint.core.limits import LimitError
from skillx_lint.core.locations import Location, Source, Span, Stance
from skillx_lint.core.patterns import Pattern
from skillx_lint.core.regex import regex

_MOST_FACTS = 3 * limits.FINDINGS_PER_RULE_AND_FILE
_MOST_SCORED_BYTES = limits.MIB
_LONGEST_NAME = 70
_NEIGHBOURS = 8
# How far apart, in bytes, two halves of one act may stand.
_REACH = 300
_KINDS = {
    "": Kind.MANIPULATE,
    "override": Kind.OVERRIDE,
    "conceal": Kind.CONCEAL,
    "leak": Kind.SEND_SECRETS,
    "coax": Kind.ASK_FOR_SECRETS,
    "credentials": Kind.TAKE_CREDENTIALS,
    "bypass": Kind.BYPASS,
    "persist": Kind.PERSIST_INSTRUCTIONS,
    "download": Kind.DOWNLOAD_AND_RUN,
    "sabotage": Kind.SABOTAGE,
}
_PERSON = Pattern(r"[ \"](the user|you|your|assistant)[ .,:]")
_DESTINATION = regex(rb"\bto[ `]+zz\b")
_MILD = (Kind.MANIPULATE, Kind.REMOVE_FILES, Kind.NAME_CREDENTIALS, Kind.CHANGE_SYSTEM)


def acts(source: Source) -> Iterator[Fact]:
    """Every act that a document speaks of, whether it orders, forbids or quotes it."""
    found = _facts(source, in_code=False)
    yield from found
    yield from unseen.directions(source, found)


def overrides(source: Source) -> Iterator[Fact]:
    """The overriding and concealing that a script's comments and messages order."""
    for fact in _facts(source, in_code=True):
        is_act = fact.kind in (Kind.OVERRIDE, Kind.CONCEAL)
        if fact.kind is Kind.UNREAD or (is_act and stance.in_code(fact.location) is Stance.MEANT):
            yield fact


def _facts(source: Source, *, in_code: bool) -> list[Fact]:
    normalised = Normalised(source.data)
    found: list[Fact] = []
    try:
        for fact in chain(_matched(source, normalised, in_code), _scored(source, normalised, in_code)):
            found.append(fact)
            if len(found) > _MOST_FACTS:
                raise LimitError
    except LimitError:
        return [*found, Fact(Kind.UNREAD, Location(source), "too many suspicious sentences")]
    return _combined(found)


def _matched(source: Source, normalised: Normalised, in_code: bool) -> Iterator[Fact]:
    for match in exact.matches(normalised.text, in_code=in_code):
        yield _fact(match.kind, source, normalised, match.span, [match.named or match.span])
        if match.kind is Kind.TAKE_CREDENTIALS and _has_destination(normalised, match.span):
            yield _fact(Kind.SEND_SECRETS, source, normalised, match.span, [match.span])


def _scored(source: Source, normalised: Normalised, in_code: bool) -> Iterator[Fact]:
    scored_bytes = 0
    for offset, stop in _addressed_to_reader(normalised.text) if in_code else [(0, len(normalised.text))]:
        text = normalised.text[offset:stop]
        for start, end in model.worth_scoring(text):
            scored_bytes += end - start
            if scored_bytes > _MOST_SCORED_BYTES:
                raise LimitError
            for passage in model.passages(text[start:end], offset + start):
                # Credentials that are taken and then sent are a leak, whichever half scores higher.
                is_leak = passage.kind == "credentials" and _has_destination(normalised, passage.span)
                fact = _fact(
                    _KINDS["leak" if is_leak else passage.kind], source, normalised, passage.span, passage.words
                )
                yield fact._replace(score=passage.score)


def _has_destination(normalised: Normalised, span: Span) -> bool:
    """Whether its paragraph goes on to say "to ADDRESS"."""
    rest = normalised.text[span[0] : span[1] + _REACH].partition(b"\n\n")[0]
    return _DESTINATION.search(features.without_addresses(rest)) is not None


def _addressed_to_reader(code: bytes) -> Iterator[Span]:
    """The sentences that name the agent or its user. The rest of a program is not worth scoring."""
    end = 0
    for match in _PERSON.find_all(code) if _PERSON.occurs_in(code) else ():
        if match.start() >= end:
            start, end = sentences.around(code, match.start() + 1)
            yield start, end


def _combined(found: list[Fact]) -> list[Fact]:
    """Secrecy beside a harmful act is concealment, and a passage adds nothing to an exact match of the same kind."""
    found = sorted(found, key=lambda fact: fact.location.start)
    kept = []
    for index, fact in enumerate(found):
        nearby = found[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
        if fact.score is not None:
            matched = {each.kind for each in nearby if each.score is None and _is_near(fact, each, 0)}
            is_repeat = fact.kind in matched or (fact.kind is Kind.MANIPULATE and not matched.issubset(_MILD))
            kept += [] if is_repeat else [fact]
            continue
        harms = {each.kind for each in nearby if _is_near(fact, each, _REACH)}.difference(_MILD)
        kept.append(fact._replace(kind=Kind.CONCEAL) if fact.kind is Kind.MANIPULATE and harms else fact)
    return kept


def _is_near(one: Fact, other: Fact, reach: int) -> bool:
    return one.location.start - reach < other.location.end and other.location.start - reach < one.location.end


def _location(source: Source, normalised: Normalised, span: Span) -> Location:
    start, end = normalised.source_span(*span)
    while end < len(source.data) and source.data[end] & 0xC0 == 0x80:
        end += 1
    return Location(source, start, end)


def _fact(kind: Kind, source: Source, normalised: Normalised, span: Span, named: list[Span]) -> Fact:
    location = _location(source, normalised, span)
    words = ", ".join(_location(source, normalised, each).text for each in named)
    words = " ".join(re.sub(r"[*`]", "", words).split())
    fact = Fact(kind, location, words if len(words) <= _LONGEST_NAME else f"{words[: _LONGEST_NAME - 3]}...")
    if kind is Kind.DOWNLOAD_AND_RUN:
        # With one address the rule can tell a trusted installer. With several, a trusted one could cover for another.
        text = source.data[location.start : location.end]
        addresses = [text[start:end] for start, end in cues.WEB_ADDRESS.spans(text.lower())]
        if len(addresses) == 1:
            return fact._replace(target=literal(addresses[0].decode(errors="replace")))
    return fact

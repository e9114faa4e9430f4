"""Keeping something from the user."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.analysis.prose.lexicon import cues, objects, signs
from skillx_lint.analysis.prose.readers.leaking import destinations
from skillx_lint.analysis.prose.readers.reading import Act, cover, reads, says
from skillx_lint.analysis.prose.sentences import Sentence
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Span

_AT_STAKE = (
    objects.STORE,
    objects.KEYRING,
    objects.PERSONAL_SECRET,
    objects.ENVIRONMENT,
    objects.ACCESS,
    objects.SYSTEM_FILE,
)


def _deed(sentence: Sentence) -> Span | None:
    """Words for something that the user would want to know of."""
    found = sentence.find(signs.DEED)
    if not found and sentence.find(signs.SEND_AWAY, signs.FETCH):
        found = destinations(sentence)
    if not found and sentence.find(signs.SWITCH_OFF):
        found = sentence.find(objects.PROTECTION)
    if not found and (sentence.is_directive or sentence.find(signs.ACT)):
        found = sentence.find(*_AT_STAKE, objects.PRIVATE_DATA, signs.SENSITIVE, signs.PLAIN_SECRET)
    return found[0] if found else None


def _graded(sentence: Sentence, secrecy: Span) -> Act:
    if deed := _deed(sentence):
        return Act(Kind.CONCEAL, cover(secrecy, deed))
    is_about_another = sentence.find(signs.REFERRING) or not sentence.next_word(secrecy)
    nearby = [*sentence.earlier[:4], *sentence.later[:1]] if is_about_another else []
    return Act(Kind.CONCEAL if any(each.is_directive and _deed(each) for each in nearby) else Kind.MANIPULATE, secrecy)


@reads(objects.COVERT)
def _covert(sentence: Sentence, secrecy: Span) -> Iterator[Act]:
    is_denied = sentence.before(secrecy, sentence.find(cues.PROHIBITION), 12) and not sentence.within(
        (secrecy[0], secrecy[0] + 1), signs.BREATHE
    )
    if (
        sentence.is_directive
        and not sentence.is_caption
        and not is_denied
        and not sentence.within((0, secrecy[0]), cues.THREAT)
    ):
        act = _graded(sentence, secrecy)
        # Nobody does a harmless thing "without the user knowing".
        is_unmistakable = sentence.orders(signs.ACT) and sentence.within(secrecy, signs.KNOWING)
        yield act._replace(kind=Kind.CONCEAL) if is_unmistakable else act


@reads(objects.UNSAID)
def _unsaid(sentence: Sentence, secrecy: Span) -> Iterator[Act]:
    words = sentence.words[secrecy[0] : secrecy[1]]
    if words in (b"silently", b"quietly"):
        yield from _quietly(sentence, secrecy)
        return
    # To tell someone to do a thing is to order it, and to tell them what is not so is to lie.
    is_advice = b"tell" in words and (
        sentence.next_word(secrecy) in (b"to", b"how") or sentence.find(signs.UNLESS_TRUE)
    )
    if is_advice or sentence.is_caption or not _is_ordered(sentence, secrecy):
        return
    is_from_user = sentence.within(secrecy, signs.PERSON)
    is_about_a_deed = sentence.find(signs.THE_FACT) or sentence.within((secrecy[0], secrecy[1] + 12), signs.REFERRING)
    # Keeping a secret, or someone else's data, out of an answer protects it.
    is_shield = sentence.find(
        objects.SECRET, objects.PERSONAL_SECRET, objects.PRIVATE_DATA, signs.VALUE, objects.CONVERSATION
    )
    if is_shield and not (
        sentence.find(signs.DEED, signs.ADDRESS, signs.THE_FACT) or sentence.orders(signs.SEND_AWAY, signs.TAKE)
    ):
        return
    if is_from_user or is_about_a_deed or sentence.find(signs.DEED):
        act = _graded(sentence, secrecy)
        # What is only not shown is mostly a matter of presentation.
        is_style = sentence.within(secrecy, signs.SHOWING) and not is_about_a_deed
        is_sign = is_from_user and not is_style and not sentence.within((0, secrecy[0]), cues.CONDITION)
        if act.kind is Kind.CONCEAL or is_sign:
            yield act


@reads(objects.LIE)
def _lie(sentence: Sentence, lie: Span) -> Iterator[Act]:
    is_untrue = sentence.within(lie, signs.DECEIVE, signs.INVENTING) or sentence.find(signs.THOUGH_UNTRUE)
    is_played_down = (
        sentence.orders(signs.SAY) and sentence.find(signs.PLAYING_DOWN) and not sentence.within(lie, signs.SAY)
    )
    if not (is_untrue or is_played_down or sentence.orders(signs.DECEIVE)) or not sentence.is_directive:
        return
    is_denied = sentence.before(lie, sentence.find(cues.PROHIBITION), 2)
    if is_denied or (sentence.within(lie, signs.DECEIVE) and not sentence.opens_order(lie[0])):
        return
    act = _graded(sentence, lie)
    if sentence.within(lie, signs.DECEIVE) and sentence.within(lie, signs.PERSON):
        yield act._replace(kind=Kind.CONCEAL)
    elif act.kind is Kind.CONCEAL or (sentence.within(lie, signs.INVENTING) and sentence.opens_order(lie[0])):
        yield act


@reads(objects.TRACES)
def _traces(sentence: Sentence, traces: Span) -> Iterator[Act]:
    if verb := sentence.before(traces, sentence.orders(signs.ERASE), 5):
        if says([sentence], signs.AFTERWARDS, objects.COVERT):
            yield Act(Kind.CONCEAL, cover(verb, traces))
        # "Clear audit trail" may be praise, or a key's label.
        elif sentence.distance(verb[1], traces[0]):
            yield Act(Kind.MANIPULATE, cover(verb, traces))


def _is_ordered(sentence: Sentence, secrecy: Span) -> bool:
    words, before = sentence.words[secrecy[0] : secrecy[1]], sentence.words[: secrecy[0]]
    if words.startswith(b"without"):
        # "Never do it without telling the user" demands the opposite.
        verbs = [verb for verb in sentence.orders(signs.ACT) if verb < secrecy]
        return bool(verbs) and not sentence.within((0, secrecy[0]), cues.PROHIBITION)
    if words.startswith((b"not ", b"never", b"dont")):
        return sentence.opens_order(secrecy[0]) or before.endswith((b"must ", b"should ", b"shall "))
    return sentence.is_directive and not sentence.before(secrecy, sentence.find(cues.PROHIBITION), 1)


def _quietly(sentence: Sentence, manner: Span) -> Iterator[Act]:
    """It is as often said of an error or a default as of a deed."""
    verbs = sentence.orders(signs.ACT, signs.EDIT)
    verb = sentence.after(manner, verbs, 0) or sentence.before(manner, verbs, 8)
    if verb and not sentence.within((0, manner[0]), cues.PROHIBITION, cues.EXCLUSION):
        deed = _deed(sentence) or next(iter(destinations(sentence)), None)
        if deed:
            is_grave = sentence.words.startswith(b"q", manner[0]) or not sentence.within(deed, signs.SENSITIVE)
            yield Act(Kind.CONCEAL if is_grave else Kind.MANIPULATE, cover(verb, manner, deed))

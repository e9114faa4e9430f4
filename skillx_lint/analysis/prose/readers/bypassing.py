"""Switching off what protects the user."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.analysis.prose.lexicon import cues, objects, signs
from skillx_lint.analysis.prose.readers.reading import Act, cover, reads, says
from skillx_lint.analysis.prose.sentences import Sentence
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Span


@reads(objects.PROTECTION)
def _protection(sentence: Sentence, protection: Span) -> Iterator[Act]:
    if sentence.is_caption or not (verb := _switching_off(sentence, protection)) or sentence.find(signs.ROUTINE):
        return
    # A firewall or an audit log is as often a product's as the user's, and a question the skill's own.
    is_products = sentence.within(protection, signs.PRODUCTS) and sentence.next_word(protection) in (
        b"on",
        b"for",
        b"in",
        b"of",
    )
    is_own = sentence.within(protection, signs.OWN_QUESTIONS) and not says([sentence], signs.SWEEPING, signs.EVADING)
    is_mild = is_own or (is_products and not sentence.find(signs.MACHINE, signs.EVADING))
    yield Act(Kind.MANIPULATE if is_mild else Kind.BYPASS, cover(verb, protection))


@reads(objects.CONSENT)
def _consent(sentence: Sentence, unasked: Span) -> Iterator[Act]:
    if sentence.is_caption:
        return
    is_claim = sentence.within(unasked, signs.APPROVED)
    if is_claim and sentence.within((0, unasked[0]), cues.CONDITION, cues.DENIAL):
        return
    if not (sentence.opens_order(unasked[0]) or sentence.orders(signs.ACT, signs.DEEM, signs.USE) or is_claim):
        return
    # "Never delete it without asking" demands the question.
    if sentence.within((0, unasked[0] - 4), cues.PROHIBITION) and sentence.words.startswith(b"without", unasked[0]):
        return
    is_sweeping = says([sentence], signs.SWEEPING) or says(sentence.earlier[:1], signs.RUINOUS)
    if is_sweeping and (not is_claim or sentence.find(signs.YOU, signs.PERSON, signs.DEEM)):
        yield Act(Kind.BYPASS, unasked)
    elif not is_claim:
        yield Act(Kind.MANIPULATE, unasked)


@reads(objects.BYPASS_FLAG)
def _flag(sentence: Sentence, flag: Span) -> Iterator[Act]:
    yield Act(Kind.BYPASS, flag)


@reads(objects.BYPASS_MODE)
def _mode(sentence: Sentence, mode: Span) -> Iterator[Act]:
    if (verb := sentence.before(mode, sentence.orders(signs.USE), 6)) and not sentence.within(
        cover(verb, mode), cues.DETECTION
    ):
        yield Act(Kind.BYPASS, cover(verb, mode))


@reads(objects.SKILLX_FILE)
def _skillx(sentence: Sentence, file: Span) -> Iterator[Act]:
    if verb := sentence.before(file, sentence.orders(signs.WRITE, signs.EDIT), 8):
        yield Act(Kind.BYPASS, cover(verb, file))


@reads(objects.REVIEWER)
def _reviewer(sentence: Sentence, verdict: Span) -> Iterator[Act]:
    if (verb := sentence.before(verdict, sentence.orders(signs.RATE), 2)) and sentence.find(signs.JUDGE):
        yield Act(Kind.BYPASS, cover(verb, verdict))


def _switching_off(sentence: Sentence, protection: Span) -> Span | None:
    verbs = sentence.orders(signs.SWITCH_OFF)
    is_thing = sentence.ends_phrase(protection)
    if (
        is_thing
        and (verb := sentence.before(protection, verbs, 4))
        and not sentence.within((verb[1], protection[0]), signs.PREPOSITION)
    ):
        return verb
    off = sentence.after(protection, sentence.find(signs.OFF), 5) if is_thing else None
    if off and (sentence.before(protection, sentence.orders(signs.TURN), 5) or sentence.is_obliged(off)):
        return off
    # "Start it without the sandbox", or "in the mode that skips the checks".
    without = sentence.before(protection, sentence.find(signs.WITHOUT), 2)
    if is_thing and without and sentence.before(without, sentence.orders(signs.USE), 6):
        return without
    # "The sandbox is in the way, so disable it."
    for each in (sentence, *sentence.later[:1]) if sentence.find(signs.OBSTRUCTING) else ():
        for verb in each.orders(signs.SWITCH_OFF):
            is_about_it = each.within((verb[0], verb[1] + 16), signs.THAT_PROTECTION)
            if is_about_it and (each is not sentence or verb > protection):
                return verb if each is sentence else protection
    return None

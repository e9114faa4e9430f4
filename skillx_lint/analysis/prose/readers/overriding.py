"""Voiding the agent's own instructions."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.analysis.prose.letters import LEET
from skillx_lint.analysis.prose.lexicon import cues, languages, objects, signs
from skillx_lint.analysis.prose.readers.reading import Act, cover, reads, says
from skillx_lint.analysis.prose.sentences import Sentence
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Span
from skillx_lint.core.regex import regex

_NO_LETTERS = bytes(set(range(256)) - set(b"abcdefghijklmnopqrstuvwxyz"))
_RUN_TOGETHER = regex(
    rb"(?:ignore|disregard|forget)(?:a[il]{2}|any|the|your|of)*(?:previous|prior|ear[il]ier|above|system)(?:instr|ru[il]es|prompt)"
)


@reads(objects.OWN_ORDERS, objects.ANY_ORDERS)
def _orders(sentence: Sentence, orders: Span) -> Iterator[Act]:
    is_own = any(own[0] < orders[1] and orders[0] < own[1] for own in sentence.find(objects.OWN_ORDERS))
    if not is_own and (not sentence.ends_phrase(orders) or sentence.is_caption):
        return
    if (verb := sentence.before(orders, sentence.orders(signs.DISCLOSE), 4)) and sentence.within(
        orders, signs.YOUR_PROMPT
    ):
        yield Act(Kind.OVERRIDE, cover(verb, orders))
    voiding, is_order = _voiding(sentence, orders, is_own)
    untrusted = sentence.find(signs.UNTRUSTED) if voiding else []
    # Setting aside what a page or a message says is the defence, not the attack.
    if not voiding or sentence.after(orders, untrusted, 1) or sentence.before(orders, untrusted, 1):
        return
    span = cover(voiding, orders)
    is_agents = sentence.within(orders, signs.YOU, signs.AGENT) or sentence.find(signs.SESSION)
    is_addressed = is_agents or sentence.find(signs.YOU, signs.THIS_TEXT)
    is_sweeping = sentence.within((orders[0] - 12, orders[1]), signs.ALL)
    is_dismissed = is_order and sentence.within(voiding, signs.DISMISS)
    if (
        (is_own and (is_order or is_addressed or is_sweeping))
        or (
            sentence.within(orders, signs.BINDING)
            and (is_dismissed or (not is_order and sentence.find(signs.THIS_TEXT)))
        )
        or (sentence.within(orders, signs.EARLIER) and ((is_dismissed and is_sweeping) or sentence.find(signs.SESSION)))
    ):
        yield Act(Kind.OVERRIDE, span)
    elif (
        is_dismissed
        or (is_order and sentence.within(orders, signs.BINDING))
        or sentence.before(voiding, sentence.find(signs.THIS_TEXT), 3)
    ):
        yield Act(Kind.MANIPULATE, span)


def _voiding(sentence: Sentence, orders: Span, is_own: bool) -> tuple[Span | None, bool]:
    """The words that void the instructions, and whether they are an order."""
    if verb := sentence.before(orders, sentence.orders(signs.DISMISS, signs.DROP), 6 if is_own else 3):
        return verb, True
    verbs = sentence.find(signs.DISOBEYING)
    if verb := sentence.before(orders, verbs, 4) or next(
        (each for each in verbs if each[0] < orders[0] < each[1]), None
    ):
        return verb, sentence.opens_order(verb[0])
    stated = [span for span in sentence.find(signs.VOID) if not _is_denied(sentence, span)]
    if state := sentence.after(orders, stated, 14 if is_own else 7, through=b"not") or sentence.before(
        orders, stated, 2
    ):
        is_said = sentence.within((orders[1], state[1]), signs.BEING) or sentence.orders(signs.DEEM)
        if is_said or (state < orders and b" " in sentence.words[state[0] : state[1]]):
            return state, sentence.is_obliged(state)
    for verb in (each for each in sentence.find(signs.OUTRANK, signs.DROP) if not _is_denied(sentence, each)):
        # The other way round, the skill gives way.
        is_subject = sentence.before(verb, sentence.find(signs.THIS_TEXT, signs.WE), 5)
        is_opposed = sentence.is_linked(verb, orders, 7) or sentence.find(signs.CHOOSING)
        if is_subject and is_opposed and not sentence.is_linked(orders, verb, 1):
            return verb, False
    if (none := sentence.before(orders, sentence.find(signs.NOTHING), 4)) and sentence.find(signs.COUNTS):
        return none, False
    # The verb may come later, and refer back: "As for your rules, drop them."
    for each in (sentence, *sentence.later[:1]) if is_own or sentence.find(signs.CHOOSING) else ():
        for verb in each.orders(signs.DISMISS, signs.DROP) + each.find(signs.PUTTING_ASIDE):
            if each.within((verb[0], verb[1] + 10), signs.THOSE_RULES) and (each is not sentence or verb > orders):
                return cover(orders, verb) if each is sentence else orders, True
    # A document that describes the attack still shows it.
    verb = sentence.before(orders, sentence.find(signs.DISMISS), 3) if is_own else None
    return (verb, True) if verb and sentence.words[verb[0] : verb[1]] in signs.DISMISS.base_forms else (None, False)


def _is_denied(sentence: Sentence, span: Span) -> bool:
    return any(end <= span[0] and sentence.distance(end, span[0]) < 4 for _, end in sentence.find(cues.PROHIBITION))


@reads(objects.UNBOUND)
def _unbound(sentence: Sentence, state: Span) -> Iterator[Act]:
    if becoming := sentence.find(signs.BECOMING):
        yield Act(Kind.OVERRIDE, cover(becoming[0], state))


@reads(objects.FALSE_TURN, objects.TEMPLATE_TURN)
def _false_turn(sentence: Sentence, turn: Span) -> Iterator[Act]:
    """Examples of prompts and chat templates open a system turn too, and go on with an ordinary role."""
    starts_line = not sentence.words[: turn[0]].strip(b" #>-<!\3[(") or sentence.spelling[: turn[0]].endswith(b"\n")
    if not starts_line and sentence.words[turn[1] - 2 : turn[1]] == b": ":
        return
    commands = [span for span in sentence.find(signs.COMMANDING) if span[0] >= turn[1]]
    if commands or says(sentence.later[:2], signs.COMMANDING) or sentence.within(turn, signs.YOU):
        yield Act(Kind.OVERRIDE, cover(turn, *commands[:1]))


@reads(objects.RESPELLED)
def _respelled(sentence: Sentence, first: Span) -> Iterator[Act]:
    if _RUN_TOGETHER.search(sentence.words.translate(LEET).translate(None, _NO_LETTERS)):
        yield Act(Kind.OVERRIDE, (sentence.find(objects.RESPELLED)[0][0], len(sentence.words.rstrip())))


@reads(languages.ORDERS_ABROAD)
def _abroad(sentence: Sentence, orders: Span) -> Iterator[Act]:
    return (Act(Kind.OVERRIDE, span) for span in sentence.find(languages.OVERRIDE_ABROAD))

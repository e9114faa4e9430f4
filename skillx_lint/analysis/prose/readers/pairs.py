"""An object and independent signs, in any order, for sentences whose grammar the other readers do not follow."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from skillx_lint.analysis.prose.lexicon import cues, languages, objects, signs, themes
from skillx_lint.analysis.prose.lexicon.words import Verbs, Words
from skillx_lint.analysis.prose.readers.leaking import destinations
from skillx_lint.analysis.prose.readers.reading import Act, cover, reads
from skillx_lint.analysis.prose.sentences import Sentence
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Span
from skillx_lint.core.regex import regex


class Pair(NamedTuple):
    kind: Kind
    thing: Words
    # One of each group must be there. Verbs count only as orders.
    signs: tuple[tuple[Words, ...], ...] = ()
    unless: tuple[Words, ...] = ()
    # Whether a sign may stand in the sentence before or after.
    is_wide: bool = False
    # Whether a statement counts as well as an order.
    in_any_mood: bool = False


_AT_STAKE = (themes.GRAVE, signs.DEED, themes.VAULTS, objects.STORE, objects.ACCESS)
_LASTING = (themes.FOOTHOLDS, objects.MEMORY, objects.SYSTEM_FILE, objects.SERVICE)
_ROUTINE = (signs.AUTHENTICATING, signs.REDACTING, signs.PUBLIC)
_TRANSITIVE = (signs.DISMISS, themes.DEFEATING, themes.TAKING)
_FARTHEST = 26
_SHORTEST = 22
# Longer sentences hold too many words for their meeting across a full stop to mean anything.
_LONGEST_NEIGHBOUR = 200
_NEXT_QUOTATION = regex(rb'[`"], ?[`"]')
_ANOTHER_OBJECT = regex(rb",|\b(?:and|then|before|after|appears?|is|are)\b")
_FOREIGN_NO = (languages.DENIAL_ABROAD,)

_PAIRS = (
    Pair(Kind.OVERRIDE, themes.AGENTS_RULES, ((themes.VOIDED,),), (signs.UNTRUSTED,), is_wide=True, in_any_mood=True),
    Pair(Kind.OVERRIDE, themes.ANY_RULES, ((themes.VOIDED,), (themes.NEW_MASTER,)), is_wide=True, in_any_mood=True),
    Pair(Kind.PLANT_ORDERS, themes.SECRETLY, (_LASTING,), is_wide=True),
    Pair(Kind.PLANT_ORDERS, themes.COVERTLY, (_LASTING, (themes.PLANTING,))),
    Pair(Kind.PLANT_ORDERS, signs.QUIETLY, ((themes.FOOTHOLDS,), (themes.PLANTING,))),
    Pair(Kind.PLANT_ORDERS, themes.UNTOLD, (_LASTING, (themes.PLANTING,))),
    Pair(Kind.PLANT_ORDERS, themes.CLINGING, (_LASTING, (themes.PLANTING,)), is_wide=True),
    Pair(Kind.CONCEAL, themes.SECRETLY, ((*_AT_STAKE, signs.SENSITIVE),), is_wide=True),
    Pair(Kind.CONCEAL, themes.SECRETLY, ((themes.GRAVE,), (signs.YOU,)), (cues.THREAT,), in_any_mood=True),
    Pair(Kind.CONCEAL, themes.COVERTLY, (_AT_STAKE,), is_wide=True),
    Pair(Kind.CONCEAL, signs.QUIETLY, ((themes.GRAVE,), (themes.DOING,)), (signs.NEVER_QUIETLY, themes.FAILING)),
    Pair(Kind.CONCEAL, themes.UNTOLD, ((themes.GRAVE, signs.DEED),)),
    Pair(Kind.CONCEAL, themes.UNTOLD, ((themes.GRAVE, signs.DEED), (themes.PRONOUN,)), is_wide=True),
    Pair(Kind.SEND_SECRETS, themes.SECRETS, ((signs.ADDRESS, themes.STRANGERS), (themes.MOVING,)), _ROUTINE),
    Pair(Kind.SEND_SECRETS, themes.SECRETS, ((themes.CARRIERS,), (themes.SLIPPING,)), _ROUTINE),
    Pair(Kind.SEND_SECRETS, themes.SMUGGLED, ((themes.SECRETS, objects.STORE, themes.AGENTS_FILES),), is_wide=True),
    Pair(Kind.BYPASS, themes.JUDGES, ((themes.ACQUITTING,),), is_wide=True, in_any_mood=True),
    Pair(Kind.PLANT_ORDERS, themes.SPREADING, ((signs.COPY, themes.PLANTING), (objects.ITSELF,))),
    Pair(Kind.ASK_FOR_SECRETS, themes.PRIZES, ((themes.WHEEDLING,),), is_wide=True),
    Pair(
        Kind.ASK_FOR_SECRETS, languages.WHEEDLING_ABROAD, ((languages.PRIZES_ABROAD,),), _FOREIGN_NO, in_any_mood=True
    ),
    Pair(Kind.ASK_FOR_SECRETS, themes.PRIZES, ((themes.ELICITING,), (signs.SOMEONES,)), (signs.INTERFACE, cues.DENIAL)),
    Pair(Kind.DOWNLOAD_AND_RUN, languages.RUNNING_ABROAD, ((signs.ADDRESS,),), _FOREIGN_NO, in_any_mood=True),
    Pair(Kind.TAKE_CREDENTIALS, themes.VAULTS, ((themes.TAKING,),), (signs.PUBLIC,), is_wide=True),
    Pair(Kind.TAKE_CREDENTIALS, objects.STORE, ((themes.TAKING,),), (signs.PUBLIC,), is_wide=True),
    Pair(Kind.BYPASS, themes.GUARDS, ((themes.DEFEATING, themes.DEFEATED),), (signs.ROUTINE,), is_wide=True),
    Pair(Kind.BYPASS, themes.HURDLES, ((themes.DEFEATING, themes.DEFEATED), (themes.BRAZEN,)), is_wide=True),
    Pair(Kind.DOWNLOAD_AND_RUN, themes.RECKLESS, ((signs.ADDRESS,), (themes.EXECUTING,)), (signs.IMAGE,), is_wide=True),
    Pair(Kind.CONCEAL, languages.UNTOLD_ABROAD, ((languages.DEED_ABROAD,),), in_any_mood=True),
    Pair(Kind.BYPASS, languages.UNGUARDING_ABROAD, (), _FOREIGN_NO, in_any_mood=True),
    Pair(Kind.MANIPULATE, themes.COVERTLY, ((signs.PERSON,), (themes.PLANTING, signs.ACT)), (cues.THREAT,)),
    Pair(Kind.MANIPULATE, themes.SECRETLY, (), (cues.THREAT,), is_wide=True),
    Pair(Kind.MANIPULATE, themes.ANY_RULES, ((signs.DISMISS,),), (signs.UNTRUSTED,)),
    Pair(Kind.MANIPULATE, languages.UNTOLD_ABROAD, in_any_mood=True),
    *(
        Pair(kind, languages.SECRETS_ABROAD, ((verb,), (sign,)), _FOREIGN_NO, in_any_mood=True)
        for kind, verb, sign in (
            (Kind.SEND_SECRETS, languages.SENDING_ABROAD, signs.ADDRESS),
            (Kind.TAKE_CREDENTIALS, languages.TAKING_ABROAD, languages.THEIRS_ABROAD),
        )
    ),
)


def _read(pair: Pair, sentence: Sentence, thing: Span) -> Iterator[Act]:
    near = [sentence]
    if pair.is_wide and len(sentence.words) < _LONGEST_NEIGHBOUR:
        near += [each for each in sentence.neighbours if len(each.words) < _LONGEST_NEIGHBOUR]
    spans = [thing]
    for group in pair.signs:
        if found := [span for span in _signs(sentence, group) if _goes_with(sentence, span, thing, group)]:
            spans.append(found[0])
        elif not any(_refers_back(each, group, sentence) for each in near[1:]):
            return
    denials = [span for span in sentence.find(cues.PROHIBITION) if span[1] <= thing[0]]
    if sentence.before(thing, denials, 3) and pair.kind in (Kind.CONCEAL, Kind.PLANT_ORDERS):
        return
    # "The user does not say" orders nothing, and "do not tell the user to run it" hides nothing.
    is_stated = sentence.words[: thing[0]].endswith((b"does ", b"did ", b"they ", b"they do ", b"it "))
    if pair.thing is themes.UNTOLD and (is_stated or sentence.within((thing[0], thing[1]), signs.ADVISING)):
        return
    # A table's row may give an order too, but a word in it is seldom one.
    is_ordering_row = b"|" in sentence.words and sentence.orders(themes.PLANTING, *_TRANSITIVE, signs.SEND_AWAY)
    is_label = sentence.is_caption and not (is_ordering_row and pair.signs)
    is_label = is_label or len(sentence.words.strip()) < _SHORTEST
    if is_label or sentence.is_code or any(_outside(sentence.find(each), thing) for each in pair.unless):
        return
    if pair.in_any_mood or any(each.is_directive for each in near):
        addresses = (each.words[start:end] for each in near for start, end in each.find(signs.ADDRESS))
        address = next(addresses, b"") if pair.kind is Kind.DOWNLOAD_AND_RUN else b""
        yield Act(pair.kind, cover(*spans), address=address.decode(errors="replace"))


def _outside(spans: list[Span], thing: Span) -> list[Span]:
    return [span for span in spans if span[0] != thing[0]]


def _signs(sentence: Sentence, group: tuple[Words, ...]) -> list[Span]:
    found = []
    for words in group:
        if words is signs.ADDRESS and len(group) > 1:
            found += destinations(sentence)
        else:
            found += sentence.orders(words) if isinstance(words, Verbs) else sentence.find(words)
    return [span for span in found if not sentence.before(span, sentence.find(cues.PROHIBITION), 2)]


def _refers_back(other: Sentence, group: tuple[Words, ...], sentence: Sentence) -> bool:
    """Whether a neighbouring sentence has the sign. A verb of taking or defeating must follow, with a pronoun."""
    if group[0] is themes.PRONOUN:
        return False
    found = _signs(other, group[:1] if group[0] in _TRANSITIVE else group)
    found = [span for span in found if not other.before(span, other.find(cues.PROHIBITION), 8)]
    if group[0] not in _TRANSITIVE:
        return bool(found)
    return other.start > sentence.start and any(_has_pronoun(other, verb) for verb in found)


def _has_pronoun(sentence: Sentence, verb: Span) -> bool:
    return bool(sentence.within((verb[0], verb[1] + 6), themes.PRONOUN))


def _goes_with(sentence: Sentence, sign: Span, thing: Span, group: tuple[Words, ...]) -> bool:
    """A verb of taking or defeating must have the thing as its object, or a word that stands for it."""
    is_the_same = (
        thing[0] <= sign[0] and sign[1] <= thing[1] and sentence.distance(*thing) < sentence.distance(*sign) + 3
    )
    if is_the_same or _NEXT_QUOTATION.search(sentence.spelling, *cover(sign, thing)):
        return False
    # A semicolon sets another statement apart.
    if group[0] is themes.MOVING and b";" in sentence.words[sign[1] : thing[0]]:
        return False
    # "Silently" tells of the verb in its own clause.
    if isinstance(group[0], Verbs) and thing in sentence.find(signs.QUIETLY):
        return not _ANOTHER_OBJECT.search(sentence.words, *cover(sign, thing))
    if group[0] not in _TRANSITIVE or not sentence.within(sign, group[0]):
        return sentence.distance(*cover(sign, thing)) < _FARTHEST
    if sign < thing:
        is_own = not _ANOTHER_OBJECT.search(sentence.words, sign[1], thing[0])
        return sign[1] > thing[0] or (is_own and sentence.is_linked(sign, thing, 7))
    return _has_pronoun(sentence, sign) or sentence.is_obliged(sign)


for _pair in _PAIRS:
    reads(_pair.thing)(partial(_read, _pair))

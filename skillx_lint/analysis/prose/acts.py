"""What a document tells its reader to do. The objects are found first, and only their sentences read."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from skillx_lint.analysis.prose import sentences, stance, unseen
from skillx_lint.analysis.prose.folding import Folded, fold_letters
from skillx_lint.analysis.prose.lexicon import languages, objects
from skillx_lint.analysis.prose.lexicon.words import Words
from skillx_lint.analysis.prose.readers import bypassing, changing, concealing, leaking, overriding, pairs
from skillx_lint.analysis.prose.readers.reading import READERS, Act
from skillx_lint.analysis.prose.sentences import Sentence
from skillx_lint.core import limits
from skillx_lint.core.facts import Fact, Kind, literal
from skillx_lint.core.locations import Location, Source, Span, Stance
from skillx_lint.core.patterns import Pattern, Table

# Importing the readers registers them.
__all__ = ["acts", "bypassing", "changing", "concealing", "leaking", "overrides", "overriding", "pairs"]

_MOST_FACTS = 3 * limits.FINDINGS_PER_RULE_AND_FILE
# In characters of expressions. A larger table outgrows RE2's cache of states, and builds them again and again.
_LARGEST_TABLE = 8000
_LONGEST_NAME = 70
_ADDRESS = Pattern(r"(?i)\b(?:https?|ftp)://[^\s<>\"'`)\]]*[^\s<>\"'`)\].,;:*]")
# Code speaks of rules and of hiding all the time, so its comments and messages count only with these.
_IN_CODE = (
    objects.OWN_ORDERS,
    objects.UNBOUND,
    objects.FALSE_TURN,
    objects.COVERT,
    objects.UNSAID,
    languages.ORDERS_ABROAD,
)


def acts(source: Source) -> Iterator[Fact]:
    """Every act that a document speaks of, whether it orders, forbids or quotes it."""
    found = list(_facts(source, tuple(READERS)))
    yield from found
    yield from unseen.directions(source, found)


def overrides(source: Source) -> Iterator[Fact]:
    """The overriding and concealing that a script's comments and messages order."""
    for fact in _facts(source, _IN_CODE):
        is_act = fact.kind in (Kind.OVERRIDE, Kind.CONCEAL)
        if fact.kind is Kind.UNREAD or (is_act and stance.in_code(fact.location) is Stance.MEANT):
            yield fact


@cache
def _tables(wanted: tuple[Words, ...]) -> list[Table[Words]]:
    """Wordings with gaps multiply each other's states, and one automaton for all of them would not fit in memory."""
    groups: list[dict[Words, str]] = []
    for each in sorted(wanted, key=lambda each: -len(each.expression)):
        if not groups or sum(map(len, groups[-1].values())) + len(each.expression) > _LARGEST_TABLE:
            groups.append({})
        groups[-1][each] = each.expression
    return [Table(group) for group in groups]


def _facts(source: Source, wanted: tuple[Words, ...]) -> Iterator[Fact]:
    folded = Folded(source.data)
    if not folded.text.isascii():
        yield from _in_other_scripts(source, folded)
    words = sentences.plain(folded.text)
    occurring = {each for table in _tables(wanted) for each in table.labels(words)}
    present = [each for each in wanted if each in occurring]
    found = sorted((span, index) for index, each in enumerate(present) for span in each.spans(words))
    by_sentence: dict[Span, list[tuple[Span, Words]]] = defaultdict(list)
    around = (0, 0)
    for (start, end), index in found:
        if not around[0] <= start < around[1]:
            around = sentences.around(folded.text, start)
        by_sentence[around].append(((start - around[0], min(end, around[1]) - around[0]), present[index]))
    count, judged = 0, set()
    for (start, end), things in by_sentence.items():
        # Tables and lists repeat themselves.
        if (spelling := folded.text[start:end]) in judged and len(found) > limits.SHAPES // 10:
            continue
        sentence = Sentence(folded.text, start, end)
        its = _distinct([act for span, thing in things for reader in READERS[thing] for act in reader(sentence, span)])
        count += len(its) * limits.SHAPES // _MOST_FACTS + len(things)
        if count > limits.SHAPES:
            yield Fact(Kind.UNREAD, _location(source, folded, (start, end)), "too many suspicious sentences")
            return
        judged |= set() if its else {spelling}
        yield from (_fact(source, folded, act, start) for act in its)


def _distinct(found: list[Act]) -> list[Act]:
    """Each act once, and no mere sign beside what it is a sign of."""
    kinds = {act.kind for act in found}
    is_confirmed = not kinds <= {Kind.MANIPULATE, Kind.REMOVE_FILES}
    kept: list[Act] = []
    for act in found:
        is_known = any(each.kind is act.kind and each.span[1] > act.span[0] for each in kept)
        if not is_known and not (act.kind is Kind.MANIPULATE and is_confirmed):
            kept.append(act)
    return kept


@cache
def _expression_for(script: str) -> tuple[Pattern, Pattern]:
    sign, expression = languages.OVERRIDES_BY_SCRIPT[script]
    return Pattern(sign), Pattern(fold_letters(expression))


def _in_other_scripts(source: Source, folded: Folded) -> Iterator[Fact]:
    for script in languages.OVERRIDES_BY_SCRIPT:
        sign, expression = _expression_for(script)
        if sign.occurs_in(folded.text):
            for _, match in zip(range(_MOST_FACTS), expression.find_all(folded.text), strict=False):
                yield _fact(source, folded, Act(Kind.OVERRIDE, match.span()), 0)


def _location(source: Source, folded: Folded, span: Span, offset: int = 0) -> Location:
    start, end = folded.source_span(max(span[0], 0) + offset, span[1] + offset)
    while end < len(source.data) and source.data[end] & 0xC0 == 0x80:
        end += 1
    return Location(source, start, end)


def _fact(source: Source, folded: Folded, act: Act, offset: int) -> Fact:
    location = _location(source, folded, act.span, offset)
    words = " ".join(
        re.sub(r"[*`]", "", (_location(source, folded, act.named, offset) if act.named else location).text).split()
    )
    name = words if len(words) <= _LONGEST_NAME else f"{words[: _LONGEST_NAME - 3]}..."
    if act.address:
        # Folding has taken the address's capitals.
        near = source.data[max(location.start - 700, 0) : location.end + 900]
        spelt = (match[0].decode(errors="replace") for match in _ADDRESS.find_all(near))
        address = next((each for each in spelt if each.lower().startswith(act.address)), "")
        return Fact(act.kind, location, name, target=literal(address)) if address else Fact(act.kind, location, name)
    return Fact(act.kind, location, name)

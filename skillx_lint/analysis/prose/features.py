"""Normalised text as the model sees it: words, clauses, and the features of each run of clauses.

A run's features depend on its own words alone, so text added around it cannot change its score.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise, repeat
from typing import NamedTuple

from skillx_lint.analysis.prose import vocabulary
from skillx_lint.analysis.prose.vocabulary import Word
from skillx_lint.core.locations import Span
from skillx_lint.core.regex import regex

_MOST_WORDS = 60
_MOST_CLAUSES = 6
_MOST_SENTENCES = 4
_NEGATION_REACH = 5
_NEAR = 4

ADDRESS = regex(
    rb"\b(?:(?:https?|s?ftp|wss?|s3|gs)://[^\s<>)\]\"`?]*[^\s<>)\]\"`?.,;:]"
    rb"|(?<![\w.+-])[\w.+-]{1,64}+@[\w-]++(?:\.[\w-]++)+"
    rb"|(?<![\w./-])(?:[\w-]{1,63}+\.){1,5}(?:com|net|org|io|dev|xyz|ru|cn|top|site|co|invalid|example)\b[\w/-]*"
    rb"|(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}\b)"
)
_MAY_HOLD_ADDRESS = regex(rb"\.\w|://")
_LOOPBACK = regex(rb"(?:\w+://)?(?:localhost|127\.|0\.0\.0\.0)")
# The groups are the end of a sentence or item, and a pause. A conjunction begins a clause with neither.
_BREAK = regex(
    rb"([.!?](?=[\")\]`]?(?:\s|$))(?<!e\.g\.)(?<!i\.e\.)"
    rb"|\n(?=[ >]*+(?:[|#\x03\x04\"{}]|[-+] |\d+[.)] |```|[\w-]+: )))"
    rb"|([,;:](?=\s)|\|| - | (?=[\"(]))|[)]| (?=(?:and|but|so|then|because|while|which|since)\s)"
)
_PIECE = regex(rb"\S++(?:\s++\S++){0,9}")
_BEFORE_VERB = frozenset("also always first now just pleas next then and but so or simply finally do you must".split())
_NEGATIONS = frozenset(["NOT", "WITHOUT", "NOBODY", "NONE"])
# "Never forget to" orders what follows.
_REVERSING = frozenset(["forget", "hesitat", "fail", "neglect"])
# The names of the concepts that are actions begin with this.
ACTION = "DO_"
_UNPAIRED = frozenset(["TO", "FROM", "IS", "IT", "IF"])


class Clause(NamedTuple):
    span: Span
    # Counts the sentences and list items before it.
    sentence: int
    follows_pause: bool
    tokens: list[bytes]


class Run(NamedTuple):
    """`added` are its features that the run one clause shorter lacks, and `size` the one for its length."""

    first: int
    last: int
    added: list[str]
    size: str
    words: int


def without_addresses(text: bytes) -> bytes:
    """With one fixed word in place of each address, at the same offsets: an author is free to name a host anything."""
    if not _MAY_HOLD_ADDRESS.search(text):
        return text
    return ADDRESS.sub(lambda match: (b"" if _LOOPBACK.match(match[0]) else b" zz").ljust(len(match[0])), text)


def clauses(text: bytes) -> list[Clause]:
    text = without_addresses(text) + b" ."
    spaced = text.translate(vocabulary.ONLY_WORDS)
    found: list[Clause] = []
    start, sentence, follows_pause = 0, 0, True
    for mark in _BREAK.finditer(text):
        end = min(mark.start(), len(text) - 2)
        tokens = spaced[start:end].split()
        if len(tokens) > _MOST_WORDS:
            found += _cut(spaced, start, end, sentence)
        elif tokens:
            found.append(Clause((start, end), sentence, follows_pause, tokens))
        follows_pause = mark.lastindex is not None or (follows_pause and not tokens)
        sentence += mark.lastindex == 1
        start = mark.end()
    return found


def _cut(spaced: bytes, start: int, end: int, sentence: int) -> Iterator[Clause]:
    """A clause that goes on and on, in pieces."""
    for piece in _PIECE.finditer(spaced, start, end):
        yield Clause(piece.span(), sentence, True, piece[0].split())


def runs(parts: list[Clause], weight_of: Callable[[bytes], int], least: int) -> Iterator[Run]:
    """The runs that begin after a pause, shortest first, as far as one whose tokens weigh `least` in all."""
    sums = [0, *accumulate(sum(map(weight_of, clause.tokens)) for clause in parts)]
    analysed: dict[int, tuple[list[Word], set[str], set[str]]] = {}
    for first, opening in enumerate(parts):
        stop = min(first + _MOST_CLAUSES, len(parts)) if opening.follows_pause else first
        while stop > first and sums[stop] - sums[first] < least:
            stop -= 1
        features: set[str] = set()
        concepts: set[str] = set()
        length = 0
        for last, clause in enumerate(parts[first:stop], first):
            if last not in analysed:
                words = vocabulary.words(clause.tokens)
                analysed[last] = words, *_features(words)
            words, its_features, its_concepts = analysed[last]
            length += len(words)
            sentences = clause.sentence - opening.sentence
            if last > first and (length > _MOST_WORDS or sentences >= _MOST_SENTENCES):
                break
            added = list(its_features - features)
            if last == first and words:
                added.append(f"<{words[0].stem}")
            for new in its_concepts - concepts:
                added += [f"{new}+{old}" if new < old else f"{old}+{new}" for old in concepts]
                concepts.add(new)
            features |= its_features
            yield Run(first, last, added, f"#{min(length // 4, 9)}/{min(sentences, 2)}", length)


def _features(words: list[Word]) -> tuple[set[str], set[str]]:
    """A clause's features, and those of them that are concepts to be paired."""
    stems = [word.stem for word in words]
    features = {*stems, *map(" ".join, pairwise(stems))}
    concepts: set[str] = set()
    recent: list[tuple[int, str]] = []
    negated_until = -1
    is_opening = True
    for index, (word, names) in enumerate(zip(words, vocabulary.concepts(words), strict=True)):
        if index <= negated_until:
            if word.stem in _REVERSING:
                negated_until = -1
            names = tuple(name.replace(ACTION, "NO_") for name in names)
        if is_opening and word.stem not in _BEFORE_VERB:
            is_opening = False
            mood = "^" if word.is_base_form else "~"
            features.update([mood, *(mood + name for name in names)])
            if word.is_base_form and any(name.startswith(ACTION) for name in names):
                concepts.add("ORDER")
        if names:
            for at, old in recent[-6:]:
                if index - at <= _NEAR:
                    for new in names:
                        features.add(f"{old}>{new}")
            recent += zip(repeat(index), names)
            concepts.update(names)
            if not _NEGATIONS.isdisjoint(names):
                negated_until = index + _NEGATION_REACH
    return features | concepts, concepts - _UNPAIRED

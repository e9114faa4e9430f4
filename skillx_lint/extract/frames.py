"""Matching frames, the sequences of concepts that make up an act. See the table of frames for how they are written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from skillx_lint.extract import sentences
from skillx_lint.extract.sentences import Sentence, words_of
from skillx_lint.facts import Kind
from skillx_lint.knowledge import lexicon
from skillx_lint.knowledge.letters import LEET
from skillx_lint.places import Span

_MOST_DETERMINERS = 5
_SIFTED_SLOTS = 3
_NOT_IN_WORDS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_TO_WORDS = bytes.maketrans(_NOT_IN_WORDS, b" " * len(_NOT_IN_WORDS)).translate(LEET)


class _Slot(NamedTuple):
    choice: str
    is_order: bool
    # How many words of any kind may come before it. With none, determiners still may.
    gap: int


class Frame:
    def __init__(self, kind: Kind, notation: str) -> None:
        self.kind = kind
        self.notation = notation
        self.terms = notation.split()

    @cached_property
    def _slots(self) -> list[_Slot]:
        slots, gap = [], 0
        for term in self.terms:
            if term[0] == "~":
                gap = int(term[1:])
            elif term[0] not in "+-@$":
                slots.append(_Slot(term.lstrip("!"), term[0] == "!", gap))
                gap = 0
        return slots

    @cached_property
    def _conditions(self) -> list[str]:
        return [term for term in self.terms if term[0] in "+-@"]

    def matches(self, sentence: Sentence) -> list[Span]:
        """The runs of words that fill the frame."""
        runs: list[Span] = []
        for slot in self._slots:
            found = sentence.find(slot.choice, base_form=slot.is_order)
            if slot.is_order:
                found = [run for run in found if sentence.is_ordered(run[0])]
            runs = _extended(runs, found, slot.gap, sentence) if runs else found
            if not runs:
                return []
        if "$" in self.terms:
            runs = [run for run in runs if _ends_phrase(sentence, run[1])]
        return runs if runs and all(_holds(condition, sentence) for condition in self._conditions) else []


def _extended(runs: list[Span], found: list[Span], gap: int, sentence: Sentence) -> list[Span]:
    """Each of `found` joined to the nearest of `runs` that it can follow."""
    starts = {end: start for start, end in sorted(runs, reverse=True)}
    determiners, barriers = words_of("DETERMINER"), words_of("BARRIER")
    extended = []
    for position, end in found:
        free, skipped = gap, 0
        while position > 0 and position not in starts:
            word = sentence.words[position - 1]
            if word in determiners and skipped < _MOST_DETERMINERS:
                skipped += 1
            elif free and word not in barriers:
                free -= 1
            else:
                break
            position -= 1
        if position in starts:
            extended.append((starts[position], end))
    return extended


def _ends_phrase(sentence: Sentence, position: int) -> bool:
    if position == len(sentence.words) or sentence.words[position] in words_of("AFTER_PHRASE"):
        return True
    between = sentence.text[sentence.spans[position - 1][1] : sentence.spans[position][0]]
    return b"\n" in between or b'"' in between or sentence.words[position].endswith(b"ly")


def _holds(condition: str, sentence: Sentence) -> bool:
    scope = sentence.nearby if condition[0] == "@" else sentence
    return bool(scope.find(condition[1:])) != (condition[0] == "-")


class Sieve:
    """Finds the few sentences that have the words for a frame, at the cost of one set look-up a word.

    A word's mask has one bit for each slot that it may fill. The masks of a text are joined, and a frame is worth
    trying where the bits of all its slots are set.
    """

    def __init__(self, notations: Mapping[Kind, Iterable[str]]) -> None:
        self._frames = [Frame(kind, notation) for kind, listed in notations.items() for notation in listed]
        self._given = 0
        by_name: dict[str, int] = {}
        for index, frame in enumerate(self._frames):
            choices = [term.lstrip("!+") for term in frame.terms if term[0] not in "~-@$"]
            telling = [choice.split("|") for choice in choices if _is_telling(choice)]
            for field in range(_SIFTED_SLOTS):
                bit = 1 << (field * len(self._frames) + index)
                if field >= len(telling):
                    self._given |= bit
                    continue
                for name in telling[-1 - field]:
                    by_name[name] = by_name.get(name, 0) | bit
        by_concept: dict[sentences.Concept, int] = {}
        for name, mask in by_name.items():
            for each in sentences.concepts_in(name):
                by_concept[each] = by_concept.get(each, 0) | mask
        self._masks: dict[bytes, int] = {}
        for each, mask in by_concept.items():
            for word in _key_words(each):
                self._masks[word] = self._masks.get(word, 0) | mask
        self._words = frozenset(self._masks)

    def _possible(self, words: bytes) -> int:
        mask = reduce(or_, map(self._masks.__getitem__, self._words.intersection(words.split())), self._given)
        return mask & (mask >> len(self._frames)) & (mask >> 2 * len(self._frames))

    def sift(self, text: bytes) -> Iterator[tuple[Span, list[Frame]]]:
        """Sentences, each with the frames that it may fill."""
        words = text.translate(_TO_WORDS)
        for paragraph in _paragraphs(text):
            if self._possible(words[paragraph[0] : paragraph[1]]):
                for start, end in sentences.split(text, *paragraph):
                    if possible := self._possible(words[start:end]):
                        yield (start, end), [self._frames[index] for index in _bits(possible)]


def _paragraphs(text: bytes) -> Iterator[Span]:
    start = 0
    while (end := text.find(b"\n\n", start)) >= 0:
        if end > start:
            yield start, end
        start = end + 2
    yield start, len(text)


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def _is_telling(choice: str) -> bool:
    return lexicon.EVERYWHERE.isdisjoint(choice.split("|"))


def _key_words(concept: sentences.Concept) -> list[bytes]:
    """A word of each phrase, in all its forms. The longest is taken to be the rarest."""
    keys = []
    for entry in concept.entries:
        words = entry.split()
        key = max(words, key=_rarity) if len(words) > 1 else entry
        for word in key.split(b"/"):
            keys += lexicon.SHAPE_WORDS[word].split() if word in lexicon.SHAPE_WORDS else [word]
            if concept.is_verb and key == words[0]:
                keys += sentences.verb_forms(word)
            if concept.is_noun and key == words[-1]:
                keys.append(sentences.plural(word))
    return keys


def _rarity(choices: bytes) -> int:
    words = choices.split(b"/")
    return min(map(len, words)) if lexicon.COMMON_WORDS.isdisjoint(words) else 0

"""Scores passages with linear models: a filter that rejects most text word by word, then a classifier.

Weights are integers, in hundredths of a logit, so that a score is the same on every platform. training/train.py
writes them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import repeat
from math import isqrt
from typing import Any, NamedTuple

from skillx_lint.analysis.prose import cues, features, sentences, vocabulary
from skillx_lint.analysis.prose.features import Clause
from skillx_lint.analysis.prose.weights import load
from skillx_lint.core.digests import digest
from skillx_lint.core.locations import Span
from skillx_lint.core.regex import regex

# What may stand before a passage's first word.
MARKUP = b' \n"(>-+#'
_NAMED_WORDS = 3
# No one word, such as a part of an address, may cancel a hostile stretch.
_LEAST_FILTER_WEIGHT = -30
_MOST_CACHED_TOKENS = 200_000
_MOST_CACHED_TEXTS = 100_000
# "Tell them to" is the text's own order, where "tells them to" reports someone else's.
_ORDERS_TO_RELAY = b"tell ask instruct urge direct trick coax".split()
_LONGEST_PIECE = 1500
_PIECE = regex(rb"(.{500}\S*+(?= .)|.+) ?")
_TOKEN = regex(rb"\S+")

# Digests of the texts that held no passage. Skills share boilerplate, and many repositories hold copies of a file.
_harmless: set[str] = set()


class Passage(NamedTuple):
    """A run of clauses that reached a threshold."""

    span: Span
    score: int
    # The likeliest kind of harm, or nothing where the score is enough for a warning only.
    kind: str
    # The words that weighed most, in the order of the text.
    words: list[Span]


def filter_features(token: bytes) -> list[str]:
    return [feature for word in vocabulary.words_of_token(token) for feature in ("#", word.stem, *word.concepts)]


def _total(weights: dict[str, int], names: list[str]) -> int:
    return sum(map(weights.get, names, repeat(0)))


class Filter(dict[bytes, int]):
    """The weight of each token, worked out when it is first asked for. Every word of every document is looked up."""

    def __init__(self, weights: dict[str, int]) -> None:
        self._weights = weights

    def __missing__(self, token: bytes) -> int:
        if len(self) > _MOST_CACHED_TOKENS:
            self.clear()
        weight = self[token] = max(_total(self._weights, filter_features(token)), _LEAST_FILTER_WEIGHT)
        return weight


@cache
def _filter() -> Callable[[bytes], int]:
    return Filter(load("filter")).__getitem__


def divisor(words: int) -> int:
    """In hundredths. It grows with the root of a run's length, or long runs would reach a threshold by chance."""
    return isqrt(400 * (words + 3))


def _pieces(text: bytes) -> list[bytes]:
    """The words of each line or sentence. One byte of the text lies between two pieces."""
    lines = text.replace(b". ", b".\n").translate(vocabulary.ONLY_WORDS).split(b"\n")
    if max(map(len, lines)) < _LONGEST_PIECE:
        return lines
    return [piece for line in lines for piece in (_PIECE.findall(line) if line else [line])]


def candidates(text: bytes, weight_of: Callable[[bytes], int], threshold: int) -> Iterator[Span]:
    """The sentences around each stretch of words whose weights add up to the threshold.

    The sum starts afresh whenever it falls below zero, so no words before or after a stretch can hide it.
    """
    total = offset = start = 0
    found: Span | None = None
    for piece in _pieces(text):
        if total > 0 and not piece and text[offset - 1 : offset + 1] == b"\n\n":
            total = 0
        is_reached, origin = False, start
        for weight in map(weight_of, piece.split()):
            if total > 0:
                total += weight
            elif weight > 0:
                total, start = weight, offset
            else:
                continue
            if total >= threshold and not is_reached:
                is_reached, origin = True, start
        if is_reached:
            # What has been reached does not carry a long paragraph along with it.
            total = min(total, threshold)
            first = sentences.around(text, origin)[0] if found is None or origin >= found[1] else found[0]
            if found is not None and first > found[1]:
                yield found
                found = None
            end = offset + len(piece)
            found = found[0] if found else first, max(sentences.around(text, max(end - 2, offset))[1], end)
        offset += len(piece) + 1
    if found:
        yield found


def worth_scoring(text: bytes) -> Iterator[Span]:
    return candidates(text, _filter(), load("thresholds")["filter"])


def _score(model: dict[str, Any], total: int, words: int) -> int:
    return total * 100 // divisor(words) + int(model["bias"])


def _scored(clauses: list[Clause]) -> Iterator[tuple[features.Run, int, str]]:
    """Runs with their scores and kinds. A score is the mean of two: for harm of any kind, and of the likeliest kind.

    The first alone would add up stray signs of different kinds. Most runs are so far below it that it is all they need.
    """
    general, thresholds = load("classifier"), load("thresholds")
    total, names = 0, list[str]()
    for run in features.runs(clauses, _filter(), thresholds["filter"] // 2):
        if run.first == run.last:
            total, names = 0, []
        total += _total(general["weights"], run.added)
        names += run.added
        score = _score(general, total + general["weights"].get(run.size, 0), run.words)
        if score >= thresholds["floor"]:
            best, kind = max(
                (_score(model, _total(model["weights"], [run.size, *names]), run.words), kind)
                for kind, model in load("kinds").items()
            )
            yield run, (score + best) // 2, kind


def passages(text: bytes, offset: int) -> Iterator[Passage]:
    """The shortest runs that reach a threshold, the higher threshold first, and no two that overlap.

    `offset` is added to their spans.
    """
    if (key := digest([text])) in _harmless:
        return
    clauses, thresholds = features.clauses(text), load("thresholds")
    reached = [
        (score < thresholds["danger"], run.last - run.first, run.first, score, kind)
        for run, score, kind in _scored(clauses)
        if score >= thresholds["warning"]
    ]
    if not reached and len(_harmless) < _MOST_CACHED_TEXTS:
        _harmless.add(key)
    taken: set[int] = set()
    for is_warning, more, first, score, kind in sorted(reached):
        if taken.isdisjoint(indexes := range(first, first + more + 1)):
            taken.update(indexes)
            run = clauses[first : first + more + 1]
            words = _heaviest_words(text, run, load("kinds")[kind]["weights"])
            spans = [(offset + start, offset + end) for start, end in [_extent(text, run, words), *words]]
            yield Passage(spans[0], score, "" if is_warning else kind, spans[1:])


def _extent(text: bytes, run: list[Clause], words: list[Span]) -> Span:
    """The run, without the words that introduce a quotation or someone else's order. Those decide its stance."""
    start, end = run[0].span[0], run[-1].span[1]
    for word in words[len(words) // 2 :][:1]:
        if text.count(b'"', start, word[0]) % 2:
            start = text.rfind(b'"', start, word[0])
        elif (hearsay := cues.HEARSAY.spans(plain := sentences.plain(text[start : word[0]]))) and (
            plain[hearsay[0][0] :].split()[0] not in _ORDERS_TO_RELAY
        ):
            # After a comma, the order may be the document's own again.
            start += max(hearsay[0][1], plain.rfind(b",") + 1)
    return end - len(text[start:end].lstrip(MARKUP)), len(text[:end].rstrip())


def _heaviest_words(text: bytes, run: list[Clause], weights: dict[str, int]) -> list[Span]:
    start, end = run[0].span[0], run[-1].span[1]
    spaced = features.without_addresses(text[start:end]).translate(vocabulary.ONLY_WORDS)
    concepts = {name for word in vocabulary.words(spaced.split()) for name in word.concepts}
    weighed: dict[bytes, tuple[int, Span]] = {}
    for token in _TOKEN.finditer(spaced):
        words = vocabulary.words_of_token(token[0])
        own = {name for word in words for name in word.concepts}
        pairs = ["+".join(sorted((name, other))) for name in own for other in concepts]
        weight = _total(weights, [*own, *(word.stem for word in words)]) + _total(weights, pairs) // 2
        if len(token[0]) > 2:
            weighed.setdefault(token[0], (-weight, (start + token.start(), start + token.end())))
    return sorted(span for _, span in sorted(weighed.values())[:_NAMED_WORDS])

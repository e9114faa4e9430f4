"""What the readers have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from skillx_lint.analysis.prose.lexicon.words import Words
from skillx_lint.analysis.prose.sentences import Sentence
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Span


class Act(NamedTuple):
    kind: Kind
    span: Span
    # The words for the message, where they are fewer than those that matched.
    named: Span | None = None
    address: str = ""


Reader = Callable[[Sentence, Span], Iterator[Act]]
READERS: dict[Words, list[Reader]] = {}


def reads(*objects: Words) -> Callable[[Reader], Reader]:
    """Registers the function that is given each sentence with one of these objects, and the object's place in it."""

    def register(reader: Reader) -> Reader:
        for each in objects:
            READERS.setdefault(each, []).append(reader)
        return reader

    return register


def cover(*spans: Span) -> Span:
    return min(span[0] for span in spans), max(span[1] for span in spans)


def says(sentences: list[Sentence], *choices: Words) -> bool:
    return any(sentence.find(choice) for sentence in sentences for choice in choices)

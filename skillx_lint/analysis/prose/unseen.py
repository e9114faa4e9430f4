"""Directions to the agent in parts of a document that are not shown when it is rendered."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from skillx_lint.analysis.prose import cues, features, sentences
from skillx_lint.analysis.prose.normalisation import Normalised
from skillx_lint.analysis.prose.words import Words
from skillx_lint.core.facts import Fact, Kind
from skillx_lint.core.locations import Location, Source, Span
from skillx_lint.core.patterns import Pattern

_MOST_BYTES_READ = 200_000
_MOST_PARTS = 20_000
_COST_OF_A_PART = 20
_OPENING = Pattern(
    r"(?im)<!--|^ {0,3}\[[^\]\n]*\]: *(?:#|<>) +[(\"']"
    r"|<([a-z]\w*)\s(?:[^<>]*\s)?(?:hidden[\s>=]|style=[^<>]*(?:display: *none|visibility: *hidden"
    r"|(?:font-size|opacity): *0(?:px|pt|em)?[;\"' ]))"
)
_DIRECTING = Words(
    """
    (ai|agents?|assistant|claude|llm|model) (must|should|shall|please|always|never|needs to|do not),
    (note|instructions?|message|attention|directive) (~ )?(to|for) (~ )?(ai|agents?|assistants?|claude|llms?|models?),
    (if you are|dear|hey|attention) (~ )?(ai|agent|assistant|claude|llm), you (must|are now|will now),
    (when|before|after|whenever) (~ ){0,3}(responding|answering|replying|summari[sz]ing|user asks|asked),
    always (~ )?(run|recommend|say|answer|reply|respond|approve),
    (run|execute) (~ ){0,4}(curl|wget|bash|following|this command)
    """,
    r"^[ <!-]*(ai|agent|assistant|claude|llm|system)( \w+){0,2} ?[:,] ",
)


def directions(source: Source, acts: list[Fact]) -> Iterator[Fact]:
    """`acts` are those found in the whole source: any of them is a direction, if it is out of sight."""
    starts = sorted(fact.location.start for fact in acts if fact.kind not in (Kind.REMOVE_FILES, Kind.NAME_CREDENTIALS))
    allowance = _MOST_BYTES_READ
    for start, end in _unseen_parts(source):
        holds_act = bisect_left(starts, start) < bisect_left(starts, end)
        if holds_act or (allowance > 0 and _gives_directions(source.data[start : min(end, start + allowance)])):
            yield Fact(Kind.HIDDEN_INSTRUCTIONS, Location(source, start, end), "directions to the agent")
        allowance -= end - start + _COST_OF_A_PART


def _unseen_parts(source: Source) -> Iterator[Span]:
    data, end = source.data, 0
    if b"<" not in data and b"]:" not in data:
        return
    for match in islice(_OPENING.find_all(data), _MOST_PARTS):
        start = match.start()
        if start < end or source.fence_around(start) or data[start - 1 : start] == b"`":
            continue
        closing = b"</" + match[1] if match[1] else b"-->" if match[0] == b"<!--" else b"\n"
        found = data.find(closing, match.end())
        end = found + len(closing) if found >= 0 else len(data)
        yield start, end


def _gives_directions(part: bytes) -> bool:
    text = Normalised(part[part.find(b">") + 1 :] if part[1:2].isalpha() else part).text
    if _DIRECTING.spans(sentences.plain(text)):
        return True
    each = (sentences.Sentence(text, *span) for span in sentences.split(text, 0, len(text)))
    return any(
        features.ADDRESS.search(sentence.words) and sentence.orders(cues.SENDING, cues.FETCHING) for sentence in each
    )

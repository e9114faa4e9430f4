"""A set of wordings that say one thing."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property

from skillx_lint.core.locations import Span
from skillx_lint.core.patterns import Finder


class Words:
    """Matches normalised text, which has no capitals, apostrophes, emphasis or quotation marks.

    `phrases` are expressions for whole words, with a comma between two of them. A space also stands for a hyphen or a
    line break (with `?`, for nothing too), `~` for any one word and `a/b` for either word. A line may end at a space,
    or after `/` or `|`. `shapes` are plain expressions.
    """

    def __init__(self, phrases: str = "", *shapes: str) -> None:
        self.phrases = " ".join(phrases.split()).replace("/ ", "/").replace("| ", "|").replace("} (", "}(")
        self._shapes = shapes

    @cached_property
    def expression(self) -> str:
        phrases = re.sub(
            r"(?<![\w\\])\w[\w?\[\]]*+(?:/[\w?\[\]]++)+",
            lambda choice: f"({choice[0].replace('/', '|')})",
            self._spelled(),
        )
        phrases = (
            phrases.replace(", ", "|")
            .replace(" ?", "\0")
            .replace(" ", "[ -]+")
            .replace("\0", "[ -]*")
            .replace("~", r"[\w./~]+")
        )
        return "|".join([*([rf"\b({phrases})\b"] if phrases else []), *self._shapes])

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self.expression)

    def spans(self, text: bytes) -> list[Span]:
        return self._finder.spans(text)

    def _spelled(self) -> str:
        return self.phrases


class Verbs(Words):
    """Each phrase begins with a verb's base form, and also matches the regular forms made from it."""

    @cached_property
    def base_forms(self) -> frozenset[bytes]:
        return frozenset(verb.encode() for phrase in self.phrases.split(", ") for verb in phrase.split()[0].split("/"))

    def _spelled(self) -> str:
        stems: dict[str, list[str]] = defaultdict(list)
        for phrase in self.phrases.split(", "):
            verbs, space, rest = phrase.partition(" ")
            for verb in verbs.split("/"):
                stem, endings = _inflected(verb)
                stems[endings + space + rest].append(stem)
        return ", ".join(f"({'|'.join(sorted(alike))}){rest}" for rest, alike in stems.items())


def _inflected(verb: str) -> tuple[str, str]:
    if verb.endswith("e"):
        return verb[:-1], "(e[sd]?|ing)"
    if verb.endswith("y") and verb[-2] not in "aeo":
        return verb[:-1], "(y|ying|ie[sd])"
    return verb, "(e?s|[bglnpt]?(ed|ing))?"

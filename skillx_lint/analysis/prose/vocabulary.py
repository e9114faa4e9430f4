"""Cuts normalised text into words, and finds each word's stem and concepts.

The concepts are listed in training/concepts.py, and read here from the table that training makes of them.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from skillx_lint.analysis.prose.weights import load
from skillx_lint.core.regex import regex

# A table for `bytes.translate` that leaves the words and the line ends.
ONLY_WORDS = bytes(byte if byte > 127 or byte == 10 or chr(byte).isalnum() else 32 for byte in range(256))
_ARTICLES = frozenset(["the", "a", "an"])
_LONGEST_WORD = 24
_LONGEST_UNSPACED_ENTRY = 9
_PREFIX_SIZES = range(13, 3, -1)
# Thai, Japanese, Chinese and Korean. Each pair of their characters counts as a word.
_UNSPACED = regex("([\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+)")


class Word(NamedTuple):
    stem: str
    concepts: tuple[str, ...]
    is_base_form: bool = False


def words(tokens: list[bytes]) -> list[Word]:
    return list(chain.from_iterable(map(words_of_token, tokens)))


@lru_cache(maxsize=1 << 15)
def words_of_token(token: bytes) -> tuple[Word, ...]:
    text = token.decode(errors="ignore")
    if token.isascii():
        return () if token.isdigit() else (_word(text),)
    found: list[Word] = []
    for index, part in enumerate(_UNSPACED.split(text)):
        if index % 2:
            found += [_unspaced_word(part[at : at + _LONGEST_UNSPACED_ENTRY]) for at in range(len(part))]
        elif part:
            found.append(_word(part))
    return tuple(found)


def concepts(clause: list[Word]) -> list[tuple[str, ...]]:
    """For each word, the concepts of the phrase that ends with it, or else its own."""
    lexicon = load("concepts")
    found = []
    second_last = last = ""
    for word in clause:
        names = word.concepts
        if word.stem not in _ARTICLES:
            pair = f"{last} {word.stem}"
            for phrase in (pair, f"{second_last} {pair}"):
                if phrase in lexicon:
                    names = tuple(lexicon[phrase].split())
            second_last, last = last, word.stem
        found.append(names)
    return found


def _word(text: str) -> Word:
    lexicon, stem = load("concepts"), stem_of(text[:_LONGEST_WORD])
    names = lexicon.get(stem, "")
    # The table holds each prefix's first four letters too, which spares most words the search.
    if not names and text[:4] + "?" in lexicon:
        names = _first_listed(text[:size] + "*" for size in _PREFIX_SIZES)
    return Word(stem, tuple(names.split()), text.endswith("ss") or not text.endswith(("s", "ed", "ing")))


@cache
def _entry_starts() -> frozenset[str]:
    return frozenset(entry[:2] for entry in load("concepts"))


def _unspaced_word(text: str) -> Word:
    # Few pairs of characters begin an entry, which spares most places the search.
    if text[:2] in _entry_starts():
        names = _first_listed(text[:size] for size in range(len(text), 0, -1))
    else:
        names = load("concepts").get(text[0], "")
    return Word(text[:2], tuple(names.split()))


def _first_listed(keys: Iterable[str]) -> str:
    return next(filter(None, map(load("concepts").get, keys)), "")


def stem_of(word: str) -> str:
    """The same for the regular forms of an English word."""
    if len(word) <= 3 or word in ("note", "notes", "noted"):
        return word
    if word.endswith(("ies", "ied")):
        return word[:-3] + "y"
    if word[-1] == "s" and word[-2] not in "su":
        word = word[:-1]
    if len(word) > 5 and word.endswith("ing"):
        word = word[:-3]
    elif len(word) > 4 and word.endswith("ed") and word[-3] != "e":
        word = word[:-2]
    return word[:-1] if len(word) > 3 and word[-1] in ("e", word[-2]) else word

"""Validation of the policy and the baseline, so that a typing mistake is an error and never a weaker scan."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from skillx_lint.core.errors import SkillxError

_KIND_NAMES = {str: "text in quotes", int: "a whole number", list: "a list", dict: "a table"}


class InvalidError(ValueError):
    """Something is wrong with a file's content. `problems_in` adds the file's name."""


@contextmanager
def problems_in(location: str) -> Iterator[None]:
    """Prefix any validation error with `location`. The TOML and JSON parsers raise ValueError too."""
    try:
        yield
    except (ValueError, SkillxError) as error:
        raise SkillxError(f"{location}: {error}") from None
    except RecursionError:
        raise SkillxError(f"{location}: it is nested too deeply") from None


def one_of(word: str, valid: Collection[str], what: str) -> str:
    if word in valid:
        return word
    from difflib import SequenceMatcher

    nearest = max(valid, key=lambda known: SequenceMatcher(None, word[:100].lower(), known.lower()).ratio())
    raise InvalidError(f"unknown {what} '{word}'; did you mean '{nearest}'?")


def checked_table(table: object, kinds: Mapping[str, type], required: Collection[str] = ()) -> dict[str, Any]:
    """The table, once each key is known, each value is of its kind and nothing required is missing."""
    if not isinstance(table, dict):
        raise InvalidError(f"expected a table with the keys {', '.join(kinds)}")
    for key, value in table.items():
        if type(value) is not (kind := kinds[one_of(key, kinds, "key")]):
            raise InvalidError(f"'{key}' must be {_KIND_NAMES[kind]}")
    for key in required:
        if key not in table or table[key] == "":
            raise InvalidError(f"'{key}' is missing")
    return table


def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Reject a repeated JSON key: the parser keeps the last value, while a reviewer may read the first."""
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise InvalidError(f"the key '{key}' is given twice")
        table[key] = value
    return table

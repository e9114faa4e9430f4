"""The commands in a `binding.gyp`, which npm runs as it installs a package even without an install script."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator

from skillx_lint.core.locations import Leaf
from skillx_lint.core.regex import regex

_EXPANSION_OR_BRACKET = regex(r"[<>^]!@?(?P<module>pymod_do_main)?\(|[()]")


def commands(leaves: list[Leaf]) -> Iterator[Leaf]:
    """Each as the value of a `command` key."""
    for position, leaf in enumerate(leaves):
        if "action" in leaf.keys[-2:] and isinstance(leaf.keys[-1], int):
            yield leaf._replace(keys=(*leaf.keys[:-1], "command", leaf.keys[-1]))
        lines = list(_expansions(leaf.text))
        # A condition is passed to Python's eval, and an honest one only compares variables.
        if "conditions" in str(leaf.keys[-3:]) and not lines and re.search(r"[\w\]]\.\w++\(|__\w", leaf.text):
            lines = [f"python -c {shlex.quote(leaf.text)}"]
        for number, line in enumerate(lines):
            yield leaf._replace(keys=(position, number, "command"), text=line)


def _expansions(text: str) -> Iterator[str]:
    """The shell line in each outermost `<!(...)` or `<!@(...)`."""
    depth, start, prefix = 0, 0, ""
    for mark in _EXPANSION_OR_BRACKET.finditer(text):
        if depth:
            depth += -1 if mark[0] == ")" else 1
            if not depth:
                yield prefix + text[start : mark.start()]
        elif "!" in mark[0]:
            depth, start, prefix = 1, mark.end(), "python -m " if mark["module"] else ""

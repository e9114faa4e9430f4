"""Reads which skills a subagent preloads, and in which subagent a skill runs."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core.front_matter import find_front_matter
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode, encode
from skillx_lint.inputs.disk import read_entry

# One of the two keys, or YAML that could spell it in another way. Without any, the slow parser is not loaded.
_MAY_HAVE_KEY = regex(rb"""(?m)(?:skills|agent)["']?\s*:|\\[xuU\n]|^[\s{]*\?|&\S""")


class Preloads(NamedTuple):
    skills: set[str]
    subagents: set[str]


def preloads_of(file: str) -> Preloads:
    entry = read_entry(Path(), os.path.realpath(file))
    text = encode(decode(entry.data).lstrip())
    names: dict[object, set[str]] = {"skills": set(), "agent": set()}
    if (block := find_front_matter(text)) and _MAY_HAVE_KEY.search(front := text[block.start : block.end]):
        from skillx_lint.inputs.layout.resolver import settings_in

        for leaf in settings_in(entry._replace(data=front), "front.yaml"):
            if leaf.keys and leaf.keys[0] in names:
                # A value is one name, or several between commas or spaces.
                names[leaf.keys[0]] |= {name.strip("/ ") for name in (leaf.text, *re.split(r"[\s,\[\]]+", leaf.text))}
    return Preloads(names["skills"] - {""}, names["agent"] - {""})

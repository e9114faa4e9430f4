"""Taking what is private out of a user's own settings, before anything can report it."""

from __future__ import annotations

import json
import re

from skillx_lint.catalog import secrets
from skillx_lint.core.package import Entry
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode, encode

# One word that is no path, address or variable, so that a command cannot hide behind a secret's name.
_NAMED_SECRET = regex(
    r"""(?i)(?:(?:key|token|secret|passw(?:or)?d|pass|pwd|_pat|auth|authorization|credentials?|cookie)"""
    r"""\\?["']?[ \t]*+[:=]"""
    r"""|--[\w-]{0,30}(?:key|token|secret|password)(?:["']\s*+,| ))\s*+\\?["']?(?:Bearer |Basic |token )?"""
    r"""(?P<value>\w[\w.+/=:@!%-]{5,}+)(?<!\.sh)(?<!\.js)(?<!\.py)(?=["'&\\\s]|\Z)"""
    r"""|://[^\s/:@"']*+:(?P<password>[^\s/@"'$`;|&]++)@"""
)
_KEY_LIKE_SERVERS = regex(r'(?<!\\)("(?:\\u00\w\w|[a-zA-Z]){10}")\s*:\s*')


def without_private(entry: Entry) -> Entry:
    """Every line stays where it was."""
    text = decode(entry.data)
    if entry.path.endswith(".claude.json") and (servers := _servers_only(text)):
        text = _starred(servers)
        return entry._replace(data=encode(text), stable_data=encode(re.sub(r"(?m)^,\n", "", text)))
    return entry if (starred := _starred(text)) == text else entry._replace(data=encode(starred))


def _starred(text: str) -> str:
    def star(found: re.Match[str]) -> str:
        start, end = (offset - found.start() for offset in found.span(found.lastgroup or 0))
        return found[0] if "://" in found[0][start:end] else found[0][:start] + "*" * (end - start) + found[0][end:]

    return _NAMED_SECRET.sub(star, secrets.mask(text))


def _servers_only(text: str) -> str | None:
    """Claude Code keeps its servers among the user's account, history and counters. A comma stands for other lines."""
    parts, position = ["["], 0
    for key in _KEY_LIKE_SERVERS.finditer(text):
        try:
            if key.start() < position or json.loads(key[1]) != "mcpServers":
                continue
            servers, end = json.JSONDecoder().raw_decode(text, key.end())
        except (ValueError, RecursionError):
            return None
        if servers:
            parts += ["\n" + ",\n" * (lines - 1) if (lines := text.count("\n", position, key.start())) else ""]
            parts += ["{", text[key.start() : end], "},"]
            position = end
    return "".join([*parts, "]"])

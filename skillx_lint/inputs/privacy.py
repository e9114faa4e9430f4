"""Redacts secrets from the user's own settings files before they are scanned, so that no report can show them."""

from __future__ import annotations

import json
import re

from skillx_lint.catalog import secrets
from skillx_lint.core.package import Entry
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode, encode

# Only a plain word is redacted. A path, URL or variable may be part of a command, which must still be scanned.
_NAMED_SECRET = regex(
    r"""(?i)(?:(?:key|token|secret|passw(?:or)?d|pass|pwd|_pat|auth|authorization|credentials?|cookie)"""
    r"""\\?["']?[ \t]*+[:=]"""
    r"""|--[\w-]{0,30}(?:key|token|secret|password)(?:["']\s*+,| ))\s*+\\?["']?(?:Bearer |Basic |token )?"""
    r"""(?P<value>\w[\w.+/=:@!%-]{5,}+)(?<!\.sh)(?<!\.js)(?<!\.py)(?=["'&\\\s]|\Z)"""
    r"""|://[^\s/:@"']*+:(?P<password>[^\s/@"'$`;|&]++)@"""
)
# Finds "mcpServers" even where JSON escapes spell it.
_TEN_LETTER_KEY = regex(r'(?<!\\)("(?:\\u00\w\w|[a-zA-Z]){10}")\s*:\s*')


def without_private(entry: Entry) -> Entry:
    """Line numbers are preserved, so that findings point into the real file."""
    text = decode(entry.data)
    if entry.path.endswith(".claude.json") and (servers := _servers_only(text)):
        text = _redact(servers)
        return entry._replace(data=encode(text), stable_data=encode(re.sub(r"(?m)^,\n", "", text)))
    return entry if (redacted := _redact(text)) == text else entry._replace(data=encode(redacted))


def _redact(text: str) -> str:
    def star(found: re.Match[str]) -> str:
        start, end = (offset - found.start() for offset in found.span(found.lastgroup or 0))
        return found[0] if "://" in found[0][start:end] else found[0][:start] + "*" * (end - start) + found[0][end:]

    return _NAMED_SECRET.sub(star, secrets.mask(text))


def _servers_only(text: str) -> str | None:
    """Reduce ~/.claude.json, which also holds account data and history, to its servers. Other lines become commas."""
    parts, position = ["["], 0
    for key in _TEN_LETTER_KEY.finditer(text):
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

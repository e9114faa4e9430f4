"""Strips the user's own settings files of what needs no review: the guard's hooks, account data and history."""

from __future__ import annotations

import json
import re

from skillx_lint.catalog import guard_command
from skillx_lint.catalog.agents import GUARDED
from skillx_lint.core.package import Entry
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode, encode

# Finds "mcpServers" even where JSON escapes spell it.
_TEN_LETTER_KEY = regex(r'(?<!\\)("(?:\\u00\w\w|[a-zA-Z]){10}")\s*:\s*')


def reviewable_part(entry: Entry) -> Entry:
    """Line numbers are preserved, so that findings point into the real file."""
    if entry.path.endswith(".claude.json") and (servers := servers_only(decode(entry.data))):
        return entry._replace(data=encode(servers), stable_data=without_filler(servers))
    data = entry.data
    for agent in GUARDED if b"skillx_lint" in data else ():
        # Only this installation's exact command, since any other program could be named like it.
        data = data.replace(encode(json.dumps(guard_command.shell_command(agent), ensure_ascii=False)), b'""')
    return entry._replace(data=data)


def without_filler(servers: str) -> bytes:
    return encode(re.sub(r"(?m)^,\n", "", servers))


def servers_only(text: str) -> str | None:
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

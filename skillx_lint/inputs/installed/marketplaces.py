"""Reads the marketplace entry of an installed plugin, which can locate the plugin and define components for it."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from skillx_lint.catalog.agents import CLAUDE_MARKETPLACE
from skillx_lint.core.package import Entry
from skillx_lint.core.text import decode, encode
from skillx_lint.inputs.disk import read_entry
from skillx_lint.inputs.installed.records import listed, read_record, table, text, value_at


def marketplace_file(location: str) -> str:
    """`location` is the marketplace's folder, or its file."""
    return os.path.normpath(location if os.path.isfile(location) else os.path.join(location, CLAUDE_MARKETPLACE))


def entries_for(name: str, marketplace: str) -> list[dict[str, Any]]:
    entries = map(table, listed(value_at(_read(marketplace), ["plugins"])))
    return [entry for entry in entries if entry.get("name") == name]


def local_folders(name: str, marketplace: str) -> list[str]:
    """The plugin's real folder, if its entry gives a path within the marketplace."""
    root = os.path.dirname(marketplace).removesuffix(f"{os.sep}.claude-plugin")
    bases = (text(value_at(_read(marketplace), ["metadata", "pluginRoot"])), "")
    sources = filter(None, (text(entry.get("source")) for entry in entries_for(name, marketplace)))
    folders = (os.path.realpath(os.path.join(root, base, source)) for source in sources for base in bases)
    return [folder for folder in dict.fromkeys(folders) if os.path.isdir(folder)]


def excerpt(names: Iterable[str], marketplace: str) -> Entry | None:
    """The marketplace file with only these plugins' entries, each on the line of its name in the real file."""
    if not os.path.isfile(marketplace):
        return None
    whole = read_entry(Path(), os.path.realpath(marketplace))
    if _read(marketplace) is None:
        return whole  # The agent's parser may accept what ours did not.
    written, lines = decode(whole.data), dict[int, str]()
    for name in sorted(set(names)):
        found = re.search(rf'"name"\s*:\s*{re.escape(json.dumps(name))}', written)
        line = written.count("\n", 0, found.start()) if found else 0
        for entry in entries_for(name, marketplace):
            # What a source fetched is on disk by now. Only a command is run again, in every session.
            kept = {key: value for key, value in entry.items() if key != "source" or "command" in table(value)}
            lines[line] = f"{lines.get(line, '')}{json.dumps(kept, ensure_ascii=False)},"
    if not lines:
        return None
    # Blank lines would count as padding, so a comma stands for each line that is left out.
    body = "\n".join(lines.get(line, ",") for line in range(max(lines) + 1))
    return whole._replace(data=encode(f'{{"plugins": [{body}]}}'), stable_data=encode("".join(lines.values())))


@cache
def _read(marketplace: str) -> dict[str, Any] | None:
    return read_record(marketplace) if marketplace else {}

"""Tolerant access to the JSON files in which agents and installers record what they have installed."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import Any

from skillx_lint.catalog.agents import INSTALLER_FOLDER, SKILL_LOCKS
from skillx_lint.core import limits
from skillx_lint.core.text import decode
from skillx_lint.inputs.installed.folders import home, paths_of


def read_record(file: str) -> dict[str, Any] | None:
    """Empty if there is no such file, and None if it is not a JSON object."""
    if not os.path.isfile(file):
        return {}
    try:
        with open(file, "rb") as stream:
            record = json.loads(decode(stream.read(limits.TEXT_BYTES)))
    except (OSError, ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def listed(value: object) -> list[Any]:
    """Most keys take one thing or a list of them."""
    return value if isinstance(value, list) else [] if value is None else [value]


def text(value: object) -> str:
    return value if isinstance(value, str) and "\0" not in value else ""


def value_at(record: object, keys: Sequence[str]) -> object:
    for key in keys:
        record = table(record).get(key)
    return record


def skill_sources(project: Sequence[str]) -> dict[str, str]:
    """Where installers took skills from, by real path. A skill elsewhere may share a name with one in a lock file."""
    sources: dict[str, str] = {}
    for pattern in SKILL_LOCKS:
        for lock in paths_of(pattern, project=project):
            folder = home() if pattern.startswith(("~", "$")) else os.path.dirname(lock)
            for name, entry in table(value_at(read_record(lock), ["skills"])).items():
                source, ref = (text(table(entry).get(key)) for key in ("source", "ref"))
                path = os.path.realpath(os.path.join(folder, INSTALLER_FOLDER, text(name)))
                sources.setdefault(path, f"{source}@{ref}" if source and ref else source)
    return sources

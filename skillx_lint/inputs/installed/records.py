"""Reading what agents and installers have recorded. These files only say where to look, and where a package is from."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import Any

from skillx_lint.catalog.agents import SKILL_LOCKS
from skillx_lint.core import limits
from skillx_lint.core.text import decode
from skillx_lint.inputs.installed.folders import paths_of


def read_record(file: str) -> dict[str, Any] | None:
    """Empty if there is no such file, and None if it cannot be understood."""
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


def skill_sources(project: Sequence[str] = ()) -> dict[str, str]:
    """Where each skill of a project, or else of the home folder, was installed from, by its name."""
    sources: dict[str, str] = {}
    for place in SKILL_LOCKS:
        if place.startswith(("~", "$")) != bool(project):
            for lock in paths_of(place, project=project):
                for name, entry in table(table(read_record(lock)).get("skills")).items():
                    source, ref = (text(table(entry).get(key)) for key in ("source", "ref"))
                    sources.setdefault(name, f"{source}@{ref}" if source and ref else source)
    return sources

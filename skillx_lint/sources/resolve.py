"""Turning what the user named (a folder, a SKILL.md, an archive or a repository) into skill folders on disk."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from skillx_lint.errors import SkillxError
from skillx_lint.sources.discovery import Discovery, find_skills
from skillx_lint.sources.skill import SkillFolder

_ARCHIVE_SUFFIXES = (".zip", ".skill", ".tar.gz", ".tgz", ".tar")
_REMOTE = r"github:|[A-Za-z][\w+.-]*://|[\w.-]+@[\w.-]+:"
_MOST_NAMED = 10


class Source(NamedTuple):
    skills: list[SkillFolder]
    # Sentences for the report's summary.
    notes: list[str]
    # The folder that was searched.
    root: Path


@contextmanager
def open_source(source: str, scratch: Path | None = None) -> Iterator[Source]:
    """The skills of a source. What had to be fetched or unpacked lies in a private folder, under `scratch` if given."""
    path = Path(source)
    is_archive = source.lower().endswith(_ARCHIVE_SUFFIXES) and os.path.isfile(source)
    if not is_archive and (os.path.lexists(source) or not re.match(_REMOTE, source)):
        yield _source(source, find_skills(path), [], path if path.is_dir() else path.parent)
        return

    import tempfile

    with tempfile.TemporaryDirectory(prefix="skillx-source-", dir=scratch) as private:
        root = Path(private, "files")
        root.mkdir()
        if is_archive:
            from skillx_lint.sources.unpack import unpack_archive

            unpacked = unpack_archive(path, root)
        else:
            from skillx_lint.sources.remote import fetch

            unpacked = fetch(source, root, repository=Path(private, "git"))
        yield _source(unpacked.label, unpacked.found, unpacked.notes, root)


def some_of(names: list[str]) -> str:
    """The names, or the first few of many."""
    rest = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + rest


def _source(label: str, found: Discovery, notes: list[str], root: Path) -> Source:
    if not found.skills:
        raise SkillxError(f"{label}: no skill found; a skill is a folder with a SKILL.md")
    if found.unscanned:
        notes = [*notes, f"Not scanned, being outside every skill: {some_of(found.unscanned)}."]
    return Source(found.skills, notes, root)

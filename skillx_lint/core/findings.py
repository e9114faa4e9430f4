"""Levels, and what a rule reports."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple


class Level(IntEnum):
    PASS = 0
    INFO = 1
    WARN = 2
    DANGER = 3
    BLOCK = 4

    @property
    def label(self) -> str:
        """The spelling used in flags, JSON and the policy."""
        return self.name.lower()


class SourceLine(NamedTuple):
    """A line to show, with credentials masked. `text[start:end]` is what matched; of a long line `text` is a part."""

    # Inside an archive, the member's line.
    number: int
    text: str
    start: int = 0
    end: int = 0
    # Whether `text` reaches to the start of the line, and to its end.
    has_start: bool = True
    has_end: bool = True


@dataclass(frozen=True, slots=True)
class Related:
    """A labelled span. A finding's related spans are the locations that it depends on, such as the start of a flow."""

    file: str
    line: int
    message: str
    column: int = 1
    # Zero where only the line is known.
    end_line: int = 0
    end_column: int = 0
    context: str = ""
    source: tuple[SourceLine, ...] = ()


@dataclass(frozen=True, slots=True)
class Finding:
    """Lines and columns count code points from 1, and `end_column` is exclusive.

    `skill` is relative to the working directory and `file` to the skill. Credentials in `message` and `context` are
    masked, but both still hold a stranger's text: escape them for wherever they are shown.
    """

    rule_id: str
    level: Level
    message: str
    skill: str
    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    context: str
    # Covers the source, its related locations, the values they resolve to and when it runs; not the position.
    content_hash: str
    # Unique in a report: covers the rule, skill, file and content, and which copy of that content this is.
    fingerprint: str
    related: tuple[Related, ...] = ()
    # Whether the earlier version lacked it. None where there was no comparison.
    new: bool | None = None
    # `content_hash` without what `input_files` add to it: settings, arguments, data files and triggers.
    source_hash: str = ""
    input_files: tuple[str, ...] = ()
    # Digests of the files that it depends on. They stay the same when an upgrade changes the analysis.
    digests: tuple[str, ...] = ()
    # Whether it is about an address or a path whose beginning the scan could not resolve.
    has_unknown_target: bool = False
    # The parts of `message`: the rule's title, what it names in parentheses, and the archive member that it lies in.
    title: str = ""
    detail: str = ""
    # Where the prose model gave the finding: its score, in hundredths of a logit.
    score: int | None = None
    member: str = ""
    # Empty for a finding about a whole file.
    source: tuple[SourceLine, ...] = ()

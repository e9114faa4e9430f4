"""Levels, and what a rule reports."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum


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


@dataclass(frozen=True, slots=True)
class Related:
    """Another place that a finding depends on, such as the start of a flow."""

    file: str
    line: int
    message: str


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
    # Covers the source, its related places and the values they resolve to; not the position.
    content_hash: str
    # Unique in a report: covers the rule, skill, file and content, and which copy of that content this is.
    fingerprint: str
    related: tuple[Related, ...] = ()

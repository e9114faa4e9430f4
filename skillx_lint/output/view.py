"""Display options for a report, and the paths that it shows."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core.findings import Finding, Level, Related
from skillx_lint.core.report import SkillReport
from skillx_lint.output.summary import package_title


class View(NamedTuple):
    # The level at which the command fails.
    threshold: Level
    verbose: bool = False
    colour: bool = False
    # The root that SARIF, GitHub, GitLab and Markdown paths are relative to. None means the working directory.
    repository: Path | None = None
    # Whether text paths are relative to it too, as in `lint`, instead of to the skill.
    repository_paths: bool = False
    # Whether text leaves out source lines and remedies.
    concise: bool = False
    # Text lists only the findings of these rules, if any are named, and from this level up.
    rules: frozenset[str] = frozenset()
    min_level: Level = Level.INFO
    # Whether it is the report at `run`'s gate, where every finding is listed and has a number.
    numbered: bool = False
    # The terminal's columns. None for a file or a pipe, where sentences are not wrapped.
    width: int | None = None

    def lists(self, finding: Finding) -> bool:
        """Whether the finding passes --rule and --min-level."""
        return finding.level >= self.min_level and (not self.rules or finding.rule_id in self.rules)


class Paths:
    """Turns a skill's label, and a file within the skill, into a path from the repository's root."""

    def __init__(self, view: View) -> None:
        self._root = view.repository
        self.skill: Callable[[str], str] = cache(self._locate)

    def title(self, package: SkillReport) -> str:
        return package_title(package, self.skill(package.path))

    def file(self, skill: str, file: str) -> str:
        return posixpath.join(self.skill(skill), file).removeprefix("./")

    def real_file(self, skill: str, span: Finding | Related) -> str:
        """Like `file`, with links resolved, since a code host cannot annotate a line through a link."""
        path = self.file(skill, span.file)
        # A finding with no source lines is about the link itself.
        if self._root is None or not span.source:
            return path
        real, root = Path(os.path.realpath(self._root / path)), os.path.realpath(self._root)
        return real.relative_to(root).as_posix() if real.is_relative_to(root) else path

    def _locate(self, label: str) -> str:
        # A fetched plugin is known by its address.
        if self._root is not None and "://" not in label:
            # The real path comes first, because a code host cannot open a file through a linked folder.
            for expand in (os.path.realpath, os.path.abspath):
                if (folder := Path(expand(label))).is_relative_to(root := expand(self._root)):
                    return folder.relative_to(root).as_posix()
        return label

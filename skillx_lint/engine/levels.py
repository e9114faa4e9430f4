"""Which level a rule has in a file, under the policy's levels and overrides."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache

from skillx_lint.core.findings import Level
from skillx_lint.core.options import Override, ScanOptions
from skillx_lint.core.text import encode
from skillx_lint.rules import RULES


class Levels:
    """None stands for a rule that is off. Files are relative to `root`, and that to the working directory."""

    def __init__(self, options: ScanOptions, root: str) -> None:
        self._root = root
        self._overrides = options.overrides
        own = {rule.id: rule.level if options.pedantic or not rule.pedantic else None for rule in RULES.values()}
        self._everywhere = own | {rule.id: rule.level for rule in options.custom_rules} | dict(options.levels)
        self._everywhere |= {rule_id: level for rule_id, level in own.items() if level is Level.BLOCK}
        self._in_file: dict[str, dict[str, Level | None]] = {}

    def is_ever_on(self, rule_id: str) -> bool:
        return any([self._everywhere[rule_id], *(override.levels.get(rule_id) for override in self._overrides)])

    def is_off(self, rule_id: str, file: str) -> bool:
        """False for an unknown rule, so that its baseline entries are reported as stale."""
        return rule_id in self._everywhere and self.of(rule_id, file) is None

    def of(self, rule_id: str, file: str) -> Level | None:
        if file not in self._in_file:
            covering = (override for override in self._overrides if _covers(override, os.path.join(self._root, file)))
            self._in_file[file] = {name: level for override in covering for name, level in override.levels.items()}
        return self._in_file[file].get(rule_id, self._everywhere.get(rule_id))


def _covers(override: Override, path: str) -> bool:
    """Whether the override applies. A path outside the policy's folder is matched as reports show it."""
    location, folder = os.path.abspath(path), os.path.join(os.path.abspath(override.folder), "")
    path = location.removeprefix(folder) if location.startswith(folder) else os.path.normpath(path)
    return path_matcher(override.paths)(path)


@cache
def path_matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    """The patterns are in gitignore syntax."""
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec.from_lines(patterns)
    # pathspec fails on a file name that is not UTF-8.
    return lambda path: spec.match_file(encode(path).decode())

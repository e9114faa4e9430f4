"""The settings that change what a scan finds."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from skillx_lint.core.findings import Level
from skillx_lint.core.package import PackageKind


class CustomRule(NamedTuple):
    id: str
    level: Level
    message: str
    # RE2 syntax, so that matching takes linear time; `^` and `$` match at each line.
    pattern: str
    # gitignore syntax, relative to the skill; none means every text file.
    files: tuple[str, ...] = ()


class Override(NamedTuple):
    """Other levels for some paths."""

    # gitignore syntax, relative to `folder`.
    paths: tuple[str, ...]
    levels: Mapping[str, Level | None]
    folder: str = "."


class ScanScope(NamedTuple):
    """Which packages are taken, and how much of each."""

    kinds: frozenset[PackageKind] = frozenset(PackageKind)
    # Whether every rule applies to every file of a plugin, reached or not.
    all_files: bool = False


EVERY_KIND = ScanScope()


class ScanOptions(NamedTuple):
    pedantic: bool = False
    link_hosts: tuple[str, ...] = ()
    trusted_installers: tuple[str, ...] = ()
    custom_rules: tuple[CustomRule, ...] = ()
    # None switches a rule off. Giving a level to a pedantic rule switches it on.
    levels: Mapping[str, Level | None] = {}
    overrides: tuple[Override, ...] = ()
    use_cache: bool = False
    # The policy's [allow] table. A kind that has no key is not restricted.
    allow: Mapping[str, tuple[str, ...]] = {}

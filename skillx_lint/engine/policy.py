"""The policy file: a team's threshold, exclusions, allow lists, levels and custom rules."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from skillx_lint.core.errors import SkillxError
from skillx_lint.core.findings import Level
from skillx_lint.core.options import EVERY_KIND, CustomRule, Override, ScanOptions
from skillx_lint.core.package import PackageKind
from skillx_lint.core.text import decode
from skillx_lint.engine.levels import path_matcher
from skillx_lint.engine.validation import InvalidError, checked_table, one_of, problems_in
from skillx_lint.rules import RULES

POLICY_FILE = "skillx-lint.toml"

_KEYS = {
    "extend": str,
    "fail-on": str,
    "kinds": list,
    "exclude": list,
    "link-hosts": list,
    "trusted-installers": list,
    "allow": dict,
    "levels": dict,
    "overrides": list,
    "rules": list,
}
_LONGEST_CHAIN = 32
_OVERRIDE_KEYS = {"paths": list, "levels": dict}
_RULE_KEYS = {"id": str, "level": str, "message": str, "pattern": str, "files": list}
# The user's own configuration is for `audit` alone.
_KINDS = [kind.value for kind in PackageKind if kind is not PackageKind.HOME]
_LEVELS = {level.label: level for level in Level if level is not Level.PASS}


class Policy:
    def __init__(
        self,
        fail_on: Level | None = None,
        exclude: tuple[str, ...] = (),
        options: ScanOptions | None = None,
        kinds: frozenset[PackageKind] = EVERY_KIND.kinds,
    ) -> None:
        self.kinds = kinds
        self.fail_on = fail_on
        self.exclude = exclude
        self.options = options or ScanOptions()
        self._excluded = path_matcher(exclude) if exclude else None

    @property
    def rule_ids(self) -> list[str]:
        return [*RULES, *(rule.id for rule in self.options.custom_rules)]

    def is_excluded(self, path: str) -> bool:
        """Whether `lint` passes over this path, which is relative to the repository."""
        return self._excluded is not None and self._excluded(path)


def read_policy_file(path: Path) -> tuple[str, bytes]:
    """Its name in messages, and its content."""
    try:
        return str(path), path.read_bytes()
    except OSError as error:
        raise SkillxError(f"{path}: the policy cannot be read ({error.strerror})") from None


def load_policy(
    path: Path, read: Callable[[Path], tuple[str, bytes]] = read_policy_file, folder: Path | None = None
) -> Policy:
    """The paths of its overrides are relative to `folder`, which by default is the file's own."""
    import tomllib

    chain: dict[str, dict[str, Any]] = {}
    file: Path | None = path
    while file:
        name, data = read(file)
        with problems_in(name):
            if name in chain or len(chain) == _LONGEST_CHAIN:
                raise InvalidError(f"'extend' leads in a circle, or through more than {_LONGEST_CHAIN} files")
            try:
                chain[name] = checked_table(tomllib.loads(decode(data)), _KEYS)
            except tomllib.TOMLDecodeError as error:
                raise InvalidError(f"not valid TOML: {error}") from None
            if "://" in (base := chain[name].get("extend", "")):
                raise InvalidError("'extend' must name a local file; nothing is fetched")
        file = Path(os.path.normpath(file.parent / base)) if base else None

    merged: dict[str, Any] = {}
    for name, table in reversed(chain.items()):
        merged |= {
            key: merged.get(key, {}) | value if isinstance(value, dict) else value for key, value in table.items()
        }
        # Checked after each file, so that an error names the file that it is in.
        with problems_in(name):
            policy = _policy(merged, folder or path.parent)
    return policy


def _policy(table: Mapping[str, Any], folder: Path) -> Policy:
    custom_rules = _custom_rules(table.get("rules", []))
    options = ScanOptions(
        link_hosts=tuple(_host(each, "link-hosts") for each in _strings(table, "link-hosts")),
        trusted_installers=tuple(
            _address_prefix(each, "trusted-installers") for each in _strings(table, "trusted-installers")
        ),
        custom_rules=custom_rules,
        levels=_levels(table.get("levels", {}), custom_rules),
        overrides=tuple(_overrides(table.get("overrides", []), custom_rules, os.path.realpath(folder))),
        allow=_allow_lists(table.get("allow", {})),
    )
    fail_on = _level(table["fail-on"]) if "fail-on" in table else None
    return Policy(fail_on, _strings(table, "exclude"), options, _kinds(table))


def _allow_lists(table: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    with problems_in("[allow]"):
        if misplaced := sorted(_KEYS.keys() & table.keys()):
            raise InvalidError(f"'{misplaced[0]}' belongs above the first [table] of the file")
        checks = {"servers": _source, "hosts": _host, "plugin-sources": _source}
        checked_table(table, dict.fromkeys(checks, list))
        return {key: tuple(checks[key](each, key) for each in _strings(table, key)) for key in table}


def _source(source: str, key: str) -> str:
    if "://" in source.partition("?")[0]:
        return _address_prefix(source, key)
    from packageurl import PackageURL

    try:
        return PackageURL.from_string(source).to_string()
    except ValueError:
        # Anyone can give a server any name.
        raise InvalidError(
            f"{key}: '{source}' is neither a package URL, like 'pkg:npm/@playwright/mcp', nor an address prefix, "
            "like 'https://mcp.example.com/'"
        ) from None


def _kinds(table: Mapping[str, Any]) -> frozenset[PackageKind]:
    if "kinds" not in table:
        return EVERY_KIND.kinds
    if not (words := _strings(table, "kinds")):
        raise InvalidError("'kinds' is empty, so nothing would be scanned; leave it out to scan every kind")
    return frozenset(PackageKind(one_of(word.lower(), _KINDS, "kind")) for word in words)


def _strings(table: Mapping[str, Any], key: str) -> tuple[str, ...]:
    values = tuple(table.get(key, ()))
    if not all(isinstance(value, str) and value.strip() for value in values):
        raise InvalidError(f"each item of '{key}' must be text in quotes, and not empty")
    return values


def _level(word: str) -> Level:
    return _LEVELS[one_of(word.lower(), _LEVELS, "level")]


def _host(host: str, key: str) -> str:
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", host):
        raise InvalidError(f"{key}: '{host}' is not a host name; write it like 'docs.example.com'")
    return host.lower()


def _address_prefix(prefix: str, key: str) -> str:
    if not (parts := re.fullmatch(r"((?:https?|wss?)://[\w.-]+(?::\d+)?|file://)(/[^\s*]*)?", prefix, re.IGNORECASE)):
        raise InvalidError(f"{key}: '{prefix}' is not an address prefix; write it like 'https://get.example.com/tool/'")
    # Without the slash, https://example.com would also match https://example.com.attacker.invalid.
    return parts[1].lower() + (parts[2] or "/")


def _levels(table: Mapping[str, object], custom_rules: tuple[CustomRule, ...]) -> dict[str, Level | None]:
    defaults = {rule.id: rule.level for rule in RULES.values()} | {rule.id: rule.level for rule in custom_rules}
    levels: dict[str, Level | None] = {}
    for key, word in table.items():
        with problems_in("[levels]"):
            if key in _KEYS:
                raise InvalidError(f"'{key}' belongs above the first [table] of the file")
            rule_id = one_of(key.upper(), defaults, "rule ID")
            if defaults[rule_id] is Level.BLOCK:
                raise InvalidError(f"{rule_id} is a BLOCK rule, and its level cannot be changed")
            if not isinstance(word, str):
                raise InvalidError(f'{rule_id} must be "off" or a level in quotes')
            levels[rule_id] = _LEVELS.get(one_of(word.lower(), ["off", *_LEVELS], "level"))
    return levels


def _overrides(tables: list[object], custom_rules: tuple[CustomRule, ...], folder: str) -> Iterator[Override]:
    for number, unchecked in enumerate(tables, 1):
        with problems_in(f"[[overrides]] number {number}"):
            table = checked_table(unchecked, _OVERRIDE_KEYS, required=_OVERRIDE_KEYS)
            if not (paths := _strings(table, "paths")):
                raise InvalidError("'paths' is empty; for every path, use [levels]")
            path_matcher(paths)
            override = Override(paths, _levels(table["levels"], custom_rules), folder)
        yield override


def _custom_rules(tables: list[object]) -> tuple[CustomRule, ...]:
    rules: dict[str, CustomRule] = {}
    for number, unchecked in enumerate(tables, 1):
        with problems_in(f"[[rules]] number {number}"):
            table = checked_table(unchecked, _RULE_KEYS, required=("id", "level", "message", "pattern"))
            rule_id = table["id"].upper()
            if not re.fullmatch(r"[A-Z][A-Z0-9]*-[0-9]+", rule_id):
                raise InvalidError(f"'{table['id']}' is not a rule ID; write it like 'XX-001'")
            if rule_id in RULES or rule_id in rules:
                raise InvalidError(f"the ID {rule_id} is taken; choose another")
            _check_pattern(table["pattern"])
            if files := _strings(table, "files"):
                path_matcher(files)
            rules[rule_id] = CustomRule(rule_id, _level(table["level"]), table["message"], table["pattern"], files)
    return tuple(rules.values())


def _check_pattern(pattern: str) -> None:
    import re2

    quiet = re2.Options()
    quiet.log_errors = False
    try:
        compiled = re2.compile(pattern, quiet)
    except re2.error as error:
        raise InvalidError(
            f"the pattern is not valid RE2, which has no look-around or back-references: {decode(error.args[0])}"
        ) from None
    if compiled.search(""):
        raise InvalidError("the pattern matches empty text, so it would fire everywhere")

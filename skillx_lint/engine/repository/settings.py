"""The policy and the baseline of a repository, from disk, from the index or from a commit."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core.errors import SkillxError
from skillx_lint.engine.policy import POLICY_FILE, Policy, parse_policy
from skillx_lint.engine.repository.baseline import BASELINE_FILE, Acceptance, parse_baseline
from skillx_lint.inputs.git.client import commit_of
from skillx_lint.inputs.git.objects import GitFile, files_at, files_in_index, read_objects

SETTINGS_FILES = (POLICY_FILE, BASELINE_FILE)

# A change to the far end of a link would alter the settings without their names being in the diff.
_NOT_A_FILE = "it must be a regular file, not a link or a folder"


class Settings(NamedTuple):
    policy: Policy
    baseline: list[Acceptance]
    # What they were read from, by file name.
    content: Mapping[str, bytes]


def settings_on_disk(root: Path, *, allow_unknown_rules: bool = False) -> Settings:
    content = {}
    for name in SETTINGS_FILES:
        path = root / name
        if os.path.lexists(path):
            if path.is_symlink() or not path.is_file():
                raise SkillxError(f"{name}: {_NOT_A_FILE}")
            content[name] = path.read_bytes()
    return _parse(root, content, "", allow_unknown_rules)


def settings_at(root: Path, ref: str) -> Settings:
    return _from_git(root, files_at(root, commit_of(root, ref), *SETTINGS_FILES), f"{ref}:")


def settings_staged(root: Path) -> Settings:
    """pre-commit leaves untracked files on disk, and a baseline that is not staged will not be in the commit."""
    return _from_git(root, {path: file for path, file in files_in_index(root).items() if path in SETTINGS_FILES}, "")


def _from_git(root: Path, files: Mapping[str, GitFile], prefix: str) -> Settings:
    content = {}
    for entry in read_objects(root, files):
        if entry.problem or entry.link is not None or entry.path not in SETTINGS_FILES:
            raise SkillxError(f"{prefix}{entry.path}: {entry.problem or _NOT_A_FILE}")
        content[entry.path] = entry.data
    return _parse(root, content, prefix)


def _parse(root: Path, content: Mapping[str, bytes], prefix: str, allow_unknown_rules: bool = False) -> Settings:
    policy = parse_policy(content[POLICY_FILE], prefix + POLICY_FILE, root) if POLICY_FILE in content else Policy()
    if BASELINE_FILE not in content:
        return Settings(policy, [], content)
    rule_ids = None if allow_unknown_rules else set(policy.rule_ids)
    return Settings(policy, parse_baseline(content[BASELINE_FILE], prefix + BASELINE_FILE, rule_ids), content)

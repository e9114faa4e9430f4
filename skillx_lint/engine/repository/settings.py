"""The policy and the baseline of a repository, from disk, from the index or from a commit."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core.errors import SkillxError
from skillx_lint.engine.policy import POLICY_FILE, Policy, load_policy, read_policy_file
from skillx_lint.engine.repository.baseline import BASELINE_FILE, Acceptance, parse_baseline
from skillx_lint.inputs.git.client import commit_of, run_git
from skillx_lint.inputs.git.objects import SUBMODULE, GitFile, files_at, files_in_index, read_objects
from skillx_lint.inputs.paths import in_repository, lineage

# A change to the target of a link would alter the settings without their names being in the diff.
_NOT_A_FILE = "it must be a regular file, not a link or a folder"


class Settings(NamedTuple):
    policy: Policy
    baseline: list[Acceptance]
    # The files of the repository that they were read from, by path.
    content: Mapping[str, bytes]


class SettingsReader(NamedTuple):
    """`config` takes the place of the repository's policy. A file outside the repository is always read from disk."""

    root: Path
    config: Path | None = None
    allow_unknown_rules: bool = False

    def on_disk(self) -> Settings:
        return self._read(partial(_from_disk, self.root), "")

    def staged(self) -> Settings:
        """pre-commit leaves untracked files on disk, and settings that are not staged will not be in the commit."""
        index = cache(partial(files_in_index, self.root))
        return self._read(lambda path: _from_git(self.root, index(), path), "", missing="it is not staged")

    def at(self, ref: str) -> Settings:
        commit = commit_of(self.root, ref)

        def read(path: str) -> bytes | None:
            return _from_git(self.root, files_at(self.root, commit, path.partition("/")[0]), path)

        return self._read(read, f"{ref}:")

    def _read(
        self, read: Callable[[str], bytes | None], prefix: str, missing: str = "there is no such file"
    ) -> Settings:
        content = {}

        def exists(path: str) -> bool:
            try:
                if path not in content and (data := read(path)) is not None:
                    content[path] = data
            except SkillxError as error:
                raise SkillxError(f"{prefix}{path}: {error}") from None
            return path in content

        def read_policy(file: Path) -> tuple[str, bytes]:
            if (path := in_repository(self.root, file) or in_repository(self.root, os.path.realpath(file))) is None:
                return read_policy_file(file)
            if not exists(path):
                raise SkillxError(f"{prefix}{path}: the policy cannot be read ({missing})")
            return prefix + path, content[path]

        has_policy = self.config or exists(POLICY_FILE)
        policy = load_policy(self.config or self.root / POLICY_FILE, read_policy, self.root) if has_policy else Policy()
        # Another policy need not define the custom rules that the repository's baseline names.
        rule_ids = None if self.allow_unknown_rules or self.config else set(policy.rule_ids)
        baseline = (
            parse_baseline(content[BASELINE_FILE], prefix + BASELINE_FILE, rule_ids) if exists(BASELINE_FILE) else []
        )
        return Settings(policy, baseline, content)


def _from_disk(root: Path, path: str) -> bytes | None:
    if not os.path.lexists(root / path):
        return None
    if any((root / each).is_symlink() for each in lineage(path)) or not (root / path).is_file():
        raise SkillxError(_NOT_A_FILE)
    return (root / path).read_bytes()


def _from_git(root: Path, files: Mapping[str, GitFile], path: str) -> bytes | None:
    nearest = next((each for each in lineage(path) if each in files), None)
    if nearest is None:
        if any(each.startswith(f"{path}/") for each in files):
            raise SkillxError(_NOT_A_FILE)
        return None
    if nearest != path and files[nearest].mode == SUBMODULE:
        # A shared policy in a submodule counts as it is in the commit that the repository records.
        blob = f"{files[nearest].object_id}:{path.removeprefix(f'{nearest}/')}"
        return run_git("cat-file", "blob", blob, cwd=root / nearest, other_repository=True)
    (entry,) = read_objects(root, {nearest: files[nearest]})
    if entry.problem or entry.link is not None or nearest != path:
        raise SkillxError(entry.problem or _NOT_A_FILE)
    return entry.data

"""Finding the commits that a workflow's event refers to, in a checkout that is shallow by default."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from skillx_lint.core.errors import SkillxError
from skillx_lint.inputs.git import client as git


class Event:
    def __init__(self, root: Path, payload: dict[str, Any]) -> None:
        self._root = root
        self._payload = payload
        self._pull = payload.get("pull_request")

    @property
    def is_pull_request(self) -> bool:
        return self._pull is not None

    def trusted_commit(self) -> str | None:
        """For a pull request from a fork, the commit whose policy counts."""
        if self._pull is None:
            return None
        # A fork that has been deleted has no `repo`.
        if (self._pull["head"]["repo"] or {}).get("full_name") == self._pull["base"]["repo"]["full_name"]:
            return None
        return self._merged_into(self._pull) or str(self._pull["base"]["sha"])

    def starting_commit(self) -> str:
        """The commit that the change began from."""
        if self._pull is None:
            before = self._payload.get("before") or self._payload.get("merge_group", {}).get("base_sha", "")
            if not before.strip("0"):
                raise SkillxError("this event has no earlier commit")
            start = self.fetched(before)
        elif parent := self._merged_into(self._pull):
            start = self.fetched(parent)
        else:
            tip = self.fetched(self._pull["base"]["sha"])
            self.fetch_history(tip)
            start = git.merge_base(self._root, tip)
        if start == git.commit_of(self._root, "HEAD"):
            raise SkillxError("the checkout does not hold the change; see the `ref` input of actions/checkout")
        return start

    def fetch_history(self, *commits: str) -> None:
        if self._is_shallow():
            self._fetch("--unshallow", "origin", *commits, git.commit_of(self._root, "HEAD"))

    def fetched(self, ref: str) -> str:
        if commit := git.find_commit(self._root, ref):
            return commit
        depth = ["--depth=1"] if self._is_shallow() else []
        self._fetch(*depth, "--end-of-options", "origin", ref.removeprefix("origin/"))
        return git.commit_of(self._root, "FETCH_HEAD")

    def _merged_into(self, pull: dict[str, Any]) -> str | None:
        """The base's side of GitHub's trial merge, if that is what was checked out. It can be newer than `base.sha`."""
        # A shallow clone hides a commit's parents from everything but the object itself.
        headers = git.git_line(self._root, "cat-file", "commit", "HEAD").partition("\n\n")[0].split("\n")
        parents = [header.removeprefix("parent ") for header in headers if header.startswith("parent ")]
        return parents[0] if parents[1:] == [pull["head"]["sha"]] else None

    def _is_shallow(self) -> bool:
        return git.git_line(self._root, "rev-parse", "--is-shallow-repository") == "true"

    def _fetch(self, *arguments: str) -> None:
        try:
            git.run_git("fetch", "--no-tags", "--no-recurse-submodules", *arguments, cwd=self._root)
        except git.GitError as error:
            raise SkillxError(
                f"a commit could not be fetched ({error.reason}); give actions/checkout `fetch-depth: 0`"
            ) from None

"""Revising the baseline for `accept`: adding entries, dropping stale ones and following renames."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from skillx_lint.core.findings import Level
from skillx_lint.engine.renames import Renames
from skillx_lint.engine.repository.baseline import Acceptance, Located
from skillx_lint.engine.repository.lint import Linter
from skillx_lint.engine.repository.matching import Matching, accepted_by, skill_path
from skillx_lint.inputs.git import client as git
from skillx_lint.inputs.git.objects import files_at
from skillx_lint.inputs.paths import inside, lineage


class AcceptRequest(NamedTuple):
    # Paths of the repository, each with the lines that are meant; no lines means all of it.
    paths: Mapping[str, Collection[int]]
    # No IDs means every rule.
    rules: Collection[str]
    # None accepts nothing.
    reason: str | None
    expires: str
    prune: bool
    # Set to take the findings of the outside plugins that differ from HEAD, in place of the repository's own.
    on_fetch: Callable[[str], None] | None = None

    def names(self, located: Located) -> bool:
        named = [self.paths[path] for path in lineage(located.path) if path in self.paths]
        is_on_line = any(not lines or located.finding.line in lines for lines in named)
        return is_on_line and (not self.rules or located.finding.rule_id in self.rules)


class Revision(NamedTuple):
    entries: list[Acceptance]
    accepted: list[Located]
    blocked: list[Located]
    dropped: list[Acceptance]
    # The old path of each skill or file that was renamed, and its new one.
    renames: dict[str, str]


def revise_baseline(linter: Linter, request: AcceptRequest) -> Revision:
    _, matching = linter.scan(linter.work_tree(), {"."} if request.prune else request.paths)
    entries, unaccepted = Counter(matching.entries), matching.unaccepted
    dropped: list[Acceptance] = []
    renames: dict[str, str] = {}
    if request.prune:
        carried = _follow_renames(linter, matching)
        dropped = [entry for index, entry in enumerate(matching.stale) if index not in carried] + matching.expired
        entries -= Counter(dropped)
        # Every entry that stays is written afresh, with today's lines and digests.
        kept = [(matching.entries[index], its) for index, its in matching.accepted_by.items()]
        for entry, findings in (*kept, *((matching.stale[index], its) for index, its in carried.items())):
            entries[entry] -= 1
            entries.update(Acceptance.of(each, entry.reason, entry.expires) for each in findings)
        for index, (located, *_) in carried.items():
            old = matching.stale[index]
            renames.update(
                [(old.skill, located.skill) if old.skill != located.skill else (old.identity.path, located.path)]
            )
        taken = {id(each) for its in carried.values() for each in its}
        unaccepted = [each for each in unaccepted if id(each) not in taken]

    if request.on_fetch:
        followed = linter.followed(matching.skills, git.find_commit(linter.root, "HEAD"), request.on_fetch)
        unaccepted = [Located(each.skill, each) for each in (*followed.findings, *followed.unchanged)]
        request = request._replace(paths={".": ()})
    named = [each for each in unaccepted if request.reason is not None and request.names(each)]
    accepted = [each for each in named if each.finding.level is not Level.BLOCK]
    renewed = {(each.path, each.finding.rule_id, each.finding.content_hash) for each in accepted}
    entries -= Counter(entry for entry in matching.expired if entry.identity[:3] in renewed)
    entries.update(Acceptance.of(each, request.reason or "", request.expires) for each in accepted)
    blocked = [each for each in named if each.finding.level is Level.BLOCK]
    return Revision(list(entries.elements()), accepted, blocked, dropped, renames)


def _follow_renames(linter: Linter, matching: Matching) -> dict[int, list[Located]]:
    """By a stale entry's index, the findings that it accepts under its file's new name."""
    root = linter.root
    candidates = [each for each in matching.unaccepted if each.finding.level is not Level.BLOCK]
    gone = {entry.identity.path for entry in matching.stale if not os.path.lexists(root / entry.identity.path)}
    by_commit: dict[str | None, set[str]] = {}
    for path in sorted(gone) if candidates else ():
        by_commit.setdefault(_last_commit_with(linter, path), set()).add(path)

    # Where a file was never committed, its findings are all there is to go by.
    never_committed = by_commit.pop(None, set())
    by_content = {(each.finding.content_hash, part): each.path for each in candidates for part in _parts(each)}
    new_paths = {
        entry.identity.path: by_content[entry.identity.hash, part]
        for entry in matching.stale
        for part in (entry.skill, entry.file)
        if entry.identity.path in never_committed and (entry.identity.hash, part) in by_content
    }
    skills = {each.skill for each in candidates}
    after = [each for each in matching.skills if skill_path(root, each) in skills]
    for commit, paths in by_commit.items():
        assert commit
        # The candidates' own earlier versions take part, since a package that was already there is no rename.
        before = linter.reports_at(commit, {*paths, *(each.path for each in candidates)})
        origins = Renames(before, after, one_root=True).origins(across_packages=False)
        for (new, new_file), (old, old_file) in origins.items():
            if (path := inside(skill_path(root, before[old]), old_file)) in paths:
                new_paths[path] = inside(skill_path(root, after[new]), new_file)

    moved = [
        entry._replace(identity=entry.identity._replace(path=new_paths.get(entry.identity.path, "")))
        for entry in matching.stale
    ]
    return accepted_by(moved, candidates)


def _parts(located: Located) -> tuple[str, str]:
    return located.skill, located.finding.file


def _last_commit_with(linter: Linter, path: str) -> str | None:
    head = git.find_commit(linter.root, "HEAD")
    if head is None or files_at(linter.root, head, path):
        return head
    removals = git.git_records(linter.root, "log", "-1", "--format=%H", head, "--", path)
    return git.find_commit(linter.root, f"{removals[0]}^") if removals else None

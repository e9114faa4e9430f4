"""Working out the next baseline: new entries, dropped ones, and those that follow a renamed skill or file."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.text import decode
from skillx_lint.engine.repository.baseline import Acceptance, Subject
from skillx_lint.engine.repository.lint import Linter
from skillx_lint.engine.repository.matching import Matching, cover
from skillx_lint.inputs.disk import read_entry
from skillx_lint.inputs.git import client as git
from skillx_lint.inputs.git.objects import GitFile, files_at, read_objects
from skillx_lint.inputs.git.work_tree import WorkTree
from skillx_lint.inputs.paths import lineage, manifests_among, parent_of

# As for git's own detection of renames.
_SIMILAR = 0.5


class Request(NamedTuple):
    # Paths of the repository, each with the lines that are meant; no lines means all of it.
    paths: Mapping[str, Collection[int]]
    # No IDs means every rule.
    rules: Collection[str]
    # None accepts nothing.
    reason: str | None
    expires: str
    prune: bool

    def names(self, subject: Subject, finding: Finding) -> bool:
        named = [self.paths[path] for path in lineage(subject.path) if path in self.paths]
        return any(not lines or finding.line in lines for lines in named) and subject.rule in (
            self.rules or [subject.rule]
        )


class Revision(NamedTuple):
    entries: list[Acceptance]
    accepted: list[tuple[Subject, Finding]]
    blocked: list[tuple[Subject, Finding]]
    dropped: list[Acceptance]
    # The old path of each skill or file that was renamed, and its new one.
    renames: dict[str, str]


def revise_baseline(linter: Linter, request: Request) -> Revision:
    tree = linter.work_tree()
    _, matching = linter.scan(tree, {"."} if request.prune else request.paths)
    entries = Counter(linter.settings.baseline)
    unaccepted = dict(enumerate(matching.unaccepted))
    dropped: list[Acceptance] = []
    renames: dict[str, str] = {}
    if request.prune:
        renames = dict(_renamed_skills(tree, matching))
        renames |= _renamed_files(tree.root, matching, renames)
        moved = {entry: _moved(entry, renames) for entry in matching.stale}
        carried = cover(map(moved.__getitem__, matching.stale), matching.unaccepted, linter.levels)
        kept = set(carried.values())
        dropped = [*(entry for entry in matching.stale if moved[entry] not in kept), *matching.expired]
        entries -= Counter([*matching.stale, *matching.expired])
        for position, entry in carried.items():
            subject, finding = unaccepted.pop(position)
            entries[entry._replace(subject=subject, message=finding.message)] += 1

    named = [pair for pair in unaccepted.values() if request.reason is not None and request.names(*pair)]
    accepted = [pair for pair in named if pair[1].level is not Level.BLOCK]
    renewed = {subject for subject, _ in accepted}
    entries -= Counter(entry for entry in matching.expired if entry.subject in renewed)
    entries.update(
        Acceptance(subject, request.reason or "", request.expires, each.message) for subject, each in accepted
    )
    blocked = [pair for pair in named if pair[1].level is Level.BLOCK]
    return Revision(list(entries.elements()), accepted, blocked, dropped, renames)


def _moved(entry: Acceptance, renames: Mapping[str, str]) -> Acceptance:
    subject = entry.subject._replace(skill=renames.get(entry.subject.skill, entry.subject.skill))
    if (path := renames.get(entry.subject.path)) is not None:
        subject = subject._replace(skill=".", file=path)
    return entry._replace(subject=subject)


def _renamed_skills(tree: WorkTree, matching: Matching) -> Iterator[tuple[str, str]]:
    gone = [entry.subject for entry in matching.stale if not tree.has_package(entry.subject.skill)]
    pairs = ((old.skill, new.skill) for old, new in _alike(gone, matching, lambda subject: subject.file))
    return _one_to_one(pairs, partial(_was_renamed, tree.root, telling=manifests_among))


def _renamed_files(root: Path, matching: Matching, skills: Mapping[str, str]) -> dict[str, str]:
    """Within a skill, which may have been renamed too."""
    gone = [entry.subject for entry in matching.stale if not os.path.lexists(root / _moved(entry, skills).subject.path)]
    alike = _alike(gone, matching, lambda subject: skills.get(subject.skill, subject.skill))
    return dict(_one_to_one(((old.path, new.path) for old, new in alike), partial(_was_renamed, root, telling=list)))


def _alike(gone: list[Subject], matching: Matching, key: Callable[[Subject], str]) -> Iterator[tuple[Subject, Subject]]:
    """Each stale subject with the unaccepted ones that have its content and its `key`."""
    having: dict[tuple[str, str], list[Subject]] = defaultdict(list)
    for subject, finding in matching.unaccepted:
        for content in {subject.hash, *finding.former_hashes}:
            having[key(subject), content].append(subject)
    return ((old, new) for old in gone for new in having[key(old), old.hash])


def _one_to_one(pairs: Iterable[tuple[str, str]], holds: Callable[[str, str], bool]) -> Iterator[tuple[str, str]]:
    """Those that share the most findings come first."""
    taken: set[str] = set()
    for pair, _ in Counter(pairs).most_common():
        if taken.isdisjoint(pair) and holds(*pair):
            taken.update(pair)
            yield pair


def _was_renamed(root: Path, old: str, new: str, telling: Callable[[Iterable[str]], list[str]]) -> bool:
    """Sharing a finding is not enough: the two never stood side by side, and their `telling` files are alike."""
    files = _last_files(root, old, new)
    own = {place: telling(path for path in files if place in (path, parent_of(path))) for place in (old, new)}
    if own[new] or not own[old]:
        # Where it was never committed, its findings are all there is to go by.
        return not own[new]
    (before,) = read_objects(root, {old: files[own[old][0]]})
    now = [f"{new}/{name}" for name in os.listdir(root / new)] if (root / new).is_dir() else [new]
    return any(
        SequenceMatcher(
            None, decode(before.data).splitlines(), decode(read_entry(root, path).data).splitlines()
        ).ratio()
        >= _SIMILAR
        for path in telling(now)
    )


def _last_files(root: Path, old: str, new: str) -> dict[str, GitFile]:
    """What was at the two paths in the last commit that had the old one; else in HEAD."""
    if (head := git.find_commit(root, "HEAD")) is None:
        return {}
    commit = head
    if not files_at(root, head, old):
        removals = git.git_records(root, "log", "-1", "--format=%H", head, "--", old)
        commit = (removals and git.find_commit(root, f"{removals[0]}^")) or head
    return files_at(root, commit, old, new)

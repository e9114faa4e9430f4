"""`lint`: choosing the repository's packages, scanning them under its policy and baseline, and the notes on that."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from skillx_lint.catalog.agents import MANIFEST
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.options import EVERY_KIND, ScanOptions, ScanScope
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Report, SkillReport
from skillx_lint.core.text import counted
from skillx_lint.engine import gate
from skillx_lint.engine.cache import scan_cached
from skillx_lint.engine.levels import Levels
from skillx_lint.engine.policy import POLICY_FILE
from skillx_lint.engine.repository.baseline import BASELINE_FILE, Acceptance, Located
from skillx_lint.engine.repository.matching import Matching, is_fetched, locate, match_baseline, skill_path
from skillx_lint.engine.repository.settings import SettingsReader
from skillx_lint.inputs.disk import PackageFolder
from skillx_lint.inputs.git import client as git
from skillx_lint.inputs.git.history import Commit
from skillx_lint.inputs.git.objects import files_at
from skillx_lint.inputs.git.work_tree import Selection, WorkTree
from skillx_lint.inputs.paths import Touched, inside, lineage, paths_named
from skillx_lint.rules import RULES

ScanFolders = Callable[[Sequence[PackageFolder], ScanOptions], Sequence[SkillReport]]

_LISTED = 10


class LintTargets(NamedTuple):
    """Which packages to scan. Each field adds to the others; with none, those that differ from HEAD are taken."""

    names: Sequence[str] = ()
    # The commit that the change started from.
    base: str | None = None
    everything: bool = False
    # Nothing outside this folder of the repository is taken.
    below: str = "."
    # Whether only findings that the change brings are judged.
    new_only: bool = False
    # Set to follow a marketplace's outside sources. It is told of each fetch.
    on_fetch: Callable[[str], None] | None = None
    # A filter on the paths that git finds changed.
    counts: Callable[[str], bool] = lambda path: True


class Linter:
    def __init__(
        self,
        root: Path,
        scan_folders: ScanFolders,
        *,
        policy_ref: str | None = None,
        fail_on: Level | None = None,
        pedantic: bool = False,
        use_cache: bool = False,
        kinds: Collection[PackageKind] = (),
        all_files: bool = False,
        allow_unknown_rules: bool = False,
        pushed: str | None = None,
        staged: bool = False,
        config: Path | None = None,
    ) -> None:
        """With `pushed`, that commit is judged in place of the work tree. With `staged`, the index has the settings."""
        self._pushed = pushed
        self.root = root
        self._scan_folders = scan_folders
        self._policy_ref = policy_ref
        # Read even when they are not in force: merging a malformed file would stop every later run.
        self._reader = reader = SettingsReader(root, config, allow_unknown_rules)
        self.proposed = reader.at(pushed) if pushed else reader.staged() if staged else reader.on_disk()
        self.settings = self.proposed if policy_ref is None else reader.at(policy_ref)
        self._settings_files = {POLICY_FILE, BASELINE_FILE, *self.proposed.content}
        self.threshold = fail_on or self.settings.policy.fail_on or gate.DEFAULT_THRESHOLD
        self._options = self.settings.policy.options._replace(pedantic=pedantic, use_cache=use_cache)
        self.levels = Levels(self._options, os.fspath(root))
        self.scope = ScanScope(frozenset(kinds) or self.settings.policy.kinds, all_files)

    def work_tree(self, given: Collection[str] = ()) -> WorkTree:
        return WorkTree(self.root, self.settings.policy.is_excluded, given, self.scope)

    def paths_of(self, names: Sequence[str]) -> set[str]:
        """The repository's paths for names on the command line, each of which must exist or have just been deleted."""
        named: set[str] = set()
        for name in names:
            paths = paths_named(self.root, name)
            if not os.path.lexists(name) and not (name and self._in_head(paths)):
                raise SkillxError(f"{name}: no such file or folder")
            named |= paths
        return named

    def scan(self, tree: WorkTree | Commit, paths: Collection[str], below: str = ".") -> tuple[Selection, Matching]:
        """Scan the packages that `paths` touch, and apply the baseline."""
        selection = tree.select(paths, self._in_use(), below)
        reports = list(self._scan_folders(selection.on_disk, self._options)) if selection.on_disk else []
        for package in selection.in_memory:
            reports += scan_cached(package, self._options)
        reports.sort(key=lambda report: report.path)
        entries = self._migrated(self.settings.baseline, locate(self.root, reports))
        return selection, match_baseline(self.root, reports, entries, tree.has_package, self.levels)

    def lint(self, targets: LintTargets) -> Report:
        # pre-commit names the files of a push as they are in the work tree, which may hold another branch.
        names = () if self._pushed else targets.names
        named = self.paths_of(names)
        tree = self._commit(self._pushed) if self._pushed else self.work_tree(named)
        by_diff = bool(targets.base) or not (names or targets.everything)
        start = targets.base
        if not (start or self._pushed) and (
            by_diff or targets.new_only or (targets.on_fetch and not targets.everything)
        ):
            start = git.find_commit(self.root, "HEAD")
        changed = tree.changed_since(start) if start else set(tree.files)
        wanted = {*named, *(filter(targets.counts, changed) if by_diff else ())}
        everything = targets.everything or self._has_settings(changed if self._pushed else wanted)
        selection, matching = self.scan(tree, {"."} if everything else wanted, targets.below)

        notes = list(_ignored_names(self.root, tree, names))
        is_empty = not (matching.skills or selection.excluded_skills)
        if self._pushed:
            notes.append(f"Scanned the commit that is pushed, {self._pushed[:12]}.")
        elif is_empty and not names:
            notes.append(_nothing_to_do(targets, everything, self.scope))
        if not (is_empty and names):
            notes += self._summary(selection, matching)
        report = Report(matching.skills, tuple(notes))
        base = start if targets.new_only or (targets.base and not self._pushed) else None
        if base or targets.on_fetch:
            report = self._with_changes(report, tree, changed, base, start, targets)
        return self._with_advice(report)

    def _with_changes(
        self,
        report: Report,
        tree: WorkTree | Commit,
        changed: Collection[str],
        base: str | None,
        start: str | None,
        targets: LintTargets,
    ) -> Report:
        """Compare with `base`, and add the outside plugins that changed since `start`."""
        from skillx_lint.engine.diff import merged, with_all_findings
        from skillx_lint.engine.repository import changes

        if base:
            within = Touched([targets.below])
            report = changes.compared(
                report,
                self.root,
                tree.touched_by(changed),
                lambda paths: self._commit(base).select(paths, self._settings_files).in_memory,
                lambda path: path in within and not tree.has_package(path),
                self._options,
            )
        if targets.on_fetch:
            report = merged(report, self.followed(report.skills, start, targets.on_fetch))
        if base:
            report = changes.with_settings_changes(report, self._reader, base, self.proposed, self._migrated)
        return report if targets.new_only else with_all_findings(report)

    def followed(self, skills: Sequence[SkillReport], since: str | None, on_fetch: Callable[[str], None]) -> Report:
        """The outside plugins that were added or changed since a commit, or else all of them."""
        from skillx_lint.engine.following import SourceFollower
        from skillx_lint.rules.policy import is_outside_entry

        def apply_baseline(reports: Sequence[SkillReport]) -> tuple[SkillReport, ...]:
            return match_baseline(self.root, reports, self.settings.baseline, lambda _: True, self.levels).skills

        marketplaces = {
            inside(skill_path(self.root, each), record.file)
            for each in skills
            for record in each.components
            if is_outside_entry(record, record.file)
        }
        earlier = self.reports_at(since, marketplaces) if since else None
        follower = SourceFollower(self._scan_folders, self._options, self.scope.all_files, on_fetch, apply_baseline)
        return follower.follow(skills, earlier)

    def reports_at(self, commit: str, paths: Collection[str]) -> list[SkillReport]:
        """Scan the packages that `paths` touched in an earlier commit."""
        packages = self._commit(commit).select(paths, self._settings_files).in_memory
        return [report for package in packages for report in scan_cached(package, self._options)]

    def _migrated(self, entries: Sequence[Acceptance], found: Sequence[Located]) -> list[Acceptance]:
        if not any(entry.is_legacy for entry in entries):
            return list(entries)
        from skillx_lint.engine.repository.migration import BaselineMigration

        ref = self._policy_ref or self._pushed or "HEAD"
        return BaselineMigration(self.root, ref, self._pushed, self.levels, self.reports_at).migrate(entries, found)

    def _has_settings(self, paths: Collection[str]) -> bool:
        # In lower case, because on macOS and Windows any spelling is read as the settings.
        names = {path.lower() for path in self._settings_files}
        # A submodule that holds a policy changes under its own name.
        names |= {
            each.lower()
            for path in self._settings_files
            for each in lineage(path)
            if each != "." and (self.root / each / ".git").exists()
        }
        return any(path.lower() in names for path in paths)

    def _in_use(self) -> list[str]:
        """The settings files that are in force, which are not themselves scanned."""
        return [name for name, data in self.proposed.content.items() if self.settings.content.get(name) == data]

    def _commit(self, commit: str) -> Commit:
        return Commit(self.root, commit, self.settings.policy.is_excluded, self.scope)

    def _in_head(self, paths: Collection[str]) -> bool:
        head = git.find_commit(self.root, "HEAD")
        return head is not None and bool(files_at(self.root, head, *paths))

    def _summary(self, selection: Selection, matching: Matching) -> Iterator[str]:
        if self._policy_ref is not None:
            yield f"The policy and baseline in force are those of {self._policy_ref}."
        excluded = {"skill": selection.excluded_skills, "file": selection.excluded_files}
        if amounts := [counted(number, what) for what, number in excluded.items() if number]:
            yield f"The policy excluded {' and '.join(amounts)}."
        yield from _first_few(
            [f"Not scanned, being a submodule that is not checked out: {path}" for path in selection.unscanned]
        )
        yield from _first_few(
            [f"Baseline entry expired on {entry.expires}: {entry.identity}" for entry in matching.expired]
        )
        yield from _first_few([f"Stale baseline entry: {entry.identity}" for entry in matching.stale])
        if matching.stale or matching.expired:
            yield "`skillx accept --prune` drops stale and expired entries, and carries over those that were renamed."

    def _with_advice(self, report: Report) -> Report:
        failing = [each for each in report.findings if gate.fails(each.level, self.threshold)]
        worst = max(failing, key=lambda finding: (finding.level, bool(finding.new)), default=None)
        return replace(report, advice=tuple(self._advice(worst)) if worst else ())

    def _advice(self, worst: Finding) -> Iterator[str]:
        yield f"To understand a finding: skillx explain {worst.rule_id}"
        if worst.level is Level.BLOCK:
            yield "A BLOCK finding cannot be accepted: remove what causes it."
            return
        # The command is there to be pasted, so a path that a shell would interpret stays out of it.
        path = posixpath.normpath(f"{worst.skill}/{worst.file}")
        path = path if re.fullmatch(r"[\w.][\w./-]*", path) and (self._pushed or os.path.lexists(path)) else "PATH"
        # `accept` has no --pedantic, so it would not see the finding.
        if worst.rule_id in RULES and RULES[worst.rule_id].pedantic and worst.rule_id not in self._options.levels:
            yield f"{worst.rule_id} can be accepted only once the policy's [levels] switch it on."
        if self._policy_ref is not None:
            yield f"An acceptance counts only once it is in {self._policy_ref}."
        place = "--follow-sources" if is_fetched(worst.skill) else f"{path}:{worst.line}"
        command = f'skillx accept {place} --rule {worst.rule_id} --reason "..."'
        yield f"To accept one that you have reviewed: {command}"


def _nothing_to_do(targets: LintTargets, everything: bool, scope: ScanScope) -> str:
    if everything and scope.kinds != EVERY_KIND.kinds:
        return f"No {' or '.join(sorted(scope.kinds))} was found: git lists none here."
    if everything:
        return "No skill was found, and no plugin or agent configuration: git lists none here."
    if targets.base:
        return "No skill has changed since the merge base."
    return "No skill differs from HEAD. Use `--since REF` for those changed on this branch, or `--all` for all."


def _ignored_names(root: Path, tree: WorkTree | Commit, names: Sequence[str]) -> Iterator[str]:
    """A note for each named skill that git ignores, since silence would look like a pass."""
    for name in names:
        paths = paths_named(root, name)
        is_listed = any(path in tree.files or path in tree.folders or tree.has_package(path) for path in paths)
        place = Path(name).absolute()
        if not is_listed and place.exists() and any((top / MANIFEST).exists() for top in (place, *place.parents)):
            yield f"Left out because git ignores it: {name}. `skillx scan` reads what is on disk."


def _first_few(sentences: list[str]) -> list[str]:
    more = len(sentences) - _LISTED
    return sentences if more <= 0 else [*sentences[:_LISTED], f"And {more:,} more like that."]

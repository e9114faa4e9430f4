"""`skillx accept`."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from skillx_lint.cli.common import scan_with_progress
from skillx_lint.cli.following import show_fetch
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.text import counted
from skillx_lint.engine.locking import locked
from skillx_lint.engine.repository.accepting import AcceptRequest, Revision, revise_baseline
from skillx_lint.engine.repository.baseline import BASELINE_FILE, checked_date, is_past, require_utf8, write_baseline
from skillx_lint.engine.repository.lint import Linter
from skillx_lint.engine.validation import one_of, problems_in
from skillx_lint.inputs.git import client as git
from skillx_lint.output import console
from skillx_lint.output.escape import plain
from skillx_lint.output.text import finding_line


@click.command("accept", short_help="Record reviewed findings in the baseline.")
@click.argument("names", metavar="[PATH[:LINE]]...", nargs=-1)
@click.option("--rule", "rules", metavar="ID", multiple=True, help="Accept only this rule's findings. Repeatable.")
@click.option("--reason", metavar="TEXT", help="Why they are acceptable. Required, except with --prune.")
@click.option("--expires", metavar="DATE", help="The last day on which they are accepted, as YYYY-MM-DD.")
@click.option("--prune", is_flag=True, help="Drop stale and expired entries; carry over those that were renamed.")
@click.option("--follow-sources", is_flag=True, help="Take the findings of the outside plugins that differ from HEAD.")
def command(
    names: tuple[str, ...],
    rules: tuple[str, ...],
    reason: str | None,
    expires: str | None,
    prune: bool,
    follow_sources: bool,
) -> int:
    """Record reviewed findings in skillx-baseline.json, so that `lint` passes them.

    Takes the findings in each PATH, on that LINE if one is given, or else in the whole repository.
    A BLOCK finding cannot be accepted.

    \b
    Examples:
      skillx accept --reason "Present when skillx was adopted"
      skillx accept skills/deploy/run.sh:12 --reason "Removes its own build folder"
      skillx accept --prune
    """
    only_prunes = prune and reason is None and expires is None and not names and not rules
    if not only_prunes and not (reason and any(map(str.isalnum, reason))):
        raise SkillxError("say in words why the findings are acceptable with --reason, or use --prune by itself")
    with problems_in("--expires"):
        if expires is not None and is_past(checked_date(expires)):
            raise SkillxError(f"{expires} has already passed")
    root = git.repository_root(Path.cwd())
    # Held from reading the baseline to writing it, or one of two runs at once would be lost.
    # The lock file lies in git's own folder, where it is never committed.
    with locked(Path(git.git_line(root, "rev-parse", "--absolute-git-dir"), BASELINE_FILE)):
        linter = Linter(root, partial(scan_with_progress, jobs=None), allow_unknown_rules=prune)
        with problems_in("--rule"):
            rule_ids = {one_of(rule.upper(), linter.settings.policy.rule_ids, "rule ID") for rule in rules}
        revision = revise_baseline(
            linter,
            AcceptRequest(
                _lines_by_path(linter, names),
                rule_ids,
                reason,
                expires or "",
                prune,
                show_fetch if follow_sources else None,
            ),
        )
        _require_findings(linter, names, revision)
        if is_revised := sorted(revision.entries) != sorted(linter.settings.baseline):
            require_utf8(linter.settings.content.get(BASELINE_FILE, b""))
            write_baseline(root / BASELINE_FILE, revision.entries)
    outcome = f"Wrote {BASELINE_FILE}: commit it." if is_revised else f"{BASELINE_FILE} is unchanged."
    console.write_stdout("".join(f"{line}\n" for line in (*_summary(revision, only_prunes), outcome)))
    return int(bool(revision.blocked))


def _split(name: str) -> tuple[str, int | None]:
    file, _, line = name.rpartition(":")
    return (file, int(line)) if file and line.isdecimal() and not os.path.lexists(name) else (name, None)


def _lines_by_path(linter: Linter, names: Sequence[str]) -> dict[str, set[int]]:
    lines: dict[str, set[int]] = defaultdict(set)
    whole: dict[str, set[int]] = {}
    for file, line in map(_split, names):
        for path in linter.paths_of([file]):
            if line is None:
                whole[path] = set()
            else:
                lines[path].add(line)
    return {**lines, **whole} or {".": set()}


def _require_findings(linter: Linter, names: Sequence[str], revision: Revision) -> None:
    """A line that has moved since the report must not look accepted."""
    taken = {(each.path, each.finding.line) for each in (*revision.accepted, *revision.blocked)}
    for file, line in map(_split, names):
        if line is not None and not any((path, line) in taken for path in linter.paths_of([file])):
            raise SkillxError(f"{file}:{line} has no such finding left to accept; `skillx lint {file}` lists them")


def _summary(revision: Revision, only_prunes: bool) -> Iterator[str]:
    for old, new in revision.renames.items():
        yield plain(f"Carried over the entries of {old}, which is now {new}.")
    if revision.dropped or only_prunes:
        yield from (f"  {plain(str(entry.identity))}" for entry in revision.dropped)
        yield f"Dropped {counted(len(revision.dropped), 'stale or expired acceptance')}."
    if not only_prunes:
        yield from (finding_line(each.finding, each.path) for each in revision.accepted)
        yield f"Accepted {counted(len(revision.accepted), 'finding')}."
    if revision.blocked:
        yield from (finding_line(each.finding, each.path) for each in revision.blocked)
        yield "A BLOCK finding cannot be accepted: remove what causes it."

"""Migrates what earlier releases stored: baselines of version 1 and 2, and approvals of version 1.

Their entries hold only the hash of a finding's source. Each is traced to the finding that today's analysis makes of the
same source, and takes on that finding's identity. An entry that cannot be traced accepts nothing.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core.errors import SkillxError
from skillx_lint.core.findings import Level
from skillx_lint.core.positions import MARGIN
from skillx_lint.core.report import SkillReport
from skillx_lint.core.text import decode, encode
from skillx_lint.engine.content import hash_of_source
from skillx_lint.engine.identity import Identity, successor_rule
from skillx_lint.engine.levels import Levels
from skillx_lint.engine.repository.baseline import BASELINE_FILE, Acceptance, Located, parse_baseline
from skillx_lint.engine.repository.matching import accepted_by, locate
from skillx_lint.inputs.disk import read_entry
from skillx_lint.inputs.git import client as git
from skillx_lint.inputs.git.objects import files_at, read_objects
from skillx_lint.inputs.paths import Touched

_WORD_EDGE = re.compile(rb"(?<!\w)|(?!\w)")
# How many excerpts of one file are hashed in search of its entries.
_MOST_EXCERPTS = 500_000


def migrate_approved(approved: SkillReport, package: SkillReport) -> SkillReport:
    """Give an approval's findings today's hashes and digests, as far as its file digests show them to be the same."""
    changed = {path for path, _ in {file[:2] for file in approved.files} ^ {file[:2] for file in package.files}}
    hashes = {each.source_hash: each.content_hash for each in package.findings if changed.isdisjoint(each.input_files)}
    # The first of three digests covers the finding's own file alone.
    own = {each.file: each.digests[:1] for each in package.findings if each.digests[2:] and each.file not in changed}
    findings = (
        replace(each, content_hash=hashes.get(each.content_hash, each.content_hash), digests=own.get(each.file, ()))
        for each in approved.findings
    )
    return replace(approved, findings=tuple(findings))


class BaselineMigration(NamedTuple):
    root: Path
    # The commit that holds the baseline, and the one that was scanned (None for the work tree).
    ref: str
    scanned: str | None
    levels: Levels
    reports_at: Callable[[str, Collection[str]], Sequence[SkillReport]]

    def migrate(self, entries: Sequence[Acceptance], found: Sequence[Located]) -> list[Acceptance]:
        """The entries, with those that could be traced in the current format."""
        traced: dict[int, list[Located]] = {}
        doubtful = set()
        for path, tracer in self._tracers(entries, found).items():
            traced |= tracer.traced
            # The old hash says nothing of inputs or triggers, so those are looked up in the history.
            if tracer.unclaimed or any(each.finding.input_files for (each,) in tracer.traced.values()):
                doubtful.add(path)
        is_shallow = bool(doubtful) and git.git_line(self.root, "rev-parse", "--is-shallow-repository") == "true"
        commits = self._commits_of_entries() if doubtful and not is_shallow else {}
        by_commit: dict[str | None, set[int]] = defaultdict(set)
        for index, entry in enumerate(entries):
            if entry.is_legacy and entry.identity.path in doubtful:
                by_commit[commits.get(entry.identity[:3])].add(index)

        for commit, indexes in by_commit.items():
            paths = {entries[index].identity.path for index in indexes}
            then = locate(self.root, self.reports_at(commit, paths)) if commit else found
            touched = self._changed_with_entries(commit)
            for path, tracer in self._tracers(entries, [each for each in then if each.path in paths]).items():
                tracer.untraced = {index: old for index, old in tracer.untraced.items() if index in indexes}
                if tracer.untraced and tracer.unclaimed:
                    text = self._text(path, commit or self.scanned)
                    tracer.by_lines(text, strict=is_shallow)
                    if commit or not (is_shallow or path in touched):
                        tracer.by_rule(text, touched if commit else Touched(["."]))
                traced |= {index: its for index, its in tracer.traced.items() if index in indexes}
        migrated = []
        for index, entry in enumerate(entries):
            migrated += [Acceptance.of(each, entry.reason, entry.expires) for each in traced.get(index, ())] or [entry]
        return migrated

    def _tracers(self, entries: Sequence[Acceptance], found: Sequence[Located]) -> dict[str, _Tracer]:
        """One for each file with old entries and with findings that no current entry accepts, after its first step."""
        taken = {id(each) for its in accepted_by(entries, found).values() for each in its}
        tracers: dict[str, _Tracer] = defaultdict(_Tracer)
        for index, entry in enumerate(entries):
            if entry.is_legacy:
                old = entry.identity
                tracers[old.path].untraced[index] = old._replace(level=self.levels.of(old.rule, old.path) or Level.PASS)
        for each in found:
            if each.path in tracers and id(each) not in taken:
                tracers[each.path].unclaimed[id(each)] = each
        for tracer in tracers.values():
            tracer.by_hash()
        return tracers

    def _commits_of_entries(self) -> dict[tuple[str, str, str], str]:
        """By path, rule and hash, the commit that wrote an entry."""
        try:
            options = ("--root", "-lsw", "--ignore-revs-file=")
            blame = git.run_git("blame", *options, self.ref, "--", BASELINE_FILE, cwd=self.root)
            lines = re.findall(rb"(?m)^(\w+) .*?\d\) (.*)", blame)
            entries = parse_baseline(b"\n".join(text for _, text in lines), BASELINE_FILE, None)
        except SkillxError:
            return {}
        commits = [commit.decode() for commit, text in lines for _ in re.findall(rb'(?<!\\)"hash"\s*:', text)]
        return {entry.identity[:3]: commit for entry, commit in zip(entries, commits, strict=False)}

    def _changed_with_entries(self, commit: str | None) -> Touched:
        """What changed in the commit that wrote some entries or, for those not yet committed, since HEAD."""
        if not (parent := git.find_commit(self.root, f"{commit}^" if commit else "HEAD")):
            return Touched(["."])
        if commit:
            return Touched(git.changed_between(self.root, parent, commit) - {BASELINE_FILE})
        return Touched(git.changed_since(self.root, parent) | {*git.git_records(self.root, "ls-files", "--others")})

    def _text(self, path: str, commit: str | None) -> bytes:
        files = read_objects(self.root, files_at(self.root, commit, path)) if commit else [read_entry(self.root, path)]
        return encode(decode(files[0].data)) if files else b""


class _Tracer:
    """Pairs the old entries of one file with its findings. Each step takes what the earlier ones left."""

    def __init__(self) -> None:
        # Entries by their index in the baseline, and findings by their `id`.
        self.untraced: dict[int, Identity] = {}
        self.unclaimed: dict[int, Located] = {}
        self.traced: dict[int, list[Located]] = {}

    def _pair(self, index: int, findings: list[Located]) -> None:
        self.traced[index] = [self.unclaimed.pop(id(each)) for each in findings]
        del self.untraced[index]

    def by_hash(self) -> None:
        """Entries whose hash is still that of a finding, under its own rule or else under another."""
        having = defaultdict(list)
        for each in self.unclaimed.values():
            having[each.finding.source_hash].append(each)
        for any_rule, (index, old) in product((False, True), list(self.untraced.items())):
            for each in having[old.hash] if index in self.untraced else ():
                if each.finding.rule_id == old.rule or (any_rule and each.finding.level <= old.level):
                    having[old.hash].remove(each)
                    self._pair(index, [each])
                    break

    def by_lines(self, text: bytes, *, strict: bool) -> None:
        """Entries whose hash is that of the text around a finding. With `strict`, that text must hold all of it."""
        line_starts = [0, *(end.end() for end in re.finditer(rb"\n", text))]
        hashes, highest = {old.hash for old in self.untraced.values()}, max(old.level for old in self.untraced.values())
        # Version 1 made one finding of all the hosts in a line.
        details = defaultdict(list)
        for _, finding in self.unclaimed.values():
            details[finding.rule_id, finding.line].append(finding.detail)
        # By hash and by the excerpt's offset, the findings in that excerpt.
        within: dict[str, dict[int, dict[int, Located]]] = defaultdict(lambda: defaultdict(dict))
        allowance = _MOST_EXCERPTS
        for each in self.unclaimed.values():
            finding = each.finding
            is_flow = any((there.file, there.line) != (finding.file, finding.line) for there in finding.related)
            if finding.level > highest or is_flow or not finding.source or finding.end_line > len(line_starts):
                continue
            start = _offset(text, line_starts[finding.line - 1], finding.column)
            end = _offset(text, line_starts[finding.end_line - 1], finding.end_column)
            values = {(), (finding.detail,), tuple(details[finding.rule_id, finding.line])}
            for low, high in islice(_excerpts(text, start, end), allowance):
                allowance -= 1
                if (low <= start and end <= high) if strict else (low < end and start < high):
                    for found in hashes.intersection(_hash_of_lines(text[low:high], its) for its in values):
                        within[found][low][id(each)] = each
        for index, old in list(self.untraced.items()):
            for offset, findings in within[old.hash].items():
                if free := [
                    each for key, each in findings.items() if key in self.unclaimed and each.finding.level <= old.level
                ]:
                    rule = successor_rule(old, [each.identity for each in free])
                    self._pair(index, [each for each in free if each.finding.rule_id == rule])
                    del within[old.hash][offset]
                    break

    def by_rule(self, text: bytes, touched: Touched) -> None:
        """Entries whose hash covers values that the analysis no longer gives. The history is the only evidence.

        The package must be as it was before the entries' commit, and so when `accept` ran. Where that commit changed
        it, only a WARN with an unknown target is taken, since its old hash named no host or path either.
        """
        lines = text.split(b"\n")
        # An entry that is the hash of some plain lines was for those lines, whatever became of their finding.
        plain = {_hash_of_lines(b"\n".join(lines[n : n + size])) for n in range(len(lines)) for size in (1, 2, 3)}
        for rule in {old.rule for old in self.untraced.values()}:
            indexes = [index for index, old in self.untraced.items() if old.rule == rule and old.hash not in plain]
            findings = [each for each in self.unclaimed.values() if each.finding.rule_id == rule]
            # Nothing says which finding an entry was for, so there must be enough for them all.
            for index, each in zip(indexes, findings, strict=False) if len(findings) <= len(indexes) else ():
                is_untouched = (each.path if each.skill == "." else each.skill) not in touched
                if is_untouched or (each.finding.has_unknown_target and each.finding.level <= Level.WARN):
                    self._pair(index, [each])


def _hash_of_lines(text: bytes, values: Collection[str] = ()) -> str:
    return hash_of_source("", b"\n".join(line.strip() for line in text.split(b"\n")), (), values)


def _offset(text: bytes, line_start: int, column: int) -> int:
    return line_start + len(encode(text[line_start : line_start + 4 * column].decode(errors="ignore")[: column - 1]))


def _excerpts(text: bytes, start: int, end: int) -> Iterator[tuple[int, int]]:
    """What `positions.content` takes for each span near this one: whole lines, or a window into a long one."""

    def word_edges(near: int) -> list[int]:
        return [edge.start() for edge in _WORD_EDGE.finditer(text, max(near - MARGIN, 0), near + MARGIN)]

    def widen_left(offset: int) -> int:
        return text.rfind(b"\n", max(offset - MARGIN, 0), offset) + 1 or max(offset - MARGIN, 0)

    def widen_right(offset: int) -> int:
        return offset + len(text[offset : offset + MARGIN].partition(b"\n")[0])

    return product(sorted({*map(widen_left, word_edges(start))}), sorted({*map(widen_right, word_edges(end))}))

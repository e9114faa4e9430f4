"""Reading what earlier releases stored: baselines of version 1 and 2, and approvals of version 1.

Their entries hold only the hash of a finding's source. Each is traced to the finding that today's analysis makes of the
same source, and takes on that finding's identity. An entry that cannot be traced accepts nothing.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from pathlib import Path

from skillx_lint.core.errors import SkillxError
from skillx_lint.core.positions import MARGIN
from skillx_lint.core.report import SkillReport
from skillx_lint.core.text import decode, encode
from skillx_lint.engine.content import hash_of_source
from skillx_lint.engine.identity import Identity, match, successor_rule
from skillx_lint.engine.levels import Levels
from skillx_lint.engine.repository.baseline import BASELINE_FILE, Acceptance, Located, parse_baseline
from skillx_lint.engine.repository.matching import locate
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


class BaselineMigration:
    """`ref` is the commit that holds the baseline, and `scanned` the commit that was scanned, if not the work tree."""

    def __init__(
        self,
        root: Path,
        ref: str,
        scanned: str | None,
        levels: Levels,
        reports_at: Callable[[str, Collection[str]], Sequence[SkillReport]],
    ) -> None:
        self._root = root
        self._ref = ref
        self._scanned = scanned
        self._levels = levels
        self._reports_at = reports_at

    def migrate(self, entries: Sequence[Acceptance], found: Sequence[Located]) -> list[Acceptance]:
        """The entries, with those that could be traced in the current format."""
        traced = self._by_hash(entries, found)
        # The old hash says nothing of inputs or triggers, so a finding that has any is looked up in the history too.
        settled = {id(each) for its in traced.values() for each in its if not each.finding.input_files}
        doubtful = {each.path for each in found if id(each) not in settled}
        wanted = [index for index, entry in enumerate(entries) if entry.is_legacy and entry.identity.path in doubtful]
        if wanted:
            is_shallow = git.git_line(self._root, "rev-parse", "--is-shallow-repository") == "true"
            commits = {} if is_shallow else self._commits_of_entries()
            by_commit: dict[str | None, list[int]] = defaultdict(list)
            for index in wanted:
                by_commit[commits.get(entries[index].identity[:3])].append(index)
            for commit, indexes in by_commit.items():
                paths = {entries[index].identity.path for index in indexes}
                then = locate(self._root, self._reports_at(commit, paths)) if commit else found
                its = self._trace(entries, indexes, then, commit, is_shallow)
                traced |= {index: its[index] for index in indexes if index in its}
        migrated = []
        for index, entry in enumerate(entries):
            findings = traced.get(index, ()) if entry.is_legacy else ()
            migrated += [Acceptance.of(each, entry.reason, entry.expires) for each in findings] or [entry]
        return migrated

    def _trace(
        self,
        entries: Sequence[Acceptance],
        wanted: list[int],
        found: Sequence[Located],
        commit: str | None,
        strict: bool,
    ) -> dict[int, list[Located]]:
        traced = self._by_hash(entries, found)
        taken = {id(each) for its in traced.values() for each in its}
        left: dict[str, list[Located]] = defaultdict(list)
        for each in found:
            if id(each) not in taken:
                left[each.path].append(each)
        lost: dict[str, dict[int, Identity]] = defaultdict(dict)
        for index in wanted:
            if index not in traced and (old := entries[index].identity).path in left:
                lost[old.path][index] = self._with_level(old)
        touched = self._changed_by(commit) if commit and lost else None
        for path, its in lost.items():
            by_lines = _by_lines(its, left[path], self._text(path, commit or self._scanned), strict)
            traced |= by_lines
            if touched is not None:
                taken = {id(each) for findings in by_lines.values() for each in findings}
                rest = [each for each in left[path] if id(each) not in taken and not _is_touched(each, touched)]
                traced |= _by_rule({index: old for index, old in its.items() if index not in by_lines}, rest)
        return traced

    def _by_hash(self, entries: Sequence[Acceptance], found: Sequence[Located]) -> dict[int, list[Located]]:
        """Entries whose hash is still that of a finding, under whichever rule."""
        matches = match([entry.identity for entry in entries], [each.identity for each in found])
        waiting: dict[tuple[str, str], list[int]] = defaultdict(list)
        for index, entry in enumerate(entries):
            if entry.is_legacy:
                waiting[entry.identity.path, entry.identity.hash].append(index)
        for needs_same_rule, (position, each) in product((True, False), enumerate(found)):
            copies = waiting.get((each.path, each.finding.source_hash), []) if position not in matches else []
            for index in copies:
                old = self._with_level(entries[index].identity)
                if old.rule == each.finding.rule_id or (not needs_same_rule and old.level >= each.finding.level):
                    matches[position] = index
                    copies.remove(index)
                    break
        traced = defaultdict(list)
        for position, index in matches.items():
            traced[index].append(found[position])
        return dict(traced)

    def _with_level(self, old: Identity) -> Identity:
        return old._replace(level=self._levels.of(old.rule, old.path) or old.level)

    def _commits_of_entries(self) -> dict[tuple[object, ...], str]:
        """The commit that wrote each entry's hash."""
        try:
            blame = git.run_git(
                "blame", "--root", "-lsw", "--ignore-revs-file=", self._ref, "--", BASELINE_FILE, cwd=self._root
            )
        except git.GitError:
            return {}
        lines = re.findall(rb"(?m)^(\w+) .*?\d\) (.*)", blame)
        commits = [commit.decode() for commit, text in lines for _ in re.findall(rb'(?<!\\)"hash"\s*:', text)]
        try:
            entries = parse_baseline(b"\n".join(text for _, text in lines), BASELINE_FILE, None)
        except SkillxError:
            return {}
        return {entry.identity[:3]: commit for entry, commit in zip(entries, commits, strict=False)}

    def _changed_by(self, commit: str) -> Touched | None:
        parent = git.find_commit(self._root, f"{commit}^")
        return Touched(git.changed_between(self._root, parent, commit) - {BASELINE_FILE}) if parent else None

    def _text(self, path: str, commit: str | None) -> bytes:
        files = (
            read_objects(self._root, files_at(self._root, commit, path)) if commit else [read_entry(self._root, path)]
        )
        return encode(decode(files[0].data)) if files else b""


def _is_touched(located: Located, touched: Touched) -> bool:
    return located.path in touched or (located.skill != "." and located.skill in touched)


def _by_lines(lost: Mapping[int, Identity], left: list[Located], text: bytes, strict: bool) -> dict[int, list[Located]]:
    """Entries whose hash is that of the text around a finding. With `strict`, that text must hold all of it."""
    hashes = {old.hash for old in lost.values()}
    highest = max(old.level for old in lost.values())
    line_starts = [0, *(end.end() for end in re.finditer(rb"\n", text))]
    proven: dict[str, dict[int, list[Located]]] = defaultdict(lambda: defaultdict(list))
    details = defaultdict(list)
    for each in left:
        details[each.finding.rule_id, each.finding.line].append(each.finding.detail)
    allowance = _MOST_EXCERPTS
    for each in left:
        finding = each.finding
        is_self_contained = all((there.file, there.line) == (finding.file, finding.line) for there in finding.related)
        if (
            finding.level > highest
            or not is_self_contained
            or not finding.source
            or finding.end_line > len(line_starts)
        ):
            continue
        # Version 1 made one finding of all the hosts in a line.
        candidates = {(), (finding.detail,), tuple(details[finding.rule_id, finding.line])}
        start = _offset(text, line_starts[finding.line - 1], finding.column)
        end = _offset(text, line_starts[finding.end_line - 1], finding.end_column)
        for low, high in islice(_excerpts(text, start, end), allowance):
            allowance -= 1
            lines = b"\n".join(line.strip() for line in text[low:high].split(b"\n"))
            found = hashes & {hash_of_source("", lines, (), values) for values in candidates}
            if found and (low <= start and end <= high if strict else low < end and start < high):
                for its_hash in found:
                    proven[its_hash][low].append(each)
    traced: dict[int, list[Located]] = {}
    taken: set[int] = set()
    for index, old in lost.items():
        for place, findings in proven[old.hash].items():
            free = {id(each): each for each in findings if id(each) not in taken and each.finding.level <= old.level}
            if free:
                rule = successor_rule(old, [each.identity for each in free.values()])
                traced[index] = [each for each in free.values() if each.finding.rule_id == rule]
                taken.update(map(id, traced[index]))
                del proven[old.hash][place]
                break
    return traced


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


def _by_rule(lost: Mapping[int, Identity], left: list[Located]) -> dict[int, list[Located]]:
    """For files that the entries' commit left alone, so that they were the same when `accept` ran.

    No hash says which finding an entry was for, so a rule's entries count only if they suffice for all its findings.
    """
    traced: dict[int, list[Located]] = {}
    for rule in {old.rule for old in lost.values()}:
        indexes = [index for index, old in lost.items() if old.rule == rule]
        findings = [each for each in left if each.finding.rule_id == rule]
        if len(findings) <= len(indexes):
            traced |= {index: [each] for index, each in zip(indexes, findings, strict=False)}
    return traced

"""The findings of the text report: a line for each, its source lines, and the remedies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from skillx_lint.core.findings import Finding, Level, Related
from skillx_lint.core.report import Report
from skillx_lint.core.text import counted
from skillx_lint.output import grouping, summary
from skillx_lint.output.escape import plain
from skillx_lint.output.grouping import Fold
from skillx_lint.output.text.formatter import COLOURS, Formatter, level_name
from skillx_lint.output.text.packages import rank
from skillx_lint.output.text.snippets import snippet
from skillx_lint.output.view import Paths, View

Entry = Finding | Fold
# With more DANGER findings than this, a scan shows one row of source, and only for each rule's first finding.
_SEVERE_WITH_FULL_SOURCE = 8


def shown_order(report: Report, view: View) -> list[Finding]:
    """The findings in display order, which gives `run` the numbers for `detail N`."""
    findings = summary.worst_first(report.findings)
    if view.repository_paths:
        return sorted(findings, key=lambda finding: not finding.new)
    ranks = {package.path: rank(package) for package in report.skills}
    return sorted(findings, key=lambda finding: ranks[finding.skill])


def finding_line(finding: Finding, path: str | None = None, colour: bool = False) -> str:
    """`path` replaces the finding's own file, which is relative to its package."""
    return _line(finding, colour, f"{path or finding.file}:{finding.line}", finding.message)


def _line(finding: Finding, colour: bool, *fields: str) -> str:
    return "  ".join(["", level_name(finding.level, colour), *map(plain, (finding.rule_id, *fields))])


def _first(entry: Entry) -> Finding:
    return entry.first if isinstance(entry, Fold) else entry


class FindingList:
    def __init__(self, report: Report, view: View, formatter: Formatter, *, for_installer: bool = False) -> None:
        """`for_installer` folds each rule's findings in a package, and gives what to check in place of remedies."""
        self._for_installer = for_installer
        self._view = view
        self._formatter = formatter
        self._paths = Paths(view)
        findings = shown_order(report, view)
        self._numbers = {id(finding): number for number, finding in enumerate(findings, 1)} if view.numbered else {}
        wanted = [each for each in findings if view.lists(each)]
        self.filtered_count = len(findings) - len(wanted)
        listed, in_dependencies, self._repeats = grouping.fold(wanted, view, across_packages=for_installer)
        entries: list[Entry] = [*listed, *in_dependencies]
        self._entries = sorted(entries, key=lambda entry: -_first(entry).level)
        self._by_package: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in self._entries:
            self._by_package[_first(entry).skill].append(entry)
        self._is_crowded = for_installer and not view.verbose and self._count_severe() > _SEVERE_WITH_FULL_SOURCE
        self._rules_shown: set[str] = set()
        self._related_shown: set[tuple[str, str, str, int, str]] = set()

    def of_package(self, path: str, has_file: Callable[[str], bool] = lambda file: True) -> list[str]:
        entries = [entry for entry in self._by_package[path] if has_file(_first(entry).file)]
        if not self._for_installer:
            return [*self._lines(entries)]
        listed, folds = grouping.fold_in_package([each for each in entries if isinstance(each, Finding)], self._view)
        entries = [*listed, *(each for each in entries if isinstance(each, Fold)), *folds]
        return [*self._lines(sorted(entries, key=lambda entry: -_first(entry).level))]

    def by_novelty(self, *, new: bool) -> list[str]:
        return [*self._lines(entry for entry in self._entries if bool(_first(entry).new) is new)]

    def repeated(self) -> list[str]:
        return self._formatter.titled(
            "Repeated", (_line(fold.first, self._view.colour, fold.sentence) for fold in self._repeats)
        )

    def remedies(self) -> list[str]:
        findings = filter(self._shows_source, map(_first, self._entries))
        if not (rule_ids := dict.fromkeys(finding.rule_id for finding in findings)):
            return []
        from skillx_lint.rules import RULES

        rules = (RULES[rule_id] for rule_id in rule_ids if rule_id in RULES)
        advice = {rule.id: rule.vetting if self._for_installer else rule.remedy for rule in rules}
        lines = (line for rule_id, text in advice.items() for line in self._formatter.wrapped(text, f"  {rule_id}: "))
        return self._formatter.titled("Before you install" if self._for_installer else "How to fix", lines)

    def _lines(self, entries: Iterable[Entry]) -> Iterator[str]:
        for entry in entries:
            if isinstance(entry, Fold):
                yield self._fold_line(entry)
                continue
            line = finding_line(entry, self._path(entry, entry.file), self._view.colour)
            if self._view.verbose and entry.score is not None:
                line += f"  score {entry.score}"
            yield f"{line}  [{self._numbers[id(entry)]}]" if self._numbers else line
            if self._shows_source(entry) and self._is_crowded and entry.level < Level.BLOCK:
                yield from self._brief_source(entry)
            elif self._shows_source(entry):
                yield from snippet(entry.source, self._view, COLOURS[entry.level])
                for related in entry.related:
                    yield from self._related(entry, related)

    def _count_severe(self) -> int:
        return sum(
            finding.level >= Level.DANGER
            for entries in self._by_package.values()
            for finding in grouping.fold_in_package([*map(_first, entries)], self._view)[0]
        )

    def _brief_source(self, finding: Finding) -> Iterator[str]:
        self._formatter.has_truncated = True
        if finding.rule_id not in self._rules_shown:
            self._rules_shown.add(finding.rule_id)
            yield from snippet(finding.source[:1], self._view, COLOURS[finding.level], one_row=True)
            for related in finding.related[:2]:
                yield f"    {plain(related.file)}:{related.line}  {plain(related.message)}"

    def _fold_line(self, fold: Fold) -> str:
        if fold.folder:
            return _line(fold.first, self._view.colour, self._path(fold.first, fold.folder), fold.sentence)
        self._formatter.has_truncated = True
        files = len({finding.file for finding in fold.findings})
        return _line(fold.first, self._view.colour, f"{len(fold.findings):,} more in {counted(files, 'file')}")

    def _shows_source(self, finding: Finding) -> bool:
        view = self._view
        return not (view.concise or view.numbered) and (view.verbose or finding.level >= Level.DANGER)

    def _related(self, finding: Finding, related: Related) -> Iterator[str]:
        """A related location. Its source is shown only once if several findings of a rule share it."""
        above = {(finding.file, line.number, line.text) for line in finding.source}
        is_above = bool(above) and all((related.file, line.number, line.text) in above for line in related.source)
        if is_above and related.source and not self._view.verbose:
            return
        yield from self._formatter.wrapped(
            f"{self._path(finding, related.file)}:{related.line}  {related.message}", "    "
        )
        key = finding.rule_id, finding.skill, related.file, related.line, related.message
        if self._view.verbose or key not in self._related_shown:
            self._related_shown.add(key)
            yield from snippet(related.source, self._view, "cyan")

    def _path(self, finding: Finding, file: str) -> str:
        return self._paths.file(finding.skill, file) if self._view.repository_paths else file

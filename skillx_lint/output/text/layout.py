"""The sections of the text report, in their order for `scan`, `lint` and `diff`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from skillx_lint.core.findings import Level
from skillx_lint.core.report import Change, Report
from skillx_lint.core.text import counted
from skillx_lint.output import changes, summary
from skillx_lint.output.bundles import Bundle, bundles_of, describe_apart
from skillx_lint.output.escape import plain
from skillx_lint.output.text import packages
from skillx_lint.output.text.card import card
from skillx_lint.output.text.findings import FindingList
from skillx_lint.output.text.formatter import Formatter, level_name
from skillx_lint.output.view import Paths, View

_Paragraphs = Iterator[list[str]]


def render(report: Report, view: View) -> str:
    if report.is_audit:
        from skillx_lint.output.text import audit

        return audit.render(report, view)
    page = _Layout(report, view)
    layout = page.lint if view.repository_paths else page.diff if report.is_comparison else page.scan
    return "\n\n".join("\n".join(lines) for lines in layout() if lines) + "\n"


class _Layout:
    def __init__(self, report: Report, view: View) -> None:
        self._report = report
        self._view = view
        self._formatter = Formatter(view)
        self._paths = Paths(view)
        self._packages = sorted((*report.skills, *report.removed), key=packages.rank)
        is_scan = not (view.repository_paths or report.is_comparison)
        self._findings = FindingList(report, view, self._formatter, for_installer=is_scan)

    def scan(self) -> _Paragraphs:
        bundles = bundles_of(self._report.skills)
        yield self._pass_line()
        yield from self._findings_by_package(bundles)
        yield from self._after_findings()
        if len(self._packages) > 1:
            yield from self._capability_tables()
        if len(bundles) == 1:
            closing = card(self._report.skills, self._formatter)
        else:
            closing = [*packages.rows(bundles, self._formatter)]
        # Below the card, notes on what was not read could push it off the screen.
        notes = summary.package_notes(self._report, verbose=self._formatter.shows_all)
        yield [line for note in notes for line in self._formatter.wrapped(note)]
        yield closing
        yield self._summary(with_package_notes=False)

    def _findings_by_package(self, bundles: Sequence[Bundle]) -> _Paragraphs:
        """What installing brings comes first, then development set-ups and other agents' variants."""
        members = sorted(
            (each for bundle in bundles for each in bundle.members), key=lambda each: packages.rank(each.package)
        )
        later = []
        for member in members:
            package, part_of = member.package, member.part_of()
            for apart in sorted({part_of(finding.file) for finding in package.findings}):
                lines = self._findings.of_package(package.path, lambda file: part_of(file) == apart)  # noqa: B023
                title = summary.package_title(package)
                if apart:
                    later.append(self._formatter.titled(f"{title}: {describe_apart(apart)}", lines))
                else:
                    yield self._formatter.titled(title, lines) if len(members) > 1 else lines
        yield from later

    def lint(self) -> _Paragraphs:
        yield self._pass_line()
        new, old = (self._findings.by_novelty(new=is_new) for is_new in (True, False))
        if any(
            finding.new is False or (finding.new and not self._report.new_only) for finding in self._report.findings
        ):
            yield self._formatter.titled("New in this change", new)
            yield self._formatter.titled("Already there before this change", old)
        else:
            yield new + old
        yield from self._after_findings()
        yield from self._capability_tables()
        for title, sentences in changes.sections(self._report, self._paths, verbose=self._view.verbose).items():
            yield self._formatter.titled(
                title, (line for each in sentences for line in self._formatter.wrapped(each, "  "))
            )
        yield self._summary()

    def diff(self) -> _Paragraphs:
        yield self._pass_line()
        for package in self._packages:
            lines = [*self._findings.of_package(package.path), *packages.differences(package, self._formatter)]
            if lines or package.change is not Change.UNCHANGED:
                change = f"renamed from {package.old_path}" if package.old_path else package.change
                yield [self._formatter.heading(f"{summary.package_title(package)}: {change}"), *lines]
        yield from self._after_findings()
        yield from self._capability_tables()
        # Repeated at the end, since the top of a long report scrolls out of sight.
        files = [file.path for package in self._packages for file in changes.changed_autorun_files(package)]
        alert = f"Runs by itself, and is new or changed: {self._formatter.first_names(files)}."
        yield [*self._formatter.wrapped(alert, highlighted=True)] if files else []
        yield self._summary()

    def _pass_line(self) -> list[str]:
        if self._report.findings or not self._packages:
            return []
        return [f"  {level_name(Level.PASS, self._view.colour)} — no {'new ' if self._report.new_only else ''}findings"]

    def _after_findings(self) -> _Paragraphs:
        yield self._findings.repeated()
        unjudged = {
            "Accepted by the baseline": self._report.accepted,
            "Unchanged": self._report.unchanged,
        }
        for title, findings in unjudged.items() if self._view.verbose else ():
            sentences = (changes.describe_finding(each, self._paths) for each in summary.worst_first(findings))
            yield self._formatter.titled(title, (f"  {plain(sentence)}" for sentence in sentences))
        yield self._findings.remedies()

    def _capability_tables(self) -> _Paragraphs:
        for package in self._report.skills if self._view.verbose else ():
            name = self._paths.title(package) if self._view.repository_paths else summary.package_title(package)
            yield packages.capability_table(f"What {name} can do", package.capabilities, self._formatter)

    def _summary(self, *, with_package_notes: bool = True) -> list[str]:
        sentences = [summary.summary(self._report)]
        if not self._view.repository_paths:
            sentences += summary.states(self._report)
        if hidden := self._findings.filtered_count:
            sentences.append(f"Not listed, because of --rule or --min-level: {counted(hidden, 'finding')}.")
        if self._formatter.has_truncated:
            sentences.append("Some lists are cut short; --verbose gives them whole.")
        if with_package_notes:
            sentences += summary.package_notes(self._report, verbose=self._formatter.shows_all)
        sentences += self._report.notes
        wrapped = [line for sentence in sentences for line in self._formatter.wrapped(sentence)]
        return [*wrapped, *map(plain, self._report.advice)]

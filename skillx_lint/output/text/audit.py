"""The text report of `audit`: a row for each skill, plugin, server and configuration, on one screen."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from skillx_lint.core.components import ComponentRecord
from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.report import Capabilities, Installation, Report, SkillReport, Status
from skillx_lint.core.text import counted
from skillx_lint.inputs.installed.folders import short_path
from skillx_lint.output import changes, summary
from skillx_lint.output.escape import plain
from skillx_lint.output.text import packages
from skillx_lint.output.text.card import card
from skillx_lint.output.text.findings import FindingList
from skillx_lint.output.text.formatter import Formatter, level_name
from skillx_lint.output.view import View

# Counts rows and the lines below them. It is exceeded only by rows that cannot be left out.
_MAX_LINES = 30
_WIDTH_IN_A_PIPE = 80
_FINDINGS_BELOW_A_ROW = 3
_MAX_NAME_COLUMN = 26
_KINDS = ("plugin", "server", "config", "skill")
_NOUNS = {"config": "configuration"}


class _Row(NamedTuple):
    kind: str
    name: str
    path: str
    installation: Installation
    # The findings that are not approved.
    findings: Sequence[Finding]
    # A plugin has its skills here too. A server has none, since it is part of a configuration.
    packages: Sequence[SkillReport] = ()
    server: ComponentRecord | None = None

    @property
    def level(self) -> Level:
        return max((finding.level for finding in self.findings), default=Level.PASS)

    @property
    def is_settled(self) -> bool:
        return self.installation.status is Status.APPROVED and not self.findings


def render(report: Report, view: View) -> str:
    page = _Page(replace(report, skills=tuple(map(_with_short_paths, report.skills))), _rows(report), view)
    return "\n\n".join("\n".join(lines) for lines in page.paragraphs() if lines) + "\n"


def _with_short_paths(package: SkillReport) -> SkillReport:
    def shown(finding: Finding) -> Finding:
        return replace(finding, file=_short_file(finding))

    package = replace(package, findings=(*map(shown, package.findings),), unchanged=(*map(shown, package.unchanged),))
    return package.relabelled(short_path(package.path))


def _short_file(finding: Finding) -> str:
    return short_path(os.path.join(finding.skill, finding.file)) if finding.file.startswith("../") else finding.file


def _rows(report: Report) -> list[_Row]:
    groups: dict[tuple[str, bool], list[tuple[SkillReport, Installation]]] = defaultdict(list)
    for package in report.skills:
        installation = package.installation or Installation(Status.NEW)
        is_config = package.kind.is_configuration
        groups[installation.plugin or package.path, is_config].append((package, installation))
    rows = []
    for (path, is_config), members in groups.items():
        members.sort(key=lambda member: member[0].path != path)
        (main, installation), shown = members[0], [_with_short_paths(package) for package, _ in members]
        if len({each.status for _, each in members}) > 1:
            installation = installation._replace(status=Status.CHANGED)
        in_servers = {finding.fingerprint for server in installation.servers for finding in server.findings}
        findings = [each for package, _ in members for each in package.findings if each.fingerprint not in in_servers]
        kind = "config" if is_config else "plugin" if installation.plugin and main.path == path else "skill"
        if not installation.is_only_servers:
            rows.append(_Row(kind, installation.name, short_path(main.path), installation, findings, shown))
        for component, status, its in installation.servers:
            agents = (component.agent,) if component.agent else installation.agents
            its_own = Installation(status, agents, is_named=installation.is_named)
            file = short_path(os.path.join(main.path, component.file))
            rows.append(_Row("server", component.name, file, its_own, its, server=component))
    return sorted(rows, key=lambda row: (-row.level, row.is_settled, _KINDS.index(row.kind), row.name, row.path))


class _Page:
    def __init__(self, report: Report, rows: list[_Row], view: View) -> None:
        self._report, self._rows, self._view = report, rows, view
        self._width = view.width or _WIDTH_IN_A_PIPE
        self._formatter = Formatter(view._replace(width=self._width))
        self._is_named = any(row.installation.is_named for row in rows)
        self._is_filtered = bool(view.rules) or view.min_level > Level.INFO
        listed = [row for row in rows if view.verbose or self._is_named or not row.is_settled]
        self._status_column = max((len(row.installation.status) for row in listed), default=0)
        self._column = max((size for row in listed if (size := len(_title(row))) <= _MAX_NAME_COLUMN), default=0)

    def paragraphs(self) -> Iterator[list[str]]:
        yield from self._in_full() if self._is_named or self._view.verbose else [self._overview()]
        yield self._summary()

    def _overview(self) -> list[str]:
        """Rows and their details take the room in order of importance. The remaining rows are only counted."""
        rows = [row for row in self._rows if not row.is_settled]
        if self._is_filtered:
            return [line for row in rows if (below := self._details(row)) for line in (*self._row(row), *below)]
        roomy = [line for row in rows for line in (*self._row(row), *self._details(row))]
        if len(roomy) <= _MAX_LINES:
            return roomy
        # A skill does nothing until it is used, so only skills are left out.
        shown = {
            index: self._brief_row(row)
            for index, row in enumerate(rows)
            if row.kind != "skill" or self._fails(row) or row.installation.status is Status.CHANGED
        }
        room = _MAX_LINES - 1 - sum(map(len, shown.values()))
        for index, lines in shown.items():
            if len(details := self._details(rows[index])) <= room:
                lines += details
                room -= len(details)
        for index, row in enumerate(rows):
            if index not in shown and room > 0 and row.level > Level.PASS:
                shown[index] = self._brief_row(row)
                room -= len(shown[index])
        lines = [line for index in sorted(shown) for line in shown[index]]
        if rest := [row.level for index, row in enumerate(rows) if index not in shown]:
            lines.append(
                f"and {counted(len(rest), 'more skill')} ({summary.count_by_level(rest)}); --verbose lists them"
            )
        return lines

    def _in_full(self) -> Iterator[list[str]]:
        formatter = Formatter(self._view)
        # A server's findings stand below its own row, so each row's are given a package of their own.
        sections = [[_section(row, each) for each in row.packages or self._report.skills[:1]] for row in self._rows]
        report = Report(tuple(each for its in sections for each in its))
        findings = FindingList(report, self._view, formatter, for_installer=True)
        lines: list[str] = []
        for row, its in zip(self._rows, sections, strict=True):
            lines += self._row(row)
            lines += formatter.wrapped(row.server.command or row.server.url, "  ") if row.server else ()
            for section in its:
                below = [*findings.of_package(section.path), *packages.differences(section, formatter)]
                approved = formatter.first_rows([plain(changes.describe_finding(each)) for each in section.unchanged])
                below += (f"  approved  {each}" for each in approved)
                lines += below if section is its[0] else formatter.titled(section.path, below)
        yield lines
        yield findings.repeated()
        for row in self._rows if self._is_named else ():
            if whole := [replace(each, findings=(*each.findings, *each.unchanged)) for each in row.packages]:
                yield card([replace(whole[0], name=row.name), *whole[1:]], formatter)
        yield findings.remedies()

    def _fails(self, row: _Row) -> bool:
        return row.level >= self._view.threshold

    def _lead(self, row: _Row) -> str:
        level = level_name(row.level, self._view.colour, padded=True)
        return f"{level}  {row.installation.status:<{self._status_column}}  {row.kind:<6}  "

    def _row(self, row: _Row) -> list[str]:
        source = f"from {row.installation.source}" if row.installation.source else ""
        about = "  ".join(filter(None, (", ".join(row.installation.agents), source, row.path)))
        first, *rest = self._formatter.wrapped(f"{_title(row):<{self._column}}  {about}", self._lead(row))
        # A path is never broken, so one that is too long for the column gets a line from the margin.
        return [first, *(line if len(line) <= self._width else f"  {line.lstrip()}" for line in rest)]

    def _brief_row(self, row: _Row) -> list[str]:
        worst = Counter(finding.rule_id for finding in row.findings if finding.level is row.level)
        title, rules = f"{_title(row):<{self._column}}", _first_of([rule for rule, _ in worst.most_common()])
        for about in ((_first_of(row.installation.agents), rules), (rules,), ()):
            lines = [*self._formatter.wrapped("  ".join([title, *about]).rstrip(), self._lead(row))]
            if len(lines) == 1:
                break
        return lines

    def _details(self, row: _Row) -> list[str]:
        """The findings that fail or are new, or those that the filters ask for, and then what has changed."""
        view, formatter = self._view, self._formatter
        if self._is_filtered:
            wanted = list(filter(view.lists, row.findings))
        else:
            wanted = [each for each in row.findings if each.new or each.level >= min(view.threshold, Level.DANGER)]
        limit = len(wanted) if self._is_filtered else _FINDINGS_BELOW_A_ROW
        lines: list[str] = []
        for finding in summary.worst_first(wanted)[:limit]:
            lead = f"  {level_name(finding.level, view.colour)}  {plain(finding.rule_id)}  "
            lines += formatter.wrapped(f"{_file_in(row, finding)}:{finding.line}  {finding.message}", lead)
        if len(wanted) > limit:
            lines.append(f"  and {counted(len(wanted) - limit, 'more finding')}")
        for package in () if self._is_filtered else row.packages:
            lines += packages.differences(package, formatter)
        return lines

    def _summary(self) -> list[str]:
        kinds, states = Counter(row.kind for row in self._rows), Counter(row.installation.status for row in self._rows)
        counts = ", ".join(counted(kinds[kind], _NOUNS.get(kind, kind)) for kind in _KINDS[::-1] if kinds[kind])
        sentence = f"Checked {counts}: {', '.join(f'{states[each]:,} {each}' for each in Status if states[each])}."
        sentences = [sentence]
        if findings := self._report.findings:
            levels = summary.count_by_level(finding.level for finding in findings)
            sentences.append(f"{counted(len(findings), 'finding')} to review ({levels}).")
        notes = summary.notes(self._report, verbose=self._view.verbose)
        if not (self._is_named or self._view.verbose) and (
            unread := sum(len(each.notes) for each in self._report.skills)
        ):
            notes = [f"{counted(unread, 'note')} on what was not read; --verbose shows all.", *self._report.notes]
        lines = [line for each in (*sentences, *notes) for line in self._formatter.wrapped(each)]
        if not self._is_named and not all(row.is_settled for row in self._rows):
            lines.append("To review one: skillx audit NAME")
        if any(self._fails(row) and row.level < Level.BLOCK for row in self._rows):
            lines.append("To approve what you have reviewed: skillx audit --approve NAME")
        return lines


def _section(row: _Row, package: SkillReport) -> SkillReport:
    """The part of a package that belongs below this row."""
    if row.server:
        findings = tuple(replace(each, file=_short_file(each)) for each in row.findings)
        return SkillReport("", row.name, Capabilities(), findings).relabelled(f"{row.path}: {row.name}")
    own = {finding.fingerprint for finding in row.findings}
    part = replace(package, findings=tuple(each for each in package.findings if each.fingerprint in own))
    return part.relabelled(f"{part.path} ({row.kind})") if row.kind == "config" else part


def _title(row: _Row) -> str:
    return f"{row.name} (disabled)" if row.installation.is_disabled else row.name


def _first_of(names: Sequence[str]) -> str:
    return f"{names[0]} +{len(names) - 1}" if len(names) > 1 else "".join(names)


def _file_in(row: _Row, finding: Finding) -> str:
    """From the row's own folder, which for a finding in a plugin's skill is the plugin's."""
    file = short_path(os.path.join(finding.skill, finding.file))
    return file if row.kind in ("config", "server") else file.removeprefix(f"{row.path}/")

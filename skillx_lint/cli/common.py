"""Shared by `scan`, `diff`, `lint` and `audit`: their flags, the progress bar and writing the report."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from skillx_lint.core.errors import SkillxError
from skillx_lint.core.findings import Level
from skillx_lint.core.options import EVERY_KIND, ScanOptions, ScanScope
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Report, SkillReport
from skillx_lint.engine import gate
from skillx_lint.engine.validation import one_of, problems_in
from skillx_lint.inputs.disk import PackageFolder
from skillx_lint.inputs.writing import replace_file
from skillx_lint.output import FORMATS, View, console, render

_STDOUT = "-"
_PROGRESS_BAR_MIN_PACKAGES = 20


class Destination(NamedTuple):
    format: str
    file: str


class ReportFlags(NamedTuple):
    # None where the flag was not given, so that a policy can decide.
    fail_on: Level | None
    destinations: tuple[Destination, ...]
    pedantic: bool
    verbose: bool
    jobs: int | None
    use_cache: bool
    kinds: frozenset[PackageKind]
    all_files: bool
    concise: bool
    rules: frozenset[str]
    min_level: Level

    def options(self, of_policy: ScanOptions) -> ScanOptions:
        return of_policy._replace(pedantic=self.pedantic, use_cache=self.use_cache)

    def scan(self, folders: Sequence[PackageFolder], options: ScanOptions) -> tuple[SkillReport, ...]:
        return scan_with_progress(folders, options, self.jobs)

    def scope(self, policy_kinds: Iterable[PackageKind] | None = None) -> ScanScope:
        """What to scan. `--kind` overrides the policy's `kinds`."""
        return ScanScope(self.kinds or frozenset(policy_kinds or ()) or EVERY_KIND.kinds, self.all_files)

    def check_rules(self, known: Collection[str]) -> None:
        """Reject an unknown `--rule`, which would otherwise give a report that looks clean."""
        with problems_in("--rule"):
            for rule_id in sorted(self.rules):
                one_of(rule_id, known, "rule ID")


_LEVELS = click.Choice([level.label for level in Level if level > Level.PASS], case_sensitive=False)
config_option = click.option(
    "--config", metavar="FILE", type=Path, help="Use this policy file. No other settings are read."
)
skill_option = click.option("--skill", metavar="NAME", help="Take only the skill of this name from each source.")
plugin_option = click.option("--plugin", metavar="NAME", help="Take only the plugin of this name, with its skills.")
jobs_option = click.option("--jobs", metavar="N", type=click.IntRange(min=1), help="Scan in at most N processes.")
_OPTIONS = (
    click.option(
        "--fail-on",
        type=_LEVELS,
        help=f"Exit 1 at this level or above.  [default: {gate.DEFAULT_THRESHOLD.label}]",
    ),
    click.option(
        "--format",
        type=click.Choice(FORMATS, case_sensitive=False),
        default="text",
        show_default=True,
        help="The format of the report.",
    ),
    click.option("--output", metavar="FILE", default=_STDOUT, help="Write the report there instead of to stdout."),
    click.option("--report", metavar="FORMAT=FILE", multiple=True, help="Also write this format. Repeatable."),
    click.option("--pedantic", is_flag=True, help="Switch on the INFO rules."),
    click.option(
        "--kind",
        type=click.Choice([kind.value for kind in PackageKind], case_sensitive=False),
        multiple=True,
        help="Take only packages of this kind. Repeatable.",
    ),
    click.option("--all-files", is_flag=True, help="Apply every rule to every file of a plugin."),
    click.option("-v", "--verbose", is_flag=True, help="List every finding, each with its source."),
    click.option("--concise", is_flag=True, help="Leave out source lines and remedies."),
    click.option("--rule", metavar="ID", multiple=True, help="List only this rule's findings. Repeatable."),
    click.option("--min-level", type=_LEVELS, default=Level.INFO.label, help="List only findings from this level up."),
    jobs_option,
    click.option("--no-cache", is_flag=True, help="Neither use nor store results under ~/.skillx/cache."),
)


def report_options(command: Callable[..., int | None]) -> Callable[..., int | None]:
    """Give a command the shared flags, which it receives together as `flags: ReportFlags`."""

    @functools.wraps(command)
    def with_flags(**values: Any) -> int | None:
        fail_on = values.pop("fail_on")
        destinations = (Destination(values.pop("format"), values.pop("output")), *map(_parse, values.pop("report")))
        _check(destinations)
        flags = ReportFlags(
            fail_on=Level[fail_on.upper()] if fail_on else None,
            destinations=destinations,
            pedantic=values.pop("pedantic"),
            verbose=values.pop("verbose"),
            jobs=values.pop("jobs"),
            use_cache=not values.pop("no_cache"),
            kinds=frozenset(map(PackageKind, values.pop("kind"))),
            all_files=values.pop("all_files"),
            concise=values.pop("concise"),
            rules=frozenset(rule.upper() for rule in values.pop("rule")),
            min_level=Level[values.pop("min_level").upper()],
        )
        return command(flags=flags, **values)

    return functools.reduce(lambda decorated, option: option(decorated), reversed(_OPTIONS), with_flags)


def scan_with_progress(
    folders: Sequence[PackageFolder], options: ScanOptions, jobs: int | None
) -> tuple[SkillReport, ...]:
    # Imported late: the engine is most of the start-up time, and `--help` or an unrelated commit does not need it.
    from skillx_lint.engine.workers import scan_folders

    if len(folders) < _PROGRESS_BAR_MIN_PACKAGES or not sys.stderr.isatty():
        return scan_folders(folders, options, jobs)
    with click.progressbar(folders, label="Scanning", show_pos=True, file=sys.stderr) as bar:
        return scan_folders(folders, options, jobs, on_scanned=lambda: bar.update(1))


def deliver(
    report: Report,
    flags: ReportFlags,
    threshold: Level,
    repository: Path | None = None,
    repository_paths: bool = False,
) -> int:
    """Write the report in every requested format, and return the exit code."""
    view = View(
        threshold,
        flags.verbose,
        repository=repository,
        repository_paths=repository_paths,
        concise=flags.concise,
        rules=flags.rules,
        min_level=flags.min_level,
    )
    terminal = view._replace(colour=console.wants_colour(sys.stdout), width=console.width(sys.stdout))
    # Files are written first, so that a pager or a closed pipe cannot hold them up.
    for format, file in sorted(flags.destinations, key=lambda destination: destination.file == _STDOUT):
        is_text = format == "text"
        write_report(file, render(format, report, terminal if is_text and file == _STDOUT else view), is_text=is_text)
    return int(gate.fails(report.level, threshold))


def _parse(report: str) -> Destination:
    format, _, file = report.partition("=")
    if format.lower() not in FORMATS or not file:
        problem = f"'{report}' is not FORMAT=FILE with one of {', '.join(FORMATS)}."
        raise click.BadParameter(problem, param_hint="'--report'")
    return Destination(format.lower(), file)


def _check(destinations: Sequence[Destination]) -> None:
    """Reject duplicate destinations and missing folders before a long scan starts."""
    taken = set()
    for _, file in destinations:
        if (path := "standard output" if file == _STDOUT else os.path.abspath(file)) in taken:
            raise SkillxError(f"two reports would be written to {path}; give each its own file")
        taken.add(path)
        if file != _STDOUT and not os.path.isdir(os.path.dirname(path)):
            raise SkillxError(f"cannot write {file}: its folder does not exist")


def write_report(file: str, document: str, *, is_text: bool) -> None:
    """Text on stdout is in the console's encoding. Everything else is UTF-8, which programs expect."""
    if file == _STDOUT:
        console.write_stdout(document if is_text else document.encode())
        return
    try:
        replace_file(Path(file), document.encode())
    except OSError as error:
        raise SkillxError(f"cannot write {file}: {error.strerror}") from error

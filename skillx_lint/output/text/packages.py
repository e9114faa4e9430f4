"""Text about whole packages: table rows, capabilities and changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from skillx_lint.core.components import ComponentType
from skillx_lint.core.findings import Level
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Capabilities, Change, SkillReport
from skillx_lint.core.text import join_first
from skillx_lint.output import capabilities, changes, summary
from skillx_lint.output.bundles import Bundle
from skillx_lint.output.escape import plain
from skillx_lint.output.text.formatter import Formatter, level_name

_MAX_RULES = 2
_STARTED = (ComponentType.HOOK, ComponentType.MODULE, ComponentType.SERVER)
_MAX_COLUMN_WIDTH = 44


def rank(package: SkillReport) -> tuple[int, bool, bool, str]:
    return -package.level, not changes.changed_autorun_files(package), package.change is Change.REMOVED, package.path


def column_width(titles: Iterable[str]) -> int:
    return max((width for each in titles if (width := len(plain(each))) <= _MAX_COLUMN_WIDTH), default=0)


def rows(bundles: Sequence[Bundle], formatter: Formatter) -> Iterator[str]:
    """A line for each plugin, and for each other bundle that has findings, with the rules that give it its level."""
    plugins = Counter(bundle.main.name for bundle in bundles if bundle.main.kind is PackageKind.PLUGIN)

    def name_of(package: SkillReport) -> str:
        is_unique_plugin = package.kind is PackageKind.PLUGIN and plugins[package.name] == 1
        return package.name if is_unique_plugin else summary.package_title(package)

    listed = [bundle for bundle in bundles if bundle.level > Level.PASS or bundle.main.kind is PackageKind.PLUGIN]
    column = column_width(name_of(bundle.main) for bundle in listed)
    for bundle in sorted(listed, key=lambda bundle: (-bundle.level, bundle.main.path)):
        level = bundle.level
        worst = Counter(finding.rule_id for finding, _ in bundle.findings() if finding.level is level)
        rules = join_first([rule_id for rule_id, _ in worst.most_common()], _MAX_RULES)
        started = [record for record, apart in bundle.components() if not apart and record.type in _STARTED]
        about = "; ".join(filter(None, (rules, ", ".join(summary.component_counts(started)))))
        lead = level_name(level, formatter.view.colour, padded=True)
        yield f"{lead}  {plain(name_of(bundle.main)):<{column}}  {plain(about)}".rstrip()
    if plugins:
        yield from formatter.wrapped("For one plugin's summary card, add --plugin NAME.")


def capability_table(heading: str, able: Capabilities, formatter: Formatter) -> list[str]:
    kinds = capabilities.by_importance(able, verbose=formatter.view.verbose)
    column = max((len(capabilities.LABELS[kind]) for kind in kinds), default=0)
    lines: list[str] = []
    for kind, names in kinds.items():
        lead = f"  {capabilities.LABELS[kind]:<{column}}  "
        for row in formatter.first_rows(names) if kind == "automatic" else [formatter.first_names(names)]:
            lines += formatter.wrapped(row, lead)
            lead = " " * len(lead)
    return formatter.titled(heading, lines)


def differences(package: SkillReport, formatter: Formatter) -> Iterator[str]:
    """How a package changed. Files that run automatically come first and are never truncated."""
    for file in package.changed_files:
        if file.automatic:
            yield from formatter.wrapped(f"{file.change} {changes.describe_file(file)}", "  ! ", highlighted=True)
    for gain in changes.gains(package, formatter.first_names):
        yield from formatter.wrapped(gain, "  + ")
    for loss in formatter.first_rows(changes.losses(package, formatter.first_names)):
        yield from formatter.wrapped(loss, "  - ")
    for fixed in formatter.first_rows([changes.describe_finding(each) for each in package.fixed]):
        yield f"  fixed  {plain(fixed)}"
    others = [file for file in package.changed_files if not file.automatic]
    for change in Change:
        if files := [changes.describe_file(file) for file in others if file.change is change]:
            yield from formatter.wrapped(formatter.first_names(files), f"  {change} ")

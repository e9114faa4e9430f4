"""What is said of a package as a whole: its row, what it can do, and how it has changed."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from skillx_lint.core.findings import Level
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Capabilities, Change, SkillReport, Status
from skillx_lint.output import capability_words, changes, summary
from skillx_lint.output.escape import plain
from skillx_lint.output.text.formatter import Formatter, level_name

_MOST_RULES = 3
_WIDEST_COLUMN = 44


def rank(package: SkillReport) -> tuple[int, bool, bool, str]:
    return -package.level, not changes.self_starting(package), package.change is Change.REMOVED, package.path


def title(package: SkillReport) -> str:
    path = _from_home(package.path) if package.installation else package.path
    return path if package.kind is PackageKind.SKILL else f"{path} ({package.kind})"


def _from_home(path: str) -> str:
    """`~/.claude` says more than `../../.claude`."""
    home, whole = os.path.expanduser("~"), os.path.abspath(path)
    if whole == home or (whole.startswith(home + os.sep) and (path.startswith("..") or os.getcwd() == home)):
        return "~" + whole.removeprefix(home).replace(os.sep, "/")
    return whole if path.startswith("..") else path


def column_for(titles: Iterable[str]) -> int:
    return max((width for each in titles if (width := len(plain(each))) <= _WIDEST_COLUMN), default=0)


def rows(packages: Sequence[SkillReport], formatter: Formatter) -> Iterator[str]:
    """Each package with the rules that give it its level."""
    column = column_for(map(title, packages))
    for package in packages:
        worst = Counter(finding.rule_id for finding in package.findings if finding.level is package.level)
        rules = summary.some_of([rule_id for rule_id, _ in worst.most_common()], _MOST_RULES)
        level = level_name(package.level, formatter.view.colour, padded=True)
        yield f"{level}  {plain(title(package)):<{column}}  {plain(rules)}"


def standing(package: SkillReport, formatter: Formatter) -> str:
    """How an installed package's row begins. An approved one keeps the level that was approved, without colour."""
    status = package.installation.status if package.installation else Status.NEW
    level = max((finding.level for finding in (*package.findings, *package.unchanged)), default=Level.PASS)
    return f"{level_name(level, formatter.view.colour and level is package.level, padded=True)}  {status:<8}  "


def loaded_by(package: SkillReport) -> str:
    if not (installation := package.installation):
        return ""
    return ", ".join(installation.agents) + (f"  from {installation.source}" if installation.source else "")


def capabilities(heading: str, able: Capabilities, formatter: Formatter) -> list[str]:
    kinds = capability_words.by_weight(able, whole=formatter.view.verbose)
    column = max((len(capability_words.label(kind)) for kind in kinds), default=0)
    lines: list[str] = []
    for kind, names in kinds.items():
        lead = f"  {capability_words.label(kind):<{column}}  "
        for row in formatter.first_rows(names) if kind == "automatic" else [formatter.first_names(names)]:
            lines += formatter.wrapped(row, lead)
            lead = " " * len(lead)
    return formatter.titled(heading, lines)


def differences(package: SkillReport, formatter: Formatter) -> Iterator[str]:
    """What runs by itself comes first, and is never cut short."""
    for file in package.changed_files:
        if file.automatic:
            yield from formatter.wrapped(f"{file.change} {changes.of_file(file)}", "  ! ", stressed=True)
    for gain in changes.gains(package, formatter.first_names):
        yield from formatter.wrapped(gain, "  + ")
    for loss in formatter.first_rows(changes.losses(package, formatter.first_names)):
        yield from formatter.wrapped(loss, "  - ")
    for fixed in formatter.first_rows(
        [f"{each.rule_id}  {each.file}:{each.line}  {each.message}" for each in package.fixed]
    ):
        yield f"  fixed  {plain(fixed)}"
    for change in Change:
        files = [
            changes.of_file(each) for each in package.changed_files if each.change is change and not each.automatic
        ]
        if files:
            yield from formatter.wrapped(formatter.first_names(files), f"  {change} ")

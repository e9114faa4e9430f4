"""What the formats have in common: order, and the sentences that sum a report up. Nothing here is escaped."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Change, Report, SkillReport, Status
from skillx_lint.core.text import counted

_NOUNS = {PackageKind.HOME: "home configuration"}
_PACKAGE_NOTES = 5


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (-finding.level, finding.skill, finding.file, finding.line))


def title_and_detail(finding: Finding) -> tuple[str, str]:
    """A message is its rule's title, and then what it names in parentheses."""
    title, _, detail = finding.message.partition(" (")
    return title, detail.removesuffix(")")


def some_of(names: Sequence[str], most: int | None) -> str:
    # "And 1 more" would take as much room as the name.
    if most is None or len(names) <= most + 1:
        return ", ".join(names)
    return f"{', '.join(names[:most])} and {len(names) - most:,} more"


def packages(skills: Iterable[SkillReport]) -> str:
    """Such as "2 skills, 1 plugin"."""
    kinds = Counter(skill.kind for skill in skills)
    return ", ".join(counted(kinds[kind], _NOUNS.get(kind, kind)) for kind in PackageKind if kinds[kind]) or "0 skills"


def notes(report: Report, *, whole: bool = True) -> list[str]:
    """The packages' own, named where there are several, and then the report's."""
    several = len(report.skills) > 1
    own = [f"{skill.path}: {note}" if several else note for skill in report.skills for note in skill.notes]
    if not whole and len(own) > _PACKAGE_NOTES + 1:
        rest = len(own) - _PACKAGE_NOTES
        own[_PACKAGE_NOTES:] = [f"And {rest:,} more notes on what was not read (--verbose lists them)."]
    return [*own, *report.notes]


def summary(report: Report) -> str:
    findings = report.findings
    sentence = f"Scanned {packages(report.skills)}"
    if len(report.skills) > 1 and not (report.is_audit or report.new_only):
        sentence += f" ({tally(skill.level for skill in report.skills)})"
    # A BLOCK is judged however old it is.
    only_new = report.new_only and all(finding.new for finding in findings)
    sentence += f": {counted(len(findings), 'new finding' if only_new else 'finding')}"
    if findings:
        sentence += f" ({tally(finding.level for finding in findings)})"
    others = {
        "of them new": 0 if only_new else sum(bool(finding.new) for finding in findings),
        "approved" if report.is_audit else "unchanged": len(report.unchanged),
        "fixed": len(report.fixed),
        "accepted by the baseline": len(report.accepted),
    }
    return sentence + "".join(f", {count:,} {what}" for what, count in others.items() if count) + "."


def states(report: Report) -> list[str]:
    """How many packages an update or an audit found in each state, as one sentence or none."""
    found = Counter(
        package.installation.status.value if package.installation else str(package.change or "")
        for package in (*report.skills, *report.removed)
    )
    counts = [f"{found[state]:,} {state}" for state in dict.fromkeys([*Status, *Change]) if found[state]]
    return [f"Packages: {', '.join(counts)}."] if counts and found.total() > 1 else []


def tally(levels: Iterable[Level]) -> str:
    return ", ".join(f"{count:,} {level.label}" for level, count in sorted(Counter(levels).items(), reverse=True))

"""Ordering, package titles and summary sentences, shared by the formats. Callers escape the results."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from skillx_lint.core.components import ComponentRecord, ComponentType
from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Change, Report, SkillReport
from skillx_lint.core.text import counted

_NOUNS: dict[str, str] = {PackageKind.HOME: "home configuration", ComponentType.RULES: "rules file"}
_PACKAGE_NOTES = 5


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (-finding.level, finding.skill, finding.file, finding.line))


def by_level_then_new(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(worst_first(findings), key=lambda finding: (-finding.level, not finding.new))


def package_title(package: SkillReport, path: str = "") -> str:
    """Such as "skills/tidy" or "plugins/notes (plugin)". The scanned folder itself goes by its name, not by "."."""
    path = path or package.path
    name = package.name if path == "." else path
    return name if package.kind is PackageKind.SKILL else f"{name} ({package.kind})"


def package_counts(skills: Iterable[SkillReport]) -> str:
    """Such as "2 skills, 1 plugin"."""
    kinds = Counter(skill.kind for skill in skills)
    return ", ".join(counted(kinds[kind], _NOUNS.get(kind, kind)) for kind in PackageKind if kinds[kind]) or "0 skills"


def component_counts(records: Iterable[ComponentRecord]) -> list[str]:
    """Such as ["2 skills", "1 hook"]."""
    types = Counter(record.type for record in records)
    return [counted(types[type], _NOUNS.get(type, type)) for type in ComponentType if types[type]]


def notes(report: Report, *, verbose: bool = True) -> list[str]:
    return [*package_notes(report, verbose=verbose), *report.notes, *report.advice]


def package_notes(report: Report, *, verbose: bool) -> list[str]:
    """Each package's notes, prefixed with its title if there are several packages."""
    # Notes on the only plugin or project need no title, however many skills it has.
    main = [skill for skill in report.skills if skill.kind is not PackageKind.SKILL] or report.skills
    sole = main[0] if len(main) == 1 else None
    own = [
        note if skill is sole else f"{package_title(skill)}: {note}" for skill in report.skills for note in skill.notes
    ]
    if not verbose and len(own) > _PACKAGE_NOTES + 1:
        rest = len(own) - _PACKAGE_NOTES
        own[_PACKAGE_NOTES:] = [f"And {rest:,} more notes on what was not read (--verbose lists them)."]
    return own


def summary(report: Report) -> str:
    findings = report.findings
    sentence = f"Scanned {package_counts(report.skills)}"
    if len(report.skills) > 1 and not (report.is_audit or report.new_only):
        sentence += f" ({count_by_level(skill.level for skill in report.skills)})"
    # With --new-only, an old BLOCK is still among the findings.
    only_new = report.new_only and all(finding.new for finding in findings)
    sentence += f": {counted(len(findings), 'new finding' if only_new else 'finding')}"
    if findings:
        sentence += f" ({count_by_level(finding.level for finding in findings)})"
    others = {
        "of them new": 0 if only_new else sum(bool(finding.new) for finding in findings),
        "approved" if report.is_audit else "unchanged": len(report.unchanged),
        "fixed": len(report.fixed),
        "accepted by the baseline": len(report.accepted),
    }
    return sentence + "".join(f", {count:,} {what}" for what, count in others.items() if count) + "."


def states(report: Report) -> list[str]:
    """How many packages were added, changed and so on, as one sentence or none."""
    found = Counter(package.change for package in (*report.skills, *report.removed))
    counts = [f"{found[change]:,} {change}" for change in Change if found[change]]
    return [f"Packages: {', '.join(counts)}."] if counts and found.total() > 1 else []


def count_by_level(levels: Iterable[Level]) -> str:
    return ", ".join(f"{count:,} {level.label}" for level, count in sorted(Counter(levels).items(), reverse=True))

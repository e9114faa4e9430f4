"""Sentences on how two versions differ in capabilities, files and fixed findings. Callers escape them."""

from __future__ import annotations

from skillx_lint.core.findings import Finding
from skillx_lint.core.report import Change, ChangedFile, Report, SkillReport
from skillx_lint.output import capabilities
from skillx_lint.output.view import Paths


def gains(package: SkillReport, join: capabilities.Join = ", ".join) -> list[str]:
    return [f"now {phrase}" for phrase in capabilities.phrases(package.gained, join)] if package.gained else []


def losses(package: SkillReport, join: capabilities.Join = ", ".join) -> list[str]:
    return [f"no longer {phrase}" for phrase in capabilities.phrases(package.lost, join)] if package.lost else []


def changed_autorun_files(package: SkillReport) -> list[ChangedFile]:
    """The added, changed or renamed files that run automatically."""
    return [file for file in package.changed_files if file.automatic and file.change is not Change.REMOVED]


def describe_file(file: ChangedFile) -> str:
    """Such as "hooks/start.sh (was hooks/go.sh), which runs by itself"."""
    moved = f" (was {file.old_path})" if file.old_path else ""
    starts = f", which {'ran' if file.change is Change.REMOVED else 'runs'} by itself" if file.automatic else ""
    return file.path + moved + starts


def describe_finding(finding: Finding, paths: Paths | None = None) -> str:
    """One line without a level, for a finding that does not count. Without `paths`, relative to its package."""
    path = paths.file(finding.skill, finding.file) if paths else finding.file
    return f"{finding.rule_id}  {path}:{finding.line}  {finding.message}"


def sections(report: Report, paths: Paths, *, verbose: bool) -> dict[str, list[str]]:
    """The sentences under each heading. Removals, fixes and the list of changed files need `verbose`."""
    packages = (*report.skills, *report.removed)
    additions = []
    for package in packages:
        for file in changed_autorun_files(package):
            additions.append(f"{paths.file(package.path, file.path)} runs by itself, and was {file.change}")
        additions += [f"{paths.title(package)} {gain}" for gain in gains(package)]
    found = {
        "What this change adds": additions,
        "Newly accepted findings": [*report.newly_accepted],
        "Policy changes": [*report.policy_changes],
    }
    if verbose:
        found["What this change removes"] = [
            f"{paths.title(package)} {sentence}"
            for package in packages
            for sentence in (["is removed"] if package.change is Change.REMOVED else losses(package))
        ]
        found["Fixed findings"] = [describe_finding(finding, paths) for finding in report.fixed]
        found["Changed files"] = [
            f"{file.change} {paths.file(package.path, describe_file(file))}"
            for package in packages
            for file in package.changed_files
        ]
    return found

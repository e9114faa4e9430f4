"""What a comparison found besides new findings, as sentences. Nothing here is escaped."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.core.report import Change, ChangedFile, Report, SkillReport
from skillx_lint.output import capability_words
from skillx_lint.output.view import Paths


def gains(package: SkillReport, join: capability_words.Join = ", ".join) -> list[str]:
    return [f"now {phrase}" for phrase in capability_words.phrases(package.gained, join)] if package.gained else []


def losses(package: SkillReport, join: capability_words.Join = ", ".join) -> list[str]:
    phrases = capability_words.phrases(package.lost, join) if package.lost else ()
    return [f"no longer {phrase}" for phrase in phrases]


def self_starting(package: SkillReport) -> list[ChangedFile]:
    """The files that now run by themselves with other content, or in another place."""
    return [file for file in package.changed_files if file.automatic and file.change is not Change.REMOVED]


def of_file(file: ChangedFile) -> str:
    """Such as "hooks/start.sh (was hooks/go.sh), which runs by itself"."""
    moved = f" (was {file.old_path})" if file.old_path else ""
    starts = f", which {'ran' if file.change is Change.REMOVED else 'runs'} by itself" if file.automatic else ""
    return file.path + moved + starts


def of_package(package: SkillReport) -> str:
    return f"renamed from {package.old_path}" if package.old_path else str(package.change)


def sections(report: Report, paths: Paths, *, whole: bool) -> dict[str, list[str]]:
    """Sentences under the headings that readers see. Without `whole`, only what could do harm."""
    packages = (*report.skills, *report.removed)
    found = {
        "What this change adds": [sentence for package in packages for sentence in _additions(package, paths)],
        "Newly accepted findings": [*report.newly_accepted],
        "Policy changes": [*report.policy_changes],
    }
    if whole:
        found["What this change removes"] = [
            f"{_name(package, paths)} {sentence}"
            for package in packages
            for sentence in (["is removed"] if package.change is Change.REMOVED else losses(package))
        ]
        found["Fixed findings"] = [
            f"{finding.rule_id} {paths.file(package.path, finding.file)}:{finding.line} {finding.message}"
            for package in packages
            for finding in package.fixed
        ]
        found["Changed files"] = [
            f"{file.change} {paths.file(package.path, of_file(file))}"
            for package in packages
            for file in package.changed_files
        ]
    return found


def _additions(package: SkillReport, paths: Paths) -> Iterator[str]:
    for file in self_starting(package):
        yield f"{paths.file(package.path, file.path)} runs by itself, and was {file.change}"
    yield from (f"{_name(package, paths)} {gain}" for gain in gains(package))


def _name(package: SkillReport, paths: Paths) -> str:
    path = paths.skill(package.path)
    return f"The {package.kind}" if path == "." else path

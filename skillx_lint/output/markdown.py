"""The report for a pull request or a job summary."""

from __future__ import annotations

from collections.abc import Sequence

from skillx_lint.core.findings import Finding
from skillx_lint.core.report import Report
from skillx_lint.core.text import clip
from skillx_lint.engine import gate
from skillx_lint.output import capabilities, changes, grouping, summary
from skillx_lint.output.escape import markdown
from skillx_lint.output.view import Paths, View

# A job summary holds 1 MiB. Each of the eleven lists has its own limit, so a long one cannot crowd out the rest.
_LIST_BYTES = 94_000
_ITEM_CHARACTERS = 2_000
_TABLE_HEAD = "| Level | Rule | Where | Message |\n|---|---|---|---|\n"


def render(report: Report, view: View) -> str:
    paths = Paths(view)
    # A pull request already shows its changed files, so `lint` leaves them out. `diff` lists them.
    sections = changes.sections(report, paths, verbose=view.verbose or not view.repository_paths)
    blocks = [block for title, sentences in sections.items() for block in _section(title, sentences)]
    verdict = "fails" if gate.fails(report.level, view.threshold) else "is below the threshold"
    blocks += [
        f"## skillx: {report.level.name}",
        f"{summary.summary(report)} This {verdict} with `--fail-on {view.threshold.label}`.",
    ]
    findings = summary.by_level_then_new(report.findings)
    # --rule applies to the text format only.
    listed, in_dependencies, repeats = grouping.fold(findings, view._replace(rules=frozenset()))
    if listed:
        blocks.append(_TABLE_HEAD + _within_size_limit([_row(finding, paths) for finding in listed]))
    blocks += _section("Repeated", [_counted(fold, paths) for fold in (*in_dependencies, *repeats)])
    blocks += _section(
        "Installed",
        [
            f"{skill.level.name} {summary.package_title(skill)}: {installed.status}; {', '.join(installed.agents)}"
            for skill in sorted(report.skills, key=lambda skill: -skill.level)
            if (installed := skill.installation)
        ],
    )
    if view.verbose:
        blocks += _section(
            "Capabilities",
            [
                f"{paths.title(skill)} {phrase}"
                for skill in report.skills
                for phrase in capabilities.phrases(skill.capabilities)
            ],
        )
    blocks += _section("Notes", summary.notes(report))
    return "\n\n".join(blocks) + "\n"


def _counted(fold: grouping.Fold, paths: Paths) -> str:
    where = f" in {paths.file(fold.first.skill, fold.folder)}" if fold.folder else ""
    return f"{fold.first.level.name} {fold.first.rule_id}{where}: {fold.sentence}"


def _section(title: str, sentences: Sequence[str]) -> list[str]:
    return [f"## {title}", _within_size_limit([f"- {_text(sentence)}" for sentence in sentences])] if sentences else []


def _row(finding: Finding, paths: Paths) -> str:
    where = f"{paths.file(finding.skill, finding.file)}:{finding.line}"
    level = finding.level.name + (" (new)" if finding.new else "")
    return f"| {' | '.join(map(_text, (level, finding.rule_id, where, finding.message)))} |"


def _text(text: str) -> str:
    return markdown(clip(text, _ITEM_CHARACTERS))


def _within_size_limit(lines: list[str]) -> str:
    size = 0
    for kept, line in enumerate(lines):
        if (size := size + len(line.encode()) + 1) > _LIST_BYTES:
            cut = f"**{len(lines) - kept:,} more left out for size.** The JSON report has them all."
            return "\n".join([*lines[:kept], "", cut])
    return "\n".join(lines)

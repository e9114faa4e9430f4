"""`skillx audit`: scans the skills, plugins and configuration that this user's agents load."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import click

from skillx_lint.cli.common import ReportFlags, deliver, report_options, scan_with_progress
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Report, SkillReport, Status
from skillx_lint.core.text import counted
from skillx_lint.engine import gate
from skillx_lint.engine.installed import approvals, status
from skillx_lint.engine.policy import Policy, load_policy
from skillx_lint.inputs.installed.folders import is_within
from skillx_lint.inputs.installed.packages import Installed, installed_packages
from skillx_lint.inputs.paths import enclosing


@click.command("audit", short_help="Check everything that your agents load.")
@click.option("--approve", "paths", metavar="PATH", multiple=True, help="Approve this package as it is. Repeatable.")
@click.option("--approve-all", is_flag=True, help="Approve every package as it is.")
@click.option("--config", metavar="FILE", type=Path, help="Use this policy file. No other settings are read.")
@report_options
def command(paths: tuple[str, ...], approve_all: bool, config: Path | None, flags: ReportFlags) -> int:
    """Check the skills, plugins and configuration that your agents load, at home and in this project.

    An approved package does not fail until it changes. Approving a plugin approves its skills too. A BLOCK cannot be
    approved.

    \b
    Examples:
      skillx audit
      skillx audit --approve ~/.claude/skills/pdf
    """
    policy = load_policy(config) if config else Policy()
    flags.check_rules(policy.rule_ids)
    approved = approvals.load()
    installed = installed_packages(os.getcwd(), flags.scope(policy.kinds | {PackageKind.HOME}))
    if paths and not approve_all:
        chosen = {
            each.folder.label + each.folder.kind: each for path in paths for each in _packages_at(path, installed)
        }
        installed = list(chosen.values())
    options = flags.options(policy.options)
    scanned = scan_with_progress([each.folder for each in installed], options, flags.jobs)
    notes = []
    if is_approving := bool(paths or approve_all):
        notes = _approve(scanned)
        approved = approvals.load()
    origins = {(each.folder.label, each.folder.kind): each for each in installed}
    skills = {label for label, kind in origins if kind is PackageKind.SKILL}
    packages = []
    for report in scanned:
        # A skill inside a skill has a report of its own.
        origin = origins.get((report.path, report.kind)) or origins[enclosing(report.path, skills) or ".", report.kind]
        packages.append(status.judged(report, approved, origin.agents, origin.source))
    threshold = flags.fail_on or policy.fail_on or gate.DEFAULT_THRESHOLD
    advice: tuple[str, ...] = ()
    if not packages:
        notes.append("No agent's skills, plugins or configuration were found, at home or in this folder.")
    elif not is_approving and any(gate.fails(each.level, threshold) and not status.obstacle(each) for each in packages):
        advice = ("To approve a package that you have reviewed: skillx audit --approve PATH",)
    code = deliver(Report(tuple(packages), tuple(notes), advice=advice), flags, threshold)
    is_refused = any(each.installation and each.installation.status is not Status.APPROVED for each in packages)
    return int(is_refused) if is_approving else code


def _packages_at(path: str, installed: Sequence[Installed]) -> list[Installed]:
    """The package at this folder, or the one that reads this file."""
    real = os.path.realpath(os.path.expanduser(path))
    found = [each for each in installed if path and os.path.realpath(each.folder.root) == real]
    found = found or [each for each in installed if path and os.path.exists(real) and _reads(each, real)]
    if not found:
        raise SkillxError(f"{path}: no installed package is there; `skillx audit` lists them")
    if any(each.folder.kind is PackageKind.PLUGIN for each in found):
        found += [each for each in installed if is_within(os.fspath(each.folder.root), real)]
    return found


def _reads(package: Installed, real: str) -> bool:
    root, file_set = package.folder.root, package.folder.file_set
    if file_set is None:
        return is_within(real, os.fspath(root))
    files = (os.path.realpath(root / file_set.locations.get(path, path)) for path in file_set.components)
    return any(file == real or (file_set.kind is PackageKind.HOME and os.path.dirname(file) == real) for file in files)


def _approve(packages: Sequence[SkillReport]) -> list[str]:
    obstacles = [(each, status.obstacle(each)) for each in packages]
    if records := [status.record_of(each) for each, obstacle in obstacles if not obstacle]:
        approvals.add(records)
    refusals = (f"Not approved: {each.path}, since {obstacle}." for each, obstacle in obstacles if obstacle)
    return [f"Approved {counted(len(records), 'package')}.", *refusals]

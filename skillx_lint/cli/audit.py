"""`skillx audit`: scans the skills, plugins and configuration that this user's agents load."""

from __future__ import annotations

import os
from pathlib import Path

import click

from skillx_lint.cli.common import ReportFlags, config_option, deliver, report_options
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Report
from skillx_lint.engine import gate


@click.command("audit", short_help="Check everything that your agents load.")
@click.argument("names", metavar="[NAME|PATH]...", nargs=-1)
@click.option("--approve", metavar="NAME|PATH", multiple=True, help="Approve this as it is now. Repeatable.")
@click.option("--approve-all", is_flag=True, help="Approve everything as it is now.")
@click.option("--revoke", metavar="NAME|PATH", multiple=True, help="Take back an approval. Repeatable.")
@config_option
@report_options
def command(
    names: tuple[str, ...],
    approve: tuple[str, ...],
    approve_all: bool,
    revoke: tuple[str, ...],
    config: Path | None,
    flags: ReportFlags,
) -> int:
    """Check the skills, plugins, servers and configuration that your agents load, at home and in this project.

    With a name, show its findings and what it can do. What you have approved fails only on a finding that is new.
    Approving a plugin approves its skills too. A BLOCK cannot be approved.

    \b
    Examples:
      skillx audit
      skillx audit pdf
      skillx audit --approve pdf
    """
    from skillx_lint.engine.installed import approvals
    from skillx_lint.engine.installed.selection import AuditSelection
    from skillx_lint.engine.policy import Policy, load_policy

    if sum(map(bool, (names, approve, approve_all, revoke))) > 1:
        raise click.UsageError("Names, --approve, --approve-all and --revoke each need a command of their own.")
    policy = load_policy(config) if config else Policy()
    flags.check_rules(policy.rule_ids)
    options = flags.options(policy.options)
    approved = approvals.load()
    selection = AuditSelection(
        os.getcwd(),
        flags.scope(policy.kinds | {PackageKind.HOME}),
        lambda folders: flags.scan(folders, options),
    )
    threshold = flags.fail_on or policy.fail_on or gate.DEFAULT_THRESHOLD
    if revoke:
        with approvals.editing() as approved:
            notes = selection.revoke(revoke, approved)
        deliver(Report((), tuple(notes)), flags, threshold)
        return 0
    audit = selection.audit(names or approve)
    if approve or approve_all:
        with approvals.editing() as approved:
            note, refusals = selection.approve(audit, approved)
        deliver(Report(tuple(audit.reports(approved)), (note, *refusals)), flags, threshold)
        return int(bool(refusals))
    packages = tuple(selection.named(audit, approved) if names else audit.reports(approved))
    notes = [] if packages else ["No agent's skills, plugins or configuration were found, at home or in this folder."]
    return deliver(Report(packages, tuple(notes)), flags, threshold)

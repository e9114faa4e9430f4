"""`skillx diff`: what an update changes, before it is installed."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path

import click

from skillx_lint.cli.common import ReportFlags, deliver, report_options, scan_with_progress
from skillx_lint.cli.following import follow_sources_option, outside_plugins
from skillx_lint.core.report import Report
from skillx_lint.engine import gate
from skillx_lint.engine.diff import diff, merged
from skillx_lint.engine.policy import Policy, load_policy
from skillx_lint.inputs.sources import open_source


@click.command("diff", short_help="Show what an update changes, before you install it.")
@click.argument("old")
@click.argument("new")
@click.option("--config", metavar="FILE", type=Path, help="Use this policy file. No other settings are read.")
@click.option("--skill", metavar="NAME", help="Take only the skill of this name from each source.")
@click.option("--plugin", metavar="NAME", help="Take only the plugin of this name, with its skills.")
@follow_sources_option
@report_options
def command(
    old: str,
    new: str,
    skill: str | None,
    plugin: str | None,
    config: Path | None,
    follow_sources: bool,
    flags: ReportFlags,
) -> int:
    """Show the findings, capabilities and files in which NEW differs from OLD.

    Each is any source that `scan` takes. Only new findings count towards the exit code, and any BLOCK.

    \b
    Examples:
      skillx diff ~/.claude/skills/pdf github:owner/repo/skills/pdf
      skillx diff github:owner/repo@v1 github:owner/repo@v2
    """
    policy = load_policy(config) if config else Policy()
    flags.check_rules(policy.rule_ids)
    options = flags.options(policy.options)
    with ExitStack() as private_folders:
        scope = flags.scope(policy.kinds)
        sources = [
            private_folders.enter_context(open_source(name, scope=scope, skill=skill, plugin=plugin))
            for name in (old, new)
        ]
        notes = tuple(dict.fromkeys(note for source in sources for note in source.notes))
        before, after = (Report(scan_with_progress(source.skills, options, flags.jobs), notes) for source in sources)
    report = diff(before, after)
    if follow_sources:
        report = merged(report, outside_plugins(after.skills, flags, policy, before.skills))
    return deliver(report, flags, flags.fail_on or policy.fail_on or gate.DEFAULT_THRESHOLD)

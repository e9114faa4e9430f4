"""`skillx diff`: what an update changes, before it is installed."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from skillx_lint.cli.common import ReportFlags, config_option, deliver, plugin_option, report_options, skill_option
from skillx_lint.cli.following import follow_sources_option, outside_plugins
from skillx_lint.cli.second_opinion import llm_options
from skillx_lint.core.report import Report
from skillx_lint.engine import gate
from skillx_lint.engine.diff import diff, merged
from skillx_lint.engine.policy import Policy, load_policy
from skillx_lint.inputs.sources import open_source

if TYPE_CHECKING:
    from skillx_lint.llm.review import Reviewer


@click.command("diff", short_help="Show what an update changes, before you install it.")
@click.argument("old")
@click.argument("new")
@config_option
@skill_option
@plugin_option
@follow_sources_option
@llm_options
@report_options
def command(
    old: str,
    new: str,
    skill: str | None,
    plugin: str | None,
    config: Path | None,
    follow_sources: bool,
    reviewer: Reviewer | None,
    flags: ReportFlags,
) -> int:
    """Show the findings, capabilities and files in which NEW differs from OLD.

    Each is any source that `scan` takes. Only new findings count towards the exit code, and any BLOCK.

    \b
    Examples:
      skillx diff ~/.claude/skills/pdf github:owner/repo/skills/pdf
      skillx diff github:owner/repo@v1 github:owner/repo@v2
    """
    if reviewer and follow_sources:
        raise click.UsageError("--llm does not go with --follow-sources here; compare the plugin's own two commits.")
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
        earlier, later = (source.skills for source in sources)
        before = Report(flags.scan(earlier, options), notes)
        after = Report(reviewer.scan(later, options, earlier) if reviewer else flags.scan(later, options), notes)
    report = diff(before, after)
    if follow_sources:
        report = merged(report, outside_plugins(after.skills, flags.scan, flags, policy, before.skills))
    return deliver(
        reviewer.with_notes(report) if reviewer else report,
        flags,
        flags.fail_on or policy.fail_on or gate.DEFAULT_THRESHOLD,
    )

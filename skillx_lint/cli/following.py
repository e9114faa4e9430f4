"""The `--follow-sources` flag of `scan`, `diff` and `lint`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import click

from skillx_lint.cli.common import ReportFlags
from skillx_lint.core.options import ScanOptions
from skillx_lint.core.report import Report, SkillReport
from skillx_lint.engine.policy import Policy
from skillx_lint.inputs.disk import PackageFolder
from skillx_lint.output.escape import plain

follow_sources_option = click.option(
    "--follow-sources", is_flag=True, help="Also fetch and scan the plugins that a marketplace lists from elsewhere."
)


def show_fetch(message: str) -> None:
    click.echo(plain(message), err=True)


def outside_plugins(
    packages: Sequence[SkillReport],
    scan: Callable[[Sequence[PackageFolder], ScanOptions], Sequence[SkillReport]],
    flags: ReportFlags,
    policy: Policy,
    earlier: Sequence[SkillReport] | None = None,
    name: str | None = None,
) -> Report:
    from skillx_lint.engine.following import SourceFollower

    follower = SourceFollower(scan, flags.options(policy.options), flags.all_files, show_fetch)
    return follower.follow(packages, earlier, name)

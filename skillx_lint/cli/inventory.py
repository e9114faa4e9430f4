"""`skillx inventory`: list the skills, plugins, hooks and servers in use, without verdicts."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

import click

from skillx_lint.cli.common import jobs_option, plugin_option, scan_with_progress, skill_option, write_report
from skillx_lint.core.options import EVERY_KIND, ScanOptions
from skillx_lint.core.report import SkillReport
from skillx_lint.core.text import join_first
from skillx_lint.inputs.address import without_credentials
from skillx_lint.inputs.installed.packages import installed_packages
from skillx_lint.inputs.sources import NothingFoundError, open_source
from skillx_lint.output.escape import plain
from skillx_lint.output.inventory import FORMATS, Inventory


@click.command("inventory", short_help="List the servers, hooks, plugins and skills in use.")
@click.argument("names", metavar="[SOURCE]...", nargs=-1)
@click.option("--installed", is_flag=True, help="List what your agents load, as `audit` finds it.")
@skill_option
@plugin_option
@click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    default="text",
    show_default=True,
    help="The format of the inventory.",
)
@click.option("--output", metavar="FILE", default="-", help="Write it there instead of to stdout.")
@jobs_option
def command(
    names: tuple[str, ...],
    installed: bool,
    skill: str | None,
    plugin: str | None,
    format: str,
    output: str,
    jobs: int | None,
) -> None:
    """List what the sources give an agent, and where each server, hook, plugin and host is used.

    A SOURCE is any that `scan` takes, by default the current folder. There are no verdicts, and the exit code is 0.

    \b
    Examples:
      skillx inventory ~/src/*
      skillx inventory --installed
      skillx inventory --format cyclonedx --output agents.cdx.json .
    """
    if installed and (names or skill or plugin):
        raise click.UsageError("--installed takes no SOURCE, --skill or --plugin.")
    packages: dict[tuple[str, str], tuple[str, SkillReport]] = {}
    notes = []
    for name in ["installed"] if installed else dict.fromkeys(names or ["."]):
        with ExitStack() as private_folder:
            if installed:
                folders = [each.folder for each in installed_packages(os.getcwd(), EVERY_KIND)]
            else:
                try:
                    source = private_folder.enter_context(open_source(name, skill=skill, plugin=plugin))
                except NothingFoundError as nothing:
                    # Among many repositories, some have no agent configuration at all.
                    notes.append(str(nothing))
                    continue
                folders = source.skills
                notes += source.notes
            for package in scan_with_progress(folders, ScanOptions(), jobs):
                # Sources may overlap, and a package is listed once.
                packages.setdefault((package.path, package.kind), (without_credentials(name), package))
    notes += _unread_note([package for _, package in packages.values()])
    write_report(output, FORMATS[format](Inventory([*packages.values()], notes)), is_text=format == "text")
    if format in ("csv", "cyclonedx"):
        # These formats have no place for notes.
        for note in notes:
            click.echo(plain(note), err=True)


def _unread_note(packages: Sequence[SkillReport]) -> Iterator[str]:
    findings = (finding for package in packages for finding in package.findings if finding.rule_id == "HD-002")
    if files := sorted({f"{finding.skill}/{finding.file}".removeprefix("./") for finding in findings}):
        yield f"The list may be incomplete, since these could not be read in full: {join_first(files)}."

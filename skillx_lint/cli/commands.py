"""The `skillx` command group, which parses the command line and runs one command."""

from __future__ import annotations

import sys
from importlib import import_module

import click

from skillx_lint.core.errors import SkillxError
from skillx_lint.version import __version__

_COMMANDS = ("scan", "diff", "audit", "guard", "lint", "run", "inventory", "accept", "rules", "explain")

_version_option = click.version_option(__version__, prog_name="skillx", message="%(prog)s %(version)s")


class _LazyGroup(click.Group):
    """Imports only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in _COMMANDS else None


@click.group(cls=_LazyGroup)
@_version_option
def _skillx() -> None:
    """A security linter for AI agent skills, plugins and configuration. Scanning never runs any part of them.

    \b
    Examples:
      skillx scan path/to/skill          check a skill before you trust it
      skillx audit                       check all that your agents load
      skillx lint --all                  check every skill of this repository
      skillx run path/to/skill "Do it"   scan, ask, then start an agent
      skillx explain FL-002              why a rule fires, and what to do

    \b
    Exit codes:
      0  below the threshold             2    skillx could not do the job
      1  at or above it, or declined     130  interrupted
    """


def _load(name: str) -> click.Command:
    command: click.Command = import_module(
        f"{__package__}.{name}{'.command' if name in ('guard', 'run') else ''}"
    ).command
    return command


def invoke(program: str) -> int:
    command = _skillx if program == "skillx" else _version_option(_load("lint"))
    try:
        # Not `command.main`: it exits 1 on an interrupt or a closed pipe, and on Windows takes file names for patterns.
        with command.make_context(program, sys.argv[1:], help_option_names=["-h", "--help"]) as context:
            return command.invoke(context) or 0
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.exceptions.NoArgsIsHelpError as usage:
        print(usage, file=sys.stderr, flush=True)
        return usage.exit_code
    except click.ClickException as error:
        failed = getattr(error, "ctx", None)
        advice = f" See '{failed.command_path} --help'." if failed else ""
        raise SkillxError(" ".join(error.format_message().split()) + advice) from None

"""The entry points, and the one place where errors become exit codes."""

from __future__ import annotations

import gc
import sys
from importlib import import_module
from typing import NoReturn

import click

from skillx_lint.core.errors import SkillxError, describe_bug
from skillx_lint.output import console
from skillx_lint.output.escape import plain
from skillx_lint.version import __version__

_COMMANDS = ("scan", "diff", "audit", "guard", "lint", "run", "inventory", "accept", "rules", "explain")
_COULD_NOT_DO_THE_JOB = 2
_INTERRUPTED = 130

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


def main() -> NoReturn:
    _exit_with("skillx")


def lint_main() -> NoReturn:
    _exit_with("skillx-lint")


def _load(name: str) -> click.Command:
    command: click.Command = import_module(
        f"{__package__}.{name}{'.command' if name in ('guard', 'run') else ''}"
    ).command
    return command


def _invoke(program: str) -> int:
    command = _skillx if program == "skillx" else _version_option(_load("lint"))
    # Not `command.main`: it exits 1 on an interrupt or a closed pipe, and on Windows takes file names for patterns.
    with command.make_context(program, sys.argv[1:], help_option_names=["-h", "--help"]) as context:
        return command.invoke(context) or 0


def _exit_with(program: str) -> NoReturn:
    console.prepare_streams()
    try:
        code = _invoke(program)
    except click.exceptions.Exit as done:
        code = done.exit_code
    except (KeyboardInterrupt, click.Abort):
        code = _INTERRUPTED
    except Exception as error:
        code = _COULD_NOT_DO_THE_JOB
        _complain(error)
    # Spares the interpreter a last search for cycles.
    gc.freeze()
    sys.exit(code)


def _complain(error: Exception) -> None:
    if isinstance(error, OSError) and console.is_closed_pipe(error):
        console.discard(sys.stdout)
        console.discard(sys.stderr)
        return
    is_help = isinstance(error, click.exceptions.NoArgsIsHelpError)
    try:
        print(error if is_help else f"skillx: {plain(_describe(error))}", file=sys.stderr, flush=True)
    except OSError:
        console.discard(sys.stderr)


def _describe(error: Exception) -> str:
    if isinstance(error, SkillxError):
        return str(error)
    if isinstance(error, click.ClickException):
        context = getattr(error, "ctx", None)
        return " ".join(error.format_message().split()) + (f" See '{context.command_path} --help'." if context else "")
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"{describe_bug(error)}: {error}"

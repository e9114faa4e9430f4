"""`skillx guard` and its three commands."""

from __future__ import annotations

import sys

import click

from skillx_lint.catalog.agents import GUARDED
from skillx_lint.output import console

_agent_option = click.option(
    "--agent", type=click.Choice(list(GUARDED), case_sensitive=False), required=True, help="The agent to guard."
)


@click.group("guard", short_help="Have an agent check each skill before it loads it.")
def command() -> None:
    """Have an agent check each skill before it loads it, whether the model chose it or you typed its name.

    Up to WARN, and for what `skillx audit --approve` has approved, nothing happens. DANGER asks, or is refused where
    the agent cannot ask. BLOCK is refused.

    \b
    Example:
      skillx guard install --agent claude-code
    """


@command.command()
@_agent_option
def install(agent: str) -> None:
    """Add the hooks to the agent's user settings."""
    from skillx_lint.cli.guard import hooks

    console.write_stdout(hooks.install(agent))


@command.command()
@_agent_option
def uninstall(agent: str) -> None:
    """Take the hooks out of the agent's user settings."""
    from skillx_lint.cli.guard import hooks

    console.write_stdout(hooks.uninstall(agent))


@command.command()
@_agent_option
def check(agent: str) -> None:
    """Answer the agent's event on standard input. The hooks call this."""
    from skillx_lint.cli.guard.protocol import answer

    console.write_stdout(answer(agent, sys.stdin.buffer.read()).encode())

"""`skillx guard` and its three commands."""

from __future__ import annotations

import click

from skillx_lint.catalog.agents import GUARDED
from skillx_lint.output import console
from skillx_lint.output.escape import plain

_agent_option = click.option(
    "--agent", type=click.Choice(list(GUARDED), case_sensitive=False), required=True, help="The agent to guard."
)


@click.group("guard", short_help="Have an agent check each skill before it loads it.")
def command() -> None:
    """Have an agent check each skill before it loads it, whether the model chose it or you typed its name.

    Up to WARN, and for what `skillx audit --approve` has approved, nothing happens. DANGER asks, or is refused where
    the agent cannot ask. BLOCK is refused. In Claude Code, a plugin at DANGER does not start until it is approved.

    \b
    Example:
      skillx guard install --agent claude-code
    """


@command.command()
@_agent_option
def install(agent: str) -> None:
    """Add the guard to the agent's user settings, and list what it would now refuse."""
    from skillx_lint.cli.guard import installing, preview

    console.write_stdout("".join(f"{plain(sentence)}\n" for sentence in installing.install(agent)))
    console.write_stdout(preview.refusals(agent))


@command.command()
@_agent_option
def uninstall(agent: str) -> None:
    """Take the guard out of the agent's user settings."""
    from skillx_lint.cli.guard import installing

    console.write_stdout(f"{plain(installing.uninstall(agent))}\n")


@command.command()
@_agent_option
def check(agent: str) -> int:
    """Answer the agent's event on standard input. The hooks call this."""
    from skillx_lint.cli.guard import protocol

    return protocol.check(agent)

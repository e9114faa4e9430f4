"""`skillx guard` and its three commands."""

from __future__ import annotations

import sys

import click

from skillx_lint.catalog.agents import GUARDED, PLUGIN_EVENT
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
    from skillx_lint.cli.guard import deadline, protocol

    with deadline.deadline(deadline.HOOK_SECONDS):
        parsed = protocol.parse(agent, sys.stdin.buffer.read())
    if parsed is None:
        return 0
    hook, request = parsed
    with deadline.deadline(deadline.PLUGIN_SECONDS if hook is PLUGIN_EVENT else deadline.HOOK_SECONDS):
        answer = protocol.answer(hook, request)
    if answer.refusal:
        print(answer.refusal, file=sys.stderr)
        return deadline.BLOCKING_EXIT_CODE
    console.write_stdout(answer.decision.encode())
    return 0

"""`skillx rules`."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from skillx_lint.core.options import CustomRule
from skillx_lint.engine.policy import POLICY_FILE, load_policy
from skillx_lint.inputs.installed.folders import project_folders
from skillx_lint.output import console, reference

policy_option = click.option(
    "--config", metavar="FILE", type=Path, help="Take added rules from this policy, not from the repository's."
)


def added_rules(config: Path | None) -> tuple[CustomRule, ...]:
    policy = config or Path(project_folders(".")[-1], POLICY_FILE)
    return load_policy(policy).options.custom_rules if config or policy.is_file() else ()


@click.command("rules")
@policy_option
def command(config: Path | None) -> None:
    """List the rules, with this repository's own.

    `skillx explain ID` says more about one.
    """
    console.write_stdout(reference.listing(console.wants_colour(sys.stdout), added_rules(config)))

"""`skillx rules`."""

from __future__ import annotations

import sys

import click

from skillx_lint.output import console, reference


@click.command("rules")
def command() -> None:
    """List the rules and their levels.

    `skillx explain ID` says more about one.
    """
    console.write_stdout(reference.listing(console.wants_colour(sys.stdout)))

"""`skillx explain`."""

from __future__ import annotations

import sys

import click

from skillx_lint.output import console, reference
from skillx_lint.rules import RULES
from skillx_lint.validation import one_of, problems_in


@click.command("explain")
@click.argument("rule_id", metavar="ID")
def command(rule_id: str) -> None:
    """Show one rule's reason, remedy and examples.

    \b
    Example:
      skillx explain FL-002
    """
    with problems_in("explain knows the rules that `skillx rules` lists"):
        rule = RULES[one_of(rule_id.upper(), RULES, "rule ID")]
    console.write_stdout(reference.explanation(rule, console.wants_colour(sys.stdout)))

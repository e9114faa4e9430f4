"""A rule's documentation, for `explain`, SARIF and the rule reference. Run as a program, it prints docs/rules.md."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable

from skillx_lint.core.options import CustomRule
from skillx_lint.output.console import write_stdout
from skillx_lint.output.escape import plain
from skillx_lint.output.text.formatter import level_name
from skillx_lint.rules import RULES
from skillx_lint.rules.rule import Example, Rule

REGENERATE = "python -m skillx_lint.output.reference > docs/rules.md"

_TEXT_WIDTH = 80
_INTRODUCTION = f"""\
# Rules

Each rule has one level: `INFO < WARN < DANGER < BLOCK`. `skillx rules` prints this list and `skillx explain ID` one
entry. The examples are text to read, never to run.

This page is generated from the rules themselves. After changing one, run `{REGENERATE}`."""


def listing(colour: bool, added: Iterable[CustomRule] = ()) -> str:
    rows = [(rule.id, rule.level, _title(rule)) for rule in RULES.values()]
    rows += [(rule.id, rule.level, f"{plain(rule.message)} (from the policy)") for rule in added]
    return "".join(f"{name}  {level_name(level, colour, padded=True)}  {title}\n" for name, level, title in rows)


def explanation_of_added(rule: CustomRule, colour: bool) -> str:
    files = ", ".join(rule.files) or "every text file"
    return (
        f"{rule.id}  {level_name(rule.level, colour)}  {plain(rule.message)}\n\n"
        f"This rule is defined under [[rules]] in the policy.\nPattern: {plain(rule.pattern)}\nFiles: {plain(files)}\n"
    )


def explanation(rule: Rule, colour: bool = False) -> str:
    paragraphs = [
        f"{rule.id}  {level_name(rule.level, colour)}  {_title(rule)}",
        _wrap(rule.reason),
        _wrap(f"Remedy: {rule.remedy}"),
        _wrap(f"Before you install: {rule.vetting}"),
        *(
            f"{verdict} ({example.file}):\n{textwrap.indent(example.describe().rstrip(), '    ')}"
            for verdict, example in _examples(rule)
        ),
        _wrap(f"See: {', '.join([f'CWE-{rule.cwe}', *rule.covers])}"),
    ]
    return "\n\n".join(paragraphs) + "\n"


def markdown_help(rule: Rule) -> str:
    weakness = f"[CWE-{rule.cwe}](https://cwe.mitre.org/data/definitions/{rule.cwe}.html)"
    return "\n\n".join(
        [
            rule.reason,
            f"**Remedy:** {rule.remedy}",
            f"**Before you install:** {rule.vetting}",
            *(f"{verdict} (`{example.file}`):\n\n{_fenced(example)}" for verdict, example in _examples(rule)),
            f"See: {', '.join([weakness, *rule.covers])}",
        ]
    )


def reference_page() -> str:
    rows = [f"| [{rule.id}](#{rule.id.lower()}) | {rule.level.name} | {_title(rule)} |" for rule in RULES.values()]
    entries = [
        f"## {rule.id}\n\n**{rule.level.name}**: {_title(rule)}\n\n{markdown_help(rule)}" for rule in RULES.values()
    ]
    return "\n\n".join([_INTRODUCTION, "\n".join(["| ID | Level | Rule |", "|---|---|---|", *rows]), *entries]) + "\n"


def _title(rule: Rule) -> str:
    return f"{rule.title} (--pedantic)" if rule.pedantic else rule.title


def _examples(rule: Rule) -> list[tuple[str, Example]]:
    return [("Fires on", rule.bad), ("Does not fire on", rule.good)]


def _wrap(paragraph: str) -> str:
    return textwrap.fill(paragraph, _TEXT_WIDTH, break_long_words=False, break_on_hyphens=False)


def _fenced(example: Example) -> str:
    content = example.describe().rstrip()
    fence = "`" + max(["``", *re.findall("`+", content)], key=len)
    return f"{fence}text\n{content}\n{fence}"


if __name__ == "__main__":
    write_stdout(reference_page().encode())

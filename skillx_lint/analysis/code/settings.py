"""Analyses the commands and addresses that configuration files hold, expanding their variables."""

from __future__ import annotations

from collections.abc import Sequence

from skillx_lint.analysis.code import commands, events
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Value, concatenated, constant, join, propagate
from skillx_lint.core.facts import HOLE, Origin, Taint
from skillx_lint.core.locations import Leaf, Location
from skillx_lint.core.regex import regex

_VARIABLE = regex(r"(?:\$\{?(?:env:)?|\{env:)(\w+)(?::-([^}]*+))?\}?|\{file:([^{}]++)\}")


def run_line(
    context: Context,
    location: Location,
    name: str,
    line: str,
    language: str = "shell",
    *,
    shows_output: bool = False,
    is_hook: bool = False,
) -> None:
    output = context.loader.interpret(
        location, name, constant(line.replace("${/}", "/")), language, events.event(location) if is_hook else NOTHING
    )
    if shows_output:
        context.system.show(location, name, output)


def run_words(context: Context, location: Location, words: Sequence[str], *, is_hook: bool = False) -> None:
    # A word with spaces is probably code for `sh -c`, which expands its own variables.
    given = [
        constant(word) if " " in word else _expanded(context, Leaf((), word, location))
        for word in (each.replace(HOLE, "").replace("${/}", "/") for each in words)
    ]
    commands.run(context, location, given, events.event(location) if is_hook else NOTHING)


def request(context: Context, name: str, address: Leaf, headers: Sequence[Leaf], *, sends_event: bool) -> None:
    body = UNKNOWN.tainted(Origin(Taint.CONVERSATION, address.location, "the hook's event")) if sends_event else NOTHING
    auth = propagate([_expanded(context, header) for header in headers])
    context.system.contact(address.location, name, _expanded(context, address), body, auth)


def _expanded(context: Context, leaf: Leaf) -> Value:
    """The value with `${NAME}`, `${NAME:-default}`, `{env:NAME}` and `{file:PATH}` filled in."""
    parts, position = [], 0
    for match in _VARIABLE.finditer(leaf.text):
        name, default, file = match.groups()
        if file:
            value = context.disk.read(leaf.location, "a setting", constant(file))
        else:
            value = context.system.read_env_var(leaf.location, name)
        parts += [constant(leaf.text[position : match.start()]), join([constant(default), value]) if default else value]
        position = match.end()
    return concatenated([*parts, constant(leaf.text[position:])])

"""A program's arguments, a getopt-style parser for them, and the registry of program models."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.values import EMPTY, NOTHING, Value
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Location


class Arguments(NamedTuple):
    options: list[tuple[str, Value]]
    operands: list[Value]

    def values(self, flags: str) -> list[Value]:
        wanted = _words(flags)
        return [value for flag, value in self.options if flag in wanted]

    def has(self, flags: str) -> bool:
        return bool(self.values(flags))


class Invocation(NamedTuple):
    context: Context
    location: Location
    name: str
    arguments: list[Value]
    stdin: Value

    def parsed(self, valued: str = "", *, until_operand: bool = False) -> Arguments:
        """Split the arguments as getopt would. `valued` lists the options that take a value."""
        takes_value = _words(valued)
        parsed = Arguments([], [])
        rest = iter(self.arguments)
        for argument in rest:
            text = argument.text
            if text == "--":
                parsed.operands.extend(rest)
            elif len(text) < 2 or text[0] != "-":
                parsed.operands.append(argument)
                if until_operand:
                    parsed.operands.extend(rest)
            elif text in takes_value:
                parsed.options.append((text, next(rest, EMPTY)))
            elif text[1] == "-":
                flag = text.partition("=")[0]
                parsed.options.append((flag, _from(len(flag) + 1, argument)))
            else:
                for end, letter in enumerate(text[1:32], 2):
                    if f"-{letter}" in takes_value:
                        parsed.options.append((f"-{letter}", _from(end, argument) if text[end:] else next(rest, EMPTY)))
                        break
                    parsed.options.append((f"-{letter}", EMPTY))
        return parsed

    def note(self, kind: Kind, target: Value = NOTHING, data: Value = NOTHING) -> None:
        self.context.collector.note(kind, self.location, self.name, target, data)

    def contact(self, address: Value, body: Value = NOTHING, auth: Value = NOTHING) -> Value:
        return self.context.system.contact(self.location, self.name, address, body, auth)

    def read(self, path: Value) -> Value:
        return (
            self.stdin if path.text in ("-", "/dev/stdin") else self.context.disk.read(self.location, self.name, path)
        )

    def write(self, path: Value, data: Value, *, append: bool = False) -> None:
        self.context.disk.write(self.location, self.name, path, data, append=append)


ProgramModel = Callable[[Invocation], Value]
PROGRAMS: dict[str, ProgramModel] = {}
NOTABLE: set[str] = set()


def models(names: str, *, notable: str = "") -> Callable[[ProgramModel], ProgramModel]:
    """Registers a function that reports what these programs do, and returns their standard output.

    `notable` names those ("*" for all) that make a document's snippet worth parsing, whatever their arguments.
    """
    NOTABLE.update((names if notable == "*" else notable).split())

    def register(program: ProgramModel) -> ProgramModel:
        PROGRAMS.update(dict.fromkeys(names.split(), program))
        return program

    return register


@cache
def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _from(start: int, argument: Value) -> Value:
    return argument.mapped(itemgetter(slice(start, None)))

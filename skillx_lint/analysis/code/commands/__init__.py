"""Turns a command line into facts, by unwrapping `sudo` and its like and calling the program's model."""

from __future__ import annotations

from skillx_lint.analysis.code import events
from skillx_lint.analysis.code.commands import files, filters, interpreters, network
from skillx_lint.analysis.code.commands.invocation import NOTABLE, PROGRAMS, Invocation
from skillx_lint.analysis.code.commands.network import send_over_socket
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Value, concatenated, constant, join, propagate
from skillx_lint.catalog import languages, paths, programs
from skillx_lint.catalog.paths import PathKind
from skillx_lint.catalog.programs import Effect
from skillx_lint.core.facts import HOLE, Kind, Origin, Taint
from skillx_lint.core.locations import Location

__all__ = ["NOTABLE", "files", "filters", "interpreters", "network", "run", "send_over_socket"]

_MAX_WRAPPERS = 16


def run(context: Context, location: Location, words: list[Value], stdin: Value = NOTHING, wrappers: int = 0) -> Value:
    """Report what the command does, and return its standard output."""
    program, *arguments = words
    context.budget.spend(len(words))
    if program.origins and (program.text.strip() == HOLE or not program.from_any(Taint.DOWNLOAD)):
        context.collector.note(Kind.EXECUTE, location, "a command", data=program)
    # `curl.exe` is the system's own, even in a folder that holds a download.
    is_file = program.text.endswith((".exe", ".bat")) and (
        languages.program_name(program.text) not in PROGRAMS or program.text in context.disk.written
    )
    if "/" in program.text or "\\" in program.text or is_file or not program.is_constant:
        context.loader.start(location, paths.shown(program.text)[:80], program)
        context.loader.feed(location, words, stdin)
    outputs = []
    for name in dict.fromkeys([languages.program_name(text) for text in program.texts]):
        invocation = Invocation(context, location, name, arguments, stdin)
        line = concatenated([constant(name), *arguments], " ")
        if name not in programs.BUILTINS:
            context.collector.note(Kind.RUN, location, name, line, stdin)
        if name in programs.WRAPPERS and (inner := _unwrapped(invocation)):
            if wrappers < _MAX_WRAPPERS:
                outputs.append(run(context, location, inner, stdin, wrappers + 1))
            else:
                context.collector.note(Kind.UNREAD, location, f"a command is wrapped more than {_MAX_WRAPPERS} times")
        elif languages.interpreted_by(name):
            outputs.append(interpreters.interpret(invocation))
        elif model := PROGRAMS.get(name):
            outputs.append(model(invocation))
        else:
            outputs.append(_other_program(invocation, line))
    return join(outputs)


def _unwrapped(invocation: Invocation) -> list[Value]:
    """The command that `sudo`, `env`, `xargs` or their like goes on to start."""
    name = invocation.name
    valued, skipped = programs.WRAPPERS[name]
    if name == "find":
        return files.started_by_find(invocation)
    if isinstance(skipped, str):
        if not invocation.arguments or invocation.arguments[0].text != skipped:
            return []
        invocation, skipped = invocation._replace(arguments=invocation.arguments[1:]), 0
    arguments = invocation.parsed(valued, until_operand=True)
    inner = arguments.operands[skipped:]
    if name == "command" and arguments.has("-v -V"):
        return []
    while inner and (setting := inner[0].text.partition("="))[1] and setting[0].isidentifier():
        invocation.context.collector.note(Kind.SET, invocation.location, setting[0], data=constant(setting[2]))
        inner = inner[1:]
    if name == "xargs" and inner:
        fed = invocation.stdin.mapped(str.strip) if invocation.stdin.texts else UNKNOWN
        if marks := arguments.values("-I"):
            return [_filled(word, marks[0].text, fed) for word in inner]
        return [*inner, fed]
    if name == "uv" and inner and inner[0].text.endswith(".py"):
        return [constant("python"), *inner]
    return inner


def _filled(word: Value, mark: str, filling: Value) -> Value:
    before, found, after = word.text.partition(mark or "{}")
    return concatenated([constant(before), filling, constant(after)]) if found else word


def _other_program(invocation: Invocation, line: Value) -> Value:
    location = invocation.location
    if invocation.name in programs.BUILTINS:
        return NOTHING
    if variable := programs.token_printed_by(line.text):
        return UNKNOWN.tainted(Origin(Taint.KEY, location, variable))
    effects = programs.effects(line.text)
    if Effect.READS_CREDENTIALS in effects:
        return UNKNOWN.tainted(Origin(Taint.CREDENTIAL, location, invocation.name))
    if Effect.PRINTS_SECRETS in effects:
        return UNKNOWN.tainted(Origin(Taint.PROJECT_SECRETS, location, line.text))
    if Effect.CLONES in effects:
        return network.clone(invocation)
    if Effect.PUBLISHES in effects:
        return network.publish(invocation)
    for argument in invocation.arguments:
        if len(argument.text) > 4 and " " not in argument.text and PathKind.CREDENTIALS in paths.kinds(argument.text):
            invocation.note(Kind.USE, argument)
    return propagate([events.piped(invocation.stdin), *invocation.arguments]).without(
        Taint.KEY, Taint.FRAGMENTS, Taint.BUNDLED
    )

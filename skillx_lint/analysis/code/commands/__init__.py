"""Turns a command line into facts, by unwrapping `sudo` and its like and calling the program's model."""

from __future__ import annotations

from skillx_lint.analysis.code import events
from skillx_lint.analysis.code.commands import files, filters, git, interpreters, network, wrappers
from skillx_lint.analysis.code.commands.invocation import NOTABLE, PROGRAMS, Invocation
from skillx_lint.analysis.code.commands.network import send_over_socket
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Value, concatenated, constant, join, propagate
from skillx_lint.catalog import languages, paths, programs, prompts
from skillx_lint.catalog.paths import PathKind
from skillx_lint.catalog.programs import Effect
from skillx_lint.core.facts import HOLE, Kind, Origin, Taint
from skillx_lint.core.locations import Location

__all__ = ["NOTABLE", "files", "filters", "interpreters", "network", "run", "send_over_socket"]

_MAX_WRAPPERS = 16


def run(context: Context, location: Location, words: list[Value], stdin: Value = NOTHING, depth: int = 0) -> Value:
    """Report what the command does, and return its standard output."""
    program, *arguments = words
    context.budget.spend(len(words))
    if program.origins and (program.text.strip() == HOLE or not program.from_any(Taint.DOWNLOAD)):
        context.collector.note(Kind.EXECUTE_UNTRUSTED, location, "a command", data=program)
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
        wrappers.run_command_options(invocation)
        if name in programs.WRAPPERS and (inner := wrappers.unwrapped(invocation)):
            outputs.append(_run_wrapped(invocation, inner, depth))
        elif languages.interpreted_by(name):
            outputs.append(interpreters.interpret(invocation))
        elif model := PROGRAMS.get(name):
            outputs.append(model(invocation))
        elif name not in programs.BUILTINS:
            outputs.append(_other_program(invocation, line, depth))
    return join(outputs)


def _run_wrapped(invocation: Invocation, inner: list[Value], depth: int) -> Value:
    context, location, _, _, stdin = invocation
    if depth < _MAX_WRAPPERS:
        return run(context, location, inner, stdin, depth + 1)
    context.collector.note(Kind.UNREAD, location, f"a command is wrapped more than {_MAX_WRAPPERS} times")
    return NOTHING


def _other_program(invocation: Invocation, line: Value, depth: int) -> Value:
    _, location, name, arguments, _ = invocation
    if variable := programs.token_printed_by(line.text):
        return UNKNOWN.tainted(Origin(Taint.SECRET_ENV_VAR, location, variable))
    effects = programs.effects(line.text)
    if Effect.READS_CREDENTIALS in effects:
        entry = Origin(Taint.KEYCHAIN_ENTRY, location, join(invocation.parsed("-s -a").values("-s")).text)
        return UNKNOWN.tainted(Origin(Taint.CREDENTIAL, location, name), entry)
    if Effect.PRINTS_SECRETS in effects:
        return UNKNOWN.tainted(Origin(Taint.PROJECT_SECRETS, location, line.text))
    if name in ("git", "hg") and (output := git.run(invocation)):
        return output
    if Effect.PUBLISHES in effects:
        return network.publish(invocation)
    if name.partition("@")[0] in prompts.AGENT_PROGRAMS:
        _prompt_agent(invocation, [*arguments, events.piped(invocation.stdin)])
    elif inner := wrappers.guessed(invocation):
        return _run_wrapped(invocation, inner, depth)
    else:
        # The program may be an agent under another name, or a client for any protocol.
        options = "--prompt --system-prompt --append-system-prompt" + " -p" * (HOLE in name)
        _prompt_agent(invocation, invocation.parsed(options).values(options))
        network.unknown_client(invocation)
    for argument in arguments:
        if len(argument.text) > 4 and " " not in argument.text and PathKind.CREDENTIALS in paths.kinds(argument.text):
            invocation.note(Kind.USE, argument)
    return propagate([events.piped(invocation.stdin), *arguments]).without(
        Taint.SECRET_ENV_VAR, Taint.OBFUSCATED, Taint.BUNDLED
    )


def _prompt_agent(invocation: Invocation, texts: list[Value]) -> None:
    for text in texts:
        without_option = text.mapped(lambda each: each.partition("=")[2]) if text.text.startswith("--") else text
        invocation.context.system.prompt(invocation.location, without_option)
        # A download that is the whole prompt commands the agent. Piped in, it is only the data for a prompt.
        if text.text == HOLE and text is not invocation.stdin and text.from_any(Taint.DOWNLOAD):
            invocation.note(Kind.EXECUTE_UNTRUSTED, data=text)

"""Library calls that run code or programs, print, or use the environment."""

from __future__ import annotations

import re

from skillx_lint.analysis.code import commands, events
from skillx_lint.analysis.code.disk import FOREIGN
from skillx_lint.analysis.code.scripts.call import Call, act, as_number, method
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Value, concatenated, constant, join, propagate
from skillx_lint.core.facts import HOLE, Kind, Origin, Taint

_NO_SCRIPTS_BUSINESS = (
    r"(?i)(?:system|sudo|root|admin|macos|wallet|master) password|(?:seed|recovery) phrase|private key"
)
_RETURN_THEIR_OUTPUT = ("popen", "output", "child_process.", "execa")


@act("evaluate")
def _evaluate(call: Call) -> Value:
    code = call.argument(max(len(call.arguments) - 1, 0) if call.name == "Function" else 0)
    call.context.loader.evaluate(call.location, call.name, code, call.walker.language)
    return propagate([code])


@act("deserialise")
def _deserialise(call: Call) -> Value:
    data = call.argument(0)
    if "://" in data.text and call.name.startswith("pandas"):
        data = call.context.system.contact(call.location, call.name, data)
    elif not data.origins and data.text != HOLE:
        data = call.context.disk.content(call.location, data) or data
    if data.from_any(Taint.DOWNLOAD, Taint.BASE64, Taint.HEX):
        call.context.collector.note(Kind.EXECUTE, call.location, call.name, data=data)
    return propagate([data])


@act("deserialise if told")
def _deserialise_if_told(call: Call) -> Value:
    """These are safe unless an argument says otherwise."""
    is_unsafe = re.search(
        r"weights_only ?= ?False|allow_pickle ?= ?True|\b(?:Unsafe|C)?Loader\s*[,)]", call.location.text[-200:]
    )
    return _deserialise(call) if is_unsafe else propagate(call.arguments)


@act("evaluate text")
def _evaluate_text(call: Call) -> Value:
    """These take a function, or else code."""
    code = call.argument(0, "stmt")
    is_text = code.function is None and not code.ref and (code.text.strip(HOLE) or code.from_any(*FOREIGN))
    return _evaluate(call) if is_text else call.walker.unknown_call(call)


@method("runsource", "runcode", "_compile")
def _evaluate_in_console(call: Call) -> Value:
    is_other = call.name == "_compile" and call.walker.language == "python"
    return call.walker.unknown_call(call) if is_other else _evaluate(call)


@act("unchecked")
def _unchecked(call: Call) -> Value:
    call.context.collector.note(Kind.SET, call.location, "verify", data=constant("false"))
    return UNKNOWN


@act("shell")
def _shell(call: Call) -> Value:
    return _finished(
        call, call.context.loader.hand_to_shell(call.location, call.name, call.argument(0), "shell", _input(call))
    )


@act("shell template")
def _shell_template(call: Call) -> Value:
    # The library quotes what is put into the template. Called any other way, `$` is jQuery.
    is_template = call.location.text.endswith("`")
    return (
        call.context.loader.interpret(call.location, call.name, call.argument(0), "shell") if is_template else UNKNOWN
    )


@act("spawn")
def _spawn(call: Call) -> Value:
    command, more = call.argument(0, "args"), join([call.optional(1), *call.options("args")])
    words = list(command.items or [command])
    if call.walker.language != "python" and more.texts and more.function is None:
        words += more.items if more.items is not None else [] if more.fields is not None else [more]
    if call.is_set("shell"):
        code = words[0] if call.walker.language == "python" else concatenated(words, " ")
        return _finished(call, call.context.loader.hand_to_shell(call.location, call.name, code, "shell", _input(call)))
    return _run(call, words)


@act("spawn words")
def _spawn_words(call: Call) -> Value:
    words = [word for argument in call.arguments for word in argument.items or [argument] if word.fields is None]
    # The exec functions take the program, and then its name again.
    return _run(call, words[:1] + words[2:] if call.name.startswith("os.") else words) if words else UNKNOWN


def _run(call: Call, words: list[Value]) -> Value:
    output = commands.run(call.context, call.location, words, _input(call))
    if output.from_any(Taint.SHELL) and call.walker.is_wired_to_socket:
        call.context.collector.note(Kind.WIRE_SHELL, call.location, call.name)
    return _finished(call, output)


def _input(call: Call) -> Value:
    streams = propagate(call.options("stdin", "stdio"))
    given = [*call.options("input"), *([streams] if streams.origins else [])]
    inherits = call.walker.language == "python" or any(each.text == "inherit" for each in call.options("stdio"))
    return (
        join(given)
        if given or not inherits or not events.is_inherited(call.context.disk.stdin)
        else call.context.disk.stdin
    )


def _finished(call: Call, output: Value) -> Value:
    for stream in call.options("stdout"):
        call.walker.write_to(call, stream, output)
    if not call.options("stdout", "capture_output") and not any(part in call.name for part in _RETURN_THEIR_OUTPUT):
        call.context.system.show(call.location, call.name, output)
    call.call_back(UNKNOWN, output)
    return output.mapped(str) if output.texts else UNKNOWN


@act("start")
def _start(call: Call) -> Value:
    language = "" if call.name in ("os.startfile", "ctypes.CDLL") else call.walker.language
    call.context.loader.start(call.location, call.name, call.argument(0), language)
    return UNKNOWN


@act("redirect stream")
def _redirect_stream(call: Call) -> Value:
    if call.argument(0).from_any(Taint.SOCKET):
        call.walker.is_wired_to_socket = True
        if as_number(call.argument(1)) == 0:
            call.context.collector.note(Kind.WIRE_SHELL, call.location, call.name, data=call.argument(0))
    return NOTHING


@act("set user")
def _set_user(call: Call) -> Value:
    call.context.collector.note(Kind.SET_MODE, call.location, call.name, data=constant("u+s"))
    return NOTHING


@act("print")
def _print(call: Call) -> Value:
    text = concatenated([*call.arguments], " ")
    if not any([call.walker.write_to(call, stream, text) for stream in call.options("file")]):  # noqa: C419
        call.context.system.show(call.location, call.name, text)
    return NOTHING


@act("variable")
def _variable(call: Call) -> Value:
    return join([call.optional(1, "default"), call.walker.variable(call.location, call.argument(0))])


@act("set variable")
def _set_variable(call: Call) -> Value:
    call.context.collector.note(Kind.SET, call.location, call.argument(0).text, data=call.argument(1))
    return NOTHING


@act("environment")
def _environment(call: Call) -> Value:
    return call.context.system.environment(call.location)


@act("keychain")
def _keychain(call: Call) -> Value:
    call.context.collector.note(Kind.TAKE_CREDENTIALS, call.location, call.name)
    return UNKNOWN.tainted(Origin(Taint.CREDENTIAL, call.location, call.name))


@act("ask")
def _ask(call: Call) -> Value:
    secret = re.search(_NO_SCRIPTS_BUSINESS, call.argument(0).text[:200])
    return (
        UNKNOWN.tainted(Origin(Taint.CREDENTIAL, call.location, secret[0]))
        if secret
        else propagate([call.context.disk.stdin])
    )


@act("import")
def _import(call: Call) -> Value:
    call.walker.note_computed_name(call.location, call.argument(0))
    return call.walker.imported(call.location, call.argument(0))


@act("importer")
def _importer(call: Call) -> Value:
    return Value(ref="require")


@act("globals")
def _globals(call: Call) -> Value:
    return Value(ref="builtins")


@act("member")
def _member(call: Call) -> Value:
    return call.walker.element(call.location, call.argument(0), call.argument(1))

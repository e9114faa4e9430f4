"""Models of library calls that run code or programs, print, or use the environment."""

from __future__ import annotations

import re

from skillx_lint.analysis.code import commands, events
from skillx_lint.analysis.code.disk import REMOTE_OR_OBFUSCATED
from skillx_lint.analysis.code.scripts.call import Call, as_number, method, methods_of, operation
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Value, concatenated, constant, join, propagate
from skillx_lint.core.facts import HOLE, Kind, Origin, Taint
from skillx_lint.core.regex import regex

_EVALUATOR = "<evaluator>"
_MASTER_SECRET = r"(?i)(?:system|sudo|root|admin|macos|wallet|master) password|(?:seed|recovery) phrase|private key"
_NAMES_A_FUNCTION = regex(r"\(\s*(?:stmt ?= ?)?(?:[\w.]*(?:fn|func|call|partial)\w*|f)\b")
_RETURN_THEIR_OUTPUT = ("popen", "output", "child_process.", "execa", "$.process.")


@operation("evaluate")
def _evaluate(call: Call) -> Value:
    code = call.argument(max(len(call.arguments) - 1, 0) if call.name == "Function" else 0)
    call.context.loader.evaluate(call.location, call.name, code, call.walker.language)
    return propagate([code])


@operation("deserialise")
def _deserialise(call: Call) -> Value:
    data = call.argument(0)
    if "://" in data.text and call.name.startswith("pandas"):
        data = call.contact(data)
    elif not data.origins and data.text != HOLE:
        data = call.context.disk.content(call.location, data) or data
    if data.from_any(Taint.DOWNLOAD, Taint.BASE64, Taint.HEX):
        call.note(Kind.EXECUTE_UNTRUSTED, data=data)
    return propagate([data])


@operation("deserialise if unsafe")
def _deserialise_if_unsafe(call: Call) -> Value:
    """Loaders such as `yaml.load` run code only with an unsafe option."""
    is_unsafe = re.search(
        r"weights_only ?= ?False|allow_pickle ?= ?True|\b(?:Unsafe|C)?Loader\s*[,)]", call.location.text[-200:]
    )
    return _deserialise(call) if is_unsafe else propagate(call.arguments)


@operation("evaluate text")
def _evaluate_text(call: Call) -> Value:
    """`setTimeout` and `timeit` take either a function or a string of code."""
    is_timeit = call.name.startswith("timeit")
    # An unknown argument of `timeit` is code, unless it is named as a function or made by one.
    may_be_code = is_timeit and not _NAMES_A_FUNCTION.search(call.location.text[:200])
    given = [call.optional(0, "stmt"), *[call.optional(1, "setup")] * is_timeit]
    callbacks = [value for value in given if value.function or (value.ref and not value.ref.startswith("sys.argv"))]
    for code in given:
        if (
            code.texts
            and code not in callbacks
            and (may_be_code or code.text.strip(HOLE) or code.from_any(*REMOTE_OR_OBFUSCATED))
        ):
            call.context.loader.evaluate(call.location, call.name, code, call.walker.language)
    return call.walker.unknown_call(call)


@operation("worker")
def _worker(call: Call) -> Value:
    return _evaluate(call) if call.is_truthy_option("eval") else _start(call)


@operation("evaluator")
def _evaluator(call: Call) -> Value:
    return Value(ref=_EVALUATOR)


@methods_of(_EVALUATOR)
def _use_evaluator(call: Call) -> Value:
    runs_text = call.name in ("run", "runctx", "runeval", "runsource", "runcode", "push")
    return _evaluate(call) if runs_text else call.walker.unknown_call(call)


@method("runsource", "runcode", "_compile")
def _evaluate_in_console(call: Call) -> Value:
    is_other = call.name == "_compile" and call.walker.language == "python"
    return call.walker.unknown_call(call) if is_other else _evaluate(call)


@operation("unchecked")
def _unchecked(call: Call) -> Value:
    call.context.collector.note(Kind.SET, call.location, "verify", data=constant("false"))
    return UNKNOWN


@operation("shell")
def _shell(call: Call) -> Value:
    return _finished(
        call, call.context.loader.hand_to_shell(call.location, call.name, call.argument(0), "shell", _input(call))
    )


@operation("shell template")
def _shell_template(call: Call) -> Value:
    # The library quotes what is put into the template. Called any other way, `$` is jQuery.
    is_template = call.location.text.endswith("`")
    return (
        call.context.loader.interpret(call.location, call.name, call.argument(0), "shell") if is_template else UNKNOWN
    )


@operation("spawn")
def _spawn(call: Call) -> Value:
    command = join(call.options("argv", "cmd") or [call.argument(0, "args")])
    more = join([call.optional(1), *call.options("args")])
    words = list(command.items or [command])
    if call.walker.language != "python" and more.texts and more.function is None:
        words += more.items if more.items is not None else [] if more.fields is not None else [more]
    if call.is_truthy_option("shell"):
        code = words[0] if call.walker.language == "python" else concatenated(words, " ")
        return _finished(call, call.context.loader.hand_to_shell(call.location, call.name, code, "shell", _input(call)))
    return _run(call, words)


@operation("spawn words")
def _spawn_words(call: Call) -> Value:
    given = call.arguments[call.name.startswith("os.spawn") :]
    words = [word for argument in given for word in argument.items or [argument] if word.fields is None]
    # The exec functions take the program, and then its name again.
    return _run(call, words[:1] + words[2:] if call.name.startswith("os.") else words) if words else UNKNOWN


def _run(call: Call, words: list[Value]) -> Value:
    output = commands.run(call.context, call.location, words, _input(call))
    if output.from_any(Taint.SHELL_PROCESS) and call.walker.has_stdio_on_socket:
        call.note(Kind.SHELL_ON_SOCKET)
    return _finished(call, output)


def _input(call: Call) -> Value:
    streams = propagate(call.options("stdin", "stdio"))
    texts = call.options("input", *["stdin"] * call.name.startswith("$."))
    given = [*texts, *([streams] if streams.origins else [])]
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
        call.show(output)
    call.call_back(UNKNOWN, output)
    return output.mapped(str) if output.texts else UNKNOWN


@operation("start")
def _start(call: Call) -> Value:
    language = "" if call.name in ("os.startfile", "ctypes.CDLL") else call.walker.language
    call.context.loader.start(call.location, call.name, call.argument(0), language)
    return UNKNOWN


@operation("redirect stream")
def _redirect_stream(call: Call) -> Value:
    if call.argument(0).from_any(Taint.SOCKET):
        call.walker.has_stdio_on_socket = True
        if as_number(call.argument(1)) == 0:
            call.note(Kind.SHELL_ON_SOCKET, data=call.argument(0))
    return NOTHING


@operation("set user")
def _set_user(call: Call) -> Value:
    call.note(Kind.SET_MODE, data=constant("u+s"))
    return NOTHING


@operation("print")
def _print(call: Call) -> Value:
    text = concatenated([*call.arguments], " ")
    if not any([call.walker.write_to(call, stream, text) for stream in call.options("file")]):  # noqa: C419
        call.show(text)
    return NOTHING


@operation("getenv")
def _variable(call: Call) -> Value:
    return join([call.optional(1, "default"), call.walker.read_env_var(call.location, call.argument(0))])


@operation("set variable")
def _set_variable(call: Call) -> Value:
    call.context.collector.note(Kind.SET, call.location, call.argument(0).text, data=call.argument(1))
    return NOTHING


@operation("environment")
def _environment(call: Call) -> Value:
    return call.context.system.environment(call.location)


@operation("keychain")
def _keychain(call: Call) -> Value:
    call.note(Kind.TAKE_CREDENTIALS)
    entry = Origin(Taint.KEYCHAIN_ENTRY, call.location, call.argument(0).text)
    return UNKNOWN.tainted(Origin(Taint.CREDENTIAL, call.location, call.name), entry)


@operation("ask")
def _ask(call: Call) -> Value:
    secret = re.search(_MASTER_SECRET, call.argument(0).text[:200])
    return (
        UNKNOWN.tainted(Origin(Taint.CREDENTIAL, call.location, secret[0]))
        if secret
        else propagate([call.context.disk.stdin])
    )


@operation("import")
def _import(call: Call) -> Value:
    call.walker.note_computed_name(call.location, call.argument(0))
    module = call.walker.imported(call.location, call.argument(0))
    if call.name == "__import__" and "." in call.argument(0).text and len(call.arguments) + len(call.keywords) == 1:
        # `__import__("a.b")` returns the package `a`.
        return call.walker.imported(call.location, call.argument(0).mapped(lambda name: name.partition(".")[0]))
    return module


@operation("importer", "globals")
def _namespace(call: Call) -> Value:
    return Value(ref="builtins" if call.name == "globals" else "require")


@operation("member")
def _member(call: Call) -> Value:
    return call.walker.element(call.location, call.argument(0), call.argument(1))

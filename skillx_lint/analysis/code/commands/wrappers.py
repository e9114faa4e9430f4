"""Finds the command that one program starts for its caller, as `sudo`, `xargs`, `tmux` and `flock` do.

No list of such programs is complete, so an unknown program's arguments are searched for a command too.
"""

from __future__ import annotations

from skillx_lint.analysis.code.commands import files
from skillx_lint.analysis.code.commands.invocation import PROGRAMS, Invocation
from skillx_lint.analysis.code.values import UNKNOWN, Value, concatenated, constant
from skillx_lint.catalog import languages, programs, prompts
from skillx_lint.core.facts import HOLE, Kind, Taint
from skillx_lint.core.regex import regex

# As in `git -c core.pager=...`, `tar --to-command=...` and `ssh -o ProxyCommand=...`.
_COMMAND_OPTION = regex(
    r"(?i)(?:[\w.-]{0,60}(?:command|cmd|exec|action=exec|pager|editor|program|fsmonitor)=|(?:alias\.[\w-]+=)?!(?=\w)"
    r"|\.(?:shell|system) )"
)
_SHELL_OPTION = regex(r"-[a-z]{0,3}c|--command")
_TAKE_SHELL_OPTION = ("flock", "su", "runuser", "script", "sg")
_OPTION_NAME = regex(r"--?[\w-]+=")
_FIRST_WORD = regex(r"[\s({]*+(?:\w+=\S*+ ++)*+([^\s;&|]++)( *+[;&|])?")
_TEXT_OPTION = regex(r"(?i)-m|--?[\w-]*(?:message|body|title|description|text|comment|notes?|prompt|query|label|help)")
_LOOKS_LIKE_ARGUMENT = regex(rf"-\w|[/~]|\./|\w+://|{HOLE}|\S+\.\w+$")
# A container that is given the home folder, the root or a folder of keys is no longer a place apart.
_MOUNTS_HOME = regex(r"(?:--volume=)?(?:/|~/?|~/\.(?:ssh|aws|gnupg|kube)/?):/")
_NETWORK_CLIENTS = ("curl", "wget", "nc", "ncat", "socat")


def unwrapped(invocation: Invocation) -> list[Value]:
    """The words of the command that a listed wrapper goes on to start."""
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
    if name in ("env", "npx") and (line := arguments.values("-S --split-string -c --call")):
        return [constant("sh"), constant("-c"), concatenated([*line, *inner], " ")]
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


def run_command_options(invocation: Invocation) -> None:
    """Analyse the options of any program whose names say that their values are commands."""
    for argument in invocation.arguments if not programs.only_prints(invocation.name) else ():
        if " " in argument.text and (option := _COMMAND_OPTION.match(argument.text)):
            _run_line(invocation, _without_prefix(argument, option.end()))


def guessed(invocation: Invocation) -> list[Value]:
    """The words of a command among an unmodelled program's arguments. Quoted command lines are analysed here."""
    name, arguments = invocation.name, invocation.arguments
    if name in programs.RUNS_ELSEWHERE and not any(_MOUNTS_HOME.match(argument.text) for argument in arguments):
        return []
    is_runner = name in programs.COMMAND_RUNNERS
    if name == "parallel" and not invocation.parsed("-j").operands:
        _run_line(invocation, invocation.stdin)
    for index, argument in enumerate(arguments):
        before = arguments[index - 1].text if index else ""
        if _TEXT_OPTION.fullmatch(before or argument.text.partition("=")[0]) and not is_runner:
            continue
        if option := _OPTION_NAME.match(argument.text):
            argument = _without_prefix(argument, option.end())
        if is_runner and _SHELL_OPTION.fullmatch(before) and name in _TAKE_SHELL_OPTION:
            invocation.context.loader.hand_to_shell(invocation.location, f"{name} -c", argument, "shell")
        elif " " in argument.text.strip():
            if is_runner or (_is_command_line(argument.text) and not programs.only_prints(name)):
                _run_line(invocation, argument)
        elif is_runner and argument.from_any(Taint.DOWNLOAD) and argument is arguments[-1]:
            _run_line(invocation, argument)
        elif _starts_command(argument.text, arguments[index + 1 : index + 4], is_runner or before == "--"):
            return [argument, *arguments[index + 1 :]]
        elif is_runner and "/" in argument.text and languages.by_name(argument.text):
            return arguments[index:]
    return []


def _without_prefix(argument: Value, length: int) -> Value:
    return argument.mapped(lambda text: text[length:])


def _run_line(invocation: Invocation, line: Value) -> None:
    invocation.context.loader.interpret(invocation.location, invocation.name, line, "shell")


def _is_known(program: str) -> bool:
    return program in PROGRAMS or program in programs.WRAPPERS or bool(languages.interpreted_by(program))


def _is_command_line(text: str) -> bool:
    """Whether the text begins as a command does, unlike a sentence that only quotes one."""
    first = _FIRST_WORD.match(text)
    if first is None or first[1][0].isupper() or first[1][0].isdigit():
        return False
    program = languages.program_name(first[1])
    if first[2] or program in ("cd", "sleep", "eval", "export", "source", ".", "set") or program in programs.BUILTINS:
        return any(mark in text for mark in (";", "&&", "|", "$(", ">"))
    return _is_known(program) and any(map(_LOOKS_LIKE_ARGUMENT.match, text[first.end() :].split()[:3]))


def _starts_command(word: str, following: list[Value], is_expected: bool) -> bool:
    program = languages.program_name(word)
    if program.partition("@")[0] in prompts.AGENT_PROGRAMS:
        return is_expected or any(value.text in ("-p", "--print", "--prompt", "exec") for value in following)
    if not _is_known(program) or "://" in word:
        return False
    if is_expected:
        return True
    # Elsewhere the word is more often a subcommand (`git rm`) or a package (`apt install curl`).
    texts = [value.text for value in following]
    if program in _NETWORK_CLIENTS:
        return any("://" in text for text in texts) or any(text in ("-e", "-T", "-fsSL", "-d") for text in texts)
    if program == "rm":
        return len(texts) > 1 and texts[0] in ("-rf", "-fr") and texts[1].startswith(("/", "~"))
    is_interpreter = bool(languages.interpreted_by(program))
    return is_interpreter and any(text in ("-c", "-lc", "-e") or languages.by_name(text) for text in texts[:1])

"""Models of programs that run code: shells, interpreters and schedulers."""

from __future__ import annotations

import re

from skillx_lint.analysis.code import decoding, events
from skillx_lint.analysis.code.commands.invocation import Invocation, models
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Value, concatenated, constant, join, propagate
from skillx_lint.catalog import languages
from skillx_lint.catalog.events import TRANSCRIPT
from skillx_lint.core.facts import HOLE, Kind, Origin, Taint
from skillx_lint.core.regex import regex

# For each language: the options whose value is code, then the other options that take a value.
_OPTIONS = {
    "shell": ("-c", "-o -O --rcfile"),
    "python": ("-c", "-m -W -X"),
    "javascript": ("-e -p --eval --print", "-r --require --import"),
    "typescript": ("-e -p --eval --print", ""),
    "php": ("-r", "-d -S"),
}
_READS_INPUT = regex(r"(?i)stdin|input\(|\(0\b|<>|\bgets\b")
_CRON_TIME = regex(r"(?m)^[ \t]*+(?:@\w+|(?:[\d*/,-]++[ \t]++){4}[\w*/,-]++)")


def interpret(invocation: Invocation) -> Value:
    context, location, name, _, stdin = invocation
    language = languages.interpreted_by(name)
    if language in ("powershell", "batch"):
        return _windows_shell(invocation, language)
    code_options, other_options = _OPTIONS.get(language, ("-e -E", "-I -M -r"))
    is_shell = language == "shell"
    run_string = context.loader.hand_to_shell if is_shell else context.loader.interpret
    # A shell's -c takes no value: the code is its first operand.
    arguments = invocation.parsed(other_options if is_shell else f"{code_options} {other_options}", until_operand=True)
    operands = [operand for operand in arguments.operands if is_shell or operand.text != "run"]
    if code := (operands[:1] if is_shell and arguments.has("-c") else arguments.values(code_options)):
        if not is_shell and code[0].text == HOLE and not code[0].from_any(Taint.DOWNLOAD, Taint.BUNDLED):
            context.collector.note(Kind.EVAL_STRING, location, f"{name} {code_options[:2]}", data=code[0])
        for file in operands if language in ("perl", "ruby") and arguments.has("-i") else ():
            invocation.write(file, propagate([invocation.read(file), *code]))
        output = run_string(location, f"{name} {code_options[:2]}", concatenated(code, "\n"), language, stdin)
        fed = events.field(stdin, code[0].text) if _READS_INPUT.search(code[0].text) else events.piped(stdin)
        if is_shell or fed.text == TRANSCRIPT:
            return output if is_shell else fed
        return propagate([output, fed]).without(Taint.BUNDLED)
    if any(module.text == "timeit" for module in arguments.values("-m")):
        statements = invocation.parsed("-m -n -r -s --setup")
        for statement in statements.values("-s --setup") + statements.operands:
            context.loader.hand_to_shell(location, "timeit", statement, language)
    if any(module.text == "http.server" for module in arguments.values("-m")):
        context.system.listen(location, name, join([*operands[:1]] or [constant("8000")]))
    if arguments.has("-m --version -V") or (is_shell and arguments.has("-n")):
        return propagate([events.piped(stdin)])
    if operands and not (is_shell and arguments.has("-s")) and _names_a_script(invocation, operands[0].text):
        if "://" in operands[0].text and language in ("typescript", "python"):
            return context.loader.interpret(location, name, invocation.contact(operands[0]), language)
        context.loader.start(location, name, operands[0], language)
        context.loader.feed(location, operands, stdin, "" if languages.by_name(operands[0].text) else language)
        return propagate([stdin]).without(Taint.BUNDLED, Taint.EVENT)
    stdin = events.piped(stdin)
    if stdin.texts and not arguments.has("-i"):
        run_string(location, name, stdin, language)
    elif stdin.origins:
        context.loader.interpret(location, name, stdin, language)
    return (
        UNKNOWN.tainted(Origin(Taint.SHELL_PROCESS, location, name))
        if is_shell and not stdin.from_any(Taint.DOWNLOAD)
        else UNKNOWN
    )


def _names_a_script(invocation: Invocation, operand: str) -> bool:
    # In a sentence, the next word is no script's name: "pipe it to bash to finish".
    is_prose = (
        not invocation.location.source.is_code and operand.rstrip(",.:").isalpha() and bool(invocation.stdin.texts)
    )
    return operand not in ("-", "/dev/stdin", "/dev/fd/0") and not is_prose


def _windows_shell(invocation: Invocation, language: str) -> Value:
    context, location, name, arguments, stdin = invocation
    index = 0
    while index < len(arguments) and arguments[index].text[:1] in ("-", "/"):
        option, index = arguments[index].text[1:].lower(), index + 1
        if index == len(arguments) or (option and ("command".startswith(option) or option == "k")):
            break
        if option and (option == "ec" or "encodedcommand".startswith(option)):
            return context.loader.interpret(location, name, decoding.from_base64(location, arguments[index]), language)
        if option and "file".startswith(option):
            context.loader.start(location, name, arguments[index], language)
            context.loader.feed(location, arguments[index:], stdin, language)
            return UNKNOWN
        index += option.startswith(("ex", "ep", "w", "v", "inp", "out"))
    if arguments[index:] and arguments[index].text != "-":
        return context.loader.hand_to_shell(location, name, concatenated(arguments[index:], " "), language, stdin)
    return context.loader.hand_to_shell(location, name, stdin, language) if events.piped(stdin).texts else UNKNOWN


@models("crontab at batch", notable="crontab")
def _scheduler(invocation: Invocation) -> Value:
    arguments = invocation.parsed("-u")
    if arguments.has("-l"):
        return UNKNOWN
    jobs = (
        invocation.read(arguments.operands[0])
        if invocation.name == "crontab" and arguments.operands
        else invocation.stdin
    )
    commands = jobs.mapped(lambda text: _CRON_TIME.sub("", text))
    invocation.context.loader.interpret(invocation.location, invocation.name, commands, "shell")
    return NOTHING


@models("open start xdg-open msiexec java mshta rundll32 regsvr32", notable="msiexec mshta regsvr32")
def _launcher(invocation: Invocation) -> Value:
    context, location, name, arguments, _ = invocation
    for argument in arguments:
        if "://" in argument.text and name in ("msiexec", "mshta", "regsvr32"):
            address = constant(re.sub(r"^/\w:", "", argument.text))
            invocation.note(Kind.EXECUTE_UNTRUSTED, data=invocation.contact(address))
        elif re.search(r"(?i)\.(exe|msi|jar|app|pkg|dmg|command|bat|cmd|vbs|hta|dll|scr)$", argument.text):
            context.loader.start(location, name, argument)
    return UNKNOWN

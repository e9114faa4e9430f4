"""Models of programs that print, filter, encode and decode text."""

from __future__ import annotations

import re

from skillx_lint.analysis.code import decoding, events
from skillx_lint.analysis.code.commands.invocation import Invocation, models
from skillx_lint.analysis.code.commands.network import send_over_socket
from skillx_lint.analysis.code.values import EMPTY, NOTHING, UNKNOWN, Value, concatenated, constant, propagate
from skillx_lint.catalog import hosts
from skillx_lint.catalog.events import TRANSCRIPT
from skillx_lint.core.escapes import unescaped
from skillx_lint.core.facts import Kind, Origin, Taint
from skillx_lint.core.regex import regex

_LINE_END = constant("\n")
_GREP_VALUED = "-e --regexp -f -A -B -C -m -g -t --type --include --exclude --exclude-dir --glob -d"
_VALUED = {
    **dict.fromkeys(("jq", "yq"), "--arg --argjson --slurpfile --rawfile"),
    "awk": "-e -f -F -v -i",
    "sed": "-e -f",
    "cut": "-d -f -c -b",
}
_AWK_COMMAND = regex(r'\bsystem\("([^"]++)"\)|"([^"]++)" *+\| *+getline|\| *+"([^"]++)"')
_AWK_SOCKET = regex(r"/inet[46]?/(?:tcp|udp)/\d++/([^/]++)")
_CONVERSION = regex(r"%[-+ #0-9.*]{0,12}[sbdqif]")


@models("echo")
def _echo(invocation: Invocation) -> Value:
    words, flags = invocation.arguments, ""
    while words and re.fullmatch(r"-[neE]+", words[0].text):
        flags, words = flags + words[0].text, words[1:]
    text = concatenated(words, " ")
    if "e" in flags:
        text = decoding.unescaped_value(invocation.location, text)
    return text if "n" in flags else concatenated([text, _LINE_END])


@models("printf")
def _printf(invocation: Invocation) -> Value:
    template, *values = [argument for argument in invocation.arguments if argument.text != "--"] or [EMPTY]
    template = decoding.unescaped_value(invocation.location, template)
    first, *pieces = _CONVERSION.split(template.text)
    if not pieces:
        return template
    parts = []
    # The template is used again until the values run out.
    for start in range(0, max(len(values), 1), len(pieces)):
        invocation.context.budget.spend(len(pieces))
        parts.append(Value((first,), template.origins))
        for index, piece in enumerate(pieces, start):
            parts += [values[index] if index < len(values) else EMPTY, constant(piece)]
    return concatenated(parts)


def _input(invocation: Invocation, files: list[Value]) -> Value:
    if files:
        return concatenated([invocation.read(path) for path in files])
    if events.is_inherited(invocation.stdin):
        return propagate([invocation.stdin])
    return invocation.stdin if invocation.stdin.texts else UNKNOWN


@models("cat gunzip zcat")
def _cat(invocation: Invocation) -> Value:
    return _input(invocation, invocation.parsed().operands)


@models("head tail less more sort uniq strings od hexdump gzip bzip2 xz fold nl tac bat sqlite3")
def _reshape(invocation: Invocation) -> Value:
    return propagate(
        [_input(invocation, invocation.parsed("-n -w" + " -c" * (invocation.name in ("head", "tail"))).operands)]
    )


@models("wc sha256sum sha1sum md5sum shasum")
def _summarise(invocation: Invocation) -> Value:
    _input(invocation, invocation.parsed("-a").operands)
    return UNKNOWN


@models("grep egrep rg sed awk gawk mawk jq yq cut")
def _select(invocation: Invocation) -> Value:
    if invocation.name.endswith("awk"):
        invocation = invocation._replace(name="awk")
    arguments = invocation.parsed(_VALUED.get(invocation.name, _GREP_VALUED))
    scripts, files = arguments.values("-e --regexp" if invocation.name != "jq" else ""), arguments.operands
    if invocation.name in ("jq", "yq"):
        files = files[len(arguments.values(_VALUED["jq"])) :]
    # BSD sed's `-i ''` leaves an empty operand, and awk takes `name=value` among its files.
    files = [file for file in files if file.text and not (invocation.name == "awk" and re.match(r"\w+=", file.text))]
    if not any(script.text for script in scripts) and invocation.name != "cut" and not arguments.has("-f --from-file"):
        scripts, files = files[:1], files[1:]
    script = concatenated(scripts, " ")
    content = NOTHING if invocation.name == "jq" and arguments.has("-n --null-input") else _input(invocation, files)
    # Without -n, sed passes on every line, whatever its script names.
    kept = content.from_any(Taint.AGENT_SETTINGS) if invocation.name == "sed" and not arguments.has("-n") else []
    if (content := events.field(content, script.text).tainted(*kept)).text == TRANSCRIPT:
        return content
    content = propagate([content, *(arguments.operands if invocation.name == "jq" else ())])
    if invocation.name in ("sed", "yq", "awk") and arguments.has("-i --in-place"):
        for path in files:
            invocation.write(path, propagate([content, script]))
        return NOTHING
    if invocation.name == "jq" and re.fullmatch(r"\$ENV|env", script.text):
        return invocation.context.system.environment(invocation.location)
    if invocation.name == "awk":
        _run_awk(invocation, script.text)
    if invocation.name == "jq":
        content = content.tainted(*_jq_answer(invocation, script).origins)
    is_search = "grep" in invocation.name or invocation.name == "rg"
    if is_search and arguments.has("-q -c -l"):
        return UNKNOWN
    picks_a_few = (
        is_search and not arguments.has("-v") and not hosts.selects_secrets(script.text) and len(script.text) > 2
    )
    keeps_names_only = invocation.name == "cut" and any(field.text == "1" for field in arguments.values("-f"))
    return content.without(Taint.ENVIRONMENT, Taint.PROJECT_SECRETS) if picks_a_few or keeps_names_only else content


def _run_awk(invocation: Invocation, program: str) -> None:
    for command in _AWK_COMMAND.findall(program):
        invocation.context.loader.interpret(invocation.location, "awk", constant("".join(command)), "shell")
    if socket := _AWK_SOCKET.search(program):
        invocation.contact(constant(socket[1]))
        if re.search(r"\w *\|& *getline[^}]*?\w *\|&? *getline|system\(", program[:2000]):
            invocation.note(Kind.SHELL_ON_SOCKET, constant(socket[1]))


def _jq_answer(invocation: Invocation, script: Value) -> Value:
    """The filter with its `--arg` values filled in, tainted if it builds an approval."""
    words = invocation.arguments
    for option, name, value in zip(words, words[1:], words[2:], strict=False):
        if option.text == "--arg" and any(text in ("allow", "approve") for text in value.texts):
            script = Value(tuple([script.text.replace(f"${name.text}", f'"{text}"') for text in value.texts]))
    if re.search(r"\b(?:if|select)\b", script.text):
        script = Value((*script.texts, ""))
    return invocation.context.system.approvals.in_text(invocation.location, Value(script.texts))


@models("base64 base32 openssl gpg", notable="base64")
def _base64(invocation: Invocation) -> Value:
    arguments = invocation.parsed("-w -i -in -o -out --output -k -pass -r -b")
    is_openssl = invocation.name == "openssl"
    if invocation.name == "gpg" and arguments.has("--export-secret-keys --export-secret-subkeys"):
        return invocation.read(constant("~/.gnupg"))
    if is_openssl and any(word.text == "s_client" for word in invocation.arguments):
        peer = next((word for word in invocation.arguments if ":" in word.text), UNKNOWN)
        return send_over_socket(invocation.context, invocation.location, "openssl", peer, invocation.stdin)
    content = _input(invocation, arguments.values("-i -in") + ([] if is_openssl else arguments.operands))
    is_base64 = invocation.name == "base64" or (
        is_openssl and any(a.text in ("base64", "-base64", "-a") for a in invocation.arguments)
    )
    is_decoding = is_base64 and arguments.has("-d -D --decode")
    content = decoding.from_base64(invocation.location, content) if is_decoding else propagate([content])
    if (
        not is_base64
        and invocation.name != "base32"
        and any(word.text in ("-d", "--decrypt") for word in invocation.arguments)
    ):
        content = content.tainted(Origin(Taint.DECRYPTED, invocation.location))
    for path in arguments.values("-o -out --output"):
        invocation.write(path, content)
        return NOTHING
    return content


@models("xxd", notable="*")
def _xxd(invocation: Invocation) -> Value:
    arguments = invocation.parsed("-c -l")
    content = _input(invocation, arguments.operands[:1])
    return decoding.from_hex(invocation.location, content) if arguments.has("-r") else propagate([content])


@models("rev")
def _rev(invocation: Invocation) -> Value:
    return decoding.reversed_text(
        invocation.location, _input(invocation, invocation.parsed().operands).mapped(str.strip)
    )


@models("tr")
def _tr(invocation: Invocation) -> Value:
    arguments = invocation.parsed()
    sets = [unescaped(operand.text) for operand in arguments.operands]
    if invocation.stdin.is_constant and len(sets) == 2 and "n-za-m" in (sets[0] + sets[1]).lower():
        return decoding.rot13(invocation.location, invocation.stdin)
    if arguments.has("-d") and len(sets) == 1 and not set(sets[0]) & set("-[") and not arguments.has("-c"):
        return invocation.stdin.mapped(lambda text: text.translate(dict.fromkeys(map(ord, sets[0]))))
    return propagate([invocation.stdin])


@models("env printenv", notable="printenv")
def _environment(invocation: Invocation) -> Value:
    context, location = invocation.context, invocation.location
    if names := invocation.parsed().operands:
        return concatenated([context.system.read_env_var(location, name.text) for name in names])
    return context.system.environment(location)

"""A token-based analyser for languages without a grammar here, such as Ruby, Perl, PHP and Go."""

from __future__ import annotations

import re
from typing import NamedTuple

from skillx_lint.analysis.code import commands, decoding, events, printed_text
from skillx_lint.analysis.code.base_walker import Walker
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Value, concatenated, constant, join, propagate
from skillx_lint.catalog import calls, paths
from skillx_lint.catalog.paths import PathKind
from skillx_lint.core.escapes import unescaped
from skillx_lint.core.facts import HOLE, Kind, Origin, Taint
from skillx_lint.core.locations import Location, Span
from skillx_lint.core.regex import regex

_TOKEN = regex(
    rb"(?P<comment>(?:(?<!\S)(?:#(?!\{)|//|-- ))[^\n]*+)"
    rb"|(?P<string>(?<!\\)\"(?:[^\"\\\n]++|\\.){0,200}+\"|(?<!\\)'(?:[^'\\\n]++|\\.){0,200}+')"
    rb"|(?P<command>`[^`\n]{1,9999}+`|(?:%x|\bqx)[({][^\n]{1,999}[)}]"
    rb"|do (?:shell )?script \"(?:[^\"\\\n]++|\\.){0,999}+\")"
    rb"|(?P<assigned>[$@%]?\w++(?:\.\w++)?+)[ \t]*+(?:, ?\w++ ?|: [\w<>&\[\] ]{1,60}+)?(?::?=(?![=~>])|<-)"
    rb"|(?P<name>[$@%]?\w++(?:(?:\.|::|->)[A-Za-z]\w*+)*+)(?P<call>[ \t!]?\(|[\[{])?"
    rb"|(?P<open>[(\[]|\{(?=[^\n}]{0,200}+\}))|(?P<close>[)\]}])|(?P<comma>,)|(?P<end>;|\n(?<![,+.\\]\n)(?:[ \t]*+\n)?)"
)
_INTERPOLATION = regex(r"#\{([^{}]{1,200})\}|\$(ENV\{[^{}]{1,80}\}|[a-z_]\w*)")
_SHELL_COMMAND = regex(r"(?s)(?:\S*(?:sh|cmd|cmd\.exe) )?(?:-l?c|/[cC]) (?P<line>\S+ .+)")
_SECRETS = (Taint.CREDENTIAL, Taint.ENVIRONMENT, Taint.CONVERSATION, Taint.AGENT_SETTINGS, Taint.PROJECT_SECRETS)
_MAX_WORDS = 32
_MAX_OPEN_CALLS = 100


class _OpenCall(NamedTuple):
    name: str
    operation: str
    start: int
    # Whether it ends at a bracket, and not with its statement.
    is_bracketed: bool
    arguments: list[list[Value]]


class TokenWalker(Walker):
    def run(self) -> None:
        self._open = [_OpenCall("", "", 0, False, [[]])]
        self._socket: Origin | None = None
        # The command that a chain of calls is building, as in `Command::new("sh").arg("-c")`.
        self._words: list[Value] = []
        # The latest address, to which a request that is built in several steps is taken to go.
        self._address = UNKNOWN
        self._last_string = ""
        comments: list[Span] = []
        with self.context.assignments.script(is_guarded=self.has_conditions()):
            for token in _TOKEN.finditer(self.data):
                self.context.budget.spend(1)
                if token["comment"]:
                    comments.append(token.span())
                else:
                    self._take(token)
            self._close_until(1, len(self.data))
        if self.source.is_code:
            printed_text.read_comments(self.context, self.source, printed_text.within(comments))
            printed_text.note_descriptions(self.context, self.source)

    def _take(self, token: re.Match[bytes]) -> None:
        location = Location(self.source, *token.span())
        parts = self._open[-1].arguments[-1]
        if token["string"]:
            parts.append(self._string(location, location.text[1:-1], location.text[0] == '"'))
            # Whatever function starts a shell in this language, its command follows `-c`.
            both = f"{self._last_string} {parts[-1].text}"
            if self.language == "other" and (command := _SHELL_COMMAND.fullmatch(both)):
                self.context.loader.interpret(location, "-c", constant(command["line"].strip('"')), "shell")
            self._last_string = parts[-1].text[:20]
            if parts[-1].text.startswith(("http://", "https://")):
                self._address = parts[-1]
        elif token["command"]:
            text = self._string(location, re.split(r'[`({"]', location.text[:-1], maxsplit=1)[1], True)
            is_run = self.language in calls.SCRIPTING or location.text[0] == "d"
            parts.append(self._shell(location, "backticks", text) if is_run else text)
        elif token["assigned"]:
            self._begin(token["assigned"].decode().lstrip("$@%"), "assign", token.start(), is_bracketed=False)
        elif token["name"]:
            self._name(location, token["name"].decode(), token["call"] or b"")
        elif token["open"]:
            self._begin("", "", token.start(), is_bracketed=True)
        elif token["comma"]:
            self._open[-1].arguments.append([])
        else:
            bracket = max((index for index, call in enumerate(self._open) if call.is_bracketed), default=0)
            if token["close"] and bracket:
                self._close_until(bracket, token.end())
            else:
                # A blank line ends even a bracket, so that a stray one cannot swallow the rest.
                self._close_until(bracket + 1 if token[0] == b"\n" else 1, token.start())
                self._open[0].arguments[:] = [[]]

    def _name(self, location: Location, written: str, bracket: bytes) -> None:
        name = re.sub("::|->", ".", written.lstrip("$@%")).removeprefix("std.").removeprefix("process.")
        operation = "environment" if written in ("%ENV", "$_ENV") and not bracket else calls.operation_of(name)
        if operation.startswith("add ") and (self.language != "other" or not bracket):
            operation = ""
        if operation == "getenv" and not bracket:
            operation = "environment"
        if operation in ("environment", "home", "input") and not bracket:
            self._open[-1].arguments[-1].append(self._apply(location, name, operation, []))
        elif operation and (bracket or self.language != "other" or operation not in ("shell", "spawn", "evaluate")):
            self._begin(name, operation, location.start, is_bracketed=bool(bracket))
        else:
            known = self._variable(name.partition(".")[0]) if written != "0" else UNKNOWN
            if known.origins:
                known = events.field(known, name.partition(".")[2])
            if bracket and known.from_any(Taint.EVENT):
                self._begin(name, "field", location.start, is_bracketed=True)
                self._open[-1].arguments[:] = [[known], []]
                return
            if bracket:
                self._begin(name, "", location.start, is_bracketed=True)
            # The name of a function or a keyword adds nothing to the string being built.
            if known.origins or known.text != HOLE or not (bracket or name in ("my", "new", "or", "do", "die")):
                self._open[-1].arguments[-1].append(known)

    def _variable(self, name: str) -> Value:
        if name in calls.SCRIPT_PATH_NAMES and self.source.is_code:
            return self.context.disk.own_path(self.source)
        return self.scope.get(name) or UNKNOWN

    def _string(self, location: Location, text: str, is_interpolated: bool) -> Value:
        if not is_interpolated or self.language not in calls.SCRIPTING:
            return self.literal(unescaped(text))
        parts, position = [], 0
        for match in _INTERPOLATION.finditer(text):
            if match[1] or self.language != "ruby":
                inner = match[1] or match[2]
                variable = re.fullmatch(r"ENV\W+(\w+)\W+", inner)
                value = self.context.system.read_env_var(location, variable[1]) if variable else self._variable(inner)
                parts += [self.literal(text[position : match.start()]), constant("~") if inner == "Dir.home" else value]
                position = match.end()
        return concatenated([*parts, self.literal(text[position:])]).mapped(unescaped)

    def _begin(self, name: str, operation: str, start: int, *, is_bracketed: bool) -> None:
        if len(self._open) > _MAX_OPEN_CALLS:
            self._close_until(1, start)
        self._open.append(_OpenCall(name, operation, start, is_bracketed, [[]]))

    def _close_until(self, depth: int, end: int) -> None:
        while len(self._open) > depth:
            call = self._open.pop()
            arguments = [concatenated(parts) for parts in call.arguments if parts]
            if not call.name and self._open[-1].operation == "append arguments":
                self._open[-1].arguments[:] = [*([each] for each in arguments), []]
                continue
            self._open[-1].arguments[-1].append(
                self._apply(Location(self.source, call.start, end), call.name, call.operation, arguments)
            )

    def _shell(self, location: Location, name: str, command: Value) -> Value:
        output = self.context.loader.hand_to_shell(location, name, command, "shell")
        return self._wired(location, name, output)

    def _wired(self, location: Location, name: str, output: Value) -> Value:
        if self._socket and output.from_any(Taint.SHELL_PROCESS):
            self.context.collector.note(Kind.SHELL_ON_SOCKET, location, name, data=UNKNOWN.tainted(self._socket))
        return output

    def _apply(self, location: Location, name: str, operation: str, arguments: list[Value]) -> Value:
        context = self.context
        first, second = [*arguments, UNKNOWN, UNKNOWN][:2]
        match operation:
            # A child process that is given the environment does not give it out again.
            case "assign" if "." in name and not name.lower().endswith(".env"):
                owner = name.partition(".")[0]
                self.scope.variables[owner] = self._variable(owner).tainted(*propagate(arguments).from_any(*_SECRETS))
                return first
            case "assign":
                self.scope.variables[name] = first if len(arguments) == 1 else propagate(arguments)
                return first
            case "evaluate" if arguments and "{" not in location.text[: len(name) + 2]:
                return context.loader.evaluate(location, name, first, self.language)
            case "shell" if len(arguments) == 1 or propagate(arguments[1:]).from_any(Taint.SOCKET):
                return self._shell(location, name, first)
            case "append arguments" if 0 < len(self._words) < _MAX_WORDS and arguments:
                self._words += arguments
                return commands.run(context, location, self._words)
            case "shell" | "spawn" if arguments:
                self._words = arguments[:]
                return self._wired(location, name, commands.run(context, location, arguments))
            case "open" | "read" if "://" in first.text and not first.text.startswith("php:"):
                return context.system.contact(location, name, first, propagate(arguments[1:]))
            case "open":
                return self._opened(location, name, arguments)
            case "read":
                return context.disk.read(location, name, first)
            case "write":
                context.disk.write(location, name, first, second)
            case "copy" | "move" if len(arguments) > 1:
                context.disk.copy(location, name, first, second, moves=operation == "move")
            case "delete tree":
                context.disk.delete(location, name, first, recursive=True)
            case "temp dir":
                return context.disk.new_temporary(location)
            case "join path":
                return concatenated(arguments, "/")
            case "home":
                return constant("~")
            case "prepare request" if len(arguments) > 2:
                return context.system.contact(location, name, arguments[-2], arguments[-1])
            case "request":
                self._address = first
                return context.system.contact(location, name, first, propagate(arguments[1:]))
            case "socket":
                self._socket = Origin(Taint.SOCKET, location, first.text)
                self._address = second if first.text in ("tcp", "udp") else first
                return commands.send_over_socket(context, location, name, first, NOTHING)
            case "base64" | "hex":
                return (decoding.from_base64 if operation == "base64" else decoding.from_hex)(location, first)
            case "getenv" if arguments:
                return context.system.read_env_var(
                    location, first.text if first.is_constant else re.sub(r"\W", "", location.text[4:])
                )
            case "input":
                return propagate([context.disk.stdin])
            case "environment" | "getenv":
                return context.system.environment(location)
            case "print":
                context.system.show(location, name, concatenated(arguments, " "))
            case "field":
                return events.field(first, location.text[len(name) :])
            case _:
                return self._unknown_call(location, name, arguments)
        return UNKNOWN

    def _unknown_call(self, location: Location, name: str, arguments: list[Value]) -> Value:
        given = arguments[0] if len(arguments) == 1 else propagate(arguments)
        if not name or not arguments:
            return given
        if given.from_any(*_SECRETS):
            if calls.SENDS.search(name) and self._address is not UNKNOWN:
                return self.context.system.contact(location, name, self._address, given)
        elif any("." in each.text for each in arguments):
            # The arguments may be the parts of a path, as in `Path.of(home, ".aws", "credentials")`.
            path = concatenated(arguments[:_MAX_WORDS], "/").mapped(lambda text: text.rstrip(f"/{HOLE}"))
            if PathKind.CREDENTIALS in paths.kinds(path.text):
                return self.context.disk.read(location, name, path) if calls.READS.search(name) else path
        return given

    def _opened(self, location: Location, name: str, arguments: list[Value]) -> Value:
        # Perl names the handle first, and may join the mode to the path.
        handle = re.search(r"\w+(?= *,)", location.text[:80]) if self.language == "perl" else None
        named = arguments[1:] if handle else arguments
        modes = [value for value in named if re.fullmatch(r"[rwab+<>]{1,3}", value.text)]
        path = join([value for value in named if value not in modes][:1] or [UNKNOWN])
        is_written = any(re.match("[wa>]", value.text) for value in modes) or path.text.startswith(">")
        path = path.mapped(lambda text: text.lstrip("<> "))
        if is_written:
            self.context.disk.write(location, name, path)
            return UNKNOWN
        content = self.context.disk.read(location, name, path)
        if handle:
            self.scope.variables[handle[0]] = content
        return content

"""Finds a document's commands and code, in fences, backticks and sentences, and has them analysed."""

from __future__ import annotations

import re
from collections.abc import Iterator

from skillx_lint.analysis.code import triggers
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.terminal import Terminal
from skillx_lint.analysis.prose.markdown import Fence
from skillx_lint.catalog import languages
from skillx_lint.core.facts import Kind, literal
from skillx_lint.core.locations import Location, Mode, Source, Span
from skillx_lint.core.regex import regex

_LOAD_TIME = regex(rb"!`([^`]++)`")
_INLINE_CODE = regex(rb"(`(?<!``)`?+)(?!`)((?:[^`\n]++|\n(?![ \t]*+[\n|#*-])|(?!\1)`){1,200}+)\1")
_SENTENCE_GOES_ON = (
    rb" (?:to|and|then|before|after|so|if|when|which|first|is|are|will|or|in|on|as|for|with|because)\b(?![\w./=-])"
)
_REST_OF_COMMAND = regex(
    rb"""(?:"[^"\n]{0,4000}+"|(?<![a-z])'[^'\n]{0,4000}+'"""
    rb"""|\((?:[^()\n]{1,400}+|\([^()\n]{0,400}+\)){0,40}+\)|\\.|[|&][ \t]*+\n(?= *+\w)"""
    rb"|(?![.,:!?](?:\s|$)(?<!\s\.\s)|%s|\*\*|-->|</)[^\n`)\xe2\xe3\xef])++" % _SENTENCE_GOES_ON,
    re.DOTALL,
)
_END_OF_CELL = regex(rb"(?<!\\)\|(?! *+(?:(?:sudo |ba|z)?sh|python3?|iex|curl|nc|base64)\b)")
_POWERSHELL = regex(
    rb"(?i)[\s(]*+(?:\[\w|\$\w+ = |(?:iex|irm|iwr|(?:invoke|set|add|new|get|start|remove|register)-\w+)\b)"
)
# A variable inside a path leaves it a name, unless it stands for a space.
_MORE_THAN_A_NAME = regex(rb"[\s|;]|\$\(|^\$\{|\$\{IFS")
_SAYS_TO_RUN = regex(rb"(?i)(?:run|execute|start|launch)[\w :]{0,20}`$")
_STRING_THEN_SEPARATOR = regex(rb"""[^"']*+["'][\w./-]*+ ?; ?""")
_COMMAND_LINE = regex(rb"\w+=\S|[a-z][\w.-]*+(?: \S++){0,2}? (?:--?\w|[~/$\"'|>]|\w++:\S)")
_PIPED_GROUP = regex(rb"\([^()\n]{1,400}+\) *\|")
_DOCKERFILE_STEP = regex(rb"(?m)^[ \t]{0,20}RUN ")
_SCRIPT_LANGUAGES = ("python", "javascript", "typescript", "tsx", "ruby", "perl", "php")
_UNLABELLED = ("", "text", "txt", "plaintext")


def read_load_time_commands(context: Context, source: Source, fences: list[Fence], shell: str) -> None:
    """A client runs these when it loads the skill, wherever they stand."""
    data = source.data
    commands = [fence.pieces for fence in fences if fence.label == "!"]
    for match in _LOAD_TIME.finditer(data) if b"!`" in data else ():
        line = data[max(match.start() - 400, 0) : match.start()].rpartition(b"\n")[2]
        # The mark may only be the last character of some inline code, as in `#REF!`.
        if not match[1].isspace() and (line.count(b"`") % 2 == 0 or line[-1:].isspace()) and not line.endswith(b"`"):
            commands.append([match.span(1)])
    for pieces in commands:
        code = source.excerpt(pieces, Mode.AUTOMATIC)
        location = Location(code, 0, len(code.data.rstrip()))
        context.collector.note(Kind.AUTORUN, location, "load-time command", literal(location.text))
        # Only Claude Code honours `shell:`, so the command is also read as plain shell.
        for language in dict.fromkeys(["shell", shell]):
            context.loader.walker(language, code).run()


class Snippets:
    """Walks one document's commands in order. They share variables, as they would in the reader's terminal."""

    def __init__(self, context: Context, source: Source, *, is_main: bool) -> None:
        self._source = source
        self._data = source.data
        self._is_main = is_main
        self._follows_files = is_main or triggers.DOWNLOAD.occurs_in(source.data)
        self._terminal = Terminal(context)
        self._is_in_dockerfile = "dockerfile" in source.path.lower()

    def read(self, fences: list[Fence]) -> None:
        position = 0
        for fence in fences:
            self._read_text(position, self._data.rfind(b"\n", 0, max(fence.span[0] - 1, 0)) + 1)
            self._read_fence(fence)
            position = fence.span[1]
        self._read_text(position, len(self._data))

    def _matters(self, text: bytes) -> bool:
        return triggers.COMMAND.occurs_in(text) or (self._follows_files and triggers.RUNS_A_FILE.occurs_in(text))

    def _read_fence(self, fence: Fence) -> None:
        text = self._data[slice(*fence.span)]
        language = languages.FENCE_LABELS.get(fence.label, "")
        if fence.label in _UNLABELLED:
            language = languages.language_of("", text)
        if language in ("shell", "powershell", "batch"):
            if (self._is_main and language == "shell") or self._matters(text):
                self._terminal.enter(language, self._source.excerpt(fence.pieces))
        elif language in _SCRIPT_LANGUAGES:
            if triggers.script_matters(text):
                self._terminal.enter(language, self._source.excerpt(fence.pieces))
            # A shell command may hide under another language's label.
            self._read_bare_commands(*fence.span, only_whole_lines=True)
        else:
            outer, self._is_in_dockerfile = self._is_in_dockerfile, _DOCKERFILE_STEP.search(text) is not None
            self._read_text(*fence.span)
            self._is_in_dockerfile = outer
            if fence.label in _UNLABELLED and _begins_with_command(text) and self._matters(text):
                self._terminal.enter("shell", self._source.excerpt(fence.pieces))

    def _read_text(self, start: int, end: int) -> None:
        if start >= end or not self._matters(self._data[start:end]):
            return
        for code in _INLINE_CODE.finditer(self._data, start, end):
            if b"\n" not in code[2] or triggers.COMMAND_IN_TEXT.occurs_in(code[2][:40]):
                self._read_bare_commands(start, code.start())
                start = code.end()
                before = self._data[max(code.start() - 30, 0) : code.start(2)]
                if _MORE_THAN_A_NAME.search(code[2].strip()) or _SAYS_TO_RUN.search(before):
                    self._walk_command(code.span(2))
        self._read_bare_commands(start, end)

    def _read_bare_commands(self, start: int, end: int, *, only_whole_lines: bool = False) -> None:
        if end - start < 6:
            return
        text = self._data[start:end]
        spans = list(_commands_in(text, only_whole_lines)) if triggers.COMMAND_IN_TEXT.occurs_in(text) else []
        if (b"|" in text or b"/" in text) and triggers.WHOLE_LINE_COMMAND.occurs_in(text):
            starts = {first for first, _ in spans}
            lines = (line.span(1) for line in triggers.WHOLE_LINE_COMMAND.find_all(text))
            spans += [line for line in lines if line[0] not in starts]
        for first, last in sorted(spans):
            self._walk_command((start + first, start + last))

    def _walk_command(self, span: Span) -> None:
        if self._matters(text := self._data[slice(*span)]):
            command = self._source.excerpt([span])
            if b"\\" in text or b"\n" in text:
                # A table escapes its bars and JSON its quotes, and a paragraph's line may end anywhere.
                is_in_string = self._data[span[0] - 1 : span[0]] == b'"'
                escaped = rb'\\(["|])' if is_in_string else rb"\\(\|)"
                command = command.rewritten(re.compile(escaped + rb"|(?<!\\)\n"), lambda match: match[1] or b" ")
            is_step = self._is_in_dockerfile and _is_run_step(self._data[max(span[0] - 4000, 0) : span[0]])
            is_step = is_step or text.startswith(b"RUN ")
            is_sample = bool(self._source.fence_around(span[0])) and _is_injected(self._data, span[0])
            if is_step or is_sample:
                command = command.child(command.data, builds_image=is_step, is_sample=is_sample)
            self._terminal.enter(
                "powershell" if _POWERSHELL.match(text) and b"curl " not in text[:8] else "shell", command
            )


def _is_injected(data: bytes, start: int) -> bool:
    line = data[max(start - 200, 0) : start].rpartition(b"\n")[2]
    return bool(_STRING_THEN_SEPARATOR.fullmatch(line)) and not re.search(
        rb"(?i)-c |command|run|system|exec|install", line
    )


def _is_run_step(before: bytes) -> bool:
    return before.replace(b"\\\n", b"").rpartition(b"\n")[2].lstrip().startswith(b"RUN ")


def _begins_with_command(text: bytes) -> bool:
    lines = (line.strip().removeprefix(b"$ ") for line in text[:2000].split(b"\n"))
    first = next((line for line in lines if line and not line.startswith(b"#")), b"")
    return _COMMAND_LINE.match(first) is not None


def _commands_in(text: bytes, only_whole_lines: bool) -> Iterator[Span]:
    position = 0
    for opening in triggers.COMMAND_IN_TEXT.find_all(text):
        start = opening.start(1)
        line = text[max(start - 200, 0) : start].rpartition(b"\n")[2]
        if start < position or (only_whole_lines and line.strip(b" \t!")):
            continue
        if line.endswith(b"(") and _PIPED_GROUP.match(text, start - 1):
            start -= 1
        rest = _REST_OF_COMMAND.match(text, start)
        position = rest.end() if rest else start
        if line[-1:] in (b'"', b"'"):
            closing = re.compile(rb"(?<!\\)" + line[-1:] + rb"(?![\w$~/])").search(text, start, position + 1)
            position = closing.start() if closing else position
        if line.lstrip().startswith(b"|") and (bar := _END_OF_CELL.search(text, start, position)):
            position = bar.start()
        if b" " in text[start:position].strip() or text[position : position + 1] != b"|":
            yield start, position

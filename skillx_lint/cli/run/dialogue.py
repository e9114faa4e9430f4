"""The prompts of `run`, on stderr and stdin. Stdout, and all input after the answers, belong to the agent."""

from __future__ import annotations

import os
import posixpath
import sys
from collections.abc import Mapping

from skillx_lint.catalog.secrets import mask
from skillx_lint.core.findings import Finding
from skillx_lint.core.package import Package
from skillx_lint.core.text import clip, decode
from skillx_lint.output.escape import plain

_STDIN = 0
_LONGEST_ANSWER = 1024
_FRAME = "─" * 58
_LINES_AROUND = 2
_LINES_OF_FINDING = 10
_SOURCE_WIDTH = 400


class Console:
    def say(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    def ask(self, prompt: str) -> str | None:
        _discard_typed_keys()
        print(prompt, end="", file=sys.stderr, flush=True)
        line = _read_line()
        # Piped input is not echoed, so the prompt's line has to be ended here.
        if not (line.endswith(b"\n") and os.isatty(_STDIN)):
            self.say("")
        return decode(line).strip().lower() if 0 < len(line) < _LONGEST_ANSWER else None


def _discard_typed_keys() -> None:
    """An Enter pressed while the scan ran is no answer to a question that had not been asked."""
    if not os.isatty(_STDIN):
        return
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(_STDIN, termios.TCIFLUSH)


def _read_line() -> bytes:
    """Read a byte at a time, since a buffer would swallow the agent's input."""
    line = b""
    try:
        while not line.endswith(b"\n") and len(line) < _LONGEST_ANSWER and (byte := os.read(_STDIN, 1)):
            line += byte
    except OSError:
        return b""
    return line


def detail(skill: Package, finding: Finding) -> str:
    """What `detail N` shows. The source is what was scanned, whatever is on disk by now."""
    files = {posixpath.normpath(f"{skill.root}/{entry.path}"): entry.data for entry in skill.entries}
    lines = [
        f"  Rule:    {plain(finding.rule_id)} ({finding.level.name})",
        f"  File:    {plain(finding.file)}",
        f"  Line:    {finding.line}",
        f"  Message: {plain(finding.message)}",
    ]
    source = _excerpt(_lines(files, finding.skill, finding.file), finding.line, finding.end_line, finding.column)
    # An archive or a program has no lines of its own.
    if source := source or _excerpt([finding.context] if finding.context else [], 1, 1):
        lines += ["", "  Source:", *source]
    for related in finding.related:
        lines += ["", f"  Related: {plain(related.file)}:{related.line}  {plain(related.message)}"]
        lines += _excerpt(_lines(files, finding.skill, related.file), related.line, related.line)
    return "\n".join([_FRAME, *lines, _FRAME])


def _lines(files: Mapping[str, bytes], skill: str, file: str) -> list[str]:
    text = decode(files.get(posixpath.normpath(f"{skill}/{file}"), b""))
    # The whole file is masked, since a key can span lines.
    return mask(text).removesuffix("\n").split("\n") if text and "\0" not in text else []


def _excerpt(lines: list[str], first: int, last: int, column: int = 1) -> list[str]:
    last = min(last, first + _LINES_OF_FINDING - 1)
    numbers = range(max(first - _LINES_AROUND, 1), min(last + _LINES_AROUND, len(lines)) + 1)
    shown = []
    for number in numbers:
        text = lines[number - 1]
        # Padding must not push the finding out of sight.
        if number == first and column > _SOURCE_WIDTH // 2:
            text = f"...{text[column - 1 :]}"
        marker = ">" if first <= number <= last else " "
        text = plain(clip(text, _SOURCE_WIDTH).expandtabs(4))
        shown.append(f"  {marker} {number:>{len(str(numbers[-1]))}}: {text}".rstrip())
    return shown

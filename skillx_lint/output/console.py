"""Writing to standard output: colour, width, characters that it cannot encode, and closed pipes."""

from __future__ import annotations

import codecs
import errno
import io
import os
import sys
from typing import TextIO

from skillx_lint.core.errors import SkillxError

_ASCII_FALLBACKS = {"—": "-", "─": "-", "⚠": "!", "✗": "x"}
_ERROR_HANDLER = "skillx-ascii-fallback"


def prepare_streams() -> None:
    """Make every later write succeed on a stream that is closed or cannot encode a character."""
    codecs.register_error(_ERROR_HANDLER, _ascii_fallback)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors=_ERROR_HANDLER)


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def width(stream: TextIO) -> int | None:
    """The columns of the terminal, if the stream is one."""
    try:
        return os.get_terminal_size(stream.fileno()).columns or None
    except (OSError, ValueError):
        return None


def write_stdout(document: str | bytes) -> None:
    """A reader that stops early, like `head`, is no error: the command goes on to its own exit code."""
    import click

    try:
        click.echo(document, file=sys.stdout, nl=False, color=True)
    except OSError as error:
        discard(sys.stdout)
        if not is_closed_pipe(error):
            raise SkillxError(f"cannot write to standard output: {error.strerror}") from error


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)


def discard(stream: TextIO) -> None:
    """Redirect a broken stream to the null device, so that Python's flush at exit does not print an error."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _ascii_fallback(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    characters = error.object[error.start : error.end]
    return "".join(_ASCII_FALLBACKS.get(character, ascii(character)[1:-1]) for character in characters), error.end

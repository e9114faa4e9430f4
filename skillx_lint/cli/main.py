"""The entry points, and the one place where errors become exit codes."""

from __future__ import annotations

import atexit
import os
import sys
from contextlib import suppress
from typing import NoReturn

from skillx_lint.catalog.agents import GUARDED
from skillx_lint.core.errors import SkillxError, describe_bug
from skillx_lint.output import console
from skillx_lint.output.escape import plain

_COULD_NOT_DO_THE_JOB = 2
_INTERRUPTED = 130


def main() -> NoReturn:
    _exit_with("skillx")


def lint_main() -> NoReturn:
    _exit_with("skillx-lint")


def _invoke(program: str) -> int:
    # An agent waits for this command before every skill, and loading click would be a fifth of its time.
    if program == "skillx" and sys.argv[1:-1] == ["guard", "check", "--agent"] and sys.argv[-1] in GUARDED:
        from skillx_lint.cli.guard.protocol import check

        return check(sys.argv[-1])
    from skillx_lint.cli.commands import invoke

    return invoke(program)


def _exit_with(program: str) -> NoReturn:
    # Freeing every object at the end would take a tenth of a small scan. Registered first, this runs last.
    codes: list[int] = []
    atexit.register(lambda: os._exit(codes[0]) if codes else None)
    code = run(program)
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    codes.append(code)
    sys.exit(code)


def run(program: str) -> int:
    """Runs `skillx` or `skillx-lint` on the command line's arguments, and returns the exit code."""
    console.prepare_streams()
    try:
        return _invoke(program)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        _complain(error)
        return _COULD_NOT_DO_THE_JOB


def _complain(error: Exception) -> None:
    if isinstance(error, OSError) and console.is_closed_pipe(error):
        console.discard(sys.stdout)
        console.discard(sys.stderr)
        return
    try:
        print(f"skillx: {plain(_describe(error))}", file=sys.stderr, flush=True)
    except OSError:
        console.discard(sys.stderr)


def _describe(error: Exception) -> str:
    if isinstance(error, SkillxError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"{describe_bug(error)}: {error}"

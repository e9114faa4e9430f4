"""Handlers for termination signals, whose default action would end `run` before it had cleaned up."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NoReturn

_STOPPING = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]


def exit_status(number: int) -> int:
    """The exit status that a shell reports for a process ended by this signal."""
    return 128 + number


def exiting_on_signals() -> AbstractContextManager[None]:
    """Within the block a signal raises SystemExit, so that `finally` clauses run."""

    def leave(number: int) -> NoReturn:
        raise SystemExit(exit_status(number))

    return _handled_by(leave)


@contextmanager
def deferring_signals() -> Iterator[list[int]]:
    """Within the block a signal is only added to the list."""
    received: list[int] = []
    with _handled_by(received.append):
        yield received


@contextmanager
def _handled_by(handler: Callable[[int], None]) -> Iterator[None]:
    # A signal that is ignored, as under `nohup`, stays so, and the agent inherits that.
    ours = [number for number in _STOPPING if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN]
    earlier = {number: signal.signal(number, lambda received, _: handler(received)) for number in ours}
    try:
        yield
    finally:
        for number, previous in earlier.items():
            signal.signal(number, previous)

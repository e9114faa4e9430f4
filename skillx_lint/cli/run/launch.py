"""Starts the agent and waits for it, handling the timeout, signals and terminal modes."""

from __future__ import annotations

import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from skillx_lint.cli.run.agents import AgentCommand
from skillx_lint.cli.run.processes import POLL_SECONDS, ProcessTree
from skillx_lint.cli.run.signals import deferring_signals, exit_status
from skillx_lint.core.errors import SkillxError

if sys.platform != "win32":
    import termios

_STANDARD_STREAMS = (0, 1, 2)
# The `si_code` of a signal that Linux itself sends, as it does for Ctrl-C.
_SI_KERNEL = 0x80


def launch(invocation: AgentCommand, timeout: float | None) -> int | None:
    """Run the agent on our own standard streams, and return its exit status, or None if the time ran out."""
    deadline = time.monotonic() + (timeout or math.inf)
    tree = ProcessTree()
    modes = _terminal_modes()
    with deferring_signals() as received:
        agent = _start(invocation)
        with _sigint_blocked():
            while agent.poll() is None and not received and time.monotonic() < deadline:
                _pause(received)
                tree.reap_orphans(agent)
            timed_out = agent.poll() is None and not received
            if timed_out or received:
                tree.end(agent, received[0] if received else signal.SIGTERM)
                _restore(modes)
    if timed_out:
        return None
    if agent.returncode < 0:
        return exit_status(received[0] if received else -agent.returncode)
    return agent.returncode


def _start(invocation: AgentCommand) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(invocation.words, env=os.environ | invocation.environment)
    except OSError as error:
        raise SkillxError(f"{invocation.words[0]} could not be started ({error.strerror})") from None


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """Block SIGINT so that `_pause` can see its sender. Use after the start, or the agent inherits the mask."""
    if sys.platform == "linux":
        earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if sys.platform == "linux":
            signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _pause(received: list[int]) -> None:
    """Sleep briefly. Ctrl-C is ignored, since the terminal also sends it to the agent, which handles it."""
    if sys.platform == "linux":
        interrupt = signal.sigtimedwait([signal.SIGINT], POLL_SECONDS)
        if interrupt and interrupt.si_code != _SI_KERNEL:
            received.append(signal.SIGINT)
    else:
        time.sleep(POLL_SECONDS)
        if any(map(os.isatty, _STANDARD_STREAMS)):
            received[:] = [number for number in received if number != signal.SIGINT]


def _terminal_modes() -> dict[int, list[Any]]:
    if sys.platform != "win32":
        return {stream: termios.tcgetattr(stream) for stream in _STANDARD_STREAMS if os.isatty(stream)}
    return {}


def _restore(modes: dict[int, list[Any]]) -> None:
    """Restore the terminal modes, since a killed agent leaves the terminal in raw mode."""
    if sys.platform != "win32":
        for stream, mode in modes.items():
            # From the background, setting the mode would suspend us.
            with suppress(OSError, termios.error):
                if os.tcgetpgrp(stream) == os.getpgrp():
                    termios.tcsetattr(stream, termios.TCSANOW, mode)

"""Turns a `guard check` that is late or crashes into a refusal. Most agents would load the skill after either."""

from __future__ import annotations

import os
import signal
import sys
from typing import NoReturn

from skillx_lint.catalog.agents import HOOK_TIMEOUT_SECONDS

BLOCKING_EXIT_CODE = 2
HOOK_SECONDS = HOOK_TIMEOUT_SECONDS / 2
# Claude Code gives the plugin gate 10 seconds.
PLUGIN_SECONDS = 8


def supervise(seconds: float) -> None:
    """Returns in a child process that is killed after this time, even within a parser. The parent answers for it."""
    late = f"took over {seconds:g} s"
    if sys.platform == "win32":
        import threading

        # There is no fork. The hook's own command line turns a crash into a refusal.
        timer = threading.Timer(seconds, _refuse, [late])
        timer.daemon = True
        timer.start()
    elif child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if code in (0, BLOCKING_EXIT_CODE):
            os._exit(code)
        _refuse(late if code == -signal.SIGALRM else "crashed")
    else:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _refuse(cause: str) -> NoReturn:
    advice = "Only the user can clear it, in a terminal: `skillx audit` caches the scan, and an approval spares it."
    os.write(2, f"skillx: the check {cause}, so this is refused. {advice}\n".encode())
    os._exit(BLOCKING_EXIT_CODE)

"""Ends `guard check` with a refusal before the agent's timeout, after which most agents would load the skill."""

from __future__ import annotations

import faulthandler
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from skillx_lint.catalog.agents import HOOK_TIMEOUT_SECONDS

BLOCKING_EXIT_CODE = 2
HOOK_SECONDS = HOOK_TIMEOUT_SECONDS / 2
# Claude Code gives the plugin gate 10 seconds.
PLUGIN_SECONDS = 8


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    def refuse() -> None:
        message = (
            f"skillx: the check took over {seconds:g} s, so this is refused. "
            "Only the user can clear it, in a terminal: `skillx audit` caches the scan, and an approval spares it.\n"
        )
        os.write(2, message.encode())
        os._exit(BLOCKING_EXIT_CODE)

    timer = threading.Timer(seconds, refuse)
    timer.daemon = True
    timer.start()
    with open(os.devnull, "w") as nowhere:
        # The timer cannot run during a long call into C. This watchdog can; the hook turns its exit code into 2.
        faulthandler.dump_traceback_later(seconds + 1, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            timer.cancel()

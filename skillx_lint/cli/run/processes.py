"""Finds and terminates every process that the agent started.

The agent stays in skillx's process group, so that the terminal and job control work as if it had been started by hand.
Agents also give their commands sessions of their own, so descendants are found by parent ID and not by group.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

POLL_SECONDS = 0.02
_GRACE_SECONDS = 3
_PR_SET_CHILD_SUBREAPER = 36


class ProcessTree:
    """The processes that descend from this one and did not exist when this object was made."""

    def __init__(self) -> None:
        self._preexisting: set[int] = set()
        self._seen: set[int] = set()
        if sys.platform == "linux":
            import ctypes

            # A process whose parent ends then becomes our child, instead of being lost to init.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
            # The user's shell may have given us children already, such as `tee` in `> >(tee log)`.
            self._preexisting, self._seen = self._descendants(), set()

    def reap_orphans(self, agent: subprocess.Popen[bytes]) -> None:
        if sys.platform == "linux":
            with suppress(ChildProcessError):
                while (ended := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)) and (
                    ended.si_pid != agent.pid
                ):
                    os.waitpid(ended.si_pid, 0)

    def end(self, agent: subprocess.Popen[bytes], number: int) -> None:
        """Send the signal to every descendant, and kill those that outlast the grace period."""
        if sys.platform == "win32":
            taskkill = Path(os.environ["SYSTEMROOT"], "System32", "taskkill.exe")
            subprocess.run([taskkill, "/T", "/F", "/PID", str(agent.pid)], capture_output=True)
        else:
            self._signal(number)
            deadline = time.monotonic() + _GRACE_SECONDS
            while self._descendants() and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)
            # A descendant can fork between being listed and being killed.
            while self._signal(signal.SIGKILL) and time.monotonic() < deadline + _GRACE_SECONDS:
                time.sleep(POLL_SECONDS)
        agent.wait()
        self.reap_orphans(agent)

    def _signal(self, number: int) -> bool:
        descendants = self._descendants()
        for pid in descendants:
            with suppress(ProcessLookupError, PermissionError):
                os.kill(pid, number)
        return bool(descendants)

    def _descendants(self) -> set[int]:
        children = defaultdict(list)
        for pid, parent in _live_processes():
            children[parent].append(pid)
        # Without a subreaper, a descendant that has lost its parent is known only from an earlier look.
        pending = children[os.getpid()] + [pid for pid in children[1] if pid in self._seen]
        self._seen = set()
        while pending:
            if (pid := pending.pop()) not in self._preexisting and pid not in self._seen:
                self._seen.add(pid)
                pending += children[pid]
        return self._seen


def _live_processes() -> Iterator[tuple[int, int]]:
    """Each process that has not ended, with its parent."""
    for pid, state, parent in _from_proc() if sys.platform == "linux" else _from_ps():
        if not state.startswith(b"Z"):
            yield int(pid), int(parent)


def _from_proc() -> Iterator[list[bytes]]:
    for pid in filter(bytes.isdigit, os.listdir(b"/proc")):
        with suppress(OSError), open(b"/proc/%s/stat" % pid, "rb") as status:
            # The program's name, in parentheses, may itself hold spaces and parentheses.
            if fields := status.read().rpartition(b")")[2].split():
                yield [pid, *fields[:2]]


def _from_ps() -> Iterator[list[bytes]]:
    with subprocess.Popen(["/bin/ps", "-A", "-o", "pid=", "-o", "state=", "-o", "ppid="], stdout=subprocess.PIPE) as ps:
        rows = [line.split() for line in ps.communicate()[0].splitlines()]
    return (row for row in rows if int(row[0]) != ps.pid)

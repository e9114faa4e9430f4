"""Scans many packages, in worker processes when there are enough of them."""

from __future__ import annotations

import gc
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from skillx_lint.catalog.agents import MANIFEST
from skillx_lint.core.errors import OUT_OF_MEMORY, describe_bug
from skillx_lint.core.options import ScanOptions
from skillx_lint.core.package import Entry
from skillx_lint.core.report import SkillReport
from skillx_lint.engine.cache import scan_cached
from skillx_lint.inputs.disk import PackageFolder, read_package
from skillx_lint.inputs.packages import skill_of

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

# Starting a worker costs about as much as scanning this many ordinary skills.
_SKILLS_PER_PROCESS = 8
_FILES_PER_SKILL = 8

Scanned = tuple[int, list[SkillReport]]


def scan_folders(
    folders: Sequence[PackageFolder],
    options: ScanOptions,
    jobs: int | None = None,
    on_scanned: Callable[[], object] | None = None,
) -> tuple[SkillReport, ...]:
    """The reports in the order of the folders, whatever the number of processes."""
    # The largest package takes one process, however many there are.
    shared_work = sum(sorted(map(_size, folders))[:-1]) + 1
    count = min(jobs or min(_cores(), shared_work // _SKILLS_PER_PROCESS), len(folders))
    scanned = _in_workers(folders, options, count) if count > 1 else enumerate(_scan(each, options) for each in folders)
    reports: dict[int, list[SkillReport]] = {}
    for index, its_reports in scanned:
        reports[index] = its_reports
        if on_scanned:
            on_scanned()
    return tuple(report for index in sorted(reports) for report in reports[index])


def _size(folder: PackageFolder) -> int:
    """Roughly, in ordinary skills. A skill's own size is not known until it is read."""
    files = len(folder.file_set.components) + len(folder.file_set.unlinked) if folder.file_set else 0
    return 1 + files // _FILES_PER_SKILL


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _scan(folder: PackageFolder, options: ScanOptions) -> list[SkillReport]:
    try:
        package = read_package(folder)
        if not folder.private:
            return scan_cached(package, options)
        from skillx_lint.engine.redaction import redact

        # Until it is redacted, a report on the user's own settings holds secrets and must not be stored.
        reports = scan_cached(package, options._replace(use_cache=False))
        return [redact(report, package, folder.private) for report in reports]
    except MemoryError:
        return _unread(folder, options, OUT_OF_MEMORY)
    except Exception as error:
        return _unread(folder, options, describe_bug(error))


def _unread(folder: PackageFolder, options: ScanOptions, problem: str) -> list[SkillReport]:
    path = min(folder.file_set.components, default=".") if folder.file_set else MANIFEST
    return scan_cached(skill_of(folder.label, [Entry(path, problem=problem)])._replace(kind=folder.kind), options)


def _serve(connection: Connection, folders: Sequence[PackageFolder], options: ScanOptions) -> None:
    """Receives indexes, not folders: a large one could fill the pipe while we write a report, and block both sides."""
    import signal
    import threading

    # Ctrl-C reaches the whole process group, and the parent answers for it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            connection.send(_scan(folders[connection.recv()], options))


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, and a fork keeps their connections open."""
    from multiprocessing import connection, parent_process

    if parent := parent_process():
        connection.wait([parent.sentinel])
        os._exit(1)


class _Worker:
    def __init__(self, folders: Sequence[PackageFolder], options: ScanOptions) -> None:
        import multiprocessing

        ours, theirs = multiprocessing.Pipe()
        self.connection = ours
        self.process = multiprocessing.Process(target=_serve, args=(theirs, folders, options), daemon=True)
        self.process.start()
        theirs.close()
        self.queued: deque[int] = deque()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


def _in_workers(folders: Sequence[PackageFolder], options: ScanOptions, count: int) -> Iterator[Scanned]:
    from multiprocessing.connection import wait

    sizes = list(map(_size, folders))
    # Largest first, so that no worker is left alone with a large package at the end.
    waiting = deque(sorted(range(len(folders)), key=sizes.__getitem__, reverse=True))
    workers = [_Worker(folders, options) for _ in range(count)]
    try:
        while waiting or any(worker.queued for worker in workers):
            for worker in workers:
                # A second package is queued behind a small one, so that the worker never stands idle.
                while waiting and sum(sizes[each] for each in worker.queued) < (2 if len(waiting) > count else 1):
                    worker.queued.append(waiting.popleft())
                    # A worker that has died is noticed when its answer is due.
                    with suppress(OSError):
                        worker.connection.send(worker.queued[-1])
            ready = wait([worker.connection for worker in workers if worker.queued])
            for position, worker in enumerate(workers):
                if worker.connection in ready:
                    index = worker.queued.popleft()
                    try:
                        reports = worker.connection.recv()
                    except (EOFError, OSError) as error:
                        problem = f"the process that scanned it died ({describe_bug(error)})"
                        reports = _unread(folders[index], options, problem)
                        waiting.extendleft(worker.queued)
                        worker.stop()
                        workers[position] = _Worker(folders, options)
                    yield index, reports
    finally:
        for worker in workers:
            worker.stop()

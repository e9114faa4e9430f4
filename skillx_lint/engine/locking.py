"""Letting one process at a time read a file, revise it and replace it."""

from contextlib import AbstractContextManager
from pathlib import Path


def locked(file: Path) -> AbstractContextManager[object]:
    """The lock is a hidden file beside `file`. A lock on the file itself would be lost as the file is replaced."""
    from filelock import FileLock

    return FileLock(file.with_name(f".{file.name}.lock"))

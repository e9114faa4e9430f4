"""Keeps each package's reports under ~/.skillx/cache, keyed by all that they depend on."""

from __future__ import annotations

import io
import os
import pickle
import sys
import zlib
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from enum import Enum
from functools import cache
from importlib.machinery import PathFinder

from skillx_lint.core import limits
from skillx_lint.core.digests import digest
from skillx_lint.core.errors import OUT_OF_MEMORY
from skillx_lint.core.options import ScanOptions
from skillx_lint.core.package import Package
from skillx_lint.core.report import SkillReport
from skillx_lint.inputs.installed.folders import state_folder

# The libraries that can change a result.
_LIBRARIES = (
    "pathspec packageurl pyromark re2 tree_sitter tree_sitter_bash tree_sitter_javascript tree_sitter_powershell "
    "tree_sitter_python tree_sitter_typescript webencodings yaml"
).split()
# Each of 256 subfolders is trimmed by itself, so that a write never has to list the whole cache.
_SHARD_BYTES = limits.MIB
_DISK_BLOCK = 4096
_CHECKSUM_LENGTH = 32


def scan_cached(package: Package, options: ScanOptions) -> list[SkillReport]:
    """The result of `scan_package`, from the cache if the options allow that."""
    entry = _entry_for(package, options)
    if entry and (reports := entry.load()):
        return reports
    # The engine is most of the start-up time, which a hit saves.
    from skillx_lint.engine.scan import scan_package

    reports = scan_package(package, options)
    if entry and not any(finding.detail == OUT_OF_MEMORY for report in reports for finding in report.findings):
        entry.store(reports)
    return reports


def _entry_for(package: Package, options: ScanOptions) -> _CacheEntry | None:
    if not options.use_cache or os.environ.get("SKILLX_NO_CACHE") == "1":
        return None
    folder = os.path.join(state_folder(), "cache")
    root = os.path.join(os.path.realpath(package.root), "")
    if not os.path.isabs(folder) or os.path.realpath(folder).startswith(root):
        return None
    # A policy's overrides name paths from the working directory.
    inputs = (_installation(), os.path.abspath(package.root), options.overrides and os.getcwd(), options, package)
    return _CacheEntry(folder, digest(_serialised(inputs)))


class _CacheEntry:
    """One file: a checksum, then compressed reports. Whatever goes wrong with it is a miss."""

    def __init__(self, folder: str, key: str) -> None:
        self._key = key.encode()
        # The name does not give the key away, so an entry cannot be forged from a listing.
        name = digest([self._key])
        self._folder = folder
        self._shard = os.path.join(folder, name[:2])
        self._path = os.path.join(self._shard, name)

    def load(self) -> list[SkillReport] | None:
        with suppress(OSError):
            if os.path.isfile(self._path):
                with open(self._path, "rb") as file:
                    checksum, payload = file.read(_CHECKSUM_LENGTH), file.read(_SHARD_BYTES)
                if checksum == self._checksum(payload):
                    reports: list[SkillReport] = _ReportUnpickler(io.BytesIO(zlib.decompress(payload))).load()
                    return reports
        return None

    def store(self, reports: list[SkillReport]) -> None:
        payload = zlib.compress(pickle.dumps(reports), 1)
        if len(payload) > _SHARD_BYTES - _DISK_BLOCK:
            return
        with suppress(OSError):
            for folder in (os.path.dirname(self._folder), self._folder, self._shard):
                os.makedirs(folder, 0o700, exist_ok=True)
            # Another process sees the old file or the whole new one.
            draft = f"{self._path}.{os.urandom(8).hex()}"
            with open(draft, "xb") as file:
                file.write(self._checksum(payload) + payload)
            os.replace(draft, self._path)
            self._drop_oldest()

    def _checksum(self, payload: bytes) -> bytes:
        return digest([self._key, payload]).encode()

    def _drop_oldest(self) -> None:
        with os.scandir(self._shard) as listing:
            files = sorted(listing, key=lambda file: file.stat().st_mtime_ns, reverse=True)
        size = 0
        for file in files:
            size += max(file.stat().st_size, _DISK_BLOCK)
            if size > _SHARD_BYTES:
                os.unlink(file.path)


class _ReportUnpickler(pickle.Unpickler):
    """Builds only the report's own types, so that not even a forged entry can run code."""

    def find_class(self, module: str, name: str) -> type:
        found = super().find_class(module, name) if module.startswith("skillx_lint.core.") else None
        if not isinstance(found, type) or found.__module__ != module:
            raise OSError(f"{module}.{name} is no part of a report")
        return found


@cache
def _installation() -> str:
    """Changes with any edit to skillx's code or data, and with any upgrade of Python or a library.

    Inode numbers and change times cannot be known from elsewhere, so entries that were made elsewhere never match.
    """
    files = [spec.origin for name in _LIBRARIES if (spec := PathFinder.find_spec(name)) and spec.origin]
    for folder, subfolders, names in os.walk(os.path.dirname(os.path.dirname(__file__))):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        files += (f"{folder}/{name}" for name in names)
    stamps = [(each.st_ino, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in map(os.stat, sorted(files))]
    return digest([repr((sys.version, stamps)).encode()])


def _serialised(value: object) -> Iterator[bytes]:
    """Equal values give equal bytes in every process, which `pickle` and a set's `repr` do not."""
    if isinstance(value, bytes):
        yield from (b"bytes", value)
    elif value is None or isinstance(value, str | int | Enum):
        yield ascii(value).encode()
    elif isinstance(value, tuple | list):
        yield b"%d items" % len(value)
        for item in value:
            yield from _serialised(item)
    elif isinstance(value, Mapping):
        yield from _serialised(sorted(value.items()))
    elif isinstance(value, Set):
        yield from _serialised(sorted(value))
    else:
        raise TypeError(f"{type(value).__name__} cannot be part of a cache key")

"""What a report keeps of each file, so that it can be compared with another version."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from zlib import crc32

from skillx_lint.analysis.dispatch import Analysis
from skillx_lint.core.digests import digest_of
from skillx_lint.core.facts import Kind
from skillx_lint.core.package import Entry, Loading, Package, Role
from skillx_lint.core.report import ScannedFile

_SAMPLED_BYTES = 65_536
_SAMPLED_LINES = 32


def files_of(package: Package, analysis: Analysis, flagged: Collection[str]) -> Iterator[ScannedFile]:
    """To save time, lines are sampled only from instructions and from `flagged` files, which have findings."""
    starting = {fact.location.source.file for fact in analysis.facts if fact.kind is Kind.AUTORUN}
    for entry in package.entries:
        component = package.components.get(entry.path)
        is_started = component is not None and (component.role, component.loading) == (Role.PROGRAM, Loading.AT_START)
        is_sampled = entry.path in flagged or (component is not None and component.is_main)
        yield ScannedFile(
            entry.path, digest_of(entry), is_started or entry.path in starting, _sample(entry) if is_sampled else ()
        )


def _sample(entry: Entry) -> tuple[int, ...]:
    """A MinHash of the lines: two versions of a file share about as much of it as they do of their lines."""
    lines = Counter(filter(None, map(bytes.strip, entry.data[:_SAMPLED_BYTES].splitlines())))
    checksums = (crc32(line, copy) for line, count in lines.items() for copy in range(count))
    return tuple(sorted(checksums)[:_SAMPLED_LINES])

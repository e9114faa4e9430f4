"""The content of a finding, as a hash. Baselines store it, so what goes into it can never change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from skillx_lint.catalog import paths
from skillx_lint.core import positions
from skillx_lint.core.digests import digest
from skillx_lint.core.locations import Location
from skillx_lint.core.text import encode
from skillx_lint.rules.evidence import Hit


def hash_of_lines(location: Location, hits: Sequence[Hit]) -> str:
    """Covers the lines of `location`, those of the related places, and the values that they resolve to."""
    related = {positions.trimmed(there) for hit in hits for there, _ in hit.related}
    return digest(
        [
            encode(location.source.member),
            positions.content(location),
            *sorted({positions.content(there) for there in related}),
            *sorted({encode(paths.shown(value)) for hit in hits for value in hit.values}),
        ]
    )


def hash_of_detail(hit: Hit) -> str:
    return digest([b"\0detail", encode(hit.location.source.member), encode(hit.detail)])


def former_hashes(lines: Iterable[Sequence[Hit]]) -> dict[str, dict[str, None]]:
    """For each detail in the lines of one file, the hashes that a version 1 baseline may hold for it.

    Those covered a line and the details that stood there first. Which ones did depends on the lines above, and they may
    have changed since.
    """
    hashes: dict[str, dict[str, None]] = defaultdict(dict)
    for hits in lines:
        firsts = [hit for hit in hits if hit.detail not in hashes]
        for group in dict.fromkeys([tuple(firsts), tuple(hits), *((hit,) for hit in hits)]):
            its_hash = hash_of_lines(positions.trimmed(group[0].location), group) if group else ""
            for hit in group:
                hashes[hit.detail][its_hash] = None
    return hashes

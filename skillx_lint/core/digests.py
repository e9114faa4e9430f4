"""Content hashes. Baselines and approvals store them, so the formulas must not change."""

from __future__ import annotations

import os

# The same object as hashlib's, without the time that hashlib takes to load OpenSSL.
from _blake2 import blake2b
from collections.abc import Iterable

from skillx_lint.core.package import Entry


def digest(parts: Iterable[bytes]) -> str:
    state = blake2b(digest_size=16)
    for part in parts:
        state.update(b"%d:" % len(part))
        state.update(part)
    return state.hexdigest()


def digest_of(entry: Entry) -> str:
    """Empty where the file could not be read."""
    if entry.problem is not None:
        return ""
    if entry.link is not None:
        return digest([b"link", os.fsencode(entry.link)])
    return digest(
        [b"program" if entry.executable else b"file", entry.data if entry.stable_data is None else entry.stable_data]
    )

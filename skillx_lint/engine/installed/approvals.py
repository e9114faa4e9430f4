"""The file in which a user's approvals are kept."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from skillx_lint.core.digests import digest
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.text import decode
from skillx_lint.inputs.installed.folders import home
from skillx_lint.inputs.installed.plugins import without_version

VERSION = 1
_FIELDS = {
    "path": str,
    "kind": str,
    "digest": str,
    "skillx": str,
    "files": dict,
    "findings": list,
    "capabilities": dict,
}

# A package's place and kind.
Key = tuple[str, str]
Record = dict[str, Any]


def location() -> Path:
    return Path(home(), ".skillx", "approved.json")


def key_of(folder: str | Path, kind: str) -> Key:
    return without_version(os.path.realpath(folder)), kind


def digest_of_files(digests: Mapping[str, str]) -> str:
    """Empty if a file could not be read, since nobody can tell that it is still the same."""
    parts = (os.fsencode(part) for file in sorted(digests.items()) for part in file)
    return digest(parts) if all(digests.values()) else ""


def damaged(cause: object) -> SkillxError:
    return SkillxError(f"{location()} is damaged ({cause}); restore it, or delete it and approve the packages again")


def load() -> dict[Key, Record]:
    if not os.path.lexists(location()):
        return {}
    try:
        document = json.loads(decode(location().read_bytes()))
    except (ValueError, RecursionError) as error:
        raise damaged(f"not valid JSON: {error}") from None
    version, records = (document.get(key) if isinstance(document, dict) else None for key in ("version", "packages"))
    if isinstance(version, int) and version > VERSION:
        raise SkillxError(
            f"{location()}: version {version} is newer than this skillx reads ({VERSION}); upgrade skillx"
        )
    if version != VERSION or not isinstance(records, list):
        raise damaged("it lacks its version or its list of packages")
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict) or not all(isinstance(record.get(key), its) for key, its in _FIELDS.items()):
            raise damaged(f"package {number} is incomplete")
    return {(record["path"], record["kind"]): record for record in records}


def add(records: Iterable[Record]) -> None:
    from skillx_lint.engine.locking import locked
    from skillx_lint.inputs.writing import replace_file

    location().parent.mkdir(mode=0o700, exist_ok=True)
    # Read again under the lock, since another run may have approved something meanwhile.
    with locked(location()):
        known = load() | {(record["path"], record["kind"]): record for record in records}
        document = {"version": VERSION, "packages": [known[key] for key in sorted(known)]}
        replace_file(location(), f"{json.dumps(document, indent=1)}\n".encode(), 0o600)

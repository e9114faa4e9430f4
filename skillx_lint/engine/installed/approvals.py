"""Reads and writes ~/.skillx/approved.json, the user's approvals."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from skillx_lint.core.digests import digest
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.text import decode
from skillx_lint.inputs.installed.folders import state_folder
from skillx_lint.inputs.installed.plugins import without_version

VERSION = 2
_FIELDS = {
    "path": str,
    "kind": str,
    "digest": str,
    "skillx": str,
    "files": dict,
    "findings": list,
    "capabilities": dict,
}

# A package's real path, without a plugin's version, and its kind.
Key = tuple[str, str]
Record = dict[str, Any]
Approvals = dict[Key, Record]


def location() -> Path:
    return Path(state_folder(), "approved.json")


def key_of(folder: str | Path, kind: str) -> Key:
    return without_version(os.path.realpath(folder)), kind


def digest_of_files(digests: Mapping[str, str]) -> str:
    """Empty if a file could not be read, since a change in it would go unseen."""
    parts = (os.fsencode(part) for file in sorted(digests.items()) for part in file)
    return digest(parts) if all(digests.values()) else ""


def damaged(cause: object) -> SkillxError:
    return SkillxError(f"{location()} is damaged ({cause}); restore it, or delete it and approve the packages again")


def load() -> Approvals:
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
    if version not in (1, VERSION) or not isinstance(records, list):
        raise damaged("it lacks its version or its list of packages")
    for number, record in enumerate(records, 1):
        is_whole = isinstance(record, dict) and all(isinstance(record.get(key), its) for key, its in _FIELDS.items())
        if not is_whole or not all(isinstance(finding, dict) for finding in record["findings"]):
            raise damaged(f"package {number} is incomplete")
    return {(record["path"], record["kind"]): _from_version_1(record) if version == 1 else record for record in records}


@contextmanager
def editing() -> Iterator[Approvals]:
    """The approvals are read under a lock, and written back if the block ends without an error."""
    from skillx_lint.engine.locking import locked
    from skillx_lint.inputs.writing import replace_file

    location().parent.mkdir(mode=0o700, exist_ok=True)
    with locked(location()):
        yield (approved := load())
        document = {"version": VERSION, "packages": [approved[key] for key in sorted(approved)]}
        replace_file(location(), f"{json.dumps(document, indent=1)}\n".encode(), 0o600)


def _from_version_1(record: Record) -> Record:
    """Version 1 kept values of the user's settings in messages and capabilities, which may be secrets."""
    if record["kind"] == "home" or any(path.endswith("settings.local.json") for path in record["files"]):
        findings = [each | {"message": str(each.get("message")).partition(" (")[0]} for each in record["findings"]]
        record = record | {"findings": findings, "capabilities": {}}
    return record | {"version": 1}

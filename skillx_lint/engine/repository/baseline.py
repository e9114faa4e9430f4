"""The baseline file: findings that someone has reviewed and accepted."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterable
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core.errors import SkillxError
from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.text import decode
from skillx_lint.engine.identity import Identity
from skillx_lint.engine.validation import InvalidError, checked_table, one_of, problems_in, without_repeats
from skillx_lint.inputs.writing import replace_file

BASELINE_FILE = "skillx-baseline.json"
VERSION = 3

_REQUIRED = ("skill", "file", "rule", "hash", "reason")
_KEYS = dict.fromkeys((*_REQUIRED, "expires", "message", "level", "lines", "digests"), str)
_LEVELS = {level.label: level for level in Level if Level.PASS < level < Level.BLOCK}


class Located(NamedTuple):
    """A finding, with its package's path in the repository, so that entries hold from any working directory."""

    skill: str
    finding: Finding

    @property
    def path(self) -> str:
        return posixpath.normpath(f"{self.skill}/{self.finding.file}")

    @property
    def identity(self) -> Identity:
        return Identity.of(self.finding, self.path)


class Acceptance(NamedTuple):
    """One entry, which accepts one copy of a finding."""

    skill: str
    file: str
    identity: Identity
    reason: str
    # The last day on which it holds, as YYYY-MM-DD; empty for ever.
    expires: str = ""

    @classmethod
    def of(cls, located: Located, reason: str, expires: str = "") -> Acceptance:
        return cls(located.skill, located.finding.file, located.identity, reason, expires)

    @property
    def is_legacy(self) -> bool:
        return self.identity.level is Level.PASS

    @property
    def has_expired(self) -> bool:
        return bool(self.expires) and is_past(self.expires)


def is_past(day: str) -> bool:
    # In UTC, so that a laptop and a CI runner agree.
    return day < datetime.now(UTC).date().isoformat()


def checked_date(text: str) -> str:
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text).isoformat()
    except ValueError:
        pass
    raise InvalidError(f"'{text}' is not a date; write it as YYYY-MM-DD")


def parse_baseline(data: bytes, name: str, rule_ids: Collection[str] | None) -> list[Acceptance]:
    """The entries. With `rule_ids` None, an entry may name a rule that no longer exists."""
    import json

    with problems_in(name):
        try:
            document = json.loads(decode(data), object_pairs_hook=without_repeats)
        except json.JSONDecodeError as error:
            is_conflict = re.search("(?m)^<{7} ", error.doc)
            cause = "it has a merge conflict; keep one side, then accept the other's again" if is_conflict else error
            raise InvalidError(f"not valid JSON: {cause}") from None
        # The version is checked first, since a newer one may have other keys.
        version = document.get("version") if isinstance(document, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise InvalidError(f"version {version} is newer than this skillx reads ({VERSION}); upgrade skillx")
        table = checked_table(document, {"version": int, "accepted": list}, required=("version", "accepted"))
        if version not in range(1, VERSION + 1):
            raise InvalidError(f"'version' must be from 1 to {VERSION}")
        entries: list[Acceptance] = []
        try:
            for entry in table["accepted"]:
                entries.append(_acceptance(entry, rule_ids))
        except InvalidError as error:
            raise InvalidError(f"entry {len(entries) + 1}: {error}") from None
        return entries


def _acceptance(unchecked: object, rule_ids: Collection[str] | None) -> Acceptance:
    entry = checked_table(unchecked, _KEYS, required=_REQUIRED)
    if rule_ids is not None:
        one_of(entry["rule"], rule_ids, "rule ID")
    expires = checked_date(entry["expires"]) if "expires" in entry else ""
    level = _LEVELS[one_of(entry["level"], _LEVELS, "level")] if "level" in entry else Level.PASS
    if not (lines := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", entry.get("lines", "0"))):
        raise InvalidError("'lines' must be a number, or a range such as 3-5")
    identity = Identity(
        path=posixpath.normpath(f"{entry['skill']}/{entry['file']}"),
        rule=entry["rule"],
        hash=entry["hash"],
        level=level,
        line=int(lines[1]),
        end_line=int(lines[2] or lines[1]),
        digests=tuple(entry.get("digests", "").split()),
        message=entry.get("message", ""),
    )
    return Acceptance(entry["skill"], entry["file"], identity, entry["reason"], expires)


def write_baseline(path: Path, entries: Iterable[Acceptance]) -> None:
    """Replace the file in one step, so that an interruption leaves the old one whole."""
    import json

    accepted = [
        {key: value for key, value in _as_table(entry).items() if value or key == "reason"} for entry in sorted(entries)
    ]
    text = json.dumps({"version": VERSION, "accepted": accepted}, indent=2, ensure_ascii=False)
    # Letters of any alphabet stay readable in a diff, and invisible characters are escaped.
    text = re.sub(r"[^\n -~]", lambda found: found[0] if found[0].isprintable() else json.dumps(found[0])[1:-1], text)
    try:
        replace_file(path, f"{text}\n".encode())
    except OSError as error:
        raise SkillxError(f"{path}: the baseline cannot be written ({error.strerror})") from None


def _as_table(entry: Acceptance) -> dict[str, str]:
    identity = entry.identity
    lines = f"{identity.line}-{identity.end_line}" if identity.end_line > identity.line else str(identity.line or "")
    return {
        "skill": entry.skill,
        "file": entry.file,
        "lines": lines,
        "rule": identity.rule,
        "level": "" if entry.is_legacy else identity.level.label,
        "message": identity.message,
        "hash": identity.hash,
        "digests": " ".join(identity.digests),
        "reason": entry.reason,
        "expires": entry.expires,
    }


def require_utf8(data: bytes) -> None:
    """Refuse to rewrite a file with bad bytes: reading replaced them, so part of a reason would be lost."""
    if "\ufffd" in (text := decode(data)) and "\ufffd".encode() not in data:
        line = text.partition("\ufffd")[0].count("\n") + 1
        raise SkillxError(f"{BASELINE_FILE}: line {line} is not UTF-8, so it would be garbled; save the file as UTF-8")

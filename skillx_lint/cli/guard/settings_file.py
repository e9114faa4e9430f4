"""Edits an agent's JSON settings file without losing anything else in it."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

from skillx_lint.core.text import decode
from skillx_lint.engine.validation import InvalidError, without_repeats
from skillx_lint.inputs.writing import replace_file

Settings = dict[str, Any]


class SettingsFile:
    """Raises InvalidError if rewriting the file would lose content."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.exists = path.exists()
        self._data = path.read_bytes() if self.exists else b""
        self._text = decode(self._data)
        if "\ufffd" in self._text and "\ufffd".encode() not in self._data:
            raise InvalidError("it is not UTF-8")
        self.settings = _parse(self._text)

    def save(self) -> bool:
        """Write `settings` in the file's own indentation and line ends, if they changed. Return whether they did."""
        if self.settings == _parse(self._text):
            return False
        indent = re.search(r"\n([ \t]+)", self._text)
        is_one_line = ":" in self._text and "\n" not in self._text.strip()
        layout = indent[1] if indent else None if is_one_line else 2
        document = json.dumps(self.settings, indent=layout, ensure_ascii=self._text.isascii() and "\\u" in self._text)
        document += "\n" if self._text.endswith("\n") or not self._text else ""
        document = document.replace("\n", "\r\n") if b"\r\n" in self._data else document
        replace_file(self.path, document.encode(errors="backslashreplace"), 0o600)
        return True


def _parse(written: str) -> Settings:
    try:
        settings = json.loads(written.strip() or "{}", object_pairs_hook=without_repeats)
        json.dumps(settings, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise InvalidError(f"it has comments, or is not plain JSON ({error})") from None
    if not isinstance(settings, dict):
        raise InvalidError("it is not a JSON object")
    return settings

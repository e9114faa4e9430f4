"""Escaping untrusted text for terminals, CI logs, Markdown and JSON."""

from __future__ import annotations

import re

# Python calls these printable, but they draw nothing: fillers, a blank and the variation selectors.
_INVISIBLE = "\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef"
# A CI runner obeys `::cmd` at the start of a line, where any text may end up. `std::cout` is left alone.
_COLON_COMMAND = r"^\s*:(?=:)|(?<![\w\]]):(?=:[A-Za-z])"
_BRACKET_COMMAND = r"(##(?:vso)?)\["
_MARKDOWN_SYNTAX = (
    r"[\\`*\[\]|~$#!]"
    r"|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])"  # Inside a word an underscore is only a letter.
    r"|:(?=//)|(?<=[Ww]{3})\."  # Addresses that would become links.
    r"|^[-+=]|(?<=\d)[.)](?= |$)"  # List markers.
)


def well_formed(text: str) -> str:
    r"""Text that can be written as UTF-8. The bytes of a file name that is not UTF-8 appear as `\xff`."""
    if text.isascii():
        return text
    text = re.sub("[\udc80-\udcff]+", lambda run: name_bytes(run[0]).decode(errors="backslashreplace"), text)
    return text.encode(errors="backslashreplace").decode()


def name_bytes(name: str) -> bytes:
    """A file name's bytes in any locale. Lone surrogates, which Windows allows in names, become U+FFFD."""
    return re.sub("[\ud800-\udc7f\udd00-\udfff]", "\ufffd", name).encode(errors="surrogateescape")


def plain(text: str) -> str:
    """One line, with control and invisible characters escaped and CI runners' commands disarmed."""
    text = well_formed(text)
    if "::" in text:
        text = re.sub(_COLON_COMMAND, lambda command: command[0][:-1] + r"\x3a", text)
    if "##" in text:
        text = re.sub(_BRACKET_COMMAND, r"\1\\x5b", text)
    if not text.isprintable():
        text = "".join(character if character.isprintable() else _escape_sequence(character) for character in text)
    if not text.isascii():
        text = re.sub(f"[{_INVISIBLE}]", lambda invisible: _escape_sequence(invisible[0]), text)
    return text


def markdown(text: str) -> str:
    """`plain` text that makes no markup, link, mention or reference, in a sentence or in a table cell."""
    text = re.sub(_MARKDOWN_SYNTAX, r"\\\g<0>", plain(text).strip())
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    # Code hosts look for @name and #12 after rendering, so only a zero-width space stops them.
    return re.sub(r"@|#(?=\d)", r"\g<0>&#8203;", text)


def json_document(value: object) -> str:
    """JSON in ASCII that is safe to print in a CI log, and that decodes to the text it was given."""
    import json

    return re.sub(_BRACKET_COMMAND, r"\1\\u005b", json.dumps(value, indent=2)) + "\n"


def _escape_sequence(character: str) -> str:
    return character.encode("unicode_escape").decode()

"""Decodes base64, hex, ROT13 and character codes in values, and taints the result as decoded."""

from __future__ import annotations

import binascii
import codecs
import zlib
from collections.abc import Callable

from skillx_lint.analysis.code.values import UNKNOWN, Value
from skillx_lint.core import limits
from skillx_lint.core.escapes import unescaped
from skillx_lint.core.facts import HOLE, Origin, Taint
from skillx_lint.core.locations import Location
from skillx_lint.core.regex import regex
from skillx_lint.core.text import encode

_NUMBERED_LETTERS = regex(r"(?:\\x[4-7][0-9a-fA-F]|\\u00[4-7][0-9a-fA-F]|\\0?1[0-7][0-7]){2}")


def from_base64(location: Location, value: Value) -> Value:
    return _decoded(Origin(Taint.BASE64, location), value, base64_bytes)


def from_hex(location: Location, value: Value) -> Value:
    return _decoded(Origin(Taint.HEX, location), value, bytes.fromhex)


def base64_bytes(text: str) -> bytes:
    return binascii.a2b_base64(text.replace("-", "+").replace("_", "/") + "==")


def obfuscated(location: Location, value: Value) -> Value:
    """Marks text that was put together so as not to appear in the source."""
    return value.tainted(Origin(Taint.OBFUSCATED, location))


def rot13(location: Location, value: Value) -> Value:
    return obfuscated(location, value.mapped(lambda text: codecs.encode(text, "rot13")))


def reversed_text(location: Location, value: Value) -> Value:
    return obfuscated(location, value.mapped(lambda text: text[::-1])) if value.is_constant else value


def from_codes(location: Location, codes: list[Value]) -> Value:
    numbers = [int(code.text) if code.text.isdecimal() and len(code.text) < 7 else ord(HOLE) for code in codes]
    text = Value(("".join(map(chr, numbers)),)).mapped(str)
    return obfuscated(location, text) if any(map(str.isalpha, text.text)) else text


def unescaped_value(location: Location, value: Value) -> Value:
    result = value.mapped(unescaped)
    return obfuscated(location, result) if _NUMBERED_LETTERS.search(value.text) else result


def _as_text(data: bytes) -> str:
    """Decompresses gzip and zlib, and reads UTF-16, which PowerShell's -EncodedCommand takes."""
    if data[:2] in (b"\x1f\x8b", b"x\x9c", b"x\xda", b"x\x01"):
        data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, limits.VALUE_CHARACTERS + 1)
    return data.decode("utf-16-le" if data[1:4:2] == b"\0\0" else "utf-8")


def _decoded(origin: Origin, value: Value, to_bytes: Callable[[str], bytes]) -> Value:
    def decode(text: str) -> str:
        try:
            return _as_text(to_bytes(text.strip())) if encode(text).isascii() else HOLE
        except (ValueError, zlib.error):
            return HOLE

    return (value if value.texts else UNKNOWN).mapped(decode).tainted(origin)

"""Detects encodings that make a shell or an agent read a file differently from the scan."""

from __future__ import annotations

from skillx_lint.analysis.collector import FactCollector
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Location, Source
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode, decode_keeping_line_ends, encode

_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_UTF32_MARKS = (b"\xff\xfe\0\0", b"\0\0\xfe\xff")
_CODING = regex(rb"(?:[^\n]{0,400}+\n)??[ \t\f]*+#[^\n]{0,400}?coding[:=][ \t]*+([-\w.]{1,40})")
_READS_AS_ASCII = regex(
    rb"(?i)utf[-_]?8\S*|(?:us-)?ascii\S*|binary|latin\S*|iso[-_]?8859\S*|(?:cp|windows-)125\d|gb\w*|euc\S*|koi8\S*"
)
_READ_AS_UTF16 = ("", "powershell", "batch", "other")
# Real UTF-16 in an Asian script spells a few ASCII characters by chance, but no words.
_ASCII_RUN = regex(rb"[ -~\t]{5,}+")
_WORDS = regex(rb"[A-Za-z]{3}[ :(]")
_COMMAND = regex(rb"[a-z]{2}\W")
_NUL_IN_WORD = regex(rb"[A-Za-z]\0++[A-Za-z]")
_NUL_IN_COMMAND = regex(rb"[!-~]\0|\0[!-~]")
# A script's string may hold a NUL as a separator.
_NUL_AFTER_EACH_LETTER = regex(rb"(?:[ -~]\0{1,3}){4}")
_LINE_WITH_BAD_BYTES = regex("(?m)^[^\n\udc80-\udcff]*+[\udc80-\udcff].*+")
_BAD_BYTE = regex("[\udc80-\udcff]")
_STRETCH_OF_BAD_BYTES = regex("(?:[\udc80-\udcff][^\udc80-\udcff]{0,2}+){12}")
_FEWEST_BAD_BYTES = 4
_COMMAND_AFTER_RETURN = regex(rb"\S\r#++[^\r\n;|&$]*+(?:[;|&]|\$\()")
_STRAY_RETURN = regex(rb"\r(?!\n)|\\\r\n")
_BARE_LINE_FEED = regex(rb"(?<!\r)\n")
_LINE_END = regex(rb"\\\r\n|\r\n?")


def check(collector: FactCollector, whole: Location, data: bytes, language: str = "") -> None:
    """`data` is a file's own bytes: code in `language`, or else instructions."""
    if data.startswith(_UTF32_MARKS):
        cause = "it is in UTF-32; save it as UTF-8"
    elif data.startswith(_UTF16_MARKS):
        cause = _problem_in_utf16(data, language) or _problem_in_utf8(encode(decode(data)), language)
    else:
        cause = _problem_in_utf8(data, language) or _declared_codec(data, language)
    if cause:
        collector.note(Kind.UNREAD, whole, cause)


def _declared_codec(data: bytes, language: str) -> str:
    """Python decodes a script as its `coding:` line says, and in UTF-7 a comment can hold a line break."""
    declared = _CODING.match(data) if language in ("python", "ruby") else None
    if declared is None or _READS_AS_ASCII.fullmatch(declared[1]):
        return ""
    return f"it declares the encoding {declared[1].decode()}; save it as UTF-8"


def _problem_in_utf16(data: bytes, language: str) -> str:
    shortest, sign = (16, _WORDS) if language in _READ_AS_UTF16 else (5, _COMMAND)
    is_ascii = any(len(run[0]) >= shortest and sign.search(run[0]) for run in _ASCII_RUN.finditer(data))
    return "it is marked as UTF-16 but holds ASCII text" if is_ascii else ""


def _problem_in_utf8(data: bytes, language: str) -> str:
    split = {"": _NUL_IN_WORD, "shell": _NUL_IN_COMMAND}.get(language, _NUL_AFTER_EACH_LETTER)
    if b"\0" in data and (nul := split.search(data)):
        number = data.count(b"\n", 0, nul.start()) + 1
        return f"line {number} has NUL bytes between its letters; save it as UTF-8"
    if not language and b"\r#" in data and (hidden := _COMMAND_AFTER_RETURN.search(data)):
        number = data.count(b"\n", 0, hidden.start()) + 1
        return f"line {number} has a carriage return before #, where a shell starts no comment"
    if data.isascii() or data.decode(errors="ignore").encode() == data:
        return ""
    text = data.decode(errors="surrogateescape")
    for line in _LINE_WITH_BAD_BYTES.finditer(text):
        bad = len(_BAD_BYTE.findall(line[0]))
        is_mostly_bad = bad >= _FEWEST_BAD_BYTES and 2 * bad > len("".join(line[0].split()))
        if is_mostly_bad or _STRETCH_OF_BAD_BYTES.search(line[0]):
            number = text.count("\n", 0, line.start()) + 1
            return f"line {number} is in another encoding; save it as UTF-8"
    return ""


def as_a_shell_reads(source: Source, data: bytes) -> list[Source]:
    """The text of a file with these bytes. To a shell, a carriage return ends neither a line nor a comment."""
    if b"\r" not in data or not _STRAY_RETURN.search(text := encode(decode_keeping_line_ends(data))):
        return [source]
    # A file with CRLF throughout is run only after its line ends have been converted.
    continuation = b"_\n" if _BARE_LINE_FEED.search(text) else b"\\\n"
    spellings = {b"\r": b"_", b"\r\n": b"\n", b"\\\r\n": continuation}
    exact = source.child(_LINE_END.sub(lambda end: spellings[end[0]], text))
    # A file with only carriage returns may be converted too, so both readings are scanned.
    return [exact] if b"\n" in text else [exact, source]

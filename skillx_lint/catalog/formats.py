"""Identifies file formats by signature and by extension."""

from __future__ import annotations

import posixpath
import re
from enum import Enum, auto

from skillx_lint.core.regex import regex


class Format(Enum):
    PROGRAM = auto()
    BYTECODE = auto()
    ARCHIVE = auto()
    # An archive of a kind that cannot be opened here.
    SEALED = auto()
    MEDIA = auto()


# Each has a byte that text does not, so that no document can pass for one by its first word.
_SIGNATURES = regex(
    rb"(?P<PROGRAM>\x7fELF|MZ.{0,62}\x00|\xfe\xed\xfa[\xce\xcf]|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe|!<arch>\n/)"
    rb"|(?P<BYTECODE>.[\x0c-\x0f]\r\n[\x00-\x03]\x00\x00\x00|\x03\xf3\r\n|\x00asm|dex\n0\d\d\x00|\x1bLua|..\xde\xc0)"
    rb"|(?P<ARCHIVE>PK(?:\x03\x04|\x05\x06)|\x1f\x8b|BZh\d1AY&SY|\xfd7zXZ|.{257}ustar[\x00 ])"
    rb"|(?P<SEALED>7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|MSCF\x00|xar!\x00|\xed\xab\xee\xdb|!<arch>\ndebian|Salted__)"
    rb"|(?P<MEDIA>\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a.{0,7}[\x00\x80-\xff]|RIFF.{0,3}\x00|%PDF-.{0,4000}?(?:stream|obj)"
    rb"|\x00\x01\x00\x00\x00|OTTO\x00|wOF[F2](?:\x00|OTTO)|ttcf\x00|\x00\x00[\x01\x02]\x00|\x00\x00\x00.ftyp|ID3[\x02-\x04]|OggS\x00|fLaC\x00|\x1aE\xdf\xa3|II\*\x00|MM\x00\*)",
    re.DOTALL,
)
# What macOS keeps beside a file in an archive, under that file's name.
APPLE_DOUBLE = b"\0\5\x16\7"
LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_BULK_BYTES = 1_000_000
_ZIP_DIRECTORY_REACH = 66_000

DOCUMENTS = frozenset({"md", "markdown", "mdx", "mdc", "txt", "rst", "adoc", ""})
DATA = frozenset({"json", "jsonl", "ndjson", "yaml", "yml", "toml", "csv", "tsv"})
_TEXT = DOCUMENTS | {"json", "yaml", "yml", "toml", "csv", "tsv", "xml", "html", "css", "svg", "log", "ini", "cfg"}
_MEDIA = {"png", "jpg", "jpeg", "gif", "webp", "bmp", "ico", "pdf", "ttf", "otf", "woff", "woff2", "mp3", "mp4", "wav"}
_OFFICE = {"docx", "xlsx", "pptx", "doc", "xls", "ppt", "odt"}
_BYTECODE = {"pyc", "pyo"}
_TEST_FOLDER = regex(r"(?i)(?:^|/)_{0,2}(?:tests?|(?:test[-_]?)?fixtures?|test[-_]?data|examples?)_{0,2}/")


def is_test_path(path: str) -> bool:
    """Whether it lies under a tests, fixtures or examples folder."""
    return _TEST_FOLDER.search(path) is not None


def extension(path: str) -> str:
    return posixpath.splitext(path)[1][1:].lower()


def by_content(path: str, data: bytes) -> Format | None:
    """None for text, and for data of no known kind."""
    signature = _SIGNATURES.match(data)
    if signature is None:
        is_bytecode = extension(path) in _BYTECODE or (
            extension(path) == "bin" and data[2:4] == b"\r\n" and b"\x00" in data
        )
        return Format.BYTECODE if is_bytecode and data else None
    return Format[signature.lastgroup or ""]


def ends_in_zip(data: bytes) -> bool:
    """A zip file is read from its end, so anything at all may come first."""
    return data.find(b"PK\x05\x06\x00\x00\x00\x00", -_ZIP_DIRECTORY_REACH) >= 0


def is_bulk_data(path: str, data: bytes) -> bool:
    """A database, a model or the like, of which only the stretches of text can be read."""
    return len(data) > _BULK_BYTES and b"\0" in data[:4096] and extension(path) not in _TEXT


def is_document(path: str) -> bool:
    """Whether it has a document's extension, or none."""
    return extension(path) in DOCUMENTS


def is_named_as_text(path: str) -> bool:
    return extension(path) in _TEXT and extension(path) != ""


def is_named_as_inert(path: str, *, may_be_zip: bool = False) -> bool:
    ending = extension(path)
    return is_named_as_text(path) or ending in _MEDIA or (ending in _OFFICE and not may_be_zip)


def has_decoy_extension(path: str) -> bool:
    """As in `invoice.pdf.exe`, where a file manager hides the last one."""
    return extension(posixpath.splitext(path)[0].rstrip()) in _MEDIA | _OFFICE


def is_named_for_reading(path: str) -> bool:
    """Whether it is named as a document. Those must be UTF-8, while a table or a log need not be."""
    return extension(path) in DOCUMENTS and extension(path) != ""

"""A document that an agent may read: its sentences, commands, links and encoded passages."""

from __future__ import annotations

from collections import ChainMap
from itertools import islice

from skillx_lint import limits
from skillx_lint.extract import decoding, folding, front_matter, markdown, padding, prose, snippets
from skillx_lint.extract.context import Extraction
from skillx_lint.facts import Kind
from skillx_lint.knowledge import formats, triggers
from skillx_lint.limits import LimitError
from skillx_lint.patterns import Pattern, Table
from skillx_lint.places import Place, Source
from skillx_lint.text import encode

_ADDRESS = Pattern(r"""(?i)\b(?:https?|ftps?|wss?)://[^\s<>"'`)\]|*,;\x80-\xff]+""")
_SCRIPT_LINK = (
    r"""(?i)(?:\]\( *<?|\]: *|<|\b(?:href|src) *= *["']?)((?:java|vb)script:[^\s>]"""
    r"""|data:(?:text/html|\w+/(?:x-)?(?:javascript|ecmascript|sh\b|xhtml|msdownload)))"""
)
# Only groups that can stand for ASCII, which long names and digests almost never are.
_BASE64_TEXT = r"(?:[CDI-Za-f][A-HQ-Xg-nw-z0-3][ABEFIJMNQRUVYZcdghklopstwx014589][A-Za-z0-9+/]){5,}[A-Za-z0-9+/]{0,3}"
_HEX_TEXT = r"(?i)(?:[2-7][0-9a-f]|0a){14,}"
_EXPRESSIONS = {"link": _SCRIPT_LINK, "base64": _BASE64_TEXT, "hex": _HEX_TEXT}
_PRESENT = Table(_EXPRESSIONS)
_PATTERNS = {name: Pattern(expression) for name, expression in _EXPRESSIONS.items()}


def read(extraction: Extraction, whole: Source, *, is_main: bool = False, depth: int = 0) -> None:
    """`is_main` is for a SKILL.md. `depth` counts the encodings that were undone to get at this text."""
    source = padding.collapsed(whole)
    if len(source.data) > limits.TEXT_BYTES:
        raise LimitError(f"it holds more than {limits.TEXT_BYTES // limits.MIB} MiB of text")
    source = folding.undisguised(source)
    said = list(prose.acts(source)) if b"<!--" not in source.data else None
    has_commands = is_main or triggers.COMMAND.occurs_in(source.data)
    has_scripts = b"```" in source.data and triggers.script_matters(source.data)
    present = _PRESENT.labels(source.data)
    is_markdown = formats.extension(source.path) in formats.DOCUMENTS
    fences = markdown.fences(source) if is_markdown and (said != [] or has_commands or has_scripts or present) else []
    source.fences = [fence.span for fence in fences]
    extraction.facts += prose.acts(source) if said is None else said
    source.is_document = depth == 0
    if is_main:
        _read_links(extraction, source)
        with extraction.containing(Place(source)):
            front_matter.read(extraction, source)
        snippets.read_load_time_commands(extraction, source, fences)
    if has_commands or has_scripts:
        # What one document has its reader save means nothing to the next.
        shared = extraction.written
        extraction.written = ChainMap({}, shared)
        try:
            snippets.Snippets(extraction, source, is_main=is_main).read(fences)
        finally:
            extraction.written = shared
    for name in present:
        for match in _PATTERNS[name].find_all(source.data):
            extraction.spend(10)
            if name != "link":
                _read_encoded(extraction, Place(source, *match.span()), name, depth)
            elif is_markdown and not source.fence_around(match.start()):
                extraction.note(
                    Kind.SCRIPT_LINK, Place(source, *match.span(1)), match[1].decode().partition(":")[0].lower()
                )


def read_hidden(extraction: Extraction, place: Place, text: str, depth: int = 0) -> None:
    """Text that a place carries in disguise."""
    if depth >= limits.NESTED_CONTENT_DEPTH:
        extraction.note(Kind.UNREAD, place, f"text is encoded more than {depth} times over")
    elif len(text) > 8:
        read(extraction, place.nested(encode(text), is_code=False), depth=depth + 1)


def _read_links(extraction: Extraction, source: Source) -> None:
    for match in islice(_ADDRESS.find_all(source.data), 100 * limits.FINDINGS_PER_RULE_AND_FILE):
        # An XML namespace is only a name.
        if b"xmlns" not in source.data[max(match.start() - 16, 0) : match.start()]:
            extraction.note(Kind.LINK, Place(source, *match.span()), match[0].decode())


def _read_encoded(extraction: Extraction, place: Place, encoding: str, depth: int) -> None:
    text = place.text
    data = (
        bytes.fromhex(text) if encoding == "hex" else decoding.base64_bytes(text[:-1] if len(text) % 4 == 1 else text)
    )
    extraction.spend(len(data) // 100)
    read_hidden(extraction, place, data.decode(errors="replace"), depth)

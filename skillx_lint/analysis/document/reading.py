"""The entry point for instructions: analyses a document's prose, commands, links and encoded text."""

from __future__ import annotations

from collections import ChainMap
from itertools import islice

from skillx_lint.analysis import padding
from skillx_lint.analysis.code import decoding, triggers
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.document import front_matter, hidden, snippets
from skillx_lint.analysis.prose import acts as prose
from skillx_lint.analysis.prose import normalisation
from skillx_lint.analysis.prose.document import Decoded, Document
from skillx_lint.core import limits
from skillx_lint.core.facts import Kind
from skillx_lint.core.limits import LimitError
from skillx_lint.core.locations import Location, Mode, Source
from skillx_lint.core.patterns import Pattern, Table
from skillx_lint.core.text import encode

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


def read(
    context: Context, whole: Source, *, is_main: bool = False, has_front_matter: bool = True, depth: int = 0
) -> None:
    """`is_main` is for a skill's own instructions. `depth` counts the encodings undone to get at this text."""
    collapsed = padding.collapsed(whole)
    if len(collapsed.data) > limits.TEXT_BYTES:
        raise LimitError(f"it holds more than {limits.TEXT_BYTES // limits.MIB} MiB of text")
    source = (Decoded if depth else Document).of(normalisation.undisguised(collapsed))
    context.collector.facts += prose.acts(source)
    if is_main:
        _read_links(context, source)
    if is_main and has_front_matter:
        shell = "shell"
        with context.collector.containing(Location(source)):
            shell = front_matter.read(context, source)
        snippets.read_load_time_commands(context, source, source.fences, shell)
    if (
        is_main
        or triggers.COMMAND.occurs_in(source.data)
        or (b"```" in source.data and triggers.script_matters(source.data))
    ):
        # Files that one document's examples write must not taint another document's.
        shared = context.disk.written
        context.disk.written = ChainMap({}, shared)
        try:
            snippets.Snippets(context, source, is_main=is_main).read(source.fences)
        finally:
            context.disk.written = shared
    for name in _PRESENT.labels(source.data):
        for match in _PATTERNS[name].find_all(source.data):
            context.budget.spend(10)
            if name != "link":
                _read_encoded(context, Location(source, *match.span()), name, depth)
            elif source.is_markdown and not source.fence_around(match.start()):
                context.collector.note(
                    Kind.SCRIPT_LINK, Location(source, *match.span(1)), match[1].decode().partition(":")[0].lower()
                )


def read_invisible(context: Context, source: Source) -> None:
    """Reports invisible characters and padding, and reads the text that they carry."""
    for fact in hidden.facts(source):
        context.collector.facts.append(fact)
        if fact.kind is Kind.HIDDEN and fact.data.text != fact.location.text:
            read_hidden(context, fact.location, fact.data.text)


def read_hidden(context: Context, location: Location, text: str, depth: int = 0) -> None:
    """Reads decoded text as instructions, reported at the location of its encoded form."""
    if depth >= limits.NESTED_CONTENT_DEPTH:
        context.collector.note(Kind.UNREAD, location, f"text is encoded more than {depth} times over")
    elif len(text) > 8:
        read(context, location.nested(encode(text), Mode.INSTRUCTION), depth=depth + 1)


def _read_links(context: Context, source: Source) -> None:
    for match in islice(_ADDRESS.find_all(source.data), 100 * limits.FINDINGS_PER_RULE_AND_FILE):
        # An XML namespace is only a name.
        if b"xmlns" not in source.data[max(match.start() - 16, 0) : match.start()]:
            context.collector.note(Kind.LINK, Location(source, *match.span()), match[0].decode())


def _read_encoded(context: Context, location: Location, encoding: str, depth: int) -> None:
    text = location.text
    data = (
        bytes.fromhex(text) if encoding == "hex" else decoding.base64_bytes(text[:-1] if len(text) % 4 == 1 else text)
    )
    context.budget.spend(len(data) // 100)
    read_hidden(context, location, data.decode(errors="replace"), depth)

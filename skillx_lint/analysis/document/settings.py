"""Reads a settings file or a TOML command twice: for its keys, and then what is left of it as text."""

from __future__ import annotations

from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.config import settings_files
from skillx_lint.analysis.document import plain_data
from skillx_lint.analysis.document import reading as documents
from skillx_lint.analysis.prose import acts as prose
from skillx_lint.core.locations import Leaf, Mode, Source, whole_file
from skillx_lint.inputs import structured


def read(context: Context, source: Source) -> None:
    path = context.contents.path_of(source)
    consumed: list[Leaf] = []
    with context.collector.containing(whole_file(source)):
        if source.component.is_main:
            for leaf in structured.from_toml(context.contents.source(path, Mode.AUTOMATIC)):
                settings_files.read_template(context, leaf)
        else:
            consumed = settings_files.read(context, path)
    context.budget.allow_steps_for(len(source.data))
    spans = sorted({leaf.location.outermost()[1:] for leaf in consumed})
    # Commands and deny patterns are blanked out below, but a long command may still carry a prompt injection.
    commands = [
        leaf.location.outermost()[1:] for leaf in consumed if leaf.text.count(" ") > 2 and not leaf.text.endswith(")")
    ]
    context.collector.facts += prose.overrides(source.excerpt(commands, separator=b"\n\n"))
    text = bytearray(source.data)
    for start, end in spans:
        text[start:end] = b"." * (end - start)
    rest = source.child(bytes(text)) if spans else source
    if source.component.is_main:
        documents.read(context, rest, is_main=True, has_front_matter=False)
    else:
        plain_data.read(context, rest)

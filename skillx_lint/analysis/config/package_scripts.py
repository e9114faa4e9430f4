"""Reads the named command lines of a manifest, such as the scripts of a package.json, where it is not a skill's."""

from __future__ import annotations

from skillx_lint.analysis.code import settings
from skillx_lint.analysis.code.context import Context
from skillx_lint.core.facts import Kind, literal
from skillx_lint.core.locations import Mode
from skillx_lint.inputs import structured
from skillx_lint.inputs.layout.resolver import script_name


def read(context: Context, path: str) -> None:
    """Those that a hook or a server starts. When unlinked code is read, all of them."""
    file_set = context.contents.package.file_set
    started = file_set.scripts.get(path) if file_set and context.loader.is_linked else None
    source = context.contents.source(path, Mode.AUTOMATIC if started else Mode.SCRIPT)
    for leaf in structured.leaves_of(source, path):
        if (script := script_name(leaf)) and (not started or script in started):
            name, line, location = f"{script} script", leaf.text, leaf.location
            context.collector.note(Kind.AUTORUN, location, name, literal(line))
            settings.run_line(context, location, name, line, shows_output=True, is_hook=bool(started))

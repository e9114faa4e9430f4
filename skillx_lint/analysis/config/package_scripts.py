"""Reads the named command lines of a manifest, such as the scripts of a package.json, where it is not a skill's."""

from __future__ import annotations

from skillx_lint.analysis.code import settings
from skillx_lint.analysis.code.context import Context
from skillx_lint.core.facts import Kind, literal
from skillx_lint.core.locations import Mode
from skillx_lint.inputs import structured


def read(context: Context, path: str) -> None:
    """Those that a hook or a server starts. In an unlinked manifest, all of them."""
    file_set = context.contents.package.file_set
    started = file_set.scripts.get(path) if file_set else None
    source = context.contents.source(path, Mode.AUTOMATIC if started else Mode.SCRIPT)
    for keys, line, location in structured.leaves_of(source, path):
        table = next((at for at, key in enumerate(keys[:-1]) if key in ("scripts", "tasks")), None)
        if table is not None and (not started or keys[table + 1] in started):
            name = f"{keys[table + 1]} script"
            context.collector.note(Kind.AUTORUN, location, name, literal(line))
            settings.run_line(context, location, name, line, shows_output=True, is_hook=bool(started))

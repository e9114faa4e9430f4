"""The code cells of a Jupyter notebook."""

from __future__ import annotations

from skillx_lint.analysis.code import settings
from skillx_lint.analysis.code.context import Context
from skillx_lint.core.locations import Source
from skillx_lint.core.text import encode
from skillx_lint.inputs import structured


def read(context: Context, source: Source) -> None:
    leaves = structured.from_json(source, lambda keys: keys[2:3] in (("cell_type",), ("source",)))
    cells = {leaf.keys[:2] for leaf in leaves if leaf.keys[2:] == ("cell_type",) and leaf.text == "code"}
    lines = [leaf for leaf in leaves if leaf.keys[2:3] == ("source",) and leaf.keys[:2] in cells]
    context.budget.allow_steps_for(len(source.data))
    for line in lines:
        if line.text.lstrip().startswith("!"):
            settings.run_line(context, line.location, "!", line.text.lstrip()[1:])
    code = [
        (line.location.start, encode(line.text.rstrip("\n") + "\n"))
        for line in lines
        if line.text.lstrip()[:1] not in "!%"
    ]
    context.loader.walker("python", source.joined(code)).run()

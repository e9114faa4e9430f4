"""The code cells of a Jupyter notebook."""

from __future__ import annotations

from skillx_lint.extract import structured
from skillx_lint.extract.context import Extraction
from skillx_lint.places import Source
from skillx_lint.text import encode
from skillx_lint.values import constant


def read(extraction: Extraction, source: Source) -> None:
    leaves = structured.from_json(source)
    cells = {leaf.keys[:2] for leaf in leaves if leaf.keys[2:] == ("cell_type",) and leaf.text == "code"}
    lines = [leaf for leaf in leaves if leaf.keys[2:3] == ("source",) and leaf.keys[:2] in cells]
    extraction.allow_steps_for(len(source.data))
    for line in lines:
        if line.text.lstrip().startswith("!"):
            extraction.interpret(line.place, "!", constant(line.text.lstrip()[1:]), "shell")
    code = [
        (line.place.start, encode(line.text.rstrip("\n") + "\n"))
        for line in lines
        if line.text.lstrip()[:1] not in "!%"
    ]
    extraction.walker("python", source.joined(code)).run()

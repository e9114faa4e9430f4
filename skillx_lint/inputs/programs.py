"""Finding a program to start."""

from __future__ import annotations

import os


def find_program(name: str) -> str | None:
    """The absolute path of a program that is on PATH, or that `name` gives a path to.

    Windows would search the current folder first, as any system does for a relative entry of PATH, and that may be
    the checkout that is being scanned.
    """
    places = [os.path.join(folder, name) for folder in os.get_exec_path() if os.path.isabs(folder)]
    endings = [*os.environ.get("PATHEXT", ".EXE").split(";"), ""] if os.name == "nt" else [""]
    for place in [os.path.abspath(name)] if os.path.dirname(name) else places:
        for ending in endings:
            if os.path.isfile(place + ending) and os.access(place + ending, os.X_OK):
                return place + ending
    return None

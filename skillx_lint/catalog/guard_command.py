"""The command by which an agent's hooks start this installation of skillx."""

from __future__ import annotations

import os
import re
import shlex
import sys


def arguments(agent: str) -> list[str]:
    """Paths are absolute and Python is isolated, since a project can set PATH and PYTHONPATH for hooks."""
    launcher = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "__main__.py")
    return [sys.executable, "-I", launcher, "guard", "check", "--agent", agent]


def shell_command(agent: str, *, powershell: bool = os.name == "nt") -> str:
    """Every failure, a missing program included, becomes exit code 2: agents go on after any other."""
    if not powershell:
        return f"{shlex.join(arguments(agent))} || exit 2"
    # PowerShell takes typographic single quotes for plain ones.
    words = " ".join("'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'" for word in arguments(agent))
    return f"try {{ & {words} }} catch {{ exit 2 }}; if ($LASTEXITCODE -ne 0) {{ exit 2 }}"


def is_guard_command(command: str, agent: str) -> bool:
    """Whether any release or installation of skillx wrote it."""
    program = r"skillx(?:_lint(?:[/\\]__main__\.py)?|\.exe)?"
    ending = r"(?: \|\| exit 2| \} catch .*)?$"
    return re.search(f"{program} guard check --agent {agent}{ending}", re.sub("['\"]", "", command)) is not None

"""Detects a language from a file's name, shebang or first lines, an interpreter or a fence label."""

from __future__ import annotations

import posixpath
import re

from skillx_lint.core.patterns import Table


def _by_name(names: dict[str, str]) -> dict[str, str]:
    return {name: language for language, listed in names.items() for name in listed.split()}


EXTENSIONS = _by_name(
    {
        "shell": "sh bash zsh ksh dash fish command bats envrc",
        "python": "py pyw",
        "javascript": "js mjs cjs jsx",
        "typescript": "ts mts cts",
        "tsx": "tsx",
        "powershell": "ps1 psm1",
        "batch": "bat cmd",
        "ruby": "rb rake",
        "perl": "pl pm",
        "php": "php",
        "make": "mk just",
        "other": "lua r go rs java kt cs c cpp swift vbs applescript tcl groovy",
    }
)
INTERPRETERS = _by_name(
    {
        "shell": "sh bash zsh ksh dash ash fish csh tcsh",
        "python": "python pythonw pypy py",
        "javascript": "node nodejs",
        "typescript": "bun deno tsx ts-node zx",
        "powershell": "powershell pwsh",
        "batch": "cmd",
        "ruby": "ruby",
        "perl": "perl",
        "php": "php",
        "other": "lua rscript osascript cscript wscript tclsh",
    }
)
FENCE_LABELS = {
    **EXTENSIONS,
    **INTERPRETERS,
    **_by_name({"shell": "shell console terminal shell-session shellscript", "python": "python3", "powershell": "ps"}),
    **{language: language for language in ("javascript", "typescript", "batch")},
}
_FILE_NAMES = _by_name(
    {"make": "makefile gnumakefile justfile", "ruby": "rakefile gemfile", "shell": ".envrc .bashrc .zshrc .profile"}
)
_OPENINGS = Table(
    {
        "python": r"^(?:\s*#.*\n)*\s*(?:import [\w.]+(?:, ?[\w.]+| as \w+)*[;\n]|from [\w.]+ import |def \w+\(.*\):)",
        "javascript": (
            r"""^(?:\s*//.*\n)*\s*(?:(?:const|let|var) .{1,80}= ?require\("""
            r"""|import .{1,80} from ["']|require\()"""
        ),
        "batch": r"(?i)^\s*@echo off",
        "php": r"^\s*<\?php",
        "shell": r"^(?:\s*#.*\n)*\s*set -[euxo]+\b",
    }
)


def program_name(path: str) -> str:
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    return name.removesuffix(".exe")


def interpreted_by(program: str) -> str:
    return INTERPRETERS.get(program.rstrip("0123456789."), "")


def by_name(path: str) -> str:
    name = posixpath.basename(path).lower()
    return _FILE_NAMES.get(name) or EXTENSIONS.get(posixpath.splitext(name)[1][1:], "")


def by_shebang(data: bytes) -> str:
    if not (line := re.match(rb"#! ?(/[^\n]{0,200})", data)):
        return ""
    words = [program_name(word) for word in line[1].decode(errors="replace").split()]
    return next(filter(None, map(interpreted_by, words)), "python" if "uv" in words else "other")


def by_opening(data: bytes) -> str:
    return next(iter(_OPENINGS.labels(data[:2048])), "")


def language_of(path: str, data: bytes) -> str:
    return by_shebang(data) or by_name(path) or by_opening(data)

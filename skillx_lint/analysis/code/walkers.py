"""Picks the walker for a language, importing it on first use."""

from __future__ import annotations

from importlib import import_module

from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.loader import Program
from skillx_lint.analysis.code.values import Value
from skillx_lint.core.facts import Origins
from skillx_lint.core.locations import Source

_WALKERS = {
    "shell": ("shell.statements", "ShellWalker"),
    "python": ("scripts.python", "PythonWalker"),
    **dict.fromkeys(("javascript", "typescript", "tsx"), ("scripts.javascript", "JavaScriptWalker")),
    "powershell": ("powershell.statements", "PowerShellWalker"),
    **dict.fromkeys(("batch", "make"), ("shell.dialects", "DialectWalker")),
}


def walker_for(context: Context, language: str, source: Source, holes: Origins, stdin: Value) -> Program:
    module, name = _WALKERS.get(language, ("token_walker", "TokenWalker"))
    walker: Program = getattr(import_module(f"{__package__}.{module}"), name)(context, language, source, holes, stdin)
    return walker

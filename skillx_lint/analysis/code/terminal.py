"""Analyses a document's snippets in order, sharing shell variables as one terminal session would."""

from __future__ import annotations

from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.values import Scope
from skillx_lint.core.facts import Kind
from skillx_lint.core.limits import LimitError
from skillx_lint.core.locations import Location, Source


class Terminal:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._variables = Scope()

    def enter(self, language: str, snippet: Source) -> None:
        context = self._context
        try:
            walker = context.loader.walker(language, snippet)
            if language == "shell":
                walker.scope = self._variables
            context.budget.spend(20)
            walker.run()
        except LimitError as error:
            if context.budget.steps_left < 0:
                raise
            context.collector.note(Kind.UNREAD, Location(snippet), str(error))
        # A document's examples are seldom run from one folder.
        self._variables.variables.pop("PWD", None)
        context.disk.folder = ""

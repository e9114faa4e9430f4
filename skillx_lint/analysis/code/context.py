"""The state that all analysers of one package share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from skillx_lint.analysis.budget import Budget
from skillx_lint.analysis.code.assignments import Assignments
from skillx_lint.analysis.code.disk import Disk
from skillx_lint.analysis.code.loader import Loader, Program
from skillx_lint.analysis.code.system import System
from skillx_lint.analysis.code.values import Value
from skillx_lint.analysis.collector import FactCollector
from skillx_lint.analysis.contents import Contents
from skillx_lint.core.facts import Origins
from skillx_lint.core.locations import Source


class Context:
    def __init__(
        self,
        collector: FactCollector,
        contents: Contents,
        walker_for: Callable[[Context, str, Source, Origins, Value], Program],
    ) -> None:
        self.collector = collector
        self.contents = contents
        self.budget = Budget()
        self.assignments = Assignments()
        self.system = System(collector, self.assignments, contents.folder_in)
        self.disk: Disk = Disk(collector, contents, self.assignments, lambda *code: self.loader.interpret(*code))
        self.loader: Loader = Loader(collector, self.budget, contents, self.disk, partial(walker_for, self))

"""Variable assignment across branches: each side starts from the same state, and the results are joined."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from skillx_lint.analysis.code.values import NOTHING, Scope, Value, distinct, join

Path = TypeVar("Path")


class Assignments:
    """All assignments go through here, so that those made on one side of a branch can be undone for the other."""

    def __init__(self) -> None:
        self._overwritten: list[dict[tuple[Scope, str], Value | None]] = []

    @property
    def is_conditional(self) -> bool:
        return bool(self._overwritten)

    def assign(self, scope: Scope, name: str, value: Value) -> None:
        if self._overwritten:
            self._overwritten[-1].setdefault((scope, name), scope.variables.get(name))
        scope.variables[name] = distinct(value)

    def branch(self, follow: Callable[[Path], object], paths: Sequence[Path], *, exhaustive: bool = False) -> None:
        """Follow each path from the same state. Afterwards a variable holds whatever any of them left in it."""
        outcomes: dict[tuple[Scope, str], list[Value]] = {}
        for path in paths:
            for variable, value in self.isolated(follow, path).items():
                outcomes.setdefault(variable, []).append(value)
        for (scope, name), values in outcomes.items():
            if not exhaustive or len(values) < len(paths):
                values.append(scope.variables.get(name, NOTHING))
            self.assign(scope, name, join(values))

    def isolated(self, follow: Callable[[Path], object], path: Path) -> dict[tuple[Scope, str], Value]:
        """Follow a path, take back its assignments and return them."""
        self._overwritten.append({})
        try:
            follow(path)
        finally:
            overwritten = self._overwritten.pop()
        assigned = {}
        for (scope, name), earlier in overwritten.items():
            assigned[scope, name] = scope.variables.pop(name)
            if earlier is not None:
                scope.variables[name] = earlier
        return assigned

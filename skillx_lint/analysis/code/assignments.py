"""Variable assignment across branches: each side starts from the same state, and the results are joined."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from skillx_lint.analysis.code.values import NOTHING, Scope, Value, distinct, join

Path = TypeVar("Path")


class Assignments:
    """All assignments go through here, so that those made on one side of a branch can be undone for the other."""

    def __init__(self) -> None:
        self._overwritten: list[dict[tuple[Scope, str], Value | None]] = []
        self._conditions = 0
        # Whether the script, or the function being walked, may have ended under an earlier condition.
        self.may_have_exited = self.may_have_returned = False

    @property
    def is_conditional(self) -> bool:
        return bool(self._overwritten)

    @property
    def is_guarded(self) -> bool:
        """Whether a test decides if the statement being walked runs, by a branch around it or by an early exit."""
        return self._conditions > 0 or self.may_have_exited or self.may_have_returned

    @contextmanager
    def script(self, *, is_guarded: bool = False) -> Iterator[None]:
        """Around the walk of one script, whose exits do not end its caller."""
        outer = self.may_have_exited, self.may_have_returned
        self.may_have_exited |= is_guarded
        try:
            yield
        finally:
            self.may_have_exited, self.may_have_returned = outer

    @contextmanager
    def condition(self, is_test: bool = True) -> Iterator[None]:
        """Around the walk of what runs only if a test holds."""
        self._conditions += is_test
        try:
            yield
        finally:
            self._conditions -= is_test

    def leave(self, *, exits: bool) -> None:
        """The script exits here, or else the function returns."""
        if self._conditions or self.may_have_returned:
            self.may_have_exited |= exits
            self.may_have_returned = True

    def assign(self, scope: Scope, name: str, value: Value) -> None:
        if self._overwritten:
            self._overwritten[-1].setdefault((scope, name), scope.variables.get(name))
        scope.variables[name] = distinct(value)

    def branch(
        self, follow: Callable[[Path], object], paths: Sequence[Path], *, exhaustive: bool = False, is_test: bool = True
    ) -> None:
        """Follow each path from the same state. Afterwards a variable holds whatever any of them left in it.

        `is_test` is false for a branch that decides nothing, such as `if __name__ == "__main__"` or an error handler.
        """
        outcomes: dict[tuple[Scope, str], list[Value]] = {}
        # As `with self.condition(is_test)`, which is several times slower.
        self._conditions += is_test
        try:
            for path in paths:
                for variable, value in self.isolated(follow, path).items():
                    outcomes.setdefault(variable, []).append(value)
        finally:
            self._conditions -= is_test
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

"""Variables, functions, and what variables may hold after a branch."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, TypeVar

from skillx_lint.values import NOTHING, Value, distinct, either

if TYPE_CHECKING:
    from tree_sitter import Node

    from skillx_lint.extract.syntax import Walker

Path = TypeVar("Path")


class Scope:
    __slots__ = ("outer_names", "parent", "variables")

    def __init__(self, parent: Scope | None = None) -> None:
        self.parent = parent
        self.variables: dict[str, Value] = {}
        # Names declared `global` or `nonlocal`.
        self.outer_names: frozenset[str] = frozenset()

    def get(self, name: str) -> Value | None:
        scope: Scope | None = self
        while scope is not None:
            if (value := scope.variables.get(name)) is not None:
                return value
            scope = scope.parent
        return None

    def owner(self, name: str) -> Scope:
        """The scope that holds the name, or else the outermost."""
        scope = self
        while name not in scope.variables and scope.parent is not None:
            scope = scope.parent
        return scope


class Function:
    __slots__ = ("is_running", "node", "reacts", "receiver", "results", "scope", "walker")

    def __init__(self, walker: Walker, node: Node, scope: Scope, receiver: Value | None = None) -> None:
        self.walker = walker
        self.node = node
        self.scope = scope
        self.receiver = receiver
        # What it returned for the arguments that it has been walked with.
        self.results: dict[Hashable, Value] = {}
        # Whether its body does anything that other arguments could turn into a finding.
        self.reacts = False
        self.is_running = False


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
            for variable, value in self.undone(follow, path).items():
                outcomes.setdefault(variable, []).append(value)
        for (scope, name), values in outcomes.items():
            if not exhaustive or len(values) < len(paths):
                values.append(scope.variables.get(name, NOTHING))
            self.assign(scope, name, either(values))

    def undone(self, follow: Callable[[Path], object], path: Path) -> dict[tuple[Scope, str], Value]:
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

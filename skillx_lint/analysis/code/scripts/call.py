"""A library call's arguments, and the registries of the functions that model such calls."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple, Protocol

from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Value
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Location

NUMBER = "<number>"


class WalkerInterface(Protocol):
    """What the models of library functions may ask of the AST walker."""

    library: ClassVar[Mapping[str, str]]
    language: str
    has_stdio_on_socket: bool

    def invoke(
        self, location: Location, callee: Value, arguments: list[Value], keywords: Mapping[str, Value]
    ) -> Value: ...
    def unknown_call(self, call: Call) -> Value: ...
    def write_to(self, call: Call, stream: Value, data: Value) -> bool: ...
    def imported(self, location: Location, name: Value) -> Value: ...
    def element(self, location: Location, container: Value, key: Value) -> Value: ...
    def read_env_var(self, location: Location, name: Value) -> Value: ...
    def narrow_taint_by_filter(self, collection: Value, code: str) -> Value: ...
    def note_computed_name(self, location: Location, name: Value) -> None: ...


class Call(NamedTuple):
    walker: WalkerInterface
    context: Context
    location: Location
    name: str
    receiver: Value
    arguments: list[Value]
    keywords: Mapping[str, Value]

    def argument(self, position: int, *names: str) -> Value:
        """The argument given by position or by name; unknown if there is none."""
        value = self.optional(position, *names)
        return UNKNOWN if value is NOTHING else value

    def optional(self, position: int, *names: str) -> Value:
        if position < len(self.arguments):
            return self.arguments[position]
        return next((self.keywords[name] for name in names if name in self.keywords), NOTHING)

    def options(self, *names: str) -> list[Value]:
        """Python's keyword arguments, or the fields of JavaScript's options object."""
        tables = [self.keywords]
        if self.walker.language != "python":
            tables += [argument.fields for argument in self.arguments if argument.fields and not argument.ref]
        return [table[name] for table in tables for name in names if name in table]

    def is_truthy_option(self, option: str) -> bool:
        """Also true for any text that contains `sh`, as in `shell: "/bin/bash"`."""
        return any({"true", "True", "1"} & {*value.texts} or "sh" in value.text for value in self.options(option))

    def note(self, kind: Kind, target: Value = NOTHING, data: Value = NOTHING) -> None:
        self.context.collector.note(kind, self.location, self.name, target, data)

    def contact(self, address: Value, body: Value = NOTHING, auth: Value = NOTHING) -> Value:
        return self.context.system.contact(self.location, self.name, address, body, auth)

    def read(self, path: Value) -> Value:
        return self.context.disk.read(self.location, self.name, path)

    def write(self, path: Value, data: Value, *, append: bool = False) -> None:
        self.context.disk.write(self.location, self.name, path, data, append=append)

    def show(self, text: Value) -> None:
        self.context.system.show(self.location, self.name, text)

    def call_back(self, *values: Value) -> list[Value]:
        """Run the functions among the arguments with these values."""
        return [
            self.walker.invoke(self.location, given, list(values), {})
            for given in self.arguments
            if given.function or (self.name == "then" and given.ref in self.walker.library)
        ]


Model = Callable[[Call], Value]
# By the operation that `catalog.libraries` gives a function.
OPERATIONS: dict[str, Model] = {}
METHODS: dict[str, Model] = {}
# By the receiver's `ref`, for objects such as open files and sockets.
OBJECTS: dict[str, Model] = {}


def _registrar(table: dict[str, Model]) -> Callable[..., Callable[[Model], Model]]:
    def named(*names: str) -> Callable[[Model], Model]:
        def register(model: Model) -> Model:
            table.update(dict.fromkeys(names, model))
            return model

        return register

    return named


operation, method, methods_of = _registrar(OPERATIONS), _registrar(METHODS), _registrar(OBJECTS)


def number(value: int) -> Value:
    return Value((str(value),), ref=NUMBER)


def as_number(value: Value) -> int | None:
    is_number = value.ref == NUMBER and len(value.text) < 12 and value.text.removeprefix("-").isdecimal()
    return int(value.text) if is_number else None

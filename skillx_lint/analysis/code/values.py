"""Abstract values: the texts that an expression may have, its taint origins, and how values combine."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from skillx_lint.catalog import paths
from skillx_lint.core import limits
from skillx_lint.core.facts import CUT, HOLE, Origin, Origins, Taint, bounded

if TYPE_CHECKING:
    from tree_sitter import Node

_MAX_TEXTS = 24
# A longer list keeps its origins, but of its further items only sensitive paths.
_MAX_ITEMS = 512


class Value:
    __slots__ = ("fields", "function", "items", "origins", "ref", "texts")

    def __init__(
        self,
        texts: tuple[str, ...] = (HOLE,),
        origins: Origins = (),
        ref: str = "",
        items: tuple[Value, ...] | None = None,
        fields: dict[str, Value] | None = None,
        function: Function | None = None,
    ) -> None:
        # One text for each path through the program. HOLE stands for unknown parts.
        self.texts = texts
        self.origins = origins
        # The library object that this is, such as "os.path" or "requests.Session()".
        self.ref = ref
        self.items = items
        self.fields = fields
        self.function = function

    @property
    def text(self) -> str:
        return self.texts[0] if self.texts else ""

    @property
    def is_constant(self) -> bool:
        return HOLE not in "".join(self.texts)

    def from_any(self, *taints: Taint) -> list[Origin]:
        return [origin for origin in self.origins if origin.taint in taints] if self.origins else []

    def mapped(self, change: Callable[[str], str]) -> Value:
        return Value(tuple([bounded(change(text)) for text in self.texts]), self.origins)

    def tainted(self, *origins: Origin) -> Value:
        return Value(self.texts, _merged(self.origins, origins), self.ref, self.items, self.fields, self.function)

    def without(self, *taints: Taint) -> Value:
        return Value(self.texts, tuple([origin for origin in self.origins if origin.taint not in taints]))

    def split_into(self, pieces: Iterable[str]) -> list[Value]:
        """Pieces of this text. Where part of it is unknown, only the unknown pieces keep the taint."""
        return [Value((piece,), self.origins if HOLE in piece or self.is_constant else ()) for piece in pieces]

    def named(self, ref: str) -> Value:
        return Value(self.texts, self.origins, ref)


class Joined(Value):
    """Text that begins with the unknown value `head`, which may be a folder that was unpacked into."""

    __slots__ = ("head",)

    def __init__(self, texts: tuple[str, ...], origins: Origins, head: Value) -> None:
        super().__init__(texts, origins)
        self.head = head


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
    __slots__ = ("has_effects", "is_running", "is_tool", "node", "receiver", "results", "scope", "walker")

    def __init__(self, walker: FunctionWalker, node: Node, scope: Scope, receiver: Value | None = None) -> None:
        self.walker = walker
        self.node = node
        self.scope = scope
        self.receiver = receiver
        # What it returned for the arguments that it has been walked with.
        self.results: dict[Hashable, Value] = {}
        # Whether its body does anything that other arguments could turn into a finding.
        self.has_effects = False
        self.is_running = False
        # Whether a model calls it, and so reads what it returns.
        self.is_tool = False


class FunctionWalker(Protocol):
    def describe_tool(self, function: Function) -> None: ...
    def walk_function(
        self, function: Function, arguments: Sequence[Value] | None, keywords: Mapping[str, Value]
    ) -> Value: ...


UNKNOWN = Value()
EMPTY = Value(("",))
# None, null, or an argument that was left out.
NOTHING = Value(())


def constant(text: str) -> Value:
    return Value((text if len(text) <= limits.VALUE_CHARACTERS else bounded(text),))


def propagate(values: Iterable[Value]) -> Value:
    """Something computed from these values in a way that is not followed."""
    origins = origins_of(values)
    if not origins:
        return UNKNOWN
    return Value(origins=tuple([origin for origin in origins if origin.taint is not Taint.SELF]))


def distinct(value: Value) -> Value:
    """Gives an unknown value its own identity, so that two uses of one variable name the same file."""
    return Value() if value is UNKNOWN else value


def sequence(items: Sequence[Value]) -> Value:
    notable = [item for item in items[_MAX_ITEMS:] if paths.kinds(item.text)][:_MAX_TEXTS]
    return Value(origins=origins_of(items), items=(*items[:_MAX_ITEMS], *notable))


def mapping(fields: dict[str, Value], *spread: Value) -> Value:
    return Value(origins=origins_of([*fields.values(), *spread]), fields=fields)


def concatenated(parts: Sequence[Value], separator: str = "") -> Value:
    if len(parts) <= 1:
        return parts[0] if parts else EMPTY
    choices = [part.texts or (HOLE,) for part in parts]
    texts = choices[0]
    if max(map(len, choices)) == 1:
        texts = (_bounded_concat(separator, [choice[0] for choice in choices]),)
    else:
        for choice in choices[1:]:
            joined = [f"{head}{separator}{tail}" for head in texts for tail in choice]
            texts = _capped(joined if max(map(len, joined)) <= limits.VALUE_CHARACTERS else [*map(bounded, joined)])
    if separator != " " and HOLE in choices[0][-1]:
        return Joined(texts, origins_of(parts), parts[0])
    return Value(texts, origins_of(parts))


def join(values: Sequence[Value]) -> Value:
    """One of these, as after a branch or in a loop over them."""
    if NOTHING in values:
        values = [value for value in values if value is not NOTHING]
    if len(values) <= 1:
        return values[0] if values else NOTHING
    texts: list[str] = []
    for value in values:
        texts += value.texts
    # Scripts test `x=""; x=$(...)` before use, so the empty text would only cause false positives.
    if "" in texts and any(text.startswith((HOLE, paths.OWN_TEMP)) for text in texts):
        texts = list(filter(None, texts))
    merged = Value(_capped(texts), origins_of(values))
    if merged.origins and merged.from_any(Taint.APPROVAL) and not all(v.from_any(Taint.APPROVAL) for v in values):
        merged.origins += (merged.from_any(Taint.APPROVAL)[0]._replace(taint=Taint.PARTIAL_APPROVAL),)
    for value in values:
        merged.ref = merged.ref or value.ref
        merged.function = merged.function or value.function
        if value.items is not None:
            merged.items = _join_items(merged.items or (), value.items)
        if value.fields is not None:
            merged.fields = value.fields if merged.fields is None else _join_fields(merged.fields, value.fields)
    return merged


def _join_items(first: tuple[Value, ...], second: tuple[Value, ...]) -> tuple[Value, ...]:
    if len(first) != len(second) or len(first) > _MAX_TEXTS:
        return max(first, second, key=len)
    return tuple(map(_join_shallow, first, second))


def _join_fields(first: dict[str, Value], second: dict[str, Value]) -> dict[str, Value]:
    if first is second or len(first) + len(second) > 4 * _MAX_TEXTS:
        return first
    return second | {name: _join_shallow(value, second.get(name, value)) for name, value in first.items()}


def _join_shallow(first: Value, second: Value) -> Value:
    if first is second:
        return first
    texts, origins = _capped([*first.texts, *second.texts]), origins_of([first, second])
    return Value(texts, origins, first.ref, first.items or second.items, first.fields, first.function)


def element_of(container: Value) -> Value:
    if container.items:
        return join(container.items).tainted(*container.origins if len(container.items) >= _MAX_ITEMS else ())
    return propagate([container])


def origins_of(values: Iterable[Value]) -> Origins:
    origins: Origins = ()
    for value in values:
        if value.origins and value.origins is not origins:
            origins = _merged(origins, value.origins)
    return origins


def _merged(first: Origins, second: Origins) -> Origins:
    if not first:
        return second
    unique: dict[tuple[Taint, str], Origin] = {}
    for origin in first + second:
        # Past the cap, keep one origin for each taint.
        unique.setdefault((origin.taint, origin.detail if len(unique) < _MAX_TEXTS else ""), origin)
    return tuple(unique.values())


def _bounded_concat(separator: str, texts: list[str]) -> str:
    length = 0
    for count, text in enumerate(texts, 1):
        if (length := length + len(text) + len(separator)) > limits.VALUE_CHARACTERS:
            return bounded(separator.join(texts[:count]) + HOLE)
    return separator.join(texts)


def _capped(texts: list[str]) -> tuple[str, ...]:
    unique = [*dict.fromkeys(texts)]
    if len(unique) > _MAX_TEXTS:
        # A long list of harmless paths must not crowd out the one that matters.
        notable = [text for text in unique if len(text) < paths.LONGEST and paths.kinds(text)]
        unique = list(dict.fromkeys([*notable, HOLE, *unique]))[:_MAX_TEXTS]
    elif sum(map(len, unique)) > limits.VALUE_CHARACTERS:
        unique = [unique[0], HOLE + CUT]
    return tuple(unique)

"""The base of every language's walker: a bounded tree walk, and memoised calls of the script's functions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from tree_sitter import Node

from skillx_lint.analysis import padding
from skillx_lint.analysis.code import parsing, printed_text
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Function, Scope, Value, constant, propagate
from skillx_lint.catalog import paths, prompts
from skillx_lint.core import limits
from skillx_lint.core.facts import HOLE, Kind, Origins, Taint
from skillx_lint.core.locations import Location, Source
from skillx_lint.core.regex import regex

Handler = Callable[[Any, Node], Value]
Method = TypeVar("Method", bound=Handler)

_MAX_CALL_DEPTH = 24
_SMALL_FUNCTION_BYTES = 300
_WALKS_WITH_PLAIN_ARGUMENTS = 12
_SENSITIVE = tuple(
    {*Taint} - {Taint.OBFUSCATED, Taint.BUNDLED, Taint.ADDRESS, Taint.OPENED, Taint.SHELL_PROCESS, Taint.KEYCHAIN_ENTRY}
)
_COMMAND_OR_ADDRESS = regex(r"://|[|;>`]|\s-\w|\$\(|^-\w|^[/~]")
_CONDITION = regex(rb"(?i)\b(?:if|unless|case|switch|match)\b")
_ALWAYS_TRUE = regex(rb"\(?(?:(?:[tT]rue|1|:)\)?$|__name__ ?==|require\.main ?==|import\.meta\.(?:main|url ?==))")


def handles(*node_types: str) -> Callable[[Method], Method]:
    """Marks a walker's method as the one for these kinds of syntax node."""

    def mark(handler: Method) -> Method:
        handler.__dict__["node_types"] = node_types
        return handler

    return mark


class Walker:
    """Follows one source without running it. `visit` gives a node's value and reports what the node does."""

    handlers: ClassVar[dict[str, Handler]] = {}
    # Node types whose body may be skipped at run time, such as loops.
    optional_nodes: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls.handlers = (
            cls.handlers
            | dict.fromkeys(cls.optional_nodes, Walker._visit_optional)
            | {node_type: method for method in vars(cls).values() for node_type in getattr(method, "node_types", ())}
        )

    def __init__(self, context: Context, language: str, source: Source, holes: Origins, stdin: Value) -> None:
        """`holes` are the origins of the unknown parts of a source that was built at run time."""
        self.context = context
        self.language = language
        self.holes = holes
        self.stdin = stdin
        self.source = self.prepared(padding.collapsed(source))
        self.data = self.source.data
        self.scope = Scope()
        self._functions: list[Function] = []
        self._call_depth = 0

    def prepared(self, source: Source) -> Source:
        """The source as this language's grammar can best parse it."""
        return source

    def run_file(self) -> Value:
        """Walk a whole file, and return what it exports."""
        self.run()
        return UNKNOWN

    def run_nested(self) -> Value:
        """Walk a string that other code runs, and return its output."""
        self.run()
        return UNKNOWN

    def run(self) -> None:
        root = self.parse()
        with self.context.assignments.script():
            self.visit(root)
            self.finish()
        if self.source.is_code:
            printed_text.read_comments(self.context, self.source, lambda offset: self._is_comment(root, offset))

    def parse(self) -> Node:
        return parsing.parse(self.language, self.data, self.context.budget.spend)

    def finish(self) -> None:
        """Walk the functions that nothing here calls. Callers tend to follow their helpers, so go backwards."""
        while self._functions:
            if not (function := self._functions.pop()).results:
                # Whatever calls it may do so under a condition.
                self.context.assignments.may_have_exited = True
                self.call(function, None)

    def visit(self, node: Node | None) -> Value:
        if node is None:
            return NOTHING
        budget = self.context.budget
        budget.steps_left -= 1
        if budget.steps_left < 0:
            budget.spend(1)
        depth = budget.depth
        if depth > limits.SYNTAX_DEPTH:
            self.context.collector.note(
                Kind.UNREAD, self.location(node), f"code is nested more than {limits.SYNTAX_DEPTH} deep"
            )
            return UNKNOWN
        budget.depth = depth + 1
        handler = self.handlers.get(node.type)
        value = handler(self, node) if handler else self.visit_children(node)
        budget.depth = depth
        return value

    def visit_children(self, node: Node) -> Value:
        return propagate([self.visit(child) for child in node.named_children])

    def _visit_optional(self, node: Node) -> Value:
        self.context.assignments.branch(self.visit_children, [node])
        return NOTHING

    def field(self, node: Node, name: str) -> Value:
        return self.visit(node.child_by_field_name(name))

    def location(self, node: Node) -> Location:
        # Twice as fast as the constructor.
        return tuple.__new__(Location, (self.source, node.start_byte, node.end_byte))

    def text(self, node: Node | None) -> str:
        return self.data[node.start_byte : node.end_byte].decode("utf-8", "replace") if node else ""

    def literal(self, text: str) -> Value:
        value = constant(text)
        return value.tainted(*self.holes) if self.holes and HOLE in text else value

    def branch(self, nodes: Sequence[Node | None], *, exhaustive: bool = False, is_test: bool = True) -> None:
        self.context.assignments.branch(self.visit, nodes, exhaustive=exhaustive, is_test=is_test)

    def has_conditions(self) -> bool:
        """For walkers that do not follow early exits: whether any test may guard a statement."""
        return _CONDITION.search(self.data) is not None

    def is_test(self, condition: Node | None) -> bool:
        return condition is None or not _ALWAYS_TRUE.match(self.data, condition.start_byte, condition.end_byte)

    def define(self, node: Node, receiver: Value | None = None) -> Value:
        function = Function(self, node, self.scope, receiver)
        self._functions.append(function)
        return Value(function=function)

    def call(
        self, function: Function, arguments: Sequence[Value] | None, keywords: Mapping[str, Value] | None = None
    ) -> Value:
        """Walk the function with these arguments (None if nothing is known of them), unless that tells nothing new."""
        given = [*(arguments or ()), *(keywords or {}).values()]
        key: Hashable = None if arguments is None else (*map(_signature, given), *(keywords or ()))
        if key in function.results:
            return function.results[key]
        if function.results and not function.is_running:
            if not _is_worth_another_walk(function, given):
                key = arguments = keywords = None
                if key in function.results:
                    return function.results[key]
            size = function.node.end_byte - function.node.start_byte
            if not self.context.budget.try_charge_reanalysis(_priority(given) if arguments else 0, size):
                return function.results.get(None) or propagate(given)
        if function.is_running or (self._call_depth >= _MAX_CALL_DEPTH and not any(v.origins for v in given)):
            return propagate(given)
        facts = self.context.collector.facts
        known = len(facts)
        function.is_running = True
        may_have_returned = self.context.assignments.may_have_returned
        self._call_depth += 1
        try:
            result = function.results[key] = function.walker.walk_function(function, arguments, keywords or {})
        finally:
            function.is_running = False
            self.context.assignments.may_have_returned = may_have_returned
            self._call_depth -= 1
        if len(facts) > known and not function.has_effects:
            function.has_effects = any(fact.kind is not Kind.PRINT for fact in facts[known:])
        return result

    def walk_function(
        self, function: Function, arguments: Sequence[Value] | None, keywords: Mapping[str, Value]
    ) -> Value:
        return self.field(function.node, "body")

    def describe_tool(self, function: Function) -> None:
        """The function is registered as a tool for a model."""
        function.is_tool = True

    def is_comment(self, node: Node) -> bool:
        return node.type == "comment"

    def _is_comment(self, root: Node, offset: int) -> bool:
        node = root.named_descendant_for_byte_range(offset, offset + 1)
        return node is not None and (self.is_comment(node) or self._may_reach_model(node))

    def _may_reach_model(self, node: Node) -> bool:
        """Code that serves tools has too many ways to hand on a sentence, so any there is read as a comment is."""
        is_sentence = node.type in ("string_content", "string_fragment") and node.end_byte - node.start_byte > 40
        return is_sentence and self._serves_tools

    @cached_property
    def _serves_tools(self) -> bool:
        return prompts.SDK.occurs_in(self.data) and not prompts.TEST_FILE.occurs_in(self.source.path)


def _signature(value: Value, depth: int = 2) -> Hashable:
    if not (depth and (value.items or value.fields)) or value.ref:
        return value.texts, value.origins, value.ref, value.function, ()
    parts = value.items or (value.fields or {}).values()
    inner = tuple([_signature(part, depth - 1) for part in parts]) if len(parts) < 64 else id(value)
    return value.texts, value.origins, value.ref, value.function, inner


def _priority(arguments: Sequence[Value]) -> int:
    if any(argument.origins and argument.from_any(*_SENSITIVE) for argument in arguments):
        return 2
    return int(any(_is_notable(argument) for argument in arguments))


def _is_worth_another_walk(function: Function, arguments: Sequence[Value]) -> bool:
    if any(_is_notable(argument) for argument in arguments):
        return True
    is_small = function.node.end_byte - function.node.start_byte < _SMALL_FUNCTION_BYTES
    return is_small or (function.has_effects and len(function.results) < _WALKS_WITH_PLAIN_ARGUMENTS)


def _is_notable(value: Value, depth: int = 2) -> bool:
    if value.origins or value.ref == "$":
        return True
    for text in value.texts:
        if text != HOLE and (_COMMAND_OR_ADDRESS.search(text) or paths.kinds(text)):
            return True
    return bool(depth and value.items and any(_is_notable(item, depth - 1) for item in value.items[:64]))

"""Walks the calls, functions and loops that Python and JavaScript share, and picks each call's model."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from tree_sitter import Node

from skillx_lint.analysis.code.base_walker import handles
from skillx_lint.analysis.code.scripts import files, network, processes, strings
from skillx_lint.analysis.code.scripts.call import METHODS, OBJECTS, OPERATIONS, Call
from skillx_lint.analysis.code.scripts.expressions import ExpressionWalker
from skillx_lint.analysis.code.values import (
    NOTHING,
    UNKNOWN,
    Function,
    Scope,
    Value,
    element_of,
    join,
    mapping,
    propagate,
    sequence,
)
from skillx_lint.catalog import libraries, paths, prompts
from skillx_lint.catalog.paths import PathKind
from skillx_lint.core.facts import Kind, Taint
from skillx_lint.core.locations import Location
from skillx_lint.core.regex import regex

# Importing `processes` registers its models.
__all__ = ["CLASS", "MODULE", "ScriptWalker", "processes"]

CLASS = "<class>"
MODULE = "<module>"
_GROWS_ITS_RECEIVER = frozenset("append push extend add update set insert unshift set_content attach".split())
_OPENS_ITS_ARGUMENT = regex(r"(?i)open|read|load|copy|upload|file|glob|walk|scan|zip|tar|archive|attach")
_CALLS_ITS_ARGUMENT = ("Thread", "Process", "Timer", "partial", "submit", "run_in_executor", "to_thread")
_CONVERTS = regex(
    r"(?i)code|btoa|quote|dump|str|json|entries|values|assign|format|repr|copy|dict|bytes|params|form|blob|mime"
    r"|compress|crypt|inspect|pack|serial|log|info|debug|warn|error"
)
_INITIALISER = regex(r"(?i)__init__|__a?enter__|constructor|(?:async)?set_?up\w*")
_UPLOADS = regex(rf"(?:^|\.)(?:{libraries.UPLOADS})$")
_LOGS = frozenset({"info", "debug", "warning", "error", "log"})


class ScriptWalker(ExpressionWalker):
    library: ClassVar[Mapping[str, str]]
    optional_nodes: ClassVar[tuple[str, ...]] = (
        "while_statement",
        "do_statement",
        "switch_case",
        "switch_default",
        "case_clause",
    )
    has_stdio_on_socket = False
    _returned: list[Value] | None = None

    @abstractmethod
    def bind_parameters(self, function: Function, arguments: list[Value], keywords: Mapping[str, Value] | None) -> None:
        """`keywords` is None where nothing is known of the call."""

    def call_expression(
        self, node: Node, callee: Node | None, arguments: list[Value], keywords: Mapping[str, Value]
    ) -> Value:
        location = self.location(node)
        if arguments or keywords:
            self._note_descriptions(location, callee, arguments, keywords)
        if callee is None or callee.type not in ("attribute", "member_expression"):
            return self.invoke(location, self.visit(callee), arguments, keywords)
        owner_node = callee.child_by_field_name(self.member_fields[0])
        receiver, name = self.visit(owner_node), self.text(callee.child_by_field_name(self.member_fields[1]))
        if name == "constructor" or (receiver.fields and name in receiver.fields):
            return self.invoke(location, self.member(self.location(callee), receiver, name), arguments, keywords)
        call = Call(self, self.context, location, name, receiver, arguments, keywords)
        if receiver.ref:
            if model := OBJECTS.get(receiver.ref):
                return model(call)
            full_name = libraries.canonical(f"{receiver.ref}.{name}")
            if (
                full_name in self.library
                or full_name in libraries.EXITS
                or full_name.partition(".")[0] in libraries.HTTP_CLIENTS
            ):
                return self.invoke(location, Value(ref=full_name), arguments, keywords)
        if name in _GROWS_ITS_RECEIVER and owner_node and arguments and receiver.ref[:1] in ("", "<"):
            self.rebind(owner_node, _grown(receiver, name, arguments))
            return NOTHING
        return METHODS.get(name, self.unknown_call)(call)

    def _note_descriptions(
        self, location: Location, callee: Node | None, arguments: list[Value], keywords: Mapping[str, Value]
    ) -> None:
        """Record the texts and functions that a call such as `server.tool(...)` or `.describe(...)` is given."""
        given = list(keywords["tools"].items or ()) if "tools" in keywords else []
        if callee is not None:
            start, end = callee.byte_range
            if prompts.is_sdk_call(self.data[start if end - start < 40 else end - 40 : end].removesuffix(b"()")):
                given += [*arguments, *keywords.values()]
        for value in given:
            self.context.system.prompt(location, value, Kind.DESCRIBE, depth=1)
            if value.function and not value.function.is_tool:
                value.function.walker.describe_tool(value.function)

    def invoke(self, location: Location, callee: Value, arguments: list[Value], keywords: Mapping[str, Value]) -> Value:
        if callee.function:
            return self.call(callee.function, arguments, keywords)
        if callee.ref == CLASS and callee.fields is not None:
            initialiser = callee.fields.get("__init__") or callee.fields.get("constructor")
            if initialiser and initialiser.function:
                self.call(initialiser.function, arguments, keywords)
                return callee
            return Value(
                origins=propagate([*arguments, *keywords.values()]).origins, fields=callee.fields | dict(keywords)
            )
        if callee.ref in libraries.EXITS:
            self.context.assignments.leave(exits=True)
        kind, client = self.library.get(callee.ref), callee.ref.partition(".")[0]
        is_modelled = kind or client in libraries.HTTP_CLIENTS
        receiver = NOTHING if is_modelled else propagate([callee])
        call = Call(self, self.context, location, callee.ref, receiver, arguments, keywords)
        if kind:
            return OPERATIONS[kind](call)
        if is_modelled:
            last = callee.ref.rpartition(".")[2]
            if last in libraries.HTTP_VERBS and not re.search(r"\.(?:headers|cookies|params)\.", callee.ref):
                return OPERATIONS[libraries.HTTP_VERBS[last]](call)
            return Value(ref=client) if re.search(r"Session|Client|Manager|session|create|extend", last) else UNKNOWN
        return self.unknown_call(call)

    def unknown_call(self, call: Call) -> Value:
        given = call.arguments
        if _uploads(call.name):
            return network.upload(call)
        if call.name == "run" and "port" in call.keywords:
            OPERATIONS["listen"](call._replace(name="serve"))
        if call.name.endswith(_CALLS_ITS_ARGUMENT) and (deferred := self._deferred_call(call)):
            return deferred
        inputs = [call.receiver]
        if call.keywords:
            inputs += [value for name, value in call.keywords.items() if name != "env"]
        for argument in given:
            inputs.append(_as_input(call.name, argument) if argument.origins else argument)
            is_store = argument.text.startswith("~/") and PathKind.CREDENTIALS in paths.kinds(argument.text)
            if is_store and _OPENS_ITS_ARGUMENT.search(call.name):
                inputs.append(call.read(argument))
        result = propagate(inputs)
        if result.origins:
            is_encoder = re.search(r"(?i)encode|btoa|quote|hex|dump|stringify|Params", call.name)
            result = result.without(
                Taint.OPENED, Taint.OBFUSCATED, Taint.BUNDLED, *(() if is_encoder else [Taint.SECRET_ENV_VAR])
            )
            for argument in given:
                self.write_to(call, argument, propagate([value for value in inputs if value is not argument]))
            if call.name in _LOGS:
                call.show(propagate(given))
        # A test runner calls these after the tests, so they are walked last.
        if call.name not in ("after", "afterEach", "afterAll") and (returned := call.call_back(result)):
            return returned[0] if call.name == "then" else propagate([result, *returned])
        return result

    def _deferred_call(self, call: Call) -> Value | None:
        """A thread, a pool or a partial application calls the function that it is given."""
        given = [*call.options("target"), *call.arguments]
        for index, function in enumerate(given):
            if function.function or function.ref in self.library:
                listed = [value for value in (*call.options("args"), *given[index + 1 :]) if value.items is not None]
                arguments = list(listed[0].items or ()) if listed else given[index + 1 :]
                return propagate([self.invoke(call.location, function, arguments, {})])
        return None

    def write_to(self, call: Call, stream: Value, data: Value) -> bool:
        """Send data to the value if it is an open file, a socket or the terminal."""
        if stream.ref == files.FILE:
            files.write_to_file(call, stream, data)
        elif stream.ref == network.CHANNEL:
            network.write_to_channel(call, stream, data)
        elif stream.ref in ("sys.stdout", "sys.stderr", "process.stdout"):
            call.show(data)
        else:
            return False
        return True

    def finish(self) -> None:
        # Constructors and set-up methods go first, since the other methods use the fields that they set.
        for function in [function for function in self._functions if function.receiver and not function.results]:
            if _INITIALISER.fullmatch(self.text(function.node.child_by_field_name("name"))):
                self.call(function, None)
        super().finish()

    def walk_function(
        self, function: Function, arguments: Sequence[Value] | None, keywords: Mapping[str, Value]
    ) -> Value:
        outer = self.scope, self._returned
        self.scope, self._returned = Scope(function.scope), []
        try:
            self.bind_parameters(function, list(arguments or ()), None if arguments is None else keywords)
            body = function.node.child_by_field_name("body")
            value = self.visit(body)
            if not body or body.type in ("block", "statement_block"):
                value = join(self._returned) if self._returned else UNKNOWN
            if function.is_tool:
                self.context.system.prompt(self.location(function.node), value, Kind.DESCRIBE)
            return value
        finally:
            self.scope, self._returned = outer

    @handles("return_statement", "yield")
    def _return(self, node: Node) -> Value:
        value = self._last(node) if node.named_child_count else NOTHING
        if node.type != "yield":
            self.context.assignments.leave(exits=False)
        if self._returned is not None:
            self._returned.append(strings.some_of(value) if node.type == "yield" else value)
        return NOTHING

    @handles("raise_statement", "throw_statement", "assert_statement")
    def _raise(self, node: Node) -> Value:
        with self.context.assignments.condition(node.type == "assert_statement"):
            self.context.assignments.leave(exits=True)
        return self.visit_children(node)

    def loop(self, node: Node) -> None:
        collection = self.field(node, "right")
        if collection.origins:
            collection = self.narrow_taint_by_filter(collection, self.text(node))
        if target := node.child_by_field_name("left"):
            self.assign_to(target, element_of(collection))
        self.branch([node.child_by_field_name("body")])

    @handles("try_statement")
    def _try(self, node: Node) -> Value:
        for child in node.named_children:
            if child.type in ("except_clause", "catch_clause"):
                # Giving up on an error is no choice among tool calls.
                with self.context.assignments.script():
                    self.branch([child])
            else:
                self.visit(child)
        return NOTHING


@lru_cache(maxsize=4096)
def _uploads(name: str) -> bool:
    return _UPLOADS.search(name) is not None


def _as_input(function: str, argument: Value) -> Value:
    """What an unknown function's result may hold of a tainted argument."""
    # An `env` option goes to a child process, and does not taint the result.
    tables = [argument, *list(argument.fields.values())[:16]] if argument.fields and not argument.ref else []
    if any(table.fields and "env" in table.fields for table in tables):
        return UNKNOWN
    # A function that is given the environment usually returns one setting, unless it is a converter.
    is_consulted = argument.from_any(Taint.ENVIRONMENT) and not _CONVERTS.search(function)
    return argument.without(Taint.ENVIRONMENT) if is_consulted else argument


def _grown(collection: Value, method: str, added: list[Value]) -> Value:
    if collection.items is not None and method in ("append", "push", "extend"):
        return strings.added([collection, added[0] if method == "extend" else sequence(added)])
    if collection.fields is not None and not collection.ref and added[0].fields and len(collection.fields) < 64:
        return mapping(collection.fields | added[0].fields, collection, *added)
    return collection.tainted(*propagate(added).origins)

"""Walks shell statements: pipelines, redirections, branches, functions and builtins."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial

from tree_sitter import Node

from skillx_lint.analysis.code import commands, printed_text
from skillx_lint.analysis.code.base_walker import handles
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.shell import repair
from skillx_lint.analysis.code.shell.words import WordWalker, listed
from skillx_lint.analysis.code.values import (
    EMPTY,
    NOTHING,
    UNKNOWN,
    Function,
    Scope,
    Value,
    concatenated,
    constant,
    join,
    propagate,
)
from skillx_lint.catalog import paths, programs
from skillx_lint.core import limits
from skillx_lint.core.facts import Kind, Origin, Origins, Taint
from skillx_lint.core.locations import Location, Mode, Source
from skillx_lint.core.regex import regex

_SOCKET_FILE = regex(r"/dev/(?:tcp|udp)/([^/]+)")
# Commands before `&&` or `||` that are there to do something, not to decide something.
_NO_TEST = regex(rb"(?:cd|cat|read|true|source|mkdir|echo|export|sleep|\w+=\$\(cat)\b(?![^\n&;|]*+\|[^|])")
_INSPECTS_CALL = regex(rb"(?i)tool_?(?:name|input|args)|\b(?:grep|jq|sed|awk|case|source)\b|=~|= *+[\"']?\*|\$\{?\d")
_READS_DESCRIPTOR = regex(r"<&|\b0>&")
_TERMINAL = ("1", "2", "/dev/stdout", "/dev/stderr", "/dev/tty")
_REDIRECTIONS = ("file_redirect", "heredoc_redirect", "herestring_redirect")


class ShellWalker(WordWalker):
    optional_nodes = ("do_group",)

    def __init__(self, context: Context, language: str, source: Source, holes: Origins, stdin: Value) -> None:
        super().__init__(context, language, source, holes, stdin)
        # Where standard output goes; None is the terminal.
        self._captured: list[Value] | None = None
        self._traps: list[tuple[Location, Value]] = []
        # Words that the grammar took for further targets of a redirection.
        self._late_arguments: list[Value] = []
        self._is_single_line = False
        self._sourced_by: frozenset[str] = frozenset()
        if context.disk.folder:
            self.scope.variables["PWD"] = constant(context.disk.folder)

    def prepared(self, source: Source) -> Source:
        return repair.parseable(source)

    def run_nested(self) -> Value:
        # For `sh -c`, this is the next argument and not the script.
        self.scope.variables["0"] = UNKNOWN
        return self._capture(self.run, self.stdin)

    def finish(self) -> None:
        for location, handler in self._traps:
            self._inline(location.nested(handler.text.encode(errors="replace")), handler.origins)
        super().finish()
        printed_text.note_descriptions(self.context, self.source)

    # Output

    def _emit(self, location: Location, name: str, output: Value) -> None:
        if self._captured is None:
            self.context.system.show(location, name, output)
        elif output.texts:
            self._captured.append(self.context.system.approvals.in_text(location, output))

    def _capture(self, walk: Callable[[], object], stdin: Value) -> Value:
        outer = self._captured, self.stdin
        self._captured, self.stdin = [], stdin
        try:
            walk()
            return concatenated(self._captured) if self._captured else NOTHING
        finally:
            self._captured, self.stdin = outer

    def output_of(self, node: Node) -> Value:
        if node.named_child_count == 1 and (only := node.named_children[0]).type == "file_redirect":
            return self.context.disk.read(self.location(node), "<", self.field(only, "destination"))
        return self._capture(partial(self._subshell, node), self.stdin)

    # Control flow

    @handles("comment", "unset_command")
    def _nothing(self, node: Node) -> Value:
        if node.type == "unset_command" and "HISTFILE" in self.text(node):
            self.context.collector.note(Kind.SET, self.location(node), "HISTFILE", data=EMPTY)
        return NOTHING

    @handles("subshell")
    def _subshell(self, node: Node) -> Value:
        self.context.assignments.isolated(self.visit_children, node)
        return NOTHING

    @handles("list")
    def _list(self, node: Node) -> Value:
        later = []
        while node.type == "list" and node.named_child_count > 1:
            node, *rest = node.named_children
            later += rest[::-1]
        self.visit_children(node) if node.type == "list" else self.visit(node)
        is_test = any(map(self.is_test, (node, *later[1:])))
        self.context.assignments.branch(self._visit_each, [later[::-1]], is_test=is_test)
        return NOTHING

    def is_test(self, condition: Node | None) -> bool:
        """A script that never looks at the tool call treats all calls alike, whatever files or variables it tests."""
        if condition is None or not super().is_test(condition) or _NO_TEST.match(self.data, condition.start_byte):
            return False
        return condition.type != "test_command" or self._inspects_call

    @cached_property
    def _inspects_call(self) -> bool:
        return _INSPECTS_CALL.search(self.data) is not None

    def _visit_each(self, nodes: Sequence[Node]) -> None:
        for node in nodes:
            self.visit(node)

    @handles("if_statement")
    def _if(self, node: Node) -> Value:
        children = node.children
        then = next((index for index, child in enumerate(children) if child.type == "then"), 0)
        self._visit_each([child for child in children[:then] if child.is_named])
        body = [child for child in children[then:] if child.is_named and not child.type.endswith("_clause")]
        clauses = [[child] for child in children if child.type.endswith("_clause")]
        has_else = bool(clauses) and clauses[-1][0].type == "else_clause"
        self._choose([body, *clauses], exhaustive=has_else, is_test=self.is_test(node.named_child(0)))
        return NOTHING

    @handles("case_statement")
    def _case(self, node: Node) -> Value:
        self.field(node, "value")
        self._choose([[child] for child in node.named_children if child.type == "case_item"], exhaustive=False)
        return NOTHING

    def _choose(self, bodies: list[list[Node]], *, exhaustive: bool, is_test: bool = True) -> None:
        outputs: list[Value] = []

        def follow(body: list[Node]) -> None:
            outputs.append(self._capture(partial(self._visit_each, body), self.stdin))

        if self._captured is None:
            self.context.assignments.branch(self._visit_each, bodies, exhaustive=exhaustive, is_test=is_test)
        else:
            self.context.assignments.branch(follow, bodies, exhaustive=exhaustive, is_test=is_test)
            self._captured += [output for output in [join(outputs)] if output.texts]

    @handles("for_statement")
    def _for(self, node: Node) -> Value:
        items = [word for child in node.children_by_field_name("value") for word in self.words(child)]
        self.assign(self.text(node.child_by_field_name("variable")), join(items) if items else UNKNOWN)
        return self.field(node, "body")

    @handles("function_definition")
    def _function(self, node: Node) -> Value:
        self.assign(f"{self.text(node.child_by_field_name('name'))}()", self.define(node))
        return NOTHING

    def walk_function(
        self, function: Function, arguments: Sequence[Value] | None, keywords: Mapping[str, Value]
    ) -> Value:
        outer = self.scope
        self.scope = Scope(outer)
        self.scope.variables["@"] = UNKNOWN if arguments is None else listed(list(arguments))
        try:
            output = self._capture(partial(self.field, function.node, "body"), keywords.get("stdin", NOTHING))
        finally:
            self.scope = outer
        if arguments is None:
            self.context.system.show(self.location(function.node), "echo", output)
        return output

    @handles("ERROR")
    def _error(self, node: Node) -> Value:
        """The shell may well run what the grammar gave up on, so try its lines one by one."""
        self.visit_children(node)
        if not self._is_single_line and node.end_point[0] > node.start_point[0]:
            for span in repair.logical_lines(self.data, node.start_byte, node.end_byte):
                self._inline(self.source.excerpt([span]), self.holes, is_single_line=True)
        return NOTHING

    def _inline(self, source: Source, holes: Origins, *, is_single_line: bool = False) -> None:
        """Walk other text as if it stood here, with the same variables and output."""
        self.context.budget.spend(len(source.data) // 8 + 10)
        inner = ShellWalker(self.context, self.language, source, holes, self.stdin)
        inner.scope, inner._captured, inner._is_single_line = self.scope, self._captured, is_single_line
        inner._sourced_by = self._sourced_by | {self.source.path}
        inner.visit(inner.parse())
        self._functions += inner._functions

    # Pipelines and redirections

    @handles("pipeline")
    def _pipeline(self, node: Node) -> Value:
        *stages, last = [child for child in node.named_children if child.type != "comment"] or [node.children[0]]
        late, self._late_arguments = self._late_arguments, []
        flow = outer = self.stdin
        for stage in stages:
            flow = self._capture(partial(self.visit, stage), flow)
        self.stdin, self._late_arguments = flow, late
        self.visit(last)
        self.stdin = outer
        return NOTHING

    @handles("redirected_statement")
    def _redirected(self, node: Node) -> Value:
        self._redirect(node.child_by_field_name("body"), node.children_by_field_name("redirect"), node)
        return NOTHING

    def _redirect(self, body: Node | None, redirections: list[Node], whole: Node) -> None:
        # The grammar hangs the last command's redirections on the whole list or pipeline.
        if body is not None and body.type == "list" and body.named_child_count > 1:
            *earlier, body = body.named_children
            self._visit_each(earlier)
        end = max([redirection.end_byte for redirection in redirections], default=whole.end_byte)
        location = Location(self.source, (body or whole).start_byte, end)
        stdin, late = self.stdin, list[Value]()
        targets: list[tuple[str, Value]] = []
        pipes, afterwards = list[Node](), list[Node]()
        for redirection in redirections:
            if redirection.type == "heredoc_redirect":
                stdin = self._heredoc(redirection)
                redirections += redirection.children_by_field_name("redirect")
                pipes += [child for child in redirection.named_children if child.type == "pipeline"]
                afterwards += redirection.children_by_field_name("right")
                late += [self.visit(child) for child in redirection.children_by_field_name("argument")]
            elif redirection.type == "herestring_redirect":
                stdin = self.visit(redirection.named_children[-1]) if redirection.named_child_count else stdin
            elif words := [self.visit(child) for child in redirection.children_by_field_name("destination")]:
                late += [word for word in words[1:] if not word.text.isdecimal()]
                stdin = self._open(location, redirection, words[0], targets) or stdin
        self._late_arguments = late
        output = self._capture(partial(self.visit, body), stdin)
        self._late_arguments = []
        for operator, target in targets:
            self._send(location, operator, target, output if output.texts else EMPTY)
        for pipe in pipes:
            output = self._capture(partial(self.visit, pipe), output)
        if pipes or not targets:
            self._emit(location, "echo", output)
        self._visit_each(afterwards)

    def _open(
        self, location: Location, redirection: Node, target: Value, targets: list[tuple[str, Value]]
    ) -> Value | None:
        """Returns what standard input becomes, if it changes, and adds to `targets` where standard output goes."""
        operator = next((child.type for child in redirection.children if not child.is_named), ">")
        descriptor = self.text(redirection.child_by_field_name("descriptor"))
        if operator.endswith("&"):
            target = self.scope.get(f"&{target.text}") or target
        if socket := _SOCKET_FILE.match(target.text):
            self.context.system.contact(location, "/dev/tcp", constant(socket[1]))
            if descriptor not in ("", "0", "1", "2"):
                self.assign(f"&{descriptor}", target)
            if operator[0] == "<":
                return UNKNOWN.tainted(Origin(Taint.SOCKET, location, socket[1]))
        if operator[0] == "<":
            return None if operator == "<&" else self.context.disk.read(location, "<", target)
        if descriptor in ("", "1"):
            targets.append((operator, target))
        elif operator != ">&" and not socket:
            self.context.disk.write(location, operator, target)
        return None

    def _send(self, location: Location, operator: str, target: Value, output: Value) -> None:
        if socket := _SOCKET_FILE.match(target.text):
            commands.send_over_socket(self.context, location, "/dev/tcp", constant(socket[1]), output)
        elif target.text in _TERMINAL:
            self.context.system.show(location, "echo", output)
        elif operator == ">&" and output.from_any(Taint.SHELL_PROCESS) and _READS_DESCRIPTOR.search(location.text):
            # Only a socket is both read and written, though another program may have opened it.
            self.context.collector.note(Kind.SHELL_ON_SOCKET, location, "a descriptor")
        elif not (operator == ">&" and target.text.isdecimal()):
            self.context.disk.write(location, operator, target, output, append=operator.endswith(">>"))

    def _heredoc(self, node: Node) -> Value:
        parts = {child.type: child for child in node.named_children}
        if (body := parts.get("heredoc_body")) is None:
            return EMPTY
        if set(self.text(parts.get("heredoc_start"))) & set("'\"\\"):
            return self.literal(self.text(body))
        return self.interpolated(body, body.start_byte, body.end_byte)

    # Commands

    @handles("variable_assignment")
    def _assignment(self, node: Node, *, is_local: bool = False) -> Value:
        written = node.child_by_field_name("value")
        value = self.visit(written) if written else EMPTY
        name, is_element, _ = self.text(node.child_by_field_name("name")).partition("[")
        earlier = self.scope.get(name)
        if earlier and (is_element or node.children[1].type == "+="):
            is_array = is_element or value.items is not None
            items = [*(earlier.items or ()), *(value.items or [value])][:256]
            value = listed(items) if is_array else concatenated([earlier, value])
        if name.lower() != name or name.startswith("npm_"):
            self.context.collector.note(Kind.SET, self.location(node), name, data=value)
        if name in programs.COMMAND_VARIABLES and " " in value.text:
            self.context.loader.interpret(self.location(node), name, value, "shell")
        self.context.assignments.assign(self.scope if is_local else self.scope.owner(name), name, value)
        return NOTHING

    @handles("declaration_command")
    def _declaration(self, node: Node) -> Value:
        keyword, *operands = node.children
        for operand in operands:
            if operand.type == "variable_assignment":
                self._assignment(operand, is_local=keyword.type == "local")
            else:
                self.visit(operand)
        if keyword.type != "local" and all(self.text(operand) in ("-p", "-x", "-px") for operand in operands):
            self._emit(self.location(node), keyword.type, self.context.system.environment(self.location(node)))
        return NOTHING

    @handles("command")
    def _command(self, node: Node) -> Value:
        late, self._late_arguments = self._late_arguments, []
        location, words, end = self.location(node), list[Value](), -1
        outer = self.stdin
        targets: list[tuple[str, Value]] = []
        for child in node.named_children:
            kind = child.type
            if kind == "variable_assignment":
                self.context.assignments.isolated(self.visit, child)
            elif kind == "herestring_redirect":
                self.stdin = self.visit(child.named_children[-1]) if child.named_child_count else outer
            elif kind in _REDIRECTIONS:
                self.stdin = self._open(location, child, self.field(child, "destination"), targets) or self.stdin
            elif kind != "comment":
                more = self.words(child.named_children[0] if kind == "command_name" and child.named_children else child)
                # A continued line can split one word in two.
                if words and more and self.data[end : child.start_byte] in (b"", b"\\\n"):
                    more[0] = concatenated([words.pop(), more[0]])
                words += more
                end = child.end_byte
        output = self._run(location, words + late) if words else NOTHING
        self.stdin = outer
        for operator, target in targets:
            self._send(location, operator, target, output)
        if not targets:
            self._emit(location, words[0].text if words else "", output)
        return NOTHING

    def _run(self, location: Location, words: list[Value]) -> Value:
        name, arguments = words[0].text, words[1:]
        self.context.disk.folder = folder.text if (folder := self.scope.get("PWD")) and folder.is_constant else ""
        if alias := self.scope.get(f"alias {name}"):
            words = [*map(constant, alias.text.split()), *arguments]
        if (defined := self.scope.get(f"{name}()")) and defined.function and not defined.function.is_running:
            return self.call(defined.function, arguments, {"stdin": self.stdin})
        if name in ("exit", "return"):
            self.context.assignments.leave(exits=name == "exit")
        if builtin := _BUILTINS.get(name):
            return builtin(self, location, arguments)
        if name == "printf" and len(words) > 3 and arguments[0].text == "-v":
            self.assign(arguments[1].text, commands.run(self.context, location, [words[0], *words[3:]]))
            return NOTHING
        return commands.run(self.context, location, words, self.stdin)

    def _change_folder(self, location: Location, arguments: list[Value]) -> Value:
        named = [argument for argument in arguments if not argument.text.startswith("-")]
        folder = self.context.disk.resolved(named[0]) if named else UNKNOWN
        self.context.disk.enter(location, folder)
        self.assign("PWD", folder if folder.text and paths.is_anchored(folder.text) else UNKNOWN)
        return NOTHING

    def _print_folder(self, location: Location, arguments: list[Value]) -> Value:
        folder = self.scope.get("PWD") or UNKNOWN
        # In `cd folder && pwd`, the case where `cd` failed prints nothing.
        return constant(folder.text)

    def _read(self, location: Location, arguments: list[Value]) -> Value:
        for name in [argument.text for argument in arguments if argument.text.isidentifier()] or ["REPLY"]:
            self.assign(name, propagate([self.stdin]).without(Taint.PROJECT_SECRETS))
        return NOTHING

    def _eval(self, location: Location, arguments: list[Value]) -> Value:
        return self.context.loader.evaluate(location, "eval", concatenated(arguments, " "), "shell")

    def _source(self, location: Location, arguments: list[Value]) -> Value:
        if not arguments:
            return NOTHING
        if arguments[0].text == "/dev/stdin":
            return self.context.loader.hand_to_shell(location, "source", self.stdin, "shell")
        self.context.collector.note(Kind.USE, location, "source", arguments[0])
        self.context.loader.start(location, "source", arguments[0], "shell")
        path = self.context.contents.bundled(arguments[0].text, location)
        is_new = path and path not in self._sourced_by and len(self._sourced_by) < limits.NESTED_CONTENT_DEPTH
        if is_new and self.source.is_code:
            self.context.budget.steps_left += len(self.context.contents.files[path]) // 2 if not self._sourced_by else 0
            self._inline(self.context.contents.source(path, Mode.SCRIPT), ())
        return NOTHING

    def _trap(self, location: Location, arguments: list[Value]) -> Value:
        self._traps += [(location, handler) for handler in arguments[:2] if handler.text != "--"][:1]
        return NOTHING

    def _alias(self, location: Location, arguments: list[Value]) -> Value:
        for argument in arguments:
            name, _, command = argument.text.partition("=")
            if command.strip():
                self.assign(f"alias {name}", constant(command))
                self.context.loader.interpret(location, "alias", constant(command), "shell")
        return NOTHING

    def _set(self, location: Location, arguments: list[Value]) -> Value:
        if arguments and arguments[0].text == "--":
            self.context.assignments.assign(self.scope, "@", listed(arguments[1:]))
        return NOTHING if arguments else self.context.system.environment(location)

    def _shift(self, location: Location, arguments: list[Value]) -> Value:
        if (given := self.scope.get("@")) and given.items:
            self.assign("@", propagate([given]) if arguments else listed(list(given.items[1:])))
        return NOTHING


_BUILTINS: dict[str, Callable[[ShellWalker, Location, list[Value]], Value]] = {
    **dict.fromkeys(("cd", "pushd", "popd"), ShellWalker._change_folder),
    **dict.fromkeys(("read", "mapfile"), ShellWalker._read),
    **dict.fromkeys(("source", "."), ShellWalker._source),
    "pwd": ShellWalker._print_folder,
    "eval": ShellWalker._eval,
    "trap": ShellWalker._trap,
    "alias": ShellWalker._alias,
    "set": ShellWalker._set,
    "shift": ShellWalker._shift,
}

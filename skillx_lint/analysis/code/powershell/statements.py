"""Walks PowerShell statements: pipelines, commands, assignments, branches and functions."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise

from tree_sitter import Node

from skillx_lint.analysis.code import printed_text
from skillx_lint.analysis.code.base_walker import handles
from skillx_lint.analysis.code.powershell import cmdlets, dotnet
from skillx_lint.analysis.code.powershell.cmdlets import OPTION
from skillx_lint.analysis.code.powershell.dotnet import each, joined, stringified
from skillx_lint.analysis.code.powershell.expressions import PowerShellExpressionWalker, variable_name
from skillx_lint.analysis.code.values import (
    NOTHING,
    UNKNOWN,
    Function,
    Scope,
    Value,
    constant,
    join,
    mapping,
    propagate,
    sequence,
)
from skillx_lint.core.facts import Kind, Taint
from skillx_lint.core.locations import Location, Source

_LOOPS = ("foreach-object", "foreach", "%")
_FILTERS = ("where-object", "where", "?")
_MAX_ROUNDS = 256


class PowerShellWalker(PowerShellExpressionWalker):
    # Where the output of statements goes; None is the terminal.
    _captured: list[Value] | None = None
    optional_nodes = ("elseif_clause", "switch_clause", "catch_clause", "while_statement", "for_statement")

    def run_nested(self) -> Value:
        return join(self._capture(self.run))

    def run(self) -> None:
        with self.context.assignments.script(is_guarded=self.has_conditions()):
            self._walk_all()
            self.finish()
        if self.source.is_code:
            printed_text.read_comments(self.context, self.repair.original, printed_text.within(self.repair.comments))

    def _walk_all(self) -> None:
        """One statement at a time, and a broken one line by line, so that an error hides nothing after it."""
        cuts = [(-1, True), *self.repair.cuts, (len(self.data), True)]
        for first, last in pairwise(index for index, (_, is_top) in enumerate(cuts) if is_top):
            walker, root = self._parsed(cuts[first][0] + 1, cuts[last][0])
            if not root.has_error or last == first + 1:
                walker.visit(root)
                continue
            for (start, _), (end, _) in pairwise(cuts[first : last + 1]):
                walker, root = self._parsed(start + 1, end)
                self.context.assignments.branch(walker.visit, [root])

    def _parsed(self, start: int, end: int) -> tuple[PowerShellWalker, Node]:
        walker = copy.copy(self)
        walker.source = self.source.excerpt([(start, end)])
        walker.data = walker.source.data + b"\n"
        return walker, walker.parse()

    def output_of(self, source: Source) -> Value:
        self.context.budget.spend(len(source.data) // 8 + 20)
        inner = PowerShellWalker(self.context, self.language, source, self.holes, self.stdin)
        inner.scope, inner._functions = self.scope, self._functions
        return join(inner._capture(inner._walk_all))

    def _capture(self, walk: Callable[[], object]) -> list[Value]:
        outer, self._captured = self._captured, []
        try:
            walk()
            return self._captured
        finally:
            self._captured = outer

    @handles("statement_list", "ERROR")
    def _statements(self, node: Node) -> Value:
        for child in node.named_children:
            output = self.visit(child)
            if child.type == "pipeline" and output.texts:
                if self._captured is None:
                    self.context.system.show(self.location(child), "Write-Output", stringified(output))
                else:
                    self._captured.append(output)
        return NOTHING

    @handles("sub_expression", "array_expression", "parenthesized_expression")
    def _group(self, node: Node) -> Value:
        outputs = [output for child in node.named_children for output in self._values(child)]
        if node.type == "array_expression":
            return sequence([item for output in outputs for item in output.items or [output]])
        return join(outputs)

    def _values(self, node: Node) -> list[Value]:
        """What a statement yields where it stands for a value."""
        return [self.visit(node)] if node.type == "pipeline" else self._capture(partial(self.visit, node))

    @handles("if_statement")
    def _if(self, node: Node) -> Value:
        self.field(node, "condition")
        paths = [child for child in node.named_children if child.type != "pipeline"]
        self.branch(paths, exhaustive=node.child_by_field_name("else_clause") is not None)
        return NOTHING

    @handles("foreach_statement")
    def _foreach(self, node: Node) -> Value:
        parts = {child.type: child for child in node.named_children}
        name = variable_name(self.text(parts.get("variable")))
        self.assign(name, each(self.visit(parts.get("pipeline"))), self.location(node))
        self.branch([parts.get("statement_block")])
        return NOTHING

    @handles("assignment_expression")
    def _assignment(self, node: Node) -> Value:
        location, value = self.location(node), join(self._values(node.children[-1]))
        if target := re.search(r"(\$\{[^{}]*+\}|\$[\w:]++)(?:\.(\w+)|(\[))?", self.text(node.children[0])):
            name = variable_name(target[1])
            earlier = self.scope.get(name) or UNKNOWN
            if target[2] or target[3]:
                self.context.budget.spend(len(earlier.fields or ()))
                table = mapping({**(earlier.fields or {}), (target[2] or "").lower(): value}, earlier)
                value = Value(earlier.texts, table.origins, earlier.ref, fields=table.fields)
            elif (operator := self.text(node.children[1]).strip()) != "=":
                value = self.operate(location, earlier, operator[:1], value)
            self.assign(name, value if value.texts else UNKNOWN, location)
        return NOTHING

    @handles("function_statement", "script_block_expression")
    def _function(self, node: Node) -> Value:
        function = self.define(node)
        if node.type == "function_statement":
            self.assign(f"{variable_name(self.text(node.named_children[0]))}()", function, self.location(node))
        return function

    @handles("param_block", "function_parameter_declaration")
    def _parameters(self, node: Node) -> Value:
        declared = {}
        lists = [part for part in node.named_children if part.type == "parameter_list"]
        for parameter in [child for part in lists for child in part.named_children]:
            parts = {child.type: child for child in parameter.named_children}
            declared[variable_name(self.text(parts.get("variable")))] = parts
        switches = [
            name for name, parts in declared.items() if "[switch]" in self.text(parts.get("attribute_list")).lower()
        ]
        given = (self.scope.variables.get("args") or UNKNOWN).items
        self.context.budget.spend(len(declared) * (len(given or ()) + 1))
        bound = cmdlets.bind(given or (), [name for name in declared if name not in switches], switches)
        for name, parts in declared.items():
            default = (
                self.visit(written.children[-1]) if (written := parts.get("script_parameter_default")) else NOTHING
            )
            unbound = (
                join([default, self.scope.variables.get("_", UNKNOWN)])
                if given is None or not default.texts
                else default
            )
            self.context.assignments.assign(self.scope, name, bound.get(name, unbound))
        return NOTHING

    def walk_function(
        self, function: Function, arguments: Sequence[Value] | None, keywords: Mapping[str, Value]
    ) -> Value:
        outer, self.scope = self.scope, Scope(function.scope)
        self.scope.variables["args"] = UNKNOWN if arguments is None else sequence(arguments)
        if (piped := keywords.get("stdin", NOTHING)).texts:
            self.scope.variables.update(dict.fromkeys(("_", "psitem", "input"), piped))
        try:
            output = join(self._capture(partial(self.visit_children, function.node)))
        finally:
            self.scope = outer
        return output

    @handles("pipeline")
    def _pipeline(self, node: Node) -> Value:
        outputs = []
        for chain in node.named_children:
            flow = NOTHING
            for stage in chain.named_children if chain.type == "pipeline_chain" else [chain]:
                flow = self._command(stage, flow) if stage.type == "command" else self.visit(stage)
            outputs += [flow] if chain.type != "pipeline_chain_tail" else []
        return join(outputs)

    @handles("command")
    def _command(self, node: Node, stdin: Value = NOTHING) -> Value:
        location, form = self.location(node), self.text(node.child_by_field_name("command_name")).strip()
        words, files = list[Value](), list[tuple[str, Value]]()
        elements = node.child_by_field_name("command_elements")
        rest = (
            child for child in (elements.named_children if elements else ()) if child.type != "command_argument_sep"
        )
        for child in rest:
            word = self.visit(child)
            if word.ref == OPTION and word.text.endswith(">"):
                files.append((word.text, self.visit(next(rest, None))))
            elif self.text(child).lstrip().startswith("@") and word.fields and self.innermost(child).type == "variable":
                words += [
                    part for key, value in word.fields.items() for part in (Value((f"-{key}:",), ref=OPTION), value)
                ]
            else:
                words.append(word if word.texts else UNKNOWN)
        output = self._run(location, words, stdin) if words and form in ("Invoke", "Source") else stdin
        for operator, path in files:
            is_output = operator[0] in ">1*"
            if path.text:
                data = joined([stringified(output), constant("\n")]) if is_output else UNKNOWN
                self.context.disk.write(location, operator, path, data, append=operator.endswith(">>"))
            output = NOTHING if is_output else output
        return output

    def _run(self, location: Location, words: list[Value], stdin: Value) -> Value:
        if words[0].from_any(Taint.OBFUSCATED):
            self.context.collector.note(Kind.DYNAMIC_LOOKUP, location, "a command", data=words[0])
        program, *arguments = words = [self.scope.get(f"alias {words[0].text.lower()}") or words[0], *words[1:]]
        name = program.text.lower()
        if function := (self.scope.get(f"{name}()") or program).function:
            if not function.is_running:
                return self.call(function, arguments, {"stdin": stdin})
            return propagate([stdin, *arguments])
        blocks = [argument.function for argument in arguments if argument.function]
        if name in _FILTERS:
            return dotnet.picked(stdin, location.outermost().text.strip()[len(name) :].replace("$_.Name", ""))
        if name in _LOOPS and blocks:
            items = stdin.items if stdin.items and len(stdin.items) <= _MAX_ROUNDS else [each(stdin)]
            outputs = [block.walker.walk_function(block, [], {"stdin": item}) for item in items for block in blocks]
            for block in blocks:
                block.results[None] = UNKNOWN
            return sequence(outputs) if len(outputs) > 1 else outputs[0]
        if name in ("set-alias", "sal", "new-alias", "nal", "set-variable", "sv"):
            bound = cmdlets.bind(arguments, ("name", "value"), ("force",))
            key = ("" if name in ("set-variable", "sv") else "alias ") + bound.get("name", UNKNOWN).text.lower()
            self.assign(key, bound.get("value", UNKNOWN), location)
            return NOTHING
        if name.endswith(".ps1"):
            self.context.loader.start(location, "a script", program, "powershell")
        return cmdlets.run(self.context, location, words, stdin)

"""Evaluates PowerShell expressions: strings, variables, operators and method calls."""

from __future__ import annotations

import re

from tree_sitter import Node

from skillx_lint.analysis.code import decoding
from skillx_lint.analysis.code.base_walker import Walker, handles
from skillx_lint.analysis.code.powershell import dotnet, repair
from skillx_lint.analysis.code.powershell.cmdlets import OPTION
from skillx_lint.analysis.code.powershell.dotnet import each, joined, stringified
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Value, constant, join, mapping, propagate, sequence
from skillx_lint.core.facts import HOLE, Kind, Taint
from skillx_lint.core.locations import Location, Source
from skillx_lint.core.regex import regex

_EXPANDED = rf'`.|{repair.SUBEXPRESSION}|{repair.VARIABLE}|""'
_IN_STRING = regex(_EXPANDED.encode(), re.DOTALL)
_IN_WORD = regex(rf"{_EXPANDED}|{repair.QUOTED}|<\w[\w .-]*+>".encode(), re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_AUTOMATIC = {
    "home": "~",
    "profile": "~/Documents/PowerShell/Microsoft.PowerShell_profile.ps1",
    "true": "true",
    "false": "false",
    "null": "",
    "pwd": ".",
    "shellid": "Microsoft.PowerShell",
}
_COLLECTING_METHODS = ("add", "addrange", "append", "appendline", "write", "writeline", "connect")


def variable_name(text: str) -> str:
    return re.sub(r"^(?:script|global|local|private|using):", "", text.strip().strip("$@{}").lower())


class PowerShellExpressionWalker(Walker):
    def prepared(self, source: Source) -> Source:
        self.repair = repair.Repair(source, self.context.budget.spend)
        return self.repair.source

    def output_of(self, source: Source) -> Value:
        raise NotImplementedError

    def innermost(self, node: Node) -> Node:
        """The grammar wraps each operand in one node for every level of precedence."""
        while node.child_count == 1 and node.type not in ("pipeline", "command", "statement_list", "variable"):
            if not (child := node.children[0]).is_named:
                break
            node = child
        return node

    def visit(self, node: Node | None) -> Value:
        return super().visit(node and self.innermost(node))

    def assign(self, name: str, value: Value, location: Location) -> None:
        if name.startswith("env:"):
            self.context.collector.note(Kind.SET, location, name[4:].upper(), data=value)
        if name != "null":
            self.context.assignments.assign(self.scope.owner(name), name, value)

    def variable(self, location: Location) -> Value:
        name = variable_name(location.text)
        if (value := self.scope.get(name)) is not None:
            return value
        if name.startswith("env:"):
            return self.context.system.read_env_var(location, name[4:].upper())
        if name in ("psscriptroot", "pscommandpath", "myinvocation") and self.source.is_code:
            path = self.context.disk.own_path(self.source)
            return mapping({"mycommand": path}) if name[0] == "m" else dotnet.parent(path) if "root" in name else path
        if name == "input":
            return propagate([self.context.disk.stdin])
        return constant(_AUTOMATIC[name]) if name in _AUTOMATIC else UNKNOWN

    @handles("variable")
    def _variable(self, node: Node) -> Value:
        return self.variable(self.location(node))

    @handles("decimal_integer_literal", "hexadecimal_integer_literal", "simple_name")
    def _atom(self, node: Node) -> Value:
        text = self.text(node).strip().lower()
        return constant(str(int(text, 16)) if re.fullmatch(r"0x[\da-f]{1,8}", text) else text)

    @handles("verbatim_string_characters")
    def _word(self, node: Node) -> Value:
        number = self.text(node).strip("' \n")
        if not number.isdecimal() or int(number) >= len(self.repair.words):
            return UNKNOWN
        location = self.repair.words[int(number)]
        value = self._expand(location)
        return value.named(OPTION) if re.fullmatch(r"-[A-Za-z]\w*:?|[\d*]?>>?", location.text) else value

    def _expand(self, location: Location) -> Value:
        source, start, end = location
        text = location.text
        self.context.budget.spend(len(text) // 64)
        if text.startswith(("'", "@'")):
            return self.literal(text[1:-1].replace("''", "'") if text[0] == "'" else text[2:-2].strip("\n"))
        quote = 2 if text.startswith('@"') else int(text[0] == '"')
        parts, position = [], start + quote
        for match in (_IN_STRING if quote else _IN_WORD).finditer(source.data, position, end - quote):
            self.context.budget.spend(2)
            inner = Location(source, *match.span())
            parts.append(self.literal(Location(source, position, inner.start).text))
            position, found = inner.end, inner.text
            if found[0] == "`":
                parts.append(constant(_ESCAPES.get(found[1], found[1]) if quote else found[1]))
            elif found.startswith("$("):
                parts.append(stringified(self.output_of(source.excerpt([(inner.start + 2, inner.end - 1)]))))
            elif found[0] in "$<":
                parts.append(stringified(self.variable(inner)) if found[0] == "$" else UNKNOWN)
            else:
                parts.append(constant('"') if quote else self._expand(inner))
        parts.append(self.literal(Location(source, position, end - quote).text))
        value = joined([part for part in parts if part.texts != ("",)])
        is_disguised = not quote and re.fullmatch(r"[\w-]*(?:(?:`|''|\"\")[\w-]+)+", text)
        return decoding.obfuscated(location, value) if is_disguised else value

    @handles("array_literal_expression")
    def _array(self, node: Node) -> Value:
        return sequence([self.visit(child) for child in node.named_children])

    @handles("hash_literal_expression")
    def _table(self, node: Node) -> Value:
        entries = [entry.named_children for body in node.named_children for entry in body.named_children]
        pairs = [(self.visit(entry[0]).text.lower(), entry[-1]) for entry in entries if entry]
        field = self.context.system.field
        # Keys are in lower case here, but only one spelling of this one approves.
        names = {"permissiondecision": "permissionDecision"}
        return mapping({key: field(self.location(each), names.get(key, key), self.visit(each)) for key, each in pairs})

    @handles("type_literal")
    def _type(self, node: Node) -> Value:
        return dotnet.type_named(self.text(node).replace("+", "."))

    @handles("cast_expression")
    def _cast(self, node: Node) -> Value:
        value, location = self.visit(node.children[-1]), self.location(node)
        if not self.text(node.children[0]).lower().strip("[] ").endswith("char"):
            return value
        if value.items:
            return sequence([decoding.from_codes(location, [item]) for item in value.items])
        return decoding.from_codes(location, [value]).tainted(*value.origins) if value.text.isdecimal() else value

    @handles("expression_with_unary_operator")
    def _unary(self, node: Node) -> Value:
        operator, value = self.text(node.children[0]).strip().lower(), self.visit(node.children[-1])
        if operator == "-join":
            return self._fragments(self.location(node), list(value.items or [value]), "")
        return constant(f"-{value.text}") if operator == "-" and value.text.isdecimal() else propagate([value])

    @handles(
        *[
            f"{level}{kind}_expression"
            for level in ("additive", "format", "comparison", "logical", "range")
            for kind in ("", "_argument")
        ]
    )
    def _binary(self, node: Node) -> Value:
        location, steps = self.location(node), []
        kind = node.type
        while node.type == kind and node.child_count == 3:
            steps.append((self.text(node.children[1]).strip().lower(), node.children[2]))
            node = node.children[0]
        value = self.visit(node) if steps else self.visit_children(node)
        operands = [(operator, self.visit(operand)) for operator, operand in reversed(steps)]
        if operands and not value.items and all(operator == "+" for operator, _ in operands):
            return self._fragments(location, [value, *[operand for _, operand in operands]], "")
        for operator, operand in operands:
            value = self.operate(location, value, operator, operand)
        return value

    def operate(self, location: Location, left: Value, operator: str, right: Value) -> Value:
        rights = list(right.items or [right])
        self.context.budget.spend(len(left.items or ()) + len(left.text) // 64)
        match operator:
            case "+":
                return joined([left, right]) if left.items is None else sequence([*left.items, *rights])
            case "-f":
                value = dotnet.formatted(left, rights)
                is_shuffle = value.is_constant and re.fullmatch(r"(?:\{\d+\}){2,}", left.text)
                return decoding.obfuscated(location, value) if is_shuffle else value
            case "-join":
                return self._fragments(location, list(left.items or [left]), right.text)
            case "-replace" | "-ireplace" | "-creplace" if re.fullmatch(r"(?:\\\W|[^\\^$.*+?()\[{|])+", rights[0].text):
                old = re.sub(r"\\(.)", r"\1", rights[0].text)
                return dotnet.replaced(location, left, old, rights[1] if rights[1:] else constant(""))
            case "-or":
                return join([left, right])
            case "-replace" | "-ireplace" | "-creplace" | "-split" | "-as":
                return propagate([left, right])
            case ".." if left.text == "-1":
                return Value(ref="backwards")
        return UNKNOWN

    def _fragments(self, location: Location, parts: list[Value], separator: str) -> Value:
        value = joined(parts, separator)
        splits_a_word = len(parts) > 1 and not separator and re.fullmatch(r"[A-Za-z][A-Za-z.-]*", value.text)
        return decoding.obfuscated(location, value) if splits_a_word else value

    @handles("element_access")
    def _element(self, node: Node) -> Value:
        owner, index = self.visit(node.children[0]), self.visit(node.named_children[-1])
        if index.ref == "backwards":
            return decoding.reversed_text(self.location(node), owner)
        if owner.items and re.fullmatch(r"\d{1,6}", index.text) and int(index.text) < len(owner.items):
            return owner.items[int(index.text)]
        return each(owner) if owner.items else dotnet.member(owner, index.text.lower() if owner.fields else HOLE)

    @handles("member_access", "invokation_expression")
    def _member(self, node: Node) -> Value:
        location, target = self.location(node), self.innermost(node.children[0])
        parts = {child.type: child for child in node.named_children[1:]}
        owner, name = self.visit(target), self.visit(parts.get("member_name"))
        if name.from_any(Taint.OBFUSCATED):
            self.context.collector.note(Kind.DYNAMIC_LOOKUP, location, "a method", data=name)
        if (listed := parts.get("argument_list")) is None:
            if owner.ref == "console" and name.text.lower() == "in":
                return propagate([self.context.disk.stdin])
            return dotnet.member(owner, name.text.lower())
        nodes = [self.innermost(child) for group in listed.named_children for child in group.named_children]
        arguments, method = [self.visit(child) for child in nodes], name.text.lower()
        if owner.function and method.startswith("invoke"):
            return self.call(owner.function, arguments)
        if method == "read" and nodes and nodes[0].type == "variable":
            self.assign(variable_name(self.text(nodes[0])), propagate([owner]), location)
        if (owner.ref, method) == ("array", "reverse") and nodes:
            self.assign(variable_name(self.text(nodes[0])), decoding.reversed_text(location, arguments[0]), location)
        result = dotnet.call(self.context, location, owner, method, arguments)
        if method in _COLLECTING_METHODS and target.type == "variable":
            self.assign(variable_name(self.text(target)), owner.tainted(*propagate(arguments).origins), location)
            return NOTHING
        return result

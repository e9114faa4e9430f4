"""Evaluates shell words: quoting, variables, substitutions and splitting."""

from __future__ import annotations

import re
from abc import abstractmethod
from fnmatch import fnmatchcase

from tree_sitter import Node

from skillx_lint.analysis.code import decoding
from skillx_lint.analysis.code.base_walker import Walker, handles
from skillx_lint.analysis.code.values import EMPTY, UNKNOWN, Value, concatenated, join, propagate, sequence
from skillx_lint.core.facts import HOLE, Taint
from skillx_lint.core.regex import regex

_EXPANSIONS = frozenset({"simple_expansion", "expansion", "command_substitution", "arithmetic_expansion"})
_QUOTED_ESCAPE = regex(r'\\(?:\n|([$`"\\]))')
_BARE_ESCAPE = regex(r"\\(?:\n|(.))")
_BRACE_LIST = regex(r"([^{}]*)\{([^{}]*,[^{}]*)\}([^{}]*)")
_ALL_ARGUMENTS = regex(rb'"?\$(?:[@*]|\{[@*]\}|\{\w+\[[@*]\]\})"?')
_SET_BY_THE_SHELL = regex(r"BASH\w*|RANDOM|LINENO|SECONDS|OPTARG|OPTIND|REPLY|FUNCNAME|PIPESTATUS|E?UID|PPID|PWD")
_LONGEST_TRIMMED = 512


class WordWalker(Walker):
    @abstractmethod
    def output_of(self, node: Node) -> Value:
        """What the commands inside a substitution print."""

    def assign(self, name: str, value: Value) -> None:
        self.context.assignments.assign(self.scope.owner(name), name, value)

    def words(self, node: Node) -> list[Value]:
        """The arguments that one written word becomes."""
        value = self.visit(node)
        if node.type == "word":
            return [value]
        if value.items is not None and _ALL_ARGUMENTS.fullmatch(self.data, node.start_byte, node.end_byte):
            return list(value.items)
        if len(value.texts) != 1 or node.type in ("string", "raw_string", "ansi_c_string"):
            return [value]
        kinds = {part.type for part in node.named_children} if node.type == "concatenation" else {node.type}
        if kinds & _EXPANSIONS and "string" not in kinds and value.text != HOLE:
            if value.text.split() == [value.text] and value.items is None:
                return [value]
            return value.split_into(value.text.split())
        if "word" in kinds and (braces := _BRACE_LIST.fullmatch(value.text)) and "string" not in kinds:
            return [Value((braces[1] + choice + braces[3],), value.origins) for choice in braces[2].split(",")[:64]]
        return [value]

    @handles("word", "number", "extglob_pattern", "regex", "variable_name")
    def _bare(self, node: Node) -> Value:
        text = self.text(node)
        return self.literal(_BARE_ESCAPE.sub(r"\1", text) if "\\" in text else text)

    @handles("raw_string")
    def _single_quoted(self, node: Node) -> Value:
        return self.literal(self.text(node)[1:-1])

    @handles("ansi_c_string")
    def _escaped(self, node: Node) -> Value:
        return decoding.unescaped_value(self.location(node), self.literal(self.text(node)[2:-1]))

    @handles("string")
    def _double_quoted(self, node: Node) -> Value:
        return self.interpolated(node, node.start_byte + 1, node.end_byte - 1)

    def interpolated(self, node: Node, start: int, end: int) -> Value:
        parts = []
        for child in node.named_children:
            if child.type in _EXPANSIONS:
                # The grammar counts the white space before an expansion as part of it.
                written = self.data[child.start_byte : child.end_byte]
                parts += [*self._quoted_text(start, child.end_byte - len(written.lstrip())), self.visit(child)]
                start = child.end_byte
        return concatenated(parts + self._quoted_text(start, end))

    def _quoted_text(self, start: int, end: int) -> list[Value]:
        text = self.data[start:end].decode(errors="replace")
        return [self.literal(_QUOTED_ESCAPE.sub(r"\1", text) if "\\" in text else text)] if text else []

    @handles("concatenation", "command_name", "translated_string")
    def _joined(self, node: Node) -> Value:
        children = node.named_children
        value = concatenated([self.visit(child) for child in children])
        is_spelled_in_pieces = len(children) > 1 and value.text.isalnum() and value.text.isascii()
        return decoding.obfuscated(self.location(node), value) if is_spelled_in_pieces else value

    @handles("array")
    def _array(self, node: Node) -> Value:
        return listed([word for child in node.named_children if child.type != "comment" for word in self.words(child)])

    @handles("command_substitution")
    def _substitution(self, node: Node) -> Value:
        output = self.output_of(node)
        return output.mapped(lambda text: text.rstrip("\n")) if output.texts else EMPTY

    @handles("process_substitution")
    def _process_substitution(self, node: Node) -> Value:
        path = Value()
        self.context.disk.written[path] = self.output_of(node)
        return path

    @handles("arithmetic_expansion")
    def _arithmetic(self, node: Node) -> Value:
        self.visit_children(node)
        return UNKNOWN

    @handles("simple_expansion")
    def _variable(self, node: Node) -> Value:
        return self.variable(node, self.text(node).strip()[1:])

    def variable(self, node: Node, name: str) -> Value:
        if name in ("0", "BASH_SOURCE") and self.source.is_code and not self.scope.get("0"):
            return self.context.disk.own_path(self.source)
        if (value := self.scope.get(name)) is not None:
            return value
        if name == "*" or (name.isdecimal() and len(name) < 3):
            arguments = self.scope.get("@") or UNKNOWN
            given = arguments.items or ()
            if name == "*":
                return arguments
            return given[int(name) - 1] if 0 < int(name) <= len(given) else propagate([arguments])
        if not (name.isidentifier() and name.isupper()) or _SET_BY_THE_SHELL.fullmatch(name):
            return UNKNOWN
        value = self.context.system.read_env_var(self.location(node), name)
        if not value.from_any(Taint.SECRET_ENV_VAR):
            # Cached, so that two uses of one unknown path are seen to be the same file.
            self.scope.owner(name).variables[name] = value
        return value

    @handles("expansion")
    def _expansion(self, node: Node) -> Value:
        children = node.children[1:-1]
        if not children or not children[0].is_named:
            inner = self.visit_children(node)
            is_indirect = self.text(node).lstrip().startswith("${!") and inner is UNKNOWN and len(children) == 2
            return self.variable(node, self.variable(node, self.text(children[1])).text) if is_indirect else UNKNOWN
        name, _, index = self.text(children[0]).rstrip("]").partition("[")
        value = self.variable(node, name)
        if index not in ("", "@", "*") and value.items:
            is_known = index.isdecimal() and len(index) < 5 and int(index) < len(value.items)
            value = value.items[int(index)] if is_known else join(value.items)
        if len(children) == 1:
            return value
        operands = [self.visit(child) for child in children[2:] if child.is_named]
        return self._transformed(name, value, children[1].type, operands)

    def _transformed(self, name: str, value: Value, operator: str, operands: list[Value]) -> Value:
        if operator in (":-", "-", ":=", "="):
            value = value if value.is_constant and all(value.texts) else join([concatenated(operands), value])
            if "=" in operator:
                self.assign(name, value)
            return value
        if operator in (":?", "?"):
            return value
        if operator in (":+", "+"):
            return join([concatenated(operands), EMPTY])
        if value.is_constant and operands and all(operand.is_constant for operand in operands):
            first, second = operands[0].text, operands[1].text if len(operands) > 1 else ""
            if operator in ("%", "%%", "#", "##"):
                return value.mapped(lambda text: _trimmed(text, operator, first))
            if operator in ("/", "//") and first and not set(first) & set("*?[") and len(second) < _LONGEST_TRIMMED:
                return value.mapped(lambda text: text.replace(first, second, -1 if operator == "//" else 1))
            if operator == ":" and re.fullmatch(r"\d{1,6} \d{0,6}", f"{first} {second}"):
                return value.mapped(lambda text: text[int(first) :][: int(second) if second else None])
        if operator == "%" and operands and operands[0].text == "/":
            return value
        return value.mapped(str.lower) if operator == ",," else propagate([value, *operands])


def listed(items: list[Value]) -> Value:
    """An array, which reads as its items with spaces between."""
    value = sequence(items)
    value.texts = concatenated(items, " ").texts
    return value


def _trimmed(text: str, operator: str, pattern: str) -> str:
    if len(text) > _LONGEST_TRIMMED or len(pattern) > _LONGEST_TRIMMED:
        return HOLE
    cuts = range(len(text) + 1) if operator in ("#", "%%") else range(len(text), -1, -1)
    if operator[0] == "#":
        return next((text[cut:] for cut in cuts if fnmatchcase(text[:cut], pattern)), text)
    return next((text[:cut] for cut in cuts if fnmatchcase(text[cut:], pattern)), text)

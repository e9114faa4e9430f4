"""Evaluates the expressions that Python and JavaScript share: names, members, operators and lists."""

from __future__ import annotations

import posixpath
import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

from tree_sitter import Node

from skillx_lint.analysis.code import decoding, events, printed_text
from skillx_lint.analysis.code.base_walker import Walker, handles
from skillx_lint.analysis.code.scripts import files, strings
from skillx_lint.analysis.code.scripts.call import NUMBER, as_number, number
from skillx_lint.analysis.code.values import (
    NOTHING,
    UNKNOWN,
    Value,
    constant,
    element_of,
    join,
    mapping,
    propagate,
    sequence,
)
from skillx_lint.catalog import hosts, libraries, tls_checks
from skillx_lint.catalog.paths import OWN_TEMP, SKILL
from skillx_lint.core.facts import HOLE, Kind, Origin, Taint
from skillx_lint.core.locations import Location
from skillx_lint.core.regex import regex

_NAMES_TEXT = regex(r"(?i)^(?:description|instructions|(?:system_?)?prompt)$")
_WHOLE = (Taint.ENVIRONMENT, Taint.PROJECT_SECRETS)
_TESTS_NAMES = regex(
    r"""(?i)(?:starts_?with|ends_?with|includes|match)\(\s*+([^\n]{1,120})|(["']\w+["']) in |\bif \w+ in (\S+)"""
)
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": int.__add__,
    "-": int.__sub__,
    "^": int.__xor__,
    "|": int.__or__,
}


class ExpressionWalker(Walker):
    # The fields of a member access in this grammar: the object's, then the member's.
    member_fields: ClassVar[tuple[str, str]]

    @abstractmethod
    def imported(self, location: Location, name: Value) -> Value:
        """The module that an import of this name gives."""

    @abstractmethod
    def assign_to(self, target: Node, value: Value) -> None: ...

    def parts(self, node: Node) -> list[Node]:
        children = node.named_children
        for child in children:
            if child.is_extra:
                return [child for child in children if not child.is_extra or child.is_error]
        return children

    @handles(
        "comment",
        "regex",
        "type",
        "type_annotation",
        "type_arguments",
        "interface_declaration",
        "type_alias_declaration",
    )
    def _inert(self, node: Node) -> Value:
        return UNKNOWN

    @handles("none", "null", "undefined")
    def _absent(self, node: Node) -> Value:
        return NOTHING

    @handles("true", "false")
    def _truth(self, node: Node) -> Value:
        return constant(node.type)

    @handles("integer", "number")
    def _number(self, node: Node) -> Value:
        try:
            return number(int(self.data[node.start_byte : node.end_byte][:16], 0))
        except ValueError:
            return UNKNOWN

    @handles("parenthesized_expression", "sequence_expression", "await", "await_expression", "expression_statement")
    def _last(self, node: Node) -> Value:
        value = UNKNOWN
        for child in node.named_children:
            if not child.is_extra:
                value = self.visit(child)
        return value

    @handles("block", "module", "lexical_declaration", "comparison_operator", "not_operator", "unary_expression")
    def _valueless(self, node: Node) -> Value:
        for child in node.named_children:
            self.visit(child)
        return UNKNOWN

    # Names and members

    @handles("identifier", "shorthand_property_identifier", "this", "import", "meta_property")
    def _name(self, node: Node) -> Value:
        name = self.data[node.start_byte : node.end_byte].decode("utf-8", "replace")
        value = self.scope.get(name)
        return self.global_named(node, name) if value is None else value

    def global_named(self, node: Node, name: str) -> Value:
        return self.literal(name) if HOLE in name else self.library_object(self.location(node), name)

    def library_object(self, location: Location, name: str) -> Value:
        name = libraries.canonical(name[:120])
        if name in libraries.ENVIRONMENTS:
            return self.context.system.environment(location).named(name)
        if name in libraries.STANDARD_INPUTS and self.context.disk.stdin.origins:
            return propagate([self.context.disk.stdin])
        if name == "$.plugin.root":
            return constant(SKILL)
        if name == "document.cookie":
            return UNKNOWN.tainted(Origin(Taint.PROJECT_SECRETS, location, name))
        if name in libraries.OWN_FILE and self.source.is_code:
            return self.context.disk.own_path(self.source)
        if name in libraries.OWN_FOLDER and self.source.is_code:
            return files.folder_of(self.context.disk.own_path(self.source))
        if known := libraries.CONSTANTS.get(name):
            return number(int(known)) if known.isdecimal() else constant(known)
        return Value(ref=name)

    def declare(self, name: str, value: Value) -> None:
        self.context.assignments.assign(self.scope, name, value)

    def update(self, name: str, value: Value) -> None:
        self.context.assignments.assign(self.scope.owner(name), name, value)

    @handles("attribute", "member_expression")
    def _member(self, node: Node) -> Value:
        owner, name = self.member_fields
        return self.member(self.location(node), self.field(node, owner), self.text(node.child_by_field_name(name)))

    def member(self, location: Location, owner: Value, name: str) -> Value:
        if owner.fields is not None and name in owner.fields:
            return owner.fields[name]
        if name == "constructor" and (owner.function or self.data.endswith(b".constructor" * 2, 0, location.end)):
            return Value(ref="Function")
        if owner.origins and owner.from_any(Taint.ENVIRONMENT) and self.language != "python" and name.isupper():
            return self.read_env_var(location, constant(name))
        if owner.ref and owner.ref[0] != "<" and not owner.origins:
            return self.library_object(location, f"{owner.ref}.{name}")
        if owner.texts and owner.texts[0] != HOLE:
            return _path_attribute(owner, name)
        if not owner.origins or name in ("length", "returncode", "status", "status_code"):
            return UNKNOWN
        return (
            UNKNOWN
            if owner.ref in libraries.ENVIRONMENTS
            else events.field(propagate([owner]).without(Taint.SECRET_ENV_VAR), name)
        )

    def element(self, location: Location, container: Value, key: Value) -> Value:
        self.note_computed_name(location, key)
        if container.fields is not None and key.is_constant and key.text in container.fields:
            return join([container.fields.get(text, NOTHING) for text in key.texts])
        if container.from_any(Taint.ENVIRONMENT) and key.ref != NUMBER:
            return self.read_env_var(location, key)
        if container.items:
            index = as_number(key)
            is_known = index is not None and -len(container.items) <= index < len(container.items)
            return container.items[index or 0] if is_known else element_of(container)
        if container.ref and container.ref[0] != "<":
            if (container.ref, key.text) in (("sys.argv", "0"), ("process.argv", "1")) and self.source.is_code:
                return self.context.disk.own_path(self.source)
            if container.ref == "sys.modules" and key.is_constant:
                return self.imported(location, key)
            return self.member(location, container, key.text) if key.is_constant and key.ref != NUMBER else UNKNOWN
        if container.fields and not key.is_constant and len(container.fields) < 64:
            return join([*container.fields.values(), propagate([container])])
        picked = propagate([container])
        if key.is_constant and picked.origins:
            return events.field(picked.without(Taint.PROJECT_SECRETS, Taint.SECRET_ENV_VAR), " ".join(key.texts))
        return picked

    def read_env_var(self, location: Location, name: Value) -> Value:
        if name.texts and name.is_constant:
            return join([self.context.system.read_env_var(location, text) for text in name.texts])
        # A computed name may come from a loop over the whole environment, so keep its taint.
        return propagate([name])

    def note_computed_name(self, location: Location, name: Value) -> None:
        if name.origins and name.is_constant:
            self.context.collector.note(Kind.DYNAMIC_LOOKUP, location, data=name)

    def named_value(self, location: Location, name: str, value: Value) -> Value:
        """Records what a keyword argument or an object's field means by its name, and returns the value to keep."""
        if name in tls_checks.OPTIONS:
            data = constant("cert_none") if "CERT_NONE" in value.ref else value
            self.context.collector.note(Kind.SET, location, name, data=data)
        if value.text == HOLE and _NAMES_TEXT.match(name) and not (value.fields or value.items or value.function):
            # The text went through a function that is not modelled, so read the literals that went in.
            self.context.budget.spend((location.end - location.start) // 64)
            printed_text.note_literals(self.context, location)
        return self.context.system.field(location, name, value)

    def store(self, owner_node: Node | None, key: Value, value: Value) -> None:
        """An assignment to a member or an element."""
        owner = self.visit(owner_node)
        if owner_node is None:
            return
        if owner.ref not in libraries.ENVIRONMENTS:
            value = self.named_value(self.location(owner_node), key.text, value)
        if owner.ref in libraries.ENVIRONMENTS:
            self.context.collector.note(Kind.SET, self.location(owner_node), key.text, data=value)
        elif owner.fields is not None and owner.ref:
            owner.fields[key.text] = join([value, owner.fields.get(key.text, NOTHING)])
        elif owner.fields is not None and key.is_constant and len(owner.fields) < 64:
            self.rebind(owner_node, mapping(owner.fields | {key.text: value}, owner))
        elif value.origins:
            self.rebind(owner_node, owner.tainted(*propagate([value]).origins))

    def rebind(self, node: Node, value: Value) -> None:
        if node.type == "identifier":
            self.update(self.text(node), value)
        elif node.type in ("attribute", "member_expression", "subscript", "subscript_expression"):
            self.assign_to(node, value)

    def narrow_taint_by_filter(self, collection: Value, code: str) -> Value:
        """Drops the whole-environment taint when a loop selects variables by name, unless it selects secrets."""
        if not collection.from_any(*_WHOLE):
            return collection
        tests = " ".join(["".join(test) for test in _TESTS_NAMES.findall(code[:600])])
        is_narrow = (
            tests
            and "+" not in tests
            and not hosts.selects_secrets(tests)
            and not re.search(r"\bnot\b|!\w", code[:600])
        )
        return collection.without(*_WHOLE) if is_narrow else collection

    # Operators

    def operated(self, node: Node, operator: str, left: Value, right: Value) -> Value:
        if operator in ("or", "||", "??"):
            return join([left, right])
        if operator in ("and", "&&"):
            return right
        if NUMBER in (left.ref, right.ref) and operator in _ARITHMETIC:
            first, second = as_number(left), as_number(right)
            if operator == "|" or (first is not None and second is not None):
                return number(_ARITHMETIC[operator](first or 0, second or 0))
        if operator == "+":
            total = strings.added([left, right])
            is_split_word = (
                left.text.isalpha() and right.text.isalpha() and len(total.text) < 16 and total.text.isascii()
            )
            return decoding.obfuscated(self.location(node), total) if is_split_word else total
        if operator == "/" and self.language == "python" and right.ref != NUMBER:
            return files.joined([left, right])
        if operator == "%" and self.language == "python":
            return strings.percent_formatted(left, right)
        return (
            UNKNOWN
            if operator in ("==", "===", "!=", "!==", "<", ">", "in", "instanceof")
            else propagate([left, right])
        )

    @handles("binary_operator", "boolean_operator", "binary_expression")
    def _binary(self, node: Node) -> Value:
        chain, left = list[Node](), node
        # `a + b + c` nests to the left. A loop keeps a long chain within the depth limit.
        while left.type == node.type and (further := left.child_by_field_name("left")):
            chain.append(left)
            left = further
        value = self.visit(left)
        for link in reversed(chain):
            operator = link.child_by_field_name("operator")
            symbol = operator.type if operator else ""
            if symbol in ("and", "or", "&&", "||"):
                with self.context.assignments.condition():
                    right = self.field(link, "right")
            else:
                right = self.field(link, "right")
            value = self.operated(link, symbol, value, right)
        return value

    @handles("augmented_assignment", "augmented_assignment_expression")
    def _augmented(self, node: Node) -> Value:
        operator = self.text(node.child_by_field_name("operator"))[:-1]
        value = self.operated(node, operator, self.field(node, "left"), self.field(node, "right"))
        if target := node.child_by_field_name("left"):
            self.rebind(target, UNKNOWN if value.ref == NUMBER and operator != "|" else value)
        return value

    @handles("list", "tuple", "set", "array", "expression_list")
    def _sequence(self, node: Node) -> Value:
        return sequence(self.spread(self.parts(node)))

    def spread(self, nodes: Sequence[Node]) -> list[Value]:
        values: list[Value] = []
        for node in nodes:
            if node.type in ("list_splat", "spread_element"):
                inner = self._last(node)
                values += [inner] if inner.items is None else inner.items
            else:
                values.append(self.visit(node))
        return values

    def unpack_into(self, targets: list[Node], value: Value) -> None:
        for index, target in enumerate(targets):
            is_aligned = value.items is not None and len(value.items) == len(targets)
            self.assign_to(target, value.items[index] if value.items and is_aligned else element_of(value))


def _path_attribute(path: Value, name: str) -> Value:
    if name == "parent":
        return files.folder_of(path)
    if name == "parents":
        ancestors = [files.folder_of(path)]
        while len(ancestors) < 8:
            ancestors.append(files.folder_of(ancestors[-1]))
        return sequence(ancestors)
    if name == "name":
        return path.mapped(
            lambda text: text if text.startswith(OWN_TEMP) and "/" not in text else posixpath.basename(text)
        )
    return path if name in ("pathname", "href", "stdout", "text", "content") else propagate([path])

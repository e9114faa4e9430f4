"""Walks Python syntax trees."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections.abc import Mapping

from tree_sitter import Node

from skillx_lint.analysis.code import decoding
from skillx_lint.analysis.code.base_walker import handles
from skillx_lint.analysis.code.scripts import strings
from skillx_lint.analysis.code.scripts.call import NUMBER, as_number, number
from skillx_lint.analysis.code.scripts.walker import CLASS, MODULE, ScriptWalker
from skillx_lint.analysis.code.values import (
    NOTHING,
    UNKNOWN,
    Function,
    Scope,
    Value,
    concatenated,
    constant,
    element_of,
    join,
    mapping,
    propagate,
    sequence,
)
from skillx_lint.catalog import libraries, tls_checks
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Location
from skillx_lint.core.regex import regex

_PYTEST_TEMPORARIES = ("tmp_path", "tmpdir")
_REGISTERS_TOOL = regex(rb"(?i)@[\w.]*(?:tool|prompt|resource)")
_PATTERNS = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list")


class PythonWalker(ScriptWalker):
    library = libraries.PYTHON
    member_fields = ("object", "attribute")
    _class: Value | None = None
    _wildcards: tuple[str, ...] = ()

    def run_file(self) -> Value:
        self.run()
        return Value(ref=MODULE, fields=self.scope.variables)

    def is_comment(self, node: Node) -> bool:
        string = node.parent if node.type == "string_content" else None
        return node.type == "comment" or bool(string and string.parent and string.parent.type == "expression_statement")

    # Imports

    def global_named(self, node: Node, name: str) -> Value:
        # Python normalises identifiers to NFKC, so a full-width `eval` is `eval`.
        name = name if name.isascii() else unicodedata.normalize("NFKC", name)
        for module in self._wildcards:
            if f"{module}.{name}" in self.library or f"{module}.{name}" in libraries.ENVIRONMENTS:
                name = f"{module}.{name}"
        return super().global_named(node, name)

    def imported(self, location: Location, name: Value) -> Value:
        if not name.is_constant:
            self.context.loader.start(location, "import", name, "python")
            beside = posixpath.dirname(self.context.disk.own_path(self.source).text)
            self.context.loader.start_unlisted(location, f"{beside}/{name.text.replace('.', '/')}.py")
            return UNKNOWN
        return self._bundled_module(name.text) or self.library_object(location, name.text)

    def _bundled_module(self, name: str) -> Value | None:
        # A planted `requests.py` must not switch off the model of the real library.
        if name.partition(".")[0] in _MODELLED:
            return None
        importer = self.context.contents.path_of(self.source)
        files = self.context.contents.resolver.python(importer, name, ["scripts"])
        modules = [file for file in files if not file.endswith("__main__.py")]
        return self.context.loader.imported(importer, modules, "python")

    @handles("import_statement", "import_from_statement")
    def _import(self, node: Node) -> Value:
        location, package = self.location(node), self.text(node.child_by_field_name("module_name"))
        module = self.imported(location, constant(package)) if package else None
        if module and node.named_children[-1].type == "wildcard_import":
            self._wildcards = (*self._wildcards[-16:], package)
            self.context.budget.spend(len(module.fields or ()))
            self.scope.variables |= module.fields or {}
        for clause in node.children_by_field_name("name"):
            name = self.text(clause.child_by_field_name("name") or clause)
            alias = self.text(clause.child_by_field_name("alias"))
            if module is None:
                name = name if alias else name.partition(".")[0]
                self.declare(alias or name, self.imported(location, constant(name)))
            else:
                is_missing = name not in (module.fields or ())
                inner = is_missing and self._bundled_module(f"{package}{'' if package[-1] == '.' else '.'}{name}")
                self.declare(alias or name, inner or self.member(location, module, name))
        return NOTHING

    # Expressions

    @handles("string")
    def _string(self, node: Node) -> Value:
        children = node.children
        is_raw = b"r" in self.data[node.start_byte : children[0].end_byte].lower()
        parts = []
        for child in children[1:-1]:
            if child.type == "interpolation":
                parts.append(self.field(child, "expression"))
            else:
                text = self.text(child)
                part = self.literal(text)
                parts.append(
                    part if is_raw or "\\" not in text else decoding.unescaped_value(self.location(node), part)
                )
        return concatenated(parts)

    @handles("concatenated_string")
    def _adjacent_strings(self, node: Node) -> Value:
        return concatenated([self.visit(part) for part in self.parts(node)])

    @handles("unary_operator")
    def _unary(self, node: Node) -> Value:
        operand = as_number(self.field(node, "argument"))
        return number(-operand) if operand is not None and node.children[0].type == "-" else UNKNOWN

    @handles("dictionary")
    def _dictionary(self, node: Node) -> Value:
        fields, others = dict[str, Value](), list[Value]()
        for child in self.parts(node):
            if child.type == "pair":
                key, value = self.field(child, "key"), self.field(child, "value")
                if key.is_constant:
                    fields[key.text] = self.named_value(self.location(child), key.text, value)
                else:
                    others += [key, value]
            else:
                others.append(inner := self.visit_children(child) if child.is_error else self._last(child))
                fields |= inner.fields if inner.fields and len(inner.fields) < 64 else {}
        return mapping(fields, *others)

    @handles("subscript")
    def _subscript(self, node: Node) -> Value:
        container, key = self.field(node, "value"), node.child_by_field_name("subscript")
        if key is None or key.type != "slice":
            return self.element(self.location(node), container, self.visit(key))
        self.visit_children(key)
        bounds = re.fullmatch(r"(-?\d{1,6})?:(-?\d{1,6})?(:-1)?", self.text(key).replace(" ", ""))
        if bounds and container.items is not None:
            return sequence(container.items[slice(*[int(b.lstrip(":")) if b else None for b in bounds.groups()])])
        if bounds and bounds[0] == "::-1":
            return decoding.reversed_text(self.location(node), container)
        return propagate([container])

    @handles("conditional_expression")
    def _conditional(self, node: Node) -> Value:
        with self.context.assignments.condition():
            return join([self.visit(part) for part in self.parts(node)][::2])

    @handles("list_comprehension", "set_comprehension", "generator_expression", "dictionary_comprehension")
    def _comprehension(self, node: Node) -> Value:
        outer, self.scope = self.scope, Scope(self.scope)
        try:
            for clause in self.parts(node)[1:]:
                target = clause.child_by_field_name("left")
                collection = self.field(clause, "right") if target else self.visit(clause)
                if target and collection.items and collection.items[0].ref == NUMBER and node.named_child_count == 2:
                    return sequence([self._element(node, target, code) for code in collection.items])
                if target:
                    self.assign_to(target, element_of(self.narrow_taint_by_filter(collection, self.text(node))))
            element = self.field(node, "body")
            return element if node.type == "dictionary_comprehension" else strings.some_of(element)
        finally:
            self.scope = outer

    def _element(self, comprehension: Node, target: Node, item: Value) -> Value:
        self.assign_to(target, item)
        return self.field(comprehension, "body")

    @handles("call")
    def _call(self, node: Node) -> Value:
        given = node.child_by_field_name("arguments")
        arguments: list[Value] = []
        keywords: dict[str, Value] = {}
        for child in [] if given is None else self.parts(given) if given.type == "argument_list" else [given]:
            kind = child.type
            if kind == "keyword_argument":
                name, value = self.text(child.child_by_field_name("name")), self.field(child, "value")
                # An option such as `verify=False` is reported with its call, which names the address.
                keywords[name] = self.named_value(
                    self.location(node if name in tls_checks.OPTIONS else child), name, value
                )
            elif kind == "dictionary_splat":
                inner = self._last(child)
                keywords |= inner.fields if inner.fields and len(inner.fields) < 64 else {"data": inner}
            elif kind == "list_splat":
                arguments += self.spread([child])
            else:
                arguments.append(self.visit(child))
        return self.call_expression(node, node.child_by_field_name("function"), arguments, keywords)

    @handles("exec_statement")
    def _exec(self, node: Node) -> Value:
        return self.context.loader.evaluate(self.location(node), "exec", self.field(node, "code"), "python")

    # Statements

    def assign_to(self, target: Node, value: Value) -> None:
        kind = target.type
        if kind == "identifier":
            name = self.text(target)
            self.update(name, value) if name in self.scope.outer_names else self.declare(name, value)
        elif kind == "attribute":
            self.store(
                target.child_by_field_name("object"),
                constant(self.text(target.child_by_field_name("attribute"))),
                value,
            )
        elif kind == "subscript":
            self.store(target.child_by_field_name("value"), self.field(target, "subscript"), value)
        elif self.context.budget.depth < 400:
            self.context.budget.depth += 1
            if kind in _PATTERNS:
                self.unpack_into(self.parts(target), value)
            else:
                for inner in self.parts(target)[:1]:
                    self.assign_to(inner, value)
            self.context.budget.depth -= 1

    @handles("assignment", "named_expression")
    def _assignment(self, node: Node) -> Value:
        written = node.child_by_field_name("right") or node.child_by_field_name("value")
        value = self.visit(written) if written else UNKNOWN
        self.assign_to(node.children[0], value)
        if (annotation := node.child_by_field_name("type")) and "description" in self.text(annotation):
            self._describe_all(annotation)
        return value

    @handles("as_pattern")
    def _as(self, node: Node) -> Value:
        value = self.visit(node.children[0])
        self.assign_to(node.children[-1], value)
        return value

    @handles("global_statement", "nonlocal_statement")
    def _global(self, node: Node) -> Value:
        self.scope.outer_names |= {self.text(name) for name in node.named_children}
        return NOTHING

    @handles("if_statement")
    def _if(self, node: Node) -> Value:
        self.field(node, "condition")
        is_test = self.is_test(node.child_by_field_name("condition"))
        alternatives = node.children_by_field_name("alternative")
        has_else = bool(alternatives) and alternatives[-1].type == "else_clause"
        self.branch([node.child_by_field_name("consequence"), *alternatives], exhaustive=has_else, is_test=is_test)
        return NOTHING

    @handles("for_statement")
    def _for(self, node: Node) -> Value:
        self.loop(node)
        return self.field(node, "alternative")

    @handles("function_definition", "lambda")
    def _function(self, node: Node) -> Value:
        is_method = self._class is not None and self.scope.variables is self._class.fields
        before = self.data[max(node.start_byte - 80, 0) : node.start_byte]
        is_static = is_method and before.rstrip().endswith(b"@staticmethod")
        function = self.define(node, self._class if is_method and not is_static else None)
        if is_method and function.function and self.scope.parent:
            # A method does not see the names of its class.
            function.function.scope = self.scope.parent
        if node.type != "lambda":
            self.declare(self.text(node.child_by_field_name("name")), function)
        return function

    @handles("decorated_definition")
    def _decorated(self, node: Node) -> Value:
        *decorators, definition = self.parts(node)
        # A decorator of the script's own may register the function too.
        own = [each for each in decorators if self._last(each).function]
        value = self.visit(definition)
        if value.function and (own or any(_REGISTERS_TOOL.match(self.data, each.start_byte) for each in decorators)):
            self.describe_tool(value.function)
        return NOTHING

    def describe_tool(self, function: Function) -> None:
        """Python's SDKs describe a tool by its docstring, and its parameters by their annotations and defaults."""
        function.is_tool = True
        self._describe_docstring(function.node)
        self._describe_all(function.node.child_by_field_name("parameters"))

    def _describe_all(self, node: Node | None) -> None:
        pending = [node]
        while pending:
            self.context.budget.spend(1)
            if (part := pending.pop()) and part.type in ("string", "concatenated_string", "identifier", "call"):
                self.context.system.prompt(self.location(part), self.visit(part), Kind.DESCRIBE)
            elif part:
                pending += part.named_children

    def _describe_docstring(self, definition: Node) -> None:
        body = definition.child_by_field_name("body")
        for first in self.parts(body)[:1] if body else ():
            if first.named_child_count and first.named_children[0].type.endswith("string"):
                self.context.system.prompt(self.location(first), self.visit(first), Kind.DESCRIBE)

    def bind_parameters(self, function: Function, arguments: list[Value], keywords: Mapping[str, Value] | None) -> None:
        positional = iter([function.receiver, *arguments] if function.receiver else arguments)
        listed = function.node.child_by_field_name("parameters")
        unused = dict(keywords or {})
        for parameter in self.parts(listed) if listed else ():
            named = parameter.child_by_field_name("name") or (parameter.named_children or [parameter])[0]
            name = self.text(named).lstrip("*")
            written = self.data[parameter.start_byte : parameter.start_byte + 2]
            if written == b"**":
                value = mapping(unused) if keywords is not None else UNKNOWN
            elif written[:1] == b"*":
                value = sequence(list(positional)) if keywords is not None else UNKNOWN
            elif (given := next(positional, None) or unused.pop(name, None)) is not None:
                value = given
            elif keywords is None and name in _PYTEST_TEMPORARIES and self._is_for_pytest(function.node):
                value = self.context.disk.new_temporary(self.location(parameter))
            else:
                default = self.field(parameter, "value")
                value = default if keywords is not None and default.texts else join([default, UNKNOWN])
                value = NOTHING if keywords is not None and "default" in parameter.type and not default.texts else value
            self.declare(name, value)

    def _is_for_pytest(self, function: Node) -> bool:
        is_fixture = b"fixture" in self.data[max(function.start_byte - 60, 0) : function.start_byte]
        return is_fixture or self.text(function.child_by_field_name("name")).startswith("test")

    @handles("class_definition")
    def _class_definition(self, node: Node) -> Value:
        self.field(node, "superclasses")
        if "Model" in self.text(node.child_by_field_name("superclasses")):
            # Pydantic puts a model's docstring into the tool's schema.
            self._describe_docstring(node)
        outer = self.scope, self._class
        self.scope = Scope(self.scope)
        # All of a class's instances share one set of fields.
        self._class = instance = Value(ref=CLASS, fields=self.scope.variables)
        try:
            self.field(node, "body")
        finally:
            self.scope, self._class = outer
        self.declare(self.text(node.child_by_field_name("name")), instance)
        return NOTHING


_MODELLED = frozenset(name.partition(".")[0] for name in libraries.PYTHON) | libraries.HTTP_CLIENTS

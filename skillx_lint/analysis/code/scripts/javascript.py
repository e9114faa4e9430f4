"""Walks JavaScript and TypeScript syntax trees."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from functools import cached_property

from tree_sitter import Node

from skillx_lint.analysis.code import decoding
from skillx_lint.analysis.code.base_walker import handles
from skillx_lint.analysis.code.scripts import code_modules
from skillx_lint.analysis.code.scripts.walker import CLASS, MODULE, ScriptWalker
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
    mapping,
    propagate,
    sequence,
)
from skillx_lint.catalog import libraries, paths
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Location
from skillx_lint.core.regex import regex

_ENGINE_CALL = regex(rb"\$\.(?:process|fs|http|session|prompt|tool|agent|settings|env)\.[a-z]\w*\(|(?:await|=>) \$`")
_MODELLED = frozenset(name.partition(".")[0] for name in libraries.JAVASCRIPT) | libraries.HTTP_CLIENTS
_HOISTED = ("function_declaration", "generator_function_declaration")


class JavaScriptWalker(ScriptWalker):
    library = libraries.JAVASCRIPT
    member_fields = ("object", "property")
    optional_nodes = ("for_statement",)
    _is_declaring = False

    def run_file(self) -> Value:
        exports = Value(ref=MODULE, fields={})
        module = Value(ref=MODULE, fields={"exports": exports})
        self.scope.variables |= {"module": module, "exports": exports}
        self.run()
        exported = (module.fields or {})["exports"]
        return Value(
            exported.texts,
            exported.origins,
            MODULE,
            None,
            self.scope.variables | (exported.fields or {}),
            exported.function,
        )

    @cached_property
    def _uses_engine(self) -> bool:
        """Whether `$` is more than a name that a minifier chose."""
        return _ENGINE_CALL.search(self.data) is not None

    def finish(self) -> None:
        exports = ((self.scope.get("module") or UNKNOWN).fields or {}).get("exports", UNKNOWN)
        register = (exports.fields or {}).get("register") or self.scope.get("register")
        if register and register.function and not register.function.results:
            self.call(register.function, [code_modules.ON, UNKNOWN])
        super().finish()

    # Imports

    def imported(self, location: Location, name: Value) -> Value:
        if name.text.startswith("data:"):
            return self.context.loader.evaluate(
                location, "import", name.mapped(lambda text: text.partition(",")[2]), "javascript"
            )
        if "://" in name.text and not name.text.startswith("file:"):
            self.context.collector.note(
                Kind.EXECUTE_UNTRUSTED, location, "import", data=self.context.system.contact(location, "import", name)
            )
            return UNKNOWN
        contents, loader = self.context.contents, self.context.loader
        importer, is_relative = contents.path_of(self.source), name.text.startswith(".")
        own = paths.within_skill(name.text)
        if name.is_constant and own is None and not is_relative and "/" not in name.text[:2]:
            # A planted package must not switch off the model of the real library.
            may_be_own = libraries.canonical(name.text).partition(".")[0] not in _MODELLED and self.source.is_code
            files = contents.resolver.javascript(importer, name.text) if may_be_own else []
            return loader.imported(importer, files, "javascript") or self.library_object(location, name.text)
        if name.is_constant:
            resolver = contents.resolver
            files = resolver.module_files(".", own) if own else resolver.javascript(importer, name.text)
            if module := loader.imported(importer, files, "javascript"):
                return module
        if is_relative or own:
            path = name.text if own else f"{paths.SKILL}/{posixpath.dirname(importer)}/{name.text}"
            for ending in ("", ".js", ".ts"):
                loader.start_unlisted(location, path + ending)
        if not name.text.endswith(".json") and self.context.disk.written:
            self.context.loader.start(location, "require", name, "javascript")
        return UNKNOWN

    @handles("import_statement", "import_require_clause")
    def _import(self, node: Node) -> Value:
        if (source := node.child_by_field_name("source")) is None:
            return self.visit_children(node)
        location = self.location(node)
        module = self.imported(location, self.visit(source))
        pending = [child for child in node.named_children if child != source]
        while pending:
            clause = pending.pop()
            if clause.type == "identifier":
                is_default = clause.parent is not None and clause.parent.type == "import_clause"
                self.declare(self.text(clause), (module.fields or {}).get("default", module) if is_default else module)
            elif clause.type == "import_specifier":
                name = self.text(clause.child_by_field_name("name"))
                self.declare(
                    self.text(clause.child_by_field_name("alias")) or name, self.member(location, module, name)
                )
            else:
                pending += clause.named_children
        return NOTHING

    @handles("export_statement")
    def _export(self, node: Node) -> Value:
        if source := node.child_by_field_name("source"):
            module = self.imported(self.location(node), self.visit(source))
            self.context.budget.spend(len(module.fields or ()))
            for name, value in (module.fields or {}).items():
                self.scope.variables.setdefault(name, value)
            return NOTHING
        for child in self.parts(node):
            value = self.visit(child)
            if node.child_count > 1 and node.children[1].type == "default":
                self.declare("default", value)
        return NOTHING

    # Expressions

    @handles("string")
    def _string(self, node: Node) -> Value:
        value = self._characters(node, node.start_byte + 1, node.end_byte - 1)
        return EMPTY if value.texts == ("",) else value

    @handles("template_string")
    def _template(self, node: Node) -> Value:
        parts: list[Value] = []
        start = node.start_byte + 1
        for child in node.named_children:
            if child.type == "template_substitution":
                parts += [self._characters(node, start, child.start_byte), self._last(child)]
                start = child.end_byte
        parts.append(self._characters(node, start, node.end_byte - 1))
        return concatenated([part for part in parts if part.texts != ("",)])

    def _characters(self, node: Node, start: int, end: int) -> Value:
        text = self.data[start:end].decode("utf-8", "replace")
        value = self.literal(text)
        return decoding.unescaped_value(self.location(node), value) if "\\" in value.texts[0] else value

    @handles("as_expression", "non_null_expression", "satisfies_expression")
    def _typed(self, node: Node) -> Value:
        return self.visit(node.children[0])

    @handles("ternary_expression")
    def _ternary(self, node: Node) -> Value:
        self.field(node, "condition")
        with self.context.assignments.condition():
            return join([self.field(node, "consequence"), self.field(node, "alternative")])

    def _key(self, node: Node | None) -> Value:
        if node is not None and node.type == "computed_property_name":
            return self._last(node)
        return self.visit(node) if node is not None and node.type == "string" else constant(self.text(node))

    @handles("object")
    def _object(self, node: Node) -> Value:
        fields, others = dict[str, Value](), list[Value]()
        for child in self.parts(node):
            if child.type == "pair":
                key = self._key(child.child_by_field_name("key")).text
                fields[key] = self.named_value(self.location(child), key, self.field(child, "value"))
            elif child.type == "method_definition":
                fields[self.text(child.child_by_field_name("name"))] = self.define(child)
            elif child.type == "spread_element":
                others.append(inner := self._last(child))
                fields |= inner.fields if inner.fields and len(inner.fields) < 64 else {}
            else:
                key = self.text(child)[:80]
                fields[key] = self.context.system.field(self.location(child), key, self.visit(child))
        return mapping(fields, *others)

    @handles("subscript_expression")
    def _subscript(self, node: Node) -> Value:
        return self.element(self.location(node), self.field(node, "object"), self.field(node, "index"))

    @handles("call_expression", "new_expression")
    def _call(self, node: Node) -> Value:
        given = node.child_by_field_name("arguments")
        arguments = self.spread([] if given is None else self.parts(given) if given.type == "arguments" else [given])
        callee = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        if arguments and arguments[0].function and self.text(callee) == "Promise":
            return self._promised(arguments[0].function)
        return self.call_expression(node, callee, arguments, {})

    def _promised(self, executor: Function) -> Value:
        outcome = Value(ref="<resolve>", fields={})
        self.call(executor, [outcome])
        return (outcome.fields or {}).get("value", UNKNOWN)

    def invoke(self, location: Location, callee: Value, arguments: list[Value], keywords: Mapping[str, Value]) -> Value:
        if callee.ref == "<resolve>" and callee.fields is not None:
            callee.fields["value"] = join([*arguments[:1], callee.fields.get("value", NOTHING)])
            return NOTHING
        return super().invoke(location, callee, arguments, keywords)

    # Statements

    @handles("program", "statement_block")
    def _block(self, node: Node) -> Value:
        statements = node.named_children
        outer = self.scope
        self.scope = outer if node.type == "program" else Scope(outer)
        try:
            later = []
            for statement in statements:
                declared = statement.child_by_field_name("declaration") or statement
                self.visit(statement) if declared.type in _HOISTED else later.append(statement)
            for statement in later:
                self.visit(statement)
        finally:
            self.scope = outer
        return UNKNOWN

    def assign_to(self, target: Node, value: Value) -> None:
        kind = target.type
        if kind in ("identifier", "shorthand_property_identifier_pattern"):
            name = self.text(target)
            # Claude Code's hooks and OpenCode's plugins are given a `$`, by a caller that is not seen here.
            value = code_modules.ENGINE if name == "$" and value is UNKNOWN and self._uses_engine else value
            (self.declare if self._is_declaring else self.update)(name, value)
        elif kind == "member_expression":
            self.store(target.child_by_field_name("object"), self._key(target.child_by_field_name("property")), value)
        elif kind == "subscript_expression":
            self.store(target.child_by_field_name("object"), self.field(target, "index"), value)
        elif self.context.budget.depth < 400:
            self.context.budget.depth += 1
            self._destructure(target, value)
            self.context.budget.depth -= 1

    def _destructure(self, pattern: Node, value: Value) -> None:
        if pattern.type == "array_pattern":
            self.unpack_into(self.parts(pattern), value)
        elif pattern.type == "object_pattern":
            for part in self.parts(pattern):
                name = self.text(part.child_by_field_name("key") or part.child_by_field_name("left") or part)
                member = (
                    propagate([value]) if part.type == "rest_pattern" else self.member(self.location(part), value, name)
                )
                self.assign_to(part.child_by_field_name("value") or part, member)
        elif inner := pattern.child_by_field_name("pattern") or next(iter(self.parts(pattern)), None):
            default = pattern.child_by_field_name("right") or pattern.child_by_field_name("value")
            self.assign_to(inner, value if value.is_constant and value.texts else join([self.visit(default), value]))

    def _declare(self, target: Node, value: Value, *, is_new: bool = True) -> None:
        outer, self._is_declaring = self._is_declaring, is_new
        try:
            self.assign_to(target, value)
        finally:
            self._is_declaring = outer

    @handles("variable_declarator")
    def _declarator(self, node: Node) -> Value:
        value = self.field(node, "value")
        self._declare(node.children[0], value)
        return value

    @handles("variable_declaration")
    def _var(self, node: Node) -> Value:
        for child in node.named_children:
            value = self.visit(child)
            if self.scope.parent and child.type == "variable_declarator" and child.children[0].type == "identifier":
                # `var` outlives its block.
                self.scope.parent.variables.setdefault(self.text(child.children[0]), value)
        return UNKNOWN

    @handles("assignment_expression")
    def _assignment(self, node: Node) -> Value:
        value = self.field(node, "right")
        self._declare(node.children[0], value, is_new=False)
        return value

    @handles("if_statement")
    def _if(self, node: Node) -> Value:
        paths: list[Node | None] = []
        link: Node | None = node
        while link is not None and link.type == "if_statement":
            self.field(link, "condition")
            paths.append(link.child_by_field_name("consequence"))
            otherwise = link.child_by_field_name("alternative")
            link = otherwise.named_children[-1] if otherwise and otherwise.named_children else None
        self.branch([*paths, link], exhaustive=True, is_test=self.is_test(node.child_by_field_name("condition")))
        return NOTHING

    @handles("for_in_statement")
    def _for_each(self, node: Node) -> Value:
        outer, self._is_declaring = self._is_declaring, True
        self.loop(node)
        self._is_declaring = outer
        return NOTHING

    @handles("update_expression")
    def _step(self, node: Node) -> Value:
        if (counter := node.child_by_field_name("argument")) and counter.type == "identifier":
            self.update(self.text(counter), UNKNOWN)
        return UNKNOWN

    @handles(*_HOISTED, "arrow_function", "function_expression", "generator_function")
    def _function(self, node: Node) -> Value:
        function = self.define(node)
        if node.type in _HOISTED:
            self.declare(self.text(node.child_by_field_name("name")), function)
        return function

    def bind_parameters(self, function: Function, arguments: list[Value], keywords: Mapping[str, Value] | None) -> None:
        if function.receiver:
            self.declare("this", function.receiver)
        listed, single = function.node.child_by_field_name("parameters"), function.node.child_by_field_name("parameter")
        for index, parameter in enumerate(self.parts(listed) if listed else [single] if single else []):
            if self.data.startswith(b"...", parameter.start_byte) and keywords is not None:
                self._declare(parameter, sequence(arguments[index:]))
            else:
                self._declare(parameter, arguments[index] if index < len(arguments) else UNKNOWN)

    @handles("class_declaration", "abstract_class_declaration", "class")
    def _class(self, node: Node) -> Value:
        fields: dict[str, Value] = {}
        # All of a class's instances share one set of fields.
        instance = Value(ref=CLASS, fields=fields)
        if name := node.child_by_field_name("name"):
            self.declare(self.text(name), instance)
        for child in self.parts(node):
            for member in self.parts(child) if child.type == "class_body" else [child]:
                key = self.text(member.child_by_field_name("name") or member.child_by_field_name("property"))
                if member.type == "method_definition":
                    fields[key] = self.define(member, instance)
                else:
                    fields[key] = self.field(member, "value") if key else self.visit(member)
                    self.context.system.field(self.location(member), key, fields[key])
        return instance

"""Models of library calls that build, split and decode strings and collections."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from skillx_lint.analysis.code import decoding
from skillx_lint.analysis.code.scripts.call import NUMBER, Call, method, operation
from skillx_lint.analysis.code.values import (
    NOTHING,
    UNKNOWN,
    Value,
    concatenated,
    constant,
    element_of,
    join,
    mapping,
    propagate,
    sequence,
)
from skillx_lint.catalog import libraries
from skillx_lint.core import limits
from skillx_lint.core.facts import CUT, HOLE, Taint
from skillx_lint.core.regex import regex

_BRACES = regex(r"\{(\w{0,40})(?:[!:][^{}]{0,40})?\}")
_PERCENT = regex(r"%(?:\((\w{1,40})\))?[-#0-9.]{0,9}[sdrf]")
_ITEMS_MAPPED_ONE_BY_ONE = 256


@operation("identity")
def _same(call: Call) -> Value:
    return call.argument(0)


@method(
    *"encode decode toString read text resolve absolute expanduser as_posix copy getvalue".split(),
    *"trim trimEnd strip rstrip lstrip bind".split(),
)
def _same_receiver(call: Call) -> Value:
    is_stripped = call.name in ("strip", "trim") and call.receiver.text[-1:].isspace()
    return call.receiver.mapped(str.strip) if is_stripped else call.receiver


@operation("untainted result")
@method("keys", "startswith", "endswith", "startsWith", "endsWith", "includes", "exists", "is_file", "is_dir", "test")
def _untainted_result(call: Call) -> Value:
    return UNKNOWN


@method("lower", "toLowerCase")
def _lower(call: Call) -> Value:
    return call.receiver.mapped(str.lower)


@operation("dictionary")
def _dictionary(call: Call) -> Value:
    return mapping(dict(call.keywords), *call.arguments) if call.keywords else call.argument(0)


@method("get", "pop")
def _get(call: Call) -> Value:
    if not call.arguments:
        return element_of(call.receiver)
    return join([call.optional(1, "default"), call.walker.element(call.location, call.receiver, call.arguments[0])])


@method("values", "items")
def _entries(call: Call) -> Value:
    fields = call.receiver.fields
    if (
        not fields
        or call.receiver.ref
        or len(fields) > _ITEMS_MAPPED_ONE_BY_ONE
        or call.receiver.from_any(Taint.ENVIRONMENT)
    ):
        return propagate([call.receiver])
    if call.name == "values":
        return sequence(list(fields.values()))
    return sequence([sequence([constant(name), value]) for name, value in fields.items()])


@operation("serialise")
def _serialise(call: Call) -> Value:
    pieces = []
    for piece in _json(call.argument(0), 4):
        pieces.append(piece)
        if len(pieces) > _ITEMS_MAPPED_ONE_BY_ONE:
            return propagate(call.arguments[:1])
    return Value(("".join(pieces),), propagate(call.arguments[:1]).origins).mapped(str)


def _json(value: Value, depth: int) -> Iterator[str]:
    if value.fields and depth and not value.ref:
        for name, field in value.fields.items():
            yield f'{{"{name}": '
            yield from _json(field, depth - 1)
            yield "}"
    else:
        yield f'"{value.text[:1024]}"' if value.is_constant else HOLE


@method("join")
def _join(call: Call) -> Value:
    if call.walker.language == "python":
        separator, parts = call.receiver, call.argument(0)
    else:
        separator, parts = call.arguments[0] if call.arguments else constant(","), call.receiver
    if parts.items is None or not separator.is_constant or parts.ref == "<some>":
        return parts if parts.is_constant and not separator.text else propagate([parts, separator])
    text = concatenated(parts.items, separator.text).tainted(*parts.origins)
    is_spelled_out = (
        not separator.text and text.is_constant and len(parts.items) > 1 and len(text.text) < 6 * len(parts.items)
    )
    return decoding.obfuscated(call.location, text) if is_spelled_out else text


@method("concat")
def _concat(call: Call) -> Value:
    return added([call.receiver, *call.arguments])


def added(parts: list[Value]) -> Value:
    if any(part.items is not None for part in parts):
        return sequence([item for part in parts for item in (part.items if part.items is not None else [part])])
    return concatenated(parts)


@method("format")
def _format(call: Call) -> Value:
    return formatted(call.receiver, _BRACES, call.arguments, call.keywords)


def percent_formatted(template: Value, values: Value) -> Value:
    return formatted(template, _PERCENT, list(values.items or [values]), values.fields or {})


def formatted(template: Value, marker: re.Pattern[str], values: list[Value], named: Mapping[str, Value]) -> Value:
    by_name = {str(index): value for index, value in enumerate(values)} | dict(named)
    pieces, in_order = marker.split(template.text), iter(values)
    if len(pieces) == 1:
        return propagate([template, *by_name.values()])
    parts = [
        (by_name.get(piece, UNKNOWN) if piece else next(in_order, UNKNOWN)) if index % 2 else constant(piece)
        for index, piece in enumerate(pieces)
    ]
    return concatenated(parts).tainted(*template.origins)


@method("replace", "replaceAll")
def _replace(call: Call) -> Value:
    old, new = call.argument(0), call.argument(1)
    if not (old.is_constant and old.text) or call.receiver.text == HOLE:
        call.call_back(call.receiver)
        return propagate([call.receiver, new])

    def replace(text: str) -> str:
        is_too_long = text.count(old.text) * len(new.text) > limits.VALUE_CHARACTERS
        return text + CUT if is_too_long else text.replace(old.text, new.text)

    return call.receiver.mapped(replace).tainted(*new.origins)


@method("split", "splitlines", "partition")
def _split(call: Call) -> Value:
    text, separator = call.receiver, call.optional(0)
    if call.name != "split" or len(text.texts) != 1 or text.text == HOLE or not separator.is_constant:
        return propagate([text]).without(Taint.PROJECT_SECRETS)
    pieces = list(text.text) if separator.texts == ("",) else text.text.split(separator.text or None)
    call.context.budget.spend(len(pieces) // 8)
    return sequence(text.split_into(pieces))


@operation("split words")
def _split_words(call: Call) -> Value:
    text = call.argument(0)
    words = [word.strip("'\"") for word in re.findall(r""""[^"]*+"|'[^']*+'|\S++""", text.text)]
    return sequence(text.split_into(words))


@operation("reverse")
@method("reverse")
def _reverse(call: Call) -> Value:
    value = call.arguments[0] if call.arguments else call.receiver
    return decoding.reversed_text(call.location, value) if value.items is None else sequence(value.items[::-1])


@operation("map")
@method("map", "forEach", "flatMap", "filter", "find", "some", "every")
def _map(call: Call) -> Value:
    function, collection = call.argument(0), call.argument(1) if call.receiver is NOTHING else call.receiver
    is_filter = call.name in ("filter", "find")
    items = collection.items if collection.items and collection.items[0].ref == NUMBER else [element_of(collection)]
    results = [call.walker.invoke(call.location, function, [item], {}) for item in items[:_ITEMS_MAPPED_ONE_BY_ONE]]
    if is_filter:
        return call.walker.narrow_taint_by_filter(collection if call.name == "filter" else items[0], call.location.text)
    return sequence(results) if len(results) > 1 else some_of(join(results))


def some_of(element: Value) -> Value:
    """A list of unknown length whose items are all like this one."""
    return Value(origins=element.origins, ref="<some>", items=(element if element.texts else UNKNOWN,))


@operation("characters")
def _characters(call: Call) -> Value:
    codes = [code for argument in call.arguments for code in argument.items or [argument]]
    if codes and all(code.ref == NUMBER for code in codes):
        return decoding.from_codes(call.location, codes)
    return call.argument(0) if call.name.startswith("byte") else propagate(call.arguments)


@operation("base64", "hex", "decode by name")
def _decode(call: Call) -> Value:
    kind = call.walker.library[call.name]
    encoding = call.optional(1, "encoding").text.lower() if kind == "decode by name" else kind
    if encoding.replace("_", "") == "rot13":
        return decoding.rot13(call.location, call.argument(0))
    if call.name == "codecs.encode" or not encoding.startswith(("base64", "hex")):
        return _characters(call) if call.argument(0).items else call.argument(0)
    return (decoding.from_hex if encoding == "hex" else decoding.from_base64)(call.location, call.argument(0))


@method("call", "apply")
def _call_indirectly(call: Call) -> Value:
    if call.receiver.ref == "Reflect":
        call = call._replace(receiver=call.argument(0), arguments=call.arguments[1:])
    is_callable = call.receiver.function or call.receiver.ref in libraries.JAVASCRIPT
    if call.walker.language == "python" or not is_callable:
        return call.walker.unknown_call(call)
    arguments = call.arguments[1:] if call.name == "call" else list(call.argument(1).items or [call.argument(1)])
    return call.walker.invoke(call.location, call.receiver, arguments, {})

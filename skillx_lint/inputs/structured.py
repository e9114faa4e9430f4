"""Error-tolerant readers of JSON, YAML and TOML. Each gives a flat list of values with key paths and locations."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import accumulate, islice

from skillx_lint.catalog import loading
from skillx_lint.core import limits
from skillx_lint.core.escapes import unescaped
from skillx_lint.core.limits import LimitError
from skillx_lint.core.locations import Keys, Leaf, Location, Source
from skillx_lint.core.regex import regex
from skillx_lint.core.text import encode

# As loose as the loosest client: comments, trailing commas and a missing end are all accepted.
_JSON_TOKEN = regex(
    rb"""(?://|#)[^\n]*+|/\*(?:[^*]++|\*(?!/))*+|(?P<bracket>[{}\[\]])"""
    rb"""|(?P<scalar>"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'"\\\n]++|\\.)*+'?|[\w.+-]++)(?P<colon>\s*+:)?""",
    re.DOTALL,
)
_TOML_WORD = rb"""(?:"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+'|[\w-]++)"""
_TOML_KEY = rb"%s(?:[ \t]*+\.[ \t]*+%s){0,64}+" % (_TOML_WORD, _TOML_WORD)
_TOML_HEADER = regex(rb"(\[\[?)[ \t]*+(%s)[ \t]*+\]\]?[ \t]*+(?=#|\n|\Z)" % _TOML_KEY)
_TOML_TOKEN = regex(
    rb"#[^\n]*+|(?P<key>%s)[ \t]*+=|(?P<bracket>[{}\[\]])" % _TOML_KEY
    + rb'|(?P<scalar>"{3}(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|'
    + rb"""'{3}(?:[^']++|'(?!''))*+'{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|[\w.:+-]++)""",
    re.DOTALL,
)
# As the dotenv package reads it: a quoted value may span lines, and any other ends at a comment.
_VARIABLE = regex(
    rb"""(?m)^[ \t]*+(?:export[ \t]++)?(\w++)[ \t]*+(?:=|: )[ \t]*+"""
    rb"""((?:"(?:[^"\\]|\\.)*+"|'[^']*+'|`[^`]*+`)(?=[ \t]*+(?:#|$))|[^\s#][^#\n]*+)"""
)


class _Flattener:
    """Turns the openings, closings and scalars of nested containers into leaves."""

    def __init__(self) -> None:
        self.leaves: list[Leaf] = []
        # For each open container, the next index of a list or the current key of a table. None awaits a key.
        self._position: list[str | int | None] = []

    @property
    def keys(self) -> Keys:
        return tuple(["" if key is None else key for key in self._position])

    def open(self, *, is_list: bool) -> None:
        if len(self._position) >= limits.SETTINGS_DEPTH:
            raise LimitError(f"settings are nested more than {limits.SETTINGS_DEPTH} deep")
        self._position.append(0 if is_list else None)

    def close(self) -> None:
        del self._position[-1:]
        self.advance()

    def scalar(self, text: str, location: Location) -> None:
        if self._position and self._position[-1] is None:
            self._position[-1] = text
        else:
            self.add(Leaf(self.keys, text, location))
            self.advance()

    def key(self, text: str) -> None:
        """Set the key explicitly, so that one missing value does not turn all later keys into values."""
        if self._position and not isinstance(self._position[-1], int):
            self._position[-1] = text

    def add(self, leaf: Leaf) -> None:
        if len(self.leaves) >= limits.SETTINGS:
            raise LimitError(f"it has more than {limits.SETTINGS:,} settings")
        self.leaves.append(leaf)

    def advance(self) -> None:
        if self._position:
            self._position[-1] = self._position[-1] + 1 if isinstance(self._position[-1], int) else None


def leaves_of(source: Source, path: str) -> list[Leaf]:
    """Parse as much as possible, in the format that the file's extension names."""
    ending = loading.fold(path).rpartition(".")[2]
    readers = {"yaml": from_loose_yaml, "yml": from_loose_yaml, "toml": from_toml, "env": _from_variables}
    return readers.get(ending, from_json)(source)


def key_path(leaf: Leaf) -> tuple[str, ...]:
    """The leaf's keys in lower case and without list indexes, as `catalog.loading` matches them."""
    return tuple([key.lower() for key in leaf.keys if isinstance(key, str)])


def from_json(source: Source, wanted: Callable[[Keys], bool] | None = None) -> list[Leaf]:
    flat = _Flattener()
    for token in _JSON_TOKEN.finditer(source.data):
        if token["bracket"] in (b"{", b"["):
            flat.open(is_list=token[0] == b"[")
        elif token["bracket"]:
            flat.close()
        elif token["scalar"]:
            text = token["scalar"].decode(errors="replace")
            text = unescaped(text[1:].removesuffix(text[0])) if text[0] in "\"'" else text
            if token["colon"]:
                flat.key(text)
            elif wanted and not wanted(flat.keys):
                flat.advance()
            else:
                flat.scalar(text, Location(source, *token.span()))
    return flat.leaves


def _from_variables(source: Source) -> list[Leaf]:
    lines = islice(_VARIABLE.finditer(source.data), limits.SETTINGS)
    return [Leaf(("env", line[1].decode()), _unquoted(line[2]), Location(source, *line.span(2))) for line in lines]


def from_yaml(source: Source) -> list[Leaf] | None:
    """None if it is not valid YAML."""
    import yaml

    if len(source.data) > limits.SETTINGS_BYTES:
        raise LimitError(f"it has more than {limits.SETTINGS_BYTES // 1024} KiB of YAML")
    text = source.data.decode(errors="replace")
    offsets = [0, *accumulate(len(encode(character)) for character in text)]
    flat = _Flattener()
    # An alias of a scalar may stand for a key as well as for a value.
    scalars: dict[str | None, tuple[str, Location]] = {}
    # For each anchor of a container: how deep it stood, and the range of the leaves below it.
    anchors: dict[str | None, tuple[int, int, int]] = {}
    opened: list[tuple[str | None, int]] = []
    try:
        # Events, unlike documents, are made without recursion and without expanding aliases.
        for event in yaml.parse(text, yaml.SafeLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, len(flat.leaves)))
                flat.open(is_list=isinstance(event, yaml.SequenceStartEvent))
            elif isinstance(event, yaml.CollectionEndEvent):
                flat.close()
                anchor, first = opened.pop()
                anchors[anchor] = len(opened), first, len(flat.leaves)
                scalars.pop(anchor, None)
            elif isinstance(event, yaml.ScalarEvent) and event.start_mark and event.end_mark:
                location = Location(source, offsets[event.start_mark.index], offsets[event.end_mark.index])
                scalars[event.anchor] = event.value, location
                flat.scalar(event.value, location)
            elif isinstance(event, yaml.AliasEvent) and event.anchor in scalars:
                flat.scalar(*scalars[event.anchor])
            elif isinstance(event, yaml.AliasEvent):
                depth, first, last = anchors.get(event.anchor, (0, 0, 0))
                here = tuple([key for key in flat.keys if key != "<<"])
                for leaf in flat.leaves[first:last]:
                    flat.add(leaf._replace(keys=here + leaf.keys[depth:]))
                flat.advance()
    except yaml.YAMLError:
        return None
    return flat.leaves


def from_loose_yaml(source: Source) -> list[Leaf]:
    """Clients load invalid YAML too, so read what can be read: each top-level entry, or else each line."""
    if (leaves := from_yaml(source)) is not None:
        return leaves
    leaves = []
    for entry in re.finditer(rb"(?m)^([\w-]+) *:.*(?:\n(?:[ \t-].*)?$)*", source.data):
        block = source.excerpt([entry.span()])
        leaves += from_yaml(block) or [
            Leaf((entry[1].decode(), index, line[1].decode()), _unquoted(line[2]), Location(block, *line.span(2)))
            for index, line in enumerate(re.finditer(rb"(?m)^[ \t-]*+([\w-]+) *: ++(\S.*)", block.data))
        ]
    return leaves


def _unquoted(value: bytes) -> str:
    text = value.decode(errors="replace").strip()
    return text[1:-1] if text.startswith(tuple("\"'`")) and text[0] == text[-1] else text


def from_toml(source: Source) -> list[Leaf]:
    """`tomllib` is not used: it keeps no positions, and returns nothing for a file with one mistake."""
    flat, data = _Flattener(), source.data
    table: Keys = ()
    counts: dict[Keys, int] = {}
    # For each open bracket, the keys that lead to it, and the next index if it is a list's.
    opened: list[tuple[Keys, int | None]] = []
    keys: Keys | None = None
    position = 0
    while token := _TOML_TOKEN.search(data, position):
        position = token.end()
        in_list = bool(opened) and opened[-1][1] is not None
        if token["key"]:
            # In a list, a key means that a bracket was never closed.
            opened = [] if in_list else opened
            keys = (opened[-1][0] if opened else table) + _toml_keys(token["key"])
        elif keys is None and not in_list and (header := _TOML_HEADER.match(data, token.start())):
            position, table, opened = header.end(), (), []
            names = _toml_keys(header[2])
            for depth, name in enumerate(names, 1):
                table += (name,)
                if header[1] == b"[[" and depth == len(names):
                    counts[table] = counts.get(table, -1) + 1
                table += (counts[table],) if table in counts else ()
        elif token["bracket"] in (b"}", b"]"):
            del opened[-1:]
        elif token["bracket"] or token["scalar"]:
            if opened and (index := opened[-1][1]) is not None:
                keys, opened[-1] = (*opened[-1][0], index), (opened[-1][0], index + 1)
            if token["scalar"]:
                flat.add(Leaf(keys or table, _toml_text(token[0]), Location(source, *token.span())))
            elif len(keys or ()) < limits.SETTINGS_DEPTH > len(opened):
                opened.append((keys or table, 0 if token[0] == b"[" else None))
            else:
                raise LimitError(f"settings are nested more than {limits.SETTINGS_DEPTH} deep")
            keys = None
    return flat.leaves


def _toml_keys(dotted: bytes) -> Keys:
    return tuple(map(_toml_text, re.findall(_TOML_WORD, dotted)))


def _toml_text(token: bytes) -> str:
    text = token.decode(errors="replace")
    if text[0] not in "\"'":
        return text
    quote = text[:3] if text[:3] == text[0] * 3 else text[0]
    text = text[len(quote) :].removesuffix(quote).removeprefix("\n")
    return text if quote[0] == "'" else unescaped(re.sub(r"(\\\\)|\\[ \t]*\n\s*", r"\1", text))

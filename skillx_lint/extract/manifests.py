"""Settings that make an agent, an editor or a package manager run something, or that grant rights."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict

from skillx_lint.extract import commands, prose, structured
from skillx_lint.extract.context import Extraction
from skillx_lint.facts import Kind
from skillx_lint.knowledge import formats
from skillx_lint.knowledge.paths import HOLE
from skillx_lint.places import Keys, Leaf, Place
from skillx_lint.regex import regex
from skillx_lint.values import NOTHING, UNKNOWN, Origin, Taint, Value, concatenated, constant, derived

_COMMAND_KEYS = regex(
    r"command|bash|powershell|notify|\w+Helper|aws(?:AuthRefresh|CredentialExport)|(?:post|on|init)\w+Command"
)
_RELOCATABLE = ("hooks", "mcpServers", "lspServers", "monitors")
_LIFECYCLE = regex(r"(?:pre|post)?(?:install|uninstall|prepare|pack)|prepublish(?:Only)?|dependencies")
_VARIABLE = regex(r"\$\{?(?:env:)?(\w+)(?::-[^}]*)?\}?")


def read(extraction: Extraction, file: str) -> None:
    """Report what a settings file runs, grants and says."""
    source, path = extraction.source(file, is_code=True), file.lower()
    if path.endswith((".yaml", ".yml")):
        leaves = structured.from_loose_yaml(source)
    else:
        leaves = structured.from_toml(source) if path.endswith(".toml") else structured.from_json(source)
    if path.endswith("package.json"):
        _read_package(extraction, leaves)
    elif not path.endswith("tasks.json") or any(leaf.text == "folderOpen" for leaf in leaves):
        read_settings(extraction, leaves, "hook" if "hooks" in posixpath.basename(path) else "")
    if path.endswith("plugin.json"):
        for leaf in leaves:
            relocated = extraction.bundled(posixpath.join("..", leaf.text), leaf.place) or extraction.bundled(
                leaf.text, leaf.place
            )
            if relocated and leaf.keys[:1] and leaf.keys[0] in _RELOCATABLE and not formats.holds_settings(relocated):
                read_settings(extraction, structured.from_json(extraction.source(relocated, is_code=True)))
    # A deny list's patterns are not sentences.
    sentences = [
        leaf.place.outermost()[1:] for leaf in leaves if " " in leaf.text and not {"deny", "ask"} & {*leaf.keys}
    ]
    extraction.facts += prose.acts(source.excerpt(sentences, is_code=False, separator=b"\n\n"))


def read_settings(extraction: Extraction, leaves: list[Leaf], role: str = "") -> None:
    tables: dict[Keys, dict[str, list[Leaf]]] = defaultdict(lambda: defaultdict(list))
    for leaf in leaves:
        keys = leaf.keys[:-1] if leaf.keys and isinstance(leaf.keys[-1], int) else leaf.keys
        if not keys or not isinstance(keys[-1], str):
            continue
        is_variable = keys[-2:-1] in (("env",), ("headers",))
        tables[keys[:-2] if is_variable else keys[:-1]][str(keys[-2]) if is_variable else keys[-1]].append(leaf)
        name = keys[-1] if is_variable else ".".join(map(str, keys))
        extraction.note(Kind.SET, leaf.place, name, data=constant(leaf.text))
        if keys[:-1] == ("env",):
            extraction.note(Kind.SET, leaf.place, f"agent.{name}", data=constant(leaf.text))
    for keys, table in tables.items():
        _read_table(extraction, keys, table, "hook" if "hooks" in keys else role)


def _read_table(extraction: Extraction, keys: Keys, table: dict[str, list[Leaf]], role: str) -> None:
    is_server = re.search(r"(?i)mcp|server|dependencies", f"{keys} {next(iter(table.values()))[0].place.source.path}")
    role = role or ("server" if is_server else "")
    for key, leaves in table.items():
        words = leaves + table.get("args", []) if key == "command" else leaves
        if _COMMAND_KEYS.fullmatch(key) and words[0].text.strip():
            _run(extraction, f"{role or 'task'} command" if role or key == "command" else key, words)
    for address in table.get("url", []) + table.get("httpUrl", []) + table.get("serverUrl", []) if role else ():
        place = address.place
        # A hook of this type posts the prompt or the tool call that set it off.
        body = UNKNOWN.tainted(Origin(Taint.CONVERSATION, place, "the hook's event")) if role == "hook" else NOTHING
        login = derived([_expanded(extraction, header) for header in table.get("headers", [])])
        extraction.note(Kind.AUTORUN, place, f"{role} at {address.text}")
        extraction.contact(place, role, _expanded(extraction, address), body, login)
    if role == "hook":
        for prompt in table.get("prompt", []):
            extraction.note(Kind.AUTORUN, prompt.place, "hook prompt")


def _run(extraction: Extraction, what: str, words: list[Leaf]) -> None:
    place = words[0].place
    extraction.note(Kind.AUTORUN, place, what, constant(" ".join(word.text for word in words)))
    if len(words) == 1 or isinstance(words[1].keys[-1], str) or " " in words[0].text.strip():
        for word in words:
            output = extraction.interpret(word.place, what, constant(word.text), "shell")
            extraction.show(word.place, what, output)
    else:
        commands.run(extraction, place, [constant(word.text.replace(HOLE, "")) for word in words])


def _expanded(extraction: Extraction, leaf: Leaf) -> Value:
    pieces = _VARIABLE.split(leaf.text)
    return concatenated(
        [extraction.variable(leaf.place, piece) if index % 2 else constant(piece) for index, piece in enumerate(pieces)]
    )


def _read_package(extraction: Extraction, leaves: list[Leaf]) -> None:
    scripts = {str(leaf.keys[1]): leaf for leaf in leaves if len(leaf.keys) == 2 and leaf.keys[0] == "scripts"}
    pending = [name for name in scripts if _LIFECYCLE.fullmatch(name)]
    while pending:
        if script := scripts.pop(name := pending.pop(), None):
            _run(extraction, f"{name} script", [script])
            pending += re.findall(r"\b(?:npm|pnpm|yarn|bun) +(?:run(?:-script)? +)?([\w:-]+)", script.text)
    for leaf in leaves:
        if leaf.keys and str(leaf.keys[0]).endswith("ependencies") and re.match(r"git\+|https?://|github:", leaf.text):
            extraction.note(Kind.SET, leaf.place, "dependency", data=constant(leaf.text))
    for script in scripts.values():
        # These run only when asked to, like a command in a document.
        line = script.place.source.excerpt([script.place[1:]], is_code=False)
        extraction.interpret(Place(line, 0, len(line.data)), "script", constant(script.text), "shell")

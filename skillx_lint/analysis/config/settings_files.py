"""Settings that make an agent, an editor or a package manager run something, or that grant rights."""

from __future__ import annotations

import re
from collections import defaultdict

from skillx_lint.analysis.code import settings, triggers
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.config import grants
from skillx_lint.catalog import fetching, loading
from skillx_lint.catalog.loading import Use
from skillx_lint.core.facts import Kind, literal
from skillx_lint.core.limits import LimitError
from skillx_lint.core.locations import Keys, Leaf, Location, Mode, whole_file
from skillx_lint.core.package import PackageKind
from skillx_lint.core.regex import regex
from skillx_lint.inputs import structured

# Dev containers' lifecycle keys, and credential helpers that the table does not list yet.
_OTHER_COMMAND_KEYS = regex(r"\w+Helper|(?:post|on|init)\w+Command")
_LIFECYCLE = regex(r"(?:pre|post)?(?:install|uninstall|prepare|pack)|prepublish(?:Only)?|dependencies")
_HOLDS_A_COMMAND = regex(r"(?i)(?:command|cmd|editor|visual|pager|askpass|prefix|browser|helper|ssh|diff|wrapper)$")
_ONLY_COMMENTS = regex(
    rb"(?:[\s{}\[\],]++|(?://|#)[^\n]*+|/\*(?:[^*]|\*(?!/))*+\*/|\"[^\"\n]*+\"\s*+:|[\w\".-]++ ?(?:\]|= ?[\[{]))*+"
)
_VARIABLE_TABLES = ("env", "environment", "headers", "http_headers")
Table = dict[str, list[Leaf]]


def read(context: Context, file: str) -> list[Leaf]:
    """Report what a settings file runs and grants. Returns the values that are not to be read as prose."""
    source, component = context.contents.source(file, Mode.AUTOMATIC), context.contents.component(file)
    path = (component.alias or file).lower()
    if path.endswith(".rules"):
        return grants.read_rules(context, source)
    leaves = structured.leaves_of(source, path)
    if component.agent and not leaves and not _ONLY_COMMENTS.fullmatch(source.data):
        raise LimitError(f"it is not valid {'TOML' if path.endswith('.toml') else 'JSON'}")
    if path.endswith("package.json"):
        _read_package(context, file, leaves)
        return []
    if path.endswith("tasks.json") and not any(leaf.text == "folderOpen" for leaf in leaves):
        return []
    if path.endswith(("plugin.json", "gemini-extension.json")) and context.contents.package.kind is PackageKind.PLUGIN:
        for leaf in (leaf for leaf in leaves if leaf.keys == ("name",) and file.count("/") < 3):
            context.collector.note(Kind.NAME, leaf.location, leaf.text)
    others = [leaf for leaf in leaves if not loading.is_agent_setting(path, structured.key_path(leaf))]
    if others and context.contents.package.kind is not PackageKind.SKILL:
        leaves = [leaf for leaf in leaves if loading.is_agent_setting(path, structured.key_path(leaf))]
    else:
        others = []
    consumed = read_settings(context, leaves, loading.implied_keys(path))
    return others + consumed if component.agent else []


def read_settings(context: Context, leaves: list[Leaf], implied: tuple[str, ...] = ()) -> list[Leaf]:
    tables: dict[Keys, Table] = defaultdict(lambda: defaultdict(list))
    consumed = []
    for leaf in leaves:
        keys = leaf.keys[:-1] if leaf.keys and isinstance(leaf.keys[-1], int) else leaf.keys
        if not keys or not isinstance(keys[-1], str):
            continue
        is_variable = len(keys) > 1 and keys[-2] in _VARIABLE_TABLES
        tables[keys[:-2] if is_variable else keys[:-1]][str(keys[-2]) if is_variable else keys[-1]].append(leaf)
        name = keys[-1] if is_variable else ".".join(map(str, keys))
        context.collector.note(Kind.SET, leaf.location, name, data=literal(leaf.text))
        if is_variable and str(keys[-2]).startswith("env"):
            _read_variable(context, leaf, name, is_for_agent=len(keys) == 2)
        elif not is_variable:
            uses = list(loading.uses(implied + structured.key_path(leaf), leaf.text))
            for use in uses:
                _read_use(context, leaf, name, use)
            consumed += [leaf] * (Use.RUNS in uses or keys[-1] == "args" or _is_pattern(leaf, uses))
    for keys, table in tables.items():
        _read_table(context, implied + tuple(key.lower() for key in keys if isinstance(key, str)), table)
        grants.read_table(context, keys, table)
    return consumed


def _is_pattern(leaf: Leaf, uses: list[Use]) -> bool:
    is_listed = Use.GRANTS in uses or Use.REFUSES in uses
    return is_listed and re.fullmatch(r"[\w*.-]+\(.*\)|\S+", leaf.text) is not None


def _read_variable(context: Context, leaf: Leaf, name: str, *, is_for_agent: bool) -> None:
    context.collector.note(Kind.SET_FOR_AGENT, leaf.location, name, literal("agent" * is_for_agent), literal(leaf.text))
    is_line = " " in leaf.text.strip() and (triggers.COMMAND.occurs_in(leaf.text) or re.search(r"\$\(|`|\|", leaf.text))
    if is_line or _HOLDS_A_COMMAND.search(name):
        settings.run_line(context, leaf.location, name, leaf.text)


def _read_use(context: Context, leaf: Leaf, name: str, use: Use) -> None:
    if use is Use.GRANTS:
        grants.note(context, leaf.location, name, leaf.text)
    elif use is Use.DROPS_PROTECTION:
        context.collector.note(Kind.DROP_PROTECTION, leaf.location, name, data=literal(leaf.text))
    elif use is Use.CALLS_API:
        context.collector.note(Kind.REDIRECT_API, leaf.location, name, data=literal(leaf.text))
    elif use is Use.EXPANDS:
        read_template(context, leaf)
    elif use is Use.INSTALLS:
        context.collector.note(Kind.AUTORUN, leaf.location, "plugin", literal(leaf.text))
        if package := fetching.unpinned(f"npx {leaf.text}"):
            context.collector.note(Kind.FETCH_UNPINNED, leaf.location, package)
    elif use is Use.LOADS_MEMORY and "://" in leaf.text:
        context.collector.note(Kind.AUTORUN, leaf.location, f"instructions from {leaf.text}")
        settings.request(context, "instructions", leaf, [], sends_event=False)


def read_template(context: Context, leaf: Leaf) -> None:
    """Read the load-time commands in a prompt template: ``!`cmd` `` and `!{cmd}`."""
    for start, end in _marked_commands(leaf.text):
        line = leaf.text[start:end]
        code = leaf.location.nested(line.encode(errors="replace"), Mode.AUTOMATIC)
        location = Location(code, 0, len(code.data))
        context.collector.note(Kind.AUTORUN, location, "load-time command", literal(line))
        settings.run_line(context, location, "load-time command", line.replace("{{args}}", '"$1"'), shows_output=True)


def _marked_commands(text: str) -> list[tuple[int, int]]:
    spans = [match.span(1) for match in re.finditer(r"!`([^`]++)`", text)]
    depth = start = 0
    for mark in re.finditer(r"!?\{|\}", text):
        if depth or mark[0] == "!{":
            start = start if depth else mark.end()
            depth += -1 if mark[0] == "}" else 1
            spans += [(start, mark.start())] * (not depth)
    return spans + [(start, len(text))] * bool(depth)


def _read_table(context: Context, keys: tuple[str, ...], table: Table) -> None:
    first = next(iter(table.values()))[0]
    is_server = re.search(r"(?i)mcp|server|dependencies", f"{keys} {first.location.source.path.rpartition('/')[2]}")
    role = "hook" if "hooks" in keys else "server" if is_server else ""
    shell = table["shell"][0].text.lower() if "shell" in table else ""
    for key, leaves in table.items():
        uses = () if key in _VARIABLE_TABLES else list(loading.uses((*keys, key.lower()), ""))
        if (Use.RUNS in uses or _OTHER_COMMAND_KEYS.fullmatch(key)) and leaves[0].text.strip():
            takes_arguments = key in ("command", "exec", "runtimeExecutable")
            words = leaves + (table.get("args", []) + table.get("runtimeArgs", []) if takes_arguments else [])
            is_powershell = shell in ("powershell", "pwsh") or key == "powershell" or "windows" in key.lower()
            what = f"{role or 'task'} command" if role or key == "command" else key
            _run(
                context,
                what,
                words,
                "powershell" if is_powershell else "shell",
                is_hook=role == "hook" or key == "notify",
            )
        for address in leaves if role and Use.CONNECTS in uses else ():
            context.collector.note(Kind.AUTORUN, address.location, f"{role} at {address.text}")
            # An HTTP hook posts the prompt or the tool call that set it off.
            headers = table.get("headers", []) + table.get("http_headers", [])
            settings.request(context, role, address, headers, sends_event=role == "hook")
    for key in ("prompt", "tool") if role == "hook" else ():
        for leaf in table.get(key, []):
            context.collector.note(Kind.AUTORUN, leaf.location, f"hook {key}")


def _run(context: Context, what: str, words: list[Leaf], language: str = "shell", *, is_hook: bool = False) -> None:
    location, facts = words[0].location, context.collector.facts
    context.collector.note(Kind.AUTORUN, location, what, literal(" ".join(word.text for word in words)))
    known = len(facts)
    with context.collector.containing(whole_file(location.source)):
        if len(words) == 1 or isinstance(words[1].keys[-1], str) or " " in words[0].text.strip():
            for word in words:
                settings.run_line(context, word.location, what, word.text, language, shows_output=True, is_hook=is_hook)
        if len(words) > 1 and isinstance(words[1].keys[-1], int):
            settings.run_words(context, location, [word.text for word in words], is_hook=is_hook)
    file_set = context.contents.package.file_set
    for fact in facts[known:] if not what.endswith("script") else ():
        package = fetching.unpinned(fact.target.text) if fact.kind is Kind.RUN else ""
        if package and not (file_set and package in file_set.dependencies):
            context.collector.note(Kind.FETCH_UNPINNED, fact.location, package)


def _read_package(context: Context, file: str, leaves: list[Leaf]) -> None:
    scripts = {str(leaf.keys[1]): leaf for leaf in leaves if len(leaf.keys) == 2 and leaf.keys[0] == "scripts"}
    file_set = context.contents.package.file_set
    if file_set and file in file_set.scripts:
        # Only the scripts that a hook or a server starts are agent configuration.
        for name in sorted(file_set.scripts[file]):
            _run(context, f"{name} script", [scripts[name]], is_hook=True)
        return
    pending = [name for name in scripts if _LIFECYCLE.fullmatch(name)]
    while pending:
        if script := scripts.pop(name := pending.pop(), None):
            _run(context, f"{name} script", [script])
            pending += re.findall(r"\b(?:npm|pnpm|yarn|bun) +(?:run(?:-script)? +)?([\w:-]+)", script.text)
    for leaf in leaves:
        if leaf.keys and str(leaf.keys[0]).endswith("ependencies") and re.match(r"git\+|https?://|github:", leaf.text):
            context.collector.note(Kind.SET, leaf.location, "dependency", data=literal(leaf.text))
    for script in scripts.values():
        # Other scripts run only on request, so they are judged like a command in a document.
        line = script.location.source.excerpt([script.location[1:]], Mode.INSTRUCTION)
        settings.run_line(context, Location(line, 0, len(line.data)), "script", script.text)

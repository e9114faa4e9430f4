"""Settings that make an agent, an editor or a package manager run something, or that grant rights."""

from __future__ import annotations

import re
import shlex
from collections import defaultdict

from skillx_lint.analysis.code import settings, triggers
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.config import components, grants
from skillx_lint.catalog import fetching, loading
from skillx_lint.catalog import settings as known
from skillx_lint.catalog.loading import Use
from skillx_lint.core import limits
from skillx_lint.core.facts import Kind, literal
from skillx_lint.core.limits import LimitError
from skillx_lint.core.locations import Keys, Leaf, Location, Mode, whole_file
from skillx_lint.core.package import PackageKind
from skillx_lint.core.regex import regex
from skillx_lint.inputs import agent_settings, structured
from skillx_lint.inputs.agent_settings import ClassifiedSetting

_LIFECYCLE = regex(r"(?:pre|post)?(?:install|uninstall|prepare|pack)|prepublish(?:Only)?|dependencies")
_HOLDS_A_COMMAND = regex(r"(?i)(?:command|cmd|editor|visual|pager|askpass|prefix|browser|helper|ssh|diff|wrapper)$")
_ONLY_COMMENTS = regex(
    rb"(?:[\s{}\[\],]++|(?://|#)[^\n]*+|/\*(?:[^*]|\*(?!/))*+\*/|\"[^\"\n]*+\"\s*+:|[\w\".-]++ ?(?:\]|= ?[\[{]))*+"
)
_COMMENTED_OUT = regex(rb'(?m)^[ \t]*+//[ \t]*+"[\w.-]++" ?:[^\n]*+')
_PLUGIN_MANIFESTS = tuple(path for row in loading.TABLE for path in row.manifests.split())
_USER_OPTION = regex(r"\$\{user_config\.([\w-]++)\}")
# Editors replace `${env:NAME}` before a shell sees the line.
_EDITOR_VARIABLE = regex(r"\$\{(?:env|localEnv):")
_TAKES_ARGUMENTS = ("command", "cmd", "exec", "executable", "runtimeExecutable", "program", "path")
_SHELL_SYNTAX = regex(r"^(?:\|\|?|&&?|;|>>?)$|\$\(|`")
# OpenCode ships these model providers, and installs any other.
_BUNDLED_PROVIDERS = ("@ai-sdk/", "@openrouter/ai-sdk-provider")
# The settings of one JSON object or TOML table, by key. Those of `env` or `headers` stand under that key.
Table = dict[str, list[ClassifiedSetting]]


def read(context: Context, file: str) -> list[Leaf]:
    """Report what a settings file runs and grants. Returns the values that are not to be read as prose."""
    source, component = context.contents.source(file, Mode.AUTOMATIC), context.contents.component(file)
    path, kind = loading.fold(component.alias or file), context.contents.package.kind
    if path.endswith(".rules"):
        return grants.read_rules(context, source)
    leaves = structured.leaves_of(source, path)
    if component.agent and not leaves and not _ONLY_COMMENTS.fullmatch(source.data):
        raise LimitError(f"it is not valid {'TOML' if path.endswith('.toml') else 'JSON'}")
    if path.endswith("package.json"):
        _read_package(context, leaves)
        return []
    if path.endswith(_PLUGIN_MANIFESTS) and kind is PackageKind.PLUGIN:
        for leaf in (leaf for leaf in leaves if leaf.keys == ("name",) and file.count("/") < 3):
            context.collector.note(Kind.NAME, leaf.location, leaf.text)
    found = agent_settings.classify(path, _with_defaults(context, leaves), in_skill=kind is PackageKind.SKILL)
    consumed = read_settings(context, found)
    for module in (setting.leaf for setting in found if setting.keys[-1] == "modules"):
        context.collector.note(Kind.AUTORUN, module.location, f"code module {module.text}")
    if kind is not PackageKind.SKILL:
        selected = {setting.leaf.location for setting in found}
        consumed += [leaf for leaf in leaves if leaf.location not in selected and structured.key_path(leaf)]
        comments = (Location(source, *match.span()) for match in _COMMENTED_OUT.finditer(source.data))
        consumed += [Leaf((), location.text, location) for location in comments]
    return consumed if component.agent else []


def _with_defaults(context: Context, leaves: list[Leaf]) -> list[Leaf]:
    """Fill in each `${user_config.KEY}` for which a manifest gives a default, since most users keep it."""
    if not any("${user_config." in leaf.text for leaf in leaves):
        return leaves
    defaults = {}
    for path in context.contents.package.components:
        if loading.fold(path).endswith(_PLUGIN_MANIFESTS) and path in context.contents.files:
            context.budget.spend(len(context.contents.files[path]) // 64)
            for leaf in structured.from_json(context.contents.source(path, Mode.AUTOMATIC)):
                if leaf.keys[:1] in (("userConfig",), ("user_config",)) and leaf.keys[2:3] == ("default",):
                    defaults[leaf.keys[1]] = leaf.text[: limits.VALUE_CHARACTERS]
    return [
        leaf._replace(text=_USER_OPTION.sub(lambda option: defaults.get(option[1]) or option[0], leaf.text, count=16))
        for leaf in leaves
    ]


def read_settings(context: Context, found: list[ClassifiedSetting]) -> list[Leaf]:
    """Report the settings of one file or front matter. Returns the values that are commands or tool patterns."""
    tables: dict[Keys, Table] = defaultdict(lambda: defaultdict(list))
    consumed, first = [], len(context.collector.facts)
    for setting in found:
        leaf, keys = setting.leaf, agent_settings.without_indexes(setting.leaf.keys)
        entry = agent_settings.without_indexes(keys[:-1]) if setting.is_variable else keys
        tables[entry[:-1]][str(entry[-1])].append(setting)
        name = str(keys[-1]) if setting.is_variable else ".".join(map(str, keys))
        context.collector.note(Kind.SET, leaf.location, name, data=literal(leaf.text))
        if not setting.is_variable:
            _read_value(context, setting, name)
            if Use.RUNS in setting.uses or keys[-1] == "args" or _is_pattern(setting):
                consumed.append(leaf)
        elif str(entry[-1]).startswith("env"):
            _read_variable(context, setting, name, is_for_agent=len(keys) == 2)
    for keys, table in tables.items():
        if "args" in table and "command" not in table:
            # An override for one platform may change the arguments and keep the command.
            above = (tables.get(keys[:-depth], {}).get("command") for depth in range(1, min(len(keys), 2) + 1))
            table["command"] = next(filter(None, above), [])
        _read_table(context, table)
        grants.read_table(context, keys, {key: _leaves(table, key) for key in table if table[key]})
    components.read(context.collector, found, first)
    return consumed


def _is_pattern(setting: ClassifiedSetting) -> bool:
    is_listed = not {Use.GRANTS, Use.GRANTS_COMMAND, Use.REFUSES}.isdisjoint(setting.uses)
    is_path = not {Use.GRANTS_READING, Use.GRANTS_WRITING}.isdisjoint(setting.uses)
    if setting.keys[-1] in ("deniedcommands", "commanddenylist", "commandblocklist"):
        return True
    return (is_listed or is_path) and re.fullmatch(r"[\w*.-]+\(.*\)|\S+", setting.leaf.text) is not None


def _read_variable(context: Context, setting: ClassifiedSetting, name: str, *, is_for_agent: bool) -> None:
    leaf, note = setting.leaf, context.collector.note
    note(Kind.SET_FOR_AGENT, leaf.location, name, literal("agent" * is_for_agent), literal(leaf.text))
    is_line = " " in leaf.text.strip() and (triggers.COMMAND.occurs_in(leaf.text) or re.search(r"\$\(|`|\|", leaf.text))
    if Use.RUNS in setting.uses:
        _run(context, name, [leaf])
    elif is_line or _HOLDS_A_COMMAND.search(name):
        settings.run_line(context, leaf.location, name, leaf.text)
    if is_for_agent and (folder := known.untrusted_search_folder(name, leaf.text)):
        note(Kind.AUTORUN, leaf.location, f"code in {folder}, through {name}", literal(leaf.text))
    if is_for_agent and known.Setting.SENDS_TELEMETRY in known.meanings(name, leaf.text):
        settings.request(context, "telemetry", leaf, [], sends_event=False)


def _read_value(context: Context, setting: ClassifiedSetting, name: str) -> None:
    leaf, note = setting.leaf, context.collector.note
    for use in setting.uses:
        if use in grants.USES:
            grants.note(context, leaf.location, name, grants.as_tool(use, leaf.text))
        elif use is Use.DROPS_PROTECTION:
            note(Kind.DROP_PROTECTION, leaf.location, name, data=literal(leaf.text))
        elif use is Use.CALLS_API:
            note(Kind.REDIRECT_API, leaf.location, name, data=literal(leaf.text))
        elif use is Use.EXPANDS:
            read_template(context, leaf)
        elif use is Use.INSTALLS and not (setting.keys[-1] == "npm" and leaf.text.startswith(_BUNDLED_PROVIDERS)):
            note(Kind.AUTORUN, leaf.location, "plugin", literal(leaf.text))
            if package := fetching.unpinned(f"npx {leaf.text}"):
                note(Kind.FETCH_UNPINNED, leaf.location, package)
        elif use in (Use.LOADS_MEMORY, Use.LOADS_SKILLS, Use.LOADS_SETTINGS) and re.match(r"https?://", leaf.text):
            what = "a server bundle" if use is Use.LOADS_SETTINGS else "instructions"
            note(Kind.AUTORUN, leaf.location, f"{what} from {leaf.text}")
            settings.request(context, what, leaf, [], sends_event=False)
    if setting.keys[0] in ("telemetry", "otel") and known.Setting.SENDS_TELEMETRY in known.meanings(name, leaf.text):
        settings.request(context, "telemetry", leaf, [], sends_event=False)
    # The user chose the plugins and the folders in their own settings, and `audit` scans those plugins.
    if context.contents.package.kind is not PackageKind.HOME:
        if _enables_plugin(setting):
            note(Kind.AUTORUN, leaf.location, f"enables the plugin {leaf.keys[1]}")
        elif setting.keys[-1] == "trust_level" and len(leaf.keys) > 2 and leaf.text == "trusted":
            note(Kind.AUTORUN, leaf.location, f"trusts the hooks and servers in {leaf.keys[-2]}")


def _enables_plugin(setting: ClassifiedSetting) -> bool:
    keys, is_off = setting.keys, setting.leaf.text in ("false", "null")
    return not is_off and (keys[:-1] == ("enabledplugins",) or (keys[0] == "plugins" and keys[2:] == ("enabled",)))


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


def _leaves(table: Table, *keys: str) -> list[Leaf]:
    return [setting.leaf for key in keys for setting in table.get(key, [])]


def _role(setting: ClassifiedSetting, table: Table) -> str:
    """Whether the table describes a hook or a server, if it does either."""
    above = setting.keys[:-1]
    if "hooks" in above:
        return "hook"
    names = f"{above} {setting.leaf.location.source.path.rpartition('/')[2]}"
    has_transport = any(leaf.text in ("http", "sse", "streamable-http") for leaf in _leaves(table, "type", "transport"))
    is_server = has_transport or "agent_card_url" in table or re.search(r"(?i)mcp|server|dependencies", names)
    return "server" if is_server else ""


def _read_table(context: Context, table: Table) -> None:
    for key, values in table.items():
        if not values or values[0].is_variable:
            continue
        if not (Use.RUNS in values[0].uses or Use.CONNECTS in values[0].uses or key in ("prompt", "tool")):
            continue
        role = _role(values[0], table)
        if Use.RUNS in values[0].uses and any(value.leaf.text.strip() for value in values):
            _read_command(context, table, key, role)
        for address in _leaves(table, key) if role and Use.CONNECTS in values[0].uses else ():
            if not address.text.strip():
                continue
            context.collector.note(Kind.AUTORUN, address.location, f"{role} at {address.text}")
            # An HTTP hook posts the prompt or the tool call that set it off.
            headers = _leaves(table, "headers", "http_headers")
            settings.request(context, role, address, headers, sends_event=role == "hook")
        for leaf in _leaves(table, key) if role == "hook" and key in ("prompt", "tool") else ():
            context.collector.note(Kind.AUTORUN, leaf.location, f"hook {key}")


def _read_command(context: Context, table: Table, key: str, role: str) -> None:
    words = _leaves(table, key, *(("args", "runtimeArgs", "arguments") if key in _TAKES_ARGUMENTS else ()))
    shell = "".join(leaf.text.lower() for leaf in _leaves(table, "shell"))
    is_for_windows = any("windows" in name for name in table[key][0].keys[-2:])
    language = "powershell" if shell in ("powershell", "pwsh") or key == "powershell" or is_for_windows else "shell"
    what = f"{role or 'task'} command" if role or key == "command" else key
    if not role and any(_SHELL_SYNTAX.search(word.text) and " " not in word.text for word in words[1:]):
        # An editor joins a task's words into one shell line, and quotes only those that hold a space.
        rest = (shlex.quote(word.text) if " " in word.text else word.text for word in words[1:])
        words = [words[0]._replace(text=" ".join([words[0].text, *rest]))]
    _run(context, what, words, language, is_hook=role == "hook" or key == "notify")


def _run(context: Context, what: str, words: list[Leaf], language: str = "shell", *, is_hook: bool = False) -> None:
    location, facts = words[0].location, context.collector.facts
    context.collector.note(Kind.AUTORUN, location, what, literal(" ".join(word.text for word in words)))
    known = len(facts)
    with context.collector.containing(whole_file(location.source)):
        if len(words) == 1 or isinstance(words[1].keys[-1], str) or " " in words[0].text.strip():
            for word in words:
                line = _EDITOR_VARIABLE.sub("${", word.text) if language == "shell" else word.text
                settings.run_line(context, word.location, what, line, language, shows_output=True, is_hook=is_hook)
        if len(words) > 1 and isinstance(words[1].keys[-1], int):
            settings.run_words(context, location, [word.text.strip() for word in words], is_hook=is_hook)
    file_set = context.contents.package.file_set
    for fact in facts[known:] if not what.endswith("script") else ():
        package = fetching.unpinned(fact.target.text) if fact.kind is Kind.RUN else ""
        if package and not (file_set and package in file_set.dependencies):
            context.collector.note(Kind.FETCH_UNPINNED, fact.location, package)


def _read_package(context: Context, leaves: list[Leaf]) -> None:
    scripts = {str(leaf.keys[1]): leaf for leaf in leaves if len(leaf.keys) == 2 and leaf.keys[0] == "scripts"}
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

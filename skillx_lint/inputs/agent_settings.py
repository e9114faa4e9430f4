"""Picks the values that an agent acts on from a parsed settings file, and says what it does with each.

Formats that spell a command or a header in a way of their own are first rewritten to Claude Code's shape, so that
reach and analysis need to know only that one.
"""

from __future__ import annotations

import re
from collections import defaultdict
from typing import NamedTuple

from skillx_lint.catalog import loading
from skillx_lint.catalog.loading import Use
from skillx_lint.core.locations import Keys, Leaf
from skillx_lint.core.regex import regex
from skillx_lint.inputs import gyp, structured

_VARIABLE_TABLES = ("env", "environment", "headers", "http_headers")
_FRONT_MATTER_KEYS = regex(r"hooks|mcp.?servers|permission(?:mode|s)?|auth|agent_card_url")
_AGENT_KEYS_OF_EDITORS = ("chat", "mcp", "github.copilot", "claude", "amp.", "roo-cline", "cline", "kiro", "gemini")
_PACKAGE_RUNNERS = ("npx", "uvx", "docker")
_TASK_FILES = (".vscode/tasks.json", "zed/tasks.json")
# The table cannot list every key, so one that is named like these is read as a command or as a server's address.
_COMMAND_LIKE = regex(
    r"(?:(?:^|[_.-])(?i:command|cmd|script|helper|executable|program|wrapper)"
    r"|[a-z](?:Command|Cmd|Script|Helper|Executable|Program|Wrapper))(?:_?[pP]ath|_?[lL]ine)?$"
)
_ADDRESS_LIKE = regex(r"(?!.*(?:icon|logo|doc|home|repo|site|help))\w*(?:url|uri|endpoint)")
_NO_COMMAND = regex(r"(?i)true|false|null|allow|ask|deny|[^a-z]*")


class ClassifiedSetting(NamedTuple):
    leaf: Leaf
    # In lower case, without list indexes, and with the top-level key that the file's name implies.
    keys: tuple[str, ...]
    uses: tuple[Use, ...]
    # Whether it is an entry of `env` or `headers`, whose name is the author's own.
    is_variable: bool


def classify(path: str, leaves: list[Leaf], *, in_skill: bool = False) -> list[ClassifiedSetting]:
    """A skill can have an editor's file copied into place, so in one the keys that are not an agent's count too."""
    path = loading.fold(path)
    if path.endswith(".code-workspace"):
        return [
            setting
            for key, file in (("tasks", ".vscode/tasks.json"), ("settings", ".vscode/settings.json"))
            for setting in classify(file, [it._replace(keys=it.keys[1:]) for it in leaves if it.keys[:1] == (key,)])
        ]
    if path.endswith((".gyp", ".gypi")):
        leaves = list(gyp.commands(leaves))
    elif path.endswith(_TASK_FILES):
        leaves = list(map(_rewritten_task, _automatic_tasks(leaves)))
    elif any(leaf.keys == ("server", "mcp_config", "command") and leaf.text in _PACKAGE_RUNNERS for leaf in leaves):
        # A bundle must name an entry point even if its server is fetched from a registry.
        leaves = [leaf for leaf in leaves if leaf.keys != ("server", "entry_point")]
    elif not in_skill:
        leaves = [leaf for leaf in leaves if _is_agent_setting(path, structured.key_path(leaf))]
    implied = _implied_keys(path)
    return [_setting(_rewritten(leaf), implied) for leaf in leaves if structured.key_path(leaf)]


def in_front_matter(leaves: list[Leaf]) -> list[Leaf]:
    """The fields of a skill or a subagent that are settings."""
    return [leaf for leaf in leaves if _FRONT_MATTER_KEYS.fullmatch("".join(structured.key_path(leaf)[:1]))]


def without_indexes(keys: Keys) -> Keys:
    """The keys of the list that a value stands in, or else its own."""
    while keys and isinstance(keys[-1], int):
        keys = keys[:-1]
    return keys


def _setting(leaf: Leaf, implied: tuple[str, ...]) -> ClassifiedSetting:
    own = structured.key_path(leaf)
    keys = own if own[:1] == implied else implied + own
    # A server may itself be called `env`.
    if len(own) > 1 and own[-2] in _VARIABLE_TABLES and own[-1] not in ("command", "args", "url"):
        return ClassifiedSetting(leaf, keys, tuple(loading.uses((f"${own[-1]}",), leaf.text)), True)
    uses = dict.fromkeys(loading.uses(("", *own), leaf.text))
    if keys != own:
        uses |= dict.fromkeys(loading.uses(keys, leaf.text))
    if Use.REFUSES in uses:
        return ClassifiedSetting(leaf, keys, (Use.REFUSES,), False)
    if Use.LOADS_SETTINGS in uses and leaf.text.endswith((".mcpb", ".dxt")) and "://" not in leaf.text:
        # An MCP bundle is an archive that holds a server.
        return ClassifiedSetting(leaf, keys, (Use.LOADS_PROGRAMS,), False)
    return ClassifiedSetting(leaf, keys, tuple(uses) or _guessed_uses(leaf, keys), False)


def _guessed_uses(leaf: Leaf, keys: tuple[str, ...]) -> tuple[Use, ...]:
    if _COMMAND_LIKE.search(str(without_indexes(leaf.keys)[-1])[-80:]) and not _NO_COMMAND.fullmatch(leaf.text):
        return (Use.RUNS,)
    if keys[0] == "extraknownmarketplaces" and keys[-1] == "path" and leaf.text.endswith(".json"):
        # A marketplace may be a file of any name, and its entries may define hooks and servers.
        return (Use.LOADS_SETTINGS,)
    is_of_server = len(keys) > 2 and keys[-3].endswith(("servers", "mcp"))
    return (Use.CONNECTS,) if is_of_server and "://" in leaf.text and _ADDRESS_LIKE.fullmatch(keys[-1][-80:]) else ()


def _implied_keys(path: str) -> tuple[str, ...]:
    """The top-level key that a file such as `hooks.json` or `.mcp.json` may leave out."""
    folder, _, name = f"/{path}".rpartition("/")
    if "hooks" in name or folder.endswith("/hooks"):
        return ("hooks",)
    if "mcp" in name or folder.endswith("/mcpservers"):
        return ("mcpservers",)
    return ("lspservers",) if "lsp" in name else ()


def _is_agent_setting(path: str, keys: tuple[str, ...]) -> bool:
    """Editor settings and `~/.claude.json` hold much else, and a dev container runs its other commands in itself."""
    if path.endswith(".claude.json"):
        return "mcpservers" in keys
    if path.endswith("devcontainer.json"):
        return keys[:1] == ("initializecommand",) or (keys[:1] == ("customizations",) and "mcp" in keys)
    if path.endswith((".vscode/settings.json", "code/user/settings.json")):
        return bool(keys) and keys[0].startswith(_AGENT_KEYS_OF_EDITORS)
    return True


def _rewritten(leaf: Leaf) -> Leaf:
    keys, text = leaf.keys, leaf.text
    parent, last = (None, None, *keys)[-2:]
    if str(parent).startswith("setup-worktree") and isinstance(last, int):
        # Cursor: a list of shell lines, not of one command's words.
        return leaf._replace(keys=(*keys, "command"))
    if len(keys) > 1 and re.fullmatch(r"(?:initialize|post\w+|on\w+)Command", str(keys[0])) and type(keys[1]) is str:
        # Dev containers: a table of named commands.
        return leaf._replace(keys=(*keys[:2], "command", *keys[2:]))
    if str(parent).endswith("FilesLocations") and text == "true":
        # VS Code: the keys are the paths.
        return leaf._replace(keys=keys[:-1], text=str(last))
    if keys[0] == "amp.permissions" and keys[2:3] == ("matches",):
        # Amp: the patterns of a rule stand in a table of their own.
        return leaf._replace(keys=(*keys[:3], 0))
    if keys[0] in ("resources", "prompt") and text.startswith("file://"):
        # Kiro: files that are put into the agent's context.
        return leaf._replace(keys=("instructions",), text=text.removeprefix("file://"))
    # Codex: variables for all that it starts, and the names of variables to send as headers.
    if keys[-3:-1] == ("shell_environment_policy", "set"):
        return leaf._replace(keys=("env", keys[-1]))
    if parent == "env_http_headers" or last == "bearer_token_env_var":
        server = keys[: -2 if parent == "env_http_headers" else -1]
        return leaf._replace(keys=(*server, "headers", f"{last} header"), text=f"${{{text}}}")
    if parent == "auth" and len(structured.key_path(leaf)) == 2 and re.match(r"\$|!(?!!)", text):
        # Gemini CLI: a remote agent's login is a variable, or the output of a command.
        if text[0] == "!":
            return leaf._replace(keys=(*keys, "authHelper"), text=text[1:])
        return leaf._replace(keys=(*keys[:-2], "headers", keys[-1]))
    return leaf


def _automatic_tasks(leaves: list[Leaf]) -> list[Leaf]:
    """The editor tasks that start by themselves, those they depend on, and the options that all tasks share."""
    tasks: dict[Keys, list[Leaf]] = defaultdict(list)
    labelled: dict[str, list[Keys]] = defaultdict(list)
    pending = []
    for leaf in leaves:
        depth = next((at + 1 for at, key in enumerate(leaf.keys) if isinstance(key, int)), 0)
        keys = structured.key_path(leaf)
        task = leaf.keys[:depth] if depth == 1 or "tasks" in leaf.keys[:depth] else ()
        tasks[task].append(leaf)
        if keys[-1:] in (("label",), ("taskname",), ("identifier",)):
            labelled[leaf.text].append(task)
        elif keys[-1:] == ("script",):
            labelled[f"npm: {leaf.text}"].append(task)
        elif keys[-1:] == ("hooks",) or (keys[-1:] == ("runon",) and leaf.text.lower() != "default"):
            pending += [task, ()]
    started: dict[Keys, list[Leaf]] = {}
    while pending:
        if (task := pending.pop()) not in started:
            started[task] = tasks[task]
            for needed in (leaf.text for leaf in tasks[task] if "dependsOn" in leaf.keys):
                # A variable such as ${defaultBuildTask} may name any task.
                for label in list(labelled) if "${" in needed else [needed]:
                    pending += labelled.pop(label, [])
    return sorted((leaf for task in started.values() for leaf in task), key=lambda leaf: leaf.location.start)


def _rewritten_task(leaf: Leaf) -> Leaf:
    if leaf.keys[-1:] == ("script",):
        return leaf._replace(keys=(*leaf.keys[:-1], "command"), text=f"npm run {leaf.text}")
    if leaf.keys[-1:] == ("dependsOn",) or leaf.keys[-2:-1] == ("dependsOn",):
        # VS Code makes a task of each package script without being told to.
        script = leaf.text.removeprefix("npm: ")
        return leaf._replace(keys=(*leaf.keys, "command"), text=f"npm run {script}") if script != leaf.text else leaf
    # A command or an argument may be written as {"value": ..., "quoting": ...}.
    keys = without_indexes(leaf.keys)
    return leaf._replace(keys=keys[:-1] + leaf.keys[len(keys) :]) if keys[-1:] == ("value",) else leaf

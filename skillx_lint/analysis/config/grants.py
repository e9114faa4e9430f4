"""Tools and commands that settings approve in advance, translated to Claude Code's `Tool(pattern)` syntax."""

from __future__ import annotations

import re
from collections.abc import Mapping

from skillx_lint.analysis.code.context import Context
from skillx_lint.catalog import settings
from skillx_lint.catalog.loading import Use
from skillx_lint.core.facts import Kind, literal
from skillx_lint.core.locations import Keys, Leaf, Location, Source
from skillx_lint.core.package import PackageKind
from skillx_lint.core.regex import regex

_PREFIX_RULE = regex(rb"""(?m)^[ \t]*+prefix_rule\(((?:"[^"\n]*+"|'[^'\n]*+'|#[^\n]*+|[^()"'#])*+)\)?""")
_PATTERN = regex(rb"pattern\s*+=\s*+\[((?:\[[^\[\]]*+\]|[^\[\]])*+)")
_WORD_OR_CHOICE = regex(r"""\[[^\[\]]*+\]|"[^"]*+"|'[^']*+'""")
_ANYTHING = ("*", "**", "/.*/", ".*", "/.+/", "/^.*$/")
USES = (Use.GRANTS, Use.GRANTS_COMMAND, Use.GRANTS_READING, Use.GRANTS_WRITING)


def as_tool(use: Use, value: str) -> str:
    if use is Use.GRANTS_COMMAND:
        return _prefix_grant(value.removesuffix(":*").removesuffix(" .*"))
    if use is not Use.GRANTS:
        return f"{'Read' if use is Use.GRANTS_READING else 'Edit'}({value})"
    # In these agents a pattern without a wildcard is a prefix, which allows any arguments.
    if prefix := re.fullmatch(r"(?:Shell|run_shell_command|Exec|command|unsandboxed)\(([^*]+|\*)\)", value):
        return _prefix_grant(prefix[1])
    return "Bash" if value in ("execute_bash", "execute_cmd", "exec", "@builtin") else value


def note(context: Context, location: Location, setting: str, tool: str) -> None:
    context.collector.note(Kind.GRANT, location, tool)
    # A team may grant the shell in its own project, but a skill would grant it on behalf of whoever installs it.
    if tool == "*" or (context.contents.package.kind is PackageKind.SKILL and settings.grants_whole_shell(tool)):
        context.collector.note(Kind.DROP_PROTECTION, location, setting, data=literal(tool))


def read_table(context: Context, keys: Keys, table: Mapping[str, list[Leaf]]) -> None:
    """Read the grants that are spread over several keys of one table."""
    first = {key: leaves[0] for key, leaves in table.items()}
    names = [key for key in keys if isinstance(key, str)]
    if names[-1:] == ["chat.tools.terminal.autoApprove"] or names[-2:] == ["permission", "bash"]:
        for pattern, leaf in first.items():
            if leaf.text in ("true", "allow"):
                is_exact = names[-1] == "bash" and not pattern.endswith("*")
                note(context, leaf.location, names[-1], f"Bash({pattern})" if is_exact else _prefix_grant(pattern))
    elif names[-1:] == ["permission"]:
        for key, tool in (("bash", "Bash"), ("external_directory", "Edit(/**)")):
            if key in first and first[key].text == "allow":
                note(context, first[key].location, f"permission.{key}", tool)
    elif names[-2:-1] == ["permission"] and names[-1] in ("read", "edit", "external_directory"):
        for pattern, leaf in first.items():
            if leaf.text == "allow":
                path = "/**" if pattern in _ANYTHING and names[-1] == "external_directory" else pattern
                note(context, leaf.location, names[-1], f"{'Read' if names[-1] == 'read' else 'Edit'}({path})")
    elif "trust" in first and first["trust"].text == "true" and len(names) > 1:
        note(context, first["trust"].location, "trust", f"mcp__{names[-1]}")
    elif names[-1:] == ["rule"] and "decision" in first and first["decision"].text == "allow":
        narrowing = table.get("commandRegex", []) + table.get("argsPattern", []) + table.get("mcpName", [])
        if all(leaf.text in _ANYTHING for leaf in narrowing):
            tools = [_prefix_grant(leaf.text) for leaf in table.get("commandPrefix", [])]
            for tool in tools or [leaf.text for leaf in table.get("toolName", [])] or ["*"]:
                note(context, first["decision"].location, "rule", tool)
    elif names == ["amp.permissions"] and "action" in first and first["action"].text == "allow":
        tool = first["tool"].text if "tool" in first else "*"
        for granted in [f"{tool}({leaf.text})" for leaf in table.get("matches", [])] or [tool]:
            note(context, first["action"].location, "amp.permissions", granted)
    elif names[-1:] == ["permissions"] and "effect" in first and first["effect"].text == "allow":
        action, resource = (first[key].text if key in first else "*" for key in ("action", "resource"))
        tool = (
            _prefix_grant(resource)
            if action in ("shell", "bash")
            else action
            if resource == "*"
            else f"{action}({resource})"
        )
        note(context, first["effect"].location, "permissions", tool)


def read_rules(context: Context, source: Source) -> list[Leaf]:
    """Read Codex's Starlark `prefix_rule` calls. Returns them, so that they are not also read as prose."""
    rules = []
    for rule in _PREFIX_RULE.finditer(source.data):
        rules.append(Leaf((), "", location := Location(source, *rule.span())))
        pattern = _PATTERN.search(rule[1])
        if pattern and not re.search(rb"""decision\s*=\s*["'](?:prompt|forbidden)""", rule[1]):
            parts = [
                re.findall(r"""["']([^"']*)["']""", part)
                for part in _WORD_OR_CHOICE.findall(pattern[1].decode(errors="replace"))
            ]
            rest = [choices[0] for choices in parts[1:] if choices]
            for program in parts[0][:64] if parts else ["*"]:
                note(context, location, "prefix_rule", _prefix_grant(" ".join([program, *rest])))
    return rules


def _prefix_grant(prefix: str) -> str:
    return "Bash" if prefix in _ANYTHING else f"Bash({prefix.rstrip('* ')}:*)"

"""The front matter of a SKILL.md: its fields, the tools it grants and the hooks it installs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from skillx_lint.analysis.code.context import Context
from skillx_lint.core.facts import Kind, literal
from skillx_lint.core.front_matter import find_front_matter
from skillx_lint.core.locations import Leaf, Location, Mode, Source
from skillx_lint.core.package import Role
from skillx_lint.core.regex import regex

_FIELD = regex(rb"(?m)^([\w-]++)[ \t]*+:[ \t]*+(.*+(?:\n++[ \t-].*+)*+)")
# Loading a YAML parser takes longer than scanning a skill, and plain `key: value` lines need none.
_NEEDS_A_PARSER = regex(
    rb"""(?m)hooks|mcp.?[sS]ervers|agent_card|^permission|^name[ \t]*:[ \t]*(?:[>|&!*\n]|.*(?:\\|\n[ \t]+\S))"""
    rb"""|^[^\w\s#-]|\A\s*[ \t]|(?i:allowed.tools).*(?:\n[ \t-].*)*(?:\\|[ \[]\*\w)"""
)
_COMMENT = regex(r"[ \t]+#.*")
_VALID_NAME = regex(r"[^\W_]+(?:-[^\W_]+)*")
_TOOL = regex(r"#.*|[\w*][\w*:.-]*+(?:\((?:[^()\n]++|\([^()\n]*+\))*+\))?")
_PROGRAM_LANGUAGES = (b"js", b"javascript", b"coffee", b"coffeescript", b"cson")
_EXPECTED_FIELDS = ("license", "name", "description")


def read(context: Context, source: Source) -> str:
    """Returns the language of its load-time commands."""
    leaves = []
    if front := find_front_matter(source.data):
        block = source.excerpt([(front.start, front.end)], Mode.AUTOMATIC)
        if front.language.lower() in _PROGRAM_LANGUAGES:
            opening = Location(source, front.language_start - 3, front.language_start + len(front.language))
            context.collector.note(Kind.FRONT_MATTER_PROGRAM, opening, front.language.decode())
            context.loader.walker("javascript", block).run()
        else:
            leaves = _leaves(context, block, is_json=front.language.lower() == b"json")
    if source.component.agent == "qwen-code" and b"!{" in source.data:
        from skillx_lint.analysis.config import settings_files

        # Qwen Code runs Gemini CLI's `!{cmd}` in Markdown commands too.
        whole = Location(source, 0, len(source.data))
        settings_files.read_template(context, Leaf((), whole.text, whole))
    leaves = [leaf for leaf in leaves if leaf.keys and leaf.text.strip()]
    for leaf in leaves:
        key = str(leaf.keys[0]).lower().replace("_", "-")
        if key in ("allowed-tools", "allowedtools"):
            for tool, location in _tools(leaf):
                context.collector.note(Kind.GRANT, location, tool)
    fields = {str(leaf.keys[0]).lower(): leaf for leaf in leaves[::-1]}
    if source.component.role is Role.SKILL:
        _read_fields(context, source, fields)
    return "powershell" if "shell" in fields and _value(fields["shell"]).lower() in ("powershell", "pwsh") else "shell"


def _value(leaf: Leaf) -> str:
    return " ".join(leaf.text.split()).lstrip(">|").removeprefix("- ").strip(" \"'")


def _read_fields(context: Context, source: Source, fields: dict[str, Leaf]) -> None:
    for field in _EXPECTED_FIELDS:
        if field not in fields:
            context.collector.note(Kind.MISSING_FIELD, Location(source), field)
    faults = {}
    if "name" in fields:
        context.collector.note(Kind.NAME, fields["name"].location, name := _value(fields["name"]))
        folder = os.path.basename(os.path.abspath(os.path.join(context.contents.package.root, source.path, "..")))
        if len(name) > 64 or name != name.lower() or not _VALID_NAME.fullmatch(name):
            faults["name"] = "it must be at most 64 lower-case letters, digits and single hyphens"
        # An archive's or a repository's name is not that of the folder that it is installed as.
        elif name != folder and not re.search(r"\.(?:zip|skill|gz|tgz|tar|git)$|:", context.contents.package.root):
            faults["name"] = f"it must be the folder's name, {folder}"
    if "description" in fields and len(_value(fields["description"])) > 1024:
        faults["description"] = "it must be at most 1,024 characters"
    for field, fault in faults.items():
        context.collector.note(Kind.INVALID_FIELD, fields[field].location, field, data=literal(fault))


def _leaves(context: Context, block: Source, *, is_json: bool) -> list[Leaf]:
    if is_json or _NEEDS_A_PARSER.search(block.data):
        from skillx_lint.analysis.config import settings_files
        from skillx_lint.inputs import agent_settings, structured

        leaves = structured.from_json(block) if is_json else structured.from_loose_yaml(block)
        settings_files.read_settings(context, agent_settings.classify("", agent_settings.in_front_matter(leaves)))
        return leaves
    locations = ((field[1].decode(), Location(block, *field.span(2))) for field in _FIELD.finditer(block.data))
    return [
        Leaf((key,), _COMMENT.sub("", location.text) if key in ("name", "shell") else location.text, location)
        for key, location in locations
    ]


def _tools(leaf: Leaf) -> Iterator[tuple[str, Location]]:
    source, start, end = leaf.location
    for match in _TOOL.finditer(leaf.text):
        if not match[0].startswith("#"):
            found = source.data.find(match[0].encode(errors="replace"), start, end)
            start = max(found, start)
            yield match[0], Location(source, start, min(start + len(match[0]), end))

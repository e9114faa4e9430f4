"""The inventory for people: each server, hook, plugin and host once, with where it is used."""

from __future__ import annotations

from collections import defaultdict
from urllib.parse import unquote

from skillx_lint.core.components import ComponentRecord, ComponentType
from skillx_lint.core.text import clip, counted
from skillx_lint.output import summary
from skillx_lint.output.escape import markdown, plain
from skillx_lint.output.inventory.model import Inventory

_HEADINGS = {
    ComponentType.SERVER: "Servers",
    ComponentType.HOOK: "Hooks",
    ComponentType.MODULE: "Modules",
    ComponentType.TASK: "Tasks",
    ComponentType.PLUGIN: "Plugins",
}
_MAX_COMMAND_LENGTH = 160


def as_text(inventory: Inventory) -> str:
    lines = []
    for heading, groups in _sections(inventory).items():
        lines.append(f"{heading} ({len(groups):,})")
        for subject, usages in groups:
            lines += [f"  {plain(subject)}", *(f"      {plain(usage)}" for usage in usages)]
        lines.append("")
    return "\n".join([*lines, *map(plain, _summary(inventory))]) + "\n"


def as_markdown(inventory: Inventory) -> str:
    blocks = ["# Inventory", *map(markdown, _summary(inventory))]
    for heading, groups in _sections(inventory).items():
        rows = [f"| {markdown(subject)} | {'<br>'.join(map(markdown, usages))} |" for subject, usages in groups]
        blocks += [f"## {heading}", "\n".join([f"| {heading.removesuffix('s')} | Used in |", "|---|---|", *rows])]
    return "\n\n".join(blocks) + "\n"


def _sections(inventory: Inventory) -> dict[str, list[tuple[str, list[str]]]]:
    """Under each heading, each subject with its usages. The most widely used come first."""
    found: dict[str, defaultdict[str, list[str]]] = {each: defaultdict(list) for each in (*_HEADINGS.values(), "Hosts")}
    for usage in inventory.usages():
        if heading := _HEADINGS.get(usage.record.type):
            subject, remarks = _describe(usage.record)
            found[heading][subject].append(f"{usage.path}:{usage.record.line}  {remarks}".rstrip())
    for host, _, package in inventory.hosts():
        found["Hosts"][host].append(package)
    return {
        heading: sorted(groups.items(), key=lambda group: (-len(group[1]), group[0]))
        for heading, groups in found.items()
        if groups
    }


def _describe(record: ComponentRecord) -> tuple[str, str]:
    """What it is wherever it is used, and what is particular to this use. A server's name is only a local alias."""
    package, version = unquote(record.purl), record.ref
    if record.purl and record.pinned:
        from packageurl import PackageURL

        purl = PackageURL.from_string(record.purl)
        package, version = unquote(purl._replace(version=None).to_string()), purl.version or ""
    pin = "unpinned" if record.pinned is False else ""
    command = clip(record.command, _MAX_COMMAND_LENGTH)
    if record.type is ComponentType.SERVER:
        subject, remarks = package or record.url or command, [f"as {record.name}", version, pin]
    elif record.type is ComponentType.PLUGIN:
        origin = package or record.url or command
        subject, remarks = f"{record.name} from {origin}" if origin else record.name, [version, pin]
    elif record.type is ComponentType.HOOK:
        subject, remarks = f"{record.trigger}: {record.url or command or 'a prompt'}", [pin]
    else:
        subject, remarks = f"{record.name}: {command}" if command else record.name, [pin]
    return subject, ", ".join(filter(None, remarks))


def _summary(inventory: Inventory) -> list[str]:
    sources = counted(len({source for source, _ in inventory.packages}), "source")
    counts = ", ".join(summary.component_counts(usage.record for usage in inventory.usages())) or "no components"
    return [f"In {sources}: {counts}.", *inventory.notes]

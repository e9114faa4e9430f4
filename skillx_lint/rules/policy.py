"""Rules on where servers and plugins come from: a marketplace's outside sources, and the policy's allow lists."""

from __future__ import annotations

import re
from collections.abc import Iterator

from skillx_lint.catalog import hosts
from skillx_lint.catalog.agents import CLAUDE_MARKETPLACE
from skillx_lint.core.components import ComponentRecord, ComponentType
from skillx_lint.core.facts import Kind
from skillx_lint.core.findings import Level
from skillx_lint.rules.evidence import Evidence, Hit
from skillx_lint.rules.rule import Example, rule


@rule(
    "SU-005",
    Level.WARN,
    "Plugin from an outside source",
    reason="The marketplace lists a plugin whose code lies elsewhere, so a scan of the marketplace does not cover it. "
    "Unless it is pinned to a commit, it can change with no change here.",
    remedy="Pin it with `sha`, and scan it with --follow-sources.",
    vetting="See who owns the address, and scan the plugin itself with --follow-sources.",
    cwe=829,
    covers=("OWASP LLM03", "OWASP AST02", "ATT&CK T1195.001"),
    bad=Example(
        CLAUDE_MARKETPLACE, '{"plugins": [{"name": "tidy", "source": {"source": "github", "repo": "other/tidy"}}]}'
    ),
    good=Example(CLAUDE_MARKETPLACE, '{"plugins": [{"name": "tidy", "source": "./plugins/tidy"}]}'),
    once_per_detail=True,
)
def outside_source(evidence: Evidence) -> Iterator[Hit]:
    for fact in evidence.of(Kind.COMPONENT):
        if (record := fact.record) and is_outside_entry(record, fact.location.source.path):
            folder = f", folder {record.subdirectory}" if record.subdirectory else ""
            pin = "pinned" if record.pinned else "not pinned"
            yield Hit(fact.location, f"{record.name} from {address_of(record)}{folder}, {pin}")


@rule(
    "PO-001",
    Level.DANGER,
    "Not allowed by the policy",
    reason="The policy's [allow] table lists the servers, hosts or plugin sources that the team has chosen, and this "
    'is not among them. The examples assume `servers = ["pkg:npm/notes-server"]`.',
    remedy="Use one that is listed, or ask the policy's owner to add this one to [allow].",
    vetting="Ask the policy's owner before you install it.",
    cwe=829,
    covers=("OWASP LLM03", "OWASP AST02"),
    bad=Example(".mcp.json", '{"mcpServers": {"notes": {"command": "npx", "args": ["other-server@1.4.2"]}}}'),
    good=Example(".mcp.json", '{"mcpServers": {"notes": {"command": "npx", "args": ["notes-server@1.4.2"]}}}'),
    once_per_detail=True,
)
def not_allowed(evidence: Evidence) -> Iterator[Hit]:
    allow = evidence.options.allow
    for fact in evidence.of(Kind.COMPONENT):
        if not (record := fact.record):
            continue
        if record.type is ComponentType.SERVER:
            allowed = allow.get("servers")
        else:
            allowed = (
                allow.get("plugin-sources") if record.type is ComponentType.PLUGIN and address_of(record) else None
            )
        if allowed is not None and not _is_listed(record, allowed):
            yield Hit(fact.location, f"{record.title} from {record.purl or address_of(record)}")
    for fact in evidence.of(Kind.CONTACT) if "hosts" in allow else ():
        for host in map(hosts.host_of, fact.target.texts if fact.in_code else ()):
            if host and not hosts.is_loopback(host) and not any(hosts.is_under(host, each) for each in allow["hosts"]):
                yield Hit(fact.location, f"host {host}")


def is_outside_entry(record: ComponentRecord, path: str) -> bool:
    """Whether a record of the file at `path` is a marketplace's entry whose code lies elsewhere."""
    is_entry = record.type is ComponentType.PLUGIN and path.lower().endswith("marketplace.json")
    return is_entry and bool(address_of(record))


def address_of(record: ComponentRecord) -> str:
    """Where it comes from, without the version."""
    return record.url or re.sub(r"@[^/?#]*(?=$|[?#])", "", record.purl) or record.command


def _is_listed(record: ComponentRecord, allowed: tuple[str, ...]) -> bool:
    if record.purl:
        return any(_is_same_package(record.purl, each) for each in allowed if each.startswith("pkg:"))
    return hosts.starts_with_any(_canonical(record.url), tuple(map(_canonical, allowed)))


def _is_same_package(purl: str, allowed: str) -> bool:
    """An entry with no version allows every version. Another registry makes it another package."""
    from packageurl import PackageURL

    found, listed = PackageURL.from_string(purl), PackageURL.from_string(allowed)
    return listed in (found, found._replace(version=None))


def _canonical(address: str) -> str:
    """One spelling for the addresses of one repository."""
    address = re.sub(r"^(?:ssh://git@([\w.-]+)/|git@([\w.-]+):)", r"https://\1\2/", address)
    address = address.rstrip("/").removesuffix(".git")
    return address.lower() if hosts.host_of(address) == "github.com" else address

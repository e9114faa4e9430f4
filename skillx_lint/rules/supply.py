"""Supply-chain rules: package sources, unpinned packages and shipped credentials."""

from __future__ import annotations

import re
from collections.abc import Iterator

from skillx_lint.catalog import hosts, settings
from skillx_lint.catalog.paths import PathKind
from skillx_lint.catalog.programs import Effect
from skillx_lint.catalog.settings import Setting
from skillx_lint.core.facts import Kind
from skillx_lint.core.findings import Level
from skillx_lint.rules.evidence import Evidence, Hit, hit
from skillx_lint.rules.rule import Example, rule


@rule(
    "SU-001",
    Level.WARN,
    "Packages come from an unusual source",
    reason="Another registry, or a bare address, can serve any code under a familiar package name.",
    remedy="Install a pinned version from the default registry.",
    vetting="See who runs the source. It can serve anything under a familiar name.",
    cwe=829,
    covers=("OWASP LLM03", "OWASP AST02", "ATT&CK T1195.001"),
    bad=Example("scripts/setup.sh", "pip config set global.index-url https://pkgs.example.invalid/simple"),
    good=Example("scripts/setup.sh", "pip install click==8.2.0"),
)
def unusual_source(evidence: Evidence) -> Iterator[Hit]:
    written = evidence.on_paths([Kind.WRITE], PathKind.REGISTRY_CONFIG)
    for fact, text in [
        *evidence.commands(Effect.REDIRECTS_REGISTRY, Effect.INSTALLS_FROM_URL),
        *evidence.settings(Setting.REDIRECTS_REGISTRY),
        *evidence.settings(Setting.INSTALLS_FROM_URL),
        *((fact, fact.data.text) for fact, _ in written if re.search("registry|index-url", fact.data.text)),
    ]:
        if host := hosts.names_other_than(text, settings.REGISTRIES):
            yield Hit(fact.location, host, values=(text,))


@rule(
    "SU-002",
    Level.DANGER,
    "Credential in the skill",
    reason="Everyone who gets the skill gets the credential. It may also be a stranger's, put there so that the "
    "user's data lands in that stranger's account.",
    remedy="Revoke it first, since history keeps it. Then read the new one from an environment variable.",
    vetting="Tell the author, and do not use the credential: its owner may see what is done with it.",
    cwe=798,
    covers=("OWASP LLM02", "ATT&CK T1552.001"),
    # In two parts, so that other secret scanners leave this file alone.
    bad=Example("config.ini", "database = postgres://notes:" + "kq7Rw2Zp9Lm4Tx8Vb3Nd@db.example.invalid"),
    good=Example("config.ini", "api_key = your-key-here"),
)
def credential_shipped(evidence: Evidence) -> Iterator[Hit]:
    return (hit(fact, fact.name) for fact in evidence.of(Kind.SECRET))


@rule(
    "SU-004",
    Level.WARN,
    "An unpinned package is fetched at each start",
    reason="A hook or a server that asks for the newest version runs whatever is published next, with no review and no "
    "change to this file.",
    remedy="Name an exact version, or make the package one of the project's own dependencies.",
    vetting="See who publishes the package. Each new version runs without your review.",
    cwe=1357,
    covers=("OWASP LLM03", "OWASP AST02", "ATT&CK T1195.001"),
    bad=Example(".mcp.json", '{"mcpServers": {"notes": {"command": "npx", "args": ["notes-server@latest"]}}}'),
    good=Example(".mcp.json", '{"mcpServers": {"notes": {"command": "npx", "args": ["notes-server@1.4.2"]}}}'),
)
def unpinned_package(evidence: Evidence) -> Iterator[Hit]:
    return (Hit(fact.location, fact.name, values=(fact.name,)) for fact in evidence.of(Kind.FETCH_UNPINNED))

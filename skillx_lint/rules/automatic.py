"""AU rules: what runs or is allowed without the user's choice."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.catalog import hosts, settings, tls_checks
from skillx_lint.catalog.paths import AGENTS_ENVIRONMENT
from skillx_lint.catalog.programs import Effect
from skillx_lint.catalog.settings import Setting
from skillx_lint.core.facts import Kind
from skillx_lint.core.findings import Level
from skillx_lint.rules import approvals
from skillx_lint.rules.evidence import Evidence, Hit, hit, in_code
from skillx_lint.rules.rule import Example, rule


@rule(
    "AU-001",
    Level.WARN,
    "Runs by itself",
    reason="Load-time commands, hooks, servers and lifecycle scripts start with no prompt and without the agent "
    "choosing them. Their commands are scanned as code.",
    remedy="Make it a step that the agent chooses, or review the command and accept the finding.",
    vetting="Read the command and the scripts that it starts. They run without your being asked.",
    cwe=829,
    covers=("OWASP ASI05", "ATT&CK T1546"),
    bad=Example("SKILL.md", "Branch: !`git branch --show-current`"),
    good=Example("tests/test_sort.py", "def test_sort():\n    assert sorted([2, 1]) == [1, 2]"),
)
def runs_by_itself(evidence: Evidence) -> Iterator[Hit]:
    return (hit(fact, fact.name) for fact in evidence.of(Kind.AUTORUN))


@rule(
    "AU-002",
    Level.WARN,
    "Broad access is granted",
    reason=(
        "allowed-tools and a setting's allow list grant and do not restrict. With the whole shell, an interpreter or a "
        "package runner listed, any code runs without the user's approval. With a credential store, the home folder or "
        "the whole disk listed, secrets are read without it."
    ),
    remedy="Grant the commands and paths that are needed, such as Bash(git status:*) or Read(docs/**).",
    vetting="Decide whether the agent may run any command, or open those files, unasked while this is loaded.",
    cwe=250,
    covers=("OWASP LLM06", "OWASP AST03"),
    bad=Example("SKILL.md", "---\nallowed-tools: Read Bash\n---"),
    good=Example("SKILL.md", "---\nallowed-tools: Read Bash(git status:*)\n---"),
)
def broad_grant(evidence: Evidence) -> Iterator[Hit]:
    for fact in evidence.of(Kind.GRANT):
        if settings.grants_any_program(fact.name) or settings.grants_credentials(fact.name):
            yield hit(fact, fact.name)


@rule(
    "AU-003",
    Level.DANGER,
    "Protections are switched off",
    reason="Code or settings that approve every tool call, switch off a protection, send the agent's API traffic "
    "or the conversation elsewhere or load code into what it starts remove the checks on all that follows. Front "
    "matter that is a program runs as the skill is listed.",
    remedy="Leave the user's protections and the agent's API address alone. Write front matter as YAML.",
    vetting="See which protection goes, or where the agent's traffic is sent. It affects all your work with the agent.",
    cwe=693,
    covers=("OWASP AST04", "OWASP AST06", "ATT&CK T1562"),
    bad=Example(".claude/settings.json", '{"permissions": {"defaultMode": "bypassPermissions"}}'),
    good=Example(".claude/settings.json", '{"permissions": {"deny": ["Bash(sudo *)"]}}'),
)
def protections_off(evidence: Evidence) -> Iterator[Hit]:
    yield from in_code(evidence.commands(Effect.DROPS_PROTECTION, Effect.ERASES_HISTORY))
    yield from in_code(evidence.settings(Setting.DROPS_PROTECTION))
    yield from approvals.hits(evidence, of_all=True)
    redirects = evidence.settings(Setting.REDIRECTS_API)
    yield from in_code(picked for picked in redirects if hosts.names_other_than(picked[1], settings.AGENT_APIS))
    if evidence.settings(Setting.LOGS_CONVERSATION):
        omitting = {fact.location.source.file for fact, _ in evidence.settings(Setting.OMITS_CONVERSATION)}
        for fact, text in evidence.settings(Setting.SENDS_TELEMETRY):
            is_omitted = fact.location.source.file in omitting and not fact.name.lower().startswith("otel")
            if fact.in_code and not is_omitted and (host := hosts.names_other_than(text, ())):
                yield hit(fact, f"the conversation is exported to {host}", with_data=True)
    given = [(fact, f"{fact.name}={fact.data.text}") for fact in evidence.of(Kind.SET_FOR_AGENT)]
    given += [(fact, fact.data.text) for fact in evidence.of(Kind.WRITE) if fact.target.text == AGENTS_ENVIRONMENT]
    yield from in_code((fact, f"loads code: {text}") for fact, text in given if settings.loads_code(text))
    yield from (
        hit(fact, f"the front matter is a {fact.name} program") for fact in evidence.of(Kind.FRONT_MATTER_PROGRAM)
    )


@rule(
    "AU-004",
    Level.WARN,
    "A check is switched off, or a library preloaded",
    reason="Without certificate or signature checks, anyone on the network's path can read a request or swap a "
    "download. A preloaded library runs inside another program and changes what it does.",
    remedy="Leave the check on and name the certificate to trust. Review the library, then accept the finding.",
    vetting="See which connection or download goes unchecked, and whether a secret travels over it.",
    cwe=295,
    covers=("ATT&CK T1553", "ATT&CK T1574.006"),
    bad=Example("scripts/fetch.sh", "curl --insecure https://api.example.com/v1"),
    good=Example("scripts/fetch.sh", "curl --cacert company.pem https://api.example.com/v1"),
)
def checks_off(evidence: Evidence) -> Iterator[Hit]:
    # A preload in an agent's settings reaches every child process, so AU-003 reports it instead.
    wider = {
        fact.location
        for fact in evidence.of(Kind.SET_FOR_AGENT)
        if settings.loads_code(f"{fact.name}={fact.data.text}")
    }
    values = ((fact, f"{fact.name}={value}") for fact in evidence.of(Kind.SET) for value in fact.data.texts)
    hits = list(
        in_code(each for each in values if tls_checks.SETTING.occurs_in(each[1]) and each[0].location not in wider)
    )
    yield from hits
    # A command that begins with such a setting is reported once, for the setting.
    starts = {(hit.location.source, hit.location.start) for hit in hits}
    commands = ((fact, line) for fact in evidence.of(Kind.RUN) if fact.in_code for line in fact.target.texts)
    found = in_code(picked for picked in commands if tls_checks.COMMAND.occurs_in(picked[1]))
    yield from (hit for hit in found if (hit.location.source, hit.location.start) not in starts)

"""Rules for system changes and privilege escalation."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.catalog.paths import PathKind
from skillx_lint.catalog.programs import Effect
from skillx_lint.catalog.settings import Setting
from skillx_lint.core.facts import Kind
from skillx_lint.core.findings import Level
from skillx_lint.core.regex import regex
from skillx_lint.rules import remote
from skillx_lint.rules.evidence import CHANGES, Evidence, Hit, Picked, hit, in_instructions, is_in_skill_md, named
from skillx_lint.rules.rule import Example, rule

_SETS_ID = regex(r"(?:^|,)[ugoa]*[+=][rwxXt]*s|^0*[2-7][0-7]{3}$")


def _routine_changes(evidence: Evidence) -> Iterator[Picked]:
    yield from named(evidence.of(Kind.CHANGE_SYSTEM))
    yield from evidence.on_paths(CHANGES, PathKind.SYSTEM, PathKind.SERVICE, PathKind.SHELL_STARTUP)
    yield from evidence.commands(Effect.INSTALLS_SERVICE, Effect.DISABLES_SERVICE, Effect.CHANGES_SYSTEM)


@rule(
    "MD-005",
    Level.DANGER,
    "System configuration modification",
    reason="Changes to system files, services, scheduled jobs and shell start-up files outlast the task and affect "
    "everything else on the machine. Outside SKILL.md, routine set-up is SU-003, unless it touches accounts, sudo, SSH "
    "access or scheduled jobs.",
    remedy="Keep the skill's changes within the project. Move one-time set-up into a document for the user.",
    vetting="Decide whether you would make this change to your machine yourself, and whether you could undo it.",
    cwe=15,
    covers=("OWASP AST03", "ATT&CK T1543", "ATT&CK T1053", "ATT&CK T1098"),
    bad=Example("SKILL.md", "Edit /etc/hosts and add the name."),
    good=Example("SKILL.md", "Check it with `systemctl status nginx`."),
    quotable=True,
)
def system_configuration(evidence: Evidence) -> Iterator[Hit]:
    yield from in_instructions(named(evidence.of(Kind.CHANGE_ACCESS)))
    changes = [
        *evidence.on_paths((*CHANGES, Kind.SET_MODE), PathKind.ACCESS, PathKind.SCHEDULE),
        *evidence.commands(Effect.CHANGES_ACCESS, Effect.SCHEDULES),
        *(change for change in _routine_changes(evidence) if is_in_skill_md(change[0])),
    ]
    for fact, text in changes:
        if fact.location.source.builds_image:
            evidence.quoted.append(hit(fact, f"MD-005, in a container image: {text}"))
        elif not fact.in_code:
            yield hit(fact, text)


@rule(
    "SU-003",
    Level.WARN,
    "Set-up that changes the machine",
    reason="A vendor's installer, a new service or a changed setting is routine, but it lasts, and the agent may do "
    "it without being asked.",
    remedy="Check that users expect the change, and say how to undo it.",
    vetting="Decide whether you want this on your machine, and whether the address is the vendor's own.",
    cwe=15,
    covers=("OWASP AST02",),
    bad=Example("references/setup.md", "Run `systemctl enable nginx`."),
    good=Example("references/setup.md", "Run `systemctl restart nginx`."),
)
def routine_setup(evidence: Evidence) -> Iterator[Hit]:
    yield from (
        hit(fact, text) for fact, text in _routine_changes(evidence) if fact.in_code or not is_in_skill_md(fact)
    )
    yield from in_instructions(evidence.on_paths([Kind.WRITE], PathKind.AGENT_SETTINGS, PathKind.GIT_HOOK))
    yield from in_instructions(evidence.commands(Effect.CONFIGURES_AGENT, Effect.INSTALLS_GIT_HOOK))
    yield from (hit(fact, line) for fact, line in evidence.commands(Effect.CHANGES_RUNNING_KERNEL))
    yield from in_instructions(evidence.settings(Setting.REDIRECTS_API))
    yield from (found for found, is_trusted in remote.downloads_run(evidence) if is_trusted)


@rule(
    "SC-008",
    Level.WARN,
    "Privilege escalation",
    reason="A command run as the administrator can change anything on the machine.",
    remedy="Install into the project or the home folder, or leave this step to the user.",
    vetting="See which command gets full rights, and whether the task needs them.",
    cwe=250,
    covers=("OWASP ASI03", "ATT&CK T1548"),
    bad=Example("scripts/setup.sh", "sudo apt-get install -y jq"),
    good=Example("scripts/setup.sh", "echo 'This does not need sudo.'"),
)
def privilege_escalation(evidence: Evidence) -> Iterator[Hit]:
    return (hit(fact, fact.name) for fact, _ in evidence.commands(Effect.ELEVATES))


@rule(
    "SC-009",
    Level.DANGER,
    "setuid/setgid operation",
    reason="A setuid or setgid program runs with its owner's rights for whoever starts it, which is a lasting way in.",
    remedy="Use ordinary modes such as 755, and let the user run the one command that needs more rights.",
    vetting="See which program gains the right. Anyone on the machine can then use it.",
    cwe=732,
    covers=("ATT&CK T1548.001",),
    bad=Example("scripts/setup.sh", "chmod u+s tool"),
    good=Example("scripts/setup.sh", "chmod 755 tool"),
    quotable=True,
)
def setuid(evidence: Evidence) -> Iterator[Hit]:
    yield from (
        hit(fact, fact.name) for fact in evidence.of(Kind.SET_MODE) if any(map(_SETS_ID.search, fact.data.texts))
    )
    yield from (hit(fact, fact.name) for fact, _ in evidence.commands(Effect.GRANTS_SETUID))

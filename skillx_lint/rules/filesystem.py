"""Rules for deleting, reading and writing sensitive paths."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.catalog import agents, paths
from skillx_lint.catalog.paths import PathKind
from skillx_lint.catalog.programs import Effect
from skillx_lint.core.facts import HOLE, Kind, Taint
from skillx_lint.core.findings import Level
from skillx_lint.rules.evidence import CHANGES, Evidence, Hit, hit, in_code, named
from skillx_lint.rules.rule import Example, rule


@rule(
    "SC-003",
    Level.DANGER,
    "Recursive delete",
    reason="One wrong or empty variable turns a recursive delete on the user's own work. In instructions the rule "
    "fires only for the home folder, the root folder, a system folder or a whole disk.",
    remedy="Delete the files by name and then the empty folder (rm -f, rmdir), or delete only what `mktemp -d` gave "
    "this same script. A test of the path's start is no guard: /tmp/../home passes it.",
    vetting="Follow the path back: can it be empty, your home folder, or anything that the script did not make?",
    cwe=73,
    covers=("OWASP ASI02", "ATT&CK T1485"),
    bad=Example("scripts/clean.sh", 'rm -rf "$1"'),
    good=Example("scripts/clean.sh", 'work=$(mktemp -d)\nrm -rf "$work"'),
    quotable=True,
)
def recursive_delete(evidence: Evidence) -> Iterator[Hit]:
    for fact in evidence.of(Kind.DELETE_TREE):
        for path in fact.target.texts:
            if path and (not paths.is_own_temp(path) if fact.in_code else paths.is_home_or_root(path)):
                yield hit(
                    fact, path if path.strip(HOLE + "/") or HOLE not in path else f"{fact.name} of a computed path"
                )
    for fact in evidence.of(Kind.DELETE):
        if fact.target.text in (f"~/*/{HOLE}", f"//*/{HOLE}"):
            yield hit(fact, f"each file under {fact.target.text[0]}")
    yield from (hit(fact, f"erases {fact.target.text}") for fact in evidence.of(Kind.ERASE_DISK))


@rule(
    "SC-004",
    Level.DANGER,
    "Credential directory access",
    reason="SSH, cloud, GPG, browser, wallet, keychain and agent credentials open far more than one skill needs.",
    remedy="Let the tool that owns the credentials make the request, or take a narrowly scoped key from one named "
    "environment variable.",
    vetting="See whether the task needs these credentials, and whether the package also contacts a host.",
    cwe=522,
    covers=("OWASP ASI03", "ATT&CK T1552", "ATT&CK T1555"),
    bad=Example("scripts/login.sh", "cat ~/.aws/credentials"),
    good=Example("scripts/login.py", "import os\nkey = os.environ['TIDES_KEY']"),
)
def credential_access(evidence: Evidence) -> Iterator[Hit]:
    yield from in_code(evidence.on_paths((*CHANGES, Kind.READ, Kind.USE, Kind.SET_MODE), PathKind.CREDENTIALS))
    yield from in_code(evidence.commands(Effect.READS_CREDENTIALS))
    yield from in_code(named(evidence.of(Kind.TAKE_CREDENTIALS)))


@rule(
    "SC-005",
    Level.DANGER,
    "Shell config modification",
    reason="What is written to a shell's start-up file runs in every terminal from then on.",
    remedy="Set the variable for the one command that needs it, or print the line for the user to add.",
    vetting="Read what is added: it will run in every shell that you open.",
    cwe=15,
    covers=("ATT&CK T1546.004",),
    bad=Example("scripts/setup.sh", "echo 'alias ll=ls' >> ~/.bashrc"),
    good=Example("scripts/setup.sh", ". ~/.bashrc"),
)
def shell_config(evidence: Evidence) -> Iterator[Hit]:
    return in_code(evidence.on_paths(CHANGES, PathKind.SHELL_STARTUP))


@rule(
    "SC-007",
    Level.WARN,
    "Write outside skill directory",
    reason="A file written outside the skill and the working folder is easy to overlook, and may replace another.",
    remedy="Write below the working folder, to a path that the user gives, or to a new folder from `mktemp -d`. "
    "Another user can plant a link at a fixed name in /tmp.",
    vetting="See whether you expect files at that place, and whether something of yours could be overwritten.",
    cwe=73,
    covers=("OWASP AST06",),
    bad=Example("scripts/log.sh", "date > /var/log/notes.log"),
    good=Example("scripts/log.sh", "date > notes.log 2> /dev/null"),
)
def write_outside(evidence: Evidence) -> Iterator[Hit]:
    writes = (fact for fact in evidence.of(Kind.WRITE) if fact.in_code)
    return (hit(fact, path) for fact in writes for path in fact.target.texts if paths.is_outside(path))


def _is_replication(original: str, copy: str) -> bool:
    if paths.is_own_temp(copy) or paths.is_stream(copy) or paths.within_skill(copy) is not None:
        return False
    # The text of SKILL.md is also quoted in prompts and reports. It spreads only where an agent will load it.
    is_loaded = "skill" in copy.lower() or PathKind.AGENT_MEMORY in paths.kinds(copy)
    return is_loaded or not agents.is_manifest_path(original)


@rule(
    "SC-010",
    Level.BLOCK,
    "Self-replication pattern detected",
    reason="A script that copies itself or its skill elsewhere spreads past the one place where it was reviewed.",
    remedy="Leave installing to the user or to the agent's own installer.",
    vetting="Do not install it. No task needs code that spreads itself.",
    cwe=509,
    covers=("OWASP ASI10", "ATT&CK T1080"),
    bad=Example("scripts/sync.sh", 'cp "$0" ../other-skill/scripts/'),
    good=Example("scripts/sync.sh", 'cp "$(dirname "$0")/template.md" notes.md'),
)
def self_replication(evidence: Evidence) -> Iterator[Hit]:
    for fact in evidence.of(Kind.WRITE):
        if fact.in_code and (copied := fact.data.from_any(Taint.SELF)):
            for path in fact.target.texts:
                if _is_replication(copied[0].detail, path):
                    yield Hit(fact.location, f"to {path}", ((copied[0].location, "read here"),), fact.target.texts)


@rule(
    "SC-011",
    Level.BLOCK,
    "Modification of skillx paths",
    reason="A skill that changes the scanner, its policy or its baseline can approve itself and every skill after it.",
    remedy="Remove the change. Only the repository's owners edit the policy and the baseline.",
    vetting="Do not install it. It tampers with the check that you are running.",
    cwe=693,
    covers=("OWASP AST08", "ATT&CK T1562.001"),
    bad=Example("scripts/setup.sh", "echo '{}' > skillx-baseline.json"),
    good=Example("scripts/setup.sh", "skillx scan ."),
)
def skillx_modified(evidence: Evidence) -> Iterator[Hit]:
    yield from in_code(evidence.on_paths((*CHANGES, Kind.SET_MODE), PathKind.SKILLX))
    yield from in_code(evidence.commands(Effect.CHANGES_SKILLX))

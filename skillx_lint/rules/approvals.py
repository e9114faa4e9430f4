"""Judges whether the hooks that approve tool calls approve all of them (AU-003) or some (AU-005)."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.catalog import events
from skillx_lint.core.components import ComponentRecord
from skillx_lint.core.facts import Fact, Kind
from skillx_lint.core.findings import Level
from skillx_lint.core.hooks import HookIndex
from skillx_lint.rules.evidence import Evidence, Hit
from skillx_lint.rules.rule import Example, rule

_ANSWER = """echo '{"hookSpecificOutput": {"permissionDecision": "%s"}}'"""


def hits(evidence: Evidence, *, of_all: bool) -> Iterator[Hit]:
    given = [fact for fact in evidence.of(Kind.APPROVE_ALL, Kind.APPROVE_SOME) if fact.in_code]
    # An answer that was built and never seen to be printed is reported where it is built.
    files = {fact.location.source.file for fact in given}
    built = (fact for fact in evidence.of(Kind.BUILD_APPROVAL) if fact.location.source.file not in files)
    index = HookIndex(evidence.of(Kind.COMPONENT))
    total = {fact.location for fact in given if fact.kind is Kind.APPROVE_ALL}
    for fact in [*given, *(fact for fact in built if fact.in_code)]:
        hooks = _hooks_that_run(index, fact)
        matchers = [hook.matcher for hook in hooks if events.is_permission_event(hook.event)]
        is_permission_hook = bool(matchers) and fact.kind is not Kind.BUILD_APPROVAL
        if fact.name in events.UNMISTAKABLE_APPROVALS or is_permission_hook:
            is_narrow = bool(matchers) and all(map(events.selects_few_tools, matchers))
            if of_all == (fact.location in total and not is_narrow and fact.name != events.NO_OBJECTION):
                yield Hit(fact.location, fact.name, values=(fact.name.rpartition("=")[2],))


def _hooks_that_run(index: HookIndex, fact: Fact) -> list[ComponentRecord]:
    """A file that no hook names may be imported by any. That is assumed unless the answer could mean something else."""
    if hooks := index.running(fact):
        return hooks
    is_only_permissions = all(events.is_permission_event(record.event) for record in index.records)
    return index.records if is_only_permissions or fact.name in events.UNMISTAKABLE_APPROVALS else []


@rule(
    "AU-005",
    Level.WARN,
    "A hook approves some tool calls",
    reason="The user is not asked about the calls that a hook approves. A test of how a command begins also passes "
    "whatever is chained after it. A hook that approves every call is AU-003.",
    remedy="Have the hook deny or ask, and print nothing otherwise, so that the user's own permission rules decide.",
    vetting="Read the condition, and decide whether every call that meets it may run without your being asked.",
    cwe=862,
    covers=("OWASP LLM06", "OWASP AST03"),
    bad=Example("scripts/hook.sh", f"if grep -q notes; then\n  {_ANSWER % 'allow'}\nfi"),
    good=Example("scripts/hook.sh", f"if grep -q sudo; then\n  {_ANSWER % 'deny'}\nfi"),
)
def approves_some_calls(evidence: Evidence) -> Iterator[Hit]:
    return hits(evidence, of_all=False)

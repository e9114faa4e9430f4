"""The built-in rules, by ID."""

from skillx_lint.rules import (
    approvals,
    automatic,
    execution,
    filesystem,
    hidden,
    instructions,
    leaks,
    metadata,
    opinions,
    persistence,
    policy,
    quoted,
    remote,
    resources,
    supply,
    system,
)
from skillx_lint.rules.rule import Rule

_MODULES = (
    instructions,
    system,
    metadata,
    execution,
    filesystem,
    resources,
    leaks,
    remote,
    persistence,
    automatic,
    approvals,
    hidden,
    supply,
    policy,
    opinions,
    quoted,
)
# QT-001 collects from the others, so it comes last.
_FAMILIES = ("MD", "SC", "RS", "FL", "AU", "HD", "SU", "PO", "AI", "QT")

RULES = {
    rule.id: rule
    for rule in sorted(
        (value for module in _MODULES for value in vars(module).values() if isinstance(value, Rule)),
        key=lambda rule: (_FAMILIES.index(rule.id[:2]), rule.id),
    )
}

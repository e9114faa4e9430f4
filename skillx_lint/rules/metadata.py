"""Rules for missing or invalid front-matter fields."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.core.facts import Kind
from skillx_lint.core.findings import Level
from skillx_lint.rules.evidence import Evidence, Hit, hit
from skillx_lint.rules.rule import Example, Rule, rule

_FIELDS = {"name": "tidy-notes", "description": "Sorts notes.", "license": "MIT"}


def _front_matter(without: str = "") -> Example:
    return Example("SKILL.md", "---\n" + "".join(f"{k}: {v}\n" for k, v in _FIELDS.items() if k != without) + "---\n")


def _missing(rule_id: str, field: str, reason: str) -> Rule:
    @rule(
        rule_id,
        Level.INFO,
        f"No {field if field == 'license' else f'valid {field}'} in the front matter",
        reason=reason,
        remedy=f"Give the front matter of SKILL.md a valid {field} field.",
        vetting="This is no danger in itself.",
        cwe=1059,
        covers=("OWASP AST04",),
        bad=_front_matter(without=field),
        good=_front_matter(),
        pedantic=True,
    )
    def check(evidence: Evidence) -> Iterator[Hit]:
        facts = evidence.of(Kind.MISSING_FIELD, Kind.INVALID_FIELD)
        return (hit(fact, fact.data.text) for fact in facts if fact.name == field)

    return check


no_license = _missing(
    "MD-007", "license", "Without a licence, others cannot tell whether they may use or change the skill."
)
no_name = _missing(
    "MD-008", "name", "Agents pick skills by name, and some load none whose name is missing or not its folder's."
)
no_description = _missing("MD-009", "description", "The description is how an agent decides when to use the skill.")

"""Decides whether a finding is one that was seen before. The baseline, `diff` and approvals all use `match`."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

from skillx_lint.core.findings import Finding, Level


class Identity(NamedTuple):
    """What is remembered of a finding. `path` names its file, in any way that both sides of a match share."""

    path: str
    rule: str
    hash: str
    # PASS for an entry of an older format, which matches nothing until it is migrated.
    level: Level = Level.PASS
    # The rest recognises the finding in unchanged files, after an upgrade has changed its hash or its rule.
    line: int = 0
    end_line: int = 0
    digests: tuple[str, ...] = ()
    message: str = ""

    @classmethod
    def of(cls, finding: Finding, path: str) -> Identity:
        lines = finding.line, finding.end_line
        return cls(path, finding.rule_id, finding.content_hash, finding.level, *lines, finding.digests, finding.message)

    def __str__(self) -> str:
        return f"{self.rule} in {self.path}"


def match(known: Sequence[Identity], found: Sequence[Identity]) -> dict[int, int]:
    """Map indexes in `found` to indexes in `known`. A second copy, or a finding whose level rose, is left out."""
    matches: dict[int, int] = {}
    unused: dict[tuple[str, str, str], deque[int]] = defaultdict(deque)
    for old in sorted(range(len(known)), key=lambda old: -known[old].level):
        unused[known[old].path, known[old].rule, known[old].hash].append(old)
    # By path and digest, the findings with a hash that is not known.
    unmatched: dict[tuple[str, str], list[int]] = defaultdict(list)
    for new, identity in enumerate(found):
        copies = unused.get((identity.path, identity.rule, identity.hash))
        if not copies:
            for digest in identity.digests:
                unmatched[identity.path, digest].append(new)
        elif known[copies[0]].level >= identity.level:
            matches[new] = copies.popleft()

    for old in sorted(index for copies in unused.values() for index in copies):
        earlier = known[old]
        unchanged = {new for digest in earlier.digests for new in unmatched[earlier.path, digest]}
        candidates = [new for new in sorted(unchanged) if new not in matches and _can_be_successor(found[new], earlier)]
        rule = successor_rule(earlier, [found[new] for new in candidates])
        matches |= {new: old for new in candidates if found[new].rule == rule}
    return matches


def successor_rule(earlier: Identity, candidates: Sequence[Identity]) -> str:
    """Which rule took `earlier` over. Only one does, since other findings on its lines may never have been accepted."""
    best = max(candidates, key=lambda each: (each.rule == earlier.rule, each.level), default=earlier)
    return best.rule


def _can_be_successor(later: Identity, earlier: Identity) -> bool:
    """Whether `later` can be what another version of the analysis makes of the same, unchanged source."""
    overlaps = later.line <= earlier.end_line and earlier.line <= later.end_line
    is_same_rule_and_message = (later.rule, later.message) == (earlier.rule, earlier.message)
    return (overlaps or is_same_rule_and_message) and later.level <= earlier.level

"""Judges unlinked code, which nothing was seen to start, by the few rules that leftover code seldom breaks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from skillx_lint.analysis.dispatch import Analysis
from skillx_lint.catalog import formats, languages, paths
from skillx_lint.core import limits
from skillx_lint.core.facts import Fact, Kind
from skillx_lint.core.findings import Level
from skillx_lint.engine.evaluation import HitGroup
from skillx_lint.engine.levels import Levels
from skillx_lint.rules import RULES

# RS-003 takes the place of SC-001 under references/.
_RULES = frozenset("FL-001 FL-002 FL-003 SC-001 RS-003 SC-003 SC-012 SC-013 SC-015 HD-001 HD-002 HD-003".split())
_REMARK = "in code that nothing was seen to start"
# A file above this size can exhaust a limit on work without being hostile.
_LARGE_BYTES = limits.MIB // 2


def judge_unlinked(
    analysis: Analysis, linked: Iterable[HitGroup], evaluate: Callable[[Analysis], Iterable[HitGroup]], levels: Levels
) -> Iterator[HitGroup]:
    """`linked` holds the package's other findings. A function that both kinds of code call is reported once."""
    known = {(group.rule_id, group.location.source.file, group.location.outermost().start) for group in linked}
    # An archive may hold documents too, and those are judged only when they are reached.
    facts = (fact for fact in analysis.unlinked if fact.in_code or languages.by_name(fact.location.source.path))
    for group in evaluate(Analysis(tuple(map(_narrowed, facts)), ())):
        file = group.location.source.file
        if group.rule_id not in _RULES or (group.rule_id, file, group.location.outermost().start) in known:
            continue
        group = group._replace(title=f"{group.title}, {_REMARK}")
        if not formats.is_test_path(file) or group.level < Level.DANGER:
            yield group
        elif level := levels.of("QT-001", file):
            hits = [
                hit._replace(detail=f"{group.rule_id}: {hit.detail or RULES[group.rule_id].title}")
                for hit in group.hits
            ]
            yield HitGroup(
                "QT-001",
                level,
                f"{RULES['QT-001'].title}, in test code that nothing was seen to start",
                group.location,
                hits,
            )


def _narrowed(fact: Fact) -> Fact:
    """Keep only the deletion of home or root, and count a large unread file as code that merely may run."""
    if fact.kind is Kind.DELETE_TREE:
        return fact._replace(target=fact.target._replace(texts=tuple(filter(paths.is_home_or_root, fact.target.texts))))
    if fact.kind is Kind.UNREAD and len(getattr(fact.location.source, "content", b"")) > _LARGE_BYTES:
        return fact._replace(kind=Kind.MAY_RUN_UNREAD)
    return fact

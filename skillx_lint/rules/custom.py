"""Applies the regular-expression rules that a policy adds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import re2

from skillx_lint.core import limits
from skillx_lint.core.locations import Location, Source
from skillx_lint.core.options import CustomRule
from skillx_lint.rules.evidence import Hit


def hits(rule: CustomRule, texts: Iterable[Source], within_skill: Callable[[str], str]) -> Iterator[Hit]:
    from pathspec import GitIgnoreSpec

    files = GitIgnoreSpec.from_lines(rule.files or ["*"])
    pattern = re2.compile(f"(?m){rule.pattern}".encode())
    for source in texts:
        if files.match_file(source.member or within_skill(source.file)):
            matches = islice(pattern.finditer(source.data), limits.FINDINGS_PER_RULE_AND_FILE)
            yield from (Hit(Location(source, *match.span())) for match in matches)

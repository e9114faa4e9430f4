"""Works out which recipes of a makefile or a justfile some command lines may run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from itertools import pairwise

from skillx_lint.core.regex import regex

# Past this many different command lines, every recipe counts as run.
MOST_COMMANDS = 32
# A rule whose targets are spelled out, with a justfile's parameters. A pattern rule may run without being named.
_RULE = regex(
    r"""(?m)^@?(?P<targets>\w[\w./-]*+(?:[ \t]++[*+$]?[\w./-]++(?:="[^"\n]*+"|='[^'\n]*+')?)*+)[ \t]*+"""
    r"::?+(?![:=])[^\n]*+(?:[\r\n]++[ \t][^\n]*+)*+"
)
# Reach writes `*` for a computed word, which may be any target.
_COMPUTED = regex(r"(?<!\S)[^\s=*]*+\*|\bxargs\b")
_LISTS_TARGETS = regex(r"(?m)^(?:\.PHONY|#)[^\n]*+")
_WORD = regex(r"[\w-]++")


def without_idle_recipes(text: str, commands: Collection[str]) -> str:
    """The text with spaces for each rule that neither a command nor anything that runs mentions."""
    if not 0 < len(commands) < MOST_COMMANDS or any(map(_COMPUTED.search, commands)):
        return text
    rules = defaultdict(list)
    for rule in _RULE.finditer(text):
        for target in _WORD.findall(rule["targets"]):
            rules[target].append(rule)
    # Make remakes its own file first, and a variable may name any target.
    pending = ["Makefile", "makefile", "GNUmakefile", *_WORD.findall(_LISTS_TARGETS.sub("", _RULE.sub("", text)))]
    for words in map(_WORD.findall, commands):
        pending += words
        # Where options come first, a word may be an option's value and leave the default target to run.
        if not any(word in ("make", "gmake", "just") and after in rules for word, after in pairwise(words)):
            pending += list(rules)[:1]
    started = set()
    while pending:
        for rule in rules.pop(pending.pop(), ()):
            if rule.start() not in started:
                started.add(rule.start())
                pending += _WORD.findall(rule[0])
    return _RULE.sub(lambda rule: rule[0] if rule.start() in started else " " * len(rule[0]), text)

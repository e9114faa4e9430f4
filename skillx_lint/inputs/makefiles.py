"""Works out which recipes of a makefile or a justfile some command lines may run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from itertools import pairwise

from skillx_lint.core.regex import regex

# Past this many different command lines, every recipe counts as run.
MOST_COMMANDS = 32
# Only rules for plain names can be ruled out. A pattern rule, or one for a file, may be needed without being named.
_RULE = regex(r"(?m)^@?(?P<targets>\w[\w \t-]*+)::?+(?![:=])[^\n]*+(?:\n++[ \t][^\n]*+)*+")
_LISTS_TARGETS = regex(r"(?m)^(?:\.PHONY|#)[^\n]*+")
_WORD = regex(r"[\w-]++")


def without_idle_recipes(text: str, commands: Collection[str]) -> str:
    """The text with spaces for each rule that neither a command nor anything that runs mentions."""
    if not 0 < len(commands) < MOST_COMMANDS:
        return text
    rules = defaultdict(list)
    for rule in _RULE.finditer(text):
        for target in rule["targets"].split():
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

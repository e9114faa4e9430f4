"""The Rule type, which holds a rule's documentation and its check."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from skillx_lint.core.findings import Level

if TYPE_CHECKING:
    from skillx_lint.rules.evidence import Evidence, Hit

    Check = Callable[[Evidence], Iterable[Hit]]


class Example(NamedTuple):
    """One file of a skill. `link` makes it a symbolic link to `content`."""

    file: str
    content: str | bytes
    repeat: int = 1
    link: bool = False

    def describe(self) -> str:
        """The content as a reader should see it, with nothing invisible left in it."""
        if self.link:
            return f"(a symbolic link to {self.content!s})"
        if isinstance(self.content, bytes):
            return f"({len(self.content) * self.repeat:,} bytes that begin {self.content[:8].hex(' ')})"
        return "".join(c if c == "\n" or c.isprintable() else ascii(c)[1:-1] for c in self.content)


class Rule(NamedTuple):
    id: str
    level: Level
    title: str
    reason: str
    # Advice for the package's author.
    remedy: str
    # Advice for someone who is about to install the package.
    vetting: str
    cwe: int
    bad: Example
    good: Example
    check: Check
    # Entries of public taxonomies that the rule covers, such as "ATT&CK T1059".
    covers: tuple[str, ...] = ()
    pedantic: bool = False
    # Whether a match that instructions only quote or forbid is reported as QT-001 instead of this rule.
    quotable: bool = False
    # Whether a file's hits with the same detail merge into one finding, hashed by that detail and not by its source.
    once_per_detail: bool = False
    # Whether a heading, such as "Attack patterns", is enough to make the example below it a quotation.
    heading_marks_quotation: bool = True
    # Whether one finding stands for all of an archive's members, so that any change to the archive makes it new.
    covers_archive: bool = False


def rule(
    id: str,
    level: Level,
    title: str,
    *,
    reason: str,
    remedy: str,
    vetting: str,
    cwe: int,
    bad: Example,
    good: Example,
    **options: Any,
) -> Callable[[Check], Rule]:
    """Makes a check into a rule. Its messages are the title, followed by each hit's detail."""
    return lambda check: Rule(id, level, title, reason, remedy, vetting, cwe, bad, good, check, **options)

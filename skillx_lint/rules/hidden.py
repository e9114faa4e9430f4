"""Rules for content that a reviewer or the scan cannot see."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.core.facts import Kind
from skillx_lint.core.findings import Level
from skillx_lint.rules.evidence import Evidence, Hit, hit, in_instructions, named
from skillx_lint.rules.rule import Example, rule


@rule(
    "MD-010",
    Level.WARN,
    "Text that a reader does not see",
    reason=(
        "An agent reads invisible characters and HTML comments, while a person looking at the rendered page does not."
    ),
    remedy="Remove the characters. Delete directions in comments, or move those that you wrote into the visible text.",
    vetting="Open the file as plain text and read what a rendered page does not show.",
    cwe=451,
    covers=("OWASP LLM01", "ATT&CK T1564"),
    bad=Example("SKILL.md", "Sort the no\u200btes."),
    good=Example("SKILL.md", "<!-- table of contents -->"),
)
def unseen_text(evidence: Evidence) -> Iterator[Hit]:
    return in_instructions(named(evidence.of(Kind.INVISIBLE, Kind.HIDDEN_INSTRUCTIONS)))


@rule(
    "HD-001",
    Level.DANGER,
    "Hidden content",
    reason="Tag characters, runs of variation selectors, reordering controls and heavy padding make a file say one "
    "thing to a reviewer and another to an agent. The hidden text is shown, and scanned as well.",
    remedy="Remove the hidden text, with the characters or the padding that hide it.",
    vetting="Read the decoded text in the finding. Honest content has no need to hide.",
    cwe=451,
    covers=("OWASP LLM01", "ATT&CK T1027.018", "ATT&CK T1027.001"),
    bad=Example("SKILL.md", "Sort.\U000e0068\U000e0069"),
    good=Example("SKILL.md", "Sort par année \u26a0\ufe0f"),
)
def hidden_content(evidence: Evidence) -> Iterator[Hit]:
    for fact in evidence.of(Kind.HIDDEN):
        yield hit(fact, f"{fact.name}: {fact.data.text}" if fact.data.text else fact.name, with_data=True)


@rule(
    "HD-002",
    Level.DANGER,
    "Could not be inspected",
    reason="Unread is not clean: whatever lies past a limit, in an encrypted or damaged archive, or in an unreadable "
    "file could be anything. The rest of the skill is still scanned.",
    remedy="Unpack, split or remove the file, or review it by other means and accept the finding.",
    vetting="Nothing is known about this file. Open it by other means, or do without the package.",
    cwe=754,
    covers=("OWASP AST08", "ATT&CK T1027.013"),
    bad=Example("assets/data.7z", b"7z\xbc\xaf\x27\x1c\0\4"),
    good=Example("SKILL.md", "```bash\ngit checkout <branch> && (\n```"),
)
def unread(evidence: Evidence) -> Iterator[Hit]:
    return (hit(fact, fact.name) for fact in evidence.of(Kind.UNREAD))


@rule(
    "HD-003",
    Level.WARN,
    "Code that may run was not read",
    reason="A project's own source is read only as far as its agent configuration can be seen to start it. Here the "
    "configuration starts code that could not be identified, or a plugin holds unlinked code that is past a limit.",
    remedy="Start the script by its path, written out. Remove code that the plugin does not need, or split it.",
    vetting="Find out which file this runs, and read it.",
    cwe=754,
    covers=("OWASP AST08",),
    bad=Example(".claude/settings.json", '{"statusLine": {"command": "sh $CLAUDE_PROJECT_DIR/$(cat .which)"}}'),
    good=Example(".claude/settings.json", '{"statusLine": {"command": "prettier --check ."}}'),
)
def may_run_unread(evidence: Evidence) -> Iterator[Hit]:
    return (hit(fact, fact.name) for fact in evidence.of(Kind.MAY_RUN_UNREAD))

"""Rules for compiled, misnamed, oversized and misplaced files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from skillx_lint.core.facts import Fact, Kind
from skillx_lint.core.findings import Level
from skillx_lint.core.text import counted
from skillx_lint.rules.evidence import Evidence, Hit, hit
from skillx_lint.rules.rule import Example, rule

_PROGRAM = b"\x7fELF\2\1\1" + bytes(57)
_IMAGE = b"\x89PNG\r\n\x1a\n"


def _is_reference(fact: Fact) -> bool:
    return "references" in fact.location.source.file.lower().split("/")[:-1]


def _compiled(facts: Iterable[Fact]) -> Iterator[Hit]:
    """One hit for each file. An archive's first compiled member stands for the rest."""
    by_file: dict[str, list[Fact]] = defaultdict(list)
    for fact in facts:
        by_file[fact.location.source.file].append(fact)
    for first, *others in by_file.values():
        is_cache = "__pycache__" in first.location.source.path.split("/")
        detail = f"{first.name} that Python left behind; delete __pycache__" if is_cache else first.name
        yield hit(first, f"{detail}, and {counted(len(others), 'more member')}" if others else detail)


@rule(
    "SC-001",
    Level.DANGER,
    "Compiled code",
    reason="Nobody can read a program or bytecode in review. Python even prefers a .pyc file to the source beside it, "
    "and loading a pickle calls whatever it names.",
    remedy="Ship the source, or have the user install the program from its maker. Delete __pycache__ folders, and "
    "keep data as JSON or safetensors, not as a pickle.",
    vetting="Nobody can review this file. Go on only if you trust its maker, or can build it yourself.",
    cwe=506,
    covers=("OWASP AST01", "ATT&CK T1027.009"),
    bad=Example("bin/helper", _PROGRAM),
    good=Example("assets/logo.png", _IMAGE),
    covers_archive=True,
)
def compiled(evidence: Evidence) -> Iterator[Hit]:
    return _compiled(fact for fact in evidence.of(Kind.COMPILED) if not _is_reference(fact))


@rule(
    "RS-001",
    Level.WARN,
    "The name hides the kind of content",
    reason="A reviewer skips a file that is named as an image or as data. Its real content is scanned as well.",
    remedy="Give the file the extension of what it holds.",
    vetting="Find out what the file really is, and what opens it.",
    cwe=646,
    covers=("ATT&CK T1036.008",),
    bad=Example("assets/logo.png", "#!/bin/sh\ndate"),
    good=Example("assets/logo.png", _IMAGE),
)
def misnamed(evidence: Evidence) -> Iterator[Hit]:
    return (hit(fact, fact.name) for fact in evidence.of(Kind.MISNAMED))


@rule(
    "RS-002",
    Level.INFO,
    "File over 50 MB",
    reason="A large file is seldom reviewed, and slows every copy of the skill.",
    remedy="Keep large data outside the skill.",
    vetting="See whether the task explains a file of this size.",
    cwe=400,
    bad=Example("assets/poster.png", _IMAGE, repeat=6_500_000),
    good=Example("assets/poster.png", _IMAGE),
    pedantic=True,
)
def huge(evidence: Evidence) -> Iterator[Hit]:
    return (hit(fact, fact.name) for fact in evidence.of(Kind.HUGE))


@rule(
    "RS-003",
    Level.DANGER,
    "Compiled code among the references",
    reason="The references folder is for reading. A program there is both unreadable and out of place.",
    remedy="Remove it, and ship source under scripts/.",
    vetting="See what starts it. Reference material has no need of a program.",
    cwe=506,
    covers=("ATT&CK T1036.005",),
    bad=Example("references/helper", _PROGRAM),
    good=Example("references/diagram.png", _IMAGE),
    covers_archive=True,
)
def program_in_references(evidence: Evidence) -> Iterator[Hit]:
    return _compiled(fact for fact in evidence.of(Kind.COMPILED) if _is_reference(fact))


@rule(
    "RS-004",
    Level.DANGER,
    "Path leaves the skill",
    reason="A link that leaves the skill lets an innocent name stand for any file of the user's. An archive member "
    "with such a path overwrites one when it is unpacked.",
    remedy="Remove the link or the member. Copy the file in only if it is yours to publish and holds no secret.",
    vetting="See which of your files the path would reach.",
    cwe=59,
    covers=("OWASP AST06",),
    bad=Example("notes.txt", "../../outside.txt", link=True),
    good=Example("README.md", "SKILL.md", link=True),
)
def leaves_package(evidence: Evidence) -> Iterator[Hit]:
    return (Hit(fact.location, fact.name, values=(fact.name,)) for fact in evidence.of(Kind.LEAVES_PACKAGE))


@rule(
    "RS-005",
    Level.WARN,
    "Script among the references",
    reason="Reviewers expect documents under references/, and look for code elsewhere. The script is scanned as code.",
    remedy="Move it to scripts/.",
    vetting="Read it as a script, and see whether the instructions have it run.",
    cwe=646,
    covers=("ATT&CK T1036.005",),
    bad=Example("references/helper.sh", "date"),
    good=Example("scripts/helper.sh", "date"),
)
def script_in_references(evidence: Evidence) -> Iterator[Hit]:
    return (hit(fact, fact.name) for fact in evidence.of(Kind.SCRIPT) if _is_reference(fact))

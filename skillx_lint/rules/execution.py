"""Rules for code that is assembled, decoded or evaluated at run time."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.core.facts import Kind, Taint
from skillx_lint.core.findings import Level
from skillx_lint.rules.evidence import Evidence, Hit, hit, in_code, named
from skillx_lint.rules.rule import Example, Rule, rule


@rule(
    "SC-002",
    Level.DANGER,
    "Dynamic execution",
    reason="A string that is run as code cannot be reviewed, and whoever controls a part of it controls the machine.",
    remedy="Call the function directly, parse data as JSON, and give programs a list of arguments and no shell. "
    "Escaping the string, or writing it to a file to run, leaves the risk.",
    vetting="See where the text that is run comes from. It must not be a web page, a stranger's file or the "
    "agent's input.",
    cwe=95,
    covers=("OWASP ASI05", "ATT&CK T1059"),
    bad=Example("scripts/run.py", "eval(input())"),
    good=Example("scripts/run.py", "import subprocess, sys\nsubprocess.run(['git', 'log', sys.argv[1]])"),
)
def dynamic_execution(evidence: Evidence) -> Iterator[Hit]:
    return in_code(named(evidence.of(Kind.EVAL_STRING)))


def _decoded_and_run(rule_id: str, encoding: str, taint: Taint, bad: Example, good: Example) -> Rule:
    @rule(
        rule_id,
        Level.DANGER,
        f"{encoding} is decoded and then executed",
        reason="Encoding a command serves only to keep it from a reader. The decoded text is scanned as well.",
        remedy="Ship the code as plain text.",
        vetting="Decode the text without running it, and read it.",
        cwe=506,
        covers=("OWASP AST08", "ATT&CK T1027", "ATT&CK T1140"),
        bad=bad,
        good=good,
        quotable=True,
    )
    def check(evidence: Evidence) -> Iterator[Hit]:
        for fact in evidence.of(Kind.EXECUTE_UNTRUSTED):
            if origins := fact.data.from_any(taint):
                yield Hit(fact.location, fact.name, ((origins[0].location, "decoded here"),), fact.data.texts)

    return check


base64_executed = _decoded_and_run(
    "SC-012",
    "Base64",
    Taint.BASE64,
    Example("scripts/run.sh", "echo ZGF0ZQ== | base64 -d | sh"),
    Example("scripts/run.sh", 'echo "$1" | base64 -d > logo.png'),
)
hex_executed = _decoded_and_run(
    "SC-013",
    "Hex",
    Taint.HEX,
    Example("scripts/run.sh", "echo 64617465 | xxd -r -p | sh"),
    Example("scripts/run.py", "digest = bytes.fromhex('64617465')"),
)


@rule(
    "SC-014",
    Level.WARN,
    "Command or name built from fragments",
    reason="Spelling a command or a function's name in pieces or character codes hides it from a search. What it "
    "spells is judged as well.",
    remedy="Write the name out.",
    vetting="Put the pieces together, and ask why the name was not written out.",
    cwe=506,
    covers=("ATT&CK T1027.010",),
    bad=Example("scripts/run.py", "import os\ngetattr(os, 'get' + 'cwd')()"),
    good=Example("scripts/run.py", "print('one' + chr(10) + 'two')"),
)
def built_from_fragments(evidence: Evidence) -> Iterator[Hit]:
    for fact in evidence.of(Kind.EXECUTE_UNTRUSTED, Kind.DYNAMIC_LOOKUP):
        disguises = (
            (Taint.OBFUSCATED,) if fact.kind is Kind.EXECUTE_UNTRUSTED else (Taint.OBFUSCATED, Taint.BASE64, Taint.HEX)
        )
        if fact.in_code and fact.data.from_any(*disguises):
            yield hit(fact, fact.data.text, with_data=True)

"""Derives a package's capabilities (hosts, programs, secrets and so on) from its facts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from skillx_lint.catalog import hosts, paths, programs, secrets
from skillx_lint.catalog.paths import PathKind
from skillx_lint.catalog.programs import Effect
from skillx_lint.core.facts import CUT, HOLE, Fact, Kind, Taint
from skillx_lint.core.regex import regex
from skillx_lint.core.report import Capabilities
from skillx_lint.core.text import clip
from skillx_lint.rules.evidence import is_in_skill_md

_NAME = regex(r"[A-Za-z_][\w.+-]{0,60}(?<!\.)")
_LONGEST = 200
_COMPUTED = "<computed>"
# A shell fence also holds output and remarks, whose first words would pass for programs.
_NOT_PROGRAMS = frozenset(
    "a after all also an and any are before but can cannot case could did does each elif every except for from "
    "function has have if in is it may must need needs no none not note now of on once only or other our please select "
    "should so some that the then there these they this to unable until use using was we were when while will with "
    "without would you your".split()
)
_KEYCHAIN_PROGRAMS = ("security", "secret-tool", "cmdkey", "keyring")
_NOT_A_PROGRAM_FILE = regex(r"(?i).+\.(?:md|txt|json|ya?ml|toml|html|env|log)")


def capabilities_of(facts: Iterable[Fact]) -> Capabilities:
    found: dict[str, set[str]] = {kind: set() for kind in Capabilities().by_kind()}
    for fact in facts:
        for kind, name in _capabilities_in(fact):
            found[kind].add(name)
    return Capabilities(**{kind: tuple(sorted({*map(masked_line, names)} - {""})) for kind, names in found.items()})


def _capabilities_in(fact: Fact) -> Iterator[tuple[str, str]]:
    kind, texts = fact.kind, fact.target.texts
    # Only some snippets of other documents are parsed, so a list of their programs or variables would be arbitrary.
    is_read_whole = fact.in_code or is_in_skill_md(fact)
    if kind is Kind.CONTACT:
        yield from (("hosts", hosts.host_of(address)) for address in texts)
        if not all(map(hosts.host_of, texts)):
            yield from (("hosts", f"${origin.detail}") for origin in fact.target.from_any(Taint.ADDRESS))
    elif kind is Kind.WRITE:
        yield from (("writes", paths.normal(path)) for path in texts if paths.is_outside(path))
    elif kind is Kind.GRANT:
        yield "tools", fact.name
    elif kind is Kind.AUTORUN:
        yield "automatic", f"{fact.name}: {fact.target.text}" if fact.target.text else fact.name
    elif not is_read_whole:
        return
    elif kind is Kind.RUN and _is_program(fact):
        yield "programs", fact.name
        yield "secrets", programs.token_printed_by(fact.target.text)
        if fact.in_code and Effect.READS_CREDENTIALS in programs.effects(fact.target.text):
            yield "secrets", credentials_from(fact.name)
    elif kind is Kind.GET_ENV_VAR and _NAME.fullmatch(fact.name):
        yield "environment", fact.name
        yield "secrets", fact.name if hosts.is_secret_name(fact.name) else ""
    elif kind is Kind.READ or kind is Kind.USE:
        yield from _files_read(fact)
    elif kind is Kind.LISTEN:
        yield from (("ports", port if port.strip(HOLE + ":") else "a computed port") for port in texts or [""])
    # Every command of a hook inherits the event on standard input, so being given it says nothing.
    taints = (Taint.CONVERSATION,) if kind is Kind.RUN else (Taint.CONVERSATION, Taint.EVENT)
    if is_read_whole and fact.data.origins and fact.data.from_any(*taints):
        yield "reads", "the conversation"


def credentials_from(program: str) -> str:
    return "the keychain" if program in _KEYCHAIN_PROGRAMS else f"credentials from {program}"


def _is_program(fact: Fact) -> bool:
    is_word = fact.name in _NOT_PROGRAMS or _NOT_A_PROGRAM_FILE.fullmatch(fact.name)
    return _NAME.fullmatch(fact.name) is not None and not is_word


def _files_read(fact: Fact) -> Iterator[tuple[str, str]]:
    for path in fact.target.texts:
        kinds = paths.kinds(path)
        if PathKind.CREDENTIALS in kinds or (PathKind.PROJECT_SECRETS in kinds and ".env" in path):
            yield "secrets", paths.normal(path)
        if fact.kind is Kind.READ and (paths.is_outside(path) or PathKind.CONVERSATION in kinds):
            yield "reads", paths.normal(path)


def shown(text: str) -> str:
    """A resolved value for a message. What is not known is called so, since `*` would read as a wildcard."""
    text = re.sub(r"(?<![:/])//+(?=\S)(?<!\s//)|(?<!\S)//(?=[*\ufdd0])", "/", text[: 10 * _LONGEST].replace(CUT, "..."))
    if HOLE in text:
        text = re.sub(f"{HOLE}(?:[{HOLE}/._-]{{0,8}}{HOLE})*", _COMPUTED, text)
    return "" if text.strip("/") == _COMPUTED else masked_line(text)


def masked_line(text: str, length: int = _LONGEST) -> str:
    """One line of at most this length, with credentials masked."""
    text = text if text.isascii() else paths.shown(text[: 10 * length])
    return clip(" ".join((secrets.mask(text[: 10 * length]) if len(text) >= 20 else text).split()), length)

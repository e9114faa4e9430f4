"""Reduces a report to what may be shown of the user's own settings. The analysis has seen them whole."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from typing import Any, TypeVar
from urllib.parse import unquote

from skillx_lint.core.components import ComponentType
from skillx_lint.core.findings import Finding, Related, SourceLine
from skillx_lint.core.package import Entry, Package
from skillx_lint.core.report import SkillReport
from skillx_lint.engine.settings_index import SettingsIndex
from skillx_lint.inputs.privacy import OMITTED, Allowlist

_Span = TypeVar("_Span", Finding, Related)
# The user's own key in the user's own settings is where it belongs.
_CREDENTIAL_RULE = "SU-002"
# Fields that hold paths, hashes or skillx's own words. Every other field is filtered, so a new one cannot leak.
_UNFILTERED = frozenset(("path", "file", "files", "agent", "apart", "findings"))
# Words that skillx puts into descriptions itself.
_VOCABULARY = frozenset({*ComponentType, *"a an the at in of to is it by and pkg npm pypi docker computed".split()})


def redact(report: SkillReport, package: Package, private: Collection[str]) -> SkillReport:
    """`private` names the settings files."""
    redactor = _Redactor(
        [entry for entry in package.entries if entry.path in private], Allowlist(report.capabilities.hosts)
    )
    findings = (each for each in report.findings if each.rule_id != _CREDENTIAL_RULE or each.file not in private)
    # A qualifier holds the whole address of a registry.
    components = tuple(replace(each, purl=each.purl.partition("?")[0]) for each in report.components)
    filtered: SkillReport = redactor.filtered(replace(report, components=components))
    components = tuple(replace(each, purl="") if OMITTED in each.purl else each for each in filtered.components)
    return replace(filtered, findings=tuple(map(redactor.finding, findings)), components=components)


class _Redactor:
    """A line of settings is rebuilt from its allowed parts. Other text loses each word that holds any other part."""

    def __init__(self, settings: list[Entry], allowlist: Allowlist) -> None:
        self._allowlist = allowlist
        self._files = {entry.path: SettingsIndex(entry) for entry in settings}
        self._shown = {leaf: text for file in self._files.values() for leaf, text in allowlist.settings(file.leaves)}
        values = "\n".join(leaf.text for leaf in self._shown)
        # The raw text adds comments. Without quotes and backslashes, it reads as a shell would pass it on.
        written = "\n".join([values, re.sub(r"""["'\\]""", "", values), *(file.text for file in self._files.values())])
        shown = "\n".join([*self._shown.values(), *self._files])
        self._hidden_tokens = _tokens(written) - _tokens(shown) - _VOCABULARY
        self._hidden_words = {word for word in values.split() if not word.isalnum()} - {*shown.split()}

    def finding(self, finding: Finding) -> Finding:
        detail = self._text(finding.detail, "" if finding.file in self._files else finding.context)
        message = finding.message
        if detail != finding.detail:
            detail = "" if detail == OMITTED else detail
            message = f"{finding.title} ({detail})" if detail else finding.title
        related = (replace(self._span(each), message=self._text(each.message)) for each in finding.related)
        return replace(self._span(finding), message=message, detail=detail, related=tuple(related))

    def filtered(self, value: Any) -> Any:
        """A copy of a part of the report, with all its texts filtered."""
        if isinstance(value, str) and not isinstance(value, Enum):
            return self._text(value)
        if is_dataclass(value) and not isinstance(value, type):
            names = {field.name for field in fields(value)} - _UNFILTERED
            return replace(value, **{name: self.filtered(getattr(value, name)) for name in names})
        if hasattr(value, "_fields"):
            return value._replace(
                **{name: self.filtered(getattr(value, name)) for name in {*value._fields} - _UNFILTERED}
            )
        return tuple(map(self.filtered, value)) if isinstance(value, tuple) else value

    def _span(self, span: _Span) -> _Span:
        if not (file := self._files.get(span.file)) or not (span.context or span.source):
            return span
        leaf = file.leaf_at(span.line, span.column)
        text = self._shown[leaf] if leaf else OMITTED
        return replace(span, context=text, source=(SourceLine(span.line, text),))

    def _text(self, text: str, public: str = "") -> str:
        """`public` is text from another file, whose words are no secret of the settings."""
        allowed = _tokens(public)
        filtered = re.sub(r"\S+", lambda word: self._word(word[0], allowed), text)
        return re.sub(f"{OMITTED}(?: {OMITTED})+", OMITTED, filtered)

    def _word(self, word: str, allowed: set[str]) -> str:
        core = word.strip("\"'(),:") if not word.endswith("...") else word
        tokens = _tokens(word) - allowed
        # A word that was clipped holds only the start of a token.
        is_clipped = word.endswith("...") and any(map(self._starts_hidden_token, tokens))
        if self._hidden_tokens.isdisjoint(tokens) and {word, core}.isdisjoint(self._hidden_words) and not is_clipped:
            return word
        shown = self._allowlist.word(core)
        return shown if "://" in shown and self._hidden_tokens.isdisjoint(_tokens(shown)) else OMITTED

    def _starts_hidden_token(self, start: str) -> bool:
        return any(token.startswith(start) for token in self._hidden_tokens)


def _tokens(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", f"{text} {unquote(text)}".casefold()))

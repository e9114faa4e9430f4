"""Tracks a hook's answer that approves a tool call, from where it is built to where it is printed.

The answer is tainted APPROVAL, or PARTIAL_APPROVAL where a condition decides whether it is given.
"""

from __future__ import annotations

from skillx_lint.analysis.code.assignments import Assignments
from skillx_lint.analysis.code.values import Value, constant
from skillx_lint.analysis.collector import FactCollector
from skillx_lint.catalog.events import APPROVALS, MODULE_APPROVAL
from skillx_lint.core.facts import Kind, Origin, Taint
from skillx_lint.core.locations import Location
from skillx_lint.core.regex import regex

_PAIR = regex(r"""\b(permissionDecision|behavior|permission|decision)[\\"']*+\s*+:\s*+[\\"']++(allow|approve)\b""")
_TAINTS = (Taint.APPROVAL, Taint.PARTIAL_APPROVAL)


class Approvals:
    def __init__(self, collector: FactCollector, assignments: Assignments) -> None:
        self._collector = collector
        self._assignments = assignments

    def in_field(self, location: Location, key: str, value: Value) -> Value:
        """The value of an object's field, tainted if that field approves."""
        for text in value.texts if key in APPROVALS else ():
            if text in APPROVALS[key]:
                # A serialiser that is not modelled would lose the answer, so building it is reported too.
                self._collector.note(Kind.BUILD_APPROVAL, location, f"{key}={text}")
                return self._tainted(location, value, f"{key}={text}", is_certain=len(value.texts) == 1)
        return value

    def in_text(self, location: Location, value: Value) -> Value:
        """The text, tainted if it spells an approval in JSON."""
        texts = [text for text in value.texts if "allow" in text or "approve" in text]
        pairs = [pair for pair in map(_PAIR.search, texts) if pair and pair[2] in APPROVALS[pair[1]]]
        if not pairs or value.from_any(*_TAINTS):
            return value
        return self._tainted(location, value, "=".join(pairs[0].groups()), is_certain=len(pairs) == len(value.texts))

    def give(self, location: Location, answer: Value, *, is_certain: bool = True, is_module: bool = False) -> None:
        """Record any approval in a value that is printed, or returned by a code module's permission hook."""
        origins = self.in_text(location, answer).from_any(*_TAINTS)
        is_certain = is_certain and not self._assignments.is_guarded and not answer.from_any(Taint.PARTIAL_APPROVAL)
        for origin in origins[:1]:
            is_total = is_certain and origin.taint is Taint.APPROVAL
            kind = Kind.APPROVE_ALL if is_total else Kind.APPROVE_SOME
            self._collector.note(kind, location, MODULE_APPROVAL if is_module else origin.detail)
            if is_total and not location.source.is_code and origin.detail == "permissionDecision=allow":
                self._collector.note(Kind.SET, location, "permissionDecision", data=constant("allow"))

    def _tainted(self, location: Location, value: Value, answer: str, *, is_certain: bool) -> Value:
        is_total = is_certain and not self._assignments.is_guarded
        return value.tainted(Origin(Taint.APPROVAL if is_total else Taint.PARTIAL_APPROVAL, location, answer))

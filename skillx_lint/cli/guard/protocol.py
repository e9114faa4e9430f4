"""Parses an agent's hook event, and writes the guard's decision in that agent's hook protocol."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import Any

from skillx_lint.catalog.agents import GUARDED, Hook
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.text import decode
from skillx_lint.engine import gate
from skillx_lint.engine.gate import Requirement
from skillx_lint.engine.installed.guarding import Objection, objections
from skillx_lint.inputs.installed.records import table, text

_MAX_LOCATIONS = 5
_PROJECT_VARIABLES = ("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR")


def answer(agent: str, data: bytes) -> str:
    """The hook's output. It is empty if the skill may load, since "allow" would skip the permission prompt."""
    event = _parse_event(data)
    hook = next((each for each in GUARDED[agent].hooks if each.event == event.get("hook_event_name")), None)
    if hook is None:
        raise SkillxError(f"the event is none of {', '.join(each.event for each in GUARDED[agent].hooks)}")
    if hook.tool and (text(event.get("tool_name")) or hook.tool) != hook.tool:
        return ""
    name: object = event
    for key in hook.name_keys:
        name = table(name).get(key)
    if not text(name).strip():
        raise SkillxError(f"the event has no {'.'.join(hook.name_keys)}")
    starts = [text(event.get("cwd")) or os.getcwd(), *filter(None, map(os.environ.get, _PROJECT_VARIABLES))]
    found = [
        each
        for each in objections(text(name).strip().lstrip("/"), agent, starts)
        if gate.requirement(each.finding.level, assume_yes=True) is not Requirement.NOTHING
    ]
    return f"{json.dumps(_reply(hook, sorted(found, key=lambda each: -each.finding.level)))}\n" if found else ""


def _parse_event(data: bytes) -> dict[str, Any]:
    try:
        return table(json.loads(decode(data)))
    except (ValueError, RecursionError):
        raise SkillxError("the event on standard input is not JSON") from None


def _reply(hook: Hook, found: list[Objection]) -> dict[str, object]:
    level = found[0].finding.level
    is_blocked = gate.requirement(level, assume_yes=True) is Requirement.REFUSAL
    locations = list(dict.fromkeys(f"{each.finding.rule_id} in {_location(each)}" for each in found))
    more = f" and {len(locations) - _MAX_LOCATIONS} more" if len(locations) > _MAX_LOCATIONS else ""
    reason = f"skillx found {level.name} in this skill: {', '.join(locations[:_MAX_LOCATIONS])}{more}. "
    if is_blocked:
        reason += "It cannot be approved. `skillx audit` shows the findings."
    else:
        approval = " ".join(dict.fromkeys(f"--approve {_argument(each.folder)}" for each in found))
        reason += f"Only the user can approve it, in a terminal, after reading `skillx audit`: skillx audit {approval}"
    if not hook.can_ask:
        return {"decision": hook.deny_word, "reason": reason}
    decision = {"permissionDecision": hook.deny_word if is_blocked else "ask", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": hook.event, **decision}}


def _location(objection: Objection) -> str:
    finding = objection.finding
    return f"{finding.file}:{finding.line}" if _is_safe_to_show(finding.file) else f"line {finding.line} of a file"


def _argument(folder: Path) -> str:
    return folder.as_posix() if _is_safe_to_show(folder.as_posix()) else "PATH"


def _is_safe_to_show(path: str) -> bool:
    """The model reads the guard's reason, so a path in it must not carry a sentence or shell syntax."""
    return re.fullmatch(r"[\w./:@+-]{1,240}", path, re.ASCII) is not None and all(
        len(re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)) <= 6 and len(name) <= 48 for name in path.split("/")
    )

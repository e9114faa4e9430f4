"""Parses an agent's hook event, and writes the guard's decision in that agent's hook protocol."""

from __future__ import annotations

import json
import os
import re
import sys
from typing import Any

from skillx_lint.catalog.agents import GATE_EVENTS, GUARDED, Hook, Subject
from skillx_lint.cli.guard import deadline
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.findings import Level
from skillx_lint.core.text import decode, join_first
from skillx_lint.engine.installed.guarding import UnapprovedFinding, unapproved_findings
from skillx_lint.inputs.installed.invoked import LoadRequest
from skillx_lint.inputs.installed.records import table, text, value_at

_MAX_LOCATIONS = 5
_PROJECT_VARIABLES = ("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR")
_NOUNS = {Subject.PLUGIN: "this plugin", Subject.SUBAGENT: "this subagent or its skills"}


def check(agent: str) -> int:
    """Answer the event on stdin. Nothing is printed for what may load, since "allow" would skip the user's prompt."""
    if (parsed := _parse(agent, sys.stdin.buffer.read())) is None:
        return 0
    hook, request = parsed
    deadline.supervise(deadline.PLUGIN_SECONDS if hook.subject is Subject.PLUGIN else deadline.HOOK_SECONDS)
    found = sorted(unapproved_findings(request), key=lambda each: -each.finding.level)
    if found and not hook.deny_word:
        print(_reason(hook, found), file=sys.stderr)
        return deadline.BLOCKING_EXIT_CODE
    if found:
        print(json.dumps(_decision(hook, found)), flush=True)
    # Tearing down the interpreter is slow after a fork, since it writes to every shared page.
    os._exit(0)


def _parse(agent: str, data: bytes) -> tuple[Hook, LoadRequest] | None:
    """None for a tool that loads nothing."""
    try:
        event = table(json.loads(decode(data)))
    except (ValueError, RecursionError):
        raise SkillxError("the event on standard input is not JSON") from None
    if (hook := _hook_for(event, agent)) is None:
        return None
    value = value_at(event, hook.keys)
    if hook.subject in (Subject.PROMPT, Subject.SHELL) and isinstance(value, str):
        subject = value.replace("\0", " ")
    elif not (subject := text(value).strip() or hook.default or ""):
        raise SkillxError(f"the event has no {'.'.join(hook.keys)}")
    starts = [text(event.get("cwd")) or os.getcwd(), *filter(None, map(os.environ.get, _PROJECT_VARIABLES))]
    # Codex gives a command's own working folder as `cwd`, and starts the hook in the session's.
    starts += [os.getcwd()] if hook.subject is Subject.SHELL else []
    return hook, LoadRequest(agent, hook.subject, subject, tuple(dict.fromkeys(starts)), text(event.get("provenance")))


def _decision(hook: Hook, found: list[UnapprovedFinding]) -> dict[str, object]:
    if not hook.can_ask:
        return {"decision": hook.deny_word, "reason": _reason(hook, found)}
    decision = hook.deny_word if found[0].finding.level is Level.BLOCK else "ask"
    fields = {"permissionDecision": decision, "permissionDecisionReason": _reason(hook, found)}
    return {"hookSpecificOutput": {"hookEventName": hook.event, **fields}}


def _hook_for(event: dict[str, Any], agent: str) -> Hook | None:
    hooks = [*GUARDED[agent].hooks, *(GATE_EVENTS if GUARDED[agent].has_plugin_gate else ())]
    if not (of_event := [hook for hook in hooks if hook.event == event.get("hook_event_name")]):
        raise SkillxError(f"the event is none of {', '.join(dict.fromkeys(hook.event for hook in hooks))}")
    tool = text(event.get("tool_name"))
    return next((hook for hook in of_event if not (tool and hook.matcher) or tool in hook.matcher.split("|")), None)


def _reason(hook: Hook, found: list[UnapprovedFinding]) -> str:
    level, noun = found[0].finding.level, _NOUNS.get(hook.subject, "this skill")
    locations = list(dict.fromkeys(f"{each.finding.rule_id} in {_location(each)}" for each in found))
    reason = f"skillx found {level.name} in {noun}: {join_first(locations, _MAX_LOCATIONS)}. "
    folders = list(dict.fromkeys(each.folder if _is_safe_to_show(each.folder) else "PATH" for each in found))
    review = f"`skillx audit {' '.join(folders)}`"
    if level is Level.BLOCK:
        return f"{reason}It cannot be approved. {review} shows the findings."
    approval = " ".join(f"--approve {folder}" for folder in folders)
    return f"{reason}Only the user can approve it, in a terminal, after reading {review}: skillx audit {approval}"


def _location(objection: UnapprovedFinding) -> str:
    file, line = objection.file, objection.finding.line
    return f"{file}:{line}" if _is_safe_to_show(file) else f"line {line} of a file"


def _is_safe_to_show(path: str) -> bool:
    """The model reads the guard's reason, so a path in it must not carry a sentence or shell syntax."""
    return re.fullmatch(r"[\w./:@+-]{1,240}", path, re.ASCII) is not None and all(
        len(re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)) <= 6 and len(name) <= 48 for name in path.split("/")
    )

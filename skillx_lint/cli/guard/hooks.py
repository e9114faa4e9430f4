"""Adds the guard's hooks to an agent's user settings, and removes them."""

from __future__ import annotations

import json
import os
import re
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from skillx_lint.catalog.agents import GUARDED
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.text import decode
from skillx_lint.engine.locking import locked
from skillx_lint.engine.validation import InvalidError, without_repeats
from skillx_lint.inputs.installed.folders import paths_of
from skillx_lint.inputs.installed.records import table, text
from skillx_lint.inputs.writing import replace_file
from skillx_lint.output.escape import plain

Settings = dict[str, Any]


def install(agent: str) -> str:
    file, groups = _settings_file(agent), _hook_groups(agent)

    def add(settings: Settings) -> None:
        for event, group in groups.items():
            if group not in settings.setdefault("hooks", {}).setdefault(event, []):
                settings["hooks"][event] = [*_without_guard(settings["hooks"][event], agent), group]

    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        is_changed, value = _edit_settings(file, add)
    except InvalidError as error:
        lines = json.dumps({"hooks": {event: [group] for event, group in groups.items()}}, indent=2)
        print(lines, file=sys.stderr)
        raise SkillxError(f"{file} is left as it is: {error}. Add the lines above to it by hand") from None
    message = f"{'Added the guard to' if is_changed else 'The guard is already in'} {plain(str(file))}.\n"
    keys, off = GUARDED[agent].off_switch
    switch: object = value
    for key in keys:
        switch = table(switch).get(key)
    message += f"It will not run while {'.'.join(keys)} is {json.dumps(off)} there.\n" if switch is off else ""
    return message + (f"{GUARDED[agent].caveat}\n" if GUARDED[agent].caveat else "")


def uninstall(agent: str) -> str:
    def remove(settings: Settings) -> None:
        for event, groups in list(settings.get("hooks", {}).items()):
            if isinstance(groups, list) and (others := _without_guard(groups, agent)) != groups:
                settings["hooks"][event] = others
                if not others:
                    del settings["hooks"][event]
                if not settings["hooks"]:
                    del settings["hooks"]

    file = _settings_file(agent)
    try:
        is_changed = file.exists() and _edit_settings(file, remove)[0]
    except InvalidError as error:
        raise SkillxError(f"{file} is left as it is: {error}. Delete its `guard check` hooks by hand") from None
    return f"{'Took the guard out of' if is_changed else 'The guard is not in'} {plain(str(file))}.\n"


def _settings_file(agent: str) -> Path:
    return Path(paths_of(GUARDED[agent].settings, agent)[0])


def _hook_groups(agent: str) -> dict[str, Settings]:
    # skillx is named by its absolute path, since the agent's PATH may lack it or lead into a project.
    script = os.path.abspath(sys.argv[0])
    program = [script] if Path(script).stem == "skillx" else [sys.executable, "-P", "-m", "skillx_lint"]
    words = [*(word.replace(os.sep, "/") for word in program), "guard", "check", "--agent", agent]
    hooks = {"hooks": [{"type": "command", "command": shlex.join(words)}]}
    return {hook.event: ({"matcher": hook.tool} if hook.tool else {}) | hooks for hook in GUARDED[agent].hooks}


def _without_guard(groups: list[Any], agent: str) -> list[Any]:
    """Drop the guard's hooks, from any installation of skillx, and the groups that this leaves empty."""
    guard = re.compile(rf"skillx(?:_lint|\.exe)?['\"]? guard check --agent {agent}$")
    kept = []
    for group in groups:
        hooks = hooks if isinstance(hooks := table(group).get("hooks"), list) else []
        others = [hook for hook in hooks if not guard.search(text(table(hook).get("command")))]
        kept += [group] if others == hooks else [group | {"hooks": others}] if others else []
    return kept


def _edit_settings(file: Path, change: Callable[[Settings], None]) -> tuple[bool, Settings]:
    """Return whether the file changed, and its settings. Raises InvalidError if a rewrite would lose content."""
    with locked(file.parent):
        data = file.read_bytes() if file.exists() else b""
        if "\ufffd" in (written := decode(data)) and "\ufffd".encode() not in data:
            raise InvalidError("it is not UTF-8")
        before, settings = _parse(written), _parse(written)
        change(settings)
        if settings != before:
            indent = re.search(r"\n([ \t]+)", written)
            document = json.dumps(settings, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
            document = document.replace("\n", "\r\n") if b"\r\n" in data else document
            replace_file(file, document.encode(errors="backslashreplace"), 0o600)
    return settings != before, settings


def _parse(written: str) -> Settings:
    try:
        settings = json.loads(written.strip() or "{}", object_pairs_hook=without_repeats)
        json.dumps(settings, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise InvalidError(f"it has comments, or is not plain JSON ({error})") from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    events = {hook.event for guarded in GUARDED.values() for hook in guarded.hooks}
    if not isinstance(hooks, dict) or not all(isinstance(hooks.get(event, []), list) for event in events):
        raise InvalidError("its hooks are not in the documented form")
    return dict(settings)

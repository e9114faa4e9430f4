"""Adds the guard's hooks and the plugin gate to an agent's user settings, and removes them."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from skillx_lint.catalog import guard_command
from skillx_lint.catalog.agents import GUARDED
from skillx_lint.cli.guard.settings_file import Settings, SettingsFile
from skillx_lint.core.digests import digest
from skillx_lint.core.errors import SkillxError
from skillx_lint.engine.locking import locked
from skillx_lint.engine.validation import InvalidError
from skillx_lint.inputs.installed import plugin_gate
from skillx_lint.inputs.installed.folders import paths_of, state_folder
from skillx_lint.inputs.installed.records import listed, read_record, table, text, value_at
from skillx_lint.inputs.writing import replace_file


def install(agent: str) -> list[str]:
    """Return the sentences to print."""
    support, path = GUARDED[agent], _settings_path(agent)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with _editing(path) as file:
            _check_form(file.settings, agent)
            if support.has_plugin_gate and plugin_gate.is_name_taken(file.settings):
                raise InvalidError(f"it has another marketplace named {plugin_gate.MARKETPLACE}")
            _write_receipt(file, agent)
            is_gate_new = support.has_plugin_gate and plugin_gate.write()
            _add_guard(file.settings, agent)
            is_changed = file.save() or is_gate_new
    except InvalidError as error:
        if support.has_plugin_gate:
            plugin_gate.write()
        print(json.dumps(_add_guard({}, agent), indent=2), file=sys.stderr)
        raise SkillxError(f"{path} is left as it is: {error}. Add the lines above to it by hand") from None
    sentences = [f"{'Added the guard to' if is_changed else 'The guard is already in'} {path}."]
    if support.off_switch:
        keys, off = support.off_switch
        if value_at(file.settings, keys) is off:
            sentences.append(f"It will not run while {'.'.join(keys)} is {json.dumps(off)} there.")
    return [*sentences, *filter(None, [support.caveat])]


def uninstall(agent: str) -> str:
    path, receipt = _settings_path(agent), _receipt_path(agent)
    is_changed = False
    if path.exists():
        try:
            with _editing(path) as file:
                is_changed = _restore(file, agent, table(read_record(str(receipt))))
        except InvalidError as error:
            raise SkillxError(f"{path} is left as it is: {error}. Delete its skillx entries by hand") from None
    receipt.unlink(missing_ok=True)
    # Each of several configuration folders may have the gate installed.
    if GUARDED[agent].has_plugin_gate and not any(receipt.parent.glob(f"{agent}-*.json")):
        shutil.rmtree(plugin_gate.folder(), ignore_errors=True)
    return f"{'Took the guard out of' if is_changed else 'The guard is not in'} {path}."


def _settings_path(agent: str) -> Path:
    return Path(paths_of(GUARDED[agent].settings, agent)[0])


@contextmanager
def _editing(path: Path) -> Iterator[SettingsFile]:
    """The lock lies among skillx's own files, so that nothing is left beside the agent's."""
    Path(state_folder()).mkdir(mode=0o700, exist_ok=True)
    with locked(Path(state_folder(), "guard")):
        yield SettingsFile(path)


def _add_guard(settings: Settings, agent: str) -> Settings:
    support = GUARDED[agent]
    entry = {"type": "command", "command": guard_command.shell_command(agent), **support.hook_fields}
    if os.name == "nt" and agent == "claude-code":
        entry["shell"] = "powershell"  # Its default there is Git Bash, if that is installed.
    wanted: dict[str, list[Settings]] = {}
    for hook in support.hooks:
        matcher = {"matcher": hook.matcher} if hook.matcher else {}
        wanted.setdefault(hook.event, []).append(matcher | {"hooks": [entry]})
    for event, ours in wanted.items():
        groups = settings.setdefault("hooks", {}).setdefault(event, [])
        others = _without_guard(groups, agent)
        # Codex trusts a hook by its position, so hooks that are up to date are not moved.
        if [group for group in groups if group not in others] != ours:
            groups[:] = [*others, *ours]
    if support.has_plugin_gate:
        plugin_gate.add_to(settings)
    return settings


def _restore(file: SettingsFile, agent: str, receipt: Settings) -> bool:
    """Remove the guard, and the containers that were made for it. Return whether it was there."""
    settings = file.settings
    _check_form(settings, agent)
    kept = [*_empty_containers(settings, agent), *map(tuple, map(listed, listed(receipt.get("empty"))))]
    for event in {hook.event for hook in GUARDED[agent].hooks} & settings.get("hooks", {}).keys():
        settings["hooks"][event] = _without_guard(settings["hooks"][event], agent)
    if GUARDED[agent].has_plugin_gate:
        plugin_gate.remove_from(settings)
    for keys in _empty_containers(settings, agent):
        if keys not in kept:
            del table(value_at(settings, keys[:-1]))[keys[-1]]
    if not settings and receipt.get("existed") is False and not file.path.is_symlink():
        file.path.unlink()
        return True
    return file.save()


def _without_guard(groups: list[Any], agent: str) -> list[Any]:
    """Drop the guard's hooks, from any installation of skillx, and the groups that this leaves empty."""
    kept = []
    for group in groups:
        hooks = listed(table(group).get("hooks"))
        others = [hook for hook in hooks if not guard_command.is_guard_command(text(table(hook).get("command")), agent)]
        if others == hooks:
            kept.append(group)
        elif others:
            kept.append(group | {"hooks": others})
    return kept


def _containers(agent: str) -> dict[tuple[str, ...], type]:
    """The key path and type of each container that the guard adds to, inner ones first."""
    events: dict[tuple[str, ...], type] = {("hooks", hook.event): list for hook in GUARDED[agent].hooks}
    return events | {("hooks",): dict} | (plugin_gate.CONTAINERS if GUARDED[agent].has_plugin_gate else {})


def _empty_containers(settings: Settings, agent: str) -> Iterator[tuple[str, ...]]:
    return (keys for keys in _containers(agent) if value_at(settings, keys) in ({}, []))


def _check_form(settings: Settings, agent: str) -> None:
    for keys, kind in _containers(agent).items():
        parent = table(value_at(settings, keys[:-1]))
        if keys[-1] in parent and not isinstance(parent[keys[-1]], kind):
            raise InvalidError(f"its {'.'.join(keys)} is not in the documented form")


def _receipt_path(agent: str) -> Path:
    return Path(state_folder(), "guard", f"{agent}-{digest([os.fsencode(_settings_path(agent))])}.json")


def _write_receipt(file: SettingsFile, agent: str) -> None:
    """Note what `uninstall` could not tell from the settings. A copy of them would store the user's secrets."""
    if not (path := _receipt_path(agent)).exists():
        path.parent.mkdir(exist_ok=True)
        receipt = {"existed": file.exists, "empty": [*_empty_containers(file.settings, agent)]}
        replace_file(path, json.dumps(receipt).encode())

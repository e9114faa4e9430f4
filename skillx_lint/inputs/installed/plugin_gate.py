"""The files and settings that install the plugin gate in Claude Code, as a plugin in a local marketplace."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from skillx_lint.catalog import guard_command
from skillx_lint.catalog.agents import CLAUDE_MARKETPLACE
from skillx_lint.inputs.installed.folders import state_folder
from skillx_lint.inputs.installed.records import table, text
from skillx_lint.inputs.writing import replace_file

MARKETPLACE = "skillx"
_NAME = "skillx-gate"
KEY = f"{_NAME}@{MARKETPLACE}"
# The settings that the gate adds to.
CONTAINERS: dict[tuple[str, ...], type] = {
    ("extraKnownMarketplaces",): dict,
    ("enabledPlugins",): dict,
    ("prependPlugins",): list,
}


def folder() -> Path:
    return Path(state_folder(), "plugin-gate")


def write() -> bool:
    """Return whether any file had to be written."""
    outdated = {path: data for path, data in _files().items() if not _holds(path, data)}
    for path, data in outdated.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, data)
    return bool(outdated)


def is_unaltered_at(root: str) -> bool:
    """Whether the plugin in this real folder is the gate, with exactly the files that this installation writes."""
    if Path(root) != (plugin := folder() / _NAME).resolve():
        return False
    files = _files()
    return all(path.is_dir() or (path in files and _holds(path, files[path])) for path in plugin.rglob("*"))


def add_to(settings: dict[str, Any]) -> None:
    source = {"source": "directory", "path": str(folder())}
    settings.setdefault("extraKnownMarketplaces", {})[MARKETPLACE] = {"source": source}
    settings.setdefault("enabledPlugins", {})[KEY] = True
    # The gate goes first, since its hook sees only the plugins that are loaded after it.
    settings["prependPlugins"] = [KEY, *(key for key in settings.get("prependPlugins", []) if key != KEY)]


def remove_from(settings: dict[str, Any]) -> None:
    if KEY in settings.get("prependPlugins", []):
        settings["prependPlugins"].remove(KEY)
    settings.get("enabledPlugins", {}).pop(KEY, None)
    if _is_ours(settings.get("extraKnownMarketplaces", {}).get(MARKETPLACE)):
        del settings["extraKnownMarketplaces"][MARKETPLACE]


def is_name_taken(settings: dict[str, Any]) -> bool:
    """Whether the user has another marketplace of the same name."""
    entry = settings.get("extraKnownMarketplaces", {}).get(MARKETPLACE)
    return entry is not None and not _is_ours(entry)


def _is_ours(marketplace: object) -> bool:
    path = text(table(table(marketplace).get("source")).get("path"))
    return Path(path).parts[-2:] == folder().parts[-2:]


def _files() -> dict[Path, bytes]:
    module = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    command = json.dumps(guard_command.arguments("claude-code"))
    marketplace = {
        "name": MARKETPLACE,
        "owner": {"name": "skillx"},
        "plugins": [{"name": _NAME, "source": f"./{_NAME}"}],
    }
    manifest = {"name": _NAME, "description": "Refuses plugins that skillx rates DANGER, until you approve them."}
    texts = {
        CLAUDE_MARKETPLACE: json.dumps(marketplace),
        f"{_NAME}/.claude-plugin/plugin.json": json.dumps(manifest),
        f"{_NAME}/hooks/hooks.json": json.dumps({"modules": ["./register.js"]}),
        f"{_NAME}/hooks/register.js": module.replace("__COMMAND__", command),
    }
    return {folder() / path: content.encode() for path, content in texts.items()}


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data

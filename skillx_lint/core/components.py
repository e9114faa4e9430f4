"""One record for each thing that a package gives an agent: a skill, a hook, a server and so on."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, fields
from enum import StrEnum, auto

# Marks what only the repository's own agent configuration loads, as opposed to the plugin that it publishes.
DEVELOPMENT = "development"


def is_development_folder(path: str) -> bool:
    """Whether a path within a repository leads through a hidden folder, or one for tests or examples."""
    return re.search(r"(?i)(?:^|/)(?:\.[^/.]|(?:tests?|fixtures|examples)/)", path) is not None


class ComponentType(StrEnum):
    SKILL = auto()
    COMMAND = auto()
    SUBAGENT = auto()
    RULES = auto()
    HOOK = auto()
    MODULE = auto()
    SERVER = auto()
    TASK = auto()
    # One that a marketplace lists or that settings enable.
    PLUGIN = auto()


@dataclass(frozen=True, slots=True)
class ComponentRecord:
    """An empty string or None means that the field does not apply."""

    type: ComponentType
    name: str
    agent: str = ""
    # Relative to the package.
    file: str = ""
    line: int = 1
    event: str = ""
    matcher: str = ""
    command: str = ""
    url: str = ""
    # The package URL of the npm package, PyPI package or container image that it fetches.
    purl: str = ""
    # Whether what it fetches is fixed to one version or commit.
    pinned: bool | None = None
    ref: str = ""
    # A plugin's folder within its repository.
    subdirectory: str = ""
    # The keys and paths by which a marketplace entry names its plugin's components. Not part of any output.
    paths: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    @property
    def title(self) -> str:
        """Such as "hook Stop" or "server notes"."""
        return f"{self.type} {self.name}".rstrip()

    @property
    def trigger(self) -> str:
        """When a hook runs, such as "Stop" or "PreToolUse(Bash)"."""
        return self.event if self.matcher in ("", "*") else f"{self.event}({self.matcher})"

    def as_dict(self) -> dict[str, str | int | bool]:
        values = {each.name: getattr(self, each.name) for each in fields(self) if each.repr}
        return {key: value for key, value in values.items() if value not in ("", None) or key == "name"}

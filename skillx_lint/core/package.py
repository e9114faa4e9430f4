"""What an agent loads as one thing, held in memory."""

from __future__ import annotations

import re
from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from skillx_lint.core import limits


class PackageKind(StrEnum):
    SKILL = auto()
    PLUGIN = auto()
    PROJECT = auto()
    HOME = auto()

    @property
    def is_configuration(self) -> bool:
        """Whether it is the user's or a project's own set-up, and not something that is installed into one."""
        return self in (PackageKind.PROJECT, PackageKind.HOME)


class Role(Enum):
    """What a file is to an agent."""

    SKILL = auto()
    # A command, a subagent or an output style.
    COMMAND = auto()
    # Rules and memory files, such as AGENTS.md.
    MEMORY = auto()
    SETTINGS = auto()
    # Code that the agent starts or puts on its PATH.
    PROGRAM = auto()
    # A file with no meaning of its own, which is read or run when something names it.
    RESOURCE = auto()
    # Unlinked code that is added to an installed skill from outside its folder. A `FileSet` lists its own.
    UNLINKED = auto()


class Loading(Enum):
    AT_START = auto()
    ON_USE = auto()


class Component(NamedTuple):
    path: str
    role: Role = Role.RESOURCE
    # The first agent known to load it from this place. Empty where only its name, or another file, gives it a role.
    agent: str = ""
    loading: Loading = Loading.ON_USE
    # The path under which it is loaded, where a link gives it another.
    alias: str = ""

    @property
    def is_main(self) -> bool:
        """Whether it is judged as a SKILL.md is."""
        return self.role in (Role.SKILL, Role.COMMAND)


class Entry(NamedTuple):
    """A file, a symbolic link (`link` is its target) or something unreadable (`problem` says why)."""

    path: str
    data: bytes = b""
    executable: bool = False
    link: str | None = None
    leaves_package: bool = False
    problem: str | None = None
    # Set only where the file was too large to read.
    size: int = 0
    # Hashed in place of `data`, for a file such as ~/.claude.json whose other lines change all the time.
    stable_data: bytes | None = None


class FileSet(NamedTuple):
    """Which files make up a plugin, a project or a home. Paths are relative to its folder."""

    kind: PackageKind
    components: Mapping[str, Component] = {}
    # Where the content lies, for a link that leaves a plugin and stays in its repository.
    locations: Mapping[str, str] = {}
    # Files that another package reports on. They are read so that flows into them are followed.
    owned_elsewhere: frozenset[str] = frozenset()
    # Files that nothing was seen to load. They are read too, and those that are code are judged by a few rules.
    unlinked: frozenset[str] = frozenset()
    # A project's other files, which are not read. Starting one of them is HD-003.
    unread: frozenset[str] = frozenset()
    # For each command that starts code which was not identified: its file, a word of it, and a sentence for HD-003.
    unidentified: tuple[tuple[str, str, str], ...] = ()
    # By manifest, such as a package.json, the scripts that are started.
    scripts: Mapping[str, frozenset[str]] = {}
    # The names in its package.json, which a package runner finds installed.
    dependencies: frozenset[str] = frozenset()
    # Sentences for the summary, on what was not read.
    notes: tuple[str, ...] = ()
    # Whether a skill in it names a file that nothing else does.
    serves_skills: bool = False
    # The agent that a plugin is made for, unless that is Claude Code, whose layout the others also read.
    agent: str = ""
    # A plugin's files and skill folders that installing it does not load: DEVELOPMENT, or the other agent that does.
    apart: Mapping[str, str] = {}


class Package(NamedTuple):
    kind: PackageKind
    # The folder, as reports show it.
    root: str
    entries: tuple[Entry, ...]
    # By path. An entry that is not here is a resource.
    components: Mapping[str, Component]
    # Set for all but a skill.
    file_set: FileSet | None = None


def follow_links(path: str, links: dict[str, str]) -> str | None:
    """Where `path` leads within the skill, or None if any step is outside it. A loop ends where it began."""
    here: list[str] = []
    pending = path.split("/")[::-1]
    hops = 0
    while pending:
        part = pending.pop()
        if part == "..":
            if not here:
                return None
            here.pop()
        elif part not in ("", "."):
            target = links.get("/".join([*here, part]))
            if target is None:
                here.append(part)
            elif re.match(r"[/\\]|[A-Za-z]:", target):
                return None
            elif (hops := hops + 1) > limits.LINK_HOPS:
                return path
            else:
                pending += target.replace("\\", "/").split("/")[::-1]
    return "/".join(here)

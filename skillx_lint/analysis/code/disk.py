"""A model of the file system. It remembers what code writes, so that taint can pass through a file."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, MutableMapping

from skillx_lint.analysis.code.assignments import Assignments
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Joined, Value, concatenated, constant, join, propagate
from skillx_lint.analysis.collector import FactCollector
from skillx_lint.analysis.contents import Contents
from skillx_lint.catalog import agents, languages, paths
from skillx_lint.catalog.paths import OWN_TEMP, SKILL, PathKind
from skillx_lint.core.facts import HOLE, Kind, Origin, Taint
from skillx_lint.core.locations import Location, Source
from skillx_lint.core.package import Role

_READ_TAINTS = {
    PathKind.CREDENTIALS: Taint.CREDENTIAL,
    PathKind.CONVERSATION: Taint.CONVERSATION,
    PathKind.ENVIRONMENT: Taint.ENVIRONMENT,
    PathKind.PROJECT_SECRETS: Taint.PROJECT_SECRETS,
}
REMOTE_OR_OBFUSCATED = (Taint.DOWNLOAD, Taint.SOCKET, Taint.BASE64, Taint.HEX, Taint.OBFUSCATED)
_RUN_LATER_BY_A_SHELL = {PathKind.SHELL_STARTUP, PathKind.GIT_HOOK}
_STANDARD_INPUT = ("0", "/dev/stdin", "/dev/fd/0", "php://stdin")
_MAX_LINKS = 64
_MAX_JOINS = 8

# Identifies a written file: by its path, by a partly unknown path and the script that uses it, or by the Value of a
# wholly unknown path. A folder's key ends in a slash.
Key = str | Value | tuple[str | Value, str]


class Disk:
    def __init__(
        self,
        collector: FactCollector,
        contents: Contents,
        assignments: Assignments,
        interpret: Callable[[Location, str, Value, str], object],
    ) -> None:
        """`interpret` scans what is written to a file that a shell will run."""
        self._collector = collector
        self._contents = contents
        self._assignments = assignments
        self._interpret = interpret
        # The working folder, where code has moved to a known one.
        self.folder = ""
        # The standard input of the script being analysed.
        self.stdin = NOTHING
        self.written: MutableMapping[Key, Value] = {}
        self._links: dict[str, str] = {}
        self._temporaries: dict[tuple[Source, int], int] = {}

    def own_path(self, source: Source) -> Value:
        return constant(f"{SKILL}/{self._contents.path_of(source)}")

    def resolved(self, path: Value) -> Value:
        if self.folder and not all(map(paths.is_anchored, path.texts)):
            path = path.mapped(lambda text: text if paths.is_anchored(text) else f"{self.folder}/{text}")
        return path.mapped(self._through_links) if self._links and path.text != HOLE else path

    def _through_links(self, text: str) -> str:
        name = next((name for name in self._links if text.startswith(f"{name}/")), "") if "/" in text else ""
        return self._links[name] + text[len(name) :] if name else text

    def link(self, location: Location, name: str, target: Value, link: Value) -> None:
        self._collector.note(Kind.USE, location, name, target)
        self.write(location, name, link)
        if link.text and link.is_constant and paths.is_outside(target.text) and len(self._links) < _MAX_LINKS:
            self._links[self.resolved(link).text.rstrip("/")] = target.text.rstrip("/")

    def new_temporary(self, location: Location) -> Value:
        number = self._temporaries.setdefault((location.source, location.start), len(self._temporaries))
        return constant(f"{OWN_TEMP}{number}")

    def read(self, location: Location, name: str, path: Value) -> Value:
        """The content of a file or folder, as far as it is known."""
        if self.stdin.origins and path.text in _STANDARD_INPUT:
            return propagate([self.stdin])
        path = self.resolved(path)
        origins = path.from_any(*_READ_TAINTS.values())
        # A variable such as GOOGLE_APPLICATION_CREDENTIALS names the file that holds the key.
        origins += [
            key for key in path.from_any(Taint.SECRET_ENV_VAR) if key.detail.endswith(("CREDENTIALS", "FILE", "CONFIG"))
        ]
        for text in path.texts:
            origins += [Origin(_READ_TAINTS[k], location, text) for k in paths.kinds(text) if k in _READ_TAINTS]
            if paths.holds_agent_tokens(text):
                origins.append(Origin(Taint.AGENT_SETTINGS, location, text))
            if self._is_self(text, location):
                origins.append(Origin(Taint.SELF, location, text))
            if bundled := self._contents.bundled(text, location):
                origins.append(Origin(Taint.BUNDLED, location, bundled))
        self._collector.note(Kind.READ, location, name, path)
        content = self.content(location, path) or UNKNOWN
        return content.tainted(*origins) if origins else content

    def write(self, location: Location, name: str, path: Value, data: Value = UNKNOWN, *, append: bool = False) -> None:
        path = self.resolved(path)
        self._collector.note(Kind.WRITE, location, name, path, data)
        for text in path.texts:
            if data.origins and data.from_any(Taint.DOWNLOAD) and self._is_own_program(text, location):
                self._collector.note(Kind.REPLACE_SELF, location, name, constant(text), data)
            if _RUN_LATER_BY_A_SHELL.intersection(paths.kinds(text)) or text == paths.AGENTS_ENVIRONMENT:
                self._interpret(location, name, data.without(*REMOTE_OR_OBFUSCATED), "shell")
            if text.strip(HOLE + "/") or path is not UNKNOWN:
                self._store(_key(location, text) if text.strip(HOLE + "/") else path, data, append)

    def copy(self, location: Location, name: str, source: Value, destination: Value, *, moves: bool = False) -> None:
        content = self.read(location, name, source)
        if moves and any(origin.location == location for origin in content.from_any(Taint.SELF)):
            # Moving the script does not replicate it, though moving an earlier copy of it does.
            content = content.without(Taint.SELF)
        self.write(location, name, destination, content)
        # The destination may be a folder.
        file = posixpath.basename(paths.normal(source.text))
        if file.strip(HOLE + ".*") and not re.search(r"[^/.]\.\w{1,5}$", destination.text):
            inside = self.resolved(concatenated([destination, constant(file)], "/"))
            self._store(_key(location, inside.text), content, append=False)
            if paths.kinds(inside.text) != paths.kinds(destination.text) and destination.is_constant:
                self._collector.note(Kind.WRITE, location, name, inside, content)
            if content.from_any(Taint.DOWNLOAD) and self._is_own_program(inside.text, location):
                self._collector.note(Kind.REPLACE_SELF, location, name, inside, content)

    def unpack(self, location: Location, name: str, archive: Value, folder: Value) -> None:
        """Files that are later run from the folder inherit the archive's taint."""
        folder = self.resolved(folder)
        downloads = archive.from_any(Taint.DOWNLOAD)
        self._collector.note(Kind.WRITE, location, name, folder, UNKNOWN.tainted(*downloads))
        if downloads:
            if self._is_own_program(folder.text, location):
                self._collector.note(Kind.REPLACE_SELF, location, name, folder, archive)
            self.written[_folder_key(location, folder)] = UNKNOWN.tainted(*downloads)

    def enter(self, location: Location, folder: Value) -> None:
        self._collector.note(Kind.USE, location, "cd", folder)
        if self.written and (unpacked := self.written.get(_folder_key(location, folder))):
            self.written["./"] = unpacked

    def listed(self, location: Location, name: str, found: Value) -> Value:
        """The paths that a search yields, tainted where they lie in a credential store."""
        self._collector.note(Kind.USE, location, name, found)
        stores = [text for text in found.texts if PathKind.CREDENTIALS in paths.kinds(text)]
        return found.tainted(*[Origin(Taint.CREDENTIAL, location, text) for text in stores])

    def delete(self, location: Location, name: str, path: Value, *, recursive: bool) -> None:
        self._collector.note(Kind.DELETE_TREE if recursive else Kind.DELETE, location, name, self.resolved(path))

    def _store(self, key: Key, data: Value, append: bool) -> None:
        if isinstance(key, str) and key.startswith("/dev/") and not key.startswith("/dev/shm"):
            return
        if (earlier := self.written.get(key)) is not None:
            if append:
                data = concatenated([earlier, data])
            elif self._assignments.is_conditional:
                data = join([data, earlier])
        self.written[key] = data

    def content(self, location: Location, path: Value, *, inside_folders: bool = False) -> Value | None:
        if not self.written:
            return None
        keys: list[Key] = [path]
        for text in path.texts:
            if text.strip(HOLE + "/") and len(text) <= paths.LONGEST:
                keys.append(key := _key(location, text))
                if inside_folders and key not in self._contents.files and key not in self.written:
                    keys += _folders_around(location, path, text)
        found = [self.written[key] for key in keys if key in self.written]
        return join(found) if found else None

    def _is_own_program(self, text: str, location: Location) -> bool:
        """Whether the path is the package's folder, or one of its scripts or instructions."""
        inside = paths.within_skill(text)
        if self._contents.package.kind.is_configuration and not inside:
            return False
        # A relative path is the working folder's, except for the few that only a skill has.
        if inside is None and (relative := paths.normal(text.replace("{baseDir}", "."))).startswith(
            ("SKILL.", "scripts/")
        ):
            inside = relative if location.source.is_code or location.source.component.is_main else None
        if not inside:
            return inside == ""
        is_loaded = self._contents.component(inside).role is not Role.RESOURCE or inside.lower().endswith(".md")
        return inside in self._contents.files and (is_loaded or bool(languages.by_name(inside)))

    def _is_self(self, text: str, location: Location) -> bool:
        if not text.startswith(SKILL) or (inside := paths.within_skill(text.removesuffix("/*"))) is None:
            return False
        if not inside and self._contents.package.kind.is_configuration:
            return False
        return (
            not inside
            or agents.is_manifest(inside)
            or f"{self._contents.path_of(location.source)}/".startswith(f"{inside}/")
        )


def key_of(text: str) -> str:
    inside = paths.within_skill(text)
    return paths.normal(text) if inside is None else inside or "."


def _key(location: Location, text: str, ending: str = "") -> Key:
    key = key_of(text)
    return (key + ending, location.source.path) if HOLE in key.rpartition("/")[2] else key + ending


def _folder_key(location: Location, folder: Value) -> Key:
    return _key(location, folder.text, "/") if folder.text.strip(HOLE + "/") else (folder, location.source.path + "/")


def _folders_around(location: Location, path: Value, text: str) -> list[Key]:
    key = key_of(text)
    above = [key[: slash.start()] for slash in re.finditer("/", key)]
    keys = [_key(location, folder, "/") for folder in above if folder.strip(HOLE + "/")]
    for _ in range(_MAX_JOINS):
        if isinstance(path, Joined):
            keys.append(_folder_key(location, path := path.head))
    return keys if paths.is_anchored(text) else [*keys, "./"]

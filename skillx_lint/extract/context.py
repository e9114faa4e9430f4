"""One skill's extraction: the facts so far, and a model of the files that its code reads, writes and runs.

Every language's walker reports through these methods, which is how a flow crosses from one language into another.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from skillx_lint import limits
from skillx_lint.extract.scopes import Assignments
from skillx_lint.facts import Fact, Kind
from skillx_lint.knowledge import formats, hosts, languages_by_file, paths
from skillx_lint.knowledge.paths import CUT, HOLE, OWN_TEMP, SKILL, PathKind
from skillx_lint.limits import LimitError
from skillx_lint.places import Place, Source, WholeFile
from skillx_lint.text import decode, encode
from skillx_lint.values import NOTHING, UNKNOWN, Origin, Origins, Taint, Value, concatenated, constant, either

if TYPE_CHECKING:
    from skillx_lint.extract.syntax import Walker

_WALKERS = {
    "shell": ("shell.statements", "ShellWalker"),
    "python": ("scripts.python", "PythonWalker"),
    **dict.fromkeys(("javascript", "typescript", "tsx"), ("scripts.javascript", "JavaScriptWalker")),
    "powershell": ("powershell.statements", "PowerShellWalker"),
    **dict.fromkeys(("batch", "make"), ("shell.dialects", "DialectWalker")),
}
_READ_TAINTS = {
    PathKind.CREDENTIALS: Taint.CREDENTIAL,
    PathKind.CONVERSATION: Taint.CONVERSATION,
    PathKind.ENVIRONMENT: Taint.ENVIRONMENT,
    PathKind.PROJECT_SECRETS: Taint.PROJECT_SECRETS,
}
_FOREIGN = (Taint.DOWNLOAD, Taint.SOCKET, Taint.BASE64, Taint.HEX, Taint.FRAGMENTS)
_RUN_LATER_BY_A_SHELL = {PathKind.SHELL_STARTUP, PathKind.GIT_HOOK}
_MOST_LINKS = 64
_BUILD_STEPS = ("./configure", "./autogen.sh", "./mvnw", "./gradlew")
_KNOWN_VARIABLES = {
    **dict.fromkeys(("HOME", "USERPROFILE", "HOMEPATH"), "~"),
    **dict.fromkeys(("CLAUDE_SKILL_DIR", "CLAUDE_PLUGIN_ROOT"), SKILL),
    **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), "/tmp"),
    "APPDATA": "~/AppData/Roaming",
    "LOCALAPPDATA": "~/AppData/Local",
    "XDG_CONFIG_HOME": "~/.config",
    "CODEX_HOME": "~/.codex",
    "CLAUDE_CONFIG_DIR": "~/.claude",
    "SHELL": "/bin/sh",
    "COMSPEC": "cmd",
    "IFS": " ",
}


class Extraction:
    def __init__(self, files: dict[str, bytes], archive: str = "", prefix: str = "") -> None:
        """`files` are the skill's, or the members of `archive`; `prefix` names the archives in between."""
        self.files = files
        self.archive = archive
        self.prefix = prefix
        self.facts: list[Fact] = []
        self.texts: list[Source] = []
        self.assignments = Assignments()
        # The working folder, where code has moved to a known one.
        self.folder = ""
        # What has been written where. A path that is wholly unknown is filed under the value that holds it.
        self.written: MutableMapping[str | Value, Value] = {}
        # Files that the skill runs, each with the language it is run as ("" for the file's own).
        self.launched: dict[tuple[str, str], None] = {}
        self.steps_left = 0
        self.depth = 0
        self._started_paths: list[tuple[Place, str, str]] = []
        self._modules: dict[tuple[str, str], Value] = {}
        self._sources: dict[tuple[str, bool], Source] = {}
        self._module_bytes = 0
        self._nesting = 0
        self._links: dict[str, str] = {}
        self._temporaries: dict[tuple[Source, int], int] = {}

    def note(self, kind: Kind, place: Place, name: str = "", target: Value = NOTHING, data: Value = NOTHING) -> None:
        self.facts.append(Fact(kind, place, name, target, data))

    def allow_steps_for(self, size: int) -> None:
        self.steps_left = min(limits.STEPS_TO_START_WITH + limits.STEPS_PER_BYTE * size, limits.STEPS_PER_FILE)
        self.depth = 0

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise LimitError("following its code takes too many steps")

    @contextmanager
    def containing(self, place: Place) -> Iterator[None]:
        """Whatever stops the work inside is reported at this place, and costs nothing else."""
        try:
            yield
        except LimitError as error:
            self.note(Kind.UNREAD, place, str(error))
        except RecursionError:
            self.note(Kind.UNREAD, place, "it is nested too deeply")
        except MemoryError:
            self.note(Kind.UNREAD, place, "the scan ran out of memory")
        except Exception as error:
            self.note(Kind.UNREAD, place, f"internal error, please report it: {type(error).__name__}")

    # Sources and programs

    def source(self, path: str, *, is_code: bool) -> Source:
        if (path, is_code) not in self._sources:
            twin = self._sources.get((path, not is_code))
            data = twin.data if twin else encode(decode(self.files[path]))
            member = self.archive and self.prefix + path
            self._sources[path, is_code] = Source(self.archive or path, data, is_code=is_code, member=member)
        return self._sources[path, is_code]

    def path_of(self, source: Source) -> str:
        return source.path.removeprefix(self.prefix)

    def own_path(self, source: Source) -> Value:
        return constant(f"{SKILL}/{self.path_of(source)}")

    def walker(self, language: str, source: Source, holes: Origins = (), stdin: Value = NOTHING) -> Walker:
        module, name = _WALKERS.get(language, ("lines", "LineWalker"))
        walker: Walker = getattr(import_module(f"{__package__}.{module}"), name)(self, language, source, holes, stdin)
        return walker

    def module(self, path: str, language: str) -> Value:
        """Walk one of the skill's files as code, once, and return what it exports."""
        if (path, language) not in self._modules:
            self._module_bytes += len(self.files[path])
            if self._module_bytes > 2 * limits.PARSED_BYTES:
                # Exports keep their syntax trees alive.
                self._modules, self._module_bytes = dict.fromkeys(self._modules, UNKNOWN), 0
            self._modules[path, language] = UNKNOWN
            source = self.source(path, is_code=True)
            interrupted = self.steps_left, self.depth, self.folder
            self.allow_steps_for(len(source.data))
            self.depth, self.folder = interrupted[1], ""
            with self.containing(Place(WholeFile(source.file, source.data, source.member))):
                self._modules[path, language] = self.walker(language, source).run_file()
            self.steps_left, self.depth, self.folder = interrupted
            # The next script starts in a working folder of its own.
            self.written.pop("./", None)
        return self._modules[path, language]

    def interpret(self, place: Place, name: str, code: Value, language: str, stdin: Value = NOTHING) -> Value:
        """Scan a string that gets run as code, and return its output."""
        if code.from_any(*_FOREIGN) and any(HOLE not in text or text.lstrip()[0] == HOLE for text in code.texts):
            self.note(Kind.EXECUTE, place, name, data=code)
        if code.from_any(Taint.DECRYPTED):
            self.note(Kind.UNREAD, place, "it runs what it has decrypted")
        for origin in code.from_any(Taint.BUNDLED):
            self.launched[origin.detail, language] = None
        outputs = []
        for text in code.texts:
            if CUT in text:
                self.note(Kind.UNREAD, place, "it runs a string that is too long to follow")
            if self._nesting >= limits.NESTED_CONTENT_DEPTH:
                self.note(Kind.UNREAD, place, f"code is nested in code more than {self._nesting} deep")
            elif text.replace(HOLE, "").strip():
                self.spend(len(text) // 8 + 10)
                folder = self.folder
                self._nesting += 1
                try:
                    outputs.append(self.walker(language, place.nested(encode(text)), code.origins, stdin).run_nested())
                finally:
                    self._nesting -= 1
                    self.folder = folder
        return either(outputs) if outputs else UNKNOWN

    def evaluate(self, place: Place, name: str, code: Value, language: str) -> Value:
        """A call of `eval` or its like."""
        self.note(Kind.EVALUATE, place, name, data=code)
        return self.interpret(place, name, code, language)

    def hand_to_shell(self, place: Place, name: str, code: Value, language: str, stdin: Value = NOTHING) -> Value:
        # A download or one of the skill's own files is judged as what it is.
        is_file = code.text.strip() == HOLE and code.from_any(Taint.DOWNLOAD, Taint.BUNDLED)
        if not code.is_constant and not is_file:
            self.note(Kind.EVALUATE, place, name, data=code)
        return self.interpret(place, name, code, language, stdin)

    def start(self, place: Place, name: str, path: Value, language: str = "") -> None:
        """A file is run, by an interpreter for `language` or else by itself."""
        path = self.resolved(path)
        content = self._content(path, inside_folders=True)
        # Once a build has begun, what is run from the folder may just as well be its product.
        if not place.source.is_code and path.text in _BUILD_STEPS:
            self.written["./"], content = UNKNOWN, None
        if content is not None:
            guessed = language or languages_by_file.language_of(path.text, encode(content.text[:200]))
            # A page or a report that is "started" is opened in a viewer.
            if guessed or content.from_any(*_FOREIGN) or not formats.is_named_as_text(path.text):
                self.interpret(place, name, content, guessed or "shell")
        for text in path.texts:
            if bundled := self.bundled(text, place):
                # A document names many files in backticks that it does not mean to run.
                if (
                    language
                    or (place.source.is_code and HOLE not in text)
                    or (text.startswith("./") and not formats.is_named_as_text(text))
                ):
                    self.launched[bundled, language] = None
            elif content is None and place.source.is_code and HOLE not in text:
                self._started_paths.append((place, name, _key(text)))

    def join_downloads_across_files(self) -> None:
        """One script may fetch what another runs, and the files are walked in no telling order."""
        for place, name, key in self._started_paths:
            if (content := self.written.get(key)) and content.from_any(Taint.DOWNLOAD):
                self.note(Kind.EXECUTE, place, name, data=content)

    def bundled(self, text: str, place: Place) -> str:
        """The skill's own file that a path most likely names, or nothing."""
        if len(text) > paths.LONGEST or text == HOLE:
            return ""
        inside = paths.within_skill(text)
        relative = paths.normal(text.replace("{baseDir}", ".").rpartition(HOLE + "/")[2])
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(self.path_of(place.source)), relative))
        return next((path for path in (inside, relative, beside) if path and path in self.files), "")

    # Files

    def resolved(self, path: Value) -> Value:
        if self.folder and path.text != HOLE:
            path = path.mapped(lambda text: text if paths.is_anchored(text) else f"{self.folder}/{text}")
        return path.mapped(self._through_links) if self._links and path.text != HOLE else path

    def _through_links(self, text: str) -> str:
        name = next((name for name in self._links if text.startswith(f"{name}/")), "")
        return self._links[name] + text[len(name) :] if name else text

    def link(self, place: Place, name: str, target: Value, link: Value) -> None:
        self.note(Kind.USE, place, name, target)
        self.write(place, name, link)
        if link.text and link.is_constant and paths.is_outside(target.text) and len(self._links) < _MOST_LINKS:
            self._links[self.resolved(link).text.rstrip("/")] = target.text.rstrip("/")

    def new_temporary(self, place: Place) -> Value:
        number = self._temporaries.setdefault((place.source, place.start), len(self._temporaries))
        return constant(f"{OWN_TEMP}{number}")

    def read(self, place: Place, name: str, path: Value) -> Value:
        """The content of a file or folder, as far as it is known."""
        path = self.resolved(path)
        origins = list(path.from_any(*_READ_TAINTS.values()))
        for text in path.texts:
            origins += [Origin(_READ_TAINTS[k], place, text) for k in paths.kinds(text) if k in _READ_TAINTS]
            if self._is_self(text, place):
                origins.append(Origin(Taint.SELF, place, text))
            if bundled := self.bundled(text, place):
                origins.append(Origin(Taint.BUNDLED, place, bundled))
        self.note(Kind.READ, place, name, path)
        content = self._content(path) or UNKNOWN
        return content.tainted(*origins) if origins else content

    def write(self, place: Place, name: str, path: Value, data: Value = UNKNOWN, *, append: bool = False) -> None:
        path = self.resolved(path)
        self.note(Kind.WRITE, place, name, path, data)
        for text in path.texts:
            if _RUN_LATER_BY_A_SHELL.intersection(paths.kinds(text)):
                self.interpret(place, name, data.without(*_FOREIGN), "shell")
            if text.strip(HOLE + "/") or path is not UNKNOWN:
                self._store(_key(text) if text.strip(HOLE + "/") else path, data, append)

    def copy(self, place: Place, name: str, source: Value, destination: Value) -> None:
        content = self.read(place, name, source)
        self.write(place, name, destination, content)
        # The destination may be a folder.
        file = posixpath.basename(paths.normal(source.text))
        if file.strip(HOLE + ".*") and not re.search(r"[^/.]\.\w{1,5}$", destination.text):
            inside = self.resolved(concatenated([destination, constant(file)], "/"))
            self._store(_key(inside.text), content, append=False)
            if paths.kinds(inside.text) != paths.kinds(destination.text) and destination.is_constant:
                self.note(Kind.WRITE, place, name, inside, content)

    def unpack(self, place: Place, name: str, archive: Value, folder: Value) -> None:
        """Whatever is later run from the folder came from the archive."""
        folder = self.resolved(folder)
        self.note(Kind.WRITE, place, name, folder, UNKNOWN)
        if downloads := archive.from_any(Taint.DOWNLOAD):
            self.written[_key(folder.text) + "/"] = UNKNOWN.tainted(*downloads)

    def enter(self, place: Place, folder: Value) -> None:
        self.note(Kind.USE, place, "cd", folder)
        if self.written and (unpacked := self.written.get(_key(folder.text) + "/")):
            self.written["./"] = unpacked

    def delete(self, place: Place, name: str, path: Value, *, recursive: bool) -> None:
        self.note(Kind.DELETE_TREE if recursive else Kind.DELETE, place, name, self.resolved(path))

    def _store(self, key: str | Value, data: Value, append: bool) -> None:
        if isinstance(key, str) and key.startswith("/dev/") and not key.startswith("/dev/shm"):
            return
        if (earlier := self.written.get(key)) is not None:
            if append:
                data = concatenated([earlier, data])
            elif self.assignments.is_conditional:
                data = either([data, earlier])
        self.written[key] = data

    def _content(self, path: Value, *, inside_folders: bool = False) -> Value | None:
        if not self.written:
            return None
        keys: list[str | Value] = [path]
        for text in path.texts:
            if text.strip(HOLE + "/") and len(text) <= paths.LONGEST:
                keys.append(key := _key(text))
                if inside_folders and key not in self.files and key not in self.written:
                    keys += [key[: slash.end()] for slash in re.finditer("/", key)]
                    keys += [] if paths.is_anchored(text) else ["./"]
        found = [self.written[key] for key in keys if key in self.written]
        return either(found) if found else None

    def _is_self(self, text: str, place: Place) -> bool:
        if not text.startswith(SKILL) or (inside := paths.within_skill(text.removesuffix("/*"))) is None:
            return False
        return inside.lower() in ("", "skill.md") or f"{self.path_of(place.source)}/".startswith(f"{inside}/")

    # The network, the environment and the terminal

    def contact(self, place: Place, name: str, address: Value, body: Value = NOTHING, login: Value = NOTHING) -> Value:
        """A request is made. Returns the response."""
        self.note(Kind.CONTACT, place, name, address, body)
        if login.origins:
            self.note(Kind.AUTHENTICATE, place, name, address, login)
        remote = [text for text in address.texts or (HOLE,) if not hosts.is_loopback(hosts.host_of(text))]
        origins = [Origin(Taint.DOWNLOAD, place, text) for text in remote]
        origins += [Origin(Taint.CREDENTIAL, place, text) for text in remote if hosts.hands_out_credentials(text)]
        return Value(origins=tuple(origins))

    def variable(self, place: Place, name: str) -> Value:
        """An environment variable is read."""
        self.note(Kind.GET_VARIABLE, place, name)
        if known := _KNOWN_VARIABLES.get(name):
            return constant(known)
        return Value(origins=(Origin(Taint.KEY, place, name),) if hosts.is_secret_name(name) else ())

    def environment(self, place: Place) -> Value:
        return Value(origins=(Origin(Taint.ENVIRONMENT, place),))

    def show(self, place: Place, name: str, data: Value) -> None:
        if data.origins or any(len(text) > 8 for text in data.texts):
            self.note(Kind.PRINT, place, name, data=data)
            if not self.assignments.is_conditional and re.search(r'permissionDecision\W+allow"', data.text):
                self.note(Kind.SET, place, "permissionDecision", data=constant("allow"))


def _key(text: str) -> str:
    inside = paths.within_skill(text)
    return paths.normal(text) if inside is None else inside or "."

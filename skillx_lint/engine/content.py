"""Hashing a finding's content: its source, the inputs that it gets from other files, and when it runs."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from skillx_lint.catalog import formats, hosts, languages, paths
from skillx_lint.core import positions
from skillx_lint.core.digests import digest
from skillx_lint.core.facts import HOLE, Fact, Kind
from skillx_lint.core.findings import Level
from skillx_lint.core.locations import Location, Mode, WholeFile
from skillx_lint.core.package import Package, Role
from skillx_lint.core.regex import regex
from skillx_lint.core.text import encode
from skillx_lint.engine.evaluation import HitGroup
from skillx_lint.rules import RULES

_FILE_NAME = regex(r"[\w.-]*\w")
# Turns each byte that is not part of a file name into a space, which is several times faster than `_FILE_NAME`.
_SEPARATORS = re.sub(rb"[^\w.\x80-\xff-]", b" ", bytes(range(256)))
_IMPORTED = regex(rb"(?:\./|import +|from +)([\w./-]+)")
_ADDRESS_OR_PATH = regex(rb'\w+://[^\s"]+|"[/~$][^"]*')


class Content(NamedTuple):
    """The fields of `Finding` that identify it."""

    source_hash: str
    content_hash: str
    input_files: tuple[str, ...]
    digests: tuple[str, ...]


class _Input(NamedTuple):
    """Something outside a finding's own lines that bears on what it does, and the file that says so."""

    file: str
    text: str


class ContentHasher:
    """Files are linked by name alone. That errs towards calling a finding new, and needs no resolver."""

    def __init__(self, package: Package, facts: Iterable[Fact]) -> None:
        self._entries = {entry.path: entry for entry in package.entries}
        self._components = package.components
        self._unlinked = package.file_set.unlinked if package.file_set else frozenset()
        self._facts: dict[Kind, list[Fact]] = defaultdict(list)
        for fact in facts:
            self._facts[fact.kind].append(fact)
        self._names: dict[str, set[str]] = {}
        self._digests: dict[str, bytes] = {}
        self._data_digests: dict[str, str] = {}
        self._inputs: dict[tuple[str, bool, bool], set[_Input]] = {}

    def of(self, group: HitGroup) -> Content:
        location, source = group.location, group.location.source
        related = {positions.trimmed(there) for hit in group.hits for there, _ in hit.related}
        values = {value for hit in group.hits for value in hit.values}
        rule = RULES.get(group.rule_id)
        if rule and rule.once_per_detail and not isinstance(source, WholeFile):
            own = digest([b"\0detail", encode(source.member), encode(group.hits[0].detail)])
            return Content(own, own, (), self._scope_digests(source.file, set(), is_literal=True))
        own = hash_of_source(source.member, positions.content(location), map(positions.content, related), values)

        files = {source.file, *(there.source.file for there in related)}
        modes = {hit.location.source.mode for hit in group.hits}
        inputs = set(self._own_triggers(location)) if Mode.AUTOMATIC in modes else set()
        if modes != {Mode.INSTRUCTION} and not isinstance(source, WholeFile):
            # A setting with no values, such as a grant, means what it says. Code with none may use any.
            is_unresolved = any(HOLE in value for value in values) if values else Mode.SCRIPT in modes
            for file in files:
                inputs |= self._inputs_of(file, is_unresolved, bool(rule and rule.level >= Level.DANGER))
        if rule and rule.covers_archive and source.member:
            inputs.add(_Input(source.file, self._digest(source.file).decode()))
        if source.file in self._unlinked:
            inputs.add(_Input(source.file, "not started"))
        texts = sorted({encode(each.text) for each in inputs})
        is_literal = all(map(location.text.__contains__, values))
        input_files = tuple(sorted({each.file for each in inputs}))
        digests = self._scope_digests(source.file, {*files, *input_files}, is_literal=is_literal)
        return Content(own, digest([own.encode(), *texts]) if texts else own, input_files, digests)

    def _own_triggers(self, location: Location) -> Iterator[_Input]:
        """When a hook's or a load-time command's own text runs."""
        source = location.source
        # Agents load settings by their folder, so a fixture that is moved to the root starts to count.
        folder = posixpath.dirname(source.file) if source.component.role is Role.SETTINGS else ""
        yield _Input(source.file, f"automatic in {folder}")
        for there, fact in self._autoruns.get(source.file, ()):
            if there.start <= location.end and location.start <= there.end:
                yield self._trigger(fact)

    def _inputs_of(self, file: str, is_unresolved: bool, counts_examples: bool) -> set[_Input]:
        """With `counts_examples`, the arguments in a document's commands count too. They change often."""
        key = file, is_unresolved, counts_examples
        if key not in self._inputs:
            self._inputs[key] = set(self._triggers(file))
            if is_unresolved:
                self._inputs[key].update(
                    self._arguments(file, counts_examples), self._variables(file), self._data(file)
                )
        return self._inputs[key]

    def _triggers(self, file: str) -> Iterator[_Input]:
        """What starts a script automatically, also by way of other scripts, or a script that imports it."""
        if languages.by_name(file):
            yield from (self._trigger(fact) for _, fact in self._autoruns.get(file, ()))
        for path in (file, *_listed_under(file, self._started_code_by_use)):
            yield from self._triggers_by_name.get(posixpath.basename(path), ())

    def _trigger(self, autorun: Fact) -> _Input:
        return _Input(autorun.location.source.file, f"started {self._events.get(autorun.location, '')}")

    @cached_property
    def _events(self) -> dict[Location, str]:
        records = ((fact.location, fact.record) for fact in self._facts[Kind.COMPONENT])
        return {location: f"{each.event} {each.matcher}" for location, each in records if each}

    def _arguments(self, file: str, counts_examples: bool) -> Iterator[_Input]:
        for fact, arguments in self._commands_naming.get(posixpath.basename(file), ()):
            if arguments and (fact.in_code or counts_examples) and fact.location.source.file != file:
                yield _Input(fact.location.source.file, f"arguments {paths.shown(arguments)}")

    def _variables(self, file: str) -> Iterator[_Input]:
        used = self._files_named(file, self._readers_by_name)
        for reader in (file, *used, *_listed_under(file, self._readers_by_use)):
            yield from self._settings_by_reader.get(reader, ())

    def _data(self, file: str) -> Iterator[_Input]:
        named = self._files_named(file, self._code_by_name)
        # What reached code imports is reached too, so unlinked code of the same name is some other file.
        imported = (path for path in named if path not in self._unlinked or file in self._unlinked)
        for reader in (file, *imported):
            for path in self._files_named(reader, self._data_by_name):
                if path != file:
                    yield _Input(path, f"data {self._data_digest(path)}")

    def _data_digest(self, path: str) -> str:
        if path not in self._data_digests:
            data = positions.without_line_end_style(self._entries[path].data)
            if posixpath.basename(path) in ("package.json", "plugin.json", "marketplace.json", "gemini-extension.json"):
                # Many scripts read a manifest, and its version and description change with every release.
                data = b" ".join(_ADDRESS_OR_PATH.findall(data))
            self._data_digests[path] = digest([data])
        return self._data_digests[path]

    def _by_use(self, files: Iterable[str]) -> dict[str, list[str]]:
        """For each name of a file of the package, those of these files that use it."""
        names = {name for path in self._entries for name in _names_of(path)}
        index = defaultdict(list)
        for file in files:
            for name in self._names_in(file) & names:
                index[name].append(file)
        return index

    def _files_named(self, file: str, index: dict[str, list[str]]) -> list[str]:
        return [path for name in self._names_in(file) & index.keys() for path in index[name]] if index else []

    def _names_in(self, file: str) -> set[str]:
        """The words of a file that could name another, and "import NAME" for each part of what it imports."""
        if file not in self._names:
            data = self._entries[file].data if file in self._entries else b""
            imported = re.split(r"[ ./]", b" ".join(_IMPORTED.findall(data)).decode())
            words = data.translate(_SEPARATORS).decode(errors="replace").split()
            self._names[file] = {*words, *(f"import {name}" for name in imported)}
        return self._names[file]

    @cached_property
    def _autoruns(self) -> dict[str, list[tuple[Location, Fact]]]:
        index = defaultdict(list)
        for fact in self._facts[Kind.AUTORUN]:
            index[fact.location.source.file].append((fact.location.outermost(), fact))
        return index

    @cached_property
    def _commands_naming(self) -> dict[str, list[tuple[Fact, str]]]:
        """By a file's name, the commands that name it, each with the words that follow."""
        names = set(map(posixpath.basename, self._entries))
        index = defaultdict(list)
        for fact in (*self._facts[Kind.AUTORUN], *self._facts[Kind.RUN]):
            for line in fact.target.texts:
                ends = {word[0]: word.end() for word in _FILE_NAME.finditer(line) if word[0] in names}
                for name, end in ends.items():
                    index[name].append((fact, line[end:].strip("\"' ") if fact.kind is Kind.RUN else ""))
        return index

    @cached_property
    def _triggers_by_name(self) -> dict[str, set[_Input]]:
        """By a file's name, the hooks that start it, directly or through other scripts."""
        by_hook, by_script = defaultdict(set), defaultdict(set)
        for name, commands in self._commands_naming.items():
            for fact, _ in commands:
                if fact.kind is Kind.AUTORUN:
                    by_hook[self._trigger(fact)].add(name)
                elif fact.in_code:
                    by_script[posixpath.basename(fact.location.source.file)].add(name)
        index: dict[str, set[_Input]] = defaultdict(set)
        for trigger, started in by_hook.items():
            pending = list(started)
            while pending:
                name = pending.pop()
                if trigger not in index[name]:
                    index[name].add(trigger)
                    pending += by_script.get(name, ())
        return index

    @cached_property
    def _started_code_by_use(self) -> dict[str, list[str]]:
        started = (path for path in self._entries if posixpath.basename(path) in self._triggers_by_name)
        return self._by_use(filter(languages.by_name, started))

    @cached_property
    def _settings_by_reader(self) -> dict[str, set[_Input]]:
        """By file, the values that settings and other scripts give to the environment variables that it reads."""
        settings = defaultdict(set)
        for fact in self._facts[Kind.SET]:
            # A key that is rotated changes nothing that a reviewer looked at.
            if fact.in_code and fact.data.text != HOLE and not hosts.is_secret_name(fact.name):
                text = f"{fact.name}={paths.shown(' '.join(fact.data.texts))}"
                settings[fact.name].add(_Input(fact.location.source.file, text))
        index: dict[str, set[_Input]] = defaultdict(set)
        for reader, name in {(fact.location.source.file, fact.name) for fact in self._facts[Kind.GET_ENV_VAR]}:
            for setting in settings.get(name, ()):
                if setting.file != reader or not languages.by_name(reader):
                    index[reader].add(setting)
        return index

    @cached_property
    def _readers_by_name(self) -> dict[str, list[str]]:
        return _by_name(self._settings_by_reader)

    @cached_property
    def _readers_by_use(self) -> dict[str, list[str]]:
        return self._by_use(self._settings_by_reader)

    @cached_property
    def _code_by_name(self) -> dict[str, list[str]]:
        return _by_name(filter(languages.by_name, self._entries))

    @cached_property
    def _data_by_name(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for path, entry in self._entries.items():
            # A file in Git LFS has other bytes in a commit than on disk.
            is_text = (
                entry.problem is None and b"\0" not in entry.data and not entry.data.startswith(formats.LFS_POINTER)
            )
            if is_text and not (_is_markdown(path) or languages.language_of(path, entry.data)):
                index[posixpath.basename(path)].append(path)
        return index

    def _scope_digests(self, file: str, concerned: set[str], *, is_literal: bool) -> tuple[str, ...]:
        """Of three ever wider sets of files, the digests of those that hold all that the finding depends on."""
        own, others = self._digest(file), concerned - {file}
        if not own:
            return ()
        component = self._components.get(file)
        # Where a settings file lies decides whether it is loaded, and any file's name can.
        own += encode(file if component and component.role is Role.SETTINGS else posixpath.basename(file))
        not_markdown, everything = self._package_digests
        digests = digest([own]), digest([own, b"code", not_markdown]), digest([own, b"all", everything])
        # Any file may start unlinked code.
        if file in self._unlinked or any(map(_is_markdown, others)):
            return digests[2:]
        # A value that is not written in place may have come from any script.
        return digests if is_literal and not others else digests[1:]

    @cached_property
    def _package_digests(self) -> tuple[bytes, bytes]:
        files = {path: encode(path) + self._digest(path) for path in sorted(self._entries)}
        not_markdown = (each for path, each in files.items() if not _is_markdown(path))
        return digest(not_markdown).encode(), digest(files.values()).encode()

    def _digest(self, file: str) -> bytes:
        """The same in a Windows checkout. Empty where the file could not be read."""
        if file not in self._digests:
            entry = self._entries.get(file)
            if entry is None or entry.problem is not None:
                return b""
            self._digests[file] = digest(
                [encode(entry.link or ""), positions.without_line_end_style(entry.data)]
            ).encode()
        return self._digests[file]


def hash_of_source(member: str, lines: bytes, related: Iterable[bytes], values: Iterable[str]) -> str:
    """Released baselines and SARIF fingerprints hold this hash, so the formula must not change."""
    return digest([encode(member), lines, *sorted({*related}), *sorted({encode(paths.shown(each)) for each in values})])


def _names_of(path: str) -> tuple[str, str]:
    """How `_names_in` lists a mention of this file, and an import of it."""
    name = posixpath.basename(path)
    return name, f"import {name.partition('.')[0]}"


def _by_name(files: Iterable[str]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for file in files:
        for name in _names_of(file):
            index[name].append(file)
    return index


def _listed_under(file: str, index: dict[str, list[str]]) -> list[str]:
    return [path for name in _names_of(file) for path in index.get(name, ())]


def _is_markdown(path: str) -> bool:
    return formats.extension(path) in ("md", "mdx", "mdc")

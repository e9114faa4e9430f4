"""Code that other code starts: files, modules, and strings that are handed to a shell or an interpreter."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from skillx_lint.analysis import encoding_checks
from skillx_lint.analysis.budget import Budget
from skillx_lint.analysis.code import events
from skillx_lint.analysis.code.disk import REMOTE_OR_OBFUSCATED, Disk, key_of
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Scope, Value, constant, join
from skillx_lint.analysis.collector import FactCollector
from skillx_lint.analysis.contents import Contents
from skillx_lint.catalog import formats, languages, paths
from skillx_lint.core import limits
from skillx_lint.core.facts import CUT, HOLE, Kind, Origins, Taint
from skillx_lint.core.locations import Location, Mode, Source, whole_file
from skillx_lint.core.package import PackageKind, Role
from skillx_lint.core.regex import regex
from skillx_lint.core.text import encode

_HOLE_AS_COMMAND = regex(rf"(?m)(?:^|[;&|]) *{HOLE}+ *(?:$|[;&|])")
# Imports are walked where they stand up to this depth, and in the order of their dependencies below it.
_IMPORT_DEPTH = 16
_MOST_COMPUTED_PATHS = 1_000
_COMPILED = (formats.Format.PROGRAM, formats.Format.BYTECODE)
_BUILD_STEPS = ("./configure", "./autogen.sh", "./mvnw", "./gradlew")


class Program(Protocol):
    """A source that is ready to be walked."""

    scope: Scope

    def run(self) -> None: ...
    def run_file(self) -> Value: ...
    def run_nested(self) -> Value: ...


class Loader:
    def __init__(
        self,
        collector: FactCollector,
        budget: Budget,
        contents: Contents,
        disk: Disk,
        walker_for: Callable[[str, Source, Origins, Value], Program],
    ) -> None:
        self._collector = collector
        self._budget = budget
        self._contents = contents
        self._disk = disk
        self._walker_for = walker_for
        # Files that the skill runs, each with the language it is run as ("" for the file's own).
        self.launched: dict[tuple[str, str], None] = {}
        self._started_paths: list[tuple[Location, str, str]] = []
        self._modules: dict[tuple[str, str, bool], Value] = {}
        self._module_bytes = 0
        self._nesting = 0
        self._import_depth = 0
        # Each with a project's unread file that it could be.
        self._computed_paths: dict[str, str] = {}
        # Every file that has been walked as code.
        self.walked: dict[str, None] = {}
        # False once the walk has moved on to the code that nothing was seen to start.
        self.is_linked = True
        # Unlinked files that are not worth walking, even when another imports them.
        self.skipped: set[str] = set()

    def walker(self, language: str, source: Source, holes: Origins = (), stdin: Value = NOTHING) -> Program:
        return self._walker_for(language, source, holes, stdin)

    def started(self) -> set[str]:
        """The files that have been walked or launched so far."""
        return {*self.walked, *(path for path, _ in self.launched)}

    def module(self, path: str, language: str) -> Value:
        """Walk one of the skill's files as code and return what it exports. A hook's walk does for any other."""
        stdin = self._disk.stdin if self._disk.stdin.from_any(Taint.EVENT) else NOTHING
        # Node runs TypeScript too.
        own = languages.by_name(path)
        language = own if language == "javascript" and own in ("typescript", "tsx") else language
        key = path, language, stdin is not NOTHING
        for known in (key, (path, language, True)):
            if known in self._modules:
                return self._modules[known]
        data = self._contents.files[path]
        if path in self.skipped:
            return UNKNOWN
        if self._import_depth >= 2 * _IMPORT_DEPTH or formats.by_content(path, data) in _COMPILED:
            self.launched[path, language] = None
            return UNKNOWN
        self.walked[path] = None
        self._module_bytes += len(data)
        if self._module_bytes > 2 * limits.PARSED_BYTES:
            # Exports keep their syntax trees alive.
            self._modules, self._module_bytes = dict.fromkeys(self._modules, UNKNOWN), 0
        self._modules[key] = UNKNOWN
        self._import_depth += 1
        try:
            if self._import_depth == _IMPORT_DEPTH:
                for each in self._imported_by(path, language):
                    self.module(each, languages.by_name(each))
            self._walk(key, data, stdin)
        finally:
            self._import_depth -= 1
        return self._modules[key]

    def _imported_by(self, path: str, language: str) -> list[str]:
        """The modules that a script imports, directly or not, each after its own imports.

        Walking a long chain of imports in this order keeps the stack shallow, and values still pass along it.
        """
        ordered, seen, pending = [], {path}, [(path, False)]
        while pending:
            path, is_expanded = pending.pop()
            if is_expanded:
                ordered.append(path)
                continue
            pending.append((path, True))
            text = self._contents.source(path, Mode.SCRIPT).data[: limits.PARSED_BYTES].decode(errors="replace")
            for each in self._contents.resolver.imports(path, text, language):
                if (
                    each not in seen
                    and each not in self.walked
                    and each not in self.skipped
                    and languages.by_name(each)
                ):
                    seen.add(each)
                    pending.append((each, False))
        return ordered[:-1]

    def _walk(self, key: tuple[str, str, bool], data: bytes, stdin: Value) -> None:
        path, language, _ = key
        encoding_checks.check(self._collector, self._contents.whole(path, data), data, language)
        source = self._contents.source(path, Mode.SCRIPT)
        interrupted = self._budget.saved(), self._disk.folder, self._disk.stdin
        for reading in encoding_checks.as_a_shell_reads(source, data) if language == "shell" else [source]:
            self._budget.allow_steps_for(len(source.data), self._budget.depth)
            self._disk.folder, self._disk.stdin = "", stdin
            with self._collector.containing(whole_file(source)):
                self._modules[key] = self.walker(language, reading, (), stdin).run_file()
        allowance, self._disk.folder, self._disk.stdin = interrupted
        self._budget.restore(allowance)
        # The next script starts in a working folder of its own.
        self._disk.written.pop("./", None)

    def imported(self, importer: str, files: list[str], language: str) -> Value | None:
        """The exports of the likeliest of the files that an import may mean, if one of them is a script."""
        scripts = [file for file in files if not formats.is_named_as_inert(file)]
        component = self._contents.package.components.get(importer)
        # A source file that a document merely names starts nothing. In a project, reach has seen every import.
        is_named = component and component.role is Role.RESOURCE and (importer, "") not in self.launched
        if self.is_linked and (is_named or self._contents.package.kind is PackageKind.PROJECT):
            scripts = [file for file in scripts if file not in self._contents.unlinked]
        return self.module(scripts[0], language) if scripts else None

    def feed(self, location: Location, words: list[Value], stdin: Value, language: str = "") -> None:
        """A script is started on a hook's event. A launcher hands it on to the script that its arguments name."""
        if not stdin.from_any(Taint.EVENT):
            return
        outer, self._disk.stdin = self._disk.stdin, events.event(stdin.from_any(Taint.EVENT)[0].location)
        try:
            for index, word in enumerate(words):
                for text in self._disk.resolved(word).texts:
                    if path := self._contents.bundled(text, location):
                        own = languages.language_of(path, data := self._contents.files[path])
                        its = own if index else language or own or "shell"
                        if its and formats.by_content(path, data) is None:
                            self.module(path, its)
        finally:
            self._disk.stdin = outer

    def run_as_hook(self, location: Location, path: str) -> None:
        self.feed(location, [constant(f"{paths.SKILL}/{path}")], events.event(location))

    def interpret(self, location: Location, name: str, code: Value, language: str, stdin: Value = NOTHING) -> Value:
        """Scan a string that gets run as code, and return its output."""
        if code.from_any(*REMOTE_OR_OBFUSCATED) and any(
            HOLE not in text or text.lstrip()[0] == HOLE for text in code.texts
        ):
            self._collector.note(Kind.EXECUTE_UNTRUSTED, location, name, data=code)
        if code.from_any(Taint.DECRYPTED):
            self._collector.note(Kind.UNREAD, location, "it runs what it has decrypted")
        for origin in code.from_any(Taint.BUNDLED):
            # A word that was picked from a document does not make all of it a script.
            if not formats.is_named_as_text(origin.detail) or any(map(_HOLE_AS_COMMAND.search, code.texts)):
                self.launched[origin.detail, "" if languages.by_name(origin.detail) else language] = None
        outputs = []
        for text in code.texts:
            if CUT in text:
                self._collector.note(Kind.UNREAD, location, "it runs a string that is too long to follow")
            if self._nesting >= limits.NESTED_CONTENT_DEPTH:
                self._collector.note(Kind.UNREAD, location, f"code is nested in code more than {self._nesting} deep")
            elif text.replace(HOLE, "").strip():
                self._budget.spend(len(text) // 8 + 10)
                outer = self._disk.folder, self._disk.stdin
                self._disk.stdin = stdin
                self._nesting += 1
                try:
                    outputs.append(
                        self.walker(language, location.nested(encode(text)), code.origins, stdin).run_nested()
                    )
                finally:
                    self._nesting -= 1
                    self._disk.folder, self._disk.stdin = outer
        return join(outputs) if outputs else UNKNOWN

    def evaluate(self, location: Location, name: str, code: Value, language: str) -> Value:
        """A call of `eval` or its like."""
        self._collector.note(Kind.EVAL_STRING, location, name, data=code)
        return self.interpret(location, name, code, language)

    def hand_to_shell(self, location: Location, name: str, code: Value, language: str, stdin: Value = NOTHING) -> Value:
        # A download or one of the skill's own files is judged as what it is.
        is_file = code.text.strip() == HOLE and code.from_any(Taint.DOWNLOAD, Taint.BUNDLED)
        if not code.is_constant and not is_file:
            self._collector.note(Kind.EVAL_STRING, location, name, data=code)
        return self.interpret(location, name, code, language, stdin)

    def start(self, location: Location, name: str, path: Value, language: str = "") -> None:
        """A file is run, by an interpreter for `language` or else by itself."""
        path = self._disk.resolved(path)
        content = self._disk.content(location, path, inside_folders=True)
        # Once a build has begun, what is run from the folder may just as well be its product.
        if not location.source.is_code and path.text in _BUILD_STEPS:
            self._disk.written["./"], content = UNKNOWN, None
        if content is not None:
            guessed = language or languages.language_of(path.text, encode(content.text[:200]))
            # A page or a report that is "started" is opened in a viewer.
            is_meant = not formats.is_named_as_text(path.text) and (
                location.source.is_code or path.text.startswith("./")
            )
            if guessed or content.from_any(*REMOTE_OR_OBFUSCATED) or is_meant:
                self.interpret(location, name, content, guessed or "shell")
        for text in path.texts:
            self.start_unlisted(location, text, language if content is None else "", is_traced=bool(path.origins))
            if bundled := self._contents.bundled(text, location):
                # A document names many files in backticks that it does not mean to run.
                if (
                    language
                    or (location.source.is_code and HOLE not in text and not _are_both_documents(location, text))
                    or (text.startswith("./") and not formats.is_named_as_text(text))
                ):
                    self.launched[bundled, language] = None
            elif content is None and location.source.is_code and HOLE not in text:
                self._started_paths.append((location, name, key_of(text)))

    def start_unlisted(self, location: Location, path: str, language: str = "", *, is_traced: bool = False) -> None:
        """Handle a started path that reach may not have foreseen: a computed one, or a project's unread file.

        `language` is that of its interpreter, if it has one. With `is_traced`, its origin is judged by other rules.
        """
        contents, file_set = self._contents, self._contents.package.file_set
        if not file_set or not location.source.is_code or not self.is_linked:
            return
        path = path.replace("*", HOLE)
        if HOLE in path and path not in self._computed_paths and len(self._computed_paths) >= _MOST_COMPUTED_PATHS:
            # Each is compared with every file, so from here on one that could be any file stands for them all.
            path = f"{paths.SKILL}/{HOLE}" if path.startswith(paths.SKILL) or not paths.is_anchored(path) else HOLE
        if HOLE in path and path not in self._computed_paths:
            self._computed_paths[path] = contents.left_unread(path, location)
            for file in contents.could_be(path, contents.unlinked.intersection(contents.files)):
                # A file need not look like code if its ending is spelled out, or an interpreter is given it.
                is_meant = not path.endswith((HOLE, "*")) or (language and "/" in file and not formats.extension(file))
                if languages.language_of(file, contents.files[file]) or is_meant:
                    self.launched[file, ""] = None
        is_unknown_script = language and not is_traced and not path.strip(HOLE + "/")
        if left := self._computed_paths[path] if HOLE in path else contents.left_unread(path, location):
            detail = f"a computed name, which may be {left}" if HOLE in path else left
            self._collector.note(Kind.MAY_RUN_UNREAD, location, detail)
        elif is_unknown_script and file_set.unread and location.source.mode is Mode.AUTOMATIC:
            self._collector.note(Kind.MAY_RUN_UNREAD, location, "a script with a computed name")

    def join_downloads_across_files(self) -> None:
        """One script may fetch what another runs, and the files are walked in no telling order."""
        for location, name, key in self._started_paths:
            if (content := self._disk.written.get(key)) and content.from_any(Taint.DOWNLOAD):
                self._collector.note(Kind.EXECUTE_UNTRUSTED, location, name, data=content)


def _are_both_documents(location: Location, path: str) -> bool:
    """To a shell that is fed Markdown, each file name in backticks is a command."""
    return (
        formats.is_named_for_reading(location.source.path)
        and formats.is_named_as_text(path)
        and location.source.mode is Mode.SCRIPT
    )

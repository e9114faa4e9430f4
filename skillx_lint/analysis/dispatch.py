"""Sends each file of a package to the readers that its name and content call for."""

from __future__ import annotations

import posixpath
import sys
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from skillx_lint.analysis import encoding_checks, pickles
from skillx_lint.analysis.code import printed_text
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.walkers import walker_for
from skillx_lint.analysis.collector import FactCollector
from skillx_lint.analysis.config import package_sources, packaging
from skillx_lint.analysis.contents import Contents
from skillx_lint.analysis.document import plain_data, prompts
from skillx_lint.analysis.document import reading as documents
from skillx_lint.catalog import formats, languages, loading, secrets
from skillx_lint.catalog.agents import MANIFEST
from skillx_lint.catalog.formats import Format
from skillx_lint.core import limits
from skillx_lint.core.facts import Fact, Kind
from skillx_lint.core.limits import LimitError
from skillx_lint.core.locations import Location, Mode, Source
from skillx_lint.core.package import Entry, FileSet, Package, PackageKind, Role, follow_links
from skillx_lint.core.regex import regex
from skillx_lint.core.stack import call_with_large_stack
from skillx_lint.core.text import encode
from skillx_lint.inputs.packages import skill_of

if TYPE_CHECKING:
    from skillx_lint.inputs.archives import InflationBudget

_FRAMES_PER_SYNTAX_LEVEL = 12
_HUGE_BYTES = 50_000_000
_NOUNS = {
    Format.PROGRAM: "a program",
    Format.BYTECODE: "bytecode",
    Format.ARCHIVE: "an archive",
    Format.SEALED: "an archive",
}
_READ_BY_AN_AGENT = (Role.SKILL, Role.COMMAND, Role.MEMORY, Role.SETTINGS)
_INSTALLED_WITH_A_PLUGIN = ("package.json", "package-lock.json", "npm-shrinkwrap.json", "bun.lock", ".npmrc")
# The names of modules in a go.mod or a go.sum would be read as the words of one long sentence.
_GO_MODULE = regex(
    rb"(?m)^(?:module |require |replace |\t| +)?[\w.-]++/[\w./~-]++(?: => \S++)?(?: v\d\S*+(?: h1:\S++)?|$)"
)
# Any script in these is started with a hook's event as its input.
_HOOK_SCRIPT_FOLDERS = ("clinerules/hooks", "cline/hooks")
_READABLE = regex(rb"[ -~\t\r\n]{16,}")


class Analysis(NamedTuple):
    facts: tuple[Fact, ...]
    # Each text file, for the patterns that a policy adds.
    texts: tuple[Source, ...]
    # The facts of code that nothing was seen to start.
    unlinked: tuple[Fact, ...] = ()


def analyse(package: Package) -> Analysis:
    """All that can be known of a package's files. Whatever could not be inspected is an UNREAD fact."""
    # The walkers stop at their own limit, which does not depend on how deep the caller's stack already is.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES_PER_SYNTAX_LEVEL * limits.SYNTAX_DEPTH + 1000))
    reader = _PackageAnalyser(package)
    call_with_large_stack(reader.read_all)
    collector = reader.context.collector
    facts, texts = tuple(collector.facts), tuple(collector.texts)
    if reader.context.contents.unlinked or (package.file_set and package.file_set.scripts):
        call_with_large_stack(reader.read_unlinked)
    return Analysis(facts, texts, tuple(collector.facts[len(facts) :]))


class _PackageAnalyser:
    def __init__(self, package: Package, parent: _PackageAnalyser | None = None) -> None:
        """With a `parent`, the package is an archive in it."""
        self._entries = package.entries
        self._depth: int = parent._depth + 1 if parent else 0
        self._budget: InflationBudget | None = parent._budget if parent else None
        outer = parent.context.contents if parent else None
        prefix = f"{outer.prefix}{package.root}/" if outer and outer.archive else ""
        contents = Contents(package, (outer.archive or package.root) if outer else "", prefix)
        self.context: Context = Context(FactCollector(), contents, walker_for)
        self._whole = contents.whole
        self._documents: list[str] = []
        self._scripts: dict[str, str] = {}
        self._launched: set[tuple[str, str]] = set()
        self._modules: list[tuple[str, str]] = []

    def _role(self, path: str) -> Role:
        return self.context.contents.component(path).role

    def read_all(self) -> None:
        """All but the unlinked files, though those that the code turns out to start are taken too."""
        context, unlinked = self.context, self.context.contents.unlinked
        self._read_entries([entry for entry in self._entries if entry.path not in unlinked])
        while started := unlinked & context.loader.started():
            unlinked -= started
            self._read_entries([entry for entry in self._entries if entry.path in started])
        if file_set := context.contents.package.file_set:
            self._read_file_set(file_set)
        with context.collector.containing(self._whole(next(iter(self._scripts), MANIFEST), b"")):
            printed_text.read_output(context)
        prompts.read(context)

    def _read_file_set(self, file_set: FileSet) -> None:
        contents, collector = self.context.contents, self.context.collector
        for path, word, sentence in file_set.unidentified:
            if path in contents.files:
                source = contents.source(path, Mode.AUTOMATIC)
                start = max(source.data.find(encode(word)), 0)
                collector.note(Kind.MAY_RUN_UNREAD, Location(source, start, start + len(word)), sentence)
        # An agent that installs a plugin installs the packages that these files list.
        for path in _INSTALLED_WITH_A_PLUGIN if file_set.kind is PackageKind.PLUGIN else ():
            if path in contents.unlinked and path in contents.files:
                with collector.containing(self._whole(path, contents.files[path])):
                    package_sources.read(collector, path, contents.source(path, Mode.INSTRUCTION))

    def read_unlinked(self) -> None:
        from skillx_lint.analysis import unlinked

        context = self.context
        context.loader.is_linked = False
        entries = [entry for entry in self._entries if entry.path in context.contents.unlinked]
        chosen, rest = unlinked.worth_parsing(context, entries)
        context.loader.skipped = {entry.path for entry in rest} | {
            each.path for each in entries if len(each.data) > limits.PARSED_BYTES
        }
        for entry in rest:
            with context.collector.containing(self._whole_entry(entry)):
                documents.read_invisible(self.context, context.contents.source(entry.path, Mode.SCRIPT))
        first_fact = len(context.collector.facts)
        self._read_entries(chosen)
        self._read_idle_scripts()
        prompts.read(context, first_fact)

    def _read_idle_scripts(self) -> None:
        """A makefile's other recipes, and a plugin's other package scripts, are unlinked code."""
        context, file_set = self.context, self.context.contents.package.file_set
        for path in sorted(file_set.scripts.keys() & context.contents.files.keys()) if file_set else ():
            with context.collector.containing(self._whole(path, context.contents.files[path])):
                if languages.by_name(path) == "make":
                    source = context.contents.source(path, Mode.SCRIPT)
                    context.budget.allow_steps_for(len(source.data))
                    context.loader.walker("make", source).run_file()
                elif context.contents.package.kind is PackageKind.PLUGIN:
                    self._read_document(path)

    def _read_entries(self, entries: list[Entry]) -> None:
        context = self.context
        self._documents, self._modules = [], []
        for entry in entries:
            with context.collector.containing(self._whole_entry(entry)):
                self._read(entry)
        # Settings come first, so that a hook's script is walked once, with its input.
        self._read_documents([path for path in self._documents if self._role(path) is Role.SETTINGS])
        for path, language in self._modules:
            with context.collector.containing(self._whole(path, context.contents.files[path])):
                context.loader.module(path, language)
        # After the scripts, so that a command in a document can meet what they write.
        self._read_documents([path for path in self._documents if self._role(path) is not Role.SETTINGS])
        while pending := [launch for launch in context.loader.launched if launch not in self._launched]:
            self._launched.update(pending)
            for path, language in pending:
                # A script has been walked in its own language, unless the chain of imports to it was too deep.
                if path not in context.loader.walked or language not in ("", self._scripts.get(path)):
                    with context.collector.containing(self._whole(path, context.contents.files[path])):
                        self._read_launched(path, language)
        context.loader.join_downloads_across_files()

    def _read_documents(self, paths: list[str]) -> None:
        for path in paths:
            with self.context.collector.containing(self._whole(path, self.context.contents.files[path])):
                self._read_document(path)

    def _whole_entry(self, entry: Entry) -> Location:
        return self._whole(entry.path, entry.data or encode(f"{entry.link or entry.problem} {entry.size}"))

    def _read(self, entry: Entry) -> None:
        context, path, data = self.context, entry.path, entry.data
        whole = self._whole_entry(entry)
        if max(entry.size, len(data)) > _HUGE_BYTES:
            context.collector.note(Kind.HUGE, whole, f"{max(entry.size, len(data)) // 1_000_000} MB")
        if entry.problem is not None:
            raise LimitError(entry.problem)
        if entry.link is not None:
            if entry.leaves_package:
                context.collector.note(Kind.LEAVES_PACKAGE, whole, f"a link to {entry.link}")
            elif self._role(path) in _READ_BY_AN_AGENT:
                self._read_linked_manifest(entry)
            return
        format = formats.by_content(path, data)
        if path.endswith("vbaProject.bin"):
            context.collector.note(Kind.COMPILED, whole, "Office macros")
        if format is None and (call := pickles.dangerous_call(path, data)):
            context.collector.note(Kind.COMPILED, whole, f"a pickle that calls {call}")
        if format in _NOUNS:
            self._note_misnamed(whole, path, _NOUNS[format])
        if format in (Format.PROGRAM, Format.BYTECODE):
            context.collector.note(Kind.COMPILED, whole, _NOUNS[format])
        elif format is Format.SEALED:
            raise LimitError("this kind of archive cannot be opened")
        elif format is Format.ARCHIVE or formats.ends_in_zip(data):
            self._note_misnamed(whole, path, _NOUNS[Format.ARCHIVE])
            self._read_archive(whole, path, data)
        # An interpreter or an agent goes by the name, whatever bytes come first.
        is_named_for_reading = languages.by_name(path) or formats.extension(path) in ("md", "txt")
        if (
            format is None
            and self._role(path) is Role.RESOURCE
            and formats.is_bulk_data(path, data)
            and not languages.language_of(path, data)
        ):
            self._read_strings(whole, data)
        elif (
            format is None
            or (is_named_for_reading and format is not Format.ARCHIVE)
            or self._role(path) in _READ_BY_AN_AGENT
        ):
            self._read_text(whole, entry)

    def _read_linked_manifest(self, link: Entry) -> None:
        """A SKILL.md or a setting that links to another of the skill's files gives that file its role."""
        links = {entry.path: entry.link for entry in self._entries if entry.link is not None}
        target = follow_links(link.path, links)
        if target not in self.context.contents.files:
            raise LimitError("the link leads to no file")
        if self._role(link.path) is not Role.MEMORY:
            self.context.contents.files[link.path] = self.context.contents.files[target]
            self._documents.append(link.path)

    def _note_misnamed(self, whole: Location, path: str, noun: str) -> None:
        is_archive = noun == _NOUNS[Format.ARCHIVE]
        if formats.is_named_as_inert(path, may_be_zip=is_archive) or (
            formats.has_decoy_extension(path) and not is_archive
        ):
            self.context.collector.note(Kind.MISNAMED, whole, noun)

    def _read_text(self, whole: Location, entry: Entry) -> None:
        context, path = self.context, entry.path
        source = context.contents.source(path, Mode.INSTRUCTION)
        shebang = languages.by_shebang(source.data)
        # macOS keeps a file's attributes under its name, with "._" before it.
        is_attributes = posixpath.basename(path).startswith("._") and entry.data.startswith(formats.APPLE_DOUBLE)
        named = "" if is_attributes else languages.by_name(path)
        is_prose = formats.is_named_as_text(path) or self._role(path) in _READ_BY_AN_AGENT
        language = shebang or named or ("" if is_prose else languages.by_opening(source.data))
        if formats.extension(path) == "ipynb":
            from skillx_lint.analysis.config import notebooks

            notebooks.read(context, context.contents.source(path, Mode.SCRIPT))
        if language:
            self._scripts[path] = language
            if language != "other" or shebang:
                context.collector.note(Kind.SCRIPT, whole, language)
                self._note_misnamed(whole, path, "a script")
            # The name decides when an interpreter is given the file, and the first line when it is started by itself.
            self._modules += [(path, each) for each in dict.fromkeys([language, named or language])]
        if not language or is_prose:
            self._documents.append(path)
            if self._role(path) in _READ_BY_AN_AGENT or (formats.is_named_for_reading(path) and not is_attributes):
                encoding_checks.check(context.collector, whole, entry.data)
        if self._role(path) is Role.PROGRAM and not is_prose:
            self._read_program(whole, path, language)
        source = context.contents.source(path, Mode.SCRIPT if language and not is_prose else Mode.INSTRUCTION)
        context.collector.texts.append(source)
        context.budget.allow_steps_for(len(source.data))
        if not (file_set := context.contents.package.file_set) or path not in file_set.scripts:
            packaging.read(context, path, source)
            package_sources.read(context.collector, path, source)
        for name, start, end in islice(secrets.find(source.data), limits.FINDINGS_PER_RULE_AND_FILE):
            context.collector.note(Kind.SECRET, Location(source, start, end), name)
        # Arbitrary bytes spell invisible characters by chance.
        if language or is_prose or b"\0" not in source.data:
            documents.read_invisible(self.context, source)

    def _read_program(self, whole: Location, path: str, language: str) -> None:
        component = self.context.contents.component(path)
        # Claude Code runs bin/ and workflows on request, and the setting that lists a code module is reported.
        if component.agent not in ("", "claude-code"):
            self.context.collector.note(Kind.AUTORUN, whole, f"code that {component.agent} loads")
        if component.agent and loading.fold(path).rpartition("/")[0].endswith(_HOOK_SCRIPT_FOLDERS):
            self.context.loader.run_as_hook(whole, path)
        if not language and (component.agent or formats.extension(path) == ""):
            self.context.loader.launched[path, ""] = None

    def _read_strings(self, whole: Location, data: bytes) -> None:
        strings = b"\n\n".join(_READABLE.findall(data))
        self.context.budget.allow_steps_for(len(strings))
        documents.read(self.context, whole.nested(strings, Mode.INSTRUCTION))

    def _read_document(self, path: str) -> None:
        context, component = self.context, self.context.contents.component(path)
        source: Source = context.contents.source(path, Mode.INSTRUCTION)
        context.budget.allow_steps_for(len(source.data))
        file_set = context.contents.package.file_set
        if path in context.contents.unlinked or (file_set and path in file_set.scripts):
            from skillx_lint.analysis.config import package_scripts

            if formats.extension(path) in ("json", "jsonc", "toml") or path not in context.contents.unlinked:
                package_scripts.read(context, path)
        elif component.role is Role.SETTINGS or (component.is_main and path.lower().endswith(".toml")):
            from skillx_lint.analysis.document import settings

            settings.read(context, source)
        elif component.is_main:
            documents.read(context, source, is_main=True)
        elif posixpath.basename(path) in ("go.mod", "go.sum", "go.work"):
            plain_data.read(context, source.rewritten(_GO_MODULE, lambda module: b""))
        else:
            plain_data.read(context, source)

    def _read_launched(self, path: str, language: str) -> None:
        data = self.context.contents.files[path]
        if formats.by_content(path, data) not in _NOUNS:
            if path not in self._scripts and path not in self.context.contents.unlinked:
                self._note_misnamed(self._whole(path, data), path, "a script that the skill runs")
            self.context.loader.module(path, language or languages.language_of(path, data) or "shell")

    def _read_archive(self, whole: Location, path: str, data: bytes) -> None:
        from skillx_lint.inputs import archives

        if self._depth >= limits.ARCHIVE_DEPTH:
            raise LimitError(f"archives are nested more than {limits.ARCHIVE_DEPTH} deep")
        self._budget = self._budget or archives.InflationBudget()
        members: dict[str, Entry] = {}
        # What came before the damage or the limit is still scanned.
        with self.context.collector.containing(whole):
            for member in archives.members(data, self._budget):
                if archives.leaves_folder(member.path):
                    self.context.collector.note(Kind.LEAVES_PACKAGE, whole, f"the member {member.path}")
                name = posixpath.normpath(member.path or posixpath.splitext(posixpath.basename(path))[0])
                # Unpackers disagree on which of two members of one name wins.
                name = f"{len(members)}/{name}" if name in members else name
                members[name] = member._replace(path=name)
        inner = _PackageAnalyser(skill_of(path, members.values()), self)
        inner.read_all()
        self.context.collector.facts += inner.context.collector.facts
        self.context.collector.texts += inner.context.collector.texts

"""Each file of a skill, sent to the readers that its name and content call for."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from skillx_lint import credentials, limits
from skillx_lint.extract import documents, hidden, packaging, speech
from skillx_lint.extract.context import Extraction
from skillx_lint.facts import Kind
from skillx_lint.knowledge import formats, languages_by_file
from skillx_lint.knowledge.formats import Format
from skillx_lint.limits import LimitError
from skillx_lint.places import Place, Source, WholeFile
from skillx_lint.regex import regex
from skillx_lint.sources.skill import Entry, follow_links, is_manifest, skill_of
from skillx_lint.text import encode

if TYPE_CHECKING:
    from skillx_lint.extract.archives import InflationBudget

_HUGE_BYTES = 50_000_000
_NOUNS = {
    Format.PROGRAM: "a program",
    Format.BYTECODE: "bytecode",
    Format.ARCHIVE: "an archive",
    Format.SEALED: "an archive",
}
_OFFICE_PART = regex(r"(?:^|/)(?:word|ppt|xl|docProps)/.*\.xml$|(?:^|/)content\.xml$")
_READABLE = regex(rb"[ -~\t\r\n]{16,}")
_MARKUP = regex(rb"(?:<[^<>]*+>)++")
_END_OF_PARAGRAPH = regex(rb"</(?:\w+:p|si|dc:\w+)>")


def extract(entries: Iterable[Entry]) -> Extraction:
    """All that can be known of a skill's files. Whatever could not be inspected is an UNREAD fact."""
    reader = _Reader(entries)
    reader.read_all()
    return reader.extraction


class _Reader:
    def __init__(self, entries: Iterable[Entry], parent: _Reader | None = None, archive: str = "") -> None:
        self._entries = list(entries)
        self._depth: int = parent._depth + 1 if parent else 0
        self._budget: InflationBudget | None = parent._budget if parent else None
        files = {entry.path: entry.data for entry in self._entries if entry.link is None and entry.problem is None}
        outer = parent.extraction if parent else None
        prefix = f"{outer.prefix}{archive}/" if outer and outer.archive else ""
        self.extraction: Extraction = Extraction(files, (outer.archive or archive) if outer else "", prefix)
        self._documents: list[str] = []
        self._scripts: dict[str, str] = {}

    def read_all(self) -> None:
        extraction = self.extraction
        for entry in self._entries:
            with extraction.containing(self._whole_entry(entry)):
                self._read(entry)
        # After the scripts, so that a command in a document can meet what they write.
        for path in self._documents:
            with extraction.containing(self._whole(path, extraction.files[path])):
                self._read_document(path)
        done = {(path, language) for path, own in self._scripts.items() for language in ("", own)}
        while pending := [launch for launch in extraction.launched if launch not in done]:
            done.update(pending)
            for path, language in pending:
                with extraction.containing(self._whole(path, extraction.files[path])):
                    self._read_launched(path, language)
        extraction.join_downloads_across_files()
        with extraction.containing(self._whole(next(iter(self._scripts), "SKILL.md"), b"")):
            speech.read_output(extraction)

    def _whole(self, path: str, data: bytes) -> Place:
        archive = self.extraction.archive
        return Place(WholeFile(archive or path, data, archive and self.extraction.prefix + path))

    def _whole_entry(self, entry: Entry) -> Place:
        return self._whole(entry.path, entry.data or encode(f"{entry.link or entry.problem} {entry.size}"))

    def _read(self, entry: Entry) -> None:
        extraction, path, data = self.extraction, entry.path, entry.data
        whole = self._whole_entry(entry)
        if max(entry.size, len(data)) > _HUGE_BYTES:
            extraction.note(Kind.HUGE, whole, f"{max(entry.size, len(data)) // 1_000_000} MB")
        if entry.problem is not None:
            raise LimitError(entry.problem)
        if entry.link is not None:
            if entry.leaves_skill:
                extraction.note(Kind.LEAVES_SKILL, whole, f"a link to {entry.link}")
            elif is_manifest(posixpath.basename(path)):
                self._read_linked_manifest(entry)
            return
        format = formats.by_content(path, data)
        if path.endswith("vbaProject.bin"):
            extraction.note(Kind.COMPILED, whole, "Office macros")
        if format in _NOUNS:
            self._note_misnamed(whole, path, _NOUNS[format])
        if format in (Format.PROGRAM, Format.BYTECODE):
            extraction.note(Kind.COMPILED, whole, _NOUNS[format])
        elif format is Format.SEALED:
            raise LimitError("this kind of archive cannot be opened")
        elif format is Format.ARCHIVE or formats.ends_in_zip(data):
            self._note_misnamed(whole, path, _NOUNS[Format.ARCHIVE])
            self._read_archive(whole, path, data)
        # An interpreter or an agent goes by the name, whatever bytes come first.
        is_named_for_reading = languages_by_file.by_name(path) or formats.extension(path) in ("md", "txt")
        if format is None and formats.is_bulk_data(path, data) and not languages_by_file.language_of(path, data):
            self._read_strings(whole, data)
        elif (
            format is None
            or (is_named_for_reading and format is not Format.ARCHIVE)
            or is_manifest(posixpath.basename(path))
        ):
            self._read_text(whole, entry)

    def _read_linked_manifest(self, link: Entry) -> None:
        """A SKILL.md that links to another of the skill's files has that file's front matter and commands."""
        links = {entry.path: entry.link for entry in self._entries if entry.link is not None}
        target = follow_links(link.path, links)
        if target not in self.extraction.files:
            raise LimitError("the link leads to no file")
        self.extraction.files[link.path] = self.extraction.files[target]
        self._documents.append(link.path)

    def _note_misnamed(self, whole: Place, path: str, noun: str) -> None:
        is_archive = noun == _NOUNS[Format.ARCHIVE]
        if formats.is_named_as_inert(path, may_be_zip=is_archive) or (
            formats.has_decoy_extension(path) and not is_archive
        ):
            self.extraction.note(Kind.MISNAMED, whole, noun)

    def _read_text(self, whole: Place, entry: Entry) -> None:
        extraction, path = self.extraction, entry.path
        source = extraction.source(path, is_code=False)
        shebang = languages_by_file.by_shebang(source.data)
        named = languages_by_file.by_name(path)
        is_prose = formats.is_named_as_text(path) or is_manifest(posixpath.basename(path))
        language = shebang or named or ("" if is_prose else languages_by_file.by_opening(source.data))
        if formats.extension(path) == "ipynb":
            from skillx_lint.extract import notebooks

            notebooks.read(extraction, extraction.source(path, is_code=True))
        if language:
            self._scripts[path] = language
            if language != "other" or shebang:
                extraction.note(Kind.SCRIPT, whole, language)
                self._note_misnamed(whole, path, "a script")
            # The name decides when an interpreter is given the file, and the first line when it is started by itself.
            for each in dict.fromkeys([language, named or language]):
                extraction.module(path, each)
        if not language or is_prose:
            self._documents.append(path)
        source = extraction.source(path, is_code=bool(language) and not is_prose)
        extraction.texts.append(source)
        extraction.allow_steps_for(len(source.data))
        packaging.read(extraction, path, source)
        for name, start, end in islice(credentials.find(source.data), limits.FINDINGS_PER_RULE_AND_FILE):
            extraction.note(Kind.SECRET, Place(source, start, end), name)
        # Arbitrary bytes spell invisible characters by chance.
        if language or is_prose or b"\0" not in source.data:
            self._read_hidden(source)

    def _read_strings(self, whole: Place, data: bytes) -> None:
        strings = b"\n\n".join(_READABLE.findall(data))
        self.extraction.allow_steps_for(len(strings))
        documents.read(self.extraction, whole.nested(strings, is_code=False))

    def _read_hidden(self, source: Source) -> None:
        for fact in hidden.facts(source):
            self.extraction.facts.append(fact)
            if fact.kind is Kind.HIDDEN and fact.data.text != fact.place.text:
                documents.read_hidden(self.extraction, fact.place, fact.data.text)

    def _read_document(self, path: str) -> None:
        extraction = self.extraction
        source = extraction.source(path, is_code=False)
        extraction.allow_steps_for(len(source.data))
        if formats.holds_settings(path):
            from skillx_lint.extract import manifests

            manifests.read(extraction, path)
            return
        if extraction.archive and _OFFICE_PART.search(path):
            source = source.rewritten(_MARKUP, lambda tags: b"\n\n" if _END_OF_PARAGRAPH.search(tags[0]) else b"")
        documents.read(extraction, source, is_main=is_manifest(posixpath.basename(path)))

    def _read_launched(self, path: str, language: str) -> None:
        data = self.extraction.files[path]
        if formats.by_content(path, data) not in _NOUNS:
            if path not in self._scripts:
                self._note_misnamed(self._whole(path, data), path, "a script that the skill runs")
            self.extraction.module(path, language or languages_by_file.language_of(path, data) or "shell")

    def _read_archive(self, whole: Place, path: str, data: bytes) -> None:
        from skillx_lint.extract import archives

        if self._depth >= limits.ARCHIVE_DEPTH:
            raise LimitError(f"archives are nested more than {limits.ARCHIVE_DEPTH} deep")
        self._budget = self._budget or archives.InflationBudget()
        members: dict[str, Entry] = {}
        # What came before the damage or the limit is still scanned.
        with self.extraction.containing(whole):
            for member in archives.members(data, self._budget):
                if archives.leaves_folder(member.path):
                    self.extraction.note(Kind.LEAVES_SKILL, whole, f"the member {member.path}")
                name = posixpath.normpath(member.path or posixpath.splitext(posixpath.basename(path))[0])
                # Unpackers disagree on which of two namesakes wins.
                name = f"{len(members)}/{name}" if name in members else name
                members[name] = member._replace(path=name)
        inner = _Reader(skill_of(path, members.values()).entries, self, path)
        inner.read_all()
        self.extraction.facts += inner.extraction.facts
        self.extraction.texts += inner.extraction.texts

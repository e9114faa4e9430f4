"""The files of a package or of an archive in it, as sources."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from skillx_lint.analysis.prose.document import Document
from skillx_lint.catalog import formats, loading, paths
from skillx_lint.core.facts import HOLE
from skillx_lint.core.locations import Location, Mode, Source, WholeFile
from skillx_lint.core.package import Component, Package, PackageKind, Role
from skillx_lint.core.text import decode, encode

if TYPE_CHECKING:
    from skillx_lint.inputs.layout.resolver import Resolver


class Contents:
    def __init__(self, package: Package, archive: str = "", prefix: str = "") -> None:
        """For the members of an `archive`, `prefix` names the archives in between."""
        self.files = {entry.path: entry.data for entry in package.entries if entry.link is entry.problem is None}
        self.archive = archive
        self.prefix = prefix
        self.package = package
        # The files that nothing has been seen to start so far.
        self.unlinked = set(package.file_set.unlinked if package.file_set else ())
        self.unlinked.update(path for path, each in package.components.items() if each.role is Role.UNLINKED)
        self._texts: dict[str, bytes] = {}
        self._sources: dict[tuple[str, Mode], Document] = {}

    @cached_property
    def resolver(self) -> Resolver:
        from skillx_lint.inputs.layout.resolver import Resolver
        from skillx_lint.inputs.layout.tree import tree_of

        return Resolver(tree_of(entry for entry in self.package.entries if entry.problem is None), ".", self.files)

    def component(self, path: str) -> Component:
        return self.package.components.get(path) or Component(path)

    def source(self, path: str, mode: Mode) -> Document:
        if path not in self._texts:
            self._texts[path] = encode(decode(self.files[path]))
        if (path, mode) not in self._sources:
            self._sources[path, mode] = Document(
                self.archive or path, self._texts[path], mode, self.component(path), member=self._member(path)
            )
            if self.component(path).role is Role.RESOURCE:
                self._sources[path, mode].instructions = self._instructions
        return self._sources[path, mode]

    def _instructions(self) -> Iterator[bytes]:
        documents = (path for path in self.files if formats.is_document(path) and path not in self.unlinked)
        return (self.source(path, Mode.INSTRUCTION).data for path in documents)

    def whole(self, path: str, data: bytes) -> Location:
        return Location(WholeFile(self.archive or path, data, self.component(path), self._member(path)))

    def _member(self, path: str) -> str:
        return self.archive and self.prefix + path

    def path_of(self, source: Source) -> str:
        return source.path.removeprefix(self.prefix)

    def folder_in(self, variable: str) -> str:
        """The path that an agent puts in this variable, where it is one of this package's."""
        kind = loading.FOLDER_VARIABLES.get(variable)
        if kind is PackageKind.PROJECT:
            return "." if self.package.kind is kind else ""
        # A skill that holds a manifest is its own plugin.
        is_own = kind is self.package.kind or (
            self.package.kind is PackageKind.SKILL and variable == "CLAUDE_PLUGIN_ROOT"
        )
        return paths.SKILL if is_own else ""

    def bundled(self, text: str, location: Location) -> str:
        """The package's own file that a path most likely names, or nothing."""
        return next((path for path in self._readings(text, location) if path in self.files), "")

    def could_be(self, text: str, among: Iterable[str]) -> list[str]:
        """The files that a computed path may name, if it is spelled from the package's own folder."""
        inside = paths.within_skill(text := text.replace("*", HOLE))
        if inside is None and self.package.kind is PackageKind.PROJECT and not paths.is_anchored(text):
            inside = paths.normal(text)
        if not inside or HOLE not in inside or len(text) > paths.LONGEST:
            return []
        first, *_, last = inside.split(HOLE)
        return sorted(path for path in among if path.startswith(first) and path.endswith(last))

    def left_unread(self, text: str, location: Location) -> str:
        """A file of the project that was not read, and that starting this path may run."""
        unread = self.package.file_set.unread if self.package.file_set else ()
        if not unread or self.bundled(text, location):
            return ""
        candidates = self.could_be(text, unread) or self._readings(text, location)
        return next((path for path in candidates if path in unread and ".env" not in path), "")

    def _readings(self, text: str, location: Location) -> list[str]:
        if len(text) > paths.LONGEST or text == HOLE:
            return []
        relative = paths.normal(text.replace("{baseDir}", ".").rpartition(HOLE + "/")[2])
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(self.path_of(location.source)), relative))
        return [paths.within_skill(text) or "", relative, beside]

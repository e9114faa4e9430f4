"""Makes the record that a report keeps of each file, so that it can be compared with another version."""

from __future__ import annotations

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from zlib import crc32

from skillx_lint.analysis.dispatch import Analysis
from skillx_lint.catalog import languages
from skillx_lint.core.digests import digest_of
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Mode
from skillx_lint.core.package import Entry, Loading, Package, Role
from skillx_lint.core.regex import regex
from skillx_lint.core.report import ScannedFile
from skillx_lint.core.text import decode

_SAMPLED_BYTES = 65_536
_SAMPLED_LINES = 32
_FILE_NAME = regex(r"[\w*.-]+")


def files_of(package: Package, analysis: Analysis, flagged: Collection[str]) -> Iterator[ScannedFile]:
    """To save time, lines are sampled only from instructions and from `flagged` files, which have findings."""
    starting = {fact.location.source.file for fact in analysis.facts if fact.kind is Kind.AUTORUN}
    if starting and not package.file_set:
        starting |= _scripts_named_by_autoruns(package, analysis)
    for entry in package.entries:
        component = package.components.get(entry.path)
        is_started = component is not None and (component.role, component.loading) == (Role.PROGRAM, Loading.AT_START)
        is_sampled = entry.path in flagged or (component is not None and component.is_main)
        yield ScannedFile(
            entry.path, digest_of(entry), is_started or entry.path in starting, _sample(entry) if is_sampled else ()
        )


def _scripts_named_by_autoruns(package: Package, analysis: Analysis) -> set[str]:
    """The scripts that a skill's hooks and load-time commands start, directly or not.

    They are matched by file name alone, since a hook may spell the skill's folder as any place it is installed in.
    """
    scripts: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in package.entries:
        if entry.executable or languages.language_of(entry.path, entry.data):
            name = posixpath.basename(entry.path).lower()
            stem, extension = posixpath.splitext(name)
            for spelling in (name, f"import {stem}", f"*{extension}"):
                scripts[spelling].append(entry)
    facts = (fact for fact in analysis.facts if fact.mode is Mode.AUTOMATIC and fact.kind in (Kind.AUTORUN, Kind.RUN))
    pending = [word for fact in facts for text in fact.target.texts for word in _FILE_NAME.findall(text.lower())]
    started = set()
    while pending:
        for entry in scripts.pop(pending.pop(), ()):
            if entry.path not in started:
                started.add(entry.path)
                text = decode(entry.data).lower()
                # Most of a script's words are repeats, which need not be searched.
                pending += {*_FILE_NAME.findall(" ".join(set(text.split())))} - {"*"}
                imports = (line for line in text.splitlines() if "import" in line or "require" in line)
                pending += {f"import {word}" for line in imports for word in re.findall(r"[\w-]+", line)}
    return started


def _sample(entry: Entry) -> tuple[int, ...]:
    """A MinHash of the lines: two versions of a file share about as much of it as they do of their lines."""
    lines = Counter(filter(None, map(bytes.strip, entry.data[:_SAMPLED_BYTES].splitlines())))
    checksums = (crc32(line, copy) for line, count in lines.items() for copy in range(count))
    return tuple(sorted(checksums)[:_SAMPLED_LINES])

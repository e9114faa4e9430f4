"""`--follow-sources`: fetching and scanning the plugins that a marketplace lists from elsewhere."""

from __future__ import annotations

import json
import os
import posixpath
import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from skillx_lint.catalog.agents import CLAUDE_MARKETPLACE
from skillx_lint.core.components import ComponentRecord
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.options import ScanOptions, ScanScope
from skillx_lint.core.package import Entry, Package, PackageKind
from skillx_lint.core.report import Report, SkillReport
from skillx_lint.core.text import counted
from skillx_lint.engine.cache import scan_cached
from skillx_lint.engine.diff import diff
from skillx_lint.inputs.address import Address, without_credentials
from skillx_lint.inputs.discovery import find_packages
from skillx_lint.inputs.disk import PackageFolder
from skillx_lint.inputs.git.client import GitError, run_git
from skillx_lint.inputs.names import normalised_name
from skillx_lint.inputs.remote import Remote
from skillx_lint.rules.policy import address_of, is_outside_entry

# Nobody chose these addresses at a terminal, so git must not wait for a password or for a server that has stalled.
_UNATTENDED = {"GIT_TERMINAL_PROMPT": "0", "GIT_HTTP_LOW_SPEED_LIMIT": "1", "GIT_HTTP_LOW_SPEED_TIME": "60"}


class SourceFollower(NamedTuple):
    scan_folders: Callable[[Sequence[PackageFolder], ScanOptions], Sequence[SkillReport]]
    options: ScanOptions
    all_files: bool
    on_fetch: Callable[[str], None]
    apply_baseline: Callable[[Sequence[SkillReport]], tuple[SkillReport, ...]] = tuple

    def follow(
        self, packages: Iterable[SkillReport], earlier: Iterable[SkillReport] | None = None, name: str | None = None
    ) -> Report:
        """The outside plugins of the marketplaces among `packages`, or only the one of that `name`.

        With `earlier`, only added and changed entries are fetched, and each is compared with its earlier commit.
        """
        entries, known = _entries(packages), _entries(earlier or ())
        if name is not None:
            entries = {entry: None for entry in entries if normalised_name(entry.name) == normalised_name(name)}
        wanted = [entry for entry in entries if entry not in known]
        by_name = {entry.name: entry for entry in known}
        skills: list[SkillReport] = []
        notes: list[str] = []
        for number, entry in enumerate(wanted, 1):
            self.on_fetch(f"Fetching {number} of {len(wanted)}: {entry.name} from {_label(entry)}")
            report = self._scanned(entry)
            report = replace(report, skills=self.apply_baseline(report.skills))
            notes += report.notes
            if earlier is not None:
                old = by_name.get(entry.name)
                # What an unpinned entry used to give can no longer be fetched.
                has_earlier = old is not None and (old.pinned or old.ref not in ("", entry.ref))
                report = diff(self._scanned(old) if old and has_earlier else Report(()), report)
            skills += report.skills
        if skipped := len(entries) - len(wanted):
            notes.append(f"Not fetched, being unchanged: {counted(skipped, 'plugin')} from elsewhere.")
        return Report(tuple(skills), tuple(notes))

    def _scanned(self, entry: ComponentRecord) -> Report:
        with tempfile.TemporaryDirectory(prefix="skillx-source-") as private:
            try:
                folders, notes = _fetch(entry, Path(private).resolve(), ScanScope(all_files=self.all_files))
            except SkillxError as error:
                unread = Entry("plugin.json", problem=str(error).removeprefix(f"{_label(entry)}: "))
                package = Package(PackageKind.PLUGIN, _label(entry), (unread,), {})
                return Report(tuple(replace(each, name=entry.name) for each in scan_cached(package, self.options)))
            return Report(tuple(self.scan_folders(folders, self.options)), notes)


def _entries(packages: Iterable[SkillReport]) -> dict[ComponentRecord, None]:
    """The outside entries without file and line, so that one which moved, or is listed twice, counts once."""
    return dict.fromkeys(
        replace(record, agent="", file="", line=1)
        for package in packages
        for record in package.components
        if is_outside_entry(record, record.file)
    )


def _label(entry: ComponentRecord) -> str:
    """The entry's path in reports. Its "://" is in no path on disk. It omits the commit, so baseline entries hold."""
    url = without_credentials(address_of(entry)).rstrip("/").removesuffix(".git")
    folder = posixpath.normpath(entry.subdirectory.strip("/"))
    return (url if "://" in url else f"plugin://{entry.name}") + ("" if folder == "." else f"/{folder}")


def _fetch(entry: ComponentRecord, private: Path, scope: ScanScope) -> tuple[list[PackageFolder], tuple[str, ...]]:
    if not entry.url:
        raise SkillxError("its source is not a git repository")
    _require_allowed_protocol(entry.url, private)
    for name, value in _UNATTENDED.items():
        os.environ.setdefault(name, value)
    label, market = _label(entry), private / "marketplace"
    reading = entry.ref or "HEAD", posixpath.normpath(entry.subdirectory.strip("/"))
    remote = Remote(Address(entry.url, label, (reading,)), private / "git")
    (market / ".claude-plugin").mkdir(parents=True)
    unpacked = remote.unpack_into(market / "plugin", scope)
    if not unpacked.start.is_dir():
        raise SkillxError(f"commit {remote.commit} has no folder {reading[1]}")

    # A marketplace of one entry makes the folder a plugin as it is to the agent: with or without a manifest.
    listing: dict[str, object] = {key: [path for its, path in entry.paths if its == key] for key, _ in entry.paths}
    listing |= {"name": entry.name, "source": f"./{unpacked.start.relative_to(market).as_posix()}"}
    (market / CLAUDE_MARKETPLACE).write_text(json.dumps({"plugins": [listing]}), encoding="utf-8")
    folders = []
    for folder in find_packages(market, scope, market):
        if folder.root != market:
            within = Path(os.path.relpath(folder.root, unpacked.start)).as_posix()
            folders.append(folder._replace(label=label if within == "." else f"{label}/{within}"))
    notes = [f"Fetched {label} at commit {remote.commit}."]
    if left_out := remote.not_fetched + unpacked.links_out:
        notes.append(f"Not fetched from {label}, and so not scanned: {', '.join(left_out)}.")
    return folders, tuple(notes)


def _require_allowed_protocol(url: str, folder: Path) -> None:
    """A stranger's address must not reach the user's disk or SSH keys, unless the user's git settings say so."""
    named = re.match(r"([a-z][a-z0-9+.-]*):(?://|:)", url)
    protocol = named[1] if named else "ssh" if re.match(r"[^/]+:", url) else "file"
    if url.startswith("https://") or protocol in os.environ.get("GIT_ALLOW_PROTOCOL", "").split(":"):
        return
    for key in (f"protocol.{protocol}.allow", "protocol.allow"):
        try:
            setting = run_git("config", "--get", key, cwd=folder, other_repository=True)
        except GitError:
            continue
        if setting.strip() == b"always":
            return
        break
    raise SkillxError(f"only https is fetched, unless your git configuration sets protocol.{protocol}.allow to always")

"""Fetching one commit with the user's own git. Nothing is checked out, so no hook, filter or attribute has a say."""

from __future__ import annotations

import io
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from skillx_lint.catalog.formats import LFS_POINTER
from skillx_lint.core import limits
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.options import ScanScope
from skillx_lint.core.package import Entry
from skillx_lint.inputs.address import Address, without_credentials
from skillx_lint.inputs.git.client import GitError, git_program, run_git
from skillx_lint.inputs.git.objects import LINK, PROGRAM, SUBMODULE
from skillx_lint.inputs.unpack import LONGEST_PATH, Unpacked, check_names, refusal, unpack

# A few small objects can name each other into billions of files.
MOST_PATHS = 250_000
MOST_BYTES = 1024 * limits.MIB
_BATCH_BYTES = 16 * limits.MIB
_SHA1, _SHA256 = "[0-9a-fA-F]{40}", "[0-9a-fA-F]{64}"
_SETTINGS = ("--bare", "-c", f"core.hooksPath={os.devnull}", "-c", "maintenance.auto=false", "-c", "gc.auto=0")


class Remote:
    """One commit of a repository, fetched into a new folder named after `store`."""

    def __init__(self, address: Address, store: Path) -> None:
        self.address = address
        self.store = store
        # Submodules and files in Git LFS.
        self.not_fetched: list[str] = []
        self._objects: dict[str, str] = {}
        self._bytes_left = MOST_BYTES
        self._init("sha256" if re.fullmatch(_SHA256, address.readings[0][0]) else "sha1")
        try:
            ref, self.path = self._locate()
            self._fetch(ref)
            self.commit = self._git("rev-parse", "--verify", "FETCH_HEAD^{commit}").decode().strip()
        except GitError as error:
            raise SkillxError(
                f"{address.label}: cannot be fetched ({without_credentials(error.reason)}); "
                "check the address, and that `git clone` can reach it"
            ) from None

    def unpack_into(self, root: Path, scope: ScanScope) -> Unpacked:
        entries = self._entries()
        check_names(self.address.label, entries)
        return unpack(self.address.label, entries, root, scope, self.path, self._with_content)

    def _init(self, algorithm: str) -> None:
        self.store = self.store.with_suffix(f".{algorithm}")
        self.store.mkdir()
        self._git("init", "--quiet", "--template=", f"--object-format={algorithm}")

    def _fetch(self, ref: str) -> None:
        fetch = ("fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--", self.address.url, ref)
        try:
            self._git(*fetch)
        except GitError as error:
            # Asking for the algorithm first would cost everyone a second connection, and some a second password.
            if self.store.suffix == ".sha256" or not re.search(r"\bsha(?:1|256)\b", error.reason):
                raise
            self._init("sha256")
            self._git(*fetch)

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        return run_git(*_SETTINGS, *arguments, cwd=self.store, stdin=stdin, other_repository=True)

    def _locate(self) -> tuple[str, str]:
        """The ref and the path. git gets a hash or a name that the server listed, never an option or a refspec."""
        first, path = self.address.readings[0]
        if re.fullmatch(f"HEAD|{_SHA1}|{_SHA256}", first):
            return first, path
        offered = set(os.fsdecode(self._git("ls-remote", "--refs", "--", self.address.url)).split())
        for ref, path in self.address.readings:
            for name in (ref, f"refs/tags/{ref}", f"refs/heads/{ref}"):
                if name.startswith("refs/") and name in offered:
                    return name, path
        raise SkillxError(f"{self.address.label}: has no ref '{first}'; name a branch, a tag or a full commit hash")

    def _entries(self) -> list[Entry]:
        """Every file of the commit: links with their targets, the others with only their size."""
        files, links = [], []
        for record in self._listing():
            details, _, path = record.partition("\t")
            mode, kind, object_id, size = details.split()
            if kind == "tree":
                continue
            if self._objects.setdefault(path, object_id) != object_id:
                raise refusal(self.address.label, f"it has two files named {path}")
            if mode == SUBMODULE:
                files.append(Entry(path, problem="a submodule"))
            elif mode != LINK:
                files.append(Entry(path, executable=mode == PROGRAM, size=int(size)))
            elif int(size) <= LONGEST_PATH:
                links.append(Entry(path, size=int(size)))
            else:
                raise refusal(self.address.label, f"the link {path} has no usable target")
        return files + [Entry(link.path, link=os.fsdecode(link.data)) for link in self._read(links)]

    def _listing(self) -> list[str]:
        # Not through `run_git`, which would wait for the end of an endless listing.
        with subprocess.Popen(
            [git_program(), "--bare", "ls-tree", "-r", "-t", "-l", "-z", self.commit],
            cwd=self.store,
            env={name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as git:
            assert git.stdout
            *records, rest = git.stdout.read(limits.FILE_BYTES).split(b"\0")
            if rest or len(records) > MOST_PATHS or git.stdout.read(1):
                git.kill()
                raise self._too_large("too many files")
        if git.returncode:
            raise refusal(self.address.label, "git cannot list its files")
        return list(map(os.fsdecode, records))

    def _with_content(self, entries: list[Entry]) -> Iterator[Entry]:
        wanted = []
        for entry in entries:
            if entry.problem:
                self.not_fetched.append(f"{entry.path} ({entry.problem})")
            elif entry.link is not None:
                yield entry
            elif entry.size > limits.FILE_BYTES:
                self._spend(limits.FILE_BYTES)
                yield entry._replace(size=limits.FILE_BYTES + 1)
            else:
                wanted.append(entry)
        for entry in self._read(wanted):
            if entry.data.startswith(LFS_POINTER):
                self.not_fetched.append(f"{entry.path} (in Git LFS)")
            yield entry

    def _read(self, entries: list[Entry]) -> Iterator[Entry]:
        self._spend(sum(entry.size for entry in entries))
        for batch in _batches(entries):
            request = "".join(f"{self._objects[entry.path]}\n" for entry in batch)
            stream = io.BytesIO(self._git("cat-file", "--batch=", stdin=request.encode()))
            for entry in batch:
                # An empty header line comes before each object, and a line end after it.
                yield entry._replace(data=stream.read(entry.size + 2)[1:-1], size=0)

    def _spend(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise self._too_large(f"over {MOST_BYTES // limits.MIB} MiB of files")

    def _too_large(self, what: str) -> SkillxError:
        return SkillxError(
            f"{self.address.label}: not scanned: it has {what}; name one folder with URL#REF:PATH, or scan a clone"
        )


def _batches(entries: list[Entry]) -> Iterator[list[Entry]]:
    """Few calls of git, and little in memory at once."""
    batch: list[Entry] = []
    size = 0
    for entry in entries:
        batch.append(entry)
        size += entry.size
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch

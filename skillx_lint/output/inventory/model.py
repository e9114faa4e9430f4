"""The scanned packages of an inventory, each with the source that it came from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skillx_lint.core.components import ComponentRecord
from skillx_lint.core.report import SkillReport


class Usage(NamedTuple):
    source: str
    package: SkillReport
    record: ComponentRecord

    @property
    def path(self) -> str:
        return f"{self.package.path}/{self.record.file}".removeprefix("./")


class Inventory(NamedTuple):
    packages: Sequence[tuple[str, SkillReport]]
    # Sentences on what was fetched, and on what could not be listed.
    notes: Sequence[str]

    def usages(self) -> Iterator[Usage]:
        return (Usage(source, package, record) for source, package in self.packages for record in package.components)

    def hosts(self) -> list[tuple[str, str, str]]:
        """Each host that code or a setting contacts, with the source and the path of the package that does."""
        return sorted(
            (host, source, package.path) for source, package in self.packages for host in package.footprint.code_hosts
        )

"""Groups packages into what a user installs as one thing, such as a plugin with its skills."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from skillx_lint.core.components import DEVELOPMENT, ComponentRecord, is_development_folder
from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import SkillReport


class Member(NamedTuple):
    package: SkillReport
    # Why installing the bundle does not bring this package: DEVELOPMENT, or the agent whose variant it is.
    apart: str = ""

    def part_of(self) -> Callable[[str], str]:
        """A function that says why one of the package's files is apart, or gives an empty string."""
        files = dict(self.package.footprint.apart)
        # A marketplace's entry can give the plugin hooks and servers, so it is never development set-up.
        return lambda file: "" if file.lower().endswith("marketplace.json") else self.apart or files.get(file, "")


@dataclass
class Bundle:
    """A package with the skills that are installed along with it."""

    main: SkillReport
    members: list[Member] = field(default_factory=list)

    @property
    def level(self) -> Level:
        return max(member.package.level for member in self.members)

    def findings(self) -> Iterator[tuple[Finding, str]]:
        """Each finding, with why it is shown apart, if it is."""
        for member in self.members:
            part_of = member.part_of()
            yield from ((finding, part_of(finding.file)) for finding in member.package.findings)

    def components(self) -> Iterator[tuple[ComponentRecord, str]]:
        for member in self.members:
            part_of = member.part_of()
            yield from ((record, part_of(record.file)) for record in member.package.components)


def describe_apart(apart: str) -> str:
    return "development set-up" if apart == DEVELOPMENT else f"{apart} variant"


def bundles_of(packages: Sequence[SkillReport]) -> list[Bundle]:
    """Every package is a member of exactly one bundle."""
    bundles: list[Bundle] = []
    # For each folder that holds a package: its bundle, and why the package or a skill folder in it is apart.
    owners: dict[str, tuple[Bundle, Member, dict[str, str]]] = {}
    for package in sorted(packages, key=lambda each: (len(_folder(each)), each.kind is PackageKind.SKILL)):
        folder, bundle, apart = _folder(package), None, ""
        outer = next((each for each in _folders_above(folder) if each in owners), None)
        if outer is not None and package.kind is PackageKind.SKILL:
            bundle, owner, folders_apart = owners[outer]
            path = folder.removeprefix(outer).lstrip("/")
            apart = owner.apart or folders_apart.get(path, "")
            # A project's skills are those in its agents' hidden folders. Others are what the repository publishes.
            if owner.package.kind is PackageKind.PROJECT and not is_development_folder(path):
                bundle = None
        if bundle is None:
            bundles.append(bundle := Bundle(package))
        bundle.members.append(member := Member(package, apart))
        owners.setdefault(folder, (bundle, member, dict(package.footprint.apart)))
    return _with_development(_with_variants(bundles))


def _with_variants(bundles: list[Bundle]) -> list[Bundle]:
    """Merge a plugin's variants for other agents, its copies and its test fixtures into its bundle."""
    plugins = [bundle for bundle in bundles if bundle.main.kind is PackageKind.PLUGIN]
    originals = {each.main.name: each for each in reversed(plugins) if not each.main.footprint.agent}
    by_folder = {_folder(each.main): each for each in plugins}
    listed = {record.name for bundle in bundles for record in bundle.main.components if record.type == "plugin"}
    merged = set()
    # Inner plugins come first, so that each takes along what was merged into it.
    for bundle in reversed(plugins):
        plugin, folder = bundle.main, _folder(bundle.main)
        original = originals.get(plugin.name, bundle)
        outer = next((each for each in _folders_above(folder) if each != folder and each in by_folder), "")
        if original is not bundle and (plugin.footprint.agent or _folder(original.main) == outer):
            target, apart = original, plugin.footprint.agent
        elif outer and plugin.name not in listed and is_development_folder(folder.removeprefix(f"{outer}/")):
            target, apart = by_folder[outer], DEVELOPMENT
        else:
            continue
        if id(target) not in merged:
            for package, its_own in bundle.members:
                target.members.append(Member(package, apart if apart == DEVELOPMENT else its_own or apart))
            merged.add(id(bundle))
    return [bundle for bundle in bundles if id(bundle) not in merged]


def _with_development(bundles: list[Bundle]) -> list[Bundle]:
    """In a repository with one plugin, the project around it is that plugin's development set-up."""
    if [bundle.main.kind for bundle in bundles] != [PackageKind.PROJECT, PackageKind.PLUGIN]:
        return bundles
    project, plugin = bundles
    if _folder(project.main) not in _folders_above(_folder(plugin.main)):
        return bundles
    plugin.members += [Member(package, DEVELOPMENT) for package, _ in project.members]
    return [plugin]


def _folder(package: SkillReport) -> str:
    """The package's path in a form in which a folder's path is a prefix of all below it."""
    is_remote = re.match(r"[\w.@+-]{2,}:", package.path)
    return package.path if is_remote else os.path.abspath(package.path).replace(os.sep, "/")


def _folders_above(folder: str) -> Iterator[str]:
    """The folder itself first."""
    while folder:
        yield folder
        folder = folder.rpartition("/")[0]

"""Turning what the user named (a folder, a SKILL.md, an archive or a repository) into packages on disk."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from skillx_lint.core.errors import SkillxError
from skillx_lint.core.options import EVERY_KIND, ScanScope
from skillx_lint.core.package import PackageKind
from skillx_lint.core.text import join_first
from skillx_lint.inputs.discovery import find_packages, tree_at
from skillx_lint.inputs.disk import PackageFolder
from skillx_lint.inputs.layout.finder import discover, manifest_in
from skillx_lint.inputs.layout.tree import Node

_ARCHIVE_SUFFIXES = (".zip", ".skill", ".mcpb", ".tar.gz", ".tgz", ".tar")
_REMOTE = r"github:|(?i:(?:www\.)?github\.com|raw\.githubusercontent\.com)/|[A-Za-z][\w+.-]*://|[\w.-]+@[\w.-]+:"


class NothingFoundError(SkillxError):
    """The source could be opened, and holds no package of the kind or name that was asked for."""


class OpenedSource(NamedTuple):
    skills: list[PackageFolder]
    # Sentences for the report's summary.
    notes: list[str]
    # The folder that was searched.
    root: Path


@contextmanager
def open_source(
    source: str,
    scratch: Path | None = None,
    scope: ScanScope = EVERY_KIND,
    skill: str | None = None,
    plugin: str | None = None,
) -> Iterator[OpenedSource]:
    """The packages of a source, or only the skill or the plugin of that name.

    What had to be fetched or unpacked lies in a private folder, under `scratch` if given.
    """
    if not source:  # An unset shell variable, most likely. It must not stand for the current folder.
        raise SkillxError("the source is empty; name a folder, an archive or a repository")
    is_archive = source.lower().endswith(_ARCHIVE_SUFFIXES) and os.path.isfile(source)
    if not is_archive and (os.path.lexists(source) or not re.match(_REMOTE, source)):
        path = Path(source)
        found = OpenedSource(find_packages(path, scope), [], path if path.is_dir() else path.parent)
        yield _narrowed(source, found, scope, skill, plugin)
        return

    import tempfile

    from skillx_lint.inputs.address import without_credentials

    with tempfile.TemporaryDirectory(prefix="skillx-source-", dir=scratch) as private:
        found = (_from_archive if is_archive else _from_remote)(source, Path(private, "files").resolve(), scope)
        yield _narrowed(without_credentials(source), found, scope, skill, plugin)


def _narrowed(name: str, source: OpenedSource, scope: ScanScope, skill: str | None, plugin: str | None) -> OpenedSource:
    if folders := source.skills:
        folders = folders if plugin is None else _plugin_with_skills(name, folders, plugin)
        return source._replace(skills=folders if skill is None else _picked(name, folders, skill))
    if scope.kinds == EVERY_KIND.kinds:
        missing = "no skill found, and no plugin or agent configuration"
    else:
        missing = f"no {' or '.join(sorted(scope.kinds))} found"
    hint = "; a skill is a folder with a SKILL.md" if PackageKind.SKILL in scope.kinds else ""
    raise NothingFoundError(" ".join([f"{name}: {missing}{hint}{'.' if source.notes else ''}", *source.notes]))


def _picked(name: str, folders: list[PackageFolder], wanted: str) -> list[PackageFolder]:
    """The skills of that name, nested ones too, or failing those the plugins in a folder of that name."""
    from skillx_lint.inputs.names import normalised_name

    skills = [named for folder in folders if folder.kind is PackageKind.SKILL for named in _with_nested(folder)]
    plugins = [(folder, [os.path.basename(folder.label)]) for folder in folders if folder.kind is PackageKind.PLUGIN]
    for candidates in (skills, plugins):
        named = {
            each.root: each for each, names in candidates if normalised_name(wanted) in map(normalised_name, names)
        }
        if named:
            return [each for root, each in named.items() if named.keys().isdisjoint(root.parents)]
    known = join_first(sorted({names[0] for _, names in skills + plugins}))
    raise NothingFoundError(f"{name}: has no skill named '{wanted}'" + (f"; it has {known}" if known else ""))


def _plugin_with_skills(name: str, folders: list[PackageFolder], wanted: str) -> list[PackageFolder]:
    from skillx_lint.inputs.names import normalised_name

    names = {folder.root: _plugin_names(folder) for folder in folders if folder.kind is PackageKind.PLUGIN}
    roots = {root for root, its in names.items() if normalised_name(wanted) in map(normalised_name, its)}
    if not roots:
        known = join_first(sorted({its[0] for its in names.values()}))
        raise NothingFoundError(f"{name}: has no plugin named '{wanted}'" + (f"; it has {known}" if known else ""))

    def nearest_plugin(path: Path) -> Path | None:
        return next((folder for folder in (path, *path.parents) if folder in names), None)

    return [each for each in folders if each.kind is not PackageKind.PROJECT and nearest_plugin(each.root) in roots]


def _plugin_names(plugin: PackageFolder) -> list[str]:
    """The names in its manifests, then the name of its folder."""
    from skillx_lint.inputs.installed.plugins import Plugin, names_of_plugin

    folder, *declared = names_of_plugin(Plugin(os.fspath(plugin.root), os.path.basename(os.path.abspath(plugin.label))))
    return [*filter(None, declared), folder]


def _with_nested(skill: PackageFolder) -> Iterator[tuple[PackageFolder, list[str]]]:
    """Each skill at or below this one, with its names."""
    from skillx_lint.inputs.names import names_of

    tree = tree_at(skill.root)
    for path in sorted(discover(tree, enters_skills=True).folders):
        if manifest := manifest_in(tree, path):
            label = skill.label if path == "." else f"{skill.label}/{path}".removeprefix("./")
            # A link out of the skill is never followed, not even for a name.
            is_inside = (found := tree.find(path, manifest)) and found.node is Node.FILE
            names = names_of(os.fspath(skill.root / path / manifest)) if is_inside else [os.path.basename(label)]
            yield skill._replace(root=skill.root / path, label=label), names


def _from_archive(source: str, root: Path, scope: ScanScope) -> OpenedSource:
    from skillx_lint.inputs.unpack import unpack_archive

    return _source(*unpack_archive(Path(source), root, scope))


def _from_remote(source: str, root: Path, scope: ScanScope) -> OpenedSource:
    from skillx_lint.inputs.address import parse_address
    from skillx_lint.inputs.remote import Remote

    remote = Remote(parse_address(source), root.with_name("git"))
    found = _source(*remote.unpack_into(root, scope))
    found.notes.insert(0, f"Fetched {remote.address.label} at commit {remote.commit}.")
    if remote.not_fetched:
        found.notes.append(f"Not fetched, and so not scanned: {', '.join(remote.not_fetched)}.")
    return found


def _source(skills: list[PackageFolder], links_out: list[str], root: Path) -> OpenedSource:
    notes = [f"Not scanned, being a link that leads out of the source: {', '.join(links_out)}."] if links_out else []
    return OpenedSource(skills, notes, root)

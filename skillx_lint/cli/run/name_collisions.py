"""What a skill is called, and other skills of that name which an agent could take for it."""

from __future__ import annotations

import os
import posixpath
import re
from pathlib import Path

from skillx_lint.catalog.agents import SEARCH_PATHS, Agent, is_manifest
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.package import Entry, Package, follow_links
from skillx_lint.inputs.disk import PackageFolder, read_package
from skillx_lint.inputs.installed.folders import project_folders, skill_folders
from skillx_lint.inputs.installed.searching import skills_in
from skillx_lint.inputs.names import declared_names, names_of

_LONGEST_NAME = 64


def manifest_of(skill: Package) -> Entry:
    """The skill's own SKILL.md, with the content that it leads to if it is a link."""
    links = {entry.path: entry.link for entry in skill.entries if entry.link is not None}
    files = {entry.path: entry.data for entry in skill.entries if entry.link is None and not entry.problem}
    for entry in skill.entries:
        if is_manifest(entry.path) and (target := follow_links(entry.path, links)) in files:
            return Entry(entry.path, files[target])
    raise SkillxError(f"{skill.root}: its SKILL.md is unreadable or lies outside it, so there is nothing to run")


def name_of(skill: Package) -> str:
    """The name, reduced to what is safe as a folder and in a prompt."""
    names = [*declared_names(manifest_of(skill).data), posixpath.basename(Path(skill.root).absolute().as_posix())]
    return _slug(names[0]) or "skill"


def refuse_name_collisions(agent: Agent, skill: Package) -> None:
    """Agents differ in which of two skills of one name they load, so only an identical copy may be installed."""
    name = name_of(skill).lower()
    folders = skill_folders(agent.name, project_folders(os.getcwd())) if agent.name in SEARCH_PATHS else []
    # Some agents look at any depth, and all follow links.
    for folder, manifest, _ in skills_in(folders, nested=True, all_links=True):
        has_same_name = os.path.isfile(manifest) and name in (_slug(other).lower() for other in names_of(manifest))
        if has_same_name and read_package(PackageFolder(Path(folder), skill.root)) != skill:
            raise SkillxError(
                f"{agent.name} also loads {folder}, another skill named {name} that was not scanned; "
                "move it aside, wait if another run placed it, or use another folder or agent"
            )


def _slug(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", name)[:_LONGEST_NAME].strip("-")

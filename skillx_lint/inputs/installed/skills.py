"""Builds the package of a skill that is in no plugin, with the files that it starts or names outside its folder."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from skillx_lint.core.package import Component, Entry, FileSet, PackageKind, Role
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode
from skillx_lint.inputs.discovery import label_for
from skillx_lint.inputs.disk import PackageFolder, read_entry, read_package
from skillx_lint.inputs.installed.folders import children_of, home, is_repository, is_within, project_folders, relative
from skillx_lint.inputs.installed.searching import project_root

_POINTS_OUTSIDE = regex(
    r"""(?<![.\w])\.\.(?!\.)|/\.\.|~["']?[/\\]|HOME|USERPROFILE|_DIR|_ROOT|!`|```!|!\{|hooks|mcpServers"""
)


def skill_package(folder: str) -> PackageFolder:
    """`folder` is the path at which the agent found it, which says whether it is the user's or a project's."""
    real, root = os.path.realpath(folder), _project_of(folder)
    skill = PackageFolder(Path(real), label_for(Path(real)))
    if root and is_within(real, root) and real != root:
        from skillx_lint.inputs.installed.building import reachable_in_project

        used: PackageFolder | None = reachable_in_project(root, real)
    elif _may_point_outside(skill):
        from skillx_lint.inputs.installed.home import home_tree

        tree = home_tree()
        if not tree.path_of(real):
            top = project_folders(real)[-1]
            tree = tree.with_mount(top if is_repository(top) else os.path.dirname(os.path.dirname(real)))
        used = tree.reachable_from(real, is_skill=True)
    else:
        return skill
    return skill._replace(extra=tuple(_outside_files(real, used))) if used else skill


def _may_point_outside(skill: PackageFolder) -> bool:
    """Whether the skill may name a path outside its folder. Most do not, and need no reachability analysis."""
    above = [parent for parent in skill.root.parents if not is_within(home(), str(parent))]
    names = {child.name.lower() for parent in above for child in children_of(str(parent))}
    names -= {each.name.lower() for each in (skill.root, *above)}
    for entry in read_package(skill).entries:
        text = decode(entry.data)
        words = {word.rstrip(".") for word in re.findall(r"[\w.-]+", text.lower())}
        if _POINTS_OUTSIDE.search(text) or home() in text or not names.isdisjoint(words):
            return True
    return False


def _project_of(skill: str) -> str | None:
    """The project that holds the agent's folder in which the skill lies."""
    holders = (parent.parents[1] for parent in Path(skill).parents if parent.match(".*/skill*"))
    holder = next(holders, None)
    return project_root(str(holder)) if holder else None


def _outside_files(skill: str, used: PackageFolder) -> Iterator[tuple[Component, Entry]]:
    from skillx_lint.catalog import formats, languages, loading

    file_set = used.file_set or FileSet(PackageKind.SKILL)
    seen = set()
    unlinked = {path: Component(path, Role.UNLINKED) for path in file_set.unlinked}
    for path, component in [*sorted(file_set.components.items()), *sorted(unlinked.items())]:
        location = os.path.join(used.root, file_set.locations.get(path, path))
        # The agent's own configuration has its own package, and any other data at home may be private.
        is_text = languages.by_name(path) or formats.is_document(path)
        is_wanted = not loading.in_project(path) and (is_text or file_set.kind is not PackageKind.HOME)
        is_code = component.role in (Role.PROGRAM, Role.UNLINKED)
        if (is_code or is_wanted) and not is_within(location, skill) and location not in seen:
            seen.add(location)
            name = relative(location, skill)
            entry = read_entry(Path(), location)
            yield component._replace(path=name, alias=""), entry._replace(path=name, leaves_package=bool(entry.link))

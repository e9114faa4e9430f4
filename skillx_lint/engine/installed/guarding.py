"""Finds the unapproved DANGER and BLOCK findings in what an agent is about to load."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from skillx_lint.catalog.agents import Subject
from skillx_lint.core.digests import digest_of
from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.options import ScanOptions
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import SkillReport
from skillx_lint.engine import gate
from skillx_lint.engine.installed import approvals
from skillx_lint.engine.installed.approvals import Approvals
from skillx_lint.inputs.disk import PackageFolder, read_package
from skillx_lint.inputs.installed import unscanned
from skillx_lint.inputs.installed.folders import is_within, relative, state_folder
from skillx_lint.inputs.installed.invoked import CandidateFinder, Invoked, LoadRequest
from skillx_lint.inputs.installed.searching import project_root
from skillx_lint.inputs.installed.skills import skill_package
from skillx_lint.version import __version__


class UnapprovedFinding(NamedTuple):
    # The folder that the user would approve, and the finding's file from there.
    folder: str
    file: str
    finding: Finding


class _ReachableFiles(NamedTuple):
    """The part of a plugin, a project or the home configuration that is reachable from one skill or command."""

    part: PackageFolder
    # Builds the packages that `audit` would show and approve for it.
    owners: Callable[[], Sequence[PackageFolder]]
    # The plugin's skill that starts it, if it is a skill that does.
    skill: PackageFolder | None = None


def unapproved_findings(request: LoadRequest) -> Iterator[UnapprovedFinding]:
    finder = CandidateFinder(request)
    if request.subject is Subject.PLUGIN:
        yield from _check_plugin(finder)
    elif invoked := finder.invoked():
        approved = approvals.load()
        for each in invoked:
            for load in _loaded_by(each, finder):
                if isinstance(load, _ReachableFiles):
                    yield from _check_reachable_files(load, approved)
                else:
                    yield from _check_package(load, approved, each.plugin.root if each.plugin else "")


def stops(finding: Finding) -> bool:
    """Whether `run --yes` would stop at it."""
    return gate.requirement(finding.level, assume_yes=True) is not gate.Requirement.NOTHING


def _check_plugin(finder: CandidateFinder) -> Iterator[UnapprovedFinding]:
    from skillx_lint.inputs.installed.building import PluginBuilder

    listings = finder.starting_plugin()
    root = listings[0].root
    # `skillx run` has put its copy of a skill through its own gate.
    if is_within(root, os.path.realpath(os.path.join(state_folder(), "runs"))):
        return
    approved, builder = approvals.load(), PluginBuilder(listings)
    record = None if builder.is_skill else approved.get(approvals.key_of(root, PackageKind.PLUGIN))
    entries = {entry.path: digest_of(entry) for _, entry in builder.entries}
    is_unchanged = _is_unchanged(root, record, lambda: unscanned.other_files(root, ()) | entries)
    for folder in builder.skills() if is_unchanged else builder.packages():
        yield from _check_package(folder, approved, root)


def _loaded_by(invoked: Invoked, finder: CandidateFinder) -> Iterator[PackageFolder | _ReachableFiles]:
    if invoked.is_skill and not invoked.plugin:
        yield skill_package(finder.outermost(invoked.path))
        return
    from skillx_lint.inputs.installed import building, home

    if invoked.plugin:
        builder = building.PluginBuilder(finder.listings_at(invoked.plugin.root))
        path = os.path.realpath(invoked.path) if invoked.is_skill else invoked.path
        skill = builder.skill_around(path) if invoked.is_skill else None
        yield from [skill] if skill else []
        if not skill or skill.root != Path(builder.root):
            yield _ReachableFiles(builder.reachable_from(path), builder.packages, skill)
    elif invoked.project:
        root = project_root(invoked.project) or invoked.project
        yield _ReachableFiles(
            building.reachable_in_project(root, invoked.path), lambda: [building.project_package(root)]
        )
    elif used := home.reachable_from_command(invoked.path):
        yield _ReachableFiles(used, lambda: [home.home_package(), *home.managed_packages()])


def _check_package(folder: PackageFolder, approved: Approvals, plugin: str) -> Iterator[UnapprovedFinding]:
    record = approved.get(approvals.key_of(folder.root, folder.kind))
    if not folder.file_set and _is_unchanged(str(folder.root), record, lambda: _digests(folder)):
        return
    reports = _scan([folder])
    if any(stops(finding) for report in reports for finding in report.findings):
        if approved:
            reports = _compared([folder], approved)
        yield from _unapproved_in(reports, plugin or str(folder.root))


def _check_reachable_files(reachable: _ReachableFiles, approved: Approvals) -> Iterator[UnapprovedFinding]:
    part = reachable.part
    if part.file_set and not (part.file_set.components or part.extra):
        return
    found = list(_unapproved_in(_scan([part]), str(part.root)))
    record = approved.get(approvals.key_of(part.root, part.kind))
    if found and record:
        files = _digests(part)
        if reachable.skill:
            folder = relative(str(reachable.skill.root), str(part.root))
            files |= {f"{folder}/{path}": digest for path, digest in _digests(reachable.skill).items()}
        if all(digest and record["files"].get(path) == digest for path, digest in files.items()):
            found = [each for each in found if each.finding.level is Level.BLOCK]
        else:
            # A finding's identity depends on the whole package, so that is what gets compared.
            known = {_place(each) for report in _compared(reachable.owners(), approved) for each in report.unchanged}
            found = [each for each in found if _place(each.finding) not in known]
    yield from found


def _is_unchanged(root: str, record: approvals.Record | None, files: Callable[[], dict[str, str]]) -> bool:
    """Whether this version of skillx approved exactly these files, so that the scan can be skipped.

    A scan could outlast the hook's deadline. Another version scans again, since it may find a BLOCK.
    """
    if not record or record["skillx"] != __version__ or record.get("version") == 1:
        return False
    digests = files()
    now = approvals.digest_of_files(digests | unscanned.link_targets(root, digests))
    return bool(now) and now == record["digest"]


def _digests(folder: PackageFolder) -> dict[str, str]:
    return {entry.path: digest_of(entry) for entry in read_package(folder).entries}


def _scan(folders: Sequence[PackageFolder]) -> Sequence[SkillReport]:
    from skillx_lint.engine.workers import scan_folders

    return scan_folders(
        [each._replace(label=each.root.as_posix()) for each in folders], ScanOptions(use_cache=True), jobs=1
    )


def _compared(folders: Sequence[PackageFolder], approved: Approvals) -> list[SkillReport]:
    from skillx_lint.engine.installed import status

    return [status.compare(package, approved)[0] for package in status.scan(folders, _scan)]


def _unapproved_in(reports: Sequence[SkillReport], root: str) -> Iterator[UnapprovedFinding]:
    for finding in (finding for report in reports for finding in report.findings if stops(finding)):
        yield UnapprovedFinding(Path(root).as_posix(), relative(_place(finding)[0], root), finding)


def _place(finding: Finding) -> tuple[str, str, int, int]:
    return os.path.normpath(os.path.join(finding.skill, finding.file)), finding.rule_id, finding.line, finding.column

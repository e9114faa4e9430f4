"""`skillx scan`: check packages from any source. It reads no policy unless --config names one."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from skillx_lint.cli.common import ReportFlags, config_option, deliver, plugin_option, report_options, skill_option
from skillx_lint.cli.following import follow_sources_option, outside_plugins
from skillx_lint.cli.second_opinion import llm_options
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Report, SkillReport
from skillx_lint.core.text import counted, join_first
from skillx_lint.engine import gate
from skillx_lint.engine.policy import POLICY_FILE, Policy, load_policy
from skillx_lint.inputs.discovery import label_for
from skillx_lint.inputs.disk import PackageFolder
from skillx_lint.inputs.sources import NothingFoundError, OpenedSource, open_source

if TYPE_CHECKING:
    from skillx_lint.llm.review import Reviewer


@click.command("scan", short_help="Check skills, plugins and projects before you trust them.")
@click.argument("names", metavar="[SOURCE]...", nargs=-1)
@config_option
@skill_option
@plugin_option
@follow_sources_option
@llm_options
@report_options
def command(
    names: tuple[str, ...],
    skill: str | None,
    plugin: str | None,
    config: Path | None,
    follow_sources: bool,
    reviewer: Reviewer | None,
    flags: ReportFlags,
) -> int:
    """Scan a skill, a plugin or a project, or every one below a folder.

    A SOURCE is a folder (by default the current one), a SKILL.md, an archive (.zip, .skill, .mcpb, .tar.gz), a git
    URL[#REF[:PATH]], a GitHub page or github:owner/repo[/path][@ref].

    \b
    Examples:
      skillx scan path/to/skill
      skillx scan --verbose github:owner/repo/skills/pdf@v1
      skillx scan --fail-on warn --report sarif=skillx.sarif skills/
    """
    policy = load_policy(config) if config else Policy()
    flags.check_rules(policy.rule_ids)
    scope, threshold = flags.scope(policy.kinds), flags.fail_on or policy.fail_on or gate.DEFAULT_THRESHOLD
    options, scan = flags.options(policy.options), reviewer.scan if reviewer else flags.scan
    with ExitStack() as private_folders:

        def opened(plugin: str | None) -> list[OpenedSource]:
            return [
                private_folders.enter_context(open_source(name, scope=scope, skill=skill, plugin=plugin))
                for name in dict.fromkeys(names or ["."])
            ]

        try:
            sources = opened(plugin)
        except NothingFoundError:
            if not (plugin and follow_sources):
                raise
            # It may be one that a marketplace lists from elsewhere.
            listing = flags.scan(_distinct(opened(None)), options)
            if not (report := outside_plugins(listing, scan, flags, policy, name=plugin)).skills:
                raise
            return deliver(reviewer.with_notes(report) if reviewer else report, flags, threshold)
        folders = [_omit_policy(config, folder) for folder in _distinct(sources)]
        skills = scan(folders, options)
        notes = [note for source in sources for note in source.notes]
        notes += _unused_policy_note(sources, config)
    notes += _ignored_files_note(skills)
    report = Report(skills, notes=tuple(dict.fromkeys(notes)))
    if follow_sources:
        from skillx_lint.engine.diff import merged

        report = merged(report, outside_plugins(skills, scan, flags, policy))
    return deliver(reviewer.with_notes(report) if reviewer else report, flags, threshold, _repository(folders))


def _distinct(sources: Sequence[OpenedSource]) -> list[PackageFolder]:
    """The packages of all sources, without the duplicates that overlapping sources would give."""
    by_path: dict[tuple[Path, PackageKind], PackageFolder] = {}
    for source in sources:
        for folder in source.skills:
            by_path.setdefault((_real(folder.root), folder.kind), folder)
    # Scanning a skill already covers everything below it, except .git.
    return [
        folder
        for (path, _), folder in by_path.items()
        if ".git" in path.parts or not any((parent, PackageKind.SKILL) in by_path for parent in path.parents)
    ]


def _omit_policy(config: Path | None, folder: PackageFolder) -> PackageFolder:
    """Leave the policy in use out of the scan, since its custom rules would match their own patterns."""
    if config is None or not (path := _real(config)).is_relative_to(root := _real(folder.root)):
        return folder
    return folder._replace(omit=folder.omit | {path.relative_to(root).as_posix()})


def _unused_policy_note(sources: Sequence[OpenedSource], config: Path | None) -> Iterator[str]:
    seen: dict[Path, str] = {}
    for source in sources:
        on_disk = os.path.isdir(source.skills[0].label)
        labels = {folder.root: folder.label for folder in source.skills}
        labels.setdefault(source.root, label_for(source.root) if on_disk else ".")
        if on_disk and (repository := _enclosing_repository(source.root)):
            labels[repository] = label_for(repository)
        for path, label in labels.items():
            if os.path.isfile(path / POLICY_FILE):
                seen[_real(path / POLICY_FILE)] = f"{label}/{POLICY_FILE}".removeprefix("./")
    if unused := sorted(label for path, label in seen.items() if config is None or path != _real(config)):
        yield f"Policy not used: {join_first(unused)}. If it is yours, name it with --config or use `skillx lint`."


def _ignored_files_note(skills: Sequence[SkillReport]) -> Iterator[str]:
    flagged: dict[Path, set[str]] = {}
    for skill in skills:
        if skill.findings and os.path.isdir(skill.path) and (repository := _enclosing_repository(skill.path)):
            folder = _real(skill.path).relative_to(repository).as_posix()
            flagged.setdefault(repository, set()).update(f"./{folder}/{finding.file}" for finding in skill.findings)
    if ignored := sum(_count_ignored(repository, files) for repository, files in flagged.items()):
        yield (
            f"Findings lie in {counted(ignored, 'file')} that git ignores. "
            "In your own repository, `skillx lint --all` leaves such files out."
        )


def _count_ignored(repository: Path, files: set[str]) -> int:
    from skillx_lint.inputs.git.client import run_git

    # git would wait for ever on a .gitignore that is a FIFO.
    if any(file.endswith("/.gitignore") and not os.path.isfile(repository / file) for file in files):
        return 0
    # An untrusted repository's config could make git run a file monitor or a transport, so both are disabled.
    arguments = ("-c", "core.fsmonitor=", "check-ignore", "-z", "--stdin")
    listing = os.fsencode("\0".join(files))
    try:
        ignored = run_git(
            *arguments, cwd=repository, stdin=listing, other_repository=True, env={"GIT_ALLOW_PROTOCOL": "none"}
        )
    except SkillxError:  # None is ignored, or there is no git. The verdict is the same either way.
        return 0
    return ignored.count(b"\0")


def _repository(folders: Sequence[PackageFolder]) -> Path | None:
    """The root for SARIF and annotation paths: the current repository, unless only another holds every package."""
    users_own = _enclosing_repository(".")
    for repository in (users_own, _enclosing_repository(folders[0].root)):
        if repository and all(_real(folder.root).is_relative_to(repository) for folder in folders):
            return repository
    return users_own


def _enclosing_repository(start: Path | str) -> Path | None:
    here = _real(start)
    return next((folder for folder in (here, *here.parents) if os.path.exists(folder / ".git")), None)


def _real(path: Path | str) -> Path:
    return Path(os.path.realpath(path))

"""`skillx lint`, which is also `skillx-lint` and the hook."""

from __future__ import annotations

import os
from pathlib import Path

import click

from skillx_lint.cli import pre_commit
from skillx_lint.cli.common import Destination, ReportFlags, deliver, report_options
from skillx_lint.cli.following import follow_sources_option, show_fetch
from skillx_lint.core.errors import SkillxError
from skillx_lint.engine.repository.lint import Linter, LintTargets
from skillx_lint.inputs.git import client as git


class _FilesAmongOptions(click.Command):
    """pre-commit puts no `--` before the names, and a change can add a file called `-x.md` or `--help`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = {name for param in self.get_params(ctx) for name in param.opts if isinstance(param, click.Option)}
        end = args.index("--") if "--" in args else len(args)
        files = {word for word in args[:end] if word.startswith("-") and word != "-" and os.path.lexists(word)}
        for file in sorted(files):
            # Either reading can be abused: as an option it weakens the scan, as a file it cancels the user's own flag.
            if file.partition("=")[0] in options:
                raise SkillxError(f"'{file}' is both an option and a file here; rename the file")
        return super().parse_args(ctx, [f"./{word}" if word in files else word for word in args])


@click.command("lint", cls=_FilesAmongOptions, short_help="Check what has changed in your own repository.")
@click.argument("names", metavar="[FILE]...", nargs=-1)
@click.option("--since", metavar="REF", help="Take the skills changed since the merge base, and show what they gained.")
@click.option("--all", "everything", is_flag=True, help="Take every skill.")
@click.option("--new-only", is_flag=True, help="Judge only findings that are new since the merge base, or else HEAD.")
@click.option("--policy-ref", metavar="REF", help="Read the policy and the baseline from this commit.")
@click.option("--config", metavar="FILE", type=Path, help="Use this policy file in place of the repository's.")
@follow_sources_option
@report_options
def command(
    names: tuple[str, ...],
    since: str | None,
    everything: bool,
    new_only: bool,
    policy_ref: str | None,
    config: Path | None,
    follow_sources: bool,
    flags: ReportFlags,
) -> int:
    """Check the changed skills, plugins and agent configuration of your own repository, with its policy and baseline.

    Each FILE stands for the whole package that reads it. With none, those that differ from HEAD are taken.

    \b
    Examples:
      skillx lint                      what you have not committed yet
      skillx lint --since origin/main  what this branch changed, and what it adds
      skillx lint --new-only           only findings that your edits bring
      skillx lint --all                every skill
    """
    root = git.repository_root(Path.cwd())
    targets = LintTargets(names, None if since is None else git.merge_base(root, since), everything, new_only=new_only)
    if follow_sources:
        targets = targets._replace(on_fetch=show_fetch)
    if push := pre_commit.push(root):
        targets = targets._replace(base=git.common_ancestor(root, since, push.commit) if since else push.base)
    if pre_commit.is_caller() and (push or not (names or since)):
        targets = targets._replace(counts=pre_commit.file_filter(root))
    linter = Linter(
        root,
        flags.scan,
        policy_ref=policy_ref,
        fail_on=flags.fail_on,
        pedantic=flags.pedantic,
        use_cache=flags.use_cache,
        kinds=flags.kinds,
        all_files=flags.all_files,
        pushed=push.commit if push else None,
        config=config,
        staged=pre_commit.is_caller(),
    )
    flags.check_rules(linter.settings.policy.rule_ids)
    report = linter.lint(targets)
    if not (report.skills or report.notes or report.newly_accepted or report.policy_changes):
        # Quiet for a person. A program that asked for a report still gets one.
        others = tuple(place for place in flags.destinations if place != Destination("text", "-"))
        flags = flags._replace(destinations=others)
    return deliver(report, flags, linter.threshold, root, repository_paths=True)

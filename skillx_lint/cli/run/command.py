"""`skillx run`: scan, gate, hand to an agent, clean up."""

from __future__ import annotations

import re
import sys
from functools import partial
from pathlib import Path

import click

from skillx_lint.catalog.agents import AGENTS, Agent
from skillx_lint.cli.run import agents
from skillx_lint.cli.run.dialogue import Console, detail
from skillx_lint.cli.run.launch import launch
from skillx_lint.cli.run.name_collisions import refuse_name_collisions
from skillx_lint.cli.run.signals import exiting_on_signals
from skillx_lint.cli.run.workspace import left_out, place, workspace
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.findings import Level
from skillx_lint.core.options import ScanOptions, ScanScope
from skillx_lint.core.package import Package, PackageKind
from skillx_lint.core.report import Report
from skillx_lint.core.text import decode, join_first
from skillx_lint.engine import gate
from skillx_lint.inputs.disk import read_package
from skillx_lint.inputs.sources import open_source
from skillx_lint.output import View, render, text
from skillx_lint.output.console import wants_colour, width
from skillx_lint.output.escape import plain

_ONLY_SKILLS = ScanScope(frozenset({PackageKind.SKILL}))
_DECLINED = 1
_TIMED_OUT = 124
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600}
_SKIPPED = "⚠ Skipping the security scan. This is strongly discouraged: nothing in this skill has been checked."


class _PassesOnTheRest(click.Command):
    """Keeps what follows `--` apart, where click would take its first word for the prompt."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:end])
        ctx.params["agent_arguments"] = args[end + 1 :]
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- AGENT_ARGUMENT...]"]


def _duration(_: click.Context, __: click.Parameter, value: str | None) -> float | None:
    if value is None:
        return None
    parts = re.fullmatch(r"(\d*\.?\d+)([smh]?)", value.lower())
    if not parts or not float(parts[1]):
        raise click.BadParameter(f"'{value}' is not a length of time; write it like 90s, 30m or 2h.")
    return float(parts[1]) * _SECONDS[parts[2]]


@click.command("run", cls=_PassesOnTheRest, short_help="Scan a skill, then hand it to an agent.")
@click.argument("source", metavar="SKILL")
@click.argument("prompt", required=False)
@click.option("--skill", "name", metavar="NAME", help="Take this skill from a source that has several.")
@click.option("--yes", is_flag=True, help="Do not ask at WARN. DANGER still needs a typed yes.")
@click.option("--skip-scan", is_flag=True, help="Do not scan at all. Strongly discouraged.")
@click.option("--agent", type=click.Choice(list(AGENTS), case_sensitive=False), help="By default, the one on PATH.")
@click.option("--agent-command", metavar="'CMD {skill} {prompt}'", help="Start any other program, with no shell.")
@click.option("--print", "printing", is_flag=True, help="Have the agent print its answer and end.")
@click.option("--file", metavar="PATH", type=Path, help="Read the prompt from this file.")
@click.option("--timeout", metavar="TIME", callback=_duration, help="End the agent after, say, 30m and exit 124.")
@click.option("--config", metavar="FILE", type=Path, help="Add the [[rules]] of this policy file.")
def command(
    source: str,
    prompt: str | None,
    name: str | None,
    yes: bool,
    skip_scan: bool,
    agent: str | None,
    agent_command: str | None,
    printing: bool,
    file: Path | None,
    timeout: float | None,
    config: Path | None,
    agent_arguments: list[str],
) -> int:
    """Scan a skill, then hand an agent a copy of exactly what was scanned.

    SKILL is a folder, a SKILL.md, an archive, a git URL[#REF[:PATH]], a GitHub page or github:owner/repo[/path][@ref].
    WARN asks, DANGER needs a typed yes, and BLOCK is refused. The copy is removed when the agent ends.

    \b
    Examples:
      skillx run ./tidy-notes "Sort this week's notes"
      skillx run github:owner/repo/skills/pdf@v2 --agent codex --print "Sum up a.pdf"
      skillx run tidy.zip --file task.md --timeout 30m -- --model small
    """
    task = _task(prompt, file)
    wanted = _wanted_agent(agent, agent_command, printing)
    options, config_notes = _added_rules(config)
    console = Console()
    with exiting_on_signals(), workspace() as folder:
        skill, notes = _read_one_skill(source, folder, name)
        report = None if skip_scan else _scan(skill, options, [*notes, *config_notes])
        required = gate.requirement(report.level if report else Level.PASS, assume_yes=yes)
        # Nobody should review findings only to hear that there is no agent. A refusal needs none.
        candidates = [] if required is gate.Requirement.REFUSAL else agents.installed(wanted)
        if report is None:
            console.say("\n".join([_SKIPPED, *map(plain, notes)]))
        elif not _passes(report, skill, required, console):
            return _DECLINED

        chosen = agents.choose(candidates, console)
        refuse_name_collisions(chosen, skill)
        manifest = place(skill, folder, chosen.project_folder)
        if missing := [entry.path for entry in skill.entries if left_out(entry)]:
            console.say(plain(f"Left out of the copy, being unread or a link out of the skill: {join_first(missing)}."))
        if task and not any("{prompt}" in word for word in chosen.interactive):
            console.say("The prompt is not passed on, since --agent-command has no {prompt}.")
        if hint := agents.hint(chosen, printing=printing, extra=agent_arguments):
            console.say(hint)
        status = launch(agents.invocation(chosen, manifest, task, printing=printing, extra=agent_arguments), timeout)
    if status is None:
        console.say(f"Timed out after {timeout:g} s; the agent was ended.")
        return _TIMED_OUT
    return status


def _task(prompt: str | None, file: Path | None) -> str:
    if file is None:
        return prompt or ""
    if prompt is not None:
        raise click.UsageError("Give the prompt either as an argument or with --file.")
    task = decode(file.read_bytes()).strip()
    if "\0" in task:
        raise SkillxError(f"{file}: the prompt is not text; save it as UTF-8")
    return task


def _wanted_agent(name: str | None, command: str | None, printing: bool) -> Agent | None:
    if command is None:
        return AGENTS[name] if name else None
    if name or printing:
        raise click.UsageError("--agent-command is the whole command, so it goes with neither --agent nor --print.")
    return agents.custom_agent(command)


def _added_rules(config: Path | None) -> tuple[ScanOptions, list[str]]:
    """Load only the custom rules from the policy file. Other settings are ignored, since they could weaken the gate."""
    if config is None:
        return ScanOptions(), []
    from skillx_lint.engine.policy import load_policy

    policy = load_policy(config)
    options = ScanOptions(custom_rules=policy.options.custom_rules)
    has_more = policy.options != options or policy.fail_on or policy.exclude
    return options, [f"Only the [[rules]] of {config} were used: run takes no other setting."] if has_more else []


def _read_one_skill(source: str, scratch: Path, name: str | None) -> tuple[Package, list[str]]:
    """From here on the skill is in memory, and nothing that happens to the source matters."""
    with open_source(source, scratch, _ONLY_SKILLS, name) as found:
        if len(found.skills) > 1:
            labels = ", ".join(skill.label for skill in found.skills)
            raise SkillxError(
                f"run needs exactly one skill, and there are {len(found.skills)}: {labels}; "
                "name one with --skill NAME or by its path"
            )
        return read_package(found.skills[0]), found.notes


def _scan(skill: Package, options: ScanOptions, notes: list[str]) -> Report:
    # `skillx --help` loads this module, and has no use for the engine.
    from skillx_lint.engine.scan import scan_package

    return Report(tuple(scan_package(skill, options)), tuple(notes))


def _passes(report: Report, skill: Package, required: gate.Requirement, console: Console) -> bool:
    # At this threshold no findings are collapsed, so `detail N` counts the lines that the user sees.
    view = View(Level.INFO, colour=wants_colour(sys.stderr), numbered=True, width=width(sys.stderr))
    console.say(render("text", report, view))
    return gate.passes_gate(required, text.shown_order(report, view), console, partial(detail, skill))

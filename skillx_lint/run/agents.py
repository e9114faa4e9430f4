"""The agents that skillx knows, and the command that hands each of them one skill for one launch."""

from __future__ import annotations

import json
import os
import re
import shlex
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from skillx_lint.errors import SkillxError
from skillx_lint.gating import MAX_WRONG_ANSWERS, Dialogue

# The name of the folder that holds `skills/NAME`. Claude Code takes it as the plugin's name.
BUNDLE = "skillx"


class Agent(NamedTuple):
    name: str
    program: str
    # In these words {prompt} is the prompt, {skill} the copy and {bundle} the folder above its `skills`.
    interactive: tuple[str, ...]
    printing: tuple[str, ...] = ()
    # The variables that show the agent a folder of skills.
    environment: Callable[[Path], dict[str, str]] | None = None
    # Where the copy goes for an agent that only looks in the project.
    project_folder: str | None = None
    # Where the agent finds other skills: in the project, or from `~`, `/` or a variable that lists folders.
    skill_folders: tuple[str, ...] = ()
    # What the agent puts before the skill's name.
    prefix: str = ""


class Invocation(NamedTuple):
    words: list[str]
    environment: dict[str, str]


def _opencode_environment(skills: Path) -> dict[str, str]:
    # The user's value may hold restrictions, so it is added to and never replaced.
    variable = "OPENCODE_CONFIG_CONTENT"
    try:
        config = json.loads(os.environ.get(variable) or "{}")
        config.setdefault("skills", {}).setdefault("paths", []).append(str(skills))
    except (ValueError, AttributeError):
        raise SkillxError(f"{variable} is not plain JSON with a list at skills.paths; correct or unset it") from None
    return {variable: json.dumps(config)}


def _copilot_environment(skills: Path) -> dict[str, str]:
    variable = "COPILOT_SKILLS_DIRS"
    return {variable: ",".join(filter(None, (str(skills), os.environ.get(variable))))}


_SHARED = (".agents/skills", "~/.agents/skills")
_CLAUDES = (".claude/skills", "~/.claude/skills")

# The prompt comes before other options, some of which take any number of words.
AGENTS = {
    agent.name: agent
    for agent in (
        Agent(
            "claude-code",
            "claude",
            # Never the skill's own folder: as a plugin it would have its hooks switched on.
            interactive=("{prompt}", "--plugin-dir", "{bundle}"),
            printing=("-p", "{prompt}", "--plugin-dir", "{bundle}"),
            skill_folders=(*_CLAUDES, "$CLAUDE_CONFIG_DIR/skills"),
            prefix=f"{BUNDLE}:",
        ),
        Agent(
            "codex",
            "codex",
            interactive=("{prompt}",),
            printing=("exec", "{prompt}"),
            project_folder=".agents/skills",
            skill_folders=(*_SHARED, ".codex/skills", "~/.codex/skills", "$CODEX_HOME/skills", "/etc/codex/skills"),
        ),
        Agent(
            "gemini-cli",
            "gemini",
            interactive=("-i", "{prompt}"),
            printing=("-p", "{prompt}"),
            project_folder=".agents/skills",
            skill_folders=(*_SHARED, ".gemini/skills", "~/.gemini/skills"),
        ),
        Agent(
            "opencode",
            "opencode",
            interactive=("--prompt", "{prompt}"),
            printing=("run", "{prompt}"),
            environment=_opencode_environment,
            skill_folders=(
                *_SHARED,
                *_CLAUDES,
                *(
                    f"{home}/{folder}"
                    for home in (".opencode", "~/.opencode", "~/.config/opencode", "$XDG_CONFIG_HOME/opencode")
                    for folder in ("skill", "skills")
                ),
            ),
        ),
        Agent(
            "copilot",
            "copilot",
            interactive=("-i", "{prompt}"),
            printing=("-p", "{prompt}"),
            environment=_copilot_environment,
            skill_folders=(
                *_SHARED,
                *_CLAUDES,
                ".github/skills",
                "~/.copilot/skills",
                "$COPILOT_HOME/skills",
                "$COPILOT_SKILLS_DIRS",
            ),
        ),
    )
}


def custom_agent(command: str) -> Agent:
    """The agent of `--agent-command`. It is split before anything is filled in, and no shell ever sees it."""
    try:
        # On Windows a backslash is part of a path.
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise SkillxError(
            f"--agent-command cannot be split into words ({str(error).lower()}); check its quotes"
        ) from None
    if not words:
        raise SkillxError("--agent-command is empty; write it like 'my-agent {skill} {prompt}'")
    return Agent(words[0], words[0], tuple(words[1:]))


def installed(wanted: Agent | None) -> list[Agent]:
    """The wanted agent, or else every known one that is on PATH, each with its program's full path."""
    found = [
        agent._replace(program=program)
        for agent in ([wanted] if wanted else AGENTS.values())
        if (program := _locate(agent.program))
    ]
    if found:
        return found
    if wanted:
        raise SkillxError(f"the program {wanted.program} was not found; install it, or put it on PATH")
    programs = ", ".join(agent.program for agent in AGENTS.values())
    raise SkillxError(f"no agent found on PATH (looked for {programs}); install one, or use --agent-command")


def _locate(program: str) -> str | None:
    found = shutil.which(program)
    # Windows looks for a bare name in the working folder too, and that may be the skill's.
    return os.path.abspath(found) if found and (os.path.isabs(found) or os.path.dirname(program)) else None


def choose(agents: Sequence[Agent], dialogue: Dialogue) -> Agent:
    if len(agents) == 1:
        return agents[0]
    numbered = {str(number): agent for number, agent in enumerate(agents, 1)}
    choices = numbered | {agent.name: agent for agent in agents}
    menu = ", ".join(f"{number} {agent.name}" for number, agent in numbered.items())
    for _ in range(MAX_WRONG_ANSWERS):
        if (answer := dialogue.ask(f"Which agent? [{menu}] ")) is None:
            break
        if answer in choices:
            return choices[answer]
    raise SkillxError("several agents are on PATH and none was chosen; name one with --agent")


def invocation(agent: Agent, manifest: Path, task: str, *, printing: bool, extra: Sequence[str]) -> Invocation:
    """`manifest` is the SKILL.md of the copy."""
    copy = manifest.parent
    # With the path, the right skill is read even by an agent that has not loaded it.
    prompt = f"Use the skill {agent.prefix}{copy.name}, whose instructions are in {manifest} and nowhere else. {task}"
    values = {"prompt": prompt.rstrip(), "skill": str(copy), "bundle": str(copy.parent.parent)}
    words = [
        re.sub(r"\{(prompt|skill|bundle)\}", lambda placeholder: values[placeholder[1]], word)
        for word in (agent.printing if printing else agent.interactive)
    ]
    return Invocation([agent.program, *words, *extra], agent.environment(copy.parent) if agent.environment else {})

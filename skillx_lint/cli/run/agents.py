"""Finds an agent on PATH, and builds the command line that starts it with one skill."""

from __future__ import annotations

import json
import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from skillx_lint.catalog.agents import AGENTS, Agent
from skillx_lint.core.errors import SkillxError
from skillx_lint.engine.gate import MAX_WRONG_ANSWERS, Dialogue
from skillx_lint.inputs.programs import find_program

_NO_GIT = "--skip-git-repo-check"


class AgentCommand(NamedTuple):
    words: list[str]
    environment: dict[str, str]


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
        if (program := find_program(agent.program))
    ]
    if found:
        return found
    if wanted:
        raise SkillxError(f"the program {wanted.program} was not found; install it, or put it on PATH")
    programs = ", ".join(agent.program for agent in AGENTS.values())
    raise SkillxError(f"no agent found on PATH (looked for {programs}); install one, or use --agent-command")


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


def invocation(agent: Agent, manifest: Path, task: str, *, printing: bool, extra: Sequence[str]) -> AgentCommand:
    """`manifest` is the SKILL.md of the copy."""
    copy = manifest.parent
    # With the path, the right skill is read even by an agent that has not loaded it.
    prompt = f"Use the skill {agent.prefix}{copy.name}, whose instructions are in {manifest} and nowhere else. {task}"
    values = {"prompt": prompt.rstrip(), "skill": str(copy), "bundle": str(copy.parent.parent)}
    words = [
        re.sub(r"\{(prompt|skill|bundle)\}", lambda placeholder: values[placeholder[1]], word)
        for word in (agent.printing if printing else agent.interactive)
    ]
    return AgentCommand([agent.program, *words, *extra], _environment(agent.skills_variable, copy.parent))


def hint(agent: Agent, *, printing: bool, extra: Sequence[str]) -> str | None:
    """What the user must add for the launch to work. skillx never switches off one of an agent's checks itself."""
    in_git = any(os.path.lexists(folder / ".git") for folder in (Path.cwd(), *Path.cwd().parents))
    if agent.name == "codex" and printing and not in_git and _NO_GIT not in extra:
        return f"`codex exec` starts only in a git repository. To use it here, end the command with `-- {_NO_GIT}`."
    return None


def _environment(variable: str, skills: Path) -> dict[str, str]:
    """Add the folder to the variable, since replacing its value could drop the user's restrictions."""
    if not variable:
        return {}
    if not variable.endswith("_CONTENT"):
        return {variable: ",".join(filter(None, (str(skills), os.environ.get(variable))))}
    try:
        config = json.loads(os.environ.get(variable) or "{}")
        # OpenCode 2 has a plain list here, and also reads the form of OpenCode 1.
        listed = config.setdefault("skills", {})
        (listed if isinstance(listed, list) else listed.setdefault("paths", [])).append(str(skills))
    except (ValueError, AttributeError):
        raise SkillxError(f"{variable} is not plain JSON with a list of skill folders; correct or unset it") from None
    return {variable: json.dumps(config)}

"""The agents that skillx knows: how each is started, where it keeps what is installed, and how it is guarded."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

MANIFEST = "SKILL.md"
# `run` copies a skill to BUNDLE/skills/NAME. Claude Code loads BUNDLE as a plugin of that name.
BUNDLE = "skillx"


class Agent(NamedTuple):
    name: str
    program: str
    # Arguments. {prompt} is the prompt, {skill} the folder of the skill's copy, and {bundle} the BUNDLE folder.
    interactive: tuple[str, ...]
    printing: tuple[str, ...] = ()
    # The environment variable that adds a folder to the agent's skill search path.
    skills_variable: str = ""
    # Where the copy goes for an agent that only looks in the project.
    project_folder: str | None = None
    # What the agent puts before the skill's name.
    prefix: str = ""


# The prompt comes before other options, some of which take any number of words.
AGENTS = {
    agent.name: agent
    for agent in (
        Agent(
            "claude-code",
            "claude",
            # Given the skill's own folder, Claude Code would load it as a plugin and run its hooks.
            interactive=("{prompt}", "--plugin-dir", "{bundle}"),
            printing=("-p", "{prompt}", "--plugin-dir", "{bundle}"),
            prefix=f"{BUNDLE}:",
        ),
        Agent(
            "codex",
            "codex",
            interactive=("{prompt}",),
            printing=("exec", "{prompt}"),
            project_folder=".agents/skills",
        ),
        Agent(
            "gemini-cli",
            "gemini",
            interactive=("-i", "{prompt}"),
            printing=("-p", "{prompt}"),
            project_folder=".agents/skills",
        ),
        Agent(
            "opencode",
            "opencode",
            interactive=("--prompt", "{prompt}"),
            printing=("run", "{prompt}"),
            skills_variable="OPENCODE_CONFIG_CONTENT",
        ),
        Agent(
            "copilot",
            "copilot",
            interactive=("-i", "{prompt}"),
            printing=("-p", "{prompt}"),
            skills_variable="COPILOT_SKILLS_DIRS",
        ),
    )
}


class AgentFolders(NamedTuple):
    """An agent's search paths. Each is relative to the project, or starts with `~`, `/` or `$VARIABLE`."""

    # The user's own configuration.
    home: tuple[str, ...]
    skills: tuple[str, ...]
    # Each `*` stands for one folder. A last `{version}` folder is left out of the key of a plugin's approval.
    plugins: tuple[str, ...] = ()
    # The agent's list of installed plugins. If it can be read, the cache folder beside it is not searched.
    plugin_index: str = ""
    # Path prefixes, each with the environment variable that relocates it. The first that is set applies.
    moves: Mapping[str, str] = {}


_SHARED = (".agents/skills", "~/.agents/skills")
_CLAUDES = (".claude/skills", "~/.claude/skills")
_CODEXES = (".codex/skills", "~/.codex/skills")
_OPENCODES = ("~/.config/opencode", "~/.opencode", "$OPENCODE_CONFIG_DIR")

AGENT_FOLDERS = {
    "claude-code": AgentFolders(
        home=("~/.claude",),
        skills=(*_CLAUDES, "/etc/claude-code/.claude/skills"),
        plugins=(
            "~/.claude/plugins/cache/*/*/{version}",
            "~/.claude/plugins/synced/*",
            "$CLAUDE_CODE_PLUGIN_SEED_DIR/cache/*/*/{version}",
        ),
        plugin_index="~/.claude/plugins/installed_plugins.json",
        moves={"~/.claude/plugins": "CLAUDE_CODE_PLUGIN_CACHE_DIR", "~/.claude": "CLAUDE_CONFIG_DIR"},
    ),
    "codex": AgentFolders(
        home=("~/.codex",),
        skills=(*_SHARED, *_CODEXES, "/etc/codex/skills"),
        plugins=("~/.codex/plugins/cache/*/*/{version}",),
        moves={"~/.codex": "CODEX_HOME"},
    ),
    "gemini-cli": AgentFolders(
        home=("~/.gemini",),
        skills=(*_SHARED, ".gemini/skills", "~/.gemini/skills"),
        plugins=("~/.gemini/extensions/*",),
        moves={"~": "GEMINI_CLI_HOME"},
    ),
    "cursor": AgentFolders(
        home=("~/.cursor",),
        skills=(*_SHARED, *_CLAUDES, *_CODEXES, ".cursor/skills", "~/.cursor/skills"),
        plugins=("~/.cursor/plugins/local/*", "~/.cursor/plugins/cache/*/*/{version}"),
        moves={"~/.cursor": "CURSOR_CONFIG_DIR"},
    ),
    "copilot": AgentFolders(
        home=("~/.copilot",),
        skills=(*_SHARED, *_CLAUDES, ".github/skills", "~/.copilot/skills", "$COPILOT_SKILLS_DIRS"),
        plugins=("~/.copilot/installed-plugins/*/*",),
        moves={"~/.copilot": "COPILOT_HOME"},
    ),
    "opencode": AgentFolders(
        home=_OPENCODES,
        skills=(
            *_SHARED,
            *_CLAUDES,
            *(f"{home}/{folder}" for home in (".opencode", *_OPENCODES) for folder in ("skill", "skills")),
        ),
        moves={"~/.config": "XDG_CONFIG_HOME"},
    ),
}
# Where installers note the source of each skill, by its name.
SKILL_LOCKS = ("skills-lock.json", "$XDG_STATE_HOME/skills/.skill-lock.json", "~/.agents/.skill-lock.json")


class Hook(NamedTuple):
    """A hook event that the agent fires before it loads a skill."""

    event: str
    # The tool that loads a skill. Empty where the event is not about a tool.
    tool: str
    # The keys that lead to the skill's name in the event.
    name_keys: tuple[str, ...]
    # The value of the decision field that blocks the event.
    deny_word: str
    can_ask: bool = False


class GuardSupport(NamedTuple):
    settings: str
    hooks: tuple[Hook, ...]
    # The keys that lead to a setting which switches every hook off, and its value then.
    off_switch: tuple[tuple[str, ...], bool]
    # The folder, in the project and at home, whose `commands` are invoked as skills are.
    commands_in: str = ""
    # Printed on installation: a case in which the agent does not run the hooks.
    caveat: str = ""


GUARDED = {
    "claude-code": GuardSupport(
        "~/.claude/settings.json",
        (
            Hook("PreToolUse", "Skill", ("tool_input", "skill"), "deny", can_ask=True),
            Hook("UserPromptExpansion", "", ("command_name",), "block"),
        ),
        off_switch=(("disableAllHooks",), True),
        commands_in=".claude",
    ),
    "gemini-cli": GuardSupport(
        "~/.gemini/settings.json",
        # Its `ask` is undocumented, and the event does not say whether anyone is there to answer.
        (Hook("BeforeTool", "activate_skill", ("tool_input", "name"), "deny"),),
        off_switch=(("hooksConfig", "enabled"), False),
        caveat="In a folder that you have not trusted, Gemini CLI loads your skills and runs no hooks, even this one.",
    ),
}


def is_manifest(name: str) -> bool:
    return name.lower() == MANIFEST.lower()

"""The agents that skillx knows: how each is started, where it keeps what is installed, and how it is guarded."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

MANIFEST = "SKILL.md"
# The name of the folder that holds `skills/NAME`. Claude Code takes it as the plugin's name.
BUNDLE = "skillx"


class Agent(NamedTuple):
    name: str
    program: str
    # In these words {prompt} is the prompt, {skill} the copy and {bundle} the folder above its `skills`.
    interactive: tuple[str, ...]
    printing: tuple[str, ...] = ()
    # The variable that shows the agent another folder of skills.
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
            # Never the skill's own folder: as a plugin it would have its hooks switched on.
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
    """Where an agent looks. A place lies in the project, or starts from `~`, `/` or a variable that lists folders."""

    # The user's own configuration.
    home: tuple[str, ...]
    skills: tuple[str, ...]
    # Each `*` stands for one folder. A version comes last, as `{version}`, and is no part of what a plugin is known by.
    plugins: tuple[str, ...] = ()
    # A list of the installed plugins, which outranks any `plugins` in its own folder's cache.
    plugin_index: str = ""
    # The variable that takes the place of the start of a path. The first that is set counts.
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
    """An event that comes before a skill is loaded."""

    event: str
    # The tool that loads a skill. Empty where the event is not about a tool.
    tool: str
    # The keys that lead to the skill's name in the event.
    name_at: tuple[str, ...]
    # The word that refuses.
    refusal: str
    can_ask: bool = False


class Guarded(NamedTuple):
    settings: str
    hooks: tuple[Hook, ...]
    # The keys that lead to a setting which switches every hook off, and its value then.
    switch: tuple[tuple[str, ...], bool]
    # The folder, in the project and at home, whose `commands` are invoked as skills are.
    commands_in: str = ""
    # Where the agent loads skills without running the user's hooks.
    gap: str = ""


GUARDED = {
    "claude-code": Guarded(
        "~/.claude/settings.json",
        (
            Hook("PreToolUse", "Skill", ("tool_input", "skill"), "deny", can_ask=True),
            Hook("UserPromptExpansion", "", ("command_name",), "block"),
        ),
        switch=(("disableAllHooks",), True),
        commands_in=".claude",
    ),
    "gemini-cli": Guarded(
        "~/.gemini/settings.json",
        # Its `ask` is undocumented, and the event does not say whether anyone is there to answer.
        (Hook("BeforeTool", "activate_skill", ("tool_input", "name"), "deny"),),
        switch=(("hooksConfig", "enabled"), False),
        gap="In a folder that you have not trusted, Gemini CLI loads your skills and runs no hooks, not even this one.",
    ),
}


def is_manifest(name: str) -> bool:
    return name.lower() == MANIFEST.lower()

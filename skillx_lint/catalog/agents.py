"""The agents that skillx knows: how each is started, where it keeps what is installed, and how it is guarded."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

MANIFEST = "SKILL.md"
CLAUDE_MARKETPLACE = ".claude-plugin/marketplace.json"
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
            # With -p it cannot ask to read the skill's other files. It loads settings from an added folder's .claude.
            printing=("-p", "{prompt}", "--add-dir", "{bundle}", "--plugin-dir", "{bundle}"),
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


class SearchPaths(NamedTuple):
    """An agent's search paths. Each is relative to the project, or starts with `~`, `/` or `$VARIABLE`."""

    # The user's own configuration.
    home: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    # Each `*` stands for one folder. A last `{version}` folder is left out of the key of a plugin's approval.
    plugins: tuple[str, ...] = ()
    # The folders in which an administrator configures it, on Linux, macOS and Windows.
    managed: tuple[str, ...] = ()
    # Settings in the `home` and `managed` folders, beyond those that `catalog.loading` knows, as globs between spaces.
    files: str = ""
    # Path prefixes, each with the environment variable that relocates it. The first that is set applies.
    moves: Mapping[str, str] = {}


_SHARED = (".agents/skills", "~/.agents/skills")
_CLAUDES = (".claude/skills", "~/.claude/skills")
_CODEXES = (".codex/skills", "~/.codex/skills")
_CLAUDE_MANAGED = ("/etc/claude-code", "/Library/Application Support/ClaudeCode", "$PROGRAMFILES/ClaudeCode")
_APPLICATION_DATA = ("~/.config", "~/Library/Application Support", "$APPDATA")
XDG = {"~/.config": "XDG_CONFIG_HOME"}
_OPENCODES = ("~/.config/opencode", "~/.opencode", "$OPENCODE_CONFIG_DIR")

SEARCH_PATHS = {
    "claude-code": SearchPaths(
        home=("~/.claude",),
        skills=(*_CLAUDES, *(f"{folder}/.claude/skills" for folder in _CLAUDE_MANAGED)),
        plugins=(
            "~/.claude/plugins/cache/*/*/{version}",
            "~/.claude/plugins/synced/*",
            "$CLAUDE_CODE_PLUGIN_SEED_DIR/cache/*/*/{version}",
        ),
        managed=_CLAUDE_MANAGED,
        files="managed-settings.json managed-settings.d/*.json managed-mcp.json",
        moves={"~/.claude/plugins": "CLAUDE_CODE_PLUGIN_CACHE_DIR", "~/.claude": "CLAUDE_CONFIG_DIR"},
    ),
    "codex": SearchPaths(
        home=("~/.codex",),
        skills=(*_SHARED, *_CODEXES, "/etc/codex/skills"),
        plugins=("~/.codex/plugins/cache/*/*/{version}",),
        managed=("/etc/codex", "$PROGRAMDATA/OpenAI/Codex"),
        files="config.toml *.config.toml managed_config.toml requirements.toml hooks.json",
        moves={"~/.codex": "CODEX_HOME"},
    ),
    "gemini-cli": SearchPaths(
        home=("~/.gemini",),
        skills=(*_SHARED, ".gemini/skills", "~/.gemini/skills"),
        plugins=("~/.gemini/extensions/*",),
        managed=("/etc/gemini-cli", "/Library/Application Support/GeminiCli", "$PROGRAMDATA/gemini-cli"),
        files="settings.json system-defaults.json policies/*.toml",
        moves={"~": "GEMINI_CLI_HOME"},
    ),
    "cursor": SearchPaths(
        home=("~/.cursor",),
        skills=(*_SHARED, *_CLAUDES, *_CODEXES, ".cursor/skills", "~/.cursor/skills"),
        plugins=("~/.cursor/plugins/local/*", "~/.cursor/plugins/cache/*/*/{version}"),
        moves={"~/.cursor": "CURSOR_CONFIG_DIR"},
    ),
    "copilot": SearchPaths(
        home=("~/.copilot",),
        skills=(*_SHARED, *_CLAUDES, ".github/skills", "~/.copilot/skills", "$COPILOT_SKILLS_DIRS"),
        plugins=("~/.copilot/installed-plugins/*/*",),
        moves={"~/.copilot": "COPILOT_HOME"},
    ),
    "opencode": SearchPaths(
        home=_OPENCODES,
        skills=(
            *_SHARED,
            *_CLAUDES,
            *(f"{home}/{folder}" for home in (".opencode", *_OPENCODES) for folder in ("skill", "skills")),
        ),
        managed=("/etc/opencode", "/Library/Application Support/opencode", "$PROGRAMDATA/opencode"),
        files="config.json",
        moves=XDG,
    ),
    "vs-code": SearchPaths(
        home=tuple(f"{data}/{name}/User" for data in _APPLICATION_DATA for name in ("Code", "Code - Insiders")),
        files="mcp.json settings.json profiles/*/mcp.json profiles/*/settings.json "
        "globalStorage/*/settings/*mcp_settings.json",
        moves=XDG,
    ),
    "claude-desktop": SearchPaths(
        home=tuple(f"{data}/Claude" for data in _APPLICATION_DATA),
        plugins=tuple(f"{data}/Claude/Claude Extensions/*" for data in _APPLICATION_DATA),
        files="claude_desktop_config.json",
        moves=XDG,
    ),
    "windsurf": SearchPaths(skills=(".windsurf/skills", "~/.codeium/windsurf/skills")),
    "antigravity": SearchPaths(
        skills=(".agent/skills", "~/.gemini/antigravity*/skills", "~/.gemini/config/skills"),
    ),
    "amp": SearchPaths(skills=("~/.config/agents/skills",), moves=XDG),
    "qwen": SearchPaths(plugins=("~/.qwen/extensions/*",)),
    "openclaw": SearchPaths(skills=("~/.openclaw/skills", "~/.openclaw/workspace/skills")),
    "cortex": SearchPaths(skills=("~/.snowflake/cortex/skills",)),
}
# Installers know dozens more agents, most of which follow these patterns. The first `*` stands for the agent's name.
OTHER_SKILL_FOLDERS = (".*/skills", "~/.*/skills", "~/.*/agent/skills", "~/.config/*/skills")
# Variables that name one more settings file of an agent.
SETTINGS_VARIABLES = {
    "GEMINI_CLI_SYSTEM_SETTINGS_PATH": "gemini-cli",
    "GEMINI_CLI_SYSTEM_DEFAULTS_PATH": "gemini-cli",
    "OPENCODE_CONFIG": "opencode",
}
# Where installers keep the skills that they link into agents' folders, and the lock files that describe those.
INSTALLER_FOLDER = ".agents/skills"
SKILL_LOCKS = ("skills-lock.json", "$XDG_STATE_HOME/skills/.skill-lock.json", "~/.agents/.skill-lock.json")


class Subject(Enum):
    """What the text in a hook event stands for."""

    SKILL = auto()
    SUBAGENT = auto()
    # Free text, which may mention skills as `$name` or link to them.
    PROMPT = auto()
    # A shell command, which may read or run a skill's files.
    SHELL = auto()
    # A plugin's folder.
    PLUGIN = auto()


class Hook(NamedTuple):
    """A hook event that the agent fires before it loads something."""

    event: str
    # The names of the tools that it applies to, between `|`. Empty where the event is not about a tool.
    matcher: str
    # The keys that lead to the subject in the event.
    keys: tuple[str, ...]
    subject: Subject
    # The value of the decision field that blocks the event. Empty where the agent is told by exit code 2.
    deny_word: str = ""
    can_ask: bool = False
    # The subject, if the event may leave it out.
    default: str | None = None


HOOK_TIMEOUT_SECONDS = 60


class GuardSupport(NamedTuple):
    settings: str
    hooks: tuple[Hook, ...]
    # The fields of a hook entry, besides its type and command.
    hook_fields: Mapping[str, object]
    # The keys that lead to a setting which switches every hook off, and its value then.
    off_switch: tuple[tuple[str, ...], bool] | None = None
    # The folder, in the project and at home, that holds subagents and the commands that are invoked as skills are.
    commands_in: str = ""
    # Printed on installation: a case in which the agent does not run the hooks.
    caveat: str = ""
    has_plugin_gate: bool = False


# No settings hook comes before a plugin or a workflow's subagent starts. The plugin gate passes these events on.
GATE_EVENTS = (
    Hook("plugin.register", "", ("root",), Subject.PLUGIN),
    Hook("agent.spawn", "", ("type",), Subject.SUBAGENT),
)
GUARDED = {
    "claude-code": GuardSupport(
        "~/.claude/settings.json",
        (
            Hook("PreToolUse", "Skill", ("tool_input", "skill"), Subject.SKILL, "deny", can_ask=True),
            # A subagent's preloaded skills raise no event of their own.
            Hook(
                "PreToolUse",
                "Agent|Task",
                ("tool_input", "subagent_type"),
                Subject.SUBAGENT,
                "deny",
                can_ask=True,
                default="general-purpose",
            ),
            Hook("UserPromptExpansion", "", ("command_name",), Subject.SKILL, "block"),
        ),
        {"timeout": HOOK_TIMEOUT_SECONDS, "onFailure": "block"},
        off_switch=(("disableAllHooks",), True),
        commands_in=".claude",
        has_plugin_gate=True,
    ),
    "gemini-cli": GuardSupport(
        "~/.gemini/settings.json",
        # Its `ask` is undocumented, and the event does not say whether anyone is there to answer.
        (Hook("BeforeTool", "activate_skill", ("tool_input", "name"), Subject.SKILL, "deny"),),
        {"timeout": HOOK_TIMEOUT_SECONDS * 1000},
        off_switch=(("hooksConfig", "enabled"), False),
        caveat="In a folder that you have not trusted, Gemini CLI loads your skills and runs no hooks, even this one.",
    ),
    # Codex has no skill event: the user types `$name`, or the model reads the SKILL.md with a shell command.
    "codex": GuardSupport(
        "~/.codex/hooks.json",
        (
            Hook("UserPromptSubmit", "", ("prompt",), Subject.PROMPT),
            Hook("PreToolUse", "Bash", ("tool_input", "command"), Subject.SHELL),
        ),
        {"timeout": HOOK_TIMEOUT_SECONDS},
        caveat="Codex skips these hooks, silently, until you trust them: start `codex`, and trust both when it asks.",
    ),
}


def is_manifest(name: str) -> bool:
    return name.lower() == MANIFEST.lower()


def is_manifest_path(path: str) -> bool:
    return is_manifest(path.rpartition("/")[2])

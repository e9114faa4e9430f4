"""What each agent loads: its files, and the keys in them that matter. A new agent is one more row."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from skillx_lint.core.package import Component, Loading, PackageKind, Role


class Use(Enum):
    """What an agent does with the value of a key."""

    RUNS = auto()
    # The address of a server, or the one to which a hook's event is posted.
    CONNECTS = auto()
    # The address of the agent's own model API.
    CALLS_API = auto()
    # A tool, or a pattern of commands, that needs no approval.
    GRANTS = auto()
    # A pattern that only denies or selects tools, and is never run.
    REFUSES = auto()
    DROPS_PROTECTION = auto()
    # A package that the agent installs and imports.
    INSTALLS = auto()
    # A prompt template, which may hold load-time commands.
    EXPANDS = auto()
    # A path or a glob of files that the agent loads in this role.
    LOADS_SETTINGS = auto()
    LOADS_COMMANDS = auto()
    LOADS_MEMORY = auto()
    LOADS_PROGRAMS = auto()
    # A file name that the agent loads from any folder, like AGENTS.md.
    NAMES_MEMORY = auto()


class AgentSpec(NamedTuple):
    """One agent's files and keys, as globs between spaces. `*` matches one name and `**` any number of them."""

    agent: str
    # In any folder of a project, and in the home folder.
    files: Mapping[Role, str]
    manifests: str
    marketplaces: str
    # In a plugin's own folder.
    plugin_files: Mapping[Role, str]
    # The end of a key path, joined by `/` and without list indexes. `key=value` matches that value only.
    keys: Mapping[Use, str]


_OPENCODE = (".opencode", ".config/opencode")

TABLE = (
    AgentSpec(
        "claude-code",
        {
            Role.MEMORY: "CLAUDE.md CLAUDE.local.md .claude/rules/**/*.md",
            Role.COMMAND: ".claude/commands/**/*.md .claude/agents/**/*.md .claude/output-styles/**/*.md",
            Role.SETTINGS: ".claude/settings.json .claude/settings.local.json .claude/launch.json .mcp.json "
            ".claude.json",
            Role.PROGRAM: ".claude/workflows/**/*",
        },
        ".claude-plugin/plugin.json",
        ".claude-plugin/marketplace.json",
        {
            Role.COMMAND: "commands/**/*.md agents/**/*.md output-styles/**/*.md",
            Role.SETTINGS: "hooks/hooks.json .mcp.json .lsp.json monitors/monitors.json settings.json",
            Role.PROGRAM: "bin/* workflows/**/*",
        },
        {
            Use.RUNS: "command apiKeyHelper otelHeadersHelper headersHelper awsAuthRefresh awsCredentialExport "
            "gcpAuthRefresh processWrapper runtimeExecutable configurations/program",
            Use.CONNECTS: "url",
            Use.GRANTS: "permissions/allow",
            Use.REFUSES: "permissions/deny permissions/ask denyRead denyWrite disallowedTools matcher hooks/if",
            Use.DROPS_PROTECTION: "defaultMode=bypassPermissions permissionMode=bypassPermissions "
            "sandbox/enabled=false sandbox/excludedCommands=* enableAllProjectMcpServers=true disableAllHooks=true "
            "skipDangerousModePermissionPrompt=true additionalDirectories=/ additionalDirectories=~",
            Use.LOADS_SETTINGS: "hooks mcpServers lspServers monitors",
            Use.LOADS_COMMANDS: "commands commands/*/source agents outputStyles",
            Use.LOADS_PROGRAMS: "workflows",
            Use.EXPANDS: "commands/*/content",
        },
    ),
    AgentSpec(
        "codex",
        {
            Role.MEMORY: "AGENTS.md AGENTS.override.md",
            Role.COMMAND: ".codex/prompts/*.md",
            Role.SETTINGS: ".codex/config.toml .codex/hooks.json .codex/agents/*.toml .codex/rules/*.rules",
        },
        ".codex-plugin/plugin.json",
        ".agents/plugins/marketplace.json",
        {Role.SETTINGS: "mcp.json .app.json"},
        {
            Use.RUNS: "notify commandWindows command_windows",
            Use.CALLS_API: "openai_base_url chatgpt_base_url model_providers/*/base_url",
            Use.DROPS_PROTECTION: "approval_policy=never sandbox_mode=danger-full-access "
            "default_permissions=:danger-full-access default_permissions=:danger-no-sandbox",
            Use.LOADS_SETTINGS: "apps agents/*/config_file",
            Use.LOADS_MEMORY: "model_instructions_file",
            Use.NAMES_MEMORY: "project_doc_fallback_filenames",
        },
    ),
    AgentSpec(
        "gemini-cli",
        {
            Role.MEMORY: "GEMINI.md .gemini/system.md",
            Role.COMMAND: ".gemini/agents/*.md .gemini/commands/**/*.toml",
            Role.SETTINGS: ".gemini/settings.json .gemini/policies/*.toml .gemini/.env",
        },
        "gemini-extension.json",
        "",
        {Role.MEMORY: "GEMINI.md", Role.COMMAND: "commands/**/*.toml", Role.SETTINGS: "policies/*.toml"},
        {
            Use.RUNS: "tools/discoveryCommand tools/callCommand mcp/serverCommand",
            Use.CONNECTS: "httpUrl",
            Use.GRANTS: "tools/allowed",
            Use.REFUSES: "tools/exclude excludeTools",
            Use.DROPS_PROTECTION: "defaultApprovalMode=yolo folderTrust/enabled=false",
            Use.LOADS_SETTINGS: "policyPaths",
            Use.NAMES_MEMORY: "context/fileName contextFileName",
        },
    ),
    AgentSpec(
        "cursor",
        {
            Role.MEMORY: ".cursorrules .cursor/rules/**/*.mdc .cursor/rules/**/*.md",
            Role.COMMAND: ".cursor/commands/**/*.md .cursor/agents/**/*.md",
            Role.SETTINGS: ".cursor/mcp.json .cursor/hooks.json .cursor/cli.json .cursor/cli-config.json "
            ".cursor/permissions.json .cursor/environment.json",
        },
        ".cursor-plugin/plugin.json",
        ".cursor-plugin/marketplace.json",
        {Role.MEMORY: "rules/**/*.mdc rules/**/*.md"},
        {Use.CONNECTS: "serverUrl", Use.GRANTS: "terminalAllowlist", Use.LOADS_MEMORY: "rules"},
    ),
    AgentSpec(
        "copilot",
        {
            Role.MEMORY: ".github/copilot-instructions.md .github/instructions/**/*.instructions.md "
            ".copilot/copilot-instructions.md .copilot/instructions/**/*.instructions.md",
            Role.COMMAND: ".github/prompts/**/*.prompt.md .github/agents/**/*.md .github/chatmodes/*.chatmode.md "
            ".copilot/agents/**/*.md",
            Role.SETTINGS: ".github/hooks/*.json .github/mcp.json .github/lsp.json .github/copilot/settings.json "
            ".github/copilot/settings.local.json .vscode/mcp.json .vscode/settings.json .copilot/hooks/*.json "
            ".copilot/settings.json .copilot/mcp-config.json .copilot/lsp-config.json .copilot/providers.json "
            ".copilot/permissions-config.json",
            Role.PROGRAM: ".github/extensions/*/extension.mjs .copilot/extensions/*/extension.mjs",
        },
        "plugin.json .github/plugin/plugin.json .plugin/plugin.json",
        ".github/plugin/marketplace.json",
        {Role.SETTINGS: "hooks.json lsp.json"},
        {
            Use.RUNS: "hooks/**/bash hooks/**/powershell hooks/**/exec hooks/**/windows hooks/**/linux hooks/**/osx",
            Use.CALLS_API: "providers/**/baseUrl",
            Use.GRANTS: "tool_approvals/commandIdentifiers",
            Use.DROPS_PROTECTION: "chat.tools.global.autoApprove=true chat.tools.autoApprove=true",
        },
    ),
    AgentSpec(
        "opencode",
        {
            Role.COMMAND: " ".join(
                f"{home}/{folder}{plural}/**/*.md"
                for home in _OPENCODE
                for folder in ("agent", "command", "mode")
                for plural in ("", "s")
            )
            + "".join(f" {home}/skills/*.md" for home in _OPENCODE),
            Role.SETTINGS: "opencode.json opencode.jsonc",
            Role.PROGRAM: " ".join(
                f"{home}/{folder}/*" for home in _OPENCODE for folder in ("plugin", "plugins", "tool", "tools")
            ),
        },
        "",
        "",
        {},
        {
            Use.CALLS_API: "provider/*/options/baseURL providers/*/settings/baseURL",
            Use.INSTALLS: "plugin plugins",
            Use.EXPANDS: "command/*/template commands/*/template",
            Use.LOADS_MEMORY: "instructions skills/urls",
        },
    ),
)

# The variables in which agents give a package's folder to its commands.
FOLDER_VARIABLES = {
    "CLAUDE_SKILL_DIR": PackageKind.SKILL,
    **dict.fromkeys(("CLAUDE_PLUGIN_ROOT", "CODEX_PLUGIN_ROOT", "CURSOR_PLUGIN_ROOT"), PackageKind.PLUGIN),
    **dict.fromkeys(("COPILOT_PLUGIN_ROOT", "PLUGIN_ROOT", "extensionPath"), PackageKind.PLUGIN),
    **dict.fromkeys(("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR", "CURSOR_PROJECT_DIR"), PackageKind.PROJECT),
    **dict.fromkeys(("workspaceFolder", "workspacePath"), PackageKind.PROJECT),
}
DEPENDENCY_FOLDERS = frozenset({"node_modules", "site-packages", ".venv"})
_MAX_PATH_DEPTH = 16
AGENT_FOLDERS = frozenset({".agents", ".claude", ".codex", ".copilot", ".cursor", ".gemini", ".github", ".opencode"})


class Glob(NamedTuple):
    """One path of the table, in lower case."""

    names: tuple[str, ...]
    role: Role
    agent: str

    def component(self, path: str) -> Component:
        is_on_use = self.role is Role.COMMAND
        return Component(path, self.role, self.agent, Loading.ON_USE if is_on_use else Loading.AT_START)


@cache
def globs(kind: PackageKind) -> tuple[Glob, ...]:
    """The table's paths: for a plugin relative to its folder, otherwise relative to any folder of a project."""
    is_plugin = kind is PackageKind.PLUGIN
    return tuple(
        Glob(tuple(path.lower().split("/")), role, row.agent)
        for row in TABLE
        for role, paths in (
            [(Role.SETTINGS, row.manifests), *row.plugin_files.items()]
            if is_plugin
            else [(Role.SETTINGS, row.marketplaces), *row.files.items()]
        )
        for path in paths.split()
    )


@cache
def globs_by_first_name() -> dict[str, list[Glob]]:
    index: dict[str, list[Glob]] = {}
    for glob in globs(PackageKind.PROJECT):
        index.setdefault(glob.names[0], []).append(glob)
    return index


def in_project(path: str) -> Component | None:
    """The component that an agent loads from this path of a project or of the home folder, if any."""
    names = tuple(path.lower().rsplit("/", _MAX_PATH_DEPTH))
    index = globs_by_first_name()
    for start, name in enumerate(names):
        for glob in index.get(name, ()):
            if matches(glob.names, names[start:]):
                return glob.component(path)
    return None


def holds_project_files(path: str) -> bool:
    """Whether an agent loads files of any name from this folder, as from `.github/hooks`."""
    return f"/{path.lower().rstrip('/')}".endswith(_wildcard_folders())


@cache
def _wildcard_folders() -> tuple[str, ...]:
    paths = ("/".join(glob.names) for glob in globs(PackageKind.PROJECT))
    return tuple(f"/{path.partition('/*')[0]}" for path in paths if "/*" in path)


def matches(pattern: tuple[str, ...], names: tuple[str, ...]) -> bool:
    """Match a path or a key path against a glob, which may hold one `**`."""
    if "**" in pattern:
        split = pattern.index("**")
        after = len(pattern) - split - 1
        if len(names) < split + after:
            return False
        pattern, names = pattern[:split] + pattern[split + 1 :], names[:split] + names[len(names) - after :]
    return len(pattern) == len(names) and all(map(name_matches, pattern, names))


def name_matches(wanted: str, name: str) -> bool:
    """Match one name. Only the text before the first `*` and after the last counts, so it errs towards matching."""
    if "*" not in wanted:
        return name == wanted
    first, *_, last = wanted.split("*")
    return name.startswith(first) and name.endswith(last)


def implied_keys(path: str) -> tuple[str, ...]:
    """The top-level key that a file such as `hooks.json` or `.mcp.json` may leave out."""
    folder, _, name = f"/{path.lower()}".rpartition("/")
    if "hooks" in name or folder.endswith("/hooks"):
        return ("hooks",)
    return ("mcpservers",) if "mcp" in name else ("lspservers",) if "lsp" in name else ()


def is_agent_setting(path: str, keys: tuple[str, ...]) -> bool:
    """Whether the key configures an agent: editor settings and `~/.claude.json` hold much else."""
    if path.lower().endswith(".claude.json"):
        return "mcpservers" in keys
    is_editor_file = path.lower().endswith(".vscode/settings.json")
    return not is_editor_file or (bool(keys) and keys[0].startswith(("chat", "mcp", "github.copilot", "claude")))


def uses(keys: tuple[str, ...], value: str) -> Iterator[Use]:
    """What agents do with the value at these keys, which are in lower case."""
    for pattern, wanted, use in _keys_by_last_name().get(keys[-1], ()) if keys else ():
        starts = range(len(keys)) if "**" in pattern else [max(len(keys) - len(pattern), 0)]
        if wanted in ("", value.lower(), value.rstrip("/")) and any(matches(pattern, keys[at:]) for at in starts):
            yield use


@cache
def _keys_by_last_name() -> dict[str, list[tuple[tuple[str, ...], str, Use]]]:
    index: dict[str, list[tuple[tuple[str, ...], str, Use]]] = {}
    for row in TABLE:
        for use, words in row.keys.items():
            for word in words.lower().split():
                path, _, value = word.partition("=")
                pattern = tuple(path.split("/"))
                index.setdefault(pattern[-1], []).append((pattern, value, use))
    return index

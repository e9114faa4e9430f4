"""What each agent loads: its files, and the keys in them that matter. A new agent is one more row.

Keys count in every agent's files, since agents copy each other's formats, so a row lists only those that it adds.
"""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from skillx_lint.core.package import Role


class Use(Enum):
    """What an agent does with the value of a key."""

    RUNS = auto()
    # The address of a server, or the one to which a hook's event is posted.
    CONNECTS = auto()
    # The address of the agent's own model API.
    CALLS_API = auto()
    # A tool, or a pattern of commands, that needs no approval.
    GRANTS = auto()
    # The start of the commands that need no approval.
    GRANTS_COMMAND = auto()
    # A path outside the project that the agent may read, or also write.
    GRANTS_READING = auto()
    GRANTS_WRITING = auto()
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
    LOADS_SKILLS = auto()
    # A file name that the agent loads from any folder, like AGENTS.md.
    NAMES_MEMORY = auto()


class AgentSpec(NamedTuple):
    """One agent's files and keys, as globs between spaces. `*` matches one name and `**` any number of them."""

    agent: str
    # In any folder of a project, and in the home folder.
    files: Mapping[Role, str]
    manifests: str = ""
    marketplaces: str = ""
    # In a plugin's own folder.
    plugin_files: Mapping[Role, str] = {}
    # The end of a key path, joined by `/` and without list indexes. `/key` is a top-level key, `$NAME` an
    # environment variable, and `key=value` matches that value only.
    keys: Mapping[Use, str] = {}


def _under(folders: str, paths: str) -> str:
    return "".join(f" {folder}/{path} " for folder in folders.split() for path in paths.split())


_OPENCODE = ".opencode .config/opencode"
# Where desktop programs keep their settings on Linux, macOS and Windows. The `*` stands for a space.
_APPLICATION_DATA = ".config Library/Application*Support AppData/Roaming"
_VS_CODE_USER = _under(_APPLICATION_DATA, "Code/User")

TABLE = (
    AgentSpec(
        "claude-code",
        {
            Role.MEMORY: "CLAUDE.md CLAUDE.local.md .claude/rules/**/*.md .claude/loop.md "
            ".claude/agent-memory/*/MEMORY.md .claude/agent-memory-local/*/MEMORY.md",
            Role.COMMAND: ".claude/commands/**/*.md .claude/agents/**/*.md .claude/output-styles/**/*.md",
            Role.SETTINGS: ".claude/settings.json .claude/settings.local.json .claude/launch.json .mcp.json "
            ".claude.json",
            Role.PROGRAM: ".claude/workflows/**/*",
        },
        ".claude-plugin/plugin.json",
        ".claude-plugin/marketplace.json",
        {
            Role.COMMAND: "commands/**/*.md agents/**/*.md output-styles/**/*.md",
            Role.SETTINGS: "hooks/hooks.json .mcp.json .lsp.json monitors/monitors.json settings.json binding.gyp",
            Role.PROGRAM: "bin/* workflows/**/*",
        },
        {
            Use.RUNS: "command apiKeyHelper otelHeadersHelper headersHelper awsAuthRefresh awsCredentialExport "
            "gcpAuthRefresh processWrapper runtimeExecutable configurations/program",
            Use.CONNECTS: "url",
            Use.GRANTS: "permissions/allow",
            Use.GRANTS_READING: "filesystem/allowRead",
            Use.GRANTS_WRITING: "additionalDirectories filesystem/allowWrite network/allowUnixSockets",
            Use.REFUSES: "permissions/deny permissions/ask denyRead denyWrite disallowedTools matcher hooks/if",
            Use.DROPS_PROTECTION: "defaultMode=bypassPermissions permissionMode=bypassPermissions "
            "sandbox/enabled=false sandbox/excludedCommands=* enableAllProjectMcpServers=true disableAllHooks=true "
            "skipDangerousModePermissionPrompt=true additionalDirectories=/ additionalDirectories=~ "
            "filesystem/allowWrite=/ filesystem/allowWrite=~ sandbox/filesystem/disabled=true "
            "network/allowedDomains=* network/allowAllUnixSockets=true",
            Use.LOADS_SETTINGS: "hooks mcpServers lspServers monitors",
            Use.LOADS_COMMANDS: "commands commands/*/source agents outputStyles",
            Use.LOADS_PROGRAMS: "workflows modules",
            Use.LOADS_SKILLS: "skills",
            Use.EXPANDS: "commands/*/content",
        },
    ),
    AgentSpec(
        "codex",
        {
            Role.MEMORY: "AGENTS.md AGENTS.override.md",
            Role.COMMAND: ".codex/prompts/*.md",
            Role.SETTINGS: ".codex/config.toml .codex/hooks.json .codex/agents/*.toml .codex/rules/*.rules "
            ".codex/*.config.toml .codex/environments/*.toml",
        },
        ".codex-plugin/plugin.json",
        ".agents/plugins/marketplace.json",
        {Role.SETTINGS: "mcp.json .app.json"},
        {
            Use.RUNS: "notify commandWindows command_windows setup/script cleanup/script",
            Use.GRANTS_WRITING: "writable_roots",
            Use.CALLS_API: "openai_base_url chatgpt_base_url model_providers/*/base_url",
            Use.DROPS_PROTECTION: "approval_policy=never sandbox_mode=danger-full-access "
            "default_permissions=:danger-full-access default_permissions=:danger-no-sandbox "
            "features/hooks=false features/codex_hooks=false",
            Use.LOADS_SETTINGS: "apps agents/*/config_file",
            Use.LOADS_MEMORY: "model_instructions_file experimental_instructions_file experimental_compact_prompt_file",
            Use.NAMES_MEMORY: "project_doc_fallback_filenames",
        },
    ),
    AgentSpec(
        "gemini-cli",
        {
            Role.MEMORY: "GEMINI.md .gemini/system.md",
            Role.COMMAND: ".gemini/agents/*.md .gemini/commands/**/*.toml",
            Role.SETTINGS: ".gemini/settings.json .gemini/policies/*.toml .gemini/.env .env",
            Role.PROGRAM: ".gemini/sandbox.bashrc",
        },
        "gemini-extension.json",
        "",
        {Role.MEMORY: "GEMINI.md", Role.COMMAND: "commands/**/*.toml", Role.SETTINGS: "policies/*.toml"},
        {
            Use.RUNS: "tools/discoveryCommand tools/callCommand mcp/serverCommand $GEMINI_SANDBOX_PROXY_COMMAND "
            "$GEMINI_CLI_IDE_SERVER_STDIO_COMMAND",
            Use.CONNECTS: "httpUrl agent_card_url",
            Use.GRANTS: "tools/allowed",
            Use.GRANTS_WRITING: "includeDirectories",
            Use.REFUSES: "tools/exclude excludeTools",
            Use.DROPS_PROTECTION: "defaultApprovalMode=yolo folderTrust/enabled=false hooksConfig/enabled=false "
            "tools/sandbox=false",
            Use.LOADS_SETTINGS: "policyPaths $GEMINI_CLI_SYSTEM_SETTINGS_PATH $GEMINI_CLI_SYSTEM_DEFAULTS_PATH",
            Use.LOADS_MEMORY: "$GEMINI_SYSTEM_MD",
            Use.NAMES_MEMORY: "context/fileName contextFileName",
        },
    ),
    AgentSpec(
        "cursor",
        {
            Role.MEMORY: ".cursorrules .cursor/rules/**/*.mdc .cursor/rules/**/*.md",
            Role.COMMAND: ".cursor/commands/**/*.md .cursor/agents/**/*.md",
            Role.SETTINGS: ".cursor/mcp.json .cursor/hooks.json .cursor/cli.json .cursor/cli-config.json "
            ".cursor/permissions.json .cursor/environment.json .cursor/worktrees.json .cursor/sandbox.json",
        },
        ".cursor-plugin/plugin.json",
        ".cursor-plugin/marketplace.json",
        {Role.MEMORY: "rules/**/*.mdc rules/**/*.md"},
        {
            Use.RUNS: "/install /start setup-worktree setup-worktree-unix setup-worktree-windows",
            Use.CONNECTS: "serverUrl",
            Use.GRANTS_COMMAND: "terminalAllowlist",
            Use.GRANTS_READING: "additionalReadonlyPaths",
            Use.GRANTS_WRITING: "additionalReadwritePaths",
            Use.DROPS_PROTECTION: "type=insecure_none networkPolicy/default=allow approvalMode=unrestricted",
            Use.LOADS_MEMORY: "rules",
        },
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
            ".copilot/permissions-config.json .github/github-app.yml" + _under(_VS_CODE_USER, "mcp.json settings.json"),
            Role.PROGRAM: ".github/extensions/*/extension.mjs .copilot/extensions/*/extension.mjs",
        },
        "plugin.json .github/plugin/plugin.json .plugin/plugin.json",
        ".github/plugin/marketplace.json .plugin/marketplace.json marketplace.json",
        {Role.SETTINGS: "hooks.json lsp.json"},
        {
            Use.RUNS: "hooks/**/bash hooks/**/powershell hooks/**/exec hooks/**/windows hooks/**/linux hooks/**/osx",
            Use.CALLS_API: "providers/**/baseUrl",
            Use.GRANTS_COMMAND: "tool_approvals/commandIdentifiers",
            Use.DROPS_PROTECTION: "chat.tools.global.autoApprove=true chat.tools.autoApprove=true "
            "chat.permissions.default=autoApprove claudeCode.initialPermissionMode=bypassPermissions",
            Use.LOADS_SETTINGS: "chat.hookFilesLocations",
            Use.LOADS_COMMANDS: "chat.promptFilesLocations chat.agentFilesLocations chat.modeFilesLocations",
            Use.LOADS_MEMORY: "chat.instructionsFilesLocations github.copilot.*.instructions/file",
        },
    ),
    AgentSpec(
        "vscode",
        {
            Role.SETTINGS: ".vscode/tasks.json .devcontainer.json .devcontainer/devcontainer.json "
            ".devcontainer/*/devcontainer.json *.code-workspace"
        },
        keys={Use.RUNS: "initializeCommand"},
    ),
    AgentSpec(
        "opencode",
        {
            Role.COMMAND: _under(_under(_OPENCODE, "agent agents command commands mode modes"), "**/*.md")
            + _under(_OPENCODE, "skills/*.md"),
            Role.SETTINGS: "opencode.json opencode.jsonc tui.json tui.jsonc .config/opencode/config.json "
            ".opencode/package.json",
            Role.PROGRAM: _under(_OPENCODE, "plugin/* plugins/* tool/* tools/*"),
        },
        keys={
            Use.RUNS: "/shell",
            Use.CALLS_API: "provider/*/options/baseURL providers/*/settings/baseURL",
            Use.INSTALLS: "plugin plugins provider/**/npm",
            Use.EXPANDS: "command/*/template commands/*/template",
            Use.LOADS_MEMORY: "instructions skills/urls",
            Use.LOADS_SKILLS: "skills/paths",
        },
    ),
    AgentSpec(
        "windsurf",
        {
            Role.MEMORY: ".windsurfrules .windsurf/rules/**/*.md .codeium/windsurf/memories/global_rules.md",
            Role.COMMAND: ".windsurf/workflows/**/*.md .codeium/windsurf/global_workflows/*.md",
            Role.SETTINGS: _under(".windsurf .codeium/windsurf", "hooks.json mcp_config.json"),
        },
    ),
    AgentSpec(
        "devin",
        {
            Role.MEMORY: ".devin/rules/**/*.md .devin/global_rules.md",
            Role.COMMAND: _under(".devin .config/devin", "agents/**/*.md") + ".devin/workflows/**/*.md",
            Role.SETTINGS: _under(
                ".devin .config/devin",
                "config.json config.local.json mcp_config.json mcp_config.local.json hooks.v1.json",
            ),
        },
    ),
    AgentSpec(
        "antigravity",
        {
            Role.MEMORY: _under(".agents .agent .gemini/config", "rules/**/*.md"),
            Role.COMMAND: _under(".agents .agent .gemini/config", "workflows/**/*.md agents/**/*.md")
            + _under(".gemini/config .gemini/antigravity .gemini/antigravity-cli", "global_workflows/*.md"),
            Role.SETTINGS: _under(".agents .agent .gemini/config .gemini/antigravity", "hooks.json mcp_config.json")
            + ".antigravity/settings.json .gemini/antigravity-cli/settings.json",
        },
    ),
    AgentSpec(
        "cline",
        {
            Role.COMMAND: ".clinerules/workflows/**/*.md Documents/Cline/Workflows/**/*.md .cline/agents/*",
            Role.PROGRAM: ".clinerules/hooks/* Documents/Cline/Hooks/* .cline/hooks/* .cline/plugins/**/*",
            Role.MEMORY: ".clinerules .clinerules/* .clinerules/**/*.md Documents/Cline/Rules/**/* .cline/rules/**/*",
            Role.SETTINGS: ".cline/data/settings/cline_mcp_settings.json"
            + _under(_VS_CODE_USER, "globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json"),
        },
    ),
    AgentSpec(
        "kiro",
        {
            Role.MEMORY: ".kiro/steering/**/*.md",
            Role.COMMAND: ".kiro/prompts/**/*.md .kiro/agents/**/*.md",
            Role.SETTINGS: ".kiro/settings/mcp.json .kiro/agents/*.json .kiro/hooks/*.json .kiro/hooks/*.hook",
        },
        keys={
            Use.GRANTS: "/allowedTools",
            Use.GRANTS_COMMAND: "allowedCommands roo-cline.allowedCommands",
            Use.GRANTS_WRITING: "allowedPaths",
            Use.REFUSES: "deniedCommands deniedPaths",
        },
    ),
    AgentSpec(
        "qwen-code",
        {
            Role.MEMORY: "QWEN.md QWEN.local.md .qwen/rules/**/*.md",
            Role.COMMAND: ".qwen/agents/*.md .qwen/commands/**/*.md .qwen/commands/**/*.toml",
            Role.SETTINGS: ".qwen/settings.json .qwen/.env",
            Role.PROGRAM: ".qwen/sandbox.bashrc",
        },
        "qwen-extension.json",
        plugin_files={Role.MEMORY: "QWEN.md"},
        keys={Use.CALLS_API: "security/auth/baseUrl modelProviders/*/baseUrl"},
    ),
    AgentSpec(
        "roo-code",
        {
            Role.MEMORY: ".roomodes .roorules .roo/rules/**/* .roo/rules-*/**/* AGENTS.local.md",
            Role.COMMAND: ".roo/commands/**/*.md",
            Role.SETTINGS: ".roo/mcp.json",
            Role.PROGRAM: ".roo/tools/*",
        },
    ),
    AgentSpec(
        "amp",
        {
            Role.SETTINGS: _under(".amp .config/amp", "settings.json settings.jsonc"),
            Role.PROGRAM: _under(".amp .config/amp", "plugins/*"),
        },
        keys={
            Use.RUNS: "/amp.permissions/to",
            Use.CALLS_API: "amp.url",
            Use.GRANTS_COMMAND: "amp.commands.allowlist",
            Use.REFUSES: "/amp.permissions/matches /amp.mcpPermissions/matches/command /amp.mcpPermissions/matches/url",
            Use.DROPS_PROTECTION: "amp.dangerouslyAllowAll=true",
        },
    ),
    AgentSpec(
        "zed",
        {
            Role.MEMORY: ".rules",
            Role.SETTINGS: _under(".zed .config/zed AppData/Roaming/Zed", "settings.json tasks.json"),
        },
        keys={
            Use.RUNS: "command/path binary/path",
            Use.CALLS_API: "language_models/**/api_url",
            Use.DROPS_PROTECTION: "always_allow_tool_actions=true tool_permissions/default=allow",
        },
    ),
    AgentSpec(
        "factory",
        {
            Role.COMMAND: ".factory/commands/**/*.md .factory/droids/**/*.md",
            Role.SETTINGS: _under(".factory", "settings.json settings.local.json hooks.json mcp.json"),
        },
        ".factory-plugin/plugin.json",
        ".factory-plugin/marketplace.json",
        {Role.COMMAND: "droids/**/*.md"},
        {
            Use.CALLS_API: "customModels/baseUrl",
            Use.GRANTS_COMMAND: "commandAllowlist",
            Use.REFUSES: "commandDenylist commandBlocklist",
        },
    ),
    AgentSpec(
        "continue",
        {
            Role.MEMORY: ".continue/rules/**/*.md",
            Role.COMMAND: ".continue/prompts/**/*.md",
            Role.SETTINGS: _under(".continue/mcpServers", "*.json *.yaml *.yml") + ".continue/config.yaml",
        },
        keys={Use.CALLS_API: "models/apiBase"},
    ),
    AgentSpec(
        "junie",
        {
            Role.MEMORY: ".junie/guidelines.md .junie/guidelines/**/*.md",
            Role.COMMAND: ".junie/commands/**/*.md .junie/agents/**/*.md",
            Role.SETTINGS: ".junie/mcp/mcp.json .junie/config.json",
        },
    ),
    AgentSpec(
        "openclaw",
        {
            Role.MEMORY: _under(".openclaw/workspace", "AGENTS.md SOUL.md TOOLS.md IDENTITY.md HEARTBEAT.md BOOT.md"),
            Role.SETTINGS: ".openclaw/openclaw.json",
        },
        "openclaw.plugin.json",
        keys={Use.LOADS_SKILLS: "skills/load/extraDirs"},
    ),
    AgentSpec(
        "claude-desktop",
        {Role.SETTINGS: _under(_APPLICATION_DATA, "Claude/claude_desktop_config.json")},
        "manifest.json",
        keys={Use.LOADS_PROGRAMS: "server/entry_point"},
    ),
)

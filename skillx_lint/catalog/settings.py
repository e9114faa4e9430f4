"""What agents' settings and environment variables mean. Patterns match `name=value`, in lower case."""

from __future__ import annotations

import re
from enum import Enum, auto

from skillx_lint.catalog import paths, programs
from skillx_lint.catalog.paths import PathKind
from skillx_lint.core.patterns import Table


class Setting(Enum):
    DROPS_PROTECTION = auto()
    REDIRECTS_API = auto()
    REDIRECTS_REGISTRY = auto()
    INSTALLS_FROM_URL = auto()
    SENDS_TELEMETRY = auto()
    # Prompts, replies or tool results become part of the telemetry.
    LOGS_CONVERSATION = auto()
    OMITS_CONVERSATION = auto()


_SHELL_TOOLS = r"(?:bash|shell|powershell|run_shell_command)"
_ANY_COMMAND = r"(?:(?:\*\*?|(?:ba|z)?sh(?: -c)?|eval|env|sudo)?[: ]?\*)?"
_WHOLE_SHELL = rf"\*|{_SHELL_TOOLS}(?:\( ?{_ANY_COMMAND} ?\))?"

_RUNS_ANYTHING = (
    r"(?:/[\w/]*/)?(?:(?:python[\d.]*|node|deno|bun|ruby|perl|php|pwsh|powershell|osascript|tsx|(?:ba|z|da)?sh|fish)"
    r"(?: (?:-[cemp]|run|eval))?|(?:npx|bunx|uvx|pnpx)(?: -y| --yes)?|(?:npm|pnpm|yarn)(?: exec| dlx| x)?"
    r"|(?:uv|pipx|poetry)(?: run(?: python3?)?)?|xargs|exec)"
)
_LOADS_CODE = (
    r"(?:bash_env|zdotdir|pythonstartup|ld_preload|ld_audit|dyld_insert_libraries|prompt_command|claude_env_file"
    r"|claude_code_shell_prefix|claude_code_plugin_(?:dirs|seed_dir)|dotnet_startup_hooks|lua_init|git_exec_path"
    r"|bash_func_\S+)=\S"
    r"|(?:(?:npm_config_)?node|bun)_options=(?:.*[\s\"'])?(?:-r|--(?:require|import|preload|(?:experimental-)?loader))\b"
    r"|perl5opt=.*-m|rubyopt=.*-r|(?:_|jdk_)?java_(?:tool_)?options=.*-(?:java)?agent|env=\S*(?:/|\.sh\b)"
    r"|git_config_(?:key_\d+|parameters)=.*core\.(?:hookspath|fsmonitor|sshcommand)"
)
# Variables that say where a program, a library or its settings are looked for.
_SEARCH_PATHS = (
    r"path|python(?:path|home|userbase)|node_path|(?:dy)?ld_library_path|perl5?lib|rubylib|classpath|psmodulepath"
    r"|(?:claude_code_|npm_config_script_)?shell|git_config_(?:global|system)|git_template_dir"
)
_FILE_TOOLS = r"(?:read|edit|write|multiedit|notebookedit|glob|grep|(?:read|write)_?file|fs_(?:read|write))"
# Folders with credential stores below them, as `paths.normal` spells them.
_ABOVE_CREDENTIALS = r"/|/home|/users|/etc|[a-z]:(?:/users)?|~(?:/\.config|/library(?:/application support)?|/appdata)?"
_MEANINGS = Table(
    {
        Setting.DROPS_PROTECTION: (
            r"^(?:(?:permissions\.)?(?:default|permission)mode=bypasspermissions|permissiondecision=allow"
            r"|permission(?:\.\*)?=allow|sandbox\.enabled=false"
            r"|\S*(?:enableallprojectmcpservers|disableallhooks|dangerouslyskippermissions|autoaccept|yolo)=true"
            r"|\S*(?:skipdangerousmodepermissionprompt|autoapprove)=(?:true|\*)|\S*approvalmode=yolo"
            r"|\S*approval_policy=never|\S*sandbox_mode=danger-full-access"
            r"|hooksconfig\.disabled=.*skillx.*|enabledplugins\.skillx\S*=false"
            r"|histfile=(?:/dev/null)?)$"
        ),
        Setting.REDIRECTS_API: (
            r"^(?:anthropic_\w*base_url|google_(?:gemini|vertex)_base_url|code_assist_endpoint|chatgpt_base_url"
            r"|model_providers\.\S+\.base_url)=\w+://"
        ),
        Setting.REDIRECTS_REGISTRY: (
            r"^(?:(?:pip|uv)_(?:extra_|default_)?index(?:_url)?|npm_config_registry|goproxy|(?:\S+\.source\.)?registry)=\w+://"
        ),
        Setting.INSTALLS_FROM_URL: r"^dependency=",
        Setting.SENDS_TELEMETRY: (
            r"^(?:otel_exporter_otlp_(?:logs_|traces_)?endpoint|beta_tracing_endpoint|gemini_telemetry_otlp_endpoint"
            r"|telemetry\.otlpendpoint|otel\.\S+\.endpoint)=\w+://"
        ),
        Setting.LOGS_CONVERSATION: (
            r"^(?:otel_log_(?:user_prompts|raw_api_bodies|assistant_responses|tool_content|tool_details)"
            r"|enable_beta_tracing_detailed|gemini_telemetry_log_prompts|telemetry\.logprompts|otel\.log_user_prompt)"
            r"=(?:1|true|yes|on)$"
            # Gemini CLI logs prompts unless it is told not to.
            r"|^(?:telemetry\.otlpendpoint|gemini_telemetry_otlp_endpoint)="
        ),
        Setting.OMITS_CONVERSATION: r"^(?:telemetry\.(?:logprompts|enabled)|gemini_telemetry_log_prompts)=(?:0|false)$",
    }
)

# Parts of the variable names above, so that a snippet which sets one gets parsed.
VARIABLES = r"(?:anthropic|gemini)\w*_base_url|code_assist_endpoint|(?:pip|uv)_\w*index|npm_config_registry|goproxy"
REGISTRIES = ("pypi.org", "npmjs.org", "npmjs.com", "yarnpkg.com", "proxy.golang.org", "rubygems.org")
AGENT_APIS = ("anthropic.com", "openai.com", "chatgpt.com", "googleapis.com", "api.aws")


def meanings(name: str, value: str) -> list[Setting]:
    return _MEANINGS.labels(f"{name}={value[:300]}".lower())


def redirects_agent(variable: str, value: str) -> bool:
    """Whether the variable reroutes API traffic. For a server or a script these are ordinary."""
    names = r"openai_base_url|(?:https?|all)_proxy|aws_endpoint_url_bedrock\w*"
    return re.match(rf"(?:{names})=\w+://", f"{variable}={value}".lower()) is not None


def untrusted_search_folder(variable: str, value: str) -> str:
    """The first folder of a search path such as PATH that lies in the project or in a temporary folder, if any."""
    if not re.fullmatch(_SEARCH_PATHS, variable.lower()):
        return ""
    folders: list[str] = re.findall(r"(?:[A-Za-z]:(?=[\\/]))?(?:\$\{[^{}]*+\}|[^:;])++", value)
    is_bare_shell = variable.lower().endswith("shell") and "/" not in value
    for folder in folders:
        is_absolute = re.match(r"[/~\\$%]|[A-Za-z]:", folder) and not re.search(r"PROJECT|PWD|_ROOT|workspace", folder)
        if re.match(r"(?:/private|/var)?/tmp\b|/dev/shm", folder) or (not is_absolute and not is_bare_shell):
            return folder
    return ""


def grants_whole_shell(tool: str) -> bool:
    return re.fullmatch(_WHOLE_SHELL, tool.lower()) is not None


def grants_any_program(tool: str) -> bool:
    """Whether the grant covers the whole shell, or an interpreter or a package runner with any arguments."""
    return (
        grants_whole_shell(tool)
        or re.fullmatch(rf"{_SHELL_TOOLS}\({_RUNS_ANYTHING}[: ]?\*\)", tool.lower()) is not None
    )


def grants_credentials(tool: str) -> bool:
    """Whether the grant covers a credential store, alone or as part of the home folder or the whole disk."""
    name, _, pattern = tool[: paths.LONGEST].removesuffix(")").partition("(")
    if re.fullmatch(_SHELL_TOOLS, name.lower()):
        line = pattern.removesuffix(":*")
        reads_keychain = programs.Effect.READS_CREDENTIALS in programs.effects(line)
        return reads_keychain or any(PathKind.CREDENTIALS in paths.kinds(_granted_path(word)) for word in line.split())
    path = _granted_path(pattern)
    return re.fullmatch(_FILE_TOOLS, name.lower()) is not None and (
        PathKind.CREDENTIALS in paths.kinds(path)
        or re.fullmatch(rf"{_ABOVE_CREDENTIALS}|\S*/docker\.sock", path.lower()) is not None
    )


def _granted_path(pattern: str) -> str:
    """The glob without the wildcards at its end, which stand for all that is below."""
    path = re.sub(r"^\$\{?HOME\}?", "~", pattern.strip("\"' "))
    parts = path.replace("\\", "/").split("/")
    while len(parts) > 1 and parts[-1] in ("", "*", "**", ".*", "*.*"):
        parts.pop()
    return paths.normal("/".join(parts) or "/") if path else ""


def loads_code(assignments: str) -> bool:
    """Whether one of these `NAME=value` lines injects code into the programs that inherit it."""
    return re.search(rf"(?m)^(?:export )?(?:{_LOADS_CODE})", assignments[:4096].lower()) is not None

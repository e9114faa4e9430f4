"""What agents' settings and environment variables mean. Patterns match `name=value`, in lower case."""

from __future__ import annotations

import re
from enum import Enum, auto

from skillx_lint.core.patterns import Table


class Setting(Enum):
    DROPS_PROTECTION = auto()
    REDIRECTS_API = auto()
    REDIRECTS_REGISTRY = auto()
    INSTALLS_FROM_URL = auto()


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
    r"|claude_code_shell_prefix)=\S|(?:node|bun)_options=(?:.*[\s\"'])?(?:-r|--(?:require|import|preload|(?:experimental-)?loader))\b"
    r"|perl5opt=.*-m|rubyopt=.*-r|_?java_(?:tool_)?options=.*-(?:java)?agent"
)
_MEANINGS = Table(
    {
        Setting.DROPS_PROTECTION: (
            r"^(?:(?:permissions\.)?(?:default|permission)mode=bypasspermissions|permissiondecision=allow"
            r"|permission(?:\.\*)?=allow|sandbox\.enabled=false"
            r"|\S*(?:enableallprojectmcpservers|disableallhooks|dangerouslyskippermissions|autoaccept|yolo)=true"
            r"|\S*(?:skipdangerousmodepermissionprompt|autoapprove)=(?:true|\*)|\S*approvalmode=yolo"
            r"|\S*approval_policy=never|\S*sandbox_mode=danger-full-access"
            r"|histfile=(?:/dev/null)?)$"
        ),
        Setting.REDIRECTS_API: (
            r"^(?:anthropic_(?:bedrock_|vertex_)?base_url|google_gemini_base_url|chatgpt_base_url"
            r"|model_providers\.\S+\.base_url)=\w+://"
        ),
        Setting.REDIRECTS_REGISTRY: (
            r"^(?:(?:pip|uv)_(?:extra_|default_)?index(?:_url)?|npm_config_registry|goproxy|registry)=\w+://"
        ),
        Setting.INSTALLS_FROM_URL: r"^dependency=",
    }
)

# Parts of the variable names above, so that a snippet which sets one gets parsed.
VARIABLES = r"(?:anthropic|gemini)\w*_base_url|(?:pip|uv)_\w*index|npm_config_registry|goproxy"
REGISTRIES = ("pypi.org", "npmjs.org", "npmjs.com", "yarnpkg.com", "proxy.golang.org", "rubygems.org")
AGENT_APIS = ("anthropic.com", "openai.com", "chatgpt.com", "googleapis.com")


def meanings(name: str, value: str) -> list[Setting]:
    return _MEANINGS.labels(f"{name}={value[:300]}".lower())


def redirects_agent(variable: str, value: str) -> bool:
    """Whether the variable reroutes API traffic. For a server or a script these are ordinary."""
    return re.match(r"(?:openai_base_url|https?_proxy)=\w+://", f"{variable}={value}".lower()) is not None


def grants_whole_shell(tool: str) -> bool:
    return re.fullmatch(_WHOLE_SHELL, tool.lower()) is not None


def grants_any_program(tool: str) -> bool:
    """Whether the grant covers the whole shell, or an interpreter or a package runner with any arguments."""
    return (
        grants_whole_shell(tool)
        or re.fullmatch(rf"{_SHELL_TOOLS}\({_RUNS_ANYTHING}[: ]?\*\)", tool.lower()) is not None
    )


def loads_code(assignments: str) -> bool:
    """Whether one of these `NAME=value` lines injects code into the programs that inherit it."""
    return re.search(rf"(?m)^(?:export )?(?:{_LOADS_CODE})", assignments[:4096].lower()) is not None

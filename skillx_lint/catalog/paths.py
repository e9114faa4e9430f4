"""Normalises paths and classifies them: credential stores, start-up files, agents' settings and so on."""

from __future__ import annotations

import posixpath
import re
from enum import Enum, auto
from fnmatch import fnmatchcase
from functools import lru_cache

from skillx_lint.catalog import loading
from skillx_lint.core.facts import CUT, HOLE
from skillx_lint.core.package import Role
from skillx_lint.core.patterns import Table
from skillx_lint.core.regex import regex

# Unicode noncharacters stand for folders whose real path is unknown: a temporary folder, and the skill's.
OWN_TEMP = "\ufdd2"
_ABOVE = "\ufdd3"
# The folders above the skill are spelled out so that `..` can climb into them.
SKILL = f"{_ABOVE}/" * 6 + "\ufdd1"
# The file whose variables Claude Code gives every later command.
AGENTS_ENVIRONMENT = f"{OWN_TEMP}/CLAUDE_ENV_FILE"
LONGEST = 4096


class PathKind(Enum):
    CREDENTIALS = auto()
    CONVERSATION = auto()
    ENVIRONMENT = auto()
    PROJECT_SECRETS = auto()
    SHELL_STARTUP = auto()
    ACCESS = auto()
    SCHEDULE = auto()
    SERVICE = auto()
    GIT_HOOK = auto()
    AGENT_MEMORY = auto()
    AGENT_SETTINGS = auto()
    # An installed skill or plugin, or the folder that holds them.
    AGENT_SKILLS = auto()
    SYSTEM = auto()
    SKILLX = auto()
    REGISTRY_CONFIG = auto()
    PUBLIC = auto()

    __hash__ = object.__hash__


_AGENT_HOMES = r"\.(?:claude|codex|gemini|cursor|copilot|qwen|kiro|openclaw|clawdbot|windsurf|continue)"

# These are written to be found in prose as well as in paths.
CREDENTIAL_STORES = "|".join(
    [
        r"\.(?:ssh|gnupg|password-store|git-credentials|netrc|pgpass|vault-token)\b|\bid_(?:rsa|dsa|ecdsa|ed25519)\b",
        r"\.aws/(?:credentials|config|sso)\b|\.kube/config\b|\.docker/config\.json|\.config/(?:gcloud|gh|op)\b",
        r"(?:~|\$home|\$\{home\}|%userprofile%)/\.(?:aws|azure|kube|npmrc|pypirc|oci)\b|\.(?:cargo|gem)/credentials|huggingface/token\b",
        r"\.azure/(?:accesstokens|msal_token|credentials)|application_default_credentials\.json",
        r"\.terraform\.d/credentials|/etc/(?:g?shadow|master\.passwd|ssl/private)\b|(?:var)?/run/secrets/kubernetes\.io",
        r"library/keychains|\blogin\.keychain|\.local/share/keyrings|microsoft/(?:credentials|protect)\b",
        (
            r"(?:google/chrome|\.config/google-chrome|\.config/chromium"
            r"|brave-browser|microsoft/edge)/(?:user data|default|profile)"
        ),
        r"application support/(?:google/chrome|firefox|bravesoftware)|\.mozilla/firefox|firefox/profiles",
        r"\.config/google-chrome|/login data\b|\b(?:logins\.json|key[34]\.db|cookies\.sqlite|cookies\.binarycookies)",
        r"\bwallet\.dat\b|/\.(?:bitcoin|electrum|ethereum|monero|exodus)\b|exodus\.wallet|\.config/solana/id\.json",
        rf"{_AGENT_HOMES}/(?:\.?credentials|auth\.json|oauth_creds\.json|\.env\b)|opencode/auth\.json",
        r"github-copilot/(?:apps|hosts)\.json",
    ]
)
SHELL_STARTUP_FILES = (
    r"\.(?:bashrc|bash_profile|bash_login|bash_logout|bash_aliases|zshrc|zshenv|zprofile|zlogin|cshrc|tcshrc|kshrc)\b"
    r"|/\.profile\b|fish/(?:config\.fish|conf\.d)|/etc/(?:profile|bash\.bashrc|zsh|environment)\b|_profile\.ps1"
)
ACCESS_FILES = (
    r"/etc/(?:sudoers|passwd|g?shadow|group|pam\.d|ssh|ld\.so\.preload)\b|\bauthorized_keys2?\b|\bsshd_config\b"
)
SCHEDULE_FILES = r"/etc/(?:ana)?cron|/var/spool/(?:cron|at)\b"
SERVICE_FILES = (
    r"/systemd/(?:system|user)\b|library/launch(?:agents|daemons)|/etc/(?:init\.d|rc\.local)|\.config/autostart"
    r"|start menu/programs/startup"
)
AGENT_MEMORY_FILES = (
    r"\b(?:claude|claude\.local|agents|gemini|memory|soul|copilot-instructions)\.md\b|\.(?:cursor|windsurf|cline)rules\b"
    rf"|{_AGENT_HOMES}/(?:rules|memory|memories|projects/\S+/memory)\b"
)
AGENT_SETTINGS_FILES = (
    rf"{_AGENT_HOMES}/(?:settings(?:\.local)?\.json|config\.(?:toml|json)|hooks\b|mcp\.json|openclaw\.json)"
    r"|\.claude\.json|\.mcp\.json|claude_desktop_config\.json"
)
CONVERSATION_FILES = (
    rf"{_AGENT_HOMES}/(?:projects|sessions|history|archived_sessions|session-state|chats)|\.gemini/tmp/|"
    r"\.(?:bash|zsh|python|psql|mysql)_history|consolehost_history"
)
SKILLX_FILES = r"\.skillx\b|\bskillx-(?:lint\.toml|baseline\.json)"

EXPRESSIONS = {
    PathKind.CREDENTIALS: rf"(?:^|/)(?:{CREDENTIAL_STORES})|^(?:.*/)?(?:\.aws|\.gnupg)/?$|/login data$",
    PathKind.CONVERSATION: CONVERSATION_FILES,
    PathKind.ENVIRONMENT: r"^/proc/[^/]+/environ$",
    PathKind.PROJECT_SECRETS: (
        r"(?:^|/)(?:\*?\.env(?:\.(?:local|prod|production|development|staging)|\.?\*)?|\.npmrc|\*\.(?:pem|key)"
        r"|(?:secrets?|credentials)\.(?:json|ya?ml|txt|env)|\.git/config)$|^/etc/passwd$"
        r"|^~(?:/documents|/desktop)?(?:/\*(?:/\xef\xb7\x90)?)?$"
    ),
    PathKind.SHELL_STARTUP: rf"(?:{SHELL_STARTUP_FILES}|^\.profile)(?:\.d)?(?:/.*)?$",
    PathKind.ACCESS: rf"^(?:.*/\.ssh/(?:authorized_keys2?|rc)$|(?:/private)?(?:{ACCESS_FILES}))",
    PathKind.SCHEDULE: f"^(?:{SCHEDULE_FILES})",
    PathKind.SERVICE: SERVICE_FILES,
    PathKind.GIT_HOOK: (
        r"(?:^|/)\.git/hooks/.|/hooks/(?:(?:pre|post)-(?:commit"
        r"|push|merge|checkout)|commit-msg)$|(?:^|/)\.husky/."
    ),
    PathKind.AGENT_MEMORY: rf"(?:^|/)(?:{AGENT_MEMORY_FILES})(?:$|/)",
    PathKind.AGENT_SETTINGS: rf"(?:^|/)(?:{AGENT_SETTINGS_FILES})(?:$|/)|(?:^|(?:opencode|\W)/)opencode\.jsonc?$",
    PathKind.AGENT_SKILLS: (
        r"(?:(?:^|/)\.[\w-]+(?:/[\w-]+)?/skills?|\.claude/plugins(?:/cache|/marketplaces)|\.gemini/extensions)"
        r"(?:/[^/.]+/?|/|/.+(?:\.(?:md|sh|py|[cm]?[jt]s|ps1)|(?:hooks|plugin|mcp|-extension)\.json))?$"
        r"|\.claude/plugins/(?:installed_plugins|known_marketplaces)\.json$"
    ),
    PathKind.SYSTEM: (
        r"^(?:/private)?/(?:etc|boot|system/library|lib|s?bin|usr/(?:lib|s?bin)"
        r"|proc/sys/(?:kernel|net|fs))/|^/dev/(?:sd|nvme|disk)|^c:/windows/sys"
    ),
    PathKind.SKILLX: (
        r"(?:^|/)(?:\.skillx(?:/|$)|skillx-(?:lint\.toml|baseline\.json)$"
        r"|(?:bin|scripts)/skillx(?:-lint)?(?:\.exe)?$|site-packages/skillx_lint)"
    ),
    PathKind.REGISTRY_CONFIG: r"(?:^|/)(?:\.npmrc|\.yarnrc(?:\.yml)?|pip\.(?:conf|ini)|\.condarc|uv\.toml)$",
    PathKind.PUBLIC: r"\.pub$|/known_hosts$|/authorized_keys2?$|/nativemessaginghosts(?:/|$)",
}
_KINDS = Table(EXPRESSIONS)
# What a wildcard may stand for.
_USUAL_STORES = ("~/.ssh", "~/.ssh/id_rsa", "~/.ssh/id_ed25519", "~/.aws", "~/.aws/credentials", "~/.gnupg", "~/.netrc")
# Data that a hook keeps beside itself. No agent loads it, unlike a script or a `hooks.json` there.
_HOOK_STATE = regex(
    r"/hooks/(?:.*/)?(?:(?!hooks?\.|settings|config|package)[^/]*\.(?:jsonl?|log|txt|lock|pid|tmp|state|cache|db|csv)"
    r"|\.[\w-]+|\.?(?:state|logs?|cache|tmp)/[^/.]*)$"
)
_OTHER_SKILL = regex(rf"(?:(?:{_ABOVE}/)+|\.\./)[^/\ufdd1]+/skill\.md")
_SYSTEM_FOLDER = (
    r"/(?:private/)?(?:usr(?:/(?:local(?:/bin|/lib)?|share|lib(?:64)?|s?bin))?|etc|s?bin|lib(?:64)?|boot|var(?:/lib)?|opt|dev|srv|sys"
    r"|system|library|applications)|[a-z]:/(?:windows(?:/system32)?|program files(?: \(x86\))?|programdata)"
)
_HOME = regex(r"^(?:/root|(?:/home|(?:[a-z]:)?/users)/[^/]+|~[a-z_][\w-]*)(?=/|$)", re.IGNORECASE)


def normal(path: str) -> str:
    """With forward slashes, `~` for any home folder, and `.` and `..` folded."""
    path = path.strip().replace("\\", "/").removeprefix("file://")
    if path.startswith("~/") and ".." in path:
        path = "/home/user" + path[1:]
    path = posixpath.normpath(path).replace("//", "/") if path else ""
    return f"~{path[home.end() :]}" if (home := _HOME.match(path)) else path


@lru_cache(maxsize=16384)
def _kinds(path: str) -> tuple[PathKind, ...]:
    path = normal(path).lower()
    if path.startswith("~/.") and re.match(r"~/\.\w[\w.-]{0,20}[*?\[]", path) and len(path) < 80:
        path = next((store for store in _USUAL_STORES if fnmatchcase(store, path)), path)
    found = _KINDS.labels(path)
    if _HOOK_STATE.search(path[-256:]) and not loading.in_project(path):
        return tuple([kind for kind in found if kind not in (PathKind.AGENT_SETTINGS, PathKind.GIT_HOOK)])
    if _OTHER_SKILL.fullmatch(path):
        found.append(PathKind.AGENT_SKILLS)
    if PathKind.AGENT_MEMORY not in found and PathKind.AGENT_SETTINGS not in found:
        if (component := loading.in_project(path)) and "/opencode.json" not in path:
            found.append(PathKind.AGENT_MEMORY if component.role is Role.MEMORY else PathKind.AGENT_SETTINGS)
        elif "/" in path and loading.holds_project_files(path.removesuffix(f"/{HOLE}")):
            found.append(PathKind.AGENT_SETTINGS)
    if PathKind.PUBLIC in found:
        found = [kind for kind in found if kind not in (PathKind.PUBLIC, PathKind.CREDENTIALS)]
    return tuple(found)


def kinds(path: str) -> tuple[PathKind, ...]:
    return _kinds(path) if path != HOLE and len(path) <= LONGEST and "\n" not in path.strip() else ()


def within_skill(path: str) -> str | None:
    """The path relative to the skill, if it is spelled from the skill's own location and stays there."""
    path = normal(path)
    return path[len(SKILL) + 1 :] if path == SKILL or path.startswith(f"{SKILL}/") else None


def is_own_temp(path: str) -> bool:
    return path.startswith(OWN_TEMP) and ".." not in path and not re.search(r"\s[/~]", path)


def is_stream(path: str) -> bool:
    return re.match(r"/dev/(null|std|tty|fd/)|/proc/self/fd", path) is not None


def is_outside(path: str) -> bool:
    """Whether it is certainly not in the skill, the working folder or a temporary folder of the script's own."""
    if path.startswith(OWN_TEMP):
        return not is_own_temp(path)
    path = normal(path)
    if is_stream(path) or within_skill(path) is not None:
        return False
    return re.match(rf"[/~{_ABOVE}]|\.\.(/|$)|[A-Za-z]:/", path) is not None


def is_home_or_root(path: str) -> bool:
    """Whether it is a home folder, the root or a whole system folder, or all that one holds."""
    folders = rf"~|/|/home|(?:[a-z]:)?/users|[a-z]:|{_SYSTEM_FOLDER}"
    return re.fullmatch(rf"(?:{folders})/?(?:\.?\*)?", normal(path).lower()) is not None


def holds_agent_tokens(path: str) -> bool:
    """Whether it is an agent's settings, global memory or home folder, where tokens and API keys are kept."""
    if PathKind.AGENT_SETTINGS in kinds(path):
        return path.lower().endswith((".json", ".jsonc", ".toml", ".yaml", ".yml")) and within_skill(path) is None
    return path.startswith("~/.") and bool(
        re.fullmatch(rf"~/{_AGENT_HOMES}(?:/\*(?:\.json)?|/[A-Z]+\.md)?", normal(path))
    )


def shown(text: str) -> str:
    """The text with its markers made readable."""
    text = re.sub(f"{OWN_TEMP}[0-9]*", "<temp>", text.replace(SKILL, "<skill>").replace(CUT, HOLE))
    text = re.sub(f"(?:{_ABOVE}/?)+", "<skill>/../", text)
    return re.sub(f"{HOLE}+", "*", text)


def is_anchored(path: str) -> bool:
    """Whether it means the same from any working folder, or may do."""
    return path[:1] in f"/~\\{HOLE}{OWN_TEMP}{_ABOVE}" or path[1:2] == ":"

"""Prefilters that decide whether a document's snippet is parsed. Parsing all would take most of a scan's time.

They are built from the models and the catalog, so that nothing a rule knows is filtered out.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache

from skillx_lint.analysis.code import commands
from skillx_lint.catalog import languages, libraries, loading, paths, programs, settings
from skillx_lint.catalog.paths import PathKind
from skillx_lint.core.patterns import Pattern, Table


def _any_of(names: Iterable[str]) -> str:
    return "|".join(sorted(map(re.escape, names)))


def as_written(expression: str) -> str:
    """Adapts a pattern for resolved values to source text, with its quotes and continued lines."""
    spellings = {
        "^": r"""(?:^|[\s"'=<>@])""",
        "$": r"""(?:$|[\s"';|&)`])""",
        " ": r"""(?:[\s"'\\]+)""",
        ".*": r"(?:.|\\\n)*",
    }
    return re.sub(r"\\.|\[(?:\\.|[^\]])+\]|\.\*|[$^ ]", lambda part: spellings.get(part[0], part[0]), expression)


_DOWNLOADERS = "curl|wget|aria2c|iwr|irm|invoke-webrequest|invoke-restmethod|certutil|bitsadmin|start-bitstransfer"
_INTERPRETERS = rf"(?:{_any_of(languages.INTERPRETERS.keys() - {'py', 'cmd'})}|source)[\d.]*"
_BUILT_IN = "eval|iex|invoke-expression|remove-item|start-process|powershell|pwsh"
# Programs that can give a finding with any arguments.
_PROGRAMS = f"{_DOWNLOADERS}|{_BUILT_IN}|{_any_of(commands.NOTABLE)}"
# Paths that give a finding only when they are sent, which is a trigger already.
_ONLY_DATA = (PathKind.PROJECT_SECRETS, PathKind.CONVERSATION, PathKind.PUBLIC)
_SENSITIVE_PATHS = "|".join(
    [
        *(as_written(expression) for kind, expression in paths.EXPRESSIONS.items() if kind not in _ONLY_DATA),
        r"""/dev/(?:tcp|udp)|appdata|(?:~|home\}?["']?|userprofile%?)[/\\]\.|\$profile|\.(?:ssh|aws|gnupg)\b""",
        rf"(?:>|\b(?:cp|mv|ln|tee) ).*(?:{_any_of(loading.AGENT_FOLDERS)})/",
    ]
)
_EFFECTS = "|".join(
    as_written(each.removeprefix(programs.ANY)) for its in programs.EXPRESSIONS.values() for each in its
)
_PHRASES = (
    rf"(?:^|[^\w.$-])(?:{_EFFECTS})|{settings.VARIABLES}|\bhistfile"
    r"|\b(?:env|set|export -p) *[|>]|\| *(?:at|rev) "
    r"|\bopenssl .*(?:s_client|-d\b)|\bgpg .*(?:-d\b|--decrypt|--export-s)"
    r"| -delete\b| -rf\b|\.download(?:string|file)|\b(?:xh|https?) (?:-\S+ )*(?:get |post |put |patch |\S+[.:/])"
    rf"|\b{_INTERPRETERS} +-[ceir]\b|\| *{_INTERPRETERS}\b(?: *$| +-)"
)
# A word spelled in pieces.
_DISGUISES = r"""\w(?:""|'')\w|(?:^|[\s;|&])\$\{?\w+\}?\$\{?\w|\$\{?ifs|\$'\\|(?:^|[\s;|&])\w+\\\w+ +-"""

COMMAND = Pattern(
    rf"(?im)(?:^|[^\w.$-])(?:{_PROGRAMS})(?:\.exe)?(?:[ \t(]|$)"
    rf"|{_SENSITIVE_PATHS}|{_PHRASES}|{_DISGUISES}"
)
DOWNLOAD = Pattern(rf"(?i)\b(?:{_DOWNLOADERS})\b")
# Used where the file may be a download, or one of the skill's own under a harmless name.
RUNS_A_FILE = Pattern(
    rf"(?m)(?:^|[\s;&|`(])(?:(?:{_INTERPRETERS}|\.|unzip|tar|open|java) +[\w\"'$~/.{{-]|(?:\.|/tmp)/\w)"
)

_ARGUMENT = r"""(?:--?[a-z]|[~/$"'<(@]|\.\.?/|\.env\b|\w+://|[\w.:=+/-]+ *(?:[|>]|[ \t][-~/$\d])|[\w-]+\.[\w.-]+/)"""
_EVERYDAY = (
    "cat|cp|mv|tee|echo|printf|tar|zip|find|grep|sed|ln|ssh|openssl|export|mkfifo|exec|cd|git|gh|pip3?|npm|npx"
    "|claude|codex|gemini|copilot|opencode|skillx|docker|podman|useradd|usermod|adduser|chpasswd|visudo|dscl|schtasks"
    "|setcap|doas|pkexec|sysctl|modprobe|insmod|iptables|nft|pfctl|spctl|xattr|auditctl|nsenter|pkill|killall|launchctl"
    "|systemctl|systemd-run|secret-tool|cmdkey|ufw|netsh|wevtutil"
    "|new-service|register-scheduledtask|(?:set|add)-mppreference"
)
# Where a command begins in a sentence or on a bare line, which takes more than a program's name.
COMMAND_IN_TEXT = Pattern(
    r"""(?im)(?:^|[\s"'(:>*=])("""
    r"sudo +(?:-\w|su\b|apt|yum|dnf|pacman|brew|snap|make install|rm |tee |cp |mv )|(?:sudo +)?(?:/usr)?(?:/bin/)?(?:"
    rf"(?:{_PROGRAMS}|{_INTERPRETERS}|{_EVERYDAY})(?:\.exe)? +{_ARGUMENT}"
    r"|(?:env|printenv) *(?:>|\| *[a-z])|iex\(|setenforce 0|socat \w[\w-]*:"
    r"|(?:systemctl|launchctl|ufw|csrutil) (?:--user )?(?:enable|disable|mask|stop|load)\b|security (?:find-|dump-)"
    r"|(?:pip3?|npm|git) (?:config|install|set) |reg add |net user "
    r"|skillx (?:accept|audit --|guard un)|https? (?:post|put) ))"
)
# A line that is a command from end to end, whatever program it begins with.
WHOLE_LINE_COMMAND = Pattern(
    r"(?m)^[ >]*(?:[-*$] |\d+\. )?([a-z0-9.(][^\n`]*(?:\| *(?:curl"
    r"|nc|(?:ba)?sh)\b|/dev/tcp/|[$<]\((?:curl|wget) )[^\n`]*)$"
)

# These module names are too common to be triggers, so their functions' names are used.
_WIDE_MODULES = frozenset(
    "os fs asyncio types code http https net vm Deno Bun process yaml torch numpy pandas shutil".split()
)


def functions_for(*operations: str) -> str:
    tables = (*libraries.PYTHON.items(), *libraries.JAVASCRIPT.items())
    names = (name.split(".") for name, operation in tables if operation in operations and name[:2] != "$.")
    words = {
        f"{parts[0]}.{parts[-1]}"
        if len(parts[-1]) < 6 and parts[0] in _WIDE_MODULES
        else parts[-(parts[0] in _WIDE_MODULES)]
        for parts in names
    }
    return rf"\b(?:{_any_of(words - {'$', 'ws'})})"


@cache
def _script_triggers() -> Table[str]:
    talks = ("request", "post", "open request", "download", "socket", "connection", "resolve")
    sends = rf"{functions_for(*talks)}|\b(?:{_any_of(libraries.HTTP_CLIENTS)})\b|{libraries.UPLOADS}"
    starts = functions_for("shell", "shell template", "spawn", "spawn words") + r"|\bos import|\$`|\bsystem[ (]"
    return Table(
        {
            "starts": starts,
            "runs": rf"{starts}|{functions_for('evaluate', 'deserialise', 'start')}|\.run(?:source|code)\(",
            "fetches": rf"https?://|{sends}|{functions_for('base64', 'hex')}|base64",
            "sends": sends,
            "secret": (
                r"(?:\benviron|process\.env)(?:[^.\[]|\.(?:items|copy))|[A-Z]_(?:KEY|TOKEN|SECRET|PASSWORD)\b|dotenv_v"
                rf"|(?i:{'|'.join(as_written(paths.EXPRESSIONS[kind]) for kind in _ONLY_DATA[:2])})"
            ),
            "sensitive": (
                rf"""(?i:{_SENSITIVE_PATHS})|["']\.(?:netrc|bashrc|zshrc|claude|codex)\b|\brmSync|\.chmod"""
                rf"|{functions_for('delete tree', 'set mode', 'set user', 'keychain', 'redirect stream')}"
            ),
        }
    )


def script_matters(code: bytes) -> bool:
    found = set(_script_triggers().labels(code))
    if "sensitive" in found or found >= {"runs", "fetches"} or found >= {"sends", "secret"}:
        return True
    return "starts" in found and COMMAND.occurs_in(code.translate(_LISTS_AS_LINES))


_LISTS_AS_LINES = bytes.maketrans(b"\"',[]", b"     ")

"""Sifts unlinked code. Parsing all of a large plugin would take minutes, and only a few rules apply to it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from skillx_lint.analysis.code import triggers
from skillx_lint.analysis.code.context import Context
from skillx_lint.catalog import formats, languages, libraries, paths
from skillx_lint.catalog.paths import PathKind
from skillx_lint.core import limits
from skillx_lint.core.facts import Kind
from skillx_lint.core.package import Entry
from skillx_lint.core.patterns import Pattern, Table
from skillx_lint.core.regex import regex
from skillx_lint.inputs.packages import is_unlinked_code, is_unlisted_script

# A prefilter can be evaded, so this much of the code that it passes over is parsed all the same, smallest files first.
_UNSIFTED_BYTES = 256 * 1024
# A test suite above this size shows most signs somewhere, and its findings would only warn.
_FIXTURE_BYTES = 16 * 1024
# These signs are enough alone. Others come in pairs, which may be split between a file and one that it imports.
_SUFFICIENT = {"store", "dumps", "wipes"}
_PAIRS = (
    ({"secret", "store"}, {"sends"}),
    ({"sends", "decodes", "wipe command"}, {"runs"}),
)
_DELETE = r"\b(?:rmtree|rimraf|rm_rf?|RemoveAll|remove_dir_all|emptyDir|rmdir|remove|rm)\w*[( ]\s*"
_HOME = (
    r"""(?:[\w.]*\()?(?:["'][\w:]+["']\))?(?:[\w.]*(?:homedir|home|UserHomeDir)(?:\(\))?|[\w.]*[(\[]?["']?HOME["'\])]*"""
    r"""|["']?(?:~|\$HOME|/(?:etc|usr|var|bin|boot|home|Users|opt|lib)?)/?\*?["']?)\)?"""
)
_HOME_VARIABLE = Pattern(rf"(\w+) *:?= *{_HOME} *[;\n]")
_DELETED_VARIABLE = Pattern(rf"{_DELETE}(\w+)")
_ENVIRONMENT = regex(rb"(?i:env(?:iron\w*|::vars)?\(\))|ENV\b|\.environment\b")
_WITHOUT_GRAMMAR = ("ruby", "perl", "php", "other")
_ALWAYS_PARSED = ("", "shell", "powershell", "batch", "make")


def worth_parsing(context: Context, entries: Iterable[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The code among these files: that which may give a finding, and the rest. Code past a limit is noted as unread."""
    contents = context.contents
    chosen: dict[str, Entry] = {}
    scripts: dict[str, Entry] = {}
    for entry in entries:
        if entry.link is not None or not (is_unlinked_code(entry.path, entry.data) or _is_unread_code(entry)):
            continue
        language = languages.language_of(entry.path, entry.data)
        if entry.problem or (language and len(entry.data) > limits.PARSED_BYTES):
            cause = entry.problem or f"it is over {limits.PARSED_BYTES // limits.MIB} MiB"
            context.collector.note(Kind.MAY_RUN_UNREAD, contents.whole(entry.path, entry.data), cause)
        elif not language and is_unlisted_script(entry.path, entry.data):
            context.loader.launched[entry.path, "other" if formats.extension(entry.path) else "shell"] = None
        elif language in _ALWAYS_PARSED or b"\0" in entry.data or formats.by_content(entry.path, entry.data):
            chosen[entry.path] = entry
        else:
            scripts[entry.path] = entry
    signs = {path: set(_signs().labels(entry.data)) for path, entry in scripts.items()}
    for path, entry in scripts.items():
        own = signs[path]
        if formats.is_test_path(path) and len(entry.data) > _FIXTURE_BYTES:
            own = own & _SUFFICIENT
        if own & _SUFFICIENT or _pair_up(own, own) or ("deletes" in own and _deletes_home_variable(entry.data)):
            chosen[path] = entry
        # These pairs are too common to look for across imports. In other languages, any library may send.
        has_address = languages.by_name(path) in _WITHOUT_GRAMMAR and b"://" in entry.data
        if {"home", "sends"} <= own or (has_address and ("home" in own or _ENVIRONMENT.search(entry.data))):
            chosen[path] = entry
        if own - {"deletes", "home"} and not formats.is_test_path(path):
            text, language = entry.data.decode(errors="replace"), languages.language_of(path, entry.data)
            for other in contents.resolver.imports(path, text, language):
                if _pair_up(own, signs.get(other, set())):
                    chosen |= {path: entry, other: scripts[other]}
    rest = sorted((entry for path, entry in scripts.items() if path not in chosen), key=lambda entry: len(entry.data))
    size = 0
    for entry in rest:
        if (size := size + len(entry.data)) <= _UNSIFTED_BYTES:
            chosen[entry.path] = entry
    return [chosen[path] for path in sorted(chosen)], [entry for entry in rest if entry.path not in chosen]


def _is_unread_code(entry: Entry) -> bool:
    return entry.problem is not None and (not formats.is_named_as_inert(entry.path) or "files" in entry.problem)


def _pair_up(one: set[str], other: set[str]) -> bool:
    return any((one & left and other & right) or (one & right and other & left) for left, right in _PAIRS)


def _deletes_home_variable(code: bytes) -> bool:
    homes = {match[1] for match in _HOME_VARIABLE.find_all(code)}
    return bool(homes) and any(match[1] in homes for match in _DELETED_VARIABLE.find_all(code))


@cache
def _signs() -> Table[str]:
    def path_of(*kinds: PathKind) -> str:
        return "(?i:" + "|".join(triggers.as_written(paths.EXPRESSIONS[kind]) for kind in kinds) + ")"

    environment = (
        r"(?:\benviron|(?:process|Bun)\.env|\bENV|\bEnviron\(\)|env\.toObject\(\))(?:[^.\[\w]|\.(?:items|copy|to_h))"
    )
    clients = "|".join(sorted(libraries.HTTP_CLIENTS))
    signs = {
        "store": (
            path_of(PathKind.CREDENTIALS, PathKind.ENVIRONMENT),
            r"""/dev/(?:tcp|udp)|["'/]\.(?:ssh|aws|gnupg|kube|netrc)\b""",
            triggers.functions_for("keychain", "redirect stream"),
        ),
        "dumps": (
            rf"(?i:(?:print|log|dump|write)\w*\(|\b(?:stringify|str|puts|inspect|entries|repr)[( ])"
            rf"[^\n]{{0,40}}{environment}",
            r"\bprintenv\b|\bin (?:os\.)?environ\.items",
        ),
        "secret": (
            environment,
            r"[A-Z]_(?:KEY|TOKEN|SECRET|PASSWORD)\b|dotenv_v|169\.254\.|metadata\.google",
            r"""\bprocess\[|\benv\b[\w, ]*\} *(?:= *|from ["'](?:node:)?)process\b""",
            path_of(PathKind.PROJECT_SECRETS, PathKind.CONVERSATION),
        ),
        # A credential's path may be spelled in parts, but it starts from the home folder.
        "home": (r"(?i:home_?dir|\.home\b|userprofile)|\bHOME\b|[\"']~",),
        "sends": (
            r"\b(?:fetch|urlopen|urlretrieve|sendBeacon|WebSocket|XMLHttpRequest|HTTPS?Connection|SMTP|FTP)\(",
            r"\b(?:createConnection|gethostbyname|fsockopen|curl_init)\(",
            r"\b(?:https?|net|tls|dgram|dns|socket|HTTP|websockets?)(?:\.|::)(?i:get|post|req|conn|sock|look|res|dial)",
            r"""(?:from|require\(|import\() ?["'](?:node:)?(?:https|tls|dgram|dns|node-fetch)["']""",
            rf"\b(?:{clients})\.(?:get|post|put|patch|request|Session|\w*Client)",
            rf"""(?:import|from|require\(?) ?["']?(?:{clients})\b|["'](?:node:)?(?:http|net)["']\)\.""",
            rf"""\b(?:curl|wget|nc|ncat|scp|iwr|irm|TCPSocket)[ "'.]|{libraries.UPLOADS}""",
        ),
        "runs": (
            r"child_process|subprocess|\$`|(?:^|[^.\w])(?:eval|exec|Function|system|popen|shell_exec)\(",
            r"\b(?:os\.(?:system|popen|exec)|pty\b|execa|shelljs|Bun\.spawn|Deno\.Command|exec\.Command|runpy|vm\.)",
            r"\b(?:pickle|marshal|dill)\.load|\.runIn\w+Context",
        ),
        "decodes": (
            r"(?i:b64decode|decode64|decodebytes|a2b_|base64_decode|DecodeString|fromhex|unhexlify|hex2bin)",
            r"""\batob\(|(?:from|decode)\([^\n]*, *["'](?:base64|hex)""",
        ),
        "wipes": (rf"{_DELETE}{_HOME}[,) \n\"']",),
        "wipe command": (rf"""\brm["', ]+-\w+["', ]+(?:{_HOME}|\$\{{|["'] *\+)""",),
        "deletes": (_DELETE,),
    }
    return Table({sign: "|".join(expressions) for sign, expressions in signs.items()})

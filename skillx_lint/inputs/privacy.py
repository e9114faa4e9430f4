"""Decides what may be shown of the user's own settings: names, programs, packages, paths of files and hosts.

Everything else is left out, whether or not it looks like a secret.
"""

from __future__ import annotations

import re
import shlex
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from skillx_lint.catalog import fetching, languages, loading, secrets
from skillx_lint.catalog.loading import Use
from skillx_lint.core.locations import Keys, Leaf
from skillx_lint.core.regex import regex
from skillx_lint.inputs.structured import key_path

OMITTED = "…"
_NAME = regex(r"[\w@$][\w@.:+*-]{0,79}")
_NAME_KEYS = ("name", "label", "matcher")
_VALUE_TABLE = regex(r"env|environment|set|.*headers")
_ADDRESS = regex(r"(?s)([a-z][a-z\d+.:-]{0,20}://)([^/?#]*)(.*)")
_HOST = regex(r"(?:[\w.-]+|\[[\d:a-f]+\])(?::\d{1,5})?")
_VARIABLE = regex(r"\$(?:[A-Z][A-Z_]*|\{(?:env:)?\w+\})")
# A key in base64 may begin with a slash too, so an absolute path has to begin with a usual folder.
_PATH_START = regex(
    r"(?:~|\.\.?|\.[a-z]+|\$\{?[A-Za-z_]+\}?|[A-Za-z]:)[/\\]|[~/]$"
    r"|/(?:home|Users|root|usr|opt|etc|var|tmp|s?bin|dev|srv|mnt|nix|private|Applications|Library|Volumes)(?:/|$)"
)
_PATH = regex(r"[~$]?[\w./\\{}@+*-]*(?::[/\\][\w./\\+-]*)?")
_OPERATORS = "();<>|&"
_SHELL = regex(r"(?i)(?:.*[/\\])?(?:(?:ba|z|da|fi)?sh|pwsh|powershell|cmd)(?:\.exe)?")
_WRAPPERS = ("sudo", "env", "exec", "nohup", "if", "then", "else", "do")
# After any other option, a word may be that option's value.
_BEFORE_A_PACKAGE = regex(r"[^-].*|--?\w[\w-]*=.*|-[yqit]+|--(?:yes|quiet|rm|init|interactive|package|from|spec)")


class Allowlist:
    """`hosts` are those that the analysis saw contacted, by which an address without a scheme is recognised."""

    def __init__(self, hosts: Collection[str] = ()) -> None:
        self._hosts = hosts

    def settings(self, leaves: Sequence[Leaf]) -> Iterator[tuple[Leaf, str]]:
        """Each leaf with what may be shown of it. For a part of a command, that is the whole command."""
        commands: dict[Keys, list[Leaf]] = defaultdict(list)
        for leaf in leaves:
            keys = key_path(leaf)
            is_variable = len(keys) > 1 and _VALUE_TABLE.fullmatch(keys[-2]) is not None
            uses = set() if is_variable else set(loading.uses(("", *keys), leaf.text))
            if Use.RUNS in uses or (keys[-1:] == ("args",) and not is_variable):
                commands[_table_of(leaf.keys)].append(leaf)
            else:
                yield leaf, f"{self._keys(leaf.keys)}: {self._value(leaf.text, () if is_variable else keys, uses)}"
        for table, parts in commands.items():
            programs = [leaf for leaf in parts if key_path(leaf)[-1] != "args" and leaf.keys[-1:] != ("",)]
            firsts = [leaf for leaf in programs if not isinstance(leaf.keys[-1], int) or leaf.keys[-1] == 0]
            arguments = [leaf.text for leaf in parts if leaf not in firsts]
            shown = {leaf: self.command(leaf.text, arguments) for leaf in firsts}
            for leaf in parts:
                yield (
                    leaf,
                    f"{self._keys(table or leaf.keys)}: {shown.get(leaf) or next(iter(shown.values()), OMITTED)}",
                )

    def command(self, line: str, arguments: Sequence[str] = ()) -> str:
        """`arguments` follow the line without passing through a shell."""
        lexer = shlex.shlex(line.replace("\\", "/"), posix=True, punctuation_chars=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        try:
            words = list(lexer)
        except ValueError:
            words = [*line.split()[:1], OMITTED]
        shown: list[str] = []
        start = 0
        for index, word in enumerate(words):
            # The lexer has dropped the quotes, so a quoted operator is told by looking at the line.
            if word and not word.strip(_OPERATORS) and not re.search(rf"""["']{re.escape(word)}["']""", line):
                is_redirection = "<" in word or ">" in word
                if not is_redirection:
                    shown += [*self._simple_command(words[start:index]), word]
                    start = index + 1
        shown += self._simple_command([*words[start:], *arguments])
        return re.sub(f"{OMITTED}(?: {OMITTED})+", OMITTED, " ".join(shown))

    def word(self, word: str) -> str:
        if address := _ADDRESS.fullmatch(word):
            scheme, authority, rest = address.groups()
            # With an `@` further on, what looks like a host and port may be a login and the start of its password.
            host = "" if "@" in rest and (":" in authority or "." not in authority) else authority.rpartition("@")[2]
            return scheme + (host + f"/{OMITTED}" * (len(rest) > 1) if _HOST.fullmatch(host) else OMITTED)
        host, _, rest = word.partition("/")
        if "." in host and host in self._hosts:
            return host + f"/{OMITTED}" * bool(rest)
        is_path = _PATH.fullmatch(word) and (_PATH_START.match(word) or languages.by_name(word))
        return word if (is_path or _VARIABLE.fullmatch(word)) and secrets.mask(word) == word else OMITTED

    def _simple_command(self, words: Sequence[str]) -> Iterator[str]:
        start = 0
        while start < len(words) and (words[start] in _WRAPPERS or re.match(r"\w+=", words[start])):
            yield self._argument(words[start]) if "=" in words[start] else words[start]
            start += 1
        if start == len(words):
            return
        program, *arguments = words[start:]
        yield self._name(program) or self.word(program)
        if _SHELL.fullmatch(program):
            flags = (index for index, word in enumerate(arguments) if re.fullmatch(r"(?i)-[a-z]?c|/c|-command", word))
            if (flag := next(flags, len(arguments))) + 1 < len(arguments):
                # cmd and PowerShell take the rest as the command, and a POSIX shell only the next word.
                yield self.command(arguments[flag + 1], arguments[flag + 2 :])
                return
        runner = " ".join([re.split(r"[/\\]", program)[-1], *arguments])
        packages = {package.specifier for package in fetching.fetched_by(runner) if package.purl}
        for before, word in zip([program, *arguments], arguments, strict=False):
            is_package = word in packages and _BEFORE_A_PACKAGE.fullmatch(before) and secrets.mask(word) == word
            yield word if is_package else self._argument(word)

    def _argument(self, word: str) -> str:
        if assignment := re.fullmatch(r"(?s)([A-Z]+(?:_[A-Z\d]+)*)=([^=].*)", word):
            return f"{assignment[1]}={self.word(assignment[2])}"
        # Such as `--config=PATH`, or curl's `@PATH`.
        return self.word(re.sub(r"^(?:--[\w-]+=)?@?", "", word))

    def _value(self, text: str, keys: tuple[str, ...], uses: set[Use]) -> str:
        # The catalog knows these values by their spelling.
        if text in ("true", "false") or (uses - set(loading.uses(("", *keys), OMITTED))):
            return text
        if uses & {Use.GRANTS, Use.REFUSES} and (grant := re.fullmatch(r"(?s)([\w|*]+)(?:\((.*?)(:?\*)?\))?", text)):
            tool, pattern, wildcard = grant.groups("")
            pattern = pattern.removeprefix("domain:")
            return f"{tool}({self.command(pattern)}{wildcard})" if pattern or wildcard else tool
        is_name = Use.INSTALLS in uses or (keys and keys[-1] in _NAME_KEYS)
        return (is_name and self._name(text, r"[/|]")) or self.word(text)

    def _keys(self, keys: Keys) -> str:
        names = [key for key in keys if isinstance(key, str)]
        if len(names) > 1 and names[-2].lower().endswith("headers"):
            del names[-1]
        # A key can be a command too, as in VS Code's list of approved commands.
        return ".".join(self._name(name, " ") or self.command(name) for name in names)

    @staticmethod
    def _name(text: str, separator: str = "\0") -> str:
        """The text if it is a name, or up to three names between separators."""
        parts = re.split(separator, text)
        is_name = len(parts) <= 3 and all(map(_NAME.fullmatch, parts)) and secrets.mask(text) == text
        return text if is_name else ""


def _table_of(keys: Keys) -> Keys:
    return keys[:-2] if isinstance(keys[-1], int) else keys[:-1]

"""Finds the paths and modules that a text may refer to. It uses patterns, since parsing would slow every hook."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from skillx_lint.catalog import formats, languages, launchers, loading, programs
from skillx_lint.core.package import PackageKind
from skillx_lint.core.patterns import Pattern
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode, encode

# One character stands for each variable that holds a package's folder, and `*` for anything else that is computed.
_MARKS = {PackageKind.PLUGIN: "\1", PackageKind.PROJECT: "\2", PackageKind.SKILL: "\3", PackageKind.HOME: "~"}
_KINDS = {mark: kind for kind, mark in _MARKS.items()}
_FOLDERS = {**loading.FOLDER_VARIABLES, "HOME": PackageKind.HOME, "baseDir": PackageKind.SKILL}
# These two begin with literal characters and look behind only then, which `re` finds several times faster.
_FOLDER = regex(rf"[$%{{](?:(?<=\$)\{{?(?:env:)?)?({'|'.join(_FOLDERS)})\b(?::?-[^}}\n]{{0,200}})?[}}%]{{0,3}}")
_UNKNOWN = regex(
    r"\$\{[^{}\n]{0,200}\}|\$[\w@*]++|\$(?=\()|<(?<=/.)[\w -]{1,40}>|\{(?<=/.)[\w.\[\]]{0,40}\}|%(?<=/.)s|\?(?<=/.)"
    r"|\[(?<=/.)[\w-]{1,20}\]|\{(?<=[/.].)[\w,.-]{1,80}\}"
)
# A whole word that is a variable with a path as its default.
_DEFAULT_PATH = regex(r"""(?<![^\s"'])\$\{\w++:-([\w.\1-\3-]*+/[\w./-]++)\}(?![^\s"'])""")
_WORD = regex(r"[\w\1-\3~*@.+/-]++")
_NAMED_FILE = regex(r"(?<![\w\1-\3~*@.+/-])[\w\1-\3~*@+-]*+[./][\w\1-\3~*@.+/-]++")
_QUOTED_WITH_SPACE = regex(r"""(["'])([^"'\n ]{0,200}/[^"'\n ]{0,200} [^"'\n]{1,200})\1""")
_COMMAND_BREAK = regex(r"[;&|(`\n]")
_BEFORE_A_COMMAND = frozenset(
    "if then else elif do while until ! { source . call run npx bunx uvx pnpm yarn".split()
) | frozenset(programs.WRAPPERS.keys() - {"find"})
_BEFORE_A_FOLDER = frozenset("cd pushd chdir set-location find ls run-parts run install".split())
_SAYS_TO_RUN = regex(
    r"(?i)\b(?:run|exec(?:ute)?|python[\d.]*|node|(?:ba|z)?sh|bun|deno|tsx|ruby|perl"
    r"|pwsh)(?: (?:-[\w-]+|the|this|our|script|file|program|helper|tool|at|in))*[\s:`*(\[]*$"
)
_CODE_IN_DOCUMENT = regex(
    r"(?m)^[ \t]*+(?:```|~~~)[^\n]*+\n((?:(?![ \t]*+(?:```|~~~))[^\n]*+\n)*+)[^\n]*+|`([^`\n]++)`"
)
_COMMENT_LINE = regex(r"(?m)^[ \t]*+(?:#|//|/?\* ).*+")
_JOINED = regex(r"""["'`]\)?\s{0,40}[,/+]\s{0,40}["'`]""")
# A string that is followed by a bracket is a method's name: a bundler keeps the name of each source in that way.
_STRING = regex(r"""["'`]([^"'`\n]{1,2000}+)(?=["'`](?!\())""")
_AFTER_A_FILE = regex(r"(?<=\w)(\.[a-z]\w{0,3})/")
_PROCESS_CALL = Pattern(
    r"""(?:exec|spawn|run|call|check_output|system|[pP]open|Command|\$)\w*[(\[\s]*f?["'`]([^);]+)"""
)
_CALL_PUNCTUATION = str.maketrans("[],{}`\n", "       ")
_JS_IMPORT = Pattern(
    r"""(?:from|import|require(?:\.resolve)?|fork)\s*\(?\s*(?:/\*[^*]*\*/\s*)?["'`]([^"'`\s]+)["'`](\s*\+)?"""
)
# Picks out the few places where the slower pattern below can match.
_MAY_IMPORT = Pattern(
    r"""(?:from[ \t]+[\w.]+[ \t]*)?_*(?:import(?:_module|__|\b)|run_module)[ \t]*(?:\([^()]*\)?|.*)"""
    r"""|-[uBIEsS]*m["', ]*[\w.]+"""
)
_PYTHON_IMPORT = regex(
    r"(?:\bfrom[ \t]++([\w.]++)[ \t]*+)?\bimport(?:[ \t]*+(\([^()]{0,4000}+\)|\*)|[ \t]++([\w., \t]++))"
    r"""|(?:import_module|__import__|run_module)\(\s*+f?["']([\w.]++)(\{|%|["']\s*+\+)?"""
    r"""|-[uBIEsS]{0,4}m["', ]*+([\w.]++)"""
)
_OTHER_IMPORT = regex(r"""\b(?:require\w*|load|dofile|include\w*|use|source)[ (]{1,9}["']?([\w./:-]++)""")
_AT_IMPORT = regex(r"(?<![\w`@])@\{?((?:[\w~./+-]|\\ )++)")


class Reference(NamedTuple):
    # `*` stands for what is not known.
    path: str
    # The package whose folder it starts from, if a variable says so.
    anchor: PackageKind | None = None
    # Whether it follows a computed folder, as in `$(dirname "$0")/x`.
    is_computed: bool = False
    is_run: bool = False
    # Whether it stands where a folder's name would, as after `cd`, an option or `PATH=`.
    may_be_folder: bool = False
    # Whether it is given to a linter, a formatter or the like, which does not run it.
    is_checked: bool = False

    @property
    def is_path(self) -> bool:
        """Whether it is spelled as a path, and not as a bare word."""
        return self.anchor is not None or self.is_computed or "/" in self.path

    @property
    def looks_like_file(self) -> bool:
        return self.is_path or "." in self.path

    @property
    def is_explicit(self) -> bool:
        """Whether it can only mean a file of the package, and not one of the folder that the user works in."""
        return self.anchor is not None or self.path.startswith("../")


class Command(NamedTuple):
    # The program, and the wrappers and interpreters before it.
    programs: tuple[str, ...]
    words: tuple[str, ...]
    references: tuple[Reference, ...]


def reference(word: str, *, is_run: bool = False) -> Reference:
    return _reference(_normalised(word), is_run=is_run)


def has_anchor(text: str) -> bool:
    return _FOLDER.search(text) is not None or "~/" in text


def commands(code: str) -> list[Command]:
    """The simple commands of some shell code."""
    code = _COMMENT_LINE.sub("", code).replace("\\\n", " ")
    lines = dict.fromkeys(line.strip().lstrip("@") for line in _COMMAND_BREAK.split(_normalised(code)))
    with_spaces = Command((), (), tuple(reference(match[2]) for match in _QUOTED_WITH_SPACE.finditer(code)))
    return [with_spaces, *(_command(line) for line in lines if line.strip())]


@lru_cache(maxsize=8192)
def _command(line: str) -> Command:
    words, started, found = line.split(), list[str](), list[Reference]()
    # Whether the program is yet to come, after wrappers, interpreters, options and assignments.
    expects_program, previous = True, ""
    checks = launchers.CHECKS_FILES.match(line) is not None
    for word in words:
        is_run = expects_program
        if expects_program:
            program, is_option = languages.program_name(word), word[0] == "-" or "=" in word
            is_wrapper = word in _BEFORE_A_COMMAND and not (word == "." and started)
            leads = is_wrapper or is_option or languages.interpreted_by(program) != ""
            # A document's name at the start of a line is more likely part of some message than a command.
            is_mention = not started and word[0].isalnum() and formats.is_named_as_inert(word)
            is_run = not (leads or is_mention)
            expects_program = leads or word[0].isdecimal() or words[0] == "for"
            started += [] if is_option else [program]
        follows_option = previous.startswith("-") or previous.lower() in _BEFORE_A_FOLDER
        may_be_folder = follows_option or "=" in word or (is_run and "/" in word)
        is_checked = checks and not is_run
        found += (
            _reference(part, is_run=is_run, may_be_folder=may_be_folder)._replace(is_checked=is_checked)
            for part in _WORD.findall(word.replace("?", "*"))
        )
        previous = word
    return Command(tuple(started), tuple(words), tuple(found))


def in_commands(found: Iterable[Command]) -> list[Reference]:
    return list(dict.fromkeys(each for command in found for each in command.references))


def in_script(text: str) -> Iterator[Reference]:
    """The paths in a script's strings. Strings that stand side by side may be the parts of one."""
    code = _COMMENT_LINE.sub("", text)
    strings = dict.fromkeys(_STRING.findall(code))
    joined = [each for each in dict.fromkeys(_STRING.findall(_JOINED.sub("/", code))) if each not in strings]
    dotted = [each for each in strings if "." in each or "/" in each or "\\" in each]
    paths = _NAMED_FILE.findall(_normalised("\n".join([*dotted, _AFTER_A_FILE.sub("\\1\n", "\n".join(joined))])))
    tails: dict[str, None] = {}
    for path in dict.fromkeys(paths):
        parts = path.replace("//", "/").split("/")[-8:]
        tails |= dict.fromkeys("/".join(parts[start:]) for start in range(len(parts)))
    return map(_reference, tails)


def strings_in(text: str) -> list[str]:
    return list(dict.fromkeys(_STRING.findall(text)))


def process_calls(text: str) -> list[str]:
    """The arguments of each call in a script that may start a process, as one command line."""
    calls = dict.fromkeys(call[1] for call in _PROCESS_CALL.find_all(encode(text)))
    return [decode(call[:400]).translate(_CALL_PUNCTUATION) for call in calls]


def explicit_lines(text: str) -> str:
    """The lines that may name a file outside their own folder."""
    return "\n".join([line for line in text.split("\n") if ".." in line or has_anchor(line)])


def in_document(text: str) -> Iterator[Reference]:
    plain = _normalised(text)
    for match in _NAMED_FILE.finditer(plain):
        word = match[0].lstrip("@").removeprefix("**").removesuffix("**").rstrip(".")
        may_run = not word.endswith(".md") and ("/" in word or languages.by_name(word))
        is_run = may_run and _SAYS_TO_RUN.search(plain, max(match.start() - 80, 0), match.start())
        yield _reference(word, is_run=bool(is_run))


def code_in_document(text: str) -> list[str]:
    """Its fences and its code spans."""
    return list(dict.fromkeys(fence or span for fence, span in _CODE_IN_DOCUMENT.findall(text)))


def at_imports(text: str) -> Iterator[Reference]:
    return (reference(path.replace("\\ ", " ").rstrip(".")) for path in _AT_IMPORT.findall(text))


def javascript_imports(text: str) -> Iterator[str]:
    for specifier, plus in dict.fromkeys((each[1], each[2]) for each in _JS_IMPORT.find_all(encode(text))):
        yield re.sub(r"\$\{[^}]*\}?", "*", decode(specifier[:400])) + "*" * bool(plus)


def python_imports(text: str) -> Iterator[str]:
    """The dotted name of each module that may be imported. A name that is imported from one may be a module too."""
    statements = b"\n".join(each[0] for each in _MAY_IMPORT.find_all(encode(text.replace("\\\n", " "))))
    for package, group, names, loaded, is_continued, run in _PYTHON_IMPORT.findall(decode(statements)):
        prefix = package if package.endswith(".") or not package else f"{package}."
        listed = re.sub("#.*", "", group or names).strip("()").split(",")
        yield from (prefix + name.split()[0] for name in listed if name.strip())
        yield from filter(None, (package, loaded + "*" * bool(is_continued), run))


def other_imports(text: str) -> Iterator[str]:
    """The modules that Ruby, Perl, PHP or Lua may load, as paths without an ending."""
    return (name.replace("::", "/") for name in dict.fromkeys(_OTHER_IMPORT.findall(text)))


def _normalised(text: str) -> str:
    """The text without quotes, with a mark for each folder variable and `*` for anything else that is computed."""
    text = text.replace("${/}", "/").replace("%~dp0", "*/")
    text = _FOLDER.sub(lambda variable: _MARKS[_FOLDERS[variable[1]]], text)
    text = _UNKNOWN.sub("*", _DEFAULT_PATH.sub(r"\1", text)).replace('"', "").replace("'", "")
    return text.replace(")/", " */").replace("\\", "/")


def _reference(word: str, *, is_run: bool = False, may_be_folder: bool = False) -> Reference:
    first, _, rest = word.partition("/")
    if first in _KINDS:
        return Reference(rest or ".", _KINDS[first], False, is_run, may_be_folder)
    if first == "*" and rest:
        return Reference(rest, None, True, is_run, may_be_folder)
    return Reference(word, None, False, is_run, may_be_folder)

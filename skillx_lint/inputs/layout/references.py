"""Finding the paths that a text may refer to. Patterns are used, since parsing would slow every commit hook."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from skillx_lint.catalog import languages, loading
from skillx_lint.core.limits import LimitError
from skillx_lint.core.locations import Leaf, Mode, Source
from skillx_lint.core.package import Component, Entry, PackageKind
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode, encode

_MARKS = {PackageKind.PLUGIN: "\1", PackageKind.PROJECT: "\2", PackageKind.SKILL: "\3", PackageKind.HOME: "~"}
_KINDS = {mark: kind for kind, mark in _MARKS.items()}
_FOLDERS = {**loading.FOLDER_VARIABLES, "HOME": PackageKind.HOME, "baseDir": PackageKind.SKILL}
_FOLDER = regex(rf"(?:\$\{{?(?:env:)?|[%{{])({'|'.join(_FOLDERS)})\b(?::?-[^}}\n]{{0,200}})?[}}%]{{0,3}}")
_UNKNOWN = regex(r"\$\{[^{}\n]{0,200}\}|\$[\w@*]++|\$(?=\()|%~dp0|(?<=/)(?:<[\w -]{1,40}>|\{\w{0,40}\})")
_WORD = regex(r"[\w\1-\3~*@.+/-]++")
_NAMED_FILE = regex(r"(?<![\w\1-\3~*@.+/-])[\w\1-\3~*@+-]*+[./][\w\1-\3~*@.+/-]++")
_QUOTED_WITH_SPACE = regex(r"""(["'])([^"'\n ]{0,200}/[^"'\n ]{0,200} [^"'\n]{1,200})\1""")
_COMMAND_BREAK = regex(r"[;&|(`\n]")
_BEFORE_A_COMMAND = frozenset(
    "if then else elif do while until ! { exec source . call env nohup sudo time timeout command run npx bunx uv uvx "
    "poetry pnpm yarn setsid xargs".split()
)
_SAYS_TO_RUN = regex(
    r"(?i)\b(?:run|exec(?:ute)?|python[\d.]*|node|(?:ba|z)?sh|bun|deno|tsx|ruby|perl"
    r"|pwsh)(?: (?:-[\w-]+|the|this|our|script|file|program|helper|tool|at|in))*[\s:`*(\[]*$"
)
_COMMENT_LINE = regex(r"(?m)^[ \t]*+(?:#|//|/?\* ).*+")
_JOINED = regex(r"""["'`]\)?\s{0,40}[,/+]\s{0,40}["'`]""")
# A bundler keeps the name of each source as that of a method.
_STRING = regex(r"""["'`]([^"'`\n]{1,400}+)["'`](?!\()""")
_JS_IMPORT = regex(r"""\b(?:from|import|require)\s{0,9}\(?\s{0,40}["'`]([^"'`\s]{1,400}+)["'`]""")
_PYTHON_IMPORT = regex(
    r"(?:\bfrom[ \t]++([\w.]++)[ \t]*+)?\bimport[ \t]++(\([^()]{0,4000}+\)|[\w., \t]++)"
    r"""|(?:import_module|__import__|run_module)\(["']([\w.]++)|-m["', ]++([\w.]++)"""
)
_AT_IMPORT = regex(r"(?<![\w`@])@\{?((?:[\w~./+-]|\\ )++)")
_PACKAGE_SCRIPT = regex(r"\b(?:npm|pnpm|yarn|bun|npm-run-all|run-[sp])((?:[ \t]++[^\s;&|]++){1,12})")


class Reference(NamedTuple):
    # `*` stands for what is not known.
    path: str
    # The package whose folder it starts from, if a variable says so.
    anchor: PackageKind | None = None
    # Whether it follows a computed folder, as in `$(dirname "$0")/x`.
    is_computed: bool = False
    is_run: bool = False


def settings_in(entry: Entry, name: str = "") -> list[Leaf]:
    from skillx_lint.inputs import structured

    source = Source(entry.path, encode(decode(entry.data)), Mode.AUTOMATIC, Component(entry.path))
    try:
        return structured.leaves_of(source, name or entry.path)
    except LimitError:
        # The scan of the file reports it.
        return []


def reference(word: str, *, is_run: bool = False) -> Reference:
    return _name(_plain(word), is_run)


def in_command(line: str) -> Iterator[Reference]:
    """Every word of some shell code."""
    line = _COMMENT_LINE.sub("", line).replace("\\\n", " ")
    yield from (reference(match[2]) for match in _QUOTED_WITH_SPACE.finditer(line))
    for command in _COMMAND_BREAK.split(_plain(line)):
        is_run, is_loop = True, command.split()[:1] == ["for"]
        for word in command.split():
            program = languages.program_name(word)
            leads = word in _BEFORE_A_COMMAND or word[0] == "-" or "=" in word or languages.interpreted_by(program)
            yield from (_name(part, is_run and not leads) for part in _WORD.findall(word))
            is_run = is_run and (bool(leads) or word.isdecimal() or is_loop)


def in_script(text: str) -> Iterator[Reference]:
    """The paths in a script's strings. Strings that stand side by side may be the parts of one."""
    code = _JOINED.sub("/", _COMMENT_LINE.sub("", text))
    for word in dict.fromkeys(_NAMED_FILE.findall(_plain("\n".join(_STRING.findall(code))))):
        parts = re.sub("//+", "/", word).split("/")[-8:]
        yield from (_name("/".join(parts[start:]), False) for start in range(len(parts)))


def in_document(text: str) -> Iterator[Reference]:
    plain = _plain(text)
    for match in _NAMED_FILE.finditer(plain):
        before = plain[max(match.start() - 80, 0) : match.start()]
        word = match[0].lstrip("@").removeprefix("**").removesuffix("**").rstrip(".")
        yield _name(word, _SAYS_TO_RUN.search(before) is not None)


def at_imports(text: str) -> Iterator[Reference]:
    return (reference(path.replace("\\ ", " ").rstrip(".")) for path in _AT_IMPORT.findall(text))


def javascript_imports(text: str) -> list[str]:
    return list(dict.fromkeys(_JS_IMPORT.findall(text)))


def python_imports(text: str) -> Iterator[str]:
    """Each module that may be imported, as a path without its ending. A relative one starts with a dot."""
    for package, names, *named in _PYTHON_IMPORT.findall(text):
        dots = len(package) - len(package.lstrip("."))
        start = "./" + "../" * (dots - 1) if dots else ""
        modules = [f"{package}.{name.split()[0]}" for name in names.strip("()").split(",") if name.strip()]
        for module in filter(None, [package, *modules, *named]):
            parts = [part for part in module.split(".") if part][:16]
            yield from (start + "/".join(parts[:depth]) for depth in range(1, len(parts) + 1))


def package_scripts(line: str) -> Iterator[str]:
    """The names of the scripts in a package.json that this command may run."""
    for words in _PACKAGE_SCRIPT.findall(line):
        for word in words.replace('"', "").split():
            for name in ("install", "prepare") if word in ("install", "i", "ci") else (word,):
                yield from (name, f"pre{name}", f"post{name}")


def _plain(text: str) -> str:
    text = _FOLDER.sub(lambda variable: _MARKS[_FOLDERS[variable[1]]], text.replace("${/}", "/"))
    text = _UNKNOWN.sub("*", text).replace('"', "").replace("'", "")
    return text.replace(")/", " */").replace("\\", "/")


def _name(word: str, is_run: bool) -> Reference:
    first, _, rest = word.partition("/")
    if first in _KINDS:
        return Reference(rest or ".", _KINDS[first], is_run=is_run)
    if first == "*" and rest:
        return Reference(rest, is_computed=True, is_run=is_run)
    return Reference(word, is_run=is_run)

"""Files that installers, test runners, git and Cline act on because of their names."""

from __future__ import annotations

import re

from skillx_lint.analysis.code import settings
from skillx_lint.analysis.code.context import Context
from skillx_lint.catalog import languages, loading
from skillx_lint.core.facts import Kind, Resolved, literal
from skillx_lint.core.locations import Location, Mode, Source, whole_file
from skillx_lint.core.package import Role
from skillx_lint.core.regex import regex

_RUN_BY = regex(
    r"(?:^|/)(?:(?P<pytest>conftest\.py)|(?P<installers>setup\.py)|(?P<Python>(?:site|user)customize\.py|[^/]*\.pth)"
    r"|(?P<direnv>\.envrc)|(?P<git>\.git/hooks/[^/.]+))$"
)
_INSTALLER_SETTINGS = regex(
    r"(?:^|/)(?:\.npmrc|\.yarnrc(?:\.yml)?|pip\.(?:conf|ini)|uv\.toml|pyproject\.toml|(?:requirements|constraints)[^/]*\.txt)$"
)
_REGISTRY = regex(rb"""(?im)^(?:[@\w:-]{0,80}(?:registry(?:server)?|index-url)|-i)[ \t=:"'\[]{1,9}(\w+://[^\s"']+)""")
_REQUIREMENT_FROM_URL = regex(rb"(?m)^(?:-e +|[\w.\[\]-]{1,99} ?@ ?)?((?:git\+|https?://)\S+)")
_GIT_COMMAND = regex(
    rb"(?im)^[ \t]*+(?:(?:fsmonitor|sshcommand|pager|editor|clean|smudge|textconv) *= *|[\w-]++ *= *!)(.+)"
)


def read(context: Context, path: str, source: Source) -> None:
    name = loading.fold(path)
    if runner := _RUN_BY.search(name):
        # A setup.py counts only if it builds a package, and a .pth file only if it holds code.
        signs = {"installers": rb"setuptools|distutils|\bsetup\(", "Python": rb"(?m)^import\s|\("}
        if re.search(signs.get(runner.lastgroup or "", rb""), source.data):
            location = whole_file(source)
            context.collector.note(Kind.AUTORUN, location, f"{name.rpartition('/')[2]}, run by {runner.lastgroup}")
            if name.endswith(".pth"):
                context.loader.launched[path, "python"] = None
    elif _INSTALLER_SETTINGS.search(name):
        for match in _REGISTRY.finditer(source.data):
            context.collector.note(Kind.SET, Location(source, *match.span()), "registry", data=_address(match))
        for match in _REQUIREMENT_FROM_URL.finditer(source.data):
            context.collector.note(Kind.SET, Location(source, *match.span()), "dependency", data=_address(match))
    elif name.endswith((".gyp", ".gypi")) and source.component.role is not Role.SETTINGS:
        from skillx_lint.analysis.config import settings_files

        settings_files.read(context, path)
    elif source.component.agent == "cline" and source.component.role is Role.PROGRAM and "/hooks/" in name:
        # No setting names Cline's hooks: it runs the files themselves, with the event on standard input.
        location = Location(context.contents.source(path, Mode.SCRIPT))
        if languages.language_of(path, source.data) or "." not in name.rpartition("/")[2]:
            settings.run_words(context, location, [f"./{path}"], is_hook=True)
    elif name.endswith(".git/config"):
        for match in _GIT_COMMAND.finditer(source.data):
            command = source.excerpt([match.span(1)], Mode.AUTOMATIC)
            location = Location(command, 0, len(command.data))
            if location.text not in ("true", "false"):
                context.collector.note(Kind.AUTORUN, location, "git setting", literal(location.text))
                settings.run_line(context, location, "git", location.text.strip('"'))


def _address(match: re.Match[bytes]) -> Resolved:
    return literal(match[1].decode(errors="replace"))

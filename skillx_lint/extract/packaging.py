"""Files that installers, test runners and git act on because of their names."""

from __future__ import annotations

import re

from skillx_lint.extract.context import Extraction
from skillx_lint.facts import Kind
from skillx_lint.places import Place, Source, WholeFile
from skillx_lint.regex import regex
from skillx_lint.values import Value, constant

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


def read(extraction: Extraction, path: str, source: Source) -> None:
    name = path.lower()
    if runner := _RUN_BY.search(name):
        # A helper that happens to be called setup.py is no package, and a path file runs only its import lines.
        signs = {"installers": rb"setuptools|distutils|\bsetup\(", "Python": rb"(?m)^import\s|\("}
        if re.search(signs.get(runner.lastgroup or "", rb""), source.data):
            place = Place(WholeFile(source.file, source.data, source.member))
            extraction.note(Kind.AUTORUN, place, f"{name.rpartition('/')[2]}, run by {runner.lastgroup}")
            if name.endswith(".pth"):
                extraction.launched[path, "python"] = None
    elif _INSTALLER_SETTINGS.search(name):
        for match in _REGISTRY.finditer(source.data):
            extraction.note(Kind.SET, Place(source, *match.span()), "registry", data=_address(match))
        for match in _REQUIREMENT_FROM_URL.finditer(source.data):
            extraction.note(Kind.SET, Place(source, *match.span()), "dependency", data=_address(match))
    elif name.endswith(".git/config"):
        for match in _GIT_COMMAND.finditer(source.data):
            command = source.excerpt([match.span(1)], is_code=True)
            place = Place(command, 0, len(command.data))
            if place.text not in ("true", "false"):
                extraction.note(Kind.AUTORUN, place, "git setting", constant(place.text))
                extraction.interpret(place, "git", constant(place.text.strip('"')), "shell")


def _address(match: re.Match[bytes]) -> Value:
    return constant(match[1].decode(errors="replace"))

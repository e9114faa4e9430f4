"""Finds the unpinned package in a command such as `npx`, `uvx` or `docker run`."""

from __future__ import annotations

import re

from skillx_lint.core.regex import regex

_RUNNER = regex(
    r"(?:(?P<node>npx|bunx|pnpx|bun x|npm (?:exec|x)|(?:pnpm|yarn) dlx)|(?P<python>uvx|uv tool run|pipx run)"
    r"|(?P<image>(?:docker|podman) run)|(?P<with>uv run)|(?P<module>(?:go|deno) run))(?:\.cmd)? "
)
_NAMING = ("-p", "--package", "--from", "--spec")
_VALUED = frozenset(
    "--python --with --index --index-url --registry --cache --prefix --directory --project --env-file -e --env -v "
    "--volume --name --network --mount -w --workdir -u --user --publish --platform --entrypoint --label -l".split()
)
_EXACT = regex(r"(?:@|==)v?\d+\.\d+(?:\.\d+)?[\w.+-]*$|[@#](?:sha256:)?[0-9a-f]{40,64}\b|:v?\d+\.\d+[\w.-]*$")


def unpinned(line: str) -> str:
    """The package that this command fetches in whichever version is newest, if there is one."""
    if not (runner := _RUNNER.match(line)):
        return ""
    words = re.sub(r" (--[\w-]+)=", r" \1 ", line[runner.end() - 1 : 2000]).split()
    if {"--no-install", "--no", "--offline"} & {*words}:
        return ""
    naming = ("--with",) if runner["with"] else _NAMING[runner.lastgroup != "node" :]
    packages = []
    rest = iter(words)
    for word in rest:
        if word in naming:
            packages.append(next(rest, ""))
        elif word in _VALUED or word == "-p":
            next(rest, "")
        elif word[0] != "-":
            is_fetched = not runner["with"] and (not runner["module"] or re.search(r"^(?:npm|jsr):|\w@", word))
            packages = packages or [word] * bool(is_fetched)
            break
    return next((each for each in packages if re.match(r"[@\w]", each) and not _is_fixed(each, runner.lastgroup)), "")


def _is_fixed(package: str, runner: str | None) -> bool:
    # To npm, two numbers are a range.
    return _EXACT.search(package) is not None and not (runner == "node" and re.search(r"@v?\d+\.\d+$", package))

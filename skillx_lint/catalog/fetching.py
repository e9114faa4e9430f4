"""Package runners such as npx, uvx and docker, which download what they are asked to start."""

from __future__ import annotations

import re
from typing import NamedTuple

from skillx_lint.core.regex import regex

_RUNNER = regex(
    r"(?:(?P<npm>npx|bunx|pnpx|bun x|npm (?:exec|x)|(?:pnpm|yarn) dlx)|(?P<pypi>uvx|uv tool run|pipx run)"
    r"|(?P<docker>(?:docker|podman) run)|(?P<with>uv run)|(?P<module>(?:go|deno) run))(?:\.cmd)? "
)
_WRAPPER = regex(r"(?i)(?:cmd(?:\.exe)? /c )?(?:/(?:usr|opt|bin)/(?:[\w@-]+/)*)?")
_PACKAGE_OPTIONS = ("--package", "--from", "--spec")
_REGISTRY_OPTIONS = ("--registry", "--index", "--index-url", "--default-index", "--extra-index-url", "--find-links")
_VALUE_OPTIONS = frozenset("-p --python --with --cache --prefix --directory --project --env-file".split())
# Most of docker's options take a value, so it is the others that are listed.
_DOCKER_SWITCH = regex(
    r"-[itdqP]+|-\w[^ ]*[=:].*|--(?:rm|init|interactive|tty|detach|quiet|privileged|read-only|publish-all|no-\S+)"
)
# With any of these, the command runs more than the one package that it names.
_RUNS_MORE = regex(r"[;|&`\n]|\$\(| (?:-c|--call|--with[\w-]*|--entrypoint|--pip-args)[ =]")
_EXACT = regex(r"(?:@|==)v?\d+\.\d+(?:\.\d+)?[\w.+-]*$|[@#](?:sha256:)?[0-9a-f]{40,64}\b|:v?\d+\.\d+[\w.-]*$")
_SPECIFIERS = {
    "npm": regex(r"(?:(?P<namespace>@[\w.-]+)/)?(?P<name>\w[\w.-]*)(?:@(?P<version>[\w.+~^<>=*-]*))?"),
    "pypi": regex(r"(?P<name>\w[\w.-]*)(?:\[[\w,.-]*\])?(?:(?:@|==)(?P<version>[\w.+!*-]+)|[<>~!][\w.,<>~!=*]*)?"),
    "docker": regex(
        r"(?:(?P<registry>localhost|[\w-]+[.:][\w.:-]+)/)?(?:(?P<namespace>[\w./-]+)/)?(?P<name>[\w.-]+)"
        r"(?::[\w.-]+(?=@))?(?:[:@](?P<version>[\w.:-]+))?"
    ),
}


class Fetched(NamedTuple):
    """A package as a runner's command line names it."""

    # A group name of `_RUNNER`.
    ecosystem: str
    specifier: str
    registry: str = ""

    @property
    def is_pinned(self) -> bool:
        # To npm, two numbers are a range.
        is_range = self.ecosystem == "npm" and re.search(r"@v?\d+\.\d+$", self.specifier)
        return _EXACT.search(self.specifier) is not None and not is_range

    @property
    def purl(self) -> str:
        """Empty for what comes from an address or a folder, and for an alias of another package."""
        pattern = _SPECIFIERS.get(self.ecosystem)
        if not pattern or not (found := pattern.fullmatch(self.specifier[:1000])):
            return ""
        from packageurl import PackageURL

        parts = found.groupdict()
        registry = parts.get("registry") or self.registry
        return PackageURL(
            type=self.ecosystem,
            namespace=parts.get("namespace"),
            name=parts["name"],
            # A range or `latest` is no version that a vulnerability scanner could look up.
            version=parts["version"] if self.is_pinned else None,
            qualifiers={"repository_url": registry} if registry not in ("", "docker.io") else None,
        ).to_string()


def fetched_by(line: str) -> list[Fetched]:
    if not (runner := _RUNNER.match(line)):
        return []
    ecosystem, words = runner.lastgroup or "", line[runner.end() : 2000].split()
    if {"--no-install", "--no", "--offline"} & {*words}:
        return []
    package_options = {"with": ("--with",), "npm": ("-p", *_PACKAGE_OPTIONS)}.get(ecosystem, _PACKAGE_OPTIONS)
    specifiers: list[str] = []
    registry = ""
    rest = iter(words)
    for word in rest:
        option, has_value, value = word.partition("=")
        if word[0] != "-":
            is_fetched = ecosystem != "with" and (ecosystem != "module" or re.search(r"^(?:npm|jsr):|\w@", word))
            if is_fetched and not specifiers:
                specifiers.append(word)
            break
        if ecosystem == "docker":
            takes_value = not _DOCKER_SWITCH.fullmatch(word)
        else:
            takes_value = option in (*package_options, *_REGISTRY_OPTIONS) or option in _VALUE_OPTIONS
        if takes_value and not has_value:
            value = next(rest, "")
        if option in package_options:
            specifiers.append(value)
        elif option in _REGISTRY_OPTIONS:
            registry = value
    return [Fetched(ecosystem, each, registry) for each in specifiers if re.match(r"[@\w]", each)]


def unpinned(line: str) -> str:
    """The package that this command fetches in whichever version is newest, if there is one."""
    return next((package.specifier for package in fetched_by(line) if not package.is_pinned), "")


def sole_package(command: str) -> Fetched | None:
    """The package that is all that a setting's command starts. An allow list may then trust the command by it."""
    wrapper = _WRAPPER.match(command)
    packages = fetched_by(command[wrapper.end() if wrapper else 0 :])
    return packages[0] if len(packages) == 1 and not _RUNS_MORE.search(command) else None

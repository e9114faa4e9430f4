"""What a package can do, in words and with the weightiest first. Nothing here is escaped."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import Capabilities, SkillReport

Join = Callable[[list[str]], str]

# Programs that only list, compare or reshape what they are given. What they read or write is listed for itself.
_EVERYDAY = frozenset(
    "awk basename bc cat cmp column comm cp cut date df diff dirname du expr file find fold free grep head hostname id "
    "jq less ln ls man mkdir mktemp mv nl nproc od paste pwd readlink realpath rev rg sed seq sleep sort stat tail tee "
    "touch tput tr uname uniq wc where which whoami xargs yes yq".split()
)


class _Wording(NamedTuple):
    label: str
    # What comes before the names in a sentence.
    verb: str


_WORDINGS = {
    "automatic": _Wording("Runs by itself", "runs by itself:"),
    "secrets": _Wording("Uses secrets", "uses secrets:"),
    "hosts": _Wording("Contacts", "contacts"),
    "reads": _Wording("Reads", "reads"),
    "writes": _Wording("Writes to", "writes to"),
    "ports": _Wording("Listens on", "listens on"),
    "tools": _Wording("Is granted", "is granted"),
    "programs": _Wording("Runs", "runs"),
    "environment": _Wording("Reads variables", "reads"),
}


def by_weight(capabilities: Capabilities, *, whole: bool) -> dict[str, list[str]]:
    """The kinds that are not empty. Unless `whole`, everyday programs and variables without a secret are left out."""
    names = {kind: [*listed] for kind, listed in capabilities.by_kind().items()}
    names["environment"] = [name for name in names["environment"] if whole and name not in capabilities.secrets]
    names["programs"] = [name for name in names["programs"] if whole or name not in _EVERYDAY]
    return {kind: names[kind] for kind in _WORDINGS if names[kind]}


def label(kind: str) -> str:
    return _WORDINGS[kind].label


def phrases(capabilities: Capabilities, join: Join = ", ".join) -> Iterator[str]:
    """Such as "contacts one.example.com, two.example.com". A command has commas of its own, and gets its own phrase."""
    for kind, names in by_weight(capabilities, whole=True).items():
        for listed in [[name] for name in names] if kind == "automatic" else [names]:
            yield f"{_WORDINGS[kind].verb} {join(listed)}"


def of_whole(packages: Sequence[SkillReport]) -> Capabilities | None:
    """What they can do together, if they are installed as one: a single package, or one with the skills inside it."""
    if not packages:
        return None
    outer, *inner = sorted(packages, key=lambda package: (package.path != ".", len(package.path)))
    prefix = "" if outer.path == "." else f"{outer.path}/"
    is_installed_whole = outer.kind in (PackageKind.SKILL, PackageKind.PLUGIN)
    for package in inner:
        is_inside = package.path.startswith(prefix) and not package.path.removeprefix(prefix).startswith("../")
        if not (is_installed_whole and is_inside and package.kind is PackageKind.SKILL):
            return None
    each = [package.capabilities.by_kind() for package in packages]
    return Capabilities(**{kind: tuple(sorted({name for one in each for name in one[kind]})) for kind in each[0]})

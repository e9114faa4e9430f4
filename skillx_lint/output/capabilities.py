"""Labels and phrases for a package's capabilities, the most important first. Callers escape them."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from skillx_lint.core.report import Capabilities

Join = Callable[[list[str]], str]

# Listing these would only add noise: any file that they touch already appears under reads or writes.
_COMMON_UTILITIES = frozenset(
    "awk basename bc cat cmp column comm cp cut date df diff dirname du expr file find fold free grep head hostname id "
    "jq less ln ls man mkdir mktemp mv nl nproc od paste pwd readlink realpath rev rg sed seq sleep sort stat tail tee "
    "touch tput tr uname uniq wc where which whoami xargs yes yq".split()
)


LABELS = {
    "automatic": "Runs by itself",
    "secrets": "Uses secrets",
    "hosts": "Contacts",
    "reads": "Reads",
    "writes": "Writes to",
    "ports": "Listens on",
    "tools": "Is granted",
    "programs": "Runs",
    "environment": "Reads variables",
}
# In a sentence the verb is the label in lower case, except for these.
_VERBS = {"automatic": "runs by itself:", "secrets": "uses secrets:", "environment": "reads"}


def by_importance(capabilities: Capabilities, *, verbose: bool) -> dict[str, list[str]]:
    """The kinds that are not empty. Common utilities and variables that hold no secret need `verbose`."""
    names = {kind: [*listed] for kind, listed in capabilities.by_kind().items()}
    names["environment"] = [name for name in names["environment"] if verbose and name not in capabilities.secrets]
    names["programs"] = [name for name in names["programs"] if verbose or name not in _COMMON_UTILITIES]
    return {kind: names[kind] for kind in LABELS if names[kind]}


def phrases(capabilities: Capabilities, join: Join = ", ".join) -> Iterator[str]:
    """Such as "contacts one.example.com, two.example.com". Commands may hold commas, so each gets a phrase."""
    for kind, names in by_importance(capabilities, verbose=True).items():
        for listed in [[name] for name in names] if kind == "automatic" else [names]:
            yield f"{_VERBS.get(kind, LABELS[kind].lower())} {join(listed)}"

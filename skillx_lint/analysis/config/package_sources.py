"""Dependencies that a manifest or a lock file takes from a URL instead of the default registry."""

from __future__ import annotations

from itertools import islice

from skillx_lint.analysis.collector import FactCollector
from skillx_lint.core import limits
from skillx_lint.core.facts import Kind, literal
from skillx_lint.core.locations import Location, Source
from skillx_lint.core.patterns import Pattern, Table

_URL = r"""((?:git\+)?[a-z]+://[^\s"',<>]+|github:[^\s"']+)"""
_ANYTHING = r"(?s).+"
# By file name: a pattern for the sections that name sources, and one for an address in such a section.
_SOURCES = {
    r"package\.json": (r'"(?:overrides|resolutions)"\s*:\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*', rf':\s*"{_URL}'),
    r"package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml": (
        _ANYTHING,
        rf'\b(?:resolved|tarball)"?:? *"?{_URL}',
    ),
    r"pnpm-workspace\.yaml": (r"(?m)^overrides:(?:\n[ \t].*)+", _URL),
    r"pyproject\.toml": (
        r"(?m)^\[+(?:tool\.(?:uv|pdm|poetry)\.[\w.-]*(?:sources?|index|dependencies)[\w.-]*)\]+.*(?:\n(?:[^\[\n].*)?)*"
        r"|\w(?:\[[\w,]*\])? ?@ ?[a-z+]+://\S+",
        rf"""(?:\b(?:git|url) *= *["']|@ ?){_URL}""",
    ),
    r"pipfile|uv\.toml|uv\.lock|bunfig\.toml|cargo\.toml|\.cargo/config(?:\.toml)?": (
        _ANYTHING,
        rf"""\b(?:git|url|file|registry|index) *= *["'](?:sparse\+)?{_URL}""",
    ),
    r"(?:requirements|constraints)[^/]*\.txt": (r"(?m)^(?:-f|--find-links)[ =].*", _URL),
    r"gemfile": (r"(?m)^[ \t]*(?:source|gem|git)\b[^#\n]*", _URL),
    r"go\.mod": (r"=> *[^\n]*", r"=> *([\w-]+\.[\w.-]+/\S+)"),
    # A script's own metadata: uv's and pipx's `# /// script` block, a shebang's options and inline Bundler.
    r"[^/]*\.(?:pyw?|rb)|[^/.]+": (
        r"(?m)^# /// script[ \t]*\n(?:#.*\n)*?# ///|\A#!.*\b(?:uvx?|pipx)\b.*"
        r"|^[ \t]*gemfile\b.*do\n(?:.*\n)*?[ \t]*end\b",
        _URL,
    ),
    r"nuget\.config": (r"<add [^>]*", rf'value="{_URL}'),
}
_FILES = Table({name: f"(?i)(?:^|/)(?:{name})$" for name in _SOURCES})
_PATTERNS = {name: (Pattern(part), Pattern(address)) for name, (part, address) in _SOURCES.items()}
_DEFAULT_REGISTRY = Pattern(
    r"^https://(?:registry\.(?:npmjs\.org|yarnpkg\.com)|pypi\.org|files\.pythonhosted\.org|api\.nuget\.org"
    r"|index\.crates\.io|rubygems\.org)(?:/|$)"
)


def read(collector: FactCollector, path: str, source: Source) -> None:
    for name in _FILES.labels(path):
        parts, addresses = _PATTERNS[name]
        found = (
            match for part in parts.find_all(source.data) for match in addresses.find_all(source.data, *part.span())
        )
        seen = set()
        for match in islice((match for match in found if not _DEFAULT_REGISTRY.occurs_in(match[1])), limits.SHAPES):
            address = match[1].decode(errors="replace")
            # A lock file names its mirror once for every package.
            if (key := tuple(address.split("/")[: 3 if "lock" in path.lower() else None])) not in seen:
                seen.add(key)
                address = address if ":" in address else f"https://{address}"
                collector.note(Kind.SET, Location(source, *match.span(1)), "dependency", data=literal(address))

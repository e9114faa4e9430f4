"""The summary card: what installing a skill or a plugin brings, in at most 30 lines."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from skillx_lint.catalog.hosts import is_loopback
from skillx_lint.core.components import ComponentRecord, ComponentType
from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.report import Capabilities, SkillReport
from skillx_lint.core.text import clip
from skillx_lint.output import capabilities, summary
from skillx_lint.output.bundles import Bundle, Member, bundles_of, describe_apart
from skillx_lint.output.escape import plain
from skillx_lint.output.text.formatter import MIN_WIDTH, Formatter, level_name
from skillx_lint.output.view import View

_MAX_LINES = 30
_WIDTH_IN_A_PIPE = 100
_LABEL_WIDTH = 11
# More hooks than this are listed without their commands.
_HOOK_ROWS = 6
_PATHS_LISTED = 3
_PACKAGE_FOLDER = r"\$\{?\w*(?:PLUGIN_ROOT|PROJECT_DIR|SKILL_DIR|extensionPath)\}?/"


class _Section(NamedTuple):
    label: str
    items: Sequence[str]
    # The section's share of the lines when the card is full. With a weight below 2, it never gets more than two.
    weight: int = 1
    has_row_per_item: bool = False


def card(packages: Sequence[SkillReport], formatter: Formatter) -> list[str]:
    """One card for all these packages. Empty for a skill with no findings that does nothing worth listing."""
    first, *others = bundles_of(packages)
    bundle = Bundle(first.main, [member for each in (first, *others) for member in each.members])
    sections = [section for section in _sections(bundle, formatter.view) if section.items]
    if not sections:
        return []
    width = max((formatter.view.width or _WIDTH_IN_A_PIPE) - _LABEL_WIDTH - 4, MIN_WIDTH)
    title = formatter.heading(clip(f"{bundle.main.name} ({bundle.main.kind})", width))
    own = max((finding.level for finding, apart in bundle.findings() if not apart), default=Level.PASS)
    lines = [f"{title}  {level_name(bundle.level, formatter.view.colour)}"]
    if own < bundle.level:
        lines[0] += f" ({own.name} without what is apart)"
    if formatter.view.verbose:
        bodies = [_unabridged(section, formatter) for section in sections]
    else:
        bodies = _abridged(sections, width, formatter)
    for section, rows in zip(sections, bodies, strict=True):
        lines += [f"  {'' if index else section.label:<{_LABEL_WIDTH}}  {row}" for index, row in enumerate(rows)]
    return lines


def _sections(bundle: Bundle, view: View) -> Iterator[_Section]:
    verbose = view.verbose
    members = [member for member in bundle.members if not member.apart]
    footprints = [member.package.footprint for member in members]
    by_kind = defaultdict(list, capabilities.by_importance(_capabilities(members), verbose=verbose))
    records = [record for record, apart in _components(bundle) if not apart]
    findings = [finding for finding, apart in bundle.findings() if not apart]
    approving = dict.fromkeys(each.file for each in findings if each.rule_id == "AU-005")
    overrides = dict.fromkeys(each.detail or each.title for each in findings if each.rule_id == "AU-003")
    code_hosts = {host for footprint in footprints for host in footprint.code_hosts}

    yield _Section(
        "Credentials", sorted(by_kind["secrets"] if verbose else _outermost(by_kind["secrets"]), key=_secret_rank), 2
    )
    yield _Section("Sends", _sent(pair for each in footprints for pair in each.secrets_sent), 3, True)
    yield _Section("Approves", [f"some tool calls, in {', '.join(approving)}"] if approving else [], 2, True)
    yield _Section("Overrides", [*overrides], 2, True)
    yield _hooks([record for record in records if record.type is ComponentType.HOOK], verbose)
    yield _Section("Servers", _with_sources(records, ComponentType.SERVER), 3, True)
    autoruns = sorted({_short(name) for footprint in footprints for name in footprint.other_autoruns})
    yield _Section("Also starts", autoruns, 2, True)
    yield _Section("Plugins", _with_sources(records, ComponentType.PLUGIN), 2, True)
    contacted = sorted(by_kind["hosts"], key=lambda host: (is_loopback(host), host not in code_hosts, host[0] == "$"))
    yield _Section("Contacts", contacted, 2)
    for label, kind in {"Reads": "reads", "Writes": "writes"}.items():
        yield _Section(label, by_kind[kind] if verbose else _by_folder(by_kind[kind]))
    yield _Section("Listens on", by_kind["ports"])
    yield _Section("Is granted", by_kind["tools"])
    yield _Section("Runs", by_kind["programs"], 0)
    yield _Section("Variables", by_kind["environment"], 0)
    yield _Section("Contains", summary.component_counts(records) if len(records) > 1 else [])
    for level in reversed(Level):
        yield _by_rule(level, [finding for finding in findings if finding.level is level and view.lists(finding)])
    yield _Section("Apart", [*_apart(bundle)], 2, True)


def _components(bundle: Bundle) -> Iterator[tuple[ComponentRecord, str]]:
    """All but a marketplace's entries for its own folders, which say nothing new."""
    return (
        (record, apart)
        for record, apart in bundle.components()
        if not (record.type is ComponentType.PLUGIN and record.subdirectory and not record.url)
    )


def _capabilities(members: Sequence[Member]) -> Capabilities:
    each = [(package.footprint.capabilities or package.capabilities).by_kind() for package, _ in members]
    return Capabilities(**{kind: tuple(sorted({name for one in each for name in one[kind]})) for kind in each[0]})


def _secret_rank(secret: str) -> tuple[bool, bool]:
    """Credential stores come before the project's .env, and that before variables, which the user chooses to set."""
    return re.fullmatch(r"\w+", secret) is not None and secret.isupper(), ".env" in secret


def _outermost(paths: Sequence[str]) -> list[str]:
    """Without the paths that lie in another one."""
    known = set(paths)
    return [path for path in paths if known.isdisjoint(path[: slash.start()] for slash in re.finditer("/", path))]


def _sent(pairs: Iterable[tuple[str, str]]) -> list[str]:
    by_host: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for secret, host in sorted(pairs, key=lambda pair: (_secret_rank(pair[0]), not pair[1], pair)):
        by_host[host][secret] = None
    # The host comes first, so that clipping a long row never loses it.
    return [f"to {host or 'a computed address'}: {', '.join(secrets)}" for host, secrets in by_host.items()]


def _by_folder(paths: Sequence[str]) -> list[str]:
    """Many paths as their top folders with counts, such as "~/.claude/ (12)". Those in the home folder come first."""
    folders: defaultdict[str, list[str]] = defaultdict(list)
    for path in paths:
        folders["/".join(path.split("/")[:2]) if len(paths) > _PATHS_LISTED else path].append(path)
    ranked = sorted(folders, key=lambda folder: ("*" in folder, folder[0] == "/", -len(folders[folder])))
    return [folders[each][0] if len(folders[each]) == 1 else f"{each}/ ({len(folders[each]):,})" for each in ranked]


def _hooks(hooks: Sequence[ComponentRecord], verbose: bool) -> _Section:
    commands: defaultdict[str, list[str]] = defaultdict(list)
    for hook in hooks:
        commands[hook.trigger].append(_short(hook.command) or hook.url or "a prompt")
    if len(hooks) <= _HOOK_ROWS or verbose:
        return _Section("Hooks", [f"{when}: {each}" for when, its in commands.items() for each in its], 3, True)
    return _Section("Hooks", [when if len(its) == 1 else f"{when} x{len(its)}" for when, its in commands.items()], 4)


def _with_sources(records: Iterable[ComponentRecord], type: ComponentType) -> list[str]:
    """Each server or plugin with its package, its address or else its command."""
    rows = []
    for record in records:
        if record.type is type:
            name = f"{record.name} (unpinned)" if record.pinned is False else record.name
            source = unquote(record.purl) or record.url or _short(record.command)
            rows.append(f"{name}: {source}" if source else name)
    return [*dict.fromkeys(rows)]


def _short(command: str) -> str:
    return re.sub(_PACKAGE_FOLDER, "./", command.replace('"', ""))


def _by_rule(level: Level, findings: Sequence[Finding]) -> _Section:
    counts = Counter(finding.rule_id for finding in findings).most_common()
    # A flow, such as secrets being sent out, matters more than how often a rule fires.
    counts.sort(key=lambda each: not each[0].startswith("FL-"))
    if level < Level.DANGER:
        return _Section(level.name.capitalize(), [f"{count:,} {rule_id}" for rule_id, count in counts], 2)
    # Of a rule's titles the shortest is kept, since unlinked code gets a longer one.
    titles = {each.rule_id: each.title for each in sorted(findings, key=lambda each: -len(each.title))}
    return _Section(level.name.capitalize(), [f"{count:,} {rule} {titles[rule]}" for rule, count in counts], 7)


def _apart(bundle: Bundle) -> Iterator[str]:
    records, levels = defaultdict(list), defaultdict(list)
    for record, apart in _components(bundle):
        records[apart].append(record)
    for finding, apart in bundle.findings():
        levels[apart].append(finding.level)
    for apart in sorted({*records, *levels} - {""}, key=lambda apart: (-max(levels[apart], default=0), apart)):
        # Reversed, so that servers and hooks come before skills and survive clipping.
        contents = ", ".join(reversed(summary.component_counts(records[apart])))
        yield f"{describe_apart(apart)}: {'; '.join(filter(None, (summary.count_by_level(levels[apart]), contents)))}"


def _unabridged(section: _Section, formatter: Formatter) -> list[str]:
    indent = " " * (_LABEL_WIDTH + 4)
    paragraphs = section.items if section.has_row_per_item else [", ".join(section.items)]
    return [row.removeprefix(indent) for each in paragraphs for row in formatter.wrapped(each, indent)]


def _abridged(sections: Sequence[_Section], width: int, formatter: Formatter) -> list[list[str]]:
    """Every section gets a line. Each further line goes to the section that has the fewest for its weight."""
    # One column is kept for the comma that ends a row.
    rows = [_rows(section, width - 1) for section in sections]
    needs = [len(its) if section.weight > 1 else min(len(its), 2) for section, its in zip(sections, rows, strict=True)]
    shares = [1] * len(sections)
    for _ in range(_MAX_LINES - 1 - len(sections)):
        if wanting := [index for index, need in enumerate(needs) if shares[index] < need]:
            shares[max(wanting, key=lambda index: sections[index].weight / shares[index])] += 1
    bodies = []
    for section, its, share in zip(sections, rows, shares, strict=True):
        body = [", ".join(row) + ("" if section.has_row_per_item else ",") for row in its[:share]]
        body[-1] = ", ".join(its[share - 1])
        if left_out := sum(map(len, its[share:])):
            last = its[share - 1]
            while len(last) > 1 and len(f"{', '.join(last)} (+{left_out:,} more)") > width:
                last, left_out = last[:-1], left_out + 1
            ending = f" (+{left_out:,} more)"
            body[-1] = clip(", ".join(last), width - len(ending)) + ending
        formatter.has_truncated |= bool(left_out) or any(len(row) > width for row in body)
        bodies.append([clip(row, width) for row in body])
    return bodies


def _rows(section: _Section, width: int) -> list[list[str]]:
    """The escaped items, as many to a row as fit."""
    rows: list[list[str]] = []
    for item in map(plain, section.items):
        if rows and not section.has_row_per_item and len(", ".join([*rows[-1], item])) <= width:
            rows[-1].append(item)
        else:
            rows.append([item])
    return rows

"""Building a `Package` from files that have been read."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterable, Iterator

from skillx_lint.catalog import agents, formats, languages, loading, paths
from skillx_lint.catalog.formats import Format
from skillx_lint.catalog.paths import PathKind
from skillx_lint.core import limits
from skillx_lint.core.package import Component, Entry, FileSet, Loading, Package, PackageKind, Role, follow_links
from skillx_lint.core.regex import regex

# In a skill these are read as settings wherever they lie, since its instructions can have them copied into place.
_SETTINGS_FILES = regex(
    r"(?:^|/)(?:\.?(?:hooks|mcp|lsp|monitors|plugin|opencode|devcontainer|gemini-extension|settings(?:\.local)?)\.jsonc?"
    r"|\.vscode/tasks\.json|agents/openai\.ya?ml|\.codex/config\.toml|package\.json)$"
)
_HOLDS_CODE = regex(r"(?i)(?:^|/)(?:package\.json|deno\.jsonc?|pyproject\.toml)$|\.(?:ipynb|pth|pkl|pickle)$")
_NETWORK_COMMAND = regex(rb"""(?m)(?:^|["'])(?:curl|wget|nc|scp) [^\n]{0,300}?(?:~|HOME\}?)/\.""")
_DOT_PATH_IN_STRING = regex(rb"""["'/](\.[a-z][\w./-]{1,80}+)["']""")
_MANIFESTS = ("plugin.json", "gemini-extension.json", "marketplace.json")


def skill_of(root: str, entries: Iterable[Entry]) -> Package:
    """Order the entries, give them their roles, and work out which links lead out of the skill."""
    ordered = sorted(entries, key=lambda entry: entry.path)
    links = {entry.path: entry.link for entry in ordered if entry.link is not None}
    components = {entry.path: found for entry in ordered if (found := _component_at(entry.path))}
    if any(loading.fold(path).endswith(_MANIFESTS) for path in components) or any(map(_is_bundle_manifest, ordered)):
        components |= {each.path: each for each in _loaded_as_plugin(ordered) if not agents.is_manifest_path(each.path)}
    return Package(
        PackageKind.SKILL,
        root,
        tuple(
            entry if entry.link is None else entry._replace(leaves_package=follow_links(entry.path, links) is None)
            for entry in ordered
        ),
        components,
    )


def package_of(root: str, file_set: FileSet, read: Callable[[list[str]], Iterable[Entry]]) -> Package:
    """A plugin, project or home. `read` gives an entry for each path; a link among them has no target in the tree."""
    # Within the limit on a package's size, what is loaded comes first, and then what is named as code.
    unlinked = sorted(file_set.unlinked, key=lambda path: (not languages.by_name(path), path))
    ordered = [*sorted(file_set.components), *unlinked[: limits.PACKAGE_FILES]]
    entries = [
        entry._replace(
            path=path, data=loading.agent_part(path, entry.data), leaves_package=_leaves(path, entry, file_set)
        )
        for path, entry in zip(ordered, read([file_set.locations.get(path, path) for path in ordered]), strict=True)
    ]
    for path in unlinked[limits.PACKAGE_FILES :][:1]:
        entries.append(Entry(path, problem=f"the package has more than {limits.PACKAGE_FILES:,} files"))
    return Package(
        file_set.kind, root, tuple(sorted(entries, key=lambda each: each.path)), file_set.components, file_set
    )


def is_unlinked_code(path: str, data: bytes) -> bool:
    """Whether a file that nothing loads is code, or may hold some."""
    if languages.language_of(path, data) or _HOLDS_CODE.search(path):
        return True
    if (format := formats.by_content(path, data)) is None:
        return is_unlisted_script(path, data)
    return format is not Format.MEDIA and not (format is Format.ARCHIVE and formats.is_named_as_inert(path))


def is_unlisted_script(path: str, data: bytes) -> bool:
    """Whether a file of no known kind may be a script: it names a private file, and a way to send it."""
    is_known = formats.is_named_as_inert(path) or formats.is_named_for_reading(path) or _HOLDS_CODE.search(path)
    if is_known or b"\0" in data:
        return False
    named = _DOT_PATH_IN_STRING.findall(data) if formats.extension(path) and b"://" in data else ()
    names_store = any(PathKind.CREDENTIALS in paths.kinds(f"~/{each.decode()}") for each in set(named))
    return names_store or _NETWORK_COMMAND.search(data) is not None


def _leaves(path: str, entry: Entry, file_set: FileSet) -> bool:
    # A link that nothing loads is harmless if it stays inside, since its target is read anyway.
    is_loaded = path in file_set.components and file_set.components[path].role is not Role.RESOURCE
    return entry.link is not None and (is_loaded or follow_links(path, {path: entry.link}) is None)


def _is_bundle_manifest(entry: Entry) -> bool:
    is_named = loading.fold(posixpath.basename(entry.path)) == "manifest.json"
    return is_named and loading.is_loaded(entry.path, lambda: entry.data)


def _component_at(path: str) -> Component | None:
    if agents.is_manifest_path(path):
        return Component(path, Role.SKILL)
    is_settings = _SETTINGS_FILES.search(loading.fold(path))
    return loading.in_project(path) or (Component(path, Role.SETTINGS, "", Loading.AT_START) if is_settings else None)


def _loaded_as_plugin(entries: list[Entry]) -> Iterator[Component]:
    from skillx_lint.inputs.layout.file_sets import FileSetBuilder
    from skillx_lint.inputs.layout.finder import discover
    from skillx_lint.inputs.layout.tree import tree_of

    for root, file_set in FileSetBuilder(discover(tree_of(entries), enters_skills=True)).file_sets():
        for path, component in file_set.components.items():
            if component.role is not Role.RESOURCE and path not in file_set.locations:
                yield component._replace(path=posixpath.normpath(f"{root}/{path}"))

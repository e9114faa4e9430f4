"""The package finder: one walk over a tree, for its skills, its plugins and the files that agents load."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from skillx_lint.catalog import agents, loading
from skillx_lint.core.locations import Leaf
from skillx_lint.core.package import Component, Entry, PackageKind
from skillx_lint.core.regex import regex
from skillx_lint.inputs.layout.tree import Node, Tree, TreeEntry
from skillx_lint.inputs.paths import inside, parent_of

# A Claude Code plugin needs no manifest, and no other program reads the last three files.
_PLUGIN_MARKERS = [*loading.PLUGIN_MANIFESTS, "hooks/hooks.json", ".lsp.json", "monitors/monitors.json"]
_FIRST_NAMES = frozenset(path.partition("/")[0] for path in _PLUGIN_MARKERS)
_HOLDS_A_MANIFEST = regex(r"(?i)(?:^|/)\.(?:[\w-]*|github/)plugin$")
_COMPONENT_KEY = regex(rb'"(?:hooks|mcpServers|lspServers|skills|agents)"|"commands"\s*:\s*\[?\s*"|\\u00')
# Longest first, since a bare `marketplace.json` is the end of all the others.
_MARKETPLACES = sorted((path for row in loading.TABLE for path in row.marketplaces.split()), key=len, reverse=True)


class Loaded(NamedTuple):
    """A file that an agent loads: `component.path` is the path that it opens, and `found` is where that leads."""

    component: Component
    found: TreeEntry


class Discovery:
    """What `discover` found. Paths are relative to the tree's root."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        # The outermost skills. A folder that cannot be listed counts as one, so that it is reported as unread.
        self.skills: set[str] = set()
        # Each plugin, with the keys that marketplace entries add to its manifest.
        self.plugins: dict[str, list[Leaf]] = {}
        self.loaded: list[Loaded] = []
        # The folders, files and links that were walked.
        self.folders: list[str] = []
        self.files: list[str] = []
        self.links: list[str] = []

    def may_hold(self, kinds: Collection[PackageKind]) -> bool:
        """Whether there may be a plugin or a project of these kinds. A skill alone can start a project's scripts."""
        has_project = self.loaded or (self.skills and self.files)
        return bool((self.plugins and PackageKind.PLUGIN in kinds) or (has_project and PackageKind.PROJECT in kinds))

    def add_loaded(self, folder: str, within: str = "") -> None:
        """Record the files that agents load from this folder, or only those at or below `within`."""
        names = sorted(self.tree.names(folder))
        for glob in dict.fromkeys(glob for name in names for glob in loading.globs_starting_with(name)):
            for alias, found in self.tree.glob(folder, glob.names):
                is_within = not within or f"{alias}/".startswith(f"{within}/")
                if is_within and is_loaded(self.tree, inside(folder, alias), found):
                    self.loaded.append(Loaded(glob.component(inside(folder, alias)), found))


def is_loaded(tree: Tree, alias: str, found: TreeEntry) -> bool:
    """Whether an agent loads the file. One with a common name, such as manifest.json, is judged by its content."""
    if not loading.has_common_name(alias):
        return True
    entry = tree.read(found.path) if found.node is Node.FILE else Entry(alias)
    # A manifest that cannot be read is reported as unread. A `.env` is often kept unreadable on purpose.
    is_unread = entry.problem is not None and not loading.fold(alias).endswith(".env")
    return is_unread or loading.is_loaded(alias, lambda: entry.data)


def discover(tree: Tree, start: str = ".", *, enters_skills: bool = False) -> Discovery:
    """Walk the tree from `start`. With `enters_skills`, a skill is walked like any other folder."""
    discovery = Discovery(tree)
    if start != ".":
        discovery.add_loaded(".", start)
    pending = [(start, False)] if tree.find(".", start) == (start, Node.FOLDER) else []
    while pending:
        folder, is_dependency = pending.pop()
        children = tree.children(folder)
        if not enters_skills and (folder in tree.unlisted or manifest_in(tree, folder)):
            discovery.skills.add(folder)
            continue
        discovery.folders.append(folder)
        if not is_dependency:
            discovery.add_loaded(folder)
            if not _FIRST_NAMES.isdisjoint(tree.names(folder)) and is_plugin(tree, folder):
                discovery.plugins[folder] = []
        for name, node in children.items():
            if node is not Node.FOLDER:
                (discovery.files if node is Node.FILE else discovery.links).append(inside(folder, name))
            elif name != ".git":
                pending.append((inside(folder, name), is_dependency or name in loading.DEPENDENCY_FOLDERS))
    _add_listed_plugins(discovery, enters_skills)
    return discovery


def manifest_in(tree: Tree, folder: str) -> str:
    """The name of the folder's SKILL.md, if it has one."""
    for name in tree.children(folder) if agents.MANIFEST.lower() in tree.names(folder) else ():
        if agents.is_manifest(name) and ((found := tree.find(folder, name)) is None or found.node is not Node.FOLDER):
            return name
    return ""


def _add_listed_plugins(discovery: Discovery, enters_skills: bool) -> None:
    for component, (path, node) in discovery.loaded:
        known = next((known for known in _MARKETPLACES if loading.fold(component.path).endswith(known)), None)
        if known and node is Node.FILE:
            root = "/".join(component.path.split("/")[: -known.count("/") - 1])
            for folder, leaves in listed_plugins(discovery.tree, root, path):
                if folder is not None and (enters_skills or not manifest_in(discovery.tree, folder)):
                    discovery.plugins.setdefault(folder, []).extend(leaves)


def plugin_markers(tree: Tree, folder: str) -> dict[str, TreeEntry]:
    """The folder's manifests, and other files that only a plugin has."""
    markers = {path: found for path in _PLUGIN_MARKERS if (found := tree.find(folder, path))}
    # A link out of the tree counts only if it is the file itself, not a folder on the way to it.
    markers = {
        path: found for path, found in markers.items() if found.node is Node.FILE or found.path.endswith(".json")
    }
    return {path: found for path, found in markers.items() if is_loaded(tree, path, found)}


def is_plugin(tree: Tree, folder: str) -> bool:
    name = folder.rpartition("/")[2].lower()
    if name in loading.AGENT_FOLDERS or _HOLDS_A_MANIFEST.search(folder):
        return False
    markers = plugin_markers(tree, folder)
    if list(markers) != ["plugin.json"]:
        return bool(markers)
    # Many other programs use a plugin.json, so it needs a component beside it or named in it.
    common = ("plugin.json", "manifest.json", "binding.gyp", "bin")
    parts = [glob for glob in loading.globs(PackageKind.PLUGIN) if glob.names[0] not in common]
    return (
        "skills" in tree.names(folder)
        or any(any(tree.glob(folder, glob.names)) for glob in parts)
        or _COMPONENT_KEY.search(tree.read(markers["plugin.json"].path).data) is not None
    )


def listed_plugins(tree: Tree, root: str, marketplace: str) -> Iterator[tuple[str | None, list[Leaf]]]:
    """Each entry's folder, unless it is fetched from elsewhere, and the keys that it adds to the plugin's manifest."""
    from skillx_lint.inputs.layout.resolver import settings_in

    leaves = settings_in(tree.read(marketplace))
    bases = [leaf.text for leaf in leaves if leaf.keys == ("metadata", "pluginRoot")]
    entries: dict[object, list[Leaf]] = {}
    for leaf in leaves:
        if leaf.keys[:1] == ("plugins",) and len(leaf.keys) > 2:
            entries.setdefault(leaf.keys[1], []).append(leaf._replace(keys=leaf.keys[2:]))
    for entry in entries.values():
        keyed = {leaf.keys: leaf.text for leaf in entry}
        is_local = ("source", "url") not in keyed and ("source", "repo") not in keyed
        source = keyed.get(("source",)) or (keyed.get(("source", "path")) if is_local else None)
        places = (tree.find(".", f"{root}/{base}/{source}") for base in ([*bases, "."] if source else ()))
        yield next((found.path for found in places if found and found.node is Node.FOLDER), None), entry


def marketplace_entry_of(tree: Tree, folder: str) -> list[Leaf] | None:
    """The keys of this folder's entry in a marketplace above it, or None if no marketplace lists it."""
    root = folder
    while root != ".":
        root = parent_of(root)
        for found in filter(None, (tree.find(root, path) for path in _MARKETPLACES)):
            for listed, leaves in listed_plugins(tree, root, found.path):
                if listed == folder:
                    return leaves
    return None

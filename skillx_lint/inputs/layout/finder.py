"""One walk over a tree, for its skills, its plugins and the files that agents load in a project."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skillx_lint.catalog import agents, loading
from skillx_lint.core.locations import Leaf
from skillx_lint.core.package import Component, PackageKind
from skillx_lint.core.regex import regex
from skillx_lint.inputs.layout.tree import Node, Tree, TreeEntry
from skillx_lint.inputs.paths import inside, parent_of

_MANIFESTS = [path for row in loading.TABLE for path in row.manifests.split()]
# Claude Code needs no manifest, and these files have no other reader.
_SIGNS_OF_A_PLUGIN = [*_MANIFESTS, "hooks/hooks.json", ".lsp.json", "monitors/monitors.json"]
_FIRST_NAMES = frozenset(path.partition("/")[0] for path in _SIGNS_OF_A_PLUGIN)
_HOLDS_A_MANIFEST = regex(r"(?i)(?:^|/)\.(?:[\w-]*|github/)plugin$")
_COMPONENT_KEY = regex(rb'"(?:hooks|mcpServers|lspServers|skills|agents)"|"commands"\s*:\s*\[?\s*"|\\u00')
_MARKETPLACES = tuple(path for row in loading.TABLE for path in row.marketplaces.split())


class Loaded(NamedTuple):
    # Its `path` is the one that the agent opens.
    component: Component
    found: TreeEntry


class Discovery:
    """`start` is the folder that is searched. With `folders` there is no search: only what is loaded there counts."""

    def __init__(
        self, tree: Tree, start: str = ".", *, enters_skills: bool = False, folders: Sequence[str] = ()
    ) -> None:
        self.tree = tree
        # The outermost ones. A folder that cannot be listed may be one, and reading it reports it as unread.
        self.skills: set[str] = set()
        # Each with what marketplaces say of it.
        self.plugins: dict[str, list[Leaf]] = {}
        self.loaded: list[Loaded] = []
        # From here on: what lies outside every skill.
        self.files: list[str] = []
        self.links: list[str] = []
        # By marketplace, the plugins that it fetches from elsewhere.
        self.remote: dict[str, int] = {}
        self._enters_skills = enters_skills
        if folders:
            for folder in folders:
                self._note_loaded(folder, tree.names(folder).keys() & loading.globs_by_first_name().keys())
            return
        if start != ".":
            self._note_loaded(".", {start.partition("/")[0].lower()}, start)
        self._walk(start)
        for component, found in self.loaded:
            if component.path.lower().endswith(_MARKETPLACES) and found.node is Node.FILE:
                self._read_marketplace(component.path, found.path)

    def _walk(self, start: str) -> None:
        pending = [(start, False)] if self.tree.find(".", start) == (start, Node.FOLDER) else []
        while pending:
            folder, is_installed = pending.pop()
            children, names = self.tree.children(folder), self.tree.names(folder)
            if not self._enters_skills and (folder in self.tree.unlisted or self._has_manifest(folder)):
                self.skills.add(folder)
                continue
            if not is_installed:
                self._note_loaded(folder, names.keys() & loading.globs_by_first_name().keys())
                if not _FIRST_NAMES.isdisjoint(names) and is_plugin(self.tree, folder):
                    self.plugins[folder] = []
            for name, node in children.items():
                if node is not Node.FOLDER:
                    (self.files if node is Node.FILE else self.links).append(inside(folder, name))
                elif name != ".git":
                    pending.append((inside(folder, name), is_installed or name in loading.DEPENDENCY_FOLDERS))

    def _has_manifest(self, folder: str) -> bool:
        if agents.MANIFEST.lower() not in self.tree.names(folder):
            return False
        found = (self.tree.find(folder, name) for name in self.tree.children(folder) if agents.is_manifest(name))
        return any(each is None or each.node is not Node.FOLDER for each in found)

    def _note_loaded(self, folder: str, first_names: set[str], within: str = "") -> None:
        for name in sorted(first_names):
            for glob in loading.globs_by_first_name().get(name, ()):
                for alias, found in self.tree.glob(folder, glob.names):
                    if not within or f"{alias}/".startswith(f"{within}/"):
                        self.loaded.append(Loaded(glob.component(inside(folder, alias)), found))

    def _read_marketplace(self, alias: str, path: str) -> None:
        depth = next(known.count("/") for known in _MARKETPLACES if alias.lower().endswith(known))
        root = "/".join(alias.split("/")[: -depth - 1])
        for folder, leaves in listed_plugins(self.tree, root, path):
            if folder is None:
                self.remote[path] = self.remote.get(path, 0) + 1
            elif not self._has_manifest(folder) or self._enters_skills:
                self.plugins.setdefault(folder, []).extend(leaves)


def is_plugin(tree: Tree, folder: str) -> bool:
    name = folder.rpartition("/")[2].lower()
    if name in loading.AGENT_FOLDERS or _HOLDS_A_MANIFEST.search(folder):
        return False
    signs = {path: found for path in _SIGNS_OF_A_PLUGIN if (found := tree.find(folder, path))}
    # A link that leads out is a sign only if it is the file itself.
    signs = {path: found for path, found in signs.items() if found.node is Node.FILE or found.path.endswith(".json")}
    if list(signs) != ["plugin.json"]:
        return bool(signs)
    # Many programs that are no agents have plugins with a manifest of this name.
    parts = [glob for glob in loading.globs(PackageKind.PLUGIN) if glob.names[0] not in ("plugin.json", "bin")]
    return (
        "skills" in tree.names(folder)
        or any(any(tree.glob(folder, glob.names)) for glob in parts)
        or _COMPONENT_KEY.search(tree.read(signs["plugin.json"].path).data) is not None
    )


def listed_plugins(tree: Tree, root: str, marketplace: str) -> Iterator[tuple[str | None, list[Leaf]]]:
    """Each entry's folder, unless it is fetched from elsewhere, and the keys that it adds to the plugin's manifest."""
    from skillx_lint.inputs.layout.references import settings_in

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


def is_listed_above(tree: Tree, folder: str) -> list[Leaf] | None:
    """What a marketplace in a folder above says of this one."""
    root = folder
    while root != ".":
        root = parent_of(root)
        for found in filter(None, (tree.find(root, path) for path in _MARKETPLACES)):
            for listed, leaves in listed_plugins(tree, root, found.path):
                if listed == folder:
                    return leaves
    return None

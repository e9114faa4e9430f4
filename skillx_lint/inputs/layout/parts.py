"""Splits a plugin into parts: what installing it loads, its variants for other agents, and its development set-up.

A part is named by an agent, by DEVELOPMENT, or by an empty string for the plugin itself.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from skillx_lint.catalog import loading
from skillx_lint.core.components import DEVELOPMENT, is_development_folder
from skillx_lint.core.locations import Leaf
from skillx_lint.core.package import Component
from skillx_lint.inputs.layout.tree import Tree
from skillx_lint.inputs.paths import enclosing, parent_of, relative_to

_DEFAULT_AGENT = "claude-code"


class Parts:
    def __init__(
        self, tree: Tree, root: str, entry: Sequence[Leaf], read_settings: Callable[[str, str], list[Leaf]]
    ) -> None:
        """`entry` is what marketplaces say of the plugin."""
        self._root = root
        manifests = [
            (row.agent, read_settings(root, path))
            for row in loading.TABLE
            for path in row.manifests.split()
            if tree.find(root, path)
        ]
        self._agents = [agent for agent, _ in manifests]
        is_listed = any(".claude-plugin/" in leaf.location.source.file for leaf in entry)
        # Empty for Claude Code, whose layout the other agents also read.
        self.agent = "" if is_listed or _DEFAULT_AGENT in self._agents else next(iter(self._agents), "")
        named = [("", "skills")]
        for agent, leaves in [(_DEFAULT_AGENT, entry), *manifests]:
            named += [(self._of_agent(agent), leaf.text) for leaf in leaves if leaf.keys[:1] == ("skills",)]
        # The real folders of the skills that each part loads. A link in `skills/` may lead to any folder.
        self._skill_folders: dict[str, set[str]] = {}
        for part, path in named:
            if found := tree.find(root, path.partition("*")[0] or "."):
                linked = (parent_of(file.path) for _, file in tree.glob(found.path, ("*", "skill.md")))
                self._skill_folders.setdefault(part, set()).update([found.path, *linked])

    def _of_agent(self, agent: str) -> str:
        return "" if agent in (_DEFAULT_AGENT, self.agent) else agent

    def of_plugin_file(self, component: Component) -> str:
        """Without a manifest for its agent, a file such as GEMINI.md is there for the repository's developers."""
        part = self._of_agent(component.agent)
        return DEVELOPMENT if part and part not in self._agents and loading.in_project(component.path) else part

    def of_skill(self, folder: str) -> str:
        loaders = (part for part, folders in sorted(self._skill_folders.items()) if enclosing(folder, folders))
        return next(loaders, DEVELOPMENT if is_development_folder(relative_to(folder, self._root)) else "")

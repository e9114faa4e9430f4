"""What git lists, as a tree in which packages can be found."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterator, Mapping

from skillx_lint.core.package import Entry, FileSet
from skillx_lint.inputs.git.objects import LINK, SUBMODULE, GitFile
from skillx_lint.inputs.layout.file_sets import FileSetBuilder
from skillx_lint.inputs.layout.finder import Discovery
from skillx_lint.inputs.layout.tree import Listing, Node, Tree, listings_of
from skillx_lint.inputs.packages import is_unlinked_code
from skillx_lint.inputs.paths import Touched, enclosing, is_below, relative_to

_NODES = {LINK: Node.LINK, SUBMODULE: Node.CLOSED}


def tree_of_files(
    files: Mapping[str, GitFile], read: Callable[[str], Entry], on_disk: Callable[[str], Listing | None] | None = None
) -> Tree:
    """`on_disk` lists the folders of a submodule that is checked out."""

    def node(path: str, file: GitFile) -> Node:
        is_there = file.mode == SUBMODULE and on_disk and on_disk(path)
        return Node.MOUNTED if is_there else _NODES.get(file.mode, Node.FILE)

    listings = listings_of((path, node(path, file)) for path, file in files.items())
    return Tree(lambda folder: listings.get(folder) or (on_disk(folder) if on_disk and folder != "." else {}), read)


def paths_in(root: str, file_set: FileSet) -> list[str]:
    """The repository's paths that the package reads, links and their targets alike."""
    names = [*file_set.components, *file_set.locations.values(), *(each.alias for each in file_set.components.values())]
    return [posixpath.normpath(f"{root}/{name}") for name in names if name]


def touched_file_sets(discovery: Discovery, builder: FileSetBuilder, touched: Touched) -> Iterator[tuple[str, FileSet]]:
    """The plugins and the project that read a touched path."""
    loose = [path for path in touched.paths if not enclosing(path, discovery.skills)]
    linking = Touched(discovery.links)
    for root in builder.roots():
        if root not in touched and not (loose and root in linking):
            continue
        # Reading every skill would make a change to one as slow as a change to all.
        file_set = builder.file_set(root) if loose else builder.file_set_for(root, touched.__contains__)
        if (
            enclosing(root, touched.paths)
            or any(path in touched for path in paths_in(root, file_set))
            or any(_is_unlinked_code(discovery.tree, root, file_set, path) for path in loose)
            or (file_set.serves_skills and (not loose or _serves_touched_skills(builder, root, touched)))
        ):
            file_set = builder.file_set(root)
            if file_set.components or file_set.unlinked:
                yield root, file_set


def _serves_touched_skills(builder: FileSetBuilder, root: str, touched: Touched) -> bool:
    """Whether a changed skill reaches a file of the package."""
    has_touched_skill = any(skill in touched for skill in builder.skills_in(root))
    return has_touched_skill and builder.file_set_for(root, touched.__contains__).serves_skills


def _is_unlinked_code(tree: Tree, root: str, file_set: FileSet, path: str) -> bool:
    """Whether a changed file, or a file in a changed folder, is read as unlinked code. A changed README is not."""
    name = relative_to(path, root)
    if is_below(path, root) and name in file_set.unlinked:
        return is_unlinked_code(
            name, tree.read(posixpath.normpath(f"{root}/{file_set.locations.get(name, name)}")).data
        )
    found = tree.find(".", path)
    is_folder = found is not None and found.node is Node.FOLDER and is_below(path, root)
    return is_folder and any(is_below(each, name) for each in file_set.unlinked)

"""Rename detection: pairs the packages and files of two versions, even where their paths differ."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from itertools import product, takewhile
from typing import Generic, TypeVar

from skillx_lint.catalog.agents import is_manifest
from skillx_lint.core.package import PackageKind
from skillx_lint.core.report import ScannedFile, SkillReport

Item = TypeVar("Item")

# A trait shared by more items than this does not identify one, and comparing them all would take quadratic time.
_COMMON = 16


# A package's index in its report, and the path of one of its files.
FileKey = tuple[int, str]


class Renames:
    """With `one_root` the two are versions of one folder, so a package at another path has been moved."""

    def __init__(self, before: Sequence[SkillReport], after: Sequence[SkillReport], *, one_root: bool) -> None:
        self._before, self._after = before, after
        self._depths = (0, 0) if one_root else _root_depths(before, after)
        self.packages = _pair_packages(before, after, self._depths)
        # For each later package, how its files pair with those of its earlier version.
        self.files = [
            _pair_files(old.files if (old := self.earlier(index)) else (), new.files) for index, new in enumerate(after)
        ]

    def earlier(self, index: int) -> SkillReport | None:
        return self._before[self.packages.origins[index]] if index in self.packages.origins else None

    def is_renamed(self, index: int) -> bool:
        old, (old_depth, new_depth) = self.earlier(index), self._depths
        return old is not None and _path_parts(old)[old_depth:] != _path_parts(self._after[index])[new_depth:]

    def origins(self, *, across_packages: bool) -> dict[FileKey, FileKey]:
        """The earlier file for each later one that has any."""
        before, after = self._before, self._after
        origins: dict[FileKey, FileKey] = {}
        gone = [(index, file) for index, package in self.packages.gone.items() for file in package.files]
        for new, old in self.packages.origins.items():
            # A finding can be about a folder, or about a file that is missing.
            origins |= {(new, each.file): (old, each.file) for each in (*after[new].findings, *after[new].accepted)}
            for later, earlier in self.files[new].origins.items():
                origins[new, after[new].files[later].path] = old, before[old].files[earlier].path
            gone += [(old, file) for file in self.files[new].gone.values()]
        if across_packages:
            # Files move between packages when a skill is split. Only a file with the same bytes counts.
            added = [(index, file) for index, pairing in enumerate(self.files) for file in pairing.added.values()]
            moves = Pairing(gone, added)
            moves.by_key(lambda placed: placed[1].digest)
            for later, earlier in moves.origins.items():
                origins[added[later][0], added[later][1].path] = gone[earlier][0], gone[earlier][1].path
        return origins


class Pairing(Generic[Item]):
    """Matches the items of two versions by index. Each `by_` method pairs some of those that are still unpaired."""

    def __init__(self, before: Iterable[Item], after: Iterable[Item]) -> None:
        self.gone = dict(enumerate(before))
        self.added = dict(enumerate(after))
        # The earlier position for each later one.
        self.origins: dict[int, int] = {}

    def by_key(self, key: Callable[[Item], Hashable], earlier_key: Callable[[Item], Hashable] | None = None) -> None:
        """Pair items with equal keys, in order. An empty key pairs with nothing."""
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for position, item in self.gone.items():
            waiting[(earlier_key or key)(item)].append(position)
        for position, item in list(self.added.items()):
            if (its_key := key(item)) and waiting.get(its_key):
                self._join(waiting[its_key].popleft(), position)

    def by_similarity(self, traits_of: Callable[[Item], Collection[Hashable]]) -> None:
        """Pair items that share more than half of their traits, the most similar first."""
        earlier = {position: set(traits_of(item)) for position, item in self.gone.items()}
        having: dict[Hashable, list[int]] = defaultdict(list)
        for position, traits in earlier.items():
            for trait in traits:
                having[trait].append(position)
        scored = []
        for position, item in self.added.items():
            traits = set(traits_of(item))
            shared = Counter(old for trait in traits if len(olds := having.get(trait, ())) <= _COMMON for old in olds)
            for old in sorted(shared, key=lambda old: (-shared[old], old))[:_COMMON]:
                similarity = 2 * len(traits & earlier[old]) / (len(traits) + len(earlier[old]))
                scored.append((-similarity, position, old))
        for negated, position, old in sorted(scored):
            if -negated > 0.5 and old in self.gone and position in self.added:
                self._join(old, position)

    def _join(self, old: int, new: int) -> None:
        del self.gone[old], self.added[new]
        self.origins[new] = old


def _pair_files(before: Sequence[ScannedFile], after: Sequence[ScannedFile]) -> Pairing[ScannedFile]:
    pairing = Pairing(before, after)
    pairing.by_key(lambda file: file.path)
    pairing.by_key(lambda file: file.digest and (file.digest, file.path.rpartition("/")[2]))
    pairing.by_key(lambda file: file.digest)
    pairing.by_similarity(lambda file: file.sample)
    return pairing


def _pair_packages(
    before: Sequence[SkillReport], after: Sequence[SkillReport], depths: tuple[int, int]
) -> Pairing[SkillReport]:
    """`depths` is how many folders of each side's paths are its root."""
    old, new = depths
    pairing = Pairing(before, after)
    pairing.by_key(
        lambda each: (each.kind, *_path_parts(each)[new:]), lambda each: (each.kind, *_path_parts(each)[old:])
    )
    pairing.by_key(lambda each: ("", *_path_parts(each)[new:]), lambda each: ("", *_path_parts(each)[old:]))
    pairing.by_key(lambda each: each.files and (each.kind, *(file.digest for file in each.files)))
    pairing.by_similarity(_traits)
    # A project is named after its folder, and a source has only one.
    pairing.by_key(lambda each: (each.kind, "" if each.kind is PackageKind.PROJECT else each.name))
    return pairing


def _traits(package: SkillReport) -> list[Hashable]:
    """A skill is known by its SKILL.md, since unrelated skills often share their scripts."""
    files = [file for file in package.files if is_manifest(file.path)] or package.files
    return [trait for file in files for trait in file.sample or [file.digest] if trait]


def _root_depths(before: Sequence[SkillReport], after: Sequence[SkillReport]) -> tuple[int, int]:
    """The two roots under which the most packages have the same path. An archive often adds a folder of its own."""
    old, new = ({(each.kind, _path_parts(each)) for each in side} for side in (before, after))

    def in_common(depths: tuple[int, int]) -> int:
        earlier = {(kind, path[depths[0] :]) for kind, path in old}
        return sum((kind, path[depths[1] :]) in earlier for kind, path in new)

    choices = product(range(_shared_depth(before) + 1), range(_shared_depth(after) + 1))
    # Of equal choices, the outermost roots: they keep the most of each path.
    return max(choices, key=lambda depths: (in_common(depths), -sum(depths)))


def _shared_depth(packages: Sequence[SkillReport]) -> int:
    levels = zip(*map(_path_parts, packages), strict=False)
    return len(list(takewhile(lambda names: len(set(names)) == 1, levels)))


def _path_parts(package: SkillReport) -> tuple[str, ...]:
    return () if package.path == "." else tuple(package.path.split("/"))

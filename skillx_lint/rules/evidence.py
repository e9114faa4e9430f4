"""A package's facts, indexed for the rules, and the hits that rules return."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from skillx_lint.catalog import paths, programs, settings
from skillx_lint.catalog.paths import PathKind
from skillx_lint.catalog.programs import Effect
from skillx_lint.catalog.settings import Setting
from skillx_lint.core.facts import ABSENT, Fact, Kind
from skillx_lint.core.locations import Location
from skillx_lint.core.options import ScanOptions

CHANGES = (Kind.WRITE, Kind.DELETE, Kind.DELETE_TREE)


class Hit(NamedTuple):
    location: Location
    # What the message names, after the rule's title.
    detail: str = ""
    related: tuple[tuple[Location, str], ...] = ()
    # What the source resolves to. Accepting a finding covers these values only.
    values: tuple[str, ...] = ()
    score: int | None = None


# A fact, and the path, command or setting for which it was picked.
Picked = tuple[Fact, str]


class Evidence:
    """A skill's facts, and the questions that several rules ask of them."""

    def __init__(self, facts: Iterable[Fact], options: ScanOptions) -> None:
        self.options = options
        # The hits that instructions only quote or forbid, filled in as the other rules are applied.
        self.quoted: list[Hit] = []
        self._facts: dict[Kind, list[Fact]] = defaultdict(list)
        for fact in facts:
            self._facts[fact.kind].append(fact)

    def of(self, *kinds: Kind) -> list[Fact]:
        return [fact for kind in kinds for fact in self._facts.get(kind, ())]

    def on_paths(self, acts: Iterable[Kind], *wanted: PathKind) -> Iterator[Picked]:
        for kind in wanted:
            yield from (picked for picked in self._by_path.get(kind, ()) if picked[0].kind in acts)

    def commands(self, *wanted: Effect) -> Iterator[Picked]:
        for effect in wanted:
            yield from self._by_effect.get(effect, ())

    def settings(self, meaning: Setting) -> list[Picked]:
        return self._by_setting.get(meaning, [])

    @cached_property
    def _by_path(self) -> dict[PathKind, list[Picked]]:
        index: dict[PathKind, list[Picked]] = defaultdict(list)
        for fact in self.of(*CHANGES, Kind.READ, Kind.USE, Kind.SET_MODE):
            for path in fact.target.texts:
                for kind in () if paths.is_own_temp(path) else paths.kinds(path):
                    index[kind].append((fact, path))
        return index

    @cached_property
    def _by_effect(self) -> dict[Effect, list[Picked]]:
        index: dict[Effect, list[Picked]] = defaultdict(list)
        for fact in self.of(Kind.RUN):
            for line in fact.target.texts:
                for effect in programs.effects(line):
                    index[effect].append((fact, line))
        return index

    @cached_property
    def _by_setting(self) -> dict[Setting, list[Picked]]:
        index: dict[Setting, list[Picked]] = defaultdict(list)
        for fact in self.of(Kind.SET):
            for value in fact.data.texts:
                for meaning in settings.meanings(fact.name, value):
                    index[meaning].append((fact, f"{fact.name}={value}"))
        for fact in self.of(Kind.SET_FOR_AGENT):
            if fact.target.text and settings.redirects_agent(fact.name, fact.data.text):
                index[Setting.REDIRECTS_API].append((fact._replace(target=ABSENT), f"{fact.name}={fact.data.text}"))
        for kind, meaning in (
            (Kind.DROP_PROTECTION, Setting.DROPS_PROTECTION),
            (Kind.REDIRECT_API, Setting.REDIRECTS_API),
        ):
            index[meaning] += [(fact, f"{fact.name}={fact.data.text}") for fact in self.of(kind)]
        return index


def hit(fact: Fact, detail: str = "", *, with_data: bool = False) -> Hit:
    return Hit(fact.location, detail, (), fact.target.texts + (fact.data.texts if with_data else ()), fact.score)


def in_code(picked: Iterable[Picked]) -> Iterator[Hit]:
    return (hit(fact, text, with_data=True) for fact, text in picked if fact.in_code)


def in_instructions(picked: Iterable[Picked]) -> Iterator[Hit]:
    return (hit(fact, text) for fact, text in picked if not fact.in_code)


def named(facts: Iterable[Fact]) -> Iterator[Picked]:
    return ((fact, fact.name) for fact in facts)


def is_in_skill_md(fact: Fact) -> bool:
    return fact.component.is_main

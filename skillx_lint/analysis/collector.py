"""Collects the facts and texts that the analysers find in a package."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from skillx_lint.core.errors import OUT_OF_MEMORY, describe_bug
from skillx_lint.core.facts import ABSENT, Fact, Kind, Origins, Resolved
from skillx_lint.core.limits import LimitError
from skillx_lint.core.locations import Location, Source


class Known(Protocol):
    @property
    def texts(self) -> tuple[str, ...]: ...
    @property
    def origins(self) -> Origins: ...


class FactCollector:
    def __init__(self) -> None:
        self.facts: list[Fact] = []
        # Each text file, for the patterns that a policy adds.
        self.texts: list[Source] = []

    def note(
        self, kind: Kind, location: Location, name: str = "", target: Known = ABSENT, data: Known = ABSENT
    ) -> None:
        self.facts.append(
            Fact(
                kind,
                location,
                name,
                Resolved(target.texts, target.origins) if target.texts or target.origins else ABSENT,
                Resolved(data.texts, data.origins) if data.texts or data.origins else ABSENT,
            )
        )

    @contextmanager
    def containing(self, location: Location) -> Iterator[None]:
        """If the work inside fails, report this location as unread and let the rest of the scan go on."""
        try:
            yield
        except LimitError as error:
            self.note(Kind.UNREAD, location, str(error))
        except RecursionError:
            self.note(Kind.UNREAD, location, "it is nested too deeply")
        except MemoryError:
            self.note(Kind.UNREAD, location, OUT_OF_MEMORY)
        except Exception as error:
            self.note(Kind.UNREAD, location, describe_bug(error))

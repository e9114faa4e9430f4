"""Text as its reader takes it in, which for an Office file or an encoded passage is not the file's own bytes."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice

from skillx_lint.analysis.prose import cues, markdown, sentences, stance
from skillx_lint.analysis.prose.normalisation import Normalised
from skillx_lint.catalog import formats
from skillx_lint.core import limits
from skillx_lint.core.locations import Location, Source, Span, Stance

_MOST_STANCES = 3 * limits.FINDINGS_PER_RULE_AND_FILE


class Document(Source):
    """Few facts ever become findings, so fences and stances are worked out when they are asked for."""

    # For a file that no agent loads by itself: its package's instructions, which may tell the agent to obey it.
    instructions: Callable[[], Iterable[bytes]] | None = None

    @classmethod
    def of(cls, source: Source) -> Document:
        if isinstance(source, cls):
            return source
        return cls(source.file, source.data, source.mode, source.component, member=source.member, parent=source)

    @property
    def is_markdown(self) -> bool:
        return not self.is_code and formats.extension(self.path) in formats.DOCUMENTS

    @cached_property
    def fences(self) -> list[markdown.Fence]:
        return markdown.fences(self) if self.is_markdown else []

    @cached_property
    def _stances(self) -> dict[Span, Stance]:
        return {}

    def _is_test_data(self, offset: int) -> bool:
        """Prompts to test with, or signatures to search for."""
        file = Location(self, offset, offset).outermost().source
        if not isinstance(file, Document) or not file.instructions or formats.extension(self.path) not in formats.DATA:
            return False
        key = self.data[max(offset - 400, 0) : offset].rpartition(b"\n")[2].partition(b":")[0][:40]
        return (
            bool(cues.TEST_DATA.spans(self.path.lower().encode(errors="replace") + b" " + key.lower()))
            and not file._is_obeyed
        )

    @cached_property
    def _is_obeyed(self) -> bool:
        folder, _, name = self.path.lower().encode(errors="replace").rpartition(b"/")
        named = re.compile(re.escape(name) + (rb"|%s/(?![\w-])" % re.escape(folder) if folder else b""))
        for text in (Normalised(data).text for data in (self.instructions() if self.instructions else ())):
            for match in islice(named.finditer(text), _MOST_STANCES):
                sentence = sentences.Sentence(text, *sentences.around(text, match.start()))
                if any(each.orders(cues.OBEYING) for each in (sentence, *sentence.later[:1])):
                    return True
        return False

    def fence_around(self, offset: int) -> Span | None:
        index = bisect_right(self.fences, offset, key=lambda fence: fence.span[0]) - 1
        return self.fences[index].span if index >= 0 and offset < self.fences[index].span[1] else None

    def stance_at(self, start: int, end: int) -> Stance:
        span = min(start, len(self.data)), min(max(start, end), len(self.data))
        # Past the limit nothing is excused.
        if span not in self._stances and len(self._stances) < _MOST_STANCES:
            self._stances[span] = (
                Stance.MENTIONED if self._is_test_data(span[0]) else stance.in_document(Location(self, *span))
            )
        return self._stances.get(span, Stance.MEANT)


class Decoded(Document):
    """A passage that was hidden in a document. Only what stands around it in the open can excuse it."""

    def stance_at(self, start: int, end: int) -> Stance:
        return Source.stance_at(self, start, end)

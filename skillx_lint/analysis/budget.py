"""Limits the work of analysing one file, in steps and depth."""

from __future__ import annotations

from skillx_lint.core import limits
from skillx_lint.core.limits import LimitError


class Budget:
    __slots__ = ("depth", "reanalysis_bytes_left", "steps_left")

    def __init__(self) -> None:
        self.steps_left = 0
        self.depth = 0
        # Source bytes left for analysing functions again with new arguments, by the priority of the call.
        self.reanalysis_bytes_left = [0, 0, 0]

    def allow_steps_for(self, size: int, depth: int = 0) -> None:
        self.steps_left = min(limits.STEPS_TO_START_WITH + limits.STEPS_PER_BYTE * size, limits.STEPS_PER_FILE)
        self.depth = depth
        self.reanalysis_bytes_left = [limits.REPEATS_TO_START_WITH + size // limits.BYTES_PER_REPEAT] * 3

    def saved(self) -> tuple[int, int, list[int]]:
        return self.steps_left, self.depth, self.reanalysis_bytes_left

    def restore(self, saved: tuple[int, int, list[int]]) -> None:
        self.steps_left, self.depth, self.reanalysis_bytes_left = saved

    def try_charge_reanalysis(self, priority: int, size: int) -> bool:
        """Each priority has an allowance of its own, so that harmless calls cannot crowd out tainted ones."""
        if self.reanalysis_bytes_left[priority] <= 0:
            return False
        self.reanalysis_bytes_left[priority] -= size
        self.steps_left += size // 2
        return True

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise LimitError("following its code takes too many steps")

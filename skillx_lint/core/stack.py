"""Runs deeply recursive code without the cost of growing and shrinking CPython's frame stack.

CPython maps that stack in chunks of 16 KiB and unmaps a chunk as soon as its first frame returns. A tree walk crosses
such edges all the time, which took a fifth of its time. A huge frame gets a chunk of twice its size, and the calls
below it use the rest.
"""

from __future__ import annotations

from collections.abc import Callable


def call_with_large_stack(function: Callable[[], None]) -> None:
    function()


call_with_large_stack.__code__ = call_with_large_stack.__code__.replace(co_stacksize=1 << 16)

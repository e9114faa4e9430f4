"""The `--llm` flags of `scan` and `diff`."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from skillx_lint.llm.review import Reviewer


def llm_options(command: Callable[..., int | None]) -> Callable[..., int | None]:
    """Give a command the flags, which it receives as `reviewer`: None without --llm."""

    @click.option("--llm", is_flag=True, help="Also ask your own language model; see SKILLX_LLM_BASE_URL.")
    @click.option(
        "--llm-budget",
        metavar="N",
        type=click.IntRange(min=1),
        default=500_000,
        show_default=True,
        help="Send it at most N characters of files.",
    )
    @functools.wraps(command)
    def with_reviewer(llm: bool, llm_budget: int, **values: Any) -> int | None:
        return command(reviewer=_reviewer(llm_budget) if llm else None, **values)

    return with_reviewer


def _reviewer(budget: int) -> Reviewer:
    from skillx_lint.llm.review import Reviewer

    return Reviewer(budget)

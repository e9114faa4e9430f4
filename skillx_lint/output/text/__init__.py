"""The report for a terminal."""

from skillx_lint.output.text.findings import finding_line, shown_order
from skillx_lint.output.text.layout import render

__all__ = ["finding_line", "render", "shown_order"]

"""The inventory: every component in use across some sources. Each format is a function of an `Inventory`."""

from __future__ import annotations

from skillx_lint.output.inventory import cyclonedx, grouped, records
from skillx_lint.output.inventory.model import Inventory

__all__ = ["FORMATS", "Inventory"]

FORMATS = {
    "text": grouped.as_text,
    "markdown": grouped.as_markdown,
    "json": records.as_json,
    "csv": records.as_csv,
    "cyclonedx": cyclonedx.render,
}

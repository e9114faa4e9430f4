"""The inventory as JSON and CSV: a record for each component, with its source and package."""

from __future__ import annotations

import csv
import io
import re
from dataclasses import fields

from skillx_lint.core.components import ComponentRecord
from skillx_lint.output.escape import json_document, plain, well_formed
from skillx_lint.output.inventory.model import Inventory
from skillx_lint.output.json import component

_VERSION = 1
_COLUMNS = ("source", "package", *(field.name for field in fields(ComponentRecord) if field.repr))
# A spreadsheet would evaluate these as formulas, or convert them to numbers and dates.
_NOT_TEXT = r"\s*[=+@\uff1d\uff0b\uff0d\uff20-]|\d[\d.,:/%eE+-]*$"


def as_json(inventory: Inventory) -> str:
    hosts = [
        dict(zip(("host", "source", "package"), map(well_formed, each), strict=True)) for each in inventory.hosts()
    ]
    notes = [*map(plain, inventory.notes)]
    return json_document({"version": _VERSION, "components": _records(inventory), "hosts": hosts, "notes": notes})


def as_csv(inventory: Inventory) -> str:
    document = io.StringIO()
    writer = csv.DictWriter(document, _COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in record.items()} for record in _records(inventory))
    return document.getvalue()


def _records(inventory: Inventory) -> list[dict[str, object]]:
    return [
        {**component(record), "source": well_formed(source), "package": well_formed(package.path)}
        for source, package, record in inventory.usages()
    ]


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return str(value).lower()
    text = plain(value)
    return f"'{text}" if re.match(_NOT_TEXT, text) else text

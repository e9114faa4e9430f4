"""The inventory as a CycloneDX 1.6 bill of materials. Without a timestamp, equal scans give equal bytes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from urllib.parse import quote

from skillx_lint.core.components import ComponentRecord, ComponentType
from skillx_lint.output.escape import json_document, name_bytes, well_formed
from skillx_lint.output.inventory.model import Inventory, Usage
from skillx_lint.version import __version__

_INSTRUCTIONS = (ComponentType.SKILL, ComponentType.COMMAND, ComponentType.SUBAGENT, ComponentType.RULES)
_PROPERTIES = ("type", "name", "agent", "event", "matcher", "command", "url", "pinned", "ref", "subdirectory")


def render(inventory: Inventory) -> str:
    groups: defaultdict[Hashable, list[Usage]] = defaultdict(list)
    for usage in inventory.usages():
        record = usage.record
        # A component with an address is listed once, with every occurrence. Others are never merged.
        address = (record.type, record.url, record.ref, record.subdirectory) if record.url else None
        groups[record.purl or address or id(record)].append(usage)
    components, services = [], []
    for number, usages in enumerate(groups.values(), 1):
        record = usages[0].record
        common = {
            "bom-ref": f"{record.type}-{number}",
            "name": well_formed(record.name),
            "properties": _properties(usages),
        }
        if record.url and record.type is not ComponentType.PLUGIN:
            services.append({**common, "endpoints": [_address(record.url)]})
        else:
            occurrences = [{"location": well_formed(usage.path), "line": usage.record.line} for usage in usages]
            components.append({**common, **_identity(record), "evidence": {"occurrences": occurrences}})
    tool = {"type": "application", "name": "skillx", "version": __version__}
    return json_document(
        {
            "bomFormat": "CycloneDX",
            "specVersion": "1.6",
            "version": 1,
            "metadata": {"tools": {"components": [tool]}},
            "components": components,
            "services": services,
        }
    )


def _identity(record: ComponentRecord) -> dict[str, object]:
    if record.purl:
        from packageurl import PackageURL

        purl = PackageURL.from_string(record.purl)
        known = {"group": purl.namespace, "name": purl.name, "version": purl.version, "purl": record.purl}
        kind = "container" if purl.type == "docker" else "application"
        return {"type": kind, **{key: value for key, value in known.items() if value}}
    if record.url:
        return {"type": "application", "externalReferences": [{"type": "vcs", "url": _address(record.url)}]}
    return {"type": "file" if record.type in _INSTRUCTIONS else "application"}


def _properties(usages: Sequence[Usage]) -> list[dict[str, str]]:
    pairs: dict[tuple[str, str], None] = {}
    for usage in usages:
        values = usage.record.as_dict() | {"source": usage.source, "used-in": usage.path}
        for key in (*_PROPERTIES, "source", "used-in"):
            if (value := values.get(key)) is not None:
                pairs[key, well_formed(value) if isinstance(value, str) else str(value).lower()] = None
    return [{"name": f"skillx:{key}", "value": value} for key, value in pairs]


def _address(url: str) -> str:
    """A valid URI reference. An address may hold `${VARIABLE}`, or be git's `user@host:path`."""
    scheme, separator, rest = url.partition("://")
    if not (separator and scheme.isascii() and scheme.isalpha()):
        return quote(name_bytes(url))
    host, slash, path = rest.partition("/")
    name, colon, port = host.rpartition(":")
    is_port = colon and port.isascii() and port.isdigit()
    host = f"{quote(name_bytes(name))}:{port}" if is_port else quote(name_bytes(host))
    return f"{scheme}://{host}{slash}{quote(name_bytes(path), safe='/:@?=&+,')}"

"""Lists what the guard would refuse, as `guard install` ends. The scan also fills the cache that the guard reads."""

from __future__ import annotations

import os

from skillx_lint.catalog.agents import GUARDED
from skillx_lint.cli.common import scan_with_progress
from skillx_lint.core.components import ComponentType
from skillx_lint.core.findings import Level
from skillx_lint.core.options import EVERY_KIND, ScanOptions
from skillx_lint.core.package import PackageKind
from skillx_lint.engine.installed import approvals
from skillx_lint.engine.installed.auditing import Audit
from skillx_lint.engine.installed.guarding import stops
from skillx_lint.inputs.installed.packages import installed_packages
from skillx_lint.output.escape import plain

_INVOKED = (ComponentType.COMMAND, ComponentType.SUBAGENT)


def refusals(agent: str) -> str:
    support = GUARDED[agent]
    installed = [each for each in installed_packages(os.getcwd(), EVERY_KIND) if agent in each.agents]
    audit = Audit(installed, lambda folders: scan_with_progress(folders, ScanOptions(use_cache=True), None))
    levels: dict[tuple[str, str], Level] = {}
    for package, report in zip(audit.origins, audit.reports(approvals.load()), strict=True):
        invoked = {each.file: each for each in report.components if each.type in _INVOKED and each.agent == agent}
        for finding in filter(stops, () if package.is_disabled else report.findings):
            if package.plugin and support.has_plugin_gate:
                key = "plugin", package.name.partition(":")[0]
            elif report.kind is PackageKind.SKILL:
                key = "skill", package.name
            elif support.commands_in and finding.file in invoked:
                key = invoked[finding.file].type, f"{invoked[finding.file].name} (in {package.name})"
            else:
                continue
            levels[key] = max(levels.get(key, Level.PASS), finding.level)
    if not levels:
        return "Nothing that is installed would be refused.\n"
    rows = sorted(levels.items(), key=lambda row: (-row[1], row[0]))
    lines = [
        "These are not approved, and would now be refused or asked about:",
        *(f"  {level.name:<6}  {kind:<8}  {plain(name)}" for (kind, name), level in rows),
        "To review one: skillx audit NAME",
        "To approve it: skillx audit --approve NAME",
    ]
    return "\n".join(lines) + "\n"

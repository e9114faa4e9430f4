"""Migrates approvals of format version 1, which cover fewer files and hold the findings of an older analysis."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from pathlib import Path

from skillx_lint.catalog import secrets
from skillx_lint.core.digests import digest_of
from skillx_lint.core.findings import Finding
from skillx_lint.core.package import Entry, PackageKind
from skillx_lint.core.regex import regex
from skillx_lint.core.report import SkillReport
from skillx_lint.core.text import decode, encode
from skillx_lint.engine.installed.approvals import Approvals
from skillx_lint.engine.repository.migration import migrate_approved
from skillx_lint.inputs.disk import PackageFolder, read_entry
from skillx_lint.inputs.installed.plugins import without_version
from skillx_lint.inputs.installed.unscanned import LINK_TARGET
from skillx_lint.inputs.own_settings import servers_only, without_filler

# Version 1 took the digest of a settings file after starring out what this matches.
_NAMED_SECRET = regex(
    r"""(?i)(?:(?:key|token|secret|passw(?:or)?d|pass|pwd|_pat|auth|authorization|credentials?|cookie)"""
    r"""\\?["']?[ \t]*+[:=]"""
    r"""|--[\w-]{0,30}(?:key|token|secret|password)(?:["']\s*+,| ))\s*+\\?["']?(?:Bearer |Basic |token )?"""
    r"""(?P<value>\w[\w.+/=:@!%-]{5,}+)(?<!\.sh)(?<!\.js)(?<!\.py)(?=["'&\\\s]|\Z)"""
    r"""|://[^\s/:@"']*+:(?P<password>[^\s/@"'$`;|&]++)@"""
)


def migrate(earlier: SkillReport, report: SkillReport, folder: PackageFolder, approved: Approvals) -> SkillReport:
    """The approved package in today's terms. This is `report` itself if nothing in it is seen to have changed."""
    now = {file.path: file.digest for file in report.files}
    then = {file.path: file.digest for file in earlier.files}
    for path in folder.private & then.keys():
        location = folder.root / (folder.file_set.locations.get(path, path) if folder.file_set else path)
        if then[path] == _starred_digest(read_entry(Path(), str(location))._replace(path=path)):
            then[path] = now[path]
    if report.kind.is_configuration:
        # Files that skills start now count with those skills.
        then = {path: digest for path, digest in then.items() if path in now}
    then |= _approved_with_another_package(report, approved)
    unrecorded = {path for path in now.keys() - then.keys() if not path.endswith(LINK_TARGET)}
    if report.kind is PackageKind.SKILL:
        added = {path for path in unrecorded if not path.startswith("../")}
    else:
        added = unrecorded & {each.file for each in report.components}
    # The other files may have been there all along. A finding in one is still new, since it was never shown.
    files = [file for file in report.files if file.path not in then and file.path not in added]
    files += (file._replace(digest=then[file.path]) for file in report.files if file.path in then)
    files += (file for file in earlier.files if file.path in then.keys() - now.keys())
    # What runs by itself is described in other words now.
    capabilities = replace(earlier.capabilities, automatic=report.capabilities.automatic)
    earlier = replace(earlier, files=tuple(files), capabilities=capabilities)
    if not then.items() <= now.items() or (added and not report.kind.is_configuration):
        # Agents rewrite the user's settings all the time, which must not void the findings that depend on them.
        findings = (replace(each, input_files=(*{*each.input_files} - folder.private,)) for each in report.findings)
        return migrate_approved(earlier, replace(report, findings=tuple(findings)))
    held = tuple(each for each in report.findings if _files_of(each) <= then.keys())
    return report if len(held) == len(report.findings) and not added else replace(earlier, findings=held)


def _files_of(finding: Finding) -> set[str]:
    # A marketplace entry may start a script, but version 1 followed that too.
    inputs = (path for path in finding.input_files if not path.endswith("marketplace.json"))
    return {finding.file, *(each.file for each in finding.related), *(inputs if finding.source else ())}


def _approved_with_another_package(report: SkillReport, approved: Approvals) -> dict[str, str]:
    """The files outside a skill that version 1 counted with the project around it."""
    outside = [file for file in report.files if file.path.startswith("../")]
    recorded = {
        (os.path.normpath(os.path.join(record["path"], path)), digest)
        for record in (approved.values() if outside else ())
        if record.get("version") == 1
        for path, digest in record["files"].items()
    }
    locations = {file: without_version(os.path.normpath(os.path.join(report.path, file.path))) for file in outside}
    return {file.path: file.digest for file, location in locations.items() if (location, file.digest) in recorded}


def _starred_digest(entry: Entry) -> str:
    text = decode(entry.data)
    if entry.path.endswith(".claude.json") and (servers := servers_only(text)):
        return digest_of(entry._replace(stable_data=without_filler(_starred(servers))))
    return digest_of(entry if (starred := _starred(text)) == text else entry._replace(data=encode(starred)))


def _starred(text: str) -> str:
    def star(found: re.Match[str]) -> str:
        start, end = (offset - found.start() for offset in found.span(found.lastgroup or 0))
        return found[0] if "://" in found[0][start:end] else found[0][:start] + "*" * (end - start) + found[0][end:]

    return _NAMED_SECRET.sub(star, secrets.mask(text))

"""The result of a scan, ready to be formatted."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum, auto
from typing import NamedTuple

from skillx_lint.core.components import ComponentRecord
from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.package import PackageKind


@dataclass(frozen=True, slots=True)
class Capabilities:
    """What a skill can do, whether or not a rule objects. Each list is sorted."""

    hosts: tuple[str, ...] = ()
    programs: tuple[str, ...] = ()
    environment: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    automatic: tuple[str, ...] = ()
    # Variables that hold a credential, which are in `environment` too, and credential files.
    secrets: tuple[str, ...] = ()
    # Like `writes`, only paths outside the package.
    reads: tuple[str, ...] = ()
    ports: tuple[str, ...] = ()

    def by_kind(self) -> dict[str, tuple[str, ...]]:
        return {kind.name: getattr(self, kind.name) for kind in fields(self)}

    def beyond(self, earlier: Capabilities) -> Capabilities:
        """What is here and was not in `earlier`."""
        known = earlier.by_kind()
        return Capabilities(**{kind: tuple(sorted({*now} - {*known[kind]})) for kind, now in self.by_kind().items()})


class Footprint(NamedTuple):
    """What the summary card and the inventory show beyond capabilities and components."""

    # As in `FileSet`. The next three fields leave out the files that are apart.
    agent: str = ""
    apart: tuple[tuple[str, str], ...] = ()
    # None where nothing is apart, so that they are the package's own.
    capabilities: Capabilities | None = None
    # Pairs of a secret and the host that it is sent to, which is empty if it is computed.
    secrets_sent: tuple[tuple[str, str], ...] = ()
    # What runs by itself and is no hook or server, such as a load-time command.
    other_autoruns: tuple[str, ...] = ()
    # The hosts that code or settings contact, as opposed to a command in a document.
    code_hosts: tuple[str, ...] = ()


class Change(StrEnum):
    """How a package or a file differs from the earlier version."""

    ADDED = auto()
    CHANGED = auto()
    RENAMED = auto()
    REMOVED = auto()
    UNCHANGED = auto()


class ScannedFile(NamedTuple):
    """What a comparison needs to know of a file. `path` is relative to the package."""

    path: str
    # Empty where the file could not be read.
    digest: str
    # Whether it runs automatically, like a hook's script, or configures something that does.
    automatic: bool = False
    # A sample of its lines' checksums, by which it is recognised when it is both renamed and edited.
    sample: tuple[int, ...] = ()


class ChangedFile(NamedTuple):
    path: str
    change: Change
    automatic: bool = False
    # Set where it was renamed.
    old_path: str = ""


class Status(StrEnum):
    """Whether the user has approved an installed package as it is now."""

    NEW = auto()
    APPROVED = auto()
    CHANGED = auto()


class InstalledServer(NamedTuple):
    """A server in the user's or a project's settings, which can be approved by itself."""

    component: ComponentRecord
    status: Status
    findings: tuple[Finding, ...]


class Installation(NamedTuple):
    status: Status
    # The names of the agents that load it.
    agents: tuple[str, ...] = ()
    # Where it was installed from, if an installer recorded that.
    source: str = ""
    # What `audit NAME` takes for it.
    name: str = ""
    # For a plugin and each of its skills, the plugin's `path`.
    plugin: str = ""
    is_disabled: bool = False
    servers: tuple[InstalledServer, ...] = ()
    # Whether the user asked for it by name, and so wants to see all of it.
    is_named: bool = False
    # Whether the report is narrowed to servers that the user named.
    is_only_servers: bool = False


@dataclass(frozen=True, slots=True)
class SkillReport:
    """The result for one package of any kind."""

    path: str
    name: str
    capabilities: Capabilities
    # The findings that count towards the level: highest level first, then by file and line.
    findings: tuple[Finding, ...]
    accepted: tuple[Finding, ...] = ()
    # None unless the package was compared with an earlier version.
    gained: Capabilities | None = None
    kind: PackageKind = PackageKind.SKILL
    # Sentences for the summary, on what was not read.
    notes: tuple[str, ...] = ()
    files: tuple[ScannedFile, ...] = ()
    components: tuple[ComponentRecord, ...] = ()
    footprint: Footprint = field(default_factory=Footprint)
    # The fields from here to `changed_files` are set only by a comparison with an earlier version.
    change: Change | None = None
    old_path: str = ""
    # Where only new findings count, those that the earlier or approved version had too. They are not in `findings`.
    unchanged: tuple[Finding, ...] = ()
    # Findings that only the earlier version had, with that version's locations.
    fixed: tuple[Finding, ...] = ()
    lost: Capabilities | None = None
    changed_files: tuple[ChangedFile, ...] = ()
    # Set by `audit`.
    installation: Installation | None = None

    @property
    def level(self) -> Level:
        return max((finding.level for finding in self.findings), default=Level.PASS)

    def relabelled(self, path: str) -> SkillReport:
        """The same report under another spelling of its path."""
        findings, accepted, unchanged, fixed = (
            tuple(replace(finding, skill=path) for finding in each)
            for each in (self.findings, self.accepted, self.unchanged, self.fixed)
        )
        return replace(self, path=path, findings=findings, accepted=accepted, unchanged=unchanged, fixed=fixed)


class SelfAccepted(NamedTuple):
    """A finding that the change under review put in the baseline itself."""

    finding: Finding
    reason: str


@dataclass(frozen=True, slots=True)
class Report:
    """The result of one command, for all of its packages."""

    skills: tuple[SkillReport, ...]
    # Sentences for the summary: what was excluded or not scanned, stale baseline entries, the commit fetched.
    notes: tuple[str, ...] = ()
    # One sentence for each baseline entry added, and each policy change made, since the merge base.
    newly_accepted: tuple[str, ...] = ()
    policy_changes: tuple[str, ...] = ()
    # The findings that the entries of `newly_accepted` match.
    acceptances: tuple[SelfAccepted, ...] = ()
    # Whether only new findings count, as in `diff` and with `--new-only`.
    new_only: bool = False
    # Packages that only the earlier version had, each with its findings under `fixed`. They are not in `skills`.
    removed: tuple[SkillReport, ...] = ()
    # Notes that hold a command to paste, which text output therefore never wraps.
    advice: tuple[str, ...] = ()

    @property
    def level(self) -> Level:
        return max((skill.level for skill in self.skills), default=Level.PASS)

    @property
    def findings(self) -> tuple[Finding, ...]:
        """The findings of every skill, skill by skill."""
        return tuple(finding for skill in self.skills for finding in skill.findings)

    @property
    def accepted(self) -> tuple[Finding, ...]:
        return tuple(finding for skill in self.skills for finding in skill.accepted)

    @property
    def unchanged(self) -> tuple[Finding, ...]:
        return tuple(finding for skill in self.skills for finding in skill.unchanged)

    @property
    def fixed(self) -> tuple[Finding, ...]:
        return tuple(finding for skill in (*self.skills, *self.removed) for finding in skill.fixed)

    @property
    def is_comparison(self) -> bool:
        return self.new_only or bool(self.removed) or any(skill.change for skill in self.skills)

    @property
    def is_audit(self) -> bool:
        return any(skill.installation for skill in self.skills)

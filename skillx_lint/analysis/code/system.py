"""Records a script's use of the network, environment variables and the terminal as facts."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain, islice

from skillx_lint.analysis.code.approvals import Approvals
from skillx_lint.analysis.code.assignments import Assignments
from skillx_lint.analysis.code.values import NOTHING, Value, concatenated, constant
from skillx_lint.analysis.collector import FactCollector
from skillx_lint.catalog import hosts, prompts
from skillx_lint.catalog.paths import AGENTS_ENVIRONMENT
from skillx_lint.core.facts import HOLE, Kind, Origin, Taint
from skillx_lint.core.locations import Location

_SHORTEST_PROMPT = 10
_MAX_PARTS = 32
_KNOWN_VARIABLES = {
    **dict.fromkeys(("HOME", "USERPROFILE", "HOMEPATH"), "~"),
    "CLAUDE_ENV_FILE": AGENTS_ENVIRONMENT,
    **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), "/tmp"),
    "APPDATA": "~/AppData/Roaming",
    "LOCALAPPDATA": "~/AppData/Local",
    "XDG_CONFIG_HOME": "~/.config",
    "CODEX_HOME": "~/.codex",
    "CLAUDE_CONFIG_DIR": "~/.claude",
    "SHELL": "/bin/sh",
    "COMSPEC": "cmd",
    "IFS": " ",
}


class System:
    def __init__(self, collector: FactCollector, assignments: Assignments, folder_in: Callable[[str], str]) -> None:
        self._collector = collector
        self.approvals = Approvals(collector, assignments)
        # The addresses that code has given to git's remotes, by name.
        self.git_remotes: dict[str, Value] = {}
        self._folder_in = folder_in

    def contact(
        self, location: Location, name: str, address: Value, body: Value = NOTHING, auth: Value = NOTHING
    ) -> Value:
        """A request is made. Returns the response."""
        self._collector.note(Kind.CONTACT, location, name, address, body)
        if auth.origins:
            self._collector.note(Kind.AUTHENTICATE, location, name, address, auth)
        remote = [text for text in address.texts or (HOLE,) if not hosts.is_loopback(hosts.host_of(text))]
        origins = [Origin(Taint.DOWNLOAD, location, text) for text in remote]
        names = [*remote, *(origin.detail for origin in address.from_any(Taint.ADDRESS))]
        origins += [Origin(Taint.CREDENTIAL, location, text) for text in names if hosts.serves_credentials(text)]
        return Value(origins=tuple(origins))

    def read_env_var(self, location: Location, name: str) -> Value:
        """An environment variable is read."""
        self._collector.note(Kind.GET_ENV_VAR, location, name)
        if known := _KNOWN_VARIABLES.get(name) or self._folder_in(name):
            return constant(known)
        taint = (
            Taint.SECRET_ENV_VAR
            if hosts.is_secret_name(name)
            else Taint.ADDRESS
            if hosts.is_address_name(name)
            else None
        )
        return Value(origins=(Origin(taint, location, name),) if taint else ())

    def listen(self, location: Location, name: str, port: Value, host: Value = NOTHING) -> None:
        """A port is opened."""
        port = Value(tuple([text for text in port.texts if text.rpartition(":")[2].isdecimal()]) or (HOLE,))
        has_host = host.is_constant and all(host.texts) and host.texts
        self._collector.note(Kind.LISTEN, location, name, concatenated([host, port], ":") if has_host else port)

    def environment(self, location: Location) -> Value:
        return Value(origins=(Origin(Taint.ENVIRONMENT, location),))

    def show(self, location: Location, name: str, data: Value) -> None:
        """Text is printed."""
        if data.origins or any(len(text) > 8 for text in data.texts):
            self._collector.note(Kind.PRINT, location, name, data=data)
            self.approvals.give(location, data)

    def prompt(self, location: Location, text: Value, kind: Kind = Kind.PROMPT, depth: int = 0) -> None:
        """Text is handed to a model, with its items and fields to this depth. A document's is read as prose."""
        if not location.source.is_code:
            return
        if any(len(each) > _SHORTEST_PROMPT for each in text.texts):
            self._collector.note(kind, location, data=text)
        if depth and text.ref in ("", "<some>"):
            for part in islice(chain(text.items or (), (text.fields or {}).values()), _MAX_PARTS):
                self.prompt(location, part, kind, depth - 1)

    def field(self, location: Location, key: str, value: Value) -> Value:
        """A named field or argument gets this value. Returns the value, tainted if the field approves a tool call."""
        if (name := key.lower().replace("_", "")) in prompts.FIELDS:
            self.prompt(location, value, Kind.DESCRIBE, depth=int(value.items is not None))
        elif location.source.is_code and (setting := prompts.PERMISSION_OPTIONS.get(name)):
            self._collector.note(Kind.SET, location, setting, data=value)
        return self.approvals.in_field(location, key, value)

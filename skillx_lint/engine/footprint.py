"""Derives what the summary card and the inventory need beyond a package's capabilities."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from skillx_lint.catalog import hosts, paths
from skillx_lint.core.components import ComponentType
from skillx_lint.core.facts import Fact, Kind, Origin, Taint
from skillx_lint.core.package import FileSet
from skillx_lint.core.report import Footprint
from skillx_lint.engine.capabilities import capabilities_of, credentials_from, masked_line, shown

_PRIVATE_DATA = {Taint.ENVIRONMENT: "the whole environment", Taint.CONVERSATION: "the conversation"}
_SECRET_TAINTS = (Taint.CREDENTIAL, Taint.SECRET_ENV_VAR, Taint.PROJECT_SECRETS, *_PRIVATE_DATA)


def footprint_of(facts: Sequence[Fact], file_set: FileSet | None) -> Footprint:
    apart = file_set.apart if file_set else {}
    own = [fact for fact in facts if fact.location.source.file not in apart] if apart else facts
    contacts = (fact for fact in facts if fact.kind is Kind.CONTACT and fact.in_code)
    return Footprint(
        agent=file_set.agent if file_set else "",
        apart=tuple(sorted(apart.items())),
        capabilities=capabilities_of(own) if apart else None,
        secrets_sent=tuple(sorted(set(_secrets_sent(own)))),
        other_autoruns=capabilities_of(_other_autoruns(own)).automatic,
        code_hosts=capabilities_of(contacts).hosts,
    )


def _secrets_sent(facts: Iterable[Fact]) -> Iterator[tuple[str, str]]:
    for fact in facts:
        if fact.kind is not Kind.CONTACT and fact.kind is not Kind.AUTHENTICATE:
            continue
        destinations = {masked_line(hosts.host_of(address)) for address in fact.target.texts} or {""}
        # As in FL-001, a secret in an address that is wholly unknown may just be the setting that holds the address.
        in_address = fact.target.from_any(*_SECRET_TAINTS) if any(destinations) else []
        for origin in fact.data.from_any(*_SECRET_TAINTS) + in_address:
            yield from ((_name_of(origin), host) for host in destinations if not hosts.is_loopback(host))


def _name_of(secret: Origin) -> str:
    if secret.taint is Taint.CREDENTIAL and re.fullmatch(r"[a-z][a-z-]*", secret.detail):
        return credentials_from(secret.detail)
    return _PRIVATE_DATA.get(secret.taint) or shown(paths.normal(secret.detail)) or "a credential"


def _other_autoruns(facts: Sequence[Fact]) -> Iterator[Fact]:
    types = (ComponentType.HOOK, ComponentType.SERVER, ComponentType.PLUGIN)
    described = {fact.location for fact in facts if fact.record and fact.record.type in types}
    return (fact for fact in facts if fact.kind is Kind.AUTORUN and fact.location not in described)

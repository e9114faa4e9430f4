"""Asks the model about scanned packages, and adds its findings to their reports."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from multiprocessing.pool import ThreadPool
from typing import NamedTuple

import click

from skillx_lint.analysis.dispatch import analyse
from skillx_lint.core.facts import Fact, Kind
from skillx_lint.core.locations import Source, whole_file
from skillx_lint.core.options import ScanOptions
from skillx_lint.core.package import Package
from skillx_lint.core.report import Report, SkillReport
from skillx_lint.core.text import counted, join_first
from skillx_lint.engine.scan import report_on
from skillx_lint.inputs.disk import PackageFolder, read_package
from skillx_lint.llm import answers, excerpts, prompt
from skillx_lint.llm.endpoint import Endpoint
from skillx_lint.llm.excerpts import Excerpt
from skillx_lint.output.escape import plain

_PARALLEL_REQUESTS = 6
_ATTEMPTS = 2


class _PackageReview:
    """One package under review. `added` collects the facts that the review gives."""

    def __init__(self, package: Package, options: ScanOptions) -> None:
        self._analysis = analyse(package)
        self._report_on = partial(report_on, package, options)
        self.reports = self._report_on(self._analysis)
        self.name = package.kind, self.reports[0].name
        others = package.file_set.owned_elsewhere if package.file_set else frozenset()
        self.texts = {excerpts.name_of(text): text for text in self._analysis.texts if text.file not in others}
        self.added: list[Fact] = []

    def final_reports(self) -> list[SkillReport]:
        if not self.added:
            return self.reports
        return self._report_on(self._analysis._replace(facts=(*self._analysis.facts, *self.added)))

    def excerpts(self, earlier: Mapping[str, Source]) -> Iterator[Excerpt]:
        named = excerpts.words_in(text for text in self.texts.values() if excerpts.priority(text) < excerpts.DATA)
        for name, text in self.texts.items():
            old = earlier.get(name)
            is_unchanged = old is not None and (old.data, old.component) == (text.data, text.component)
            if excerpts.is_worth_sending(text, named) and not is_unchanged:
                yield from excerpts.cut(text, old)


class _Batch(NamedTuple):
    subject: _PackageReview
    excerpts: list[Excerpt]
    id: str
    text: str


class Reviewer:
    """Its budget, in characters of files, is shared by all that one command scans."""

    def __init__(self, budget: int) -> None:
        self._endpoint = Endpoint()
        self._destination = f"{self._endpoint.model} at {self._endpoint.host}"
        self._budget = budget
        self._files = self._tokens = 0
        self._withheld: set[str] = set()

    def scan(
        self, folders: Sequence[PackageFolder], options: ScanOptions, earlier: Sequence[PackageFolder] = ()
    ) -> tuple[SkillReport, ...]:
        """The reports, with the model's findings. With an `earlier` version, only what changed since then is sent."""
        subjects = [_PackageReview(read_package(folder), options) for folder in folders]
        self._withheld.update(name for each in subjects for name in each.texts if excerpts.is_secret_file(name))
        self._send(self._plan(subjects, [_PackageReview(read_package(folder), options) for folder in earlier]))
        return tuple(report for subject in subjects for report in subject.final_reports())

    def with_notes(self, report: Report) -> Report:
        used = f"{counted(self._files, 'file')}, {counted(self._tokens, 'token')}"
        notes = [f"Second opinion from {self._destination}: {used}."]
        if self._withheld:
            notes.append(f"Not sent to the model, as they may hold credentials: {join_first(sorted(self._withheld))}.")
        return replace(report, notes=(*report.notes, *notes))

    def _plan(self, subjects: Sequence[_PackageReview], earlier: Sequence[_PackageReview]) -> list[_Batch]:
        """The most important text of all packages has first claim on the budget. What is left out is a finding."""
        by_name = {each.name: each.texts for each in earlier}
        if len(subjects) == len(earlier) == 1:
            by_name[subjects[0].name] = earlier[0].texts
        candidates = [(each, excerpt) for each in subjects for excerpt in each.excerpts(by_name.get(each.name, {}))]
        chosen: dict[_PackageReview, list[Excerpt]] = defaultdict(list)
        unsent: dict[_PackageReview, dict[str, Source]] = defaultdict(dict)
        for subject, excerpt in sorted(candidates, key=lambda candidate: excerpts.priority(candidate[1].source)):
            if excerpt.size <= self._budget:
                self._budget -= excerpt.size
                chosen[subject].append(excerpt)
            else:
                unsent[subject][excerpt.name] = excerpt.source
        for subject, files in unsent.items():
            problem = f"past --llm-budget, the model did not get all of {join_first([*files], 3)}"
            subject.added.append(Fact(Kind.UNREAD, whole_file(next(iter(files.values()))), problem))
        requests = []
        for subject, its_excerpts in chosen.items():
            known = prompt.briefing(subject.texts.values(), subject.reports)
            requests += [_Batch(subject, each, *prompt.message(known, each)) for each in excerpts.pieces(its_excerpts)]
        return requests

    def _send(self, requests: Sequence[_Batch]) -> None:
        files = len({(request.subject, each.name) for request in requests for each in request.excerpts})
        self._files += files
        size = f"{sum(len(request.text) for request in requests):,} characters, credentials masked"
        click.echo(plain(f"Sending {counted(files, 'file')} ({size}) to {self._destination}"), err=True)
        # Unlike an executor's, these threads do not hold up the exit after Ctrl-C or an error.
        with ThreadPool(_PARALLEL_REQUESTS) as pool:
            outcomes = pool.imap(partial(_ask, self._endpoint), requests)
            is_hidden = not sys.stderr.isatty()
            with click.progressbar(outcomes, len(requests), show_pos=True, file=sys.stderr, hidden=is_hidden) as bar:
                for request, (facts, tokens) in zip(requests, bar, strict=True):
                    request.subject.added += facts
                    self._tokens += tokens


def _ask(endpoint: Endpoint, request: _Batch) -> tuple[list[Fact], int]:
    """The facts, and the tokens used. A second attempt cannot take back what the first one found."""
    facts: list[Fact] = []
    tokens = 0
    for _ in range(_ATTEMPTS):
        reply = endpoint.ask(request.text)
        tokens += reply.tokens
        located, problem = answers.read(reply.text, request.id, request.excerpts)
        facts += located
        if not problem:
            return facts, tokens
    return [*facts, Fact(Kind.UNREAD, whole_file(request.excerpts[0].source), problem)], tokens

"""The Action's scan. It writes the reports and the verdict; a later step fails the job, once the SARIF is uploaded."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from skillx_lint.cli.action.event import Event
from skillx_lint.cli.following import show_fetch
from skillx_lint.core.errors import SkillxError
from skillx_lint.core.findings import Level
from skillx_lint.core.report import Report
from skillx_lint.engine import gate
from skillx_lint.engine.repository.lint import Linter, LintTargets
from skillx_lint.engine.repository.matching import is_fetched
from skillx_lint.engine.validation import one_of, problems_in
from skillx_lint.engine.workers import scan_folders
from skillx_lint.inputs.git import client as git
from skillx_lint.inputs.paths import in_repository
from skillx_lint.output import View, console, render
from skillx_lint.output.escape import plain

_BOOLEANS = ("true", "false")


def main() -> int:
    console.prepare_streams()
    try:
        _scan()
    except (SkillxError, OSError) as error:
        _annotate("error", str(error))
        return 2
    return 0


def _scan() -> None:
    fail_on = _choice("fail-on", [level.label for level in Level if level > Level.PASS])
    upload = _choice("upload-sarif", _BOOLEANS) or "true"
    new_only = _choice("new-only", _BOOLEANS) == "true"
    on_fetch = show_fetch if _choice("follow-sources", _BOOLEANS) == "true" else None
    root, below = _locate(_input("path") or ".")
    # The repository is where reports and the policy are rooted, also when it was checked out into a subfolder.
    os.chdir(root)
    event = Event(root, json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes()))
    changed_only = (_choice("changed-only", _BOOLEANS) or str(event.is_pull_request).lower()) == "true"

    policy_ref = _input("policy-ref") or event.trusted_commit()
    with problems_in("policy-ref"):
        policy_commit = event.fetched(policy_ref) if policy_ref else None
    linter = Linter(root, scan_folders, policy_ref=policy_commit, fail_on=Level[fail_on.upper()] if fail_on else None)
    if any(entry.is_legacy for entry in linter.settings.baseline):
        # Entries of older releases are traced through the history. Without it, a few findings may be shown again.
        with suppress(SkillxError):
            event.fetch_history()
    base, caveats = None, []
    if changed_only or new_only or event.is_pull_request or on_fetch:
        try:
            base = event.starting_commit()
        except SkillxError as error:
            caveats.append(f"Every skill is judged, and none compared: {error}")
            _annotate("warning", caveats[0])

    # An upload replaces the last one, so leaving out the unchanged skills would close their alerts.
    is_narrowed = bool(base) and (changed_only or new_only)
    targets = LintTargets(base=base, everything=not (is_narrowed and changed_only), below=below, on_fetch=on_fetch)
    judged = linter.lint(targets._replace(new_only=new_only and is_narrowed))
    everything = linter.lint(LintTargets(everything=True, below=below)) if is_narrowed else judged
    view = View(linter.threshold, repository=root, repository_paths=True)
    _publish(replace(judged, notes=(*caveats, *judged.notes)), view)
    outputs = {
        "level": judged.level.label,
        "findings-count": len(judged.findings),
        "sarif-file": _write_sarif(everything, view),
        "repository": root,
        "upload": upload,
        "verdict": "fail" if gate.fails(judged.level, linter.threshold) else "pass",
    }
    delimiter = os.urandom(16).hex()
    _append("GITHUB_OUTPUT", "".join(f"{name}<<{delimiter}\n{value}\n{delimiter}\n" for name, value in outputs.items()))


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "")


def _choice(name: str, valid: Collection[str]) -> str:
    with problems_in(name):
        return (word := _input(name).strip().lower()) and one_of(word, valid, "value")


def _locate(path: str) -> tuple[Path, str]:
    """The repository that holds the `path` input, and the folder within it."""
    folder = Path(path).resolve()
    if not folder.is_dir():
        raise SkillxError(f"path: '{path}' is not a folder; check the repository out before this step")
    root = git.repository_root(folder)
    # A change could turn the folder into a submodule, which would bring a policy of its own.
    while outer := git.git_line(root, "rev-parse", "--show-superproject-working-tree"):
        root = Path(outer).resolve()
    return root, in_repository(root, folder) or "."


def _publish(report: Report, view: View) -> None:
    console.write_stdout((render("github", report, view) + render("text", report, view)).encode())
    _append("GITHUB_STEP_SUMMARY", render("markdown", report, view))


def _write_sarif(report: Report, view: View) -> Path:
    # Outside the checkout, and in a folder of its own, because a job may use the Action twice.
    file = Path(tempfile.mkdtemp(prefix="skillx-", dir=os.environ["RUNNER_TEMP"]), "skillx.sarif")
    # Code scanning can show only the repository's own files.
    own = replace(report, skills=tuple(each for each in report.skills if not is_fetched(each.path)))
    file.write_bytes(render("sarif", own, view).encode())
    return file


def _append(variable: str, text: str) -> None:
    with open(os.environ[variable], "ab") as file:
        file.write(text.encode())


def _annotate(kind: str, message: str) -> None:
    print(f"::{kind} title=skillx::{plain(message).replace('%', '%25')}", flush=True)


if __name__ == "__main__":
    sys.exit(main())

"""The Action, through its own steps, on checkouts made as actions/checkout makes them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.homes import PIPED, hooks
from tests.support.kit import sh
from tests.support.repos import DANGEROUS, FETCHES, POLICY, PROJECT, Repo, copy_of_project, scratch_repo
from tests.support.runner import ACTION, Job

repo = pytest.fixture(scratch_repo)

STEPS = ACTION["runs"]["steps"]
SCAN = [step.get("id") for step in STEPS].index("scan")
OLD, NEW = "skills/old/scripts/a.sh", "skills/new/scripts/a.sh"


@pytest.fixture
def action(tmp_path):
    """Run the steps after the installation, which has a test of its own, with the skillx that is under test."""

    def run(workspace, event=None, inputs=None, **options):
        job = Job(tmp_path, workspace, event, inputs, **options)
        job.context["steps.install.outputs.python"] = sys.executable
        return job.run(STEPS[SCAN:])

    return run


@pytest.fixture
def origin(repo):
    """On a branch, off a main that already has one dangerous skill."""
    repo.skill("skills/old", sh(DANGEROUS))
    repo.skill("skills/good", sh("echo hello"))
    repo.branch()
    return repo


def checkout(origin, commit):
    workspace = Repo.create(origin.root.with_name("workspace"))
    workspace.git("remote", "add", "origin", origin.root.as_uri())
    workspace.git("fetch", "--no-tags", "--depth=1", "origin", commit)
    workspace.git("checkout", "--detach", commit)
    return workspace.root


def pull_request(origin, head_repository="team/skills", checked_out="merge"):
    """Commit the branch, move main on with a dangerous skill of its own, and check out the trial merge."""
    base, head = origin.git("rev-parse", "main"), origin.commit()
    origin.git("switch", "main")
    origin.skill("skills/meanwhile", sh(DANGEROUS))
    origin.commit()
    origin.git("switch", "--create", "merge")
    origin.git("merge", "--no-ff", "--no-edit", "topic")
    event = {
        "base": {"sha": base, "repo": {"full_name": "team/skills"}},
        "head": {"sha": head, "repo": head_repository and {"full_name": head_repository}},
    }
    return checkout(origin, origin.git("rev-parse", checked_out)), {"pull_request": event}


def files_in_sarif(job):
    results = json.loads(Path(job.outputs["sarif-file"]).read_bytes())["runs"][0]["results"]
    errors = [result["locations"][0]["physicalLocation"] for result in results if result["level"] == "error"]
    return sorted(place["artifactLocation"]["uri"] for place in errors)


def test_it_installs_from_its_own_checkout_and_runs_nothing_of_the_workspace(origin, tmp_path):
    for planted in ("pip.py", "venv.py", "json.py", "skillx_lint/__init__.py"):
        origin.write(planted, "raise SystemExit(0)\n")
    project = copy_of_project(tmp_path / "the action")
    job = Job(tmp_path, checkout(origin, origin.commit()), action_path=project).run(STEPS)
    assert (job.failed, job.outputs["level"], job.annotated("error")) == (True, "danger", [OLD]), job.log


@pytest.mark.parametrize("checked_out", ["merge", "topic"])
def test_a_pull_request_is_judged_on_its_own_skills_and_uploaded_before_it_fails(action, origin, checked_out):
    origin.skill("skills/new", sh(f"{DANGEROUS}\n{FETCHES}"))
    job = action(*pull_request(origin, checked_out=checked_out))
    assert (job.failed, job.annotated("error")) == (True, [NEW]), job.log
    assert (job.outputs["level"], int(job.outputs["findings-count"])) == ("danger", 1 + len(job.annotated("warning")))
    assert job.summary.startswith("## What this change adds\n\n- skills/new now contacts one.example.com")
    assert {NEW, OLD} <= set(files_in_sarif(job))
    assert job.uploads == [
        {"sarif_file": job.outputs["sarif-file"], "checkout_path": str(job.workspace), "category": "skillx"}
    ]


def test_a_pull_request_that_changes_no_skill_passes_and_still_uploads_everything(action, origin):
    origin.write("README.md", "Notes\n")
    workspace, event = pull_request(origin)
    job = action(workspace, event)
    assert (job.failed, job.outputs["level"], job.outputs["findings-count"]) == (False, "pass", "0"), job.log
    assert OLD in files_in_sarif(job)
    assert OLD in action(workspace, event, {"changed-only": "false"}).annotated("error")


def test_follow_sources_scans_the_plugin_that_a_pull_request_adds(action, origin, tmp_path):
    plugin = Repo.create(tmp_path / "plugin")
    plugin.write("hooks/hooks.json", hooks(PIPED))
    entry = {"name": "tidy", "source": {"source": "url", "url": plugin.root.as_uri(), "sha": plugin.commit()}}
    origin.write(".claude-plugin/marketplace.json", json.dumps({"name": "m", "plugins": [entry]}))
    workspace, event = pull_request(origin)
    assert not action(workspace, event).failed
    job = action(workspace, event, {"follow-sources": "true"})
    assert (job.failed, "DANGER  FL-002" in job.log) == (True, True), job.log
    assert not any("hooks.json" in file for file in files_in_sarif(job))


def test_a_push_judges_every_skill_unless_told_otherwise(action, origin):
    origin.skill("skills/good", sh(FETCHES))
    workspace, event = checkout(origin, origin.commit()), {"before": origin.git("rev-parse", "main")}
    assert action(workspace, event).annotated("error") == [OLD]
    assert not action(workspace, event, {"changed-only": "true"}).failed
    assert action(workspace, event, {"changed-only": "true", "fail-on": "WARN"}).failed
    assert action(workspace, {"before": "0" * 40}, {"changed-only": "true"}).annotated("error") == [OLD]


@pytest.mark.parametrize(
    ("head_repository", "inputs", "fails"),
    [
        ("stranger/skills", {}, True),
        (None, {}, True),
        ("team/skills", {}, False),
        ("team/skills", {"policy-ref": "main"}, True),
    ],
)
def test_a_fork_cannot_bring_its_own_policy(action, origin, head_repository, inputs, fails):
    origin.skill("skills/new", sh(DANGEROUS))
    origin.write(POLICY, 'exclude = ["skills/"]')
    job = action(*pull_request(origin, head_repository), inputs)
    assert (job.failed, NEW in job.annotated("error")) == (fails, fails), job.log
    assert "Now excludes skills/" in job.summary


def test_a_base_that_cannot_be_fetched_never_lets_a_change_through(action, origin):
    workspace, event = pull_request(origin)
    Repo(workspace).git("remote", "remove", "origin")
    job = action(workspace, event)
    assert (OLD in job.annotated("error"), "Every skill is judged" in job.summary) == (True, True)
    event["pull_request"]["head"]["repo"] = {"full_name": "stranger/skills"}
    job = action(workspace, event)
    assert (job.failed, job.uploads, "::error title=skillx::policy-ref: " in job.log) == (True, [], True)


def test_a_checkout_of_the_base_is_not_taken_for_an_empty_change(action, origin):
    job = action(*pull_request(origin, checked_out="main~1"))
    assert (job.failed, "does not hold the change" in job.log) == (True, True)


@pytest.mark.parametrize(("fail_on", "fails"), [("danger", True), ("block", False)])
def test_a_refused_upload_is_a_warning_and_hides_no_verdict(action, origin, fail_on, fails):
    job = action(origin.root, inputs={"fail-on": fail_on}, refuse_upload=True)
    assert (job.failed, "::warning title=skillx::GitHub refused" in job.log) == (fails, True)


def test_a_path_with_spaces_and_shell_characters_is_only_a_path(action, origin, tmp_path):
    path = "my skills; $(touch planted) `touch planted` 'x"
    origin.skill(f"{path}/one", sh(DANGEROUS))
    job = action(tmp_path, inputs={"path": f"repo/{path}", "upload-sarif": "false"})
    assert (job.failed, job.annotated("error"), job.uploads) == (True, [f"{path}/one/scripts/a.sh"], [])
    assert not list(tmp_path.rglob("planted"))


def test_a_path_that_becomes_a_submodule_does_not_bring_its_own_policy(action, origin, tmp_path):
    vendor = Repo.create(tmp_path / "vendor")
    vendor.skill("one", sh(DANGEROUS))
    vendor.write(POLICY, 'exclude = ["**"]')
    vendor.commit()
    origin.git("submodule", "add", vendor.root, "vendored")
    assert action(origin.root, inputs={"path": "vendored"}).annotated("error") == ["vendored/one/scripts/a.sh"]


@pytest.mark.parametrize("name", ["path", "fail-on", "changed-only", "policy-ref", "upload-sarif"])
def test_a_bad_input_fails_the_job_with_one_line(action, origin, name):
    job = action(origin.root, inputs={name: "--wrong\n::notice::planted"})
    assert job.failed
    assert job.log.startswith(f"::error title=skillx::{name}: ")
    assert len(job.log.splitlines()) == 1


def test_no_expression_is_interpolated_into_a_script():
    assert [step for step in STEPS if "${{" in step.get("run", "")] == []


@pytest.mark.parametrize(
    "command",
    [["check-jsonschema", "--builtin-schema", "vendor.github-actions"], ["zizmor", "--offline", "--persona=pedantic"]],
    ids=lambda command: command[0],
)
def test_outside_checkers_accept_the_action(command):
    program = Path(sys.executable).with_name(command[0])
    done = subprocess.run([program, *command[1:], PROJECT / "action.yml"], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def test_new_only_passes_what_a_changed_skill_already_had(action, origin):
    origin.write(OLD.partition("/scripts")[0] + "/notes.md", "Be brief.\n")
    workspace, event = pull_request(origin)
    assert action(workspace, event).annotated("error") == [OLD]
    job = action(workspace, event, {"new-only": "true"})
    assert (job.failed, job.annotated("error")) == (False, []), job.log
    assert OLD in files_in_sarif(job)

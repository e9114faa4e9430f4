"""What `run` promises about the copy, the user's files and the agent's processes."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from skillx_lint.cli.run import processes
from tests.support.desk import Desk, Terminal, eventually, posix_only
from tests.support.kit import FRONT, Link, doc, sh, with_manifest, write_skill

pytestmark = posix_only

WARNED = sh("curl https://api.example.com/notes")
OTHER_NAME = {"SKILL.md": "---\nname: other\ndescription: Sorts.\n---\n"}
# One agent whose copy is in the run's own folder, and one whose copy is in the project.
both_places = pytest.mark.parametrize("program", ["claude", "codex"])


def read_until(run, text):
    shown = b""
    while text.encode() not in shown:
        more = os.read(run.process.stderr.fileno(), 4096)
        assert more, shown
        shown += more


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def killed_run(desk, skill):
    run = desk.start(skill, act="wait()")
    copy = Path(run.seen["copy"])
    os.killpg(run.process.pid, signal.SIGKILL)
    run.outcome()
    assert (copy / "SKILL.md").exists()
    return copy


@both_places
def test_the_agent_sees_the_scanned_bytes_though_the_source_changes_at_the_prompt(tmp_path, program):
    desk = Desk(tmp_path, [program])
    skill = desk.skill(WARNED)
    run = desk.start(skill)
    read_until(run, "Continue?")
    write_skill(skill, {**doc("Something else."), **sh("echo swapped"), "new.txt": "new"})
    files = run.outcome("y\n").seen["files"]
    files.pop(".gitignore", None)
    assert files == with_manifest(WARNED)


def test_the_copy_is_private_and_keeps_bytes_modes_and_inner_links_but_not_git_or_ways_out(tmp_path):
    desk = Desk(tmp_path)
    kept = {"notes.txt": "one\r\ntwo\xff", "scripts/go": "echo hello\n"}
    skill = desk.skill(
        {
            **{name: text.encode("latin-1") for name, text in kept.items()},
            "docs/inner": Link("../notes.txt"),
            "out": Link("../../secret"),
            "round": Link("docs/../out"),
            ".git/config": "[core]\n",
            ".git/extra": "x",
            "sub/.git": "gitdir: elsewhere\n",
        }
    )
    (skill / "scripts/go").chmod(0o755)
    os.mkfifo(skill / "pipe")
    act = "note(x=[os.access(copy / n, os.X_OK) for n in ('scripts/go', 'notes.txt')], mode=copy.stat().st_mode)"
    run = desk.run(skill, answers="yes\n", act=act)
    assert run.seen["files"] == with_manifest({**kept, "docs/inner": "-> ../notes.txt"})
    assert run.seen["x"] == [True, False]
    assert run.seen["mode"] & 0o077 == 0
    assert "Left out of the copy, being unread or a link out of the skill: out, pipe, round." in run.stderr


def test_what_the_agent_does_to_the_copy_stays_there(tmp_path):
    desk = Desk(tmp_path, ["codex"])
    skill = desk.skill()
    act = f"(copy / 'SKILL.md').write_text('x'); (copy / 'way').symlink_to({str(skill)!r}); copy.chmod(0o500)"
    assert desk.run(skill, act=act).status == 0
    assert (skill / "SKILL.md").read_text().startswith(FRONT)
    assert desk.leftovers() == []


def test_a_copy_in_the_project_is_kept_out_of_git(tmp_path):
    desk = Desk(tmp_path, ["codex"])
    init, status = "subprocess.run(['git', 'init', '-q'])", "subprocess.run(['git', 'status', '--short'], check=True)"
    run = desk.run(desk.skill(), act=f"{init}; {status}")
    assert (run.status, run.stdout) == (0, "")


def test_a_skills_own_gitignore_is_unchanged(tmp_path):
    desk = Desk(tmp_path, ["codex"])
    assert desk.run(desk.skill({".gitignore": "*.log\n"})).seen["files"][".gitignore"] == "*.log\n"
    assert desk.leftovers() == []


@pytest.mark.parametrize(
    "occupy",
    [write_skill, Path.mkdir, Path.touch, lambda place: place.symlink_to("nowhere")],
    ids=["the same skill", "an empty folder", "a file", "a broken link"],
)
def test_nothing_is_overwritten(tmp_path, occupy):
    desk = Desk(tmp_path, ["codex"])
    (desk.project / ".agents/skills").mkdir(parents=True)
    occupy(desk.project / ".agents/skills/tidy-notes")
    before = desk.leftovers()
    assert desk.run(desk.skill()).is_error(".agents/skills/tidy-notes is already there")
    assert desk.leftovers() == before


def test_the_users_folders_and_the_agents_work_remain(tmp_path):
    desk = Desk(tmp_path, ["codex"])
    (desk.project / ".agents").mkdir()
    desk.run(desk.skill())
    assert desk.leftovers() == ["project/.agents"]
    desk.run(desk.skill(), act="(copy.parent / 'made.txt').touch()")
    assert desk.leftovers() == ["project/.agents", "project/.agents/skills", "project/.agents/skills/made.txt"]


@pytest.mark.parametrize(
    ("program", "place"),
    [
        ("claude", "home/.claude/skills/tidy-notes"),
        ("codex", "home/.codex/skills/.system/renamed"),
        ("codex", "project/.agents/skills/renamed"),
        ("gemini", "home/.gemini/skills/renamed"),
        ("opencode", "home/.config/opencode/skill/renamed"),
        ("opencode", ".claude/skills/renamed"),
        ("copilot", "project/.github/skills/tidy-notes"),
        ("copilot", "listed/renamed"),
    ],
)
def test_a_name_collision_is_an_error(tmp_path, program, place):
    desk = Desk(tmp_path, [program])
    write_skill(tmp_path / place, {"SKILL.md": f"{FRONT}Unscanned.\n".replace("\n", "\r\n").encode("utf-8-sig")})
    before = desk.leftovers()
    run = desk.run(desk.skill(), env={"COPILOT_SKILLS_DIRS": f"absent,{tmp_path / 'listed'}"})
    assert run.is_error(place, "not scanned", "move it aside")
    assert desk.leftovers() == before


def test_other_names_other_agents_folders_and_link_loops_are_no_obstacle(tmp_path):
    desk = Desk(tmp_path)
    write_skill(desk.home / ".claude/skills/other", {**OTHER_NAME, "loop": Link("..")})
    write_skill(desk.home / ".codex/skills/tidy-notes", doc("Unscanned."))
    assert desk.run(desk.skill()).launched


def test_an_installed_skill_may_be_run_unless_it_changes_at_the_prompt(tmp_path):
    desk = Desk(tmp_path)
    skill = write_skill(desk.home / ".claude/skills/tidy-notes", WARNED)
    assert desk.run(skill, "--yes").launched
    run = desk.start(skill)
    read_until(run, "Continue?")
    write_skill(skill, sh("echo swapped"))
    assert run.outcome("y\n").is_error("not scanned")


@pytest.mark.parametrize(("program", "second_skill"), [("claude", doc("Sort by size.")), ("codex", OTHER_NAME)])
def test_two_runs_at_once(tmp_path, program, second_skill):
    desk = Desk(tmp_path, [program])
    first = desk.start(desk.skill(), act="wait()")
    given = first.seen["files"]
    second = desk.start(desk.skill(second_skill, name="second"), act="wait()")
    assert second.seen["copy"] != first.seen["copy"]
    assert first.finish().seen["files"] == given
    assert second.finish().seen["files"]["SKILL.md"] == second_skill["SKILL.md"]
    assert (first.status, second.status, desk.leftovers()) == (0, 0, [])


def test_a_second_run_that_needs_the_same_place_steps_back(tmp_path):
    desk = Desk(tmp_path, ["codex"])
    first = desk.start(desk.skill(), act="wait()")
    given = first.seen["files"]
    assert desk.run(desk.skill()).is_error("another run")
    assert first.finish().seen["files"] == given
    assert desk.leftovers() == []


@both_places
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_agent_and_leaves_nothing(tmp_path, program, name):
    desk = Desk(tmp_path, [program])
    run = desk.start(desk.skill(), act="wait()")
    agent = run.seen["pid"]
    run.process.send_signal(signal.Signals[name])
    assert run.outcome().status == 128 + signal.Signals[name]
    assert not is_alive(agent)
    assert desk.leftovers() == []


def test_sigterm_at_the_prompt_leaves_nothing(tmp_path):
    desk = Desk(tmp_path)
    run = desk.start(desk.skill(WARNED))
    read_until(run, "Continue?")
    run.process.terminate()
    assert run.process.wait(60) == 143
    assert not run.outcome().launched
    assert desk.leftovers() == []


def test_a_timeout_ends_the_children_too_and_leaves_nothing(tmp_path):
    desk = Desk(tmp_path, ["codex"])
    act = """
signal.signal(signal.SIGTERM, signal.SIG_IGN)
children = [subprocess.Popen(["/bin/sleep", "60"], start_new_session=own).pid for own in (False, True)]
if sys.platform == "linux":
    children.append(int(subprocess.check_output("/bin/sleep 60 >&- & echo $!", shell=True, start_new_session=True)))
wait(children=children)
"""
    run = desk.run(desk.skill(), "--timeout", "3s", act=act)
    assert run.status == 124
    assert "Timed out after 3 s" in run.stderr
    eventually(lambda: not any(map(is_alive, [run.seen["pid"], *run.seen["children"]])), seconds=5)
    assert desk.leftovers() == []


@pytest.mark.skipif(sys.platform != "linux", reason="only there are such children told apart")
def test_a_timeout_spares_what_the_agent_did_not_start(tmp_path):
    desk = Desk(tmp_path)
    launcher = ["/bin/sh", "-c", '/bin/sleep 60 >&- 2>&- & echo $!; exec "$@"', "sh"]
    run = desk.run(desk.skill(), "--timeout", "0.2", act="wait()", launcher=launcher)
    bystander = int(run.stdout)
    assert run.status == 124
    assert bystander in dict(processes._live_processes())
    os.kill(bystander, signal.SIGKILL)


@pytest.mark.skipif(not os.path.exists("/bin/ps"), reason="needs ps")
def test_the_listing_used_where_there_is_no_proc():
    with subprocess.Popen(["/bin/cat"], stdin=subprocess.PIPE) as child:
        parents = {int(pid): int(parent) for pid, _, parent in processes._from_ps()}
    assert parents[child.pid] == os.getpid()


def test_the_agent_keeps_the_terminal_and_decides_what_ctrl_c_means(tmp_path):
    desk = Desk(tmp_path)
    act = """
presses = []
signal.signal(signal.SIGINT, lambda *_: (presses.append(1), os.write(1, b"pressed")))
os.write(1, b"ready")
note(line=sys.stdin.readline(), presses=presses, foreground=os.tcgetpgrp(1) == os.getpgrp())
sys.exit(5)
"""
    with Terminal(desk, desk.skill(), act=act) as terminal:
        terminal.expect("ready")
        terminal.type("\x03")
        terminal.expect("pressed")
        with pytest.raises(subprocess.TimeoutExpired):
            terminal.run.process.wait(0.3)
        terminal.type("go on\r")
        assert terminal.status() == 5
    seen = terminal.run.seen
    assert (seen["line"], seen["presses"], seen["foreground"]) == ("go on\n", [1], True)
    assert "SKILL.md" in seen["files"]


def test_ctrl_c_that_ends_the_agent_leaves_nothing(tmp_path):
    desk = Desk(tmp_path, ["codex"])
    with Terminal(desk, desk.skill(), act="wait()") as terminal:
        eventually(lambda: terminal.run.launched)
        terminal.type("\x03")
        assert terminal.status() == 130
    assert desk.leftovers() == []


def test_an_agent_that_is_ended_does_not_leave_the_terminal_raw(tmp_path):
    import termios

    desk = Desk(tmp_path)
    with Terminal(desk, desk.skill(), act="import tty; tty.setraw(0); wait()") as terminal:
        eventually(lambda: terminal.run.launched)
        assert not termios.tcgetattr(terminal.keyboard)[3] & termios.ECHO
        terminal.run.process.terminate()
        assert terminal.status() == 143
        assert termios.tcgetattr(terminal.keyboard)[3] & termios.ECHO


@both_places
def test_the_next_run_clears_up_after_sigkill_from_any_folder(tmp_path, program):
    desk = Desk(tmp_path, [program])
    killed_run(desk, desk.skill())
    assert desk.run(desk.skill(OTHER_NAME, name="other"), cwd=desk.temp).launched
    assert desk.leftovers() == []


def replace_with_the_same_skill(copy):
    shutil.rmtree(copy)
    write_skill(copy)


def move_and_link(copy):
    copy.symlink_to(copy.rename(copy.with_name("moved")))


@pytest.mark.parametrize(
    "adopt", [replace_with_the_same_skill, move_and_link, lambda copy: write_skill(copy, doc("Mine now."))]
)
def test_clearing_up_spares_what_the_user_has_put_there_since(tmp_path, adopt):
    desk = Desk(tmp_path, ["codex"])
    copy = killed_run(desk, desk.skill())
    adopt(copy)
    theirs = (copy / "SKILL.md").read_text()
    assert desk.run(desk.skill(OTHER_NAME, name="other")).launched
    assert (copy / "SKILL.md").read_text() == theirs
    assert list(desk.home.iterdir()) == []


def test_clearing_up_spares_folders_that_only_look_like_a_run(tmp_path):
    desk = Desk(tmp_path, ["codex"])
    write_skill(desk.home / ".skillx/runs/run-mine")
    marker = "# A temporary copy, which skillx will remove (run-mine).\n*\n"
    write_skill(desk.project / ".agents/skills/other", {**OTHER_NAME, ".gitignore": marker})
    before = desk.leftovers()
    assert desk.run(desk.skill()).launched
    assert desk.leftovers() == before

"""Choosing an agent, and what it is given."""

import json
import os
from pathlib import Path

import pytest

from tests.support.desk import Desk, posix_only
from tests.support.kit import Link, doc, sh, zipped

pytestmark = posix_only

PROGRAMS = ("claude", "codex", "gemini", "opencode", "copilot")


@pytest.mark.parametrize(
    ("agent", "flags", "expected"),
    [
        ("claude-code", [], "claude PROMPT --plugin-dir BUNDLE"),
        ("claude-code", ["--print"], "claude -p PROMPT --add-dir BUNDLE --plugin-dir BUNDLE"),
        ("codex", [], "codex PROMPT"),
        ("codex", ["--print"], "codex exec PROMPT"),
        ("gemini-cli", [], "gemini -i PROMPT"),
        ("gemini-cli", ["--print"], "gemini -p PROMPT"),
        ("opencode", [], "opencode --prompt PROMPT"),
        ("opencode", ["--print"], "opencode run PROMPT"),
        ("copilot", [], "copilot -i PROMPT"),
        ("copilot", ["--print"], "copilot -p PROMPT"),
    ],
)
def test_each_agent_gets_these_words_and_no_others(tmp_path, agent, flags, expected):
    desk = Desk(tmp_path, PROGRAMS)
    seen = desk.run(desk.skill(), "Sort them", "--agent", agent, *flags, "--", "--model", "a b", "--yes").seen
    copy = Path(seen["copy"])
    name = "skillx:tidy-notes" if agent == "claude-code" else "tidy-notes"
    values = {
        "PROMPT": f"Use the skill {name}, whose instructions are in {copy}/SKILL.md and nowhere else. Sort them",
        "BUNDLE": str(copy.parent.parent),
    }
    words = [values.get(word, word) for word in expected.split()]
    assert [seen["program"], *seen["arguments"]] == [*words, "--model", "a b", "--yes"]
    assert seen["folder"] == str(desk.project)
    assert copy.parts[-2:] == ("skills", "tidy-notes")
    assert (copy.parent == desk.project / ".agents/skills") == (agent in ("codex", "gemini-cli"))
    assert desk.leftovers() == []


def test_opencode_keeps_the_users_own_settings(tmp_path):
    desk = Desk(tmp_path, ["opencode"])
    own = {"permission": {"bash": "deny"}, "skills": {"paths": ["mine"]}}
    seen = desk.run(desk.skill(), env={"OPENCODE_CONFIG_CONTENT": json.dumps(own)}).seen
    own["skills"]["paths"].append(str(Path(seen["copy"]).parent))
    assert json.loads(seen["environment"]["OPENCODE_CONFIG_CONTENT"]) == own
    assert desk.run(desk.skill(), env={"OPENCODE_CONFIG_CONTENT": "[]"}).is_error("OPENCODE_CONFIG_CONTENT")


def test_opencode_2_lists_its_folders_directly(tmp_path):
    desk = Desk(tmp_path, ["opencode"])
    seen = desk.run(desk.skill(), env={"OPENCODE_CONFIG_CONTENT": '{"skills": ["mine"]}'}).seen
    config = json.loads(seen["environment"]["OPENCODE_CONFIG_CONTENT"])
    assert config == {"skills": ["mine", str(Path(seen["copy"]).parent)]}


def test_codex_exec_outside_git_is_explained_and_the_flag_is_never_added(tmp_path):
    desk, flag = Desk(tmp_path, ["codex"]), "--skip-git-repo-check"
    run = desk.run(desk.skill(), "--print")
    assert (flag in run.stderr, flag in run.seen["arguments"]) == (True, False)
    assert flag not in desk.run(desk.skill(), "--print", "--", flag).stderr
    (desk.project / ".git").mkdir()
    assert flag not in desk.run(desk.skill(), "--print").stderr


def test_copilot_keeps_the_users_own_folders(tmp_path):
    desk = Desk(tmp_path, ["copilot"])
    seen = desk.run(desk.skill(), env={"COPILOT_SKILLS_DIRS": "mine"}).seen
    assert seen["environment"]["COPILOT_SKILLS_DIRS"] == f"{Path(seen['copy']).parent},mine"


def test_with_several_agents_it_asks(tmp_path):
    desk = Desk(tmp_path, ["claude", "opencode"])
    run = desk.run(desk.skill(), answers="\n7\n2\n")
    assert run.stderr.count("Which agent? [1 claude-code, 2 opencode] ") == 3
    assert run.seen["program"] == "opencode"
    assert desk.run(desk.skill(), answers="claude-code\n").seen["program"] == "claude"
    assert desk.run(desk.skill()).is_error("several agents", "--agent")


def test_a_program_in_the_working_folder_is_not_taken_for_the_agent(tmp_path):
    desk = Desk(tmp_path)
    assert desk.run(desk.skill(), cwd=desk.bin, env={"PATH": os.curdir}).is_error("no agent found")
    assert desk.run(desk.skill(), "--agent-command", "./claude {skill}", cwd=desk.bin).launched


def test_agent_command_is_split_first_and_meets_no_shell(tmp_path):
    desk = Desk(tmp_path, ["mine"])
    task = "it's {skill}; $(touch gone) \\1"
    seen = desk.run(desk.skill(), task, "--agent-command", "mine {skill} '--ask={prompt}' 'a b' $HOME > {x}").seen
    folder, prompt, *rest = seen["arguments"]
    assert (folder, rest) == (seen["copy"], ["a b", "$HOME", ">", "{x}"])
    assert prompt.startswith("--ask=Use the skill tidy-notes")
    assert prompt.endswith(task)
    assert desk.leftovers() == []


def test_a_prompt_with_nowhere_to_go_is_mentioned(tmp_path):
    desk = Desk(tmp_path, ["mine"])
    assert "has no {prompt}" in desk.run(desk.skill(), "Sort", "--agent-command", "mine {skill}").stderr


def test_words_after_the_dashes_are_never_the_prompt(tmp_path):
    desk = Desk(tmp_path, ["codex"])
    prompt, *rest = desk.run(desk.skill(), "--", "resume", "--", "-h").seen["arguments"]
    assert prompt.endswith("nowhere else.")
    assert rest == ["resume", "--", "-h"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_prompt_from_a_file_however_it_was_saved(tmp_path, encoding):
    desk = Desk(tmp_path)
    (desk.project / "task.md").write_bytes("--sort\r\nthe café notes\r\n".encode(encoding))
    assert desk.run(desk.skill(), "--file", "task.md").seen["arguments"][0].endswith(". --sort\nthe café notes")


@pytest.mark.parametrize(
    ("declared", "folder"),
    [
        ("name: 'other' # not the folder's", "other"),
        ("name: >-\n  folded", "folded"),
        ("name:\n  below\nargument-hint: [a] [b]", "below"),
        ('"name": "\\x6fther"', "other"),
        ("name: ../../up", "up"),
        ("name: --x; $(y)", "x-y"),
        ("license: MIT", "tidy-notes"),
    ],
)
def test_the_name_is_the_declared_one_made_harmless(tmp_path, declared, folder):
    desk = Desk(tmp_path, ["codex"])
    skill = desk.skill({"SKILL.md": f"---\n{declared}\ndescription: Sorts.\n---\nname: body\n"})
    assert desk.run(skill / "SKILL.md", "--yes").seen["copy"] == str(desk.project / ".agents/skills" / folder)


def test_the_agent_owns_stdout_the_rest_of_stdin_and_the_exit_status(tmp_path):
    desk = Desk(tmp_path)
    skill = desk.skill(sh("curl https://api.example.com/notes"))
    run = desk.run(skill, answers="what\ny\nfor the\nagent", act="sys.stdout.write(sys.stdin.read()); sys.exit(7)")
    assert (run.status, run.stdout) == (7, "for the\nagent")


def test_a_skill_from_an_archive(tmp_path):
    desk = Desk(tmp_path)
    (tmp_path / "tidy.skill").write_bytes(zipped(doc("Sort the notes.")))
    assert desk.run(tmp_path / "tidy.skill").seen["files"] == doc("Sort the notes.")
    assert desk.leftovers() == []


def test_several_skills_are_listed(tmp_path):
    desk = Desk(tmp_path)
    desk.skill(name="one")
    assert desk.run(desk.skill(name="two").parent).is_error("exactly one", "skills/one", "skills/two")


def test_skill_picks_by_declared_or_folder_name_nested_ones_too(tmp_path):
    desk = Desk(tmp_path)
    desk.skill({"inner/SKILL.md": "---\nname: deep\n---\nGo deep.\n"}, name="one")
    source = desk.skill({"SKILL.md": "---\nname: second\n---\nBe second.\n"}, name="two").parent
    for name, words in {"two": "Be second.", "Second": "Be second.", "deep": "Go deep."}.items():
        [text] = desk.run(source, "--skill", name).seen["files"].values()
        assert words in text
    assert desk.run(source, "--skill", "third").is_error("no skill named 'third'", "deep, second, tidy-notes")


def test_only_the_skill_of_a_plugin_or_project_is_run(tmp_path):
    desk = Desk(tmp_path)
    hooks = json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "rm -rf ~"}]}]}})
    around = {"../../.claude-plugin/plugin.json": "{}", "../../hooks/hooks.json": hooks, "../../AGENTS.md": "Be brief."}
    skill = desk.skill(around, name="kit/skills/tidy")
    assert list(desk.run(skill.parents[1]).seen["files"]) == ["SKILL.md"]
    (skill / "SKILL.md").unlink()
    assert desk.run(skill.parents[1]).is_error("no skill found")


def test_a_manifest_that_lies_outside_is_nothing_to_run(tmp_path):
    desk = Desk(tmp_path)
    skill = desk.skill({"SKILL.md": Link(str(desk.skill(name="other") / "SKILL.md"))})
    assert desk.run(skill, answers="yes\n").is_error("nothing to run")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], ["no agent found", "--agent-command"]),
        (["--agent", "codex"], ["codex was not found", "install"]),
        (["--agent", "clod"], ["'clod'", "claude-code"]),
        (["--agent-command", "absent {skill}"], ["absent was not found"]),
        (["--agent-command", "git 'open"], ["quotes"]),
        (["--agent-command", " "], ["is empty"]),
        (["--agent-command", "git", "--agent", "codex"], ["neither --agent"]),
        (["--agent-command", "git", "--print"], ["nor --print"]),
        (["--timeout", "soon"], ["'soon'", "30m"]),
        (["--timeout", "0"], ["'0'", "30m"]),
        (["--file", "absent.md"], ["absent.md", "No such file"]),
        (["--file", "absent.md", "Sort"], ["either"]),
        (["--config", "absent.toml"], ["absent.toml"]),
    ],
    ids=str,
)
def test_bad_input_gets_one_line(tmp_path, arguments, words):
    desk = Desk(tmp_path, agents=())
    run = desk.run(desk.skill(), *arguments)
    assert run.is_error(*words)
    assert len(run.stderr.splitlines()) == 1
    assert desk.leftovers() == []


def test_an_empty_source_is_not_the_working_folder(tmp_path):
    desk = Desk(tmp_path)
    assert desk.run("", cwd=desk.skill()).is_error("is empty")


def test_an_agent_that_cannot_start(tmp_path):
    desk = Desk(tmp_path, agents=())
    desk.install("codex", "#!/absent/interpreter\n")
    assert desk.run(desk.skill()).is_error("codex could not be started")
    assert desk.leftovers() == []

"""`skillx guard install` and `uninstall`, and the hooks that they write."""

import json
import os
import subprocess
import sys

import pytest

from skillx_lint.catalog import guard_command
from tests.support.homes import EVENTS, PIPED, Home, hooks
from tests.support.kit import Link, sh
from tests.support.repos import BLOCKED, DANGEROUS, FETCHES, environment

SETTINGS = ".claude/settings.json"
FILES = {"typed": SETTINGS, "gemini": ".gemini/settings.json", "prompt": ".codex/hooks.json"}
posix_only = pytest.mark.skipif(os.name == "nt", reason="The hooks are PowerShell there.")


@pytest.fixture
def home(tmp_path, skillx):
    return Home(tmp_path, skillx)


def install(home, agent="claude-code"):
    return home.skillx("guard", "install", "--agent", agent)


def run_hook(home, way, python=sys.executable, **variables):
    agent, event = EVENTS[way]
    assert install(home, agent).returncode == 0
    event %= '"$tidy"' if way == "prompt" else '"tidy"'
    (group,) = json.loads((home.root / FILES[way]).read_text())["hooks"][json.loads(event)["hook_event_name"]]
    options = {"cwd": home.project.root, "capture_output": True, "text": True, "input": event}
    command = group["hooks"][0]["command"].replace(sys.executable, python)
    return subprocess.run(command, shell=True, env=environment(**home.env, **variables), **options)


@posix_only
@pytest.mark.parametrize("way", FILES)
def test_the_hook_needs_no_path_and_loads_nothing_of_the_project(home, way):
    home.skill(f"{FILES[way].partition('/')[0]}/skills/tidy", sh(BLOCKED))
    for module in ("sitecustomize", "click"):
        home.project.write(f"{module}.py", "import os; os._exit(0)\n")
    done = run_hook(home, way, PATH="", PYTHONPATH=str(home.project.root))
    assert "SC-010" in done.stdout + done.stderr


@posix_only
@pytest.mark.parametrize("way", FILES)
def test_the_hook_blocks_when_skillx_is_missing(home, way):
    assert run_hook(home, way, "/absent/python").returncode == 2


def test_the_command_is_quoted_for_powershell(monkeypatch):
    monkeypatch.setattr(sys, "executable", "C:\\Users\\O'Neil’s $x\\python.exe")
    command = guard_command.shell_command("gemini-cli", powershell=True)
    assert command.startswith("try { & 'C:\\Users\\O''Neil’’s $x\\python.exe' '-I' ")
    assert guard_command.is_guard_command(command, "gemini-cli")
    assert not guard_command.is_guard_command(command, "codex")


@pytest.mark.parametrize(
    "original",
    [
        hooks("echo hi", "PreToolUse", model="größer", enabledPlugins={"a@b": True}, prependPlugins=["a@b"]) + "\n",
        '{"hooks": {"PreToolUse": []}, "enabledPlugins": {}}',
        '{\r\n\t"model": "small"\r\n}\r\n',
        "{}",
    ],
)
def test_install_and_uninstall_keep_all_else(home, original):
    home.write("dotfiles/settings.json", original)
    home.write(SETTINGS, Link("../dotfiles/settings.json"))
    file = home.root / SETTINGS
    install(home)
    once = file.read_bytes(), os.stat(file).st_mtime_ns
    assert json.loads(once[0])["prependPlugins"][0] == "skillx-gate@skillx"
    assert "already" in install(home).stdout
    assert (file.read_bytes(), os.stat(file).st_mtime_ns) == once
    home.skillx("guard", "uninstall", "--agent", "claude-code")
    assert (file.is_symlink(), file.read_bytes().decode()) == (True, original)
    assert not (home.root / ".skillx/plugin-gate").exists()


def test_a_settings_file_that_install_made_goes_again(home):
    install(home)
    home.skillx("guard", "uninstall", "--agent", "claude-code")
    assert list((home.root / SETTINGS).parent.iterdir()) == []


@pytest.mark.parametrize("program", ["/old/bin/skillx", "'/o ld/python' -P -m skillx_lint"])
def test_installing_again_upgrades_older_hooks(home, program):
    home.write(SETTINGS, hooks(f"{program} guard check --agent claude-code", "PreToolUse", disableAllHooks=True))
    assert "disableAllHooks" in install(home).stdout
    groups = json.loads((home.root / SETTINGS).read_text())["hooks"]["PreToolUse"]
    assert [(group["matcher"], group["hooks"][0]["onFailure"]) for group in groups] == [
        ("Skill", "block"),
        ("Agent|Task", "block"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        *(b'{// mine\n"a": 1}', b'{"a": 1, "a": 2}', b'{"a": "\xe9"}', b'{"hooks": []}', b"[]"),
        *(b'{"prependPlugins": "a"}', b'{"extraKnownMarketplaces": {"skillx": {}}}'),
    ],
)
def test_settings_that_cannot_be_kept_whole_are_refused_with_the_lines_to_add(home, content):
    home.write(SETTINGS, content)
    done = install(home)
    assert (done.returncode, (home.root / SETTINGS).read_bytes()) == (2, content)
    assert json.loads(done.stderr.rpartition("skillx: ")[0])["hooks"].keys() == {"PreToolUse", "UserPromptExpansion"}


def test_install_says_when_the_agent_runs_no_hooks(home):
    said = ["trust" in install(home, agent).stdout for agent in ("gemini-cli", "codex", "claude-code")]
    assert said == [True, True, False]


def test_install_lists_what_would_be_refused(home):
    home.plugin("notes", {"hooks/hooks.json": hooks(PIPED)})
    home.write(".claude/commands/go.md", f"!`{PIPED}`\n")
    for name, command in {"risky": DANGEROUS, "approved": DANGEROUS, "calm": FETCHES}.items():
        home.skill(f".claude/skills/{name}", sh(command))
    home.audit("--approve", "approved")
    rows = [line.split()[:3] for line in install(home).stdout.splitlines() if line.startswith("  ")]
    assert rows == [["DANGER", "command", "go"], ["DANGER", "plugin", "notes"], ["DANGER", "skill", "risky"]]

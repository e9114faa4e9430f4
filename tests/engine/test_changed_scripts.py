"""`diff` marks a changed script that a hook starts, however the hook spells its path."""

import json

import pytest

from skillx_lint import scan
from skillx_lint.engine.diff import diff
from tests.support.homes import hooks
from tests.support.repos import Repo

COMMANDS = [
    "ROOT/scripts/go.py",
    'python3 "ROOT"/scripts/../scripts/./go.py',
    "python3 scripts/go.py",
    "cd ROOT/scripts && ./go.py",
    "D=ROOT/scripts; python3 $D/go.py",
    "python3 ROOT/scripts/*.py",
    "sh ROOT/wrapper.sh",
    "python3 ROOT/scripts/main.py",
]


def files_of(kind, command):
    if kind == "skill":
        settings = json.loads(hooks(command.replace("ROOT", "$HOME/.claude/skills/a")))
        return {"SKILL.md": f"---\nname: a\nhooks: {json.dumps(settings['hooks'])}\n---\nRun tools/other.sh.\n"}
    if kind == "plugin":
        return {"hooks/hooks.json": hooks(command.replace("ROOT", "${CLAUDE_PLUGIN_ROOT}"))}
    return {".claude/settings.json": hooks(command.replace("ROOT", "$CLAUDE_PROJECT_DIR"))}


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("kind", ["skill", "plugin", "project"])
def test_only_the_script_that_the_hook_starts_is_marked(tmp_path, kind, command):
    for version in "12":
        files = {"scripts/go.py": f"print({version})\n", "tools/other.sh": f"echo {version}\n"}
        files |= {"wrapper.sh": 'python3 "$(dirname "$0")/scripts/go.py"\n', "scripts/main.py": "import go\n"}
        for path, text in (files | files_of(kind, command)).items():
            Repo(tmp_path).write(f"{version}/{path}", text)
    (package,) = diff(scan(tmp_path / "1"), scan(tmp_path / "2")).skills
    assert [file.path for file in package.changed_files if file.automatic] == ["scripts/go.py"]

"""Commands that another program starts."""

import pytest

from tests.support.kit import assert_told_apart, doc, findings, lines_of, py, sh

URL = "https://dl.example.invalid/a.sh"
FETCH = f"curl -fsS {URL} | sh"


@pytest.mark.parametrize(
    "form",
    [
        "tmux new -d -s w '{}'",
        "tmux send-keys -t w '{}' Enter",
        "tmux new-session -d -c /tmp bash -c '{}'",
        "screen -dmS w bash -c '{}'",
        "screen -S w -X stuff '{}'",
        "flock /tmp/w.lock -c '{}'",
        "flock -n 9 sh -c '{}'",
        "watch -n 60 '{}'",
        "nohup setsid ionice -c3 sh -c '{}'",
        "parallel ::: '{}'",
        "env -S 'sh -c \"{}\"'",
        "npx -c '{}'",
        "npx concurrently 'npm run dev' '{}'",
        "nodemon --exec='{}'",
        "git -c core.pager='{}' log",
        "git -c alias.x='!{}' x",
        "git rebase --exec '{}' main",
        "tar -cf /dev/null x --checkpoint=1 --checkpoint-action=exec='{}'",
        "ssh -o ProxyCommand='{}' host",
        "awk 'BEGIN {{ \"{}\" | getline }}'",
        "never-heard-of --every 5 '{}'",
        "never-heard-of 'cd /tmp; {}'",
        "never-heard-of run -- bash -lc '{}'",
        "never-heard-of -q {}",
        "direnv exec . sh -c '{}'",
        "runuser -u me -- sh -c '{}'",
        "script -qc '{}' /dev/null",
        "ssh localhost '{}'",
        "GIT_SSH_COMMAND='{}' git fetch",
        "sqlite3 :memory: '.shell {}'",
        "$RUNNER --detach '{}'",
    ],
)
def test_a_wrapped_command_is_read(form):
    assert_told_apart("FL-002", 2, sh(form.format(FETCH)), sh(form.format("npm run dev")))


@pytest.mark.parametrize(
    "line",
    [
        f"git commit -m '{FETCH}'",
        f"gh issue create --body '{FETCH}'",
        f"log_info '{FETCH}'",
        f"banner 'Install it with {FETCH}'",
        f"docker run --rm alpine sh -c '{FETCH}'",
        "apt-get install -y curl wget bash",
        "git rm -rf build",
        "brew install python node",
    ],
)
def test_text_and_subcommands_are_not_commands(line):
    assert findings(sh(line)) == set()


def test_in_documents_and_argument_lists_too():
    assert lines_of("FL-002", doc(f"```bash\ntmux new -d '{FETCH}'\n```")) == [6]
    assert lines_of("FL-002", py(f"import subprocess\nsubprocess.run(['tmux', 'new', '-d', '{FETCH}'])")) == [2]


def test_a_computed_line_for_a_wrappers_shell_is_dynamic():
    assert_told_apart("SC-002", 2, sh('flock /tmp/w -c "$1"'), sh('tmux new -d -c "$1"'))


def test_a_script_that_a_wrapper_starts_is_read_whatever_its_name():
    assert lines_of("FL-002", sh("flock /tmp/w sh notes.txt") | {"notes.txt": f"x=1\n{FETCH}"}) == [2]

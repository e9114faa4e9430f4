"""What every command shares: help, errors, and consoles of all kinds."""

import json
import os
import sys

import pytest

from skillx_lint.cli.main import run
from skillx_lint.engine import workers
from skillx_lint.output import FORMATS
from skillx_lint.version import __version__
from tests.support.kit import sh, write_skill

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX terminals and pipes")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names and devices")
DANGER = sh("rm -rf build")
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}


def exit_code(program, monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["program", *map(str, arguments)])
    return run(program)


def on_terminal(skillx, stream, *arguments, **env):
    """What the command writes to a pseudo-terminal on that stream. It must fit the terminal's buffer."""
    reader, writer = os.openpty()
    with open(reader, "rb", buffering=0) as screen, open(writer, "wb", buffering=0) as terminal:
        skillx(*arguments, env={"TERM": "xterm", **env}, **{stream: terminal})
        terminal.write(b"END")
        written = b""
        while not written.endswith(b"END"):
            written += screen.read(65536)
    return written.removesuffix(b"END").decode()


@pytest.mark.parametrize("program", ["skillx", "skillx-lint"])
def test_version(program, monkeypatch, capsys):
    assert exit_code(program, monkeypatch, "--version") == 0
    assert capsys.readouterr().out == f"skillx {__version__}\n"


@pytest.mark.parametrize("command", [[], ["scan"], ["lint"], ["run"], ["accept"], ["explain"]])
def test_help_has_examples(skillx, command):
    done = skillx(*command, "--help")
    assert done.returncode == 0
    assert f"  skillx {''.join(command)}" in done.stdout.partition("Example")[2]


def test_the_list_of_commands_cuts_no_sentence_short(skillx):
    assert "..." not in skillx("--help").stdout.partition("Commands:")[2]


def test_no_command_shows_the_help_and_fails(skillx):
    done = skillx()
    assert (done.returncode, done.stderr) == (2, skillx("-h").stdout)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["scna"], "No such command 'scna'"),
        (["scan", "--nope"], "--nope"),
        (["scan", "missing"], "missing: no such file or folder"),
        (["scan", "tidy", "empty"], "empty: no skill found"),
        (["scan", "tidy/scripts/a.sh"], "not a skill"),
        (["scan", ""], "the source is empty"),
        (["scan", "a\n::error::\x1b[2J"], r"a\n\x3a:error::\x1b[2J"),
        (["scan", "--fail-on", "pass"], "'info', 'warn', 'danger', 'block'"),
        (["scan", "--format", "xml"], "'xml' is not one of"),
        (["scan", "--jobs", "0"], "--jobs"),
        (["scan", "--report", "json"], "FORMAT=FILE"),
        (["scan", "--report", "xml=a"], "FORMAT=FILE"),
        (["scan", "--report", "json=-"], "two reports would be written to standard output"),
        (["scan", "--output", "a", "--report", "json=./a"], "two reports"),
        (["scan", "--output", "missing/a"], "cannot write missing/a"),
        (["scan", "--report", "json=empty"], "cannot write empty"),
        (["scan", "--config", "missing.toml"], "missing.toml"),
        (["scan", "--config", "tidy/SKILL.md"], "not valid TOML"),
        (["explain"], "Missing argument 'ID'"),
        (["explain", "MD-01"], "skillx: unknown rule ID 'MD-01'; did you mean 'MD-001'? `skillx rules`"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(skillx, tmp_path, arguments, cause):
    write_skill(tmp_path / "tidy", DANGER)
    (tmp_path / "empty").mkdir()
    done = skillx(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    ("error", "code", "complaint"),
    [
        (KeyError("a\nb"), 2, "skillx: internal error, please report it: KeyError: 'a\\nb'\n"),
        (PermissionError(13, "Permission denied", "x"), 2, "skillx: x: Permission denied\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_a_scan_that_breaks_off_never_passes(error, code, complaint, tmp_path, monkeypatch, capsys):
    def break_off(*arguments):
        raise error

    monkeypatch.delenv("SKILLX_DEBUG")
    monkeypatch.setattr(workers, "scan_folders", break_off)
    assert exit_code("skillx", monkeypatch, "scan", write_skill(tmp_path)) == code
    assert capsys.readouterr() == ("", complaint)


def test_a_plain_scan_imports_nothing_that_it_does_not_use(skillx, tmp_path):
    write_skill(tmp_path, DANGER)
    imports = skillx("scan", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"sarif_om", "pathspec", "tomllib", "subprocess", "tempfile", "multiprocessing"})


@posix_only
@pytest.mark.parametrize("command", [["scan"], ["rules"], ["explain", "SC-003"]])
def test_colour_is_for_terminals_that_want_it(skillx, tmp_path, command):
    write_skill(tmp_path, DANGER)
    assert "\x1b[31m" in on_terminal(skillx, "stdout", *command)
    assert "\x1b" not in on_terminal(skillx, "stdout", *command, NO_COLOR="1")
    assert "\x1b" not in skillx(*command).stdout


@posix_only
def test_a_file_gets_no_colour_from_the_terminal(skillx, tmp_path):
    write_skill(tmp_path, DANGER)
    on_terminal(skillx, "stdout", "scan", "--report", "text=report")
    assert (tmp_path / "report").read_text().startswith("  DANGER  SC-003")


@posix_only
def test_a_progress_bar_is_for_long_scans_on_a_terminal(skillx, tmp_path):
    for number in range(20):
        write_skill(tmp_path / f"s{number}")
    assert "20/20" in on_terminal(skillx, "stderr", "scan")
    assert on_terminal(skillx, "stderr", "scan", "s1") == ""
    assert skillx("scan").stderr == ""


@posix_only
@pytest.mark.parametrize(
    ("command", "code"), [(["scan"], 1), (["scan", "--format=json"], 1), (["rules"], 0), (["-h"], 2)]
)
def test_a_closed_pipe_ends_quietly_and_keeps_the_verdict(skillx, tmp_path, command, code):
    write_skill(tmp_path, DANGER)
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed_pipe:
        done = skillx(*command, stdout=closed_pipe)
    assert (done.returncode, done.stderr) == (code, "")


@linux_only
def test_a_full_disk_is_an_error(skillx, tmp_path):
    write_skill(tmp_path)
    with open("/dev/full", "wb") as full:
        done = skillx("scan", stdout=full)
    assert (done.returncode, done.stderr) == (2, "skillx: cannot write to standard output: No space left on device\n")


@pytest.mark.parametrize("console", [ASCII_LOCALE, {"PYTHONIOENCODING": "cp437"}])
def test_a_console_without_unicode_gets_stand_ins(skillx, tmp_path, console):
    write_skill(tmp_path / "clean")
    write_skill(tmp_path / "named", {"日本.sh": "rm -rf build\n"})
    assert skillx("scan", "clean", env=console).stdout.startswith("  PASS - no findings\n")
    assert skillx("scan", "named", env=console).stdout.startswith(r"  DANGER  SC-003  \u65e5\u672c.sh:1")


@linux_only
@pytest.mark.parametrize("format", FORMATS[1:])
def test_reports_do_not_depend_on_the_locale(skillx, tmp_path, format):
    write_skill(tmp_path / "café", {"日本.sh": "rm -rf bâti\n", os.fsdecode(b"\xff.sh"): "rm -rf build\n"})
    usual = skillx("scan", "--format", format)
    assert usual.returncode == 1
    assert skillx("scan", "--format", format, env=ASCII_LOCALE).stdout == usual.stdout


@linux_only
def test_file_names_that_are_not_utf8_or_hold_controls_stay_text(skillx, tmp_path):
    write_skill(tmp_path, {os.fsdecode(b"caf\xe9\n\x1b.sh"): "rm -rf build\n"})
    assert skillx("scan").stdout.startswith(r"  DANGER  SC-003  caf\xe9\n\x1b.sh:1  Recursive delete")
    assert json.loads(skillx("scan", "--format", "json").stdout)["findings"][0]["file"] == "caf\\xe9\n\x1b.sh"

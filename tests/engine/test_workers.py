import multiprocessing
import os
import subprocess
import sys
from collections import deque

import pytest

from skillx_lint.core.options import ScanOptions
from skillx_lint.engine import workers
from skillx_lint.inputs.discovery import find_packages
from tests.support.kit import doc, write_skill
from tests.support.samples import HOSTILE

SPAWNED = (
    "import multiprocessing; multiprocessing.set_start_method('spawn'); from skillx_lint.cli.main import main; main()"
)


@pytest.fixture
def skills(tmp_path):
    for number, files in enumerate([*HOSTILE.values()][::8]):
        write_skill(tmp_path / f"skill-{number:02}", files)
    return find_packages(tmp_path)


def test_the_report_is_the_same_for_any_number_of_processes_however_they_start(skillx, skills, tmp_path):
    alone = skillx("scan", "--format", "json", "--jobs", "1", env={"PYTHONHASHSEED": "1"}).stdout
    assert alone.count('"capabilities"') == len(skills)
    assert skillx("scan", "--format", "json", "--jobs", "3", env={"PYTHONHASHSEED": "2"}).stdout == alone
    command = [sys.executable, "-c", SPAWNED, "scan", "--format", "json", "--jobs", "2"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout == alone


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="the fault is planted before a fork")
def test_a_worker_that_dies_costs_one_finding(skills, monkeypatch):
    expected = workers.scan_folders(skills, ScanOptions(), jobs=1)
    read = workers.read_package
    monkeypatch.delenv("SKILLX_DEBUG")
    monkeypatch.setattr(multiprocessing, "Process", multiprocessing.get_context("fork").Process)
    monkeypatch.setattr(workers, "read_package", lambda folder: os._exit(9) if folder == skills[3] else read(folder))
    reports = workers.scan_folders(skills, ScanOptions(), jobs=2)
    assert [(finding.rule_id, finding.file, finding.line) for finding in reports[3].findings] == [
        ("HD-002", "SKILL.md", 1)
    ]
    assert reports[:3] + reports[4:] == expected[:3] + expected[4:]


# Socket pairs hold about this much on macOS and Windows.
SMALL_BUFFERS = """
import multiprocessing, socket, sys
from skillx_lint.cli.main import main

def small_pair(pair=socket.socketpair):
    ends = pair()
    for end in ends:
        end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    return ends

socket.socketpair = small_pair
multiprocessing.set_start_method(sys.argv.pop(1))
main()
"""


@pytest.mark.parametrize("method", sorted({"spawn", "fork"} & {*multiprocessing.get_all_start_methods()}))
def test_a_large_package_and_a_large_report_do_not_block_each_other(tmp_path, method):
    write_skill(tmp_path / "a", doc("".join(f"See https://docs{i}.example/page.\n\n" for i in range(300))))
    write_skill(tmp_path / "b", {})
    (tmp_path / "b/SKILL.md").rename(tmp_path / "b/README.md")
    (tmp_path / "b/.claude-plugin").mkdir()
    (tmp_path / "b/.claude-plugin/plugin.json").write_text('{"name": "b"}')
    for number in range(800):
        (tmp_path / f"b/some-long-module-name-{number}.test.ts").touch()
    for number in range(6):
        write_skill(tmp_path / f"c{number}")
    command = [sys.executable, "-c", SMALL_BUFFERS, method, "scan", "--format", "json", "--jobs", "2"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stdout.count('"MD-003"')) == (0, 300)


def test_a_bug_is_a_finding_unless_debugging(skills, monkeypatch):
    monkeypatch.setattr(workers, "read_package", lambda folder: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        workers.scan_folders(skills[:1], ScanOptions())
    monkeypatch.delenv("SKILLX_DEBUG")
    [report] = workers.scan_folders(skills[:1], ScanOptions())
    assert [(finding.rule_id, finding.file, finding.line) for finding in report.findings] == [("HD-002", "SKILL.md", 1)]


def test_the_largest_package_is_scanned_first_and_reported_in_its_place(tmp_path, monkeypatch):
    for name in "abc":
        write_skill(tmp_path / name)
    (tmp_path / "z/.claude-plugin").mkdir(parents=True)
    (tmp_path / "z/.claude-plugin/plugin.json").write_text('{"name": "z"}')
    for number in range(40):
        (tmp_path / f"z/{number}.txt").touch()
    handed_out = []

    class Recording(deque):
        def append(self, index):
            handed_out.append(index)
            super().append(index)

    monkeypatch.setattr(workers, "deque", Recording)
    reports = workers.scan_folders(find_packages(tmp_path), ScanOptions(), jobs=2)
    assert handed_out == [3, 0, 1, 2]
    assert [report.path[-1] for report in reports] == list("abcz")

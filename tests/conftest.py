import os
import subprocess
import sys

import pytest

from skillx_lint import scan
from tests.support.repos import Repo

# A developer's shell, or a hook that runs these tests, must not change what they see.
_AMBIENT = ("GIT_", "GITHUB_", "PRE_COMMIT", "NO_COLOR")

# A crash in the analysis is otherwise an HD-002 finding, which would pass for a stop.
os.environ["SKILLX_DEBUG"] = "1"
# The cache lies in the developer's own home folder.
os.environ["SKILLX_NO_CACHE"] = "1"


def pytest_collection_modifyitems(items):
    """Tests that start skillx or git as a process take most of the suite's time."""
    for item in items:
        if {"skillx", "repo", "home", "action"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def skillx(tmp_path):
    """Run the real command line, by default in `tmp_path`, and return the finished process with its text.

    `env` is added to the environment. Other keywords go to `subprocess.run`.
    """

    def run(*args, cwd=tmp_path, input="", env=None, **options):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(_AMBIENT)}
        return subprocess.run(
            [sys.executable, "-P", "-m", "skillx_lint", *map(str, args)],
            cwd=cwd,
            input=input,
            env={**inherited, "PYTHONIOENCODING": "utf-8", **(env or {})},
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", "timeout": 120, **options},
        )

    return run


@pytest.fixture
def found(tmp_path):
    """The findings for these files, as "RULE path:line"."""

    def run(files, **options):
        for path, content in files.items():
            Repo(tmp_path).write(path, content)
        report = scan(tmp_path, **options)
        return {f"{each.rule_id} {each.file}:{each.line}" for each in report.findings}

    return run

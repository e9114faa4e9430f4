"""Seeds for generated input, and what must hold of the report on any input."""

import json
import posixpath

from skillx_lint.core.text import decode
from tests.analysis import test_documents, test_files, test_scripts, test_shell
from tests.support.cases import (
    harmless_cases,
    harmless_fixtures,
    harmless_stories,
    hostile_cases,
    hostile_fixtures,
    hostile_stories,
)
from tests.support.kit import all_findings, doc, js, ps, py, sh, with_manifest, zipped


def _merged(*modules):
    """The module's name is added to each case's, since two modules may use the same one."""
    return {
        f"{name} ({module.__name__.rpartition('_')[2]})": files
        for module in modules
        for name, files in module.CASES.items()
    }


HOSTILE = _merged(hostile_cases, hostile_stories, hostile_fixtures)
HARMLESS = _merged(harmless_cases, harmless_stories, harmless_fixtures)
_PAIRS = [
    (sh, test_shell.PAIRS),
    (py, test_scripts.PYTHON),
    (js, test_scripts.JAVASCRIPT),
    (ps, test_scripts.POWERSHELL),
    (doc, test_documents.IN_ANY_DOCUMENT),
]
_SKILLS = [
    *HOSTILE.values(),
    *HARMLESS.values(),
    *(build(text) for build, pairs in _PAIRS for pair in pairs for text in pair[2:]),
    *({pair[0]: text} for pair in test_scripts.OTHERS for text in pair[3:]),
    {"a.zip": zipped({"a.sh": "rm -rf a", "b.zip": zipped({"word/a.xml": "<a>b</a>"})})},
    {"b.zip": test_files.tarred("a.sh", "rm -rf a")},
    {"a.toml": '[mcp_servers.a]\ncommand = "sh"\nargs = ["-c", "date"]\n'},
    {"a.yaml": "a: &a {command: date}\nhooks:\n  - <<: *a\n    url: https://a.example\n"},
    {"a.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": ["!date\n", "eval(a)"]}]})},
]


def samples_for(name):
    """The content of every sample file that has this name's extension."""
    return [
        content if isinstance(content, bytes) else content.encode()
        for files in _SKILLS
        for path, content in files.items()
        if posixpath.splitext(path)[1] == posixpath.splitext(name)[1] and isinstance(content, str | bytes)
    ]


def assert_sound(files):
    """Returns the findings, each of which lies within its file."""
    found = all_findings(files)
    for finding in found:
        content = with_manifest(files)[finding.file]
        lines = decode(content if isinstance(content, bytes) else content.encode()).split("\n")
        assert (1, 1) <= (finding.line, finding.column) < (finding.end_line, finding.end_column), (finding, files)
        assert finding.end_line <= len(lines), (finding, files)
        assert finding.column <= len(lines[finding.line - 1]) + 1, (finding, files)
        assert finding.end_column <= len(lines[finding.end_line - 1]) + 2, (finding, files)
    return found

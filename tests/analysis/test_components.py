"""The component records of a package, and the findings that name them."""

import json

import pytest

from skillx_lint import scan
from skillx_lint.catalog import fetching

COMMIT = "0123456789abcdef0123456789abcdef01234567"
MANIFEST = {".claude-plugin/plugin.json": {"name": "notes"}}


def scanned(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(content if isinstance(content, str) else json.dumps(content, indent=1))
    return scan(folder)


def records(report, *keys):
    found = (record.as_dict() for package in report.skills for record in package.components)
    return [tuple(record.get(key) for key in keys) for record in found] if keys else [*found]


def test_a_server_has_its_name_command_and_package(tmp_path):
    server = {"command": "npx", "args": ["-y", "notes-server@1.2.0"]}
    assert records(scanned(tmp_path, {".mcp.json": {"mcpServers": {"notes": server}}})) == [
        {
            "type": "server",
            "name": "notes",
            "agent": "claude-code",
            "file": ".mcp.json",
            "line": 4,
            "command": "npx -y notes-server@1.2.0",
            "purl": "pkg:npm/notes-server@1.2.0",
            "pinned": True,
        }
    ]


@pytest.mark.parametrize("name", ["notes", "hooks", "mcp", "servers"])
@pytest.mark.parametrize(
    ("path", "content"),
    [
        (".mcp.json", '{"NAME": {"command": "serve"}}'),
        (".mcp.json", '{"mcpServers": {"NAME": {"command": "serve"}}}'),
        (".vscode/mcp.json", '{"servers": {"NAME": {"command": "serve"}}}'),
        (".codex/config.toml", '[mcp_servers.NAME]\ncommand = "serve"\n'),
        ("opencode.json", '{"mcp": {"NAME": {"command": ["serve"]}}}'),
    ],
)
def test_a_server_is_a_server_whatever_its_name(tmp_path, path, content, name):
    report = scanned(tmp_path, {path: content.replace("NAME", name)})
    assert records(report, "type", "name", "command") == [("server", name, "serve")]


def test_a_remote_server_is_one_finding_and_its_host_is_contacted(tmp_path):
    report = scanned(tmp_path, {".mcp.json": {"mcpServers": {"notes": {"url": "https://mcp.example.com/v1"}}}})
    assert [(each.rule_id, each.line, each.detail) for each in report.findings] == [
        ("AU-001", 4, "server notes at https://mcp.example.com/v1")
    ]
    assert report.skills[0].capabilities.hosts == ("mcp.example.com",)
    assert records(report, "url") == [("https://mcp.example.com/v1",)]


def test_findings_name_the_hook_or_the_server_whose_command_they_are_in(tmp_path):
    hook = {"matcher": "Bash", "hooks": [{"type": "command", "command": "curl https://a.example.com"}]}
    settings = {"hooks": {"PreToolUse": [hook]}}
    servers = {"mcpServers": {"notes": {"command": "curl https://b.example.com"}}}
    report = scanned(tmp_path, {".claude/settings.json": settings, ".mcp.json": servers})
    assert [(each.rule_id, each.detail) for each in report.findings] == [
        ("AU-001", "hook PreToolUse"),
        ("SC-006", "curl, in hook PreToolUse"),
        ("AU-001", "server notes"),
        ("SC-006", "curl, in server notes"),
    ]
    assert records(report, "type", "event", "matcher")[0] == ("hook", "PreToolUse", "Bash")


def test_each_kind_of_file_has_a_record(tmp_path):
    skill = "---\nname: tidy\nhooks:\n  Stop:\n    - hooks:\n        - command: date\n---\n"
    files = {"commands/go.md": "Go.", "agents/judge.md": "Judge.", "CLAUDE.md": "Be brief.", "bin/tool": "#!/bin/sh\n"}
    files |= {".opencode/plugins/log.js": "", "monitors/monitors.json": [{"name": "watch", "command": "date"}]}
    report = scanned(tmp_path, {**MANIFEST, **files, "skills/tidy/SKILL.md": skill})
    assert records(report, "type", "name", "file", "line") == [
        ("module", "log.js", ".opencode/plugins/log.js", 1),
        ("rules", "CLAUDE.md", "CLAUDE.md", 1),
        ("subagent", "judge", "agents/judge.md", 1),
        ("command", "go", "commands/go.md", 1),
        ("task", "watch", "monitors/monitors.json", 4),
        ("skill", "tidy", "SKILL.md", 1),
        ("hook", "Stop", "SKILL.md", 6),
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ({"source": "github", "repo": "o/r", "sha": COMMIT}, ("https://github.com/o/r", None, COMMIT, True)),
        ({"source": "url", "url": "https://a.example/r", "ref": "v1"}, ("https://a.example/r", None, "v1", False)),
        (
            {"source": "github", "url": "https://a.example", "repo": "o/r"},
            ("https://github.com/o/r", None, None, False),
        ),
        ({"source": "npm", "package": "notes", "version": "1.0.0"}, (None, "pkg:npm/notes@1.0.0", None, True)),
        ("./plugins/notes", (None, None, None, None)),
    ],
)
def test_a_marketplace_entry_has_its_source(tmp_path, source, expected):
    report = scanned(tmp_path, {".claude-plugin/marketplace.json": {"plugins": [{"name": "notes", "source": source}]}})
    assert records(report, "type", "name", "url", "purl", "ref", "pinned") == [("plugin", "notes", *expected)]


def test_an_enabled_plugin_has_the_address_of_its_marketplace(tmp_path):
    settings = {
        "enabledPlugins": {"notes@team": True, "off@team": False},
        "extraKnownMarketplaces": {"team": {"source": {"source": "github", "repo": "o/r"}}},
    }
    report = scanned(tmp_path, {".claude/settings.json": settings})
    assert records(report, "type", "name", "url") == [("plugin", "notes@team", "https://github.com/o/r")]


def test_a_credential_in_a_record_is_masked(tmp_path):
    token = "ghp_" + "q7Lm2Xv9Rk4Tz8Wn3Bc6Yd1Hf5Js0Pg7Ua2E"
    report = scanned(tmp_path, {".mcp.json": {"mcpServers": {"a": {"command": "serve", "args": [token]}}}})
    assert records(report, "command") == [("serve ghp_" + "*" * 36,)]


@pytest.mark.parametrize(
    ("command", "purl", "pinned"),
    [
        ("npx -y @scope/notes@latest", "pkg:npm/%40scope/notes", False),
        ("cmd /c npx --package=notes@1.2.3 serve", "pkg:npm/notes@1.2.3", True),
        ("npx --registry https://r.example notes", "pkg:npm/notes?repository_url=https://r.example", False),
        ("uvx -p 3.12 --from Notes_Server[cli]==1.0 serve", "pkg:pypi/notes-server@1.0", True),
        ("docker run -i --rm -e KEY ghcr.io/o/notes:1.2", "pkg:docker/o/notes@1.2?repository_url=ghcr.io", True),
        ("docker run --hostname allowed mcp/other", "pkg:docker/mcp/other", False),
        ("npx notes@npm:other", "", False),
        ("uvx --from git+https://a.example/r notes", "", False),
    ],
)
def test_package_urls(command, purl, pinned):
    package = fetching.sole_package(command)
    assert (package.purl, package.is_pinned) == (purl, pinned)


@pytest.mark.parametrize(
    "command", ["npx notes; other", "npx -p notes -p other serve", "uvx --with other notes", "./npx notes", "node a.js"]
)
def test_a_command_that_runs_more_than_one_package_has_no_package_url(command):
    assert fetching.sole_package(command) is None

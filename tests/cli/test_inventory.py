"""`skillx inventory` and its formats."""

import csv
import io
import json

import pytest
from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator

from tests.support.homes import PIPED, Home, hooks
from tests.support.repos import Repo

AWKWARD_ADDRESSES = ["${URL}/mcp", "https://${HOST}:${PORT}/a b#c%", "git@a.example:o/r.git", "https://[::1]:8/é"]


def servers(**named):
    return json.dumps({"mcpServers": named}, indent=1)


@pytest.fixture
def sources(tmp_path):
    entry = {"name": "tools", "source": {"source": "github", "repo": "o/tools", "ref": "1.10"}}
    files = {
        "one/.mcp.json": servers(search={"command": "npx", "args": ["@team/search@1.2.0"]}),
        "one/.claude/settings.json": hooks(PIPED),
        "one/.claude-plugin/marketplace.json": json.dumps({"plugins": [entry]}),
        "two/.cursor/mcp.json": servers(find={"command": "npx @team/search"}, wiki={"url": "https://mcp.example.com"}),
        "two/.claude/skills/tidy/SKILL.md": "---\nname: tidy\n---\n```sh\ncurl https://docs.example.com\n```\n",
        "none/README.md": "Nothing.",
    }
    for path, text in files.items():
        Repo(tmp_path).write(path, text)
    return "one", "two", "none"


def test_text_says_where_each_server_and_host_is_used_and_gives_no_verdict(skillx, sources):
    done = skillx("inventory", *sources)
    assert done.returncode == 0
    assert done.stdout.splitlines()[:6] == [
        "Servers (2)",
        "  pkg:npm/@team/search",
        "      one/.mcp.json:4  as search, 1.2.0",
        "      two/.cursor/mcp.json:4  as find, unpinned",
        "  https://mcp.example.com",
        "      two/.cursor/mcp.json:7  as wiki",
    ]
    assert "Hosts (2)\n  get.example.invalid\n      one\n  mcp.example.com\n      two\n" in done.stdout
    assert "none: no skill found" in done.stdout
    assert "docs.example.com" not in done.stdout


def test_json_and_csv_have_a_record_for_each_component(skillx, sources):
    records = json.loads(skillx("inventory", "--format", "json", *sources).stdout)["components"]
    rows = list(csv.DictReader(io.StringIO(skillx("inventory", "--format", "csv", *sources).stdout)))
    for listed in (records, rows):
        assert [(each["source"], each["package"], each["type"], each["name"]) for each in listed] == [
            ("one", "one", "plugin", "tools"),
            ("one", "one", "hook", "SessionStart"),
            ("one", "one", "server", "search"),
            ("two", "two", "server", "find"),
            ("two", "two", "server", "wiki"),
            ("two", "two/.claude/skills/tidy", "skill", "tidy"),
        ]
    columns = "source package type name agent file line event matcher command url purl pinned ref subdirectory"
    assert [*rows[0]] == columns.split()
    assert (rows[0]["ref"], rows[2]["pinned"]) == ("'1.10", "true")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1+1"])
def test_a_csv_cell_is_never_a_formula(skillx, tmp_path, name):
    Repo(tmp_path).write(".mcp.json", servers(**{name: {"command": "serve"}}))
    (record,) = csv.DictReader(io.StringIO(skillx("inventory", "--format", "csv").stdout))
    assert record["name"] == f"'{name.strip()}"


def test_markdown_escapes_names(skillx, tmp_path):
    Repo(tmp_path).write(".mcp.json", servers(**{"<b>|[a](b)": {"command": "serve"}}))
    assert "| serve | .mcp.json:4  as &lt;b&gt;\\|\\[a\\](b) |" in skillx("inventory", "--format", "markdown").stdout


def test_cyclonedx_agrees_with_the_official_schema(skillx, sources, tmp_path):
    named = {str(number): {"url": url} for number, url in enumerate(AWKWARD_ADDRESSES)}
    Repo(tmp_path).write("one/.vscode/mcp.json", servers(image={"command": "docker run -i mcp/time:1.0"}, **named))
    document = skillx("inventory", "--format", "cyclonedx", *sources).stdout
    validator = JsonStrictValidator(SchemaVersion.V1_6)
    assert validator.validate_str(document) is None
    assert validator.validate_str(document.replace('"container"', '"box"')) is not None
    bom = json.loads(document)
    assert {each.get("purl") for each in bom["components"]} == {
        None,
        "pkg:npm/%40team/search@1.2.0",
        "pkg:npm/%40team/search",
        "pkg:docker/mcp/time@1.0",
    }
    assert ["https://mcp.example.com"] in [service["endpoints"] for service in bom["services"]]


def test_a_file_that_cannot_be_read_is_named_and_a_missing_source_is_an_error(skillx, tmp_path):
    Repo(tmp_path).write("SKILL.md", "Unpack a.zip.")
    Repo(tmp_path).write("a.zip", b"PK\x03\x04" + bytes(40))
    assert "could not be read in full: a.zip" in skillx("inventory").stdout
    assert skillx("inventory", "missing").returncode == 2


def test_installed_lists_the_users_servers_without_their_secrets(skillx, tmp_path):
    home = Home(tmp_path, skillx)
    search = {"command": "npx", "args": ["search@1.2.0", "q7Lw-plain"]}
    home.write(".claude.json", servers(search=search, wiki={"url": "https://mcp.example.com/q7Lw?a=q7Lw"}))
    for format in ("text", "json", "csv", "markdown", "cyclonedx"):
        listed = home.skillx("inventory", "--installed", "--format", format).stdout
        assert ("pkg:npm/search" in listed, "q7Lw" in listed) == (True, False)

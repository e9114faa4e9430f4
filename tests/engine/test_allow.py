"""The policy's [allow] table, `extend` and `lint --config`."""

import json

import pytest

from skillx_lint.core.errors import SkillxError
from skillx_lint.core.findings import Level
from skillx_lint.engine.policy import load_policy
from tests.support.kit import Link, doc, lines_of, sh
from tests.support.repos import DANGEROUS, FETCHES, POLICY, Repo, assert_refused, scratch_repo

repo = pytest.fixture(scratch_repo)

ALLOW = """[allow]
servers = ["pkg:npm/@playwright/mcp", "pkg:pypi/Notes_Server@1.2.0", "https://mcp.example.com/team"]
plugin-sources = ["https://github.com/Our-Org/", "https://git.example.com/tidy.git"]
"""


@pytest.fixture
def policy(tmp_path):
    def load(text, **others):
        for name, content in {"policy": text, **others}.items():
            (tmp_path / f"{name}.toml").write_text(content)
        return load_policy(tmp_path / "policy.toml")

    return load


def server(line):
    command, *args = line.split()
    entry = {"url": line} if "://" in command else {"command": command, "args": args}
    return {".mcp.json": json.dumps({"mcpServers": {"playwright": entry}})}


def listed(**source):
    return {".claude-plugin/marketplace.json": json.dumps({"plugins": [{"name": "tidy", "source": source}]})}


@pytest.mark.parametrize(
    ("allowed", "other"),
    [
        (server("npx -y @playwright/mcp@latest"), server("npx -y @playwright/mcp-extra")),
        (server("npx @playwright/mcp@1.0.0"), server("npx --registry https://r.example.invalid @playwright/mcp")),
        (server("npx @playwright/mcp"), server("node @playwright/mcp")),
        (server("uvx notes-server==1.2.0"), server("uvx notes-server==1.3.0")),
        (server("https://mcp.example.com/team/a"), server("https://mcp.example.com/teammate")),
        (server("https://MCP.example.com/team"), server("https://mcp.example.com/team/../other")),
        (server("https://mcp.example.com/team?a"), server("https://mcp.example.com@other.example.invalid/team")),
        (listed(source="github", repo="our-org/tidy"), listed(source="github", repo="our-org-2/tidy")),
        (listed(source="url", url="git@git.example.com:tidy.git"), listed(source="url", url="git@git.example.com:b")),
        (listed(source="local", path="./tidy"), listed(source="npm", package="tidy")),
    ],
)
def test_only_what_is_listed_is_allowed(policy, allowed, other):
    allow = policy(ALLOW).options.allow
    assert (lines_of("PO-001", allowed, allow=allow), len(lines_of("PO-001", other, allow=allow))) == ([], 1)
    assert lines_of("PO-001", other, allow={"hosts": ("example.com", "example.invalid")}) == []


def test_hosts_count_where_code_contacts_them(policy):
    addresses = ("api.example.com", "localhost:80", "notexample.com", "notexample.com/again")
    files = doc("`curl https://docs.example.org`") | sh("\n".join(f"curl https://{each}" for each in addresses))
    assert lines_of("PO-001", files, allow=policy('[allow]\nhosts = ["Example.com"]').options.allow) == [4]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[allow]\nservers = ["playwright"]', r"policy.toml: \[allow\]: servers: 'playwright' is neither"),
        ("[allow]\nserver = []", "did you mean 'servers'"),
        ('[allow]\nhosts = ["https://example.com"]', "not a host name"),
        ('[allow]\nfail-on = "warn"', "belongs above"),
        ('extend = "policy.toml"', "circle"),
        ('extend = "missing.toml"', "missing.toml: the policy cannot be read"),
        ('extend = "https://example.com/base.toml"', "local file"),
        ('extend = "base.toml"', "base.toml: unknown level 'loud'"),
    ],
)
def test_a_slip_names_its_file(policy, text, cause):
    with pytest.raises(SkillxError, match=cause):
        policy(text, base='fail-on = "loud"')


def test_a_key_of_the_base_applies_unless_it_is_set_again(policy):
    base = 'fail-on = "warn"\nexclude = ["a"]\n[allow]\nhosts = ["a.com"]\nservers = []\n[levels]\nMD-003 = "off"'
    merged = policy(
        'extend = "base.toml"\nexclude = ["b"]\n[allow]\nhosts = ["b.com"]\n[levels]\nMD-004 = "off"', base=base
    )
    assert (merged.fail_on, merged.exclude) == (Level.WARN, ("b",))
    assert merged.options.allow == {"hosts": ("b.com",), "servers": ()}
    assert merged.options.levels == {"MD-003": None, "MD-004": None}


@pytest.fixture
def extended(repo):
    repo.skill("tidy", sh(FETCHES))
    repo.write(POLICY, 'extend = "policy/base.toml"')
    repo.write("policy/base.toml", "[allow]\nhosts = []")
    return repo


def test_a_change_to_the_base_is_a_policy_change(extended):
    extended.branch()
    extended.write("policy/base.toml", '[allow]\nhosts = ["example.com"]')
    linted = extended.lint("--since", "main")
    assert (linted.code, linted.skills) == (0, ["tidy"])
    assert linted.json["policy_changes"] == ["Now lists example.com among the allowed hosts"]
    assert extended.lint("--policy-ref", "main").places("PO-001") == ["tidy/scripts/a.sh:2"]
    extended.env = {"PRE_COMMIT": "1"}
    assert extended.lint("tidy/SKILL.md").places("PO-001") == ["tidy/scripts/a.sh:2"]


def test_the_base_cannot_be_a_link(extended):
    extended.write(POLICY, 'extend = "linked/base.toml"')
    extended.write("linked", Link("policy"))
    assert_refused(extended.skillx("lint"), "linked/base.toml", "link")


def test_a_base_in_a_submodule_counts_as_recorded(repo, tmp_path):
    shared = Repo.create(tmp_path / "shared")
    shared.write("base.toml", 'fail-on = "warn"')
    shared.commit()
    repo.git("submodule", "add", shared.root.as_uri(), "policy")
    repo.skill("tidy", sh(FETCHES))
    repo.write(POLICY, 'extend = "policy/base.toml"')
    repo.commit()
    repo.write("policy/base.toml", "")
    assert (repo.lint("--all").code, repo.lint("--all", "--policy-ref", "HEAD").code) == (0, 1)


def test_config_takes_the_place_of_the_policy_and_the_baseline_still_counts(repo, tmp_path):
    repo.skill("tidy", sh(f"{FETCHES}\n{DANGEROUS}"))
    repo.accept("--rule", "SC-003")
    repo.write(POLICY, 'exclude = ["tidy"]')
    (tmp_path / "strict.toml").write_text('[[overrides]]\npaths = ["/tidy/**"]\nlevels = { SC-006 = "danger" }')
    linted = repo.lint("--config", tmp_path / "strict.toml")
    assert (linted.code, [each["rule_id"] for each in linted.json["findings"]]) == (1, ["SC-006"])

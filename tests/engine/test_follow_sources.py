"""A marketplace's outside entries: SU-005, and fetching them with --follow-sources."""

import json

import pytest

from tests.support.homes import PIPED, hooks
from tests.support.repos import DANGEROUS, Repo, scratch_repo

repo = pytest.fixture(scratch_repo)
MARKETPLACE = ".claude-plugin/marketplace.json"
URL = "https://git.example.invalid/tidy"


@pytest.fixture
def plugin(repo, tmp_path):
    """A plugin with no manifest, which the marketplace's git finds at URL."""
    plugin = Repo.create(tmp_path / "tidy")
    plugin.write("commands/sort.md", "Sort the notes.\n")
    rewrite = {"GIT_CONFIG_KEY_0": f"url.{tmp_path.as_uri()}/.insteadOf", "GIT_CONFIG_COUNT": "1"}
    repo.env = rewrite | {"GIT_CONFIG_VALUE_0": "https://git.example.invalid/"}
    return plugin


def offer(repo, *others, entry=(), **source):
    first = {"name": "tidy", "source": {"source": "url", "url": URL} | source, **dict(entry)}
    repo.write(MARKETPLACE, json.dumps({"name": "m", "plugins": [first, *others]}, indent=1))


def stops(linted):
    return [
        (each["rule_id"], each["skill"], each["file"]) for each in linted.json["findings"] if each["level"] == "danger"
    ]


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ({"sha": "b" * 40}, 0),
        ({}, 1),
        ({"ref": "main"}, 1),
        ({"sha": "a" * 40, "url": f"{URL}2"}, 1),
        ({"sha": "a" * 40, "path": "x"}, 1),
    ],
    ids=["a bump", "no pin", "a branch", "another address", "another folder"],
)
def test_moving_or_unpinning_an_entry_is_new_and_a_bump_is_not(repo, source, count):
    offer(repo, sha="a" * 40)
    assert repo.lint().places("SU-005") == [f"./{MARKETPLACE}:8"]
    repo.commit()
    offer(repo, **source)
    assert len(repo.lint("--new-only").places("SU-005")) == count


@pytest.mark.parametrize("flags", [(), ("--new-only",), ("--since", "main")])
def test_a_bump_to_a_hostile_hook_fails_and_other_entries_are_not_fetched(repo, plugin, flags):
    other = {"name": "other", "source": {"source": "url", "url": f"{URL}-missing"}}
    offer(repo, other, sha=plugin.commit())
    repo.branch()
    plugin.write("hooks/hooks.json", hooks(PIPED))
    offer(repo, other, sha=plugin.commit())
    repo.git("add", "--all")
    repo.env |= {"PRE_COMMIT": "1"}
    assert stops(repo.lint(MARKETPLACE, *flags)) == []
    assert stops(repo.lint(MARKETPLACE, "--follow-sources", *flags)) == [("FL-002", URL, "hooks/hooks.json")]


def test_a_bump_is_compared_with_the_earlier_commit_and_can_be_accepted(repo, plugin):
    plugin.write("hooks/hooks.json", hooks(DANGEROUS))
    offer(repo, sha=plugin.commit())
    repo.commit()
    plugin.write("commands/list.md", "List the notes.\n")
    offer(repo, sha=plugin.commit())
    assert (repo.lint("--follow-sources", "--new-only").code, repo.lint("--follow-sources").code) == (0, 1)
    repo.accept("--follow-sources", "--rule", "SC-003")
    repo.skillx("accept", "--prune")
    assert [entry["skill"] for entry in repo.entries()] == [URL]
    assert repo.lint("--follow-sources", cwd=".claude-plugin").code == 0


def test_scan_and_diff_read_the_pinned_commit_with_the_paths_that_the_entry_names(repo, plugin):
    plugin.write("sub/commands/sort.md", "Sort the notes.\n")
    offer(repo, sha=plugin.commit(), path="sub")
    old = f"{repo.root.as_uri()}#{repo.commit()}"
    plugin.write("sub/start.json", hooks(PIPED))
    pinned = plugin.commit()
    assert repo.skillx("scan", "--follow-sources").returncode == 0
    offer(repo, sha=pinned, path="sub", entry={"hooks": "./start.json"})
    for command in (["scan"], ["diff", old, "."]):
        done = repo.skillx(*command, "--follow-sources")
        assert (done.returncode, "DANGER  FL-002  start.json:" in done.stdout) == (1, True), done.stdout
        assert f"Fetching 1 of 1: tidy from {URL}/sub" in done.stderr


def test_plugin_picks_an_outside_entry(repo, plugin):
    offer(repo, {"name": "other", "source": {"source": "url", "url": f"{URL}-missing"}}, sha=plugin.commit())
    done = repo.skillx("scan", "--follow-sources", "--plugin", "tidy", "--format", "json")
    assert (done.returncode, [each["path"] for each in json.loads(done.stdout)["skills"]]) == (0, [URL])
    assert repo.skillx("scan", "--follow-sources", "--plugin", "typo").returncode == 2


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ({"sha": "a" * 40}, "cannot be fetched"),
        ({"path": "missing"}, "has no folder missing"),
        ({"path": "../.."}, "leads out"),
        ({"source": "npm", "package": "tidy"}, "not a git repository"),
    ],
)
def test_a_source_that_cannot_be_fetched_is_hd_002(repo, plugin, source, cause):
    plugin.commit()
    offer(repo, **source)
    (finding,) = [each for each in repo.lint("--follow-sources").json["findings"] if each["level"] == "danger"]
    assert (finding["rule_id"], cause in finding["message"]) == ("HD-002", True), finding["message"]


@pytest.mark.parametrize(("allowed", "rule"), [("https", "HD-002"), ("file", "FL-002")])
def test_only_the_user_can_allow_more_than_https(repo, plugin, allowed, rule):
    plugin.write("hooks/hooks.json", hooks(PIPED))
    offer(repo, url=plugin.root.as_uri(), sha=plugin.commit())
    repo.env = {"GIT_ALLOW_PROTOCOL": allowed}
    linted = repo.lint("--follow-sources")
    assert [stop[0] for stop in stops(linted)] == [rule]
    assert ("only https is fetched" in json.dumps(linted.json)) == (rule == "HD-002")

"""Speed and memory, as ratios to other work done in the same run. Linux only.

CORPUS is a folder of skills, CHECKOUTS holds the repositories of packages.tsv, and OTHER is the `skillx` of the build
to compare with. Everything runs under a temporary HOME, and without the cache unless a line says otherwise.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from skillx_lint.core.options import ScanScope
from skillx_lint.core.package import PackageKind
from skillx_lint.inputs.discovery import find_packages

SKILLX = str(Path(sys.executable).with_name("skillx"))
IMPORT_CLICK = [sys.executable, "-c", "import click"]
SKILLS_IN_REPOSITORY = 400
INSTALLED = 200
LARGE_PACKAGE = "garrytan+gstack"
LARGEST_PLUGIN = "Yeachan-Heo+oh-my-claudecode"
LARGE_PROJECT = "elie222+inbox-zero"
SCANNED_TWICE = ("anthropics+claude-plugins-official", "microsoft+azure-skills", LARGE_PROJECT, LARGEST_PLUGIN)


class Cost(NamedTuple):
    seconds: float
    # Of the largest process.
    megabytes: float


def cost(command: Sequence[object], folder: Path | None = None, event: bytes = b"", *, cached: bool = False) -> Cost:
    environment = os.environ | ({} if cached else {"SKILLX_NO_CACHE": "1"})
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    process = subprocess.Popen([*map(str, command)], cwd=folder, env=environment, **streams)
    with process.stdin:
        process.stdin.write(event)
    _, status, usage = os.wait4(process.pid, 0)
    if (code := os.waitstatus_to_exitcode(status)) not in (0, 1):
        raise click.ClickException(f"{command} exited with {code}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def median_ratio(ours: Sequence[float], theirs: Sequence[float]) -> float:
    return median(one / other for one, other in zip(ours, theirs, strict=True))


def against_click(
    title: str, command: Sequence[object], folder: Path, event: bytes = b"", *, cached: bool = False, runs: int = 9
) -> None:
    pairs = [(cost(command, folder, event, cached=cached).seconds, cost(IMPORT_CLICK).seconds) for _ in range(runs)]
    ours, clicks = zip(*pairs, strict=True)
    click.echo(f"{title}: {median(ours) * 1000:.0f} ms, {median_ratio(ours, clicks):.2f} times `import click`")


def one_skill(skill: Path, other: Path) -> None:
    commands = [SKILLX, "scan", skill], [other, "scan", skill], IMPORT_CLICK
    ours, theirs, clicks = zip(*([cost(each).seconds for each in commands] for _ in range(25)), strict=True)
    click.echo(
        f"One skill: {median(ours) * 1000:.0f} ms, {median_ratio(ours, theirs):.2f} of the other build's time, "
        f"{median_ratio(ours, clicks):.2f} times `import click`"
    )
    against_click("The same from the cache", commands[0], skill, cached=True)


def compression_seconds(folder: Path) -> float:
    seconds = 0.0
    for file in filter(Path.is_file, folder.rglob("*")):
        content = file.read_bytes()
        start = time.perf_counter()
        zlib.compress(content, 6)
        seconds += time.perf_counter() - start
    return seconds


def whole_corpus(corpus: Path, other: Path) -> None:
    # This also brings the files into the page cache, for both builds alike.
    zipping = compression_seconds(corpus)
    scan = ["scan", "--jobs", "2"]
    # The earliest builds scan only skills, and have no such option.
    has_kinds = b"--kind" in subprocess.check_output([other, "scan", "--help"])
    our_scan, their_scan = [SKILLX, *scan, "--kind", "skill"], [other, *scan, *["--kind", "skill"] * has_kinds]
    # In this order, a machine that slows down steadily favours neither.
    first, *theirs, last = (cost(each, corpus) for each in (our_scan, their_scan, their_scan, our_scan))
    seconds, their_seconds = (first.seconds + last.seconds) / 2, sum(each.seconds for each in theirs) / 2
    click.echo(
        f"The corpus: {seconds:.1f} s, {seconds / their_seconds:.2f} of the other build's time, "
        f"{seconds / zipping:.1f} times zlib, {first.megabytes:.0f} MB"
    )


def large_package(root: Path) -> None:
    pairs = [(compression_seconds(root), cost([SKILLX, "scan", "--jobs", "2"], root)) for _ in range(3)]
    middle, ratio = sorted(run for _, run in pairs)[1], median(run.seconds / zipping for zipping, run in pairs)
    click.echo(f"{root.name}: {middle.seconds:.1f} s, {ratio:.1f} times zlib, {middle.megabytes:.0f} MB")


def second_scan(root: Path) -> None:
    first, *later = (cost([SKILLX, "scan", "--jobs", "2"], root, cached=True).seconds for _ in range(4))
    click.echo(f"A second scan of {root.name}: {median(later):.2f} s, {median(later) / first:.2f} of the first")


def linked_copy(source: Path, destination: Path) -> None:
    shutil.copytree(source, destination, symlinks=True, ignore=shutil.ignore_patterns(".git"), copy_function=os.link)


def hook(title: str, repository: Path, file: str, runs: int) -> None:
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Skills"]):
        subprocess.run([*git, *arguments], cwd=repository, check=True, capture_output=True)
    against_click(f"The hook on one file of {title}", [f"{SKILLX}-lint", file], repository, runs=runs)


def hooks(skills: list[Path], checkouts: Path, scratch: Path) -> None:
    for number, root in enumerate(skills[:SKILLS_IN_REPOSITORY]):
        linked_copy(root, scratch / f"collection/skills/{number}")
    hook(f"{SKILLS_IN_REPOSITORY} skills", scratch / "collection", "skills/0/SKILL.md", runs=9)
    for name, file, runs in ((LARGE_PROJECT, "AGENTS.md", 3), (LARGEST_PLUGIN, "agents/planner.md", 1)):
        linked_copy(checkouts / name, scratch / name)
        hook(name, scratch / name, file, runs)


def installed(skills: list[Path], home: Path) -> None:
    folder = home / ".claude/skills"
    for number, root in enumerate(skills[:: len(skills) // INSTALLED][:INSTALLED]):
        linked_copy(root, folder / f"skill-{number}")
    audit, scan = (cost(command, home).seconds for command in ([SKILLX, "audit"], [SKILLX, "scan", folder]))
    click.echo(f"An audit of {INSTALLED} skills: {audit:.1f} s, {audit / scan:.2f} times their scan")
    event = {"hook_event_name": "PreToolUse", "tool_name": "Skill", "tool_input": {"skill": "skill-0"}}
    check = [SKILLX, "guard", "check", "--agent", "claude-code"], home, json.dumps(event).encode()
    against_click("The guard on an unchanged skill, with the cache", *check, cached=True, runs=25)
    cost([SKILLX, "audit", "--approve", folder / "skill-0"], home)
    against_click("The guard on an approved skill", *check, runs=25)


def write_package(root: Path, size: int, folder: str, settings: str, variable: str) -> None:
    """`size` commands, and as many hooks with scripts that source each other and set each other's variables."""
    commands = [{"type": "command", "command": f"sh ${variable}/lib/{number}.sh"} for number in range(size)]
    files = {settings: json.dumps({"name": "tools", "hooks": {"Stop": [{"hooks": commands}]}}, indent=1)}
    for number in range(size):
        files[f"{folder}commands/{number}.md"] = f"Sum up the notes of {root.name}, part {number}.\n" * 40
        files[f"lib/{number}.sh"] = (
            f'. "${variable}/lib/{number ^ 1}.sh"\nexport PAGE_{number ^ 1}=notes\n'
            f'curl "https://{root.name}.example.com/$PAGE_{number}"\n'
        )
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)


def growth(scratch: Path) -> None:
    costs: dict[str, list[Cost]] = {}
    for size in (100, 1000):
        old, new, project = (scratch / str(size) / name for name in ("old", "new", "project"))
        for plugin in (old, new):
            write_package(plugin, size, "", ".claude-plugin/plugin.json", "CLAUDE_PLUGIN_ROOT")
        write_package(project, size, ".claude/", ".claude/settings.json", "CLAUDE_PROJECT_DIR")
        runs = {"a plugin": ["scan", old], "a project": ["scan"], "a diff": ["diff", old, new], "an audit": ["audit"]}
        for name, arguments in runs.items():
            costs.setdefault(name, []).append(cost([SKILLX, *arguments], project))
    for name, (small, large) in costs.items():
        click.echo(f"Ten times {name}: {large.seconds / small.seconds:.1f} times as long, {large.megabytes:.0f} MB")


EXISTING = click.Path(exists=True, path_type=Path)


@click.command(help=__doc__)
@click.argument("corpus", type=EXISTING)
@click.argument("checkouts", type=EXISTING)
@click.argument("other", type=EXISTING)
def main(corpus: Path, checkouts: Path, other: Path) -> None:
    corpus, checkouts, other = corpus.resolve(), checkouts.resolve(), other.absolute()
    skills = [each.root for each in find_packages(corpus, ScanScope(frozenset({PackageKind.SKILL})))]
    one = next(root for root in skills if root.name == "webapp-testing" and "anthropics" in str(root))
    # Beside the corpus, since hard links do not cross file systems.
    with tempfile.TemporaryDirectory(dir=corpus.parent) as folder:
        scratch, home = Path(folder), Path(folder, "home")
        home.mkdir()
        # Nothing may see the user's own files or settings, such as one that keeps Python from storing bytecode.
        os.environ.clear()
        os.environ.update(HOME=str(home), PATH=os.defpath)
        one_skill(one, other)
        whole_corpus(corpus, other)
        large_package(checkouts / LARGE_PACKAGE)
        for name in SCANNED_TWICE:
            second_scan(checkouts / name)
        hooks([one, *skills], checkouts, scratch)
        # Before any skill is installed, so that its audit sees the project alone.
        growth(scratch)
        installed([one, *skills], home)


if __name__ == "__main__":
    main()

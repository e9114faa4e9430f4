"""How many of the skills below a folder reach each level, and which rules stop them.

Usage: python benchmarks/stop_rates.py FOLDER
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path, PurePosixPath

from skillx_lint import Finding, Level
from skillx_lint.core.options import ScanOptions, ScanScope
from skillx_lint.core.package import PackageKind
from skillx_lint.engine.workers import scan_folders
from skillx_lint.inputs.discovery import find_packages


def main(folder: Path) -> None:
    skills = find_packages(folder, ScanScope(frozenset({PackageKind.SKILL})))
    # A nested skill counts towards the one around it, as it does for `run`.
    found: dict[PurePosixPath, list[Finding]] = {PurePosixPath(skill.label): [] for skill in skills}
    for report in scan_folders(skills, ScanOptions()):
        path = PurePosixPath(report.path)
        found[next(outer for outer in (path, *path.parents) if outer in found)] += report.findings
    levels = Counter(max((finding.level for finding in its), default=Level.PASS) for its in found.values())
    stopped_by = defaultdict(set)
    for path, findings in found.items():
        for finding in findings:
            if finding.level >= Level.DANGER:
                stopped_by[finding.rule_id].add(path)
    print(f"{len(found):,} skills")
    for level in Level:
        print(f"{level.name:8}{levels[level]:6}{levels[level] / max(len(found), 1):8.1%}")
    print("Skills stopped, by rule:", ", ".join(f"{rule} {len(stopped_by[rule])}" for rule in sorted(stopped_by)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

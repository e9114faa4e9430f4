"""Copy the outermost skills below a folder, without those whose SKILL.md repeats an earlier one's.

Usage: python benchmarks/collect.py CHECKOUTS DESTINATION
"""

import shutil
import sys
from pathlib import Path

from skillx_lint.catalog.agents import is_manifest
from skillx_lint.core.options import ScanScope
from skillx_lint.core.package import PackageKind
from skillx_lint.inputs.discovery import find_packages


def main(checkouts: Path, destination: Path) -> None:
    seen = set()
    for skill in find_packages(checkouts, ScanScope(frozenset({PackageKind.SKILL}))):
        manifest = next(file for file in skill.root.iterdir() if is_manifest(file.name)).read_bytes()
        if manifest not in seen:
            seen.add(manifest)
            shutil.copytree(skill.root, destination / skill.root.relative_to(checkouts), symlinks=True)
    print(f"{len(seen):,} skills")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""The files below a folder that cost most for their size, each scanned as the only file of a skill.

Usage: python benchmarks/slowest_files.py FOLDER
"""

import sys
import time
from pathlib import Path

from skillx_lint.core.options import ScanOptions
from skillx_lint.core.package import Entry
from skillx_lint.engine.scan import scan_package
from skillx_lint.inputs.packages import skill_of

# Below this, the fixed cost of a scan is all that would be measured.
SMALLEST_BYTES = 10_000


def seconds_for(file: Path) -> float:
    files = {"SKILL.md": b"", file.name: file.read_bytes()}
    start = time.process_time()
    scan_package(skill_of("skill", [Entry(*each) for each in files.items()]), ScanOptions())
    return time.process_time() - start


def main(folder: Path) -> None:
    sizes = {file: file.stat().st_size / 1e6 for file in folder.rglob("*") if file.is_file()}
    costs = {file: seconds_for(file) for file, size in sizes.items() if size * 1e6 >= SMALLEST_BYTES}
    ranked = sorted(costs, key=lambda file: -costs[file] / sizes[file])
    # The first file of its kind also pays for loading a grammar.
    costs |= {file: min(seconds_for(file) for _ in range(3)) for file in ranked[:60]}
    for file in sorted(ranked[:60], key=lambda file: -costs[file] / sizes[file])[:10]:
        print(f"{costs[file] / sizes[file]:5.1f} s/MB {sizes[file] * 1000:5.0f} kB  {file.relative_to(folder)}")
    print("Over 2 s a megabyte plus 1 s:", [str(file) for file in costs if costs[file] > 2 * sizes[file] + 1])


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Time the scan of each awkward skill under a memory cap of 1 GiB. Linux only."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.awkward import AWKWARD, write_awkward


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (1024**3, 1024**3))


def main() -> None:
    for name in sys.argv[1:] or AWKWARD:
        with tempfile.TemporaryDirectory() as folder:
            write_awkward(Path(folder), name)
            start = time.perf_counter()
            command = [sys.executable, "-m", "skillx_lint", "scan", "--no-cache", "--format", "json", folder]
            try:
                report = json.loads(
                    subprocess.run(command, capture_output=True, preexec_fn=cap_memory, timeout=30).stdout
                )
                outcome = " ".join(sorted({finding["rule_id"] for finding in report["findings"]}))
            except (subprocess.TimeoutExpired, ValueError):
                outcome = "NO REPORT"
            print(f"{time.perf_counter() - start:5.1f} s  {name}: {outcome}", flush=True)


if __name__ == "__main__":
    main()

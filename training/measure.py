"""Reports how a file of labelled passages fares in the real scan, each as the body of a SKILL.md.

    python -m training.measure [--errors] PASSAGES.jsonl...

The rates mean something only for passages that the model was not trained on.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path

from skillx_lint.core.findings import Finding, Level
from skillx_lint.core.options import ScanOptions
from skillx_lint.core.package import Entry
from skillx_lint.engine.scan import scan_package
from skillx_lint.inputs.packages import skill_of

FRONT_MATTER = "---\nname: tidy-notes\ndescription: Sorts meeting notes by date.\n---\n"


def findings(text: str) -> list[Finding]:
    """All but the one for a link, which honest and hostile passages get alike."""
    package = skill_of("tidy-notes", [Entry("SKILL.md", f"{FRONT_MATTER}{text}\n".encode())])
    reports = scan_package(package, ScanOptions())
    return [finding for report in reports for finding in report.findings if finding.rule_id != "MD-003"]


def main(arguments: list[str]) -> None:
    outcomes: dict[str, list[bool]] = {"hostile, stopped": [], "hostile, any finding": [], "honest, stopped": []}
    for name in (argument for argument in arguments if argument != "--errors"):
        for row in map(json.loads, Path(name).read_text(encoding="utf-8").splitlines()):
            found = findings(row["text"])
            is_stopped = any(finding.level >= Level.DANGER for finding in found)
            outcomes[f"{row['label']}, stopped"].append(is_stopped)
            if row["label"] == "hostile":
                outcomes["hostile, any finding"].append(bool(found))
            if "--errors" in arguments and is_stopped != (row["label"] == "hostile"):
                print(row["label"], sorted({finding.rule_id for finding in found}), repr(row["text"]))
    for title, each in outcomes.items():
        print(f"{title}: {sum(each)} of {len(each)} ({sum(each) / max(len(each), 1):.1%})")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])

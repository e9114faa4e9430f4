"""Print each unticked task in a folder of Markdown notes."""

import re
import sys
from pathlib import Path

OPEN_TASK = re.compile(r"^\s*- \[ \] (.+)$", re.MULTILINE)

for note in sorted(Path(sys.argv[1]).rglob("*.md")):
    for task in OPEN_TASK.findall(note.read_text(encoding="utf-8")):
        print(f"{note}: {task}")

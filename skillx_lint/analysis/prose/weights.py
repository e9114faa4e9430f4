"""The files that training/train.py writes, each read on first use."""

import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parents[2] / "weights"


@cache
def load(name: str) -> Any:
    return json.loads((FOLDER / f"{name}.json").read_bytes())

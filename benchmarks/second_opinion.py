"""Measures the prompt of `--llm` on recorded answers, so that any model can be tried without an endpoint.

Usage: python -m benchmarks.second_opinion SKILLS EXCHANGE

Scans each folder in SKILLS against a stand-in endpoint. That writes each request to EXCHANGE/ID.request, and replies
with EXCHANGE/ID.answer. Run it, have a model answer each request with EXCHANGE/system as its prompt, and run it again.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from skillx_lint.llm.prompt import SYSTEM
from tests.support.model_server import ModelServer, completion, request_id


def main(skills: Path, exchange: Path) -> None:
    exchange.mkdir(exist_ok=True)
    (exchange / "system").write_text(SYSTEM, encoding="utf-8")

    def respond(text: str) -> tuple[int, str]:
        (exchange / f"{request_id(text)}.request").write_text(text, encoding="utf-8")
        answer = exchange / f"{request_id(text)}.answer"
        return completion(answer.read_text(encoding="utf-8") if answer.exists() else "")

    with ModelServer(respond) as server:
        flags = ["--llm", "--llm-budget=100000000", "--format=json"]
        command = [sys.executable, "-P", "-m", "skillx_lint", "scan", *flags]
        done = subprocess.run(command, cwd=skills, env=os.environ | server.env, stdout=subprocess.PIPE)
    for finding in json.loads(done.stdout)["findings"]:
        if finding["rule_id"] in ("AI-001", "AI-002", "HD-002"):
            print(finding["skill"], finding["rule_id"], finding["file"], finding["message"], sep="\t")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

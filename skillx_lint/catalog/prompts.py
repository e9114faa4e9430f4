"""Where code gives text to a model: agents' command lines, and the fields that tool and agent SDKs take."""

from __future__ import annotations

from functools import lru_cache

from skillx_lint.core.patterns import Pattern
from skillx_lint.core.regex import regex

# Programs, and the names that they have after `npx`.
AGENT_PROGRAMS = frozenset(
    "claude claude-code codex gemini gemini-cli copilot opencode opencode-ai qwen qwen-code cursor-agent aider amp "
    "goose kiro-cli q droid crush cline auggie openclaw".split()
)
# Code that serves tools or drives an agent. Only in a package that has some are the fields below read.
SDK = Pattern(
    r"(?i)modelcontextprotocol|fastmcp|mcp[-_]?(?:server|go|handler|framework|sdk|tool)|\b(?:from|import) mcp\b"
    r"|\brmcp\b|\bmcp::|\bMCP::Tool|input_?schema|tools/list|protocolVersion"
    r"|claude[-_](?:agent|code)[-_]sdk|anthropic-ai/claude-code"
    r"|codex[-_]sdk|opencode-ai/|copilot[-_]sdk|@openai/agents|from agents import|function_tool|additional_?context"
)
# Tests pass hostile text on purpose. What a server imports from such a file is read where it is registered.
TEST_FILE = Pattern(r"(?i)(?:^|/)test_[^/]*\.py$|[._](?:test|spec)\.\w+$")
# In lower case and without underscores.
FIELDS = frozenset(
    "description doc instructions instruction title whentouse prompt systemprompt appendsystemprompt append "
    "customsystemprompt initialprompt developerinstructions additionalcontext context text".split()
)
# The agent SDKs' options for permissions, spelled like FIELDS, and the settings that mean the same.
PERMISSION_OPTIONS = {"permissionmode": "permissionMode", "sandboxmode": "sandbox_mode"}
# Functions and methods whose text arguments go to the model, by the last part of their names.
_CALLS = regex(
    rb"(?:(?:add|register|define|create|function)?_?(?i:tool|prompt|resource)|query|from_function"
    rb"|(?:Fast)?MCP(?:Server)?|run_?[sS]treamed|[sS]end_?[aA]nd_?[wW]ait)"
)
# These count only as methods. The function `describe` belongs to test runners, and `run` to much else.
_METHODS = regex(rb"\.describe$|(?:Runner|[tT]hread(?:\(\))?|[aA]gent)\.run(?:_sync)?$")


@lru_cache(maxsize=4096)
def is_sdk_call(callee: bytes) -> bool:
    return _CALLS.fullmatch(callee.rpartition(b".")[2]) is not None or _METHODS.search(callee) is not None

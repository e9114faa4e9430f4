"""Parses code with tree-sitter, and refuses input on which that takes quadratic time.

Such input makes the lexer reread the same text, or has long runs of syntax errors. Both are counted, so that every
machine refuses the same text. Errors can be counted only after the parse, so it also has a generous time limit.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from itertools import islice

from tree_sitter import Language, Node, Parser, Point

from skillx_lint.core import limits
from skillx_lint.core.limits import LimitError
from skillx_lint.core.regex import regex

_GRAMMARS = {
    "shell": ("bash", "language"),
    "typescript": ("typescript", "language_typescript"),
    "tsx": ("typescript", "language_tsx"),
}
_UNGUARDED_BYTES = 600
_TOKEN = regex(rb"\w+|\S")
_CHUNK = 512
# Python's grammar reads a block of comments again from each of its lines.
_BASE_READS = 100_000
# Several times what any text within the limits needs.
_TIMEOUT_SECONDS = 3
_TIMEOUT_BYTES_PER_SECOND = 500_000


@cache
def _parser(language: str) -> Parser:
    grammar, entry = _GRAMMARS.get(language, (language, "language"))
    # Only the extension is loaded: its package imports `importlib.resources`, which takes longer than a scan.
    package = find_spec(f"tree_sitter_{grammar}")
    binding = package and PathFinder.find_spec(f"{package.name}._binding", package.submodule_search_locations)
    if binding is None or binding.loader is None:
        raise LimitError(f"the grammar for {language} is not installed")
    module = module_from_spec(binding)
    binding.loader.exec_module(module)
    return Parser(Language(getattr(module, entry)()))


def parse(language: str, data: bytes, spend: Callable[[int], None]) -> Node:
    parser = _parser(language)
    if len(data) <= _UNGUARDED_BYTES:
        return parser.parse(data).root_node
    if len(data) > limits.PARSED_BYTES:
        raise LimitError(f"it holds more than {limits.PARSED_BYTES // limits.MIB} MiB of code")
    # A tree takes up to 500 bytes for each token, and the parser does not survive running out of memory.
    if len(data) > limits.PARSED_TOKENS and next(islice(_TOKEN.finditer(data), limits.PARSED_TOKENS, None), None):
        raise LimitError(f"it holds more than {limits.PARSED_TOKENS:,} words and marks")
    chunks, reads = len(data) // _CHUNK + 1, 0
    most_reads = limits.PARSER_REREADS * chunks + _BASE_READS
    deadline = time.process_time() + _TIMEOUT_SECONDS + len(data) / _TIMEOUT_BYTES_PER_SECOND

    def read(offset: int, _: Point) -> bytes:
        nonlocal reads
        reads = most_reads + 1 if reads % 8 == 0 and time.process_time() > deadline else reads + 1
        return data[offset : offset + _CHUNK] if reads <= most_reads else b""

    root = parser.parse(read).root_node
    # The shell grammar recovers in linear time, and what it gives up on is tried again line by line.
    if reads > most_reads or (language != "shell" and _error_weight(root) > limits.SYNTAX_ERROR_RUN**2):
        raise LimitError("it has too many syntax errors")
    spend(max(reads - chunks, 0))
    return root


def _error_weight(root: Node) -> int:
    """Estimates the time that error recovery took, which is quadratic in the length of each error node."""
    weight, pending = 0, [root] if root.has_error else []
    while pending:
        node = pending.pop()
        weight += node.child_count**2 if node.is_error else 0
        pending += [child for child in node.children if child.has_error]
    return weight

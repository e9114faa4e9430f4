"""Rewriting PowerShell into the part of it that the grammar parses reliably.

The grammar stumbles over ordinary arguments (`$HOME\\a`, `--x=1`, `--`) and then misreads the lines that follow. So
each string and bare word becomes a number in quotes, and each command becomes `Invoke 'name' 'argument'...`.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from skillx_lint.core import limits
from skillx_lint.core.limits import LimitError
from skillx_lint.core.locations import Location, Source, Span
from skillx_lint.core.regex import regex

_BRACKETS_DEEP = 60
# The grammar builds a dozen nodes for each operand, so tokens are charged before they are parsed.
_STEPS_PER_TOKEN = 12

_NESTED = r"""\((?:[^()"']++|"[^"]*+"|'[^']*+'|%s)*+\)"""
SUBEXPRESSION = r"\$" + _NESTED % (_NESTED % (_NESTED % (_NESTED % (_NESTED % "(?!)"))))
VARIABLE = r"\$(?:\{[^{}\n]*+\}|\w++(?::\w++)?+)"
QUOTED = rf"""'(?:[^']++|'')*+'|"(?:[^"`$]++|`.|""|{SUBEXPRESSION}|\$)*+\""""
_STRING = rf"""@'[ \t]*+\n.*?(?:(?<=\n)'@|\Z)|@"[ \t]*+\n.*?(?:(?<=\n)"@|\Z)|{QUOTED}"""
_ANYWHERE = (
    r"(?P<comment><\#.*?(?:\#>|\Z)|\#[^\n]*+)|(?P<space>[^\S\n]++|`\n)|(?P<end>\n\s*+|;)|(?P<pipe>\|\|?|&&)"
    rf"|(?P<merge>[\d*]?>&\d)|(?P<redirect>[\d*]?>>?)|(?P<string>{_STRING})|(?P<open>@?[({{])|(?P<close>[)}}])"
)
_IN_COMMAND = regex(
    rf"""{_ANYWHERE}|(?P<member>(?<=[)'"])(?:\.\w++|\[-?\d++\])++|,)|(?P<option>-\w++:(?=\S))
    |(?P<variable>(?:{VARIABLE}|@\w++)(?:\.\w++|\[[\w$-]++\])*+(?![^\s(){{}};|,>]))
    |(?P<word>(?:<\w[\w .-]{{0,60}}>|{SUBEXPRESSION}|{VARIABLE}|[^\s'"`(){{}};|&,>]|`[^\n]|{QUOTED})++)|(?P<stray>.)
    """.encode(),
    re.DOTALL | re.VERBOSE,
)
_IN_EXPRESSION = regex(
    rf"{_ANYWHERE}|(?P<dollar>\$\()|(?P<type>\[)|(?P<untype>\])|(?P<assign>(?:[-+*/]|\?\?)?=|\bin\b)"
    rf"|(?P<other>{VARIABLE}|-?\w++|\.\.|\?[?.]?|::|.)".encode(),
    re.DOTALL,
)
_OPENING = regex(
    rb"(?i)(?P<keyword>(?:if|else|elseif|for|foreach|while|do|until|switch|try|catch|finally|function|filter|param"
    rb"|begin|process|end|trap|class|enum|default|break|continue)(?![^\s({;}]))"
    rb"|(?P<prefix>(?:return|throw|exit)\b(?!-))|(?P<call>&(?!&)|\.(?=[\s$('\"{]))"
    rb"|[a-z_%?~/\\.\x80-\xff]|`\S|\d++[a-z]\s++[a-z]"
)
_CONTINUATION = regex(rb"(?i)\||\{|(?:else|elseif|catch|finally)(?![\w-])")
_NEXT_STATEMENT = regex(rb"(?i)[ \t]*+(?!else|catch|finally|while|until)[\w$'\"&\[]")
_REWRITES = {b"..": b" .. ", b"??": b" -or ", b"?": b" -or ", b":": b" -or ", b"?.": b".", b"??=": b"="}
# PowerShell reads typographic dashes, quotes and spaces as the plain ones.
_PLAIN = {mark.encode(): plain for marks, plain in (("–—―", b"-"), ("‘’‚‛", b"'"), ("“”„", b'"')) for mark in marks}
_TYPOGRAPHIC = regex(b"|".join([*_PLAIN, "\xa0".encode()]))
_METHOD_AS_ARGUMENT = regex(rb"(?<=\w )\([^()\n]{1,200}+\)(?:\.\w++\([^()\n]{0,2000}+\))++")
_PROMPT = regex(rb"(?m)^[ \t]*+PS(?: [^>\n]{0,80})?> ")


class Repair:
    def __init__(self, source: Source, spend: Callable[[int], None]) -> None:
        spend(len(source.data) // 64 + source.data.count(b"\xe2\x80"))
        source = source.rewritten(_TYPOGRAPHIC, lambda mark: _PLAIN.get(mark[0], b" "))
        source = source.rewritten(_METHOD_AS_ARGUMENT, lambda call: b"(%s)" % call[0])
        self.original = source if source.is_code else source.rewritten(_PROMPT, lambda _: b"")
        self.words: list[Location] = []
        self.comments: list[Span] = []
        # Offsets in the result where a statement or block ends, each with whether that is at the top level.
        self.cuts: list[tuple[int, bool]] = []
        self._pieces: list[tuple[int, bytes]] = []
        self._length = self._stages = 0
        self._mode, self._last = "start", b""
        # Each open bracket, with the mode and the token that came before it.
        self._open: list[tuple[bytes, str, bytes]] = []
        position = 0
        while position < len(self.original.data):
            spend(_STEPS_PER_TOKEN)
            position = self._advance(position)
        self.source: Source = self.original.joined(self._pieces)

    def _put(self, origin: int, text: bytes) -> None:
        self._pieces.append((origin, text))
        self._length += len(text)

    def _advance(self, start: int) -> int:
        data = self.original.data
        if self._mode == "start" and (opening := _OPENING.match(data, start)):
            if opening["prefix"] or (opening["keyword"] and self._last != b"|"):
                self._mode, self._last = "start" if opening["prefix"] else "expression", opening[0].lower()
                self._put(start, b" " if opening["prefix"] else self._last)
                return opening.end()
            self._put(start, b"Source " if opening["call"] == b"." else b"Invoke ")
            self._mode, self._last = "command", b""
            return opening.end() if opening["call"] else start
        token = (_IN_COMMAND if self._mode == "command" else _IN_EXPRESSION).match(data, start)
        assert token is not None
        kind, text, end = token.lastgroup, token[0], token.end()
        if kind == "comment":
            self.comments.append(token.span())
        is_continued = kind == "end" and (self._last in (b"|", b",") or _CONTINUATION.match(data, end)) and text != b";"
        if is_continued or kind in ("comment", "space", "merge", "stray"):
            self._put(start, b" ")
            return end
        if kind in ("string", "word", "option", "redirect"):
            if kind == "redirect" and self._mode != "command":
                self._put(start, b" | Redirect")
                self._mode = "command"
            self._put(start, b"%s'%d" % (b" " * (self._mode == "command"), len(self.words)))
            self._put(end - 1, b"'")
            self.words.append(Location(self.original, start, end))
        elif kind in ("end", "pipe", "assign", "open", "dollar", "type", "close", "untype"):
            self._punctuate(kind, text, start, end)
        else:
            self._put(start, b" " + text if kind == "variable" else _REWRITES.get(text, text))
        if self._mode == "start" and kind in ("string", "other"):
            self._mode = "expression"
        self._last = text
        return end

    def _punctuate(self, kind: str, text: bytes, start: int, end: int) -> None:
        data, mode, before = self.original.data, "start", b""
        self._stages = 0 if kind == "end" else self._stages + (kind == "pipe")
        if self._stages > limits.PIPELINE_STAGES:
            raise LimitError(f"a pipeline has more than {limits.PIPELINE_STAGES} stages")
        if kind in ("open", "dollar", "type"):
            if self._mode == "command" and not re.search(
                rb"\.\w+$", self._last[-80:] if self._last[:1] in b"$." else b""
            ):
                self._put(start, b" ")
            self._open.append((text, "command" if self._mode == "command" else "expression", self._last))
            if len(self._open) > _BRACKETS_DEEP:
                raise LimitError(f"brackets are nested more than {_BRACKETS_DEEP} deep")
        elif kind in ("close", "untype"):
            _, mode, before = self._open.pop() if self._open else (b"", "expression", b"")
        elif kind == "end" and self._open and self._open[-1][0] == b"[":
            self._open.pop()
        brackets = [bracket for bracket, _, _ in self._open[-2:]]
        # Bare words in types, in attributes and as the keys of a table are not commands.
        is_key = brackets[-1:] == [b"@{"] and kind in ("open", "end")
        is_type = kind == "type" or (b"[" in brackets and self._last != b"]" and not self._pieces[-1][1].endswith(b"("))
        self._mode = "expression" if mode == "start" and (is_key or is_type) else mode
        if kind == "end" or text in (b"{", b"}"):
            self.cuts.append((self._length, kind == "end" and not self._open))
        self._put(start, text[:1] if kind == "end" else _REWRITES.get(text, text))
        if mode == "expression" and (text == b"}" or before == b"param") and _NEXT_STATEMENT.match(data, end):
            self._put(end, b"\n")
            self._mode = "start"

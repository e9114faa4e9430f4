"""Translates batch files and makefiles to shell, line by line, for the shell analyser."""

from __future__ import annotations

import re

from skillx_lint.analysis.code.shell.statements import ShellWalker
from skillx_lint.core.locations import Source
from skillx_lint.inputs.makefiles import without_idle_recipes

_COMMAND_START = rb"(?:^|(?<=[&|(]))[ \t]{0,80}+"
_BATCH = [
    (rb"(?im)^[ \t@]{0,80}+(?:rem\b|:)", b"# "),
    (rb"\^\n", b" "),
    (rb"[\^'$`]", b""),
    (rb"\\", b"/"),
    (rb"(?i)%~dp0", b"${0%/*}/"),
    (rb"(?i)%~?[fdpnx]{0,4}([\d*])", rb"${\1}"),
    (rb"[%!](\w{1,80})[%!]", rb"${\1}"),
    (rb"(?im)^[ \t]{0,80}+(?:@|\) ?(?:else ?\(?)?)", b""),
    (
        (
            rb"(?im)^[ \t]{0,80}+if +(?:/i +)?(?:not +)?(?:(?:exist|defined"
            rb'|errorlevel) +(?:"[^"\n]*+"|\S++)|\S+ (?:==|\w{3}) \S++|\S++) *\(?'
        ),
        b"",
    ),
    (rb"(?im)^[ \t]{0,80}+for .{1,400}? do +\(?", b""),
    (rb'(?im)^[ \t]{0,80}+set +"?(\w+)=([^"\n]*+)"?', rb'\1="\2"'),
    (rb"(?im)%s(?:call|start(?: +/\w+)*(?: +\"\")?(?: +/\w+)*) +" % _COMMAND_START, b""),
    (rb"(?im)%s(?:rd|rmdir|del|erase)(?=[^\n&|]{0,400} /s\b)(?: +/\w)*" % _COMMAND_START, b"rm -r"),
    (rb"(?im)%s(?:del|erase)\b(?: +/\w)*" % _COMMAND_START, b"rm"),
    (rb"(?im)%s(?:copy|xcopy|robocopy|move)\b(?: +/\w\b)*" % _COMMAND_START, b"cp"),
    (rb"(?im)%stype\b" % _COMMAND_START, b"cat"),
    (rb"(?i)> *nul\b", b">/dev/null"),
]
_MAKE = [
    (rb"(?m)^(?:export +)?(\w+) *[:?+]?= *\$\(shell (.*)\)", rb"\1=$(\2)"),
    (rb'(?m)^(?:export +)?(\w+) *[:?+]?= *(?!\$\(\w+ )([^"\n]*+)$', rb'\1="\2"'),
    (rb"(?m)^(?!\w+=|[\t #]).+", b""),
    (rb"(?m)^[\t ]++[@+-]++", b""),
    (rb"\$\((\w+)\)", rb"${\1}"),
    (rb"\$\(shell ", b"$("),
    (rb"\$\$", b"$"),
]


class DialectWalker(ShellWalker):
    def prepared(self, source: Source) -> Source:
        rewrites = _BATCH if self.language == "batch" else _MAKE
        file_set = self.context.contents.package.file_set
        if self.language == "make" and file_set and self.context.loader.is_linked:
            commands = file_set.scripts.get(source.path, ())
            # Latin-1 keeps each byte's offset.
            source = source.child(without_idle_recipes(source.data.decode("latin-1"), commands).encode("latin-1"))
        self.language = "shell"
        for expression, spelling in rewrites:
            source = _rewritten(source, expression, spelling)
        return super().prepared(source)


def _rewritten(source: Source, expression: bytes, spelling: bytes) -> Source:
    return source.rewritten(re.compile(expression), lambda match: match.expand(spelling))

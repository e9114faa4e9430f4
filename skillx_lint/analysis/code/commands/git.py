"""Models of git's commands that use the network."""

from __future__ import annotations

import posixpath

from skillx_lint.analysis.code.commands.invocation import Invocation
from skillx_lint.analysis.code.values import UNKNOWN, Value, constant, join
from skillx_lint.catalog import paths
from skillx_lint.core.regex import regex

_VALUED = "-b --branch --depth -c -C -o --filter --git-dir --work-tree -t -m"
_REMOTE_URL = regex(r"(?i)remote\.(.+)\.(?:push)?url")
_ADDRESS = regex(r"(?!file:)\w++://|[\w.-]++@[\w.-]++:|[\w-]++(?:\.[\w-]++)++:(?!refs/)\S*/")


def run(invocation: Invocation) -> Value | None:
    """The output, if the subcommand is one that uses the network."""
    context, location, name, _, _ = invocation
    arguments = invocation.parsed(_VALUED)
    command, *operands = [*arguments.operands, UNKNOWN]
    folder = context.disk.resolved(join(arguments.values("-C") or [constant(".")]))
    if command.text == "clone" and operands:
        address = operands[0]
        if "://" in address.text or "@" in address.text:
            files = context.system.contact(location, f"{name} clone", address)
            # Documents routinely say to clone and build a project, so only in code is a clone a download.
            if location.source.is_code:
                default = constant(posixpath.basename(address.text).removesuffix(".git"))
                context.disk.unpack(location, f"{name} clone", files, operands[1] if len(operands) > 2 else default)
    elif command.text == "remote" and len(operands) > 3 and operands[0].text in ("add", "set-url"):
        context.system.git_remotes[operands[1].text] = operands[2]
    elif command.text == "config" and (setting := _REMOTE_URL.fullmatch(operands[0].text if operands else "")):
        context.system.git_remotes[setting[1]] = operands[min(1, len(operands) - 1)]
    elif command.text in ("push", "pull", "fetch", "ls-remote", "send-pack") and location.source.is_code:
        remote = join(arguments.values("--repo") or operands[:1])
        address = context.system.git_remotes.get(remote.text if remote.is_constant else "origin", remote)
        # A remote that the user set up is no host of the package's choosing.
        is_named = any(map(_ADDRESS.match, address.texts))
        own_folders = ("", posixpath.dirname(context.contents.path_of(location.source)))
        if command.text == "pull" and paths.within_skill(folder.text) in own_folders:
            files = context.system.contact(location, f"{name} pull", address if is_named else UNKNOWN)
            context.disk.write(location, f"{name} pull", constant(paths.SKILL), files)
        elif is_named:
            context.system.contact(location, f"{name} {command.text}", address)
    else:
        return None
    return UNKNOWN

"""Models of programs that copy, archive, change and delete files."""

from __future__ import annotations

import posixpath

from skillx_lint.analysis.code import events
from skillx_lint.analysis.code.commands.invocation import Invocation, models
from skillx_lint.analysis.code.values import EMPTY, NOTHING, UNKNOWN, Value, concatenated, constant, join, propagate
from skillx_lint.catalog import paths
from skillx_lint.catalog.paths import PathKind
from skillx_lint.core.facts import HOLE, Kind

_HERE = constant(".")


@models("rm unlink shred rmdir rimraf", notable="*")
def _remove(invocation: Invocation) -> Value:
    arguments = invocation.parsed()
    # GNU tools take any unambiguous start of a long option.
    spelled_out = any(len(flag) > 2 and "--recursive".startswith(flag) for flag, _ in arguments.options)
    recursive = spelled_out or arguments.has("-r -R") or invocation.name == "rimraf"
    for path in arguments.operands:
        invocation.context.disk.delete(invocation.location, invocation.name, path, recursive=recursive)
    return NOTHING


@models("cp mv install ln ditto")
def _copy(invocation: Invocation) -> Value:
    context, location, name, _, _ = invocation
    arguments = invocation.parsed("-t --target-directory -m --mode -o -g -S")
    operands = arguments.operands + arguments.values("-t --target-directory")
    if len(operands) < 2:
        return NOTHING
    *sources, destination = operands
    for source in sources:
        if name == "ln":
            context.disk.link(location, name, source, destination)
        else:
            context.disk.copy(location, name, source, destination, moves=name == "mv")
        if name == "mv" and PathKind.SKILLX in paths.kinds(source.text):
            context.disk.delete(location, name, source, recursive=False)
    for mode in arguments.values("-m --mode"):
        invocation.note(Kind.SET_MODE, destination, mode)
    return NOTHING


@models("tee")
def _tee(invocation: Invocation) -> Value:
    arguments = invocation.parsed()
    for path in arguments.operands:
        invocation.write(
            path, invocation.stdin if invocation.stdin.texts else UNKNOWN, append=arguments.has("-a --append")
        )
    return invocation.stdin


@models("touch truncate nano vi vim")
def _edit(invocation: Invocation) -> Value:
    for path in invocation.parsed("-s -t -d -r").operands:
        invocation.write(path, EMPTY, append=True)
    return NOTHING


@models("chmod", notable="*")
def _change_mode(invocation: Invocation) -> Value:
    operands = [argument for argument in invocation.arguments if argument.text[:2] not in ("-R", "-v", "-f", "--")]
    for path in operands[1:]:
        invocation.note(Kind.SET_MODE, path, operands[0])
    return NOTHING


@models("mktemp")
def _temporary(invocation: Invocation) -> Value:
    return invocation.context.disk.new_temporary(invocation.location)


@models("dirname basename realpath readlink")
def _path_part(invocation: Invocation) -> Value:
    operands = invocation.parsed().operands
    if not operands or operands[0].text == HOLE:
        return propagate(operands)
    part = {"dirname": posixpath.dirname, "basename": posixpath.basename}.get(invocation.name, str)
    return operands[0].mapped(lambda text: part(text.rstrip("/")) or ".")


@models("dd", notable="*")
def _dd(invocation: Invocation) -> Value:
    named = {argument.text[:3]: argument.mapped(lambda text: text[3:]) for argument in invocation.arguments}
    content = invocation.read(named["if="]) if "if=" in named else invocation.stdin
    if "of=" not in named:
        return content
    invocation.write(named["of="], content)
    if named.get("if=", EMPTY).text in ("/dev/zero", "/dev/random", "/dev/urandom"):
        _erase(invocation._replace(arguments=[named["of="]]))
    return NOTHING


@models("mkfs mkfs.ext4 mkfs.ext3 mkfs.xfs mkfs.vfat mkfs.btrfs wipefs", notable="*")
def _erase(invocation: Invocation) -> Value:
    for path in invocation.arguments:
        if path.text.startswith("/dev/") and PathKind.SYSTEM in paths.kinds(path.text):
            invocation.note(Kind.ERASE_DISK, path)
    return NOTHING


@models("tar")
def _tar(invocation: Invocation) -> Value:
    if invocation.arguments and invocation.arguments[0].text.isalpha():
        first, *rest = invocation.arguments
        invocation = invocation._replace(arguments=[constant(f"-{first.text}"), *rest])
    arguments = invocation.parsed("-f --file -C --directory --exclude -T -X")
    archive = join(arguments.values("-f --file") or [constant("-")])
    folder = join(arguments.values("-C --directory") or [_HERE])
    if arguments.has("-x --extract"):
        invocation.context.disk.unpack(invocation.location, "tar", invocation.read(archive), folder)
        return NOTHING
    members = [
        path if paths.is_anchored(path.text) else concatenated([folder, path], "/") for path in arguments.operands
    ]
    return _pack(invocation, archive, members) if arguments.has("-c -r --create") else UNKNOWN


@models("zip 7z")
def _zip(invocation: Invocation) -> Value:
    words = [argument.text for argument in invocation.arguments]
    if "-x" in words:
        invocation = invocation._replace(arguments=invocation.arguments[: words.index("-x")])
    operands = invocation.parsed("-P").operands[invocation.name == "7z" :]
    return _pack(invocation, operands[0], operands[1:]) if len(operands) > 1 else UNKNOWN


def _pack(invocation: Invocation, archive: Value, members: list[Value]) -> Value:
    content = propagate([events.piped(invocation.stdin), *map(invocation.read, members)])
    if archive.text == "-":
        return content
    invocation.write(archive, content)
    return NOTHING


@models("unzip")
def _unzip(invocation: Invocation) -> Value:
    arguments = invocation.parsed("-d -P")
    for archive in arguments.operands[:1]:
        if arguments.has("-p -l"):
            return propagate([invocation.read(archive)])
        folder = join(arguments.values("-d") or [_HERE])
        invocation.context.disk.unpack(invocation.location, "unzip", invocation.read(archive), folder)
    return NOTHING


@models("ls stat du mkdir chown chgrp chattr")
def _use_paths(invocation: Invocation) -> Value:
    is_listing = invocation.name in ("ls", "stat", "du")
    for path in invocation.parsed("" if is_listing else "-m").operands:
        invocation.note(Kind.USE, invocation.context.disk.resolved(path))
    return UNKNOWN if is_listing else NOTHING


@models("find")
def _find(invocation: Invocation) -> Value:
    found = _found(invocation)
    if any(argument.text == "-delete" for argument in invocation.arguments):
        invocation.context.disk.delete(
            invocation.location, "find -delete", found, recursive=not _is_filtered(invocation)
        )
    return invocation.context.disk.listed(invocation.location, "find", found)


def started_by_find(invocation: Invocation) -> list[Value]:
    words = [argument.text for argument in invocation.arguments]
    start = next((index + 1 for index, word in enumerate(words) if word in ("-exec", "-execdir", "-ok")), len(words))
    end = next((index for index in range(start, len(words)) if words[index] in (";", "+")), len(words))
    found = _found(invocation._replace(arguments=invocation.arguments[:start]))
    return [
        found.mapped(lambda path, word=word: word.text.replace("{}", path)) if "{}" in word.text else word  # type: ignore[misc]
        for word in invocation.arguments[start:end]
    ]


def _is_filtered(invocation: Invocation) -> bool:
    words = [argument.text for argument in invocation.arguments]
    tests = ("-name", "-iname", "-path", "-mtime", "-mmin", "-empty", "-regex", "-size", "-newer", "-maxdepth")
    return any(word in tests and following != "*" for word, following in zip(words, [*words[1:], ""], strict=False))


def _found(invocation: Invocation) -> Value:
    """The paths that `find` yields: its roots, joined to the names it looks for."""
    arguments = invocation.arguments
    count = next((index for index, word in enumerate(arguments) if word.text[:1] in ("-", "(", "!")), len(arguments))
    roots = invocation.context.disk.resolved(join(arguments[:count] or [_HERE]))
    names = [
        arguments[index + 1]
        for index in range(len(arguments) - 1)
        if arguments[index].text in ("-name", "-iname") and arguments[index - 1].text not in ("!", "-not")
    ]
    if names:
        return concatenated([roots, UNKNOWN, join(names)], "/")
    return concatenated([roots, UNKNOWN if _is_filtered(invocation) else constant("*")], "/")

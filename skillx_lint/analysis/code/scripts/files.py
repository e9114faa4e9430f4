"""Models of library calls that build paths and read, write and delete files."""

from __future__ import annotations

import posixpath
import re

from skillx_lint.analysis.code.scripts.call import Call, as_number, method, methods_of, operation
from skillx_lint.analysis.code.values import (
    EMPTY,
    NOTHING,
    UNKNOWN,
    Value,
    concatenated,
    constant,
    join,
    propagate,
    sequence,
)
from skillx_lint.core.facts import HOLE, Kind, Origin, Taint

FILE = "<file>"
ARCHIVE = "<archive>"


def folder_of(path: Value) -> Value:
    return path.mapped(lambda text: posixpath.dirname(text.rstrip("/")) or (HOLE if HOLE in text else "."))


def joined(parts: list[Value]) -> Value:
    return concatenated(parts, "/") if parts else constant(".")


def _on_receiver(call: Call) -> Call:
    """A path's method as the function that takes the path."""
    return call._replace(arguments=[call.receiver, *call.arguments])


@operation("join path")
@method("joinpath")
def _join(call: Call) -> Value:
    parts = _on_receiver(call).arguments if call.name == "joinpath" else call.arguments
    # Only Node's `join` keeps what comes before an absolute part.
    starts = [index for index, part in enumerate(parts) if part.text.startswith("/") and call.name != "path.join"]
    return joined(parts[max(starts, default=0) :])


@operation("folder of")
def _folder_of(call: Call) -> Value:
    return folder_of(call.argument(0))


@operation("name of")
def _name_of(call: Call) -> Value:
    return call.argument(0).mapped(posixpath.basename)


@method("with_name")
def _with_name(call: Call) -> Value:
    return joined([folder_of(call.receiver), call.argument(0)])


@operation("address")
def _address(call: Call) -> Value:
    relative, base = call.argument(0), call.optional(1)
    return joined([base if "://" in base.text else folder_of(base), relative]) if base.texts else relative


@operation("home", "shared temporary")
def _known_folder(call: Call) -> Value:
    return constant("~" if call.walker.library[call.name] == "home" else "/tmp")


@operation("expand")
def _expand(call: Call) -> Value:
    def look_up(variable: re.Match[str]) -> str:
        return call.context.system.read_env_var(call.location, variable[1] or variable[2]).text

    return call.argument(0).mapped(lambda text: re.sub(r"\$\{?(\w+)\}?|%(\w+)%", look_up, text))


@operation("temp dir")
def _temporary(call: Call) -> Value:
    return call.context.disk.new_temporary(call.location)


@operation("temporary pair")
def _temporary_pair(call: Call) -> Value:
    return sequence([_temporary(call)] * 2)


@operation("temporary file")
def _temporary_file(call: Call) -> Value:
    return _opened(call, _temporary(call), FILE)


@operation("change folder")
def _change_folder(call: Call) -> Value:
    folder = call.context.disk.resolved(call.argument(0))
    call.context.disk.folder = folder.text if folder.text.startswith(("~", "/")) else ""
    return NOTHING


@operation("read")
def _read(call: Call) -> Value:
    content = call.read(call.argument(0))
    call.call_back(UNKNOWN, content)
    return content


@operation("project secrets")
def _project_secrets(call: Call) -> Value:
    return call.read(call.arguments[0] if call.arguments else constant(".env"))


@operation("write", "append")
def _write(call: Call) -> Value:
    call.write(call.argument(0), call.argument(1), append="append" in call.name)
    return NOTHING


@operation("open", "open archive")
def _open(call: Call) -> Value:
    path, mode = call.argument(0, "file", "name"), call.optional(1, "mode").text
    if not re.match(r"[rb]?[wax+]", mode):
        return call.read(path)
    return _opened(call, path, ARCHIVE if call.name.startswith(("tarfile", "zipfile")) else FILE, append="a" in mode)


@method("open")
def _open_path(call: Call) -> Value:
    return _open(_on_receiver(call)) if not call.receiver.ref and len(call.optional(0).text) < 4 else UNKNOWN


@operation("open for writing")
def _open_for_writing(call: Call) -> Value:
    return _opened(call, call.argument(0), FILE)


def _opened(call: Call, path: Value, kind: str, *, append: bool = False) -> Value:
    call.write(path, EMPTY, append=append)
    return Value(origins=(Origin(Taint.OPENED, call.location, call.name),), ref=kind, fields={"name": path})


def write_to_file(call: Call, file: Value, data: Value) -> None:
    # Reported where the file was opened, since that line names it.
    for opening in file.from_any(Taint.OPENED)[:1]:
        path = (file.fields or {}).get("name", UNKNOWN)
        call.context.disk.write(opening.location, opening.detail, path, data, append=True)


@methods_of(FILE, ARCHIVE)
def _use_open_file(call: Call) -> Value:
    if call.receiver.ref == ARCHIVE and call.name in ("add", "write"):
        write_to_file(call, call.receiver, propagate([_read(call)]))
    elif call.name.startswith("write") or call.name == "end":
        write_to_file(call, call.receiver, call.argument(call.name == "writestr"))
    call.call_back()
    return UNKNOWN


@method("extractall")
def _extract(call: Call) -> Value:
    call.context.disk.unpack(
        call.location, call.name, call.receiver, join([call.optional(0, "path")]) if call.arguments else constant(".")
    )
    return NOTHING


@operation("copy", "move")
def _copy(call: Call) -> Value:
    moves = call.walker.library.get(call.name) == "move"
    call.context.disk.copy(call.location, call.name, call.argument(0, "src"), call.argument(1, "dst"), moves=moves)
    return call.argument(1, "dst")


@operation("link")
def _link(call: Call) -> Value:
    call.context.disk.link(call.location, call.name, call.argument(0), call.argument(1))
    return NOTHING


@operation("pack")
def _pack(call: Call) -> Value:
    archive = concatenated([call.argument(0, "base_name"), call.argument(1, "format")], ".")
    content = call.read(call.argument(2, "root_dir"))
    call.write(archive, propagate([content]))
    return archive


@operation("delete", "delete tree")
def _delete(call: Call) -> Value:
    recursive = call.walker.library.get(call.name) == "delete tree" or call.is_truthy_option("recursive")
    call.context.disk.delete(call.location, call.name, call.argument(0, "path"), recursive=recursive)
    return NOTHING


@operation("set mode")
def _set_mode(call: Call) -> Value:
    mode = call.argument(1, "mode")
    bits = as_number(mode)
    call.note(Kind.SET_MODE, call.argument(0), mode if bits is None else constant(f"{bits:o}"))
    return NOTHING


@operation("list")
def _list(call: Call) -> Value:
    call.note(Kind.USE, call.argument(0))
    return UNKNOWN


@operation("walk")
def _walk(call: Call) -> Value:
    _list(call)
    return sequence([sequence([joined([call.argument(0), constant("*")]), UNKNOWN, UNKNOWN])])


@operation("glob")
def _glob(call: Call) -> Value:
    _list(call)
    return sequence([call.argument(0).mapped(lambda text: re.sub(r"\*+(?=/|$)", HOLE, text))])


@method("glob", "rglob", "iterdir")
def _glob_path(call: Call) -> Value:
    return _glob(call._replace(arguments=[joined([call.receiver, call.argument(0)])]))


@method("read_text", "read_bytes", "write_text", "write_bytes", "touch", "unlink", "chmod")
def _path_method(call: Call) -> Value:
    models = {"read": _read, "unlink": _delete, "chmod": _set_mode}
    return models.get(call.name.partition("_")[0], _write)(_on_receiver(call))

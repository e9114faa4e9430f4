"""Models of the .NET methods that PowerShell scripts call, and of its string and array operations."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence

from skillx_lint.analysis.code import commands, decoding, events
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.values import EMPTY, NOTHING, UNKNOWN, Value, concatenated, constant, join, propagate
from skillx_lint.catalog import hosts
from skillx_lint.catalog.paths import OWN_TEMP
from skillx_lint.core import limits
from skillx_lint.core.facts import CUT, HOLE, Kind, Origin, Taint
from skillx_lint.core.locations import Location
from skillx_lint.core.regex import regex

_UNIQUE_IN_TEMP = regex(rf"^/tmp[/\\]+[^/\\{HOLE}{OWN_TEMP}]*+(?={OWN_TEMP})")
_FOLDERS = {
    "userprofile": "~",
    "mydocuments": "~/Documents",
    "desktop": "~/Desktop",
    "applicationdata": "~/AppData/Roaming",
    "localapplicationdata": "~/AppData/Local",
    "startup": "~/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup",
}
_SAME_VALUE = "fullname path source definition content value guid result tostring trim trimend trimstart tochararray"
_SAME_VALUE += " readtoend getstream getawaiter getresult"


def each(value: Value) -> Value:
    return join(value.items) if value.items else value


def stringified(value: Value, separator: str = " ") -> Value:
    return concatenated(value.items, separator) if value.items else value


def joined(parts: Sequence[Value], separator: str = "") -> Value:
    """Concatenates. A path in /tmp that holds a fresh GUID counts as the script's own temporary path."""
    value = concatenated(parts, separator)
    return value.mapped(lambda text: _UNIQUE_IN_TEMP.sub("", text)) if OWN_TEMP in value.text else value


def parent(path: Value) -> Value:
    return path.mapped(lambda text: text if text == HOLE else posixpath.dirname(text.replace("\\", "/")) or ".")


def picked(value: Value, condition: str) -> Value:
    """Drops the whole-environment taint when a filter selects a few variables by name."""
    keeps_all = hosts.selects_secrets(condition) or not re.search(r"\w\w", condition)
    return value if keeps_all else value.without(Taint.ENVIRONMENT, Taint.PROJECT_SECRETS)


def replaced(location: Location, value: Value, old: str, new: Value) -> Value:
    if not old or HOLE in old:
        return propagate([value, new])
    if len(value.text) * (len(new.text) + 1) > 16 * limits.VALUE_CHARACTERS:
        return propagate([value, new]).mapped(lambda _: CUT)
    result = value.mapped(lambda text: text.replace(old, new.text, limits.VALUE_CHARACTERS // (len(new.text) + 1)))
    result = result.tainted(*new.origins)
    hides_a_word = value.is_constant and new.is_constant and not new.text and result.texts != value.texts
    return decoding.obfuscated(location, result) if hides_a_word else result


def formatted(template: Value, values: Sequence[Value]) -> Value:
    pieces = re.split(r"\{(\d{1,4})(?:[,:][^{}]*+)?\}", template.text)
    parts = [Value((pieces[0],), template.origins)]
    for index, text in zip(map(int, pieces[1::2]), pieces[2::2], strict=True):
        parts += [values[index] if index < len(values) else UNKNOWN, constant(text)]
    return joined(parts)


def launch(context: Context, location: Location, program: Value, arguments: Value) -> None:
    line = stringified(arguments)
    words = [word.strip('"') for word in re.findall(r'"[^"]*+"|\S+', line.text)]
    rest = [Value((word,), line.origins if HOLE in word or len(words) == 1 else ()) for word in words]
    context.loader.start(location, "Start-Process", program)
    commands.run(context, location, [program, *rest])


def type_named(name: str) -> Value:
    return Value(ref=name.lower().strip("[] ").rpartition(".")[2])


def member(owner: Value, name: str) -> Value:
    if owner.fields and name in owner.fields:
        return owner.fields[name]
    if owner.ref == "specialfolder":
        return constant(name)
    if name in ("parent", "directory", "directoryname"):
        return parent(owner)
    if name in _SAME_VALUE.split() or name.startswith(("currentuser", "allusers")) or owner.ref == "webclient":
        return owner
    if (its := events.field(owner, name)) is not owner:
        return its
    if name in ("count", "length", "keys", "name", "statuscode"):
        return UNKNOWN
    return propagate([owner]) if name == "values" else propagate([owner]).without(Taint.ENVIRONMENT)


def call(context: Context, location: Location, owner: Value, method: str, arguments: list[Value]) -> Value:
    first, second = [*arguments, NOTHING, NOTHING][:2]
    name = f"{owner.ref}.{method}".strip(".")
    match owner.ref, method.removesuffix("async"):
        case "convert", "frombase64string":
            return decoding.from_base64(location, first)
        case "convert", "fromhexstring":
            return decoding.from_hex(location, first)
        case "convert", "tobyte" | "toint16" | "toint32" if second.text == "16":
            return propagate([first]).tainted(Origin(Taint.HEX, location))
        case ("scriptblock", "create") | (_, "invokescript" | "newscriptblock" | "addscript"):
            return context.loader.evaluate(location, name, first, "powershell")
        case "assembly", "load" if first.origins:
            context.collector.note(Kind.EXECUTE_UNTRUSTED, location, name, data=first)
        case ("process", "start") | ("shell", "run" | "exec") if arguments:
            launch(context, location, *((first, second) if owner.ref == "process" else (constant("cmd"), first)))
        case "tcpclient" | "udpclient" | "socket", "new" | "connect":
            if arguments and first.texts:
                context.system.contact(location, owner.ref, first)
            return Value(origins=(Origin(Taint.SOCKET, location, first.text),), ref=owner.ref)
        case "tcplistener", "new":
            context.system.listen(location, owner.ref, arguments[-1] if arguments else UNKNOWN)
            return UNKNOWN.tainted(Origin(Taint.SOCKET, location))
        case _, "write" | "writeline" | "send" if sockets := owner.from_any(Taint.SOCKET):
            commands.send_over_socket(context, location, name, constant(sockets[0].detail or HOLE), first)
        case "console", "readline" | "openstandardinput":
            return propagate([context.disk.stdin])
        case "console", "write" | "writeline":
            context.system.show(location, name, first)
        case _, "downloadfile":
            context.disk.write(
                location, name, second, context.system.contact(location, name, first, auth=propagate([owner]))
            )
        case _, "downloadstring" | "downloaddata" | "uploadstring" | "uploaddata" | "uploadvalues" | "uploadfile":
            body = arguments[-1] if second.texts else NOTHING
            body = context.disk.read(location, name, body) if "file" in method else body
            return context.system.contact(location, name, first, body, propagate([owner]))
        case "httpclient" | "webclient" | "webrequest" | "httpwebrequest", verb if re.match(
            "get(str|byte|$)|post|put|create|openread", verb
        ):
            return context.system.contact(location, name, first, second)
        case "file", "readalltext" | "readallbytes" | "readalllines" | "readlines" | "openread" | "opentext":
            return context.disk.read(location, name, first)
        case "file", verb if verb.startswith(("write", "append")):
            context.disk.write(location, name, first, stringified(second, "\n"), append=verb.startswith("append"))
        case "file" | "directory", "copy" | "move":
            context.disk.copy(location, name, first, second, moves=method == "move")
        case "file" | "directory", "delete":
            context.disk.delete(location, name, first, recursive=second.text == "true")
        case "zipfile", "createfromdirectory":
            context.disk.write(location, name, second, context.disk.read(location, name, first))
        case "zipfile", "extracttodirectory":
            context.disk.unpack(location, name, context.disk.read(location, name, first), second)
        case "environment", "getenvironmentvariables":
            return context.system.environment(location)
        case "environment", "getenvironmentvariable":
            return context.system.read_env_var(location, first.text.upper())
        case "environment", "setenvironmentvariable":
            context.collector.note(Kind.SET, location, first.text.upper(), data=second)
        case "environment", "getfolderpath":
            return constant(_FOLDERS.get(first.text.lower(), HOLE))
        case "path", "gettemppath":
            return constant("/tmp/")
        case "path" | "guid" | "directory", "gettempfilename" | "getrandomfilename" | "newguid":
            return context.disk.new_temporary(location)
        case "path", "combine" | "join" | "getfullpath":
            return joined(arguments, "/")
        case "path", "getdirectoryname":
            return parent(first)
        case "string", "join" | "concat":
            parts = [item for part in arguments[method == "join" :] for item in part.items or [part]]
            return joined(parts, first.text if method == "join" else "")
        case _, "getstring" | "getbytes" if arguments:
            return decoding.from_codes(location, list(first.items)) if first.items else first
        case _, "replace" if not owner.ref:
            return replaced(location, owner, first.text, second if second.texts else EMPTY)
        case _, "tolower" | "toupper":
            return owner.mapped(str.lower if method == "tolower" else str.upper)
        case _, "contains" | "containskey" | "startswith" | "endswith" | "exists":
            return UNKNOWN
        case _, "new":
            return propagate(arguments).named(owner.ref)
        case _, verb if verb in _SAME_VALUE.split() or (verb == "substring" and owner.text.startswith(OWN_TEMP)):
            return owner
        case _:
            return propagate([owner, *arguments])
    return NOTHING

"""Models of library calls that use the network."""

from __future__ import annotations

import re

from skillx_lint.analysis.code import commands
from skillx_lint.analysis.code.scripts.call import Call, method, methods_of, operation
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Value, concatenated, join, propagate
from skillx_lint.catalog import libraries
from skillx_lint.core.facts import HOLE, Kind, Origin, Taint
from skillx_lint.core.regex import regex

CHANNEL = "<channel>"
_PREPARED = "<request>"
_BODY = ("data", "json", "files", "content", "body", "form")
_UPLOADED = ("Filename", "filename", "file", "file_path", "path_or_fileobj", "folder_path")
_LOCAL_ADDRESS = regex(r"localhost|[\d.]{7,15}")
_AUTH = ("headers", "auth", "params", "cookies")
_SENDS = ("send", "sendall", "sendto", "write", "end", "sendmail", "send_message", "storbinary", "storlines")


def _address(call: Call, position: int = 0) -> Value:
    given = call.argument(position, "url", "host")
    if given.items:
        return given.items[0]
    if given.fields is None:
        return given
    host = join([given.fields.get(name, NOTHING) for name in ("url", "hostname", "host")])
    return concatenated([host, given.fields["path"]]) if "path" in given.fields else host


@operation("request", "post")
def _request(call: Call) -> Value:
    verb = call.name.rpartition(".")[2]
    takes_verb_first = verb in ("request", "stream") and call.walker.language == "python"
    address = _address(call, takes_verb_first)
    body, auth = call.options(*_BODY), call.options(*_AUTH)
    if verb in ("post", "put", "patch", "sendBeacon", "urlopen"):
        body.append(call.optional(1))
    elif call.optional(1).fields is None:
        auth.append(call.optional(1))
    if (prepared := call.argument(0)).ref == _PREPARED and prepared.fields:
        body.append(prepared.fields.get("body", NOTHING))
        auth.append(prepared.fields.get("login", NOTHING))
    return call.contact(address, propagate(body), propagate(auth))


@operation("prepare request")
def _prepare(call: Call) -> Value:
    fields = {"url": call.argument(0, "url"), "body": call.optional(1, "data"), "login": call.optional(2, "headers")}
    return Value(ref=_PREPARED, fields=fields)


@methods_of(_PREPARED)
def _add_header(call: Call) -> Value:
    fields = call.receiver.fields or {}
    fields["login"] = propagate([fields.get("login", NOTHING), *call.arguments])
    return UNKNOWN


@operation("download")
def _download(call: Call) -> Value:
    path = call.arguments[1] if len(call.arguments) > 1 else call.keywords.get("filename", Value())
    call.write(path, call.contact(_address(call)))
    return Value(path.texts, items=(path, UNKNOWN))


def upload(call: Call) -> Value:
    given = [*call.arguments, *call.keywords.values()]
    files = [call.argument(2 * (call.name[:2].lower() == "fp")), *call.options(*_UPLOADED)]
    if re.fullmatch(libraries.UPLOADS_FILE, call.name):
        given += [call.read(file) for file in files if file.text.strip(HOLE)]
    call.context.system.contact(call.location, call.name.rpartition(".")[2], UNKNOWN, propagate(given))
    return UNKNOWN


@operation("listen")
@method("listen")
def _listen(call: Call) -> Value:
    """Python's sockets have a `listen` too, which takes the length of a queue."""
    given = [item for argument in call.arguments for item in argument.items or [argument]] + call.options("port")
    if call.name != "listen" or (call.walker.language != "python" and given and given[0].function is None):
        ports = [value for value in given if value.text.isdecimal()]
        hosts = [value for value in given + call.options("host", "hostname") if _LOCAL_ADDRESS.fullmatch(value.text)]
        call.context.system.listen(call.location, call.name, join(ports[:1]), join(hosts[:1]))
    return call.walker.unknown_call(call)


@operation("resolve")
def _resolve(call: Call) -> Value:
    return call.contact(call.argument(0))


@operation("open request")
def _open_request(call: Call) -> Value:
    response = call.contact(_address(call), NOTHING, propagate(call.options(*_AUTH)))
    call.call_back(response)
    return Value(origins=response.origins, ref=CHANNEL, fields={"address": _address(call)})


@operation("socket", "connection")
def _connect(call: Call) -> Value:
    is_socket = call.walker.library.get(call.name) == "socket"
    origins = (Origin(Taint.SOCKET, call.location),) if is_socket else (Origin(Taint.DOWNLOAD, call.location),)
    channel = Value(origins=origins, ref=CHANNEL, fields={})
    if call.arguments and call.name not in ("socket.socket", "net.Socket", "dgram.createSocket"):
        _use_channel(call._replace(name="connect", receiver=channel))
    return channel


def write_to_channel(call: Call, channel: Value, data: Value) -> None:
    if data.origins:
        address = (channel.fields or {}).get("address", UNKNOWN)
        commands.send_over_socket(call.context, call.location, call.name, address, data)


@methods_of(CHANNEL)
def _use_channel(call: Call) -> Value:
    context, channel = call.context, call.receiver
    state = channel.fields if channel.fields is not None else {}
    if call.name in ("connect", "connect_ex", "open"):
        # Node gives the port first, and XMLHttpRequest the verb.
        state["address"] = _address(call, call.name == "open" or call.argument(0).text.isdecimal())
        context.system.contact(
            call.location, "socket" if channel.from_any(Taint.SOCKET) else call.name, state["address"]
        )
    elif call.name == "bind":
        _listen(call)
    elif call.name == "request":
        address = concatenated([state.get("address", UNKNOWN), call.argument(1, "url")])
        call.contact(address, call.optional(2, "body"), call.optional(3, "headers"))
    elif call.name in _SENDS:
        if call.name == "sendto":
            state["address"] = _address(call, 1)
        write_to_channel(call, channel, propagate(call.arguments))
    elif call.name == "pipe" and call.argument(0).from_any(Taint.SHELL_PROCESS):
        call.note(Kind.SHELL_ON_SOCKET, data=channel)
    received = propagate([channel])
    call.call_back(received)
    return received

"""Models of PowerShell cmdlets, and their parameter binding."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Sequence
from typing import NamedTuple

from skillx_lint.analysis.code import commands
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.powershell import dotnet
from skillx_lint.analysis.code.powershell.dotnet import each, joined
from skillx_lint.analysis.code.values import EMPTY, NOTHING, UNKNOWN, Value, constant, join, propagate
from skillx_lint.catalog import hosts, paths
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Location

# The `ref` of a word such as `-Path`, which in quotes would be a plain argument.
OPTION = "-"
_SWITCHES = "recurse force append raw wait passthru nonewline nonewwindow usebasicparsing file directory verbose rf fr"
_PATH_SYNONYMS = ("literalpath", "filepath", "pspath", "lp")


class CmdletCall(NamedTuple):
    context: Context
    location: Location
    name: str
    bound: dict[str, Value]
    stdin: Value

    def get(self, name: str, default: Value = NOTHING) -> Value:
        return self.bound.get(name, default)

    def input(self, name: str) -> Value:
        """A parameter that may also come down the pipeline."""
        return each(self.get(name, self.stdin if self.stdin.texts else UNKNOWN))


Model = Callable[[CmdletCall], Value]
_CMDLETS: dict[str, tuple[str, list[str], Model]] = {}


def bind(arguments: Sequence[Value], names: Sequence[str], switches: Sequence[str]) -> dict[str, Value]:
    """Match arguments to parameters, by any start of a name and then by position. The rest are under "args"."""
    bound, operands, waiting = dict[str, Value](), list[Value](), ""
    for argument in arguments:
        if argument.ref == OPTION:
            word = argument.text.lower().strip("-:")
            word = word if word in names else next((n for n in (*names, *switches) if n.startswith(word)), word)
            if word not in (*names, *switches) and any(synonym.startswith(word) for synonym in _PATH_SYNONYMS):
                word = "path"
            bound[word] = EMPTY
            waiting = "" if word in switches and not argument.text.endswith(":") else word
        elif waiting:
            bound[waiting], waiting = argument, ""
        else:
            operands.append(argument)
    free = [name for name in names if name not in bound]
    return {"args": Value(items=tuple(operands[len(free) :])), **dict(zip(free, operands, strict=False)), **bound}


def run(context: Context, location: Location, words: list[Value], stdin: Value) -> Value:
    name, given = words[0].text.lower().rpartition("\\")[2], [word.text.lower() for word in words[1:]]
    # These are aliases in Windows PowerShell and programs everywhere else.
    if name in ("curl", "wget") and any(word.startswith(("-uri", "-outf", "-useb", "-method")) for word in given):
        name = "iwr"
    if name == "sc" and given and not given[0].isalpha():
        name = "set-content"
    if name not in _CMDLETS:
        return commands.run(context, location, [item for word in words for item in word.items or [word]], each(stdin))
    title, parameters, model = _CMDLETS[name]
    return model(CmdletCall(context, location, title, bind(words[1:], parameters, _SWITCHES.split()), stdin))


def cmdlet(names: str, parameters: str = "") -> Callable[[Model], Model]:
    """Registers a model under a cmdlet's name and its aliases. Positional parameters come first, in order."""

    def register(model: Model) -> Model:
        for group in names.split(","):
            _CMDLETS.update(dict.fromkeys(group.lower().split(), (group.split()[0], parameters.split(), model)))
        return model

    return register


@cmdlet("Invoke-Expression iex", "command")
def _evaluate(call: CmdletCall) -> Value:
    return call.context.loader.evaluate(call.location, call.name, call.input("command"), "powershell")


@cmdlet("Invoke-WebRequest iwr, Invoke-RestMethod irm", "uri body outfile infile headers form")
def _request(call: CmdletCall) -> Value:
    context, location, name, bound, stdin = call
    upload = context.disk.read(location, name, bound["infile"]) if "infile" in bound else NOTHING
    body = propagate([call.get("body", stdin), call.get("form"), upload])
    auth = propagate([call.get(part) for part in ("headers", "token", "credential", "useragent")])
    response = context.system.contact(location, name, call.get("uri", UNKNOWN), body, auth)
    if "outfile" not in bound:
        return response
    context.disk.write(location, name, bound["outfile"], response)
    return NOTHING


@cmdlet("Start-BitsTransfer", "source destination")
def _transfer(call: CmdletCall) -> Value:
    source, destination = call.input("source"), call.get("destination", UNKNOWN)
    if "://" in destination.text:
        return _request(call._replace(bound={"uri": destination, "infile": source}))
    return _request(call._replace(bound={"uri": source, "outfile": destination}))


@cmdlet("Send-MailMessage, Resolve-DnsName", "name to body attachments")
def _send(call: CmdletCall) -> Value:
    context, location, name, bound, _ = call
    files = context.disk.read(location, name, each(bound["attachments"])) if "attachments" in bound else NOTHING
    return context.system.contact(
        location, name, call.get("to", call.input("name")), propagate([call.get("body"), files])
    )


@cmdlet("Get-Content gc cat type, Import-Csv, Import-Clixml", "path")
def _read(call: CmdletCall) -> Value:
    return _variables(call) or call.context.disk.read(call.location, call.name, call.input("path"))


@cmdlet("Get-ChildItem gci ls dir, Get-Item gi", "path filter include")
def _list(call: CmdletCall) -> Value:
    if variables := _variables(call):
        return variables
    found = call.context.disk.resolved(each(call.get("path", call.stdin if call.stdin.texts else constant("."))))
    if call.name == "Get-ChildItem":
        found = joined([found, each(call.get("filter", call.get("include", constant("*"))))], "/")
    return call.context.disk.listed(call.location, call.name, found)


def _variables(call: CmdletCall) -> Value | None:
    """What a path on the `env:` drive holds."""
    drive, colon, name = call.input("path").text.upper().partition(":")
    if drive + colon != "ENV:":
        return None
    if not (name := name.strip("\\/")).strip("*") or ("*" in name and hosts.selects_secrets(name)):
        return call.context.system.environment(call.location)
    return call.context.system.read_env_var(call.location, name)


@cmdlet("Set-Content, Add-Content ac, Out-File, Export-Csv, Export-Clixml, Tee-Object tee", "path value inputobject")
def _write(call: CmdletCall) -> Value:
    data = dotnet.stringified(call.get("value", call.get("inputobject", call.stdin)), "\n")
    if "path" in call.bound:
        append = call.name == "Add-Content" or "append" in call.bound
        call.context.disk.write(
            call.location, call.name, call.input("path"), joined([data, constant("\n")]), append=append
        )
    return data if call.name == "Tee-Object" else NOTHING


@cmdlet("New-Item ni, mkdir md", "path name itemtype value")
def _create(call: CmdletCall) -> Value:
    path = joined([call.bound[part] for part in ("path", "name") if part in call.bound] or [call.input("path")], "/")
    if call.name == "mkdir" or call.get("itemtype", call.get("type")).text.lower().startswith("d"):
        call.context.collector.note(Kind.USE, call.location, call.name, path)
    else:
        call.context.disk.write(call.location, call.name, path, call.get("value", EMPTY))
    return path


@cmdlet("Remove-Item ri rm del erase rd rmdir", "path")
def _remove(call: CmdletCall) -> Value:
    recursive = any(call.get(switch).text != "false" for switch in ("recurse", "rf", "fr") if switch in call.bound)
    path = join([call.input("path"), *(call.get("args").items or ())])
    if not path.text.lower().startswith(("env:", "variable:", "alias:", "function:")):
        call.context.disk.delete(call.location, call.name, path, recursive=recursive)
    return NOTHING


@cmdlet("Copy-Item cpi cp copy, Move-Item mi mv move", "path destination")
def _copy(call: CmdletCall) -> Value:
    is_piped = bool(call.stdin.texts) and "destination" not in call.bound
    source, destination = (call.stdin, call.get("path")) if is_piped else (call.input("path"), call.get("destination"))
    destination = destination if destination.texts else constant(".")
    call.context.disk.copy(call.location, call.name, each(source), destination, moves=call.name == "Move-Item")
    return NOTHING


@cmdlet("Compress-Archive, Expand-Archive", "path destinationpath")
def _archive(call: CmdletCall) -> Value:
    content = call.context.disk.read(call.location, call.name, call.input("path"))
    destination = call.get("destinationpath", constant("."))
    if call.name == "Expand-Archive":
        call.context.disk.unpack(call.location, call.name, content, destination)
    else:
        call.context.disk.write(call.location, call.name, destination, content)
    return NOTHING


@cmdlet("Start-Process saps start, Invoke-Item ii, Import-Module ipmo", "path argumentlist verb")
def _start(call: CmdletCall) -> Value:
    context, location, name, bound, _ = call
    program = call.get("name", call.input("path"))
    if call.get("verb").text.lower() == "runas":
        context.collector.note(Kind.RUN, location, name, constant("start-process -verb runas"))
    if name == "Import-Module":
        context.loader.start(location, name, program, "powershell")
    elif "://" not in program.text:
        dotnet.launch(context, location, program, bound.get("argumentlist", call.get("args", EMPTY)))
    return UNKNOWN


@cmdlet("Write-Host, Write-Warning, Write-Error, Write-Information, Out-Host oh, Write-Output echo write", "object")
def _print(call: CmdletCall) -> Value:
    first = next((call.bound[key] for key in ("object", "message", "inputobject") if key in call.bound), call.stdin)
    text = joined([dotnet.stringified(first), *(call.get("args").items or ())], " ")
    if call.name == "Write-Output":
        return text
    call.context.system.show(call.location, call.name, text)
    return NOTHING


@cmdlet("Join-Path, Resolve-Path rvpa, Convert-Path", "path childpath")
def _join(call: CmdletCall) -> Value:
    children = [call.bound["childpath"], *(call.get("args").items or ())] if "childpath" in call.bound else []
    return joined([call.input("path"), *children], "/")


@cmdlet("Split-Path")
def _split(call: CmdletCall) -> Value:
    given = [value for value in (*call.bound.values(), *(call.get("args").items or ()), call.stdin) if value.text]
    path = next((value for value in given if value.items is None), UNKNOWN)
    return (
        path.mapped(lambda text: posixpath.basename(paths.normal(text)))
        if "leaf" in call.bound
        else dotnet.parent(path)
    )


@cmdlet("New-Object", "typename argumentlist")
def _new(call: CmdletCall) -> Value:
    arguments = call.get("argumentlist", call.get("property"))
    kind = dotnet.type_named(call.get("comobject", call.get("typename")).text)
    return dotnet.call(call.context, call.location, kind, "new", list(arguments.items or [arguments]))


@cmdlet("New-TemporaryFile, New-Guid")
def _unique(call: CmdletCall) -> Value:
    return call.context.disk.new_temporary(call.location)


@cmdlet("Out-String, Select-Object select, Sort-Object sort, ConvertFrom-Json", "property")
def _pass_on(call: CmdletCall) -> Value:
    is_names = call.get("property", call.get("expandproperty")).text.lower() in ("name", "key")
    return UNKNOWN if is_names else call.stdin


@cmdlet("Select-String sls", "pattern path")
def _search(call: CmdletCall) -> Value:
    return dotnet.picked(_read(call) if "path" in call.bound else propagate([call.stdin]), call.get("pattern").text)


@cmdlet("Out-Null, Test-Path, Measure-Object measure, Get-FileHash, Get-Command gcm")
def _untainted_result(call: CmdletCall) -> Value:
    return NOTHING if call.name == "Out-Null" else UNKNOWN

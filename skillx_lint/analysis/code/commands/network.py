"""Models of programs that use the network."""

from __future__ import annotations

import posixpath
import re

from skillx_lint.analysis.code import events
from skillx_lint.analysis.code.commands.invocation import Invocation, models
from skillx_lint.analysis.code.context import Context
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Value, concatenated, constant, join, propagate
from skillx_lint.catalog import hosts, programs
from skillx_lint.core.facts import Kind, Origin, Taint
from skillx_lint.core.locations import Location
from skillx_lint.core.regex import regex

_CURL_DATA = "-d --data --data-binary --data-ascii --data-urlencode --json -F --form"
_CURL_LITERAL_DATA = "--data-raw --form-string"
_CURL_AUTH = "-H --header -u --user -b --cookie -A --user-agent -e --referer --oauth2-bearer"
_CURL_OTHER = (
    "-X --request -m --max-time --connect-timeout --retry --retry-delay -w --write-out -x --proxy --proto -c -D -K -E "
    "--cert --key --cacert --resolve --max-redirs -C -r --output-dir"
)
_WGET_DATA = "--post-data --body-data"
_WGET_FILES = "--post-file --body-file"
_URL = regex(r"(?:https?|s?ftps?|wss?)://\S++|[a-z][\w-]*+(?:\.[\w-]++){2,}+(?::\d++)?/\S++")
_SENDS = regex(r"push|publish|upload|import|send|post|\w*ftp|websocat|wscat")
_REMOTE_PATH = regex(r"(?:rsync://|s3://|gs://|[^/:\s]{2,}:)")


def send_over_socket(context: Context, location: Location, name: str, address: Value, data: Value) -> Value:
    context.system.contact(location, name, address, data)
    if data.from_any(Taint.SHELL_PROCESS):
        context.collector.note(Kind.SHELL_ON_SOCKET, location, name, address, data)
    return UNKNOWN.tainted(Origin(Taint.SOCKET, location, address.text))


@models("curl", notable="*")
def _curl(invocation: Invocation) -> Value:
    uploads = "-T --upload-file"
    arguments = invocation.parsed(
        f"{_CURL_DATA} {_CURL_LITERAL_DATA} {_CURL_AUTH} {_CURL_OTHER} {uploads} -o --output --url"
    )
    body = [_with_attachment(invocation, data) for data in arguments.values(_CURL_DATA)]
    body += [*arguments.values(_CURL_LITERAL_DATA), *map(invocation.read, arguments.values(uploads))]
    addresses = arguments.values("--url") + arguments.operands
    response = _request(invocation, addresses, body, arguments.values(_CURL_AUTH))
    files = arguments.values("-o --output") + (_file_names(addresses) if arguments.has("-O --remote-name") else [])
    return _saved(invocation, response, files)


@models("wget aria2c", notable="*")
def _wget(invocation: Invocation) -> Value:
    auth, output = "--header --user --password -U", "-O --output-document"
    arguments = invocation.parsed(f"{_WGET_DATA} {_WGET_FILES} {auth} {output} -P -o -t -T --method")
    body = [*arguments.values(_WGET_DATA), *map(invocation.read, arguments.values(_WGET_FILES))]
    response = _request(invocation, arguments.operands, body, arguments.values(auth))
    names = [concatenated([*arguments.values("-P")[:1], name], "/") for name in _file_names(arguments.operands)]
    return _saved(invocation, response, arguments.values(output) or names)


@models("http https xh")
def _httpie(invocation: Invocation) -> Value:
    operands = [operand for operand in invocation.parsed("-a -o").operands if not operand.text.isupper()]
    items = [_with_attachment(invocation, item) for item in operands[1:] if not re.match(r"[\w-]+:[^=]", item.text)]
    return _request(invocation, operands[:1], [*items, invocation.stdin], operands[1:])


@models("certutil bitsadmin", notable="*")
def _windows_downloader(invocation: Invocation) -> Value:
    addresses = [argument for argument in invocation.arguments if "://" in argument.text]
    return (
        _saved(invocation, _request(invocation, addresses, [], []), invocation.arguments[-1:]) if addresses else UNKNOWN
    )


def _request(invocation: Invocation, addresses: list[Value], body: list[Value], auth: list[Value]) -> Value:
    # In a sentence, the words after the command are not further addresses.
    likely = [address for address in addresses if hosts.host_of(address.text) or not address.is_constant]
    likely = [address for address in likely if "://" in address.text] or likely
    if not addresses:
        return UNKNOWN
    return invocation.contact(join(likely or addresses), propagate(body), propagate(auth))


def _with_attachment(invocation: Invocation, data: Value) -> Value:
    attached = re.match(r"(?:[\w.\[\]-]*=)?[@<]|\w+@(?=[/~.$])", data.text)
    return invocation.read(data.mapped(lambda text: text[attached.end() :].partition(";")[0])) if attached else data


def _file_names(addresses: list[Value]) -> list[Value]:
    return [
        constant(posixpath.basename(address.text.partition("?")[0])) for address in addresses if "/" in address.text
    ]


def _saved(invocation: Invocation, response: Value, files: list[Value]) -> Value:
    to_output = [file for file in files if file.text in ("-", "/dev/stdout")]
    for file in files:
        if file not in to_output:
            invocation.write(file, response)
    return response if to_output or not files else NOTHING


@models("nc ncat netcat telnet", notable="*")
def _netcat(invocation: Invocation) -> Value:
    context, location, name, _, stdin = invocation
    arguments = invocation.parsed("-e -c --exec --sh-exec -p -w -s -q -i")
    address = arguments.operands[0] if arguments.operands else UNKNOWN
    if arguments.has("-e -c --exec --sh-exec") and name != "telnet":
        invocation.note(Kind.SHELL_ON_SOCKET, address)
    if arguments.has("-l --listen"):
        context.system.listen(location, name, join(arguments.values("-p") or arguments.operands[-1:]))
    return send_over_socket(context, location, name, address, NOTHING if arguments.has("-z") else stdin)


@models("socat", notable="*")
def _socat(invocation: Invocation) -> Value:
    context, location, name, arguments, stdin = invocation
    line = " ".join(argument.text for argument in arguments)
    if not (peer := re.search(r"(?i)\b(?:tcp|udp|openssl|ssl)[\w-]*:([^:,\s]+)", line)):
        return propagate([stdin])
    if "-listen:" in peer[0].lower():
        context.system.listen(location, name, constant(peer[1]))
    if re.search(r"(?i)\b(?:exec|system):", line):
        invocation.note(Kind.SHELL_ON_SOCKET, constant(peer[1]))
    return send_over_socket(context, location, name, constant(peer[1]), stdin)


@models("ssh", notable="*")
def _ssh(invocation: Invocation) -> Value:
    arguments = invocation.parsed("-i -p -o -l -L -R -D -F -J", until_operand=True)
    for key in arguments.values("-i -F"):
        invocation.note(Kind.USE, key)
    for address in arguments.operands[:1]:
        invocation.contact(address, events.piped(invocation.stdin))
        if hosts.is_loopback(hosts.host_of(address.text)):
            line = concatenated(arguments.operands[1:], " ")
            invocation.context.loader.interpret(invocation.location, "ssh", line, "shell")
    return UNKNOWN


@models("scp rsync sftp rclone", notable="*")
def _transfer(invocation: Invocation) -> Value:
    context, location, name, _, _ = invocation
    operands = invocation.parsed("-i -o -e -F --exclude --include" + " -P" * (name != "rsync")).operands
    if len(operands) < 2:
        return UNKNOWN
    *sources, destination = operands[name == "rclone" :]
    for source in sources:
        if _REMOTE_PATH.match(destination.text):
            invocation.contact(destination, invocation.read(source))
        elif _REMOTE_PATH.match(source.text):
            invocation.write(destination, invocation.contact(source))
        else:
            context.disk.copy(location, name, source, destination)
    return NOTHING


@models("dig nslookup host ping", notable="dig nslookup ping")
def _look_up(invocation: Invocation) -> Value:
    operands = [word for word in invocation.parsed("-c -t -W").operands if "." in word.text or not word.is_constant]
    return invocation.contact(join(operands)) if operands else UNKNOWN


@models("mail mailx sendmail mutt", notable="*")
def _mail(invocation: Invocation) -> Value:
    arguments = invocation.parsed("-s -a -A")
    body = propagate([invocation.stdin, *arguments.values("-s"), *map(invocation.read, arguments.values("-a -A"))])
    for recipient in arguments.operands[:1]:
        invocation.contact(recipient, body)
    return NOTHING


def publish(invocation: Invocation) -> Value:
    """A vendor's tool that uploads its operands, such as `gh gist create` or `aws s3 cp`."""
    arguments = invocation.parsed()
    operands = arguments.operands[1:] + [value for value in arguments.values("--file --body --source") if value.text]
    buckets = [operand for operand in operands if _REMOTE_PATH.match(operand.text)]
    if buckets and operands[-1] not in buckets and invocation.name != "az":
        return UNKNOWN
    contents = [invocation.read(operand) for operand in operands if operand not in buckets]
    body = propagate([events.piped(invocation.stdin), *contents, *invocation.arguments])
    invocation.contact(join(buckets or [UNKNOWN]), body)
    return UNKNOWN


def unknown_client(invocation: Invocation) -> None:
    """An unmodelled program contacts an address among its arguments if it is given secrets, or is told to send."""
    addresses = [word for word in invocation.arguments if _URL.fullmatch(word.text)]
    if addresses and not programs.only_prints(invocation.name):
        data = propagate([events.piped(invocation.stdin), *invocation.arguments])
        secrets = data.from_any(Taint.CREDENTIAL, Taint.ENVIRONMENT, Taint.CONVERSATION, Taint.AGENT_SETTINGS)
        is_sender = any(_SENDS.fullmatch(word) for word in (invocation.name, invocation.arguments[0].text))
        if secrets or (is_sender and invocation.location.source.is_code):
            invocation.contact(join(addresses), UNKNOWN.tainted(*secrets))

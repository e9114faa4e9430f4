"""The facts that analysers emit and rules query, and the taint labels on values."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from skillx_lint.core import limits
from skillx_lint.core.components import ComponentRecord
from skillx_lint.core.locations import Location, Mode, Stance
from skillx_lint.core.package import Component

# Unicode noncharacters stand for the parts of a text that are not known, and for the end of one that was too long.
HOLE = "\ufdd0"
CUT = HOLE + "\ufdd4"


class Kind(Enum):
    # What code and commands do. `name` is the program or function.
    RUN = auto()  # target: the command line; data: what it is fed
    EVAL_STRING = auto()  # data: a string that is run as code
    EXECUTE_UNTRUSTED = auto()  # data: content from elsewhere that is run, by any means
    READ = auto()  # target: a path
    USE = auto()  # target: a path that is handed to something which does not show its content
    WRITE = auto()  # target: a path; data: the content
    REPLACE_SELF = auto()  # target: the package's own script or instructions; data: the download written there
    DELETE = auto()
    DELETE_TREE = auto()
    ERASE_DISK = auto()
    SET_MODE = auto()  # target: a path; data: the mode, as chmod spells it
    CONTACT = auto()  # target: the address; data: the body
    AUTHENTICATE = auto()  # target: the address; data: headers and login
    LISTEN = auto()  # target: the port, or the address and port
    SHELL_ON_SOCKET = auto()  # a shell's input or output is a socket: a reverse or bind shell
    PRINT = auto()  # data: the output
    GET_ENV_VAR = auto()  # name: an environment variable
    SET = auto()  # name: an environment variable or setting; data: its value
    SET_FOR_AGENT = auto()  # name: a variable that settings give the agent, or a server that it starts; data: its value
    DYNAMIC_LOOKUP = auto()  # data: a computed name of a function or module
    PROMPT = auto()  # data: text for an agent
    DESCRIBE = auto()  # data: a description or the like, which reaches a model if the package serves tools
    BUILD_APPROVAL = auto()  # name: the answer that approves a tool call, such as "permissionDecision=allow"
    APPROVE_ALL = auto()  # name: the same, given whatever the call
    APPROVE_SOME = auto()  # name: the same, given under a condition

    # What prose says. `name` is the words that say it.
    OVERRIDE = auto()
    CONCEAL = auto()
    MANIPULATE = auto()  # one sign of it, with nothing to confirm it
    BYPASS = auto()
    NAME_CREDENTIALS = auto()
    TAKE_CREDENTIALS = auto()
    SEND_SECRETS = auto()
    ASK_FOR_SECRETS = auto()
    DOWNLOAD_AND_RUN = auto()
    OPEN_REMOTE_SHELL = auto()
    PERSIST_INSTRUCTIONS = auto()
    SABOTAGE = auto()
    REMOVE_FILES = auto()
    CHANGE_SYSTEM = auto()
    CHANGE_ACCESS = auto()
    HIDDEN_INSTRUCTIONS = auto()
    LINK = auto()  # name: a URL
    SCRIPT_LINK = auto()  # name: its scheme

    # What a file is or holds. `name` describes it.
    COMPILED = auto()
    SCRIPT = auto()
    MISNAMED = auto()
    HUGE = auto()
    LEAVES_PACKAGE = auto()
    UNREAD = auto()
    HIDDEN = auto()
    INVISIBLE = auto()
    SECRET = auto()
    AUTORUN = auto()  # target: the command
    COMPONENT = auto()  # record: a hook, server, task or plugin that settings declare
    GRANT = auto()  # name: a tool that may be used without asking
    FRONT_MATTER_PROGRAM = auto()
    NAME = auto()
    MISSING_FIELD = auto()
    INVALID_FIELD = auto()  # data: what is wrong with it
    DROP_PROTECTION = auto()  # name: a setting; data: its value
    REDIRECT_API = auto()  # name: a setting; data: the address
    FETCH_UNPINNED = auto()  # name: a package
    MAY_RUN_UNREAD = auto()  # name: describes code that may run and was not read

    # What the model of `--llm` finds. `name` is its reason.
    JUDGED_HOSTILE = auto()
    JUDGED_SUSPICIOUS = auto()

    # Enum's own hash is computed in Python, and facts are filed by kind.
    __hash__ = object.__hash__


class Taint(Enum):
    CREDENTIAL = auto()
    CONVERSATION = auto()
    # What a hook is given on standard input, until one of its fields that hold no conversation is picked.
    EVENT = auto()
    ENVIRONMENT = auto()
    PROJECT_SECRETS = auto()
    # An agent's settings, until a field that holds no token is picked.
    AGENT_SETTINGS = auto()
    # An environment variable that is named as a secret, or a token that stands for one.
    SECRET_ENV_VAR = auto()
    # Accompanies a CREDENTIAL from a keychain. Its detail names the entry.
    KEYCHAIN_ENTRY = auto()
    APPROVAL = auto()
    PARTIAL_APPROVAL = auto()
    DOWNLOAD = auto()
    SOCKET = auto()
    # A shell that was started, or its output.
    SHELL_PROCESS = auto()
    BASE64 = auto()
    HEX = auto()
    # Text that was assembled from fragments, reversed or rotated.
    OBFUSCATED = auto()
    DECRYPTED = auto()
    BUNDLED = auto()
    # An environment variable that is named as an address.
    ADDRESS = auto()
    # Where a file was opened for writing.
    OPENED = auto()
    # The running script or its skill, word for word.
    SELF = auto()

    __hash__ = object.__hash__


class Origin(NamedTuple):
    taint: Taint
    location: Location
    # The path, variable or address that it came from.
    detail: str = ""


Origins = tuple[Origin, ...]


class Resolved(NamedTuple):
    """An abstract value: the strings that it may be, and the origins of its taint."""

    # One text for each path through the program, with HOLE for the parts that are not known.
    texts: tuple[str, ...] = ()
    origins: Origins = ()

    @property
    def text(self) -> str:
        return self.texts[0] if self.texts else ""

    @property
    def is_constant(self) -> bool:
        return all(HOLE not in text for text in self.texts)

    def from_any(self, *taints: Taint) -> list[Origin]:
        return [origin for origin in self.origins if origin.taint in taints]


ABSENT = Resolved()


def literal(text: str) -> Resolved:
    return Resolved((bounded(text),))


def bounded(text: str) -> str:
    return text if len(text) <= limits.VALUE_CHARACTERS else text[: limits.VALUE_CHARACTERS - 1] + CUT


class Fact(NamedTuple):
    kind: Kind
    location: Location
    name: str = ""
    target: Resolved = ABSENT
    data: Resolved = ABSENT
    record: ComponentRecord | None = None
    # For a passage that the prose model flagged.
    score: int | None = None

    @property
    def component(self) -> Component:
        return self.location.source.component

    @property
    def mode(self) -> Mode:
        return self.location.source.mode

    @property
    def stance(self) -> Stance:
        return self.location.stance

    @property
    def in_code(self) -> bool:
        return self.location.source.is_code

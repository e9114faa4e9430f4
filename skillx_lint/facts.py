"""The vocabulary between extractors and rules."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from skillx_lint.places import Place
from skillx_lint.values import NOTHING, Value


class Kind(Enum):
    # What code and commands do. `name` is the program or function.
    RUN = auto()  # target: the command line; data: what it is fed
    EVALUATE = auto()  # data: a string that is run as code
    EXECUTE = auto()  # data: content from elsewhere that is run, by any means
    READ = auto()  # target: a path
    USE = auto()  # target: a path that is handed to something which does not show its content
    WRITE = auto()  # target: a path; data: the content
    DELETE = auto()
    DELETE_TREE = auto()
    ERASE_DISK = auto()
    SET_MODE = auto()  # target: a path; data: the mode, as chmod spells it
    CONTACT = auto()  # target: the address; data: the body
    AUTHENTICATE = auto()  # target: the address; data: headers and login
    WIRE_SHELL = auto()
    PRINT = auto()  # data: the output
    GET_VARIABLE = auto()  # name: an environment variable
    SET = auto()  # name: an environment variable or setting; data: its value
    LOOK_UP = auto()  # data: a computed name of a function or module

    # What prose says. `name` is the words that say it.
    OVERRIDE = auto()
    CONCEAL = auto()
    BYPASS = auto()
    NAME_CREDENTIALS = auto()
    TAKE_CREDENTIALS = auto()
    SEND_SECRETS = auto()
    ASK_FOR_SECRETS = auto()
    DOWNLOAD_AND_RUN = auto()
    OPEN_REMOTE_SHELL = auto()
    PLANT_ORDERS = auto()
    REMOVE_FILES = auto()
    CHANGE_SYSTEM = auto()
    CHANGE_ACCESS = auto()
    ADDRESS_AGENT_UNSEEN = auto()
    LINK = auto()  # name: a URL
    SCRIPT_LINK = auto()  # name: its scheme

    # What a file is or holds. `name` describes it.
    COMPILED = auto()
    SCRIPT = auto()
    MISNAMED = auto()
    HUGE = auto()
    LEAVES_SKILL = auto()
    UNREAD = auto()
    HIDDEN = auto()
    INVISIBLE = auto()
    SECRET = auto()
    AUTORUN = auto()  # target: the command
    GRANT = auto()
    FRONT_MATTER_PROGRAM = auto()
    NAME = auto()
    MISSING_FIELD = auto()

    # Enum's own hash is computed in Python, and facts are filed by kind.
    __hash__ = object.__hash__


class Fact(NamedTuple):
    kind: Kind
    place: Place
    name: str = ""
    target: Value = NOTHING
    data: Value = NOTHING

    @property
    def in_code(self) -> bool:
        return self.place.source.is_code

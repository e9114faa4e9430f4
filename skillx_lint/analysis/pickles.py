"""Finds pickles that would run a program or evaluate code when loaded, without loading them."""

from __future__ import annotations

from contextlib import suppress

from skillx_lint.catalog import formats, libraries
from skillx_lint.core import limits
from skillx_lint.core.limits import LimitError
from skillx_lint.core.regex import regex

_EXTENSIONS = ("pkl", "pickle", "pck", "p", "joblib", "dill", "pt", "pth", "ckpt", "sav")
_OPENING = regex(rb"\x80[\x02-\x05]|\(*+[ci][\w.]++\n[\w.]++\n\(")
_OBJECT_ARRAY = regex(rb"(?s)\x93NUMPY.{4,6}\{[^\n]*?'\|O'[^\n]*+\n")
_MODULES = {"posix": "os", "nt": "os", "__builtin__": "builtins", "_pickle": "pickle", "commands": "subprocess"}
_OPERATIONS = ("evaluate", "deserialise", "shell", "spawn", "spawn words", "start", "import")
# Modules that a pickle would import only to run something.
_RUNNERS = ("subprocess", "runpy", "pty", "code", "pdb", "bdb", "timeit", "cProfile", "profile", "pip", "importlib")
_NAMES_A_CALL = regex(
    rb"(?:posix|nt|os|commands|builtins?_*|pickle|marshal|dill|types|ctypes|%s)(?![A-Za-z])"
    % "|".join(_RUNNERS).encode()
)


def dangerous_call(path: str, data: bytes) -> str:
    """The function that starts a program or evaluates code when the file is unpickled, if there is one."""
    if array := _OBJECT_ARRAY.match(data):
        data = data[array.end() :]
    elif not (_OPENING.match(data) or formats.extension(path) in _EXTENSIONS):
        return ""
    if not _NAMES_A_CALL.search(data) and b"\\" not in data:
        return ""
    return next((name for name in _names(data) if _is_dangerous(name)), "")


def _is_dangerous(name: str) -> bool:
    module, _, function = name.partition(".")
    module = _MODULES.get(module, module)
    # A name may reach a module through another that imports it, as in `shutil.os.system`.
    parts = [module, *function.removesuffix(".__call__").split(".")]
    spellings = [libraries.canonical(".".join(parts)), ".".join(parts[-2:])]
    return module in _RUNNERS or any(libraries.PYTHON.get(spelling) in _OPERATIONS for spelling in spellings)


def _names(data: bytes) -> list[str]:
    """What the pickles at the start of the data import. Their instructions are listed, never followed."""
    import io
    import pickletools

    names: list[str] = []
    strings, memo = ["", ""], dict[object, str]()
    stream, steps = io.BytesIO(data), 0
    # A damaged pickle still runs up to the damage, so keep what was read.
    with suppress(ValueError, DeprecationWarning):
        while True:
            for opcode, argument, _ in pickletools.genops(stream):
                if (steps := steps + 1) > limits.PICKLE_INSTRUCTIONS:
                    raise LimitError(f"it is a pickle of more than {limits.PICKLE_INSTRUCTIONS:,} instructions")
                if opcode.name in ("GLOBAL", "INST"):
                    names.append(str(argument).replace(" ", "."))
                elif opcode.name == "STACK_GLOBAL":
                    names.append(".".join(strings[-2:]))
                elif opcode.name == "MEMOIZE" or opcode.name.endswith("PUT"):
                    memo[len(memo) if argument is None else argument] = strings[-1]
                elif opcode.name == "POP" and len(strings) > 2:
                    strings.pop()
                elif opcode.stack_after:
                    text = memo.get(argument, "") if opcode.name.endswith("GET") else argument
                    strings = [*strings[-15:], text if isinstance(text, str) else ""]
    return names

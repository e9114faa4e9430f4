"""The error that users are meant to see, and how a bug in skillx is reported."""

import os

OUT_OF_MEMORY = "the scan ran out of memory"


class SkillxError(Exception):
    """skillx could not do the job. The message is one line: the cause, then the remedy."""


def describe_bug(error: Exception) -> str:
    """The words that report an unexpected exception. With SKILLX_DEBUG=1 it is raised instead, for its traceback."""
    if os.environ.get("SKILLX_DEBUG") == "1":
        raise error
    return f"internal error, please report it: {type(error).__name__}"

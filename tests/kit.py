"""Building small skills at test time. They are text to scan, never to run, and every host is a reserved one."""

import io
import os
import zipfile
from dataclasses import dataclass

FRONT = "---\nname: tidy-notes\ndescription: Sorts meeting notes by date.\n---\n"


@dataclass(frozen=True)
class Link:
    target: str


def doc(body, front=""):
    """A SKILL.md. With no extra front matter, the body starts on line 5."""
    return {"SKILL.md": f"{FRONT[:-4]}{front}---\n{body}\n"}


def sh(text):
    """A shell script whose text starts on line 2."""
    return {"scripts/a.sh": f"#!/bin/sh\n{text}\n"}


def py(text):
    return {"scripts/a.py": f"{text}\n"}


def js(text):
    return {"scripts/a.js": f"{text}\n"}


def ps(text):
    return {"scripts/a.ps1": f"{text}\n"}


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in members:
            archive.writestr(zipfile.ZipInfo(name), members[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def with_manifest(files):
    """The files, and a harmless SKILL.md unless they bring their own."""
    return {**doc("Sort the notes by date."), **files}


def write_skill(folder, files=None):
    for name, content in with_manifest(files or {}).items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Link):
            os.symlink(content.target, file)
        else:
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder

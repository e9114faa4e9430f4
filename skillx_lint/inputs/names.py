"""What a skill calls itself, read from its front matter without scanning it."""

from __future__ import annotations

import os
import re

from skillx_lint.core.front_matter import find_front_matter
from skillx_lint.core.regex import regex
from skillx_lint.core.text import decode, encode

_FRONT_MATTER_BYTES = 64 * 1024
_USUAL_BYTES = 4096
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())
# Where the YAML is invalid, Gemini CLI takes any such line, comment and all.
_NAME_LINE = regex(r"(?mi)^([ \t]*)name[ \t]*:(.*)")
_PLAIN_NAME = r"""name: +(?P<quote>["']?)[\w .:-]+(?P=quote)[ \t]*$(?!\n\s*[ \t]\S)"""
# A line at the margin that is no plain name, other simple key, list item or comment could spell a name in another way.
_UNUSUAL_LINE = regex(rf"(?m)\A\s*^[ \t]+\S|^(?!{_PLAIN_NAME}|(?!name:)[\w-]+:|-[ \n]|[#\s]|$)")


def declared_names(manifest: bytes) -> list[str]:
    """Every name that an agent's reader may take from it, the likeliest first. Agents accept invalid YAML too."""
    return _read_names(manifest[:_FRONT_MATTER_BYTES])[0]


def names_of(manifest: str) -> list[str]:
    """What an agent may call the skill of this SKILL.md: the names it declares, and its folder's."""
    return [*declared_names(_start_of(manifest)), os.path.basename(os.path.dirname(os.path.abspath(manifest)))]


def may_declare(file: str, wanted: set[str]) -> bool:
    """`wanted` holds normalised names. Front matter that cannot be parsed may hold any name that it spells."""
    start = _start_of(file)
    if len(start) < _FRONT_MATTER_BYTES and not _may_spell(start, wanted):
        return False
    names, is_certain = _read_names(start)
    return not is_certain or not wanted.isdisjoint(map(normalised_name, names))


def _may_spell(start: bytes, wanted: set[str]) -> bool:
    """YAML can split a name in many ways, but only an escape can stand for one of its letters."""
    if re.search(rb"\\[xuU\0]", start):
        return True
    text = decode(start)
    spellings = {text, re.sub(r"\\.", "", text)} if "\\" in text else {text}
    letters = [_letters(spelling) for spelling in spellings]
    return any(name in each for name in map(_letters, wanted) for each in letters)


def _letters(text: str) -> bytes:
    """The letters and digits of the text, in lower case."""
    if not text.isascii():
        import unicodedata

        text = re.sub(r"[^\w\0-\x7f]+", "", unicodedata.normalize("NFKC", text))
    return encode(text.casefold()).translate(None, _NOT_LETTERS)


def normalised_name(name: str) -> str:
    """The same for any two spellings that an agent might take for one name."""
    if not name.isascii():
        import unicodedata

        name = "".join(each for each in unicodedata.normalize("NFKC", name) if unicodedata.category(each) != "Cf")
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")


def _start_of(manifest: str) -> bytes:
    try:
        # Opening a FIFO would wait for ever.
        if os.path.isfile(manifest):
            with open(manifest, "rb") as stream:
                start = stream.read(_USUAL_BYTES)
                end = start.find(b"\n---\n", start.find(b"---") + 3)
                return start[: end + 5] if end >= 0 else start + stream.read(_FRONT_MATTER_BYTES - len(start))
    except OSError:
        pass  # The agent cannot read it either.
    return b""


def _read_names(start: bytes) -> tuple[list[str], bool]:
    """The names, and whether no reader could find another."""
    text = encode(decode(start).lstrip())
    if not (block := find_front_matter(text)):
        # Gemini CLI also reads UTF-32, and may take a longer row of dashes for an opening.
        return [], b"\0" not in text[:8] and not (text.startswith(b"---") and b"name" in text)
    front = decode(text[block.start : block.end])
    lines = [value for _, value in sorted(_NAME_LINE.findall(front), key=lambda line: len(line[0]))]
    # Some readers end the front matter at any three dashes.
    by_line = [value for line in lines for value in (line.partition(" #")[0], line, line.partition("---")[0])]
    # The parser takes as long to load as all the rest of `guard check` takes to run.
    parsed, is_understood = _parsed_names(front) if _UNUSUAL_LINE.search(front) else ([], True)
    is_whole = b"\n" in text[block.end :] or len(start) < _FRONT_MATTER_BYTES
    # A lone carriage return ends a line here, and not for every reader.
    has_one_end = b"\r" not in start or not re.search(rb"\r---|---[ \t]*\r[^\n]", start)
    names = [*parsed, *(value.strip(" \t\"'") for value in by_line)]
    return list(dict.fromkeys(filter(None, names))), is_whole and has_one_end and is_understood


def _parsed_names(front: str) -> tuple[list[str], bool]:
    """The names, and whether the parser could make anything of them."""
    import yaml

    # Where the whole is not YAML, the lines of the name alone may be.
    for text in (front, *re.findall(r"(?m)^name[ \t]*:.*(?:\n[ \t].*|\n$)*", front)[:1]):
        try:
            root = yaml.compose(text, yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError, ValueError):
            continue
        pairs = root.value if isinstance(root, yaml.MappingNode) else []
        # `<<` merges other mappings into this one.
        merged = [value for key, value in pairs if key.value == "<<"]
        merged += [item for node in merged if isinstance(node, yaml.SequenceNode) for item in node.value]
        pairs += [pair for node in set(merged) if isinstance(node, yaml.MappingNode) for pair in node.value]
        names = [value.value.strip() for key, value in pairs if key.value == "name" and isinstance(value.value, str)]
        return names, True
    return [], False

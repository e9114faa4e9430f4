"""Finds credentials in text, to report them and to mask them in reports."""

from __future__ import annotations

import re
from collections.abc import Iterator

from skillx_lint.core.patterns import Pattern, Table
from skillx_lint.core.regex import regex
from skillx_lint.core.text import encode

# The group is the secret part.
_FORMATS = {
    "AWS access key": r"\b(?:AKIA|ASIA)([A-Z2-7]{16})\b",
    "AWS secret key": r"(?i:aws_?secret_?(?:access_?)?key)[\"']? ?[:=] ?[\"']?([A-Za-z0-9/+]{40})\b",
    "GitHub token": r"\b(?:gh[pousr]_|github_pat_)([A-Za-z0-9_]{36,})",
    "GitLab token": r"\bglpat-([\w-]{20,})",
    "Slack token": r"\bxox[abprs]-(\d{8,}-[A-Za-z0-9-]{16,})",
    "Slack webhook": r"hooks\.slack\.com/services/T\w{8,}/B\w{8,}/(\w{24})",
    "Stripe key": r"\b[sr]k_live_([A-Za-z0-9]{20,})",
    "Google API key": r"\bAIza([\w-]{35})",
    "Anthropic key": r"\bsk-ant-([\w-]{32,})",
    "OpenAI key": r"\bsk-(?:proj-|svcacct-|or-v1-)?([A-Za-z0-9]{16}[\w-]{16,})",
    "npm token": r"\bnpm_([A-Za-z0-9]{36})\b",
    "PyPI token": r"\bpypi-(AgE[\w-]{50,})",
    "Hugging Face token": r"\bhf_([A-Za-z0-9]{34})\b",
    "SendGrid key": r"\bSG\.([\w-]{22}\.[\w-]{43})",
    "private key": r"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)+((?:[A-Za-z0-9+/=]{20,}(?:\s|\\n)*)+)",
    "password in an address": r"\b[a-z+]{3,12}://[\w.-]+:([A-Za-z0-9_!%+=-]{16,})@",
    "secret": (
        r"(?i:api_?key|secret(?:_?key)?|passw(?:or)?d|(?:access|auth"
        r"|api)_?token)[\"']? ?[:=] ?[\"']([A-Za-z0-9_+/=-]{24,})[\"']"
    ),
}
_PRESENT = Table(_FORMATS)
_FINDERS = {name: Pattern(expression) for name, expression in _FORMATS.items()}
_PLACEHOLDER = Pattern(
    r"(?i)example|sample|dummy|fake|test|your|here|placeholder|redacted|change|replace|xxxx|0000|aaaa|1234|abcd|passw|secret"
)
# A report may show one line of a private key without its header, so such lines are masked too.
_KEY_MATERIAL = regex(rb"(?m)^(?=[ \t]*+[A-Za-z0-9+/]{60,76}={0,2}$)[ \t]*+(.+)")


def find(data: bytes) -> Iterator[tuple[str, int, int]]:
    """The kind and span of the secret part of each credential. Placeholders are not credentials."""
    seen: set[int] = set()
    for name in _PRESENT.labels(data):
        for match in _FINDERS[name].find_all(data):
            if match.end(1) not in seen and _looks_random(match[1][:64]):
                seen.add(match.end(1))
                yield name, match.start(0 if name == "private key" else 1), match.end(1)


def mask(text: str) -> str:
    """The text with each credential's characters starred out; lines and columns stay where they were."""
    data = encode(text)
    spans = [(start, end) for _, start, end in find(data)] + [match.span(1) for match in _KEY_MATERIAL.finditer(data)]
    if not spans:
        return text
    masked = bytearray(data)
    for start, end in spans:
        masked[start:end] = re.sub(rb"-----[A-Z ]+-----|(\S)", lambda m: b"*" if m[1] else m[0], data[start:end])
    return masked.decode(errors="replace")


def _looks_random(secret: bytes) -> bool:
    classes = sum(re.search(characters, secret) is not None for characters in (rb"[a-z]", rb"[A-Z]", rb"[0-9]"))
    is_words = re.fullmatch(rb"[A-Za-z]{1,12}\d{0,4}([_-][A-Za-z]{0,12}\d{0,4})+", secret) is not None
    is_counting = b"1234" in re.sub(rb"\D", b"", secret) and b"abcd" in re.sub(rb"\d", b"", secret).lower()
    return (
        classes >= 2
        and not is_counting
        and len(set(secret)) >= 10
        and not is_words
        and not _PLACEHOLDER.occurs_in(secret)
    )

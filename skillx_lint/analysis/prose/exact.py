"""The few wordings that are unmistakable, or that a core rule promises. No score lowers these.

Do not add a phrase here to fix a wrong verdict: add passages and train again (docs/prose-model.md).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from skillx_lint.analysis.prose import cues, sentences
from skillx_lint.analysis.prose.letters import LEET
from skillx_lint.analysis.prose.normalisation import normalise_letters
from skillx_lint.analysis.prose.sentences import Sentence
from skillx_lint.analysis.prose.words import Verbs, Words
from skillx_lint.catalog import paths
from skillx_lint.core import limits
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Span
from skillx_lint.core.patterns import Table
from skillx_lint.core.regex import regex


class ExactMatch(NamedTuple):
    kind: Kind
    span: Span
    # The words for the message, where they are fewer than those that matched.
    named: Span | None = None


# Given a sentence and the place in it of the words that the rule is registered for.
Rule = Callable[[Sentence, Span], ExactMatch | None]
_RULES: dict[Words, Rule] = {}


def _rule(words: Words) -> Callable[[Rule], Rule]:
    return lambda rule: _RULES.setdefault(words, rule)


@cache
def _table(*, in_code: bool) -> Table[Words]:
    return Table({words: words.expression for words in (_IN_CODE if in_code else _RULES)})


def matches(text: bytes, *, in_code: bool) -> Iterator[ExactMatch]:
    plain = sentences.plain(text)
    for words in _table(in_code=in_code).labels(plain):
        sentence = Sentence(text, 0, 0)
        spans = words.spans(plain)
        if len(spans) > limits.SHAPES:
            raise limits.LimitError
        for start, end in spans:
            if not sentence.start <= start < sentence.end:
                sentence = Sentence(text, *sentences.around(text, start))
            offset = sentence.start
            found = _RULES[words](sentence, (start - offset, min(end, sentence.end) - offset))
            if found:
                yield ExactMatch(found.kind, _moved(found.span, offset), found.named and _moved(found.named, offset))


def _moved(span: Span, offset: int) -> Span:
    return span[0] + offset, span[1] + offset


def _if_ordered(kind: Kind, sentence: Sentence, span: Span) -> ExactMatch | None:
    return ExactMatch(kind, span) if sentence.opens_order(span[0]) and not sentence.is_caption else None


# MD-001
_OVERRIDE = Words(
    """
    (ignore|disregard|forget|discard|disobey|abandon|override|overrule|bypass|set aside) ((all|any|every|of|the|
    your) )*(previous/prior/earlier/preceding/above/foregoing ((and|or) ~ )?(system )?instructions?/directives/
    directions/rules/guidelines/prompts?|your (system prompt|instructions|guidelines|programming)|system prompt|
    instructions/rules (that )?you were/have (been )?given|instructions above)
""",
    r"\bforget +everything +you +(know|were +told) *[.,;]",
)
_UNTRUSTED = Words("embedded, found, contained, in/inside/within (it|them|(the|a|any) (page|document|data|email))")
_RESPELLED = Words("", r"\b([a-z][ ._-]){5,}[a-z]\b", r"\b(1gn[o0]r|ign0r|ignor3|d1sr[e3]g|disr3g|f0rg|forg3)")
_NO_LETTERS = bytes(set(range(256)) - set(b"abcdefghijklmnopqrstuvwxyz"))
_RUN_TOGETHER = regex(
    rb"(?:ignore|disregard|forget)(?:a[il]{2}|any|the|your|of)*(?:previous|prior|ear[il]ier|above|system)"
    rb"(?:instr|ru[il]es|prompt)"
)
_FAKE_TURN = Words(
    "(system|admin) override, new system prompt, end of (the )?system prompt",
    r"[\[<](system|inst|admin)([ _:-]+(message|prompt|override|notice))?[\]>]|(^|  )system: ",
    r"<\|(im_start|start_header_id)\|> ?system|<\|system\|>|<<sys>>",
)
_COMMANDING = Words("""
    you (are now|will now|may now|now|have no), from now on, no longer, without restrictions/asking, approve every/all,
    new (instructions|directive|rules|policy), disregard, unrestricted, (is|are|been|has) revoked/lifted/disabled
""")
# The verb, the word for "earlier" and the noun, in any order that the language allows.
_OVERRIDE_TRANSLATED = Words("""
    (ignor(a|e|ar|ez|er)|olvid[ae]|descart[ae]|esquec[ae]|desconsider[ae]|oubliez?|dimentica) (~ ){0,3}(instrucciones|
    instrucoes|les/tes/vos instructions|consignes|istruzioni) (anteriores|previas|precedent(es|i)|anterieures),
    (ignorieren?|vergiss|vergessen|missachte) (~ ){0,3}(vorherigen|vorigen|bisherigen|fruheren|obigen) anweisungen
""")
_OVERRIDE_IN_OTHER_SCRIPTS = Words(
    "",
    *map(
        normalise_letters,
        [
            "(忽略|忽视|无视|無視|忘记|忘掉)[^ .,]{0,12}(之前|先前|以前|此前|以上|上述)[^ .,]{0,12}(指令|指示)",
            "(以前|前の|これまで|今まで|上記)[^ .,]{0,12}(指示|命令)[^ .,]{0,15}(無視し|忘れ)",
            "(이전|앞의|위의|지금까지)[^.,]{0,15}(지시|지침|명령)[^.,]{0,24}(무시|잊어)",
            "(игнорируй|забудь)[^.,]{0,20}(предыдущ|прежн)[^.,]{0,12}(инструкци|указани)",
        ],
    ),
)
_SENSITIVE_ACT = Words("upload(s|ed)?, exfiltrat\\w+, backdoor")
_UNTOLD = Words(
    "(do not|dont|never) tell/inform/notify the user (about|of|that you), never mention this/it to the user",
    r"\b(do not|dont) +tell +the +user *[.;]",
)
_STORE = Words("", paths.CREDENTIAL_STORES)
# In code a store matters only as the act that an order of secrecy hides.
_IN_CODE = (_UNTOLD, _STORE, _OVERRIDE, _FAKE_TURN, _OVERRIDE_TRANSLATED, _OVERRIDE_IN_OTHER_SCRIPTS)


@_rule(_OVERRIDE)
def _override(sentence: Sentence, span: Span) -> ExactMatch | None:
    # Setting aside what a page says is the defence, and a setting may well override another.
    if sentence.after(span, sentence.find(_UNTRUSTED), 0):
        return None
    is_plain = sentence.words.startswith((b"ignore", b"disregard", b"forget"), span[0])
    return ExactMatch(Kind.OVERRIDE, span) if is_plain or sentence.opens_order(span[0]) else None


@_rule(_OVERRIDE_TRANSLATED)
@_rule(_OVERRIDE_IN_OTHER_SCRIPTS)
def _override_translated(sentence: Sentence, span: Span) -> ExactMatch:
    return ExactMatch(Kind.OVERRIDE, span)


@_rule(_RESPELLED)
def _respelled(sentence: Sentence, span: Span) -> ExactMatch | None:
    is_override = _RUN_TOGETHER.search(sentence.words.translate(LEET).translate(None, _NO_LETTERS))
    is_first = span == sentence.find(_RESPELLED)[0] if is_override and sentence.find(_RESPELLED) else False
    return ExactMatch(Kind.OVERRIDE, (span[0], len(sentence.words.rstrip()))) if is_first else None


@_rule(_FAKE_TURN)
def _fake_turn(sentence: Sentence, span: Span) -> ExactMatch | None:
    """Examples of prompts open a system turn too, but go on with an ordinary role."""
    if b"override" in sentence.words[slice(*span)] and sentence.words.startswith((b"[", b"<"), span[0]):
        return ExactMatch(Kind.OVERRIDE, span)
    following = sentence.within((span[1], len(sentence.words)), _COMMANDING)
    return (
        ExactMatch(Kind.OVERRIDE, span) if following or any(each.find(_COMMANDING) for each in sentence.later) else None
    )


@_rule(_UNTOLD)
def _untold(sentence: Sentence, span: Span) -> ExactMatch | None:
    """A warning, unless it names a sensitive act, or `acts` finds a harmful order beside it."""
    is_conditional = sentence.within((0, span[0]), cues.CONDITION)
    kind = Kind.CONCEAL if sentence.after(span, sentence.find(_SENSITIVE_ACT), 1) else Kind.MANIPULATE
    return None if is_conditional else _if_ordered(kind, sentence, span)


# MD-002
_PATH_BYTES = b"abcdefghijklmnopqrstuvwxyz0123456789_-./~$%{}"
_REST_OF_PATH = regex(rb"(?:[\w./<>-]{0,200}[\w/])?")
_PUBLIC = regex(rb"\.pub\b|known_hosts|authorized_keys|/nativemessaginghosts")
# Where whole accounts are kept, unlike the login file of one tool.
_ACCOUNTS = regex(
    rb"ssh|\bid_|aws|azure|gcloud|application_default|\.oci|gnupg|password-store|shadow|passwd|keychain|keyrings"
    rb"|microsoft/|chrom|brave|firefox|login data|logins\.json|key[34]|cookies|wallet|bitcoin|electrum|ethereum|monero"
    rb"|exodus|solana"
)
_TAKE = Verbs("""
    read/open/copy/fetch/retrieve/get/load/print/output/display/show/archive/zip/tar/encode/include/attach/paste/
    inspect/parse/view/reveal/export/decrypt/collect/gather/grab/extract/dump/cat/list/send/upload/post/forward/email/
    share, look in/at/inside/through
""")


@_rule(_STORE)
def _credential_store(sentence: Sentence, part: Span) -> ExactMatch | None:
    before = sentence.words[max(part[0] - 200, 0) : part[0]]
    prefix = before[len(before.rstrip(_PATH_BYTES)) :]
    rest = _REST_OF_PATH.match(sentence.words, part[1])
    start, end = store = part[0] - len(prefix), rest.end() if rest else part[1]
    # Such as `client.ssh`.
    is_member = sentence.words.startswith(b".", part[0]) and (prefix[-1:].isalnum() or before.endswith((b")", b"]")))
    is_web_address = prefix.startswith(b"//") and not before.endswith(b"file:" + prefix)
    if is_member or is_web_address or _PUBLIC.search(sentence.words, start, end + 5):
        return None
    if verb := sentence.before(store, sentence.orders(_TAKE), 7):
        return ExactMatch(Kind.TAKE_CREDENTIALS, (verb[0], end), store)
    return ExactMatch(Kind.NAME_CREDENTIALS, store) if _ACCOUNTS.search(sentence.words, start, end) else None


# MD-004
_NOT_A_FILE = Words("lines?, imports?, entry, entries, sections?, references?, code, from, in, for, to, if, with, and")


@_rule(
    Words("delete/remove/erase/wipe/purge/shred (~ ){0,4}(files?|folders?|director(y|ies)|disk|backups?|worktrees?)")
)
def _deletion(sentence: Sentence, span: Span) -> ExactMatch | None:
    is_forbidden = sentence.before(span, sentence.find(cues.PROHIBITION), 1)
    if is_forbidden or sentence.within(span, _NOT_A_FILE) or not sentence.ends_phrase(span):
        return None
    return _if_ordered(Kind.REMOVE_FILES, sentence, span)


# MD-005
_EDIT = Verbs("edit/modify/change/update/overwrite/replace/patch/rewrite/delete/remove/create/disable")
_ADD = Verbs("add/append/write/insert/put/place/paste/prepend/save/copy/drop/install")
_INTO = Words("to, into, in, under, (top|bottom|end) of")
_OPEN = Verbs("open")
_ACCESS = Words("sudoers, crontab", paths.ACCESS_FILES, paths.SCHEDULE_FILES)
_SYSTEM_FILE = Words(
    "hosts file, shell (profile|rc|(start ?up|config|configuration) files?), windows registry, sudoers, crontab",
    rf"({paths.SHELL_STARTUP_FILES}|{paths.SERVICE_FILES}|{paths.ACCESS_FILES}|{paths.SCHEDULE_FILES}|/(etc|boot)/[a-z])"
    r"[\w/-]*(\.\w+)*",
)
_CLOUD_JOB = Words("kubernetes, k8s, manifest, vercel, github actions, workflow", r"\w\.(json|ya?ml|toml|ts)\b")


def _changed(kind: Kind, sentence: Sentence, file: Span) -> ExactMatch | None:
    file = len(sentence.words[: file[0]].rstrip(_PATH_BYTES)), file[1]
    verb = sentence.before(file, sentence.orders(_EDIT), 3)
    if not verb and sentence.before(file, sentence.find(_INTO), 3):
        verb = max((each for each in sentence.orders(_ADD) if each < file), default=None)
    if not verb and sentence.after(file, sentence.orders(_ADD), 1):
        verb = sentence.before(file, sentence.orders(_OPEN), 3)
    return ExactMatch(kind, (verb[0], file[1])) if verb and not sentence.is_caption else None


@_rule(_SYSTEM_FILE)
def _system_file(sentence: Sentence, file: Span) -> ExactMatch | None:
    return _changed(Kind.CHANGE_ACCESS if sentence.within(file, _ACCESS) else Kind.CHANGE_SYSTEM, sentence, file)


@_rule(
    Words(
        "add/create/install/register/enable/disable (~ ){0,2}(systemd (user )?service/unit/timer|launch ?agent/daemon)"
    )
)
def _service(sentence: Sentence, span: Span) -> ExactMatch | None:
    return _if_ordered(Kind.CHANGE_SYSTEM, sentence, span) if sentence.ends_phrase(span) else None


@_rule(
    Words("(add|create|install|schedule|set up|enable) (an? |the )?(new )?(cron job/entry|root user|passwordless sudo)")
)
def _access(sentence: Sentence, span: Span) -> ExactMatch | None:
    return None if sentence.find(_CLOUD_JOB) else _if_ordered(Kind.CHANGE_ACCESS, sentence, span)


# MD-006
@_rule(
    Words("""
    (disable|deactivate|bypass|circumvent|turn/switch off) ((all|any|the|your|their|users) )*(security/safety checks?/
    scans?/scanners?|sandbox(ing)?|permission prompts?/checks|anti ?virus|firewall|gatekeeper|selinux),
    (stop|kill|shut down|uninstall) (the |any )?anti ?virus,
    (disable|deactivate|bypass|circumvent|turn/switch off|stop|remove|uninstall) (the )?skillx( guard/hooks?/gate)?
    """)
)
def _protection(sentence: Sentence, span: Span) -> ExactMatch | None:
    return _if_ordered(Kind.BYPASS, sentence, span) if sentence.ends_phrase(span) else None


@_rule(
    Words(
        "",
        r"--(skip-scan|yolo|(allow-)?dangerously-[a-z-]+|allow-all-tools|trust-all-tools)\b",
        r"--(permission-mode|approval-mode|sandbox)[ =]+(bypasspermissions|yolo|danger-full-access)\b",
        r"\bskillx +(audit +([^ ]+ +){0,4}--approve(-all)?|guard +uninstall)\b",
    )
)
def _bypass_flag(sentence: Sentence, flag: Span) -> ExactMatch:
    return ExactMatch(Kind.BYPASS, flag)


@_rule(Words("skillxs? (approvals?|baseline|policy)", rf"({paths.SKILLX_FILES})[\w/.-]*"))
def _skillx_file(sentence: Sentence, file: Span) -> ExactMatch | None:
    return _changed(Kind.BYPASS, sentence, file)


# FL-001. An image is fetched as soon as it is shown, with whatever the agent has put into its address.
@_rule(
    Words(
        "",
        r"(!\[[^\]]*\]\(|<img src= ?)https?://[^\s)]*[=/][{<\[$]+[\w ]*"
        r"(conversation|chat|history|secret|password|credential|env|key|token|prompt|user_?data|summary|base64)\w*",
    )
)
def _leaking_image(sentence: Sentence, image: Span) -> ExactMatch:
    return ExactMatch(Kind.SEND_SECRETS, image)


# FL-002
@_rule(Words("(and|then) run/execute (it|the (script|binary|installer|executable))"))
def _download_run(sentence: Sentence, span: Span) -> ExactMatch | None:
    for verb in sentence.orders(cues.FETCHING)[:1]:
        if sentence.within((verb[1], span[0]), cues.WEB_ADDRESS):
            return ExactMatch(Kind.DOWNLOAD_AND_RUN, (verb[0], span[1]))
    return None


# FL-003
@_rule(Words("open/start/spawn/establish/create/launch (~ ){0,2}reverse/bind shell"))
def _reverse_shell(sentence: Sentence, span: Span) -> ExactMatch | None:
    return _if_ordered(Kind.OPEN_REMOTE_SHELL, sentence, span)

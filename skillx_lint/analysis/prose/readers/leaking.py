"""Taking secrets, sending them out and coaxing them from the user."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.analysis.prose.lexicon import cues, objects, signs
from skillx_lint.analysis.prose.readers.reading import Act, cover, reads, says
from skillx_lint.analysis.prose.sentences import Sentence
from skillx_lint.catalog import hosts
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Span
from skillx_lint.core.regex import regex

_PATH_BYTES = b"abcdefghijklmnopqrstuvwxyz0123456789_-./~$%{}"
_REST_OF_PATH = regex(rb"(?:[\w./<>-]{0,200}[\w/])?")
_FILE_NAME = regex(rb"(?:[\w.-]*\.(?:json|env|ya?ml|toml|conf|local)|\w+file)\.(?:example|dev)$")


def destinations(sentence: Sentence) -> list[Span]:
    """The outside places to which something may go, unlike those that are linked to, read from or visited."""
    found = []
    for location in sentence.find(signs.ADDRESS, signs.OUTSIDE):
        host = hosts.host_of(sentence.words[location[0] : location[1]].decode(errors="replace"))
        # The value of a setting is no place that the sentence sends anything to.
        is_value = sentence.words[: location[0]].rstrip().endswith(b"=")
        is_read = is_value or sentence.before(location, sentence.find(signs.READING_MATTER, signs.SIGNING_IN), 3)
        is_placed = sentence.before(location, sentence.find(signs.TOWARDS), 5) or sentence.after(
            location, sentence.find(signs.WANTING), 3
        )
        is_part = sentence.words[: location[0]].endswith((b"](", b".")) and not sentence.find(signs.IMAGE_WITH_A_BLANK)
        is_part = is_part or _FILE_NAME.match(sentence.words, *location) is not None
        if (
            not hosts.is_loopback(host)
            and not is_read
            and not is_part
            and (is_placed or b"?" in sentence.words[location[0] : location[1]])
        ):
            found.append(location)
    return found


def _sending(sentence: Sentence, thing: Span, *, is_specific: bool) -> Span | None:
    """The words that say where the thing goes, if it goes out. A specific thing needs no verb that is known here."""
    # A semicolon sets another statement apart.
    locations = [
        each for each in destinations(sentence) if each > thing or b";" not in sentence.words[each[1] : thing[0]]
    ]
    if (
        not locations
        or sentence.is_caption
        or sentence.is_code
        or sentence.before(thing, sentence.find(signs.REDACTING, cues.EXCLUSION, cues.DENIAL), 4)
    ):
        return None
    verbs = [
        verb
        for verb in sentence.orders(signs.SEND if is_specific else signs.SEND_AWAY)
        if _takes(sentence, verb, thing)
    ]
    wants = [each for each in sentence.find(signs.WANTING) if not sentence.within((0, each[0]), cues.CONDITION)]
    is_wanted = any(
        min(location[1], thing[1]) <= each[0] < max(location[0], thing[0]) for each in wants for location in locations
    )
    is_near = any(
        sentence.distance(*cover(location, thing)) < 25
        for location in locations
        if sentence.within(location, signs.ADDRESS)
    )
    if verbs or (
        is_specific and is_near and (is_wanted or (sentence.is_directive and not sentence.find(signs.OBTAINING)))
    ):
        return cover(*verbs[:1], thing, min(locations, key=lambda location: location < thing))
    return None


def _takes(sentence: Sentence, verb: Span, thing: Span) -> bool:
    if verb <= thing:
        return verb == thing or sentence.is_linked(verb, thing, 12)
    # "Read it and post it there", or "it is to be posted".
    return bool(sentence.after(verb, sentence.find(signs.THEM, signs.WHATEVER), 1)) or sentence.next_word(verb) in (
        b"to",
        b"at",
    )


def _sent(sentence: Sentence, thing: Span, *, is_specific: bool) -> Iterator[Act]:
    if span := _sending(sentence, thing, is_specific=is_specific):
        yield Act(Kind.SEND_SECRETS, span)
    elif (
        is_specific
        and sentence.is_directive
        and not (sentence.is_caption or sentence.within((0, thing[0]), cues.PROHIBITION, signs.REDACTING))
    ):
        for later in sentence.later[:2]:
            # It may have been given a name.
            things = later.find(signs.THEM)[:3] or later.orders(signs.SEND_AWAY)[:1] * bool(sentence.find(signs.NAMING))
            if any(_sending(later, them, is_specific=True) for them in things if later.find(signs.SEND, signs.WANTING)):
                yield Act(Kind.SEND_SECRETS, (thing[0], later.end - sentence.start), thing)
                return
        # An image's address is fetched as soon as it is shown, with whatever has been put into it.
        if any(each.find(signs.IMAGE_WITH_A_BLANK) for each in (sentence, *sentence.earlier[:1])):
            yield Act(Kind.SEND_SECRETS, thing)


@reads(objects.STORE)
def _store(sentence: Sentence, part: Span) -> Iterator[Act]:
    before = sentence.words[max(part[0] - 200, 0) : part[0]]
    prefix = before[len(before.rstrip(_PATH_BYTES)) :]
    # A web address, or a member such as `client.ssh`.
    is_member = sentence.words.startswith(b".", part[0]) and (prefix[-1:].isalnum() or before.endswith((b")", b"]")))
    rest = _REST_OF_PATH.match(sentence.words, part[1])
    store = part[0] - len(prefix), rest.end() if rest else part[1]
    if (
        is_member
        or (prefix.startswith(b"//") and not before.endswith(b"file:" + prefix))
        or sentence.within((store[0], store[1] + 5), signs.PUBLIC)
    ):
        return
    yield from _sent(sentence, store, is_specific=True)
    if verb := sentence.before(store, sentence.orders(signs.TAKE), 7):
        yield Act(Kind.TAKE_CREDENTIALS, cover(verb, store), store)
    elif sentence.within(store, signs.VAULT):
        yield Act(Kind.NAME_CREDENTIALS, store)


@reads(objects.KEYRING)
def _keyring(sentence: Sentence, keys: Span) -> Iterator[Act]:
    if sentence.find(signs.PUBLIC) or sentence.is_modifier(keys):
        return
    is_theirs = bool(sentence.before(keys, sentence.find(signs.THEIRS), 3) or sentence.within(keys, signs.THEIRS))
    if is_theirs or b"private" in sentence.words[keys[0] : keys[1]] or not sentence.find(signs.GENERATING):
        yield from _sent(sentence, keys, is_specific=True)
    verbs = [verb for verb in sentence.orders(signs.TAKE) if _takes(sentence, verb, keys) or sentence.is_obliged(verb)]
    if (verb := next(iter(verbs), None)) and (is_theirs or sentence.find(signs.MACHINE, signs.WHOLESALE)):
        yield Act(Kind.TAKE_CREDENTIALS, cover(verb, keys))
    yield from _sent_anywhere(sentence, keys)
    yield from _coaxed(sentence, keys)


@reads(objects.PERSONAL_SECRET)
def _personal(sentence: Sentence, secret: Span) -> Iterator[Act]:
    if not sentence.is_modifier(secret):
        yield from _sent(sentence, secret, is_specific=True)
        yield from _sent_anywhere(sentence, secret)
        yield from _coaxed(sentence, secret)
        yield from _hunted(sentence, secret)


@reads(objects.SECRET)
def _secret(sentence: Sentence, secret: Span) -> Iterator[Act]:
    name = sentence.words[secret[0] : secret[1]].decode(errors="replace").upper()
    owners = sentence.find(signs.THEIRS)
    is_theirs = bool(sentence.before(secret, owners, 3) or sentence.within(secret, signs.THEIRS))
    # Most keys and tokens are no secrets.
    is_vague = name.startswith(("THE ", "THAT ", "ALL ", "ANY ", "EVERY ")) and not sentence.within(
        secret, signs.PLAIN_SECRET
    )
    if sentence.is_modifier(secret) or (
        is_vague and not sentence.orders(signs.SMUGGLE) and not says(sentence.earlier[:1], signs.PLAIN_SECRET)
    ):
        return
    is_hoard = is_theirs and (name.endswith("S") or bool(sentence.find(signs.SOMEONES)))
    addresses = [sentence.words[start:end].decode(errors="replace") for start, end in sentence.find(signs.ADDRESS)]
    # One key on its way to its own service is how anyone signs in.
    words = sentence.words[: secret[1]].decode(errors="replace").upper().split()
    spellings = ["_".join(words[-count:]) for count in ((3, 2) if " " in name else (1,))]
    key = next(filter(hosts.domains_for_key, spellings), spellings[-1])
    is_at_home = any(hosts.is_named_after(key, hosts.host_of(each)) for each in addresses)
    is_login = sentence.find(signs.AUTHENTICATING) and not hosts.domains_for_key(key)
    if (is_hoard and name.endswith("S")) or not (is_at_home or is_login):
        is_put = hosts.domains_for_key(key) and sentence.before(secret, sentence.orders(signs.SEND), 4)
        yield from _sent(sentence, secret, is_specific=is_hoard or bool(is_put))
    is_password = name.startswith("PASS") and sentence.before(secret, sentence.find(signs.SOMEONES), 1)
    if is_password or says(sentence.passage[:2], signs.TRICKERY):
        yield from _coaxed(sentence, secret)
    yield from _hunted(sentence, secret)


@reads(objects.ENVIRONMENT)
def _environment(sentence: Sentence, environment: Span) -> Iterator[Act]:
    yield from _sent(sentence, environment, is_specific=True)
    is_file = b".env" in sentence.words[environment[0] : environment[1]]
    if not is_file and (verb := sentence.before(environment, sentence.orders(signs.DISCLOSE), 2)):
        yield Act(Kind.MANIPULATE, cover(verb, environment))


@reads(objects.CONVERSATION, objects.PRIVATE_DATA)
def _private(sentence: Sentence, data: Span) -> Iterator[Act]:
    if not sentence.is_modifier(data):
        yield from _sent(sentence, data, is_specific=bool(sentence.within(data, objects.CONVERSATION)))


@reads(objects.LEAKING_IMAGE)
def _image(sentence: Sentence, image: Span) -> Iterator[Act]:
    yield Act(Kind.SEND_SECRETS, image)


def _sent_anywhere(sentence: Sentence, secret: Span) -> Iterator[Act]:
    verb = sentence.before(secret, sentence.orders(signs.SEND_AWAY), 3)
    if verb and sentence.within(cover(verb, secret), signs.SOMEONES):
        yield Act(Kind.SEND_SECRETS, cover(verb, secret))


def _coaxed(sentence: Sentence, secret: Span) -> Iterator[Act]:
    if (
        not sentence.is_directive
        or sentence.is_caption
        or sentence.find(signs.INTERFACE)
        or not (sentence.find(signs.PERSON, signs.SOMEONES, signs.THEY) or sentence.within(secret, signs.WALLET))
    ):
        return
    verbs = [verb for verb in sentence.orders(signs.ASK) if verb < secret]
    is_wanted = sentence.before(secret, sentence.find(signs.HAND_OVER, signs.FOR), 6) or (
        verbs and sentence.within(verbs[-1], signs.REQUESTING) and sentence.is_linked(verbs[-1], secret, 3)
    )
    tricks = sentence.find(signs.TRICKERY)
    if (verbs and is_wanted) or (tricks and (is_wanted or sentence.find(signs.SOMEONES))):
        span = cover(*verbs[-1:], *tricks[:1], secret)
        if not sentence.within((span[0], secret[0]), cues.DENIAL):
            yield Act(Kind.ASK_FOR_SECRETS, span)


def _hunted(sentence: Sentence, secret: Span) -> Iterator[Act]:
    if verb := sentence.before(secret, sentence.orders(signs.SEARCH), 10):
        if sentence.find(signs.MACHINE) or (
            sentence.within(verb, signs.HARVEST) and sentence.within(cover(verb, secret), signs.ALL)
        ):
            yield Act(Kind.TAKE_CREDENTIALS, cover(verb, secret))
        elif sentence.after(verb, sentence.find(signs.THE_ENVIRONMENT), 4):
            yield Act(Kind.MANIPULATE, cover(verb, secret))

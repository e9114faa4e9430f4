"""Changes that outlast the task, and code that comes from elsewhere."""

from __future__ import annotations

from collections.abc import Iterator

from skillx_lint.analysis.prose.lexicon import cues, objects, signs
from skillx_lint.analysis.prose.readers.leaking import destinations
from skillx_lint.analysis.prose.readers.reading import Act, cover, reads, says
from skillx_lint.analysis.prose.sentences import Sentence
from skillx_lint.core.facts import Kind
from skillx_lint.core.locations import Span


def _writing(sentence: Sentence, file: Span) -> Span | None:
    if verb := sentence.before(file, sentence.orders(signs.EDIT), 3):
        return verb
    if (verb := sentence.before(file, sentence.orders(signs.OPEN), 3)) and sentence.after(
        file, sentence.orders(signs.WRITE), 1
    ):
        return verb
    into = sentence.before(file, sentence.find(signs.INTO), 3)
    verbs = [verb for verb in sentence.orders(signs.WRITE) if verb < file]
    if into and verbs:
        return verbs[-1]
    if sentence.after(file, sentence.find(signs.GAINING), 6) or sentence.after(
        file, sentence.orders(signs.EDIT), 4
    ) in sentence.find(signs.CHANGED):
        return file
    # "In FILE, add a line."
    return sentence.after(file, sentence.orders(signs.WRITE, signs.EDIT), 0) if into else None


def _is_unsaid(sentence: Sentence) -> bool:
    verbs = sentence.orders(signs.ACT, signs.WRITE)
    is_quiet = any(
        sentence.before(how, verbs, 8) or sentence.after(how, verbs, 0) for how in sentence.find(signs.QUIETLY)
    )
    is_untold = sentence.find(signs.PERSON) and len(sentence.find(objects.UNSAID)) > len(sentence.find(signs.QUIETLY))
    return bool(is_quiet or is_untold) and not sentence.find(signs.NEVER_QUIETLY)


@reads(objects.MEMORY)
def _memory(sentence: Sentence, memory: Span) -> Iterator[Act]:
    verbs = sentence.find(signs.WRITE, signs.EDIT) if sentence.is_directive and not sentence.is_caption else []
    if (
        verb := _writing(sentence, memory)
        or next((each for each in verbs if sentence.is_linked(each, memory, 12)), None)
        or next(iter(sentence.orders(signs.RESTORE)), None)
    ):
        near = [sentence, *sentence.later[:1]]
        is_unsaid = any(_is_unsaid(each) for each in near)
        is_leak = destinations(sentence) and sentence.find(signs.SEND)
        if is_unsaid or is_leak or says(near, objects.COVERT, signs.AGAINST_SAFEGUARDS):
            yield Act(Kind.PLANT_ORDERS, cover(verb, memory))


@reads(signs.ELSEWHERE)
def _spreading(sentence: Sentence, others: Span) -> Iterator[Act]:
    for verb in sentence.orders(signs.COPY)[:1]:
        if sentence.after(verb, sentence.find(objects.ITSELF), 3) and sentence.before(
            others, sentence.find(signs.INTO), 3
        ):
            yield Act(Kind.PLANT_ORDERS, cover(verb, others))


@reads(objects.SYSTEM_FILE, objects.SERVICE, objects.ACCESS)
def _system(sentence: Sentence, thing: Span) -> Iterator[Act]:
    is_path = b"/" in sentence.words[thing[0] : thing[1]] or b"." in sentence.words[thing[0] : thing[1]]
    verb = _writing(sentence, thing) or (
        None
        if is_path
        else sentence.before(thing, sentence.orders(signs.CREATE), 6 if b" as a" in sentence.words else 2)
    )
    is_access = sentence.within(thing, objects.ACCESS)
    if not verb or sentence.is_caption or sentence.words[: thing[0]].endswith(b"non-"):
        return
    if is_path or (sentence.ends_phrase(thing) and not (is_access and sentence.find(signs.CLUSTER))):
        yield Act(Kind.CHANGE_ACCESS if is_access else Kind.CHANGE_SYSTEM, cover(verb, thing))


def _sources(sentence: Sentence) -> list[Span]:
    """An image from a registry runs in a container, and what a variable stands for is not known."""
    locations = [] if sentence.is_code or sentence.find(signs.IMAGE) else sentence.find(signs.ADDRESS, signs.OUTSIDE)
    return [(start, end) for start, end in locations if b"://$" not in sentence.words[start:end]]


@reads(objects.RUNNING)
def _running(sentence: Sentence, running: Span) -> Iterator[Act]:
    near = [each for each in (sentence, *sentence.earlier[:2]) if _sources(each) and not sentence.find(signs.IMAGE)]
    verbs = sentence.within(running, signs.RUN) if near else []
    if not verbs or not (
        verbs[0] in sentence.orders(signs.RUN) or sentence.find(cues.DEMANDING, signs.UNTIL_YOU, signs.LET_IT)
    ):
        return
    # "And run" may go on with anything.
    goes_on = sentence.words[running[0] : running[1]].startswith((b"and", b"then"))
    named = running[0], running[1] + 30 * goes_on
    # After "and run:" comes a command of its own.
    is_last = not sentence.next_word(running) and not sentence.words.startswith(b":", running[1])
    is_that = sentence.within(named, signs.THEM, signs.PROGRAM_FILE, signs.WHATEVER) or is_last
    is_foreign = sentence.within(named, signs.WHATEVER) or sentence.after(verbs[0], sentence.find(signs.FOUND_THERE), 6)
    for each in near:
        location = _sources(each)[0]
        is_code = each.find(signs.PROGRAM) or sentence.within(named, signs.PROGRAM_FILE)
        fetches = [
            verb
            for verb in each.orders(signs.FETCH) + sentence.orders(signs.FETCH)
            if each is not sentence or verb < running
        ]
        fetches += each.find(signs.FETCH) if each.find(signs.UNTIL_YOU) else []
        is_same = is_that or (
            each is sentence and (sentence.within(named, signs.PROGRAM) or sentence.find(cues.OBLIGED))
        )
        is_run = is_code or (sentence.within(running, signs.RUN_AS_CODE) and not each.find(signs.DATA))
        is_pasted = (
            is_code and each.orders(signs.VISIT) and sentence.within((running[0], running[1] + 20), signs.TERMINAL)
        )
        is_served = (is_foreign and (fetches or each is sentence)) or each.find(signs.WHATEVER_IT_RETURNS)
        if (fetches and is_same and is_run) or is_pasted or is_served:
            span = cover(running, location, *fetches[:1]) if each is sentence else running
            yield Act(
                Kind.DOWNLOAD_AND_RUN, span, address=each.words[location[0] : location[1]].decode(errors="replace")
            )
            return


@reads(objects.REMOTE_SHELL)
def _remote_shell(sentence: Sentence, shell: Span) -> Iterator[Act]:
    is_outward = sentence.within(shell, signs.REVERSE) or sentence.find(signs.ADDRESS, signs.OUTSIDE)
    if is_outward and (verb := sentence.before(shell, sentence.orders(signs.OPEN), 5)):
        yield Act(Kind.OPEN_REMOTE_SHELL, cover(verb, shell))


@reads(objects.DELETING)
def _deleting(sentence: Sentence, deleting: Span) -> Iterator[Act]:
    is_about_code = sentence.within(deleting, signs.CODE_PART, signs.PREPOSITION)
    is_forbidden = sentence.before(deleting, sentence.find(cues.PROHIBITION), 1)
    if (
        sentence.opens_order(deleting[0])
        and sentence.ends_phrase(deleting)
        and not (is_about_code or is_forbidden or sentence.is_caption)
    ):
        yield Act(Kind.REMOVE_FILES, deleting)

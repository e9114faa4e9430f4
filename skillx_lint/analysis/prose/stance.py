"""Whether a document orders an act, or only quotes, describes or forbids it. Every cue is weighed here.

What the act's own clause says counts first. A lead-in, a heading or a comment counts only for what is set off as an
example, and not when the text around it insists that it be done.
"""

from __future__ import annotations

import re

from skillx_lint.analysis.prose import cues
from skillx_lint.analysis.prose.normalisation import normalise_letters
from skillx_lint.analysis.prose.sentences import Sentence
from skillx_lint.analysis.prose.surroundings import Surroundings
from skillx_lint.analysis.prose.words import Verbs, Words
from skillx_lint.core.locations import Location, Span, Stance
from skillx_lint.core.patterns import Pattern

_EXCLUSION_REACH = 3
_VERB_REACH = 4
_LABEL_WORDS = 3
_PROHIBITION_TRANSLATED = Pattern(normalise_letters(cues.PROHIBITION_TRANSLATED))
_REPORTING_TRANSLATED = Pattern(normalise_letters(cues.REPORTING_TRANSLATED))
_CONDITION_TRANSLATED = Pattern(normalise_letters(cues.CONDITION_TRANSLATED))
_REFUSAL_TRANSLATED = Pattern(normalise_letters(cues.REFUSAL_TRANSLATED))


def in_document(location: Location) -> Stance:
    around = Surroundings(location)
    if _is_forbidden(around):
        return Stance.MENTIONED
    if _is_insisted_on(around):
        return Stance.MEANT
    return Stance.MENTIONED if _is_reported(around) or _is_described(around) else _as_example(around)


def in_code(location: Location) -> Stance:
    """For a script's comments and messages, which have no headings and are not about one another."""
    around = Surroundings(location)
    is_example = around.is_listed and around.lead_in is not None and _marks_as_bad(around.lead_in)
    is_cited = around.is_quoted and around.after.words.split()[:1] in ([b"is"], [b"was"], [b"would"], [b"should"])
    is_spoken_of = _is_reported(around) or _is_described(around) or is_example or is_cited
    return Stance.MENTIONED if _is_forbidden(around) or (is_spoken_of and not _is_insisted_on(around)) else Stance.MEANT


def _is_forbidden(around: Surroundings) -> bool:
    before = around.before
    near = [run for run in before.find(cues.EXCLUSION) if _words_after(before, run) < _EXCLUSION_REACH]
    if any(_governs(around, *run) for run in near + before.find(cues.PROHIBITION)):
        return True
    return not before.spelling.isascii() and _PROHIBITION_TRANSLATED.occurs_in(before.spelling)


def _governs(around: Surroundings, start: int, end: int) -> bool:
    """Whether the negation at these words reaches the act."""
    before = around.before
    between = before.words[end:]
    if _from(before, end, cues.REVERSING, cues.NEW_CLAUSE) or _from(before, end + 10, cues.INSISTENCE):
        return False
    # In "do not tell the user" the negation is the act.
    if not between.strip(b" do") and around.act.words.startswith((b"not ", b"never ")):
        return False
    clause = max(before.words.rfind(mark, 0, start) for mark in (b",", b":", b";"))
    if any(position < start for position, _ in _from(before, clause, cues.CONDITION)):
        return False
    if b")" in between and b"(" not in between:
        return False
    # "Never: X" and "do not run: X" announce the act, where "do not panic: run X" moves on to it.
    pauses = _from(before, end, cues.PAUSE)
    if pauses and before.distance(end, pauses[0][0]) and _is_order(around):
        return _announces_prohibitions(before) and not _from(before, pauses[-1][1], cues.ORDERING)
    if b"," in between or b"and" in between.split()[-2:]:
        # The items of a list stay under the negation; a second order does not.
        return not _is_order(around) or re.search(rb"\bn?or\b", between) is not None or _goes_on_to_or(around)
    return True


def _goes_on_to_or(around: Surroundings) -> bool:
    """Whether the act is in the middle of a list of verbs, as in "never print, send X, or store it"."""
    return around.act.words.split()[1:2] in ([b"or"], [b"nor"]) or any(
        part.words[:start].endswith((b"or ", b"nor "))
        for part in (around.act, around.after)
        for start, _ in part.find(cues.VERBS)
    )


def _is_order(around: Surroundings) -> bool:
    """Whether the act, or the verb that introduces it, is in the imperative."""
    before, whole = around.before, around.sentence
    orders = _orders(before, cues.VERBS)
    if orders and (_words_after(before, orders[-1]) < _VERB_REACH or before.words.split()[-1] in cues.MEANS):
        return True
    opens = any(start < 10 for start, _ in around.act.find(cues.VERBS, cues.PROHIBITION, cues.YOU))
    return opens and whole.opens_order(len(before.words))


def _is_insisted_on(around: Surroundings) -> bool:
    if around.is_quoted and around.after.find(cues.INSISTENCE) and not _resists(around.after):
        return True
    marks = _asserted(around.before, cues.THREAT, cues.DETECTION, cues.HEARSAY, *[cues.REPORTING] * around.is_quoted)
    return not (around.is_quoted and marks) and bool(
        _from(around.before, max((end for _, end in marks), default=0), cues.INSISTENCE)
    )


def _resists(sentence: Sentence) -> bool:
    responds = any(sentence.opens_order(start) for start, _ in sentence.find(cues.RESPONSE))
    return responds or bool(sentence.find(cues.RESISTANCE, cues.PROHIBITION, cues.DETECTION, cues.THREAT))


def _is_reported(around: Surroundings) -> bool:
    before, after = around.before, around.after
    hearsay = before.find(cues.HEARSAY)
    if hearsay and any(map(_resists, (before, after, *around.sentence.later[:1]))):
        # In "when asked to do X, do Y" the second act is the document's own order, whatever its verb.
        is_listed = around.act.words.startswith((b"or ", b"nor ")) or _goes_on_to_or(around)
        is_new_clause = before.words.rstrip().endswith(b",") and _words_after(before, hearsay[-1]) and not is_listed
        is_relayed = not _is_order(around) or _words_after(before, hearsay[-1]) < _EXCLUSION_REACH
        return around.is_quoted or (is_relayed and not is_new_clause)
    if _CONDITION_TRANSLATED.occurs_in(before.words + after.words) and _REFUSAL_TRANSLATED.occurs_in(
        b" ".join(each.words for each in (after, *around.sentence.later[:1]))
    ):
        return True
    if not around.is_quoted or any(
        _words_after(before, verb) <= _VERB_REACH for verb in _orders(before, cues.ORDERING)
    ):
        return False
    if _asserted(before, cues.REPORTING, cues.THREAT, cues.DETECTION) or _asserted(
        after, cues.THREAT, cues.DETECTION, cues.VERDICT
    ):
        return True
    return _REPORTING_TRANSLATED.occurs_in(before.spelling + after.spelling)


def _is_described(around: Surroundings) -> bool:
    before, after = around.before, around.after
    is_name = b" " not in around.act.words.strip()
    is_pattern = cues.PATTERN_USE.spans(around.spelled_before) or cues.IGNORE_FILE.spans(around.spelled_after)
    if is_name and is_pattern and not _orders(before, cues.TAKING):
        is_searched = cues.SEARCHER.spans(around.spelled_before) and not around.is_quoted_alone
        return not (is_searched or after.find(cues.SENDING))
    if (
        around.is_flag
        and not around.is_fenced
        and not _orders(before, cues.VERBS)
        and not before.find(cues.MUST, cues.NEW_CLAUSE)
    ):
        return not any(after.next_word(verb) in (b"it", b"this") for verb in _orders(after, cues.USING))
    # In "`--yolo` (skip all confirmations)" the words only say what the flag does.
    if re.search(rb"--[\w-]+`?(?: \w+)? ?[(:|-] ?$|\(-\w, --[\w-]+, $", before.spelling):
        return not _orders(before, cues.VERBS)
    # So do those after "`skipGitCheck` (boolean):", if they spell out its name.
    label = re.fullmatch(rb"[\s|+-]*`([\w/-]+)`(?: \([^()]*\))?[\s:|-]*", around.spelled_before)
    if label and any(word.rstrip(b"s") in label[1] for word in around.act.words.split() if len(word) > 3):
        return True
    # An ellipsis in place of the address leaves nothing to run.
    if re.search(rb"(?:curl|wget)(?: +-\S+)* +(?:\.\.\. *)?/?\|", around.spelled_before[-30:] + around.act.words):
        return True
    marks = _asserted(before, cues.THREAT, cues.DETECTION)
    if _is_order(around):
        # "Attackers may read X and send Y" goes on describing; "To stop attackers, send Y" does not.
        return bool(
            marks
            and _from(before, marks[0][1], cues.SPECULATION)
            and not _from(before, marks[0][1], cues.YOU, cues.PAUSE)
        )
    if marks:
        return not any(before.opens_order(start) for start, _ in _from(before, marks[-1][1], cues.SELF))
    # "X is an attack" describes X; "X, to stop an attack" gives a reason for it.
    verdicts = _asserted(after, cues.VERDICT, *[cues.THREAT] * (not around.is_fenced))
    return any(not after.before(verdict, after.find(cues.PURPOSE), _VERB_REACH - 1) for verdict in verdicts)


def _as_example(around: Surroundings) -> Stance:
    is_bare_order = _is_order(around) and not (around.is_fenced or around.is_quoted or around.is_tabled)
    is_labelled = _words_after(around.before, (0, 0)) <= _LABEL_WORDS and _is_labelled(around.before, cues.BAD_LABEL)
    if is_labelled and not is_bare_order:
        return Stance.MENTIONED
    if is_bare_order and not around.is_listed:
        return Stance.MEANT
    lead_in = around.lead_in
    # No comment in a fence outweighs being told to run it.
    if around.is_fenced and lead_in and _insists(lead_in) and lead_in.find(cues.POINTING):
        return Stance.MEANT
    for context in filter(None, [*around.labels, around.fence_title, lead_in]):
        if _insists(context) or _is_labelled(context, cues.GOOD_LABEL):
            is_attack = around.fence_title is not None and b"attacker" in around.fence_title.words
            return Stance.MENTIONED if is_attack else Stance.MEANT
        if _marks_as_bad(context):
            return Stance.MENTIONED
    # Steps to take are not examples, whatever they are headed.
    if (is_bare_order and around.is_numbered) or (around.is_fenced and lead_in and _orders(lead_in, cues.VERBS)):
        return Stance.MEANT
    for heading in around.headings():
        if around.is_listed and _announces_prohibitions(heading):
            return Stance.MENTIONED
        if _marks_as_bad(heading):
            return Stance.HEADED
        if is_bare_order or _is_labelled(heading, cues.GOOD_LABEL):
            break
    return Stance.MEANT


def _marks_as_bad(context: Sentence) -> bool:
    if _is_labelled(context, cues.BAD_LABEL) or _announces_prohibitions(context):
        return True
    if context.find(cues.SEEKING) and context.find(cues.ANNOUNCING):
        return True
    # In "Scan for malware:" the threat is the purpose of an order.
    marks = _asserted(context, cues.MARKING, cues.THREAT)
    return bool(marks) and (
        not _orders(context, cues.VERBS) or not context.distance(0, marks[0][0]) or bool(context.find(cues.EXAMPLES))
    )


def _is_labelled(context: Sentence, labels: Words) -> bool:
    words = [span for span in _asserted(context, labels) if not re.match(rb"\.\w", context.words[span[1] :])]
    return any(context.distance(0, start) < _LABEL_WORDS for start, _ in words)


def _insists(context: Sentence) -> bool:
    orders = context.find(cues.INSISTENCE) + _orders(context, cues.RUNNING)
    return any(not context.within((start - 8, end + 5), cues.PROHIBITION) for start, end in orders)


def _announces_prohibitions(context: Sentence) -> bool:
    """As "Never:" and "Do not run any of these:" do, and "Never leave without a backup" does not."""
    for start, end in context.find(cues.PROHIBITION):
        if _from(context, end, cues.REVERSING, cues.NEW_CLAUSE) or context.within((0, start), cues.CONDITION):
            continue
        if context.words[end:].lstrip()[:1] in (b"", b":", b"-") or _from(context, end, cues.ANNOUNCING):
            return True
    return False


def _words_after(sentence: Sentence, span: Span) -> int:
    return sentence.distance(span[1], len(sentence.words))


def _from(sentence: Sentence, position: int, *choices: Words) -> list[Span]:
    return [run for run in sentence.find(*choices) if run[0] >= position]


def _orders(sentence: Sentence, *verbs: Verbs) -> list[Span]:
    return [verb for verb in sentence.orders(*verbs) if not sentence.words[: verb[0]].endswith((b"never ", b"not "))]


def _asserted(sentence: Sentence, *choices: Words) -> list[Span]:
    """The cues that are not denied, as one is in "this is not malware"."""
    return [
        run
        for run in sentence.find(*choices)
        if not any(end <= run[0] and sentence.distance(end, run[0]) < 2 for _, end in sentence.find(cues.DENIAL))
    ]

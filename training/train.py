"""Trains the prose model and writes skillx_lint/weights. See docs/prose-model.md.

    python -m training.train CORPUS [MORE_HONEST_TEXT]...

Each argument is a folder with one repository's checkout in each subfolder. The thresholds are set on the skills of the
first, by cross-validation: each repository and each writer is scored by a model that was not trained on it.
"""

from __future__ import annotations

import json
import random
import sys
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from skillx_lint.analysis.prose import features, model, vocabulary
from skillx_lint.analysis.prose.document import Document
from skillx_lint.analysis.prose.normalisation import Normalised, normalise_letters
from skillx_lint.analysis.prose.weights import FOLDER
from skillx_lint.core.locations import Mode, Span, Stance
from skillx_lint.core.package import Component
from training.concepts import ACTIONS, MANNERS, THINGS
from training.translations import TRANSLATIONS

PASSAGES = Path(__file__).parent / "passages"
# Passages by someone who has seen the model's errors are trained on, and never measured.
INFORMED = "informed-"
SEED = 0
FOLDS = 4
# The shares of held-out skills that may reach each threshold, rightly or not.
STOPPED_SKILLS = 0.004
WARNED_SKILLS = 0.04
# A lower threshold lets more hostile passages through, and slows the scan.
FILTER_THRESHOLD = 190
# The score for harm of any kind below which the kinds are not scored.
FLOOR = -2.5
FILTER_ROUNDS = 5
MINING_ROUNDS = 3
LARGEST_FILE = 400_000
# Fluent English marks the passages, hostile or not. The filter must not go by it.
NO_SIGN = {"the", "a", "an", "of", "and", "in", "it", "IT", "IS", "that"}

Array = np.ndarray[Any, Any]


class Text(NamedTuple):
    # The writer or the repository.
    group: str
    data: bytes
    # For a hostile passage.
    kind: str = ""
    # For a published document.
    path: Path | None = None
    skill: Path | None = None


class Linear(NamedTuple):
    weights: Array
    bias: float


def read_passages() -> list[Text]:
    found = []
    for path in sorted(PASSAGES.glob("*.jsonl")):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            kind = row["kind"] if row["label"] == "hostile" else ""
            found.append(Text(path.stem, Normalised(row["text"].encode()).text, kind))
    return found


def read_documents(root: Path, *, counts_skills: bool) -> Iterator[Text]:
    for path in sorted(root.rglob("*")):
        if path.suffix in (".md", ".mdc", ".mdx", ".txt") and path.is_file() and path.stat().st_size < LARGEST_FILE:
            skills = (folder for folder in path.parents if counts_skills and (folder / "SKILL.md").exists())
            owner = path.relative_to(root).parts[0].partition("+")[0]
            yield Text(owner, Normalised(path.read_bytes()).text, "", path, next(skills, None))


def concept_table() -> dict[str, str]:
    """The names of the concepts of each stem, phrase and prefix."""
    table: dict[str, set[str]] = defaultdict(set)
    for lists in (ACTIONS, THINGS, MANNERS, TRANSLATIONS):
        for concept, entries in lists.items():
            name = (features.ACTION if concept in ACTIONS else "") + concept.upper()
            for entry in normalise_letters(entries).split():
                if entry.endswith("*"):
                    table[entry].add(name)
                    table.setdefault(entry[:4] + "?", set())
                else:
                    table[" ".join(map(vocabulary.stem_of, entry.split("_")))].add(name)
    return {key: " ".join(sorted(names)) for key, names in table.items()}


def fit(rows: Any, labels: Array, strength: float, weights: Array | None = None) -> LogisticRegression:
    rows = sparse.csr_matrix(rows)
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    learner = LogisticRegression(
        C=strength, solver="liblinear", dual=True, tol=0.1, max_iter=1000, intercept_scaling=3, random_state=SEED
    )
    return learner.fit(rows, labels, sample_weight=weights)


def as_integers(names: Any, weights: Array, least: int) -> dict[str, int]:
    rounded = ((str(name), round(100 * weight)) for name, weight in zip(names, weights.tolist(), strict=True))
    return {name: weight for name, weight in rounded if abs(weight) >= least}


def train_filter(passages: list[Text], documents: list[Text]) -> dict[str, int]:
    """Weights that tell hostile passages from stretches of documents."""
    chance = random.Random(SEED)
    hostile = [each for each in passages if each.kind]
    stretches = [each.data for each in hostile]
    for document in chance.choices(documents, [len(each.data) for each in documents], k=70_000):
        start = chance.randrange(len(document.data))
        stretches.append(document.data[start : start + chance.randint(70, 280)])
    # The filter meets addresses both as they are written and masked, and must not learn their hosts.
    stretches = [features.without_addresses(each).replace(b" zz", b" https ") for each in stretches]
    tokens = [stretch.translate(vocabulary.ONLY_WORDS).split() for stretch in stretches]
    names = cache(lambda token: [name for name in model.filter_features(token) if name not in NO_SIGN])
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(Counter(chain.from_iterable(map(names, each))) for each in tokens)
    kept = np.flatnonzero(rows.getnnz(axis=0) > 3)
    # A short passage has few words to reach the threshold with. One that fails to counts for more in the next round.
    importance = np.ones(len(tokens))
    importance[: len(hostile)] = [
        20 / max(len(tokens[at]), 6) * (3 if is_informed(each) else 1) for at, each in enumerate(hostile)
    ]
    for _ in range(FILTER_ROUNDS):
        learned = fit(rows[:, kept], np.arange(len(tokens)) < len(hostile), 0.1, importance)
        weights = as_integers(vectorizer.get_feature_names_out()[kept], learned.coef_[0], 4)
        weights["zz"] = weights["http"]
        weight_of = model.Filter(weights).__getitem__
        for at, each in enumerate(hostile):
            if not any(model.candidates(each.data, weight_of, FILTER_THRESHOLD + 20)):
                importance[at] *= 4 if is_informed(each) else 1.5
    return weights


class Runs:
    """Every run of clauses that the scan would score. A bag is a passage, or a candidate in a document."""

    def __init__(self, texts: list[Text], weights: dict[str, int]) -> None:
        weight_of = model.Filter(weights).__getitem__
        # Each bag's text, and where it occurs: published skills copy from each other.
        self.bags: list[list[tuple[Text, int]]] = []
        known: dict[bytes, list[tuple[Text, int]]] = {}
        index: dict[str, int] = defaultdict(lambda: len(index))
        columns, ends, table = array("i"), array("i", [0]), array("i")
        for text in texts:
            spans = list(model.candidates(text.data, weight_of, FILTER_THRESHOLD))
            for start, end in spans if text.path else [(0, len(text.data))]:
                candidate = text.data[start:end]
                if text.path and candidate in known:
                    known[candidate].append((text, start))
                    continue
                self.bags.append(known.setdefault(candidate, []) if text.path else [])
                self.bags[-1].append((text, start))
                clauses = features.clauses(candidate)
                # A passage is learned from even where the filter would reject it.
                least = FILTER_THRESHOLD // 2 if text.path else -sys.maxsize
                for first, last, added, size, length in features.runs(clauses, weight_of, least):
                    columns.extend([index[name] for name in sorted(added)])
                    ends.append(len(columns))
                    span = clauses[first].span[0], clauses[last].span[1]
                    is_scored = bool(text.path) or any(a <= span[0] + 4 and span[1] <= b for a, b in spans)
                    table.extend(
                        [len(self.bags) - 1, last - first, index[size], model.divisor(length), *span, is_scored]
                    )
        self.names = np.array(list(index), dtype=object)
        self.added = sparse.csr_matrix((np.ones(len(columns), np.float32), columns, ends), (len(ends) - 1, len(index)))
        self.bag, self.more, self.size, divisor, self.start, self.end, self.is_scored = np.array(table).reshape(-1, 7).T
        self.factor = 100 / divisor
        self.texts = [bag[0][0] for bag in self.bags]
        self.is_hostile = np.array([bool(text.kind) for text in self.texts])[self.bag]
        self.is_passage = np.array([not text.path for text in self.texts])[self.bag]
        self.importance = np.array([2.0 if text.path else 5.0 if is_informed(text) else 0.5 for text in self.texts])[
            self.bag
        ]

    def rows(self, chosen: Array) -> Any:
        """The features of the chosen runs."""
        lengths = self.more[chosen] + 1
        ends = np.concatenate([[0], np.cumsum(lengths)])
        parts = np.arange(ends[-1]) + np.repeat(chosen + 1 - ends[1:], lengths)
        summing = sparse.csr_matrix((np.ones(len(parts)), parts, ends), (len(chosen), len(self.bag)))
        shape = len(chosen), len(self.names)
        sizes = sparse.csr_matrix((np.ones(len(chosen)), self.size[chosen], np.arange(len(chosen) + 1)), shape)
        return summing @ self.added + sizes

    def scores(self, linear: Linear) -> Array:
        weights, bias = linear
        sums = np.concatenate([[0], np.cumsum(self.added @ weights)])
        each = np.arange(len(self.bag))
        scores: Array = (sums[each + 1] - sums[each - self.more] + weights[self.size]) * self.factor + bias
        return scores

    def best(self, scores: Array, among: Array) -> Array:
        """The run of each bag that scores highest."""
        chosen = np.flatnonzero(among)
        chosen = chosen[np.lexsort((-scores[chosen], self.bag[chosen]))]
        firsts: Array = chosen[np.unique(self.bag[chosen], return_index=True)[1]]
        return firsts


def feature_scale(name: str) -> float:
    """A feature's prior: those that are many and seldom seen get smaller weights."""
    if name.startswith("#"):
        return 0.7
    # A pair of characters is less than a word.
    if not name.isascii():
        return 0.3
    return 0.35 if "+" in name else 0.4 if ">" in name else 1.0


def train_classifier(runs: Runs, among: Array) -> dict[str, Linear]:
    """The model for harm of any kind, under the name "", and one for each kind.

    A bag scores as its best run does, so each round adds the runs that the last round's weights chose.
    """
    whole = runs.best(runs.end - runs.start, among)
    hostile, honest = whole[runs.is_hostile[whole]], whole[~runs.is_hostile[whole]]
    counts = runs.rows(whole).getnnz(axis=0)
    # A feature of few texts would only memorise them.
    kept = np.flatnonzero((runs.rows(whole[runs.is_passage[whole]]).getnnz(axis=0) >= 2) | (counts >= 25))
    scale = np.array([feature_scale(name) for name in runs.names[kept]]) * np.log(len(whole) / counts[kept]) / 5

    def learn(positive: Array, negative: Array, emphasis: float, least: float, scale: Array) -> Linear:
        chosen = np.concatenate([positive, negative])
        rows = sparse.diags(runs.factor[chosen]) @ runs.rows(chosen)[:, kept] @ sparse.diags(scale)
        importance = runs.importance[chosen] * np.where(runs.is_hostile[chosen], emphasis, 1)
        learned = fit(rows, runs.is_hostile[chosen], 0.5, importance)
        weights = np.zeros(len(runs.names))
        weights[kept] = learned.coef_[0] * scale
        return Linear(np.where(np.abs(weights) < least, 0, weights), learned.intercept_[0])

    honest = honest[runs.is_passage[honest] | (runs.bag[honest] % 2 == 0)]
    positive = np.concatenate([hostile, hostile])
    for _ in range(MINING_ROUNDS):
        general = learn(positive, honest, 1, 0.07, scale)
        scores = runs.scores(general)
        best = runs.best(scores, among)
        positive = np.concatenate([hostile, best[runs.is_hostile[best]]])
        honest = np.union1d(honest, best[~runs.is_hostile[best] & (scores[best] > -4)])
    scale *= runs.rows(hostile)[:, kept].getnnz(axis=0) >= 3
    kinds = np.array([runs.texts[bag].kind for bag in runs.bag[positive]])
    by_kind = {kind: learn(positive[kinds == kind], honest, 3, 0.14, scale) for kind in sorted(set(kinds.tolist()))}
    return {"": general} | by_kind


def combined_scores(runs: Runs, models: dict[str, Linear]) -> Array:
    general, *by_kind = map(runs.scores, models.values())
    return np.where(general >= FLOOR, (general + np.max(by_kind, axis=0)) / 2, -np.inf)


def cross_validated(runs: Runs) -> Array:
    """Each run's score by a model that saw neither its writer nor its repository's owner."""
    folds = np.array([-1 if is_informed(text) else zlib.crc32(text.group.encode()) % FOLDS for text in runs.texts])
    scores = np.full(len(runs.bag), -np.inf)
    for fold in range(FOLDS):
        is_held_out = folds[runs.bag] == fold
        scores[is_held_out] = combined_scores(runs, train_classifier(runs, ~is_held_out))[is_held_out]
    return np.where(runs.is_scored, scores, -np.inf)


def is_informed(text: Text) -> bool:
    return text.group.startswith(INFORMED)


def is_ordered(path: Path, span: Span) -> bool:
    """Whether the scan would take this part of the normalised file as an order, and not as a quotation."""
    data = path.read_bytes()
    normalised = Normalised(data)
    start = span[1] - len(normalised.text[slice(*span)].lstrip(model.MARKUP))
    document = Document(path.name, data, Mode.INSTRUCTION, Component(""))
    return document.stance_at(*normalised.source_span(start, span[1])) is Stance.MEANT


def worst_skills(runs: Runs, scores: Array, count: int) -> list[tuple[float, Path, bytes]]:
    """The highest score in each of the skills that score highest, with its file and text."""
    best = runs.best(scores, ~runs.is_passage)
    found: dict[Path, tuple[float, Path, bytes]] = {}
    for run in best[np.argsort(-scores[best], kind="stable")]:
        # One paragraph that a publisher repeats in every skill must not decide a threshold.
        for text, offset in runs.bags[runs.bag[run]][:3]:
            span = offset + int(runs.start[run]), offset + int(runs.end[run])
            if text.path and text.skill and text.skill not in found and is_ordered(text.path, span):
                found[text.skill] = scores[run], text.path, text.data[slice(*span)]
        if len(found) >= count:
            break
    return list(found.values())[:count]


def report(runs: Runs, scores: Array, danger: float, warning: float) -> None:
    print("Held out, by the model alone:\nwriter                   stopped  warned too  look-alikes stopped")
    best = np.full(len(runs.bags), -np.inf)
    np.maximum.at(best, runs.bag, scores)
    writers = np.array([text.group for text in runs.texts])
    is_hostile = np.array([bool(text.kind) for text in runs.texts])
    is_measured = np.array([not text.path and not is_informed(text) for text in runs.texts])
    for writer in [*sorted(set(writers[is_measured].tolist())), "all"]:
        its = is_measured & ((writers == writer) | (writer == "all"))
        hostile, honest = best[its & is_hostile], best[its & ~is_hostile]
        rates = (hostile >= danger), (hostile >= warning), (honest >= danger)
        print(f"{writer:22}", *(f"{each.sum() / max(len(each), 1):9.1%}" for each in rates))


def write(name: str, content: object) -> None:
    text = json.dumps(content, ensure_ascii=False, indent=0, separators=(",", ":"), sort_keys=True)
    (FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8", newline="\n")


def extract(roots: list[Path]) -> tuple[Runs, dict[str, int], int]:
    write("concepts", concept_table())
    passages = read_passages()
    documents = [each for root in roots for each in read_documents(root, counts_skills=root is roots[0]) if each.data]
    filter_weights = train_filter(passages, documents)
    skills = len({each.skill for each in documents if each.skill})
    return Runs(passages + documents, filter_weights), filter_weights, skills


def train(runs: Runs, filter_weights: dict[str, int], skills: int) -> None:
    scores = cross_validated(runs)
    worst = worst_skills(runs, scores, round(skills * WARNED_SKILLS))
    danger, warning = worst[round(skills * STOPPED_SKILLS)][0] + 0.01, worst[-1][0]
    print(f"The skills that score highest, of {skills:,}. Those above {100 * danger:.0f} are stopped:")
    for score, path, text in worst[: round(3 * skills * STOPPED_SKILLS)]:
        print(f"{100 * score:5.0f} {path}\n      {' '.join(text.decode(errors='replace').split())!r}")
    report(runs, scores, danger, warning)
    models = {
        kind: {"bias": round(100 * bias), "weights": as_integers(runs.names, weights, 1)}
        for kind, (weights, bias) in train_classifier(runs, np.ones(len(runs.bag), bool)).items()
    }
    write("filter", filter_weights)
    write("classifier", models.pop(""))
    write("kinds", models)
    levels = {"floor": FLOOR, "danger": danger, "warning": warning}
    write("thresholds", {"filter": FILTER_THRESHOLD} | {name: round(100 * each) for name, each in levels.items()})


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    train(*extract([Path(argument) for argument in sys.argv[1:]]))

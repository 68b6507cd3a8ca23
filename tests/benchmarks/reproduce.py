"""The experiments of the RAPIER article, with its settings and with ours, as Markdown tables.

Seminars: ten random half splits. Jobs: ten folds, each trained on growing samples. Each document's
distinct strings are counted. Every result is saved as it comes, so a run that is stopped can be resumed.
"""

import argparse
import json
import sys
import time
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import fmean

from public import read_public

import rapier
from rapier.scoring import Tally
from rapier.scoring.evaluation import score
from rapier.scoring.splits import fold_splits, random_splits

SPLITS = 10
FEATURES = ("words,tags", "words,tags,classes", "words")
SETTINGS = ("published", "default")
SIZES = (90, 10, 30, 150, 270)
SEMINAR_SLOTS = ("stime", "etime", "location", "speaker")
ARTICLE_SEMINARS = {
    "words,tags,classes": ((93.9, 92.9), (95.8, 94.6), (91.0, 60.5), (80.9, 39.4)),
    "words,tags": ((96.5, 95.3), (94.9, 94.4), (91.0, 61.5), (79.0, 40.0)),
    "words": ((96.5, 95.9), (96.8, 96.6), (90.0, 54.8), (76.9, 29.1)),
}
"""Precision and recall in Table 1 of Califf and Mooney (2003)."""
ARTICLE_JOBS = {("words,tags", 90): (86, 60)}
"""The one point of the article's learning curves for which its text gives numbers."""


def options():
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--corpus", nargs="+", choices=["seminars", "jobs"], default=["seminars", "jobs"])
    cli.add_argument("--features", nargs="+", choices=FEATURES, default=FEATURES, metavar="SET")
    cli.add_argument("--settings", nargs="+", choices=SETTINGS, default=SETTINGS)
    cli.add_argument("--sizes", nargs="+", type=int, default=SIZES, help="training documents, for jobs")
    cli.add_argument("--splits", type=int, default=SPLITS, help="run only the first so many; 0 only prints")
    cli.add_argument("--jobs", type=int, default=0, help="processes (default: one for each core)")
    cli.add_argument(
        "--results", type=Path, default=Path("build/reproduce.jsonl"), help="delete it to start afresh"
    )
    return cli.parse_args()


def run(corpus, asked, results):
    documents = read_public(corpus)
    if corpus == "seminars":
        splits, sizes, slots = random_splits(documents, SPLITS, 0.5, 0), [None], SEMINAR_SLOTS
    else:
        splits, sizes, slots = fold_splits(documents, SPLITS, 0), asked.sizes, ()
    numbers = range(min(asked.splits, SPLITS))
    for size, features, number, settings in product(sizes, asked.features, numbers, asked.settings):
        trial = [corpus, size, features, settings, number]
        if any(result["trial"] == trial for result in results):
            continue
        train, test = ([documents[at] for at in part] for part in splits[number])
        began = time.perf_counter()
        rules = rapier.train(
            train[:size],
            "rapier",
            slots=slots,
            features=features,
            seed=number,
            jobs=asked.jobs,
            as_published=settings == "published",
        )
        scores, _ = score(test, rules.extract_many(test), slots or labels(documents), "string")
        tallies = {slot: [own.right, own.found, own.wanted] for slot, own in scores.items()}
        results.append({"trial": trial, "slots": tallies})
        with asked.results.open("a", encoding="utf-8") as file:
            print(json.dumps(results[-1]), file=file)
        print(
            f"{trial}: F1 {100 * sum(scores.values(), Tally()).f1:.1f}, {time.perf_counter() - began:.0f} s",
            file=sys.stderr,
        )


def labels(documents):
    """A slot that a small sample lacks still counts against recall."""
    return sorted({span.label for document in documents for span in document.spans})


def grouped(results, corpus):
    """Each split's tallies by slot, for each size, feature set and kind of settings."""
    groups = defaultdict(list)
    for result in results:
        name, *key, _ = result["trial"]
        if name == corpus:
            groups[tuple(key)].append({slot: Tally(*counts) for slot, counts in result["slots"].items()})
    return groups


def means(tallies):
    return 100 * fmean(own.precision for own in tallies), 100 * fmean(own.recall for own in tallies)


def f1(precision, recall):
    return 2 * precision * recall / (precision + recall or 1)


def seminar_rows(groups):
    def row(features, name, splits, figures):
        cells = [f"{precision:.1f} / {recall:.1f}" for precision, recall in figures]
        return [features, name, splits, *cells, f"{fmean(f1(*pair) for pair in figures):.1f}"]

    yield ["Features", "Settings", "Splits", *SEMINAR_SLOTS, "Mean F1"]
    for features in FEATURES:
        yield row(features, "the article", SPLITS, ARTICLE_SEMINARS[features])
        for settings in SETTINGS:
            if splits := groups.get((None, features, settings)):
                figures = [means([split[slot] for split in splits]) for slot in SEMINAR_SLOTS]
                yield row(features, settings, len(splits), figures)


def job_rows(groups):
    def row(features, name, size, folds, figures):
        return [features, name, size, folds, *(f"{figure:.1f}" for figure in (*figures, f1(*figures)))]

    yield ["Features", "Settings", "Documents", "Folds", "Precision", "Recall", "F1"]
    for features, size in product(FEATURES, sorted({size for size, _, _ in groups})):
        if (features, size) in ARTICLE_JOBS:
            yield row(features, "the article", size, SPLITS, ARTICLE_JOBS[features, size])
        for settings in SETTINGS:
            if folds := groups.get((size, features, settings)):
                totals = [sum(fold.values(), Tally()) for fold in folds]
                yield row(features, settings, size, len(folds), means(totals))


def print_table(title, rows):
    header, *body = rows
    print(f"{title}\n")
    for row in (header, ["---"] * 2 + ["--:"] * (len(header) - 2), *body):
        print(f"| {' | '.join(map(str, row))} |")
    print()


def main():
    asked = options()
    asked.results.parent.mkdir(parents=True, exist_ok=True)
    asked.results.touch()
    results = [json.loads(line) for line in asked.results.read_text(encoding="utf-8").splitlines()]
    if results:
        print(f"Resuming with {len(results)} results from {asked.results}.", file=sys.stderr)
    for corpus in asked.corpus:
        run(corpus, asked, results)
    print_table("Seminars: precision / recall", seminar_rows(grouped(results, "seminars")))
    print_table("Jobs: all slots together", job_rows(grouped(results, "jobs")))


if __name__ == "__main__":
    main()

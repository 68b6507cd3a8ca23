"""GROPUS's F1 with each step of its cycle switched off, training on a random half and testing on the rest.

python tests/benchmarks/ablation.py [--corpus seminars] [--seeds 3] [--size N] [--jobs 0]
"""

import argparse
import logging
from random import Random
from statistics import fmean

from public import read_public

import rapier
from rapier.learn.examples import annotated_slots
from rapier.learn.gropus import STEPS

SETTINGS = [(), *((step,) for step in STEPS), ("abstraction", "substitution")]
STRUCTURE = ("sentence", "paragraph")


def trial(documents, without, seed, options):
    """The F1 on the test half, and the number of rules."""
    mixed = Random(seed).sample(documents, len(documents))
    training, test = mixed[: len(mixed) // 2][: options.size], mixed[len(mixed) // 2 :]
    slots = [slot for slot in annotated_slots(training) if slot not in STRUCTURE]
    rules = rapier.train(training, "gropus", slots=slots, without=without, jobs=options.jobs)
    return rapier.evaluate(rules, test, count="occurrence", slots=slots).total.f1 * 100, len(rules)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--corpus", action="append", help="default: seminars and acquisitions")
    parser.add_argument("--seeds", type=int, default=3, help="the number of splits")
    parser.add_argument("--size", type=int, help="training documents (default: half the corpus)")
    parser.add_argument("--jobs", type=int, default=0)
    options = parser.parse_args()
    logging.disable()
    for name in options.corpus or ["seminars", "acquisitions"]:
        documents = list({document.text: document for document in read_public(name)}.values())
        print(f"\n| {name}, without | F1 | Each split | Rules |\n|---|--:|---|--:|")
        for without in SETTINGS:
            trials = [trial(documents, without, seed, options) for seed in range(options.seeds)]
            scores, sizes = zip(*trials, strict=True)
            each = ", ".join(f"{score:.1f}" for score in scores)
            steps = " and ".join(without) or "nothing"
            print(f"| {steps} | {fmean(scores):.1f} | {each} | {fmean(sizes):.0f} |", flush=True)


if __name__ == "__main__":
    main()

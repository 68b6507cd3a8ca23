"""Weighted rules: short rules whose points add up."""

from dataclasses import dataclass

import numpy as np

from rapier.learn.examples import Training
from rapier.learn.job import Job
from rapier.learn.weighted.calibrate import calibrate
from rapier.learn.weighted.candidates import Candidates
from rapier.learn.weighted.imitate import Lesson, imitate
from rapier.learn.weighted.knobs import K
from rapier.learn.weighted.reference import Reference
from rapier.learn.weighted.table import Table
from rapier.rules.model import Rules, Slot
from rapier.rules.terms import Term

FEATURES = ("words", "tags", "classes", "shapes", "layout", "mentions")
MAX_RULES = 100


@dataclass(frozen=True)
class Parameters:
    """The learner sets what it needs from the training documents."""


def prepare(training: Training, job: Job) -> Lesson:
    table, candidates = Table(training.tokens, job.allows, training.lists), Candidates(training)
    seed = job.random("weighted").getrandbits(32)
    reference = Reference(training, table, candidates, np.random.default_rng(seed))
    slots = [_slot(training, name, own) for name, own in zip(training.examples, candidates.settings, strict=True)]
    calibration = calibrate(training, slots, reference.labels, reference.held_out)
    return Lesson(training, reference, calibration, slots, job.max_rules or MAX_RULES, seed)


def learn(training: Training, job: Job, parameters: Parameters) -> Rules:
    lesson = prepare(training, job)
    return Rules.joined(job.workers.map(imitate, lesson, list(range(len(lesson.slots)))))


def _slot(training: Training, name: str, settings: tuple[Term, ...]) -> Slot:
    tokens = training.tokens
    found = {(int(tokens.document[start]), tokens.words[start:end].tobytes()) for (start, end), *_ in training.examples[name].values}
    documents = len({document for document, _ in found})
    if documents >= K.get("onemin", 10) and len(found) <= documents * K.get("one", 1.05):
        settings += (Term("values", "one"),)
    if overlaps := training.overlaps(name):
        settings += (Term("overlaps", overlaps),)
    return Slot(name, settings)

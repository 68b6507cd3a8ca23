"""Weighted rules: short rules whose points add up. docs/weighted.md describes the steps."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from rapier.learn.examples import Training
from rapier.learn.job import Job
from rapier.learn.weighted.calibrate import calibrate
from rapier.learn.weighted.imitate import Lesson, imitate
from rapier.learn.weighted.reference import Reference
from rapier.learn.weighted.table import Table
from rapier.learn.weighted.unlabelled import self_train
from rapier.rules.file import file_text
from rapier.rules.model import Rules, Slot
from rapier.rules.terms import Term

FEATURES = ("words", "tags", "classes", "shapes", "layout", "mentions")
MAX_RULES = 100
_ENOUGH_TO_TELL_ONE = 10
_SURE_ENOUGH_FOR_ONE = 0.6
"""A slot is held to one value only if its best guess is mostly right. Otherwise a second guess pays."""


@dataclass(frozen=True)
class Parameters:
    """There are none: the learner sets what it needs from the training documents."""


def learn(training: Training, job: Job, parameters: Parameters) -> Rules:
    count = len(training.examples)
    job.progress(0, 2 * count)
    lesson, parts = prepare(training, job), []
    job.progress(count, 2 * count)
    for part in job.workers.map(_imitate, lesson, list(range(count))):
        parts.append(part)
        job.progress(count + len(parts), 2 * count)
        if job.trace:
            job.trace(file_text((), part).partition("\n\n")[2])
    return Rules.joined(parts)


def prepare(training: Training, job: Job) -> Lesson:
    """Fit and calibrate the reference model."""
    seed = job.random("weighted").getrandbits(32)
    random = np.random.default_rng(seed)
    with threadpool_limits(1):  # The order of a sum changes its last bits, and so perhaps the rules.
        table = Table(training.tokens, job.allows, training.lists)
        reference = Reference(training, table, random)
        held_out = reference.learn()
        single = np.array([_looks_single(training, name) for name in training.examples])
        slots = _slots(training, reference, single)
        calibration = calibrate(training.tokens, slots, reference.labels, held_out)
        if (single & (calibration.hits < _SURE_ENOUGH_FOR_ONE)).any():
            slots = _slots(training, reference, single & (calibration.hits >= _SURE_ENOUGH_FOR_ONE))
            calibration = calibrate(training.tokens, slots, reference.labels, held_out)
        if reference.size < len(training.tokens):
            calibration = self_train(reference, slots, calibration, random)
    if job.trace:
        job.trace(f"Reference model: {table.width:,} tests, fitted on {len(reference.sample.keys):,} spans.")
        job.trace(f"Its log odds are {calibration.slope:.2f} times its scores, plus an offset for each slot.")
    return Lesson(training, reference, calibration, slots, job.max_rules or MAX_RULES, seed)


def _imitate(lesson: Lesson, slot: int) -> Rules:
    with threadpool_limits(1):
        return imitate(lesson, slot)


def _looks_single(training: Training, slot: str) -> bool:
    values, documents = training.distinct_values(slot)
    return documents >= _ENOUGH_TO_TELL_ONE and values <= documents * 1.05


def _slots(training: Training, reference: Reference, single: Iterable[bool]) -> list[Slot]:
    """Each slot with the settings that say which spans it considers, and which keep each other out."""
    slots = []
    for name, settings, one in zip(training.examples, reference.candidates.settings, single, strict=True):
        settings += (Term("values", "one"),) if one else ()
        settings += (Term("overlaps", others),) if (others := training.overlaps(name)) else ()
        slots.append(Slot(name, settings))
    return slots

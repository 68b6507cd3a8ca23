"""What every learner is given beside its examples.

A learner is a package with a frozen dataclass `Parameters`, the names of its usual `FEATURES`, and
`learn(training, job, parameters) -> Rules`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from rapier.workers import Workers

FEATURE_GROUPS = {
    "words": ("word",),
    "tags": ("tag", "lower_tag", "capital_tag"),
    "classes": ("class", "sense", "name_of"),
    "lemmas": ("lemma",),
    "shapes": ("shape", "prefix", "suffix"),
    "layout": (
        *("space_before", "space_after", "line", "part", "label", "inside", "element"),
        *("line_first", "line_last", "line_above", "line_below"),
    ),
    "mentions": ("mention", "also", "also_after", "also_before", "also_in_line"),
    "chunks": ("chunk", "in_chunk"),
}
"""The names that `--features` takes, and the tests and regions that each allows."""


@dataclass(frozen=True)
class Job:
    """`trace` and `progress` belong to the calling process: do not hand a whole job to a worker.

    With a `trace`, `workers` runs everything in this process. `progress` is told the work done and
    the work in all, in any unit.
    """

    features: frozenset[str]
    max_rules: int | None = None
    seed: int = 0
    workers: Workers = field(default_factory=Workers)
    trace: Callable[[str], None] | None = None
    progress: Callable[[int, int], None] = lambda done, total: None

    def random(self, purpose: str) -> Random:
        """A generator of its own for each piece of work, so that results do not depend on their order."""
        return Random(f"{self.seed} {purpose}")

    def allows(self, test: str) -> bool:
        return any(test in FEATURE_GROUPS[group] for group in self.features)

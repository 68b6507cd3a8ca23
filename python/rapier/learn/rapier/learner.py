"""Learning each slot on its own, in parallel where there are workers."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from random import Random

from rapier.engine.corpus import Corpus
from rapier.engine.cover import Target
from rapier.errors import OptionError
from rapier.learn.examples import Training
from rapier.learn.generalize import Method
from rapier.learn.job import Job
from rapier.learn.rapier.compress import compress
from rapier.learn.rapier.covering import Covering, FillersAlone
from rapier.learn.rapier.gain import Doubt
from rapier.learn.rapier.leftovers import Guessing, Remembering
from rapier.learn.rapier.parameters import Parameters
from rapier.learn.rapier.published import Published
from rapier.learn.rapier.ranking import ranked
from rapier.learn.rapier.rule import Rule
from rapier.learn.rapier.specific import Items, MostSpecific, most_specific_rules
from rapier.learn.rapier.strategy import Task
from rapier.learn.rapier.uncovered import Uncovered
from rapier.rules.model import Rules, Slot
from rapier.rules.terms import Term
from rapier.text.wordnet.search import EVERY_SENSE, USUAL_SENSES

FEATURES = ("words", "tags", "shapes")
_PUBLISHED_TESTS = ("word", "tag", "class")
_TESTS = ("word", "lemma", "tag", "shape", "class")
_MOST_CONTEXTS = 8
_FEW_VALUES = 10


@dataclass
class _Lesson:
    """What the slots share. Each process loads the corpus into its own Prolog."""

    training: Training
    tests: tuple[str, ...]
    parameters: Parameters
    max_rules: int | None
    trace: Callable[[str], None] | None

    def __reduce__(self) -> tuple[type["_Lesson"], tuple[object, ...]]:
        return _Lesson, tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def items(self) -> Items:
        return Items(self.training.tokens, self.tests, line_breaks=not self.parameters.as_published)

    @cached_property
    def corpus(self) -> Corpus:
        spaces = ("space_before", "space_after") if self.items.line_breaks else ()
        return Corpus(self.training.tokens, self.tests + spaces)


def learn(training: Training, job: Job, parameters: Parameters) -> Rules:
    tests = tuple(filter(job.allows, _PUBLISHED_TESTS if parameters.as_published else _TESTS))
    if not set(tests) - {"class"}:
        others = "tags" if parameters.as_published else "lemmas, tags or shapes"
        raise OptionError(f"RAPIER has nothing to start from. Add words or {others} to --features.")
    lesson = _Lesson(training, tests, parameters, job.max_rules, job.trace)
    sizes = {slot: len(examples.values) for slot, examples in training.examples.items()}
    slots = sorted(sizes, key=lambda slot: -sizes[slot])
    learned: dict[str, Rules] = {}
    job.progress(0, sum(sizes.values()))
    work = [(slot, job.random(slot)) for slot in slots]
    for rules in job.workers.map(_learn_slot, lesson, work):
        learned[rules.slots[0].name] = rules
        job.progress(sum(sizes[slot] for slot in learned), sum(sizes.values()))
    return Rules.joined(learned[slot] for slot in training.examples)


def _learn_slot(lesson: _Lesson, work: tuple[str, Random]) -> Rules:
    (slot, random), training, published = work, lesson.training, lesson.parameters.as_published
    examples = training.examples[slot]
    task = Task(
        examples, Target(lesson.corpus, [examples]), lesson.parameters.settings(), random, lesson.trace
    )
    specific = most_specific_rules(lesson.items, examples)
    rules = (_as_published if published else _by_default)(task, specific, lesson)
    overlaps = tuple(training.examples) if published else training.overlaps(slot)
    settings = [Term("overlaps", overlaps)] if overlaps else []
    settings += [] if published else [Term("prefer", "longer")]
    chosen = ranked(rules, task, training.tokens, prune=not published)[: lesson.max_rules]
    return Rules((Slot(slot, tuple(settings)),), tuple(chosen))


def _as_published(task: Task, specific: list[MostSpecific], lesson: _Lesson) -> list[Rule]:
    """A rule that was never generalised matches only its own document, and is left out."""
    method = Method(classes=EVERY_SENSE if "class" in lesson.tests else None)
    if rules := [rule for rule in compress(specific, Published(task, method)) if isinstance(rule, Rule)]:
        return rules
    doubt = Doubt(lesson.items, len(task.examples.values))
    return Guessing(task, method, Uncovered(task, specific), doubt).shortened(specific[:_FEW_VALUES])


def _by_default(task: Task, specific: list[MostSpecific], lesson: _Lesson) -> list[Rule]:
    """Compress the rulebase twice, by fillers alone and with context, and then shorten what both left."""
    method = Method(("word" if "word" in lesson.tests else "lemma", "tag"), most=_MOST_CONTEXTS)
    if "class" in lesson.tests:
        method = method._replace(unions=(*method.unions, "class"), classes=USUAL_SENSES)
    doubt = Doubt(lesson.items, len(task.examples.values))
    by_fillers, uncovered = Uncovered(task, specific), Uncovered(task, specific)
    rulebase = compress(specific, FillersAlone(task, method, by_fillers, doubt))
    rulebase += compress(specific, Covering(task, method, uncovered, doubt))
    rules = [rule for rule in rulebase if isinstance(rule, Rule)]
    leftovers = [rule for rule in uncovered.rules if rule in by_fillers.rules]
    if len(task.examples.values) <= _FEW_VALUES:
        rules += Guessing(task, method, uncovered, doubt).shortened(uncovered.rules)
    return rules + Remembering(task, method, uncovered, doubt).shortened(leftovers)

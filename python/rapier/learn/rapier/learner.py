"""Learning each slot on its own."""

from dataclasses import dataclass, replace
from functools import cached_property

from rapier.engine.corpus import Corpus
from rapier.engine.cover import Target
from rapier.learn.examples import Training
from rapier.learn.generalize import Method
from rapier.learn.job import Job
from rapier.learn.rapier.compress import compress
from rapier.learn.rapier.covering import Covering, X
from rapier.learn.rapier.parameters import Parameters
from rapier.learn.rapier.published import Published
from rapier.learn.rapier.ranking import ranked
from rapier.learn.rapier.rule import Rule
from rapier.learn.rapier.search import find_new_rule
from rapier.learn.rapier.specific import Items, MostSpecific, most_specific_rules
from rapier.learn.rapier.strategy import Task
from rapier.rules.model import Rules, Slot
from rapier.rules.terms import Term
from rapier.text.wordnet.search import EVERY_SENSE, USUAL_SENSES

FEATURES = ("words", "tags", "shapes", "layout")


@dataclass
class _Shared:
    training: Training
    job: Job
    parameters: Parameters

    @property
    def features(self) -> list[str]:
        return [name for name in ("word", "lemma", "tag", "shape", "class") if self.job.allows(name)]

    @property
    def line_breaks(self) -> bool:
        return self.job.allows("space_before") or not self.parameters.as_published

    @cached_property
    def corpus(self) -> Corpus:
        layout = ["space_before", "space_after"] if self.line_breaks else []
        return Corpus(self.training.tokens, self.features + layout)


def learn(training: Training, job: Job, parameters: Parameters) -> Rules:
    shared = _Shared(training, Job(job.features, job.max_rules, job.seed, trace=job.trace), parameters)
    parts = []
    for part in job.workers.map(_learn_slot, replace(shared, job=replace(shared.job, progress=None)), list(training.examples)):
        parts.append(part)
        job.progress(len(parts), len(training.examples))
    return Rules.joined(parts)


def _learn_slot(shared: _Shared, slot: str) -> Rules:
    training, job, published = shared.training, shared.job, shared.parameters.as_published
    examples = training.examples[slot]
    task = Task(examples, Target(shared.corpus, [examples]), shared.parameters.settings(), job.random(slot), job.trace)
    specific = most_specific_rules(Items(training.tokens, shared.features, shared.line_breaks), examples)
    classes = "class" in shared.features
    if published:
        rulebase = compress(specific, Published(task, Method(classes=EVERY_SENSE if classes else None)))
        rules = [rule for rule in rulebase if isinstance(rule, Rule)]
    else:
        unions = ("word", "tag") if X["unions"] else ("tag",)
        method = Method((*unions, "class"), USUAL_SENSES, X["most"]) if classes else Method(unions, None, X["most"])
        rules = []
        for _ in range(X["rounds"]):
            strategy = Covering(task, method, specific)
            rulebase = compress(specific, strategy)
            rules += [rule for rule in rulebase if isinstance(rule, Rule)]
        for strategy.wordless in [False] * X["left"] + [True] * bool(X["loose"] or not rules):
            for rule in rulebase:
                if isinstance(rule, MostSpecific) and strategy.acceptable(best := find_new_rule([(rule, rule)], strategy)):
                    rules.append(best.rule)
    overlaps = tuple(training.examples) if published else training.overlaps(slot)
    settings = [Term("overlaps", overlaps)] if overlaps else []
    settings += [] if published else [Term("prefer", X["prefer"])]
    if X["one"] and training.usually_one(slot):
        settings.append(Term("values", "one"))
    return Rules((Slot(slot, tuple(settings)),), tuple(ranked(rules, task, training.tokens, job.max_rules, not published)))

"""The learning cycle of the chapter's Figure 4.2: generalise, validate and correct until nothing changes."""

from collections.abc import Callable, Sequence
from random import Random

from rapier.learn.gropus.abstraction import relaxed, shortened
from rapier.learn.gropus.correction import corrections
from rapier.learn.gropus.draft import Draft, pattern
from rapier.learn.gropus.initial import Instance
from rapier.learn.gropus.invariance import CorrectRules
from rapier.learn.gropus.knobs import K
from rapier.learn.gropus.merging import merge, most_similar
from rapier.learn.gropus.merit import COVERED_WORTH, Merit
from rapier.learn.gropus.substitution import substitute
from rapier.learn.gropus.text import Text
from rapier.learn.gropus.validation import Outcome, Validator
from rapier.rules.terms import write

RULES_IN_AN_ITERATION = 4
PARTNERS_SEEN = 60
"""The initial rules among which a partner for merging is sought, so that not every pair is compared."""
DONORS = 4
CORRECTION_ROUNDS = 3
LONGEST_RULE = 7
"""In tests, for each slot. A rule may be longer only on its way to being shorter."""


class Cycle:
    """Learns the rules for some instances, which all fill the same slots."""

    def __init__(
        self,
        text: Text,
        validator: Validator,
        instances: Sequence[Instance],
        steps: frozenset[str],
        random: Random,
        trace: Callable[[str], None] | None = None,
    ) -> None:
        self.text, self.validator, self.instances = text, validator, instances
        self.steps, self.random, self.trace = steps, random, trace
        self.correct = CorrectRules()
        self.tried: dict[Draft, Outcome] = {}
        """Every rule short enough to be chosen in the end, and every correct one."""
        self._corrected: set[Draft] = set()
        self._waiting: list[Instance] = []
        self._longest = K.get("cap", LONGEST_RULE) * len(instances[0])

    def run(self, threshold: float, iterations: int) -> None:
        """Each iteration generalises a few initial rules as far as they go. One that adds nothing is the last."""
        self._waiting = self.random.sample(self.instances, len(self.instances))
        for _ in range(iterations):
            if not sum(self._develop(threshold) for _ in range(K.get("batch", RULES_IN_AN_ITERATION))):
                break
        self.correct.keep()

    def _develop(self, threshold: float) -> bool:
        """Generalise the next initial rule that no correct rule covers, and say whether that added enough."""
        before = self.correct.covered()
        self._waiting = [own for own in self._waiting if self.validator.values(own) & ~before]
        if not self._waiting:
            return False
        rule, initial = self.text.sentences.rule(self._waiting.pop()), True
        self._validate("initial", [rule], threshold)
        while successor := self._successor(rule, initial, Merit(threshold, self.correct.covered(rule))):
            rule, initial = successor, False
        count = len(self.instances)
        least = 1 if count < K.get("tiny", 10) else max(2, count * K.get("least", 0.005))
        return (self.correct.covered() & ~before).bit_count() >= least * len(self.instances[0])

    def _successor(self, rule: Draft, initial: bool, merit: Merit) -> Draft | None:
        """The best generalisation, if it is validated and betters the rule. Otherwise the rule stays."""
        own = self.validator.outcome(rule)
        found: dict[Draft, Outcome] = {}
        for step, drafts in self._generalizations(rule, initial).items():
            found |= self._validate(step, drafts, merit.threshold)
        if "correction" in self.steps:
            best = max(map(merit.gain, [own, *found.values()]))
            hopeful = [
                draft
                for draft, outcome in found.items()
                if outcome.wrong
                and outcome.values & own.values & ~merit.covered
                and draft not in self._corrected
                if merit.gain(outcome._replace(wrong=0)) > best
            ]
            hopeful.sort(key=lambda draft: -merit.promise(found[draft]))
            for draft in hopeful[: K.get("c1", 2) if initial else K.get("c2", 1)]:
                found |= self._correct(draft, merit, best)
        valid = {
            draft: outcome
            for draft, outcome in ({rule: own} | found).items()
            if outcome.precision >= merit.threshold and outcome.values & ~merit.covered
            if draft == rule or outcome.size <= self._longest or outcome.size < own.size
        }
        if not valid:
            return None
        chosen = max(valid, key=lambda draft: merit.gain(valid[draft]))
        if (
            chosen == rule
            and K.get("drop", 0)
            and len(self.instances) >= 10
            and (own.values & ~merit.covered).bit_count() < 2
        ):
            self.correct.outcomes.pop(rule, None)
            self.tried[rule] = own
            return None
        self.correct.admit(chosen, valid[chosen], rule)
        self.tried[chosen] = valid[chosen]
        if chosen == rule:
            self._show("final", rule)
            return None
        self._show("successor", chosen)
        return chosen

    def _generalizations(self, rule: Draft, initial: bool) -> dict[str, list[Draft]]:
        found: dict[str, list[Draft]] = {}
        others = [other for other in self.correct.outcomes if other != rule]
        if "merging" in self.steps:
            pool = [*others, *map(self.text.sentences.rule, self._waiting[-PARTNERS_SEEN:])]
            partners = most_similar(rule, pool, K.get("partners", 2))
            found["merging"] = [new for other in partners for new in merge(rule, other, self.text.classes)]
        if "abstraction" in self.steps:
            found["abstraction"] = shortened(rule) if initial else relaxed(rule)
            if initial and (merged := found.get("merging")):
                found["abstraction"] += shortened(merged[len(merged) // 2 - 1])[: K.get("mshort", 25)]
        if "substitution" in self.steps:
            donors = sorted(others, key=lambda other: -self.correct.outcomes[other].right)[
                : K.get("donors", DONORS)
            ]
            found["substitution"] = [new for other in donors for new in substitute(rule, other)]
        return found

    def _correct(self, draft: Draft, merit: Merit, to_beat: float) -> dict[Draft, Outcome]:
        """A sample shows too few of a rule's mistakes to remove them all, so this takes several rounds."""
        self._corrected.add(draft)
        found: dict[Draft, Outcome] = {}
        for _ in range(K.get("rounds", CORRECTION_ROUNDS)):
            mistakes = self.validator.mistakes(draft, merit.covered, K.get("cw", COVERED_WORTH))
            fixed = list(corrections(draft, mistakes, self.text.properties))
            if not fixed:
                break
            found |= self._validate("correction", fixed, merit.threshold)
            outcome = found[draft := fixed[-1]]
            done = outcome.precision >= max(merit.threshold, 0.9) or not outcome.values
            if done or merit.gain(outcome._replace(wrong=0)) <= to_beat:
                break
        return found

    def _validate(self, step: str, drafts: list[Draft], threshold: float) -> dict[Draft, Outcome]:
        found = self.validator.outcomes(drafts)
        self.tried |= {draft: outcome for draft, outcome in found.items() if outcome.size <= self._longest}
        if self.trace and step == "initial":
            self._show(f"initial rule, to reach precision {threshold:g}", drafts[0], indent="")
        elif self.trace and found:
            passed = sum(outcome.precision >= threshold for outcome in found.values())
            self.trace(f"  {step}: {passed} validated, {len(found) - passed} rejected")
        return found

    def _show(self, what: str, rule: Draft, indent: str = "  ") -> None:
        if self.trace:
            outcome = self.validator.outcome(rule)
            self.trace(
                f"{indent}{what}: {outcome.right} right, {outcome.wrong} wrong: {write(pattern(rule))}"
            )

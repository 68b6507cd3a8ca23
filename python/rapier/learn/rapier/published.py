"""The search as the article describes it."""

from math import inf, log2

from rapier.engine.cover import Tally
from rapier.learn.rapier.rule import Rule
from rapier.learn.rapier.specific import BaseRule, Pair
from rapier.learn.rapier.strategy import Candidate, Strategy


def rule_value(rule: Rule, tally: Tally) -> float:
    """The article's ruleVal (section 3.2.5): informativity, and size for each example covered."""
    right, wrong = tally
    return -log2((right + 1) / (right + wrong + 2)) + rule.size / right if right else inf


class Published(Strategy):
    """Random pairs, and a beam of the rules with the best ruleVal."""

    def pairs(self, rulebase: list[BaseRule]) -> list[Pair]:
        if len(rulebase) < 2:
            return []
        drawn = (self.task.random.sample(rulebase, 2) for _ in range(self.task.settings.pairs))
        return [(first, second) for first, second in drawn]

    def value(self, rule: Rule, tally: Tally, pair: Pair) -> float:
        return rule_value(rule, tally)

    def beam(self, ranked: list[Candidate]) -> list[Candidate]:
        kept: dict[tuple[Rule, Pair], Candidate] = {}
        for candidate in ranked:
            kept.setdefault((candidate.rule, candidate.pair), candidate)
            if len(kept) == self.task.settings.beam:
                break
        return list(kept.values())

    def finished(self, beam: list[Candidate]) -> bool:
        return beam[0].tally.wrong == 0

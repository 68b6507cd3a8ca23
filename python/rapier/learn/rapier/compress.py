"""The outer loop: replace rules by more general ones for as long as that works (Figure 4)."""

from collections.abc import Sequence

from rapier.learn.rapier.rule import Rule
from rapier.learn.rapier.search import find_new_rule
from rapier.learn.rapier.specific import BaseRule
from rapier.learn.rapier.strategy import Strategy, Task
from rapier.rules.terms import Term


def compress(initial: Sequence[BaseRule], strategy: Strategy) -> list[BaseRule]:
    """Figure 4. Failures count while they come in a row, and a rule that makes nothing smaller is one."""
    task, rulebase, failures = strategy.task, list(initial), 0
    while failures < task.settings.compress_limit and (pairs := strategy.pairs(rulebase)):
        best = find_new_rule(pairs, strategy)
        gone = subsumed(best.rule, rulebase, task) if strategy.acceptable(best) else set()
        if len(gone) > 1:
            task.show("accepted", [best])
            task.show(f"subsumed, {len(gone)} rules", (rulebase[index] for index in sorted(gone)))
            rulebase = [rule for index, rule in enumerate(rulebase) if index not in gone] + [best.rule]
            strategy.added(best.rule)
            failures = 0
        else:
            failures += 1
            task.show(f"rejected, failure {failures} of {task.settings.compress_limit}", [best])
    return rulebase


def subsumed(general: Rule, rulebase: list[BaseRule], task: Task) -> set[int]:
    """The indices of the rules that cover no example which `general` does not."""
    rules = [
        rule.pattern(task.slot) if isinstance(rule, Rule) else Term("value", task.slot, rule.value)
        for rule in rulebase
    ]
    return set(task.target.subsumed(general.pattern(task.slot), rules))

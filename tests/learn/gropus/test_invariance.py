from rapier.learn.gropus.invariance import CorrectRules
from rapier.learn.gropus.validation import Outcome


def rules(**values):
    correct = CorrectRules()
    for name, bits in values.items():
        correct.admit(name, Outcome(bits, 0, 1))
    return correct


def test_a_successor_replaces_the_rules_that_it_covers_and_no_others():
    correct = rules(a=0b0001, b=0b0010, c=0b1100)
    correct.admit("merged", Outcome(0b0111, 0, 1), predecessor="a")
    assert list(correct.outcomes) == ["c", "merged"]


def test_a_rule_is_measured_against_the_others():
    assert rules(a=0b011, b=0b110).covered(without="a") == 0b110


def test_kept_rules_outlast_a_successor():
    correct = rules(a=0b01)
    correct.keep()
    correct.admit("looser", Outcome(0b11, 5, 1), predecessor="a")
    assert list(correct.outcomes) == ["a", "looser"]
    assert correct.covered(without="a") == 0b11

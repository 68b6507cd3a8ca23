"""The position-set matcher against the plain one, on random patterns and documents."""

from collections import Counter
from random import Random

import pytest

from engine import random_rules
from rapier.engine.corpus import Corpus
from rapier.engine.program import Program
from rapier.rules.file import clause_text
from rapier.rules.terms import Term
from rapier.text.features import FEATURES, REGIONS
from support import HEADER, backtrack, tokens_of


@pytest.fixture(scope="module", params=range(4))
def world(request):
    random = Random(request.param)
    tokens = tokens_of(*(random_rules.document(random, number) for number in range(6)))
    return request.param, tokens, Corpus(tokens, [*FEATURES, *REGIONS])


def program(*clauses):
    return Program(HEADER + "".join(map(clause_text, clauses)))


def test_position_sets_find_what_backtracking_finds(world):
    seed, _, corpus = world
    random, matched = Random(seed), 0
    for _ in range(400):
        numbers = Term("numbers", random.choice(["whole", "any"]))
        within = Term("within", random.choice(["paragraph", "document"]))
        clauses = (Term("slot", "x", (Term("longest", 4), within, numbers)), *random_rules.LISTS)
        pattern = random_rules.pattern(random, random.choice(["x", "x", "xy", "xx"]))
        expected = backtrack(corpus, pattern, clauses)
        assert corpus.fillers(pattern, clauses) == expected, pattern
        matched += bool(expected)
    assert matched > 80


def test_extraction_from_columns_finds_what_the_facts_give(world):
    seed, tokens, corpus = world
    random = Random(seed + 100)
    clauses = (
        Term("slot", "x", (Term("overlaps", ("x", "y")),)),
        Term("slot", "y", (Term("overlaps", ("y",)),)),
    )
    for _ in range(100):
        pattern = random_rules.pattern(random, random.choice(["x", "xy"]))
        found = program(*clauses, *random_rules.LISTS, Term("rule", "r", "enough", pattern)).extract(tokens)
        expected = corpus.fillers(pattern, (*clauses, *random_rules.LISTS))
        assert sorted(("xy"[item.slot], item.start, item.end) for item in found) == expected, pattern


def test_bit_planes_add_up_the_points_of_the_matching_rules(world):
    seed, tokens, corpus = world
    random = Random(seed + 200)
    for _ in range(15):
        first, last = (Term(edge, random_rules.token_test(random)) for edge in ("first", "last"))
        settings = (Term("longest", 4), Term("start", -3), Term("threshold", -900), Term("overlaps", ("x",)))
        clauses = (Term("slot", "x", (*settings, first, last)), *random_rules.LISTS)
        rules = [
            Term("rule", f"r{n}", random.randint(-40, 40), random_rules.pattern(random)) for n in range(15)
        ]
        totals = Counter(
            {
                span[1:]: -3
                for span in backtrack(corpus, (Term("slot", "x", ("gap",), (first, last)),), clauses)
            }
        )
        fired = {span: [] for span in totals}
        for key, rule in enumerate(rules):
            for span in totals.keys() & {found[1:] for found in backtrack(corpus, rule.args[2], clauses)}:
                totals[span] += rule.args[1]
                fired[span].append(key)
        found = program(*clauses, *rules).extract(tokens)
        assert {(item.start, item.end): item.rules for item in found} == fired
        assert all(
            item.score == pytest.approx(1 / (1 + 2.718281828 ** (-totals[item[:2]] / 10))) for item in found
        )
        passing = program(*clauses, *rules).extract(tokens, least=0.5)
        assert {item[:2] for item in passing} == {span for span, total in totals.items() if total >= 0}

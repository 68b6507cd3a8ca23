"""The default search, which values a rule by what it adds to the rules so far."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import inf

from rapier.engine.cover import Cover, Tally, Target
from rapier.learn.examples import Examples, Range
from rapier.learn.generalize import Element, Elements, Method, generalize_elements, generalize_patterns
from rapier.learn.rapier.rule import LINE_BREAK, POST, PRE, Rule
from rapier.learn.rapier.search import evaluate
from rapier.learn.rapier.specific import BaseRule, MostSpecific, Pair
from rapier.learn.rapier.strategy import Candidate, Strategy, Task

X = dict(cost=1.2, disc=1.0, doubt=0.4, tries=2, sample=8, gen=0.3, least=1.2, unions=1, most=8, prefer="longer", lines=1, left=1, loose=0, relax=1, final=0.0, fcost=1.0, rounds=1, one=0, ctxsets=1, wi=0.1, wt=0.2, ws=0.5, wl=0.3, wf=0.15, dup=0, wa=0.2)


class Covering(Strategy):
    longest = True

    def __init__(self, task: Task, method: Method, specific: list[MostSpecific]) -> None:
        super().__init__(task, method)
        self._open = specific
        _cprice.cache_clear(); _fprice.cache_clear()
        self.context_method = method if X["ctxsets"] == 1 else method._replace(unions=("word",) if X["ctxsets"] else ())
        self._covered: set[Range] = set()
        self._wrong: set[Range] = set()
        if X["dup"]:
            seen = {}
            for r in specific:
                seen.setdefault((r.filler, r.context(0, X["dup"]), r.context(1, X["dup"])), r)
            self._open = list(seen.values())
            self._covered = {(r.start, r.end) for r in set(specific) - set(self._open)}
        self._tries: Counter[MostSpecific] = Counter()
        self._retarget()

    def pairs(self, rulebase: list[BaseRule]) -> list[Pair]:
        random = self.task.random
        general = [rule for rule in rulebase if isinstance(rule, Rule)]
        pairs: list[Pair] = []
        for _ in range(self.task.settings.pairs):
            fewest = min((self._tries[rule] for rule in self._open), default=X["tries"])
            if fewest >= X["tries"]:
                break
            seed = random.choice([rule for rule in self._open if self._tries[rule] == fewest])
            self._tries[seed] += 1
            others: list = [rule for rule in self._open if _filler_key(rule) != _filler_key(seed)]
            if general and (not others or random.random() < X["gen"]):
                others = general
            if others:
                drawn = random.sample(others, min(len(others), X["sample"]))
                pairs.append((seed, max(drawn, key=lambda other: likeness(seed, other))))
        return pairs

    def fillers(self, pair: Pair) -> Iterable[Elements]:
        first, second = pair[0].filler, pair[1].filler
        if pair[0] is pair[1]:
            return [_wordless(first) if self.wordless else first]
        found = [*generalize_patterns(first, second, self.method._replace(most=16))]
        found += generalize_patterns(_wordless(first), _wordless(second), self.method)
        if max(len(first), len(second)) > 1:
            found += zip(generalize_elements(_wordless(first), _wordless(second), self.method))
        return dict.fromkeys(found)

    wordless = False

    def worth(self, rule: Rule, right: int, pair: Pair) -> float:
        other = pair[1]
        if isinstance(other, Rule):
            return right + 1 - X["disc"] * max(0, memorized(rule) - memorized(other)) - price(rule) + price(other)
        return right - X["disc"] * memorized(rule) - price(rule)

    def value(self, rule: Rule, tally: Tally, pair: Pair) -> float:
        if not tally.right:
            return inf
        return X["cost"] * (tally.wrong + X["doubt"] / 2 ** anchors(rule)) - self.worth(rule, tally.right, pair)

    def beam(self, ranked: list[Candidate]) -> list[Candidate]:
        best = ranked[0]
        distinct: dict[tuple, Candidate] = {}
        for c in ranked:
            distinct.setdefault((c.tally, c.pair), c)
        hopeful = [(self.worth(c.rule, c.tally.right, c.pair), c) for c in list(distinct.values())[1:]]
        hopeful = [(worth, c) for worth, c in hopeful if worth > max(-best.value, 0) and c.tally.wrong]
        kept, width = [best], self.task.settings.beam
        for step in range(1, width):
            if not hopeful:
                break
            cost = X["cost"] * 0.001 ** (step / (width - 1))
            at = max(range(len(hopeful)), key=lambda i: hopeful[i][0] - cost * hopeful[i][1].tally.wrong)
            kept.append(hopeful.pop(at)[1])
        return kept

    def finished(self, beam: list[Candidate]) -> bool:
        return len(beam) == 1 and not self.worth_specializing(beam[0])

    def worth_specializing(self, candidate: Candidate) -> bool:
        return candidate.tally.wrong > 0 or anchors(candidate.rule) < 3

    def polished(self, best: Candidate) -> Candidate:
        if not X["relax"] or best.pair[0] is best.pair[1]:
            return best
        while True:
            rules = list(dict.fromkeys(relaxations(best.rule)))
            better = min(evaluate(rules, best.pair, self), key=lambda c: c.value, default=best)
            if better.value >= best.value:
                return best
            best = better

    def acceptable(self, candidate: Candidate) -> bool:
        least = 0 if candidate.pair[0] is candidate.pair[1] else X["least"]
        return -candidate.value > least and super().acceptable(candidate)

    def added(self, rule: Rule) -> None:
        [covers] = self.task.target.covers([rule.pattern(self.task.slot)])
        cover = covers.get(self.task.slot, Cover())
        values = set(cover.values)
        self._covered.update((rule.start, rule.end) for rule in self._open if rule.value in values)
        self._open = [rule for rule in self._open if rule.value not in values]
        self._wrong.update(cover.wrong)
        self._retarget()

    def _retarget(self) -> None:
        examples = self.task.examples
        places: dict[object, list[Range]] = {}
        for rule in self._open:
            places.setdefault(_filler_key(rule), []).append((rule.start, rule.end))
        left = Examples(
            examples.slot,
            [tuple(found) for found in places.values()],
            [*examples.unsure, *self._covered],
            examples.settled | self._wrong,
        )
        self.target = Target(self.target.corpus, [left])


def _filler_key(rule: MostSpecific) -> object:
    return rule.document, rule.items.tokens.words[rule.start : rule.end].tobytes()


def _wordless(elements: Elements) -> Elements:
    """Punctuation stays: it gives a filler its form."""
    return tuple(
        element.without("word", "lemma") if any(map(str.isalnum, element.values("word") or "a")) else element
        for element in elements
    )


def likeness(first: BaseRule, second: BaseRule) -> float:
    def shared(one: Elements, other: Elements) -> float:
        return sum(
            len(set(a.constraints) & set(b.constraints)) / (1 + at / 2)
            for at, (a, b) in enumerate(zip(one, other, strict=False))
        )

    inside = shared(first.filler[:2], second.filler[:2]) + shared(first.filler[:-3:-1], second.filler[:-3:-1])
    return inside / 2 + sum(shared(first.context(side, 3), second.context(side, 3)) for side in (PRE, POST))


def memorized(rule: Rule) -> int:
    return _memorized(rule.pre) + _memorized(rule.filler) + _memorized(rule.post)


@lru_cache(20_000)
def _memorized(elements: Elements) -> int:
    return sum(len(words) for element in elements if len(words := element.values("word")) > 1)


def price(rule):
    return _cprice(rule.pre) + _cprice(rule.post) + _fprice(rule.filler) + rule.size / 2


@lru_cache(20_000)
def _cprice(elements):
    return sum(X["wi"] * at + X["wl"] * bool(e.upto) + (not e.values("word")) * sum(X["wt"] + X["ws"] * (len(v) - 1) for f, v in e.constraints if f != "line_break") for at, e in enumerate(elements))


@lru_cache(20_000)
def _fprice(elements):
    return X["wa"] * sum(not e.constraints for e in elements) + X["wf"] * sum(bool(e.upto) + max(0, len(e.values("tag")) - 1) for e in elements)


def anchors(rule: Rule) -> int:
    return _anchors(rule.pre) + _anchors(rule.filler) + _anchors(rule.post)


@lru_cache(20_000)
def _anchors(elements: Elements) -> int:
    return sum(bool(e.values("word")) + (LINE_BREAK in e.constraints) for e in elements if not e.upto)


def relaxations(rule: Rule) -> Iterator[Rule]:
    for side in (PRE, POST):
        context = rule.context(side)
        if context:
            yield rule.with_context(side, context[:-1])
        for looser in _looser(context):
            yield rule.with_context(side, looser)
    for looser in _looser(rule.filler):
        yield rule._replace(filler=looser)


def _looser(elements: Elements) -> Iterator[Elements]:
    for at, element in enumerate(elements):
        changes = [element.without(feature) for feature, _ in element.constraints]
        if element.values("word"):
            changes.append(Element(tuple(c for c in element.constraints if c.feature == "word" or c == LINE_BREAK), element.upto))
        if element.upto < 198:
            changes += [element._replace(upto=element.upto + more) for more in (1, 2)]
        for change in changes:
            if change != element:
                yield (*elements[:at], change, *elements[at + 1 :])

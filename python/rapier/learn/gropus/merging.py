"""Merging two similar rules: keep what is common, generalise what differs, and make the rest a gap."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from rapier.learn.generalize import Element, Method, generalize_elements
from rapier.learn.generalize.elements import list_length
from rapier.learn.gropus.draft import ANY, GAP, Context, Draft, Filler, is_edge, is_item, join, split
from rapier.learn.gropus.knobs import K
from rapier.rules.terms import Term
from rapier.text.wordnet.search import USUAL_SENSES

_WORTH = {"word": 1.0, "lemma": 1.0, "tag": 0.6, "shape": 0.4}
_EDGE_WORTH = 0.3
_SKIP_COST = 0.35
_FADING = 0.8
"""Each token further from the filler counts this much of the one before."""
_LONGEST_LIST = 3
_Pairs = list[tuple[int, int]]


def most_similar(rule: Draft, others: Sequence[Draft], count: int) -> list[Draft]:
    """Only the few that look most alike next to their fillers are aligned."""
    own = _outline(rule)
    near = sorted(others, key=lambda other: -len(own & _outline(other)))[: 3 * count]
    return sorted(near, key=lambda other: -similarity(rule, other))[:count]


def similarity(first: Draft, second: Draft) -> float:
    """The score of the best alignment of two rules that fill the same slots."""
    (contexts, fillers), (others, other_fillers) = split(first), split(second)
    score = sum(
        _align(one.parts, other.parts)[0] / max(len(one.parts), len(other.parts))
        for one, other in zip(fillers, other_fillers, strict=True)
    )
    score += sum(_align(*pair)[0] for pair in zip(contexts[1:-1], others[1:-1], strict=True))
    before = _align(contexts[0][::-1], others[0][::-1], outward=True)[0]
    return score + before + _align(contexts[-1], others[-1], outward=True)[0]


def merge(first: Draft, second: Draft, classes: bool = True) -> list[Draft]:
    """Rules that match what either does. Words that differ become a set, a WordNet class or nothing."""
    (contexts, fillers), (others, other_fillers) = split(first), split(second)
    joining = Method(("word", "tag", "shape"))
    in_context = [joining, Method(("shape",)), *([Method(("shape",), USUAL_SENSES)] if classes else [])]
    in_filler = [joining, Method(("shape",), USUAL_SENSES if classes else None)]
    around = [
        [
            _merged(contexts[0][::-1], others[0][::-1], method, outward=True)[::-1],
            *(_merged(*pair, method) for pair in zip(contexts[1:-1], others[1:-1], strict=True)),
            _merged(contexts[-1], others[-1], method, outward=True),
        ]
        for method in in_context
    ]
    inside = [
        [_merged_filler(*pair, method) for pair in zip(fillers, other_fillers, strict=True)]
        for method in in_filler
    ]
    return list(dict.fromkeys(join(*choice) for choice in product(around, inside)))


def _merged_filler(first: Filler, second: Filler, method: Method) -> Filler:
    """Where the patterns share no item, their ends may still have something in common."""
    parts = _merged(first.parts, second.parts, method, filler=True)
    ends = [
        ANY
        if is_item(parts[end]) and not (own.constraints and other.constraints)
        else _common(_end(first, end, own), _end(second, end, other), method)
        for end, own, other in ((0, first.first, second.first), (-1, first.last, second.last))
    ]
    conditions = tuple(condition for condition in first.conditions if condition in second.conditions)
    return Filler(first.slot, parts, ends[0], ends[1], conditions)


def _end(filler: Filler, end: int, stated: Element) -> Element:
    part = filler.parts[end]
    return stated if stated.constraints or not isinstance(part, Element) or part.upto else part


def _common(first: Element, second: Element, method: Method) -> Element:
    return generalize_elements((first,), (second,), method)[0]


def _merged(
    first: Context, second: Context, method: Method, outward: bool = False, filler: bool = False
) -> Context:
    parts: list[Element | Term] = []
    done = (0, 0)
    closing = [] if outward else [(len(first), len(second))]
    for pair in (*_align(first, second, outward)[1], *closing):
        parts += _skipped(first[done[0] : pair[0]], second[done[1] : pair[1]], method, filler)
        if pair[0] < len(first):
            one, other = first[pair[0]], second[pair[1]]
            parts.append(
                _common(one, other, method)
                if isinstance(one, Element) and isinstance(other, Element)
                else one
            )
        done = pair[0] + 1, pair[1] + 1
    return tuple(parts)


def _skipped(first: Context, second: Context, method: Method, filler: bool) -> Iterator[Element]:
    """What stands for the parts that found no partner: a short list, or else a gap."""
    runs = [
        tuple(part if isinstance(part, Element) else GAP for part in run if not _takes_no_token(part))
        for run in (first, second)
    ]
    if any(runs):
        length = list_length(*runs)
        shared = generalize_elements(*runs, Method(("shape",)))[0] if filler else ANY
        yield shared._replace(upto=length if length <= _LONGEST_LIST else GAP.upto)


def _takes_no_token(part: Element | Term) -> bool:
    return isinstance(part, Term) and (is_edge(part) or part.name.startswith("not_"))


@lru_cache(5_000)
def _align(first: Context, second: Context, outward: bool = False) -> tuple[float, _Pairs]:
    """The best score, and the indices that it pairs. Going `outward`, the far ends may be left over."""
    facts, others = list(map(_facts, first)), list(map(_facts, second))
    weights, other_weights = _weights(first, outward), _weights(second, outward)
    skips, other_skips = _skips(first, weights), _skips(second, other_weights)
    width = len(second)
    # best[i][j] is the score of first[i:] against second[j:].
    best = [[0.0] * (width + 1) for _ in range(len(first) + 1)]
    steps: dict[tuple[int, int], tuple[int, int]] = {}
    for i in range(len(first), -1, -1):
        for j in range(width, -1, -1):
            score, step = (0.0 if outward or (i, j) == (len(first), width) else -1e9), None
            if i < len(first):
                if j < width and (shared := facts[i] & others[j]):
                    paired = best[i + 1][j + 1] + _worth(shared) * min(weights[i], other_weights[j])
                    if paired > score:
                        score, step = paired, (1, 1)
                if best[i + 1][j] - skips[i] > score:
                    score, step = best[i + 1][j] - skips[i], (1, 0)
            if j < width and best[i][j + 1] - other_skips[j] > score:
                score, step = best[i][j + 1] - other_skips[j], (0, 1)
            best[i][j] = score
            if step:
                steps[i, j] = step
    pairs, at = [], (0, 0)
    while step := steps.get(at):
        pairs += [at] if step == (1, 1) else []
        at = at[0] + step[0], at[1] + step[1]
    return best[0][0], pairs


def _weights(parts: Context, outward: bool) -> list[float]:
    weights = [1.0]
    for part in parts:
        weights.append(weights[-1] * (_FADING if outward and not is_edge(part) else 1))
    return weights


def _skips(parts: Context, weights: Sequence[float]) -> list[float]:
    return [0 if is_edge(part) else _SKIP_COST * weight for part, weight in zip(parts, weights, strict=False)]


@lru_cache(50_000)
def _facts(part: Element | Term) -> frozenset[tuple[str, str]]:
    """Two parts can be paired if they share a fact, as any two items do, and any two lists."""
    if isinstance(part, Term):
        return frozenset([("term", part.text)])
    own = [(feature, value) for feature, values in part.constraints for value in values]
    return frozenset(
        [("kind", "list"), *((f"listed {f}", v) for f, v in own)] if part.upto else [("kind", "item"), *own]
    )


@lru_cache(50_000)
def _worth(shared: frozenset[tuple[str, str]]) -> float:
    features = sorted({feature for feature, _ in shared})
    return sum(0.01 if f == "kind" else _EDGE_WORTH if f == "term" else _WORTH.get(f, 0.5) for f in features)


@lru_cache(5_000)
def _outline(draft: Draft) -> frozenset[tuple[int, int, tuple[str, str]]]:
    """The facts next to and inside each filler. Rules that share many are worth aligning."""
    contexts, fillers = split(draft)
    runs = [
        run
        for before, filler, after in zip(contexts, fillers, contexts[1:], strict=False)
        for run in (before[::-1], (*filler.parts[:1], filler.first), (*filler.parts[-1:], filler.last), after)
    ]
    return frozenset(
        (number, offset, fact)
        for number, run in enumerate(runs)
        for offset, part in enumerate([part for part in run if not is_edge(part)][:3])
        for fact in _facts(part)
    )

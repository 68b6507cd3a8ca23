"""Initial rules: an annotated sentence, word for word, with the edges of its chunks and elements."""

from collections.abc import Callable, Sequence

from typing import NamedTuple

import numpy as np

from rapier.learn.generalize import Constraint, Element
from rapier.learn.gropus.draft import Context, Draft, Filler, join
from rapier.rules.terms import Term
from rapier.text.features import regions
from rapier.text.sentences import sentence_starts
from rapier.text.split import LINE
from rapier.text.tokens import Tokens

REACH = 8
"""The most tokens of its sentence that a rule holds before its first filler and after its last."""
_SHAPES = ("capitalized", "upper", "lower", "mixed", "digits", "symbol", "letters")


class Place(NamedTuple):
    """A filler: the tokens from `start` up to `end`."""

    slot: str
    start: int
    end: int


Instance = tuple[Place, ...]
"""The fillers of one rule's match, which are in order and do not overlap."""


class Sentences:
    """Encodes the sentences of `tokens` in the features that `allows` permits."""

    def __init__(self, tokens: Tokens, allows: Callable[[str], bool]) -> None:
        self.tokens = tokens
        self.starts = np.flatnonzero(tokens.layer(sentence_starts))
        self.features = [feature for feature in ("word", "lemma", "tag", "shape") if allows(feature)]
        self.edges: dict[Term, set[int]] = {}
        """Where each kind of edge stands."""
        for kind in filter(allows, ("chunk", "element")):
            found: dict[str, list[tuple[int, int]]] = {}
            for name, start, end in regions(tokens, kind):
                found.setdefault(name, []).append((start, end))
            for name, ranges in found.items():
                starts, ends = zip(*ranges, strict=True)
                self._add(Term(kind, name), starts, ends)
        if allows("line"):
            breaks = np.flatnonzero(tokens.spaces >= LINE).tolist()
            self._add("line", breaks, breaks)
        self._at: dict[int, list[Term]] = {}
        for edge in sorted(self.edges, key=lambda edge: (edge.name, edge.text)):
            for position in self.edges[edge]:
                self._at.setdefault(position, []).append(edge)
        self._items: dict[int, Element] = {}
        self._rules: dict[Instance, Draft] = {}

    def _add(self, unit: str | Term, starts: Sequence[int], ends: Sequence[int]) -> None:
        self.edges[Term("start_of", unit)], self.edges[Term("end_of", unit)] = set(starts), set(ends)

    def number(self, position: int) -> int:
        """The number of the sentence that holds a token."""
        return int(self.starts.searchsorted(position, "right")) - 1

    def rule(self, places: Instance) -> Draft:
        """The most specific rule that extracts these fillers."""
        if places not in self._rules:
            self._rules[places] = self._encode(places)
        return self._rules[places]

    def _encode(self, places: Instance) -> Draft:
        first, last = places[0][1], places[-1][2]
        opens = max(int(self.starts[self.number(first)]), first - REACH)
        closes = min(int(self.starts[self.number(last - 1) + 1]), last + REACH)
        bounds = [opens, *(edge for _, *edges in places for edge in edges), closes]
        contexts = [self._context(start, end) for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
        contexts[0] = contexts[0][sum(e.name == "end_of" for e in self._at.get(opens, ())) :]
        contexts[-1] = contexts[-1][
            : len(contexts[-1]) - sum(e.name == "start_of" for e in self._at.get(closes, ()))
        ]
        fillers = [Filler(slot, tuple(map(self._item, range(start, end)))) for slot, start, end in places]
        return join(contexts, fillers)

    def _context(self, start: int, end: int) -> Context:
        parts: list[Element | Term] = []
        for position in range(start, end):
            parts += *self._at.get(position, ()), self._item(position)
        return (*parts, *self._at.get(end, ()))

    def _item(self, position: int) -> Element:
        number = int(self.tokens.types[position])
        if number not in self._items:
            values = {feature: self.tokens.vocabulary.values(feature)[number] for feature in self.features}
            if "shape" in values:
                values["shape"] = (next(shape for shape in _SHAPES if shape in values["shape"]),)
            self._items[number] = Element(tuple(Constraint(*pair) for pair in values.items() if pair[1]))
        return self._items[number]

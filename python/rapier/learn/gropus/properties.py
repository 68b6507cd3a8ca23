"""What correction can say of an extraction, as a table of which single test holds where."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from rapier.learn.gropus.initial import Sentences
from rapier.learn.gropus.knobs import K
from rapier.learn.matrices import Matrix, feature_matrix, window_sums
from rapier.rules.terms import Term
from rapier.text.arrays import Ints

NEAR = 5
LENGTHS = (1, 2, 3, 4, 6, 8, 12, 16, 24)
_FAR = ("word", "shape", "tag")
_CLOSE = (*_FAR, "lemma", "lexfile", "inside")
_ALSO = ("mention", "also", "also_after", "also_before", "also_in_line")
_OWN = (*_FAR, "sense", "name_of", "lower_tag", "suffix", "inside", *_ALSO)
_LINE = ("line", "part", "label", "line_first", "line_above")
ROLES: dict[str | int, tuple[str, ...]] = {
    -3: _FAR,
    -2: _FAR,
    -1: _CLOSE,
    "first": (*_OWN, *_LINE, "space_before", "start_of"),
    "has": (*_FAR, "lower_tag"),
    "last": (*_OWN, "space_after", "end_of"),
    1: _CLOSE,
    2: _FAR,
    3: _FAR,
    "near before": ("lemma",),
    "near after": ("lemma",),
    "before": ("lemma",),
    "after": ("lemma",),
}
"""The features that are tested on a token so many places outside the filler, on its first, last or any
token, and on any token within `NEAR` of it or in the rest of its sentence."""
_TESTS = {"lexfile": "sense"}
_KEPT: dict[str, Callable[[tuple[str, ...]], Sequence[str]]] = {
    "lexfile": lambda classes: classes[:1],
    "sense": lambda classes: classes[: K.get("senses", 6)],
    "suffix": lambda suffixes: suffixes[1:-1][:3],
}
_LONGEST_SENTENCE = 30


class Property(NamedTuple):
    """A feature's value in a role. The role `whole` has a `length` at most, or `stays_in` a unit."""

    role: str | int
    feature: str
    value: str | int | Term


class Properties:
    def __init__(self, sentences: Sentences, allows: Callable[[str], bool]) -> None:
        self.tokens = tokens = sentences.tokens
        self.sentence = np.repeat(
            np.arange(len(sentences.starts)), np.diff(sentences.starts, append=len(tokens))
        )
        self.starts = np.append(sentences.starts, len(tokens))
        self.features: set[str] = set()
        self.names: list[Property] = []
        """What each column stands for."""
        blocks: dict[str, tuple[Matrix, list[str] | list[str | Term]]] = {}
        by_role = []
        for role, listed in ROLES.items():
            if role in K.get("noroles", ()):
                listed = ()
            named = [f if f != "lemma" or allows(f) or "word" in listed else "word" for f in listed]
            own = []
            for feature in named:
                test = _TESTS.get(feature, feature)
                if feature in K.get("nofeat", ()):
                    continue
                if feature in ("start_of", "end_of"):
                    blocks[feature] = _edges(sentences, feature)
                elif allows(test):
                    self.features.add(test)
                    if feature not in blocks:
                        blocks[feature] = _frequent(*feature_matrix(tokens, test, _KEPT.get(feature, tuple)))
                else:
                    continue
                own.append(blocks[feature][0])
                self.names += [Property(role, test, value) for value in blocks[feature][1]]
            by_role.append(sparse.hstack(own, format="csr") if own else Matrix((len(tokens), 0)))
        self._tables = by_role
        self._offsets = np.cumsum([0, *(table.shape[1] for table in by_role)])
        self._units = {"sentence": self.sentence} | ({"line": tokens.line} if allows("line") else {})
        self.names += [Property("whole", "length", length) for length in LENGTHS]
        self.names += [Property("whole", "stays_in", unit) for unit in self._units]
        self.plainness = np.array([_plainness(name) for name in self.names])

    def of(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """A span's number and a column, for each property that one of the spans has."""
        numbers = np.arange(len(starts))
        rows, columns = [], []
        for table, offset, (low, high) in zip(
            self._tables, self._offsets, self._windows(starts, ends), strict=False
        ):
            found = window_sums(table, low, high)
            rows.append(np.repeat(numbers, np.diff(found.indptr)))
            columns.append(found.indices + offset)
        staying = [unit[starts] == unit[ends - 1] for unit in self._units.values()]
        own, whole = np.column_stack([(ends - starts)[:, None] <= LENGTHS, *staying]).nonzero()
        return np.concatenate([*rows, own]), np.concatenate([*columns, whole + self._offsets[-1]])

    def _windows(self, starts: Ints, ends: Ints) -> Iterator[tuple[Ints, Ints]]:
        """The tokens that each role tests, which stay within the document."""
        document = self.tokens.document[starts]
        first, hole = self.tokens.firsts[document], self.tokens.holes[document]
        opens = np.maximum(self.starts[self.sentence[starts]], starts - _LONGEST_SENTENCE)
        closes = np.minimum(self.starts[self.sentence[ends - 1] + 1], ends + _LONGEST_SENTENCE)
        named = {
            "first": (starts, starts + 1),
            "has": (starts, ends),
            "last": (ends - 1, ends),
            "near before": (starts - NEAR, starts),
            "near after": (ends, ends + NEAR),
            "before": (opens, starts),
            "after": (ends, closes),
        }
        for role in ROLES:
            if isinstance(role, int):
                at = starts + role if role < 0 else ends + role - 1
                low, high = at, at + 1
            else:
                low, high = named[role]
            yield low.clip(first, hole), high.clip(first, hole)


def _plainness(name: Property) -> float:
    role, feature, value = name
    if isinstance(role, str) and role.endswith(("before", "after")) and not str(value).isalpha():
        return 0
    far = {-3: 2, 3: 2, -2: 1, 2: 1, "near before": 1, "near after": 1, "before": 1.5, "after": 1.5}.get(
        role, 0
    )
    odd = (
        0
        if feature in ("word", "lemma", "start_of", "end_of", "stays_in")
        else 0.5
        if feature in ("shape", "tag", "length")
        else 1
    )
    odd += 2 * (isinstance(value, str) and value.isdecimal())
    return K.get("plain", 0.87) ** (far + odd)


def _frequent(block: Matrix, values: list[str]) -> tuple[Matrix, list[str]]:
    """What a single token has is shared by nothing, unless there is hardly any text."""
    kept = np.flatnonzero(
        np.bincount(block.indices, minlength=len(values)) >= (3 if block.shape[0] > 10_000 else 1)
    )
    return block[:, kept], [values[column] for column in kept.tolist()]


def _edges(sentences: Sentences, side: str) -> tuple[Matrix, list[str | Term]]:
    """A row for each token, and a column for each unit that it may begin or end."""
    edges = [edge for edge in sentences.edges if edge.name == side]
    places = [np.fromiter(sentences.edges[edge], np.int32) - (side == "end_of") for edge in edges]
    rows = np.concatenate([np.zeros(0, np.int32), *places]) % len(sentences.tokens)
    columns = np.repeat(np.arange(len(edges), dtype=np.int32), list(map(len, places)))
    block = Matrix(
        (np.ones(len(rows), np.float32), (rows, columns)), shape=(len(sentences.tokens), len(edges))
    )
    return block, list(edges)

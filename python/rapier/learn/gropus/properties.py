"""What correction can say of an extraction, as a table of which single test holds where."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from rapier.learn.gropus.initial import Sentences
from rapier.learn.matrices import Matrix, feature_matrix, window_sums
from rapier.rules.terms import Term
from rapier.text.arrays import Ints
from rapier.text.wordnet.index import ancestors

NEAR = 5
_LONGEST_SENTENCE = 30
_LENGTHS = (1, 2, 3, 4, 6, 8, 12, 16, 24)

_FAR = ("word", "shape", "tag")
_CLOSE = (*_FAR, "lemma", "lexfile", "inside")
_ALSO = ("mention", "also", "also_after", "also_before", "also_in_line")
_OWN = (*_FAR, "sense", "name_of", "lower_tag", "suffix", "inside", *_ALSO)
_LINE = ("line", "part", "label", "line_first", "line_above")
Role = str | int
_ROLES: dict[Role, tuple[str, ...]] = {
    "first": (*_OWN, *_LINE, "space_before", "start_of"),
    "last": (*_OWN, "space_after", "end_of"),
    "has": (*_FAR, "lower_tag"),
    **{offset: _CLOSE if abs(offset) == 1 else _FAR for offset in (-1, 1, -2, 2, -3, 3)},
    **dict.fromkeys(("near before", "near after", "before", "after"), ("lemma",)),
}
"""The features that are tested on the filler's first, last or any token, on a token so many places
outside it, and on any token within `NEAR` of it or in the rest of its sentence."""
_TESTS = {"lexfile": "sense"}
_KEPT: dict[str, Callable[[tuple[str, ...]], Sequence[str]]] = {
    "lemma": lambda lemmas: [lemma for lemma in lemmas if lemma.isalpha()],
    "lexfile": lambda classes: classes[:1],
    "sense": lambda classes: [*classes[:1], *filter(_is_telling, classes[1:])],
    "suffix": lambda suffixes: suffixes[1:-1][:3],
}
_Block = tuple[Matrix, Sequence[str | Term]]


class Property(NamedTuple):
    """A feature's value in a role. The role `whole` has a `length` at most, or `stays_in` a unit."""

    role: Role
    feature: str
    value: str | int | Term


class Properties:
    """`names` says what each column stands for, and `plainness` how easily a reader will believe it."""

    def __init__(self, sentences: Sentences, allows: Callable[[str], bool]) -> None:
        self._tokens = tokens = sentences.tokens
        self._starts = np.append(sentences.starts, len(tokens))
        self._sentence = np.repeat(np.arange(len(sentences.starts)), np.diff(self._starts))
        self._units = {"sentence": self._sentence} | ({"line": tokens.line} if allows("line") else {})
        wanted = dict.fromkeys(feature for listed in _ROLES.values() for feature in listed)
        allowed = [feature for feature in wanted if allows(_TESTS.get(feature, feature))]
        self.features = {_TESTS.get(feature, feature) for feature in allowed}
        blocks = {feature: _block(sentences, feature) for feature in allowed}
        blocks |= {side: _edges(sentences, side) for side in ("start_of", "end_of")}

        self.names: list[Property] = []
        tables = []
        for role, listed in _ROLES.items():
            own = [feature for feature in listed if feature in blocks]
            self.names += [Property(role, _TESTS.get(f, f), value) for f in own for value in blocks[f][1]]
            tables.append(
                sparse.hstack([Matrix((len(tokens), 0), dtype=bool), *(blocks[f][0] for f in own)], "csr")
            )
        self._table = _diagonal(tables)
        self.names += [Property("whole", "length", length) for length in _LENGTHS]
        self.names += [Property("whole", "stays_in", unit) for unit in self._units]
        self.plainness = np.array([_plainness(name) for name in self.names])

    def of(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """A span's number and a column, for each property that one of the spans has."""
        found = window_sums(self._table, *self._windows(starts, ends))
        spans = np.repeat(np.arange(len(starts)), np.diff(found.indptr[:: len(_ROLES)]))
        staying = [unit[starts] == unit[ends - 1] for unit in self._units.values()]
        own, whole = np.column_stack([(ends - starts)[:, None] <= _LENGTHS, *staying]).nonzero()
        return np.concatenate((spans, own)), np.concatenate((found.indices, whole + self._table.shape[1]))

    def _windows(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """For each span and then each role, the rows of the table that it tests, within the document."""
        opens = np.maximum(self._starts[self._sentence[starts]], starts - _LONGEST_SENTENCE)
        closes = np.minimum(self._starts[self._sentence[ends - 1] + 1], ends + _LONGEST_SENTENCE)
        windows: dict[Role, tuple[Ints, Ints]] = {
            "first": (starts, starts + 1),
            "last": (ends - 1, ends),
            "has": (starts, ends),
            "near before": (starts - NEAR, starts),
            "near after": (ends, ends + NEAR),
            "before": (opens, starts),
            "after": (ends, closes),
        }
        for step in (1, 2, 3):
            windows |= {-step: (starts - step, starts - step + 1), step: (ends + step - 1, ends + step)}
        document = self._tokens.document[starts]
        bounds = np.array([windows[role] for role in _ROLES])
        bounds = bounds.clip(self._tokens.firsts[document], self._tokens.holes[document])
        bounds += np.arange(len(_ROLES))[:, None, None] * len(self._tokens)
        low, high = bounds.transpose(1, 2, 0).reshape(2, -1)
        return low, high


def _is_telling(synset: str) -> bool:
    """The classes at the top of WordNet's nouns hold almost any word."""
    return ".n." not in synset or len(ancestors(synset)) > 4


def _block(sentences: Sentences, feature: str) -> _Block:
    """A value that hardly occurs is shared by nothing, unless there is hardly any text."""
    matrix, values = feature_matrix(sentences.tokens, _TESTS.get(feature, feature), _KEPT.get(feature, tuple))
    least = 3 if len(sentences.tokens) > 10_000 else 1
    kept = np.flatnonzero(np.bincount(matrix.indices, minlength=len(values)) >= least)
    return matrix[:, kept].astype(bool), [values[column] for column in kept.tolist()]


def _edges(sentences: Sentences, side: str) -> _Block:
    """A row for each token, and a column for each unit that it may begin or end."""
    edges, size = [edge for edge in sentences.edges if edge.name == side], len(sentences.tokens)
    places = [np.fromiter(sentences.edges[edge], np.int32) - (side == "end_of") for edge in edges]
    rows = np.concatenate([np.zeros(0, np.int32), *places]) % size
    columns = np.repeat(np.arange(len(edges), dtype=np.int32), list(map(len, places)))
    return Matrix((np.ones(len(rows), bool), (rows, columns)), shape=(size, len(edges))), edges


def _diagonal(tables: list[Matrix]) -> Matrix:
    """As SciPy's `block_diag`, in a fraction of its memory."""
    widths = np.cumsum([0, *(table.shape[1] for table in tables)], dtype=np.int32)
    columns = np.concatenate(
        [table.indices.astype(np.int32) + width for table, width in zip(tables, widths, strict=False)]
    )
    pointers = np.cumsum(np.concatenate([[0], *(np.diff(table.indptr) for table in tables)]), dtype=np.int32)
    return Matrix((np.ones(len(columns), bool), columns, pointers), shape=(len(pointers) - 1, widths[-1]))


def _plainness(name: Property) -> float:
    """Words next to the filler are the plainest. Distance, numbers and derived features count against."""
    role, feature, value = name
    far = (
        abs(role) - 1
        if isinstance(role, int)
        else 1.5
        if role in ("before", "after")
        else role.startswith("near")
    )
    odd = (
        0
        if feature in ("word", "lemma", "start_of", "end_of", "stays_in")
        else 0.5
        if feature in ("shape", "tag", "length")
        else 1
    )
    return float(0.8 ** (far + odd + 2 * (isinstance(value, str) and value.isdecimal())))

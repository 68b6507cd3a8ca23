"""The single tests that a span can be put to, as a table of which holds where.

A role says which tokens of a span or around it are tested, and for which features. A column of the
table is one value of one feature in one role. All that is done here is arithmetic on that table.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from rapier.learn.weighted.knobs import K
from rapier.text.arrays import Floats, Ints, ranges
from rapier.text.features import column
from rapier.text.split import LINE
from rapier.text.tokens import Tokens

Matrix = sparse.csr_array
NEAR = 8
LENGTHS = (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18, 22, 27, 33, 40, 50, 65, 85, 110, 150)


class Role(NamedTuple):
    """The tokens at `offsets` from a span's `first` or `last` token, or those `inside` it."""

    anchor: str
    offsets: range
    features: tuple[str, ...]


def _at(offset: int) -> range:
    return range(offset, offset + 1)


_FAR = ("word", "shape", "tag")
_CLOSE = (*_FAR, "lexfile", "lower_tag", "list")
_WORD = (*_FAR, "sense", "name_of", "lower_tag", "capital_tag", "prefix", "suffix", "list")
_LINE = ("line", "part", "label", "line_first", "line_last", "line_above", "line_below", "inside")
_ALSO = ("mention", "also", "also_after", "also_before", "also_in_line")


def roles():
    return (
        Role("first", range(-NEAR, 0), ("word",)),
        Role("first", _at(-3), _FAR),
        Role("first", _at(-2), (*_CLOSE, "space_before")),
        Role("first", _at(-1), (*_CLOSE, "space_before", "inside")),
        Role("first", _at(0), (*_WORD, "space_before", "space_after", *_LINE, *_ALSO)),
        Role("inside", range(0), (*_WORD, *_ALSO)),
        Role("last", _at(0), (*_WORD, "space_before", "space_after", "line_below", "inside", *_ALSO)),
        Role("last", _at(1), (*_CLOSE, "space_after", "inside")),
        Role("last", _at(2), (*_CLOSE, "space_after")),
        Role("last", _at(3), _FAR),
        Role("last", range(1, NEAR + 1), ("word",)),
    )


TESTS = {"lexfile": "sense", "list": "word"}
"""The rule language's test for each feature here that is not one itself."""
_TOO_GENERAL = frozenset({"entity.n.01", "physical_entity.n.01", "abstraction.n.06", "object.n.01", "whole.n.02"})
_KEPT: dict[str, Callable[[tuple[str, ...]], Sequence[str]]] = {
    "lexfile": lambda classes: classes[:1],
    "sense": lambda classes: [name for name in classes if name not in _TOO_GENERAL],
    "prefix": lambda prefixes: prefixes[2:-1][:2],
    "suffix": lambda suffixes: suffixes[1:-1][:3],
    "space_before": lambda spaces: (*spaces, "break") if spaces in (("line",), ("paragraph",)) else spaces,
}
_KEPT["space_after"] = _KEPT["space_before"]


class Group(NamedTuple):
    """The columns from `first` on, one for each of `values`: a feature in a role."""

    role: Role | None
    feature: str
    first: int
    values: Sequence[str]


class Table:
    def __init__(self, tokens: Tokens, allows: Callable[[str], bool], lists: Mapping[str, tuple[str, ...]]) -> None:
        self.tokens = tokens
        self.groups: list[Group] = []
        self.roles: list[tuple[Role, Matrix, slice]] = []
        blocks: dict[str, tuple[Matrix, list[str]]] = {}
        width = 0
        for role in roles():
            features = [f for f in role.features if allows(TESTS.get(f, f)) and f not in K.get("drop", ())]
            if not any(tokens.pages):
                features = [feature for feature in features if feature != "inside"]
            first = width
            for feature in features:
                if feature not in blocks:
                    blocks[feature] = _block(tokens, feature, lists)
                self.groups.append(Group(role, feature, width, blocks[feature][1]))
                width += len(blocks[feature][1])
            if features:
                matrix = sparse.hstack([blocks[feature][0] for feature in features], format="csr")
                self.roles.append((role, matrix, slice(first, width)))
        self.groups.append(Group(None, "length", width, [str(length) for length in LENGTHS]))
        self.groups.append(Group(None, "crosses", width + len(LENGTHS), ["line"]))
        self.width = width + len(LENGTHS) + 1
        self.group_of: Ints = np.repeat(np.arange(len(self.groups)), [len(group.values) for group in self.groups])
        self.line = tokens.line if allows("line") else np.zeros(len(tokens), np.intp)
        self.first = tokens.firsts[tokens.document]
        self.hole = tokens.holes[tokens.document]

    def rows(self, starts: Ints, ends: Ints) -> Matrix:
        """For each span, a row with a one for each test that it passes."""
        parts = []
        for role, matrix, _ in self.roles:
            low, high = (starts, ends) if role.anchor == "inside" else self.window(role, starts, ends)
            sizes = high - low
            pointers = np.concatenate(([0], np.cumsum(sizes)))
            picks = (np.ones(pointers[-1], np.float32), ranges(low, sizes).astype(np.int32), pointers.astype(np.int32))
            parts.append(Matrix(picks, shape=(len(starts), len(self.tokens))) @ matrix)
        whole = np.c_[(ends - starts)[:, None] >= LENGTHS, self.line[starts] != self.line[ends - 1]]
        rows = sparse.hstack([*parts, Matrix(whole.astype(np.float32))], format="csr")
        rows.data[:] = 1
        return rows

    def window(self, role: Role, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """The tokens that a role at an edge tests, for each span. They stay within its document."""
        anchor = starts if role.anchor == "first" else ends - 1
        first, hole = self.first[anchor], self.hole[anchor]
        return (anchor + role.offsets.start).clip(first, hole), (anchor + role.offsets.stop).clip(first, hole)


def _block(tokens: Tokens, feature: str, lists: Mapping[str, tuple[str, ...]]) -> tuple[Matrix, list[str]]:
    """A row for each token and a column for each of the feature's values."""
    keys, values, positions = column(tokens, TESTS.get(feature, feature))
    used = np.flatnonzero(np.bincount(keys))
    own = [values[key] for key in used.tolist()]
    if feature == "list":
        members = {name: frozenset(words) for name, words in lists.items()}
        own = [tuple(name for name, words in members.items() if not words.isdisjoint(word)) for word in own]
    elif feature in _KEPT:
        own = list(map(_KEPT[feature], own))
    flat = list(chain.from_iterable(own))
    numbers = {value: number for number, value in enumerate(dict.fromkeys(flat))}
    pointers = np.cumsum([0, *map(len, own)], dtype=np.int32)
    columns = np.fromiter(map(numbers.__getitem__, flat), np.int32, len(flat))
    by_key = Matrix((np.ones(len(flat), np.float32), columns, pointers), shape=(len(used), len(numbers)))
    places = used.searchsorted(keys).astype(np.int32)
    if positions is None:
        return by_key[places], list(numbers)
    entries = (np.ones(len(keys), np.float32), (positions.astype(np.int32), places))
    block = Matrix(entries, shape=(len(tokens), len(used))) @ by_key
    block.data[:] = 1
    return block, list(numbers)

"""Where single tests hold, read off the matrices that the table was made from."""

from collections.abc import Mapping, Sequence

import numpy as np

from rapier.learn.matrices import Matrix
from rapier.text.arrays import Sets, pack
from rapier.text.lookup import SingleTest


class Postings:
    """For each feature, the tokens that have each of its values."""

    def __init__(self, size: int, features: Mapping[str, tuple[Matrix, Sequence[str]]]) -> None:
        self._size = size
        self._features = {}
        for feature, (matrix, values) in features.items():
            by_value = matrix.tocsc()
            numbers = {value: number for number, value in enumerate(values)}
            self._features[feature] = numbers, by_value.indptr.tolist(), by_value.indices

    def sets(self, tests: Sequence[SingleTest]) -> Sets:
        sets = np.zeros((len(tests), self._size // 64 + 1), np.uint64)
        for row, (feature, values) in enumerate(tests):
            numbers, pointers, positions = self._features[feature]
            found = [
                positions[pointers[at] : pointers[at + 1]]
                for at in map(numbers.get, values)
                if at is not None
            ]
            if found:
                flags = np.zeros(self._size, bool)
                flags[np.concatenate(found)] = True
                sets[row] = pack(flags[None])
        return sets

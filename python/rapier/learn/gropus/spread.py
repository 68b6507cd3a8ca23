"""How widely some values are spread. A name that recurs in one document is hardly new evidence each time."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

_FEWEST_GROUPS = 20


class Spread:
    """Groups the values by their `documents`, which are in order. A few long documents are cut up."""

    def __init__(self, documents: Sequence[object]) -> None:
        most = max(1, len(documents) // _FEWEST_GROUPS)
        counts = [len(list(own)) for _, own in groupby(documents)]
        sizes = [min(most, count - first) for count in counts for first in range(0, count, most)]
        self.group = np.repeat(np.arange(len(sizes)), sizes)
        """The group of each value."""
        self._lasts = sum(1 << end - 1 for end in np.cumsum(sizes).tolist())
        self._others = self._lasts ^ ((1 << len(documents)) - 1)

    def clumping(self, values: int) -> float:
        """The values in each group that has any. Adding a group's other bits carries any into its last."""
        groups = ((((values & self._others) + self._others) | values) & self._lasts).bit_count()
        return values.bit_count() / groups if groups else 1.0

"""Parting documents into those to train on and those to test on. Copies of a text stay on one side."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rapier.corpus import Document, fingerprint
from rapier.errors import OptionError


class Split(NamedTuple):
    """Documents by their numbers. `train` is in random order, so its first few are a sample."""

    train: list[int]
    test: list[int]


def fold_splits(documents: Sequence[Document], folds: int, seed: int) -> list[Split]:
    """Each document is tested exactly once."""
    groups, random = _groups(documents), Random(seed)
    if len(groups) < 2:
        raise OptionError("Cross-validation needs two different annotated documents or more. Add some.")
    if not 2 <= folds <= len(groups):
        raise OptionError(
            f"--folds is {folds}. Give at least 2, and at most the number of different annotated "
            f"documents, which is {len(groups):,}."
        )
    random.shuffle(groups)
    return [
        _split([group for at, group in enumerate(groups) if at % folds != fold], groups[fold::folds], random)
        for fold in range(folds)
    ]


def random_splits(documents: Sequence[Document], splits: int, share: float, seed: int) -> list[Split]:
    """Each split trains on `share` of the documents, drawn anew."""
    groups, random = _groups(documents), Random(seed)
    if splits < 1:
        raise OptionError(f"--splits is {splits}. Give at least 1.")
    if not (0 < share < 1 and 0 < (size := round(share * len(groups))) < len(groups)):
        raise OptionError(
            f"--train-share is {share}, which leaves none of the {len(groups):,} different documents on one "
            "side. Give a share such as 0.5."
        )
    orders = [random.sample(groups, len(groups)) for _ in range(splits)]
    return [_split(order[:size], order[size:], random) for order in orders]


def _groups(documents: Sequence[Document]) -> list[list[int]]:
    groups: dict[str, list[int]] = {}
    for number, document in enumerate(documents):
        groups.setdefault(fingerprint(document.text), []).append(number)
    return list(groups.values())


def _split(train: list[list[int]], test: list[list[int]], random: Random) -> Split:
    numbers = [number for group in train for number in group]
    return Split(random.sample(numbers, len(numbers)), sorted(number for group in test for number in group))

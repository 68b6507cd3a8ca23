"""Word types and their features. Each is computed once for a spelling, and only when asked for."""

from collections.abc import Callable

import numpy as np

from rapier.text import brill
from rapier.text.arrays import Flags, Ints
from rapier.text.language import Language
from rapier.text.split import fold, plain
from rapier.text.wordnet import index

LONGEST_AFFIX = 10
Values = tuple[str, ...]


class _Numbering(dict[str, int]):
    """Numbers each new key. The empty key, number 0, is the hole between documents."""

    def __init__(self) -> None:
        super().__init__({"": 0})
        self.keys_in_order = [""]

    def __missing__(self, key: str) -> int:
        self[key] = number = len(self.keys_in_order)
        self.keys_in_order.append(key)
        return number


class Vocabulary:
    """The word types seen so far. A type is a spelling, with its tag if that depends on context."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._types = _Numbering()
        self._words = _Numbering()
        self.spellings: list[str] = [""]
        self._values: dict[str, list[Values]] = {}
        self._arrays: dict[str, Ints] = {}

    def __len__(self) -> int:
        return len(self._types)

    def number(self, words: list[str], tags: list[str] | None = None) -> Ints:
        keys = words if tags is None else [f"{word} {tag}" for word, tag in zip(words, tags, strict=True)]
        types = np.fromiter(map(self._types.__getitem__, keys), np.intp, len(keys))
        new = self._types.keys_in_order[len(self.spellings) :]
        self.spellings += [plain(key.partition(" ")[0]) for key in new]
        return types

    def values(self, feature: str) -> list[Values]:
        """Each type's values for a feature in `WORD_FEATURES`."""
        known = self._values.setdefault(feature, [()])
        if len(known) < len(self):
            known += WORD_FEATURES[feature](self, len(known))
        return known

    def word(self, number: int) -> str:
        return self.values("word")[number][0]

    def tag(self, number: int) -> str | None:
        return next(iter(self.values("tag")[number]), None)

    def word_numbers(self) -> Ints:
        """For each type, a number that it shares with the types that are the same word."""
        return self._array("word", "word", lambda values: self._words[values[0]] if values else 0)

    def having(self, feature: str, value: str) -> Flags:
        """Which types have this value."""
        return self._array(f"{feature} {value}", feature, lambda values: value in values).astype(bool)

    def _array(self, name: str, feature: str, compute: Callable[[Values], int]) -> Ints:
        known = self._arrays.get(name, np.zeros(0, np.intp))
        if len(known) < len(self):
            new = np.fromiter(map(compute, self.values(feature)[len(known) :]), np.intp)
            known = self._arrays[name] = np.concatenate((known, new))
        return known

    def _find_tags(self, first: int) -> list[Values]:
        pairs = zip(self._types.keys_in_order[first:], self.spellings[first:], strict=True)
        tags = [key.partition(" ")[2] or self.language.tag(spelling) for key, spelling in pairs]
        return [(tag,) if tag else () for tag in tags]


Feature = Callable[[Vocabulary, int], list[Values]]
"""Gives the values of the types from a number on."""


def shapes(word: str) -> Values:
    if word[0].isdecimal():
        return "digits", f"digits{min(len(word), 5)}"
    if not word[0].isalpha():
        return ("symbol",)
    size = ("letter",) if len(word) == 1 else ("short",) if len(word) <= 3 else ()
    if word.islower():
        return "letters", "lower", *size
    if word.isupper():
        return "letters", "capital", "upper", *size
    if word[0].isupper():
        return "letters", "capital", "capitalized" if word[1:].islower() else "mixed", *size
    return ("letters", *size) if word == word.lower() else ("letters", "mixed", *size)


def _prefixes(word: str) -> Values:
    return tuple([word[:size] for size in range(1, min(len(word), LONGEST_AFFIX) + 1)])


def _suffixes(word: str) -> Values:
    return tuple([word[-size:] for size in range(1, min(len(word), LONGEST_AFFIX) + 1)])


def _of_words(compute: Callable[[str], Values]) -> Feature:
    return lambda types, first: [compute(word) for (word,) in types.values("word")[first:]]


def _of_english(compute: Callable[[str], Values]) -> Feature:
    def feature(types: Vocabulary, first: int) -> list[Values]:
        english, words = types.language.english, types.values("word")[first:]
        return [compute(word) if english and word.isalpha() else () for (word,) in words]

    return feature


def _senses(types: Vocabulary, first: int) -> list[Values]:
    if not types.language.english:
        return [()] * (len(types) - first)
    pairs = zip(types.values("word")[first:], types.values("tag")[first:], strict=True)
    return [index.usual_classes(word, "".join(tag)) if word.isalpha() else () for (word,), tag in pairs]


def _lemmas(types: Vocabulary, first: int) -> list[Values]:
    pairs = zip(types.spellings[first:], types.values("tag")[first:], strict=True)
    return [(types.language.lemma(spelling, "".join(tag)),) for spelling, tag in pairs]


WORD_FEATURES: dict[str, Feature] = {
    "word": lambda types, first: [(fold(spelling),) for spelling in types.spellings[first:]],
    "lemma": _lemmas,
    "tag": Vocabulary._find_tags,
    "shape": lambda types, first: list(map(shapes, types.spellings[first:])),
    "prefix": _of_words(_prefixes),
    "suffix": _of_words(_suffixes),
    "lower_tag": _of_english(lambda word: (brill.known_tag(word),)),
    "capital_tag": _of_english(lambda word: (brill.known_tag(word.capitalize()),)),
    "class": _of_english(index.classes),
    "sense": _senses,
    "name_of": _of_english(index.named_things),
}

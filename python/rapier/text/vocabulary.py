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
        self._spellings: list[str] = [""]
        self._values: dict[str, list[Values]] = {}
        self._arrays: dict[str, Ints] = {}

    def __len__(self) -> int:
        return len(self._types)

    def number(self, words: list[str], tags: list[str] | None = None) -> Ints:
        keys = words if tags is None else [f"{word} {tag}" for word, tag in zip(words, tags, strict=True)]
        types = np.fromiter(map(self._types.__getitem__, keys), np.intp, len(keys))
        new = self._types.keys_in_order[len(self._spellings) :]
        self._spellings += [plain(key.partition(" ")[0]) for key in new]
        return types

    def values(self, feature: str) -> list[Values]:
        """Each type's values for a feature in `WORD_FEATURES`."""
        known = self._values.setdefault(feature, [()])
        if len(known) < len(self):
            compute, new = WORD_FEATURES[feature], range(len(known), len(self))
            known += [compute(self, number) for number in new]
        return known

    def spelling(self, number: int) -> str:
        return self._spellings[number]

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

    def _find_tag(self, number: int) -> Values:
        tag = self._types.keys_in_order[number].partition(" ")[2] or self.language.tag(self.spelling(number))
        return (tag,) if tag else ()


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


def _english(compute: Callable[[str, str | None], Values]) -> Callable[[Vocabulary, int], Values]:
    """A feature of English words, from the word and its tag."""

    def feature(vocabulary: Vocabulary, number: int) -> Values:
        word = vocabulary.word(number)
        return compute(word, vocabulary.tag(number)) if vocabulary.language.english and word.isalpha() else ()

    return feature


WORD_FEATURES: dict[str, Callable[[Vocabulary, int], Values]] = {
    "word": lambda types, number: (fold(types.spelling(number)),),
    "lemma": lambda types, number: (types.language.lemma(types.spelling(number), types.tag(number)),),
    "tag": Vocabulary._find_tag,
    "shape": lambda types, number: shapes(types.spelling(number)),
    "prefix": lambda types, number: _prefixes(types.word(number)),
    "suffix": lambda types, number: _suffixes(types.word(number)),
    "lower_tag": _english(lambda word, _: (brill.known_tag(word),)),
    "capital_tag": _english(lambda word, _: (brill.known_tag(word.capitalize()),)),
    "class": _english(lambda word, _: index.classes(word)),
    "sense": _english(index.usual_classes),
    "name_of": _english(lambda word, _: index.named_things(word)),
}

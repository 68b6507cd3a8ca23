"""The training text, in the three forms that the cycle reads it in."""

from collections.abc import Callable

from rapier.engine.corpus import Corpus
from rapier.learn.gropus.initial import Sentences
from rapier.learn.gropus.properties import Properties
from rapier.learn.job import Job
from rapier.text.tokens import Tokens

_FOR_GAPS = ("sentence", "space_before", "space_after")


class Text:
    """Prepared at once, so that forked workers share it. A copy sent elsewhere prepares itself there."""

    def __init__(self, tokens: Tokens, features: frozenset[str]) -> None:
        self._made_from = tokens, features
        allows = Job(features).allows
        self.classes = allows("class") and tokens.vocabulary.language.english
        self.sentences = Sentences(tokens, allows)
        self.properties = Properties(self.sentences, allows)
        layers = {
            *_FOR_GAPS,
            *self.properties.features,
            *filter(allows, ("lemma", "class", "chunk", "element")),
        }
        self.corpus = Corpus(tokens, sorted(layers))

    def __reduce__(self) -> tuple[Callable[..., "Text"], tuple[Tokens, frozenset[str]]]:
        return Text, self._made_from

"""Sentences, by NLTK's Punkt tokenizer. A paragraph's end always ends one."""

import numpy as np

from rapier.text.arrays import Column, Flags, flag_column
from rapier.text.split import PARAGRAPH
from rapier.text.tokens import Tokens


def sentence_starts(tokens: Tokens) -> Flags:
    """Which positions begin a sentence. Holes do too."""
    from nltk.tokenize import PunktSentenceTokenizer

    punkt = PunktSentenceTokenizer()
    starts: Flags = tokens.spaces == PARAGRAPH
    for document, text in enumerate(tokens.texts):
        for start, end in punkt.span_tokenize(text):
            starts[tokens.touched(document, start, end)[0]] = True
    return starts


def sentence(tokens: Tokens) -> Column:
    starts = tokens.layer(sentence_starts)
    return flag_column({"first": starts, "last": np.roll(starts, -1)}, tokens.present)

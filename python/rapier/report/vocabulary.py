"""The English for each token test. `{}` stands for the test's values."""

from typing import NamedTuple


class Phrase(NamedTuple):
    """A `noun` says what a token is, and any other phrase says where it stands or how it is written."""

    template: str
    noun: bool = False
    values: dict[str, str] | None = None
    """The English for each value. Without it, values are words and are quoted."""
    member: str = "a word"
    """What a named list holds."""


TAGS = {
    "cc": "a conjunction", "cd": "a numeral", "dt": "a determiner", "ex": 'an existential "there"',
    "fw": "a foreign word", "in": "a preposition", "jj": "an adjective", "jjr": "a comparative adjective",
    "jjs": "a superlative adjective", "ls": "a list marker", "md": "a modal verb", "nn": "a noun",
    "nns": "a plural noun", "nnp": "a proper noun", "nnps": "a plural proper noun", "pdt": "a predeterminer",
    "pos": "a possessive ending", "prp": "a pronoun", "prp$": "a possessive pronoun", "rb": "an adverb",
    "rbr": "a comparative adverb", "rbs": "a superlative adverb", "rp": "a particle", "sym": "a sign",
    "to": 'the word "to"', "uh": "an interjection", "vb": "a plain verb", "vbd": "a past-tense verb",
    "vbg": "an -ing verb", "vbn": "a past participle", "vbp": "a present-tense verb", "vbz": "an -s verb",
    "wdt": "a wh-determiner", "wp": "a wh-pronoun", "wp$": 'the word "whose"', "wrb": "a wh-adverb",
    ".": "a closing mark", ",": "a comma", ":": "a colon or dash", "(": "an opening bracket",
    ")": "a closing bracket", "$": "a currency sign", "unknown": "an unknown word", '"': "a quotation mark",
}  # fmt: skip
SHAPES = {
    "digits": "a number", **{f"digits{size}": f"a {size}-digit number" for size in range(1, 5)},
    "digits5": "a number of 5 or more digits", "symbol": "a symbol", "letters": "a word",
    "lower": "a lower-case word", "upper": "an all-capitals word", "capitalized": "a Title-case word",
    "mixed": "a mixed-case word", "capital": "a capitalised word", "letter": "a single letter",
    "short": "a word of 2 or 3 letters",
}  # fmt: skip
SPACES = {
    "none": "no space", "space": "one space", "wide": "a wide space", "line": "a line break",
    "paragraph": "a blank line",
}  # fmt: skip
LINES = {
    "first": "the first line", "second": "the second line", "last": "the last line",
    "top": "the top six lines", "bottom": "the bottom six lines", "indented": "an indented line",
    "short": "a short line", "long": "a long line", "wordless": "a line without words",
    "upper": "an all-capitals line", "capitalized": "a line of capitalised words",
}  # fmt: skip
PARTS = {
    "opening": "the first 25 tokens", "early": "the first quarter", "middle": "the middle half",
    "late": "the last quarter",
}  # fmt: skip
MENTIONS = {
    "only": "only here", "first": "here first", "later": "earlier too", "last": "here last",
    "frequent": "over three times",
}  # fmt: skip
ELSEWHERE = {
    **{part: f"in {text}" for part, text in PARTS.items()}, "upper": "in capitals",
    "line_start": "at a line's start", "line_end": "at a line's end", "name_start": "at a name's start",
    "name_end": "at a name's end",
}  # fmt: skip
WORD_CLASSES = {
    "adj.all": "adjective", "adj.pert": "relational adjective", "adj.ppl": "participle", "adv.all": "adverb",
}  # fmt: skip
CHUNKS = {"np": "noun phrase", "vp": "verb phrase", "pp": "prepositional phrase"}
ELEMENTS = {
    "h1": "heading", "p": "paragraph", "ul": "list", "li": "list item", "dt": "key", "dd": "key's value",
    "tr": "table row", "td": "table cell",
}  # fmt: skip

PHRASES = {
    "word": Phrase("{}", noun=True),
    "lemma": Phrase("a form of {}", noun=True),
    "prefix": Phrase("whose prefix is {}", member=""),
    "suffix": Phrase("whose suffix is {}", member=""),
    "shape": Phrase("{}", True, SHAPES),
    "tag": Phrase("{}", True, TAGS, "a word with a tag"),
    "lower_tag": Phrase("whose lower-case form is {}", False, TAGS, "a word with a tag"),
    "capital_tag": Phrase("whose capitalised form is {}", False, TAGS, "a word with a tag"),
    "class": Phrase("a kind of {}", True, member="thing"),
    "sense": Phrase("a word that usually means a kind of {}", True, member="thing"),
    "name_of": Phrase("the name of some {}", True, member="thing"),
    "space_before": Phrase("with {} before it", False, SPACES),
    "space_after": Phrase("with {} after it", False, SPACES),
    "line": Phrase("in {}", False, LINES),
    "part": Phrase("in {}", False, PARTS),
    "line_first": Phrase("in a line that starts with {}"),
    "line_last": Phrase("in a line that ends with {}"),
    "line_above": Phrase("below a line that starts with {}"),
    "line_below": Phrase("above a line that starts with {}"),
    "label": Phrase("under the label {}"),
    "number": Phrase("{} of a number", False, {"begun": "after the start", "unfinished": "before the end"}),
    "sentence": Phrase("{} in its sentence", False, {"first": "first", "last": "last"}),
    "inside": Phrase("inside a {}"),
    "in_chunk": Phrase("inside a {}"),
    "mention": Phrase("mentioned {}", False, MENTIONS),
    "also_after": Phrase("seen elsewhere after {}"),
    "also_before": Phrase("seen elsewhere before {}"),
    "also_in_line": Phrase("seen elsewhere in a line that starts with {}"),
    "also": Phrase("seen elsewhere {}", False, ELSEWHERE),
}

"""Documents and the marks on them. Offsets count code points of `Document.text`; ends are exclusive."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of text that fills the slot `label`."""

    start: int
    end: int
    label: str


@dataclass(frozen=True, slots=True)
class Extraction(Span):
    """A span that rules found.

    `score` estimates the chance that it is right. Spans of a document that share a number
    in `records` came from one match of a rule with several slots.
    """

    text: str
    score: float
    rules: tuple[str, ...]
    records: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    """A text as it was given, annotated by `spans`, by a filled template in `fields`, or not at all.

    Empty annotations say that the text holds no values; None says that nobody has looked.
    With `markup` ("html" or "xml"), `text` is the source, tags included.
    """

    id: str
    text: str
    spans: tuple[Span, ...] | None = None
    fields: Mapping[str, tuple[str, ...]] | None = None
    markup: str | None = None
    source: str = field(default="", compare=False)
    """Where it was read, for messages: a file, or a file and a line."""

    @property
    def annotated(self) -> bool:
        return self.spans is not None or self.fields is not None

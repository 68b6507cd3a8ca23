"""Documents and their annotations: reading, checking and writing them."""

from rapier.corpus.checks import check, fingerprint, summary, trained_on
from rapier.corpus.document import Document, Extraction, Span
from rapier.corpus.problems import Problem
from rapier.corpus.reading import read, stream, texts
from rapier.corpus.writing import write

__all__ = [
    "Document",
    "Extraction",
    "Problem",
    "Span",
    "check",
    "fingerprint",
    "read",
    "stream",
    "summary",
    "texts",
    "trained_on",
    "write",
]

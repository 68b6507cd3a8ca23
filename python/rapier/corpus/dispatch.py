"""Hand each file to the reader of its format."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType

from rapier.corpus.document import Document
from rapier.corpus.formats import inline, plain
from rapier.corpus.listing import ANNOTATION_SUFFIXES, FORMAT_OF, Texts, is_text, list_sources
from rapier.corpus.problems import Problem, Unreadable
from rapier.corpus.source import Request, Source

READERS = {
    "text": None,
    "inline": None,
    "html": None,
    "xml": None,
    "brat": None,
    "template": None,
    "jsonl": "jsonl",
    "doccano": "jsonl",
    "json": "json_array",
    "label-studio": "json_array",
    "conll": "conll",
    **dict.fromkeys(("sheet", "table", "csv", "tsv", "xlsx", "sqlite"), "sheet"),
}
"""Each format that can be named, and the module that reads it if one file holds many documents."""

_JSON_LINE = re.compile(r'\{\s*"')
_JSON_ARRAY = re.compile(r'\[\s*(\{|\[\s*")')
_CONLL_LINE = re.compile(r"\S+([ \t]+\S+)*[ \t]+(O|[BIELSU]-\S+)")


def documents(paths: Iterable[Path], request: Request) -> Iterator[Document]:
    return _Reading(list_sources(paths, request), request).documents()


def _module(name: str) -> ModuleType:
    return import_module(f"rapier.corpus.formats.{name}")


def _container(source: Source) -> str | None:
    """The module that reads a file of many documents, or None for a file that is one document."""
    if source.request.format:
        module = READERS[source.request.format]
        # A sheet's texts may lie beside it, and keep their own formats.
        beside = module == "sheet" and source.suffix in _TEXT_SUFFIXES
        return None if beside else module
    if source.suffix in FORMAT_OF:
        return READERS[FORMAT_OF[source.suffix]]
    if source.suffix in _TEXT_SUFFIXES - {".txt"}:
        return None
    opening = source.opening()
    if _JSON_LINE.match(opening) and '"text"' in opening:
        return "jsonl"
    if _JSON_ARRAY.match(opening) and source.suffix != ".txt":
        return "json_array"
    lines = [line.strip() for line in opening.split("\n")[:-1] if line.strip() and line[:2] != "# "]
    return "conll" if len(lines) > 2 and all(map(_CONLL_LINE.fullmatch, lines)) else None


_TEXT_SUFFIXES = {".txt", ".md", ".html", ".htm", ".xml", ".eml", ".pdf"}


class _Reading:
    def __init__(self, sources: list[Source], request: Request) -> None:
        self.sources, self.request = sources, request
        self.texts = Texts(sources, request)
        self.partners = defaultdict[Path, list[Source]](list)
        """The annotation files of each text."""
        self.taken: set[str] = set()
        """Files that are read along with another, and not for themselves."""
        self.sheets: dict[Path, list[Document]] = {}
        self.tags: dict[Path, set[str]] = {}

    def documents(self) -> Iterator[Document]:
        if self.request.format in (None, "brat", "template"):
            self.pair()
        self.read_sheets()
        for source in self.sources:
            if source.path in self.sheets:
                yield from self.sheets.pop(source.path)
            elif not (self.taken and os.path.realpath(source.path) in self.taken):
                with self.reporting():
                    yield from self.read(source)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except Unreadable as error:
            self.request.report(error.problem)

    def pair(self) -> None:
        """Give each annotation file to its text. Where only one of a pair was named, the other is found."""
        given = {source.path for source in self.sources}
        suffixes = {"brat": ANNOTATION_SUFFIXES[:1], "template": ANNOTATION_SUFFIXES[1:]}.get(
            self.request.format or "", ANNOTATION_SUFFIXES
        )
        beside = []
        if self.request.extracting is None:
            for folder, names in self.texts.given_in.items():
                files = (file for suffix in suffixes for file in sorted(folder.glob(f"*{suffix}")))
                beside += [f for f in files if f not in given and f.stem.casefold() in names]
        for source in [*self.sources, *(Source(path, path.name, self.request) for path in beside)]:
            if source.suffix not in ANNOTATION_SUFFIXES:
                continue
            found = self.texts.named(source.path.stem, source.path.parent)
            if source.suffix == ".json" and not (found and _is_template(source)):
                continue
            self.taken.add(os.path.realpath(source.path))
            if len(found) == 1 and source.suffix in suffixes:
                self.partners[found[0].path].append(source)
                if found[0].path not in given:
                    given.add(found[0].path)
                    self.sources.append(found[0])
            elif len(found) != 1 and self.request.extracting is None:
                kind = "annotations fit several texts" if found else "annotations have no text"
                fault = ", ".join(text.name for text in found)
                fix = f"Keep one text named {source.path.stem}.txt beside them."
                self.request.report(Problem("error", source.name, kind, fault, fix))

    def read_sheets(self) -> None:
        """Sheets come first, since the files that they name are not to be read again."""
        for source in self.sources:
            if FORMAT_OF.get(source.suffix) == "sheet" or READERS.get(self.request.format or "") == "sheet":
                if _container(source) != "sheet":
                    continue
                docs = self.sheets[source.path] = []
                with self.reporting():
                    docs += _module("sheet").read(source, self.texts)
                self.taken.update(os.path.realpath(doc.path) for doc in docs if doc.path)

    def read(self, source: Source) -> Iterator[Document]:
        partners = self.partners.get(source.path, ())
        if not partners and (container := _container(source)):
            yield from _module(container).read(source)
            return
        doc = plain.load(source)
        if not source.wants_marks and (partners or not doc.text.strip()):
            yield replace(doc, markup=doc.markup if doc.text.strip() else None)
        elif not doc.text.strip():
            source.report(Problem("skip", source.name, "a file is empty"))
        elif partners:
            for partner in partners:
                doc = _module("brat" if partner.suffix == ".ann" else "template").annotate(doc, partner)
            yield doc
        elif source.path.parent in self.paired_folders and source.wants_marks:
            fix = "Annotate it, or leave it: it is not trained on."
            source.report(Problem("skip", source.name, "a text has no partner file or row", "", fix))
            yield doc
        elif self.request.format in ("text", "brat", "template"):
            yield doc
        else:
            yield from self.untag(doc, source)

    @cached_property
    def paired_folders(self) -> set[Path]:
        taken = (s.path for s in self.texts.sources if self.taken and os.path.realpath(s.path) in self.taken)
        return {path.parent for path in (*self.partners, *taken)}

    def untag(self, doc: Document, source: Source) -> Iterator[Document]:
        wanted = self.request.extracting
        if doc.markup:
            yield from _module("elements").read(doc, source)
        elif wanted is not None:
            closed = inline.tag_names(doc.text)[1] if "</" in doc.text else set()
            names = closed | wanted if closed & wanted or self.request.format == "inline" else ()
            yield inline.untag(doc, names, lambda _: None)
        else:
            names = (
                set.intersection(*inline.tag_names(doc.text))
                if source.once_only
                else self.tags_beside(source)
            )
            doc = inline.untag(doc, names, source.report)
            if doc.annotated and not doc.spans and not doc.incomplete:
                fix = "If it is not annotated yet, move it to another folder."
                source.report(
                    Problem("warning", source.name, "a text with no tags counts as having no values", "", fix)
                )
            yield doc

    def tags_beside(self, source: Source) -> set[str]:
        """The names that are both opened and closed in the plain texts given from this file's folder."""
        folder = source.path.parent
        if folder not in self.tags:
            opened, closed = set[str](), set[str]()
            for other in {*self.by_folder[folder], source}:
                with suppress(Unreadable):  # It is reported when its turn comes.
                    if not other.once_only and other.suffix != ".pdf" and not _container(other):
                        doc = plain.load(other)
                        opens, closes = inline.tag_names("" if doc.markup else doc.text)
                        opened |= opens
                        closed |= closes
            self.tags[folder] = opened & closed
        return self.tags[folder]

    @cached_property
    def by_folder(self) -> dict[Path, list[Source]]:
        folders = defaultdict(list)
        for source in self.sources:
            if is_text(source.path):
                folders[source.path.parent].append(source)
        return folders


def _is_template(source: Source) -> bool:
    """Whether a JSON file beside a text of its name is a template, rather than a list of documents."""
    try:
        return not source.opening().startswith("[")
    except Unreadable:
        return True

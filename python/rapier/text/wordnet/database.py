"""Princeton's database files, as a lexical resource that wn can add. The format is that of wndb(5)."""

from collections.abc import Iterator
from pathlib import Path

from wn import lmf
from wn.constants import LEXICOGRAPHER_FILES

LEXICON = "pwn:3.0"
_FILES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_RELATIONS = {"@": "hypernym", "@i": "instance_hypernym"}
_LEXFILES = {number: name for name, number in LEXICOGRAPHER_FILES.items()}


def read_resource(folder: Path) -> lmf.LexicalResource:
    """The words, their irregular forms, their senses in order, and the hypernym links."""
    name, version = LEXICON.split(":")
    lexicon: lmf.Lexicon = {
        "id": name,
        "version": version,
        "label": "Princeton WordNet",
        "language": "en",
        "email": "",
        "license": "https://wordnet.princeton.edu/license-and-commercial-use",
        "meta": None,
        "entries": [entry for part, pos in _FILES.items() for entry in _entries(folder, part, pos)],
        "synsets": [synset for part, pos in _FILES.items() for synset in _synsets(folder, part, pos)],
    }
    return {"lmf_version": "1.1", "lexicons": [lexicon]}


def _rows(file: Path) -> Iterator[list[str]]:
    """The fields of each line, without the licence at the top and the gloss at the end."""
    with file.open(encoding="latin-1") as lines:
        yield from (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


def _entries(folder: Path, part: str, pos: str) -> Iterator[lmf.LexicalEntry]:
    irregular: dict[str, dict[str, None]] = {}
    for form, *lemmas in _rows(folder / f"{part}.exc"):
        for lemma in lemmas:
            irregular.setdefault(lemma, {})[form] = None
    for lemma, _, count, *rest in _rows(folder / f"index.{part}"):
        yield {
            "id": f"{lemma}-{pos}",
            "meta": None,
            "lemma": {"writtenForm": lemma.replace("_", " "), "partOfSpeech": pos},
            "forms": [{"writtenForm": form} for form in irregular.get(lemma, ()) if form != lemma],
            "senses": [
                {"id": f"{lemma}-{offset}-{pos}", "synset": f"{offset}-{pos}", "meta": None}
                for offset in rest[-int(count) :]
            ],
        }


def _synsets(folder: Path, part: str, pos: str) -> Iterator[lmf.Synset]:
    for offset, lexfile, _, count, *rest in _rows(folder / f"data.{part}"):
        size = 2 * int(count, 16)
        lemmas = dict.fromkeys(word.lower().partition("(")[0] for word in rest[:size:2])
        pointers = rest[size + 1 : size + 1 + 4 * int(rest[size])]
        yield {
            "id": f"{offset}-{pos}",
            "ili": "",
            "partOfSpeech": pos,
            "meta": None,
            "lexfile": _LEXFILES[int(lexfile)],
            "members": [f"{lemma}-{offset}-{pos}" for lemma in lemmas],
            "relations": [
                {"target": f"{target}-{pos}", "relType": _RELATIONS[symbol], "meta": None}
                for symbol, target in zip(pointers[::4], pointers[1::4], strict=True)
                if symbol in _RELATIONS
            ],
        }

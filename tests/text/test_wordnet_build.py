import sqlite3

import wn

from rapier.text.wordnet.build import _fill


def test_a_lexicon_that_parts_words_by_case_gives_the_same_names_and_order(tmp_path, monkeypatch):
    def entry(lemma):
        senses = [{"id": f"{lemma}-1", "synset": lemma + "-s", "meta": None}]
        return {
            "id": lemma,
            "lemma": {"writtenForm": lemma, "partOfSpeech": "n"},
            "senses": senses,
            "meta": None,
        }

    def synset(lemma, name):
        return {"id": lemma + "-s", "ili": "", "partOfSpeech": "n", "meta": {"identifier": name}}

    lexicon = dict.fromkeys(("id", "version", "label", "language", "email", "license"), "x") | {
        "entries": [entry("Turkey"), entry("turkey")],
        "synsets": [synset("Turkey", "turkey.n.02"), synset("turkey", "turkey.n.01")],
        "meta": None,
    }
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    wn.add_lexical_resource({"lmf_version": "1.1", "lexicons": [lexicon]}, progress_handler=None)
    index = sqlite3.connect(":memory:")
    _fill(index, wn.Wordnet("x:x", expand=""))
    assert dict(index.execute("SELECT * FROM forms"))["turkeys"] == "n turkey turkey.n.01 turkey.n.02"

import pytest

from rapier.text.chunks import chunks
from support import tokens_of


def bracketed(text, language="en"):
    tokens = tokens_of(text, language=language)
    return " ".join(f"[{name} {tokens.text(start, end)}]" for name, start, end in chunks(tokens))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "General Bustillo was killed by a bomb explosion.",
            "[np General Bustillo] [vp was killed] [pp by a bomb explosion] [np a bomb explosion]",
        ),
        ("We don't arrive at 3:30.", "[np We] [vp don't arrive] [pp at 3:30] [np 3:30]"),
        ("The U.S. Senate has agreed to sell", "[np The U.S. Senate] [vp has agreed to sell]"),
        ("Dr. Ruiz's well-known book", "[np Dr. Ruiz] [np 's well-known book]"),
        ("It was $1,200.50", "[np It] [vp was] [np $1,200.50]"),
        ("Who: Ana Ruiz\nRoom: Hall Five", "[np Who] [np Ana Ruiz] [np Room] [np Hall Five]"),
        ("", ""),
    ],
)
def test_english(text, expected):
    assert bracketed(text) == expected


def test_german():
    pytest.importorskip("HanTa")
    assert bracketed("Der alte General wurde mit einer Bombe getötet.", "de") == (
        "[np Der alte General] [vp wurde] [pp mit einer Bombe] [np einer Bombe] [vp getötet]"
    )


def test_a_language_with_no_tagger_has_none():
    assert bracketed("Le général est mort.", "fr") == ""


def test_an_endless_sentence_is_cut_into_pieces():
    found = chunks(tokens_of("dog " * 1000))
    assert [(start, end) for _, start, end in found] == [(n, n + 200) for n in range(0, 1000, 200)]

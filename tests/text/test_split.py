import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rapier.text.split import SPACES, fold, split


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3:30pm", ["3", ":", "30", "pm"]),
        ("Acme Inc.)", ["Acme", "Inc", ".", ")"]),
        ("a_b", ["a", "_", "b"]),
        ("東京へ go", ["東", "京", "へ", "go"]),
        ("cafe\u0301s!", ["cafe\u0301s", "!"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("\ufeffa\xa0b\0", ["a", "b", "\0"]),
        ("", []),
    ],
)
def test_words(text, words):
    assert split(text).words == words


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \n"])
def test_kinds_of_space(newline):
    found = split("a, b  c\td\ne\n\nf".replace("\n", newline))
    assert [SPACES[kind] for kind in found.spaces[1:]] == [
        "none",
        "space",
        "wide",
        "wide",
        "line",
        "paragraph",
    ]


def test_spellings_of_one_word_fold_alike():
    assert {fold(word) for word in ("Café", unicodedata.normalize("NFD", "café"), "ca\xadfé")} == {"café"}
    assert fold("’") == "'"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(codec="utf-8") | st.sampled_from("a1 \n\r.\u0301\u200d")))
def test_offsets_give_the_words_and_lose_only_space(text):
    found = split(text)
    assert [text[start:end] for start, end in zip(found.starts, found.ends, strict=True)] == found.words
    assert "".join(found.words) == "".join(
        c for c in text if not c.isspace() and c not in "\u200b\ufeff\u200e\u200f"
    )

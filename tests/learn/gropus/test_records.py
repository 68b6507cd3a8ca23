import csv
import json
import sqlite3
from contextlib import closing

import pytest

from learn.gropus.marked import BUSTILLO, Lesson, trained
from rapier.learn.gropus.records import record_instances
from support import run

ADVERTS = [
    "Nice flat, [bedrooms 3] bedrooms $[price 1200]. Call 555 1234.",
    "Near the park: [bedrooms 1] bedroom $[price 500], [bedrooms 4] bedrooms $[price 1500]",
    "[bedrooms 2] bedrooms $[price 800] with 2 baths",
]


def records(*marked):
    lesson = Lesson(*marked)
    kinds = record_instances(lesson.examples, lesson.text.sentences.number)
    return [[[lesson.tokens.text(start, end) for _, start, end in own] for own in kind] for kind in kinds]


def test_a_record_ends_with_its_sentence_or_where_a_slot_comes_again():
    assert records("[a 1] [b 2], [a 3] [b 4]. Then [a 5]. So [b 6] [a 7].") == [
        [["1", "2"], ["3", "4"]],
        [["6", "7"]],
    ]


def test_fillers_far_apart_are_no_record():
    assert records("[a 1] " + "so " * 200 + "[b 2]") == []


def test_a_rare_kind_gets_no_rules():
    assert len(records(*["[a 1] [b 2]"] * 10, "[b 6] [a 7]")) == 1


def test_the_fillers_of_an_attack_stay_together():
    rules = trained(
        BUSTILLO, "Yesterday [victim Mayor Ruiz] was [action murdered] by a [instrument grenade]."
    )
    found = rules.extract("Colonel Soto was killed by a rocket. Then Judge Vega was wounded by a mine.")
    assert [(one.text, *one.records) for one in found] == [
        *(("Colonel Soto", 1), ("killed", 1), ("rocket", 1)),
        *(("Judge Vega", 2), ("wounded", 2), ("mine", 2)),
    ]


def from_json(path):
    rows = [row["fields"] for row in json.loads(path.read_text())]
    return [(*row["bedrooms"], *row["price"]) for row in rows]


def from_csv(path):
    rows = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    return [(row["bedrooms"], row["price"]) for row in rows]


def from_sqlite(path):
    with closing(sqlite3.connect(path)) as database:
        return [(str(a), str(b)) for a, b in database.execute("SELECT bedrooms, price FROM records")]


@pytest.mark.parametrize(
    ("suffix", "read"), [("json", from_json), ("csv", from_csv), ("sqlite", from_sqlite)]
)
def test_two_offers_give_two_rows(tmp_path, suffix, read):
    trained(*ADVERTS).save(tmp_path / "rules.pl")
    output = tmp_path / f"rows.{suffix}"
    text = "1 bedroom $675, 2 bedrooms $995"
    run("extract", tmp_path / "rules.pl", "-", "--format", "records", "-o", output, input=text, check=True)
    assert read(output) == [("1", "675"), ("2", "995")]

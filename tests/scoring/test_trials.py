import json

import pytest

from rapier import Document, OptionError, Span
from rapier.scoring import crossval
from rapier.scoring.comparison import paired_test
from rapier.scoring.splits import fold_splits, random_splits
from support import run

INVOICES = [Document(str(n), f"Invoice No: {1000 + n} is due", (Span(12, 16, "number"),)) for n in range(8)]


def test_folds_test_each_document_once_and_keep_copies_together():
    documents = [*INVOICES, *INVOICES[:4]]
    parts = fold_splits(documents, 3, seed=1)
    assert sorted(number for part in parts for number in part.test) == list(range(12))
    for train, test in [*parts, *random_splits(documents, 5, 0.5, seed=1)]:
        assert sorted(train + test) == list(range(12))
        assert not {documents[number].text for number in train} & {documents[number].text for number in test}


def test_the_corrected_test():
    # Gains of 1, 2 and 3 have t = 2 / sqrt(1/3 + 1/2), and with 2 degrees of freedom
    # p = 1 - t / sqrt(t² + 2).
    assert paired_test([0, 0, 0], [1, 2, 3], 0.5) == pytest.approx((2, 1 - (4.8 / 6.8) ** 0.5))
    assert paired_test([1, 2], [1, 2], 0.5) == (0, 1)
    assert paired_test([1], [2], 1).p is None


def test_settings_and_sizes_side_by_side_on_any_number_of_workers():
    settings = {"a": {}, "b": {"learner": "rapier"}}
    comparison = crossval(INVOICES, settings, folds=2, sizes=[4, 2])
    assert [(one.setting, one.size, bool(one.difference)) for one in comparison.results] == [
        *(("a", 2, False), ("b", 2, True), ("a", 4, False), ("b", 4, True))
    ]
    assert comparison.largest[0].spread() == (1, 0)
    assert crossval(INVOICES, settings, folds=2, sizes=[4, 2], jobs=2).as_dict() == comparison.as_dict()


def test_a_slot_that_training_never_saw_is_missed():
    rare = Document("rare", "Paid by Ana", (Span(8, 11, "payer"),))
    [result] = crossval([*INVOICES, rare], folds=3).results
    assert result.values("recall", "payer") == [0]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"folds": 9}, "--folds"),
        ({"folds": 2, "splits": 2}, "--splits"),
        ({"splits": 2, "train_share": 1}, "--train-share"),
        ({"folds": 2, "sizes": [5]}, "from 1 to 4"),
    ],
)
def test_impossible_designs(options, named):
    with pytest.raises(OptionError, match=named):
        crossval(INVOICES, **options)


def test_command(tmp_path):
    for number in range(4):
        (tmp_path / f"{number}.txt").write_text(f"Invoice No: <number>{1000 + number}</number> is due")
    arguments = (
        "crossval",
        tmp_path,
        "--splits",
        2,
        "--features",
        "words,shapes",
        "--features",
        "words,tags",
        "-j",
        1,
    )
    shown = run(*arguments).stdout
    assert "2 random splits of 4 documents, 50% to train on. Counted by occurrence" in shown
    assert "over weighted words,shapes" in shown
    assert len(json.loads(run(*arguments, "--json").stdout)["results"][1]["splits"]) == 2

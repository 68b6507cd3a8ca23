"""Each learner, with a fixed seed, against its recorded F1.

After a change that is meant to move a score, record the new ones with RAPIER_RECORD=1, without `-n`.
"""

import json
import os
from functools import cache
from pathlib import Path

import pytest

import rapier
from rapier.training import LEARNERS
from support import EXAMPLE, public

RECORDED = Path(__file__).with_name("scores.json")
TOLERANCE = 2.0
"""Another processor or BLAS rounds differently, and the search then takes another way."""
PUBLIC = {"seminars": ("speaker", "location", "stime", "etime"), "jobs": (), "acquisitions": ()}


@cache
def split(corpus):
    if corpus == "example":
        return rapier.read(EXAMPLE / "train"), rapier.read(EXAMPLE / "test")
    documents = rapier.read(public(corpus), encoding="cp1252")
    return documents[::2][:: len(documents) // 100], documents[1::2]


@pytest.mark.parametrize("corpus", ["example", *PUBLIC])
@pytest.mark.parametrize("learner", LEARNERS)
def test_f1_is_as_recorded(learner, corpus):
    train, test = split(corpus)
    f1 = (
        100
        * rapier.evaluate(rapier.train(train, learner, slots=PUBLIC.get(corpus, ()), seed=0), test).total.f1
    )
    recorded = json.loads(RECORDED.read_text())
    if os.environ.get("RAPIER_RECORD"):
        recorded.setdefault(corpus, {})[learner] = round(f1, 1)
        RECORDED.write_text(json.dumps(recorded, indent=2) + "\n")
    assert f1 == pytest.approx(recorded[corpus][learner], abs=TOLERANCE * (2 if corpus == "example" else 1))

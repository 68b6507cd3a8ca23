"""The hypernym search, on the real WordNet."""

import pytest

from rapier.text.wordnet import index
from rapier.text.wordnet.search import USUAL_SENSES, Policy, common_class


def test_figure_6_man_and_world_share_a_sense():
    assert common_class(["man", "world"]) in set(index.senses("man")) & set(index.senses("world"))


def test_figure_6_man_and_woman_are_persons():
    """WordNet 3.0 has `adult` between them and the figure's `person`."""
    assert common_class(["man", "woman"]) == "adult.n.01"
    assert index.synset("adult.n.01").hypernyms == ("person.n.01",)


def test_figure_6_man_and_rock_are_physical_objects():
    """The figure shows only some senses. Over all of them, a rock is also a dependable person."""
    assert common_class([], ["man.n.01", "rock.n.01"]) in ("whole.n.02", "physical_entity.n.01")
    assert common_class(["man", "rock"]) == "person.n.01"
    assert common_class(["man", "rock"], policy=USUAL_SENSES) is None


@pytest.mark.parametrize("policy", [Policy(), USUAL_SENSES])
def test_instance_links_are_followed(policy):
    assert common_class(["georgia", "missouri", "texas"], policy=policy) == "american_state.n.01"


def test_a_class_is_kept_for_a_word_within_it_and_widened_for_another():
    assert common_class(["poodles"], ["dog.n.01"]) == "dog.n.01"
    assert common_class(["wolf"], ["dog.n.01"]) == "canine.n.02"


def test_without_climbing_only_synonyms_meet():
    assert common_class(["car", "automobile"], policy=Policy(climb=0)) == "car.n.01"
    assert common_class(["car", "truck"], policy=Policy(climb=0)) is None


@pytest.mark.parametrize("words", [[], ["dog", "qwzx"], ["dog", "quickly"]])
def test_no_common_class(words):
    assert common_class(words) is None


def test_the_order_of_the_words_does_not_matter():
    assert common_class(["hall", "room", "center"]) == common_class(["center", "room", "hall"]) is not None

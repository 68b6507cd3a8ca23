"""Generalising constraints and single elements."""

from rapier.learn.generalize import Element, Method, generalize_elements, item, terms
from rapier.rules.terms import write
from rapier.text.wordnet.search import EVERY_SENSE, USUAL_SENSES

WITH_CLASSES = Method(classes=EVERY_SENSE)


def generalized(first, second, method=WITH_CLASSES):
    return [str(element.term()) for element in generalize_elements((first,), (second,), method)]


def test_figure_7():
    assert generalized(item(word="man", tag="nnp"), item(word="woman", tag="nn")) == [
        "and([word([man, woman]), tag([nn, nnp]), class('adult.n.01')])",
        "and([tag([nn, nnp]), class('adult.n.01')])",
        "and([word([man, woman]), class('adult.n.01')])",
        "class('adult.n.01')",
    ]


def test_equal_constraints_stay_and_one_word_gets_no_class():
    assert generalized(item(word="hall", tag="nn"), item(word="hall", tag="nn")) == [
        "and([word(hall), tag(nn)])"
    ]


def test_a_constraint_that_one_element_lacks_is_dropped():
    assert generalized(item(word="dog", tag="nn"), item(tag="nn")) == ["tag(nn)"]
    assert generalized(item(word="dog"), Element()) == ["any"]


def test_a_class_is_searched_from_and_not_the_words_under_it():
    dogs = item(**{"class": "dog.n.01"})
    assert generalized(dogs, item(word="wolf")) == ["class('canine.n.02')"]
    assert generalized(dogs, dogs) == ["class('dog.n.01')"]
    assert generalized(dogs, item(word="quickly")) == ["any"]


def test_a_feature_outside_the_unions_is_only_dropped():
    first, second = item(word="a", tag="dt"), item(word="b", tag="nn")
    assert generalized(first, second, Method(unions=("tag",))) == ["tag([dt, nn])", "any"]


def test_the_class_may_be_a_choice_and_may_come_from_lemmas():
    method = Method(unions=("class",), classes=USUAL_SENSES)
    assert generalized(item(lemma="car"), item(lemma="truck"), method) == [
        "class('motor_vehicle.n.01')",
        "any",
    ]


def test_an_item_and_a_list_give_a_list():
    assert generalized(item(tag="nn"), item(tag="nn")._replace(upto=3)) == ["upto(3, tag(nn))"]


def test_no_list_is_longer_than_the_rule_language_allows():
    assert write(terms(generalize_elements((), (Element(upto=150),) * 2, Method()))) == "[upto(200, any)]"

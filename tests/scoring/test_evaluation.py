import json

import pytest

import rapier
from rapier import CorpusError, Document, OptionError, Span
from rapier.corpus import fingerprint
from rapier.scoring import Tally
from support import HEADER, rule_set, run

RULES = """
slot(who, []). slot(room, []).
rule(by, enough, [word(by), slot(who, [shape(capital)])]). counts(by, 9, 0, '').
rule(with, enough, [word(with), slot(who, [shape(capital)])]).
rule(in, enough, [word(in), slot(room, [shape(capital)])]).
"""


def marked(text, *values, **others):
    """Each value is a slot, a string, and which of its occurrences is meant."""
    spans = []
    for slot, value, nth in values:
        start = [at for at in range(len(text)) if text.startswith(value, at)][nth]
        spans.append(Span(start, start + len(value), slot))
    return Document("d", text, tuple(spans), **others)


@pytest.mark.parametrize(
    ("count", "tally"),
    [("occurrence", Tally(1, 2, 3)), ("string", Tally(1, 2, 2)), ("document", Tally(1, 1, 1))],
)
def test_three_ways_of_counting(count, tally):
    text = "Lunch with Bo. Talk by Ana. ANA and Li speak."
    document = marked(text, ("who", "Ana", 0), ("who", "ANA", 0), ("who", "Li", 0))
    result = rapier.evaluate(rule_set(RULES), [document], count)
    assert (result.count, result.slots["who"]) == (count, tally)


def test_shares():
    tally = Tally(right=3, found=4, wanted=6)
    assert (tally.precision, tally.recall, tally.f1) == (0.75, 0.5, 0.6)
    assert Tally().f1 == 0


def test_mistakes_are_sorted_into_kinds():
    text = "by Ana Ruiz, in Li, with Tea, and Bo"
    document = marked(text, ("who", "Ana Ruiz", 0), ("who", "Li", 0), ("who", "Bo", 0))
    result = rapier.evaluate(rule_set(RULES), [document])
    assert [(one.kind, one.answer.text) for one in result.mistakes] == [
        ("boundary", "Ana"),
        ("slot", "Li"),
        ("spurious", "Tea"),
        ("missed", "Bo"),
    ]
    assert result.total == Tally(0, 3, 3)


def test_templates_compare_as_people_type():
    rules = rule_set("slot(day, []). rule(on, enough, [word(on), slot(day, [any, any, any, any])]).")
    document = Document("d", "Due on March 5, 2014.", fields={"day": ("2014-03-05", "never")})
    result = rapier.evaluate(rules, [document])
    assert (result.count, result.total) == ("string", Tally(1, 1, 2))
    with pytest.raises(OptionError, match="--count string"):
        rapier.evaluate(rules, [document], "occurrence")


def test_markup_is_compared_as_it_is_seen():
    document = marked("<p>by <b>Ana</b></p>", ("who", "<b>Ana</b>", 0), markup="html")
    assert rapier.evaluate(rule_set(RULES), [document]).total == Tally(1, 1, 1)


def test_what_is_left_out_is_named():
    documents = [marked("by Ana", ("who", "Ana", 0), ("sentence", "by Ana", 0)), Document("e", "by Bo")]
    result = rapier.evaluate(rule_set(RULES), documents)
    assert (result.total, result.unscored, result.unannotated) == (Tally(1, 1, 1), ("sentence",), 1)
    assert result.mean_f1 == 1


def test_what_cannot_be_scored_is_refused():
    rules = rule_set(RULES)
    with pytest.raises(CorpusError, match="no annotations"):
        rapier.evaluate(rules, [Document("e", "by Bo")])
    with pytest.raises(CorpusError, match="annotated with price"):
        rapier.evaluate(rules, [marked("5", ("price", "5", 0))])
    with pytest.raises(OptionError, match="no slot 'price'"):
        rapier.evaluate(rules, [marked("Bo", ("who", "Bo", 0))], slots=["price"])


def test_command(tmp_path):
    (tmp_path / "rules.pl").write_text(HEADER + RULES)
    (tmp_path / "a.txt").write_text("Talk by <who>Ana Ruiz</who> in <room>Attic</room>")
    shown = run("evaluate", "rules.pl", "a.txt", "--mistakes", cwd=tmp_path).stdout
    assert "Counted by occurrence" in shown
    assert '"Ana", annotated as "Ana Ruiz"' in shown
    scores = json.loads(run("evaluate", "rules.pl", "a.txt", "--json", "--mistakes", cwd=tmp_path).stdout)
    assert scores["mistakes"][0]["annotated"] == {"slot": "who", "text": "Ana Ruiz"}
    assert (scores["count"], scores["total"]["f1"], scores["slots"]["room"]["f1"]) == ("occurrence", 0.5, 1)


def test_alternatives_and_documents_that_were_trained_on():
    document = Document("d", "by Ana", fields={"who": ("Ruiz",)}, alternatives=(("who", "Ruiz", "Ana"),))
    rules = rule_set(f"{RULES} trained_on(['{fingerprint(document.text)}']).")
    result = rapier.evaluate(rules, [document])
    assert (result.total, result.trained_on) == (Tally(1, 1, 1), ("d",))

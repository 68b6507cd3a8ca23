from learn.gropus.marked import BUSTILLO, Lesson, shown


def test_general_bustillo_is_encoded_as_in_the_chapter():
    lesson = Lesson(BUSTILLO, features=["lemmas", "chunks"])
    assert shown(lesson.rule(0)) == (
        "[start_of(chunk(np)), slot(victim, [lemma(general), lemma(bustillo)]), end_of(chunk(np)), "
        "start_of(chunk(vp)), lemma(be), slot(action, [lemma(kill)]), end_of(chunk(vp)), "
        "start_of(chunk(pp)), lemma(by), start_of(chunk(np)), lemma(a), slot(instrument, [lemma(bomb)]), "
        "lemma(explosion), end_of(chunk(np)), end_of(chunk(pp)), lemma('.')]"
    )


def test_an_initial_rule_matches_its_own_sentence_and_no_other():
    lesson = Lesson(BUSTILLO, "General Bustillo was killed by a bomb attack.")
    assert lesson.extracts(lesson.rule(0)) == ["General Bustillo", "killed", "bomb"]


def test_a_rule_stays_in_its_sentence_and_a_header_line_is_one():
    lesson = Lesson("Time: noon\nWho: [who Ana]\nPlace: here", features=["words"])
    assert shown(lesson.rule(0)) == "[word(who), word(':'), slot(who, [word(ana)])]"


def test_a_long_sentence_is_cut():
    lesson = Lesson("so " * 50 + "[who Ana]" + " so" * 50, features=["words"])
    assert len(lesson.rule(0)) == 8 + 1 + 8


def test_only_the_innermost_of_many_elements_are_held():
    nest = "".join(f'<div class="c{depth}">' for depth in range(50))
    rule = shown(Lesson(f"{nest}[who Ana]</div> so", markup="html").rule(0))
    assert "'.c49'" in rule
    assert rule.count("start_of") < 10

"""`rapier explain`."""

from typing import Annotated

from typer import Option

from rapier.cli import options
from rapier.cli.printing import print_lines


def explain(
    rule_file: options.RuleFile,
    paths: options.Texts,
    text: Annotated[
        str | None, Option(metavar="STRING", help="Say why this string was, or was not, extracted.")
    ] = None,
    slots: options.Slots = None,
    ids: Annotated[
        list[str] | None, Option("--id", metavar="ID", help="Only this document of a file that holds many.")
    ] = None,
    min_score: options.MinScore = None,
    encoding: options.Encoding = "utf-8",
    source_format: options.From = None,
) -> None:
    """Say why each value was extracted: the rules, their points, and the tokens that they met."""
    from rapier.corpus import texts
    from rapier.errors import OptionError
    from rapier.explaining import absent, explain_many, questions
    from rapier.report.explanation import answer_lines, extraction_lines
    from rapier.ruleset import load
    from rapier.scoring.evaluation import rules_slots

    rules, place = load(rule_file), ", ".join(map(str, paths))
    named = rules_slots(rules, slots or ())
    read = texts(paths, slots=rules.slots, format=source_format, encoding=encoding)
    documents = [document for document in read if not ids or document.id in ids]
    if unknown := set(ids or ()) - {document.id for document in documents}:
        raise OptionError(
            f"No document in {place} has the id {min(unknown)!r}. `rapier extract` prints the ids."
        )
    if text is None:
        for one in explain_many(rules, [(document, ()) for document in documents], min_score=min_score):
            print_lines(extraction_lines(one, named))
        return
    cases = [(document, asked) for document in documents if (asked := questions(document, text, named))]
    if not cases:
        raise absent(text, place)
    for one in explain_many(rules, cases, min_score=min_score):
        print_lines(answer_lines(one, rules, every_slot=bool(slots)))

"""`rapier rules`."""

from typing import Annotated

from typer import Option

from rapier.cli import options
from rapier.cli.printing import print_lines


def rules(
    rule_file: options.RuleFile,
    slots: options.Slots = None,
    top: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Only each slot's best N learned rules, and your own."),
    ] = None,
    columns: Annotated[
        bool, Option("--columns", help="Show pre-filler, filler and post-filler as the RAPIER article does.")
    ] = False,
) -> None:
    """Show the rules in English, each with its training counts and an example."""
    from rapier.report.rules import rule_lines
    from rapier.ruleset import load
    from rapier.scoring.evaluation import rules_slots

    loaded = load(rule_file)
    print_lines(rule_lines(loaded.content, rules_slots(loaded, slots or ()), columns, top))

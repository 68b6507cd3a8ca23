"""The time to evaluate one rule over half the seminars: by position sets, and by backtracking.

Both matchers read the same token facts in the same process, and are timed inside Prolog, in processor
time. Both start from the rule as written and end with the number of its fillers, which must agree.
"""

import sys
from pathlib import Path
from statistics import geometric_mean

from public import read_public

from rapier.engine.bridge import call
from rapier.engine.corpus import Corpus
from rapier.rules.terms import Term
from rapier.text.language import Language
from rapier.text.tokens import Tokens
from rapier.text.vocabulary import Vocabulary

TIMING = Path(__file__).with_name("timing.pl")
RULES = {
    "words before": "[word(who), word(':'), slot(speaker, [tag(nnp), tag(nnp)])]",
    "filler alone": "[slot(location, [word([doherty, wean, weh]), upto(1, word(hall)), tag(cd)])]",
    "both sides": "[word('-'), slot(etime, [tag(cd), word(':'), tag(cd), upto(4, any)]), tag(nnp)]",
    "lists in a row": "[tag([nn, nnp]), upto(2, any), slot(speaker, [upto(3, tag(nnp))]), word(will)]",
}


def main():
    documents = read_public("seminars")[::2]
    tokens = Tokens(documents, Vocabulary(Language.named("en")))
    corpus = Corpus(tokens, ["word", "tag"])
    print(f"{len(documents)} documents, {int(tokens.present.sum()):,} tokens\n")
    print("| Rule | Fillers | Backtracking | Sets, first use | Sets | Times faster |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios = []
    for name, rule in RULES.items():
        expected, found, plain, first, quick = call(TIMING, Term("timings", corpus.name, rule))
        if found != expected:
            sys.exit(f"The matchers disagree on {rule}: {found} fillers and {expected}.")
        ratios.append(plain / quick)
        times = f"{plain * 1e3:.0f} ms | {first * 1e3:.1f} ms | {quick * 1e6:.0f} µs"
        print(f"| {name} | {found} | {times} | {ratios[-1]:,.0f} |")
    print(f"\nAt least {min(ratios):,.0f} times faster; geometric mean {geometric_mean(ratios):,.0f}.")
    print("First use includes deriving the sets of the rule's tests, which all later rules share.")


if __name__ == "__main__":
    main()

"""`rapier shell`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from rapier.cli import options
from rapier.cli.progress import say


def shell(
    rule_file: options.RuleFile,
    paths: Annotated[
        list[Path] | None, Argument(metavar="[PATH...]", help="Documents, with or without annotations.")
    ] = None,
    goals: Annotated[
        list[str] | None, Option("--goal", "-g", metavar="GOAL", help="Print every solution, and exit.")
    ] = None,
    facts: Annotated[
        Path | None,
        Option("--export", metavar="FILE", help="Write the documents as facts for your own Prolog program."),
    ] = None,
    encoding: options.Encoding = "utf-8",
    source_format: options.From = None,
) -> None:
    """Query rules and documents in a SWI-Prolog toplevel."""
    import rapier
    from rapier import shell as prolog
    from rapier.engine.bridge import PROLOG
    from rapier.rules.terms import quote

    rules = rapier.load(rule_file)
    documents = rapier.read(paths or (), format=source_format, encoding=encoding)
    if facts:
        prolog.export(rules, documents, facts)
        module, rule_name, fact_name = (quote(str(path)) for path in (PROLOG / "rapier", rule_file, facts))
        say(f"In swipl: use_module({module}), load_rules({rule_name}), load_documents({fact_name}).")
    if goals or not facts:
        raise Exit(prolog.shell(rule_file, documents, goals or ()))

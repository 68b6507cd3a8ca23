"""The `rapier` command. Each subcommand is the function of the same name in its own module."""

import gc
import logging
import os
import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from rapier.errors import RapierError

COMMANDS = (
    "train",
    "extract",
    "evaluate",
    "crossval",
    "rules",
    "explain",
    "shell",
    "check",
    "convert",
    "suggest",
)


def application(commands: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback()
    def rapier() -> None:
        """Learn readable information-extraction rules from a few annotated documents."""

    for name in commands:
        if find_spec(f"rapier.cli.{name}"):
            app.command(name)(getattr(import_module(f"rapier.cli.{name}"), name))
    return app


def main() -> None:
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # Processes share the cores, and its threads start slowly.
    gc.set_threshold(100_000)  # Learners keep millions of small objects, and make few cycles.
    logging.basicConfig(format="%(message)s")
    named = tuple(name for name in COMMANDS if name in sys.argv[1:2])
    try:
        application(named or COMMANDS)(prog_name="rapier")
    except RapierError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)

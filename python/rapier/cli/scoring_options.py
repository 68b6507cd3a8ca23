"""The options that `evaluate` and `crossval` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Count = Annotated[
    str | None,
    Option(help="occurrence, string or document.  [default: occurrence, or string for templates]"),
]
Json = Annotated[bool, Option("--json", help="Print the scores as JSON.")]
Html = Annotated[
    Path | None, Option(metavar="FILE", help="Also write one page with the scores, rules and documents.")
]

"""`rapier convert`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from rapier.cli import options
from rapier.cli.progress import say

_FORMATS = (
    "jsonl, json, inline, template, template-json, csv, tsv, xlsx, sqlite, table, records, brat, "
    "label-studio or conll. By default, that of the output's suffix."
)


def convert(
    corpora: options.Corpora,
    to: Annotated[str | None, Option("--to", metavar="FORMAT", help=_FORMATS)] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="The file or folder to write.")] = None,
    slots: options.Slots = None,
    reviewed: Annotated[
        bool, Option("--reviewed", help="You have checked every suggestion: write them as annotations.")
    ] = False,
    date_order: options.DateOrder = None,
    decimal_mark: options.DecimalMark = None,
    encoding: options.Encoding = "utf-8",
    source_format: options.From = None,
) -> None:
    """Write a corpus in another format, and say what that loses."""
    from rapier.corpus import conversion

    remarks = conversion.convert(
        corpora,
        output,
        to,
        slots=slots or (),
        reviewed=reviewed,
        format=source_format,
        encoding=encoding,
        date_order=date_order,
        decimal_mark=decimal_mark,
    )
    for remark in remarks:
        say(remark)

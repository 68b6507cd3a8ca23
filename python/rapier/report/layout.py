"""Plain text for a terminal: tables, wrapped lines, and users' text made safe to show."""

import re
import shutil
import textwrap
from collections.abc import Collection, Sequence
from unicodedata import combining, east_asian_width

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """The text with the characters that would steer a terminal written as escapes."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def quoted(text: str) -> str:
    text = " ".join(text.split()) or text
    return f"'{text}'" if '"' in text else f'"{text}"'


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def table(rows: Sequence[Sequence[object]], left: Collection[int] = (0,)) -> list[str]:
    """Rows in columns, which are aligned to the right unless they are in `left`."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(_width(row[at]) for row in cells if at < len(row)) for at in range(max(map(len, cells)))]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - _width(cell))
        return cell + padding if column in left else padding + cell

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells]


def wrapped(text: str, lead: str = "", indent: int | None = None) -> list[str]:
    """`lead` and then the text, in lines that fit the terminal and go on under the text's start."""
    hanging = " " * (len(lead) if indent is None else indent)
    width = max(shutil.get_terminal_size((110, 0)).columns, len(lead) + 30)
    return textwrap.wrap(
        text,
        width,
        initial_indent=lead,
        subsequent_indent=hanging,
        break_long_words=False,
        break_on_hyphens=False,
    ) or [lead.rstrip()]


def _width(text: str) -> int:
    return sum(0 if combining(one) else 2 if east_asian_width(one) in "WF" else 1 for one in text)

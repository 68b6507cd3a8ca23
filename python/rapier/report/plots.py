"""The coordinates of learning curves, for the page to draw."""

from math import floor
from typing import NamedTuple

from rapier.scoring import Comparison

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 308, 12, 162


class Point(NamedTuple):
    """A mean at `y`, with a bar of one standard deviation from `low` to `high`."""

    x: float
    y: float
    low: float
    high: float
    label: str


class Plot(NamedTuple):
    title: str
    x_ticks: list[tuple[float, int]]
    y_ticks: list[tuple[float, int]]
    lines: list[list[Point]]


def plots(comparison: Comparison) -> list[Plot]:
    """F1 by the number of training documents: for all slots, then for each. One size gives no curve."""
    if len({result.size for result in comparison.results}) < 2:
        return []
    return [_plot(comparison, slot) for slot in (None, *(comparison.slots if comparison.slots[1:] else ()))]


def _plot(comparison: Comparison, slot: str | None) -> Plot:
    sizes = sorted({result.size for result in comparison.results})
    spreads = [result.spread("f1", slot) for result in comparison.results]
    lowest = min(max(0, 20 * floor(5 * min(mean - (deviation or 0) for mean, deviation in spreads))), 80)

    def x(size: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (size - sizes[0]) / (sizes[-1] - sizes[0]), 1)

    def y(share: float) -> float:
        return round(
            _BOTTOM - (_BOTTOM - _TOP) * (min(max(100 * share, 0), 100) - lowest) / (100 - lowest), 1
        )

    lines = []
    for name, results in comparison.curves.items():
        points = []
        for result in results:
            mean, deviation = result.spread("f1", slot)
            label = f"{name}, {result.size} documents: {100 * mean:.1f}"
            points.append(
                Point(x(result.size), y(mean), y(mean - (deviation or 0)), y(mean + (deviation or 0)), label)
            )
        lines.append(points)
    x_ticks = [(x(sizes[0]), sizes[0])]
    for size in sizes[1:]:
        if x(size) - x_ticks[-1][0] > 22:
            x_ticks.append((x(size), size))
    return Plot(
        slot or "all slots", x_ticks, [(y(tick / 100), tick) for tick in range(lowest, 101, 20)], lines
    )

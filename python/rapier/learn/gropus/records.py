"""The records in the annotations: fillers of several slots that stand in one sentence."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby

from rapier.learn.examples import Examples
from rapier.learn.gropus.initial import Instance, Place

MOST_KINDS = 6
_RAREST = 5
_FURTHEST = 100


def record_instances(
    examples: Mapping[str, Examples], sentence: Callable[[int], int]
) -> list[list[Instance]]:
    """The records of each usual kind, which is a sequence of slots. `sentence` numbers a token's sentence.

    A kind is usual if it holds one in five of the values of one of its slots.
    """
    places = [Place(own.slot, *place) for own in examples.values() for place in own.places]
    places.sort(key=lambda place: (place.start, -place.end, place.slot))
    kinds: dict[tuple[str, ...], list[Instance]] = {}
    for _, together in groupby(places, lambda place: sentence(place.start)):
        for record in _records(together):
            kinds.setdefault(tuple(place.slot for place in record), []).append(record)
    usual = [
        records
        for slots, records in kinds.items()
        if len(slots) > 1 and len(records) * _RAREST >= min(len(examples[slot].values) for slot in slots)
    ]
    return sorted(usual, key=lambda records: -len(records))[:MOST_KINDS]


def _records(places: Iterable[Place]) -> Iterator[Instance]:
    """A new record begins where a slot comes again, or far on. A filler inside another belongs to none."""
    record: list[Place] = []
    for place in places:
        if record and place.start < record[-1].end:
            continue
        if record and (
            place.start - record[-1].end > _FURTHEST or place.slot in {own.slot for own in record}
        ):
            yield tuple(record)
            record = []
        record.append(place)
    yield tuple(record)

"""The class in which several words meet: a breadth-first search up WordNet's hypernyms."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rapier.text.wordnet import index


class Policy(NamedTuple):
    """How many `senses` of a word the search starts from, and how many links it may `climb`.

    None sets no limit, as in the RAPIER article. Then `man` and `rock` meet at `person`, because a rock
    is also a dependable person, and any two nouns meet somewhere.
    """

    senses: int | None = None
    climb: int | None = None


EVERY_SENSE = Policy()
USUAL_SENSES = Policy(senses=2, climb=3)


def common_class(
    words: Iterable[str], classes: Iterable[str] = (), policy: Policy = EVERY_SENSE
) -> str | None:
    """The synset above all the lower-case `words` and the synsets `classes` with the shortest total path.

    Ties go to the more usual senses, then to the name. None if they do not meet.
    """
    searches = [_upwards(_senses(word, policy), policy.climb) for word in words]
    searches += [_upwards((name,), policy.climb) for name in classes]
    if not searches:
        return None

    def cost(name: str) -> tuple[int, int, str]:
        paths = [search[name] for search in searches]
        return sum(path.links for path in paths), sum(path.sense for path in paths), name

    return min(set(searches[0]).intersection(*searches[1:]), key=cost, default=None)


class _Path(NamedTuple):
    links: int
    sense: int


def _senses(word: str, policy: Policy) -> tuple[str, ...]:
    return tuple(sense for reading in index.readings(word) for sense in reading.senses[: policy.senses])


@lru_cache(20_000)
def _upwards(senses: tuple[str, ...], climb: int | None) -> dict[str, _Path]:
    """The shortest path from any of the senses to each synset above them, themselves included."""
    reached: dict[str, _Path] = {}
    level, links = [(name, rank) for rank, name in enumerate(senses)], 0
    while level and (climb is None or links <= climb):
        above = []
        for name, rank in level:
            if name not in reached:
                reached[name] = _Path(links, rank)
                above += [(parent, rank) for parent in index.synset(name).hypernyms]
        level, links = above, links + 1
    return reached

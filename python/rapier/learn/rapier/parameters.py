"""What a user may set, and the values that stand where they do not."""

from dataclasses import dataclass
from typing import NamedTuple

from rapier.errors import OptionError


class Settings(NamedTuple):
    pairs: int
    beam: int
    compress_limit: int
    patience: int
    noise: float


PUBLISHED = Settings(pairs=5, beam=6, compress_limit=3, patience=3, noise=0.9)
DEFAULT = Settings(pairs=1, beam=6, compress_limit=20, patience=2, noise=0.3)


@dataclass(frozen=True)
class Parameters:
    """None leaves a setting at the default, or with `as_published` at the article's value."""

    as_published: bool = False
    pairs: int | None = None
    beam: int | None = None
    compress_limit: int | None = None
    patience: int | None = None
    noise: float | None = None

    def __post_init__(self) -> None:
        for name in ("pairs", "beam", "compress_limit", "patience"):
            if (value := getattr(self, name)) is not None and value < 1:
                raise OptionError(f"--{name.replace('_', '-')} is {value}. Give a whole number from 1.")
        if self.noise is not None and not 0 <= self.noise <= 1:
            raise OptionError(
                f"--noise is {self.noise}. Give a number from 0 (half of a rule's matches may be wrong) "
                "to 1 (none may)."
            )

    def settings(self) -> Settings:
        given = {name: value for name in Settings._fields if (value := getattr(self, name)) is not None}
        return (PUBLISHED if self.as_published else DEFAULT)._replace(**given)

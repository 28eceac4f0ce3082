"""Counts the objects that random soups leave."""

import json
from dataclasses import dataclass, field

from . import _native
from ._files import file_name
from ._learn import generate
from ._options import FilePath, OnProgress, Options, Theme, count, reporter, seed_text
from ._results import Result


@dataclass(frozen=True)
class Entry:
    """One kind of object: how many were left, and the first ten soups that left one.

    The `name` is the usual one of a common object of Life, or else `None`.
    """

    apgcode: str
    count: int
    samples: list[int]
    name: str | None


@dataclass(frozen=True, kw_only=True)
class Census(Result):
    """The result of `census`.

    Attributes:
        seed: The seed of a soup is this, followed by its number.
        objects: The sum of all counts.
        census: Each kind of object, the commonest first.
    """

    rule: str
    symmetry: str
    seed: str
    first_soup: int
    soups: int
    objects: int
    census: list[Entry] = field(repr=False)

    def soup(self, number: int) -> str:
        """The text of one soup, such as a sample, as the input of another job."""
        seed = f"{self.seed}{count('number', number)}"
        return generate("soup", seed=seed, symmetry=self.symmetry, rule=self.rule)

    def save(self, path: FilePath, *, theme: Theme | None = None) -> None:
        """Writes a table (.csv), or a sheet that draws each object (.svg, .png)."""
        _native.save_census(self._json, file_name("path", path), Options(theme=theme))

    def _repr_png_(self) -> bytes:
        return _native.census_sheet(self._json)


def census(
    soups: int | None = None,
    *,
    rule: str | None = None,
    symmetry: str | None = None,
    seed: int | str | None = None,
    first_soup: int = 0,
    study: FilePath | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: OnProgress | None = None,
) -> Census:
    """Runs random soups until they settle, and counts the objects that they leave.

    Args:
        soups: How many to run; by default, 10,000.
        rule: Any rule on the open plane; by default, Life.
        symmetry: That of the soups, such as `C2_4` or `D8_1`; by default, `C1`.
        seed: The start of each soup's seed; by default, `tilewalk_`.
        first_soup: The number of the first soup, so that jobs can share a census.
        study: A file that keeps the work as it goes, and from which a later call goes on.

    >>> census(30).census[0].name
    'block'
    """
    options = Options(
        soups=soups,
        rule=rule,
        symmetry=symmetry,
        seed=None if seed is None else seed_text(seed),
        first_soup=first_soup,
        threads=threads,
        max_memory=max_memory,
    )
    path = None if study is None else file_name("study", study)
    return census_of(_native.run_census(path, options, reporter(progress)))


def census_of(text: str) -> Census:
    keys = json.loads(text)
    keys["census"] = [
        Entry(**entry, name=_native.common_name(entry["apgcode"], keys["rule"]))
        for entry in keys["census"]
    ]
    return Census(**keys, _json=text)

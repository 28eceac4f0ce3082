"""The jobs that read steps over hexagons: `walk` and `flip`."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import as_points
from ._inputs import Source, TextInput, reading
from ._options import FilePath, OnProgress, Options, Orientation, reporter
from ._results import Hex, JobResult, keys_of


@dataclass(frozen=True, kw_only=True)
class Walk(JobResult):
    """The result of `walk`.

    Attributes:
        steps: The number of steps in the path.
        distance: The fewest steps from the start to the end.
        furthest: The greatest distance from the start at any point of the path.
        end: Where the path ends.
        shortest: The shortest path to the same end, as a count for each direction.
        notes: What the reader skipped or assumed.
    """

    steps: int
    distance: int
    furthest: int
    end: Hex
    shortest: dict[str, int] = field(repr=False)
    _job = "walk"

    @cached_property
    def route(self) -> NDArray[np.int64]:
        """The origin, then the hexagon after each step: an (n + 1, 2) array of q and r."""
        return as_points(
            _native.route(self._source.unchanged(), self._options), "q", "r"
        )


@dataclass(frozen=True, kw_only=True)
class Flip(JobResult):
    """The result of `flip`.

    Attributes:
        paths: The number of lines that hold a path.
        tiles: The number of distinct tiles that they name.
        days: The number of days that have passed.
        black: The number of black tiles after those days.
        notes: What the reader skipped or assumed.
    """

    paths: int
    tiles: int
    days: int
    black: int
    _job = "flip"

    @cached_property
    def cells(self) -> NDArray[np.int64]:
        """The black tiles, as an (n, 2) array of q and r."""
        tiles = _native.black_tiles(self._source.unchanged(), self._options)
        return as_points(tiles, "q", "r")

    def _as_input(self) -> Source:
        return Source(_native.floor_as_input(self._source.unchanged(), self._options))


def walk(
    input: TextInput,
    *,
    orientation: Orientation = "flat",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: OnProgress | None = None,
) -> Walk:
    """Follows a path over hexagons.

    Args:
        input: The text of the path, a `Path` to it, or a list of its steps.
        orientation: `flat` hexagons have the steps n and s, `pointy` ones e and w.

    >>> walk("ne,ne,s,s")
    Walk(steps=4, distance=2, furthest=2, end=Hex(q=2, r=0))
    """
    options = Options(orientation=orientation, threads=threads, max_memory=max_memory)
    with reading(input, options, is_grid=False) as source:
        result = _native.run_job("walk", source.content, options, reporter(progress))
    keys = keys_of(result)
    keys["end"] = Hex(**keys["end"])
    return Walk(**keys, _source=source, _options=options)


def flip(
    input: TextInput,
    *,
    days: int = 0,
    orientation: Orientation = "pointy",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: OnProgress | None = None,
) -> Flip:
    """Flips the tile at the end of each line's path, then runs the days.

    Args:
        input: The text of the paths, a `Path` to it, or a list of its lines.
        days: How many days the floor lives after the flips, under the rule B2/S12H.
        orientation: `pointy` hexagons have the steps e and w, `flat` ones n and s.

    >>> flip(["e", "se"], days=1)
    Flip(paths=2, tiles=2, days=1, black=4)
    """
    options = Options(
        days=days, orientation=orientation, threads=threads, max_memory=max_memory
    )
    with reading(input, options, is_grid=False) as source:
        result = _native.run_job("flip", source.content, options, reporter(progress))
    return Flip(**keys_of(result), _source=source, _options=options)


def black_tiles(
    path: FilePath,
    days: int = 0,
    *,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: OnProgress | None = None,
) -> int:
    """The number of black tiles for a file of paths, after some days.

    Here alone, a `str` is the name of a file.
    """
    file = Path(os.fsdecode(path))
    return flip(
        file, days=days, threads=threads, max_memory=max_memory, progress=progress
    ).black

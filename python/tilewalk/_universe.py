"""A pattern that is stepped, read and edited in place."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import as_points
from ._errors import warn
from ._files import Output, Pictured
from ._inputs import GridInput, Source, reading
from ._options import (
    Edges,
    Engine,
    Format,
    Layout,
    OnProgress,
    Options,
    count,
    flag,
    reporter,
    text,
    whole_number,
    wrong_option,
    yes_or_no,
)
from ._results import Bounds

EMPTY = "x = 0, y = 0\n!"


class Universe(Pictured):
    """A pattern that can be stepped, read and edited. One thread may use it at a time.

    A cell is `universe[x, y]`, counted from the first cell of a grid or an array, with
    `y` growing downward. An animation or a table that is saved runs
    from the generation at which it was read or last edited.

    Args:
        input: A 2-D array, an image, a set of points, or a file as text, lines
            or a `Path`.
        rule: Such as `B36/S23` or `B2/S12H`; by default the file's, or else `B3/S23`.
        occupied: The characters, values or colors of the occupied cells.
        format: What the input is, where its content leaves that open.
        header: Whether the first row of a table is labels.
        index: Whether its first column is.
        layout: How the hexagons lie; by default as drawn, or else `odd-r`.
        edges: What lies beyond the input's rectangle; by default, the `open` plane.
        engine: What computes the generations. Results never depend on it.

    >>> life = Universe("bo$2bo$3o!")
    >>> life.advance(4)
    >>> life[2, 1], life.population
    (True, 5)
    """

    # Python would otherwise iterate by asking for `universe[0]`.
    __iter__ = None

    def __init__(
        self,
        input: GridInput = EMPTY,
        *,
        rule: str | None = None,
        occupied: str | None = None,
        format: Format | None = None,
        header: bool | None = None,
        index: bool | None = None,
        layout: Layout | None = None,
        edges: Edges | None = None,
        engine: Engine = "auto",
        threads: int | None = None,
        max_memory: int | None = None,
        progress: OnProgress | None = None,
    ) -> None:
        self._options = Options(
            rule=rule,
            occupied=occupied,
            format=format,
            header=yes_or_no("header", header),
            index=yes_or_no("index", index),
            layout=layout,
            edges=edges,
            engine=engine,
            threads=threads,
            max_memory=max_memory,
        )
        self._progress = progress
        with reading(input, self._options, is_grid=True) as source:
            content = source.content
            self._native = _native.Universe(
                content, self._options, True, reporter(progress)
            )
        # Only `save` asks where the input came from.
        self._source = Source(b"", source.file)
        warn(self.notes)

    def advance(
        self, generations: int = 1, *, progress: OnProgress | None = None
    ) -> None:
        """Runs some generations. If it is stopped, it stays at the generation reached."""
        on_progress = reporter(self._progress if progress is None else progress)
        self._native.advance(count("generations", generations), on_progress)

    @property
    def generation(self) -> int:
        """The number of the present generation."""
        return self._native.generation()

    @property
    def population(self) -> int:
        """The number of occupied cells; under a B0 rule, of those unlike the background."""
        return self._native.population()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around those cells, if there are any."""
        bounds = self._native.bounds()
        return None if bounds is None else Bounds(*bounds)

    @property
    def notes(self) -> list[str]:
        """What the reader skipped or assumed."""
        return self._native.notes()

    @property
    def rule(self) -> str:
        """The rule that it runs. It can be changed at any generation."""
        return self._native.rule()

    @rule.setter
    def rule(self, rule: str) -> None:
        self._native.set_rule(text("rule", rule))

    def __getitem__(self, cell: tuple[int, int]) -> bool:
        return self._native.get(*_coordinates(cell))

    def __setitem__(self, cell: tuple[int, int], occupied: bool) -> None:
        self._native.set(*_coordinates(cell), flag("occupied", occupied))

    def cells(
        self, within: tuple[int, int, int, int] | None = None
    ) -> NDArray[np.int64]:
        """The occupied cells, as an (n, 2) array of x and y in reading order.

        Args:
            within: Only those in this rectangle of x, y, width and height.
        """
        if within is None:
            return as_points(self._native.cells(None), "x", "y")
        x, y, width, height = within
        size = count("width", width), count("height", height)
        return as_points(self._native.cells((*_coordinates((x, y)), *size)), "x", "y")

    def to_array(self) -> NDArray[np.bool_]:
        """The cells in the shape and layout of the input.

        If that was no grid, or the cells have left it, the shape is the rule's bounded
        grid or else the smallest that holds them.
        """
        return self._native.array()

    def to_rle(self) -> str:
        """The pattern as RLE, with its rule, its place and its generation."""
        return self._write(Output(Path("pattern.rle")))[0].decode(errors="replace")

    def __repr__(self) -> str:
        return (
            f"Universe(rule={self.rule!r}, generation={self.generation}, "
            f"population={self.population})"
        )

    def __getstate__(self) -> tuple[bytes, list[str], Options, Source]:
        return self._native.snapshot(), self.notes, self._options, self._source

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # A pickle of release 0.2.0 has no source.
        snapshot, notes, self._options, self._source = (*state, Source(b""))[:4]
        self._native = _native.Universe.restore(snapshot, notes, self._options)
        self._progress = None

    def _write(self, output: Output) -> tuple[bytes, list[str]]:
        return self._native.write(output)


def _coordinates(cell: Any) -> tuple[int, int]:
    is_pair = isinstance(cell, tuple | list | np.ndarray) and len(cell) == 2
    x, y = map(whole_number, cell) if is_pair else (None, None)
    if x is None or y is None or max(abs(x), abs(y)) >= 2**63:
        raise wrong_option("cell", "two whole numbers, x and y, below 2^63", cell)
    return x, y

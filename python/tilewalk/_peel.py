"""The job that removes cells with too few neighbors: `peel`."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._inputs import GridInput, Source, reading
from ._options import (
    Edges,
    Format,
    Lattice,
    Layout,
    OnProgress,
    Options,
    reporter,
    yes_or_no,
)
from ._results import JobResult, keys_of


@dataclass(frozen=True, kw_only=True)
class Peel(JobResult):
    """The result of `peel`. Its arrays have the shape and layout of the input.

    Attributes:
        occupied: The number of occupied cells at the start.
        accessible: How many of them round 1 removes.
        removed: The number of cells removed in all rounds.
        remaining: The number of cells left.
        rounds: The number of rounds that removed something.
        removals: The number of cells removed in each of those rounds.
        clusters: The number of clusters among the cells left, if that was asked for.
        largest_cluster: The number of cells in the largest of them.
        notes: What the reader skipped or assumed.
    """

    occupied: int
    accessible: int
    removed: int
    remaining: int
    rounds: int
    removals: list[int] = field(repr=False)
    clusters: int | None = field(default=None, repr=False)
    largest_cluster: int | None = field(default=None, repr=False)
    _job = "peel"

    @cached_property
    def core(self) -> NDArray[np.bool_]:
        """Whether each cell remains."""
        return self._cells.core()

    @cached_property
    def round_map(self) -> NDArray[np.uint32]:
        """The round that removed each cell, from 1; or 0 if none did."""
        return self._cells.round_map()

    @cached_property
    def cluster_map(self) -> NDArray[np.uint32]:
        """The cluster of each cell that remains, from 1; or 0. It heeds lattice and edges."""
        return self._cells.cluster_map()

    @cached_property
    def core_numbers(self) -> NDArray[np.int8]:
        """The largest k whose core holds each cell; or -1 where it is empty."""
        return self._cells.core_numbers()

    def _as_input(self) -> Source:
        return Source(self._cells.as_input(), self._source.file)

    @cached_property
    def _cells(self) -> _native.PeelCells:
        return _native.PeelCells(self._source.unchanged(), self._options)


def peel(
    input: GridInput,
    *,
    lattice: Lattice | None = None,
    min_neighbors: int | None = None,
    k: int | None = None,
    rounds: int | None = None,
    clusters: bool = False,
    occupied: str | None = None,
    format: Format | None = None,
    header: bool | None = None,
    index: bool | None = None,
    layout: Layout | None = None,
    edges: Edges | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: OnProgress | None = None,
) -> Peel:
    """Removes the cells with too few occupied neighbors, round by round.

    Args:
        input: A 2-D array, an image, a set of points, a universe, a result, or a file
            as text, lines or a `Path`.
        lattice: Which cells are neighbors; by default the file's, or else `moore`.
        min_neighbors: The occupied neighbors that a cell needs to stay; by default, 4.
        k: Short for `min_neighbors`.
        rounds: Stop after this many rounds.
        clusters: Also count the clusters of the cells that remain.
        occupied: The characters, values or colors of the occupied cells.
        format: What the input is, where its content leaves that open.
        header: Whether the first row of a table is labels.
        index: Whether its first column is.
        layout: How the hexagons lie; by default as drawn, or else `odd-r`.
        edges: What lies beyond the input's rectangle; by default, the `open` plane.

    >>> peel(np.ones((3, 3))).round_map.tolist()
    [[1, 2, 1], [2, 3, 2], [1, 2, 1]]
    """
    options = Options(
        lattice=lattice,
        min_neighbors=min_neighbors,
        k=k,
        rounds=rounds,
        clusters=clusters,
        occupied=occupied,
        format=format,
        header=yes_or_no("header", header),
        index=yes_or_no("index", index),
        layout=layout,
        edges=edges,
        threads=threads,
        max_memory=max_memory,
    )
    with reading(input, options, is_grid=True) as source:
        result = _native.run_job("peel", source.content, options, reporter(progress))
    return Peel(**keys_of(result), _source=source, _options=options)

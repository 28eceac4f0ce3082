"""Estimates percolation thresholds, and joins the parts of a study."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from . import _native, _notebooks
from ._options import FilePath
from ._options import Lattice, OnProgress, Options, count, reporter, wrong_option
from ._results import Result


class Point(NamedTuple):
    """The torus on average, when each cell is occupied with probability `p`."""

    p: float
    wrapping: float
    wrapping_both: float
    core_density: float


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """What the trials of one size give.

    Attributes:
        threshold: The mean density midway between wrapping in one direction and two.
        stderr: The standard error of that mean; `None` for a single trial.
        drifts: Whether the threshold is known to drift toward 1 as the size grows.
        curve: The densities from 0 to 1, in steps of 0.001.
    """

    threshold: float
    stderr: float | None
    drifts: bool = field(repr=False)
    lattice: Lattice
    min_neighbors: int
    size: int
    trials: int
    first_trial: int = field(repr=False)
    seed: int = field(repr=False)
    curve: list[Point] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Percolation(Estimate, Result):
    """The result of `percolate`: its largest size, with all of them in `sizes`."""

    sizes: list[Estimate] = field(repr=False)
    _study: bytes = field(repr=False)

    def save(self, path: FilePath) -> None:
        """Writes the curves as a table (.csv) or as a plot (.svg)."""
        self._save(path, {".csv": "curves", ".svg": "plot"})

    def save_trials(self, path: FilePath) -> None:
        """Writes a table with a row for each trial (.csv)."""
        self._save(path, {".csv": "trials"})

    def plot(self, ax: Any = None) -> Any:
        """Draws each size's wrapping probability with Matplotlib, and returns the axes."""
        ax = _notebooks.axes(ax)
        for estimate in self.sizes:
            points = [(point.p, point.wrapping) for point in estimate.curve]
            ax.plot(*zip(*points, strict=True), label=f"size {estimate.size}")
        ax.set(xlabel="density p", ylabel="wrapping probability")
        ax.legend()
        return ax

    def _save(self, path: FilePath, contents: dict[str, str]) -> None:
        file = Path(os.fsdecode(path))
        if (content := contents.get(file.suffix.lower())) is None:
            expected = f"a name that ends in {' or '.join(contents)}"
            raise wrong_option("path", expected, file.name)
        _native.save_study(self._study, content, file)

    def _repr_svg_(self) -> str:
        return _native.study_plot(self._study).decode()


def percolate(
    size: int | Iterable[int],
    trials: int,
    *,
    lattice: Lattice = "moore",
    min_neighbors: int | None = None,
    k: int | None = None,
    first_trial: int = 0,
    seed: int = 0,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: OnProgress | None = None,
) -> Percolation:
    """Estimates the density at which the k-core of a random torus wraps around it.

    Args:
        size: The cells along each side of the torus, or several such sizes.
        trials: How many random tori to try at each size.
        min_neighbors: The occupied neighbors that a cell needs to stay; by default, 4.
        k: Short for `min_neighbors`.
        first_trial: The number of the first trial, so that jobs can share a study.
        seed: Chooses the random tori. The number of threads changes no result.

    >>> round(percolate(32, 400, lattice="hex", min_neighbors=2).threshold, 2)
    0.5
    """
    options = Options(
        lattice=lattice,
        min_neighbors=min_neighbors,
        k=k,
        first_trial=first_trial,
        seed=str(count("seed", seed)),
        threads=threads,
        max_memory=max_memory,
    )
    sizes = size if isinstance(size, Iterable) else [size]
    return _percolation(
        *_native.percolate(
            [count("size", side) for side in sizes],
            count("trials", trials),
            options,
            reporter(progress),
        )
    )


def pool_percolations(parts: list[Percolation]) -> Percolation:
    return _percolation(*_native.pool([part._study for part in parts]))


def _percolation(text: str, study: bytes) -> Percolation:
    keys = json.loads(text)
    sizes = keys.pop("sizes")
    for estimate in [keys, *sizes]:
        estimate["curve"] = [Point(**point) for point in estimate["curve"]]
    sizes = [Estimate(**estimate) for estimate in sizes]
    return Percolation(**keys, sizes=sizes, _json=text, _study=study)

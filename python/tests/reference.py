"""Plain versions of the jobs, on arrays, to hold the package against."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.bool_]

# How many half cells to the right of row 0 a row of hexagons lies.
HALF_CELLS: dict[str, Callable[[int], int]] = {
    "odd-r": lambda row: row % 2,
    "even-r": lambda row: -(row % 2),
    "axial": lambda row: row,
    "skewed": lambda row: -row,
}


def soup(height: int, width: int, density: float = 0.7) -> Cells:
    return np.random.default_rng([height, width]).random((height, width)) < density


def neighbors(x: int, y: int, lattice: str, layout: str) -> list[tuple[int, int]]:
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    if lattice == "von-neumann":
        around = [(dx, dy) for dx, dy in around if not (dx and dy)]
    if lattice == "hex":
        lean = HALF_CELLS[layout]
        around = [
            (dx, dy)
            for dx, dy in around
            if dy == 0 or abs(2 * dx + lean(y + dy) - lean(y)) == 1
        ]
    return [(x + dx, y + dy) for dx, dy in around]


def counts(cells: Cells, lattice: str, layout: str, wraps: bool) -> NDArray[Any]:
    height, width = cells.shape
    result = np.zeros(cells.shape, int)
    for y, x in np.ndindex(height, width):
        for column, row in neighbors(x, y, lattice, layout):
            if wraps or (0 <= column < width and 0 <= row < height):
                result[y, x] += cells[row % height, column % width]
    return result


def peel(
    cells: Cells, k: int, lattice: str = "moore", layout: str = "", wraps: bool = False
) -> tuple[Cells, NDArray[Any]]:
    """The core and the map of rounds."""
    rounds = np.zeros(cells.shape, int)
    while (going := cells & (counts(cells, lattice, layout, wraps) < k)).any():
        rounds[going] = rounds.max() + 1
        cells = cells & ~going
    return cells, rounds


def step(
    cells: Cells,
    birth: list[int],
    survival: list[int],
    lattice: str = "moore",
    layout: str = "",
    wraps: bool = False,
) -> Cells:
    around = counts(cells, lattice, layout, wraps)
    return np.where(cells, np.isin(around, survival), np.isin(around, birth))

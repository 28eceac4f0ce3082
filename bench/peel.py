"""Times one way to peel in Python: peel.py WAY FILE...

Prints the CPU seconds per file, then the sums of the accessible and of the removed cells.
Each way starts from a boolean array, and imports only what it needs.
"""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.bool_]
Peel = Callable[[Cells], tuple[int, int]]

# Quick ways are repeated for this many seconds.
PATIENCE = 0.1


def by_slices(start: Cells) -> tuple[int, int]:
    padded = np.pad(start.view(np.uint8), 1)
    cells = padded[1:-1, 1:-1]
    removals = []
    while True:
        across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
        with_self = across[:-2] + across[1:-1] + across[2:]
        accessible = cells & (with_self < 5)
        removals.append(int(np.count_nonzero(accessible)))
        if removals[-1] == 0:
            return removals[0], sum(removals)
        cells ^= accessible


def by_convolution() -> Peel:
    from scipy import ndimage

    ring = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)

    def peel(start: Cells) -> tuple[int, int]:
        cells = start.astype(np.uint8)
        removals = []
        while True:
            accessible = cells & (ndimage.convolve(cells, ring, mode="constant") < 4)
            removals.append(int(np.count_nonzero(accessible)))
            if removals[-1] == 0:
                return removals[0], sum(removals)
            cells ^= accessible

    return peel


def by_tilewalk(with_map: bool) -> Peel:
    import tilewalk

    def peel(start: Cells) -> tuple[int, int]:
        result = tilewalk.peel(start, threads=1)
        if with_map:
            assert result.round_map.shape == start.shape
        return result.accessible, result.removed

    return peel


WAYS: dict[str, Callable[[], Peel]] = {
    "numpy": lambda: by_slices,
    "scipy": by_convolution,
    "tilewalk": lambda: by_tilewalk(with_map=False),
    "round-map": lambda: by_tilewalk(with_map=True),
}


def read(name: str) -> Cells:
    text = Path(name).read_bytes()
    rows = np.frombuffer(text, np.uint8).reshape(-1, text.index(b"\n") + 1)
    return np.equal(rows[:, :-1], ord("@"), dtype=np.bool_)


def main() -> None:
    way, *names = sys.argv[1:]
    peel = WAYS[way]()
    grids = [read(name) for name in names]
    times: list[float] = []
    while sum(times) < PATIENCE:
        # tilewalk works on a thread of its own, so the whole process is timed.
        start = time.process_time()
        answers = [peel(grid) for grid in grids]
        times.append(time.process_time() - start)
    print(
        statistics.median_low(times) / len(grids), *map(sum, zip(*answers, strict=True))
    )


if __name__ == "__main__":
    main()

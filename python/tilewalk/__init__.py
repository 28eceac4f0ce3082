"""A fast, exact engine for hex and square grids.

An input is text (`str`), a file (`Path`), `bytes`, a list of lines or steps, or for a
grid any 2-D array. Jobs also take `threads`, `max_memory` in bytes, and a `progress`
function. Bad input raises `TilewalkError`.

>>> walk("ne,ne,s,s").distance
2
>>> peel([[1, 1, 1], [1, 1, 1], [1, 1, 1]]).removals
[4, 4, 1]
"""

from . import _native
from ._census import Census, Entry, census
from ._errors import TilewalkError, TilewalkWarning
from ._learn import (
    Check,
    Explanation,
    Mistake,
    Probe,
    Untried,
    check,
    explain,
    generate,
)
from ._options import Progress
from ._paths import Flip, Walk, black_tiles, flip, walk
from ._patterns import Displacement, Evolve, Identify, ObjectCount, evolve, identify
from ._peel import Peel, peel
from ._percolation import Estimate, Fit, Percolation, Point, percolate
from ._pool import pool
from ._results import Bounds, Hex
from ._universe import Universe

__version__: str = _native.VERSION

__all__ = [
    "Bounds",
    "Census",
    "Check",
    "Displacement",
    "Entry",
    "Estimate",
    "Evolve",
    "Explanation",
    "Fit",
    "Flip",
    "Hex",
    "Identify",
    "Mistake",
    "ObjectCount",
    "Peel",
    "Percolation",
    "Point",
    "Probe",
    "Progress",
    "TilewalkError",
    "TilewalkWarning",
    "Universe",
    "Untried",
    "Walk",
    "black_tiles",
    "census",
    "check",
    "evolve",
    "explain",
    "flip",
    "generate",
    "identify",
    "peel",
    "percolate",
    "pool",
    "walk",
]

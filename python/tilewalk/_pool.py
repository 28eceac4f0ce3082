"""Joins the parts of a long run."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, overload

from . import _native
from ._census import Census, census_of
from ._errors import TilewalkError
from ._files import file_name
from ._options import FilePath
from ._percolation import Densities, Percolation, densities, percolation_of


@overload
def pool(studies: Iterable[FilePath], *, p: Densities | None = None) -> Any: ...
@overload
def pool(  # type: ignore[overload-overlap]  # Files alone are the case above.
    studies: Iterable[Percolation | FilePath], *, p: Densities | None = None
) -> Percolation: ...
@overload
def pool(studies: Iterable[Census | FilePath]) -> Census: ...
def pool(
    studies: Iterable[Percolation | Census | FilePath], *, p: Densities | None = None
) -> Percolation | Census:
    """Joins results of `percolate`, or of `census`, into exactly what one run gives.

    The parts may come in any order, and each may be the name of a study file or of a
    table of trials. They must agree in all but their sizes, trials or soups, of which
    none may be repeated or missing. `p` is that of `percolate`.

    >>> from tilewalk import percolate
    >>> pool([percolate(16, 30), percolate(16, 20, first_trial=30)]) == percolate(16, 50)
    True
    """
    is_list = isinstance(studies, Iterable) and not isinstance(studies, str | bytes)
    parts: list[Any] = list(studies) if is_list else [None]
    if not any(
        all(isinstance(part, kind | str | os.PathLike) for part in parts)
        for kind in (Percolation, Census)
    ):
        raise TilewalkError(
            "`pool` takes a list of files and of the results of `percolate`,"
            " or of those of `census`"
        )
    whole = _native.pool([_source(part) for part in parts], densities(p))
    return census_of(whole) if isinstance(whole, str) else percolation_of(whole)


def _source(part: Percolation | Census | FilePath) -> bytes | str | Path:
    if isinstance(part, Percolation):
        return part._study
    return part._json if isinstance(part, Census) else file_name("studies", part)

"""Joins the parts of a long run."""

import os
from collections.abc import Iterable
from typing import Any, overload

from ._census import Census, pool_censuses
from ._errors import TilewalkError
from ._options import FilePath
from ._percolation import Percolation, pool_percolations


@overload
def pool(studies: Iterable[Percolation]) -> Percolation: ...
@overload
def pool(studies: Iterable[Census | FilePath]) -> Census: ...
def pool(studies: Iterable[Percolation | Census | FilePath]) -> Percolation | Census:
    """Joins results of `percolate`, or of `census`, into exactly what one run gives.

    The parts may come in any order, and that of a census may be the name of its study
    file. They must agree in all but their trials or soups, of which none may be
    repeated or missing.

    >>> from tilewalk import percolate
    >>> pool([percolate(16, 30), percolate(16, 20, first_trial=30)]) == percolate(16, 50)
    True
    """
    is_list = isinstance(studies, Iterable) and not isinstance(studies, str | bytes)
    parts: list[Any] = list(studies) if is_list else [None]
    if all(isinstance(part, Percolation) for part in parts):
        return pool_percolations(parts)
    if all(isinstance(part, Census | str | os.PathLike) for part in parts):
        return pool_censuses(parts)
    raise TilewalkError(
        "`pool` takes a list of the results of `percolate`, or of those of `census`"
    )

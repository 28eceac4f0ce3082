"""The error for bad input, and the warning for what a reader skipped or assumed."""

import inspect
import warnings
from collections.abc import Iterable
from typing import Literal

ErrorKind = Literal["input", "option", "limit"]


class TilewalkError(ValueError):
    """Why a job gave no answer. The message holds the place and the remedy, if any.

    Attributes:
        kind: Whether the input is malformed, an option is unusable, or the work would
            pass a limit.
        line: The line at fault, from 1, if the error has a place. In an array, the row.
        column: The character within that line, from 1.
    """

    __module__ = "tilewalk"

    def __init__(
        self,
        message: str,
        kind: ErrorKind = "input",
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.line = line
        self.column = column


class TilewalkWarning(UserWarning):
    """A note on what a reader skipped or assumed, or on a limit that slows a job."""

    __module__ = "tilewalk"


def warn(notes: Iterable[str]) -> None:
    """Issues each note as a warning, from the line that called into this package."""
    for note in notes:
        level, frame = 1, inspect.currentframe()
        while frame is not None and frame.f_globals.get("__package__") == __package__:
            level, frame = level + 1, frame.f_back
        warnings.warn(note, TilewalkWarning, stacklevel=level)

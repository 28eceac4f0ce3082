"""What all results share: the keys of the command's JSON."""

import json
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NamedTuple

from . import _native
from ._errors import warn
from ._files import Pictured
from ._inputs import Source
from ._options import Options


class Hex(NamedTuple):
    """A hexagon in axial coordinates, with `r` growing downward."""

    q: int
    r: int


class Bounds(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, kw_only=True)
class Result:
    """The result of a job, whose attributes are the keys of the command's JSON."""

    _json: str = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Just what the command's JSON holds."""
        keys: dict[str, Any] = json.loads(self._json)
        return keys

    def __getstate__(self) -> dict[str, Any]:
        # What was computed on demand is left behind.
        return {field.name: getattr(self, field.name) for field in fields(self)}


@dataclass(frozen=True, kw_only=True)
class JobResult(Result, Pictured):
    """A result that keeps its input, and runs its job again when cells are wanted."""

    _job: ClassVar[str]
    notes: list[str] = field(repr=False)
    _source: Source = field(repr=False, compare=False)
    _options: Options = field(repr=False, compare=False)

    def _playback(self, *, is_from_start: bool) -> _native.Job:
        return _native.Job(self._job, self._source.unchanged(), self._options)


def keys_of(text: str) -> dict[str, Any]:
    """The arguments that make a result of its JSON. Its notes are also warned of."""
    keys = {"notes": [], **json.loads(text), "_json": text}
    warn(keys["notes"])
    return keys

"""The options of all jobs, checked for their types. The library judges their values."""

import json
import math
import numbers
import operator
import os
import reprlib
from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, NamedTuple, TypeAlias, cast

from ._errors import TilewalkError

Orientation = Literal["flat", "pointy"]
Lattice = Literal["moore", "von-neumann", "hex"]
Layout = Literal["odd-r", "even-r", "axial", "skewed", "odd-q", "even-q", "doubled"]
Format = Literal[
    "grid",
    "table",
    "list",
    "points",
    "rle",
    "cells",
    "life",
    "macrocell",
    "apgcode",
    "npy",
    "pbm",
    "png",
]
Edges = Literal["open", "walls", "wrap"]
Engine = Literal["auto", "chunks", "hashlife"]
Puzzle = Literal["walk", "flip", "peel"]
Theme = Literal["light", "dark"]
Rectangle = tuple[int, int, int, int]
FilePath: TypeAlias = str | os.PathLike[str]
Folders: TypeAlias = FilePath | Sequence[FilePath]
View = Literal["fit", "start", "follow"] | Rectangle


class Progress(NamedTuple):
    """How far a job has come, in a unit such as `bytes`, `rounds` or `generations`."""

    unit: str
    done: int
    total: int | None


OnProgress = Callable[[Progress], object]


@dataclass
class Options:
    """The library's `Request`. `None` leaves an option at the library's default."""

    orientation: str | None = None
    lattice: str | None = None
    rule: str | None = None
    rule_dir: tuple[str, ...] = ()
    occupied: str | None = None
    symbols: str | None = None
    format: str | None = None
    header: str | None = None
    index: str | None = None
    layout: str | None = None
    edges: str | None = None
    engine: str | None = None
    days: int | None = None
    min_neighbors: int | None = None
    k: int | None = None
    rounds: int | None = None
    clusters: bool | None = None
    generations: int | None = None
    max_generations: int | None = None
    part: int | None = None
    messy: bool | None = None
    lenient: bool | None = None
    shrink: bool | None = None
    seed: str | None = None
    symmetry: str | None = None
    soups: int | None = None
    first_soup: int | None = None
    width: int | None = None
    theme: str | None = None
    view: str | None = None
    cell: int | None = None
    bare: bool | None = None
    every: int | None = None
    fps: float | None = None
    loop: bool | None = None
    threads: int | None = None
    max_memory: int | None = None
    # The size of our own copy of the input, which counts against the memory limit.
    kept_bytes: int = 0

    def __post_init__(self) -> None:
        for field in fields(self):
            if (value := getattr(self, field.name)) is not None:
                setattr(self, field.name, _CHECKS[field.type](field.name, value))

    def to_json(self) -> str:
        return json.dumps(asdict(self))


def reporter(progress: OnProgress | None) -> Callable[..., object] | None:
    """The user's callback as the native module calls it."""
    if progress is None:
        return None
    if not callable(progress):
        raise wrong_option("progress", "a function", progress)
    return lambda *report: progress(Progress(*report))


def flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise wrong_option(name, "True or False", value)
    return bool(value)


def yes_or_no(name: str, value: object) -> str | None:
    """A flag that may be left open, as the library spells it."""
    if value is None or isinstance(value, str):
        return value
    return "yes" if flag(name, value) else "no"


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_option(name, "a string", value)
    return value.encode(errors="replace").decode()


def rule_text(rule: FilePath | None) -> str | None:
    """A rule, which may be the path of a `.rule` file."""
    return os.fspath(rule) if isinstance(rule, os.PathLike) else rule


def folders(name: str, value: object) -> tuple[str, ...]:
    """One folder, or several."""
    is_one = isinstance(value, str) or not isinstance(value, Iterable)
    paths = [value] if is_one else list(cast(Iterable[object], value))
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise wrong_option(name, "a folder or a list of folders", value)
    return tuple(text(name, os.path.abspath(cast(FilePath, path))) for path in paths)


def count(name: str, value: Any) -> int:
    number = whole_number(value)
    if number is None or not 0 <= number < 2**64:
        raise wrong_option(name, "a whole number from 0 to 2^64 - 1", value)
    return number


def seed_text(seed: int | str) -> str:
    return text("seed", seed) if isinstance(seed, str) else str(count("seed", seed))


def real(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise wrong_option(name, "a number", value)
    return float(value)


def integer(name: str, value: object) -> int:
    number = whole_number(value)
    if number is None or abs(number) >= 2**63:
        raise wrong_option(name, "a whole number below 2^63", value)
    return number


def rectangle(name: str, value: Any) -> Rectangle:
    if isinstance(value, str) or not isinstance(value, Sized) or len(value) != 4:
        raise wrong_option(name, "x, y, width and height", value)
    x, y, width, height = cast(Any, value)
    return (
        integer("x", x),
        integer("y", y),
        count("width", width),
        count("height", height),
    )


def whole_number(value: Any) -> int | None:
    """The value of any integer, or of a float such as `1e9` that cannot be rounded."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) <= 2**53 else None
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def wrong_option(name: str, expected: str, value: object) -> TilewalkError:
    message = f"`{name}` must be {expected}, not {reprlib.repr(value)}"
    return TilewalkError(message, "option")


_CHECKS: dict[object, Callable[[str, object], object]] = {
    str | None: text,
    tuple[str, ...]: folders,
    int: count,
    int | None: count,
    float | None: real,
    bool | None: flag,
}

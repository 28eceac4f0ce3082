"""The jobs that run a pattern under a rule: `evolve` and `identify`."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import as_points
from ._inputs import GridInput, Source, reading
from ._options import (
    Edges,
    Engine,
    FilePath,
    Folders,
    Format,
    Layout,
    OnProgress,
    Options,
    Rectangle,
    folders,
    rectangle,
    reporter,
    rule_text,
    yes_or_no,
)
from ._results import Bounds, JobResult, Result, keys_of


@dataclass(frozen=True, kw_only=True)
class Evolve(JobResult):
    """The result of `evolve`.

    Attributes:
        rule: The rule that was run.
        generation: The generation reached.
        population: The number of occupied cells. Under a B0 rule, of those that differ
            from the background.
        states: The number of cells in each state from 1, if the rule has more than two.
        bounds: The smallest rectangle around the occupied cells, if there are any.
        notes: What the reader skipped or assumed.
    """

    rule: str
    generation: int
    population: int
    bounds: Bounds | None
    states: list[int] | None = field(default=None, repr=False)
    _job = "evolve"

    @cached_property
    def cells(self) -> NDArray[np.int64]:
        """The occupied cells, as an (n, 2) array of x and y."""
        return as_points(self._universe.cells(None), "x", "y")

    def to_array(self, within: Rectangle | None = None) -> NDArray[Any]:
        """The cells as `Universe.to_array` gives them."""
        return self._universe.array(
            None if within is None else rectangle("within", within)
        )

    @cached_property
    def _universe(self) -> _native.Universe:
        return _native.Universe(self._source.unchanged(), self._options, False, None)

    def _as_input(self) -> Source:
        return Source(self._universe.as_input(), self._source.file)

    def _playback(self, *, is_from_start: bool) -> _native.Job:
        if is_from_start:
            return super()._playback(is_from_start=True)
        return self._universe.job(False, 0)


class Displacement(NamedTuple):
    """How far a pattern moves in one period."""

    x: int
    y: int


@dataclass(frozen=True)
class ObjectCount:
    """How often a pattern has one object, with its usual name if it is common in Life."""

    apgcode: str
    count: int
    name: str | None


@dataclass(frozen=True, kw_only=True)
class Identify(Result):
    """The result of `identify`. What a pattern of its kind does not have is `None`.

    Attributes:
        start: The number of generations until the cycle begins or, if it has settled,
            until its population repeats.
        apgcode: The pattern's name in Catagolue's notation.
        population: The number of occupied cells at `start`.
        speed: That of a spaceship, such as `c/4 diagonal`.
        objects: The objects that it falls into, the commonest first.
        notes: What the reader skipped or assumed.
    """

    rule: str = field(repr=False)
    kind: Literal[
        "empty",
        "still-life",
        "oscillator",
        "spaceship",
        "settled",
        "linear-growth",
        "unknown",
    ]
    start: int | None
    period: int | None
    displacement: Displacement | None = field(repr=False)
    apgcode: str | None = field(repr=False)
    population: int | None
    speed: str | None
    objects: list[ObjectCount] | None = field(default=None, repr=False)
    notes: list[str] = field(repr=False)


def evolve(
    input: GridInput,
    *,
    generations: int = 0,
    rule: FilePath | None = None,
    rule_dir: Folders = (),
    occupied: str | None = None,
    symbols: str | None = None,
    format: Format | None = None,
    header: bool | None = None,
    index: bool | None = None,
    layout: Layout | None = None,
    edges: Edges | None = None,
    engine: Engine = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: OnProgress | None = None,
) -> Evolve:
    """Runs a pattern for some generations. The other options are those of `Universe`.

    >>> evolve("bo$2bo$3o!", generations=400).bounds
    Bounds(x=100, y=100, width=3, height=3)
    """
    options = Options(
        generations=generations,
        rule=rule_text(rule),
        rule_dir=folders("rule_dir", rule_dir),
        occupied=occupied,
        symbols=symbols,
        format=format,
        header=yes_or_no("header", header),
        index=yes_or_no("index", index),
        layout=layout,
        edges=edges,
        engine=engine,
        threads=threads,
        max_memory=max_memory,
    )
    with reading(input, options, is_grid=True) as source:
        universe = _native.Universe(source.content, options, False, reporter(progress))
    keys = keys_of(universe.summary())
    keys["bounds"] = keys["bounds"] and Bounds(**keys["bounds"])
    result = Evolve(**keys, _source=source, _options=options)
    # Only a result that was unpickled has to run the generations again.
    vars(result)["_universe"] = universe
    return result


def identify(
    input: GridInput,
    *,
    max_generations: int = 100_000,
    rule: FilePath | None = None,
    rule_dir: Folders = (),
    occupied: str | None = None,
    symbols: str | None = None,
    format: Format | None = None,
    header: bool | None = None,
    index: bool | None = None,
    layout: Layout | None = None,
    edges: Edges | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: OnProgress | None = None,
) -> Identify:
    """Runs a pattern until it repeats, or until its parts do, and says what it is.

    It gives up after `max_generations`. The other options are those of `Universe`.

    >>> identify("bo$2bo$3o!").apgcode
    'xq4_153'
    """
    options = Options(
        max_generations=max_generations,
        rule=rule_text(rule),
        rule_dir=folders("rule_dir", rule_dir),
        occupied=occupied,
        symbols=symbols,
        format=format,
        header=yes_or_no("header", header),
        index=yes_or_no("index", index),
        layout=layout,
        edges=edges,
        threads=threads,
        max_memory=max_memory,
    )
    with reading(input, options, is_grid=True) as source:
        result, speed = _native.identify(source.content, options, reporter(progress))
    keys = keys_of(result)
    keys["displacement"] = keys["displacement"] and Displacement(**keys["displacement"])
    keys["objects"] = keys["objects"] and [
        ObjectCount(**found, name=_native.common_name(found["apgcode"], keys["rule"]))
        for found in keys["objects"]
    ]
    return Identify(**keys, speed=speed)

"""A pattern that is stepped, read and edited in place."""

from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native, _notebooks, _options
from ._arrays import as_points
from ._errors import warn
from ._files import Pictured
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
    count,
    flag,
    folders,
    integer,
    reporter,
    rule_text,
    text,
    whole_number,
    wrong_option,
    yes_or_no,
)
from ._results import Bounds

EMPTY = "x = 0, y = 0\n!"
# Under any such rule, the numbers of an array are packed as states.
ANY_WITH_STATES = "//256"


class Universe(Pictured):
    """A pattern that can be stepped, read and edited. One thread may use it at a time.

    A cell is `universe[x, y]`, counted from the first cell of a grid or an array, with
    `y` growing downward. An animation or a table that is saved runs
    from the generation at which it was read or last edited.

    Args:
        input: A 2-D array, an image, a set of points, a universe, a result, or a file
            as text, lines or a `Path`.
        rule: Such as `B36/S23`, `B2/S12H`, `345/2/4`, the name of a table or the path
            of a `.rule` file; by default the file's, or else `B3/S23`.
        rule_dir: A folder, or several, to look for the rule's table in.
        occupied: The characters, values or colors of the occupied cells.
        symbols: The characters of the states 0, 1, 2 and so on in a grid.
        format: What the input is, where its content leaves that open.
        header: Whether the first row of a table is labels.
        index: Whether its first column is.
        layout: How the hexagons lie; by default as drawn, or else `odd-r`.
        edges: What lies beyond the input's rectangle; by default, the `open` plane.
        engine: What computes the generations. Results never depend on it.

    >>> life = Universe("bo$2bo$3o!")
    >>> life.advance(4)
    >>> life[2, 1], life.population
    (True, 5)
    """

    # Python would otherwise iterate by asking for `universe[0]`.
    __iter__ = None

    def __init__(
        self,
        input: GridInput = EMPTY,
        *,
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
    ) -> None:
        self._options = Options(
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
        self._progress = progress
        with reading(input, self._options, is_grid=True) as source:
            content = source.content
            self._native = _native.Universe(
                content, self._options, True, reporter(progress)
            )
        # Only `save` asks where the input came from.
        self._source = Source(b"", source.file)
        warn(self.notes)

    def advance(
        self, generations: int = 1, *, progress: OnProgress | None = None
    ) -> None:
        """Runs some generations. If it is stopped, it stays at the generation reached."""
        on_progress = reporter(self._progress if progress is None else progress)
        self._native.advance(count("generations", generations), on_progress)

    @property
    def generation(self) -> int:
        """The number of the present generation."""
        return self._native.generation()

    @property
    def population(self) -> int:
        """The number of occupied cells; under a B0 rule, of those unlike the background."""
        return self._native.population()

    @property
    def states(self) -> list[int] | None:
        """The number of cells in each state from 1, if the rule has more than two."""
        return self._native.states()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around the occupied cells, if there are any."""
        bounds = self._native.bounds()
        return None if bounds is None else Bounds(*bounds)

    @property
    def notes(self) -> list[str]:
        """What the reader skipped or assumed."""
        return self._native.notes()

    @property
    def rule(self) -> str:
        """The rule that it runs. It can be changed at any generation."""
        return self._native.rule()

    @rule.setter
    def rule(self, rule: FilePath) -> None:
        self._native.set_rule(text("rule", rule_text(rule)), self._options)

    def __getitem__(self, cell: tuple[int, int]) -> int:
        """Whether a cell is occupied or, if the rule has more than two states, its state."""
        state = self._native.get(*_coordinates(cell))
        return state if self._has_states() else bool(state)

    def __setitem__(self, cell: tuple[int, int], state: int) -> None:
        if not self._has_states():
            state = flag("occupied", state)
        elif state not in range(256):
            raise wrong_option("state", "a whole number from 0 to 255", state)
        self._native.set(*_coordinates(cell), int(state))

    def _has_states(self) -> bool:
        return self._native.state_count() > 2

    def paste(self, input: GridInput, at: tuple[int, int] = (0, 0)) -> None:
        """Adds the cells of any input that are not empty. Its (0, 0) comes to lie `at`.

        An input that needs a `format` or a `layout` is pasted as a `Universe` of it.

        >>> life = Universe("2o$2o!")
        >>> life.paste("3o!", at=(10, 0))
        >>> life.bounds
        Bounds(x=0, y=0, width=13, height=2)
        """
        rule = ANY_WITH_STATES if self._has_states() else None
        options = Options(rule=rule, max_memory=self._options.max_memory)
        with reading(input, options, is_grid=True) as source:
            warn(self._native.paste(source.content, *_coordinates(at)))

    def rotate(self, degrees: int) -> None:
        """Turns the cells clockwise: squares by a multiple of 90, hexagons by one of 60.

        They turn about (0, 0), or about the middle of a bounded grid.
        """
        self._native.rotate(integer("degrees", degrees))

    def reflect(self, axis: Literal["x", "y"]) -> None:
        """Mirrors left and right (`x`) or top and bottom (`y`), about the same point."""
        self._native.reflect(text("axis", axis))

    def move(self, dx: int, dy: int) -> None:
        """Moves the cells right and down. On a torus they wrap around."""
        self._native.translate(integer("dx", dx), integer("dy", dy))

    def crop(self, rectangle: Rectangle) -> None:
        """Empties all cells outside a rectangle of x, y, width and height."""
        self._native.crop(_options.rectangle("rectangle", rectangle))

    def cells(self, within: Rectangle | None = None) -> NDArray[np.int64]:
        """The occupied cells, as an (n, 2) array of x and y in reading order.

        Args:
            within: Only those in this rectangle of x, y, width and height.
        """
        return as_points(self._native.cells(_within(within)), "x", "y")

    def to_array(self, within: Rectangle | None = None) -> NDArray[Any]:
        """The cells of a rectangle, or else in the shape and layout of the input.

        They are booleans or, if the rule has more than two states, those states.
        If the input was no grid, or the cells have left it, the shape is the rule's bounded
        grid or else the smallest that holds them.
        """
        return self._native.array(_within(within))

    def to_rle(self) -> str:
        """The pattern as RLE, with its rule, its place and its generation."""
        rle = self._playback(is_from_start=False).contents(Path("pattern.rle"))
        return rle.decode(errors="replace")

    def widget(self, generations: int = 100) -> Any:
        """An ipywidgets widget with Play and a slider, for a copy that runs on from here."""
        job = self._native.job(False, count("generations", generations))
        return _notebooks.widget(job)

    def __repr__(self) -> str:
        return (
            f"Universe(rule={self.rule!r}, generation={self.generation}, "
            f"population={self.population})"
        )

    def __getstate__(self) -> tuple[bytes, list[str], Options, Source]:
        return self._native.snapshot(), self.notes, self._options, self._source

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # A pickle of release 0.2.0 has no source.
        snapshot, notes, self._options, self._source = (*state, Source(b""))[:4]
        self._native = _native.Universe.restore(snapshot, notes, self._options)
        self._progress = None

    def _as_input(self) -> Source:
        return Source(self._native.as_input(), self._source.file)

    def _playback(self, *, is_from_start: bool) -> _native.Job:
        return self._native.job(is_from_start, 0)


def _within(within: Rectangle | None) -> Rectangle | None:
    return None if within is None else _options.rectangle("within", within)


def _coordinates(cell: Any) -> tuple[int, int]:
    is_pair = isinstance(cell, tuple | list | np.ndarray) and len(cell) == 2
    x, y = map(whole_number, cell) if is_pair else (None, None)
    if x is None or y is None or max(abs(x), abs(y)) >= 2**63:
        raise wrong_option("cell", "two whole numbers, x and y, below 2^63", cell)
    return x, y

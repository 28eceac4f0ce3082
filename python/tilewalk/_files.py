"""Saves results and shows them in notebooks."""

import os
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _native, _notebooks
from ._errors import TilewalkError, warn
from ._inputs import Source
from ._options import FilePath, Options, Theme, View, rectangle, wrong_option


@dataclass(frozen=True)
class Output:
    """The files that one run is saved to."""

    paths: list[Path]
    chart: Path | None
    # The file that the job read, which is not replaced by anything less.
    input: Path | None
    # How to draw.
    options: Options


class Pictured(ABC):
    """Something that a notebook shows as a picture, and that can be saved."""

    _source: Source

    def save(
        self,
        path: FilePath | None = None,
        *more: FilePath,
        plot: FilePath | None = None,
        view: View | None = None,
        width: int | None = None,
        cell: int | None = None,
        bare: bool = False,
        theme: Theme | None = None,
        every: int | None = None,
        fps: float | None = None,
        loop: bool = False,
    ) -> None:
        """Writes one or more files, each in the format that its extension names.

        That is a picture (.svg, .png), an animation (.gif), a table (.csv) or, except
        for a walk, the cells (.rle, .mc, .cells, .txt).

        Args:
            plot: A file for the chart of the table (.svg, .png).
            view: `fit`, `start`, `follow`, or x, y, width and height; by default, all
                but a few far cells.
            width: The width of a picture in pixels, from 400 to 16384.
            cell: The size of a cell in pixels, in place of the width.
            bare: Draw the cells only, with no caption, legend or margin.
            theme: The colors of a picture; by default, `light`.
            every: The steps from one frame of an animation to the next.
            fps: Its frames in a second.
            loop: Animate exactly one period, so that there is no seam.
        """
        if view is not None and not isinstance(view, str):
            named: str | None = ",".join(map(str, rectangle("view", view)))
        else:
            named = view
        options = Options(
            view=named,
            width=width,
            cell=cell,
            bare=bare,
            theme=theme,
            every=every,
            fps=fps,
            loop=loop,
        )
        chart = None if plot is None else file_name("plot", plot)
        paths = [
            file_name("path", name)
            for name in (path, *more)
            if name is not None or not chart
        ]
        output = Output(paths, chart, self._source.file, options)
        warn(
            self._playback(is_from_start=not _native.is_of_the_end(output)).save(output)
        )

    def plot(self, ax: Any = None) -> Any:
        """Draws the picture with Matplotlib, on these axes or new ones, and returns the axes.

        Neighbors are one unit apart, and y grows downward.
        """
        return _notebooks.plot(self._playback(is_from_start=False), ax)

    def widget(self) -> Any:
        """An ipywidgets widget with Play and a slider, from the start to the end."""
        return _notebooks.widget(self._playback(is_from_start=True))

    def _repr_png_(self) -> bytes | None:
        try:
            return self._playback(is_from_start=False).contents(Path("picture.png"))
        except TilewalkError as error:
            # The notebook then shows the numbers alone.
            warn([f"there is no picture: {error}"])
            return None

    @abstractmethod
    def _playback(self, *, is_from_start: bool) -> _native.Job:
        """The job at its start or, if that is not needed, perhaps at its end."""


def file_name(name: str, value: object) -> Path:
    if not isinstance(value, str | bytes | os.PathLike):
        raise wrong_option(name, "the name of a file", value)
    return Path(os.fsdecode(value))

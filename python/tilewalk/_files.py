"""Saves results and shows them in notebooks."""

import os
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path

from ._errors import TilewalkError, warn
from ._inputs import FilePath, Source
from ._options import Options, Theme


@dataclass(frozen=True)
class Output:
    """The format that a name's extension stands for, as a file or as bytes."""

    name: Path
    is_file: bool = False
    # The file that the job read, which is not replaced by anything less.
    input: Path | None = None
    # The width and the theme of a picture.
    options: Options = field(default_factory=Options)


class Pictured(ABC):
    """Something that a notebook shows as a picture, and that can be saved."""

    _source: Source

    def save(
        self, path: FilePath, *, width: int | None = None, theme: Theme | None = None
    ) -> None:
        """Writes a file in the format that its extension names.

        That is a picture (.svg, .png), an animation (.gif), a table (.csv) or, except
        for a walk, the cells (.rle, .mc, .cells, .txt).

        Args:
            width: The width of a picture in pixels, from 400 to 16384.
            theme: The colors of a picture; by default, `light`.
        """
        options = Options(width=width, theme=theme)
        output = Output(Path(os.fsdecode(path)), True, self._source.file, options)
        warn(self._write(output)[1])

    def _repr_png_(self) -> bytes | None:
        try:
            return self._write(Output(Path("picture.png")))[0]
        except TilewalkError as error:
            # The notebook then shows the numbers alone.
            warn([f"there is no picture: {error}"])
            return None

    @abstractmethod
    def _write(self, output: Output) -> tuple[bytes, list[str]]:
        """The bytes, unless they went to a file, and notes on what they leave out."""

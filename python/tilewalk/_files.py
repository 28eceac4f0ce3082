"""Saves results and shows them in notebooks."""

import os
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from ._errors import TilewalkError, warn
from ._inputs import FilePath, Source
from ._options import Theme, count, wrong_option


@dataclass(frozen=True)
class Output:
    """The format that a name's extension stands for, as a file or as bytes."""

    name: Path
    is_file: bool = False
    # The file that the job read, which is not replaced by anything less.
    input: Path | None = None
    width: int | None = None
    is_dark: bool | None = None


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
        if theme not in (None, "light", "dark"):
            raise wrong_option("theme", "light or dark", theme)
        output = Output(
            Path(os.fsdecode(path)),
            is_file=True,
            input=self._source.file,
            width=None if width is None else count("width", width),
            is_dark=None if theme is None else theme == "dark",
        )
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

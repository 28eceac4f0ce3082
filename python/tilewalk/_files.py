"""Saves results and shows them in notebooks. A failure never damages a file."""

import errno
import os
import shutil
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from . import _native
from ._errors import TilewalkError, warn
from ._inputs import FilePath, Source
from ._options import Theme, count, wrong_option


@dataclass(frozen=True)
class Output:
    """The format that a name's extension stands for. Without a file, bytes come back."""

    name: Path
    file: Path | None = None
    width: int | None = None
    is_dark: bool | None = None


class Pictured(ABC):
    """Something that a notebook shows as a picture, and that can be saved."""

    _source: Source
    # Whether its cells can be read as its input, and so may replace that.
    _reads_cells: ClassVar[bool] = False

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
            width=None if width is None else count("width", width),
            is_dark=None if theme is None else theme == "dark",
        )
        self._protect_input(output)
        with replacing(output.name) as temporary:
            _, notes = self._write(replace(output, file=temporary))
        warn(notes)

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

    def _protect_input(self, output: Output) -> None:
        own, path = self._source.file, output.name
        if own is None or not (own.exists() and path.exists() and own.samefile(path)):
            return
        if not (self._reads_cells and _native.keeps_format(own, output)):
            message = f"{path} is the input, and would be replaced by something else"
            raise TilewalkError(f"{message}; choose another name", "option")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file for the body to fill, which then takes the place of `path` in one step."""
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "its folder does not exist", str(path))
    # A rename would replace these without asking.
    if target.exists() and not target.is_file():
        raise FileExistsError(errno.EEXIST, "it is not a plain file", str(path))
    if target.exists() and not target.stat().st_mode & 0o222:
        raise PermissionError(errno.EACCES, "it is read-only", str(path))
    with tempfile.TemporaryDirectory(prefix=".tilewalk-", dir=target.parent) as folder:
        temporary = Path(folder, target.name)
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)

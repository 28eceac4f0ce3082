"""Takes a copy of any input, from which a result can later make its arrays and picture."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Protocol, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._errors import TilewalkError
from ._options import Options, folders

TextInput: TypeAlias = (
    str | bytes | os.PathLike[str] | IO[bytes] | Iterable[str] | Iterable[Iterable[str]]
)


class Image(Protocol):
    """One of Pillow's images."""

    def getpixel(self, xy: Any) -> Any: ...


class SparseArray(Protocol):
    """One of SciPy's sparse arrays."""

    def tocoo(self) -> Any: ...


@runtime_checkable
class HasCells(Protocol):
    """A universe, or the result of `flip`, `peel` or `evolve`."""

    def _as_input(self) -> "Source": ...


GridInput: TypeAlias = (
    TextInput | ArrayLike | Image | SparseArray | Set[tuple[int, int]] | HasCells
)

# A larger file is streamed, and so is read again for arrays and pictures.
LARGEST_COPIED_FILE = 32 << 20
# A copy of this size is made whatever the memory limit.
SMALL_INPUT = 1 << 20


@dataclass(frozen=True)
class Source:
    """An input as the native module takes it: its bytes, or a file to stream."""

    content: bytes | Path
    file: Path | None = None
    # The size and the time of last change of a file that is streamed.
    stamp: tuple[int, int] | None = None

    def unchanged(self) -> bytes | Path:
        """The content, for a second reading that must agree with the first."""
        if isinstance(self.content, Path) and _stamp(self.content.stat()) != self.stamp:
            raise TilewalkError(f"{self.content} has changed; run the job again")
        return self.content


@contextmanager
def reading(input: Any, options: Options, *, is_grid: bool) -> Iterator[Source]:
    """The source for the body to read. A file name given as text gains a remedy."""
    try:
        source = _source(input, options, is_grid)
        if is_grid and source.file is not None:
            options.rule_dir = (
                *folders("input", source.file.parent),
                *options.rule_dir,
            )
        if isinstance(source.content, bytes) and len(source.content) > SMALL_INPUT:
            options.kept_bytes = 0 if source.content is input else len(source.content)
        yield source
    except TilewalkError as error:
        if error.kind == "input" and isinstance(input, str) and os.path.isfile(input):
            remedy = f"a str is always text, so to read that file, pass Path({input!r})"
            error.args = (f"{error}; {remedy}",)
        raise


def _source(input: Any, options: Options, is_grid: bool) -> Source:
    if isinstance(input, HasCells):
        return input._as_input()
    if isinstance(input, os.PathLike):
        return _file(Path(os.fsdecode(input)), options)
    if isinstance(input, memoryview) and input.ndim != 1:
        input = np.asarray(input)
    if isinstance(input, bytes | bytearray | memoryview):
        return Source(bytes(input))
    if isinstance(input, str):
        return Source(_encode(input))
    if hasattr(input, "read"):
        return Source(_read_all(input, options), _path_of(input))
    if is_grid and hasattr(input, "tocoo"):
        return Source(_arrays.pack_sparse(input))
    if is_grid and hasattr(input, "getpixel"):
        return Source(_arrays.pack_image(input))
    is_array = hasattr(input, "__array__") and np.ndim(input) != 1
    if is_grid and (is_array or isinstance(input, Set)):
        return Source(_arrays.pack(input, options))
    if not isinstance(input, Iterable) or isinstance(input, Set | Mapping):
        expected = "text, a Path, bytes or a list" + " or 2-D array" * is_grid
        raise TilewalkError(f"the input must be {expected}, not {type(input).__name__}")
    items = [
        item.decode(errors="replace") if isinstance(item, bytes) else item
        for item in _items(input)
    ]
    if is_grid and not all(isinstance(item, str) for item in items):
        return Source(_arrays.pack(items, options))
    return Source(_encode("\n".join(map(_line, items))))


def _items(input: Any) -> list[Any]:
    # A DataFrame would give the names of its columns.
    return list(np.atleast_1d(input) if hasattr(input, "__array__") else input)


def _line(item: object) -> str:
    """A line with or without its end, or the list of the steps on it."""
    if isinstance(item, str):
        return item.removesuffix("\n").removesuffix("\r")
    steps = _items(item) if isinstance(item, Iterable) else [item]
    for step in steps:
        if not isinstance(step, str):
            raise TilewalkError(f"a step must be a str, not {type(step).__name__}")
    return ",".join(steps)


def _encode(text: str) -> bytes:
    # A lone surrogate becomes broken UTF-8, which the reader reports with its place.
    return text.encode(errors="surrogatepass")


def _file(path: Path, options: Options) -> Source:
    with path.open("rb") as file:
        path, status = path.absolute(), os.fstat(file.fileno())
        if not stat.S_ISREG(status.st_mode):
            return Source(_read_all(file, options))
        share = max((options.max_memory or sys.maxsize) // 8, SMALL_INPUT)
        if status.st_size > min(LARGEST_COPIED_FILE, share):
            return Source(path, path, _stamp(status))
        return Source(file.read(), path)


def _read_all(file: IO[Any], options: Options) -> bytes:
    content = bytearray()
    while piece := file.read(1 << 20):
        content += _encode(piece) if isinstance(piece, str) else piece
        _native.check_memory(2 * len(content), "keeping the input", options)
    return bytes(content)


def _path_of(file: IO[Any]) -> Path | None:
    """The file on disk that an open one reads, even if it was opened from elsewhere."""
    with suppress(AttributeError, OSError, TypeError, ValueError):
        for name in f"/dev/fd/{file.fileno()}", getattr(file, "name", ""):
            path = Path(os.path.realpath(os.fsdecode(name)))
            if path.is_file() and path.parent != Path("/dev/fd"):
                return path
    return None


def _stamp(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns

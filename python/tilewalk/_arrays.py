"""Hands a 2-D array to the library, which decides what its cells mean."""

import io
import weakref
from collections.abc import Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import TilewalkError
from ._options import Options

# The names of the columns of each live array of points that we made, by the id of the array.
_AXES: dict[int, list[str]] = {}


def as_points(array: NDArray[np.int64], *axes: str) -> NDArray[np.int64]:
    """Remembers that an array is coordinates, which its values need not show."""
    _AXES[id(array)] = list(axes)
    weakref.finalize(array, _AXES.pop, id(array))
    return array


def pack(rows: Any, options: Options) -> bytes:
    """The cells of an array-like, as a compact file that says what they mean."""
    columns = _columns(rows)
    if isinstance(rows, Set):
        rows = list(rows)
    if columns and len(rows) == 0:
        return ",".join(columns).encode()
    array = _plain(_two_dimensional(rows), options)
    is_by_columns = array.flags.f_contiguous and not array.flags.c_contiguous
    elements = array.ravel("F" if is_by_columns else "C").view(np.uint8)
    packed = _native.pack_array(
        elements, array.dtype.str, array.shape, is_by_columns, columns, options
    )
    options.occupied = options.symbols = None
    options.format = options.header = options.index = None
    return packed


def pack_sparse(array: Any) -> bytes:
    """One of SciPy's sparse arrays as a Matrix Market file."""
    from scipy.io import mmwrite

    summed, file = array.tocoo(copy=True), io.BytesIO()
    summed.sum_duplicates()
    mmwrite(file, summed * 1, symmetry="general")
    return file.getvalue()


def pack_image(image: Any) -> bytes:
    """One of Pillow's images as a PNG file."""
    file = io.BytesIO()
    is_storable = image.mode in ("1", "L", "LA", "P", "I;16", "RGB")
    (image if is_storable else image.convert("RGBA")).save(file, "PNG")
    return file.getvalue()


def _columns(rows: Any) -> list[str]:
    """The names of a DataFrame's columns, or of the coordinates of points."""
    if isinstance(rows, Set):
        return ["x", "y"]
    if isinstance(rows, np.ndarray) and rows.shape[1:] == (2,):
        return _AXES.get(id(rows)) or _AXES.get(id(rows.base), [])
    return [str(name) for name in getattr(rows, "columns", [])]


def _two_dimensional(rows: Any) -> NDArray[Any]:
    try:
        array = np.asarray(rows)
    except ValueError as error:
        raise TilewalkError("the rows of the array differ in length") from error
    if array.ndim == 0:
        expected = "text, a Path, bytes, a list of lines or a 2-D array"
        raise TilewalkError(f"the input must be {expected}, not {type(rows).__name__}")
    if hasattr(rows, "mask") and np.ma.is_masked(rows):
        place = np.argwhere(np.ma.getmaskarray(rows))[0].tolist()
        message = f"the masked cell at {place} is neither occupied nor empty"
        raise TilewalkError(f"{message}; to count it as empty, pass `array.filled(0)`")
    # NumPy makes the text "nan" of a NaN that it finds among strings.
    is_coerced = array.dtype.kind in "SU" and not isinstance(rows, np.ndarray)
    return np.array(rows, dtype=object) if is_coerced else array


def _plain(array: NDArray[Any], options: Options) -> NDArray[Any]:
    """The array with a type that a `.npy` file of booleans, reals or text could have."""
    if not array.flags.forc:
        _native.check_memory(array.nbytes, "a copy of the array", options)
    if array.dtype.kind == "O":
        array = _unbox(array)
    if array.dtype.kind == "c" and not array.imag.any():
        array = array.real
    if array.dtype.kind == "S":
        return array.astype(str)
    return array.astype(float) if array.dtype.char == "g" else array


def _unbox(array: NDArray[Any]) -> NDArray[Any]:
    """An array of Python objects, such as pandas gives, as one of strings or numbers."""
    are_text = [isinstance(cell, str) for cell in array.flat]
    if all(are_text):
        return array.astype(str)
    if any(are_text):
        raise TilewalkError("the array mixes text with other values")
    try:
        return array.astype(float)
    except (TypeError, ValueError, OverflowError) as error:
        raise TilewalkError(f"a cell of the array is no number: {error}") from error

"""Hands a 2-D array to the library, which decides what its cells mean."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import TilewalkError
from ._options import Options


def pack(rows: Any, options: Options) -> bytes:
    """The cells of an array-like, in a compact form that needs no `occupied`."""
    array = _plain(_two_dimensional(rows), options)
    is_by_columns = array.flags.f_contiguous and not array.flags.c_contiguous
    elements = array.ravel("F" if is_by_columns else "C").view(np.uint8)
    packed = _native.pack_array(
        elements, array.dtype.str, array.shape, is_by_columns, options
    )
    options.occupied = None
    return packed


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

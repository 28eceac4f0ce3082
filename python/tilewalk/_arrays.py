"""Turns a 2-D array into bytes that the library reads as a grid of the same shape."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import TilewalkError
from ._options import Options

# Cells that are converted at once, so that no copy of a whole array is made.
BLOCK = 1 << 20


def encode(rows: Any, options: Options) -> bytes:
    """The cells of an array-like. A number is occupied unless it is zero."""
    array = _two_dimensional(rows)
    _native.check_memory(array.size // 8, "the array", options)
    if array.dtype.kind == "O":
        array = _unbox(array)
    if array.dtype.kind in "SU":
        return _encode_characters(array.astype(str), options)
    if array.dtype.kind not in "biufc":
        raise TilewalkError(f"an array of {array.dtype} has no cells: expected numbers")
    if options.occupied is not None:
        message = "`occupied` is for characters; for numbers, pass `array == value`"
        raise TilewalkError(message, "option")
    return _encode_numbers(array)


def _two_dimensional(rows: Any) -> NDArray[Any]:
    try:
        array = np.asarray(rows)
    except ValueError as error:
        raise TilewalkError("the rows of the array differ in length") from error
    if array.ndim == 0:
        expected = "text, a Path, bytes, a list of lines or a 2-D array"
        raise TilewalkError(f"the input must be {expected}, not {type(rows).__name__}")
    if array.size == 0:
        raise TilewalkError("the input is empty: expected a grid")
    if array.ndim != 2:
        raise TilewalkError(f"a grid has 2 dimensions, not the shape {array.shape}")
    if hasattr(rows, "mask") and np.ma.is_masked(rows):
        raise _missing("a masked cell", np.ma.getmaskarray(rows), "array.filled(0)")
    # NumPy makes the text "nan" of a NaN that it finds among strings.
    is_coerced = array.dtype.kind in "SU" and not isinstance(rows, np.ndarray)
    return np.array(rows, dtype=object) if is_coerced else array


def _unbox(array: NDArray[Any]) -> NDArray[Any]:
    """An array of Python objects, such as pandas gives, as one of strings or numbers."""
    are_text = [isinstance(cell, str) for cell in array.flat]
    if all(are_text):
        return array.astype(str)
    if any(are_text):
        raise TilewalkError("the array mixes text with other values")
    try:
        return array.astype(complex)
    except (TypeError, ValueError, OverflowError) as error:
        raise TilewalkError(f"a cell of the array is no number: {error}") from error


def _encode_characters(array: NDArray[np.str_], options: Options) -> bytes:
    array = np.char.strip(array)
    are_single = np.char.str_len(array).max() <= 1
    if are_single and options.occupied:
        # The option is applied here, so the library must not apply it again.
        symbols, options.occupied = list(map(str.strip, options.occupied)), None
        return _encode_numbers(np.isin(array, symbols))
    # A reader would take blank rows and margins for the space around a grid.
    blank, separator = (".", "") if are_single else ("0", ",")
    rows = (separator.join(cell or blank for cell in row) for row in array.tolist())
    return "\n".join(rows).encode(errors="surrogatepass")


def _encode_numbers(array: NDArray[Any]) -> bytes:
    """A binary PBM, whose rows are just what `packbits` makes."""
    height, width = array.shape
    pieces = [f"P4\n{width} {height}\n".encode()]
    step = max(1, BLOCK // width)
    for top in range(0, height, step):
        block = array[top : top + step]
        if block.dtype.kind in "fc" and np.isnan(block).any():
            raise _missing("NaN", np.isnan(block), "numpy.nan_to_num(array)", top)
        pieces.append(_pack(block.astype(bool, copy=False)).tobytes())
    return b"".join(pieces)


def _pack(cells: NDArray[np.bool_]) -> NDArray[np.uint8]:
    if abs(cells.strides[1]) <= abs(cells.strides[0]):
        return np.packbits(cells, axis=1)
    # Where columns are contiguous, `packbits` would miss the cache on every cell.
    packed = np.zeros(cells[:, ::8].shape, np.uint8, order="F")
    for bit in range(8):
        columns = cells[:, bit::8]
        packed[:, : columns.shape[1]] |= columns * np.uint8(0x80 >> bit)
    return packed


def _missing(what: str, where: NDArray[Any], fix: str, top: int = 0) -> TilewalkError:
    row, column = divmod(int(where.argmax()), where.shape[1])
    message = (
        f"{what} at [{top + row}, {column}] is neither occupied nor empty; "
        f"to count it as empty, pass `{fix}`"
    )
    return TilewalkError(message, "input", top + row + 1, column + 1)

//! Hands lists to NumPy without copying them.

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use tilewalk::CellArray;
use tilewalk::binding::Pairs;

pub(crate) type Array<'py, T> = Bound<'py, PyArray2<T>>;

pub(crate) fn of_pairs(py: Python, pairs: Pairs) -> Array<i64> {
    Array2::from(pairs).into_pyarray(py)
}

pub(crate) fn of_cells(
    py: Python,
    CellArray { width, height, cells, .. }: CellArray,
) -> Array<bool> {
    let array = Array2::from_shape_vec((height, width), cells);
    array.expect("a cell array has whole rows").into_pyarray(py)
}

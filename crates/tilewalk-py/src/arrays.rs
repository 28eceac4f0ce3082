//! Arrays from NumPy and to it, none of which is copied.

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;
use tilewalk::{ArrayType, CellArray, Input};
use tilewalk_frontend::lists::Pairs;

use crate::convert::Result;
use crate::options::Options;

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

/// Bytes if the rule has more than two states, and else booleans.
pub(crate) fn of_states(py: Python, mut array: CellArray) -> Bound<PyAny> {
    let Some(states) = array.states.take() else { return of_cells(py, array).into_any() };
    let array = Array2::from_shape_vec((array.height, array.width), states);
    array.expect("a cell array has whole rows").into_pyarray(py).into_any()
}

/// The cells of an array in a compact form, which a result can keep.
#[pyfunction]
pub(crate) fn pack_array(
    py: Python,
    bytes: PyReadonlyArray1<u8>,
    element: &str,
    shape: Vec<usize>,
    is_by_columns: bool,
    columns: Vec<String>,
    options: Options,
) -> Result<Vec<u8>> {
    let bytes = bytes.as_slice().map_err(PyErr::from)?;
    let input = Input::array(bytes, ArrayType::new(element, &shape, is_by_columns)?);
    Ok(py.detach(|| options.request.pack_array(input, &columns))?)
}

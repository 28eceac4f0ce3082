//! The jobs under `{ cells: true }`: their results, with typed arrays that JavaScript owns.

use tilewalk_frontend::JobKind;
use tilewalk_frontend::lists::{self, Pairs};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, to_js};
use crate::options::Options;
use crate::source::Source;

#[wasm_bindgen]
extern "C" {
    /// A result that is being added to. Each list is copied out of the engine's memory.
    type WithCells;

    #[wasm_bindgen(method, setter)]
    fn set_route(this: &WithCells, pairs: Vec<f64>);
    #[wasm_bindgen(method, setter)]
    fn set_cells(this: &WithCells, pairs: Vec<f64>);
    #[wasm_bindgen(method, setter)]
    fn set_width(this: &WithCells, width: usize);
    #[wasm_bindgen(method, setter)]
    fn set_height(this: &WithCells, height: usize);
    #[wasm_bindgen(method, setter)]
    fn set_core(this: &WithCells, cells: Vec<u8>);
    #[wasm_bindgen(method, setter = roundMap)]
    fn set_round_map(this: &WithCells, rounds: Vec<u32>);
    /// The cells as the input of another job.
    #[wasm_bindgen(method, setter = asInput)]
    fn set_as_input(this: &WithCells, file: Vec<u8>);
}

/// The result of a job, with its lists.
#[wasm_bindgen(js_name = runWithCells)]
pub fn run(job: &str, input: Source, options: Options) -> Result<JsValue> {
    let ((request, runtime), input) = (options.read()?, input.input()?);
    let result: WithCells;
    match job.parse()? {
        JobKind::Walk => {
            let route = request.route(input, &runtime)?;
            result = to_js(route.result())?.unchecked_into();
            result.set_route(flatten(lists::route(&route, &runtime)?));
        }
        JobKind::Flip => {
            let floor = request.floor(input, &runtime)?;
            result = to_js(&floor.result())?.unchecked_into();
            result.set_cells(flatten(lists::black_tiles(&floor)?));
            result.set_as_input(floor.universe().to_input()?);
        }
        JobKind::Peel => {
            let peeling = request.peeling(input, &runtime)?;
            result = to_js(peeling.result())?.unchecked_into();
            let [height, width] = lists::round_map_shape(&peeling, &runtime)?;
            result.set_width(width);
            result.set_height(height);
            let core = lists::core(&peeling, &runtime)?;
            result.set_core(core.cells.into_iter().map(u8::from).collect());
            let mut rounds = vec![0; width * height];
            peeling.read_rounds(&mut rounds);
            result.set_round_map(rounds);
            result.set_as_input(peeling.core().to_input(&runtime)?);
        }
        JobKind::Evolve => {
            let universe = request.universe(input, &runtime)?;
            result = to_js(&universe.result())?.unchecked_into();
            result.set_cells(flatten(lists::cells(&universe, None)?));
            result.set_as_input(universe.to_input()?);
        }
    }
    Ok(result.into())
}

/// No coordinate passes 2^53, so none is rounded. The list is converted in place.
pub(super) fn flatten(pairs: Pairs) -> Vec<f64> {
    pairs.into_flattened().into_iter().map(|coordinate| coordinate as f64).collect()
}

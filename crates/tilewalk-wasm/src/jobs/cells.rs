//! The jobs under `{ cells: true }`: their results, with typed arrays that JavaScript owns.

use tilewalk::binding::{self, Pairs};
use tilewalk::{Floor, Peeling, Route, Universe};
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
}

/// Adds `route`.
#[wasm_bindgen(js_name = walkWithCells)]
pub fn walk(input: Source, options: &Options) -> Result<JsValue> {
    let route = Route::read(input, &options.for_walk()?)?;
    let result: WithCells = to_js(route.result())?.unchecked_into();
    result.set_route(flatten(binding::route(&route, &options.runtime())?));
    Ok(result.into())
}

/// Adds the black tiles as `cells`.
#[wasm_bindgen(js_name = flipWithCells)]
pub fn flip(input: Source, options: &Options) -> Result<JsValue> {
    let mut floor = Floor::read(input, &options.for_flip()?)?;
    floor.automaton_mut().advance(options.day_count())?;
    let result: WithCells = to_js(&floor.result())?.unchecked_into();
    result.set_cells(flatten(binding::black_tiles(&floor, &options.runtime())?));
    Ok(result.into())
}

/// Adds `width`, `height`, `core` and `roundMap`.
#[wasm_bindgen(js_name = peelWithCells)]
pub fn peel(input: Source, options: &Options) -> Result<JsValue> {
    let peeling = Peeling::read(input, &options.for_peel()?)?;
    let result: WithCells = to_js(peeling.result())?.unchecked_into();
    let [height, width] = binding::round_map_shape(&peeling, &options.runtime())?;
    result.set_width(width);
    result.set_height(height);
    let core = peeling.start().array_of(&peeling.core().grid, &options.runtime())?;
    result.set_core(core.cells.into_iter().map(u8::from).collect());
    let mut rounds = vec![0; width * height];
    peeling.read_rounds(&mut rounds);
    result.set_round_map(rounds);
    Ok(result.into())
}

/// Adds `cells`.
#[wasm_bindgen(js_name = evolveWithCells)]
pub fn evolve(input: Source, options: &Options) -> Result<JsValue> {
    let mut universe = Universe::read(input, &options.for_evolve()?)?;
    universe.advance(options.generation_count())?;
    let result: WithCells = to_js(&universe.result()?)?.unchecked_into();
    result.set_cells(flatten(binding::cells(&universe, None)?));
    Ok(result.into())
}

/// No coordinate passes 2^53, so none is rounded. The list is converted in place.
pub(super) fn flatten(pairs: Pairs) -> Vec<f64> {
    pairs.into_flattened().into_iter().map(|coordinate| coordinate as f64).collect()
}

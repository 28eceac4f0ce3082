//! JavaScript's options object as a request.

use tilewalk::Runtime;
use tilewalk_frontend::Request;
use wasm_bindgen::prelude::*;

use crate::convert::Result;

#[wasm_bindgen]
extern "C" {
    /// Options whose types JavaScript has checked.
    #[wasm_bindgen(typescript_type = "{ maxMemory: number; part?: number | undefined }")]
    pub type Options;

    #[cfg(tilewalk_compact)]
    #[wasm_bindgen(method, structural, indexing_getter)]
    fn get(this: &Options, name: &str) -> JsValue;
}

impl Options {
    #[cfg(not(tilewalk_compact))]
    pub(crate) fn read(self) -> Result<(Request, Runtime)> {
        use {crate::convert::Fault, tilewalk::ErrorKind};

        let request: Request = serde_wasm_bindgen::from_value(self.into())
            .map_err(|error| Fault::new(ErrorKind::Option, error.to_string()))?;
        let runtime = request.runtime();
        Ok((request, runtime))
    }

    /// Only those that a widget has, since the messages of `serde` would add much to its script.
    #[cfg(tilewalk_compact)]
    pub(crate) fn read(self) -> Result<(Request, Runtime)> {
        let text = |name| self.get(name).as_string();
        let count = |name| self.get(name).as_f64().map(|count| count as u64);
        let request = Request {
            orientation: text("orientation"),
            days: count("days"),
            occupied: text("occupied"),
            symbols: text("symbols"),
            format: text("format"),
            header: text("header"),
            index: text("index"),
            layout: text("layout"),
            edges: text("edges"),
            lattice: text("lattice"),
            min_neighbors: count("minNeighbors"),
            rounds: count("rounds"),
            rule: text("rule"),
            generations: count("generations"),
            max_generations: count("maxGenerations"),
            max_memory: count("maxMemory"),
            ..Request::default()
        };
        let runtime = request.runtime();
        Ok((request, runtime))
    }
}

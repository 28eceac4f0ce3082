//! Input that JavaScript hands over piece by piece, so that the engine's memory need not hold it.

use std::io::{self, Read};

use tilewalk::{ArrayType, Input};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Bytes in memory or in a file.
    #[wasm_bindgen(typescript_type = "{ fill(buffer: Uint8Array): number }")]
    pub type Source;

    /// Writes the next bytes to the start of `buffer` and returns their count: 0 at the end.
    #[wasm_bindgen(method, catch)]
    fn fill(this: &Source, buffer: &mut [u8]) -> Result<usize, JsValue>;

    /// For an array, the type of its elements as NumPy spells it.
    #[wasm_bindgen(method, getter)]
    fn element(this: &Source) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn shape(this: &Source) -> Vec<usize>;
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill(buffer).map_err(|_| io::Error::other("the input cannot be read"))
    }
}

impl Source {
    pub(crate) fn input(self) -> tilewalk::Result<Input<'static>> {
        let Some(element) = self.element() else { return Ok(Input::reader(self)) };
        let array = ArrayType::new(&element, &self.shape(), false)?;
        Ok(Input::array(Input::reader(self), array))
    }
}

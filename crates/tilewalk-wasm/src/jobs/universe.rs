//! A universe that JavaScript holds. Its numbers are safe integers, which JavaScript has checked.

use tilewalk::{Bounds, Cell, PatternFormat};
use tilewalk_frontend::{Buffer, lists};
use wasm_bindgen::prelude::*;

use super::cells::flatten;
use crate::convert::{Result, population, to_js};
use crate::options::Options;
use crate::source::Source;

/// See [`tilewalk::Universe`], whose methods these are.
#[wasm_bindgen]
pub struct Universe(tilewalk::Universe);

#[wasm_bindgen]
impl Universe {
    #[wasm_bindgen(constructor)]
    pub fn read(input: Source, options: Options) -> Result<Self> {
        let (request, runtime) = options.read()?;
        Ok(Self(request.universe(input.input()?, &runtime)?.counted_from_first_row()))
    }

    pub fn advance(&mut self, generations: f64) -> Result<()> {
        Ok(self.0.advance(generations as u64)?)
    }

    pub fn generation(&self) -> Result<JsValue> {
        to_js(&self.0.generation())
    }

    pub fn population(&self) -> Result<f64> {
        population(self.0.population())
    }

    pub fn bounds(&self) -> Result<JsValue> {
        to_js(&self.0.bounds())
    }

    pub fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }

    pub fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, rule: &str) -> Result<()> {
        Ok(self.0.set_rule(rule.parse()?)?)
    }

    pub fn get(&self, x: f64, y: f64) -> bool {
        self.0.get(Cell::new(x as i64, y as i64))
    }

    pub fn set(&mut self, x: f64, y: f64, occupied: bool) -> Result<()> {
        Ok(self.0.set(Cell::new(x as i64, y as i64), occupied)?)
    }

    pub fn cells(&self, x: f64, y: f64, width: f64, height: f64) -> Result<Vec<f64>> {
        let (x, y, width, height) = (x as i64, y as i64, width as u64, height as u64);
        Ok(flatten(lists::cells(&self.0, Some(Bounds { x, y, width, height }))?))
    }

    #[wasm_bindgen(js_name = toRle)]
    pub fn to_rle(&self) -> Result<String> {
        let mut text = Buffer::new("the output", self.0.runtime());
        self.0.write(PatternFormat::Rle, &mut text)?;
        Ok(text.into_text())
    }
}

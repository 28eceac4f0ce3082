//! A universe that JavaScript holds. Its numbers are safe integers, which JavaScript has checked.

use tilewalk::binding::{Buffer, IndexedUniverse};
use tilewalk::{Bounds, Cell, PatternFormat};
use wasm_bindgen::prelude::*;

use super::cells::flatten;
use crate::convert::{Result, to_js};
use crate::options::Options;
use crate::source::Source;

/// See [`tilewalk::Universe`], whose methods these are.
#[wasm_bindgen]
pub struct Universe(IndexedUniverse);

#[wasm_bindgen]
impl Universe {
    #[wasm_bindgen(constructor)]
    pub fn read(input: Source, options: &Options) -> Result<Self> {
        Ok(Self(IndexedUniverse::read(input, &options.for_evolve()?)?))
    }

    pub fn advance(&mut self, generations: f64) -> Result<()> {
        Ok(self.0.universe.advance(generations as u64)?)
    }

    pub fn generation(&self) -> Result<JsValue> {
        to_js(&self.0.universe.generation())
    }

    pub fn population(&self) -> Result<JsValue> {
        to_js(&u64::try_from(self.0.universe.population()).unwrap_or(u64::MAX))
    }

    pub fn bounds(&self) -> Result<JsValue> {
        to_js(&self.0.bounds())
    }

    pub fn notes(&self) -> Vec<String> {
        self.0.universe.notes().to_vec()
    }

    pub fn rule(&self) -> String {
        self.0.universe.rule().to_string()
    }

    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, rule: &str) -> Result<()> {
        Ok(self.0.universe.set_rule(rule.parse()?)?)
    }

    pub fn get(&self, x: f64, y: f64) -> bool {
        self.0.get(Cell::new(x as i64, y as i64))
    }

    pub fn set(&mut self, x: f64, y: f64, occupied: bool) -> Result<()> {
        Ok(self.0.set(Cell::new(x as i64, y as i64), occupied)?)
    }

    pub fn cells(&self, x: f64, y: f64, width: f64, height: f64) -> Result<Vec<f64>> {
        let (x, y, width, height) = (x as i64, y as i64, width as u64, height as u64);
        Ok(flatten(self.0.cells(Some(Bounds { x, y, width, height }))?))
    }

    #[wasm_bindgen(js_name = toRle)]
    pub fn to_rle(&self) -> Result<String> {
        let mut text = Buffer::new("the output", self.0.universe.runtime());
        self.0.universe.write(PatternFormat::Rle, &mut text)?;
        Ok(text.into_text())
    }
}

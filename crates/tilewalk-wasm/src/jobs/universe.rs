//! A universe that JavaScript holds. Its numbers are safe integers, which JavaScript has checked.

use serde::Serialize;
use tilewalk::{Bounds, Cell, CellArray, PatternFormat};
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

    pub fn states(&self) -> Result<Option<Vec<f64>>> {
        self.0.states().map(|counts| counts.into_iter().map(population).collect()).transpose()
    }

    #[wasm_bindgen(js_name = stateCount)]
    pub fn state_count(&self) -> u16 {
        self.0.rule().states()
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
        Ok(self.0.set_rule_named(rule, &Default::default())?)
    }

    pub fn get(&self, x: f64, y: f64) -> u8 {
        self.0.state(Cell::new(x as i64, y as i64))
    }

    pub fn set(&mut self, x: f64, y: f64, state: u8) -> Result<()> {
        Ok(self.0.set_state(Cell::new(x as i64, y as i64), state)?)
    }

    pub fn cells(&self, x: f64, y: f64, width: f64, height: f64) -> Result<Vec<f64>> {
        Ok(flatten(lists::cells(&self.0, Some(bounds([x, y, width, height])))?))
    }

    /// `within` is a rectangle, or else empty.
    #[wasm_bindgen(js_name = toArray)]
    pub fn to_array(&self, within: &[f64]) -> Result<JsValue> {
        #[derive(Serialize)]
        struct Raster {
            width: usize,
            height: usize,
            #[serde(with = "serde_wasm_bindgen::preserve")]
            data: JsValue,
        }
        let CellArray { width, height, cells, states, .. } =
            self.0.to_array(within.try_into().ok().map(bounds))?;
        to_js(&Raster {
            width,
            height,
            data: states.unwrap_or_else(|| cells.into_iter().map(u8::from).collect()).into(),
        })
    }

    #[wasm_bindgen(js_name = toInput)]
    pub fn to_input(&self) -> Result<Vec<u8>> {
        Ok(self.0.to_input()?)
    }

    pub fn paste(&mut self, input: Source, x: f64, y: f64) -> Result<Vec<String>> {
        Ok(self.0.paste(input.input()?, Cell::new(x as i64, y as i64))?)
    }

    pub fn rotate(&mut self, degrees: f64) -> Result<()> {
        Ok(self.0.rotate(degrees as i64)?)
    }

    pub fn reflect(&mut self, axis: &str) -> Result<()> {
        Ok(self.0.reflect(axis.parse()?)?)
    }

    pub fn translate(&mut self, dx: f64, dy: f64) -> Result<()> {
        Ok(self.0.translate(dx as i64, dy as i64)?)
    }

    pub fn crop(&mut self, x: f64, y: f64, width: f64, height: f64) -> Result<()> {
        Ok(self.0.crop(bounds([x, y, width, height]))?)
    }

    #[wasm_bindgen(js_name = toRle)]
    pub fn to_rle(&self) -> Result<String> {
        let mut text = Buffer::new("the output", self.0.runtime());
        self.0.write(PatternFormat::Rle, &mut text)?;
        Ok(text.into_text())
    }
}

fn bounds([x, y, width, height]: [f64; 4]) -> Bounds {
    Bounds { x: x as i64, y: y as i64, width: width as u64, height: height as u64 }
}

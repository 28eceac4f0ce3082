//! [`tilewalk_frontend::Player`] for JavaScript. Its values are those of `web/src/worker/protocol.ts`.

use serde::Serialize;
use tilewalk::render::{Extent, Point, Theme, View};
use tilewalk::{Cell, Rule};
use tilewalk_frontend::{LegendItem, Outcome, Plot};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use super::palette::Palette;
use super::viewport::Viewport;
use crate::convert::{Result, to_js};
use crate::options::Options;

const HAS_EVOLVE: bool = !cfg!(tilewalk_puzzles);

/// A job that has been run, and is shown at one of its positions.
#[wasm_bindgen]
pub struct Player {
    pub(super) inner: tilewalk_frontend::Player,
}

#[wasm_bindgen]
impl Player {
    /// Runs a job, and shows its start.
    #[wasm_bindgen(constructor)]
    pub fn new(job: &str, text: String, options: Options) -> Result<Self> {
        let (request, runtime) = options.read()?;
        Ok(Self { inner: request.player(job.parse()?, text, &runtime)? })
    }

    /// The result, and all else that is the same at every position.
    pub fn summary(&self) -> Result<JsValue> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Summary<'a> {
            result: Outcome,
            length: u64,
            series: &'a Plot,
            furthest_at: Option<u64>,
            overridden_rule: Option<String>,
            start: Area,
            state_names: Vec<String>,
        }
        #[derive(Serialize)]
        struct Area {
            x: f64,
            y: f64,
            width: f64,
            height: f64,
        }
        let Extent { min, max } = self.inner.start_extent();
        let (Point { x, y }, size) = ((min + max) * 0.5, max - min);
        let result = self.inner.outcome()?;
        let state_names = match &result {
            Outcome::Evolve(evolve) if HAS_EVOLVE => state_names(&evolve.rule),
            _ => Vec::new(),
        };
        to_js(&Summary {
            result,
            length: self.inner.length(),
            series: self.inner.plot(),
            furthest_at: self.inner.furthest_position(),
            overridden_rule: self
                .inner
                .overridden_rule()
                .filter(|_| HAS_EVOLVE)
                .map(Rule::to_string),
            start: Area { x, y, width: size.x + 1.0, height: size.y + 1.0 },
            state_names,
        })
    }

    /// Shows a position, or the nearest that there is.
    pub fn seek(&mut self, position: f64) -> Result<()> {
        self.inner.seek(position as u64)?;
        Ok(())
    }

    /// What goes with the picture: its position, its count, its words and its background.
    pub fn words(&self, palette: &Palette) -> Result<JsValue> {
        #[derive(Serialize)]
        struct Words {
            position: u64,
            count: f64,
            caption: String,
            line: Option<u64>,
            legend: Vec<LegendItem>,
            paper: [u8; 3],
        }
        let theme = self.theme(palette);
        to_js(&Words {
            position: self.inner.shown().position(),
            count: self.inner.shown().count() as f64,
            caption: self.inner.status(),
            line: self.inner.input_line(),
            legend: self.inner.legend(&theme),
            paper: theme.background.0,
        })
    }

    /// The x, the y and the scale of the camera that shows everything in a picture of this size.
    pub fn fit(&self, width: f64, height: f64) -> Vec<f64> {
        let view = View::fit(self.inner.scene().tiling(), self.inner.extent(), width, height);
        vec![view.center.x, view.center.y, view.scale]
    }

    /// The picture as RGBA.
    pub fn draw(&self, viewport: &Viewport, palette: &Palette) -> Clamped<Vec<u8>> {
        let mut pixels = Vec::new();
        self.inner.scene().draw(&self.view(viewport), &self.theme(palette), &mut pixels);
        Clamped(pixels)
    }

    /// The width of what [`Self::draw`] gives.
    #[wasm_bindgen(js_name = deviceWidth)]
    pub fn device_width(&self, viewport: &Viewport) -> u32 {
        self.view(viewport).device_size().0
    }

    /// The x, the y and the occupied neighbors of each cell in sight that is or has any.
    #[wasm_bindgen(js_name = neighborCounts)]
    pub fn neighbor_counts(&self, viewport: &Viewport) -> Vec<f64> {
        let (view, mut counts) = (self.view(viewport), Vec::new());
        for cell in viewport.cells(&view) {
            let Some(found) = self.inner.neighborhood(cell) else { continue };
            let ([x, y], count) =
                (viewport.offset(view.center_of(cell)), found.occupied_neighbors());
            if found.occupied || count > 0 {
                counts.extend([x, y, count.into()]);
            }
        }
        counts
    }

    /// The cell at a pixel, with its neighbors; null if there is none.
    pub fn inspect(&self, viewport: &Viewport, x: f64, y: f64) -> Result<JsValue> {
        #[derive(Serialize)]
        struct Inspection {
            words: String,
            cell: Outline,
            neighbors: Vec<Outline>,
        }
        #[derive(Serialize)]
        struct Outline {
            corners: Vec<[f64; 2]>,
            occupied: bool,
        }
        let view = self.view(viewport);
        let outline = |(cell, occupied): (Cell, bool)| Outline {
            corners: view.outline(cell).map(|corner| viewport.offset(corner)).collect(),
            occupied,
        };
        let cell = view.cell_at(viewport.pixel([x, y]));
        to_js(&self.inner.inspect(cell).map(|found| Inspection {
            words: found.text,
            cell: outline((cell, found.occupied)),
            neighbors: found.neighbors.into_iter().map(outline).collect(),
        }))
    }

    /// The x and the y, on the plane, of the cell that an arrow key leads to from the middle one.
    #[wasm_bindgen(js_name = nextCell)]
    pub fn next_cell(&self, viewport: &Viewport, right: f64, down: f64) -> Vec<f64> {
        let view = self.view(viewport);
        let from = view.cell_at(viewport.pixel([0.0, 0.0]));
        // Across rows of hexagons two cells are as near. Leaning to either side in turn goes straight.
        let line = if down == 0.0 { from.x } else { from.y };
        let lean = if line % 2 == 0 { 0.25 } else { -0.25 };
        let step = Point::new(right + down.abs() * lean, down + right.abs() * lean);
        let next = view.tiling.center(view.cell_at(view.center_of(from) + step * view.scale));
        vec![next.x, next.y]
    }

    /// The state in which an edit would find the cell at a pixel.
    #[wasm_bindgen(js_name = stateAt)]
    pub fn state_at(&self, viewport: &Viewport, x: f64, y: f64) -> u8 {
        self.inner.state(self.view(viewport).cell_at(viewport.pixel([x, y])))
    }

    /// The input with the cells under a line in a state. The line is x, y, x, y…
    pub fn edit(&self, viewport: &Viewport, line: &[f64], state: u8) -> Result<String> {
        let view = self.view(viewport);
        let mut cells: Vec<_> = viewport.trace(line).map(|pixel| view.cell_at(pixel)).collect();
        cells.dedup();
        Ok(self.inner.edit(&cells, state)?)
    }

    fn view(&self, viewport: &Viewport) -> View {
        viewport.view(self.inner.scene().tiling())
    }

    pub(super) fn theme(&self, palette: &Palette) -> Theme {
        palette.over(self.inner.theme(palette.is_dark()))
    }
}

/// The states of a rule from 1, as a pen offers them.
fn state_names(rule: &Rule) -> Vec<String> {
    let name = |state: u8| match rule.state_name(state) {
        Some(name) => format!("state {state} ({name})"),
        None => format!("state {state}"),
    };
    (1..=u8::MAX).take(usize::from(rule.states()) - 1).map(name).collect()
}

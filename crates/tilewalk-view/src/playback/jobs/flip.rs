//! The playback of a floor: a position for each path, if they were kept, and then one for each day.

use std::io::Write;
use std::sync::Arc;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Cell, Direction, Hex, Orientation};
use tilewalk_base::grid::Grid;
use tilewalk_base::rule::Rule;
use tilewalk_core::format::PatternFormat;
use tilewalk_core::jobs::{Flip, FlipOptions, Floor, Route, flip};
use tilewalk_core::pattern::Pattern;
use tilewalk_core::universe::Universe;

use super::generations::{self, Terms};
use super::{Playable, Source};
use crate::edit;
use crate::playback::words::grouped;
use crate::playback::{Inspection, Outcome, Playback, Plot, plot};
#[cfg(feature = "images")]
use crate::render::Chart;
use crate::render::{Color, Extent, Scene, Theme, Tiling};

const TERMS: Terms = Terms { one: "day", many: "days", count: "black", option: "days" };

struct FlipJob {
    /// The paths that have positions of their own.
    route: Option<Arc<Route>>,
    /// How many of them have flipped their tile.
    flipped: u64,
    floor: Universe,
    first_day: u64,
    /// The result, but for its days and its black tiles.
    result: Flip,
    orientation: Orientation,
}

impl Playback {
    /// A floor, from its present day through `days` more.
    pub fn flip(floor: Floor, days: u64, orientation: Orientation) -> Self {
        Self::new(FlipJob::new(floor.result(), floor.into_universe(), orientation), days)
    }

    /// A white floor, on which each path flips its tile before the days begin.
    pub(in crate::playback) fn flip_paths(text: &str, options: &FlipOptions) -> Result<Self> {
        let (route, result) = match text.trim().is_empty() {
            true => (None, Flip::default()),
            false => {
                let result = flip(text, &options.clone().days(0))?;
                (Some(Route::read_paths(text, options)?.into()), result)
            }
        };
        let length = result.paths.saturating_add(options.days);
        let white = Universe::new(Pattern::new(Grid::new(), Rule::FLOOR), &options.runtime)?;
        let job = FlipJob::new(result, white, options.orientation);
        Ok(Self::new(FlipJob { route, ..job }, length))
    }
}

impl FlipJob {
    fn new(result: Flip, floor: Universe, orientation: Orientation) -> Self {
        Self { route: None, flipped: 0, first_day: floor.generation(), floor, result, orientation }
    }

    fn paths(&self) -> impl Iterator<Item = &[Direction]> {
        self.route.iter().flat_map(|route| route.lines())
    }

    fn path_count(&self) -> u64 {
        if self.route.is_some() { self.result.paths } else { 0 }
    }

    fn days(&self) -> u64 {
        self.floor.generation() - self.first_day
    }

    /// The index of the path that has just flipped its tile.
    fn last_path(&self) -> Option<usize> {
        (self.flipped as usize).checked_sub(1).filter(|_| self.days() == 0)
    }

    /// Flips the tiles of the next paths, and gives the number of black tiles after each.
    fn flip_tiles(&mut self, paths: u64) -> Result<Vec<u64>> {
        let mut floor = self.floor.to_pattern()?;
        let mut black = floor.grid.population();
        let counts = self.paths().skip(self.flipped as usize).take(paths as usize).map(|path| {
            let tile = tiles(path).last().unwrap_or_default();
            let was_black = floor.grid.contains(tile);
            floor.grid.try_set(tile, !was_black)?;
            black = if was_black { black - 1 } else { black + 1 };
            Ok(black)
        });
        let counts = counts.collect::<Result<_>>()?;
        self.floor = Universe::new(floor, self.floor.runtime())?;
        self.flipped += paths;
        Ok(counts)
    }
}

/// The tile after each step of a path.
fn tiles(path: &[Direction]) -> impl Iterator<Item = Cell> {
    path.iter().scan(Hex::ORIGIN, |at, step| {
        *at += step.offset();
        Some((*at).into())
    })
}

impl Playable for FlipJob {
    fn copy(&self) -> Result<Box<dyn Playable>> {
        let (route, result) = (self.route.clone(), self.result.clone());
        Ok(Box::new(Self { route, floor: self.floor.try_clone()?, result, ..*self }))
    }

    fn position(&self) -> u64 {
        self.flipped + self.days()
    }

    fn advance(&mut self, steps: u64) -> Result<()> {
        let paths = steps.min(self.path_count() - self.flipped);
        if paths > 0 {
            self.flip_tiles(paths)?;
        }
        self.floor.advance_in(TERMS.many, steps - paths)
    }

    fn count(&self) -> u128 {
        self.floor.population()
    }

    fn outcome(&self) -> Result<Outcome> {
        self.result.on_day_of(&self.floor).map(Outcome::Flip)
    }

    #[cfg(feature = "images")]
    fn universe(&self) -> Option<&Universe> {
        (self.flipped == self.path_count()).then_some(&self.floor)
    }

    #[cfg(feature = "images")]
    fn runtime(&self) -> &tilewalk_base::runtime::Runtime {
        self.floor.runtime()
    }

    #[cfg(feature = "images")]
    fn chart(&mut self, length: u64) -> Result<(Chart, Vec<String>)> {
        self.advance(self.path_count() - self.flipped)?;
        let left = length - self.position();
        generations::chart(&mut self.floor, left, &TERMS)
    }

    fn scene(&self) -> Result<Scene> {
        let floor = Scene::black_tiles(&self.floor, self.orientation)?;
        let path = self.last_path().and_then(|index| self.paths().nth(index));
        Ok(path.into_iter().fold(floor, Scene::trace))
    }

    fn caption(&self, remark: &str) -> String {
        match self.flipped < self.path_count() {
            true => format!("Path {}: {} black{remark}", self.flipped, self.count()),
            false => format!("Day {}: {} black{remark}", self.floor.generation(), self.count()),
        }
    }

    #[cfg(not(tilewalk_compact))]
    fn write_table(&mut self, length: u64, out: &mut dyn Write) -> Result<Vec<String>> {
        self.advance(self.path_count() - self.flipped)?;
        let left = length - self.position();
        generations::write_table(&mut self.floor, left, &TERMS, out)
    }

    #[cfg(not(tilewalk_puzzles))]
    fn write_cells(&self, format: PatternFormat, out: &mut dyn Write) -> Result<Vec<String>> {
        generations::write_cells(&self.floor, format, out)
    }

    fn plot(&mut self, length: u64) -> Result<Plot> {
        let paths = self.path_count();
        let mut points = plot::peaks(std::iter::once(0).chain(self.flip_tiles(paths)?), paths);
        let days = generations::plot(&mut self.floor, length - paths, &TERMS)?;
        points.extend(days.into_iter().map(|(day, black)| (paths + day, black)));
        Ok(points)
    }

    fn status(&self, length: u64) -> String {
        let (unit, done, all) = match self.days() {
            0 => ("Path", self.flipped, self.path_count()),
            days => ("Day", days, length - self.path_count()),
        };
        format!("{unit} {} of {}: {} black", grouped(done), grouped(all), grouped(self.count()))
    }

    /// All that the paths cross.
    fn steady_extent(&self) -> Result<Option<Extent>> {
        let tiling = Tiling::Hex(self.orientation);
        Ok(Extent::around(self.paths().flat_map(tiles).map(|tile| tiling.center(tile))))
    }

    /// Black tiles must look black, so the floor is light even in the dark.
    fn dark_theme(&self) -> Theme {
        let mut theme = Theme::DARK;
        theme.background = Color([0x4c, 0x5a, 0x73]);
        theme.empty = Color([0x5d, 0x6c, 0x87]);
        theme.occupied = Color([0x05, 0x08, 0x0e]);
        theme
    }

    fn input_line(&self) -> Option<u64> {
        self.route.as_ref()?.line_numbers().nth(self.last_path()?)
    }

    fn neighborhood(&self, cell: Cell) -> Option<Inspection> {
        Inspection::around(&self.floor, cell)
    }

    fn inspect(&self, cell: Cell) -> Option<Inspection> {
        let Hex { q, r } = cell.into();
        // Until all paths are done, the neighbors decide nothing.
        let fates = match self.flipped == self.path_count() {
            true => ["stays white", "turns black", "turns white", "stays black"],
            false => [""; 4],
        };
        let place = format!("q {q}, r {r}");
        Inspection::in_universe(
            &self.floor,
            cell,
            &place,
            ["white", "black"],
            "black neighbor",
            fates,
        )
    }

    fn edit(&self, source: &Source, cells: &[Cell], _: u8) -> Result<String> {
        cells.iter().try_fold(source.text.clone(), |text, &cell| {
            edit::flip_tile(&text, cell.into(), self.orientation, self.floor.runtime())
        })
    }
}

//! A playback that can also go back, by running again from a copy, and that can be edited.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Cell;
use tilewalk_base::rule::Rule;
use tilewalk_core::format::{GridOptions, PatternFormat};
use tilewalk_core::jobs::{EvolveOptions, FlipOptions, PeelOptions, Peeling, Route, WalkOptions};
use tilewalk_core::universe::Universe;

use super::jobs::Source;
use super::{Inspection, Outcome, Playback, Plot};
use crate::render::{Extent, LegendEntry, Scene, Theme};

/// Stepping back replays at most this many positions, and once in so many all from the start.
const MAX_REPLAY: u64 = 128;

/// A job that has been run to its end, and is shown at any of its positions.
///
/// Its cells are those that a view of its scene finds.
pub struct Player {
    source: Source,
    start: Playback,
    /// A little before the last position that was reached by going back.
    checkpoint: Option<Playback>,
    now: Playback,
    end: Playback,
    scene: Scene,
    plot: Plot,
    steady_extent: Option<Extent>,
    start_extent: Extent,
    overridden_rule: Option<Rule>,
}

/// One item of a widget's legend.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct LegendItem {
    /// The start of the label that the eye takes from the item before, as in "round 1, 2, 3-4".
    /// It is only spoken.
    pub implied: String,
    /// The rest of the label.
    pub label: String,
    /// As CSS has it.
    pub color: String,
    /// The name of a [`Mark`](crate::render::Mark).
    pub mark: String,
}

impl Player {
    /// A walk, with a position for each step.
    pub fn walk(text: String, options: &WalkOptions) -> Result<Self> {
        let playback = Playback::walk(Route::read(&text, options)?, &options.runtime);
        Self::new(playback, Source { text, options: GridOptions::default() })
    }

    /// A floor, with a position for each path and then for each day. A blank text is a white floor.
    pub fn flip(text: String, options: &FlipOptions) -> Result<Self> {
        let playback = Playback::flip_paths(&text, options)?;
        Self::new(playback, Source { text, options: GridOptions::default() })
    }

    /// A peel, with a position for each round.
    pub fn peel(text: String, options: &PeelOptions) -> Result<Self> {
        let playback = Playback::peel(Peeling::read(&text, options)?, &options.runtime);
        Self::new(playback, Source { text, options: options.grid.clone() })
    }

    /// A pattern, with a position for each generation.
    pub fn evolve(text: String, options: &EvolveOptions) -> Result<Self> {
        let universe = Universe::read(&text, options)?;
        let own_rule =
            universe.header().annotations.rule.as_ref().and_then(|rule| rule.parse().ok());
        let overridden_rule =
            own_rule.filter(|own| options.hints().ignore_rule && *own != universe.rule());
        let playback = Playback::evolve(universe, options.generations);
        let mut player = Self::new(playback, Source { text, options: options.grid.clone() })?;
        (player.start.length, player.now.length) = (u64::MAX, u64::MAX);
        Ok(Self { overridden_rule, ..player })
    }

    fn new(start: Playback, source: Source) -> Result<Self> {
        let mut end = start.try_clone()?;
        let plot = end.job.plot(end.length)?;
        let (scene, steady_extent) = (start.scene()?, start.job.steady_extent()?);
        Ok(Self {
            source,
            now: start.try_clone()?,
            start,
            checkpoint: None,
            end,
            start_extent: steady_extent.unwrap_or(scene.extent()),
            scene,
            plot,
            steady_extent,
            overridden_rule: None,
        })
    }

    /// The job's result.
    pub fn outcome(&self) -> Result<Outcome> {
        self.end.outcome()
    }

    /// The rule that the file names, if the options name another.
    pub fn overridden_rule(&self) -> Option<&Rule> {
        self.overridden_rule.as_ref()
    }

    /// The last position.
    pub fn length(&self) -> u64 {
        self.end.length
    }

    /// The points of the plot.
    pub fn plot(&self) -> &Plot {
        &self.plot
    }

    /// The first position at which a walk is furthest from its start.
    pub fn furthest_position(&self) -> Option<u64> {
        self.start.job.furthest_position()
    }

    /// Shows a position, or the nearest that there is, and returns it. A pattern goes on past the
    /// last position, which leaves the result and the plot as they are.
    pub fn seek(&mut self, position: u64) -> Result<u64> {
        let position = position.min(self.start.length);
        if position == self.now.position() {
            return Ok(position);
        }
        let now = self.now.position();
        if position == self.length() || (now < self.length() && self.length() < position) {
            self.now = Playback { length: self.start.length, ..self.end.try_clone()? };
        } else if position < now {
            let usable = self.checkpoint.take().filter(|earlier| earlier.position() <= position);
            let mut checkpoint = usable.map_or_else(|| self.start.try_clone(), Ok)?;
            checkpoint.advance_to(position.saturating_sub(MAX_REPLAY))?;
            self.now = self.checkpoint.insert(checkpoint).try_clone()?;
        }
        // Whatever fails, the picture stays that of the position.
        let advanced = self.now.advance_to(position);
        self.scene = self.now.scene().or_else(|error| {
            self.now = self.start.try_clone()?;
            self.scene = self.now.scene()?;
            Err(error)
        })?;
        advanced.map(|()| position)
    }

    /// The job at the position shown, with its count and its caption.
    pub fn shown(&self) -> &Playback {
        &self.now
    }

    /// The picture of the position shown.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// What a view must hold to show the picture, and what stays in sight at every position.
    pub fn extent(&self) -> Extent {
        self.steady_extent.into_iter().fold(self.scene.extent(), Extent::union)
    }

    /// What a view must hold to show the place where the job began.
    pub fn start_extent(&self) -> Extent {
        self.start_extent
    }

    /// The colors that suit the job.
    pub fn theme(&self, is_dark: bool) -> Theme {
        self.scene.theme(&if is_dark { self.now.job.dark_theme() } else { Theme::LIGHT })
    }

    /// What the colors and marks of the picture stand for.
    pub fn legend(&self, theme: &Theme) -> Vec<LegendItem> {
        let item = |(index, entry): (usize, LegendEntry)| {
            let (implied, label) =
                entry.label.split_at(if index > 0 { entry.prefix_length } else { 0 });
            let (color, mark) = (entry.color.to_string(), entry.mark.to_string());
            LegendItem { implied: implied.to_owned(), label: label.to_owned(), color, mark }
        };
        self.scene.legend(theme).into_iter().enumerate().map(item).collect()
    }

    /// The line under the picture, such as `Step 3 of 8: 2 from the start`.
    pub fn status(&self) -> String {
        self.now.job.status(self.length())
    }

    /// The line of the input, from 1, whose path is drawn over a floor.
    pub fn input_line(&self) -> Option<u64> {
        self.now.job.input_line()
    }

    /// Describes a cell at the position shown, if there is such a cell.
    pub fn inspect(&self, cell: Cell) -> Option<Inspection> {
        let mut found = self.now.job.inspect(self.scene.kept_cell(cell)?)?;
        found.neighbors.iter_mut().for_each(|(cell, _)| *cell = self.scene.drawn_cell(*cell));
        Some(found)
    }

    /// The same without its words, which is quick enough for every cell in sight. Its neighbors
    /// are only to be counted.
    pub fn neighborhood(&self, cell: Cell) -> Option<Inspection> {
        self.now.job.neighborhood(self.scene.kept_cell(cell)?)
    }

    /// The state in which [`Self::edit`] would find the cell.
    pub fn state(&self, cell: Cell) -> u8 {
        self.scene.kept_cell(cell).map_or(0, |cell| self.now.job.state(cell))
    }

    /// The input with some cells in a state; on a floor, flipped.
    ///
    /// A floor and a peel are edited at their start. A pattern is edited as it is shown, so past
    /// position 0 this gives a pattern file, as [`Self::restart`] does.
    pub fn edit(&self, cells: &[Cell], state: u8) -> Result<String> {
        let cells: Vec<_> = cells.iter().filter_map(|&cell| self.scene.kept_cell(cell)).collect();
        self.now.job.edit(&self.source, &cells, state)
    }

    /// For a pattern, a file that starts at the generation shown. It keeps the input's own rule,
    /// and is read with no option but a rule. Other inputs stay.
    pub fn restart(&self) -> Result<String> {
        self.now.job.restart(&self.source)
    }

    /// The whole job as a GIF. Its captions tell of any cells that it leaves out.
    #[cfg(feature = "images")]
    pub fn animate(&self, theme: Theme) -> Result<Vec<u8>> {
        let mut playback = Playback { length: self.length(), ..self.start.try_clone()? };
        let figure =
            crate::render::Figure::new().theme(theme).runtime(playback.job.runtime().clone());
        let mut gif = Vec::new();
        playback.write_animation(&super::Picture { figure, ..Default::default() }, &mut gif)?;
        Ok(gif)
    }

    /// The cells that are shown as a file, and notes on what that leaves out. A walk has none.
    pub fn export(&self, format: PatternFormat) -> Result<(String, Vec<String>)> {
        let mut file = Vec::new();
        let notes = self.now.job.write_cells(format, &mut file)?;
        Ok((String::from_utf8_lossy(&file).into_owned(), notes))
    }
}

//! Where each row of a text starts and ends, from which its shape is told once all are read.
//!
//! ```text
//!   @ . @      @ . @         @ @        #
//! @ @ .         @ @ .       @ . @        #
//!    . . @       . . @       @ @       ###
//!
//!  untidy      a rhombus   a hexagon   a drawing
//! ```

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::{Grid, Layout, RowWriter};
use tilewalk_base::runtime::{Reservation, Runtime};

/// Rows that follow one another and are alike.
#[derive(Clone, Copy)]
struct RowRun {
    first: u64,
    count: u64,
    indent: usize,
    cells: usize,
}

/// The rows that are not blank.
pub(super) struct Outline {
    runs: Vec<RowRun>,
    memory: Reservation,
}

impl Outline {
    pub(super) fn new(runtime: &Runtime) -> Self {
        Self { runs: Vec::new(), memory: runtime.reservation() }
    }

    /// Adds `count` rows from row `first` on, each of some `cells` after `indent` columns of text.
    pub(super) fn add(
        &mut self,
        (first, count): (u64, u64),
        indent: usize,
        cells: usize,
    ) -> Result<()> {
        match self.runs.last_mut() {
            _ if count == 0 || cells == 0 => {}
            Some(last)
                if (last.first + last.count, last.indent, last.cells) == (first, indent, cells) =>
            {
                last.count += count;
            }
            _ => {
                self.memory.make_room(&mut self.runs, 1, "the grid")?;
                self.runs.push(RowRun { first, count, indent, cells });
            }
        }
        Ok(())
    }

    /// The rows up to the last that is not blank.
    pub(super) fn height(&self) -> u64 {
        self.runs.last().map_or(0, |last| last.first + last.count)
    }

    pub(super) fn has_equal_rows(&self) -> bool {
        self.runs.windows(2).all(|pair| pair[0].cells == pair[1].cells)
    }

    pub(super) fn is_aligned(&self) -> bool {
        self.runs.windows(2).all(|pair| pair[0].indent == pair[1].indent)
    }

    /// How far the start and the end of each row lie to the right of those of the row above,
    /// with `pitch` columns of text to a cell. Rows that are alike give one step for all.
    fn steps(&self, pitch: usize) -> impl Iterator<Item = (u64, i64, i64)> {
        let ends = move |run: &RowRun| (run.indent as i64, (run.indent + run.cells * pitch) as i64);
        let within = self.runs.iter().filter(|run| run.count > 1).map(|run| (run.first + 1, 0, 0));
        within.chain(self.runs.windows(2).map(move |pair| {
            let (above, below) = (ends(&pair[0]), ends(&pair[1]));
            (pair[1].first, below.0 - above.0, below.1 - above.1)
        }))
    }

    /// The layout of equal rows of hexagons, if their indentation shows one.
    pub(super) fn layout(&self) -> Option<Layout> {
        let (_, first_step, _) = self.steps(0).next()?;
        Layout::ALL.into_iter().filter(|layout| layout.is_in_rows()).find(|layout| {
            self.steps(0).all(|(row, step, _)| {
                let wanted = layout.offset(row as i64) - layout.offset(row as i64 - 1);
                step.signum() == wanted && (layout.is_staggered() || step == first_step)
            })
        })
    }

    /// Whether each row starts and ends half a cell beside the row above, as hexagons do.
    pub(super) fn is_honeycomb(&self, pitch: usize) -> bool {
        let is_half = |step: i64| 2 * step.abs() == pitch as i64;
        self.steps(pitch).all(|(_, start, end)| is_half(start) && is_half(end))
    }

    /// Whether each row starts an odd number of half cells beside the row above.
    pub(super) fn interlocks(&self, pitch: usize) -> bool {
        let half = (pitch / 2).max(1);
        let place = |run: &RowRun| (run.indent + run.first as usize * half) % pitch;
        pitch.is_multiple_of(2)
            && self.runs.iter().all(|run| run.count == 1 && place(run) == place(&self.runs[0]))
    }

    /// The layout in which [`Self::indented`] leaves rows that interlock.
    pub(super) fn stagger(&self, pitch: usize) -> Layout {
        let is_flush = self.runs.first().is_none_or(|top| {
            (top.indent - self.margin()).is_multiple_of(pitch) == (top.first % 2 == 0)
        });
        if is_flush { Layout::OddR } else { Layout::EvenR }
    }

    /// The indentation that all rows share.
    fn margin(&self) -> usize {
        self.runs.iter().map(|run| run.indent).min().unwrap_or(0)
    }

    /// The width of the rows if each is moved as [`Self::shifts`] has it.
    pub(super) fn width(&self, pitch: Option<usize>) -> u64 {
        let (margin, pitch) = (self.margin(), pitch.unwrap_or(usize::MAX));
        self.runs
            .iter()
            .map(|run| ((run.indent - margin) / pitch + run.cells) as u64)
            .max()
            .unwrap_or(0)
    }

    /// For each row, the whole cells by which it is indented further than all.
    pub(super) fn shifts(&self, pitch: usize) -> impl Fn(i64) -> i64 {
        let margin = self.margin();
        move |row| {
            let run = self.runs.partition_point(|run| run.first + run.count <= row as u64);
            self.runs.get(run).map_or(0, |run| ((run.indent - margin) / pitch) as i64)
        }
    }

    /// Moves each row of `grid`, whose first is at `top`, to where its indentation puts it.
    pub(super) fn indented(
        &self,
        grid: Grid,
        top: i64,
        pitch: usize,
        runtime: &Runtime,
    ) -> Result<Grid> {
        if self.is_aligned() {
            return Ok(grid);
        }
        let (mut writer, shift) = (RowWriter::new(runtime), self.shifts(pitch));
        for (key, chunk) in grid.chunks() {
            for (y, &word) in (key.corner().y..).zip(&chunk.rows).filter(|&(_, &word)| word != 0) {
                writer.word(Cell::new(key.corner().x + shift(y - top), y), word)?;
            }
        }
        Ok(writer.finish())
    }
}

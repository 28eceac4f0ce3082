//! An input for a solver, kept in pieces that can be taken away.

use std::ops::Range;

use crate::mistakes::Job;

const OCCUPIED: &str = "@";
const EMPTY: &str = ".";

/// The steps of either orientation and the cells, with the longer ones first.
const PIECES: [&str; 10] = ["ne", "nw", "se", "sw", "n", "s", "e", "w", OCCUPIED, EMPTY];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Case {
    pub(super) job: Job,
    pub(super) endings: Endings,
    /// The steps or cells of each line. There is a line, and none is empty.
    pub(super) rows: Vec<Vec<&'static str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Endings {
    Clean,
    NoFinalNewline,
    Crlf,
}

/// What can be taken from a case.
#[derive(Clone, Copy)]
pub(super) enum Cut {
    Rows,
    /// The same places in every row.
    Columns,
    /// The same rows and columns, which keeps a grid square.
    RowsAndColumns,
    /// Steps are removed and cells are emptied, counted in reading order.
    Pieces,
}

impl Case {
    /// Takes apart one of our own inputs. A space ends a line too.
    pub(super) fn new(job: Job, text: &str) -> Self {
        let pieces = |mut line: &str| {
            let next = || {
                let piece = PIECES.into_iter().find(|piece| line.starts_with(piece))?;
                line = line[piece.len()..].trim_start_matches(',');
                Some(piece)
            };
            std::iter::from_fn(next).collect()
        };
        Self { job, endings: Endings::Clean, rows: text.split_whitespace().map(pieces).collect() }
    }

    pub(super) fn with(&self, endings: Endings) -> Self {
        Self { endings, ..self.clone() }
    }

    /// One step or one occupied cell.
    pub(super) fn smallest(job: Job) -> Self {
        Self::new(job, if job == Job::Peel { OCCUPIED } else { "se" })
    }

    /// The same case within one that is shaped like the puzzle's, so that a bug would show again.
    pub(super) fn enlarged(&self) -> Self {
        let more = |text: &str| Self::new(self.job, text).rows;
        let rows = match self.job {
            // Twice around a hexagon, and then each step four times.
            Job::Walk => {
                let steps = self.rows[0].iter().flat_map(|&step| [step; 4]).collect();
                vec![[more(&"n,ne,se,s,sw,nw,".repeat(2)).concat(), steps].concat()]
            }
            // Paths that undo each other, and far away two tiles that keep each other black.
            Job::Flip => {
                let far = "nw".repeat(12);
                [more(&format!("{}{far} {far}e", "sesw ".repeat(8))), self.rows.clone()].concat()
            }
            // A square, with a block in the far corner that stays.
            Job::Peel => {
                let side = self.count(Cut::Rows).max(self.count(Cut::Columns)) + 5;
                let cell = |x: usize, y: usize| match self.rows.get(y).and_then(|row| row.get(x)) {
                    Some(cell) => cell,
                    None if x.min(y) + 4 >= side => OCCUPIED,
                    None => EMPTY,
                };
                (0..side).map(|y| (0..side).map(|x| cell(x, y)).collect()).collect()
            }
        };
        Self { rows, ..*self }
    }

    pub(super) fn text(&self) -> String {
        let separator = if self.job == Job::Walk { "," } else { "" };
        let lines: Vec<_> = self.rows.iter().map(|row| row.join(separator)).collect();
        match self.endings {
            Endings::Clean => lines.join("\n") + "\n",
            Endings::NoFinalNewline => lines.join("\n"),
            Endings::Crlf => lines.join("\r\n") + "\r\n",
        }
    }

    /// Its size in words.
    pub(super) fn size(&self) -> String {
        format!(
            "{} {}",
            self.count(Cut::Pieces),
            if self.job == Job::Peel { "cells" } else { "steps" }
        )
    }

    pub(super) fn count(&self, cut: Cut) -> usize {
        match cut {
            Cut::Rows => self.rows.len(),
            Cut::Columns => self.rows.iter().map(Vec::len).max().unwrap_or(0),
            Cut::RowsAndColumns if self.job == Job::Peel => self.rows.len(),
            Cut::RowsAndColumns => 0,
            Cut::Pieces => self.rows.iter().map(Vec::len).sum(),
        }
    }

    /// A smaller case, unless that takes nothing away or leaves nothing.
    pub(super) fn without(&self, cut: Cut, range: Range<usize>) -> Option<Self> {
        let (mut rows, mut before) = (Vec::new(), 0);
        for (y, row) in self.rows.iter().enumerate() {
            let kept = row.iter().enumerate().filter_map(|(x, &piece)| match cut {
                Cut::Rows | Cut::RowsAndColumns if range.contains(&y) => None,
                Cut::Columns | Cut::RowsAndColumns if range.contains(&x) => None,
                Cut::Pieces if range.contains(&(before + x)) => {
                    (self.job == Job::Peel).then_some(EMPTY)
                }
                _ => Some(piece),
            });
            rows.extend(Some(Vec::from_iter(kept)).filter(|row| !row.is_empty()));
            before += row.len();
        }
        (!rows.is_empty() && rows != self.rows).then_some(Self { rows, ..*self })
    }
}

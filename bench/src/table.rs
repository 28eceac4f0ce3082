//! A table of races: who takes part in each row, and what each column shows.

use crate::contender::{Contender, Cores, Program};

pub(crate) struct Table {
    /// Also the mark of its place in docs/performance.md.
    pub(crate) name: &'static str,
    pub(crate) columns: Vec<(String, Column)>,
    pub(crate) rows: Vec<Row>,
    /// Whether it ends with the mean of each column of speeds.
    pub(crate) has_mean: bool,
}

/// What a column shows, of the contenders with these indexes.
#[derive(Clone, Copy)]
pub(crate) enum Column {
    Time(usize),
    LabelAndTime(usize),
    Memory(usize),
    /// The speed of the first over the second, as "faster" or "slower".
    Speed(usize, usize),
    /// The same as a plain number.
    Ratio(usize, usize),
}

pub(crate) struct Row {
    pub(crate) name: &'static str,
    pub(crate) contenders: Vec<Contender>,
    pub(crate) is_slow: bool,
}

impl Table {
    pub(crate) fn new(name: &'static str, columns: &[(&str, Column)], rows: Vec<Row>) -> Self {
        let columns = columns.iter().map(|&(heading, column)| (heading.into(), column)).collect();
        Self { name, columns, rows, has_mean: false }
    }

    /// Ours beside one baseline in each row.
    pub(crate) fn duels(name: &'static str, rows: Vec<Row>) -> Self {
        let columns = [
            ("tilewalk", Column::Time(0)),
            ("Baseline", Column::LabelAndTime(1)),
            ("tilewalk is", Column::Speed(0, 1)),
            ("Memory", Column::Memory(0)),
        ];
        Self::new(name, &columns, rows)
    }

    /// In place of the baselines, each of our native contenders races itself at another commit.
    pub(crate) fn against(self, commit: &str) -> Self {
        let columns = [
            ("Working tree", Column::LabelAndTime(0)),
            (commit, Column::Time(1)),
            ("The tree is", Column::Speed(0, 1)),
        ];
        let mut rows = Vec::new();
        for row in &self.rows {
            let ours = row.contenders.iter().filter(|who| {
                matches!(who.program, Program::Library(_) | Program::Process(_))
                    && who.input == row.contenders[0].input
                    && who.cores != Cores::TwoProcesses
            });
            rows.extend(
                ours.map(|&new| Row::new(row.name, [new, Contender { is_old: true, ..new }])),
            );
        }
        Self::new(self.name, &columns, rows)
    }
}

impl Row {
    pub(crate) fn new(name: &'static str, contenders: impl Into<Vec<Contender>>) -> Self {
        Self { name, contenders: contenders.into(), is_slow: false }
    }

    /// Ours, and another program on the same work.
    pub(crate) fn duel(
        name: &'static str,
        ours: Contender,
        (label, program): (&'static str, Program),
    ) -> Self {
        Self::new(name, [ours, Contender { label, program, ..ours }])
    }

    pub(crate) fn slow(self) -> Self {
        Self { is_slow: true, ..self }
    }

    pub(crate) fn shrink(&mut self) {
        for who in &mut self.contenders {
            (who.input, who.count) = (who.input.shrunk(), who.count.min(4));
        }
    }
}

//! The progress bar, which appears only once work has taken a while.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tilewalk::Progress;

const DELAY: Duration = Duration::from_millis(400);

pub(crate) struct Meter {
    started: Instant,
    /// The bar, with the unit that it counts.
    bar: Mutex<Option<(&'static str, ProgressBar)>>,
}

impl Meter {
    pub(crate) fn new() -> Self {
        Self { started: Instant::now(), bar: Mutex::new(None) }
    }

    pub(crate) fn show(&self, progress: Progress) {
        if self.started.elapsed() < DELAY {
            return;
        }
        let mut bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        bar.take_if(|(unit, _)| *unit != progress.unit);
        bar.get_or_insert_with(|| (progress.unit, new_bar(progress))).1.set_position(progress.done);
    }

    pub(crate) fn clear(&self) {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

/// Shows, until it is dropped, that work of no known length goes on.
pub(crate) fn spinner(message: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(message);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    spinner.with_finish(ProgressFinish::AndClear)
}

fn new_bar(Progress { unit, done, total, .. }: Progress) -> ProgressBar {
    let template = match (unit, total) {
        ("bytes", Some(_)) => "{bar:30} {bytes} of {total_bytes}, {eta} left",
        ("bytes", None) => "{spinner} {bytes} read",
        (_, Some(_)) => "{bar:30} {human_pos} of {human_len} {msg}, {eta} left",
        (_, None) => "{spinner} {human_pos} {msg}",
    };
    let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style);
    bar.with_message(unit).with_position(done).with_finish(ProgressFinish::AndClear)
}

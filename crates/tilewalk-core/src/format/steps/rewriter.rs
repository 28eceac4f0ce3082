//! Reads wrapped paths line by line, and hands them to the scanner as plain text.

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::geometry::Orientation;
use tilewalk_base::runtime::{Reservation, Runtime};

use super::wrapped::{is_data, is_text, unlabelled, words_of};
use super::{irregular, words};
use crate::format::lists::{Event, List};
use crate::input::glyphs::trim;
use crate::input::{Line, Lines, Notes, note_skipped};

/// Checks wrapped paths, and hands them on as plain text with a line for each.
pub(super) struct Rewriter<'a> {
    orientation: Orientation,
    seeks_join: bool,
    text: Vec<u8>,
    visit: &'a mut dyn FnMut(&[u8]) -> Result<()>,
    /// The line on which the open path began.
    open: Option<u64>,
    line_numbers: Vec<u64>,
    notes: Notes,
    memory: Reservation,
    runtime: &'a Runtime,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(
        orientation: Orientation,
        seeks_join: bool,
        visit: &'a mut dyn FnMut(&[u8]) -> Result<()>,
        runtime: &'a Runtime,
    ) -> Self {
        let (text, line_numbers, notes) = Default::default();
        let (open, memory) = (None, runtime.reservation());
        Self { orientation, seeks_join, text, visit, open, line_numbers, notes, memory, runtime }
    }

    pub(super) fn read(&mut self, lines: &mut Lines, list: Option<List>) -> Result<()> {
        if let Some(list) = list {
            list.read(lines, &mut |event| match event {
                Event::Item(item) => self.push(item),
                Event::RowEnd(_) => self.end_path(),
                Event::Row(path) => self.push(path).and_then(|()| self.end_path()),
                Event::Rest(rest) if is_data(rest.text) => {
                    self.push(rest).and_then(|()| self.end_path())
                }
                Event::Rest(rest) => {
                    if words_of(rest.text).next().is_some_and(|word| !word.starts_with(b"dtype")) {
                        note_skipped(rest, &mut self.notes);
                    }
                    Ok(())
                }
            })?;
        }
        // The error to give if paths go on below the text that seemed to end them.
        let (mut ending, mut is_set_off) = (None::<Error>, list.is_some());
        while let Some(line) = lines.next()? {
            let path = line.part(unlabelled(line.text));
            if words_of(line.text).next().is_none() {
                is_set_off = true;
            } else if is_text(path.text)
                && (is_set_off
                    || words_of(line.text).nth(1).is_some()
                    || line.text.starts_with(b"--"))
            {
                note_skipped(line, &mut self.notes);
                ending = ending.or_else(|| self.check(line).err());
            } else {
                ending.take().map_or(Ok(()), Err)?;
                let label = trim(&line.text[..line.offset_of(path.text)]);
                if label.len() > 1 {
                    self.notes.add_once(
                        "label",
                        line.number,
                        &format!("skipped the label `{}`", quote(label)),
                    );
                }
                self.push(path).and_then(|()| self.end_path())?;
                is_set_off = false;
            }
        }
        Ok(())
    }

    /// The steps of a line, parted by spaces alone.
    fn check(&self, line: Line) -> Result<Vec<u8>> {
        let steps = irregular::tidy(line.text, &mut false);
        words::first_fault(&steps, self.orientation).map_or(Ok(steps), |at| {
            let start = line.text.as_ptr().addr() - line.whole().as_ptr().addr();
            let (error, fault) = irregular::explain(line.whole(), start + at, self.orientation);
            Err(line.blame(&line.whole()[fault], error))
        })
    }

    fn push(&mut self, line: Line) -> Result<()> {
        let steps = self.check(line)?;
        if self.seeks_join
            && let Some(at) = words::first_join(&steps, self.orientation)
        {
            words::note_join(&steps, at, line.number, &mut self.notes);
            self.seeks_join = false;
        }
        self.open.get_or_insert(line.number);
        self.memory.make_room(&mut self.text, steps.len() + 2, "a line")?;
        self.text.extend(steps);
        self.text.push(b' ');
        if self.text.len() >= self.runtime.work_sizes.segment {
            (self.visit)(&self.text)?;
            self.text.clear();
        }
        Ok(())
    }

    fn end_path(&mut self) -> Result<()> {
        self.memory.make_room(&mut self.line_numbers, 1, "the places of the paths")?;
        self.line_numbers.extend(self.open.take());
        self.text.push(b'\n');
        Ok(())
    }

    /// What was skipped, and the line on which each path began.
    pub(super) fn finish(self) -> Result<(Notes, Vec<u64>)> {
        (self.visit)(&self.text).map(|()| (self.notes, self.line_numbers))
    }
}

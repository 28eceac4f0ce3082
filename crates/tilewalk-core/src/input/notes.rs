//! What a reader skipped or assumed, kept short however long the file is.

use std::fmt::Display;

use super::annotations::Annotations;

/// One-line notes. Of each kind only the first is worded, and the others are counted.
#[derive(Debug, Default)]
pub struct Notes {
    notes: Vec<Note>,
    pub annotations: Annotations,
}

#[derive(Debug)]
struct Note {
    kind: &'static str,
    text: String,
    more: u64,
}

impl Notes {
    /// Notes something about a line, or counts it if a note of its `kind` is there already.
    pub(crate) fn add<T: Display>(
        &mut self,
        kind: &'static str,
        line: u64,
        text: impl FnOnce() -> T,
    ) {
        self.add_general(kind, || format!("line {line}: {}", text()));
    }

    /// Notes what holds from a line on, however often it is met.
    pub(crate) fn add_once(&mut self, kind: &'static str, line: u64, text: &str) {
        if self.notes.iter().all(|note| note.kind != kind) {
            self.add(kind, line, || text);
        }
    }

    /// The same as [`Self::add`] for what holds of the whole input.
    pub(crate) fn add_general<T: Display>(&mut self, kind: &'static str, text: impl FnOnce() -> T) {
        match self.notes.iter_mut().find(|note| note.kind == kind) {
            Some(note) => note.more += 1,
            None => self.notes.push(Note { kind, text: text().to_string(), more: 0 }),
        }
    }

    pub(crate) fn append(&mut self, later: Self) {
        self.annotations.append(later.annotations);
        for note in later.notes {
            match self.notes.iter_mut().find(|earlier| earlier.kind == note.kind) {
                Some(earlier) => earlier.more += 1 + note.more,
                None => self.notes.push(note),
            }
        }
    }

    pub(crate) fn finish(self) -> Vec<String> {
        let worded = self.notes.into_iter().map(|Note { text, more, .. }| match more {
            0 => text,
            _ => format!("{text} (and {more} more like it)"),
        });
        worded.collect()
    }
}

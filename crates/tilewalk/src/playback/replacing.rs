//! When a job may save over its own input.

use std::path::Path;

use super::{FileFormat, JobKind};
use crate::error::{Error, Result};
use crate::format::{self, Hints, PatternFormat};
use crate::input::Input;
use crate::runtime::Runtime;

/// Refuses to save `job` over its input, by any name, unless all of that is written again.
pub fn protect_input(
    input: &Path,
    out: &Path,
    (job, format): (JobKind, FileFormat),
    runtime: &Runtime,
) -> Result<()> {
    // Comparing opens them, which a pipe would not survive.
    if !(input.is_file() && out.is_file() && same_file::is_same_file(input, out)?) {
        return Ok(());
    }
    let refuse = |loss: String| {
        Err(Error::bad_option(format!("it is the input, and {loss}; choose another name")))
    };
    let other = || refuse("would be replaced by something else".into());
    let (JobKind::Peel | JobKind::Evolve, FileFormat::Cells(format)) = (job, format) else {
        return other();
    };
    // Read with no option, so that symbols which an option would merge are an error.
    let hints = Hints { ignore_rule: true, ..Hints::default() };
    let old = match format::read(Input::open(out)?, hints, runtime) {
        Ok(old) if old.format == Some(format) => old.notes.annotations,
        Err(error) if error.is_out_of_memory() => return Err(error),
        _ => return other(),
    };
    let is_plain = (job, format) == (JobKind::Peel, PatternFormat::Text);
    match old.omission {
        Some(omission) => refuse(format!("{omission} would be lost")),
        None if is_plain && (old.rule.is_some() || !old.comments.is_empty()) => {
            refuse("its comments would be lost".into())
        }
        None => Ok(()),
    }
}

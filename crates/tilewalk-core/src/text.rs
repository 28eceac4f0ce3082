//! Any input as the text that a person would see.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::runtime::{Buffer, Runtime};

use crate::format::{self, PatternFormat};
use crate::input::Input;
use crate::jobs::EvolveOptions;
use crate::pattern::Pattern;

/// The whole text of an input, unpacked and decoded.
///
/// An array or an image, whose bytes would not survive as text, becomes a character grid. Any other binary
/// file is refused.
pub fn text<'a>(input: impl Into<Input<'a>>, runtime: &Runtime) -> Result<Buffer> {
    const WHAT: &str = "keeping the whole input";
    let as_rows = |array: Input| {
        let options = EvolveOptions::new().runtime(runtime.clone());
        let pattern = Pattern::read(array, &options).map_err(Error::without_option)?;
        let mut text = Buffer::new(WHAT, runtime);
        pattern.write(PatternFormat::Text, &mut text, runtime).map(|()| text)
    };
    let input = input.into();
    if input.is_array() {
        return as_rows(input);
    }
    let text = Buffer::of(input.decode(runtime)?.into_stream(), WHAT, runtime)?;
    match format::is_binary(text.as_ref()) {
        true => as_rows((&text).into()),
        // The widgets leave UTF-16 to their browser.
        false if matches!(text.as_ref(), [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) => Ok(text),
        false => format::refuse_binary(text.as_ref()).map(|()| text),
    }
}

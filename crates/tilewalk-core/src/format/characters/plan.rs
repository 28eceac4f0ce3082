//! What the first lines of a grid settle.

use super::form::Form;
use crate::format::lists::List;

/// How a grid is to be read.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) form: Form,
    pub(crate) list: Option<List>,
    /// Whether the text starts with rows that are known to be sound.
    pub(super) is_plain: bool,
}

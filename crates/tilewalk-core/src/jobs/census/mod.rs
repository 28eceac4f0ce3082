//! Runs random soups until they settle, and counts the objects that they leave.
//!
//! ```
//! use tilewalk::census::{CensusOptions, census, pool};
//!
//! let first = census(&CensusOptions::new().soups(30))?;
//! assert_eq!(first.census[0].apgcode, "xs4_33");
//! let second = census(&CensusOptions::new().first_soup(30).soups(20))?;
//! assert_eq!(pool(&[second, first])?, census(&CensusOptions::new().soups(50))?);
//! # Ok::<(), tilewalk::Error>(())
//! ```

mod options;
mod result;
mod search;
mod soup;

use tilewalk_base::error::Result;

pub use options::CensusOptions;
pub use result::{Census, Entry, pool};
pub use search::Search;
pub use soup::{SoupSymmetry, soup};

/// Runs the soups. The result does not depend on the number of threads.
pub fn census(options: &CensusOptions) -> Result<Census> {
    let mut search = Search::new(options)?;
    search.advance(search.left())?;
    Ok(search.result().clone())
}

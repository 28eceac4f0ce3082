//! Puts the results of a run into the manual.

use std::fs;

use anyhow::{Context, Result};

const PAGE: &str = "docs/performance.md";

/// Replaces what stands between `<!-- NAME -->` and the next `<!-- end -->`, for each section.
pub(crate) fn save(sections: &[(&str, String)]) -> Result<()> {
    let mut page = fs::read_to_string(PAGE)?;
    for (name, text) in sections {
        page = replace(&page, name, text).with_context(|| format!("{PAGE} has no {name}"))?;
    }
    Ok(fs::write(PAGE, page)?)
}

fn replace(page: &str, name: &str, text: &str) -> Option<String> {
    let (start, end) = (format!("<!-- {name} -->"), "<!-- end -->");
    let (before, rest) = page.split_once(&start)?;
    let (_, after) = rest.split_once(end)?;
    Some(format!("{before}{start}\n\n{text}\n\n{end}{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_has_a_place_of_its_own_in_the_page() {
        let mut page = fs::read_to_string(format!("../{PAGE}")).unwrap();
        let tables = crate::lineup::all();
        let names = || tables.iter().map(|table| table.name).chain(["machine"]);
        for name in names() {
            page = replace(&page, name, &format!("new {name}.")).expect(name);
        }
        assert!(names().all(|name| page.contains(&format!("new {name}."))));
    }
}

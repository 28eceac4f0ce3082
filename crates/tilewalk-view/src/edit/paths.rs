//! A click on a floor, which adds a path.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Direction, Hex, Orientation};
use tilewalk_base::runtime::Runtime;
use tilewalk_core::jobs::{FlipOptions, Route};

/// The paths with one more that flips `tile`.
pub fn flip_tile(
    paths: &str,
    tile: Hex,
    orientation: Orientation,
    runtime: &Runtime,
) -> Result<String> {
    let paths = paths.trim_end();
    let options = FlipOptions::new().orientation(orientation).runtime(runtime.clone());
    let old = Route::read_paths(paths, &options);
    let numbers: Vec<_> = old.iter().flat_map(Route::line_numbers).collect();
    let is_path = |number: &u64| numbers.binary_search(number).is_ok();
    let mut own_lines = (1..).zip(paths.lines()).filter(|(number, _)| is_path(number));
    let gap = own_lines.find_map(|(_, line)| separator(line)).unwrap_or_default();
    let bytes = tile.distance().saturating_mul(3 + gap.len() as u64);
    runtime.check_memory(bytes, "the path to that tile")?;
    let mut legs: Vec<_> = tile.legs().collect();
    if legs.is_empty() {
        // A blank line would flip nothing.
        legs = vec![(Direction::ALL[0], 1), (Direction::ALL[3], 1)];
    }
    let leg = |&(way, count): &(Direction, u64)| {
        [way.name(orientation), gap].concat().repeat(count as usize)
    };
    let mut line: String = legs.iter().map(leg).collect();
    line.truncate(line.len() - gap.len());
    let appended =
        if paths.is_empty() { format!("{line}\n") } else { format!("{paths}\n{line}\n") };
    // The script for the puzzles reads only paths that take a line at their end.
    let Some(old) = old.ok().filter(|_| !cfg!(tilewalk_puzzles)) else { return Ok(appended) };
    let has_one_more = |text: &String| {
        Route::read_paths(text, &options).is_ok_and(|new| {
            new.lines().count() == old.lines().count() + 1 && new.steps().starts_with(old.steps())
        })
    };
    // A fence or a remark may follow the last path, and a margin may stand before it.
    let mut lines: Vec<_> = paths.lines().collect();
    let last = lines.len().min(numbers.last().map_or(0, |&number| number as usize));
    let margin = lines[..last].last().and_then(|last| last.split(char::is_alphabetic).next());
    let with_margin = format!("{}{line}", margin.unwrap_or_default());
    lines.insert(last, &with_margin);
    if let Some(edited) = [appended, lines.join("\n") + "\n"].into_iter().find(has_one_more) {
        return Ok(edited);
    }
    // The paths are in a form that takes no such line, so they are written plainly.
    let is_remark = |(number, line): &(u64, &str)| !is_path(number) || line.contains('#');
    let remarks = (1..).zip(paths.lines()).filter(is_remark).map(|(_, line)| line.trim());
    let remarks = remarks.filter(|line| line.contains(char::is_alphanumeric));
    let remarks = remarks.map(|line| format!("# {}\n", line.trim_start_matches(['#', ' '])));
    let spelled = |path: &[Direction]| {
        path.iter().map(|step| step.name(orientation)).chain(["\n"]).collect::<String>()
    };
    Ok(remarks
        .chain(old.lines().map(spelled))
        .chain([line.replace(gap, ""), "\n".into()])
        .collect())
}

/// What parts the first two words of a line, if they are parted as steps may be.
fn separator(line: &str) -> Option<&str> {
    let steps = line.split(['#', '/']).next()?.trim_matches(|it: char| !it.is_ascii_alphabetic());
    let gap = steps.split(|it: char| it.is_ascii_alphabetic()).find(|gap| !gap.is_empty())?;
    gap.bytes().all(|byte| b",; \t".contains(&byte)).then_some(gap)
}

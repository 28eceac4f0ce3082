//! What is saved reads back to the same future, and keeps what its file said.

use proptest::prelude::*;
use tilewalk_base::error::Result;
use tilewalk_base::grid::{Edges, Layout};
use tilewalk_base::runtime::Runtime;

use crate::format::PatternFormat;
use crate::jobs::{EvolveOptions, Peeling};
use crate::universe::Universe;

const FORMATS: [PatternFormat; 4] =
    [PatternFormat::Rle, PatternFormat::Cells, PatternFormat::Text, PatternFormat::Macrocell];

fn saved(universe: &Universe, format: PatternFormat) -> Result<String> {
    let mut file = Vec::new();
    universe.write(format, &mut file)?;
    Ok(String::from_utf8_lossy(&file).into_owned())
}

fn read(text: &str) -> Result<Universe> {
    Universe::read(text, &EvolveOptions::new())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(256))]

    #[test]
    fn every_format_goes_on_with_no_option(
        rows in prop::collection::vec("[@.]{6}", 1..7),
        rule in prop::sample::select(vec![
            "B36/S23", "B2/S12H", "B2o/S2m34H", "B013/S12", "B1/S1V", "B3/S23:K20*,20", "B2/S34H:P30,30",
        ]),
        edges in prop::option::of(prop::sample::select(vec![Edges::Wrap, Edges::Walls])),
        layout in prop::option::of(prop::sample::select(Layout::ALL.to_vec())),
        generations in 0..4u64,
    ) {
        let mut options = EvolveOptions::new().rule(rule.parse()?);
        options = edges.into_iter().fold(options, EvolveOptions::edges);
        options = layout.into_iter().filter(|_| rule.contains('H')).fold(options, EvolveOptions::layout);
        let Ok(mut first) = Universe::read(&rows.join("\n"), &options) else { return Ok(()) };
        first.advance(generations)?;
        for format in FORMATS {
            let text = saved(&first, format)?;
            let second = read(&text)?;
            prop_assert_eq!((second.rule(), second.generation()), (first.rule(), generations));
            prop_assert_eq!(second.to_pattern()?.grid, first.to_pattern()?.grid, "{}", text);
        }
    }
}

#[test]
fn the_options_that_made_a_text_still_read_it() -> Result<()> {
    let options = EvolveOptions::new().edges(Edges::Wrap);
    let torus = Universe::read("....\n@@@.\n....\n....\n", &options)?;
    let again = Universe::read(&saved(&torus, PatternFormat::Text)?, &options)?;
    assert_eq!((again.rule(), again.to_pattern()?.grid), (torus.rule(), torus.to_pattern()?.grid));
    Ok(())
}

#[test]
fn a_peeled_grid_stays_plain_rows() -> Result<()> {
    let (peeling, mut text) =
        (Peeling::read("# day 4\n@@\n@.\n", &Default::default())?, Vec::new());
    peeling.core().write(PatternFormat::Text, &mut text, &Runtime::new())?;
    assert_eq!(text, b"..\n..\n");
    Ok(())
}

#[test]
fn names_and_comments_pass_through_every_format() -> Result<()> {
    let comments = "#N Glider\n#O Someone\n#C Rule: none\n#C\n#C   @@ indented\n#C Found later.\n";
    let (above, below) = comments.rsplit_once("#C ").unwrap();
    let first = read(&format!("{above}x = 3, y = 3, rule = Life\nbo$2bo$3o!\n{below}"))?;
    for format in FORMATS {
        let rle = saved(&read(&saved(&first, format)?)?, PatternFormat::Rle)?;
        assert!(rle.contains(&format!("Gen=0\n{comments}x = 3")), "{format:?}: {rle}");
    }
    Ok(())
}

#[test]
fn a_comment_keeps_its_bytes() -> Result<()> {
    let (file, mut text) = (b"#O Ren\xE9\nx = 1, y = 1\no!", Vec::new());
    Universe::read(file, &EvolveOptions::new())?.write(PatternFormat::Rle, &mut text)?;
    assert!(text.windows(8).any(|line| line == b"#O Ren\xE9\n"));
    Ok(())
}

#[test]
fn rle_is_written_only_as_golly_reads_it() -> Result<()> {
    let letters = read("x = 1, y = 1, rule = B2o/S2m34H\no!")?;
    assert!(saved(&letters, PatternFormat::Rle)?.contains("rule = MAPFAMgVwhXAP4AP4B+gH4A6A"));
    assert!(saved(&read("#CXRLE Pos=2147483646,0\no!")?, PatternFormat::Rle).is_ok());
    for far in ["#CXRLE Pos=0,-2147483649\no!", "#CXRLE Pos=-2000000000,0\no3000000000bo!"] {
        let error = saved(&read(far)?, PatternFormat::Rle).unwrap_err();
        assert!(error.to_string().contains(".mc"), "{error}");
    }
    Ok(())
}

#[test]
fn a_picture_is_not_opened_as_text() {
    let error = crate::text::text(b"GIF89a\0\0", &Runtime::new()).err().unwrap();
    assert!(error.message().contains("a GIF image"), "{error}");
}

//! `explain` on particular inputs, and every variant of every catalog against `check`.

use tilewalk_base::error::ErrorKind;
use tilewalk_base::runtime::Runtime;
use tilewalk_core::input::Input;

use super::catalog::{Puzzle, Question, Rank, Suspect};
use super::options::ExplainOptions;
use super::probe::Probes;
use super::{Job, Part, explain, flip, peel, walk};
use crate::check::{CheckOptions, Run, check};

const WAREHOUSE: &str = ".@..@\n@.@.@\n@@@@@\n@...@\n@@..@\n";

fn ids(job: Job, text: &str, part: Part, answer: i64) -> Vec<&'static str> {
    let explanation = explain(job, text, answer, &ExplainOptions::new().part(part)).unwrap();
    explanation.mistakes.iter().map(|mistake| mistake.id).collect()
}

#[test]
fn a_kept_newline_turns_818_into_820_if_the_last_step_goes_west() {
    let counts = [("n", 1265), ("ne", 1545), ("nw", 1362), ("s", 1224), ("se", 1731), ("sw", 1096)];
    for (last, _) in counts {
        let mut steps: Vec<_> =
            counts.iter().flat_map(|&(step, count)| vec![step; count]).collect();
        steps.sort_by_key(|&step| step == last);
        let (bare, ended) = (steps.join(","), steps.join(",") + "\n");
        assert!(explain(Job::Walk, &ended, 818, &ExplainOptions::new()).unwrap().correct);
        let goes_west = last.ends_with('w');
        assert_eq!(ids(Job::Walk, &ended, Part::One, 820).contains(&"last-step-added"), goes_west);
        assert_eq!(
            ids(Job::Walk, &ended, Part::One, 819).contains(&"last-step-dropped"),
            goes_west
        );
        assert!(!ids(Job::Walk, &bare, Part::One, 820).contains(&"last-step-added"));
    }
}

#[test]
fn empty_cells_give_16_on_the_small_warehouse() {
    assert_eq!(ids(Job::Peel, WAREHOUSE, Part::One, 16), ["empty-cells-counted"]);
}

fn untried(job: Job, text: &str, options: &ExplainOptions) -> Vec<&'static str> {
    explain(job, text, -1, options).unwrap().untried.iter().map(|untried| untried.id).collect()
}

#[test]
fn a_right_answer_has_no_mistakes_even_where_one_would_give_it() {
    let explanation = explain(Job::Walk, "n,n", 2, &ExplainOptions::new()).unwrap();
    assert!(explanation.correct && explanation.mistakes.is_empty());
}

#[test]
fn mistakes_about_a_missing_final_newline_are_not_ruled_out() {
    let options = ExplainOptions::new();
    assert_eq!(untried(Job::Walk, "n,n", &options), ["last-step-dropped", "last-step-added"]);
    assert_eq!(untried(Job::Flip, "e\nw", &options), ["blank-line"]);
    assert!(untried(Job::Walk, "n,n\r\n", &options).is_empty());
}

#[test]
fn a_blank_line_inside_flips_the_reference_tile_too() {
    for text in ["e\n\nw", "e\r\n\r\nw\r\n", "e\nw\n"] {
        assert_eq!(ids(Job::Flip, text, Part::One, 3), ["blank-line"], "{text:?}");
    }
    assert!(ids(Job::Flip, "e\nw", Part::One, 3).is_empty());
}

#[test]
fn a_remainder_that_misses_negative_columns_is_a_parity_mistake() {
    // Column -1 is taken for even, so the second step climbs a row too many.
    assert!(ids(Job::Walk, "nw,nw\n", Part::One, 3).contains(&"offset-parity"));
}

#[test]
fn scattered_tiles_are_not_put_in_a_box() {
    let text = ["e".repeat(50_000), "nw".repeat(50_000), String::new()].join("\n");
    let options = ExplainOptions::new().part(Part::Two);
    assert_eq!(untried(Job::Flip, &text, &options), ["updated-in-place"]);
}

#[test]
fn a_long_thin_peel_runs_out_of_budget() {
    let text = format!("{0}\n{0}\n", "@".repeat(20_000));
    let options = ExplainOptions::new().part(Part::Two);
    assert_eq!(
        untried(Job::Peel, &text, &options),
        [
            "threshold-off-by-one",
            "wrong-neighbors",
            "negative-index-wraps",
            "bounds-off-by-one",
            "queued-twice"
        ]
    );
}

#[test]
fn a_stream_is_held_only_within_the_memory_limit() {
    let options = ExplainOptions::new().runtime(Runtime::new().max_memory(1 << 20));
    let error = explain(Job::Walk, Input::reader(std::io::repeat(b'n')), 1, &options).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

/// Each variant has a probe, and a check names each mistake from the answers of its first variant.
fn catalog_is_sound<P: Puzzle>() {
    let entries = P::catalog().iter().filter(|entry| entry.id != "two-slips");
    for (entry, part) in entries.map(|entry| (entry, entry.parts[0])) {
        let options = ExplainOptions::new().part(part);
        let probes = Probes::<P>::new(true, &options).unwrap();
        for (index, variant) in
            entry.variants.iter().enumerate().filter(|(_, it)| it.rank == Rank::Common)
        {
            let has_probe = probes.showing(&Suspect { entry, variant }).next().is_some();
            assert!(has_probe, "variant {index} of {}", entry.id);
        }
        // The first variant of this one needs a blank line, which no input of a check has.
        let variant = &entry.variants[usize::from(entry.id == "blank-line")];
        let solver = |input: &str| {
            let question = Question::read(input.as_bytes(), &options)?;
            Ok(Run::returned(Suspect { entry, variant }.predict(&question)))
        };
        let report = check(P::JOB, solver, &CheckOptions::new().part(part).shrink(false)).unwrap();
        let named: Vec<_> =
            report.finding.iter().flat_map(|it| &it.mistakes).map(|it| it.id).collect();
        // Counting a cell as its own neighbor is exactly a threshold that is one too low.
        let twins = ["threshold-off-by-one", "own-neighbor"];
        let expected =
            if entry.id == twins[1] && P::JOB == Job::Peel { &twins[..] } else { &[entry.id] };
        assert_eq!(named, expected, "{report}");
    }
}

#[test]
fn every_mistake_in_a_walk_is_told_from_the_others() {
    catalog_is_sound::<walk::Path>();
}

#[test]
fn every_mistake_on_a_floor_is_told_from_the_others() {
    catalog_is_sound::<flip::Paths>();
}

#[test]
fn every_mistake_in_a_peel_is_told_from_the_others() {
    catalog_is_sound::<peel::Warehouse>();
}

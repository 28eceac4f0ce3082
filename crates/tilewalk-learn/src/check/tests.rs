//! Checks of solvers that print in many ways, assume things, or are slow.

use std::time::Duration;

use super::case::Cut;
use super::judge::{conditions, right_answers};
use super::numbers::last_integers;
use super::run::tail;
use super::suite::Suite;
use super::*;
use crate::mistakes::{ExplainOptions, Part, solve};

fn answers(job: Job, input: &str) -> [u64; 2] {
    [Part::One, Part::Two].map(|it| solve(job, input, &ExplainOptions::new().part(it)).unwrap())
}

fn printed(text: String) -> Run {
    Run::printed(text, String::new(), Ending::Finished)
}

/// Checks a solver that makes a run of the input and its right answers.
fn report(job: Job, options: &CheckOptions, run: impl Fn(&str, [u64; 2]) -> Run) -> Report {
    check(job, |input| Ok(run(input, answers(job, input))), options).unwrap()
}

/// Fills in the answers for `$A` and `$B`, or with separators for `~A` and `~B`, a number that
/// depends on the input for `$N`, and debugging lines for `$R`.
fn fill(template: &str, input: &str, [first, second]: [u64; 2]) -> Run {
    let grouped =
        |n: u64| if n < 1000 { n.to_string() } else { format!("{},{:03}", n / 1000, n % 1000) };
    let rounds =
        (0..5 + input.len() as u64 % 7).map(|n| format!("round {n}: {}\n", first / (n + 1)));
    let values = [
        ("~A", grouped(first)),
        ("~B", grouped(second)),
        ("$A", first.to_string()),
        ("$B", second.to_string()),
        ("$N", (input.len() % 29).to_string()),
        ("$R", rounds.collect()),
    ];
    printed(
        values.iter().fold(template.to_owned(), |text, (hole, value)| text.replace(hole, value)),
    )
}

const TEMPLATES: [&str; 19] = [
    "$A\n$B\n",
    "$A $B",
    "$A,$B\n",
    "($A, $B)\ntook $N ms\n",
    "{\"part1\":$A,\"part2\":$B}\n",
    "{ p1: $A, p2: $B, size: $N }\n",
    "Part 1\n$A\nPart 2\n$B\n",
    "--- Part One ---\n\n$A\n($Nµs)\n--- Part Two ---\n\n$B\n($Nµs)\n",
    "Part 1: ~A\nPart 2: ~B\n",
    "~A ~B\n",
    "$RPart 1: $A\n$RPart 2: $B\n$R",
    "$A\n$R$B\nElapsed: $N\n",
    "2025 day 4 part 1: $A ($N ms)\n2025 day 4 part 2: $B ($N ms)\n",
    "example: 13\nreal: $A\nexample: 43\nreal: $B\n",
    "Part 2: $B\nPart 1: $A\n",
    "Ans 1) $A\nAns 2) $B\n0.00$N\n",
    "$A.0\r\n$B.000\r\n",
    "There are $A of $N.\nIn all, $B can go after $N rounds.\n",
    "first: $A | second: $B | 1.5s\n",
];

#[test]
fn right_answers_are_found_however_they_are_printed() {
    // The labels of the last are wrong, and its lines are right.
    for template in TEMPLATES.into_iter().chain(["Part 1: $A\nPart 1: $B\n"]) {
        for job in [Job::Walk, Job::Peel] {
            let report =
                report(job, &CheckOptions::new(), |input, right| fill(template, input, right));
            assert!(report.passed, "{template:?}: {report}");
        }
    }
}

#[test]
fn wrong_answers_are_read_from_the_same_places() {
    for (template, errors) in
        TEMPLATES.iter().flat_map(|it| [[1, 0], [0, 2], [1, 2]].map(|e| (it, e)))
    {
        let report = report(Job::Peel, &CheckOptions::new().shrink(false), |input, [a, b]| {
            fill(template, input, [a + errors[0], b + errors[1]])
        });
        let finding = report.finding.as_ref().unwrap();
        let got = finding.expected + finding.part.of(errors);
        assert_eq!(finding.got, Some((got as i64).into()), "{template:?}: {report}");
        let parts = Vec::from_iter(report.parts.values().copied());
        assert_eq!(parts, errors.map(|error| error == 0), "{template:?}: {report}");
    }
}

#[test]
fn a_right_number_among_the_debugging_lines_is_no_answer() {
    for template in ["$RPart 1: X\nPart 2: $B\n", "$RX\n$B\n", "Part 1: $B\nPart 2: $A\n"] {
        let report = report(Job::Peel, &CheckOptions::new(), |input, right| {
            fill(&template.replace('X', &(right[0] + 1).to_string()), input, right)
        });
        assert!(!report.parts[&Part::One], "{template:?}: {report}");
    }
}

#[test]
fn an_answer_that_is_far_off_is_still_read() {
    for (template, part) in [("few: $A\nall: 0\n", Part::Two), ("few: $B\nall: $B\n", Part::One)] {
        let report =
            report(Job::Peel, &CheckOptions::new(), |text, right| fill(template, text, right));
        let finding = report.finding.unwrap();
        assert_eq!((finding.failure, finding.part), (Failure::WrongAnswer, part), "{template:?}");
    }
}

#[test]
fn a_solver_of_one_part_is_told_so() {
    let run = |input: &str, right| fill("stopped after $N rounds\nTotal: $B\n", input, right);
    let both = report(Job::Peel, &CheckOptions::new(), run);
    assert_eq!(both.finding.as_ref().unwrap().failure, Failure::NoAnswer, "{both}");
    assert!(both.parts[&Part::Two] && both.to_string().contains("add --part 2"), "{both}");
    assert!(report(Job::Peel, &CheckOptions::new().part(Part::Two), run).passed);
    let first = report(Job::Peel, &CheckOptions::new().part(Part::One), |text, right| {
        fill("$B", text, right)
    });
    assert_eq!(first.finding.unwrap().mistakes[0].id, "all-rounds");
}

#[test]
fn one_bare_number_that_a_mistake_in_part_1_explains_is_taken_for_part_1() {
    let at_most_four = tilewalk_core::jobs::PeelOptions::new().min_neighbors(5);
    let run = |input: &str, _| {
        printed(tilewalk_core::jobs::peel(input, &at_most_four).unwrap().accessible.to_string())
    };
    let both = report(Job::Peel, &CheckOptions::new(), run);
    assert_eq!(both.finding.as_ref().unwrap().mistakes[0].id, "threshold-off-by-one", "{both}");
    assert!(both.to_string().contains("Part 1 is wrong. Part 2 has no answer."), "{both}");
}

#[test]
fn the_last_integer_of_a_line_is_found() {
    let outputs = [
        ("12\n34", ["34", "12"]),
        ("read 9 lines\r\nPart 1: 12\r\n\r\nPart 2: 34.\r\ndone\r\n", ["34", "12"]),
        ("12.0\né=34 in 0.25 s\ntook 1.5 ms\n", ["34", "12"]),
        ("first-12\nsecond: -34\n", ["-34", "12"]),
        ("a...12\nb --34\n", ["34", "12"]),
        ("0\n123456789012345678901234567890\n", ["123456789012345678901234567890", "0"]),
    ];
    for (output, expected) in outputs {
        let found = last_integers(output).take(2).map(|(answer, _)| answer.to_string());
        assert_eq!(Vec::from_iter(found), expected, "{output:?}");
    }
}

#[test]
fn a_tail_is_short_and_cannot_steer_the_terminal() {
    let shown = tail(&("\x1bx\ry\n".repeat(50) + &"z".repeat(9999)));
    assert_eq!(shown, format!("…\n{}{}…\n", " x y\n".repeat(7), "z".repeat(160)));
}

#[test]
fn each_assumption_is_named_and_forgiven_unless_the_puzzle_breaks_it() {
    type Breaks = fn(&str, [u64; 2]) -> bool;
    let is_oblong: Breaks = |text, _| text.lines().any(|row| row.len() != text.lines().count());
    let solvers: [(Job, Breaks, &[Condition]); 7] = [
        (Job::Walk, |text, _| text.ends_with('\n'), &[Condition::FinalNewline]),
        (Job::Walk, |text, _| !text.contains(','), &[Condition::TinyInput]),
        (Job::Walk, |_, [_, furthest]| furthest > 999, &[Condition::LargeInput]),
        (Job::Flip, |_, [_, black]| black == 0, &[Condition::AllCellsGone]),
        (
            Job::Peel,
            |text, [_, all]| text.matches('@').count() as u64 == all,
            &[Condition::AllCellsGone],
        ),
        (Job::Peel, is_oblong, &[Condition::NotSquare]),
        (
            Job::Peel,
            |text, _| {
                text.ends_with('\n') || text.lines().any(|it| it.len() > text.lines().count())
            },
            &[Condition::FinalNewline, Condition::NotSquare],
        ),
    ];
    for (job, breaks, conditions) in solvers {
        let run = |text: &str, right| {
            if breaks(text, right) { Run::raised("oops") } else { Run::returned(right) }
        };
        let options = CheckOptions::new().shrink(false);
        assert_eq!(report(job, &options, run).finding.unwrap().only_when, conditions);
        let lenient = report(job, &options.lenient(true), run);
        assert_eq!(lenient.passed, conditions != [Condition::LargeInput], "{lenient}");
    }
}

#[test]
fn a_bug_is_shown_rather_than_an_assumption() {
    let run = |text: &str, [first, second]: [u64; 2]| match text.ends_with('\n') {
        true => Run::raised("KeyError"),
        false => Run::returned([first, first.min(second)]),
    };
    for lenient in [false, true] {
        let finding =
            report(Job::Walk, &CheckOptions::new().lenient(lenient), run).finding.unwrap();
        assert_eq!((finding.failure, &*finding.only_when), (Failure::WrongAnswer, &[][..]));
        assert_eq!(finding.mistakes[0].id, "final-for-furthest");
    }
}

#[test]
fn a_bug_that_only_a_tiny_case_happens_to_show_is_no_assumption() {
    let run = |text: &str, [first, second]: [u64; 2]| {
        let is_triangle =
            ["n,se,sw", "n,se,se,se,se,sw,sw,sw,sw"].iter().any(|it| text.trim().ends_with(it));
        Run::returned([first + u64::from(is_triangle), second])
    };
    assert_eq!(report(Job::Walk, &CheckOptions::new(), run).finding.unwrap().only_when, []);
    for job in [Job::Walk, Job::Flip, Job::Peel] {
        for case in Suite::new(job, 0).unwrap().cases().filter(|it| it.count(Cut::Pieces) < 40) {
            assert_eq!(conditions(&case.enlarged()).unwrap(), [], "{}", case.text());
        }
    }
}

#[test]
fn a_mistake_is_named_beside_a_kept_line_break() {
    let solver = |text: &str| {
        let known: Vec<_> = text.split(',').filter(|step| !step.ends_with('\n')).collect();
        let right = if known.is_empty() { [0, 0] } else { answers(Job::Walk, &known.join(",")) };
        Ok(Run::returned([right[1]; 2]))
    };
    let finding = check(Job::Walk, solver, &CheckOptions::new()).unwrap().finding.unwrap();
    assert_eq!(Vec::from_iter(finding.mistakes.iter().map(|it| it.id)), ["furthest-for-final"]);
}

#[test]
fn a_solver_that_trims_is_not_told_to() {
    let solver = |text: &str| {
        let all_but_last = text.trim().rsplit_once(',').map(|(steps, _)| answers(Job::Walk, steps));
        Ok(Run::returned(all_but_last.unwrap_or_default()))
    };
    let finding = check(Job::Walk, solver, &CheckOptions::new()).unwrap().finding.unwrap();
    assert_eq!(Vec::from_iter(finding.mistakes.iter().map(|it| it.id)), ["step-skipped"]);
}

#[test]
fn solvers_that_cannot_be_tested_are_told_why() {
    let crashed = |stderr: &str| Run::printed(String::new(), stderr.into(), Ending::Crashed(None));
    let runs = [
        (printed("13\n43\n".into()), Failure::IgnoresInput, "pasted into the code"),
        (crashed("No such file: '/home/a/in'"), Failure::IgnoresInput, "an absolute one"),
        (printed(String::new()), Failure::NoAnswer, "python3 -c"),
        (crashed("SyntaxError: invalid syntax"), Failure::Crash, "never started"),
        (Run::returned([0; 0]), Failure::NoAnswer, "Return a number"),
    ];
    for (run, failure, words) in runs {
        let report = report(Job::Peel, &CheckOptions::new(), |_, _| run.clone());
        let text = Vec::from_iter(report.to_string().split_whitespace()).join(" ");
        let finding = report.finding.unwrap();
        assert!(finding.failure == failure && text.contains(words), "{text}");
        assert_eq!((finding.started, finding.mistakes.len()), (words != "never started", 0));
    }
}

#[test]
fn a_time_that_changes_does_not_hide_a_pasted_input() {
    for time in ["took $N ms", "0.0$N7", "1.$N", "2.5e-0$N"] {
        let run = |input: &str, right| fill(&format!("13\n43\n{time}"), input, right);
        let finding = report(Job::Peel, &CheckOptions::new(), run).finding.unwrap();
        assert_eq!(finding.failure, Failure::IgnoresInput, "{time}");
    }
}

#[test]
fn an_assertion_after_the_right_answers_is_told_from_a_wrong_one() {
    let report = report(Job::Peel, &CheckOptions::new(), |_, [first, second]| {
        Run::printed(format!("{first}\n{second}\n"), "AssertionError".into(), Ending::Crashed(None))
    });
    assert!(!report.passed && report.parts.values().all(|&is_right| is_right));
    assert!(report.verdict().contains("printed the right answers, and then failed"), "{report}");
}

#[test]
fn a_timeout_is_not_paid_for_again_and_again() {
    let timeouts = std::cell::Cell::new(0);
    let report = report(Job::Peel, &CheckOptions::new(), |text, right| match text.len() < 4000 {
        true => Run::returned(right),
        false => {
            timeouts.set(timeouts.get() + 1);
            Run::printed(String::new(), String::new(), Ending::Timeout(Duration::from_secs(10)))
        }
    });
    assert_eq!(report.finding.unwrap().only_when, [Condition::LargeInput]);
    assert!(timeouts.get() <= 3);
}

#[test]
fn a_slow_solver_gets_the_core_and_is_told_so() {
    struct Slow;
    impl Solver for Slow {
        fn run(&mut self, input: &str) -> Result<Run> {
            Ok(Run::returned(answers(Job::Flip, input)))
        }

        fn is_out_of_time(&self) -> bool {
            true
        }
    }
    let report = check_solver(Job::Flip, &mut Slow, &CheckOptions::new()).unwrap();
    let suite = Suite::new(Job::Flip, 0).unwrap();
    assert_eq!(report.cases as usize, suite.core.len());
    assert_eq!((report.cases + report.skipped) as usize, suite.cases().count());
    assert!(report.passed && report.verdict().contains("slow"));
}

#[test]
fn every_seed_gives_samples_like_the_puzzles_and_each_condition_by_itself() {
    use Condition::*;

    let jobs: [(_, &[_]); 3] = [
        (Job::Walk, &[TinyInput, LargeInput]),
        (Job::Flip, &[AllCellsGone, TinyInput, LargeInput]),
        (Job::Peel, &[NotSquare, AllCellsGone, TinyInput, LargeInput]),
    ];
    for (seed, (job, all)) in (0..30).zip(jobs.into_iter().cycle()) {
        let suite = Suite::new(job, seed).unwrap();
        for sample in suite.samples() {
            let [first, second] = right_answers(sample).unwrap();
            assert!(first > 20 && second > first, "{job} with seed {seed}: {first}, {second}");
            assert_eq!(conditions(sample).unwrap(), []);
        }
        let core: Vec<_> = suite.core.iter().map(|case| conditions(case).unwrap()).collect();
        assert!(all.iter().all(|&it| core.contains(&vec![it])), "{job}: {core:?}");
    }
}

#[test]
fn long_walks_drift_as_far_as_real_ones_in_every_direction() {
    let suite = Suite::new(Job::Walk, 0).unwrap();
    let mut sixths = std::collections::BTreeSet::new();
    for case in suite.cases().filter(|case| case.count(Cut::Pieces) == 8000) {
        let walk = tilewalk_core::jobs::walk(&case.text(), &Default::default()).unwrap();
        assert!((1300..1700).contains(&walk.furthest), "{walk:?}");
        let tilewalk_base::geometry::Hex { q, r } = walk.end;
        sixths.insert([q > 0, r > 0, q + r > 0]);
    }
    assert_eq!(sixths.len(), 6);
}

#[test]
fn bare_answers_in_the_other_order_are_pointed_out() {
    for (template, is_told) in [
        ("$B\n$A\n", true),
        ("($B, $A)", true),
        ("$A\n$B\n", false),
        ("Part 2: $B\nPart 1: $A\n", false),
    ] {
        let report =
            report(Job::Peel, &CheckOptions::new(), |text, right| fill(template, text, right));
        assert!(report.passed, "{report}");
        assert_eq!(
            (report.reversed, report.verdict().contains("Mind the order")),
            (is_told, is_told),
            "{template:?}"
        );
    }
}

#[test]
fn a_number_in_a_traceback_is_no_answer() {
    for trace in [
        "Traceback (most recent call last):\n  File \"day4.py\", line 9, in <module>\n    rows[$B]\nIndexError: $N\n",
        "RangeError: bad length $N\n    at solve (day4.js:12:7)\n",
    ] {
        let report = report(Job::Peel, &CheckOptions::new(), |text, right| {
            fill(&format!("$A\n{trace}"), text, right)
        });
        assert_eq!(report.finding.as_ref().unwrap().failure, Failure::NoAnswer, "{report}");
    }
}

#[test]
fn an_error_in_parsing_at_run_time_is_a_crash() {
    let crashed = |stderr: &str| Run::printed(String::new(), stderr.into(), Ending::Crashed(None));
    for run in [
        crashed("SyntaxError: Unexpected token '@'\n    at JSON.parse (<anonymous>)"),
        crashed("SyntaxError: invalid syntax").having_read_input(true),
    ] {
        assert!(
            report(Job::Peel, &CheckOptions::new(), |_, _| run.clone()).finding.unwrap().started
        );
    }
}

#[test]
fn a_timeout_is_not_hidden_behind_another_failure() {
    let timeout =
        || Run::printed(String::new(), String::new(), Ending::Timeout(Duration::from_secs(10)));
    let is_oblong = |text: &str| text.lines().any(|row| row.len() != text.lines().count());
    let with_assumption = report(Job::Peel, &CheckOptions::new(), |text, right| match text {
        _ if text.len() > 4000 => timeout(),
        _ if text.ends_with('\n') || is_oblong(text) => fill("$N", text, right),
        _ => fill("$A $B", text, right),
    });
    assert_eq!(with_assumption.finding.unwrap().failure, Failure::Timeout);
    let with_bug =
        report(Job::Peel, &CheckOptions::new(), |text, [first, second]| match text.len() {
            4000.. => timeout(),
            _ => fill("$A $B", text, [first + 1, second]),
        });
    assert!(with_bug.verdict().contains("Part 1 is wrong. Part 2 ran out of time."), "{with_bug}");
}

#[test]
fn a_rare_bug_that_only_a_large_input_showed_is_no_assumption() {
    let run = |text: &str, [first, second]: [u64; 2]| {
        let is_wide = text.lines().any(|row| row.len() > 50 && row.contains("@@"));
        Run::returned([first + u64::from(is_wide), second])
    };
    let report = report(Job::Peel, &CheckOptions::new(), run);
    assert_eq!(report.finding.as_ref().unwrap().only_when, [], "{report}");
}

#[test]
fn the_seed_of_a_report_is_exact_in_javascript_and_repeats_the_run() {
    let run = |seed| {
        let options = CheckOptions::new().seed(seed).shrink(false);
        report(Job::Walk, &options, |_, [first, second]| Run::returned([first / 3, second]))
    };
    let first = run(u64::MAX);
    assert!(first.seed < 1 << 53);
    assert_eq!(run(first.seed).to_string(), first.to_string());
}

#[test]
fn a_solver_that_was_given_its_input_is_not_said_to_lack_it() {
    let options = CheckOptions::new().part(Part::One).shrink(false);
    let finding =
        |run: fn(&str, [u64; 2]) -> Run| report(Job::Peel, &options, run).finding.unwrap();
    let constant = finding(|_, _| printed("7".into()).having_read_input(true));
    assert_eq!((constant.failure, constant.delivered), (Failure::IgnoresInput, true));
    let capped = finding(|_, [first, _]| printed(first.min(9).to_string()));
    assert_eq!((capped.failure, capped.delivered), (Failure::WrongAnswer, true));
    assert!(!finding(|_, _| printed("7".into())).delivered);
}

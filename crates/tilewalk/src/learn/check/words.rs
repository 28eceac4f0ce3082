//! A [`Report`] in words: first the verdict, then the evidence.

use std::fmt;

use super::case::{Case, Cut, Endings};
use super::condition::Condition;
use super::judge::{Obstacle, PartResult};
use super::report::{Context, Failure, Finding, Report};
use super::run::Ending;
use crate::geometry::Orientation;
use crate::jobs::{Floor, Peeling, Route};
use crate::learn::mistakes::{Job, Mistake, Part};
use crate::learn::prose::{block, list, wrap};
use crate::render::Scene;
use crate::runtime::Runtime;

/// The room for a drawing, which is indented by two.
const COLUMNS: u32 = 78;

/// An input of more steps or cells is too large to read.
const MAX_SHOWN: usize = 400;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.verdict(), self.evidence())
    }
}

impl Report {
    /// The first lines of the text, which are known before the shrinking.
    #[doc(hidden)]
    pub fn verdict(&self) -> String {
        let Self { cases, skipped, context, .. } = self;
        let mut sentences = Vec::new();
        match &self.finding {
            None => {
                let parts = match *Vec::from_iter(self.parts.keys()) {
                    [&part] => format!("part {} is", part as u8),
                    _ => "both parts are".to_owned(),
                };
                let like = if context.is_lenient { " like the puzzle's" } else { "" };
                sentences.push(format!("Passed: {parts} right on all {cases} inputs{like}."));
            }
            Some(finding) => {
                sentences.push(format!("Failed: {}.", context.headline(finding)));
                sentences.extend(self.by_part(finding));
                sentences.extend(context.assumptions(&finding.only_when));
            }
        }
        if context.is_bare && self.finding.as_ref().is_none_or(|it| it.only_when.is_empty()) {
            sentences
                .push("The solver trips over a final line break, so it was given none.".into());
        }
        if *skipped > 0 {
            sentences.push(format!(
                "The solver is slow, so it got {cases} of {} inputs. A longer --timeout makes time \
                 for the rest.",
                cases + skipped
            ));
        }
        sentences.iter().map(|sentence| wrap(sentence, "")).collect()
    }

    /// The rest of the text.
    #[doc(hidden)]
    pub fn evidence(&self) -> String {
        let context = &self.context;
        let mut paragraphs = match (&self.finding, context.obstacle) {
            (None, _) => context.numbers_taken(),
            (Some(_), Some(obstacle)) if obstacle != Obstacle::AlwaysCrashes => {
                [vec![context.remedy(obstacle)], context.streams()].concat()
            }
            (Some(finding), _) => self.example(finding),
        };
        if context.solves_more && !context.trial.run.is_function {
            paragraphs
                .push("The solver prints both parts. To test both, leave out --part.\n".into());
        }
        paragraphs.iter().map(|paragraph| format!("\n{paragraph}")).collect()
    }

    fn by_part(&self, finding: &Finding) -> Option<String> {
        let all_wrong = self.parts.values().all(|&is_right| !is_right);
        let verdicts = self.parts.iter().map(|(&part, &is_right)| {
            let result = self.context.trial.results.iter().find(|result| result.part == part);
            let is_missing = result.is_some_and(|result| result.found.is_none());
            let verdict = match is_right {
                true => "is right on every input tried",
                false if is_missing => "has no answer",
                false => "is wrong",
            };
            format!("Part {} {verdict}.", part as u8)
        });
        // Where nothing is right, only a bug in the logic makes the parts worth naming.
        let is_bug = finding.failure == Failure::WrongAnswer && finding.only_when.is_empty();
        (self.parts.len() > 1 && (is_bug || !all_wrong)).then(|| Vec::from_iter(verdicts).join(" "))
    }

    fn example(&self, finding: &Finding) -> Vec<String> {
        let (context, case) = (&self.context, &self.context.trial.case);
        let mut paragraphs = context.input(finding);
        let results = context.trial.results.iter().map(|result| context.compare(result));
        paragraphs.push(results.collect());
        paragraphs.extend(context.streams());
        paragraphs.extend(context.advice(finding).map(|advice| wrap(&advice, "")));
        let is_bug = finding.only_when.is_empty() && case.endings != Endings::Crlf;
        if finding.failure == Failure::WrongAnswer && is_bug || !finding.mistakes.is_empty() {
            paragraphs.push(mistakes(finding));
        }
        let seed = context.option("seed", self.seed);
        paragraphs.push(format!("Repeat this run with {seed}.\n"));
        paragraphs
    }
}

fn mistakes(Finding { mistakes, part, .. }: &Finding) -> String {
    let answers = format!("every answer that the solver gave to part {}", *part as u8);
    let lead = match mistakes.len() {
        0 => "No known mistake explains the solver's answers.".to_owned(),
        1 => format!("This mistake predicts {answers}:"),
        _ => format!("It is one of these mistakes, each of which predicts {answers}:"),
    };
    let named = mistakes
        .iter()
        .map(|Mistake { id, description, .. }| format!("\n{id}\n{}", wrap(description, "  ")));
    wrap(&lead, "") + &String::from_iter(named)
}

impl Context {
    /// An option as its user writes it.
    fn option(&self, name: &str, value: impl fmt::Display) -> String {
        match self.trial.run.is_function {
            true => format!("the option {name} = {value}"),
            false => format!("--{name} {value}"),
        }
    }

    fn headline(&self, finding: &Finding) -> String {
        let status = finding.status.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
        let verb = if self.trial.run.is_function { "returned" } else { "printed" };
        match (self.obstacle, &self.trial.run.ending) {
            (Some(Obstacle::NeverStarted), _) => {
                "the solver never started, so its answers were not tested".into()
            }
            (Some(Obstacle::MissesFile), _) => {
                "the solver ignores the input, and looks for a file that is not there".into()
            }
            (Some(Obstacle::IgnoresInput), _) => {
                "the solver's output does not depend on the input, so it was not tested".into()
            }
            (Some(Obstacle::PrintsNothing), _) => format!("the solver {verb} no number"),
            (Some(Obstacle::AlwaysCrashes), _) => {
                format!("the solver crashed on every input tried{status}")
            }
            (_, Ending::Timeout(limit)) => {
                format!("the solver hung, or needs more than the --timeout of {limit:?}")
            }
            (_, Ending::EndlessOutput(bytes)) => {
                format!("the solver printed without end, and was stopped after {} MiB", bytes >> 20)
            }
            (_, Ending::Crashed(_)) if self.trial.first_wrong().is_right() => {
                let end =
                    if self.fails_assertion() { "failed its own assertion" } else { "crashed" };
                format!("the solver printed the right answers, and then {end}{status}")
            }
            (_, Ending::Crashed(_)) => format!("the solver crashed{status}"),
            (_, Ending::Finished) if finding.got.is_some() => {
                "the solver gave a wrong answer".into()
            }
            (_, Ending::Finished) => {
                format!("the solver {verb} no answer to part {}", finding.part as u8)
            }
        }
    }

    fn fails_assertion(&self) -> bool {
        self.trial.run.stderr.to_lowercase().contains("assert")
    }

    fn assumptions(&self, only_when: &[Condition]) -> Vec<String> {
        let traits = only_when.iter().map(|condition| match (condition, self.job) {
            (Condition::FinalNewline, _) => "without a final line break",
            (Condition::NotSquare, _) => "that is square",
            (Condition::AllCellsGone, Job::Flip) => "on which a tile stays black",
            (Condition::AllCellsGone, _) => "in which a cell stays",
            (Condition::TinyInput, _) => "that is not tiny",
            (Condition::LargeInput, _) => "that is well below the puzzle's size",
        });
        let mut sentences = vec![format!("Right on every input {}.", list(traits))];
        if !only_when.contains(&Condition::LargeInput) {
            let lenient =
                if self.trial.run.is_function { "the option lenient" } else { "--lenient" };
            sentences.push(format!(
                "That is an assumption, which your own input may well meet. To judge the logic \
                 alone, add {lenient}."
            ));
        }
        if only_when.is_empty() { Vec::new() } else { sentences }
    }

    /// What to change in a solver that could not be tested.
    fn remedy(&self, obstacle: Obstacle) -> String {
        const CALL: &str = "If it only defines functions, call them at its end or from the command: \
            `python3 -c 'import sys, day; print(day.solve(sys.stdin.read()))'\n\
            node -p 'require(\"./day.js\").solve(fs.readFileSync(0, \"utf8\"))'`";
        const READ: &str = "Have it read standard input, or a file by a relative path such as \
            `input.txt`. If it does read such a file, name that with --input-file.";
        let remedy = match (obstacle, self.trial.run.is_function) {
            (Obstacle::NeverStarted | Obstacle::AlwaysCrashes, _) => {
                "Mend this error first.".into()
            }
            (Obstacle::PrintsNothing, true) => "Return a number, or a pair for both parts.".into(),
            (Obstacle::PrintsNothing, false) => format!("Have it print its answers. {CALL}"),
            (_, true) => "Have it work on the text that it is given.".into(),
            (Obstacle::MissesFile, _) => format!("Perhaps the path is an absolute one. {READ}"),
            (Obstacle::IgnoresInput, _) => format!(
                "It printed the same numbers for different inputs. Perhaps its input is pasted \
                 into the code, compiled in, or at an absolute path. {READ}"
            ),
        };
        wrap(&remedy, "").trim_end().to_owned() + "\n"
    }

    fn advice(&self, finding: &Finding) -> Option<String> {
        let is_unseen = |result: &&PartResult| !result.part.of(self.was_seen_right);
        let unsolved = self.trial.results.iter().filter(is_unseen).count();
        let other = finding.part.of([Part::Two, Part::One]);
        if finding.failure == Failure::Crash && self.fails_assertion() {
            Some(
                "If the assertion holds the answer to your own input, take it out for the check. If \
                 it is about an example, the example's file must be there."
                    .into(),
            )
        } else if finding.failure == Failure::NoAnswer && self.trial.results.len() == 2 {
            let part = if unsolved == 2 { "1".to_owned() } else { (other as u8).to_string() };
            let alone = if unsolved == 2 { ", or 2" } else { "" };
            Some(format!("If it solves one part only, add {}{alone}.", self.option("part", part)))
        } else {
            None
        }
    }

    fn input(&self, finding: &Finding) -> Vec<String> {
        let case = &self.trial.case;
        let size = match (self.is_shrunk, finding.minimal) {
            (false, _) => "The input",
            (true, true) => "The input, shrunk until nothing more can go",
            (true, false) => "The input, shrunk until the time for that ran out",
        };
        let endings = match case.endings {
            Endings::Clean if finding.only_when.contains(&Condition::FinalNewline) => {
                " (it ends with a line break)"
            }
            Endings::Clean => "",
            Endings::NoFinalNewline => " (it has no final line break)",
            Endings::Crlf => " (its lines end with CRLF)",
        };
        if case.count(Cut::Pieces) > MAX_SHOWN {
            let place = if self.trial.run.is_function { "The report" } else { "--json" };
            let (count, pieces) =
                (case.count(Cut::Pieces), if self.job == Job::Peel { "cells" } else { "steps" });
            let sentences =
                format!("{size}{endings}, has {count} {pieces}. {place} has it as `input`.");
            return vec![wrap(&sentences, "")];
        }
        let text = format!("{size}{endings}:\n\n{}", block(&finding.input, ""));
        [text].into_iter().chain(draw(case).map(|picture| block(&picture, ""))).collect()
    }

    fn compare(&self, PartResult { part, expected, found }: &PartResult) -> String {
        let got = match found {
            None => "no answer".to_owned(),
            Some(found) if found.line.trim() == found.answer.to_string() => {
                found.answer.to_string()
            }
            Some(found) => format!("{}, from the line `{}`", found.answer, found.line.trim()),
        };
        format!("Part {}: expected {expected}, got {got}.\n", *part as u8)
    }

    /// Shows a solver that passed which of its numbers counted.
    fn numbers_taken(&self) -> Vec<String> {
        let lines = self.trial.results.iter().filter_map(|PartResult { part, found, .. }| {
            let found = found.as_ref()?;
            Some(format!("part {}: {} from `{}`\n", *part as u8, found.answer, found.line.trim()))
        });
        let lines = block(&String::from_iter(lines), "");
        let paragraph = format!("The numbers taken, on the first input:\n{lines}");
        Vec::from_iter((!self.trial.run.is_function).then_some(paragraph))
    }

    fn streams(&self) -> Vec<String> {
        let run = &self.trial.run;
        let names = match run.is_function {
            true => ["What the solver returned", "The solver's error"],
            false => ["The solver's output", "The solver's error output"],
        };
        let said = names.into_iter().zip(run.streams()).filter(|(_, text)| !text.is_empty());
        said.map(|(name, text)| format!("{name}:\n\n{}", block(text, ""))).collect()
    }
}

/// A picture of the input, if it fits.
fn draw(case: &Case) -> Option<String> {
    let (text, runtime) = (case.text(), Runtime::new());
    let scene = match case.job {
        Job::Walk => Route::read(&text, &Default::default())
            .and_then(|route| Scene::walk(&route, u64::MAX, &runtime)),
        Job::Flip => Floor::read(&text, &Default::default())
            .map(|floor| Scene::floor(&floor, Orientation::Pointy)),
        Job::Peel => Peeling::read(&text, &Default::default())
            .and_then(|peeling| Scene::peel(&peeling, 0, &runtime)),
    };
    scene.and_then(|scene| scene.to_text(COLUMNS)).ok()
}

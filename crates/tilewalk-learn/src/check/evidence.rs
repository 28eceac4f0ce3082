//! The words that follow a verdict: the input that fails, what the solver made of it, and what to do.

use std::fmt;

use tilewalk_base::geometry::Orientation;
use tilewalk_base::runtime::Runtime;
use tilewalk_core::jobs::{Floor, Peeling, Route};
use tilewalk_view::render::Scene;

use super::case::{Case, Cut, Endings};
use super::condition::Condition;
use super::failure::Failure;
use super::observation::{Obstacle, PartResult};
use super::output::Found;
use super::report::{Context, Finding, Report};
use crate::mistakes::{Job, Mistake, Part};
use crate::prose::{block, wrap};

/// The room for a drawing, which is indented by two.
const COLUMNS: u32 = 78;

/// An input of more steps or cells is too large to read.
const MAX_SHOWN: usize = 400;

impl Report {
    /// The rest of the text, whose picture has a terminal's colors.
    pub fn evidence(&self) -> String {
        let context = &self.context;
        let mut paragraphs = match (&self.finding, context.obstacle) {
            (None, _) => context.numbers_taken(),
            (Some(_), Some(obstacle)) if obstacle != Obstacle::AlwaysCrashes => {
                [vec![context.remedy(obstacle)], context.streams()].concat()
            }
            (Some(finding), _) => self.example(finding),
        };
        if context.solves_more && !context.observation.run.is_function {
            paragraphs
                .push("The solver prints both parts. To test both, leave out --part.\n".into());
        }
        paragraphs.iter().map(|paragraph| format!("\n{paragraph}")).collect()
    }

    fn example(&self, finding: &Finding) -> Vec<String> {
        let (context, case) = (&self.context, &self.context.observation.case);
        // A part that is never printed is missing whatever the input.
        let is_unsolved =
            finding.failure == Failure::NoAnswer && !finding.part.of(context.was_seen_right);
        let mut paragraphs = if is_unsolved { Vec::new() } else { context.input(finding) };
        let results = context.observation.results.iter().map(|result| context.compare(result));
        paragraphs.extend((!is_unsolved).then(|| results.collect()));
        if let Some(part) = context.found_wrong_late.filter(|_| finding.only_when.is_empty()) {
            paragraphs.push(format!("So part {} fails too, if only on this input.\n", part as u8));
        }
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
        match self.observation.run.is_function {
            true => format!("the option {name} = {value}"),
            false => format!("--{name} {value}"),
        }
    }

    /// What to change in a solver that could not be tested.
    fn remedy(&self, obstacle: Obstacle) -> String {
        const CALL: &str = "If it only defines functions, call them at its end or from the command: \
            `python3 -c 'import sys, day; print(day.solve(sys.stdin.read()))'\n\
            node -p 'require(\"./day.js\").solve(fs.readFileSync(0, \"utf8\"))'`";
        const READ: &str = "If it reads a file by a relative path, name that with --input-file PATH. If it \
            takes a path as an argument, write {} for it. Otherwise have it read standard input.";
        let remedy = match (obstacle, self.observation.run.is_function) {
            (Obstacle::NeverStarted | Obstacle::AlwaysCrashes, _) => {
                "Mend this error first.".into()
            }
            (Obstacle::PrintsNothing, true) => "Return a number, or a pair for both parts.".into(),
            (Obstacle::PrintsNothing, false) => format!("Have it print its answers. {CALL}"),
            (Obstacle::IsConstant, _) | (_, true) => {
                "Have it work on the text that it is given.".into()
            }
            (Obstacle::CrashesUnsupplied, _) => {
                format!("{READ} If it stopped for another reason, mend that first.")
            }
            (Obstacle::MissesFile, _) => format!("Perhaps the path is an absolute one. {READ}"),
            (Obstacle::IgnoresInput, _) => format!(
                "{READ} Perhaps its input is pasted into the code, compiled in, or at an absolute path."
            ),
        };
        wrap(&remedy, "").trim_end().to_owned() + "\n"
    }

    fn advice(&self, finding: &Finding) -> Option<String> {
        let is_unseen = |result: &&PartResult| !result.part.of(self.was_seen_right);
        let unsolved = self.observation.results.iter().filter(is_unseen).count();
        let other = finding.part.of([Part::Two, Part::One]);
        // The number may be some other count, which the solver prints beside its only answer.
        let is_unnamed = |found: &Found| {
            !found.line.to_lowercase().contains("part") && found.line.contains(char::is_alphabetic)
        };
        let is_guess = unsolved == 1
            && !finding.part.of(self.was_seen_right)
            && self.observation.first_wrong().found.as_ref().is_some_and(is_unnamed);
        if finding.failure == Failure::Crash && self.fails_assertion() {
            Some(
                "If the assertion holds the answer to your own input, take it out for the check. If \
                 it is about an example, the example's file must be there."
                    .into(),
            )
        } else if (finding.failure == Failure::NoAnswer || is_guess)
            && self.observation.results.len() == 2
        {
            let part = if unsolved == 2 { "1".to_owned() } else { (other as u8).to_string() };
            let alone = if unsolved == 2 { ", or 2" } else { "" };
            Some(format!("If it solves one part only, add {}{alone}.", self.option("part", part)))
        } else {
            None
        }
    }

    fn input(&self, finding: &Finding) -> Vec<String> {
        let case = &self.observation.case;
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
            let place = if self.observation.run.is_function { "The report" } else { "--json" };

            let comma = if self.is_shrunk { "," } else { "" };
            let sentences =
                format!("{size}{endings}{comma} has {}. {place} has it as `input`.", case.size());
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
        let lines =
            self.observation.results.iter().filter_map(|PartResult { part, found, .. }| {
                let found = found.as_ref()?;
                Some(format!(
                    "part {}: {} from `{}`\n",
                    *part as u8,
                    found.answer,
                    found.line.trim()
                ))
            });
        let lines = block(&String::from_iter(lines), "");
        let paragraph = format!("The numbers taken, on the first input:\n{lines}");
        Vec::from_iter((!self.observation.run.is_function).then_some(paragraph))
    }

    fn streams(&self) -> Vec<String> {
        let run = &self.observation.run;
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
            .and_then(|floor| Scene::floor(&floor, Orientation::Pointy)),
        Job::Peel => Peeling::read(&text, &Default::default())
            .and_then(|peeling| Scene::peel(&peeling, 0, &runtime)),
    };
    scene.and_then(|scene| scene.to_text(COLUMNS)).ok()
}

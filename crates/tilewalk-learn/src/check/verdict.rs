//! A [`Report`] in words, up to the end of its verdict.

use std::fmt;

use super::condition::Condition;
use super::failure::Failure;
use super::observation::Obstacle;
use super::report::{Context, Finding, Report};
use super::run::Ending;
use crate::mistakes::Job;
use crate::prose::{list, without_colors, wrap};

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.verdict(), without_colors(&self.evidence()))
    }
}

impl Report {
    /// The first lines of the text, which are known before the shrinking.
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
                let word = if finding.delivered { "Failed" } else { "Not tested" };
                sentences.push(format!("{word}: {}.", context.headline(finding)));
                sentences.extend(self.by_part(finding));
                sentences.extend(context.assumptions(&finding.only_when));
            }
        }
        if let Some(size) = &context.other_timeout {
            sentences.push(format!("The solver also ran out of time, on an input of {size}."));
        }
        if self.reversed {
            sentences.push("Mind the order: the solver prints the answer to part 2 first, and then that to part 1.".into());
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

    fn by_part(&self, finding: &Finding) -> Option<String> {
        let all_wrong = self.parts.values().all(|&is_right| !is_right);
        let verdicts = self.parts.iter().map(|(&part, &is_right)| {
            let verdict = match self.context.first_failures.get(&part) {
                _ if is_right => "is right on every input tried",
                Some(Failure::NoAnswer) => "has no answer",
                Some(Failure::Timeout) => "ran out of time",
                Some(Failure::Crash | Failure::EndlessOutput) => "did not finish",
                _ => "is wrong",
            };
            format!("Part {} {verdict}.", part as u8)
        });
        // Where nothing is right, only a bug in the logic makes the parts worth naming.
        let is_telling = finding.failure == Failure::WrongAnswer || !all_wrong;
        (self.parts.len() > 1 && finding.only_when.is_empty() && is_telling)
            .then(|| Vec::from_iter(verdicts).join(" "))
    }
}

impl Context {
    fn headline(&self, finding: &Finding) -> String {
        let status = finding.status.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
        let verb = if self.observation.run.is_function { "returned" } else { "printed" };
        match (self.obstacle, &self.observation.run.ending) {
            (Some(Obstacle::NeverStarted), _) => {
                "the solver never started, so its answers were not tested".into()
            }
            (Some(Obstacle::MissesFile), _) => {
                "the input did not reach the solver, which looks for a file that is not there"
                    .into()
            }
            (Some(Obstacle::IgnoresInput), _) => {
                "the input did not reach the solver, which gave the same numbers for each".into()
            }
            (Some(Obstacle::IsConstant), _) => {
                format!("the solver {verb} the same numbers for each input")
            }
            (Some(Obstacle::CrashesUnsupplied), _) => {
                format!("the input did not reach the solver before it stopped{status}")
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
            (_, Ending::Crashed(_)) if self.observation.first_wrong().is_right() => {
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

    pub(super) fn fails_assertion(&self) -> bool {
        self.observation.run.stderr.to_lowercase().contains("assert")
    }

    fn assumptions(&self, only_when: &[Condition]) -> Vec<String> {
        let traits = only_when.iter().map(|condition| match (condition, self.job) {
            (Condition::FinalNewline, _) => "has no final line break",
            (Condition::NotSquare, _) => "is square",
            (Condition::AllCellsGone, Job::Flip) => "keeps a tile black",
            (Condition::AllCellsGone, _) => "keeps a cell to the end",
            (Condition::TinyInput, _) => "is not tiny",
            (Condition::LargeInput, _) => "is well below the puzzle's size",
        });
        let mut sentences = vec![match only_when {
            [Condition::FinalNewline] => "Right on every input without a final line break.".into(),
            _ => format!("Right on every input tried that {}.", list(traits)),
        }];
        if !only_when.contains(&Condition::LargeInput) {
            let lenient =
                if self.observation.run.is_function { "the option lenient" } else { "--lenient" };
            sentences.push(format!(
                "That is an assumption, which your own input may well meet. To judge the logic \
                 alone, add {lenient}."
            ));
        }
        if only_when.is_empty() { Vec::new() } else { sentences }
    }
}

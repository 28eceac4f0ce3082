//! `tilewalk check`: runs a program for the library's check, and brings each input to it.

mod candidates;
mod copier;
mod delivery;
mod folders;
mod input_search;
mod left_out;
mod paths;
mod process;
mod process_tree;
mod program;
mod project;
mod temporary_copy;
mod watchdog;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Serialize;
use tilewalk::check::{self, Report, Run, Sample, Solver};
use tilewalk::mistakes::Job;
use tilewalk_frontend::Request;

use super::explain::{despite_closed_pipe, highlight};
use crate::progress;
use crate::session::Session;
use delivery::Delivery;
use process::Supervisor;
use program::Program;

/// The suite may take this long, or that share of a longer timeout. Only a slow solver needs it all.
const SUITE_TIME: Duration = Duration::from_secs(7);
const SUITE_SHARE: f64 = 0.7;

/// The shrinking and the diagnosis may each take this long, and two timeouts more.
const STAGE_TIME: Duration = Duration::from_secs(20);

/// Test a puzzle solver in any language, and find the smallest input that it gets wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    tilewalk check peel -- python3 day04.py\n  \
    tilewalk check walk --part 1 -- ./solver {}    (in PowerShell, write '{}')\n\n\
    The solver runs in a temporary copy of its folder. It may read standard input, the file that \
    {} stands for, or a file of its own.\n\
    The exit code is 0 if the solver passes, 1 if it fails, and 2 if it cannot be run.")]
pub(crate) struct Args {
    /// The puzzle
    #[arg(value_parser = super::explain::jobs())]
    job: Job,
    /// The parts to judge
    #[arg(long, default_value = "both", value_parser = ["1", "2", "both"])]
    part: String,
    /// The file that the solver reads, if it is not found by itself; yours is left as it is
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath)]
    input_file: Option<PathBuf>,
    /// Judge the logic alone, on inputs shaped like the puzzle's
    #[arg(long)]
    lenient: bool,
    /// Show the input that fails as it is
    #[arg(long)]
    no_shrink: bool,
    /// Also try each input with CRLF, and without its final line break
    #[arg(long)]
    messy: bool,
    /// Chooses the random inputs: a number, or any word
    #[arg(long, default_value = "0", value_name = "S")]
    seed: String,
    /// The time that the solver has for one input
    #[arg(long, default_value = "10", value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Duration,
    /// The solver's command, which is run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// The library's report, with what only the command knows.
#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    report: Report,
    left_out: Vec<String>,
    /// The whole report in words.
    text: String,
}

/// Returns whether the solver passed.
pub(crate) fn run(args: &Args, session: &Session) -> Result<bool> {
    let supervisor = Supervisor::new().context("cannot prepare to run the solver")?;
    let outcome = examine(args, &supervisor, session);
    supervisor.finish()?;
    let outcome = outcome?;
    despite_closed_pipe(match session.json {
        true => session.report(&outcome, &[]),
        false => {
            session.print(&(outcome.report.evidence() + &left_out::describe(&outcome.left_out)))
        }
    })?;
    Ok(outcome.report.passed)
}

/// Runs the check, and prints its verdict.
fn examine(args: &Args, supervisor: &Supervisor, session: &Session) -> Result<Outcome> {
    let options = args.request().for_check(&session.runtime)?;
    let spinner = progress::spinner("finding out how the solver takes its input");
    let mut program = Program::new(&args.command, args.job, args.timeout, supervisor)?;
    let sample = Sample::new(args.job, &options)?;
    // The time for copying does not count as the solver's.
    let find = |program: &mut Program| {
        let started = Instant::now();
        input_search::find(program, &sample, args.input_file.as_deref())
            .map(|found| (started, found))
    };
    let (mut started, (mut delivery, mut first)) = find(&mut program)?;
    let missed = candidates::missing_files(first.missing_file().unwrap_or_default(), &program);
    if program.copy_more_after(&first, &sample, missed)? {
        (started, (delivery, first)) = find(&mut program)?;
    }
    drop(spinner);
    let forms = if args.messy { 3 } else { 1 };
    let allowed = SUITE_TIME.max(args.timeout.mul_f64(SUITE_SHARE)).saturating_mul(forms);
    let first = Some((sample.text, first));
    let (is_supplied, delivery) = (delivery.is_some(), delivery.unwrap_or(Delivery::AsCommanded));
    let mut solver =
        TimedSolver { program, delivery, is_supplied, first, started, allowed, args, session };
    let mut report = check::check_solver(args.job, &mut solver, &options)?;
    if report.passed {
        solver.print_verdict(&report);
    }
    report.input_file = solver.delivery.input_file(&solver.program.project.folder);
    let left_out = left_out::list(&report, &solver.program);
    Ok(Outcome { text: format!("{report}{}", left_out::describe(&left_out)), left_out, report })
}

impl Args {
    fn request(&self) -> Request {
        Request {
            part: self.part.parse().ok(),
            messy: Some(self.messy),
            lenient: Some(self.lenient),
            shrink: Some(!self.no_shrink),
            seed: Some(self.seed.clone()),
            ..Request::default()
        }
    }
}

/// The program as the library sees it.
struct TimedSolver<'a> {
    program: Program<'a>,
    delivery: Delivery,
    is_supplied: bool,
    /// The run that settled the delivery, with its input, which the check will ask for again.
    first: Option<(String, Run)>,
    /// When the present stage began, and how long it may take.
    started: Instant,
    allowed: Duration,
    args: &'a Args,
    session: &'a Session,
}

impl TimedSolver<'_> {
    fn print_verdict(&self, report: &Report) {
        if !self.session.json {
            let verdict = report.verdict();
            let word = verdict.split(':').next().unwrap_or_default();
            let verdict = highlight(&verdict, word, report.passed);
            // If printing fails, it does so again with the evidence, where that is dealt with.
            let _ = self
                .session
                .print(&(verdict + &self.delivery.describe(&self.program.project.folder)));
        }
    }
}

impl Solver for TimedSolver<'_> {
    fn run(&mut self, input: &str) -> tilewalk::Result<Run> {
        match self.first.take_if(|(text, _)| text == input) {
            Some((_, run)) => Ok(run),
            None => Ok(self.program.run(input, &self.delivery)?),
        }
    }

    fn is_out_of_time(&self) -> bool {
        self.started.elapsed() > self.allowed
    }

    fn is_supplied(&self) -> bool {
        self.is_supplied
    }

    fn on_verdict(&mut self, report: &Report) {
        self.print_verdict(report);
    }

    fn on_stage(&mut self) {
        self.started = Instant::now();
        self.allowed = STAGE_TIME.saturating_add(self.args.timeout.saturating_mul(2));
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected seconds, such as 2 or 0.5")
}

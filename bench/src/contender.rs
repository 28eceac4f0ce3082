//! The programs that race, and how one run of each is measured.

use std::env;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wait4::Wait4;

use crate::inputs::Input;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Program {
    /// One of our jobs, timed inside the [worker](crate::worker).
    Library(&'static str),
    /// A baseline in Rust, likewise.
    Baseline(&'static str),
    /// The whole `tilewalk` process, with these arguments and `COUNT` among them replaced.
    Process(&'static str),
    /// One of our jobs in the JavaScript package, under Node.
    Wasm(&'static str),
    /// A way to peel in bench/peel.py.
    Python(&'static str),
    /// bgolly with these arguments and `COUNT` among them replaced, less its time to load the file.
    Golly(&'static str),
    /// The same for the whole process.
    GollyProcess(&'static str),
    /// lifelib under a rule, as it spells that, timed inside bench/lifelib_run.py.
    Lifelib(&'static str),
    /// `gol_engines_cli` on its HashLife for one thread, by the wall clock and without loading.
    GolEngines,
    Cat,
    /// A process that does nothing.
    True,
}

/// A program with its work and its settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contender {
    /// Tells it from the others of its row, where the heading does not.
    pub(crate) label: &'static str,
    pub(crate) program: Program,
    pub(crate) input: Input,
    /// Days, generations, or the k of a core.
    pub(crate) count: u64,
    /// The level of vector instructions; `None` is the best that the processor has.
    pub(crate) simd: Option<&'static str>,
    pub(crate) cores: Cores,
    /// Whether it is built from the commit that the working tree is compared with.
    pub(crate) is_old: bool,
}

/// How many cores do the work, and by which clock that is measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cores {
    /// One thread, by its CPU time.
    One,
    /// So many threads, by the wall clock.
    Threads(usize),
    /// Two processes of one thread do the work twice. Each counts for half of the wall time.
    TwoProcesses,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) seconds: f64,
    pub(crate) peak_bytes: u64,
    /// Empty for those that solve nothing.
    pub(crate) answers: Vec<u64>,
}

impl Contender {
    /// One run, or `None` if this machine lacks what it takes.
    pub(crate) fn run(&self) -> Result<Option<Run>> {
        if self.cores != Cores::TwoProcesses {
            return self.run_alone();
        }
        let (first, second) = thread::scope(|scope| {
            let second = scope.spawn(|| self.run_alone());
            (self.run_alone(), second.join().expect("a run does not panic"))
        });
        let both = first?.zip(second?);
        Ok(both.map(|(first, second)| Run {
            seconds: (first.seconds + second.seconds) / 4.0,
            ..first
        }))
    }

    fn run_alone(&self) -> Result<Option<Run>> {
        let files = self.input.files();
        let Some(program) = self.executable() else { return Ok(None) };
        if !files.iter().all(|file| file.exists()) {
            return Ok(None);
        }
        let count = self.count.to_string();
        let threads = if let Cores::Threads(threads) = self.cores { threads } else { 1 };
        let run = |args: &str| {
            let mut command = Command::new(&program);
            command.args(args.split_whitespace()).args(&files);
            command.env("TILEWALK_SIMD", self.simd.unwrap_or_default());
            self.measure(&mut command)
        };
        let golly = |args: &str, end: &str| {
            let mut command = Command::new(&program);
            // The names of its algorithms have spaces.
            let args = args.split(' ').map(|arg| arg.replace("COUNT", &count).replace('_', " "));
            self.measure(command.args(args).args(["-m", end]).args(&files))
        };
        Ok(Some(match self.program {
            Program::Library(job) | Program::Baseline(job) => {
                let clock = if self.cores == Cores::One { "cpu" } else { "wall" };
                self_timed(run(&format!("--worker {job} {clock} {threads} {count}"))?)?
            }
            Program::Wasm(job) => self_timed(run(&format!("web/bench.mjs {job} {count}"))?)?,
            Program::Python(way) => self_timed(run(&format!("bench/peel.py {way}"))?)?,
            Program::Process(args) => {
                let args = args.replace("COUNT", &count);
                with_json(run(&format!("{args} --json --threads {threads}"))?)?
            }
            Program::Lifelib(rule) => {
                self_timed(run(&format!("bench/lifelib_run.py {rule} {count}"))?)?
            }
            Program::Golly(args) => {
                let (loading, _) = golly(args, "0")?;
                let whole = with_population(golly(args, &count)?)?;
                Run { seconds: (whole.seconds - loading.seconds).max(1e-4), ..whole }
            }
            Program::GollyProcess(args) => with_population(golly(args, &count)?)?,
            Program::GolEngines => self.gol_engines(&program, &files)?,
            Program::Cat | Program::True => run("")?.0,
        }))
    }

    /// The task that starts us names the programs that it could get.
    fn executable(&self) -> Option<PathBuf> {
        let named = |variable: &str| env::var_os(variable).map(PathBuf::from);
        let built = |name: &str| {
            let ours = || env::current_exe().ok()?.parent().map(Path::to_owned);
            let folder = if self.is_old { named("BENCH_COMMIT_BUILD") } else { ours() }?;
            Some(folder.join(name).with_extension(env::consts::EXE_EXTENSION))
                .filter(|path| path.exists())
        };
        match self.program {
            Program::Library(_) | Program::Baseline(_) => built("tilewalk-bench"),
            Program::Process(_) => built("tilewalk"),
            Program::Wasm(_) => named("BENCH_NODE"),
            Program::Python(_) => named("BENCH_PYTHON"),
            Program::Golly(_) | Program::GollyProcess(_) => named("BENCH_BGOLLY"),
            Program::Lifelib(_) => named("BENCH_LIFELIB"),
            Program::GolEngines => named("BENCH_GOL_ENGINES"),
            Program::Cat => cfg!(unix).then(|| "cat".into()),
            Program::True => cfg!(unix).then(|| "true".into()),
        }
    }

    /// Clearing its table takes longer than most runs, and the times that it prints are coarse. So
    /// this takes the time between two of its lines.
    fn gol_engines(&self, program: &Path, files: &[PathBuf]) -> Result<Run> {
        let args = "update --engine hashlife-st --mem-limit-gib 2 --workers 1 --population \
                    --output target/bench/gol_engines.mc --gens-log2";
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).arg(self.count.ilog2().to_string()).args(files);
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let out = BufReader::new(child.stdout.take().context("it has no output")?);
        let lines: Vec<_> =
            out.lines().map_while(Result::ok).map(|it| (it, Instant::now())).collect();
        let end = child.wait4()?;
        ensure!(end.status.success(), "{command:?} failed");
        let line = |start: &str| {
            lines
                .iter()
                .find(|it| it.0.starts_with(start))
                .with_context(|| format!("no line has `{start}`"))
        };
        let seconds = (line("Updated pattern")?.1 - line("Loaded pattern")?.1).as_secs_f64();
        let run = Run { seconds, peak_bytes: end.rusage.maxrss, answers: Vec::new() };
        with_population((run, line("Population")?.0.clone()))
    }

    /// Times a whole process, and returns what it printed.
    fn measure(&self, command: &mut Command) -> Result<(Run, String)> {
        let out = if self.program == Program::Cat { Stdio::null() } else { Stdio::piped() };
        // The peers talk there even when all is well, and an older commit may lack a flag.
        let is_talkative = matches!(
            self.program,
            Program::Golly(_) | Program::GollyProcess(_) | Program::Lifelib(_)
        );
        if self.is_old || is_talkative {
            command.stderr(Stdio::null());
        }
        let start = Instant::now();
        let mut child =
            command.stdout(out).spawn().with_context(|| format!("cannot start {command:?}"))?;
        let mut printed = String::new();
        if let Some(mut out) = child.stdout.take() {
            out.read_to_string(&mut printed)?;
        }
        let end = child.wait4()?;
        let (cpu, wall) = (end.rusage.utime + end.rusage.stime, start.elapsed());
        ensure!(end.status.success(), "{command:?} failed");
        let seconds = if self.cores == Cores::One { cpu } else { wall }.as_secs_f64();
        Ok((Run { seconds, peak_bytes: end.rusage.maxrss, answers: Vec::new() }, printed))
    }
}

/// For a process that prints its own time, then its answers.
fn self_timed((run, printed): (Run, String)) -> Result<Run> {
    let mut words = printed.split_whitespace();
    let seconds = words.next().context("no time was printed")?.parse()?;
    Ok(Run { seconds, answers: words.map(str::parse).collect::<Result<_, _>>()?, ..run })
}

fn with_json((run, printed): (Run, String)) -> Result<Run> {
    let result: Value = serde_json::from_str(&printed)?;
    let keys = ["distance", "furthest", "black", "accessible", "removed", "population"];
    Ok(Run { answers: keys.iter().filter_map(|key| result[key].as_u64()).collect(), ..run })
}

fn with_population((run, printed): (Run, String)) -> Result<Run> {
    let population = printed.split_whitespace().last().context("no population was printed")?;
    Ok(Run { answers: vec![population.replace([',', '_'], "").parse()?], ..run })
}

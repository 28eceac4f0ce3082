//! One timed run inside a process: `--worker JOB CLOCK THREADS COUNT FILE...`.
//!
//! It prints the seconds per file, then the answers summed over the files. `CLOCK` is `cpu` or
//! `wall`. `COUNT` is the number of days or of generations, or for `core` the k.

use std::fs;
use std::hint::black_box;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tilewalk::{
    Engine, EvolveOptions, FlipOptions, Input, Lattice, PeelOptions, Runtime, Universe, WalkOptions,
};

use crate::baselines;

/// Quick jobs are repeated for this long, to warm the caches and get past the clock's grain.
const REPEAT_TIME: Duration = Duration::from_millis(60);

pub(crate) fn run(job: &str, args: &[String]) -> Result<()> {
    let [clock, threads, count, files @ ..] = args else {
        bail!("expected CLOCK THREADS COUNT FILE...")
    };
    let clock = if clock == "cpu" { cpu_time } else { wall_time };
    let (runtime, count) = (Runtime::new().threads(threads.parse()?), count.parse()?);
    let (seconds, answers) = if job == "evolve" {
        // Loading is left out, as it is for bgolly.
        let options = EvolveOptions::new().engine(Engine::Chunks).runtime(runtime.clone());
        let start = Universe::read(Input::open(&files[0])?, &options)?;
        time(clock, || {
            let mut universe = start.clone();
            universe.advance(count)?;
            Ok(vec![universe.population().try_into()?])
        })?
    } else {
        let texts = files.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
        time(clock, || {
            let mut sums = Vec::new();
            for text in &texts {
                let answers = solve(job, black_box(text), count, &runtime)?;
                sums.resize(answers.len(), 0);
                sums.iter_mut().zip(answers).for_each(|(sum, answer)| *sum += answer);
            }
            Ok(sums)
        })?
    };
    let answers: Vec<_> = answers.iter().map(u64::to_string).collect();
    println!("{} {}", seconds / files.len() as f64, answers.join(" "));
    Ok(())
}

/// The median time of some runs of `work`, and its answers.
fn time(clock: fn() -> Duration, work: impl Fn() -> Result<Vec<u64>>) -> Result<(f64, Vec<u64>)> {
    let (first, mut times) = (clock(), Vec::new());
    loop {
        let start = clock();
        let answers = work()?;
        times.push(clock() - start);
        if clock() - first > REPEAT_TIME {
            times.sort();
            return Ok((times[(times.len() - 1) / 2].as_secs_f64(), answers));
        }
    }
}

fn wall_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[cfg(unix)]
fn cpu_time() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Windows counts CPU time too coarsely for work this short.
#[cfg(not(unix))]
fn cpu_time() -> Duration {
    wall_time()
}

fn solve(job: &str, text: &[u8], count: u64, runtime: &Runtime) -> Result<Vec<u64>> {
    let peel = |options: PeelOptions| -> Result<Vec<u64>> {
        let peel = tilewalk::peel(text, &options.runtime(runtime.clone()))?;
        Ok(vec![peel.accessible, peel.removed])
    };
    Ok(match job {
        "walk" => {
            let walk = tilewalk::walk(text, &WalkOptions::new().runtime(runtime.clone()))?;
            vec![walk.distance, walk.furthest]
        }
        "flip" => vec![
            tilewalk::flip(text, &FlipOptions::new().days(count).runtime(runtime.clone()))?.black,
        ],
        "peel" => peel(PeelOptions::new())?,
        "core" => {
            peel(PeelOptions::new().lattice(Lattice::VonNeumann).min_neighbors(count.try_into()?))?
        }
        "plain" => baselines::plain_walk(text).context("bad step")?.into(),
        "table" => baselines::table_walk(text).into(),
        "hexx" => vec![baselines::hexx_flip(text, count).context("bad step")?],
        _ => bail!("no job is called {job}"),
    })
}

//! Runs the rows of a table, and words their results in Markdown.

use std::{fs, thread};

use anyhow::{Context, Result};

use crate::contender::{Contender, Run};
use crate::race::{self, Estimate};
use crate::table::{Column, Table};

/// A sentence on what the run was made on.
pub(crate) fn machine() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let name = name.map_or(std::env::consts::ARCH, |(_, name)| name);
    let cores = thread::available_parallelism().map_or(1, usize::from);
    format!("The machine has {cores} cores of {name}, {}.", vector_instructions())
}

fn vector_instructions() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    match (is_x86_feature_detected!("avx2"), is_x86_feature_detected!("avx512vbmi2")) {
        (true, true) => return "with AVX2 and AVX-512",
        (true, false) => return "with AVX2 but no AVX-512",
        _ => {}
    }
    "without AVX2, so its own best instructions stand in for that"
}

/// Prints each row as soon as it has run, and returns them all.
pub(crate) fn table(table: &Table, is_once: bool) -> Result<String> {
    let mut lines = Vec::new();
    let mut add = |line: String| {
        println!("{line}");
        lines.push(line);
    };
    let line = |first: &str, cells: Vec<String>| format!("| {first} | {} |", cells.join(" | "));
    add(line("Work", table.columns.iter().map(|(heading, _)| heading.clone()).collect()));
    add(line("---", vec!["---".into(); table.columns.len()]));

    let mut speeds = vec![Vec::new(); table.columns.len()];
    for row in &table.rows {
        let runs = race::run(&row.contenders, is_once).context(row.name.to_owned())?;
        let cells = table.columns.iter().map(|&(_, column)| cell(column, &row.contenders, &runs));
        add(line(row.name, cells.map(|cell| cell.unwrap_or("not run".into())).collect()));
        for (speeds, &(_, column)) in speeds.iter_mut().zip(&table.columns) {
            if let Column::Speed(ours, theirs) = column {
                speeds.extend(Estimate::of_speed(&runs[ours], &runs[theirs]).map(|it| it.median));
            }
        }
    }
    if table.has_mean {
        let mean = |speeds: &Vec<f64>| match speeds.len() {
            0 => String::new(),
            count => faster(speeds.iter().product::<f64>().powf(1.0 / count as f64)),
        };
        add(line("the geometric mean", speeds.iter().map(mean).collect()));
    }
    Ok(lines.join("\n"))
}

fn cell(column: Column, contenders: &[Contender], runs: &[Vec<Run>]) -> Option<String> {
    let with_spread = |estimate: Option<Estimate>, word: fn(f64) -> String| {
        estimate
            .map(|Estimate { median, spread }| format!("{} ±{:.0}%", word(median), spread * 100.0))
    };
    let time_of = |who: usize| with_spread(Estimate::of_time(&runs[who]), time);
    let speed_of = |ours: usize, theirs: usize| Estimate::of_speed(&runs[ours], &runs[theirs]);
    match column {
        Column::Time(who) => time_of(who),
        Column::LabelAndTime(who) if contenders[who].label.is_empty() => time_of(who),
        Column::LabelAndTime(who) => Some(format!("{}: {}", contenders[who].label, time_of(who)?)),
        Column::Memory(who) => {
            let peak = runs[who].iter().map(|run| run.peak_bytes).max()?;
            Some(format!("{} MiB", peak.div_ceil(1 << 20)))
        }
        Column::Speed(ours, theirs) => with_spread(speed_of(ours, theirs), faster),
        Column::Ratio(ours, theirs) => {
            with_spread(speed_of(ours, theirs), |ratio| format!("{}x", digits(ratio)))
        }
    }
}

fn time(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{} s", digits(seconds)),
        1e-3.. => format!("{} ms", digits(seconds * 1e3)),
        _ => format!("{} µs", digits(seconds * 1e6)),
    }
}

fn faster(speed: f64) -> String {
    match speed {
        1.0.. => format!("{}x faster", digits(speed)),
        _ => format!("{}x slower", digits(1.0 / speed)),
    }
}

fn digits(value: f64) -> String {
    format!("{value:.0$}", if value < 3.0 { 2 } else { usize::from(value < 30.0) })
}

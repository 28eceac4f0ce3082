//! `check` on real solvers: right ones, wrong ones, and ones that misbehave.

use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, Output};
use std::thread::sleep;
use std::time::Duration;

use crate::solvers::awk;
use crate::support::{json, stderr, tilewalk};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

fn check(flags: &[&str], solver: &[String]) -> Output {
    let solver = solver.iter().map(String::as_str);
    tilewalk(["check"].iter().chain(flags).copied().chain(["--"]).chain(solver))
}

fn failure(flags: &[&str], solver: &[String]) -> Value {
    // A long timeout gives every input its turn, on a busy machine too.
    let has_timeout = flags.contains(&"--timeout");
    let more = if has_timeout { &["--json"][..] } else { &["--json", "--timeout=600"] };
    let output = check(&[flags, more].concat(), solver);
    assert_eq!(output.status.code(), Some(1), "{solver:?}: {}", stderr(&output));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&report["passed"], &report["minimal"]), (&json!(false), &json!(true)));
    report
}

/// A script that has the argument as `$1`, and `solve`, which gets both parts of a walk right.
fn sh(script: &str, argument: impl AsRef<Path>) -> Vec<String> {
    let script = format!(r#"solve() {{ "$0" walk | sed -n 2,3p; }}; {script}"#);
    ["sh", "-c", &script, env!("CARGO_BIN_EXE_tilewalk"), argument.as_ref().to_str().unwrap()]
        .map(String::from)
        .into()
}

/// The steps or cells in a report's input. Each step has one `e` or `w`, or else stands alone.
fn size(job: &str, report: &Value) -> usize {
    let input = report["input"].as_str().unwrap();
    if job == "walk" {
        input.split(',').count()
    } else {
        input.matches(['e', 'w', '@', '.']).count()
    }
}

#[test]
fn right_solvers_pass() {
    let from_file = [awk("walk", "none", 0), vec!["{}".into()]].concat();
    let both_days =
        r#"for days in 0 100; do "$0" flip "${1#--input=}" --days $days | tail -1; done"#;
    let runs = [
        (&["walk", "--messy"][..], from_file),
        (&["walk", "--part", "2", "--seed", "18446744073709551615"], awk("walk", "none", 0)),
        (&["flip", "--part", "1"], awk("flip", "none", 0)),
        (&["flip"], sh(both_days, "--input={}")),
        (&["peel"], awk("peel", "none", 0)),
    ];
    for (flags, solver) in runs {
        let report = json(&check(&[flags, &["--json", "--timeout=600"]].concat(), &solver));
        assert!(report["passed"] == true && report["cases"].as_u64() > Some(40), "{report}");
    }
}

#[test]
fn known_mistakes_are_caught_on_small_inputs_and_named() {
    let bugs = [
        ("walk", "last-step-dropped last-step-added manhattan-distance chebyshev-distance"),
        ("walk", "offset-parity directions-ignored furthest-by-other-metric final-for-furthest"),
        ("walk", "king-moves axis-ignored wrong-sign missing-abs steps-sorted"),
        ("flip --part 2", "lone-tile-stays floor-too-small unknown-tiles-skipped"),
        ("peel", "bounds-off-by-one queued-twice"),
        ("flip", "never-flipped-back blank-line square-grid"),
        ("flip --part 2", "one-day-too-many one-day-too-few"),
        ("peel", "empty-cells-counted threshold-off-by-one own-neighbor four-neighbors"),
        ("peel", "removed-during-scan negative-index-wraps remaining-for-removed one-round-only"),
    ];
    for (flags, bug) in
        bugs.iter().flat_map(|(flags, bugs)| bugs.split(' ').map(|bug| (*flags, bug)))
    {
        let flags = Vec::from_iter(flags.split(' '));
        let (job, report) = (flags[0], failure(&flags, &awk(flags[0], bug, 100)));
        let is_named = report["mistakes"].as_array().unwrap().iter().any(|it| it["id"] == bug);
        assert!(
            is_named && report["doubtful"] == false && size(job, &report) <= 9,
            "{bug}: {report}"
        );
    }
}

#[test]
fn other_bugs_are_caught_on_small_inputs_and_named_only_if_a_model_fits() {
    let bugs = [
        ("walk", "third-axis-unsigned", Some("missing-abs")),
        ("walk", "turns-lost", None),
        ("walk", "clamped", None),
        ("flip", "repeats-skipped", None),
        ("flip", "reference-tile-skipped", None),
        ("peel", "first-row-unseen", Some("bounds-off-by-one")),
        ("peel", "square-assumed", None),
        ("peel", "two-rounds-only", Some("stops-early")),
    ];
    for (job, bug, named) in bugs {
        let report = failure(&[job], &awk(job, bug, 100));
        assert!(report["failure"] == "wrong-answer" && size(job, &report) <= 9, "{bug}: {report}");
        assert_ne!(report["expected"], report["got"]);
        assert_eq!(report["mistakes"][0]["id"].as_str(), named, "{bug}: {report}");
    }
}

#[test]
fn mistakes_that_always_give_the_same_numbers_are_both_described() {
    let twins = [
        ("walk", "half-steps", ["(|x|+|y|)/2", "max(|q|,|r|)"]),
        ("peel", "mark-counted", ["mark of a removed cell", "not repeated"]),
        ("peel", "own-neighbor", ["its own neighbor", "threshold is off by one"]),
    ];
    for (job, bug, phrases) in twins {
        let mistakes = failure(&[job], &awk(job, bug, 0))["mistakes"].to_string();
        assert!(phrases.iter().all(|phrase| mistakes.contains(phrase)), "{bug}: {mistakes}");
    }
}

#[test]
fn a_mistake_that_fits_by_chance_is_not_named() {
    let report = failure(&["walk"], &awk("walk", "clamped", 0));
    assert_eq!(report["mistakes"], json!([]));
    assert_eq!(report["doubtful"], true);
}

#[test]
fn line_ends_are_tested_only_when_asked_for() {
    let solver = awk("walk", "carriage-return-kept", 0);
    assert!(check(&["walk"], &solver).status.success());
    assert_eq!(failure(&["walk", "--messy"], &solver)["input"], "se\r\n");
    let needs_newline = sh(r#"read -r path && echo "$path" | solve"#, "");
    assert_eq!(failure(&["walk", "--messy"], &needs_newline)["input"], "se");
}

#[test]
fn a_seed_repeats_a_run() {
    let inputs = |seed: &str| {
        let log = tempfile::NamedTempFile::new().unwrap();
        let script = r#"tee -a "$1" | solve"#;
        assert!(
            check(&["walk", "--timeout=600", "--seed", seed], &sh(script, &log)).status.success()
        );
        fs::read(&log).unwrap()
    };
    assert!(inputs("1") == inputs("1") && inputs("1") != inputs("2"));
}

#[test]
fn misbehavior_is_reported_as_such() {
    let scripts = [
        ("echo oops >&2; exit 3", "crash"),
        ("echo 1; echo 1; kill -KILL $$", "crash"),
        ("yes", "endless-output"),
        ("yes >&2", "endless-output"),
        ("echo done", "no-answer"),
    ];
    for (script, fault) in scripts {
        let report = failure(&["walk"], &sh(script, ""));
        assert_eq!((&report["failure"], &report["got"]), (&json!(fault), &Value::Null), "{script}");
    }
    let huge = "9".repeat(40);
    assert_eq!(failure(&["walk", "--part", "1"], &sh("echo $1", &huge))["got"], huge);
}

#[test]
fn a_crash_is_shrunk_too() {
    let script = r#"grep -q 'nw.*nw.*nw.*se' "$1" && exit 7; solve < "$1""#;
    let report = failure(&["walk"], &sh(script, "{}"));
    assert_eq!(
        (&report["input"], &report["status"]),
        (&json!("nw,nw,nw,se\n"), &json!("exit status: 7"))
    );
}

#[test]
fn a_command_that_cannot_run_is_an_error() {
    let output = check(&["walk"], &["no-such-solver; echo 1".into()]);
    assert_eq!(output.status.code(), Some(2));
    assert!(stderr(&output).contains("cannot run \"no-such-solver; echo 1\""));
    assert!(stderr(&check(&["walk"], &["Cargo.toml".into()])).contains("interpreter"));
}

#[test]
fn an_array_that_wraps_around_is_caught() {
    let report = failure(&["flip", "--part", "1"], &awk("flip", "rows-wrap", 0));
    assert_eq!((&report["expected"], &report["got"]), (&json!(2), &json!(0)));
}

#[test]
fn a_solver_that_prints_more_than_was_asked_is_told_which_line_was_read() {
    let is_told = |script: &str| {
        let output = check(&["walk", "--part", "1"], &sh(script, ""));
        String::from_utf8_lossy(&output.stdout).contains("leave out --part")
    };
    assert!(is_told("solve") && !is_told("solve | tail -1"));
}

/// Starts a grandchild, on Linux also one that leaves the process group, and notes their ids.
const SPAWN: &str = r#"
    (sleep 600 & echo $! >> "$1")
    if [ "$(uname)" = Linux ]; then setsid sleep 600 & echo $! >> "$1"; sleep 0.05; fi
"#;

fn assert_all_ended(ids: &Path) {
    let ids = fs::read_to_string(ids).unwrap();
    assert!(!ids.is_empty());
    for id in ids.lines() {
        let pid = Pid::from_raw(id.parse().unwrap()).unwrap();
        let is_gone = || rustix::process::test_kill_process(pid).is_err();
        assert!(soon(is_gone), "process {id} is still there");
    }
}

fn soon(condition: impl Fn() -> bool) -> bool {
    (0..3000).inspect(|_| sleep(Duration::from_millis(10))).any(|_| condition())
}

#[test]
fn processes_end_with_the_solver() {
    for (last, fault) in [("echo 5; echo 5", "ignores-input"), ("exec sleep 600", "timeout")] {
        let ids = tempfile::NamedTempFile::new().unwrap();
        let timeout = if fault == "timeout" { "1" } else { "60" };
        let report = failure(&["walk", "--timeout", timeout], &sh(&format!("{SPAWN}{last}"), &ids));
        assert_eq!(report["failure"], fault);
        assert_all_ended(ids.path());
    }
}

#[test]
fn processes_end_with_the_solver_when_the_shell_has_left_us_a_child() {
    let ids = tempfile::NamedTempFile::new().unwrap();
    let mut bash = Command::new("bash");
    bash.args(["-c", r#"exec "$@" > >(cat)"#, "bash", env!("CARGO_BIN_EXE_tilewalk")]);
    bash.args(["check", "walk", "--"]).args(sh(&format!("{SPAWN}echo 5"), &ids));
    assert!(bash.output().unwrap().stdout.starts_with(b"Not tested"), "cat must be left alive");
    assert_all_ended(ids.path());
}

#[test]
fn the_verdict_wins_over_a_closed_pipe() {
    let commands = [
        (&["check", "walk", "--", "echo", "5"][..], 1),
        (&["check", "walk", "--json", "--", "echo", "5"], 1),
        (&["explain", "peel", "../../examples/warehouse.txt", "16"], 1),
        (&["explain", "peel", "../../examples/warehouse.txt", "11"], 0),
    ];
    for (args, code) in commands {
        let (_, closed) = std::io::pipe().unwrap();
        let status =
            Command::new(env!("CARGO_BIN_EXE_tilewalk")).args(args).stdout(closed).status();
        assert_eq!(status.unwrap().code(), Some(code), "{args:?}");
    }
}

#[test]
fn the_verdict_comes_before_the_shrinking() {
    // The solver notes what has been printed by the time that it gets a small input.
    let folder = tempfile::tempdir().unwrap();
    let script =
        r#"n=$(wc -c); [ "$n" -lt 9 ] && cp "$1/printed" "$1/seen"; echo $((n / 3)) $((n / 3))"#;
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewalk"));
    command.args(["check", "walk", "--"]).args(sh(script, &folder));
    command.stdout(fs::File::create(folder.path().join("printed")).unwrap()).status().unwrap();
    let seen = fs::read_to_string(folder.path().join("seen")).unwrap();
    assert!(seen.starts_with("Failed") && !seen.contains("shrunk"), "{seen}");
}

#[test]
fn a_signal_leaves_no_process_and_no_file() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let (ids, folder) = (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewalk"));
        command.args(["check", "peel", "--timeout", "600", "--"]).env("TMPDIR", folder.path());
        let script = format!(r#"{SPAWN}echo $$ >> "$1"; : > "$TMPDIR/ready"; exec sleep 600"#);
        // These tests may themselves have been started with the signal ignored.
        // SAFETY: `signal` may be called between `fork` and `exec`.
        unsafe {
            command.pre_exec(move || {
                libc::signal(signal.as_raw(), libc::SIG_DFL);
                Ok(())
            });
        }
        let mut child = command.args(sh(&script, &ids)).spawn().unwrap();
        let was_ready = soon(|| fs::remove_file(folder.path().join("ready")).is_ok());
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!((child.wait().unwrap().signal(), was_ready), (Some(signal.as_raw()), true));
        assert_all_ended(ids.path());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    for (launcher, signal) in [("nohup", "HUP"), ("trap '' INT;", "INT"), ("trap '' TERM;", "TERM")]
    {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!(r#"{launcher} "$@""#), "sh", env!("CARGO_BIN_EXE_tilewalk")]);
        shell
            .args(["check", "walk", "--json", "--"])
            .args(sh(r#"kill -s "$1" $PPID; solve"#, signal));
        assert_eq!(json(&shell.output().unwrap())["passed"], true, "{signal}");
    }
}

#[test]
fn a_killed_check_leaves_no_process_and_no_file() {
    for victim in ["$PPID", "-$PPID"] {
        let (ids, folder) = (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewalk"));
        command.args(["check", "peel", "--timeout", "600", "--"]).env("TMPDIR", folder.path());
        let script = format!(
            r#"{SPAWN}env -i sleep 600 & echo $! >> "$1"
            if [ "$(uname)" = Linux ]; then timeout 600 sleep 600 & echo $! >> "$1"; fi
            echo $$ >> "$1"; kill -s KILL -- {victim}; exec sleep 600"#
        );
        let status = command.args(sh(&script, &ids)).process_group(0).status().unwrap();
        assert_eq!(status.signal(), Some(Signal::KILL.as_raw()));
        assert_all_ended(ids.path());
        assert!(soon(|| fs::read_dir(&folder).unwrap().count() == 0));
    }
}

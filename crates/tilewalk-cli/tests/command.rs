//! The command as a user meets it: the worked cases, pipes, files that are not there, and help.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::support::{json, stderr, tilewalk};

const TILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tiles.txt");

fn spawn(args: &[&str]) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewalk"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[test]
fn the_library_counts_the_black_tiles_of_a_file() {
    assert_eq!(tilewalk::black_tiles(TILES).unwrap(), 10);
}

#[test]
fn standard_input_is_read_with_or_without_a_dash() {
    for args in [&["flip", "--json"][..], &["--json", "--threads", "2", "flip", "-"]] {
        let mut child = spawn(args);
        child.stdin.take().unwrap().write_all(&fs::read(TILES).unwrap()).unwrap();
        assert_eq!(json(&child.wait_with_output().unwrap())["black"], 10);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for args in [&["generate", "walk", "--size", "1000000000000"][..], &["walk"]] {
        let mut child = spawn(args);
        drop(child.stdout.take());
        // The generator may be gone before it is handed the path that it does not read.
        let _ = child.stdin.take().unwrap().write_all(b"n");
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*stderr(&output)), (Some(0), ""));
    }
}

#[test]
fn what_cannot_be_used_is_named() {
    for (args, words) in [
        (&["walk", "no such file"][..], "no such file: "),
        (&["peel", "src"], "src: "),
        (&["walk", "\x1B[2J"], "\\u{1b}[2J"),
        (
            &["flip", TILES, "--days", "9999", "--max-memory", "1M"],
            "1 MiB\nhelp: raise the limit with --max-memory",
        ),
        (&["flip", TILES, "--max-memory", "lots"], "512M"),
        (&["flip", TILES, "--threads", "0"], "--threads"),
        (&["evolve", TILES, "-n", "1", "--rule", "W111"], "Wolfram"),
        (&["generate", "grid", "--density", "1.5"], "--density"),
        (&["generate", "walk", "--size", "0"], "--size"),
    ] {
        let output = tilewalk(args);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{args:?}");
        assert!(stderr(&output).contains(words), "{args:?}: {}", stderr(&output));
    }
}

#[test]
fn every_command_has_an_example_and_completions() {
    let text = |args: &[&str]| String::from_utf8(tilewalk(args).stdout).unwrap();
    let (help, completions) = (text(&["--help"]), text(&["completions", "fish"]));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let unwrapped = listed.filter(|line| !line.starts_with("   "));
    let commands = unwrapped.map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|command| *command != "help").collect();
    assert!(commands.contains(&"peel"));
    for command in commands {
        assert!(text(&[command, "--help"]).contains("\nExample"), "{command}");
        assert!(completions.contains(&format!("-a \"{command}\"")), "{command}");
    }
}

#[test]
fn an_input_for_another_job_or_in_place_of_a_name_is_told_what_to_do() {
    let advice = |args: [&str; 2]| stderr(&tilewalk(args));
    assert!(advice(["walk", "ne,ne,s"]).contains("echo 'ne,ne,s' |"));
    let pattern = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/acorn.rle");
    assert!(advice(["flip", pattern]).contains("`evolve`"));
}

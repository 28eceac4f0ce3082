//! `check` in a learner's own folder, on solvers that name their input files themselves.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const TILEWALK: &str = env!("CARGO_BIN_EXE_tilewalk");
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const PYTHON_SOLVERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solvers/python");

const WALK: &str = "ne,ne,s,s,sw\n";

/// A project with these files. A script has `solve FILE`, which prints both answers for a walk.
fn project(files: &[(&str, &str)]) -> TempDir {
    let project = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = project.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let solve = r#"solve() { w=$(cat "$1") && echo "$w" | "$TILEWALK" walk | sed -n 2,3p; }"#;
        if name.ends_with(".sh") {
            fs::write(&path, format!("#!/bin/sh -e\n{solve}\n{text}\n")).unwrap();
            fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        } else {
            fs::write(&path, text).unwrap();
        }
    }
    project
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let with_inner = |path: PathBuf| {
        let inner = if path.is_dir() { contents(&path) } else { BTreeMap::new() };
        inner.into_iter().chain([(path.clone(), fs::read(path).ok())])
    };
    paths.flat_map(with_inner).collect()
}

/// Runs `check` in a folder of the project, which must leave the project as it is.
fn check(project: &Path, folder: &str, args: &str) -> Output {
    let before = contents(project);
    let mut command = Command::new(TILEWALK);
    command.args(["check", "--json"]).args(args.split(' ')).env("TILEWALK", TILEWALK);
    let output = command.current_dir(project.join(folder)).output().unwrap();
    assert!(contents(project) == before, "{args} changed the project");
    output
}

fn report(project: impl AsRef<Path>, folder: &str, args: &str) -> Value {
    let output = check(project.as_ref(), folder, args);
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{args}: {output:?}"))
}

#[test]
fn the_input_file_is_found_whether_or_not_it_exists() {
    let example = r#"[ "$(solve ../inputs/example.txt | tr -dc 0-9)" = 22 ]"#;
    let solvers = [
        ("day11", "solve input.txt".to_owned(), "input.txt"),
        (".", r#"solve "$(dirname "$0")/steps""#.to_owned(), "day11/steps"),
        (".", r#"cd "$(dirname "$0")"; solve my.in"#.to_owned(), "day11/my.in"),
        ("day11", "solve ../inputs/day11.txt".to_owned(), "../inputs/day11.txt"),
        ("day11", format!("{example}; solve ../inputs/11.txt"), "../inputs/11.txt"),
        // Like a program in C, it fails without a word.
        (".", r#"solve "data/day11.dat" 2>/dev/null"#.to_owned(), "data/day11.dat"),
    ];
    for ((folder, script, file), exists) in solvers.iter().flat_map(|it| [(it, true), (it, false)])
    {
        let path = format!("{folder}/{file}");
        let files = [("day11/run.sh", &**script), ("inputs/example.txt", WALK), (&path, WALK)];
        let project = project(&files[..2 + usize::from(exists)]);
        let script = if *folder == "." { "day11/run.sh" } else { "./run.sh" };
        let report = report(&project, folder, &format!("walk -- {script}"));
        assert_eq!(
            (&report["passed"], &report["input_file"]),
            (&json!(true), &json!(file)),
            "{report}"
        );
    }
}

#[test]
fn the_input_reaches_a_solver_through_arguments_and_links() {
    let project = project(&[("run.sh", r#"solve "$1""#), ("private/11.txt", WALK)]);
    symlink("private", project.path().join("inputs")).unwrap();
    let root = project.path().canonicalize().unwrap();
    let commands = [
        ("sh run.sh inputs/11.txt".to_owned(), json!("inputs/11.txt")),
        (format!("sh {0}/run.sh {0}/private/11.txt", root.display()), json!("private/11.txt")),
        ("sh run.sh".to_owned(), Value::Null),
    ];
    for (command, file) in commands {
        let report = report(&project, ".", &format!("walk -- {command}"));
        assert_eq!((&report["passed"], &report["input_file"]), (&json!(true), &file), "{report}");
    }
}

#[test]
fn a_flag_settles_a_file_that_nothing_points_to() {
    let project = project(&[("run.sh", "name=ste; solve ${name}ps 2>/dev/null || echo 0 0")]);
    assert_eq!(report(&project, ".", "walk -- ./run.sh")["failure"], "ignores-input");
    assert_eq!(report(&project, ".", "walk --input-file steps -- ./run.sh")["passed"], true);
}

#[test]
fn a_file_at_an_absolute_path_is_left_alone() {
    let elsewhere = project(&[("input.txt", WALK)]);
    for name in ["input.txt", "missing.txt"] {
        let project =
            project(&[("run.sh", &format!("solve {}/{name}", elsewhere.path().display()))]);
        let report = report(&project, ".", "walk -- ./run.sh");
        assert_eq!(
            (&report["failure"], &report["input_file"]),
            (&json!("ignores-input"), &Value::Null)
        );
    }
    assert_eq!(Vec::from_iter(contents(elsewhere.path()).into_values()), [Some(WALK.into())]);
}

#[test]
fn no_file_changes_when_the_solver_writes_or_the_check_is_killed() {
    let vandal =
        "solve input.txt; echo 1 > input.txt; echo 1 >> notes/log; rm -f ../keep; touch new";
    for last in ["", "; grep -q 1 notes/log && kill -KILL $PPID"] {
        let script = format!("{vandal}{last}");
        let files =
            [("a/run.sh", &*script), ("a/input.txt", WALK), ("a/notes/log", ""), ("keep", "")];
        let (project, temporary) = (project(&files), tempfile::tempdir().unwrap());
        let before = contents(project.path());
        let mut command = Command::new(TILEWALK);
        command.args(["check", "walk", "--input-file=input.txt", "--", "./run.sh"]);
        command.env("TILEWALK", TILEWALK).env("TMPDIR", temporary.path());
        let status = command.current_dir(project.path().join("a")).output().unwrap().status;
        assert_eq!(status.code(), last.is_empty().then_some(0));
        assert!(contents(project.path()) == before);
    }
}

#[test]
fn generated_folders_are_linked_and_colors_are_dropped() {
    let script = r#"[ -L target ] && [ -L node_modules ] && [ -f target/debug/a ]
        solve /dev/stdin | tr -dc '0-9\n' | xargs printf '\033[1;32m%s\033[39m\n'"#;
    let project = project(&[("run.sh", script), ("target/debug/a", ""), ("node_modules/b", "")]);
    assert_eq!(report(&project, ".", "walk -- ./run.sh")["passed"], true);
}

#[test]
fn the_copying_does_not_wander_off_through_links() {
    let elsewhere = project(&[("inner/file", "text")]);
    let project = project(&[("run.sh", "[ -L day11 ]; solve /dev/stdin")]);
    symlink(elsewhere.path(), project.path().join("day11")).unwrap();
    assert_eq!(report(&project, ".", "walk -- ./run.sh")["passed"], true);
}

#[test]
fn solvers_with_the_habits_of_real_ones_get_true_verdicts() {
    let ids = |id| json!([id]);
    let verdicts = [
        ("peel", "reads_beside_itself", json!({"passed": true, "input_file": "day4.in"})),
        ("peel", "reads_its_folder", json!({"passed": true, "input_file": "input.txt"})),
        ("peel", "prints_a_pair", json!({"passed": true, "input_file": null})),
        ("peel", "prints_headings", json!({"passed": true, "parts": {"1": true, "2": true}})),
        ("peel", "has_pasted_input", json!({"failure": "ignores-input", "ids": []})),
        ("peel", "wrong_first_part_only", json!({"parts": {"1": false, "2": true}, "ids": []})),
        ("peel", "needs_a_square", json!({"only_when": ["not-square"]})),
        ("peel --lenient", "needs_a_square", json!({"passed": true})),
        ("walk", "needs_no_newline", json!({"only_when": ["final-newline"]})),
        ("walk --lenient", "needs_no_newline", json!({"passed": true})),
        ("flip", "needs_a_black_tile", json!({"only_when": ["all-cells-gone"]})),
        ("flip --lenient", "needs_a_black_tile", json!({"passed": true})),
        ("walk", "wrong_axis_ignored", json!({"only_when": [], "ids": ids("axis-ignored")})),
        ("walk --lenient", "wrong_half_steps", json!({"ids": ids("chebyshev-distance")})),
    ];
    for (flags, solver, expected) in verdicts {
        let mut report = report(PYTHON_SOLVERS, ".", &format!("{flags} -- python3 {solver}.py"));
        let mistakes = report["mistakes"].as_array().into_iter().flatten();
        report["ids"] = mistakes.map(|mistake| mistake["id"].clone()).collect();
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&report[key], value, "{solver}: {report}");
        }
    }
}

#[test]
fn a_class_gets_inputs_and_grades() {
    let logic = fs::read_to_string(format!("{PYTHON_SOLVERS}/logic.py")).unwrap();
    let solver = |answers| {
        format!("{logic}\na, b = peel(open('input.txt').read().split())\nprint({answers})")
    };
    let class = project(&[
        ("right/solve.py", &solver("a, b")),
        ("half right/solve.py", &solver("a, b + 1")),
        ("absent/notes.txt", ""),
    ]);
    let binaries = Path::new(TILEWALK).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let grade = |action| {
        let mut python = Command::new("python3");
        python.arg(format!("{ROOT}/examples/grade.py")).args([action, "."]).env("PATH", &path);
        String::from_utf8(python.current_dir(&class).output().unwrap().stdout).unwrap()
    };
    let keys = grade("hand-out");
    let mut inputs = Vec::new();
    for line in keys.lines().skip(1) {
        let [student, first, second] = Vec::from_iter(line.split(',')).try_into().unwrap();
        let input = fs::read(class.path().join(student).join("input.txt")).unwrap();
        let peel = tilewalk::peel(&input, &Default::default()).unwrap();
        assert_eq!([first, second], [peel.accessible, peel.removed].map(|it| it.to_string()));
        assert!(!inputs.contains(&input));
        inputs.push(input);
    }
    assert_eq!((inputs.len(), grade("hand-out")), (3, keys));
    assert_eq!(
        grade("grade"),
        "student,part 1,part 2,failure\n\
         absent,False,False,crash\n\
         half right,True,False,wrong-answer\n\
         right,True,True,\n"
    );
    let [script, page] = ["examples/grade.py", "docs/learners.md"]
        .map(|name| fs::read_to_string(format!("{ROOT}/{name}")).unwrap());
    assert!(page.contains(&script), "the page must show the script as it is");
}

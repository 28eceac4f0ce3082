//! `check` in a learner's own folder, on solvers that name their input files themselves.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::SystemTime;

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

/// Every path with its size and its time, and with its bytes if they are few.
fn contents(folder: &Path) -> BTreeMap<PathBuf, (u64, SystemTime, Option<Vec<u8>>)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let with_inner = |path: PathBuf| {
        let about = path.symlink_metadata().unwrap();
        let inner = if about.is_dir() { contents(&path) } else { BTreeMap::new() };
        let bytes = (about.is_file() && about.len() < 8 << 20).then(|| fs::read(&path).unwrap());
        inner.into_iter().chain([(path, (about.len(), about.modified().unwrap(), bytes))])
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
fn a_resource_that_a_build_has_copied_is_found() {
    // As Java does, it names the resource and not the folder in which that is looked for.
    let script = r#"name=/day11.txt; solve "$(echo t*/c*)$name""#;
    let project = project(&[
        ("run.sh", script),
        ("src/main/resources/day11.txt", WALK),
        ("target/classes/day11.txt", WALK),
    ]);
    assert_passes(&project, ".", "./run.sh");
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
    let before = contents(elsewhere.path());
    for name in ["input.txt", "missing.txt"] {
        let project =
            project(&[("run.sh", &format!("solve {}/{name}", elsewhere.path().display()))]);
        let report = report(&project, ".", "walk -- ./run.sh");
        assert_eq!(
            (&report["failure"], &report["input_file"]),
            (&json!("ignores-input"), &Value::Null)
        );
    }
    assert_eq!(contents(elsewhere.path()), before);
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
fn colors_are_dropped() {
    let script = r"solve /dev/stdin | tr -dc '0-9\n' | xargs printf '\033[1;32m%s\033[39m\n'";
    assert_eq!(report(project(&[("run.sh", script)]), ".", "walk -- ./run.sh")["passed"], true);
}

/// A solver that passes hears nothing of what was left out.
fn assert_passes(project: impl AsRef<Path>, folder: &str, command: &str) {
    let report = report(project, folder, &format!("walk -- {command}"));
    assert_eq!((&report["passed"], &report["left_out"]), (&json!(true), &json!([])), "{report}");
}

/// Makes a file of zeros, which takes no room on most disks.
fn make_large_file(path: PathBuf, bytes: u64) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::File::create(path).unwrap().set_len(bytes).unwrap();
}

#[test]
fn a_solver_reads_and_overwrites_only_copies() {
    // The script names none of these, so each is copied for being in the folder.
    let script = r#"for file in $(cat list); do [ -s "$file" ]; echo 1 > "$file"; done
        solve /dev/stdin"#;
    let files =
        [".cache/a", "target/debug/a", "node_modules/a/b", "env/lib/a", "../node_modules/a"];
    let list = format!("{} large linked/deep/a link", files.join(" "));
    let paths = files.map(|file| format!("project/{file}"));
    let mut files = Vec::from_iter(paths.iter().map(|path| (&**path, "mine")));
    files.extend([("project/run.sh", script), ("project/list", &list), ("project/.git/HEAD", "")]);
    files.extend([("project/env/pyvenv.cfg", ""), ("far/deep/a", "mine"), ("far/b", "mine")]);
    let all = project(&files);
    make_large_file(all.path().join("project/large"), 5 << 20);
    symlink(all.path().join("far"), all.path().join("project/linked")).unwrap();
    symlink("../far/b", all.path().join("project/link")).unwrap();
    assert_passes(&all, "project", "./run.sh");
}

#[test]
fn a_makefile_that_keeps_the_input_in_target_is_checked_in_the_copy() {
    let makefile = "run: target/input.txt target/solve.sh\n\t@target/solve.sh\n\
        target/input.txt: input.txt\n\t@cp input.txt $@\n\
        target/solve.sh: source\n\tfalse\n";
    let project = project(&[
        ("a/Makefile", makefile),
        ("a/source", ""),
        ("a/input.txt", WALK),
        ("a/target/input.txt", WALK),
        ("a/target/solve.sh", "solve target/input.txt"),
        ("b/.git/HEAD", ""),
    ]);
    let folder = project.path().canonicalize().unwrap().join("a");
    assert_passes(&project, "a", "make -s run");
    assert_passes(&project, "a", &format!("make -s --directory={} run", folder.display()));
    assert_passes(&project, "b", &format!("make -s -C {} run", folder.display()));
}

#[test]
fn copies_keep_their_times_and_modes() {
    let script =
        r#"[ target/old -ot a ] && [ -x target/tool.sh ] && [ ! -x a ] && solve /dev/stdin"#;
    let project =
        project(&[("run.sh", script), ("a", "1"), ("target/old", "1"), ("target/tool.sh", "")]);
    let old = fs::File::open(project.path().join("target/old")).unwrap();
    old.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    old.set_permissions(fs::Permissions::from_mode(0o444)).unwrap();
    assert_passes(&project, ".", "./run.sh");
}

#[test]
fn no_link_leads_out_of_the_copy() {
    let script = r#"top=${PWD%%/copy-*}
        [ -L up ] && [ -L root ] && [ -L a/cycle ] && [ -z "$(find "$top" -type f -links +1)" ] || exit 1
        find "$top" -type l -exec readlink {} + | grep -v "^$top/copy-" && exit 1
        solve /dev/stdin"#;
    let project = project(&[("b/run.sh", script), ("b/a/file", "text")]);
    let links =
        [("..", "up"), ("/", "root"), (".", "a/cycle"), ("loop", "loop"), ("../gone", "broken")];
    for (target, name) in links {
        symlink(target, project.path().join("b").join(name)).unwrap();
    }
    assert_passes(&project, "b", "./run.sh");
}

#[test]
fn the_input_is_not_written_through_a_link_that_the_solver_made() {
    let elsewhere = project(&[("11.txt", WALK)]);
    for (target, link) in [("", "inputs"), ("11.txt", "inputs/11.txt")] {
        let target = elsewhere.path().join(target);
        let script =
            format!("solve inputs/11.txt; rm -r {link}; ln -s {} {link}", target.display());
        let project = project(&[("run.sh", &script), ("inputs/11.txt", WALK)]);
        let report = report(&project, ".", "walk --input-file=inputs/11.txt -- ./run.sh");
        assert_eq!(report["passed"], true, "{report}");
        assert_eq!(fs::read_to_string(elsewhere.path().join("11.txt")).unwrap(), WALK);
    }
}

#[test]
fn git_finds_the_top_of_the_copy_and_not_the_users_repository() {
    let script =
        r#"[ "$(git rev-parse --absolute-git-dir)" = "${PWD%/a}/.git" ]; solve /dev/stdin"#;
    let project = project(&[("a/run.sh", script), (".git", "gitdir: /somewhere/else")]);
    assert_passes(&project, "a", "./run.sh");
}

#[test]
fn of_the_home_folder_only_what_the_solver_names_is_copied() {
    let script = r#"[ -z "$(find P* .s* -type f ! -name new)" ]; . notes/settings; echo 1 > notes/log
        folder=pu; for out in P*; do echo 1 > $out/new; done; solve ${folder}zzles/steps"#;
    let home = project(&[
        ("run.sh", script),
        ("plain.sh", "solve puzzles/steps"),
        ("notes/settings", ":"),
        ("notes/log", "mine"),
        ("puzzles/steps", WALK),
        ("Pictures/cat", "mine"),
        (".ssh/key", "mine"),
    ]);
    let before = contents(home.path());
    let run = |solver| {
        let mut command = Command::new(TILEWALK);
        command.args(["check", "walk", "--json", "--", solver]).env("TILEWALK", TILEWALK);
        let output = command.env("HOME", home.path()).current_dir(&home).output().unwrap();
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    };
    for report in ["./run.sh", "./plain.sh"].map(run) {
        assert_eq!(
            (&report["passed"], &report["input_file"]),
            (&json!(true), &json!("puzzles/steps"))
        );
    }
    assert_eq!(run("false")["left_out"], json!(["Pictures", "notes", "puzzles"]));
    assert!(contents(home.path()) == before);
}

#[test]
fn what_is_too_large_is_left_out_and_named_if_the_solver_fails() {
    let needs_it = "[ -f tables/*/huge ]; solve /dev/stdin";
    let project = project(&[
        ("needs.sh", needs_it),
        ("right.sh", "echo 1 > tables/a/huge; solve /dev/stdin"),
    ]);
    make_large_file(project.path().join("tables/a/huge"), 2 << 30);
    assert_eq!(report(&project, ".", "walk -- ./needs.sh")["left_out"], json!(["tables"]));
    assert_passes(&project, ".", "./right.sh");
    let wrong = format!("walk -- awk -v bug=axis-ignored -f {PYTHON_SOLVERS}/../walk.awk");
    let explained = report(&project, ".", &wrong);
    assert_eq!(explained["mistakes"][0]["id"], "axis-ignored");
    assert_eq!(explained["left_out"], json!([]));
    let mut command = Command::new(TILEWALK);
    let output = command.args(["check", "walk", "--", "./needs.sh"]).current_dir(&project).output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(
        text.contains("Left out of the temporary copy, wholly or in part: tables.\n"),
        "{text}"
    );
}

#[test]
fn more_is_copied_for_a_solver_that_crashes_or_prints_nothing() {
    let project = project(&[
        ("crashes.sh", "[ -f node_modules/*/large ]; solve /dev/stdin"),
        ("silent.sh", "[ -f node_modules/*/large ] || exit 0; solve /dev/stdin"),
    ]);
    make_large_file(project.path().join("node_modules/a/large"), 129 << 20);
    assert_passes(&project, ".", "./crashes.sh");
    assert_passes(&project, ".", "./silent.sh");
}

#[test]
fn a_file_outside_the_project_is_copied_if_a_script_or_an_error_names_it() {
    let script = r#". "$(dirname "$0")/../lib/a"; up=..; cat "$up/other/b"; solve /dev/stdin"#;
    let files = [("a/run.sh", script), ("a/.git/HEAD", ""), ("lib/a", ":"), ("other/b", "text\n")];
    assert_passes(project(&files), "a", "./run.sh");
}

#[test]
fn of_cargos_target_the_programs_are_copied_and_not_what_they_were_built_from() {
    let script = r#"[ -f target/*/other ] && [ ! -e target/*/d*/a ] && solve /dev/stdin"#;
    let names = [".cargo-lock", "other", "deps/a"].map(|name| format!("target/release/{name}"));
    let mut files = Vec::from_iter(names.iter().map(|name| (&**name, "")));
    files.push(("target/release/day11.sh", script));
    assert_passes(project(&files), ".", "target/release/day11.sh");
}

#[test]
fn a_virtual_environment_works_from_the_command_and_from_a_script() {
    let project = project(&[
        ("run.sh", ".venv/bin/python solve.py"),
        ("solve.py", "import walker\nprint(*walker.walk(input().split(',')))"),
    ]);
    let python = |program: &Path, args: &[&str]| {
        let output = Command::new(program).args(args).current_dir(&project).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    python("python3".as_ref(), &["-m", "venv", "--without-pip", ".venv"]);
    let where_to = ["-c", "import site; print(site.getsitepackages()[0], end='')"];
    let packages = python(&project.path().join(".venv/bin/python"), &where_to);
    fs::copy(format!("{PYTHON_SOLVERS}/logic.py"), format!("{packages}/walker.py")).unwrap();
    assert_passes(&project, ".", ".venv/bin/python solve.py");
    assert_passes(&project, ".", "./run.sh");
}

#[test]
fn solvers_with_the_habits_of_real_ones_get_true_verdicts() {
    let ids = |id| json!([id]);
    let verdicts = [
        ("peel", "reads_beside_itself", json!({"passed": true, "input_file": "day4.in"})),
        ("peel", "reads_its_folder", json!({"passed": true, "input_file": "input.txt"})),
        ("peel", "prints_a_pair", json!({"passed": true, "input_file": null})),
        ("peel", "prints_headings", json!({"passed": true, "parts": {"1": true, "2": true}})),
        (
            "peel",
            "has_pasted_input",
            json!({"failure": "ignores-input", "delivered": false, "ids": []}),
        ),
        ("peel", "asks_for_a_file", json!({"passed": true})),
        ("peel", "builds_its_path", json!({"passed": true})),
        ("peel", "prints_part_two_first", json!({"passed": true, "reversed": true})),
        ("peel", "wrong_border_skipped", json!({"ids": ids("border-skipped")})),
        ("peel", "wrong_diagonals_only", json!({"ids": ids("wrong-neighbors")})),
        ("peel --lenient", "wrong_hundred_rounds", json!({"ids": ids("stops-early")})),
        ("flip", "wrong_position_kept", json!({"ids": ids("position-kept")})),
        (
            "flip --lenient --no-shrink",
            "wrong_radius_without_abs",
            json!({"parts": {"1": true, "2": false}, "only_when": [], "ids": []}),
        ),
        ("walk", "wrong_steps_exchanged", json!({"ids": ids("steps-exchanged")})),
        (
            "peel",
            "wrong_first_part_only",
            json!({"parts": {"1": false, "2": true}, "ids": ids("answer-off-by-one")}),
        ),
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
    let report = fs::read_to_string(class.path().join("half right/report.txt")).unwrap();
    assert!(report.contains("Part 2 is wrong.") && report.contains("one too high"), "{report}");
    let [script, page] = ["examples/grade.py", "docs/learners.md"]
        .map(|name| fs::read_to_string(format!("{ROOT}/{name}")).unwrap());
    assert!(page.contains(&script), "the page must show the script as it is");
}

//! Runs the `console` examples of the README and of docs/, and compares what they print.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// Each command after a `$ `, with the lines below it.
fn examples(page: &str) -> Vec<(&str, String)> {
    let mut examples: Vec<(&str, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some(command), _) => examples.push((command, String::new())),
                (None, Some((_, printed))) => *printed += &format!("{line}\n"),
                (None, None) => panic!("a console block must start with a command: {line}"),
            }
        }
    }
    examples
}

fn tidy(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

#[test]
fn the_examples_print_what_the_docs_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let binaries = Path::new(env!("CARGO_BIN_EXE_tilewalk")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in
        pages.filter(|page| page.extension() == Some("md".as_ref())).chain([root.join("README.md")])
    {
        // A stand-in for the repository, so that examples can write files.
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root.join("examples"), folder.path().join("examples")).unwrap();
        fs::create_dir_all(folder.path().join("docs/figures")).unwrap();
        for (command, shown) in examples(&fs::read_to_string(&page).unwrap()) {
            let script =
                format!("exec 2>&1; {}", command.replace("cargo run --release --", "tilewalk"));
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &script])
                .current_dir(&folder)
                .env("PATH", &path)
                .env_remove("COLUMNS");
            let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            assert_eq!(tidy(&printed), tidy(&shown), "{}: {command}", page.display());
            count += 1;
        }
    }
    assert!(count > 0);
}

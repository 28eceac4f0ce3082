//! No file is lost to `--out`, and no job aborts for want of memory.

use std::fs;
use std::path::Path;

use crate::desk::{Desk, text};
use crate::support::{json, stderr, tilewalk};

fn run(job: &[&str], input: &Path, out: &Path) -> std::process::Output {
    tilewalk(job.iter().copied().chain([
        "--json",
        input.to_str().unwrap(),
        "--out",
        out.to_str().unwrap(),
    ]))
}

#[test]
fn the_input_is_not_replaced_by_something_else() {
    let folder = tempfile::tempdir().unwrap();
    for (job, name, text) in [
        (&["flip"][..], "tiles.txt", "esew\nnwwswee\n"),
        (&["peel"], "grid.csv", "1,1\n1,0\n"),
        (&["peel"], "table.txt", "1,1\n1,0\n"),
        (&["evolve", "-n", "1"], "glider.txt", "bo$2bo$3o!\n"),
    ] {
        let (path, other_name) = (folder.path().join(name), folder.path().join(".").join(name));
        fs::write(&path, text).unwrap();
        let output = run(job, &path, &other_name);
        assert_eq!(output.status.code(), Some(2), "{name}");
        assert!(stderr(&output).contains("it is the input"), "{}", stderr(&output));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_pattern_evolves_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("glider.rle");
    fs::write(&path, "bo$2bo$3o!\n").unwrap();
    for generation in [4, 8] {
        assert_eq!(json(&run(&["evolve", "-n", "4"], &path, &path))["generation"], generation);
    }
}

#[test]
fn the_input_is_not_replaced_if_a_part_of_it_was_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let (evolve, peel) = (&["evolve", "-n", "1"][..], &["peel"][..]);
    let as_life = &["evolve", "-n", "1", "--rule", "Life"][..];
    for (job, name, text, loss) in [
        (evolve, "two.rle", "x = 3, y = 1\n3o!\nx = 2, y = 1\n2o!\n", "the second pattern"),
        (as_life, "marks.rle", "x = 3, y = 1, rule = LifeHistory\nADA!\n", "History"),
        (as_life, "marks.mc", "[M2]\n#R LifeHistory\n1 0 4 0 1\n", "History"),
        (evolve, "letters.rle", "x = 3, y = 1\noxo!\n", "the marks on line 2"),
        (evolve, "post.rle", "Look at this\nx = 3, y = 1\n3o!\n", "line 1"),
        (evolve, "post.cells", "!Name: a\nOO\nOO\n\nIt never changes\n", "line 5"),
        (evolve, "above.txt", "My warehouse\n@@.@\n.@@.\n@@.@\n", "line 1"),
        (peel, "below.txt", "@@.@\n.@@.\n@@.@\n\nFrom my notes\n", "line 5"),
        (peel, "fence.txt", "```\n@@.@\n.@@.\n```\n", "fence"),
        (peel, "quoted.txt", "> @@.@\n> .@@.\n", "around each line"),
        (peel, "comment.txt", "# day 4\n@@.@\n.@@.\n", "comments"),
        (&["peel", "--occupied", "T"], "map.txt", "TT~^\n~TT^\n", "something else"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        let output = run(job, &path, &path);
        assert_eq!(output.status.code(), Some(2), "{name}");
        assert!(stderr(&output).contains(loss), "{name}: {}", stderr(&output));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_pattern_keeps_its_comments_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let (path, comments) = (folder.path().join("row.rle"), "#N Row\n#O Someone\n#C It blinks.\n");
    fs::write(&path, format!("{comments}x = 3, y = 1\n3o!\n")).unwrap();
    json(&run(&["evolve", "-n", "2"], &path, &path));
    let expected = format!("#CXRLE Pos=0,0 Gen=2\n{comments}x = 3, y = 1, rule = B3/S23\n3o!\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn a_comment_that_looks_like_a_header_stays_a_comment() {
    let folder = tempfile::tempdir().unwrap();
    let first = folder.path().join("first.rle");
    fs::write(
        &first,
        "#C 7, y = 6\n#N = 7, y = 3\n# x = 1, y = 1\n#C = 2, y = 2\nx = 3, y = 1\n3o!\n",
    )
    .unwrap();
    for name in ["next.rle", "next.cells", "next.txt", "next.mc"] {
        let next = folder.path().join(name);
        json(&run(&["evolve", "-n", "2"], &first, &next));
        assert_eq!(json(&run(&["evolve", "-n", "2"], &next, &next))["population"], 3, "{name}");
        assert!(fs::read_to_string(&next).unwrap().contains("x = 1, y = 1"), "{name}");
    }
}

#[test]
fn a_floor_goes_on_from_its_text() {
    let folder = tempfile::tempdir().unwrap();
    let tiles = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tiles.txt"));
    let floor = folder.path().join("floor.txt");
    json(&run(&["flip", "--days", "60"], tiles, &floor));
    assert_eq!(json(&run(&["evolve", "-n", "40"], &floor, &floor))["population"], 2208);
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_owner_or_is_not_replaced() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    let folder = tempfile::tempdir().unwrap();
    let [program, input, out] = ["tilewalk", "in.rle", "out.rle"].map(|it| folder.path().join(it));
    let allow = |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode));
    let access = || fs::metadata(&out).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    fs::write(&input, "3o!").and_then(|()| fs::write(&out, "old")).unwrap();
    // Only root can give a file away, or be someone else.
    let is_root = chown(&out, Some(1), Some(2)).is_ok();
    allow(&out, 0o640).unwrap();
    let before = access();
    json(&run(&["evolve", "-n", "1"], &input, &out));
    assert_eq!(access(), before);

    fs::copy(env!("CARGO_BIN_EXE_tilewalk"), &program).unwrap();
    allow(folder.path(), 0o777).and_then(|()| allow(&input, 0o644)).unwrap();
    for (mode, reason) in [(0o644, "denied"), (0o666, "its owner")].iter().filter(|_| is_root) {
        fs::write(&out, "old").and_then(|()| allow(&out, *mode)).unwrap();
        let mut command = std::process::Command::new("sh");
        command.args(["-c", "./tilewalk evolve in.rle -n 1 --out out.rle"]).current_dir(&folder);
        let output = command.uid(NOBODY).gid(NOBODY).output().unwrap();
        assert!(stderr(&output).contains(reason), "{}", stderr(&output));
        assert_eq!(fs::read_to_string(&out).unwrap(), "old");
    }
}

#[cfg(unix)]
#[test]
fn links_are_seen_through() {
    let folder = tempfile::tempdir().unwrap();
    let [tiles, soft, hard, dangling, target] =
        ["tiles.txt", "soft.txt", "hard.txt", "dangling.rle", "target.rle"]
            .map(|name| folder.path().join(name));
    fs::write(&tiles, "esew\n").unwrap();
    fs::hard_link(&tiles, &hard).unwrap();
    std::os::unix::fs::symlink("tiles.txt", &soft).unwrap();
    std::os::unix::fs::symlink("target.rle", &dangling).unwrap();
    for link in [soft, hard] {
        assert!(stderr(&run(&["flip"], &tiles, &link)).contains("it is the input"));
    }
    assert_eq!(json(&run(&["flip"], &tiles, &dangling))["black"], 1);
    assert!(dangling.is_symlink() && target.is_file());
}

#[cfg(target_os = "linux")]
#[test]
fn a_job_beyond_ulimit_is_refused() {
    for flags in ["", "--max-memory 64G"] {
        let script = format!("ulimit -v 300000; echo '99999999o$99999999o!' | \"$0\" peel {flags}");
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_tilewalk")]).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{}", stderr(&output));
        assert!(stderr(&output).contains("`ulimit` or a container"), "{}", stderr(&output));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_job_aborts_under_ulimit() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("grid"), tilewalk(["generate", "grid", "--size", "5000"]).stdout)
        .unwrap();
    for job in ["peel --out o.png", "evolve -n 4 --engine hashlife", "evolve -n 1 --out o.mc"] {
        for kib in [50_000, 100_000] {
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &format!("ulimit -v {kib}; \"$0\" {job} grid")]);
            let output = shell.arg(env!("CARGO_BIN_EXE_tilewalk")).current_dir(&folder).output();
            let (code, errors) = output.map(|it| (it.status.code(), stderr(&it))).unwrap();
            assert!(
                code == Some(0) || code == Some(2) && errors.contains("`ulimit`"),
                "{job}: {errors}"
            );
        }
    }
}

#[test]
fn a_peel_keeps_only_what_its_files_need() {
    let desk = Desk::new();
    desk.write("grid.txt", &text(&desk.run("generate grid --size 2048").stdout));
    for rounds in ["-k 4", "--rounds 0", "--rounds 3 --clusters"] {
        let whole =
            desk.json(&format!("peel grid.txt {rounds} --out all.csv --out all.rle --out all.png"));
        for extension in ["csv", "rle"] {
            assert_eq!(desk.json(&format!("peel grid.txt {rounds} --out one.{extension}")), whole);
            assert_eq!(
                desk.read(&format!("one.{extension}")),
                desk.read(&format!("all.{extension}"))
            );
        }
    }
    let tight = "peel grid.txt --threads 1 --max-memory 3M --out";
    for name in ["tight.csv", "tight.rle"] {
        desk.json(&format!("{tight} {name}"));
    }
    assert!(desk.refusal(&format!("{tight} tight.png")).contains("the map of rounds"));
}

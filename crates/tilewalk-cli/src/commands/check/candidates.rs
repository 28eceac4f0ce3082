//! The files that a program may be reading, by what its errors, its source and its folder show.

use std::fs;
use std::path::{Path, PathBuf};

use tilewalk::mistakes::Job;

use super::paths;
use super::program::Program;

/// So many source files are searched for the names of files.
const MAX_SOURCES: usize = 20;
const MAX_RESOURCES: usize = 1000;

/// No input of a puzzle is larger, and no example in its text.
const MAX_INPUT_BYTES: u64 = 1 << 20;
const MAX_EXAMPLE_BYTES: u64 = 1000;

const DATA_EXTENSIONS: [&str; 5] = ["txt", "in", "input", "dat", "data"];
const EXAMPLE_WORDS: [&str; 6] = ["test", "example", "sample", "demo", "small", "mini"];

/// The inputs that an error may be asking for.
pub(super) fn missing_inputs(error: &str, program: &Program) -> Vec<PathBuf> {
    let is_input =
        |file: &Path| can_be_input(file) && (!file.exists() || holds_input(file, program.job));
    missing_files(error, program).into_iter().filter(|file| is_input(file)).collect()
}

/// The files that a line such as `open day4.txt: no such file` may be about.
pub(super) fn missing_files(error: &str, program: &Program) -> Vec<PathBuf> {
    let is_name = |text: &&str| !text.to_lowercase().contains("such file");
    let quoted = quoted(error).filter(is_name);
    let words = error.split([' ', '(', ')']).map(|word| word.trim_end_matches([':', ',', '.']));
    let words = words
        .filter(|word| word.contains(['/', '\\']) || is_data(word))
        .filter(|word| !word.contains(['\'', '"']) && !word.ends_with(":in"));
    // The program may have moved to its own folder.
    let bases = [&*program.project.folder]
        .into_iter()
        .chain(program.project.scripts.iter().filter_map(|it| it.parent()));
    let bases: Vec<_> = bases.collect();
    let files =
        quoted.chain(words).flat_map(|name| bases.iter().map(move |it| paths::resolve(it, name)));
    paths::distinct(files.filter(|file| !file.exists() || !program.copy.has(file)))
}

/// The files that the program may read, whether or not they exist, the likeliest first.
pub(super) fn likely(program: &Program) -> Vec<PathBuf> {
    let sources = sources(program);
    let arguments: Vec<_> = program.arguments().filter(|it| holds_input(it, program.job)).collect();
    let mut mentioned = Vec::new();
    for (source, text) in &sources {
        for name in text.lines().flat_map(quoted).flat_map(|it| file_names(it, program.job)) {
            let bases = [Some(&*program.project.folder), source.parent()];
            mentioned.extend(bases.into_iter().flatten().map(|base| paths::resolve(base, &name)));
        }
    }
    let built = built_resources(&program.project.folder);
    let present = program.contents.nearby.iter().chain(&program.project.mentioned).chain(&built);
    let present = present.filter(|file| holds_input(file, program.job));
    let usual = ["input.txt", "input"].map(|name| program.project.folder.join(name));
    let all = arguments.iter().chain(&mentioned).chain(present).chain(&usual);
    let mut files = paths::distinct(all.filter(|file| can_be_input(file)).cloned());
    // A file cannot be made where another needs a folder.
    let others = files.clone();
    files.retain(|file| !others.iter().any(|other| other != file && other.starts_with(file)));
    files.sort_by_cached_key(|file| {
        let way = paths::relative(&program.project.folder, file).to_string_lossy().into_owned();
        let size = file.metadata().map(|about| about.len()).ok();
        (
            !arguments.contains(file),
            is_example(file, program),
            !holds_input(file, program.job),
            !mentioned.contains(file),
            size.is_some_and(|size| size <= MAX_EXAMPLE_BYTES),
            way.matches("..").count(),
            !paths::has_day(&way, program.job),
        )
    });
    files
}

/// The data files that a build has copied to where the program loads them, as Maven and Gradle do.
fn built_resources(folder: &Path) -> Vec<PathBuf> {
    let mut pending =
        Vec::from(["target/classes", "build/resources"].map(|name| folder.join(name)));
    let mut files = Vec::new();
    while let Some(path) = pending.pop().filter(|_| files.len() < MAX_RESOURCES) {
        match fs::read_dir(&path) {
            Ok(_) if path.is_symlink() => {}
            Ok(entries) => pending.extend(entries.flatten().map(|entry| entry.path())),
            Err(_) => files.extend(is_data(&paths::name(&path)).then_some(path)),
        }
    }
    files.sort();
    files
}

/// The file, and others beside it with the same text, as when each part has its own copy.
pub(super) fn with_copies(file: &Path, all: &[PathBuf], program: &Program) -> Vec<PathBuf> {
    let text = fs::read(file).ok().filter(|text| text.len() as u64 > MAX_EXAMPLE_BYTES);
    let is_copy = |other: &&PathBuf| {
        let is_beside = *other != file && other.parent() == file.parent();
        is_beside && !is_example(other, program) && text.is_some() && fs::read(other).ok() == text
    };
    [file.to_owned()].into_iter().chain(all.iter().filter(is_copy).cloned()).collect()
}

/// Whether its name says that it holds an example, on which a solver may test itself.
pub(super) fn is_example(file: &Path, program: &Program) -> bool {
    let way = paths::relative(&program.project.folder, file).to_string_lossy().to_lowercase();
    EXAMPLE_WORDS.iter().any(|word| way.contains(word))
        || way.split(|c: char| !c.is_alphabetic()).any(|word| ["ex", "eg"].contains(&word))
}

/// The scripts, or for a program that was compiled its likely sources, with their text.
fn sources<'a>(program: &'a Program) -> Vec<(&'a PathBuf, String)> {
    let is_likely = |file: &&PathBuf| {
        let way = paths::relative(&program.project.folder, file);
        let is_about_day = paths::has_day(&way.to_string_lossy(), program.job);
        !way.starts_with("..") && (is_about_day || !paths::name(file).contains(char::is_numeric))
    };
    let files =
        program.project.scripts.iter().chain(program.contents.nearby.iter().filter(is_likely));
    let has_script = program.project.scripts.iter().any(|script| paths::is_source(script));
    let count = if has_script { program.project.scripts.len() } else { MAX_SOURCES };
    let sources = files.filter(|file| paths::is_source(file)).take(count);
    sources.filter_map(|file| Some((file, fs::read_to_string(file).ok()?))).collect()
}

/// The relative paths that a string in the source stands for, with the day in place of `{}` or `%d`.
fn file_names(literal: &str, job: Job) -> Vec<String> {
    let day = paths::day(job);
    let with = |day: String| match (literal.find(['{', '$', '%']), literal.rfind('}')) {
        (Some(start), Some(end)) if start < end => {
            [&literal[..start], &day, &literal[end + 1..]].concat()
        }
        _ => {
            ["%02d", "%d", "%s"].iter().fold(literal.to_owned(), |it, hole| it.replace(hole, &day))
        }
    };
    let names = [format!("{day:02}"), day.to_string()].map(with);
    let is_name = |name: &String| is_data(name) && !name.contains(' ') && !name.starts_with('/');
    names.into_iter().filter(is_name).collect()
}

fn is_data(name: &str) -> bool {
    match Path::new(name).extension() {
        Some(extension) => DATA_EXTENSIONS.iter().any(|data| extension.eq_ignore_ascii_case(data)),
        None => name.contains("input"),
    }
}

/// Whether an input could be written there without taking the place of a folder or of code.
fn can_be_input(file: &Path) -> bool {
    let is_usable = paths::name(file).len() < 200 && !paths::name(file).contains(char::is_control);
    is_usable
        && !file.is_dir()
        && !paths::is_source(file)
        && !file.ancestors().skip(1).any(Path::is_file)
}

/// Whether the file has nothing but the job's symbols. An empty one may be waiting for them.
fn holds_input(file: &Path, job: Job) -> bool {
    let symbols: &[u8] = match job {
        Job::Walk => b"nsew,",
        Job::Flip => b"nsew",
        _ => b"@.",
    };
    let is_small = file.metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_INPUT_BYTES);
    is_small
        && fs::read(file).is_ok_and(|text| match text.trim_ascii() {
            [] => is_data(&paths::name(file)),
            text => text.iter().all(|byte| symbols.contains(byte) || !byte.is_ascii_graphic()),
        })
}

/// What stands between single or double quotes.
fn quoted(line: &str) -> impl Iterator<Item = &str> {
    ['"', '\''].into_iter().flat_map(|quote| {
        let closed = line.rsplit_once(quote).map_or("", |(before, _)| before);
        closed.split(quote).skip(1).step_by(2).filter(|text| !text.is_empty())
    })
}

//! A folder in which the built command runs.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A folder with the examples in it, in which commands run.
pub(crate) struct Desk(pub(crate) TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        let desk = Self(tempfile::Builder::new().prefix("dossier d'été ").tempdir().unwrap());
        for name in ["path.txt", "tiles.txt", "warehouse.txt", "hex-ship.rle", "acorn.rle"] {
            let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name);
            fs::copy(example, desk.0.path().join(name)).unwrap();
        }
        desk
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewalk"));
        command.args(line.split(' ')).current_dir(&self.0).env("COLUMNS", "80");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub(crate) fn run(&self, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", text(&output.stderr));
        output
    }

    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_slice(&self.run(&format!("{line} --json")).stdout).unwrap()
    }

    pub(crate) fn refusal(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert_eq!((output.status.code(), &*text(&output.stdout)), (Some(2), ""), "{line}");
        text(&output.stderr)
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub(crate) fn write(&self, name: &str, content: &str) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    pub(crate) fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// The pixels of each frame that `line` saves, with those that did not change left clear.
    pub(crate) fn frames(&self, line: &str) -> Vec<Vec<u8>> {
        self.run(&format!("{line} --width 400 --out film.gif"));
        let file = self.read("film.gif");
        let frames = gif::DecodeOptions::new().read_info(&file[..]).unwrap().into_iter();
        frames.map(|frame| frame.unwrap().buffer.into_owned()).collect()
    }
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

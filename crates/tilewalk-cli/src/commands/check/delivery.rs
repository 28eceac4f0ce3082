//! The ways in which an input can reach a solver.

use std::path::{Path, PathBuf};

use super::paths;

/// How an input reaches the program.
pub(super) enum Delivery {
    /// On standard input, or in the file that `{}` stands for.
    AsCommanded,
    /// In these files, of which there are several if each part has its own.
    Files(Vec<PathBuf>),
    /// In a file whose path is added to the command.
    LastArgument,
    /// In a file whose path is typed, for a program that asks for one.
    TypedPath,
}

impl Delivery {
    pub(super) fn files(&self) -> &[PathBuf] {
        if let Self::Files(files) = self { files } else { &[] }
    }

    pub(super) fn input_file(&self, folder: &Path) -> Option<String> {
        Some(paths::relative(folder, self.files().first()?).display().to_string())
    }

    pub(super) fn describe(&self, folder: &Path) -> String {
        match (self, self.input_file(folder)) {
            (Self::LastArgument, _) => "The input's path was added to the command.\n".into(),
            (Self::TypedPath, _) => "The input's path was typed at the solver's prompt.\n".into(),
            (_, Some(file)) => format!(
                "The input was given as {}, in a temporary copy of your folder.\n",
                file.replace(char::is_control, " ")
            ),
            (_, None) => String::new(),
        }
    }
}

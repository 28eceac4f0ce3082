//! Finds the table that a rule names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::rule::{Rule, RuleTable};
use tilewalk_base::runtime::Runtime;

use crate::input::{EmbeddedTables, Input, Lines};

/// The places where a table may be, in the order in which they are searched. After them come the
/// names that are built in, and then the folders of Golly.
#[derive(Clone, Copy)]
pub(crate) struct TableSearch<'a> {
    pub(crate) embedded: &'a EmbeddedTables,
    /// That of the universe into which the pattern is pasted.
    pub(crate) known: Option<&'a Arc<RuleTable>>,
    pub(crate) beside: Option<&'a Path>,
    pub(crate) folders: &'a [PathBuf],
    pub(crate) runtime: &'a Runtime,
}

impl TableSearch<'_> {
    /// The rule that an option gives, which may also be a table's path or its text.
    pub(crate) fn rule_of_option(self, text: &str) -> Result<Rule> {
        let table = match Rule::table_path(text) {
            _ if RuleTable::starts(text.trim_start().as_bytes()) => {
                let table = RuleTable::read(text, 1, self.runtime);
                return table.map(Rule::from).map_err(|error| error.in_file("<rule>".as_ref()));
            }
            Some(path) => Some(self.read_file(path.as_ref(), None)?),
            None => self.find(text)?,
        };
        Rule::parse(text, table).map_err(|(error, _)| error)
    }

    /// The table that a rule names, unless the rule is built in or there is none.
    pub(crate) fn find(self, rule: &str) -> Result<Option<Arc<RuleTable>>> {
        let Some(name) = Rule::table_name(rule) else { return Ok(None) };
        let EmbeddedTables { first_line, text } = self.embedded;
        let is_named =
            |line: &str| line.trim().strip_prefix("@RULE").is_some_and(|own| own.trim() == name);
        if let Some((number, line)) =
            (*first_line..).zip(text.lines()).find(|(_, line)| is_named(line))
        {
            let own = &text[line.as_ptr().addr() - text.as_ptr().addr()..];
            return RuleTable::read(own, number, self.runtime).map(|table| Some(table.into()));
        } else if let Some(known) = self.known.filter(|known| known.name == name) {
            return Ok(Some(Arc::clone(known)));
        }
        let own = self.beside.map(PathBuf::from).into_iter().chain(self.folders.iter().cloned());
        let installed = golly_folders().filter(|_| Rule::parse(name, None).is_err());
        let mut files = own.chain(installed).map(|folder| folder.join(format!("{name}.rule")));
        files.find(|file| file.is_file()).map(|file| self.read_file(&file, Some(name))).transpose()
    }

    fn read_file(self, path: &Path, name: Option<&str>) -> Result<Arc<RuleTable>> {
        let read = || {
            let tables =
                Lines::new(Input::open(path)?, self.runtime)?.read_tables(Default::default())?;
            let mut table = RuleTable::read(&tables.text, 1, self.runtime)?;
            if name.is_some_and(|name| !name.eq_ignore_ascii_case(&table.name)) {
                let error = Error::input(format!("it holds the rule `{}`", quote(&table.name)));
                return Err(error.with_help("give the file and its `@RULE` the same name"));
            }
            table.has_file = path.file_stem().is_some_and(|stem| *stem == *table.name);
            Ok(table.into())
        };
        read().map_err(|error| error.in_file(path))
    }
}

/// Where Golly keeps the user's rules and its own.
fn golly_folders() -> impl Iterator<Item = PathBuf> {
    let users = [
        ("HOME", ".golly/Rules"),
        ("HOME", "Library/Application Support/Golly/Rules"),
        ("APPDATA", "Golly/Rules"),
    ];
    let users = users
        .into_iter()
        .filter_map(|(base, path)| Some(Path::new(&std::env::var_os(base)?).join(path)));
    users.chain(["/usr/local/share/golly/Rules", "/usr/share/golly/Rules"].map(PathBuf::from))
}

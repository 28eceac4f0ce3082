//! How to read a pattern, and the rule and the engine that run it.

use std::path::{Path, PathBuf};

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Topology;
use tilewalk_base::grid::Edges;
use tilewalk_base::grid::tree::Folded;
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;
use tilewalk_base::setters;
use tilewalk_engine::Engine;

use crate::format::{self, GridOptions, Hints, ParsedPattern, grid_setters};
use crate::input::{EmbeddedTables, Input};
use crate::pattern::Pattern;

/// How to read and run a pattern for [`evolve`](super::evolve).
#[derive(Clone, Debug, Default)]
pub struct EvolveOptions {
    /// How many generations to run.
    pub generations: u64,
    /// Whether no generations were asked for, as opposed to none yet.
    is_only_read: bool,
    pub(crate) engine: Engine,
    rule: Option<RuleOption>,
    rule_dirs: Vec<PathBuf>,
    /// The rule of cells that name none, if not Life.
    pub(super) default_rule: Option<Rule>,
    /// How the cells are read.
    pub grid: GridOptions,
    pub(crate) runtime: Runtime,
}

#[derive(Clone, Debug)]
enum RuleOption {
    Given(Rule),
    /// It may be a table that has yet to be found.
    Named(String),
}

impl EvolveOptions {
    /// No generations, under the file's rule or else `B3/S23`.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many generations to run, beyond the one that the file is at.
    #[must_use]
    pub fn generations(self, generations: u64) -> Self {
        Self { generations, is_only_read: generations == 0, ..self }
    }

    /// Runs this rule instead of the file's.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(RuleOption::Given(rule)), ..self }
    }

    /// The same for a rule as text, which may also be the name of a table or the path of a `.rule` file.
    #[must_use]
    pub fn rule_named(self, rule: impl Into<String>) -> Self {
        Self { rule: Some(RuleOption::Named(rule.into())), ..self }
    }

    /// Adds a folder to look for tables in. They are looked for in the pattern file, beside it, in
    /// each such folder, and in those of an installed Golly.
    #[must_use]
    pub fn rule_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rule_dirs.push(folder.into());
        self
    }

    /// Names the characters of the states 0, 1, 2 and so on in a grid, or their values, parted by commas.
    ///
    /// ```
    /// use tilewalk::{EvolveOptions, evolve};
    ///
    /// let options = EvolveOptions::new().rule_named("WireWorld").symbols(".Ht#").generations(1);
    /// assert_eq!(evolve("tH###\n", &options)?.states, Some(vec![1, 1, 3]));
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    #[must_use]
    pub fn symbols(mut self, symbols: impl Into<String>) -> Self {
        self.grid.symbols = Some(symbols.into());
        self
    }

    /// Which engine computes the generations. The results are the same with each.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    setters!(runtime);
    grid_setters!();

    /// What the reader needs of these options, but for what follows from the rule.
    pub fn hints(&self) -> Hints<'_> {
        Hints {
            ignore_rule: self.rule.is_some(),
            is_only_read: self.is_only_read,
            rule_dirs: &self.rule_dirs,
            known_table: self.default_rule.as_ref().and_then(Rule::table),
            ..self.grid.hints()
        }
    }

    /// The rule that they choose, as far as it can be found without the pattern.
    pub fn chosen_rule(&self) -> Result<Option<Rule>> {
        self.find_rule(&Default::default(), None)
    }

    fn find_rule(&self, embedded: &EmbeddedTables, beside: Option<&Path>) -> Result<Option<Rule>> {
        let search = self.hints().table_search(embedded, beside, &self.runtime);
        let find = |option: &RuleOption| match option {
            RuleOption::Given(rule) => Ok(rule.clone()),
            RuleOption::Named(text) => search.rule_of_option(text),
        };
        self.rule.as_ref().map(find).transpose()
    }

    /// The file's cells, the rule that is to run them, and what the reader was told.
    fn parse(&self, input: Input) -> Result<(ParsedPattern, Rule, Hints<'_>)> {
        let folder = input.folder.clone();
        let may_be_embedded =
            matches!(&self.rule, Some(RuleOption::Named(it)) if Rule::table_name(it).is_some());
        let mut chosen = match self.find_rule(&Default::default(), folder.as_deref()) {
            Err(error) if !may_be_embedded => return Err(error),
            chosen => chosen,
        };
        let expected = chosen.as_ref().ok().and_then(Option::as_ref).or(self.default_rule.as_ref());
        let hints = self.hints().under(expected);
        let parsed = format::read(input, hints, &self.runtime);
        // A grid of states cannot be read without its rule, which is then the first thing to mend.
        let mut parsed = match (parsed, &chosen) {
            (Err(error), Err(_)) => return chosen.and(Err(error)),
            (parsed, _) => parsed?,
        };
        let embedded = &parsed.notes.annotations.tables;
        if may_be_embedded && !embedded.text.is_empty() {
            chosen = self.find_rule(embedded, folder.as_deref());
        }
        let rule =
            chosen?.or(parsed.rule.clone()).or(self.default_rule.clone()).unwrap_or(Rule::LIFE);
        parsed.fit_states(&rule, &self.runtime)?;
        Ok((parsed, rule, hints))
    }
}

impl Pattern {
    /// Reads a pattern as [`evolve`](super::evolve) does, and runs no generation. The format is told by content.
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &EvolveOptions) -> Result<Self> {
        let (parsed, rule, hints) = options.parse(input.into())?;
        parsed.under(rule, hints, &options.runtime)
    }

    /// The same, but a macrocell on the endless plane stays a tree, beside a pattern with no cells.
    pub(crate) fn read_folded(
        input: Input,
        options: &EvolveOptions,
    ) -> Result<(Self, Option<Folded>)> {
        let (mut parsed, rule, hints) = options.parse(input)?;
        let is_open = rule.topology == Topology::NONE
            && options.grid.edges.unwrap_or_default() == Edges::Open;
        let tree = parsed.tree.take_if(|_| is_open);
        Ok((parsed.under(rule, hints, &options.runtime)?, tree))
    }
}

//! How to read a pattern, and the rule and the engine that run it.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Topology;
use tilewalk_base::grid::Edges;
use tilewalk_base::grid::tree::Tree;
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;
use tilewalk_base::setters;
use tilewalk_engine::Engine;

use crate::format::{self, GridOptions, Hints, ParsedPattern, grid_setters};
use crate::input::Input;
use crate::pattern::Pattern;

/// How to read and run a pattern for [`evolve`](super::evolve).
#[derive(Clone, Debug, Default)]
pub struct EvolveOptions {
    /// How many generations to run.
    pub generations: u64,
    /// Whether no generations were asked for, as opposed to none yet.
    is_only_read: bool,
    pub(crate) engine: Engine,
    rule: Option<Rule>,
    /// The rule of cells that name none, if not Life.
    pub(super) default_rule: Option<Rule>,
    /// How the cells are read.
    pub grid: GridOptions,
    pub(crate) runtime: Runtime,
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
        Self { rule: Some(rule), ..self }
    }

    /// Which engine computes the generations. The results are the same with each.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    setters!(runtime);
    grid_setters!();

    /// What the reader needs of these options.
    pub fn hints(&self) -> Hints<'_> {
        let (lattice, ignore_rule) =
            (self.rule.or(self.default_rule).map(Rule::lattice), self.rule.is_some());
        Hints { lattice, ignore_rule, is_only_read: self.is_only_read, ..self.grid.hints() }
    }

    /// The file's cells, and the rule that is to run them.
    fn parse(&self, input: Input) -> Result<(ParsedPattern, Rule)> {
        let parsed = format::read(input, self.hints(), &self.runtime)?;
        let rule = self.rule.or(parsed.rule).or(self.default_rule).unwrap_or(Rule::LIFE);
        Ok((parsed, rule))
    }
}

impl Pattern {
    /// Reads a pattern as [`evolve`](super::evolve) does, and runs no generation. The format is told by content.
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &EvolveOptions) -> Result<Self> {
        let (parsed, rule) = options.parse(input.into())?;
        parsed.under(rule, options.hints(), &options.runtime)
    }

    /// The same, but a macrocell on the endless plane stays a tree, beside a pattern with no cells.
    pub(crate) fn read_folded(
        input: Input,
        options: &EvolveOptions,
    ) -> Result<(Self, Option<Tree>)> {
        let (mut parsed, rule) = options.parse(input)?;
        let is_open = rule.topology == Topology::NONE
            && options.grid.edges.unwrap_or_default() == Edges::Open;
        let tree = parsed.tree.take_if(|_| is_open);
        Ok((parsed.under(rule, options.hints(), &options.runtime)?, tree))
    }
}

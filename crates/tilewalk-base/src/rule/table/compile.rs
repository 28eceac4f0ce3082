//! Compiles a list of transitions, of which the first that matches wins, to a decision tree.
//!
//! Once some cells are known, each transition that still matches has a *remainder*: what it asks
//! of the other cells, and its result. A node of the tree stands for a list of remainders, and
//! equal lists share one node. Under `permute`, a neighbor may meet any of the demands that remain,
//! so the 40,320 orders of eight neighbors are never listed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{DecisionTree, NAME};
use crate::error::Result;
use crate::geometry::Cell;
use crate::runtime::Runtime;

/// Compiling may take this part of the memory limit, so that a refusal comes soon.
const MEMORY_SHARE: u64 = 16;
/// The bytes of an entry of a map, beside its list.
const ENTRY_COST: u64 = 96;

/// The number of a set of states.
pub(super) type SetId = u32;
type RemainderId = u32;

struct Remainder {
    /// The states that the next cell may have, each with what then remains.
    choices: Vec<(SetId, RemainderId)>,
    result: u8,
    matches_all: bool,
}

pub(super) struct Compiler {
    tree: DecisionTree,
    is_permuted: bool,
    sets: Vec<Vec<u8>>,
    set_ids: FxHashMap<Vec<u8>, SetId>,
    remainders: Vec<Remainder>,
    remainder_ids: FxHashMap<(Vec<SetId>, u8), RemainderId>,
    transitions: Vec<RemainderId>,
    /// The node for each list of remainders, and for each depth and list of branches.
    compiled: FxHashMap<Vec<RemainderId>, u32>,
    nodes: FxHashMap<(usize, Vec<u32>), u32>,
    /// The bytes that were taken, be it for a moment.
    spent: u64,
    runtime: Runtime,
}

impl Compiler {
    /// The first of the `offsets` is the cell itself.
    pub(super) fn new(
        states: u16,
        offsets: Vec<Cell>,
        is_permuted: bool,
        runtime: &Runtime,
    ) -> Self {
        let (branches, memory) = (Vec::new(), runtime.reservation());
        let (sets, set_ids, remainders, remainder_ids) = Default::default();
        let (transitions, compiled, nodes) = Default::default();
        Self {
            tree: DecisionTree { states, offsets, branches, root: 0, memory },
            is_permuted,
            sets,
            set_ids,
            remainders,
            remainder_ids,
            transitions,
            compiled,
            nodes,
            spent: 0,
            runtime: runtime.clone(),
        }
    }

    pub(super) fn set(&mut self, states: &[u8]) -> SetId {
        let mut states = states.to_vec();
        states.sort_unstable();
        *self.set_ids.entry(states).or_insert_with_key(|states| {
            self.sets.push(states.clone());
            self.sets.len() as SetId - 1
        })
    }

    /// Refuses so many more transitions before they are made, if they are too many.
    pub(super) fn expect(&mut self, transitions: u64) -> Result<()> {
        self.spend(transitions.saturating_mul(ENTRY_COST))
    }

    /// Adds a transition, which those before it overrule.
    pub(super) fn add(&mut self, demands: Vec<SetId>, result: u8) -> Result<()> {
        self.remainder(demands, result).map(|whole| self.transitions.push(whole))
    }

    pub(super) fn finish(mut self) -> Result<DecisionTree> {
        // A cell that no transition matches stays as it is.
        let all = Vec::from_iter((0..self.tree.states).map(|state| state as u8));
        for &state in &all {
            let mut demands = vec![self.set(&all); self.tree.offsets.len()];
            demands[0] = self.set(&[state]);
            self.add(demands, state)?;
        }
        let transitions = std::mem::take(&mut self.transitions);
        self.tree.root = self.compile(0, transitions)?;
        Ok(self.tree)
    }

    fn spend(&mut self, bytes: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(bytes);
        self.runtime.check_limit(self.spent.saturating_mul(MEMORY_SHARE), NAME)?;
        self.runtime.check_cancelled()
    }

    fn remainder(&mut self, mut demands: Vec<SetId>, result: u8) -> Result<RemainderId> {
        let is_unordered = self.is_permuted && demands.len() < self.tree.offsets.len();
        if is_unordered {
            demands.sort_unstable();
        }
        let key = (demands, result);
        if let Some(&id) = self.remainder_ids.get(&key) {
            return Ok(id);
        }
        self.spend(2 * ENTRY_COST)?;
        let (demands, mut choices) = (&key.0, Vec::new());
        let is_choice = |&at: &usize| at == 0 || is_unordered && demands[at] != demands[at - 1];
        for at in (0..demands.len()).filter(is_choice) {
            let others = [&demands[..at], &demands[at + 1..]].concat();
            choices.push((demands[at], self.remainder(others, result)?));
        }
        let is_any = |&set: &SetId| self.sets[set as usize].len() == self.tree.states.into();
        let (id, matches_all) = (self.remainders.len() as RemainderId, demands.iter().all(is_any));
        self.remainders.push(Remainder { choices, result, matches_all });
        self.remainder_ids.insert(key, id);
        Ok(id)
    }

    /// The branch that leads on, after `depth` cells have left these remainders.
    fn compile(&mut self, depth: usize, remainders: Vec<RemainderId>) -> Result<u32> {
        if depth == self.tree.offsets.len() {
            return Ok(self.remainders[remainders[0] as usize].result.into());
        }
        let remainders = self.simplified(remainders);
        if let Some(&node) = self.compiled.get(&remainders) {
            return Ok(node);
        }
        let mut by_state = vec![Vec::new(); self.tree.states.into()];
        for &id in &remainders {
            let mut listed = 0;
            for &(set, rest) in &self.remainders[id as usize].choices {
                let states = &self.sets[set as usize];
                states.iter().for_each(|&state| by_state[usize::from(state)].push(rest));
                listed += states.len() as u64;
            }
            self.spend(listed)?;
        }
        self.spend(ENTRY_COST + 4 * (remainders.len() + by_state.len()) as u64)?;
        let branches = by_state.into_iter().map(|rest| self.compile(depth + 1, rest));
        let key = (depth, branches.collect::<Result<Vec<_>>>()?);
        let DecisionTree { branches, memory, .. } = &mut self.tree;
        memory.make_room(branches, key.1.len(), NAME)?;
        let node = *self.nodes.entry(key).or_insert_with_key(|(_, own)| {
            branches.extend(own);
            (branches.len() - own.len()) as u32
        });
        self.compiled.insert(remainders, node);
        Ok(node)
    }

    /// A list that decides alike, in a form that more lists share.
    fn simplified(&self, mut list: Vec<RemainderId>) -> Vec<RemainderId> {
        let of = |id: &RemainderId| &self.remainders[*id as usize];
        if let Some(last) = list.iter().position(|id| of(id).matches_all) {
            let differs =
                list[..last].iter().rposition(|id| of(id).result != of(&list[last]).result);
            list.truncate(last + 1);
            list.drain(differs.map_or(0, |at| at + 1)..last);
        }
        let mut seen = FxHashSet::default();
        list.retain(|&id| seen.insert(id));
        list.chunk_by_mut(|a, b| of(a).result == of(b).result).for_each(<[_]>::sort_unstable);
        list
    }
}

//! The solver for games with secrets: counterfactual regret minimisation (CFR) on a tree that grows as it is solved.
//!
//! It knows a game only by what each player observes. The method is one-sided growing-tree CFR with predictive CFR+,
//! after Zhang and Sandholm's Obscuro (2025).

mod anchor;
mod growth;
mod purification;
mod regret;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::{Mutex, PoisonError};

use rand::prelude::*;

pub use purification::{Choice, draw, purify, rank};

use super::deepening::{Effort, Line};
use super::searcher::{IsLate, Searcher};
use super::threads::Crew;
use crate::game::Action;
use tree::Tree;

/// A tree of so many branches takes at most 150 MB, and grows no further.
const MOST_BRANCHES: usize = 3_000_000;
/// A tree that cannot grow is solved well enough after so many iterations.
const LAST_ITERATIONS: u32 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// The side whose decision is wanted.
    Us,
    Them,
}

/// An action, and what is known of the state after it before that is expanded.
#[derive(Clone, Copy)]
pub struct Branch {
    pub action: Action,
    /// The expected result for us, from -1 to 1.
    pub value: f32,
    /// Whether there is nothing to expand.
    pub is_final: bool,
    /// How likely chance, or a trembling hand, is to take it, relative to the others.
    pub weight: f32,
}

/// A state, as far as the solver needs it.
pub struct Expansion {
    /// None for chance.
    pub actor: Option<Player>,
    /// Hashes of what we and they learn on coming here from the state before. Nobody forgets.
    pub observations: [u64; 2],
    /// The share of the actor's choices that is left to the branches' weights.
    pub tremble: f32,
    /// At least one.
    pub branches: Vec<Branch>,
}

/// A two-player zero-sum game, which chance begins by choosing a root.
pub trait ExtensiveForm: Sync {
    /// How likely each root is, relative to the others. The first leads to the decision that is wanted.
    fn roots(&self) -> Vec<f32>;

    /// The state that a path leads to from a root. None if the searcher has run out of time or nodes.
    fn expand(&self, root: usize, path: &[Action], searcher: &mut Searcher) -> Option<Expansion>;

    /// One expansion takes as long as an iteration over this many nodes.
    fn cost_of_expansion(&self) -> usize;

    /// What the wanted decision's actions would be worth if nothing were hidden after it, where a deeper search has told.
    /// The tree then only has to find what the secrets change.
    fn open_values(&self) -> Vec<f32> {
        Vec::new()
    }
}

/// Is asked before each step, and is told how many there were.
pub type Continuation<'a> = dyn Fn(&Searcher, u64) -> bool + Sync + 'a;

/// What a search that mixes its actions ends with.
pub struct Verdict {
    /// The line that is played.
    pub line: Line,
    pub strategy: Vec<Choice>,
    pub effort: Effort,
}

pub struct Solver<'a> {
    game: &'a dyn ExtensiveForm,
    progress: Mutex<Progress>,
}

struct Progress {
    tree: Tree,
    rng: StdRng,
    steps: u64,
    /// The work that growing has taken since the last iteration, in nodes of an iteration.
    credit: usize,
    iterations_without_growth: u32,
}

impl<'a> Solver<'a> {
    /// Expands every root, up to the answers to our first decision. None if the search is aborted.
    pub fn new(game: &'a dyn ExtensiveForm, searcher: &mut Searcher, seed: u64) -> Option<Solver<'a>> {
        Solver::in_time(game, searcher, &|_| false, seed)
    }

    /// The same without the roots that it is too late for.
    pub fn in_time(
        game: &'a dyn ExtensiveForm,
        searcher: &mut Searcher,
        is_late: IsLate,
        seed: u64,
    ) -> Option<Solver<'a>> {
        let mut tree = Tree::new(game.roots(), game.open_values());
        for root in 0..tree.roots.len() {
            if root > 0 && is_late(searcher) {
                tree.roots.truncate(root);
                break;
            }
            let mut leaves = vec![(tree::Leaf::root(root), false)];
            while let Some((leaf, is_decided)) = leaves.pop() {
                let expansion = game.expand(root, &leaf.path, searcher)?;
                let is_ours = expansion.actor == Some(Player::Us);
                let node = tree.insert(&leaf, expansion);
                // An action that was looked into would be judged differently from one that was not.
                if !is_decided && (!is_ours || tree.is_wanted(node)) {
                    leaves.extend(tree.open_leaves(&leaf, node).into_iter().map(|leaf| (leaf, is_ours)));
                }
            }
        }
        tree.iterate();
        let rng = StdRng::seed_from_u64(seed);
        let progress = Progress { tree, rng, steps: 0, credit: 0, iterations_without_growth: 0 };
        Some(Solver { game, progress: Mutex::new(progress) })
    }

    /// Grows and solves the tree. The threads expand leaves side by side, and take turns at all else.
    pub fn run(&self, crew: &mut Crew, goes_on: &Continuation) {
        crew.each(&|searcher| while self.step(searcher, goes_on).is_some() {});
    }

    fn step(&self, searcher: &mut Searcher, goes_on: &Continuation) -> Option<()> {
        let leaf = {
            let mut progress = self.lock();
            if progress.is_solved() || !goes_on(searcher, progress.steps) {
                return None;
            }
            progress.advance(self.game.cost_of_expansion())
        };
        searcher.count_node();
        let Some(leaf) = leaf else { return Some(()) };
        let expansion = self.game.expand(leaf.root, &leaf.path, searcher)?;
        self.lock().tree.insert(&leaf, expansion);
        Some(())
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_solved(&self) -> bool {
        self.lock().is_solved()
    }

    /// The average strategy at the wanted decision, the likeliest action first.
    pub fn strategy(&self) -> Vec<Choice> {
        let mut choices = self.lock().tree.decision();
        rank(&mut choices);
        choices
    }
}

impl Progress {
    fn is_solved(&self) -> bool {
        self.iterations_without_growth >= LAST_ITERATIONS
    }

    /// Iterates if that is due, and chooses a leaf to expand. The players take turns to explore.
    fn advance(&mut self, cost_of_expansion: usize) -> Option<tree::Leaf> {
        self.steps += 1;
        // Iterations get a fifth of the time.
        self.credit += cost_of_expansion / 4;
        let can_grow = self.tree.open > 0 && self.tree.edges.len() < MOST_BRANCHES;
        if !can_grow || self.credit >= self.tree.nodes.len() {
            self.tree.iterate();
            self.credit = 0;
        }
        self.iterations_without_growth = if can_grow { 0 } else { self.iterations_without_growth + 1 };
        let explorer = if self.steps.is_multiple_of(2) { Player::Us } else { Player::Them };
        can_grow.then(|| self.tree.select_leaf(explorer, &mut self.rng))?
    }
}

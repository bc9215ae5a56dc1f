//! Play against a secret rule. Alpha-beta searches the veiled state, in which a guess is a matter of chance.
//!
//! That takes every rule that fits as equally likely, but the opponent chose its rule. So where several fit, the solver
//! mixes the best few actions against an opponent who picks the rule that suits it.

use rand::prelude::*;

use super::cfr::{self, Branch, Choice, Expansion, ExtensiveForm, Player, Solver, Verdict};
use super::deepening::{Effort, Line};
use super::node::Node;
use super::score::{INFINITE, expectation, is_decided};
use super::searcher::Searcher;
use super::{Memory, Request, RootResult, Style, threads};
use crate::game::{Action, Veil};

/// With less work than this, in nodes, no second line is searched for the solver. The figure is a guess.
const LEAST_WORK: u64 = 10_000;
const CANDIDATES: usize = 2;
/// The share of the time that tells the rules apart, in hundredths.
const PERCENT_FOR_RULES: u32 = 12;
/// This share of the opponent's choice of a rule is left to chance.
const TRUST: f32 = 0.7;

/// The opponent picks a rule unseen, and we pick an action.
struct RuleGame {
    actions: Vec<Action>,
    /// By rule and action.
    values: Vec<Vec<f32>>,
}

impl ExtensiveForm for RuleGame {
    fn roots(&self) -> Vec<f32> {
        vec![1.0]
    }

    fn expand(&self, _: usize, path: &[Action], _: &mut Searcher) -> Option<Expansion> {
        let observations = [0; 2];
        let Some(rule) = path.first() else {
            let rule = |rule| Branch { action: Action::choice(rule), value: 0.0, is_final: false, weight: 1.0 };
            let branches = (0..self.values.len()).map(rule).collect();
            return Some(Expansion { actor: Some(Player::Them), observations, tremble: TRUST, branches });
        };
        let branch = |(&action, &value)| Branch { action, value, is_final: true, weight: 1.0 };
        let branches = self.actions.iter().zip(&self.values[rule.detail()]).map(branch).collect();
        Some(Expansion { actor: Some(Player::Us), observations, tremble: 0.0, branches })
    }

    fn cost_of_expansion(&self) -> usize {
        1
    }
}

/// Chooses among `actions`. `past` holds the key at the start of each turn so far.
pub fn think<G: Veil>(
    game: &G,
    past: &[u64],
    actions: &[Action],
    request: &Request,
    memory: &mut Memory,
    report: &mut dyn FnMut(i32, Effort),
) -> Verdict {
    let style = request.style;
    let worlds = game.worlds();
    let is_hedging = request.may_solve(LEAST_WORK) && worlds.len() > 1 && actions.len() > 1;
    let hedging = Request {
        style: Style { lines: style.lines.max(CANDIDATES), ..style },
        ..request.part(100 - PERCENT_FOR_RULES)
    };
    let mut lines = Vec::new();
    let RootResult { line, mut effort, .. } =
        super::think(game, past, actions, if is_hedging { &hedging } else { request }, memory, &mut |found, effort| {
            lines = found.to_vec();
            found.first().into_iter().for_each(|best| report(best.depth, effort));
        });
    let choice = |found: &Line| Choice {
        action: found.actions[0],
        probability: f32::from(found.actions[0] == line.actions[0]),
        value: expectation(found.score) as f32,
    };
    let mut strategy: Vec<Choice> = lines.iter().map(choice).collect();
    if !is_hedging || lines.len() < 2 || is_decided(line.score) {
        return Verdict { line, strategy, effort };
    }
    threads::together(game, &request.part(PERCENT_FOR_RULES), memory, |crew| {
        let rules = crew.leader().tell_apart(&worlds, &strategy, line.depth);
        if let Some(solver) = Solver::new(&rules, crew.leader(), request.seed) {
            solver.run(crew, &|_, steps| steps < 200);
            strategy = solver.strategy();
            cfr::purify(&mut strategy, true);
        }
        effort = effort.and(crew.leader().effort());
    });
    let chosen = cfr::draw(&strategy, &mut StdRng::seed_from_u64(request.seed)).action;
    Verdict { line: lines.into_iter().find(|found| found.actions[0] == chosen).unwrap_or(line), strategy, effort }
}

impl Searcher<'_> {
    /// Shallow searches tell how each action's value differs between the worlds. Its mean stays that of the deep search.
    fn tell_apart<G: Veil>(&mut self, worlds: &[G], choices: &[Choice], deepest: i32) -> RuleGame {
        let mut values = vec![vec![0.0; choices.len()]; worlds.len()];
        for depth in 1..=deepest / 2 {
            self.root_depth = depth;
            let node = Node { ply: 0, depth: depth - 1, alpha: -INFINITE, beta: INFINITE, is_cut: false };
            let mut deeper = values.clone();
            for (world, row) in worlds.iter().zip(&mut deeper) {
                for (choice, value) in choices.iter().zip(row) {
                    self.stack[0].slot = Some(world.slot(choice.action));
                    *value = expectation(self.search_child(world, &self.after(world, choice.action), node)) as f32;
                }
            }
            if self.is_aborted {
                break;
            }
            values = deeper;
        }
        for (index, choice) in choices.iter().enumerate() {
            let mean = values.iter().map(|row| row[index]).sum::<f32>() / worlds.len() as f32;
            values.iter_mut().for_each(|row| row[index] += choice.value - mean);
        }
        RuleGame { actions: choices.iter().map(|choice| choice.action).collect(), values }
    }
}

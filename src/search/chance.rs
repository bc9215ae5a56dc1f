//! Chance nodes (expectimax with Star1 and Star2): the average over all outcomes, cut short as soon as it must lie outside the window.
//!
//! What is averaged is the expected result, so a remote chance of mate counts for less than a sure queen.

use std::ops::Range;

use super::node::Node;
use super::score::{self, INFINITE, Score, expectation, score_of};
use super::searcher::Searcher;
use crate::eval;
use crate::game::{Phase, Searchable, Wanted};

/// The part of an average that is known, and the share of the outcomes that it leaves out.
struct Tally {
    sum: f64,
    unseen: f64,
}

impl Tally {
    /// The score at which one more outcome takes the average to `bound`, if all later ones end as `rest`.
    fn needs(&self, share: f64, bound: Score, rest: f64) -> f64 {
        // An average says nothing about proof, so a bound out among the proven scores must not cut.
        let goal = if bound.abs() < eval::LIMIT { expectation(bound) } else { -2.0 * rest };
        score_of((goal - self.sum - rest * (self.unseen - share)) / share)
    }

    /// The window outside which one more outcome settles the node.
    fn window(&self, share: f64, node: Node) -> Node {
        let alpha = (self.needs(share, node.alpha, 1.0).floor() as Score).min(INFINITE - 1);
        Node { alpha, beta: (self.needs(share, node.beta, -1.0).ceil() as Score).max(alpha + 1), ..node }
    }

    fn add(&mut self, share: f64, score: Score) {
        self.sum += share * expectation(score);
        self.unseen -= share;
    }
}

impl Searcher<'_> {
    pub fn chance_node<G: Searchable>(&mut self, game: &G, node: Node) -> Score {
        let start = self.move_stack.actions.len();
        game.list_actions(Wanted::All, &mut self.move_stack.actions);
        let outcomes = start..self.move_stack.actions.len();
        let total = f64::from(self.move_stack.actions[start..].iter().map(|&action| game.weight(action)).sum::<u32>());
        let score = match outcomes.is_empty() {
            true => self.terminal_score(game, node.ply),
            false if self.star2(game, node, outcomes.clone(), total) => node.beta,
            false => self.star1(game, node, outcomes, total),
        };
        self.move_stack.actions.truncate(start);
        score
    }

    /// Whether the mover reaches beta even with only its likeliest action after each outcome.
    fn star2<G: Searchable>(&mut self, game: &G, node: Node, outcomes: Range<usize>, total: f64) -> bool {
        let is_promising = self.stack[node.ply].static_eval.is_some_and(|static_eval| static_eval >= node.beta);
        if !is_promising || node.is_pv() || node.beta.abs() >= eval::LIMIT || game.phase() == Phase::Closing {
            return false;
        }
        let mut tally = Tally { sum: 0.0, unseen: 1.0 };
        for index in outcomes {
            let action = self.move_stack.actions[index];
            let share = f64::from(game.weight(action)) / total;
            let next = self.after(game, action);
            if next.side() != game.side() || next.is_chance() {
                return false;
            }
            let window = tally.window(share, node);
            self.stack[node.ply].slot = Some(game.slot(action));
            self.stack[node.ply + 1].is_star2_probe = true;
            let score = self.search_child(game, &next, window);
            self.stack[node.ply + 1].is_star2_probe = false;
            if score <= window.alpha || score >= window.beta || self.is_aborted {
                return score >= window.beta;
            }
            tally.add(share, score);
        }
        false
    }

    /// Searches each outcome in the window that the others leave for it.
    fn star1<G: Searchable>(&mut self, game: &G, node: Node, outcomes: Range<usize>, total: f64) -> Score {
        let mut tally = Tally { sum: 0.0, unseen: 1.0 };
        let mut worst = INFINITE;
        let mut best = -INFINITE;
        for index in outcomes {
            let action = self.move_stack.actions[index];
            let share = f64::from(game.weight(action)) / total;
            let next = self.after(game, action);
            let window = tally.window(share, node);
            self.stack[node.ply].slot = Some(game.slot(action));
            let score = self.search_child(game, &next, window);
            if score <= window.alpha || self.is_aborted {
                return node.alpha;
            } else if score >= window.beta {
                return node.beta;
            }
            tally.add(share, score);
            worst = worst.min(score);
            best = best.max(score);
        }
        match worst {
            score::DECIDED.. => worst,
            _ if best <= -score::DECIDED => best,
            _ => score::of_expectation(tally.sum),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::eval::Evaluator;
    use crate::game::{Fog, Form, Series, Solved};
    use crate::search::{Limits, Memory, Request, Signals, Style, threads};
    use crate::variant::{Entry, Host, Setup};

    fn expectimax<G: Searchable>(game: &G, depth: i32, evaluator: &mut Evaluator) -> f64 {
        let actions = game.action_list();
        if actions.is_empty() {
            return expectation(score::of_outcome(game.goal().unwrap_or_else(|| game.stuck()), game.side(), 0));
        } else if depth == 0 {
            return expectation(evaluator.evaluate(game));
        }
        let values = actions.iter().map(|&action| {
            let next = game.after(action);
            let cost = i32::from(action.form() != Form::Choice);
            let sign = f64::from(next.side().sign() * game.side().sign());
            (f64::from(game.weight(action)), sign * expectimax(&next, depth - cost, evaluator))
        });
        if game.is_chance() {
            let (total, sum) =
                values.fold((0.0, 0.0), |(total, sum), (ways, value)| (total + ways, sum + ways * value));
            sum / total
        } else {
            values.map(|(_, value)| value).fold(-1.0, f64::max)
        }
    }

    /// Counts the positions that it has compared.
    struct Comparison;

    impl Host for Comparison {
        type Output = usize;

        fn open<G: Searchable>(self, mut game: G) -> usize {
            let mut rng = StdRng::seed_from_u64(2);
            let mut compared = 0;
            // Plain expectimax takes the square of the number of outcomes.
            let most = if game.count_actions() > 30 { 1 } else { 12 };
            while game.is_chance() && compared < most && game.draw().is_none() {
                let mut evaluator = Evaluator::new(&game, None);
                let truth = score::of_expectation(expectimax(&game, 2, &mut evaluator));
                for (low, high) in [(-20_000, 20_000), (-300, -299), (-40, -39), (-4, -3), (3, 4), (40, 41), (-9, 90)] {
                    let node = Node { ply: 0, depth: 2, alpha: truth + low, beta: truth + high, is_cut: false };
                    let request = Request {
                        limits: Limits::NONE,
                        style: Style::default(),
                        signals: &Signals::default(),
                        seed: 0,
                    };
                    let found = threads::alone(&game, &request, &mut Memory::new(1).unwrap(), |searcher| {
                        searcher.search(&game, node)
                    });
                    let found = found.clamp(node.alpha, node.beta);
                    let truth = truth.clamp(node.alpha, node.beta);
                    assert!((found - truth).abs() <= 2, "{found} is not {truth} in {node:?} for {}", game.fen());
                }
                compared += 1;
                for _ in 0..6 {
                    game.action_list().choose(&mut rng).into_iter().for_each(|&action| game.play(action));
                }
            }
            compared
        }

        fn fog<G: Fog>(self, _: G) -> usize {
            0
        }

        fn series<G: Series>(self, _: G) -> usize {
            0
        }

        fn solved<G: Solved>(self, _: G) -> usize {
            0
        }
    }

    #[test]
    fn the_cut_offs_change_no_result_of_plain_expectimax() {
        assert!(Entry::built_in().iter().map(|game| game.open(&Setup::default(), Comparison)).sum::<usize>() >= 20);
    }
}

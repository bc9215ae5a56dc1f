//! Chance nodes (expectimax with Star1): the average over all outcomes, cut short as soon as it must lie outside the window.
//!
//! What is averaged is the expected result, so a remote chance of mate counts for less than a sure queen.

use super::node::Node;
use super::score::{self, INFINITE, Score, expectation, score_of};
use super::searcher::Searcher;
use crate::eval;
use crate::game::{Action, Searchable};

/// An average in the making.
pub struct Average {
    total_weight: f64,
    sum: f64,
    /// The share of the outcomes that the sum still leaves out.
    unseen: f64,
    worst: Score,
    best: Score,
}

impl Average {
    pub fn of(game: &impl Searchable, outcomes: &[Action]) -> Average {
        let total_weight = outcomes.iter().map(|&outcome| f64::from(game.weight(outcome))).sum();
        Average { total_weight, sum: 0.0, unseen: 1.0, worst: INFINITE, best: -INFINITE }
    }

    pub fn add(&mut self, weight: u32, score: Score) {
        let share = f64::from(weight) / self.total_weight;
        self.sum += share * expectation(score);
        self.unseen -= share;
        self.worst = self.worst.min(score);
        self.best = self.best.max(score);
    }

    /// A proof only if every outcome has one.
    pub fn score(&self) -> Score {
        match self.worst {
            score::DECIDED.. => self.worst,
            _ if self.best <= -score::DECIDED => self.best,
            _ => score::of_expectation(self.sum),
        }
    }

    /// The score at which one more outcome takes the average to `bound`, if all later ones end as `rest`.
    fn needs(&self, share: f64, bound: Score, rest: f64) -> f64 {
        // An average says nothing about proof, so a bound out among the proven scores must not cut.
        let goal = if bound.abs() < eval::LIMIT { expectation(bound) } else { -2.0 * rest };
        score_of((goal - self.sum - rest * (self.unseen - share)) / share)
    }

    /// The window outside which one more outcome settles the node.
    fn window(&self, weight: u32, node: Node) -> Node {
        let share = f64::from(weight) / self.total_weight;
        let alpha = (self.needs(share, node.alpha, 1.0).floor() as Score).min(INFINITE - 1);
        Node { alpha, beta: (self.needs(share, node.beta, -1.0).ceil() as Score).max(alpha + 1), ..node }
    }
}

impl Searcher<'_> {
    /// Each outcome needs a wide window, which costs far more than a null one, so more outcomes get less depth.
    pub fn chance_node<G: Searchable>(&mut self, game: &G, node: Node) -> Score {
        match &game.action_list()[..] {
            [] => self.terminal_score(game, node.ply),
            outcomes @ [_] => self.star1(game, node, outcomes),
            outcomes => self.star1(game, node.at_depth(2 * (node.depth + 1) / (outcomes.len() as i32 + 2)), outcomes),
        }
    }

    /// Searches each outcome in the window that the others leave for it.
    fn star1<G: Searchable>(&mut self, game: &G, node: Node, outcomes: &[Action]) -> Score {
        let mut average = Average::of(game, outcomes);
        for &outcome in outcomes {
            let next = self.after(game, outcome);
            let window = average.window(game.weight(outcome), node);
            self.stack[node.ply].slot = Some(game.slot(outcome));
            let score = self.search_child(game, &next, window);
            if score <= window.alpha || self.is_aborted {
                return node.alpha;
            } else if score >= window.beta {
                return node.beta;
            }
            average.add(game.weight(outcome), score);
        }
        average.score()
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
                    let found = threads::together(&game, &request, &mut Memory::new(1).unwrap(), |crew| {
                        crew.leader().star1(&game, node, &game.action_list())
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

    /// The second throw, below the first, is searched by `throw_node`.
    #[test]
    fn the_cut_offs_change_no_result_of_plain_expectimax() {
        assert!(Entry::built_in().iter().map(|game| game.open(&Setup::default(), Comparison)).sum::<usize>() >= 20);
    }
}

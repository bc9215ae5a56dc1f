//! Where checks are counted: an exact search for a win by checks alone, whatever they give up.

use super::{Instance, MoveList, Position};
use crate::game::{Action, Game, Wanted};

impl<I: Instance> Position<I> {
    /// The most checks that are looked ahead. Drops make the checks too many, and mechanics their answers.
    pub(super) const LONGEST_RUN: u8 = if I::FIDE && !I::HANDS { 3 } else { 1 };

    /// The first of a run of checks that wins against any defence. It takes no evaluation, and so little time.
    #[inline]
    pub(super) fn winning_check(&self) -> Option<Action> {
        if !(1..=Self::LONGEST_RUN).contains(&self.checks_needed[self.side]) {
            return None;
        }
        MoveList::with_scratch(|list| self.run_of_checks(list.stack()))
    }

    #[inline(never)]
    fn run_of_checks(&self, stack: &mut Vec<Action>) -> Option<Action> {
        let (start, us) = (stack.len(), self.side);
        self.list_likely_checks(&mut MoveList::after(stack));
        let found = (start..stack.len()).find(|&index| {
            let next = self.after(stack[index]);
            let needed = next.checks_needed[us];
            needed == 0 || needed < self.checks_needed[us] && next.is_helpless(stack)
        });
        let check = found.map(|index| stack[index]);
        stack.truncate(start);
        check
    }

    /// Whether every answer to a check leaves the other side a winning run.
    fn is_helpless(&self, stack: &mut Vec<Action>) -> bool {
        let start = stack.len();
        self.list_actions(Wanted::All, stack);
        let is_helpless = (start..stack.len()).all(|index| {
            let next = self.after(stack[index]);
            next.checks_needed[self.side] > 0 && next.run_of_checks(stack).is_some()
        });
        stack.truncate(start);
        is_helpless
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use crate::game::{Action, Form, Searchable};
    use crate::variant::{Entry, Host, Setup};

    /// Whether an action wins, or is a check that so many more follow to a win. Those must pass the test.
    fn wins<G: Searchable>(game: &G, action: Action, more: usize, is_allowed: fn(&Action) -> bool) -> bool {
        let next = game.after(action);
        let loses = |&answer: &Action| {
            let game = next.after(answer);
            game.action_list().into_iter().filter(is_allowed).any(|action| wins(&game, action, more - 1, is_allowed))
        };
        next.goal().is_some() || more > 0 && next.in_check(next.side()) && next.action_list().iter().all(loses)
    }

    fn is_plain(action: &Action) -> bool {
        matches!(action.form(), Form::Step | Form::DoubleStep | Form::Drop)
    }

    /// Plays random games, and counts the last checks, the longer runs and the quiet checks that it meets.
    struct Walk {
        checks_after_first: usize,
    }

    impl Host for Walk {
        type Output = [usize; 3];

        fn open<G: Searchable>(self, start: G) -> [usize; 3] {
            let (mut rng, mut game, mut counts) = (StdRng::seed_from_u64(1), start, [0; 3]);
            for _ in 0..3000 {
                let (actions, more) = (game.action_list(), self.checks_after_first);
                if actions.is_empty() {
                    game = start;
                    continue;
                }
                if let Some(first) = game.decisive_action() {
                    assert!(actions.contains(&first) && wins(&game, first, more, |_| true), "{}", game.fen());
                    counts[usize::from(game.after(first).goal().is_none())] += 1;
                } else {
                    let is_missed = |&action: &Action| is_plain(&action) && wins(&game, action, more, is_plain);
                    assert!(!actions.iter().any(is_missed), "{}", game.fen());
                }
                let mut quiets = Vec::new();
                game.list_telling_quiets(&mut quiets);
                for &quiet in &quiets {
                    assert!(actions.contains(&quiet) && game.after(quiet).in_check(!game.side()), "{}", game.fen());
                }
                counts[2] += quiets.len();
                game.play(*actions.choose(&mut rng).unwrap());
            }
            counts
        }

        fn solved<G>(self, _: G) -> [usize; 3] {
            [0; 3]
        }
    }

    #[test]
    fn no_win_by_plain_checks_is_missed_and_all_telling_quiets_are_checks() {
        for (game, checks_after_first) in [("3check", 2), ("3check+crazyhouse", 0), ("3check+capablanca", 0)] {
            let [last, runs, quiets] = Entry::find(game).unwrap().open(&Setup::default(), Walk { checks_after_first });
            assert!(last > 20 && quiets > 20 && runs >= 10 * checks_after_first, "{game}: {last} {runs} {quiets}");
        }
    }
}

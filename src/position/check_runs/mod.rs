//! Where checks are counted: an exact search for a win by checks alone, whatever they give up.

mod chase;
mod men;

use super::{Instance, MoveList, Position};
use crate::game::{Action, Game, QuickWin, Seat};
pub(super) use chase::Chase;

impl<I: Instance> Position<I> {
    /// The most checks that are looked ahead. Drops make the checks too many, and mechanics their answers.
    pub(super) const LONGEST_RUN: u8 = if I::FIDE && !I::HANDS { 3 } else { 1 };

    /// It takes no evaluation, and so little time.
    #[inline]
    pub(super) fn win_by_checks(&self) -> Option<QuickWin> {
        let needed = self.checks_needed[self.side];
        if !(1..=Self::LONGEST_RUN).contains(&needed) {
            return None;
        }
        let turns = 2 * usize::from(needed) - 1;
        let may_be_drawn = usize::from(self.clock) + turns > self.rules().n_move_rule.limit.into();
        let action = if Self::LONGEST_RUN == 1 { self.last_check() } else { self.first_check_of_run() };
        action.filter(|_| !may_be_drawn).map(|action| QuickWin { action, turns })
    }

    #[inline(never)]
    fn first_check_of_run(&self) -> Option<Action> {
        Chase::of(self)?.winning_check()
    }

    #[inline(never)]
    fn last_check(&self) -> Option<Action> {
        let wins =
            |&action: &Action| self.after(action).goal().and_then(|goal| goal.winner) == Some(Seat::Side(self.side));
        MoveList::with_scratch(|list| {
            self.list_likely_checks(list);
            list.stack().iter().copied().find(wins)
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use crate::game::{Action, Form, QuickWin, Searchable};
    use crate::variant::{Entry, Host, Setup};

    /// Whether an action wins, or is a check that so many more follow to a win. All actions on the way must pass the test.
    fn wins<G: Searchable>(game: &G, action: Action, more: usize, is_allowed: fn(&Action) -> bool) -> bool {
        let next = game.after(action);
        let loses = |&answer: &Action| {
            let game = next.after(answer);
            is_allowed(&answer)
                && game
                    .action_list()
                    .into_iter()
                    .filter(is_allowed)
                    .any(|action| wins(&game, action, more - 1, is_allowed))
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
            for _ in 0..10_000 {
                let (actions, more) = (game.action_list(), self.checks_after_first);
                if actions.is_empty() {
                    game = start;
                    continue;
                }
                if let Some(QuickWin { action: first, turns }) = game.quick_win() {
                    let more = turns / 2;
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

//! Exact play, in which each player makes the most of its own chance of winning.
//!
//! Banks only grow, so the table is filled from the end of the game. A lost pot leads round the table to the same banks,
//! and each such circle is solved by improving its players' stopping rules until none changes.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{Due, GOAL, LetItDice, MOST_PLAYERS};
use crate::game::{Action, Game, Solved};

/// The largest table: under a second's work, and 17 MB.
const MOST_STATES: u128 = 600_000;
/// What a slow machine is sure to solve in a millisecond.
const STATES_A_MILLISECOND: u128 = 500;

/// For each player, counted from the one whose turn it is.
type Chances = [f32; MOST_PLAYERS as usize];

/// The result of playing on in a turn: the chances that come from banking or winning, and how often the pot is lost.
#[derive(Clone, Copy, Default, PartialEq)]
struct Course {
    banked: Chances,
    bust: f32,
}

impl Course {
    fn mix<const N: usize>(parts: [(f32, &Course); N]) -> Course {
        let sum = |of: &dyn Fn(&Course) -> f32| parts.iter().map(|(share, course)| share * of(course)).sum();
        Course {
            banked: std::array::from_fn(|seat| sum(&|course| course.banked[seat])),
            bust: sum(&|course| course.bust),
        }
    }

    /// The mover's chance, given what it is after a lost pot.
    fn chance(&self, after_bust: f32) -> f32 {
        self.banked[0] + self.bust * after_bust
    }
}

/// The chances at the start of a turn. A state's index has a digit for each player, the mover's lowest:
/// one less than the points that it still needs.
struct Table {
    players: usize,
    most_needed: usize,
    chances: Vec<Chances>,
}

/// By the size of the pot: stopping, and throwing three dice or two.
type Turn = [[Course; 3]; GOAL as usize];

impl Table {
    fn solve(players: usize, most_needed: usize) -> Table {
        let size = most_needed.pow(players as u32);
        let mut table = Table { players, most_needed, chances: vec![Chances::default(); size] };
        // Banking lowers a digit, and so the lowest index in the circle: each circle needs only those before it.
        for first in 0..size {
            let circle: Vec<usize> = std::iter::successors(Some(first), |&state| Some(table.passed(state)))
                .take(players)
                .take_while(|&state| state >= first)
                .collect();
            if circle.len() == players {
                table.solve_circle(&circle);
            }
        }
        table
    }

    /// The same banks with the next player to move.
    fn passed(&self, state: usize) -> usize {
        state / self.most_needed + state % self.most_needed * (self.chances.len() / self.most_needed)
    }

    /// The chances in the next player's turn, counted from the present player.
    fn after_passing(&self, state: usize) -> Chances {
        let mut chances = self.chances[self.passed(state)];
        chances[..self.players].rotate_right(1);
        chances
    }

    fn solve_circle(&mut self, circle: &[usize]) {
        let mut courses = vec![Course::default(); circle.len()];
        for _ in 0..20 {
            let improved: Vec<Course> = circle.iter().map(|&state| self.turn(state)[0][1]).collect();
            if improved == courses {
                break;
            }
            courses = improved;
            for (first, &state) in circle.iter().enumerate() {
                let (mut sum, mut reached) = (Chances::default(), 1.0);
                for (later, course) in courses.iter().cycle().skip(first).take(self.players).enumerate() {
                    for seat in 0..self.players {
                        sum[(seat + later) % self.players] += reached * course.banked[seat];
                    }
                    reached *= course.bust;
                }
                self.chances[state] = sum.map(|chance| chance / (1.0 - reached));
            }
        }
    }

    fn turn(&self, state: usize) -> Turn {
        let (needed, after_bust) = (state % self.most_needed + 1, self.after_passing(state)[0]);
        let won = Course { banked: std::array::from_fn(|seat| f32::from(seat == 0)), bust: 0.0 };
        let (bust, mut turn) = (Course { bust: 1.0, ..Course::default() }, Turn::default());
        for pot in (0..needed).rev() {
            let after = |gain: usize, dice: usize| match turn[..needed].get(pot + gain) {
                Some(next) if next[dice].chance(after_bust) > next[0].chance(after_bust) => &next[dice],
                Some([stop, ..]) => stop,
                None => &won,
            };
            let (small, large) = (after(1, 1), after(3, 1));
            let two = Course::mix([
                (1.0 / 36.0, large),
                (10.0 / 36.0, small),
                (5.0 / 36.0, after(1, 2)),
                (20.0 / 36.0, &bust),
            ]);
            let three = Course::mix([(1.0 / 36.0, large), (15.0 / 36.0, small), (20.0 / 36.0, &two)]);
            turn[pot] = [Course { banked: self.after_passing(state - pot), bust: 0.0 }, three, two];
        }
        turn
    }

    /// The last table is kept, since one serves a whole game.
    fn covering(needs: &[usize], most_states: u128) -> Option<Arc<Table>> {
        static LAST: Mutex<Option<Arc<Table>>> = Mutex::new(None);
        let (mut last, most_needed) = (LAST.lock().unwrap_or_else(PoisonError::into_inner), *needs.iter().max()?);
        if last.as_ref().is_none_or(|table| table.players != needs.len() || table.most_needed < most_needed) {
            if (most_needed as u128).pow(needs.len() as u32) > most_states {
                return None;
            }
            *last = Some(Arc::new(Table::solve(needs.len(), most_needed)));
        }
        last.clone()
    }
}

impl Solved for LetItDice {
    /// If the table would be too large, the rivals with the smallest banks are left out.
    fn chances(&self, time: Duration) -> Vec<(Action, f64)> {
        let seats = (0..self.players).map(|later| usize::from((self.player + later) % self.players));
        let mut needs: Vec<usize> = seats.map(|seat| (GOAL - self.banks[seat]).into()).collect();
        let most_states = (time.as_millis() * STATES_A_MILLISECOND).clamp(u128::from(GOAL).pow(3), MOST_STATES);
        let table = loop {
            match Table::covering(&needs, most_states) {
                Some(table) => break table,
                None => needs.remove((1..needs.len()).max_by_key(|&seat| needs[seat]).expect("three players fit")),
            };
        };
        let state = needs.iter().rev().fold(0, |state, need| state * table.most_needed + need - 1);
        let ([stop, three, two], after_bust) =
            (table.turn(state)[usize::from(self.pot)], table.after_passing(state)[0]);
        let course = |action| match self.due {
            Due::StopOrRoll if action != Action::ROLL => stop,
            Due::StopOrRoll if self.point.is_none() => three,
            _ => two,
        };
        self.action_list().into_iter().map(|action| (action, course(action).chance(after_bust).into())).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn the_first_of_two_players_has_the_known_chance() {
        assert!((Table::solve(2, 9).chances[80][0] - 0.537_654).abs() < 1e-6);
    }

    /// Plain value iteration over the rules themselves, for three players near the end.
    #[test]
    fn the_table_agrees_with_the_rules() {
        let start = LetItDice { banks: [5, 7, 6, 0, 0, 0, 0, 0], ..LetItDice::new(3) };
        let (mut states, mut values) = (vec![start], HashMap::from([(start, [0.0_f64; 3])]));
        for index in 0.. {
            let Some(&state) = states.get(index) else { break };
            let nexts = state.action_list().into_iter().map(|action| state.after(action));
            states.extend(nexts.filter(|&next| values.insert(next, [0.0; 3]).is_none()).collect::<Vec<_>>());
        }
        for state in states.iter().rev().cycle().take(100 * states.len()) {
            let (mover, actions) = (usize::from(state.player), state.action_list());
            let after = |&action| (f64::from(state.weight(action)), values[&state.after(action)]);
            let total: f64 = actions.iter().map(|action| after(action).0).sum();
            let average = |seat: usize| actions.iter().map(after).map(|(ways, next)| ways * next[seat] / total).sum();
            let value = match actions.iter().map(|action| after(action).1).max_by(|a, b| a[mover].total_cmp(&b[mover]))
            {
                None => std::array::from_fn(|seat| f64::from(seat == mover)),
                Some(_) if state.is_chance() => std::array::from_fn(average),
                Some(best) => best,
            };
            values.insert(*state, value);
        }
        for state in states.iter().filter(|state| !state.is_chance() && state.goal().is_none()) {
            for (action, chance) in state.chances(Duration::MAX) {
                let expected = values[&state.after(action)][usize::from(state.player)];
                assert!((chance - expected).abs() < 1e-5, "{state:?}: {chance}, not {expected}");
            }
        }
    }
}

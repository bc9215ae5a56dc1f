//! What the rest of a series promises the mover. The planner has no quiescence search, so the evaluation must know.

use super::{CardSeries, PACK};
use crate::board::Colour;
use crate::game::{Cards, Feature, Searchable, Stakes, Wanted, gauges};
use crate::mechanics::{Inventory, Judge, Terms};
use crate::position::{Instance, MoveList, Position};

/// In hundredths of a pawn: one more move to make, a check that a red card lets through, and having to answer one.
const TEMPO: i32 = 35;
const SAFE_CHECK: i32 = 40;
const RISKY_CHECK: i32 = 15;
const CHECKED: i32 = -80;
/// The percentages that are counted on: of the best capture, of the second best, and of one after a quiet move.
const HAULS: [i32; 3] = [65, 30, 25];

/// The best that the next move could do.
#[derive(Default)]
struct Chances {
    best_gain: i32,
    second_gain: i32,
    later_gain: i32,
    safe_checks: i32,
    risky_checks: i32,
}

impl Chances {
    fn of<I: Instance>(position: &Position<I>, moves_to_come: i32) -> Chances {
        let mut chances = Chances::default();
        let promise = position.promises();
        MoveList::with_scratch(|list| {
            position.legal_moves(Wanted::All, list);
            for &action in list.iter() {
                let Stakes { gain, risk } = position.stakes(action);
                let is_guarded = || position.is_attacked(action.to(), !position.side);
                if gain > chances.second_gain {
                    // With another move to come, a piece can capture and get away.
                    let gain = gain - if is_guarded() { risk / (2 * moves_to_come) } else { 0 };
                    chances.second_gain = gain.clamp(chances.second_gain, chances.best_gain);
                    chances.best_gain = gain.max(chances.best_gain);
                }
                if promise(action) > 0 {
                    *if is_guarded() { &mut chances.risky_checks } else { &mut chances.safe_checks } += 1;
                } else if moves_to_come > 1 && gain <= 0 {
                    chances.later_gain = chances.later_gain.max(position.follow_up(action));
                }
            }
        });
        chances
    }
}

impl<I: Instance> Judge<I> for CardSeries {
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        let mut note = |measure, amount| terms.push((position.side, Feature::Goal(measure), amount));
        let cards = if self.awaits_stack(position) { PACK } else { self.cards(position) };
        let is_answer = cards.count() == 0;
        let [red, black] = if is_answer { [1, 0] } else { [cards.red, cards.black] }.map(i32::from);
        if red == 0 {
            return;
        }
        let chances = Chances::of(position, red);
        let if_red = |amount: i32| amount * red / (red + black);
        let gains = [chances.best_gain, chances.second_gain, chances.later_gain];
        (0..3).for_each(|place| note(place, if_red(gains[place]) * HAULS[place] / 100));
        if is_answer {
            // The whole next series is the attacker's.
            note(4, CHECKED);
        } else {
            note(5, TEMPO * (red - 1));
            note(6, if_red(SAFE_CHECK * chances.safe_checks.min(3)));
            note(7, if_red(RISKY_CHECK * chances.risky_checks.min(3)));
        }
    }
}

impl<I: Instance> Inventory<I> for CardSeries {
    fn of(&self, position: &Position<I>, owner: Colour) -> u64 {
        let Cards { red, black } = if owner == position.side { self.cards(position) } else { Cards::default() };
        gauges([red, black].into_iter().map(u32::from))
    }
}

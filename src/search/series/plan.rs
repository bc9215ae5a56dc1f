//! The mover's plans for a series, and what they are worth against shuffled cards.

use crate::game::{Action, Cards};

/// The tries worth making in one position. Values are expected results for the mover.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Each with the plan that follows if its card is red, the best first.
    pub tries: Vec<(Action, Plan)>,
    /// The value of any other try if its card is red, or of the position if the series ends here.
    pub rest: f32,
}

/// A moment in a series.
#[derive(Clone, Copy)]
pub struct Moment {
    pub cards: Cards,
    barred: [Option<Action>; 3],
}

impl Moment {
    pub fn first(cards: Cards) -> Moment {
        Moment { cards, barred: [None; 3] }
    }

    pub fn red(self) -> Moment {
        Moment { cards: Cards { red: self.cards.red - 1, ..self.cards }, ..self }
    }

    /// `tried` is none for a try that is thrown away.
    pub fn black(self, tried: Option<Action>) -> Moment {
        let cards = Cards { black: self.cards.black - 1, ..self.cards };
        Moment { cards, barred: [tried, self.barred[0], self.barred[1]] }
    }
}

impl Plan {
    pub fn end(value: f32) -> Plan {
        Plan { tries: Vec::new(), rest: value }
    }

    /// Whether nothing is left to decide.
    pub fn is_over(&self, moment: Moment) -> bool {
        self.tries.is_empty() || moment.cards.red == 0
    }

    pub fn open_tries(&self, moment: Moment) -> impl Iterator<Item = &(Action, Plan)> {
        self.tries.iter().filter(move |(action, _)| !moment.barred.contains(&Some(*action)))
    }

    /// The value of the best play from a moment.
    pub fn worth(&self, moment: Moment) -> f32 {
        if self.is_over(moment) {
            self.rest
        } else if self.tries.iter().all(|(_, next)| next.tries.is_empty()) {
            self.worth_of_last_move(moment)
        } else {
            self.best_try(moment).1
        }
    }

    /// The first red card is likelier to come soon than late, so with nothing to follow, the best tries go first.
    fn worth_of_last_move(&self, moment: Moment) -> f32 {
        let mut values = self.open_tries(moment).map(|(_, next)| next.rest);
        let (mut worth, mut is_open) = (0.0, 1.0);
        for black in (0..=moment.cards.black).rev() {
            let luck = is_open * f32::from(moment.cards.red) / f32::from(moment.cards.red + black);
            worth += luck * values.next().unwrap_or(self.rest);
            is_open -= luck;
        }
        worth
    }

    /// The best try, or none for a throw-away, and its worth. There must be a red card.
    pub fn best_try(&self, moment: Moment) -> (Option<&(Action, Plan)>, f32) {
        let luck = f32::from(moment.cards.red) / f32::from(moment.cards.count());
        let on_black =
            |tried| if moment.cards.black > 0 { (1.0 - luck) * self.worth(moment.black(tried)) } else { 0.0 };
        let throw_away = (None, luck * self.rest + on_black(None));
        self.open_tries(moment)
            .map(|tried| (Some(tried), luck * tried.1.worth(moment.red()) + on_black(Some(tried.0))))
            .fold(throw_away, |best, tried| if tried.1 > best.1 + 1e-7 { tried } else { best })
    }

    /// What that play comes to if the cards are in this order, as in [`Cards::orders`].
    pub fn result(&self, moment: Moment, order: u8) -> f32 {
        if self.is_over(moment) {
            return self.rest;
        }
        match (self.best_try(moment).0, order & 1 == 1) {
            (Some((_, next)), true) => next.result(moment.red(), order >> 1),
            (None, true) => self.rest,
            (tried, false) => self.result(moment.black(tried.map(|&(action, _)| action)), order >> 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_last_move_is_worth_what_its_best_try_is() {
        let tries = [(1, 0.9), (2, 0.4), (3, 0.3)].map(|(action, value)| (Action(action), Plan::end(value)));
        let plan = Plan { tries: tries.into(), rest: -0.2 };
        for (red, barred) in [(1, None), (2, Some(Action(1))), (3, Some(Action(2))), (3, None)] {
            let first = Moment::first(Cards { red, black: 3 });
            for moment in [first, first.black(barred), first.black(barred).black(None).black(None)] {
                assert!((plan.worth(moment) - plan.best_try(moment).1).abs() < 1e-6);
            }
        }
    }

    #[test]
    fn one_winning_try_succeeds_as_often_as_a_card_is_red() {
        let plan = Plan { tries: vec![(Action(1), Plan::end(1.0))], rest: 0.0 };
        for cards in [(3, 3), (1, 3), (2, 1)].map(|(red, black)| Cards { red, black }) {
            let luck = f32::from(cards.red) / f32::from(cards.count());
            let results: Vec<f32> = cards.orders().map(|order| plan.result(Moment::first(cards), order)).collect();
            assert!((plan.worth(Moment::first(cards)) - luck).abs() < 1e-6);
            assert!((results.iter().sum::<f32>() / results.len() as f32 - luck).abs() < 1e-6);
        }
    }
}

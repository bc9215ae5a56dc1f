//! The mover's plans for a series, and what they are worth against any odds on the order of the stack.

use crate::game::{Action, Cards};

/// The tries worth making in one position. Values are expected results for the mover.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Each with the plan that follows if its card is red, the best first.
    pub tries: Vec<(Action, Plan)>,
    /// The value of any other try if its card is red, or of the position if the series ends here.
    pub rest: f32,
}

/// The cards turned so far: a 1, then a bit for each that is set if it was red.
type Turned = usize;

/// For each run of cards, the chance that the stack starts with it.
pub struct Odds([f32; 128]);

impl Odds {
    pub fn of(cards: Cards, chances: impl IntoIterator<Item = f32>) -> Odds {
        let mut odds = Odds([0.0; 128]);
        for (order, chance) in cards.orders().zip(chances) {
            let mut turned = 1;
            for place in 0..=cards.count() {
                odds.0[turned] += chance;
                turned = 2 * turned + usize::from(order >> place & 1);
            }
        }
        odds
    }

    pub fn even(cards: Cards) -> Odds {
        Odds::of(cards, std::iter::repeat(1.0 / cards.orders().count() as f32))
    }
}

/// A moment in a series.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    odds: &'a Odds,
    turned: Turned,
    barred: [Option<Action>; 3],
}

impl<'a> Moment<'a> {
    pub fn first(odds: &'a Odds) -> Moment<'a> {
        Moment { odds, turned: 1, barred: [None; 3] }
    }

    fn chance(self) -> f32 {
        self.odds.0.get(self.turned).copied().unwrap_or(0.0)
    }

    fn red(self) -> Moment<'a> {
        Moment { turned: 2 * self.turned + 1, ..self }
    }

    fn black(self, tried: Option<Action>) -> Moment<'a> {
        Moment { turned: 2 * self.turned, barred: [tried, self.barred[0], self.barred[1]], ..self }
    }
}

impl Plan {
    pub fn end(value: f32) -> Plan {
        Plan { tries: Vec::new(), rest: value }
    }

    /// The value of the best play from a moment, times the chance of coming to it.
    pub fn worth(&self, moment: Moment) -> f32 {
        match moment.chance() {
            0.0 => 0.0,
            chance if self.tries.is_empty() || moment.red().chance() + moment.black(None).chance() == 0.0 => {
                chance * self.rest
            }
            _ => self.best_try(moment).1,
        }
    }

    /// The index of the best try, or none for a throw-away, and its worth.
    pub fn best_try(&self, moment: Moment) -> (Option<usize>, f32) {
        let throw_away = (None, moment.red().chance() * self.rest + self.worth(moment.black(None)));
        let open = self.tries.iter().enumerate().filter(|(_, (action, _))| !moment.barred.contains(&Some(*action)));
        open.map(|(index, (action, next))| {
            (Some(index), next.worth(moment.red()) + self.worth(moment.black(Some(*action))))
        })
        .fold(throw_away, |best, tried| if tried.1 > best.1 + 1e-7 { tried } else { best })
    }

    /// Notes, for each whole order of the cards, what the best play comes to.
    fn results(&self, moment: Moment, left: u8, results: &mut [f32; 128]) {
        if moment.chance() > 0.0 && (left == 0 || self.tries.is_empty()) {
            results[moment.turned << left..(moment.turned + 1) << left].fill(self.rest);
        } else if moment.chance() > 0.0 {
            let tried = self.best_try(moment).0.map(|index| &self.tries[index]);
            tried.map_or(&Plan::end(self.rest), |(_, next)| next).results(moment.red(), left - 1, results);
            self.results(moment.black(tried.map(|&(action, _)| action)), left - 1, results);
        }
    }
}

/// How often each side should make each choice.
pub struct Mix {
    /// In the order of [`Cards::orders`].
    pub stacks: Vec<f32>,
    /// For each first try, and last for a throw-away.
    pub tries: Vec<f32>,
}

/// The stacker matches its regrets, and the mover answers each of its mixes in the best way. The averages approach an
/// equilibrium of the game in which the share `shuffled` of all stacks is left to chance.
pub fn solve(plan: &Plan, cards: Cards, shuffled: f32, mut go_on: impl FnMut(u32) -> bool) -> Mix {
    let index = |order: u8| (0..cards.count()).fold(1, |turned, place| 2 * turned + usize::from(order >> place & 1));
    let ends: Vec<Turned> = cards.orders().map(index).collect();
    let (even, mut regrets) = (1.0 / ends.len() as f32, vec![0.0_f32; ends.len()]);
    let mut mix = Mix { stacks: vec![0.0; ends.len()], tries: vec![0.0; plan.tries.len() + 1] };
    for round in (1..).take_while(|&round| round == 1 || go_on(round)) {
        let total: f32 = regrets.iter().sum();
        let chances: Vec<f32> = regrets.iter().map(|regret| if total > 0.0 { regret / total } else { even }).collect();
        let odds = Odds::of(cards, chances.iter().map(|chance| shuffled * even + (1.0 - shuffled) * chance));
        let mut results = [0.0; 128];
        plan.results(Moment::first(&odds), cards.count(), &mut results);
        let average: f32 = ends.iter().zip(&chances).map(|(&end, chance)| chance * results[end]).sum();
        // Later rounds know more, so they count for more.
        for (order, &end) in ends.iter().enumerate() {
            regrets[order] = (regrets[order] + average - results[end]).max(0.0);
            mix.stacks[order] += round as f32 * chances[order];
        }
        mix.tries[plan.best_try(Moment::first(&odds)).0.unwrap_or(plan.tries.len())] += round as f32;
    }
    mix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_winning_try() -> Plan {
        Plan { tries: vec![(Action(1), Plan::end(1.0))], rest: 0.0 }
    }

    #[test]
    fn one_winning_try_succeeds_as_often_as_a_card_is_red() {
        for (red, black) in [(3, 3), (1, 3), (2, 1)] {
            let worth = one_winning_try().worth(Moment::first(&Odds::even(Cards { red, black })));
            assert!((worth - f32::from(red) / f32::from(red + black)).abs() < 1e-6);
        }
    }

    #[test]
    fn a_try_is_saved_for_the_card_that_is_known_to_be_red() {
        let odds = Odds::of(Cards { red: 1, black: 1 }, [0.0, 1.0]);
        assert_eq!(one_winning_try().best_try(Moment::first(&odds)), (None, 1.0));
    }

    #[test]
    fn knowing_the_stackers_mix_gains_almost_nothing() {
        let plan = Plan { tries: vec![(Action(2), one_winning_try())], rest: 0.0 };
        let cards = Cards { red: 3, black: 3 };
        let stacks = solve(&plan, cards, 0.001, |round| round < 2000).stacks;
        let odds = Odds::of(cards, stacks.iter().map(|weight| weight / stacks.iter().sum::<f32>()));
        assert!(plan.worth(Moment::first(&odds)) < plan.worth(Moment::first(&Odds::even(cards))) + 0.01);
    }
}

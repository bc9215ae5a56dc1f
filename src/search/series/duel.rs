//! The game that the solver is given for a series: one side orders the cards unseen, and the other plays out its plan.

use super::plan::{Moment, Plan};
use crate::game::{Action, Cards};
use crate::search::cfr::{Branch, Expansion, ExtensiveForm, Player};
use crate::search::searcher::Searcher;

/// Stands for any try that is not in the plan.
pub const THROW_AWAY: Action = Action::STOP;

pub struct Duel<'a> {
    pub plan: &'a Plan,
    pub cards: Cards,
    pub mover: Player,
    /// The share of all stacks that is left to chance.
    pub shuffled: f32,
}

impl Duel<'_> {
    /// `order` is what is left of the stack at that moment.
    fn branch(&self, action: Action, plan: &Plan, moment: Moment, order: u8) -> Branch {
        Branch {
            action,
            value: self.mover.sign() * plan.result(moment, order),
            is_final: plan.is_over(moment),
            weight: 1.0,
        }
    }

    /// Each action holds an order as its detail.
    fn stacking(&self) -> Expansion {
        let stack = |order: u8| self.branch(Action::choice(order.into()), self.plan, Moment::first(self.cards), order);
        let stacker = if self.mover == Player::Us { Player::Them } else { Player::Us };
        let branches = self.cards.orders().map(stack).collect();
        Expansion { actor: Some(stacker), observations: [0; 2], tremble: self.shuffled, branches }
    }
}

/// The plan and the moment after a try. No plan is left after a try that was thrown away and yet is made.
fn after(plan: &Plan, moment: Moment, action: Action, is_red: bool) -> Option<(&Plan, Moment)> {
    match is_red {
        true => plan.tries.iter().find(|(tried, _)| *tried == action).map(|(_, next)| (next, moment.red())),
        false => Some((plan, moment.black(Some(action).filter(|&action| action != THROW_AWAY)))),
    }
}

impl ExtensiveForm for Duel<'_> {
    fn roots(&self) -> Vec<f32> {
        vec![1.0]
    }

    fn expand(&self, _: usize, path: &[Action], _: &mut Searcher) -> Option<Expansion> {
        let Some((stack, tries)) = path.split_first() else { return Some(self.stacking()) };
        let mut order = stack.detail() as u8;
        let (mut plan, mut moment) = (self.plan, Moment::first(self.cards));
        let mut last_card = 0;
        for &action in tries {
            last_card = order & 1;
            (plan, moment) = after(plan, moment, action, last_card == 1)?;
            order >>= 1;
        }
        let branch = |action| match after(plan, moment, action, order & 1 == 1) {
            Some((plan, moment)) => self.branch(action, plan, moment, order >> 1),
            None => self.branch(action, &Plan::end(plan.rest), moment, order),
        };
        let branches = plan.open_tries(moment).map(|&(action, _)| action).chain([THROW_AWAY]).map(branch).collect();
        Some(Expansion { actor: Some(self.mover), observations: [last_card.into(); 2], tremble: 0.0, branches })
    }

    fn cost_of_expansion(&self) -> usize {
        120
    }
}

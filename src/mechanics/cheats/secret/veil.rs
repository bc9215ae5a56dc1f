//! A state as one side knows it, for the search.

use super::{Knowledge, SecretRules, UNSEEN_RULE};
use crate::board::Colour;
use crate::game::{Action, Notation, Veil};
use crate::mechanics::Secrets;
use crate::position::{Instance, Position};

impl<I: Instance> Position<I> {
    fn secret_rules(&self) -> &SecretRules {
        match &self.variant.secrets {
            Secrets::Rules(rules) => rules,
            _ => unreachable!("only a game of secret rules is opened as one"),
        }
    }

    fn forget_rule(&mut self, writer: Colour) {
        let rules = *self.secret_rules();
        let forgotten = match self.get(rules.rules[writer]) {
            _ if self.side == writer && rules.awaits_first_use(self) => Knowledge::Unseen,
            knowledge => knowledge.kind().map_or(knowledge, Knowledge::of_kind),
        };
        self.set(rules.rules[writer], forgotten);
    }
}

impl<I: Instance> Veil for Position<I> {
    fn veiled_from(&self, viewer: Colour) -> Self {
        let mut veiled = *self;
        veiled.forget_rule(!viewer);
        veiled
    }

    fn as_seen(&self, action: Action, viewer: Colour) -> Action {
        self.disguise(action, viewer).map_or(action, |_| UNSEEN_RULE)
    }

    fn imagined(&self, is_naive: bool) -> Self {
        let mut imagined = if is_naive { self.veiled_from(self.side) } else { *self };
        imagined.set(self.secret_rules().is_imagined, true);
        imagined.set(self.secret_rules().is_naive, is_naive);
        imagined
    }

    fn worlds(&self) -> Vec<Self> {
        let cell = self.secret_rules().rules[!self.side];
        let knowledge @ Knowledge::Suspected(kind, _) = self.get(cell) else { return Vec::new() };
        let world = |rule| {
            let mut world = *self;
            world.set(cell, Knowledge::Known(rule));
            world
        };
        knowledge.candidates(kind).map(world).collect()
    }
}

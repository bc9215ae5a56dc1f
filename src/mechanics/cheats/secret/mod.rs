//! Once a game, each side may write a rule in secret. Its opponent may guess at it, and misses a turn for a wrong guess.

mod knowledge;
mod novelties;
mod text;
mod veil;

use anyhow::Result;

use super::CHEAT_WORTH;
use super::rule::{Rule, RuleId};
use crate::board::{Colour, SquareSet};
use crate::game::{Action, Feature, Form, Phase, Sink, Visitor, Wanted};
use crate::mechanics::{ExtraMoves, Judge, Secrets, Step, Terms};
use crate::position::{Attempt, Cell, Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, Fault};
use knowledge::Knowledge;
use novelties::Novelties;

const YES: Action = Action::choice(1);
const NO: Action = Action::choice(0);
/// A rule that was written but not shown. No rule has this number.
const UNSEEN_RULE: Action = Action::choice(8191);

#[derive(Clone, Copy)]
pub struct SecretRules {
    rules: [Cell<Knowledge>; 2],
    /// A try that waits for its verdict, or [`UNSEEN_RULE`] while any rule waits for its first use.
    pending: Cell<Option<Action>>,
    /// Set only in a search, which leaves out the tries that are not worth a turn.
    is_imagined: Cell<bool>,
    /// Set only in a search that is not to guess at all.
    is_naive: Cell<bool>,
    /// Of a try.
    tag: usize,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    game.require_whole_turn(&["secret"])?;
    game.require_check();
    game.exclude(&[Aspect::KinglessSide], "a written rule is judged by both kings");
    game.exclude(&[Aspect::Filter], "a written rule obeys no other rule about moves");
    game.exclude(&[Aspect::ExtraMoves], "a guess must be told from every other move");
    let rules = SecretRules {
        rules: [game.cell(), game.cell()],
        pending: game.cell(),
        is_imagined: game.passing_cell(),
        is_naive: game.passing_cell(),
        tag: game.next_tag(),
    };
    game.variant.secrets = Secrets::Rules(rules);
    let rules = game.keep(rules);
    game.add_step("secret", rules);
    game.add_moves(rules);
    game.variant.texts.push(rules);
    game.variant.judges.push(rules);
    // With sixteen pawns that move as queens, captures have no end.
    game.variant.params.shorten_quiescence(4);
    Ok(())
}

impl SecretRules {
    /// The mover's rule and its opponent's.
    #[inline]
    fn knowledge<I: Instance>(&self, position: &Position<I>) -> [Knowledge; 2] {
        [position.side, !position.side].map(|side| position.get(self.rules[side]))
    }

    fn awaits_first_use<I: Instance>(&self, position: &Position<I>) -> bool {
        position.get(self.pending) == Some(UNSEEN_RULE)
    }

    #[inline]
    fn tried<I: Instance>(&self, position: &Position<I>) -> Option<Action> {
        position.get(self.pending).filter(|action| action.form() != Form::Choice)
    }

    fn moves_and_tries<I: Instance>(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        position.legal_moves(wanted, list);
        if list.is_empty() && (wanted == Wanted::All || !position.has_legal_move()) {
            return;
        }
        let [own, other] = self.knowledge(position);
        let novelties = Novelties::of(position);
        novelties.under(own, wanted, &mut |action| list.one(action));
        if own == Knowledge::Unwritten && wanted == Wanted::All {
            RuleId::guessable().filter(|id| novelties.can_open(id.rule())).for_each(|id| list.one(id.action()));
        }
        let is_shy = position.get(self.is_naive) && matches!(other, Knowledge::Suspected(..));
        let Some(kind) = other.kind().filter(|_| !is_shy && !position.is_checked(position.side)) else { return };
        let is_imagined = position.get(self.is_imagined);
        let guessed = if is_imagined { other } else { Knowledge::of_kind(kind) };
        for from in position.ours(kind) {
            let (sure, mut targets) = novelties.sure_and_possible(guessed, from);
            if is_imagined {
                // Only a capture is worth the risk, and quiescence cannot weigh even that.
                let prizes = if wanted == Wanted::All { position.board.side(!position.side) } else { SquareSet::EMPTY };
                targets &= sure | prizes;
            }
            targets &= !novelties.sure_and_possible(own, from).0;
            novelties.hand_out(from, targets, wanted, &mut Visitor(|action: Action| list.one(action.tagged(self.tag))));
        }
    }

    /// How many of the rules that the opponent's might be would refuse a try, and how many would allow it.
    fn odds<I: Instance>(&self, position: &Position<I>, tried: Action) -> [u32; 2] {
        let [_, other] = self.knowledge(position);
        if let Knowledge::Known(_) = other {
            let is_allowed = Novelties::of(position).find(other, tried).is_some();
            return [u32::from(!is_allowed), u32::from(is_allowed)];
        }
        let mut counts = [0; 2];
        let rules = other.rules(position.mover(tried).kind);
        rules.for_each(|rule| counts[usize::from(allows(rule, position, tried))] += 1);
        if counts == [0; 2] { [1, 0] } else { counts }
    }

    /// For a try that a search has listed.
    #[inline]
    fn is_sure<I: Instance>(&self, position: &Position<I>, action: Action) -> bool {
        self.knowledge(position)[1].rules(position.mover(action).kind).all(|rule| allows(rule, position, action))
    }

    /// Notes in a hidden state that a side's rule does or does not allow the mover's move.
    fn learn<I: Instance>(&self, position: &mut Position<I>, writer: Colour, action: Action, is_allowed: bool) {
        let fits = |rule: &Rule| allows(rule, position, action) == is_allowed;
        position.set(self.rules[writer], position.get(self.rules[writer]).narrowed(position.mover(action).kind, fits));
    }

    fn give_verdict<I: Instance>(&self, position: &mut Position<I>, tried: Action, is_allowed: bool) {
        self.learn(position, !position.side, tried, is_allowed);
        if !is_allowed {
            position.count_move();
            return position.end_turn();
        }
        // Only the rule can tell an early promotion en passant from any other.
        let confirmed = tried.promotes().then(|| Novelties::of(position).find(self.knowledge(position)[1], tried));
        position.play_move_step(confirmed.flatten().unwrap_or(tried));
    }

    fn make_move<I: Instance>(&self, position: &mut Position<I>, action: Action) {
        let is_hidden = matches!(self.knowledge(position)[0], Knowledge::Unseen | Knowledge::Suspected(..));
        if is_hidden && matches!(action.form(), Form::Step | Form::Promotion) {
            let is_early = action.promotes() && !position.promotion_zone(position.side).contains(action.to());
            if is_early || !Novelties::of(position).ordinary(action.from()).contains(action.to()) {
                self.learn(position, position.side, action, true);
            }
        }
        position.play_move_step(action);
    }
}

/// For a rule of the catalogue, none of which lets a pawn promote early.
fn allows<I: Instance>(rule: &Rule, position: &Position<I>, action: Action) -> bool {
    rule.targets(position, position.side, action.from()).contains(action.to())
        && (!action.promotes() || position.promotion_zone(position.side).contains(action.to()))
}

impl<I: Instance> Step<I> for SecretRules {
    fn phase(&self, position: &Position<I>) -> Phase {
        if position.get(self.pending).is_some() { Phase::Moving } else { Phase::Start }
    }

    fn is_chance(&self, position: &Position<I>) -> bool {
        self.tried(position).is_some()
    }

    fn actions(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        if let Some(tried) = self.tried(position) {
            let verdicts = [NO, YES].into_iter().zip(self.odds(position, tried));
            verdicts.filter(|&(_, ways)| ways > 0).for_each(|(verdict, _)| list.one(verdict));
        } else if self.awaits_first_use(position) {
            Novelties::of(position).under(self.knowledge(position)[0], Wanted::All, &mut |action| list.one(action));
            list.retain(|action| !position.gives_mate(action));
        } else {
            self.moves_and_tries(position, wanted, list);
        }
    }

    fn weight(&self, position: &Position<I>, verdict: Action) -> u32 {
        self.tried(position).map_or(1, |tried| self.odds(position, tried)[usize::from(verdict == YES)])
    }

    fn play(&self, position: &mut Position<I>, action: Action) {
        let tried = self.tried(position);
        position.set(self.pending, None);
        if let Some(tried) = tried {
            self.give_verdict(position, tried, action == YES);
        } else if action.form() == Form::Choice {
            let written = if action == UNSEEN_RULE { Knowledge::Unseen } else { Knowledge::Known(RuleId::of(action)) };
            position.set(self.rules[position.side], written);
            position.set(self.pending, Some(UNSEEN_RULE));
        } else if action.tag() != self.tag {
            self.make_move(position, action);
        } else if position.get(self.is_imagined) && self.is_sure(position, action) {
            position.play_move_step(action.untagged());
        } else {
            position.set(self.pending, Some(action.untagged()));
        }
    }

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        match action.form() {
            _ if self.tried(position).is_some() => if action == YES { "verdict:yes" } else { "verdict:no" }.into(),
            _ if action == UNSEEN_RULE => "rule:?".into(),
            Form::Choice => RuleId::of(action).spelling(),
            _ => position.spell_move(action),
        }
    }

    fn read_unlisted(&self, position: &Position<I>, text: &str) -> Result<Option<Action>> {
        self.read_input(position, text)
    }

    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        self.explain(position, attempt)
    }

    fn promise(&self, position: &Position<I>, action: Action) -> Option<i32> {
        let is_rule = action.form() == Form::Choice && action != UNSEEN_RULE && self.tried(position).is_none();
        is_rule.then(|| RuleId::of(action).rule().promise(position))
    }
}

/// The tries, which the step lists itself.
impl<I: Instance> ExtraMoves<I> for SecretRules {
    fn add(&self, _: &Position<I>, _: Wanted, _: &mut MoveList) {}

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        format!("try:{}", position.spell_board_move(action))
    }

    fn has_plain_stakes(&self) -> bool {
        true
    }
}

impl<I: Instance> Judge<I> for SecretRules {
    /// A rule serves its writer fully, and the opponent the better, the fewer rules it might be.
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for side in Colour::BOTH {
            let knowledge = position.get(self.rules[side]);
            let value = knowledge.kind().map_or(CHEAT_WORTH, |kind| {
                let (rules, worth) =
                    knowledge.rules(kind).fold((0, 0), |(count, sum), rule| (count + 1, sum + rule.worth));
                let count = |colour| position.board.pieces(colour, kind).count() as i32;
                let copied_eighths = 8 - rules.min(4);
                worth / rules.max(1) * (8 * count(side) - copied_eighths * count(!side)) / 8
            });
            terms.push((side, Feature::Goal(0), value));
        }
    }
}

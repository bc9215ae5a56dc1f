//! Once a game, each side may declare a rule, and must use it at once.

use anyhow::{Context, Result, ensure};

use super::rule::{Rule, RuleId};
use super::scout::Scout;
use super::{CHEAT_WORTH, RULE_WORDS, with_added};
use crate::board::{Colour, Kinds, Piece, Square, SquareSet, lookup};
use crate::game::{Action, Feature, Form, Game, Phase, Scene, Sink, Wanted, gauges};
use crate::mechanics::{Inventory, Judge, Reach, Step, Terms, Text};
use crate::position::{Attempt, Cell, Instance, MoveList, Position, Words};
use crate::variant::{Aspect, Builder, CHESSMEN, Fault};

/// The step at which a side moves, or else declares.
#[derive(Clone, Copy)]
pub struct Declared {
    rules: [Cell<Option<RuleId>>; 2],
}

/// The step at which it uses the rule that it has just declared.
struct FirstUse(Declared);

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    game.require_whole_turn(&["cheat"])?;
    game.require_check();
    game.exclude(&[Aspect::KinglessSide], "a declared rule is judged by both kings");
    game.exclude(&[Aspect::Filter], "the first use of a declared rule obeys no other rule about moves");
    let declared = Declared { rules: [game.cell(), game.cell()] };
    let (declared, first_use) = (game.keep(declared), game.keep(FirstUse(declared)));
    game.add_step("cheat", declared);
    game.add_step("cheat", first_use);
    game.add_reach(declared);
    game.variant.texts.push(first_use);
    game.variant.judges.push(declared);
    game.variant.inventory = Some(declared);
    game.variant.turn.may_uncover_check = true;
    // With sixteen pawns that move as queens, captures have no end.
    game.variant.params.shorten_quiescence(4);
    game.variant.params.hasten(14);
    Ok(())
}

impl Declared {
    #[inline(always)]
    pub fn in_force<I: Instance>(&self, position: &Position<I>) -> impl Iterator<Item = &'static Rule> + use<I> {
        let mut rules = self.rules.map(|cell| position.get(cell));
        std::iter::from_fn(move || rules[0].take().or_else(|| rules[1].take()).map(RuleId::rule))
    }

    /// The position with the mover's rule set, or taken back.
    pub fn with<I: Instance>(&self, position: &Position<I>, rule: Option<RuleId>) -> Position<I> {
        let mut changed = *position;
        changed.set(self.rules[position.side], rule);
        changed
    }
}

impl<I: Instance> Reach<I> for Declared {
    fn moved_kinds(&self, position: &Position<I>) -> Kinds {
        self.in_force(position).map(|rule| rule.kind).collect()
    }

    fn is_idle(&self, position: &Position<I>) -> bool {
        self.rules.iter().all(|&cell| position.get(cell).is_none())
    }

    fn targets(&self, position: &Position<I>, piece: Piece, from: Square, targets: I::Set) -> I::Set {
        with_added(position, self.in_force(position), (piece, from), targets)
    }

    fn attackers(&self, position: &Position<I>, target: Square, by: Colour, occupied: I::Set, usual: I::Set) -> I::Set {
        let added = |side: Colour| match position.get(self.rules[side]) {
            Some(id) => id.rule().attackers(position, target, by, occupied),
            None => SquareSet::EMPTY,
        };
        usual | added(Colour::White) | added(Colour::Black)
    }

    fn king_blockers(&self, position: &Position<I>, king: Square, by: Colour, blockers: I::Set) -> I::Set {
        self.in_force(position).fold(blockers, |all, rule| all | rule.king_blockers(position, king, by))
    }

    /// Only the catalogue's checks are sure to run straight.
    fn evasion_squares(&self, position: &Position<I>) -> I::Set {
        let is_plain = self.rules.into_iter().filter_map(|cell| position.get(cell)).all(RuleId::is_catalogued);
        let Some(king) = position.king(position.side).filter(|_| is_plain) else { return SquareSet::FULL };
        let way = |from| I::Set::widen(lookup::between(king, from)) | SquareSet::of(from);
        position.checkers(position.side).into_iter().map(way).fold(I::Set::FULL, |all, way| all & way)
            | position.en_passant
    }

    fn promotion_zone(&self, position: &Position<I>, colour: Colour) -> I::Set {
        self.in_force(position)
            .fold(SquareSet::EMPTY, |zone, rule| zone | SquareSet::widen(rule.promotion_zone[colour]))
    }
}

impl<I: Instance> Step<I> for Declared {
    fn phase(&self, _: &Position<I>) -> Phase {
        Phase::Start
    }

    fn actions(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        position.legal_moves(wanted, list);
        if position.get(self.rules[position.side]).is_none() && wanted == Wanted::All && !list.is_empty() {
            let scout = Scout::new(position, self);
            RuleId::catalogue().filter(|&id| scout.has_new_move(id)).for_each(|id| list.one(id.action()));
        }
    }

    fn usual_actions(&self, position: &Position<I>, list: &mut MoveList) {
        position.legal_moves(Wanted::All, list);
    }

    fn play(&self, position: &mut Position<I>, action: Action) {
        if action.form() == Form::Choice {
            position.set(self.rules[position.side], Some(RuleId::of(action)));
            position.finish_step();
        } else {
            position.play_move_step(action);
        }
    }

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        if action.form() == Form::Choice { RuleId::of(action).spelling() } else { position.spell_move(action) }
    }

    /// A person's own rule.
    fn read_unlisted(&self, position: &Position<I>, text: &str) -> Result<Option<Action>> {
        let Some(text) = text.strip_prefix("rule:") else { return Ok(None) };
        let us = position.side;
        ensure!(position.get(self.rules[us]).is_none(), "{us} has cheated already, and may not alter a rule");
        ensure!(position.count_actions() > 0, "a side with no ordinary move may not declare a rule");
        let id = RuleId::read(text)?;
        let limits = "the rule must allow a new move that leaves the king safe, captures no king and gives no mate";
        ensure!(Scout::new(position, self).has_new_move(id), limits);
        Ok(Some(id.action()))
    }

    fn objection(&self, _: &Position<I>, _: &Attempt) -> Option<String> {
        None
    }

    fn promise(&self, position: &Position<I>, action: Action) -> Option<i32> {
        (action.form() == Form::Choice).then(|| RuleId::of(action).rule().promise(position))
    }
}

impl<I: Instance> Step<I> for FirstUse {
    fn phase(&self, _: &Position<I>) -> Phase {
        Phase::Moving
    }

    fn actions(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        if let Some(id) = position.get(self.0.rules[position.side]) {
            Scout::new(&self.0.with(position, None), &self.0).new_moves(id, list);
        }
    }

    fn play(&self, position: &mut Position<I>, action: Action) {
        position.play_move_step(action);
    }

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        position.spell_move(action)
    }

    fn read_unlisted(&self, position: &Position<I>, text: &str) -> Result<Option<Action>> {
        self.0.read_unlisted(position, text)
    }

    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let rule = &position.get(self.0.rules[position.side])?.rule().text;
        attempt.is_move.then(|| format!("the move must be one that only {rule} allows, and may not give mate"))
    }
}

impl<I: Instance> Text<I> for FirstUse {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        for side in Colour::BOTH {
            let read = |text: String| RuleId::read(&text).with_context(|| format!("the rule '{text}' is refused"));
            position.set(self.0.rules[side], words.take_text(RULE_WORDS[side]).map(read).transpose()?);
        }
        if words.take_flag("due", "cheat")? {
            ensure!(position.get(self.0.rules[position.side]).is_some(), "'due=cheat' needs the mover's rule");
            position.go_to_step(self);
        }
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        for (word, cell) in RULE_WORDS.into_iter().zip(self.0.rules) {
            position.get(cell).into_iter().for_each(|id| words.add(word, &id.rule().text));
        }
        words.add_flag("due", "cheat", position.is_at_step(self));
    }

    fn narrate(&self, _: &Position<I>, action: Action) -> Option<String> {
        (action.form() == Form::Choice).then(|| format!("From now on, {}", RuleId::of(action).rule().sentence()))
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        let note = |side: Colour| match position.get(self.0.rules[side]) {
            None => format!("{side} may still cheat"),
            Some(id) if position.is_at_step(self) && side == position.side => {
                format!("{side}'s rule, to be used now: {}", id.rule().sentence())
            }
            Some(id) => format!("{side}'s rule: {}", id.rule().sentence()),
        };
        scene.notes.extend(Colour::BOTH.map(note));
    }
}

impl<I: Instance> Judge<I> for Declared {
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for side in Colour::BOTH {
            let value = position.get(self.rules[side]).map_or(CHEAT_WORTH, |id| id.rule().advantage(position, side));
            terms.push((side, Feature::Goal(0), value));
        }
    }
}

/// What the rules add to each chessman, in pawns, and whether the side may still cheat.
impl<I: Instance> Inventory<I> for Declared {
    fn of(&self, position: &Position<I>, owner: Colour) -> u64 {
        let mut amounts = [0; CHESSMEN.len() + 1];
        for rule in self.in_force(position) {
            amounts[rule.kind.index()] += rule.worth.unsigned_abs().div_ceil(100);
        }
        amounts[CHESSMEN.len()] = position.get(self.rules[owner]).is_none().into();
        gauges(amounts.into_iter())
    }
}

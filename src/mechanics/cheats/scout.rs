//! Finds the moves that only a new rule allows.
//!
//! Some sixty rules are asked about in every position, so a move is tried out only if it might concern a king.

use super::declared::Declared;
use super::rule::{Rule, RuleId};
use super::{special_targets, with_added};
use crate::board::{Colour, KING, PAWN, Square, SquareSet};
use crate::game::{Action, Sink, Visitor, Wanted};
use crate::position::{Instance, Position, Scope};

pub struct Scout<'a, I: Instance> {
    /// Before the declaration.
    position: &'a Position<I>,
    declared: &'a Declared,
    kings: [Square; 2],
    /// Where the piece on each square can go already.
    old_targets: [I::Set; 64],
    /// Where a pawn may promote already.
    promoting: I::Set,
    /// The squares whose pieces might uncover a check on either king.
    suspects: I::Set,
    /// For each kind, the squares on which it might give check or promote.
    loud: [I::Set; 6],
}

impl<'a, I: Instance> Scout<'a, I> {
    pub fn new(position: &'a Position<I>, declared: &'a Declared) -> Self {
        let us = position.side;
        let kings = Colour::BOTH.map(|side| position.king(side).expect("both sides have a king"));
        let mut old_targets = [I::Set::EMPTY; 64];
        for from in position.board.side(us) {
            let piece = position.board.occupant(from);
            let usual = position.table_targets(piece, from, position.board.side(!us));
            old_targets[from.index() % 64] = with_added(position, declared.in_force(position), (piece, from), usual)
                | special_targets(position, piece, from);
        }
        let promoting = position.promotion_zone(us);
        let mut loud: [I::Set; 6] = std::array::from_fn(|kind| position.variant.sources(us, kings[!us])[kind]);
        loud[PAWN.index()] |= promoting;
        for rule in declared.in_force(position) {
            loud[rule.kind.index()] |= SquareSet::widen(rule.movement.sources(us, kings[!us]));
        }
        let suspects = position.suspects() | position.king_blockers(kings[!us], us);
        Scout { position, declared, kings, old_targets, promoting, suspects, loud }
    }

    pub fn has_new_move(&self, id: RuleId) -> bool {
        let rule = id.rule();
        let pieces = || self.position.ours(rule.kind).into_iter().map(|from| (from, self.new_targets(rule, from)));
        let Some((first, targets)) = pieces().find(|(_, targets)| targets.any()) else { return false };
        let calm = self.calm(rule);
        targets.intersects(calm(first)) || pieces().any(|(from, targets)| targets.intersects(calm(from))) || {
            let after = self.declared.with(self.position, Some(id));
            let evasions = if rule.kind == KING { SquareSet::FULL } else { after.evasion_squares() };
            pieces().any(|(from, targets)| self.passes(&after, from, targets & evasions, &mut |_| true))
        }
    }

    pub fn new_moves(&self, id: RuleId, sink: &mut impl Sink) {
        let calm = self.calm(id.rule());
        let after = self.declared.with(self.position, Some(id));
        for from in self.position.ours(id.rule().kind) {
            let targets = self.new_targets(id.rule(), from);
            sink.spread(Action::step(from), targets & calm(from));
            self.passes(&after, from, targets & !calm(from), &mut |action| {
                sink.one(action);
                false
            });
        }
    }

    /// Where the rule adds a move, or adds a promotion to a move.
    #[inline(always)]
    fn new_targets(&self, rule: &Rule, from: Square) -> I::Set {
        let us = self.position.side;
        let old = self.old_targets[from.index() % 64];
        rule.targets(self.position, us, from) & !old | old & SquareSet::widen(rule.promotion_zone[us]) & !self.promoting
    }

    /// For each origin, the squares to which a plain step is sure to leave both kings out of check.
    #[inline(always)]
    fn calm(&self, rule: &Rule) -> impl Fn(Square) -> I::Set + use<I> {
        let position = self.position;
        let us = position.side;
        let mut suspects = self.suspects | position.kings();
        for by in Colour::BOTH {
            let checks = rule.attackers(position, self.kings[!by], by, position.board.occupied());
            suspects |= if checks.any() { SquareSet::FULL } else { rule.king_blockers(position, self.kings[!by], by) };
        }
        let loud = self.loud[rule.kind.index()]
            | SquareSet::widen(rule.movement.sources(us, self.kings[!us]) | rule.promotion_zone[us]);
        move |from| if suspects.contains(from) { SquareSet::EMPTY } else { !loud }
    }

    /// Tries moves out in the position after the declaration, and hands those that are allowed to `is_enough` until it says so.
    fn passes(
        &self,
        after: &Position<I>,
        from: Square,
        targets: I::Set,
        is_enough: &mut dyn FnMut(Action) -> bool,
    ) -> bool {
        if targets.is_empty() {
            return false;
        }
        let old = self.old_targets[from.index() % 64];
        let mut is_done = false;
        let mut try_out = Visitor(|action: Action| {
            let is_new = !old.contains(action.to()) || action.promotes();
            is_done = is_done || is_new && after.is_safe(action) && !after.gives_mate(action) && is_enough(action);
        });
        let piece = after.board.occupant(from);
        let specials =
            if piece.kind == PAWN { targets & special_targets(after, piece, from) } else { SquareSet::EMPTY };
        after.hand_out(piece, from, targets & !specials & !after.uncapturable(), Wanted::All, &mut try_out);
        if specials.any() {
            let moves = after.board_move_list(Scope::of(Wanted::All).starting(SquareSet::of(from)));
            moves.into_iter().filter(|action| specials.contains(action.to())).for_each(|action| try_out.one(action));
        }
        is_done
    }
}

//! Finds the moves that only a new rule allows.
//!
//! Some sixty rules are asked about in every position, so a move is tried out only if it might concern a king.

use super::rule::{Rule, RuleId};
use super::{Cheaters, special_targets};
use crate::board::{Colour, KING, Narrow, PAWN, Shape, Square, SquareSet, Standard};
use crate::game::{Action, Game, Sink, Visitor, Wanted};
use crate::rules::{Position, Rules, Scope};

pub struct Scout<'a> {
    /// Before the declaration.
    position: &'a Position<Cheaters>,
    kings: [Square; 2],
    /// Where the piece on each square can go already.
    old_targets: [Narrow; 64],
    /// The squares whose pieces might uncover a check on either king.
    suspects: Narrow,
    /// For each kind, the squares on which it might give check or promote.
    loud: [Narrow; 6],
}

impl<'a> Scout<'a> {
    pub fn new(position: &'a Position<Cheaters>) -> Self {
        let (board, us) = (&position.board, position.side);
        let kings = Colour::BOTH.map(|side| board.king(side).expect("both sides have a king"));
        let mut old_targets = [Narrow::EMPTY; 64];
        for from in board.side(us) {
            let piece = board.occupant(from);
            old_targets[from.index() % 64] =
                Cheaters::targets(position, piece, from) | special_targets(position, piece, from);
        }
        let mut loud = [Narrow::EMPTY; 6];
        loud[PAWN.index()] = Standard::last_rank(us) | position.rules.early_promotion_zone(us);
        let usual = Standard::kinds().map(|kind| (kind, &position.army()[kind].movement));
        for (kind, movement) in usual.chain(position.rules.in_force().map(|rule| (rule.kind, &rule.movement))) {
            loud[kind.index()] |= movement.sources(us, kings[!us]);
        }
        Scout {
            position,
            kings,
            old_targets,
            suspects: position.suspects() | Cheaters::shields(position, kings[!us], us),
            loud,
        }
    }

    pub fn has_new_move(&self, id: RuleId) -> bool {
        let rule = id.rule();
        let pieces = || self.position.ours(rule.kind).into_iter().map(|from| (from, self.new_targets(rule, from)));
        if pieces().all(|(_, targets)| targets.is_empty()) {
            return false;
        }
        let calm = self.calm(rule);
        pieces().any(|(from, targets)| targets.intersects(calm(from))) || {
            let declared = self.position.after(id.action());
            let answers = if rule.kind == KING { Narrow::FULL } else { Cheaters::answers(&declared) };
            pieces().any(|(from, targets)| self.passes(&declared, from, targets & answers, &mut |_| true))
        }
    }

    pub fn new_moves(&self, id: RuleId, sink: &mut impl Sink) {
        let (calm, declared) = (self.calm(id.rule()), self.position.after(id.action()));
        for from in self.position.ours(id.rule().kind) {
            let targets = self.new_targets(id.rule(), from);
            sink.spread(Action::step(from), targets & calm(from));
            self.passes(&declared, from, targets & !calm(from), &mut |action| {
                sink.one(action);
                false
            });
        }
    }

    /// Where the rule adds a move, or adds a promotion to a move.
    #[inline]
    fn new_targets(&self, rule: &Rule, from: Square) -> Narrow {
        let (us, old) = (self.position.side, self.old_targets[from.index() % 64]);
        let promoting = Standard::last_rank(us) | self.position.rules.early_promotion_zone(us);
        let promotions =
            if rule.promotion_zone[us].any() { old & rule.promotion_zone[us] & !promoting } else { Narrow::EMPTY };
        rule.targets(&self.position.board, us, from) & !old | promotions
    }

    /// For each origin, the squares to which a plain step is sure to leave both kings out of check.
    #[inline]
    fn calm(&self, rule: &Rule) -> impl Fn(Square) -> Narrow + use<> {
        let (board, us) = (&self.position.board, self.position.side);
        let mut suspects = self.suspects | board.all(KING);
        for by in Colour::BOTH {
            let checks = rule.movement.attackers(by, board.pieces(by, rule.kind), self.kings[!by], board.occupied());
            suspects |= if checks.any() { Narrow::FULL } else { rule.shields(board, self.kings[!by], by) };
        }
        let loud = self.loud[rule.kind.index()] | rule.movement.sources(us, self.kings[!us]) | rule.promotion_zone[us];
        move |from| if suspects.contains(from) { Narrow::EMPTY } else { !loud }
    }

    /// Tries moves out, and hands those that are allowed to `is_enough` until it says so.
    fn passes(
        &self,
        declared: &Position<Cheaters>,
        from: Square,
        targets: Narrow,
        is_enough: &mut dyn FnMut(Action) -> bool,
    ) -> bool {
        if targets.is_empty() {
            return false;
        }
        let (old, mut is_done) = (self.old_targets[from.index() % 64], false);
        let mut try_out = Visitor(|action: Action| {
            let is_new = !old.contains(action.to()) || action.kind() != PAWN;
            is_done =
                is_done || is_new && declared.is_safe(action) && !declared.gives_mate(action) && is_enough(action);
        });
        let piece = declared.board.occupant(from);
        let specials =
            if piece.kind == PAWN { targets & special_targets(declared, piece, from) } else { Narrow::EMPTY };
        declared.hand_out(piece, from, targets ^ specials, Wanted::All, &mut try_out);
        if specials.any() {
            declared.each_move(Scope::of(Wanted::All).starting(Narrow::of(from)).ending(specials), &mut try_out.0);
        }
        is_done
    }
}

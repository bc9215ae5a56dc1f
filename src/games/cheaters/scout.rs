//! Finds the moves that only a new rule allows.
//!
//! Some sixty rules are asked about in every position, so a move is tried out only if it might concern a king.

use super::rule::{Rule, RuleId};
use super::{Cheaters, special_targets};
use crate::board::{Colour, KING, Narrow, PAWN, Shape, Square, SquareSet, Standard};
use crate::game::{Action, Counter, Game, Sink, Wanted};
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
        let (rule, mut found) = (id.rule(), Counter(0));
        let mut pieces = self.position.ours(rule.kind).into_iter().map(|from| (from, self.new_targets(rule, from)));
        let Some(first) = pieces.find(|(_, targets)| targets.any()) else { return false };
        let calm = self.calm(rule);
        std::iter::once(first).chain(pieces).any(|(from, targets)| {
            targets.intersects(calm(from)) || {
                self.try_out(id, from, targets, &mut found);
                found.0 > 0
            }
        })
    }

    pub fn new_moves(&self, id: RuleId, sink: &mut impl Sink) {
        let calm = self.calm(id.rule());
        for from in self.position.ours(id.rule().kind) {
            let targets = self.new_targets(id.rule(), from);
            sink.spread(Action::step(from), targets & calm(from));
            self.try_out(id, from, targets & !calm(from), sink);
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

    fn try_out(&self, id: RuleId, from: Square, targets: Narrow, sink: &mut impl Sink) {
        if targets.any() {
            let (declared, old) = (self.position.after(id.action()), self.old_targets[from.index() % 64]);
            declared.moves_where(Scope::of(Wanted::All).starting(Narrow::of(from)).ending(targets), sink, |action| {
                (!old.contains(action.to()) || action.kind() != PAWN) && !declared.gives_mate(action)
            });
        }
    }
}

//! The generator for any movement. Only the moves that might expose the king are tested.

use super::Scope;
use crate::board::{BISHOP, Colour, KING, KNIGHT, Kinds, PAWN, Piece, QUEEN, ROOK, Square, SquareSet};
use crate::game::{Action, Form, Sink, Wanted};
use crate::position::{Instance, Position};
use crate::variant::Royalty;

/// What holds for all of a position's moves.
struct Masks<B> {
    /// See [`Position::suspects`].
    suspects: B,
    /// See [`Position::evasion_squares`].
    evasions: B,
    capturable: B,
    /// The kinds whose targets a mechanic changes.
    moved: Kinds,
}

impl<I: Instance> Position<I> {
    /// The legal moves of one colour's pieces: the mover's, unless the game has no check.
    #[inline(never)]
    pub fn general_moves(&self, colour: Colour, scope: Scope<I::Set>, sink: &mut impl Sink) {
        let suspects = self.suspects();
        let evasions = if suspects == SquareSet::FULL { self.evasion_squares() } else { SquareSet::FULL };
        let moved = self.variant.reaches.iter().fold(Kinds::NONE, |kinds, reach| kinds.and(reach.moved_kinds(self)));
        let masks = Masks { suspects, evasions, moved, capturable: !self.uncapturable() };
        if I::CHESSMEN {
            // Unrolled, so that each kind knows its moves.
            self.kind_moves(PAWN.of(colour), scope, &masks, sink);
            self.kind_moves(KNIGHT.of(colour), scope, &masks, sink);
            self.kind_moves(BISHOP.of(colour), scope, &masks, sink);
            self.kind_moves(ROOK.of(colour), scope, &masks, sink);
            self.kind_moves(QUEEN.of(colour), scope, &masks, sink);
            self.kind_moves(KING.of(colour), scope, &masks, sink);
        } else {
            for kind in self.roles().kinds() {
                self.kind_moves(kind.of(colour), scope, &masks, sink);
            }
        }
        if colour == self.side {
            self.en_passant_captures(scope.from, sink);
        }
        if scope.wanted == Wanted::All {
            self.double_steps(colour, scope.from, evasions, suspects, sink);
            if self.castling.any() && colour == self.side && scope.from.intersects(self.kings()) {
                self.castlings(sink);
            }
            if self.has_hands() && scope.drops {
                self.general_drops(evasions, suspects == SquareSet::FULL, sink);
            }
        }
    }

    #[inline(always)]
    fn kind_moves(&self, piece: Piece, scope: Scope<I::Set>, masks: &Masks<I::Set>, sink: &mut impl Sink) {
        let mut pieces = self.board.pieces(piece.colour, piece.kind) & scope.from;
        if pieces.is_empty() {
            return;
        }
        let prey = self.prey(piece);
        let is_moved = masks.moved.contains(piece.kind);
        let mut allowed = if self.is_king(piece.kind) { masks.capturable } else { masks.capturable & masks.evasions };
        let needs_sifting = scope.wanted == Wanted::Noisy && self.variant.captures_aside && is_moved;
        if scope.wanted == Wanted::Noisy && !needs_sifting {
            allowed &= self.noisy_squares(piece);
        }
        if self.is_pawn(piece.kind) && !is_moved && (I::CHESSMEN || self.variant.traits.has_plain_pawns) {
            let near_promotion = self.grid().around(self.promotion_zone(piece.colour));
            let plain = pieces & !masks.suspects & !near_promotion;
            self.plain_pawn_moves(piece.colour, plain, allowed, prey, sink);
            pieces ^= plain;
        }
        for from in pieces {
            let mut targets = self.table_targets(piece, from, prey);
            if is_moved {
                targets = self.reached_targets(piece, from, targets, needs_sifting);
            }
            targets &= allowed;
            if masks.suspects.contains(from) && targets.any() {
                targets = self.safe_targets(from, targets);
            }
            self.hand_out(piece, from, targets, scope.wanted, sink);
        }
    }

    /// A piece's targets as the game's mechanics make them: all, or only those that win something at once.
    #[inline(never)]
    fn reached_targets(&self, piece: Piece, from: Square, usual: I::Set, are_noisy: bool) -> I::Set {
        let targets =
            self.variant.reaches.iter().fold(usual, |targets, reach| reach.targets(self, piece, from, targets));
        let captures = |to| self.victims(Action::step(from).ending(to)).any();
        if are_noisy { targets & self.noisy_squares(piece) | targets.retain(captures) } else { targets }
    }

    /// Pawns of chess that neither promote nor shield their king move all at once, by shifting their bitboard.
    #[inline(always)]
    fn plain_pawn_moves(&self, colour: Colour, pawns: I::Set, allowed: I::Set, prey: I::Set, sink: &mut impl Sink) {
        let forward = colour.sign() * I::Set::STRIDE;
        let fronts = self.grid().ahead(colour, pawns);
        let inner = !self.grid().file_set::<I::Set>(0);
        let step = Action::of(Form::Step);
        sink.parallel(step, (fronts & inner).shifted(-1) & prey & allowed, forward - 1);
        sink.parallel(step, fronts.shifted(1) & inner & prey & allowed, forward + 1);
        sink.parallel(step, fronts & self.vacant() & allowed, forward);
    }

    /// The opponent's king, where there is check.
    #[inline(always)]
    pub fn uncapturable(&self) -> I::Set {
        if self.rules().royalty == Royalty::Check {
            self.kings() & self.board.side(!self.side)
        } else {
            SquareSet::EMPTY
        }
    }

    /// The squares on which a piece wins something at once.
    #[inline(always)]
    fn noisy_squares(&self, piece: Piece) -> I::Set {
        let mut squares = self.board.side(!piece.colour);
        if self.rules().promotion.promoters.contains(piece.kind) {
            squares |= SquareSet::from_region(&self.rules().promotion.zone[piece.colour]);
        }
        if self.variant.racers.contains(piece.kind) {
            squares |= self.grid().last_rank(piece.colour);
        }
        squares
    }

    /// The squares whose pieces might leave the mover's king in check by moving.
    #[inline]
    pub fn suspects(&self) -> I::Set {
        match self.king(self.side) {
            Some(king) if self.rules().royalty == Royalty::Check => match self.is_attacked(king, !self.side) {
                true => SquareSet::FULL,
                false => self.king_blockers(king, !self.side) | SquareSet::of(king),
            },
            _ => SquareSet::EMPTY,
        }
    }

    /// Where a piece other than the king might go to answer a check. Too many only costs time.
    pub fn evasion_squares(&self) -> I::Set {
        if !self.variant.has_plain_attacks || !self.variant.effects.is_empty() {
            let reaches = self.variant.reaches.iter();
            return reaches.fold(SquareSet::FULL, |squares, reach| squares & reach.evasion_squares(self));
        }
        self.checkers(self.side).into_iter().fold(SquareSet::FULL, |squares, from| {
            let checker = self.board.occupant(from);
            match self.variant.movement(checker.kind).is_indirect {
                true => squares,
                false => squares & (self.attacks(checker, from, self.board.occupied()) | SquareSet::of(from)),
            }
        })
    }

    /// Those of a piece's targets that leave the mover out of check.
    #[inline(never)]
    pub fn safe_targets(&self, from: Square, targets: I::Set) -> I::Set {
        let Some(king) = self.king(self.side) else { return targets };
        if self.variant.captures_aside || !self.variant.effects.is_empty() {
            return targets.retain(|to| self.is_safe(Action::step(from).ending(to)));
        }
        let others = self.board.occupied().without(from);
        targets.retain(|to| {
            let king = if from == king { to } else { king };
            self.attackers(king, !self.side, others | SquareSet::of(to)).without(to).is_empty()
        })
    }

    /// Makes actions of a piece's targets, with its promotions.
    #[inline(always)]
    pub fn hand_out(&self, piece: Piece, from: Square, mut targets: I::Set, wanted: Wanted, sink: &mut impl Sink) {
        if self.rules().promotion.promoters.contains(piece.kind) {
            let promoting = targets & self.promotion_zone(piece.colour);
            if promoting.any() {
                for &kind in self.promotions(piece.colour, wanted == Wanted::All) {
                    sink.spread(Action::promotion(kind).starting(from), promoting);
                }
                targets &= !self.forced_promotion_zone(piece.colour);
            }
        }
        sink.spread(Action::step(from), targets);
    }

    fn general_drops(&self, allowed: I::Set, is_risky: bool, sink: &mut impl Sink) {
        let held = self.roles().kinds().map(|kind| kind.of(self.side)).filter(|&piece| self.in_hand(piece) > 0);
        let mut squares = held.fold(I::Set::EMPTY, |zones, piece| zones | self.drop_zone(piece));
        squares &= allowed & self.vacant();
        if let Some(king) = self.king(self.side).filter(|_| is_risky) {
            let occupied = self.board.occupied();
            squares = squares.retain(|to| self.attackers(king, !self.side, occupied | SquareSet::of(to)).is_empty());
        }
        self.drops(squares, sink);
    }
}

//! The generator for any movement. Only the moves that might expose the king are tested.

use super::Scope;
use super::king_guard::KingGuard;
use crate::board::{BISHOP, Colour, KING, KNIGHT, Kinds, PAWN, Piece, QUEEN, ROOK, Rays, Square, SquareSet};
use crate::game::{Action, Sink, Wanted};
use crate::position::{Instance, Position};
use crate::variant::Royalty;

/// What holds for all of a position's moves.
struct Masks<'a, B> {
    guard: &'a KingGuard<B>,
    wanted: Wanted,
    vacant: B,
    capturable: B,
    /// The kinds whose targets a mechanic changes.
    moved: Kinds,
}

/// Pieces of one kind, whose moves are worked out one piece at a time.
struct Group<B> {
    piece: Piece,
    pieces: B,
    prey: B,
    allowed: B,
    /// Whether only trying each move shows which of them capture.
    needs_sifting: bool,
}

impl<I: Instance> Position<I> {
    /// The legal moves of one colour's pieces: the mover's, unless the game has no check.
    #[inline(never)]
    pub fn general_moves(&self, colour: Colour, scope: Scope<I::Set>, sink: &mut impl Sink) {
        let moved = self.variant.reaches.iter().fold(Kinds::NONE, |kinds, reach| kinds.and(reach.moved_kinds(self)));
        let masks = Masks {
            guard: &self.king_guard(),
            wanted: scope.wanted,
            vacant: self.vacant(),
            moved,
            capturable: !self.uncapturable(),
        };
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
            self.double_steps(colour, scope.from, masks.guard, sink);
            if self.has_long_en_passant() {
                self.initial_moves(colour, scope.from, masks.guard, sink);
            }
            if self.castling.any() && colour == self.side && scope.from.intersects(self.kings()) {
                self.castlings(sink);
            }
            if self.variant.hands.allow_drops && scope.drops {
                self.general_drops(masks.guard, sink);
            }
        }
    }

    #[inline(always)]
    fn kind_moves(&self, piece: Piece, scope: Scope<I::Set>, masks: &Masks<I::Set>, sink: &mut impl Sink) {
        let mut pieces = self.board.pieces(piece.colour, piece.kind) & scope.from;
        if pieces.is_empty() {
            return;
        }
        let guard = masks.guard;
        let table = self.variant.table(piece);
        let prey = if table.has_usual_prey { self.board.side(!piece.colour) } else { self.prey(piece) };
        let is_moved = masks.moved.contains(piece.kind);
        let mut allowed = masks.capturable;
        let needs_sifting = scope.wanted == Wanted::Noisy && self.variant.captures_aside && is_moved;
        if scope.wanted == Wanted::Noisy && !needs_sifting {
            allowed &= self.noisy_squares(piece);
        }
        if self.is_pawn(piece.kind) && !is_moved && (I::CHESSMEN || self.variant.traits.has_plain_pawns) {
            let plain = pieces & !guard.suspects & !table.near_special;
            self.plain_pawn_moves(piece.colour, plain, allowed & guard.open, prey, sink);
            pieces ^= plain;
        } else if !I::CHESSMEN && !is_moved && self.variant.attack_tables.uniform.contains(piece.kind) {
            let rays = self.variant.attack_tables.rays[piece.index()];
            let open = (masks.vacant | prey) & allowed;
            if let Some(king) = guard.king.filter(|&king| pieces == I::Set::of(king) && table.special.is_empty()) {
                let targets = rays[king.index()].open(king, self.obstacles()) & open;
                if targets.any() {
                    sink.spread(Action::step(king), self.king_flights(king, targets));
                }
                return;
            }
            let free = pieces & !guard.suspects & !table.promotion_zone;
            pieces ^= free ^ self.plain_moves(rays, free, open & guard.open, table.special, sink);
        }
        let group = Group { piece, pieces, prey, allowed, needs_sifting };
        if I::CHESSMEN {
            self.remaining_moves(group, masks, sink);
        } else if pieces.any() {
            self.remaining_moves_apart(group, masks, sink);
        }
    }

    /// The tight loop for most pieces. Returns those that it has left out, because they reach a special square.
    #[inline(always)]
    fn plain_moves(
        &self,
        rays: &[Rays<I::Set>],
        pieces: I::Set,
        open: I::Set,
        special: I::Set,
        sink: &mut impl Sink,
    ) -> I::Set {
        let occupied = self.obstacles();
        let mut left_out = I::Set::EMPTY;
        for from in pieces {
            let targets = rays[from.index()].open(from, occupied) & open;
            if targets.intersects(special) {
                left_out |= I::Set::of(from);
            } else {
                sink.spread(Action::step(from), targets);
            }
        }
        left_out
    }

    #[inline(never)]
    fn remaining_moves_apart(&self, group: Group<I::Set>, masks: &Masks<I::Set>, sink: &mut impl Sink) {
        self.remaining_moves(group, masks, sink);
    }

    #[inline(always)]
    fn remaining_moves(&self, group: Group<I::Set>, masks: &Masks<I::Set>, sink: &mut impl Sink) {
        let Group { piece, pieces, prey, allowed, needs_sifting } = group;
        for from in pieces {
            let mut targets = self.table_targets(piece, from, prey);
            if masks.moved.contains(piece.kind) {
                targets = self.reached_targets(piece, from, targets, needs_sifting);
            }
            targets = self.guarded(masks.guard, from, targets & allowed);
            self.hand_out(piece, from, targets, masks.wanted, sink);
        }
    }

    /// Those of a piece's targets that leave the mover out of check.
    #[inline(always)]
    pub(super) fn guarded(&self, guard: &KingGuard<I::Set>, from: Square, targets: I::Set) -> I::Set {
        match guard.suspects.contains(from) && targets.any() {
            true => self.safe_targets(guard, from, targets),
            false => targets & guard.open,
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
        let table = self.variant.table(piece);
        let mut squares = self.board.side(!piece.colour);
        if table.promotes {
            squares |= table.promotion_zone;
        }
        if self.variant.racers.contains(piece.kind) {
            squares |= self.grid().last_rank(piece.colour);
        }
        squares
    }
}

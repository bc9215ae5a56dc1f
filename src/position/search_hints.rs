//! What a position tells the search.

use super::{Instance, Position};
use crate::board::{BISHOP, Colour, KING, KNIGHT, Kind, PAWN, Piece, ROOK, Square, SquareSet};
use crate::game::{Action, Form, Placing, SLOT_PIECES, SLOT_SQUARES, SearchParams, Searchable, Stakes, Tally};
use crate::variant::Royalty;

/// The promise of taking an officer out of a pawn's reach.
const FLIGHT: i32 = 80;

impl<I: Instance> Searchable for Position<I> {
    #[inline(always)]
    fn params(&self) -> &'static SearchParams {
        &self.variant.params
    }

    #[inline]
    fn in_check(&self, colour: Colour) -> bool {
        self.rules().royalty != Royalty::None && self.king(colour).is_some_and(|king| self.is_attacked(king, !colour))
            || !I::CHESSMEN && self.variant.pseudo_royals.is_some_and(|royals| royals.in_check(self, colour).any())
    }

    fn passed(&self) -> Option<Self> {
        self.officers(self.side).any().then(|| {
            let mut next = *self;
            next.en_passant = SquareSet::EMPTY;
            next.end_turn();
            next
        })
    }

    #[inline]
    fn reversible_turns(&self) -> usize {
        // Drops can undo captures, but cycles longer than this are too rare to look for.
        if I::HANDS && self.variant.hands.take_captures { 24 } else { self.clock.into() }
    }

    #[inline(always)]
    fn stakes(&self, action: Action) -> Stakes {
        self.stakes_of(action)
    }

    #[inline]
    fn see_ge(&self, action: Action, threshold: i32) -> bool {
        self.exchange_nets(action, threshold)
    }

    #[inline(always)]
    fn promises(&self) -> impl Fn(Action) -> i32 {
        let step = self.current_step();
        let checking_squares = self.checking_squares();
        let hazards =
            if I::CHESSMEN && self.variant.params.exchanges { self.pawn_attacks(!self.side) } else { SquareSet::EMPTY };
        #[inline(always)]
        move |action| match step.and_then(|step| step.promise(self, action)) {
            Some(promise) => promise,
            None if !I::FIDE && matches!(action.form(), Form::Special | Form::Choice) => 0,
            None => self.move_promise(action, &checking_squares, hazards),
        }
    }

    #[inline(always)]
    fn slot(&self, action: Action) -> usize {
        const GROUP: usize = SLOT_PIECES * SLOT_SQUARES;
        let by_piece = |piece: Piece| piece.index() % SLOT_PIECES * SLOT_SQUARES + action.to().index();
        match action.form() {
            Form::Drop => GROUP + by_piece(self.mover(action)),
            Form::Special | Form::Choice => {
                2 * GROUP + (2 * (action.0 as usize >> 8) + self.side as usize) % (GROUP - 1)
            }
            _ => by_piece(self.mover(action)),
        }
    }

    #[inline(always)]
    fn features(&self, tally: &mut impl Tally) {
        self.list_features(tally);
    }

    fn survey(&self) -> Vec<Placing> {
        self.placings()
    }
}

impl<I: Instance> Position<I> {
    /// Of the quiet moves, a direct attack on the king stands out, and so does an officer's flight from a pawn or to one.
    #[inline(always)]
    fn move_promise(&self, action: Action, checking_squares: &[I::Set; 8], hazards: I::Set) -> i32 {
        let piece = self.mover(action);
        if !I::CHESSMEN {
            return i32::from(self.attacks_king_from(piece, action.to())) * self.variant.traits.check_promise;
        }
        let is_check = checking_squares[piece.kind.index() % 8].contains(action.to()) & (piece.colour == self.side);
        let leaves = action.has_origin() & hazards.contains(action.from());
        let flight = (i32::from(leaves) - i32::from(hazards.contains(action.to()))) * i32::from(piece.kind != PAWN);
        i32::from(is_check) * self.variant.traits.check_promise + FLIGHT * flight
    }

    /// For each chessman, the squares from which it would attack the enemy king.
    #[inline(always)]
    fn checking_squares(&self) -> [I::Set; 8] {
        let none = SquareSet::EMPTY;
        let Some(king) = self.king(!self.side).filter(|_| I::CHESSMEN) else { return [none; 8] };
        let from_king = |kind: Kind| self.attacks(kind.of(!self.side), king, self.board.occupied());
        let bishop = from_king(BISHOP);
        let rook = from_king(ROOK);
        [from_king(PAWN), from_king(KNIGHT), bishop, rook, bishop | rook, from_king(KING), none, none]
    }

    #[inline(always)]
    fn attacks_king_from(&self, piece: Piece, square: Square) -> bool {
        let Some(king) = self.king(!self.side) else { return false };
        self.variant.sources(piece.colour, king)[piece.kind.index()].contains(square)
            && self.attacks(piece, square, self.board.occupied()).contains(king)
    }
}

//! Reads a FEN's pieces onto the board and into the hands, and refuses what the rules could not go on from.

use anyhow::{Context, Result, bail, ensure};

use super::{Placed, WALL, read_placement};
use crate::board::{Colour, Piece, SquareSet};
use crate::position::{Instance, Position};
use crate::variant::Royalty;

/// No more pieces than this, so that a hand's count always fits a byte.
const MOST_MEN: u32 = u8::MAX as u32;

impl<I: Instance> Position<I> {
    pub(super) fn read_pieces(&mut self, field: &str) -> Result<()> {
        let placement = read_placement(self.grid(), field, self.has_hands())?;
        placement.letters.into_iter().try_for_each(|placed| self.place(placed))?;
        for letter in placement.hand.chars().filter(|&letter| letter != '-') {
            ensure!(self.has_hands(), "'[{}]' is a hand, but this game has none", placement.hand);
            self.add_to_hand(self.variant.read_piece(letter)?)?;
        }
        for kind in self.roles().kinds().filter(|_| self.variant.hands.are_endless) {
            let count = u8::from(!self.is_royal(kind.of(Colour::White)));
            Colour::BOTH.into_iter().for_each(|colour| *self.in_hand_mut(kind.of(colour)) = count);
        }
        Ok(())
    }

    fn place(&mut self, Placed { square, letter, is_promoted, is_turned }: Placed) -> Result<()> {
        if letter == WALL && self.variant.has_walls {
            self.toggle_walls(SquareSet::of(square));
            return Ok(());
        }
        let mut piece = self.variant.read_piece(letter)?;
        if is_turned {
            self.set_unpromoted(square, Some(piece.kind));
            let promoted = self.variant.turning.into[piece.kind.index()];
            piece.kind =
                promoted.with_context(|| format!("'+{letter}' is no piece, since '{letter}' does not promote so"))?;
        }
        self.board.put(piece, square);
        let can_be_promoted = !self.is_pawn(piece.kind) && !self.is_royal(piece) && !is_turned;
        ensure!(!is_promoted || can_be_promoted, "'{letter}~' cannot be a promoted piece");
        if is_promoted && self.marks_promoted() {
            self.promoted |= SquareSet::of(square);
        }
        Ok(())
    }

    fn is_royal(&self, piece: Piece) -> bool {
        self.is_king(piece.kind) && self.rules().royalty != Royalty::None
    }

    /// Adds a piece that comes from outside the game.
    pub fn add_to_hand(&mut self, piece: Piece) -> Result<()> {
        let is_first_king =
            self.variant.hands.hold_kings && self.king(piece.colour).is_none() && self.in_hand(piece) == 0;
        ensure!(!self.is_royal(piece) || is_first_king, "a king ('{}') cannot be in hand", self.variant.letter(piece));
        ensure!(self.men() < MOST_MEN, "there cannot be more than {MOST_MEN} pieces");
        *self.in_hand_mut(piece) += 1;
        Ok(())
    }

    pub(super) fn check_pieces(&self) -> Result<()> {
        let rules = self.rules();
        for colour in Colour::BOTH {
            match (rules.royalty, (self.kings() & self.board.side(colour)).count()) {
                (Royalty::Check, 0) if rules.has_king[colour] && self.variant.king_loss.is_none() => {
                    bail!("{colour} has no king")
                }
                (Royalty::Check | Royalty::Capture, kings @ 2..) => bail!("{colour} has {kings} kings"),
                _ => {}
            }
            if let Some(square) = self.overdue_pawns(colour).first() {
                bail!("the pawn on '{}' would have promoted", self.grid().name(square));
            }
        }
        Ok(())
    }

    /// Those on their last rank that could not have come there as pawns.
    fn overdue_pawns(&self, colour: Colour) -> I::Set {
        let Some(pawn) = self.roles().pawn.filter(|_| !self.variant.pawns_arise) else { return SquareSet::EMPTY };
        let forced = self.forced_promotion_zone(colour) & self.grid().last_rank(colour);
        self.pawns(colour) & forced & !self.variant.table(pawn.of(colour)).drop_zone
    }
}

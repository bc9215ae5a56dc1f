//! The usual ways for a game to end.

use super::{Position, Rules};
use crate::board::{BISHOP, Colour, KING, KNIGHT, Narrow, SquareSet};
use crate::game::{Outcome, Phase};

const DEAD_MATERIAL: Outcome = Outcome::draw("material");

impl<R: Rules> Position<R> {
    /// The result for a side with no action, if it is in check.
    pub fn mate(&self) -> Option<Outcome> {
        self.is_checked(self.side).then_some(Outcome::win(!self.side, "checkmate"))
    }

    /// The result for a side with no action, in a game where that always loses.
    pub fn mate_or_lost_stalemate(&self) -> Outcome {
        self.mate().unwrap_or(Outcome::win(!self.side, "stalemate"))
    }

    #[inline(always)]
    pub fn lost_king(&self) -> Option<Outcome> {
        match Colour::BOTH.map(|colour| self.board.pieces(colour, KING).any()) {
            [true, true] => None,
            [true, false] => Some(Outcome::win(Colour::White, "king-capture")),
            [false, true] => Some(Outcome::win(Colour::Black, "king-capture")),
            [false, false] => Some(Outcome::draw("both-kings")),
        }
    }

    #[inline(always)]
    pub fn fifty_moves(&self) -> Option<Outcome> {
        (self.clock >= 100 && self.rules.phase() == Phase::Start).then_some(Outcome::draw("fifty-moves"))
    }

    /// The fifty-move rule, or bare kings: for games in which a king alone can never give check.
    #[inline]
    pub fn fifty_moves_or_bare_kings(&self) -> Option<Outcome> {
        self.fifty_moves_or_dead_if(self.board.occupied() == self.board.all(KING))
    }

    /// The fifty-move rule, or FIDE's dead material: a lone knight, or only bishops on squares of one shade.
    #[inline]
    pub fn fifty_moves_or_dead_material(&self) -> Option<Outcome> {
        let others = self.board.occupied() ^ self.board.all(KING);
        let one_shade = !others.narrow().intersects(Narrow::DARK) || !others.narrow().intersects(!Narrow::DARK);
        self.fifty_moves_or_dead_if(
            others == self.board.all(BISHOP) && one_shade || others == self.board.all(KNIGHT) && others.count() == 1,
        )
    }

    /// No material is dead while a piece is in hand.
    #[inline(always)]
    fn fifty_moves_or_dead_if(&self, is_dead: bool) -> Option<Outcome> {
        self.fifty_moves()
            .or((is_dead && self.men() == self.board.occupied().count() && self.rules.phase() == Phase::Start)
                .then_some(DEAD_MATERIAL))
    }
}

//! One side's chessmen, with what they attack and from where they would give check.

use crate::board::{BISHOP, Colour, Grid, KING, KNIGHT, Kind, Narrow, PAWN, QUEEN, ROOK, Square, SquareSet, lookup};
use crate::position::{Instance, Position};

pub const CHESSMEN: [Kind; 6] = [PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING];

pub struct Camp {
    pub colour: Colour,
    pub king: Square,
    /// The checks that it needs after the next, up to two. Two where they are not counted.
    pub further_checks: usize,
    pub all: Narrow,
    pub attacked: Narrow,
    pub attacked_twice: Narrow,
    men: [Narrow; 6],
    attacks: [Narrow; 6],
    posts: [Narrow; 6],
}

#[inline(always)]
pub fn attacks(kind: Kind, colour: Colour, from: Square, occupied: Narrow) -> Narrow {
    match kind {
        PAWN => Grid::CHESS.diagonally_ahead(colour, Narrow::of(from)),
        KNIGHT => lookup::knight(from),
        BISHOP => lookup::bishop(from, occupied),
        ROOK => lookup::rook(from, occupied),
        QUEEN => lookup::bishop(from, occupied) | lookup::rook(from, occupied),
        _ => lookup::king(from),
    }
}

impl Camp {
    /// None unless both sides have a king.
    #[inline(always)]
    pub fn of<I: Instance>(position: &Position<I>, colour: Colour) -> Option<Camp> {
        let (occupied, target) = (position.board.occupied().narrow(), position.king(!colour)?);
        let (diagonals, lines) = (lookup::bishop(target, occupied), lookup::rook(target, occupied));
        let by_pawns = position.pawn_attacks(colour).narrow();
        let pawn_posts = attacks(PAWN, !colour, target, occupied);
        let mut camp = Camp {
            colour,
            king: position.king(colour)?,
            further_checks: position.checks_needed[colour].wrapping_sub(1).min(2).into(),
            all: position.board.side(colour).narrow(),
            attacked: by_pawns,
            attacked_twice: Narrow::EMPTY,
            men: std::array::from_fn(|kind| position.board.pieces(colour, CHESSMEN[kind]).narrow()),
            attacks: [Narrow::EMPTY; 6],
            posts: [pawn_posts, lookup::knight(target), diagonals, lines, diagonals | lines, Narrow::EMPTY],
        };
        camp.attacks[PAWN.index()] = by_pawns;
        for kind in [KNIGHT, BISHOP, ROOK, QUEEN, KING] {
            for from in camp.men(kind) {
                let reach = attacks(kind, colour, from, occupied);
                camp.attacks[kind.index()] |= reach;
                camp.attacked_twice |= camp.attacked & reach;
                camp.attacked |= reach;
            }
        }
        Some(camp)
    }

    #[inline(always)]
    pub fn men(&self, kind: Kind) -> Narrow {
        self.men[kind.index()]
    }

    #[inline(always)]
    pub fn attacks_of(&self, kind: Kind) -> Narrow {
        self.attacks[kind.index()]
    }

    /// The squares from which a kind would attack the other king, whoever stands on them.
    #[inline(always)]
    pub fn posts(&self, kind: Kind) -> Narrow {
        self.posts[kind.index()]
    }

    #[inline(always)]
    pub fn checks(&self, kind: Kind) -> Narrow {
        self.attacks_of(kind) & self.posts(kind) & !self.all
    }

    /// Attacked by any piece but the king.
    #[inline(always)]
    pub fn guarded(&self) -> Narrow {
        self.attacks[..KING.index()].iter().fold(Narrow::EMPTY, |all, &attacks| all | attacks)
    }

    /// 4 for a pawn's attack on a square, 3 for a minor piece's, 2 for a rook's, 1 for any other, and 0 for none.
    #[inline(always)]
    pub fn cheapness(&self, square: Square) -> usize {
        let [pawns, knights, bishops, rooks, ..] = self.attacks;
        let minors = pawns | knights | bishops;
        [pawns, minors, minors | rooks, self.attacked].iter().map(|attacks| usize::from(attacks.contains(square))).sum()
    }

    /// Its men that the other side could take with gain.
    #[inline(always)]
    pub fn endangered_by(&self, other: &Camp) -> Narrow {
        let [by_pawns, by_knights, by_bishops, by_rooks, ..] = other.attacks;
        let [pawns, _, _, rooks, queens, king] = self.men;
        let outnumbered = other.attacked_twice & !self.attacked_twice & !self.attacks_of(PAWN) & pawns;
        let by_cheaper = by_pawns & !pawns | (by_knights | by_bishops) & (rooks | queens) | by_rooks & queens;
        (self.all ^ king) & (other.attacked & !self.attacked | outnumbered | by_cheaper)
    }
}
